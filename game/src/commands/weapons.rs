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
    let header = format!(
        "{:<16}{}",
        "metres",
        ranges.map(|chance| format!("{:>4} ", chance.range)).collect::<String>()
    );
    let json = || json!({ "weapons": weapons.iter().map(to_json).collect::<Vec<_>>() });
    print(
        args.json.then(json),
        [header].into_iter().chain(weapons.iter().map(row)).chain([LEGEND.into()]),
    )
}

fn row(weapon: &WeaponProfile) -> String {
    let cell = |(index, chance): (usize, &HitChance)| {
        format!(
            "{:>4.0}{}",
            weapon.output_at(index),
            if chance.jumping > chance.standing + 0.1 { '^' } else { ' ' }
        )
    };
    format!(
        "{:<16}{}",
        escape(&weapon.name),
        weapon.chances.iter().enumerate().map(cell).collect::<String>()
    )
}

fn to_json(weapon: &WeaponProfile) -> Value {
    let chance = |it: &HitChance| json!({ "range": it.range, "standing": tidy(it.standing), "jumping": tidy(it.jumping) });
    json!({
        "id": weapon.id, "name": weapon.name, "damage_per_second": tidy(weapon.output),
        "hit_chances": weapon.chances.iter().map(chance).collect::<Vec<_>>(),
    })
}
