//! The locker: turn a model, try its skins, light it, and capture its icon.

mod controls;
mod in_game;
mod lights;
mod seen;
mod stage;
mod staging;
mod steering;
mod stickers;

use egui::{Align, Layout, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use ferrite::asset::{AssetId, Entry, Kind};
use ferrite::locker::{Linked, Recipe, Subject};

use self::steering::Tool;
use super::Dragged;
use super::inspector::Markers;
use crate::studio::capture::{self, IconState};
use crate::studio::dialogs::Purpose;
use crate::studio::history::Change;
use crate::studio::icons::Icon;
use crate::studio::previews::{self, Previews};
use crate::studio::session::{Memo, Session};
use crate::studio::{Host, dressing, names, theme, widgets};
use crate::thumb::given::PANORAMA_FOLDER;
use crate::thumb::preset::{self, Preset};
use crate::thumb::stored;

const SWATCH: f32 = 44.0;

#[derive(Default)]
pub struct LockerPanel {
    /// It stays while the selection is something that the locker cannot show.
    shown: Option<AssetId>,
    loaded: Memo<(AssetId, u64), Loaded>,
    pub stage: stage::Stage,
    controls: controls::Controls,
    stickers: stickers::Stickers,
    /// The pose from before the gesture that is under way, which becomes one undo step when it
    /// ends.
    gesture: Option<(AssetId, Option<Box<Recipe>>)>,
    pub markers: Option<Markers>,
}

struct Loaded {
    entry: Entry,
    subject: Subject,
    failure: Option<String>,
    stored: Recipe,
    icon: IconState,
    /// The model, then its skins.
    family: Vec<Entry>,
    presets: anyhow::Result<Vec<Preset>>,
}

impl Loaded {
    fn new(session: &Session, entry: &Entry) -> Self {
        let assets = session.assets();
        let path = &entry.path;
        let subject = previews::subject(assets, path, entry.kind);
        let model = stored::model_of(assets, path).unwrap_or(path.clone());
        let users = session.project.users(&model).into_iter();
        let skins = users.filter(|user| stored::model_of(assets, user).as_ref() == Some(&model));
        let family = [model.clone()]
            .into_iter()
            .chain(skins)
            .filter_map(|path| session.project.entry(&path).cloned());
        Self {
            failure: subject.as_ref().err().map(ToString::to_string),
            subject: subject.unwrap_or_else(|_| assets.model(path).into()),
            stored: Recipe::load(assets, path).unwrap_or_default(),
            icon: capture::icon_state(&session.project, path),
            family: family.collect(),
            presets: preset::all(assets),
            entry: entry.clone(),
        }
    }
}

impl LockerPanel {
    pub(in crate::studio) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        previews: &mut Previews,
        host: &mut dyn Host,
    ) {
        let showable =
            |entry: &&Entry| matches!(entry.kind, Kind::Model | Kind::Skin | Kind::Material);
        let Some(entry) = session.selected().rfind(showable).or_else(|| session.entry(self.shown?))
        else {
            return widgets::placeholder(
                ui,
                Icon::Model,
                "The locker is empty",
                "Select a model, a skin or a material, or drop a .glb here.",
            );
        };
        self.shown = Some(entry.id);
        let loaded = self.loaded.get((entry.id, session.revision), || Loaded::new(session, entry));
        // Skins share their model's pose, so that switching among them moves nothing.
        let model = loaded.family.first().unwrap_or(entry).id;
        let mut before = session.poses.get(&model).unwrap_or(&loaded.stored).clone();
        // Its pictures may have been renamed, or saved again.
        before.link(session.assets());
        let mut recipe = before.clone();

        let is_dropping = egui::DragAndDrop::has_payload_of_type::<Dragged>(ui.ctx())
            || ui.input(|input| !input.raw.dropped_files.is_empty());
        if is_dropping || session.tool != dressing::Tool::Orbit {
            self.stage.steering.tool = Tool::Turn;
        }
        super::with_controls(ui, "recipe", |ui| {
            if loaded.entry.kind != Kind::Material {
                capture_buttons(ui, session, host, loaded, &mut recipe);
            }
            self.controls.show(ui, session, loaded, &mut self.stage.steering, &mut recipe);
        });
        let (room, strip) = ui
            .available_rect_before_wrap()
            .split_top_bottom_at_y(ui.max_rect().bottom() - SWATCH - 6.0);
        if let Some(path) = dropped_panorama(ui, room, session) {
            recipe.set_panorama(Linked::named(path));
        }
        recipe.link(session.assets());
        let subject = with_trial(&loaded.subject, session);
        let moving = self.stage.show(ui, room, host, &subject, &mut recipe, self.markers);
        // A click that aims a light must not pick up the sticker beneath it.
        let is_turning = self.stage.steering.tool == Tool::Turn;
        if !is_turning {
            session.tool = dressing::Tool::Orbit;
        }
        if let Some(seen) = self.stage.seen().filter(|_| is_turning) {
            self.stickers.show(ui, session, &loaded.entry, &subject, &seen);
        }
        let failures = [&loaded.failure, &self.stage.failure, &self.stage.blank];
        if let Some(failure) = failures.into_iter().flatten().next() {
            widgets::banner(ui, room, failure);
        }
        if loaded.entry.kind != Kind::Material {
            let mut strip = ui.new_child(
                egui::UiBuilder::new().max_rect(strip).layout(Layout::left_to_right(Align::Max)),
            );
            egui::ScrollArea::horizontal()
                .show(&mut strip, |ui| skins(ui, session, previews, loaded));
        }

        if recipe != before {
            let old = session.poses.insert(model, recipe).map(Box::new);
            self.gesture.get_or_insert((model, old));
            ui.request_repaint();
        }
        if let Some((model, old)) = self.gesture.take_if(|_| !moving) {
            session.history.record("Pose", vec![Change::Pose(model, old)]);
        }
    }
}

