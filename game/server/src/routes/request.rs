//! Reading a request's token, key, path and body. Each refusal is JSON, like any other.

use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::draining::next_chunk;
use crate::failure::{Answer, Failure};
use crate::secrets::TokenHash;

/// Of any body but a replay.
const LARGEST_BODY: usize = 4 << 10;
const LONGEST_UPLOAD: Duration = Duration::from_secs(30);
const LONGEST_KEY: usize = 200;

pub fn token_in(headers: &HeaderMap) -> Option<TokenHash> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| TokenHash::of(token.trim()))
}

impl<S: Sync> FromRequestParts<S> for TokenHash {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Answer<Self> {
        token_in(&parts.headers).ok_or_else(Failure::missing_token)
    }
}

pub struct IdempotencyKey(pub Option<String>);

impl<S: Sync> FromRequestParts<S> for IdempotencyKey {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Answer<Self> {
        let Some(key) = parts.headers.get("idempotency-key") else { return Ok(Self(None)) };
        match key.to_str() {
            Ok(key) if (1..=LONGEST_KEY).contains(&key.len()) => Ok(Self(Some(key.into()))),
            _ => Err(Failure::bad_request(format!(
                "an Idempotency-Key has 1 to {LONGEST_KEY} ASCII characters"
            ))),
        }
    }
}

/// The one variable part of a path: an id, a hash or a date.
pub struct Segment(pub String);

impl<S: Send + Sync> FromRequestParts<S> for Segment {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Answer<Self> {
        let is_plain = |text: &str| text.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-');
        match Path::<String>::from_request_parts(parts, state).await {
            Ok(Path(text)) if is_plain(&text) => Ok(Self(text)),
            _ => Err(Failure::not_found("there is nothing by that name")),
        }
    }
}

pub async fn read_body(mut body: Body, limit: usize) -> Answer<Bytes> {
    let too_large = || {
        let message = format!("the body is over the limit of {} KiB", limit >> 10);
        Failure::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    let reading = async {
        let mut bytes = Vec::new();
        while let Some(chunk) = next_chunk(&mut body).await {
            bytes.extend_from_slice(&chunk.map_err(|_| cut_short("the body was cut short"))?);
            if bytes.len() > limit {
                return Err(too_large());
            }
        }
        Ok(bytes.into())
    };
    let too_slow = |_| cut_short(&format!("the body took more than {LONGEST_UPLOAD:?}"));
    timeout(LONGEST_UPLOAD, reading).await.map_err(too_slow)?
}

/// Unlike other refusals, this one is worth trying again.
fn cut_short(message: &str) -> Failure {
    Failure::new(StatusCode::REQUEST_TIMEOUT, message)
}

/// Whatever its Content-Type says.
pub struct JsonBody<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequest<S> for JsonBody<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &S) -> Answer<Self> {
        let bytes = read_body(request.into_body(), LARGEST_BODY).await?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let unreadable = |error| Failure::bad_request(format!("the body cannot be read: {error}"));
        serde_json::from_slice(bytes).map(Self).map_err(unreadable)
    }
}
