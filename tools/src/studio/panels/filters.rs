//! Filters by kind, by tag and by pattern.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Rect, RichText, Ui, vec2};
use ferrite::asset::Kind;

use crate::studio::dialogs::Purpose;
use crate::studio::icons::Icon;
use crate::studio::session::{Memo, Session};
use crate::studio::{query, saved_filters, theme, widgets};

#[derive(Default)]
pub struct Filters {
    census: Memo<u64, Census>,
    mistake: Memo<String, Option<String>>,
}

struct Census {
    kinds: BTreeMap<Kind, usize>,
    tags: BTreeMap<String, usize>,
    /// Each saved filter's name, pattern and number of matches.
    saved: anyhow::Result<Vec<(String, String, usize)>>,
}

impl Filters {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let census = self.census.get(session.revision, || Census::take(session));
        super::scrolling(ui, |ui| {
            chips(ui, &census.kinds, &mut session.query.kinds, |kind| kind.name());
            if !census.tags.is_empty() {
                widgets::section(ui, "Tags", true, |ui| {
                    chips(ui, &census.tags, &mut session.query.tags, String::as_str)
                });
            }
            widgets::section(ui, "Pattern", true, |ui| {
                let pattern = widgets::text_box(&mut session.query.pattern, "weapons/.*pistol")
                    .font(egui::TextStyle::Monospace);
                if ui.add(pattern).accessible_name("Regular expression").changed() {
                    ui.request_repaint();
                }
                let pattern = session.query.pattern.clone();
                let is_saved = census.saved.iter().flatten().any(|(_, saved, _)| *saved == pattern);
                match self.mistake.get(pattern.clone(), || query::compile(&pattern).err()) {
                    Some(mistake) => {
                        _ = ui.label(RichText::new(mistake).monospace().color(theme::ERROR))
                    }
                    None if pattern.is_empty() || is_saved => {}
                    None if ui.button("Save filter…").clicked() => {
                        session.ask(Purpose::SaveFilter, "")
                    }
                    None => {}
                }
                match &census.saved {
                    Ok(saved) => saved.iter().for_each(|(name, pattern, count)| {
                        saved_row(ui, session, name, pattern, *count)
                    }),
                    Err(error) => widgets::note(ui, &format!("{error:#}"), theme::ERROR),
                }
            });
        });
    }
}

fn chips<T: Ord + Clone>(
    ui: &mut Ui,
    counts: &BTreeMap<T, usize>,
    chosen: &mut BTreeSet<T>,
    name: impl Fn(&T) -> &str,
) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (value, count) in counts {
            if widgets::chip(ui, &format!("{} {count}", name(value)), chosen.contains(value))
                .clicked()
            {
                chosen.take(value).is_none().then(|| chosen.insert(value.clone()));
                ui.request_repaint();
            }
        }
    });
}

fn saved_row(ui: &mut Ui, session: &mut Session, name: &str, pattern: &str, count: usize) {
    let active = session.query.pattern == pattern;
    let row = widgets::list_row(ui, 0.0, Icon::Funnel, &format!("{name} ({count})"), active)
        .on_hover_text(pattern);
    if row.clicked() {
        session.query.pattern = if active { String::new() } else { pattern.to_owned() };
        ui.request_repaint();
    }
    let button =
        Rect::from_center_size(row.rect.right_center() - vec2(11.0, 0.0), vec2(20.0, 20.0));
    if widgets::icon_button(ui, button, Icon::Cross, &format!("Remove filter {name}")).clicked() {
        saved_filters::save(session, name, None);
    }
}

impl Census {
    fn take(session: &Session) -> Self {
        let entries = session.project.entries();
        let mut kinds = BTreeMap::new();
        let mut tags = BTreeMap::new();
        for entry in entries {
            *kinds.entry(entry.kind).or_default() += 1;
            entry.tags.iter().for_each(|tag| *tags.entry(tag.clone()).or_default() += 1);
        }
        let counted = |(name, text): (String, String)| {
            let count = query::compile(&text).map(|pattern| {
                entries.iter().filter(|entry| pattern.is_match(&entry.path)).count()
            });
            (name, text, count.unwrap_or(0))
        };
        Self {
            kinds,
            tags,
            saved: saved_filters::patterns(session)
                .map(|saved| saved.into_iter().map(counted).collect()),
        }
    }
}