/// The path of one that has come from the Assets panel, or from outside and is now imported.
fn dropped_panorama(ui: &Ui, stage: Rect, session: &mut Session) -> Option<String> {
    let is_panorama = |path: &str| Kind::of(path) == Some(Kind::Environment);
    let file = ui.input_mut(|input| {
        let [file] = &input.raw.dropped_files[..] else { return None };
        let file = is_panorama(&file.path().to_string_lossy()).then(|| file.path().to_owned())?;
        input.raw.dropped_files.clear();
        Some(file)
    });
    if let Some(file) = file {
        return session.import_into(&[file], PANORAMA_FOLDER).pop();
    }
    let is_let_go = ui.rect_contains_pointer(stage) && ui.input(|it| it.pointer.any_released());
    let dragged = egui::DragAndDrop::payload::<Dragged>(ui.ctx()).filter(|_| is_let_go)?;
    dragged.0.last().filter(|path| is_panorama(path)).cloned()
}

fn with_trial(subject: &Subject, session: &Session) -> Subject {
    let trials = &session.trial_materials;
    if trials.is_empty() {
        return subject.clone();
    }
    let materials = subject.drawn_materials().iter().map(|material| {
        trials.iter().find(|trial| trial.name == material.name).unwrap_or(material)
    });
    subject.dressed_in(materials.cloned().collect())
}

fn capture_buttons(
    ui: &mut Ui,
    session: &mut Session,
    host: &mut dyn Host,
    loaded: &Loaded,
    recipe: &mut Recipe,
) {
    let Loaded { entry, family, stored, icon, .. } = loaded;
    let own: Vec<_> =
        family.iter().filter(|entry| !entry.read_only).map(|entry| entry.path.clone()).collect();
    ui.horizontal(|ui| {
        let capture = widgets::primary("Capture").min_size(vec2(ui.available_width() - 62.0, 28.0));
        let keys = !entry.read_only
            && ui.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, egui::Key::Enter));
        if ui
            .add_enabled(!entry.read_only, capture)
            .on_hover_text("Make this picture the icon (Ctrl+Enter)")
            .clicked()
            || keys
        {
            session.capture(host.renderer(), std::slice::from_ref(&entry.path), recipe);
            ui.request_repaint();
        }
        let more = egui::containers::menu::MenuButton::from_button(
            egui::Button::new("More").min_size(vec2(56.0, 28.0)),
        );
        more.ui(ui, |ui| {
            if ui.add_enabled(!own.is_empty(), egui::Button::new("Capture every skin")).clicked() {
                session.capture(host.renderer(), &own, recipe);
            }
            controls::export_button(ui, "Export a picture…", session, entry, recipe);
            if ui
                .add_enabled(recipe != stored, egui::Button::new("Back to the captured pose"))
                .clicked()
            {
                recipe.clone_from(stored);
            }
        });
    });
    let (state, color) = match icon {
        _ if entry.read_only => ("Read-only: make a skin to capture", theme::MUTED),
        IconState::Missing => ("No icon yet", theme::MUTED),
        _ if recipe != stored => ("This pose is not captured", theme::WARNING),
        IconState::Stale => ("Changed since it was captured", theme::WARNING),
        IconState::Fresh => ("This is the icon", theme::ACCENT),
    };
    widgets::note(ui, state, color);
}

fn skins(ui: &mut Ui, session: &mut Session, previews: &mut Previews, loaded: &Loaded) {
    let swatch = |ui: &mut Ui, name: &str, chosen: bool| -> (Rect, bool) {
        let (rect, response) = ui.allocate_exact_size(vec2(SWATCH * 1.25, SWATCH), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, chosen, name));
        let fill = if response.hovered() { theme::RAISED } else { theme::CARD };
        ui.painter().rect(
            rect,
            6,
            fill,
            (1.5, if chosen { theme::ACCENT } else { fill }),
            egui::StrokeKind::Inside,
        );
        (rect, response.on_hover_text(name).clicked())
    };
    for entry in &loaded.family {
        let name = if entry.kind == Kind::Skin {
            format!("Skin {}", names::stem(&entry.path))
        } else {
            "No skin".to_owned()
        };
        let (rect, clicked) = swatch(ui, &name, entry.id == loaded.entry.id);
        if ui.is_rect_visible(rect) {
            previews.paint(ui, rect.shrink2(vec2(5.0, 2.0)), entry, session.revision);
        }
        if clicked {
            session.select(&entry.path);
            ui.request_repaint();
        }
    }
    let (rect, clicked) = swatch(ui, "New skin", false);
    Icon::Plus.paint(ui.painter(), rect.center() - vec2(0.0, 7.0), 15.0, theme::MUTED);
    ui.painter().text(
        rect.center() + vec2(0.0, 10.0),
        egui::Align2::CENTER_CENTER,
        "Skin",
        theme::small(),
        theme::MUTED,
    );
    if clicked {
        session.ask(Purpose::NewSkin { from: loaded.entry.id }, "");
    }
}
