//! Judging a replay. Nothing in it is believed but its inputs.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use circuitmind_career::protocol::Ticket;
use circuitmind_career::{Tally, is_same_start};
use circuitmind_sim::{
    Event, Id, Replay, ReplayError, Rules, Start, State, TICKS_PER_SECOND, step,
};
use cpu_time::ThreadTime;
use flate2::Compression;
use flate2::write::GzEncoder;

const LONGEST_HOURS: u64 = 4;
/// Reading the thread's clock is a system call.
const STEPS_BETWEEN_LOOKS_AT_THE_CLOCK: usize = 64;

/// What the server knows of a run.
pub struct Claim {
    pub ticket: Ticket,
    /// What the account would begin with now, which it may have changed since it took the seed.
    pub present_start: Start,
    /// The keystones that it has unlocked and does not hold.
    pub idle_nodes: Vec<Id>,
    /// Of the replay that was paid for, if one has been.
    pub paid_replay_hash: Option<String>,
    pub todays_rules: Arc<Rules>,
    pub time_allowed: Duration,
}

pub enum Judgement {
    /// It is the very replay that was paid for.
    Repeated,
    Verified(Proof),
}

pub struct Proof {
    pub replay_hash: String,
    pub tally: Tally,
    pub ticks: u32,
    pub kill_ticks: Vec<u32>,
    /// A daily run's replay, to be kept.
    pub gzipped: Vec<u8>,
}

/// The error is for the player.
pub fn judge(claim: &Claim, body: &[u8]) -> Result<Judgement, String> {
    let text = str::from_utf8(body).map_err(|_| "this is not a replay: it is not UTF-8")?;
    let replay = Replay::from_json(text).map_err(|error| match error {
        ReplayError::TooLong => too_long(),
        other => format!("this cannot be read: {:#}", anyhow::Error::from(other)),
    })?;
    // Written afresh, so that neither spacing nor an unknown key counts for anything.
    let json = replay.to_json();
    let replay_hash = blake3::hash(json.as_bytes()).to_string();
    match &claim.paid_replay_hash {
        Some(paid) if *paid == replay_hash => return Ok(Judgement::Repeated),
        Some(_) => return Err(ENDED_OTHERWISE.into()),
        None => check_it_is_that_run(&replay, claim)?,
    }
    let rules = rules_of(&replay, claim)?;
    if !is_their_start(&replay.start, claim, &rules) {
        return Err("it does not begin with this account's gear and tree, feats and tier".into());
    }
    let Played { state, kill_ticks } = play(&replay, &rules, claim.time_allowed)?;
    if replay.state_hash != Some(state.hash()) {
        return Err("its inputs do not lead to the state that it records".into());
    }
    Ok(Judgement::Verified(Proof {
        replay_hash,
        tally: Tally::of(&state),
        ticks: state.tick,
        kill_ticks,
        gzipped: if claim.ticket.day.is_some() { gzip(&json) } else { Vec::new() },
    }))
}

pub const ENDED_OTHERWISE: &str = "this run has been paid for already, on another replay";

fn too_long() -> String {
    format!("it is longer than {LONGEST_HOURS} hours")
}

fn check_it_is_that_run(replay: &Replay, claim: &Claim) -> Result<(), String> {
    let ticket = &claim.ticket;
    if replay.steps() > LONGEST_HOURS * 3600 * u64::from(TICKS_PER_SECOND) {
        Err(too_long())
    } else if replay.state_hash.is_none() {
        Err("it has no `state_hash` to check it by".into())
    } else if replay.start.resume.is_some() {
        Err("it begins from a saved state; send every input since the run began".into())
    } else if replay.seed != ticket.seed {
        Err(format!("it is a replay of seed {}, and this run's is {}", replay.seed, ticket.seed))
    } else {
        Ok(())
    }
}

fn is_their_start(start: &Start, claim: &Claim, rules: &Rules) -> bool {
    let is_daily = claim.ticket.day.is_some();
    // A game from before feats and tiers sent neither, and held every keystone at once.
    let is_early = !is_daily && rules.feats().next().is_none() && rules.tiers().is_empty();
    // Anyone may play with the drops that a new account has.
    let claims_no_feats = start.feats.is_empty();
    let as_then = |start: &Start| {
        let mut start = start.clone();
        if is_early || claims_no_feats {
            start.feats.clear();
        }
        if is_early {
            start.tier = 0;
            start.perks.retain(|id| !claim.idle_nodes.contains(id));
        }
        start
    };
    let begins_as = |theirs: &Start| is_same_start(&as_then(start), &as_then(theirs));
    // Anyone may put their gear away and refund their tree, so the plain start is always theirs.
    begins_as(&claim.ticket.start)
        || begins_as(&Start::default())
        || !is_daily && begins_as(&claim.present_start)
}

/// Today's, or those from before an upgrade if the seed was issued under them.
fn rules_of(replay: &Replay, claim: &Claim) -> Result<Arc<Rules>, String> {
    const NO_MODS: [(&str, &str); 0] = [];
    let hash = &replay.rules_hash;
    if *hash == claim.todays_rules.hash() {
        return Ok(claim.todays_rules.clone());
    }
    let earlier = (*hash == claim.ticket.rules_hash).then(|| Rules::released(hash, &NO_MODS));
    let refusal = "it was played under other rules: with a mod, or in another version of the game";
    earlier.flatten().map(Arc::new).ok_or_else(|| refusal.into())
}

struct Played {
    state: State,
    kill_ticks: Vec<u32>,
}

/// The limit is on this thread's own time, so a busy server refuses no more than an idle one.
fn play(replay: &Replay, rules: &Rules, time_allowed: Duration) -> Result<Played, String> {
    let began = ThreadTime::now();
    let mut state = replay.initial_state(rules).map_err(|error| error.to_string())?;
    let mut kill_ticks = Vec::new();
    for (number, input) in replay.inputs().enumerate() {
        for event in step(rules, &mut state, &input) {
            if matches!(event, Event::Killed { .. }) {
                kill_ticks.push(state.tick);
            }
        }
        if number % STEPS_BETWEEN_LOOKS_AT_THE_CLOCK == 0 && began.elapsed() > time_allowed {
            return Err(format!("it takes more than {time_allowed:?} to verify"));
        }
    }
    Ok(Played { state, kill_ticks })
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).expect("memory takes it")
}
