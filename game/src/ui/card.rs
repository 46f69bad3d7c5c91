//! An item's card, and the panel that compares it with what is worn.

use circuitmind_sim::{
    Card, CardLine, Change, Comparison, Estimate, HitChance, Item, LineKind, Uid,
};
use egui::{Align2, pos2, vec2};

use super::canvas::Font;
use super::widgets::Column;
use super::{Canvas, figure, plot};
use crate::glyph::Glyph;
use crate::run::Run;

pub const WIDTH: f32 = 272.0;

/// Everything that the simulation has to say about one item.
pub struct Appraisal {
    pub card: Card,
    /// When the player turned to this item.
    pub since: f32,
    question: Question,
    /// As it was when it was appraised: a bench may change it.
    item: Item,
    /// A unique item's line of story.
    lore: Option<String>,
    /// The name of the item that this would replace.
    replaces: Option<String>,
    chances: Vec<HitChance>,
    worn_chances: Vec<HitChance>,
}

/// Keeps the last appraisal, which simulates shots and replays a fight, for as long as it stays
/// true.
#[derive(Default)]
pub struct Appraiser(Option<Appraisal>);

#[derive(Clone, Copy, PartialEq)]
struct Question {
    in_place_of: Option<Uid>,
    gear_changes: u32,
    /// Hits either way change the estimate, and whatever depends on missing HP.
    hits: [u32; 2],
}

impl Appraiser {
    pub(super) fn appraise(&mut self, run: &Run, uid: Uid, time: f32) -> Option<&Appraisal> {
        self.appraise_in_place_of(None, run, uid, time)
    }

    /// A loose chip is compared with the slotted chip `in_place_of`.
    pub(super) fn appraise_in_place_of(
        &mut self,
        in_place_of: Option<Uid>,
        run: &Run,
        uid: Uid,
        time: f32,
    ) -> Option<&Appraisal> {
        let item = run.state.item(uid)?;
        let hits = [run.state.summary.hits_dealt, run.state.summary.hits_taken];
        let question = Question { in_place_of, gear_changes: run.gear_changes, hits };
        let appraisal = match self.0.take().filter(|last| last.item == *item) {
            Some(last) if last.question == question => last,
            stale => Appraisal::new(question, item, run, time, stale),
        };
        Some(self.0.insert(appraisal))
    }

    pub(super) fn forget(&mut self) {
        self.0 = None;
    }
}

impl Appraisal {
    /// `stale` is an earlier appraisal of the same item.
    fn new(question: Question, item: &Item, run: &Run, time: f32, stale: Option<Self>) -> Self {
        let Run { rules, state, .. } = run;
        let mut card = state.card(rules, item);
        if let Some(slotted) = question.in_place_of
            && let Some(exchange) = state.compare_chips(rules, item, slotted)
        {
            card.comparison = Some(exchange);
            card.caveat = None;
        }
        let worn = card.comparison.as_ref().and_then(|comparison| state.item(comparison.replaces?));
        let replaces = worn.map(|worn| worn.name(rules));
        let since = stale.as_ref().map_or(time, |stale| stale.since);
        match stale {
            // Thousands of practice shots are too slow to fire again at each hit of a fight.
            Some(stale) if stale.question.gear_changes == question.gear_changes => {
                Self { card, question, replaces, ..stale }
            }
            _ => Self {
                card,
                since,
                question,
                item: item.clone(),
                lore: item.affixes.iter().find_map(|rolled| {
                    Some(rules.affix(&rolled.id)?.look.get("lore")?.as_str()?.to_owned())
                }),
                replaces,
                chances: state.hit_chances(rules, item),
                worn_chances: worn.map_or(Vec::new(), |worn| state.hit_chances(rules, worn)),
            },
        }
    }
    /// A column that begins with the item's icon, name and kind.
    fn heading<'a>(&self, parent: &Canvas<'a>) -> Column<'a> {
        let card = &self.card;
        let colors = parent.colors;
        let tint = parent.theme.rarity(self.card.rarity);
        let mut column = Column::new(parent, WIDTH, tint);
        let corner = pos2(column.left, column.y);
        let indent = vec2(66.0, 0.0);
        let canvas = &mut column.canvas;
        canvas.icon(&self.item.base, corner + vec2(28.0, 26.0), 62.0, 1.0);
        let room = column.width - indent.x;
        let name = canvas.paragraph(corner + indent, room, &card.name, Font::Heading, tint);
        canvas.glyph(card.rarity, name.left_bottom() + vec2(5.0, 10.0), 11.0, tint);
        let at = name.left_bottom() + vec2(15.0, 2.0);
        let width = column.width - indent.x - 15.0;
        let subtitle = canvas.paragraph(at, width, &card.subtitle, Font::Small, colors.muted);
        column.y = subtitle.bottom().max(corner.y + 54.0) + 6.0;
        column
    }

    /// As much as can be read in a fight: its rules, and the first numbers that it would change.
    pub fn summary<'a>(&self, parent: &Canvas<'a>) -> Column<'a> {
        let mut column = self.heading(parent);
        let changes = self.card.comparison.iter().flat_map(|comparison| &comparison.changes);
        for change in changes.take(3) {
            difference(&mut column, change);
        }
        for line in &self.card.lines {
            rule(&mut column, line, parent.theme.rarity(self.card.rarity));
        }
        column
    }

    /// What the item is.
    pub fn description<'a>(&self, parent: &Canvas<'a>) -> Column<'a> {
        let card = &self.card;
        let colors = parent.colors;
        let tint = parent.theme.rarity(self.card.rarity);
        let mut column = self.heading(parent);
        for property in &card.properties {
            column.pair(&property.label, &property.value, colors.text);
        }
        for line in &card.lines {
            rule(&mut column, line, tint);
        }
        if let Some(lore) = &self.lore {
            column.y += 7.0;
            column.paragraph(&format!("“{lore}”"), Font::Small, tint);
        }
        if let Some(caveat) = card.caveat {
            column.y += 7.0;
            column.paragraph(caveat, Font::Small, colors.danger);
        }
        column.y += 8.0;
        let footer = column.take(14.0);
        let tags = card.tags.iter().map(|tag| tag.name()).collect::<Vec<_>>().join(" · ");
        let canvas = &mut column.canvas;
        let at = footer.right_center();
        let label = card.salvage.to_string();
        let scrap = canvas.text(at, Align2::RIGHT_CENTER, &label, Font::Strong, colors.scrap);
        canvas.glyph(Glyph::Nut, scrap.left_center() - vec2(10.0, 0.0), 12.0, colors.scrap);
        let width = footer.width() - scrap.width() - 24.0;
        canvas.clipped(footer.left_center(), width, &tags, Font::Small, colors.muted);
        column
    }

    /// What wearing it would change, and how it shoots. `None` if there is nothing to say.
    pub fn consequences<'a>(&self, parent: &Canvas<'a>) -> Option<Column<'a>> {
        let mut column = Column::new(parent, WIDTH, parent.colors.accent);
        if let Some(comparison) = &self.card.comparison {
            column.subheading("If you equip it");
            let replaces = self.replaces.as_ref().map(|name| format!("Replaces {name}"));
            let label = replaces.as_deref().unwrap_or("Fills an empty place");
            column.paragraph(label, Font::Small, parent.colors.text);
            column.y += 3.0;
            changes(&mut column, comparison);
        }
        plot::hit_chances(&mut column, &self.chances, &self.worn_chances);
        (self.card.comparison.is_some() || !self.chances.is_empty()).then_some(column)
    }
}

