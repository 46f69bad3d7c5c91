//! The end of a run: its totals, the build, and the last hits with their receipts.

use circuitmind_career::Payout;
use circuitmind_sim::{Item, Slot, State, clock};
use serde_json::{Value, json};

use crate::run::Run;
use crate::ui::figure;
use crate::ui::ledger::Entry;

const MOST_SOURCES: usize = 6;

pub fn of(run: &Run, payout: Option<&Payout>) -> Value {
    let state = &run.state;
    let place = format!("{}, {}", state.sector(&run.rules).name, state.layout(&run.rules).name);
    let payout = payout.cloned().unwrap_or_default();
    let worn = |item: &Item| json!({ "base": item.base, "rarity": item.rarity });
    let paid = |&(label, credits)| json!({ "label": label, "credits": credits });
    json!({
        "killer": state.killing_blow().map(|blow| &blow.source),
        "place": place,
        "totals": totals(state),
        "worn": Slot::ALL.map(|slot| state.inventory.worn(slot).map(worn)).as_slice(),
        "sources": sources(state),
        "hits": hits(state),
        "payout": payout.lines.iter().map(|line: &(&str, u64)| paid(line)).collect::<Value>(),
        "earned": payout.total(),
    })
}

fn totals(state: &State) -> Value {
    let summary = &state.summary;
    let rows = [
        ("Time", clock(state.tick)),
        ("Rooms cleared", summary.rooms.to_string()),
        ("Kills", summary.kills.to_string()),
        ("Elites", summary.elites.to_string()),
        ("Bosses", summary.bosses.to_string()),
        ("Damage dealt", figure(summary.damage_dealt)),
        ("Biggest hit", figure(summary.biggest_hit)),
        ("Damage taken", figure(summary.damage_taken)),
        ("Repaired", figure(summary.healed)),
        ("Items found", summary.drops.to_string()),
        ("Scrap earned", summary.scrap_earned.to_string()),
        ("Seed", state.seed.to_string()),
    ];
    rows.into_iter().map(|(label, value)| json!({ "label": label, "value": value })).collect()
}

/// The largest first, each with its share of all the damage.
fn sources(state: &State) -> Value {
    let summary = &state.summary;
    let mut sources: Vec<_> = summary.damage_by_source.iter().collect();
    sources.sort_by(|a, b| b.1.total_cmp(a.1));
    let source = |(name, damage): (_, &f32)| {
        let share = damage / summary.damage_dealt.max(*damage).max(f32::EPSILON);
        json!({ "name": name, "share": share })
    };
    sources.into_iter().take(MOST_SOURCES).map(source).collect()
}

/// The latest first: after a death those taken, and after a victory those dealt.
fn hits(state: &State) -> Value {
    let entries: Vec<_> = match state.killing_blow() {
        Some(_) => state.hits_taken.iter().rev().map(|hit| Entry::hit(hit, true)).collect(),
        None => state.hits_dealt().rev().map(|hit| Entry::hit(hit, false)).collect(),
    };
    let hit = |Entry { label, value, note, lines, .. }| {
        let lines = lines.iter().map(
            |line| json!({ "source": line.source, "text": line.text(), "change": line.change }),
        );
        json!({ "label": label, "value": value, "note": note, "lines": lines.collect::<Value>() })
    };
    entries.into_iter().map(hit).collect()
}
