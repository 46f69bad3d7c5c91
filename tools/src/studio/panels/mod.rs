//! The panels, and the dock that holds them.

mod assets;
pub mod filters;
mod folders;
mod form;
mod hand;
mod inspector;
mod locker;
mod picker;
mod profiler;
pub mod viewport;

use egui::{Align2, Response, Ui};
use egui_dock::{DockArea, TabViewer};
use ferrite::asset::{Entry, Kind};

use super::layout::{Layout, Panel};
use super::previews::Previews;
use super::session::Session;
use super::{Host, actions, menu, theme};

#[derive(Default)]
pub struct Panels {
    folders: folders::Folders,
    assets: assets::Grid,
    filters: filters::Filters,
    inspector: inspector::Inspector,
    picker: picker::Picker,
    pub locker: locker::LockerPanel,
    pub hand: hand::Hand,
    pub viewport: viewport::Viewport,
}

/// The paths that are being dragged.
struct Dragged(Vec<String>);

impl Panels {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        layout: &mut Layout,
        session: &mut Session,
        previews: &mut Previews,
        host: &mut dyn Host,
    ) {
        self.picker.deliver_import(ui, session);
        self.locker.markers = self.inspector.markers.take();
        let mut viewer = Viewer { panels: self, session, previews, host, tile: &mut layout.tile };
        DockArea::new(&mut layout.dock)
            .style(theme::dock(ui.style()))
            .show_leaf_collapse_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_inside(ui, &mut viewer);
        if self.locker.markers != self.inspector.markers {
            ui.request_repaint();
        }
        self.picker.show(ui, session, previews);
        label_drag(ui);
    }
}

struct Viewer<'a> {
    panels: &'a mut Panels,
    session: &'a mut Session,
    previews: &'a mut Previews,
    host: &'a mut dyn Host,
    tile: &'a mut f32,
}

impl TabViewer for Viewer<'_> {
    type Tab = Panel;

    fn id(&mut self, panel: &mut Panel) -> egui::Id {
        egui::Id::unique(*panel)
    }

    fn title(&mut self, panel: &mut Panel) -> egui::WidgetText {
        panel.title().into()
    }

    fn ui(&mut self, ui: &mut Ui, panel: &mut Panel) {
        let Self { panels, session, previews, host, tile } = self;
        match panel {
            Panel::Folders => panels.folders.show(ui, session),
            Panel::Assets => panels.assets.show(ui, session, previews, tile),
            Panel::Filters => panels.filters.show(ui, session),
            Panel::Inspector => panels.inspector.show(ui, session, previews),
            Panel::Locker => panels.locker.show(ui, session, previews, *host),
            Panel::Hand => panels.hand.show(ui, session, *host),
            Panel::Viewport => panels.viewport.show(ui, session, *host),
            Panel::Profiler => profiler::show(ui, session, host.renderer(), &mut panels.viewport),
        }
    }

    fn allowed_in_windows(&self, _: &mut Panel) -> bool {
        false
    }

    /// Each panel scrolls the part of itself that should.
    fn scroll_bars(&self, _: &Panel) -> [bool; 2] {
        [false; 2]
    }
}

fn label_drag(ui: &Ui) {
    let Some((dragged, at)) =
        egui::DragAndDrop::payload::<Dragged>(ui.ctx()).zip(ui.pointer_latest_pos())
    else {
        return;
    };
    let painter =
        ui.layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::unique("dragged")));
    let text = painter.layout_no_wrap(actions::describe(&dragged.0), theme::small(), theme::TEXT);
    let rect = Align2::LEFT_TOP.anchor_size(at + egui::vec2(18.0, 14.0), text.size());
    painter.rect_filled(rect.expand(5.0), theme::RADIUS, theme::SELECTED);
    painter.galley(rect.min, text, theme::TEXT);
}

/// What every picture or row of an asset does: select, open, drag, and offer a menu.
fn asset_gestures(response: &Response, session: &mut Session, entry: &Entry) {
    let selected = session.selection.contains(&entry.id);
    if response.double_clicked() {
        session.open(&entry.path);
    } else if response.clicked() && response.ctx.input(|input| input.modifiers.command) {
        session.selection.retain(|&id| id != entry.id);
        session.selection.extend((!selected).then_some(entry.id));
    } else if response.clicked() || response.secondary_clicked() && !selected {
        session.select(&entry.path);
    }
    if response.clicked() {
        response.ctx.request_repaint();
    }
    if response.drag_started() {
        let paths = if selected {
            session.selected().map(|entry| entry.path.clone()).collect()
        } else {
            vec![entry.path.clone()]
        };
        response.dnd_set_drag_payload(Dragged(paths));
    }
    response.context_menu(|ui| {
        if ui.button("Open").clicked() {
            session.open(&entry.path);
        }
        if entry.kind == Kind::Model && ui.button("Open as a scene").clicked() {
            session.open_as_scene(&entry.path);
        }
        ui.separator();
        menu::commands(ui, session, &menu::FOR_ASSETS);
    });
}

/// A picture's panel: a column of controls on the right, and what is left.
fn with_controls(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().inner_margin(egui::Margin { left: 10, ..egui::Margin::ZERO });
    let width = (ui.available_width() * 0.3).clamp(190.0, 280.0);
    egui::Panel::right(name)
        .frame(frame)
        .show_separator_line(false)
        .resizable(false)
        .exact_size(width)
        .show(ui, controls);
}

fn scrolling(ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, body);
}
