//! The codex. Of what has not been met, a page is told only that it is there.

use circuitmind_career::{Career, Chapter, CodexEntry};
use circuitmind_sim::{Id, Item, Uid};
use serde::Serialize;
use serde_json::{Value, json};

use super::card::{self, look_text};
use crate::content::Content;
use crate::run::Run;

#[derive(Default, Serialize)]
struct Article<'a> {
    /// Such as "Miniboss".
    kind: String,
    /// The item whose icon it has.
    base: Option<&'a Id>,
    text: Option<String>,
    story: Option<String>,
    figures: Vec<Value>,
    lines: Vec<String>,
}

pub fn entries(content: &Content, career: &Career, run: &Run) -> Value {
    let goals = &content.shop.goals;
    let entry = |entry: &CodexEntry| {
        let known = entry.is_known(career);
        let count = entry.count(career);
        let article = known.then(|| article(entry, count, content, run)).flatten();
        let lock = goals.lock_on(&entry.id, career);
        json!({
            "id": entry.id,
            "chapter": entry.chapter.name(),
            "name": known.then_some(&entry.name),
            "count": count,
            "article": article,
            "lock": lock.map(|feat| json!({ "name": feat.name, "text": feat.text })),
        })
    };
    goals.codex.iter().map(entry).collect()
}

fn article<'a>(
    entry: &'a CodexEntry,
    count: u64,
    content: &'a Content,
    run: &Run,
) -> Option<Article<'a>> {
    let rules = &content.rules;
    let id = &entry.id;
    let told = |kind: &str, look: &toml::Table| Article {
        kind: kind.into(),
        text: look_text(look, "codex"),
        ..Article::default()
    };
    Some(match entry.chapter {
        Chapter::Enemies => told("Enemy", &rules.enemy(id)?.look),
        Chapter::Bosses => {
            let boss = rules.enemy(id)?;
            let story = look_text(&boss.look, "story").filter(|_| count > 0);
            Article { story, ..told(if boss.boss { "Boss" } else { "Miniboss" }, &boss.look) }
        }
        Chapter::Sectors => {
            let sector = rules.sectors().iter().find(|sector| sector.id == *id)?;
            let surface = sector.surface.and_then(|surface| rules.surface(surface));
            let figure = surface.map(|it| json!({ "label": "Its surface", "value": it.name }));
            let kind = format!("Sector {}", sector.leg + 1);
            Article { figures: Vec::from_iter(figure), ..told(&kind, &sector.look) }
        }
        Chapter::Surfaces => {
            let surface = rules.surfaces().find(|surface| *id == surface.id.as_str())?;
            let kind = if surface.hurts_player() { "Surface that hurts you" } else { "Surface" };
            Article { lines: surface.lines(rules), ..told(kind, &surface.look) }
        }
        Chapter::Weapons | Chapter::Chips => {
            let item = Item::plain(rules, Uid(u32::MAX), id, 1)?;
            let card = run.state.card(rules, &item);
            Article {
                kind: item.slot.map_or("Chip", |slot| slot.name()).into(),
                base: Some(id),
                figures: card::properties(&card.properties).as_array()?.clone(),
                lines: card.lines.into_iter().map(|line| line.text).collect(),
                ..Article::default()
            }
        }
        Chapter::Uniques => {
            let unique = rules.affix(id)?;
            let base = unique.unique_to()?;
            Article {
                base: Some(base),
                story: look_text(&unique.look, "lore"),
                lines: vec![unique.text(rules)],
                ..told(&format!("Unique {}", rules.base_name(base)), &unique.look)
            }
        }
    })
}
