//! `circuitmind sim`: whole runs by the bot, with no GPU.

use std::path::PathBuf;

use anyhow::Result;
use circuitmind_sim::{Bot, Replay, Rules, RunReport, State, Style, Tag, clock};
use ferrite::asset::{keep_outputs_inside, write_atomically};
use rayon::prelude::*;
use serde_json::json;

use super::report::print;
use super::{Global, StartArgs};
use crate::app::{is_logging_events, log_replay};

const EXAMPLES: &str = "\
Examples:
  circuitmind sim --seed 1 --runs 200
  circuitmind sim --runs 50 --style minion --json
  circuitmind sim --seed 7 --record replays --mods my-mod";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The first run's seed; each further run takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[arg(long, value_name = "K", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    runs: u32,
    /// What the bot does about loot: wear the strongest, wear none, or build around a tag
    #[arg(long, default_value = "balanced")]
    style: StyleName,
    /// Write each run's replay here, as seed-N.json
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    start: StartArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum StyleName {
    Balanced,
    NoLoot,
    Thermal,
    Shock,
    Cryo,
    Melee,
    Gun,
    Minion,
    Dash,
}

impl From<StyleName> for Style {
    fn from(name: StyleName) -> Self {
        match name {
            StyleName::Balanced => Self::Balanced,
            StyleName::NoLoot => Self::IgnoresLoot,
            StyleName::Thermal => Self::Favours(Tag::Thermal),
            StyleName::Shock => Self::Favours(Tag::Shock),
            StyleName::Cryo => Self::Favours(Tag::Cryo),
            StyleName::Melee => Self::Favours(Tag::Melee),
            StyleName::Gun => Self::Favours(Tag::Gun),
            StyleName::Minion => Self::Favours(Tag::Minion),
            StyleName::Dash => Self::Favours(Tag::Dash),
        }
    }
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    let rules = global.rules()?;
    args.record.as_deref().into_iter().for_each(keep_outputs_inside);
    let seeds = (0..args.runs).into_par_iter().map(|index| args.seed.wrapping_add(index.into()));
    let runs = seeds.map(|seed| play(&rules, &args, seed)).collect::<Result<Vec<_>>>()?;
    let count = |outcome| runs.iter().filter(|run| run.outcome == outcome).count();
    let won = count("won");
    let died = count("died");
    let stuck = count("stuck");
    let rules_hash = rules.hash();
    let json = || {
        json!({
            "runs": runs,
            "won": won,
            "died": died,
            "stuck": stuck,
            "rules_hash": rules_hash,
        })
    };
    let header = "  seed  outcome  rooms  kills   time  state hash        most damage; killed by";
    let percent = 100.0 * won as f64 / runs.len() as f64;
    let footer = format!("{won} won ({percent:.1}%), {died} died, {stuck} stuck");
    let table = [header.to_owned()].into_iter().chain(runs.iter().map(row));
    print(args.json.then(json), table.chain([footer]).chain(wins(&runs)))
}

/// What the winning runs were like.
fn wins(runs: &[RunReport]) -> Option<String> {
    let mut wins: Vec<_> = runs.iter().filter(|run| run.outcome == "won").collect();
    wins.sort_by_key(|run| run.ticks);
    let quickest = clock(wins.first()?.ticks);
    let median = clock(wins[wins.len() / 2].ticks);
    let slowest = clock(wins.last()?.ticks);
    let share = |tag: Tag| {
        let total: f32 = wins.iter().filter_map(|run| run.damage_shares.get(&tag)).sum();
        let mean = total / wins.len() as f32;
        (mean >= 0.005).then(|| format!("{} {:.0}%", tag.name(), 100.0 * mean))
    };
    let shares: Vec<_> = Tag::ALL.into_iter().filter_map(share).collect();
    let shares = shares.join(", ");
    Some(format!("Wins took {quickest} to {slowest}, median {median}. Their damage: {shares}"))
}

fn play(rules: &Rules, args: &Args, seed: u64) -> Result<RunReport> {
    let start = args.start.start();
    let mut state = State::starting(rules, seed, &start)?;
    let is_recorded = args.record.is_some() || is_logging_events();
    let mut replay = is_recorded.then(|| Replay::starting(rules, seed, &start));
    let report = Bot::with_style(seed, args.style.into()).play(rules, &mut state, replay.as_mut());
    replay.iter().try_for_each(|replay| log_replay(rules, replay))?;
    if let Some((folder, replay)) = args.record.as_ref().zip(replay) {
        write_atomically(folder.join(format!("seed-{seed}.json")), replay.to_json())?;
    }
    Ok(report)
}

fn row(run: &RunReport) -> String {
    let RunReport { seed, outcome, rooms, kills, state_hash, .. } = run;
    let story: Vec<_> =
        [&run.top_source, &run.killed_by].into_iter().flatten().map(|name| name.as_str()).collect();
    let story = story.join("; ");
    let time = clock(run.ticks);
    format!("{seed:>6}  {outcome:<7}  {rooms:>5}  {kills:>5}  {time:>5}  {state_hash}  {story}")
}
