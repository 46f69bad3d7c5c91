//! The threads that verify replays. They yield the processor to any other request, and no account
//! has more than one replay among them, so nobody can keep them from the rest.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use thread_priority::ThreadPriority;
use tokio::sync::{OwnedMutexGuard, Semaphore, oneshot};

use crate::failure::{Answer, Failure};
use crate::metrics::Metrics;
use crate::verify::{Claim, Judgement, judge};

/// For each thread.
const LONGEST_QUEUE: usize = 64;
const LONGEST_WAIT_FOR_A_TURN: Duration = Duration::from_secs(20);

pub struct Verifiers {
    threads: rayon::ThreadPool,
    places: Semaphore,
    /// By account.
    turns: Mutex<HashMap<i64, Weak<tokio::sync::Mutex<()>>>>,
}

/// While it is held, the account's other replays wait, unread.
pub struct Turn {
    _guard: OwnedMutexGuard<()>,
}

impl Verifiers {
    /// With no `count`, one for each core.
    pub fn new(count: Option<u16>) -> anyhow::Result<Self> {
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(count.map_or(0, usize::from))
            .thread_name(|number| format!("verifier {number}"))
            .start_handler(|_| {
                if let Err(error) = ThreadPriority::Min.set_for_current() {
                    tracing::warn!(cause = %error, "verifying runs at the usual priority");
                }
            })
            .build()?;
        let places = Semaphore::new(LONGEST_QUEUE * threads.current_num_threads());
        Ok(Self { threads, places, turns: Mutex::default() })
    }

    pub async fn wait_for_turn(&self, account: i64) -> Answer<Turn> {
        let turn = {
            let mut turns = self.turns.lock().unwrap_or_else(PoisonError::into_inner);
            turns.retain(|_, turn| turn.strong_count() > 0);
            let turn = turns.get(&account).and_then(Weak::upgrade).unwrap_or_default();
            turns.insert(account, Arc::downgrade(&turn));
            turn
        };
        let guard = tokio::time::timeout(LONGEST_WAIT_FOR_A_TURN, turn.lock_owned()).await;
        let refusal = |_| Failure::busy("this account's other replays are being verified");
        Ok(Turn { _guard: guard.map_err(refusal)? })
    }

    pub async fn judge(&self, claim: Claim, replay: Bytes, metrics: &Metrics) -> Answer<Judgement> {
        let full = |_| Failure::busy("too many replays are waiting to be verified; try again");
        let _place = self.places.try_acquire().map_err(full)?;
        let (sender, outcome) = oneshot::channel();
        let seconds = metrics.verify_seconds.clone();
        metrics.verify_queue.inc();
        self.threads.spawn_fifo(move || {
            let began = Instant::now();
            // Sending it again would only fail again, so the answer is a refusal.
            let judgement = catch_unwind(AssertUnwindSafe(|| judge(&claim, &replay)))
                .unwrap_or_else(|_| Err("the simulation cannot play it".into()));
            seconds.observe(began.elapsed().as_secs_f64());
            sender.send(judgement).ok();
        });
        let outcome = outcome.await;
        metrics.verify_queue.dec();
        outcome.map_err(Failure::internal)?.map_err(Failure::unverified)
    }
}
