//! Everything about the selected asset that can be read or edited.

mod item;
mod layers;
mod materials;
mod slots;

use std::collections::BTreeSet;

use egui::{Key, RichText, Ui, vec2};
use ferrite::asset::{AssetId, Entry, Kind};
use ferrite::locker::{Recipe, Subject};
use glam::Vec3;

use super::form::{self, Form};
use crate::studio::game::{self, Anchors};
use crate::studio::icons::Icon;
use crate::studio::previews::{self, Previews};
use crate::studio::session::{Memo, Place, Session};
use crate::studio::widgets::{self, Dial};
use crate::studio::{capture, names, theme};
use crate::thumb::preset::{self, Preset};
pub use item::Markers;
use slots::Owner;

/// A larger selection waits to be asked, since the window stops while its models load.
const MOST_LOADED_UNASKED: usize = 12;

#[derive(Default)]
pub struct Inspector {
    facts: Memo<(AssetId, u64), Facts>,
    presets: Memo<u64, Vec<Preset>>,
    /// Of a selection of several, the last first.
    owners: Memo<(Vec<AssetId>, u64), Vec<Owner>>,
    /// The large selection whose materials were asked for.
    asked_for: Vec<AssetId>,
    new_tag: String,
    materials: materials::Editor,
    item: item::Editor,
    /// For the locker to draw.
    pub markers: Option<Markers>,
}

/// What loading the asset shows.
struct Facts {
    name: String,
    summary: String,
    problems: Vec<String>,
    subject: Option<(Subject, Anchors)>,
    users: Vec<String>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, previews: &mut Previews) {
        let Some(entry) = session.selected().next_back().cloned() else {
            return widgets::placeholder(
                ui,
                Icon::Document,
                "Nothing selected",
                "Click an asset to inspect it.",
            );
        };
        super::scrolling(ui, |ui| {
            if session.selected().nth(1).is_some() {
                self.several(ui, session);
            } else {
                self.one(ui, session, previews, &entry);
            }
        });
    }

    fn one(&mut self, ui: &mut Ui, session: &mut Session, previews: &mut Previews, entry: &Entry) {
        let facts = self.facts.get((entry.id, session.revision), || Facts::of(session, entry));
        header(ui, session, previews, entry, facts);
        facts.problems.iter().for_each(|problem| widgets::note(ui, problem, theme::WARNING));
        if entry.read_only {
            let pack = session.assets().packs()[entry.pack].name();
            widgets::note(
                ui,
                &format!("In the read-only pack {pack}. Use it, skin it or give it to an item."),
                theme::MUTED,
            );
        }
        tags(ui, session, &mut self.new_tag);

        if let Some((subject, anchors)) = &facts.subject {
            let title = if entry.kind == Kind::Model { "Material overrides" } else { "Materials" };
            if entry.kind != Kind::Material {
                widgets::section(ui, "Item", true, |ui| {
                    self.markers = self.item.show(ui, session, entry, anchors)
                });
            }
            widgets::section(ui, title, true, |ui| {
                let owner = Owner { entry: entry.clone(), subject: subject.clone() };
                self.materials.show(ui, session, &[owner])
            });
        }
        let subject = facts.subject.as_ref().map(|(subject, _)| subject);
        import_settings(ui, session, std::slice::from_ref(entry), subject);
        if game::is_item(entry) {
            item::try_button(ui, session, &entry.path);
        }
        if matches!(entry.kind, Kind::Image | Kind::Environment) {
            let (_, rect) =
                ui.allocate_space(vec2(ui.available_width(), ui.available_width().min(256.0)));
            previews.paint(ui, rect, entry, session.revision);
        }
        links(ui, session, "Used by", &facts.users);
        links(ui, session, "Uses", &entry.uses);
    }

    fn several(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.heading(names::count(session.selected().count(), "asset"));
        tags(ui, session, &mut self.new_tag);
        let own = session.selected().rev().filter(|entry| !entry.read_only);
        let own = Vec::from_iter(own.cloned());
        if let count @ 1.. = session.selected().count() - own.len() {
            let remark = format!("{} will not change.", names::count(count, "read-only asset"));
            widgets::note(ui, &remark, theme::MUTED);
        }
        let dressed = Vec::from_iter(own.iter().filter(|entry| has_materials(entry)));
        if !dressed.is_empty() {
            widgets::section(ui, "Materials", true, |ui| {
                self.shared_materials(ui, session, &dressed)
            });
        }
        import_settings(ui, session, &own, None);
        let paths: Vec<_> = session
            .selected()
            .filter(|entry| capture::has_icon(entry))
            .map(|entry| entry.path.clone())
            .collect();
        if !paths.is_empty() {
            let presets = self
                .presets
                .get(session.revision, || preset::all(session.assets()).unwrap_or_default());
            widgets::section(ui, "Matching icons", true, |ui| {
                matching_icons(ui, session, presets, &paths)
            });
        }
    }

    fn shared_materials(&mut self, ui: &mut Ui, session: &mut Session, entries: &[&Entry]) {
        let ids = Vec::from_iter(entries.iter().map(|entry| entry.id));
        if ids.len() > MOST_LOADED_UNASKED && ids != self.asked_for {
            if ui.button(format!("Load the materials of {} assets", ids.len())).clicked() {
                self.asked_for = ids;
            }
            return;
        }
        let load = |&entry: &&Entry| {
            let subject = previews::subject(session.assets(), &entry.path, entry.kind).ok()?;
            Some(Owner { entry: entry.clone(), subject })
        };
        let owners =
            self.owners.get((ids, session.revision), || entries.iter().filter_map(load).collect());
        if let count @ 1.. = entries.len() - owners.len() {
            let remark = format!("{} cannot be loaded.", names::count(count, "asset"));
            widgets::note(ui, &remark, theme::WARNING);
        }
        self.materials.show(ui, session, owners);
    }
}

