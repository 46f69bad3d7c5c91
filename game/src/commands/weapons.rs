//! `circuitmind weapons`: what each weapon deals at each range.

use anyhow::Result;
use circuitmind_sim::{HitChance, WeaponProfile};
use ferrite::terminal::escape;
use serde_json::{Value, json};

use super::Global;
use super::report::{print, tidy};

const LEGEND: &str =
    "Damage a second to a scout, at level 1. ^ marks where a shot from a hop is clearly better.";

#[derive(clap::Args)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    let weapons = global.rules()?.weapon_profiles();
    let ranges = weapons.iter().take(1).flat_map(|weapon| &weapon.chances);
    let ranges: String = ranges.map(|chance| format!("{:>4} ", chance.range)).collect();
    let header = format!("{:<16}{ranges}", "metres");
    let json = || json!({ "weapons": weapons.iter().map(to_json).collect::<Vec<_>>() });
    let lines = [header].into_iter().chain(weapons.iter().map(row)).chain([LEGEND.into()]);
    print(args.json.then(json), lines)
}

fn row(weapon: &WeaponProfile) -> String {
    let cell = |(index, chance): (usize, &HitChance)| {
        let mark = if chance.jumping > chance.standing + 0.1 { '^' } else { ' ' };
        format!("{:>4.0}{mark}", weapon.output_at(index))
    };
    let cells: String = weapon.chances.iter().enumerate().map(cell).collect();
    format!("{:<16}{cells}", escape(&weapon.name))
}

fn to_json(weapon: &WeaponProfile) -> Value {
    json!({
        "id": weapon.id,
        "name": weapon.name,
        "damage_per_second": tidy(weapon.output),
        "hit_chances": weapon.chances.iter().map(chance_json).collect::<Vec<_>>(),
    })
}

fn chance_json(chance: &HitChance) -> Value {
    json!({
        "range": chance.range,
        "standing": tidy(chance.standing),
        "jumping": tidy(chance.jumping),
    })
}