/// An affix, or what the base does by itself.
fn rule(column: &mut Column, line: &CardLine, tint: ferrite::Color) {
    let colors = column.canvas.colors;
    column.y += 7.0;
    if line.kind != LineKind::Base {
        let color = if line.kind == LineKind::Override { colors.system_override } else { tint };
        let mut row = column.take(18.0);
        if line.locked {
            column.canvas.glyph(
                Glyph::Lock,
                row.left_center() + vec2(5.0, 0.0),
                12.0,
                colors.scrap,
            );
            row.min.x += 15.0;
        }
        let family = column.canvas.text(
            row.right_center(),
            Align2::RIGHT_CENTER,
            &line.family,
            Font::Small,
            colors.muted,
        );
        let width = row.width() - family.width() - 6.0;
        column.canvas.clipped(row.left_center(), width, &line.name, Font::Strong, color);
    }
    column.paragraph(&line.text, Font::Small, colors.text);
    if !line.amplifies.is_empty() {
        let label = format!("Amplifies {} of your chips", line.amplifies.len());
        column.paragraph(&label, Font::Small, colors.accent);
    }
}

fn difference(column: &mut Column, change: &Change) {
    let colors = column.canvas.colors;
    let arrow = if change.better { Glyph::Up } else { Glyph::Down };
    let color = if change.better { colors.good } else { colors.danger };
    let value = column.pair(&change.label, &change.text, color);
    column.canvas.glyph(arrow, value.left_center() - vec2(9.0, 0.0), 9.0, color);
}

fn changes(column: &mut Column, comparison: &Comparison) {
    let colors = column.canvas.colors;
    for change in &comparison.changes {
        difference(column, change);
    }
    let mut list = |verb: &str, names: &[String], color| {
        if !names.is_empty() {
            column.y += 3.0;
            column.paragraph(&format!("{verb} {}", names.join(", ")), Font::Small, color);
        }
    };
    list("Gain", &comparison.gained, colors.good);
    list("Lose", &comparison.lost, colors.danger);
    if let Some(Estimate { hits, before, after }) = comparison.last_fight {
        column.subheading("Last fight, estimated");
        let percent = (100.0 * (after / before.max(f32::EPSILON) - 1.0)).round();
        let (verdict, color) = match percent {
            ..0.0 => (format!("−{}%", -percent), colors.danger),
            1.0.. => (format!("+{percent}%"), colors.good),
            _ => ("the same".to_owned(), colors.muted),
        };
        let label = format!("{hits} hits: {} → {}", figure(before), figure(after));
        column.pair(&label, &verdict, color);
    }
}
