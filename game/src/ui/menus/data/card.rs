//! An item's card, with what wearing it would change.

use circuitmind_sim::{CardLine, Comparison, Item, LineKind, Property};
use serde_json::{Value, json};

use crate::run::Run;

pub fn of(item: &Item, run: &Run) -> Value {
    let Run { rules, state, .. } = run;
    let card = state.card(rules, item);
    let affixes = item.affixes.iter().filter_map(|rolled| rules.affix(&rolled.id));
    json!({
        "id": item.uid.0,
        "base": item.base,
        "name": card.name,
        "subtitle": card.subtitle,
        "rarity": card.rarity,
        "level": item.level,
        "place": item.slot.map_or("Chip", |slot| slot.name()),
        "worn": state.inventory.is_worn(item.uid),
        "properties": properties(&card.properties),
        "lines": lines(&card.lines, item, run),
        "lore": affixes.filter_map(|affix| look_text(&affix.look, "lore")).next(),
        "caveat": card.caveat,
        "comparison": card.comparison.map(|it| comparison(&it, run)),
    })
}

/// A text, or a list of them with one to a line.
pub fn look_text(look: &toml::Table, key: &str) -> Option<String> {
    match look.get(key)? {
        toml::Value::Array(lines) => {
            Some(lines.iter().filter_map(toml::Value::as_str).collect::<Vec<_>>().join("\n"))
        }
        text => text.as_str().map(Into::into),
    }
}

pub fn properties(properties: &[Property]) -> Value {
    properties.iter().map(|it| json!({ "label": it.label, "value": it.value })).collect()
}

/// An affix of an absent mod has no line, and still has its place among the item's.
fn lines(lines: &[CardLine], item: &Item, run: &Run) -> Value {
    let affixes = item.affixes.iter().enumerate();
    let mut shown = affixes.filter(|(_, rolled)| run.rules.affix(&rolled.id).is_some());
    let line = |line: &CardLine| {
        let affix = (line.kind != LineKind::Base).then(|| shown.next()).flatten();
        let kind = match line.kind {
            LineKind::Base => "base",
            LineKind::Affix => "affix",
            LineKind::Override => "override",
        };
        json!({
            "kind": kind,
            "name": line.name,
            "family": line.family,
            "text": line.text,
            "amplifies": line.amplifies.len(),
            "affix": affix.map(|(place, _)| place),
            "locked": line.locked,
            "stays": affix.is_none_or(|(_, rolled)| rolled.stays(&run.rules)),
        })
    };
    lines.iter().map(line).collect()
}

fn comparison(comparison: &Comparison, run: &Run) -> Value {
    let Comparison { replaces, changes, gained, lost, last_fight } = comparison;
    let replaced = replaces.and_then(|uid| run.state.item(uid));
    let changes =
        changes.iter().map(|it| json!({ "label": it.label, "text": it.text, "better": it.better }));
    let percent =
        last_fight.map(|it| (100.0 * (it.after / it.before.max(f32::EPSILON) - 1.0)).round());
    json!({
        "replaces": replaced.map(|item| item.name(&run.rules)),
        "changes": changes.collect::<Value>(),
        "gained": gained,
        "lost": lost,
        "lastFight": percent,
    })
}
