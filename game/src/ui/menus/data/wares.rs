//! The wares, for the shop and the locker.

use circuitmind_career::{Career, Kind, Shop, Ware};
use circuitmind_sim::Id;
use ferrite::Color;
use ferrite::locker::Subject;
use serde::Serialize;
use serde_json::{Value, json};

use crate::content::Content;

/// There may be thousands, so they are written straight to text.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Listing<'a> {
    id: &'a Id,
    kind: &'static str,
    name: &'a str,
    base: &'a Id,
    /// A skin's weapon, a weapon's slot, or "Chip".
    category: &'a str,
    price: u32,
    tint: Color,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    figures: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<&'a str>,
}

pub fn catalogue(content: &Content) -> Vec<Listing<'_>> {
    content.shop.wares.iter().map(|ware| listing(ware, content)).collect()
}

fn listing<'a>(ware: &'a Ware, content: &Content) -> Listing<'a> {
    let kind = ware.kind.name();
    let category = match ware.kind {
        Kind::Skin(_) => ware.card.name.as_str(),
        Kind::Weapon(slot) => slot.name(),
        Kind::Chip => "Chip",
    };
    let figures = ware.card.properties.iter().filter(|_| kind == "weapon");
    let lines = ware.card.lines.iter().filter(|_| kind == "chip");
    let tint = brightest_light(&content.subject(&ware.base, ware.skin()));
    Listing {
        id: &ware.key,
        kind,
        name: &ware.name,
        base: &ware.base,
        category,
        price: ware.price,
        tint: tint.unwrap_or(content.theme.colors.accent),
        figures: figures.map(|it| json!({ "label": it.label, "value": it.value })).collect(),
        lines: lines.map(|line| line.text.as_str()).collect(),
    }
}

pub fn holdings(shop: &Shop, career: &Career) -> Value {
    let keys = |wanted: fn(&Ware, &Career) -> bool| -> Vec<_> {
        shop.wares.iter().filter(|ware| wanted(ware, career)).map(|ware| &ware.key).collect()
    };
    json!({ "owned": keys(Ware::is_owned), "inUse": keys(Ware::in_use) })
}

/// The feat that each weapon or chip waits for before it drops.
pub fn locks(shop: &Shop, career: &Career) -> Value {
    let lock = |ware: &Ware| {
        let feat = shop.goals.lock_on(&ware.base, career)?;
        Some((ware.key.to_string(), json!({ "name": feat.name, "text": feat.text })))
    };
    Value::Object(shop.wares.iter().filter(|ware| ware.skin().is_none()).filter_map(lock).collect())
}

/// Its hue, at full strength.
fn brightest_light(subject: &Subject) -> Option<Color> {
    let lights = subject.drawn_materials().iter().map(|material| material.emission.rgb());
    let brightest = lights.max_by(|a, b| a.max_element().total_cmp(&b.max_element()))?;
    (brightest.max_element() > 0.0)
        .then(|| Color((brightest / brightest.max_element()).extend(1.0)))
}
