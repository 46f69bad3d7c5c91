//! Requests to a server, and what its answers mean.

use std::sync::Arc;
use std::time::Duration;

use circuitmind_career::protocol::{Problem, Token};
use http::{Method, StatusCode};
use serde::Serialize;

use super::address::Address;
use super::exchange::Agent;

/// An answer that has not begun by now is taken for lost, and asked for again.
const USUAL_PATIENCE: Duration = Duration::from_secs(5);
const LONGEST_TRANSFER: Duration = Duration::from_secs(600);
const USUAL_LARGEST_ANSWER: usize = 16 << 20;

pub struct Request {
    pub(super) method: Method,
    path: String,
    pub(super) body: Arc<str>,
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

    pub(super) fn headers(&self) -> Vec<(&'static str, String)> {
        let mut headers = vec![("content-type", "application/json".to_owned())];
        let token = self.token.iter().map(|token| format!("Bearer {}", token.expose()));
        headers.extend(token.map(|token| ("authorization", token)));
        headers.extend(self.idempotency_key.clone().map(|key| ("idempotency-key", key)));
        headers
    }

    /// For the whole answer to have come.
    pub(super) fn time_allowed(&self) -> Duration {
        let is_bulky = self.largest_answer > USUAL_LARGEST_ANSWER;
        if is_bulky { LONGEST_TRANSFER } else { 4 * self.patience }
    }
}

pub(super) struct Answer {
    pub status: StatusCode,
    /// It has the header that the server puts on the answers of its routes.
    pub is_from_a_route: bool,
    pub body: Vec<u8>,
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
    agent: Agent,
}

impl Client {
    pub fn new(address: Address) -> Self {
        Self { agent: Agent::new(&address), address }
    }

    /// Returns at once. `done` gets the body of the answer, on another thread if there are any.
    pub fn send(
        &self,
        request: Request,
        done: impl FnOnce(Result<Vec<u8>, Failure>) + Send + 'static,
    ) {
        let url = format!("{}{}", self.address, request.path);
        let largest = request.largest_answer;
        self.agent.exchange(url, request, move |answer| {
            let answer = answer.map_err(|error| Failure::Unanswered(error.to_string()));
            done(answer.and_then(|answer| understand(answer, largest)));
        });
    }
}

/// Only the server's own word is a refusal. A proxy's error page must never cost a run.
fn understand(answer: Answer, largest: usize) -> Result<Vec<u8>, Failure> {
    let Answer { status, is_from_a_route, body } = answer;
    if body.len() > largest {
        return Err(Failure::Unanswered("its answer is too large".to_owned()));
    }
    if status.is_success() {
        return Ok(body);
    }
    let problem = serde_json::from_slice(&body).ok();
    let Some(Problem { error }) = problem.filter(|_| is_from_a_route) else {
        return Err(Failure::Unanswered(format!("something there answered {status}")));
    };
    Err(match status.as_u16() {
        401 => Failure::UnknownToken,
        400 | 404 | 409 | 413 | 422 => Failure::Refused(error),
        _ => Failure::Unanswered(error),
    })
}
