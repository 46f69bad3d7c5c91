//! Feats and tiers, and what a run has added to them.

use circuitmind_career::{Career, CodexEntry, Feat, Gains, Unlock};
use circuitmind_sim::{Item, Rules, Uid};
use serde_json::{Value, json};

use crate::content::Content;

pub fn feats(content: &Content, career: &Career) -> Value {
    let feat = |feat: &Feat| {
        json!({
            "id": feat.id,
            "name": feat.name,
            "text": feat.text,
            "group": feat.group,
            "reached": feat.progress(career),
            "needed": feat.goal,
            "done": feat.is_done(career),
            "unlocks": unlocks(&feat.unlocks, content),
        })
    };
    content.shop.goals.feats.iter().map(feat).collect()
}

fn unlocks(unlocks: &[Unlock], content: &Content) -> Value {
    let rules = &content.rules;
    let unlock = |Unlock { id, name, kind }: &Unlock| {
        let (base, text) = match rules.affix(id) {
            Some(affix) => (affix.unique_to(), affix.text(rules)),
            None => (Some(id), what_it_does(id, rules)),
        };
        json!({ "id": id, "name": name, "kind": kind, "base": base, "text": text })
    };
    unlocks.iter().map(unlock).collect()
}

/// A chip's or a chassis piece's own rule, or else a weapon's first figures.
fn what_it_does(base: &str, rules: &Rules) -> String {
    const FIGURES: usize = 3;
    let Some(item) = Item::plain(rules, Uid(u32::MAX), base, 1) else { return String::new() };
    let card = circuitmind_sim::State::new(rules, 0).card(rules, &item);
    let figures = card.properties.iter().map(|it| format!("{} {}", it.label, it.value));
    match card.lines.into_iter().next() {
        Some(line) => line.text,
        None => figures.take(FIGURES).collect::<Vec<_>>().join(" · "),
    }
}

pub fn tiers(content: &Content, career: &Career) -> Value {
    let goals = &content.shop.goals;
    let all = (0..=goals.top_tier).map(|number| tier(number, &content.rules));
    json!({
        "all": all.collect::<Value>(),
        "chosen": goals.tier(career),
        "open": goals.open_tier(career),
        "won": (career.records.wins > 0).then_some(career.best_tier),
    })
}

fn tier(number: u8, rules: &Rules) -> Value {
    let tier = number.checked_sub(1).and_then(|index| rules.tiers().get(usize::from(index)));
    json!({
        "number": number,
        "name": tier.map_or("Standard", |tier| tier.name.as_str()),
        "lines": tier.map_or(Vec::new(), |tier| tier.lines(rules)),
    })
}

pub fn gains(gains: &Gains, content: &Content) -> Value {
    let feats = gains.feats.iter().filter_map(|id| content.shop.goals.feat(id));
    let feats = feats.map(|feat| json!({ "id": feat.id, "name": feat.name, "text": feat.text }));
    let entry =
        |it: &CodexEntry| json!({ "id": it.id, "name": it.name, "chapter": it.chapter.name() });
    json!({
        "feats": feats.collect::<Value>(),
        "unlocks": unlocks(&gains.unlocks, content),
        "tier": gains.tier.map(|number| tier(number, &content.rules)),
        "codex": gains.codex.iter().map(entry).collect::<Value>(),
    })
}
