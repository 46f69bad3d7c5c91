//! `circuitmind sim --career`: the bot plays run after run from a new career, until it has
//! everything but the skins.

use anyhow::Result;
use circuitmind_career::{Career, Gains, Ledger, Tally, start};
use circuitmind_sim::{Id, Rules, TICKS_PER_SECOND, clock};
use serde::Serialize;

use super::shopper::Shopper;
use super::{Args, play};
use crate::commands::report::print;

const MOST_RUNS: u32 = 300;
/// After this many losses in a row, it goes down a tier. A win takes it back to the highest.
const LOSSES_BORNE: u32 = 3;

#[derive(Serialize)]
struct Report {
    runs: Vec<Run>,
    bot_hours: f64,
    /// Every feat is done, every tier is open, and every node and piece of gear is owned.
    complete: bool,
    feats_left: Vec<Id>,
    ledger: Ledger,
    rules_hash: String,
}

#[derive(Serialize)]
struct Run {
    seed: u64,
    tier: u8,
    outcome: &'static str,
    rooms: u32,
    ticks: u32,
    credits: u64,
    /// With all the runs before it.
    bot_hours: f64,
    new: Novelties,
}

#[derive(Serialize)]
struct Novelties {
    feats: Vec<Id>,
    unlocks: Vec<Id>,
    tier: Option<u8>,
    nodes: Vec<Id>,
    gear: Vec<Id>,
    codex: Vec<Id>,
}

pub fn run(rules: &Rules, shopper: &Shopper, args: &Args) -> Result<()> {
    let Shopper { shop, tree } = shopper;
    let mut career = Career::default();
    let mut runs = Vec::new();
    let mut bot_hours = 0.0;
    let mut losses = 0;
    for index in 0..args.runs.unwrap_or(MOST_RUNS) {
        let seed = args.seed.wrapping_add(index.into());
        let start = start(shop, tree, &career);
        let (report, state) = play(rules, args, seed, &start)?;
        let tally = Tally::of(&state);
        let payout = shop.settle(&tally, &mut career);
        let before = career.clone();
        shopper.spend(&mut career);
        shopper.take_turns_with_weapons(&mut career);

        losses = if tally.won { 0 } else { losses + 1 };
        let steps_down = u8::try_from(losses / LOSSES_BORNE).unwrap_or(u8::MAX);
        let tier = shop.goals.open_tier(&career).saturating_sub(steps_down);
        shopper.choose_tier(tier, &mut career)?;

        bot_hours += f64::from(report.ticks) / f64::from(TICKS_PER_SECOND) / 3600.0;
        runs.push(Run {
            seed,
            tier: start.tier,
            outcome: report.outcome,
            rooms: report.rooms,
            ticks: report.ticks,
            credits: payout.total(),
            bot_hours,
            new: Novelties::of(payout.gains, &before, &career),
        });
        if shopper.has_everything(&career) {
            break;
        }
    }
    let undone = shop.goals.feats.iter().filter(|feat| !feat.is_done(&career));
    let report = Report {
        runs,
        bot_hours,
        complete: shopper.has_everything(&career),
        feats_left: undone.map(|feat| feat.id.clone()).collect(),
        ledger: career.ledger,
        rules_hash: rules.hash(),
    };
    let json = args.json.then(|| serde_json::to_value(&report)).transpose()?;
    let header = "  seed  tier  outcome  rooms   time  credits  hours  new".to_owned();
    let rows = report.runs.iter().map(Run::row);
    print(json, [header].into_iter().chain(rows).chain([report.footer()]))
}

impl Novelties {
    fn of(gains: Gains, before: &Career, after: &Career) -> Self {
        let nodes = after.nodes.keys().filter(|id| !before.nodes.contains_key(*id));
        let gear = after.owned.keys().filter(|id| !before.owned.contains_key(*id));
        Self {
            feats: gains.feats,
            unlocks: gains.unlocks.into_iter().map(|unlock| unlock.id).collect(),
            tier: gains.tier,
            nodes: nodes.cloned().collect(),
            gear: gear.cloned().collect(),
            codex: gains.codex.into_iter().map(|entry| entry.id).collect(),
        }
    }
}

impl Run {
    fn row(&self) -> String {
        let Self { seed, tier, outcome, rooms, credits, bot_hours, new, .. } = self;
        let lists = [("feats", &new.feats), ("nodes", &new.nodes), ("gear", &new.gear)];
        let lists = lists.into_iter().filter(|(_, ids)| !ids.is_empty());
        let lists = lists.map(|(what, ids)| format!("{what}: {}", ids.join(", ")));
        let opened = new.tier.map(|tier| format!("tier {tier}"));
        let new = opened.into_iter().chain(lists).collect::<Vec<_>>().join("; ");
        let time = clock(self.ticks);
        let play = format!("{seed:>6}  {tier:>4}  {outcome:<7}  {rooms:>5}  {time:>5}");
        format!("{play}  {credits:>7}  {bot_hours:>5.1}  {new}")
    }
}

impl Report {
    fn footer(&self) -> String {
        let spent = format!("{} runs and {:.1} bot hours", self.runs.len(), self.bot_hours);
        match (self.complete, self.feats_left.is_empty()) {
            (true, _) => format!("Everything but the skins was unlocked in {spent}"),
            (false, true) => format!("Unfinished after {spent}"),
            (false, false) => {
                format!("Unfinished after {spent}. Feats left: {}", self.feats_left.join(", "))
            }
        }
    }
}
