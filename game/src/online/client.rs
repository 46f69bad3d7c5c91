//! HTTP. This is the only file of the game that opens a socket.

use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use circuitmind_career::protocol::{Problem, ROUTE_HEADER, Token};
use serde::Serialize;
use ureq::http::response::Parts;
use ureq::http::{self, Method};
use ureq::tls::TlsConfig;

use super::address::Address;

const CONNECTING: Duration = Duration::from_secs(5);
/// An answer that has not begun by now is taken for lost, and asked for again.
const USUAL_PATIENCE: Duration = Duration::from_secs(5);
const LONGEST_TRANSFER: Duration = Duration::from_secs(600);
const USUAL_LARGEST_ANSWER: usize = 16 << 20;

pub struct Request {
    method: Method,
    path: String,
    body: Arc<str>,
    token: Option<Token>,
    pub idempotency_key: Option<String>,
    pub patience: Duration,
    pub largest_answer: usize,
}

impl Request {
    pub fn get(path: impl Into<String>) -> Self {
        Self {
            method: Method::GET,
            path: path.into(),
            body: "".into(),
            token: None,
            idempotency_key: None,
            patience: USUAL_PATIENCE,
            largest_answer: USUAL_LARGEST_ANSWER,
        }
    }

    pub fn post(path: impl Into<String>, body: &impl Serialize) -> Self {
        Self { method: Method::POST, ..Self::put(path, to_json(body)) }
    }

    pub fn put(path: impl Into<String>, body: Arc<str>) -> Self {
        Self { method: Method::PUT, body, ..Self::get(path) }
    }

    pub fn signed(self, token: Option<Token>) -> Self {
        Self { token, ..self }
    }
}

pub fn to_json(body: &impl Serialize) -> Arc<str> {
    serde_json::to_string(body).expect("a request has only string keys").into()
}

#[derive(Debug)]
pub enum Failure {
    /// The server may or may not have acted. Asking again is safe.
    Unanswered(String),
    /// It will never do this.
    Refused(String),
    UnknownToken,
}

#[derive(Clone)]
pub struct Client {
    pub address: Address,
    agent: ureq::Agent,
}

impl Client {
    pub fn new(address: Address) -> Self {
        #[expect(deprecated, reason = "it lacks post-quantum key exchange, and cross-compiles")]
        let ring = Arc::new(rustls::crypto::ring::default_provider());
        let config = ureq::Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ring).build())
            .proxy(ureq::Proxy::try_from_env().filter(|_| !address.is_loopback))
            .user_agent(concat!("circuitmind/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_resolve(Some(CONNECTING))
            .timeout_connect(Some(CONNECTING));
        Self { address, agent: config.build().into() }
    }

    /// Returns at once. `done` gets the body of the answer, on another thread.
    pub fn send(
        &self,
        request: Request,
        done: impl FnOnce(Result<Vec<u8>, Failure>) + Send + 'static,
    ) {
        let client = self.clone();
        std::thread::spawn(move || {
            let answer = client.exchange(&request);
            let answer = answer.map_err(|error| Failure::Unanswered(error.to_string()));
            done(answer.and_then(|(head, body)| understand(&head, body)));
        });
    }

    fn exchange(&self, request: &Request) -> anyhow::Result<(Parts, Vec<u8>)> {
        let mut head = http::Request::builder()
            .method(&request.method)
            .uri(format!("{}{}", self.address, request.path))
            .header("content-type", "application/json");
        if let Some(token) = &request.token {
            head = head.header("authorization", format!("Bearer {}", token.expose()));
        }
        if let Some(key) = &request.idempotency_key {
            head = head.header("idempotency-key", key);
        }
        let is_bulky = request.largest_answer > USUAL_LARGEST_ANSWER;
        let whole = if is_bulky { LONGEST_TRANSFER } else { 4 * request.patience };
        let timed = self
            .agent
            .configure_request(head.body(request.body.as_bytes())?)
            .timeout_recv_response(Some(request.patience))
            .timeout_global(Some(whole));
        let (head, body) = self.agent.run(timed.build())?.into_parts();
        let mut bytes = Vec::new();
        body.into_reader().take(request.largest_answer as u64 + 1).read_to_end(&mut bytes)?;
        anyhow::ensure!(bytes.len() <= request.largest_answer, "its answer is too large");
        Ok((head, bytes))
    }
}

/// Only the server's own word is a refusal. A proxy's error page must never cost a run.
fn understand(head: &Parts, body: Vec<u8>) -> Result<Vec<u8>, Failure> {
    let status = head.status;
    if status.is_success() {
        return Ok(body);
    }
    let problem = serde_json::from_slice(&body).ok();
    let Some(Problem { error }) = problem.filter(|_| head.headers.contains_key(ROUTE_HEADER))
    else {
        return Err(Failure::Unanswered(format!("something there answered {status}")));
    };
    Err(match status.as_u16() {
        401 => Failure::UnknownToken,
        400 | 404 | 409 | 413 | 422 => Failure::Refused(error),
        _ => Failure::Unanswered(error),
    })
}
