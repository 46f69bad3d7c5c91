//! `circuitmind build`: the starting character's stats with some affixes and chips added, and how
//! each comes about.

use anyhow::Result;
use circuitmind_sim::{Id, Line, Rules, Start, Stat, StatRow, State, Tags};
use serde_json::{Value, json};

use super::Global;
use super::report::{print, tidy};

const EXAMPLES: &str = "\
Examples:
  circuitmind build --affix volatile-core --affix berserkers
  circuitmind build --affix incendiary=20 --chip ember-cell --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An affix, with the number in its text, such as incendiary=15 [default roll: the middle of
    /// its range]
    #[arg(long, value_name = "ID[=ROLL]", value_parser = affix)]
    affix: Vec<(Id, Option<f32>)>,
    /// A chip to slot
    #[arg(long, value_name = "ID")]
    chip: Vec<String>,
    /// A weapon to hold, at level 1
    #[arg(long, value_name = "ID")]
    weapon: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn affix(text: &str) -> Result<(Id, Option<f32>), String> {
    let Some((id, roll)) = text.split_once('=') else { return Ok((text.trim().into(), None)) };
    let number = roll
        .trim()
        .trim_end_matches('%')
        .parse()
        .map_err(|_| format!("`{roll}` is not a number"))?;
    Ok((id.trim().into(), Some(number)))
}

/// A roll of 15% may be typed as 15 or 0.15, and a reduction with or without its sign.
fn as_in_range(rules: &Rules, id: &str, roll: f32) -> f32 {
    let Some([low, high]) = rules.affix(id).and_then(|affix| affix.range()) else { return roll };
    let percent = tidy(roll * 100.0) as f32;
    [roll, -roll, percent, -percent]
        .into_iter()
        .find(|meant| (low..=high).contains(meant))
        .unwrap_or(roll)
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    let rules = global.rules()?;
    let affixes = args
        .affix
        .iter()
        .map(|(id, roll)| (id.clone(), roll.map(|roll| as_in_range(&rules, id, roll))));
    let chips = args.chip.into_iter().map(Id::from).collect();
    let weapon = args.weapon.map(Id::from);
    let start = Start { affixes: affixes.collect(), chips, weapon, ..Start::default() };
    let state = State::starting(&rules, 0, &start)?;
    let player = &state.player;
    let sheet = state.sheet(&rules);
    let hp = tidy(player.hp);
    let max_hp = tidy(player.max_hp);
    let reserved_hp = tidy(player.reserved_hp);
    let multiplier = tidy(state.stat(&rules, Stat::Damage, Tags::NONE).value);
    let cards = state.inventory.items().flat_map(|item| state.card(&rules, item).lines);
    let worn: Vec<_> = cards.map(|line| format!("{}: {}", line.name, line.text)).collect();
    let json = || {
        json!({
            "max_hp": max_hp,
            "reserved_hp": reserved_hp,
            "hp": hp,
            "damage_multiplier": multiplier,
            "worn": worn,
            "explanation": sheet.iter().map(row_json).collect::<Vec<_>>(),
        })
    };
    let heading = format!("HP {hp} of {max_hp}, {reserved_hp} reserved. Damage ×{multiplier}");
    let explanation = sheet.iter().flat_map(row_lines);
    let lines = [heading].into_iter().chain(worn.iter().cloned()).chain(explanation);
    print(args.json.then(json), lines)
}

fn row_json(row: &StatRow) -> Value {
    let lines: Vec<_> = row.lines.iter().map(line_json).collect();
    json!({ "stat": row.label, "value": tidy(row.value), "lines": lines })
}

fn line_json(line: &Line) -> Value {
    json!({
        "source": line.source,
        "op": line.op,
        "value": tidy(line.value),
        "change": tidy(line.change),
        "text": line.text(),
    })
}

fn row_lines(row: &StatRow) -> impl Iterator<Item = String> {
    let lines = row.lines.iter().map(|line| format!("  {:>8}  {}", line.text(), line.source));
    [String::new(), format!("{} {}", row.label, row.text)].into_iter().chain(lines)
}
