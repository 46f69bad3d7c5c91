//! The selected weapon in the robot's hand, with handles for how it is held.

mod clip;
pub mod handles;
pub mod offer;
mod stage;

use std::sync::Arc;

use anyhow::{Context, ensure};
use egui::{Align, Layout, Rect, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use ferrite::asset::{AssetId, Entry, Kind, Model};
use ferrite::locker::Subject;

use self::handles::Handles;
use self::stage::Stage;
use crate::studio::game::{self, Anchors, Hold, ROBOT, Slot};
use crate::studio::icons::Icon;
use crate::studio::session::{Memo, Place, Session};
use crate::studio::{Host, names, theme, widgets};
use crate::thumb::stored;

#[derive(Default)]
pub struct Hand {
    /// The paths of the items that the selection could be seen on.
    items: Memo<(AssetId, u64), Vec<String>>,
    chosen_item: String,
    weapon: Memo<(AssetId, String, u64), anyhow::Result<Arc<Weapon>>>,
    pub(in crate::studio) stage: Stage,
    handles: Handles,
}

/// An item, loaded as the game would load it.
struct Weapon {
    item: Entry,
    slot: Slot,
    subject: Subject,
    anchors: Anchors,
    robot: Arc<Model>,
}

impl Hand {
    pub(in crate::studio) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        host: &mut dyn Host,
    ) {
        if session.project.entry(ROBOT).is_none() {
            let advice = "The robot is in the game's pack. Write that to a folder with \
                          “circuitmind export-assets”, and start Studio with --base FOLDER.";
            return widgets::placeholder(ui, Icon::Pack, "There is no robot to hold it", advice);
        }
        let can_be_held =
            |entry: &&Entry| matches!(entry.kind, Kind::Model | Kind::Skin) || game::is_item(entry);
        let Some(entry) = session.selected().next_back().filter(can_be_held).cloned() else {
            let advice = "Select a model, a skin or a weapon's file.";
            return widgets::placeholder(ui, Icon::Model, "The hand is empty", advice);
        };
        let items = self.items.get((entry.id, session.revision), || items_for(session, &entry));
        let Some(item) = items.iter().find(|path| **path == self.chosen_item).or(items.first())
        else {
            return invite(ui, session, &entry);
        };
        let [top, picture, bottom] = bars(ui.available_rect_before_wrap());
        let mut top = ui.new_child(row(top));
        widgets::choice(&mut top, "Item", names::stem(item), 150.0, |ui| {
            for path in items {
                ui.selectable_value(&mut self.chosen_item, path.clone(), names::stem(path));
            }
        });
        let key = (entry.id, item.clone(), session.revision);
        match self.weapon.get(key, || Weapon::load(session, &entry, item).map(Arc::new)) {
            Ok(weapon) => {
                let weapon = weapon.clone();
                let hold = self.picture(ui, picture, session, host, &weapon);
                let length = self.stage.length_in_hand(&weapon, hold);
                widgets::note(&mut top, &format!("{length:.2} m long"), theme::MUTED);
                commands(&mut top, session, &weapon.item);
                self.stage.clip.show(&mut ui.new_child(row(bottom)), &weapon.robot);
            }
            Err(error) => widgets::banner(ui, picture, &format!("{error:#}")),
        }
    }

    /// Returns how the weapon is held in it.
    fn picture(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        session: &mut Session,
        host: &mut dyn Host,
        weapon: &Weapon,
    ) -> Hold {
        let response = ui.interact(rect, ui.make_persistent_id("picture"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Robot"));
        let place = Place::inside(weapon.item.id).key("look");
        let hold = Hold::read(&session.table(&place), &weapon.anchors);
        self.stage.show(ui, &response, host, weapon, hold, &session.trial_materials);
        let Some(hand) = self.stage.hand else { return hold };
        let lens = self.stage.lens(rect);
        if weapon.item.read_only {
            handles::label_points(ui, lens, hand, hold);
        } else if let Some(dragged) = self.handles.show(ui, lens, hand, hold) {
            self.stage.clip.is_playing = false;
            self.stage.follow_grip(hold, dragged);
            for (key, value) in dragged.keys_changed_from(&hold) {
                session.set(place.key(key), Some(value));
                ui.request_repaint();
            }
        }
        hold
    }
}

impl Weapon {
    /// A selected skin is worn, as a player who owned it could wear it.
    fn load(session: &Session, selected: &Entry, path: &str) -> anyhow::Result<Self> {
        let item = session.item(path)?;
        let worn = (selected.kind == Kind::Skin).then(|| selected.path.clone());
        let shown = worn.or(item.skin).or(item.model);
        let shown =
            shown.with_context(|| format!("{path}: its look names no model that exists"))?;
        let subject = Subject::load(session.assets(), &shown)?;
        let robot = session.assets().try_model(ROBOT)?;
        let hand = item.slot.hand();
        ensure!(robot.node_names().any(|name| name == hand), "{ROBOT} has no node named {hand}");
        Ok(Self {
            item: session.project.entry(path).context("the item is gone")?.clone(),
            slot: item.slot,
            anchors: Anchors::of(&subject.model),
            subject,
            robot,
        })
    }
}

/// Those that name it come first, and for a skin, those that have its model follow.
fn items_for(session: &Session, entry: &Entry) -> Vec<String> {
    if game::is_item(entry) {
        return vec![entry.path.clone()];
    }
    let mut items = session.project.users(&entry.path);
    let model = stored::model_of(session.assets(), &entry.path);
    for user in model.iter().flat_map(|model| session.project.users(model)) {
        if !items.contains(&user) {
            items.push(user);
        }
    }
    items.retain(|path| session.project.entry(path).is_some_and(game::is_item));
    items
}

fn invite(ui: &mut Ui, session: &mut Session, entry: &Entry) {
    let title = format!("{} is not a weapon yet", names::stem(&entry.path));
    let advice = "Give it to one of the game's weapons, or make a new one with the same rules.";
    widgets::placeholder(ui, Icon::Model, &title, advice);
    let room = ui.available_rect_before_wrap();
    let buttons = room.shrink2(vec2((room.width() - 280.0).max(0.0) / 2.0, 8.0));
    offer::weapons(&mut ui.new_child(UiBuilder::new().max_rect(buttons)), session, entry);
}

fn commands(ui: &mut Ui, session: &mut Session, item: &Entry) {
    if item.read_only {
        let button = ui.button("Copy into the project");
        if button
            .on_hover_text("Your copy takes the place of the game's, and can be edited")
            .clicked()
        {
            let label = format!("Copy {} into the project", names::stem(&item.path));
            session.edit(&label, |session, changes| session.make_own(&item.path, changes));
        }
        widgets::note(ui, "It is in a read-only pack.", theme::MUTED);
    } else if ui.button("Fit to the hand").on_hover_text("Go by the model's shape again").clicked()
    {
        session.fit_again(&item.path);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        offer::try_button(ui, session, &item.path);
    });
}

/// A row of controls, the picture, and another row.
fn bars(room: Rect) -> [Rect; 3] {
    let picture = room.shrink2(vec2(0.0, theme::ROW_HEIGHT + 5.0));
    let top = room.with_max_y(room.top() + theme::ROW_HEIGHT);
    [top, picture, room.with_min_y(room.bottom() - theme::ROW_HEIGHT)]
}

fn row(rect: Rect) -> UiBuilder {
    UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center))
}
