//! What `-v` prints of play.

use circuitmind_sim::{Event, Hit, Replay, Rules, step};

pub fn is_logging_events() -> bool {
    tracing::enabled!(tracing::Level::DEBUG)
}

pub fn log_event(event: &Event) {
    match event {
        Event::Footstep { .. } | Event::Landed { .. } | Event::Impact { .. } => {}
        Event::Hit(Hit { receipt, amount, .. }) => {
            tracing::debug!("Hit: {} on {} for {amount:.1}", receipt.source, receipt.target)
        }
        _ => tracing::debug!("{event:?}"),
    }
}

/// Plays a recording through for its events, if anyone is listening.
pub fn log_replay(rules: &Rules, replay: &Replay) -> anyhow::Result<()> {
    if is_logging_events() {
        let _run = tracing::debug_span!("run", seed = replay.seed).entered();
        let mut state = replay.initial_state(rules)?;
        for input in replay.inputs() {
            step(rules, &mut state, &input).iter().for_each(log_event);
        }
    }
    Ok(())
}
