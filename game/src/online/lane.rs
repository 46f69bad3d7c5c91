//! One request at a time, which a frame can ask after without waiting.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use serde::de::DeserializeOwned;

use super::client::{Client, Failure, Request};

/// In seconds. It doubles with each failure in a row.
const FIRST_PAUSE: f32 = 0.125;
const LONGEST_PAUSE: f32 = 15.0;
/// Fewer than this in a row is a poor connection, and nothing to tell the player of.
const FAILURES_IN_AN_OUTAGE: i32 = 3;

pub struct Lane<T> {
    awaited: Option<Receiver<Result<T, Failure>>>,
    failures: i32,
    last_cause: String,
    /// Seconds until the next try.
    pause: f32,
}

impl<T> Default for Lane<T> {
    fn default() -> Self {
        Self { awaited: None, failures: 0, last_cause: String::new(), pause: 0.0 }
    }
}

impl<T: Send + 'static> Lane<T> {
    pub fn is_free(&self) -> bool {
        self.awaited.is_none() && self.pause <= 0.0
    }

    /// `read` takes the answer's body, on another thread.
    pub fn send(
        &mut self,
        client: &Client,
        request: Request,
        read: impl FnOnce(&[u8]) -> Result<T, Failure> + Send + 'static,
    ) {
        let (sender, answer) = channel();
        self.awaited = Some(answer);
        client.send(request, move |body| _ = sender.send(body.and_then(|body| read(&body))));
    }

    /// The server's answer, once there is one. With none, the lane is free again after a pause.
    pub fn poll(&mut self, seconds: f32) -> Option<Result<T, Failure>> {
        self.pause -= seconds;
        let outcome = match self.awaited.as_ref()?.try_recv() {
            Ok(outcome) => outcome,
            Err(TryRecvError::Empty) => return None,
            Err(_) => Err(Failure::Unanswered("its answer could not be read".into())),
        };
        self.awaited = None;
        let Err(Failure::Unanswered(cause)) = outcome else {
            self.failures = 0;
            return Some(outcome);
        };
        tracing::debug!("no answer from the server: {cause}");
        // Uneven, so that an outage's players do not all come back in the same instant.
        let spread = 0.75 + f32::from(getrandom::u32().unwrap_or(0) as u8) / 512.0;
        self.pause = (FIRST_PAUSE * 2_f32.powi(self.failures)).min(LONGEST_PAUSE) * spread;
        self.failures += 1;
        if self.failures == FAILURES_IN_AN_OUTAGE {
            tracing::warn!("the server is out of reach: {cause}");
        }
        self.last_cause = cause;
        None
    }

    /// The player is waiting, so the next try comes now.
    pub fn hurry(&mut self) {
        self.pause = 0.0;
    }

    pub fn outage(&self) -> Option<&str> {
        (self.failures >= FAILURES_IN_AN_OUTAGE).then_some(&self.last_cause)
    }
}

/// What a hotel's sign-in page sends in its place is no answer.
pub fn json<T: DeserializeOwned>(body: &[u8]) -> Result<T, Failure> {
    let foreign = |_| Failure::Unanswered("what answered is no CircuitMind server".into());
    serde_json::from_slice(body).map_err(foreign)
}
