//! The catalogue, and the packs that it lists. Neither needs a token.

use std::collections::HashMap;

use axum::Json;
use axum::body::Bytes;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use tokio::sync::Mutex;

use super::Shared;
use super::request::Segment;
use crate::failure::{Answer, Failure};

/// Past this, the cache starts again.
const MOST_CACHED_BYTES: usize = 256 << 20;

/// By hash. A crowd that wants a new pack shares one copy, and one read of the database.
#[derive(Default)]
pub struct PackCache(Mutex<HashMap<String, Bytes>>);

pub async fn catalogue(backend: Shared) -> Answer<Response> {
    Ok(Json(&backend.shelf.stock(&backend.database).await?.catalogue).into_response())
}

pub async fn pack(backend: Shared, Segment(hash): Segment) -> Answer<impl IntoResponse> {
    let headers = [
        (header::CONTENT_TYPE, "application/json"),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
    ];
    let mut cache = backend.packs.0.lock().await;
    if let Some(blob) = cache.get(&hash) {
        return Ok((headers, blob.clone()));
    }
    let query = sqlx::query_scalar("SELECT content FROM packs WHERE hash = $1").bind(&hash);
    let blob: Option<Vec<u8>> = query.fetch_optional(&backend.database.readers).await?;
    let blob = Bytes::from(blob.ok_or_else(|| Failure::not_found("no pack has this hash"))?);
    if cache.values().map(Bytes::len).sum::<usize>() + blob.len() > MOST_CACHED_BYTES {
        cache.clear();
    }
    cache.insert(hash, blob.clone());
    Ok((headers, blob))
}
