//! The stickers, with how near each is to being earned.

use circuitmind_career::{Career, Milestone, Shop};
use circuitmind_sim::Id;
use serde_json::{Map, Value, json};

/// Those that are earned, and then the others, the nearest first.
pub fn album(shop: &Shop, career: &Career) -> Value {
    let records = &career.records;
    let share =
        |feat: Milestone| (feat.reached(records) as f64 / feat.needed().max(1) as f64).min(1.0);
    let mut stickers = Vec::from_iter(&shop.stickers);
    stickers.sort_by(|a, b| share(b.1.earned_by).total_cmp(&share(a.1.earned_by)));
    let listed = stickers.into_iter().map(|(id, sticker)| {
        let feat = sticker.earned_by;
        json!({
            "id": id,
            "name": sticker.name,
            "feat": words(feat),
            "reached": feat.reached(records).min(feat.needed()),
            "needed": feat.needed(),
            "earned": feat.is_done(records),
        })
    });
    listed.collect()
}

/// By weapon, and then by sticker.
pub fn stuck(shop: &Shop, career: &Career) -> Value {
    let on =
        |weapon| shop.stickers_on(weapon, career).map(|(id, spot)| (id.to_string(), json!(spot)));
    let weapons = career.stickers.keys();
    Value::Object(weapons.map(|id| (id.to_string(), Map::from_iter(on(id)).into())).collect())
}

pub fn named(shop: &Shop, ids: &[Id]) -> Value {
    let named = |id| Some(json!({ "id": id, "name": shop.stickers.get(id)?.name }));
    ids.iter().filter_map(named).collect()
}

fn words(feat: Milestone) -> String {
    let count = feat.needed();
    match feat {
        Milestone::Runs(1) => "Finish a run".to_owned(),
        Milestone::Wins(1) => "Win a run".to_owned(),
        Milestone::Runs(_) => format!("Finish {count} runs"),
        Milestone::Wins(_) => format!("Win {count} runs"),
        Milestone::Kills(_) => format!("Destroy {count} enemies"),
        Milestone::Credits(_) => format!("Earn {count} credits"),
    }
}
