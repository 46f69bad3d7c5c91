//! `circuitmind replay`: plays recorded inputs and checks the state that they lead to.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use circuitmind_sim::{Outcome, Verdict, clock};
use serde_json::json;

use super::Global;
use super::report::print;
use crate::app::log_replay;
use crate::rule_files::open_replay;

const NOTES: &str = "\
The game writes a replay of every run to `replays` in the data folder, and \
`sim --record DIR` writes the bot's.
A replay from an earlier release plays under that release's rules. Give the same --mods as \
the run had:
under other rules a replay plays, and says that it cannot be verified.

Exit status: 1 if the file is not a replay, or the same rules led to another state.";

#[derive(clap::Args)]
#[command(after_help = NOTES)]
pub struct Args {
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    let name = || args.file.display().to_string();
    let (replay, rules) = open_replay(&args.file, &global.packs()?)?;
    let (state, verdict) = replay.play(&rules).with_context(name)?;
    log_replay(&rules, &replay)?;
    let hash = state.hash();
    let summary = &state.summary;
    let outcome = match state.outcome {
        Some(Outcome::Won) => "won",
        Some(Outcome::Died) => "died",
        None => "unfinished",
    };
    let judgement = match verdict {
        Verdict::Verified => format!("verified: state hash {hash}"),
        Verdict::Mismatch => format!("mismatch: state hash {hash}"),
        Verdict::Unfinished => {
            format!("cannot be verified: it has no final hash. State hash {hash}")
        }
        Verdict::OtherRules => {
            format!(
                "cannot be verified: it was recorded under rules {}, and these are {}",
                replay.rules_hash,
                rules.hash()
            )
        }
    };
    let json = || {
        json!({
            "verdict": verdict,
            "seed": state.seed,
            "outcome": outcome,
            "rooms": summary.rooms,
            "kills": summary.kills,
            "ticks": state.tick,
            "state_hash": hash,
        })
    };
    let story = format!(
        "seed {}: {outcome} at {}, {} rooms, {} kills",
        state.seed,
        clock(state.tick),
        summary.rooms,
        summary.kills
    );
    print(args.json.then(json), [story, judgement])?;
    let recorded = replay.state_hash.unwrap_or_default();
    ensure!(
        verdict != Verdict::Mismatch,
        "{}: it played to state {hash}, but recorded {recorded}",
        name()
    );
    Ok(())
}
