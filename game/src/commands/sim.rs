//! `circuitmind sim`: whole runs by the bot, with no GPU.

mod career;
mod shopper;

use std::path::PathBuf;

use anyhow::Result;
use circuitmind_sim::{Bot, Exploit, Replay, Rules, RunReport, Start, State, Style, Tag, clock};
use ferrite::asset::{keep_outputs_inside, write_atomically};
use rayon::prelude::*;
use serde_json::json;

use self::shopper::Shopper;
use super::report::print;
use super::{Global, StartArgs};
use crate::app::{is_logging_events, log_replay};
use crate::rule_files;

const EXAMPLES: &str = "\
Examples:
  circuitmind sim --seed 1 --runs 200
  circuitmind sim --runs 50 --style minion --json
  circuitmind sim --runs 50 --unlocked --tier 5
  circuitmind sim --career --seed 1000
  circuitmind sim --seed 7 --record replays --mods my-mod";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The first run's seed; each further run takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many runs to play [default: 1, or with --career at most 300]
    #[arg(long, value_name = "K")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    runs: Option<u32>,
    /// What the bot does about loot: wear the strongest, wear none, or build around a tag
    #[arg(long, default_value = "balanced")]
    style: StyleName,
    /// A lazy way to play, which should not pay
    #[arg(long)]
    exploit: Option<ExploitName>,
    /// Begin with every feat done, the whole tree, and the dearest weapons and chip. Of each group
    /// of keystones, hold the dearest
    #[arg(long)]
    unlocked: bool,
    /// With --unlocked, hold this one of its group. May be given more than once
    #[arg(long, value_name = "ID", requires = "unlocked")]
    keystone: Vec<String>,
    /// Play run after run from a new career, spending and climbing the tiers, until everything but
    /// the skins is unlocked
    #[arg(long, conflicts_with_all = ["unlocked", "StartArgs"])]
    career: bool,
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
enum ExploitName {
    /// At a boss, only face it and hold Shoot
    Still,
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
    let assets = global.packs()?;
    let rules = rule_files::rules(&assets)?;
    args.record.as_deref().into_iter().for_each(keep_outputs_inside);
    if args.career {
        return career::run(&rules, &Shopper::load(&assets, &rules)?, &args);
    }
    let Start { gear, perks, feats, .. } = match args.unlocked {
        true => Shopper::load(&assets, &rules)?.unlocked_start(&args.keystone)?,
        false => Start::default(),
    };
    let start = Start { gear, perks, feats, ..args.start.start() };
    let indices = (0..args.runs.unwrap_or(1)).into_par_iter();
    let seeds = indices.map(|index| args.seed.wrapping_add(index.into()));
    let runs = seeds.map(|seed| Ok(play(&rules, &args, seed, &start)?.0));
    let runs = runs.collect::<Result<Vec<_>>>()?;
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

fn play(rules: &Rules, args: &Args, seed: u64, start: &Start) -> Result<(RunReport, State)> {
    let mut state = State::starting(rules, seed, start)?;
    let is_recorded = args.record.is_some() || is_logging_events();
    let mut replay = is_recorded.then(|| Replay::starting(rules, seed, start));
    let mut bot = Bot::with_style(seed, args.style.into());
    bot.exploit = args.exploit.map(|ExploitName::Still| Exploit::Still);
    let report = bot.play(rules, &mut state, replay.as_mut());
    replay.iter().try_for_each(|replay| log_replay(rules, replay))?;
    if let Some((folder, replay)) = args.record.as_ref().zip(replay) {
        write_atomically(folder.join(format!("seed-{seed}.json")), replay.to_json())?;
    }
    Ok((report, state))
}

fn row(run: &RunReport) -> String {
    let RunReport { seed, outcome, rooms, kills, state_hash, .. } = run;
    let story: Vec<_> =
        [&run.top_source, &run.killed_by].into_iter().flatten().map(|name| name.as_str()).collect();
    let story = story.join("; ");
    let time = clock(run.ticks);
    format!("{seed:>6}  {outcome:<7}  {rooms:>5}  {kills:>5}  {time:>5}  {state_hash}  {story}")
}