fn has_materials(entry: &Entry) -> bool {
    matches!(entry.kind, Kind::Model | Kind::Skin | Kind::Material)
}

impl Facts {
    fn of(session: &Session, entry: &Entry) -> Self {
        let assets = session.assets();
        let users = session.project.users(&entry.path);
        let mut facts = Self {
            name: session.inner_name(entry).unwrap_or(names::stem(&entry.path).to_owned()),
            summary: entry.kind.name().to_owned(),
            problems: Vec::new(),
            subject: None,
            users,
        };
        let loaded = match entry.kind {
            Kind::Model | Kind::Skin | Kind::Material => {
                previews::subject(assets, &entry.path, entry.kind).map(|subject| {
                    let anchors = Anchors::of(&subject.model);
                    if entry.kind != Kind::Material {
                        let [x, y, z] = anchors.size.to_array();
                        facts.summary = format!(
                            "{}, {x:.2} × {y:.2} × {z:.2} m",
                            names::count(subject.model.triangles(), "triangle")
                        );
                    }
                    facts.problems.extend_from_slice(subject.model.warnings());
                    facts.subject = Some((subject, anchors));
                })
            }
            Kind::Image => assets.try_image(&entry.path).map(|image| {
                facts.summary = format!("{} × {} pixels", image.size()[0], image.size()[1])
            }),
            _ => Ok(()),
        };
        facts.problems.extend(loaded.err().map(|error| error.cause().to_owned()));
        facts
            .problems
            .extend(Recipe::load(assets, &entry.path).err().map(|error| format!("{error:#}")));
        facts
    }
}

fn header(ui: &mut Ui, session: &Session, previews: &mut Previews, entry: &Entry, facts: &Facts) {
    ui.horizontal(|ui| {
        let (_, rect) = ui.allocate_space(vec2(54.0, 54.0));
        ui.painter().rect_filled(rect, 6, theme::CARD);
        previews.paint(ui, rect.shrink(4.0), entry, session.revision);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.heading(&facts.name);
            ui.label(RichText::new(format!("/{}", entry.path)).small().weak())
                .on_hover_text(entry.id.to_string());
            ui.label(RichText::new(&facts.summary).small().weak());
        });
    });
}

