//! A stall in a run: what it offers, or what a bench would do to each thing that is carried.

use circuitmind_sim::{Command, Craft, Input, Item, Offer, StallKind, step};
use serde_json::{Value, json};

use super::card;
use crate::run::Run;

/// `index` is its place among the room's.
pub fn of(index: usize, run: &Run) -> Value {
    let state = &run.state;
    let Some(stall) = state.room.stalls.get(index) else { return Value::Null };
    let inventory = &state.inventory;
    let carried = inventory.equipment().chain(&inventory.bag);
    let pieces = carried.filter(|item| stall.kind == StallKind::Bench && !item.is_chip());
    json!({
        "kind": stall.kind,
        "scrap": inventory.scrap,
        "maxHp": state.player.max_hp.round(),
        "bagIsFull": inventory.bag_is_full(),
        "offers": stall.offers.iter().map(|it| offer(it, run)).collect::<Value>(),
        "pieces": pieces.map(|item| piece(item, run)).collect::<Value>(),
    })
}

fn offer(offer: &Offer, run: &Run) -> Value {
    // Other rules change maximum HP too, so the price is found by paying it in a copy.
    let mut paid = run.state.clone();
    step(&run.rules, &mut paid, &Input::paused(Command::Buy(offer.item.uid)));
    json!({
        "card": card::of(&offer.item, run),
        "scrap": offer.scrap,
        "maxHpPercent": offer.max_hp,
        "maxHpAfter": paid.player.max_hp.round(),
    })
}

fn piece(item: &Item, run: &Run) -> Value {
    let Run { rules, state, .. } = run;
    let quote = |craft| match state.craft_price(rules, item.uid, craft) {
        Ok(scrap) => json!({ "scrap": scrap, "refusal": null }),
        Err(refusal) => json!({ "scrap": null, "refusal": refusal.to_string() }),
    };
    let upgraded = Item { level: state.drop_level(rules).max(item.level), ..item.clone() };
    json!({
        "card": card::of(item, run),
        "reroll": quote(Craft::Reroll),
        "upgrade": quote(Craft::Upgrade),
        "locks": (0..item.affixes.len()).map(Craft::Lock).map(quote).collect::<Value>(),
        "upgraded": {
            "level": upgraded.level,
            "properties": card::properties(&state.card(rules, &upgraded).properties),
        },
    })
}