/// Of the whole selection.
fn tags(ui: &mut Ui, session: &mut Session, typed: &mut String) {
    let tags: BTreeSet<_> = session.selected().flat_map(|entry| entry.tags.clone()).collect();
    let editable = session.selected().any(|entry| !entry.read_only);
    ui.add_enabled_ui(editable, |ui| {
        ui.horizontal_wrapped(|ui| {
            for tag in tags {
                if widgets::chip(ui, &format!("{tag}  ×"), false)
                    .accessible_name(format!("Remove tag {tag}"))
                    .clicked()
                {
                    session.tag(&tag, false);
                }
            }
            let text_box = ui
                .add(widgets::text_box(typed, "Add a tag").desired_width(90.0))
                .accessible_name("Add a tag");
            if text_box.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                std::mem::take(typed)
                    .split(',')
                    .map(str::trim)
                    .filter(|tag| !tag.is_empty())
                    .for_each(|tag| session.tag(tag, true));
            }
        });
    });
}

/// Of the models and the images among `entries`. `subject` offers its variants.
fn import_settings(
    ui: &mut Ui,
    session: &mut Session,
    entries: &[Entry],
    subject: Option<&Subject>,
) {
    let of_kinds = |kinds: &[Kind]| -> Option<Place> {
        let entries = entries.iter().filter(|entry| kinds.contains(&entry.kind));
        let places = Vec::from_iter(entries.map(|entry| Place::beside(entry.id).key("import")));
        (!places.is_empty()).then(|| places.into_iter().collect())
    };
    let Some(textured) = of_kinds(&[Kind::Model, Kind::Image]) else { return };
    widgets::section(ui, "Import", false, |ui| {
        if entries.iter().any(|entry| entry.read_only) {
            ui.disable();
        }
        if let Some(models) = of_kinds(&[Kind::Model]) {
            form::edit(session, &models, |form| model_settings(ui, form, subject));
        }
        form::edit(session, &textured, |form| {
            form.row(ui, "Texture limit", "texture_size", 4096, |ui, side: &mut u32| {
                Dial::new(1..=4096, 8.0, " px").show(ui, std::slice::from_mut(side));
            });
        });
    });
}

fn model_settings(ui: &mut Ui, form: &mut Form, subject: Option<&Subject>) {
    form.number(ui, "Unit scale", "scale", 1.0, Dial::new(1e-6..=1e6, 0.005, ""));
    form.vector(ui, "Turn", "rotation_degrees", Vec3::ZERO, Dial::ANGLE);
    let variants = Vec::from_iter(subject.into_iter().flat_map(|it| it.model.variants()));
    if !variants.is_empty() {
        form.word(ui, "Variant", "variant", "", &variants);
    }
}

fn matching_icons(ui: &mut Ui, session: &mut Session, presets: &[Preset], paths: &[String]) {
    let id = ui.make_persistent_id("shared scale");
    let mut shared = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    ui.checkbox(&mut shared, "At one shared scale");
    ui.data_mut(|data| data.insert_temp(id, shared));
    let prompt = format!("Apply a preset to {}", names::count(paths.len(), "icon"));
    widgets::choice(ui, "Apply a preset", &prompt, f32::INFINITY, |ui| {
        for preset in presets {
            if ui.selectable_label(false, &preset.name).clicked() {
                session.apply_preset(
                    &Preset { shared_scale: shared || preset.shared_scale, ..preset.clone() },
                    paths,
                );
            }
        }
    });
}

fn links(ui: &mut Ui, session: &mut Session, title: &str, paths: &[String]) {
    const MOST_SHOWN: usize = 50;
    if paths.is_empty() && title == "Uses" {
        return;
    }
    widgets::section(ui, title, true, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for path in paths.iter().take(MOST_SHOWN) {
            let icon = session
                .project
                .entry(path)
                .map_or(Icon::Document, |entry| previews::icon_of(entry.kind));
            if widgets::list_row(ui, 0.0, icon, path, false).clicked()
                && session.project.entry(path).is_some()
            {
                session.open(path);
            }
        }
        match paths.len() {
            0 => widgets::note(ui, "Nothing names this asset.", theme::MUTED),
            count if count > MOST_SHOWN => {
                widgets::note(ui, &format!("and {} more", count - MOST_SHOWN), theme::MUTED)
            }
            _ => {}
        }
    });
}
