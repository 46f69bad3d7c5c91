//! The handles that move, turn and scale whatever they are mounted on.

use std::f32::consts::TAU;

use egui::{Color32, CursorIcon, Key, Modifiers, Painter, Pos2, Rect, Sense, Shape, Ui, vec2};
use glam::{Quat, Vec3};

use super::lens::Lens;
use crate::studio::{theme, widgets};

const REACH_POINTS: f32 = 64.0;
const GRAB_POINTS: f32 = 9.0;
/// A drag of this far doubles the size, from the middle handle.
const DOUBLING_POINTS: f32 = 120.0;
const SNAP_DEGREES: f32 = 15.0;
const SNAP_FACTOR: f32 = 0.1;
const AXIS_NAMES: [&str; 3] = ["X", "Y", "Z"];

#[derive(Clone, Copy, Debug, Default, Hash, PartialEq)]
pub enum Tool {
    #[default]
    Move,
    Turn,
    Scale,
}

/// The chips in a picture's corner.
#[derive(Clone, Copy, Default)]
pub struct Tools {
    pub tool: Tool,
    /// Ctrl does the opposite.
    snaps: bool,
}

impl Tools {
    pub fn show(&mut self, ui: &mut Ui, picture: Rect) {
        let has_keys = ui.rect_contains_pointer(picture)
            && !ui.text_edit_focused()
            && !ui.input(|input| input.pointer.any_down());
        let before = self.tool;
        let corner = egui::UiBuilder::new().max_rect(picture.shrink(8.0));
        ui.new_child(corner).horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let keys = [(Tool::Move, Key::Num1), (Tool::Turn, Key::Num2), (Tool::Scale, Key::Num3)];
            for (tool, key) in keys {
                let chip = widgets::chip(ui, &format!("{tool:?}"), self.tool == tool);
                let is_pressed =
                    has_keys && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
                if chip.on_hover_text(key.name()).clicked() || is_pressed {
                    self.tool = tool;
                }
            }
            ui.add_space(6.0);
            let snap = widgets::chip(ui, "Snap", self.snaps);
            self.snaps ^= snap.on_hover_text("Or hold Ctrl as you drag").clicked();
        });
        if self.tool != before {
            ui.request_repaint();
        }
    }
}

/// Where the handles are, and what they offer.
#[derive(Clone, Copy)]
pub struct Mount {
    /// For the handles' names: empty, or a space and a noun.
    pub subject: &'static str,
    pub origin: Vec3,
    pub axes: Quat,
    pub slide: Slide,
    /// Whether each axis can be scaled by itself.
    pub stretches: bool,
    pub snap_metres: f32,
}

/// The plane that the middle handle moves in.
#[derive(Clone, Copy)]
pub enum Slide {
    Level,
    AcrossTheView,
}

/// All that a drag has done since it began, about the origin that it began with.
#[derive(Clone, Copy)]
pub enum Motion {
    /// In the world.
    Shift(Vec3),
    /// In the world.
    Turn(Quat),
    /// Along the mount's axes.
    Stretch(Vec3),
}

/// A line or a ring to grab anywhere along, which is a single point for the middle handle.
struct Handle {
    axis: Option<usize>,
    path: Vec<Pos2>,
    knob: Pos2,
}

#[derive(Default)]
pub struct Gizmo {
    drag: Option<Drag>,
}

/// How things stood when the button went down.
#[derive(Clone, Copy)]
struct Drag {
    lens: Lens,
    mount: Mount,
    from: Pos2,
}

impl Gizmo {
    pub fn show(&mut self, ui: &Ui, lens: Lens, tools: Tools, mount: Mount) -> Option<Motion> {
        let tool = tools.tool;
        let handles = handles(lens, tool, mount);
        let pointer = ui.input(|input| input.pointer.hover_pos());
        let grabbed = pointer.and_then(|pointer| grabbed(&handles, pointer));
        let painter = ui.painter_at(lens.rect);
        let mut motion = None;
        let mut drag = None;
        for (index, handle) in handles.iter().enumerate() {
            // egui knows only rectangles, so one follows the pointer along the nearest handle.
            let at = grabbed.filter(|(near, _)| *near == index).map_or(handle.knob, |(_, at)| at);
            let area = Rect::from_center_size(at, vec2(2.0, 2.0) * GRAB_POINTS);
            let name = name(tool, mount, handle.axis);
            let id = ui.make_persistent_id(&name);
            let response = ui.interact(area.intersect(lens.rect), id, Sense::drag());
            let response = response.accessible_name(name).on_hover_cursor(CursorIcon::Grab);
            handle.paint(&painter, tool, response.hovered() || response.dragged());
            let pointers = response.interact_pointer_pos().zip(response.total_drag_delta());
            // A click edits nothing.
            let has_begun =
                |total| response.dragged() && (self.drag.is_some() || total != egui::Vec2::ZERO);
            if let Some((to, total)) = pointers.filter(|&(_, total)| has_begun(total)) {
                let begun =
                    drag.insert(self.drag.unwrap_or(Drag { lens, mount, from: to - total }));
                let snaps = tools.snaps != ui.input(|input| input.modifiers.command);
                motion = Some(begun.motion(tool, handle.axis, to, snaps));
                motion.iter().for_each(|motion| motion.paint_amount(&painter, to));
            }
        }
        self.drag = drag;
        motion
    }
}

fn name(tool: Tool, mount: Mount, axis: Option<usize>) -> String {
    let way = match (tool, axis.map(|axis| AXIS_NAMES[axis]), mount.slide) {
        (Tool::Turn, Some(axis), _) => format!("about {axis}"),
        (_, Some(axis), _) => format!("along {axis}"),
        (Tool::Move, None, Slide::Level) => "along the ground".to_owned(),
        (Tool::Move, None, Slide::AcrossTheView) => "across the view".to_owned(),
        (_, None, _) => "evenly".to_owned(),
    };
    let subject = if tool == Tool::Move { mount.subject } else { "" };
    format!("{tool:?}{subject} {way}")
}

/// The middle one is last, and so lies on top.
fn handles(lens: Lens, tool: Tool, mount: Mount) -> Vec<Handle> {
    let Some(center) = lens.project(mount.origin) else { return Vec::new() };
    let reach = lens.across(mount.origin, vec2(REACH_POINTS, 0.0)).length();
    let place = |local: Vec3| lens.project(mount.origin + mount.axes * local * reach);
    let of_axis = |index: usize| {
        let [along, first, second] = [0, 1, 2].map(|step| Vec3::AXES[(index + step) % 3]);
        if tool == Tool::Turn {
            let around = |step: u8| glam::Vec2::from_angle(TAU * f32::from(step) / 48.0);
            let ring = (0..=48).map(around).map(|at| place(first * at.x + second * at.y));
            let path: Vec<_> = ring.collect::<Option<_>>()?;
            return Some(Handle { axis: Some(index), knob: path[6], path });
        }
        // One that points at the camera could not be dragged, and would cover the middle.
        let tip = place(along).filter(|tip| tip.distance(center) > 1.5 * GRAB_POINTS)?;
        Some(Handle { axis: Some(index), path: vec![center, tip], knob: tip })
    };
    let axes = (0..3).filter(|_| tool != Tool::Scale || mount.stretches).filter_map(of_axis);
    let middle = Handle { axis: None, path: vec![center; 2], knob: center };
    axes.chain((tool != Tool::Turn).then_some(middle)).collect()
}

/// The handle that the pointer is on, and the point of it.
fn grabbed(handles: &[Handle], pointer: Pos2) -> Option<(usize, Pos2)> {
    let on_segment = |ends: &[Pos2]| {
        let along = ends[1] - ends[0];
        let share = (pointer - ends[0]).dot(along) / along.length_sq().max(1e-6);
        ends[0] + along * share.clamp(0.0, 1.0)
    };
    let paths = handles.iter().map(|handle| handle.path.windows(2).map(on_segment));
    let points = paths.enumerate().flat_map(|(index, path)| path.map(move |at| (index, at)));
    // Every shaft begins under the middle handle.
    let distance = |&(index, at): &(usize, Pos2)| match handles[index].axis {
        Some(_) => at.distance(pointer),
        None => 0.0,
    };
    let near = points.filter(|(_, at)| at.distance(pointer) < GRAB_POINTS);
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

impl Handle {
    fn paint(&self, painter: &Painter, tool: Tool, is_hot: bool) {
        let own = self.axis.map_or(Color32::WHITE, |axis| theme::AXES[axis]);
        let color = if is_hot { own.lerp_to_gamma(Color32::WHITE, 0.45) } else { own };
        let size = if is_hot { 7.0 } else { 5.5 };
        let edge = egui::Stroke::new(1.0, theme::WELL);
        if self.axis.is_some() {
            painter.line(self.path.clone(), (4.0, theme::WELL.gamma_multiply(0.45)));
            painter.line(self.path.clone(), (if is_hot { 3.0 } else { 2.0 }, color));
        }
        match (tool, self.axis) {
            (Tool::Turn, _) => {}
            (Tool::Move, None) => _ = painter.circle(self.knob, size + 1.0, color, edge),
            (Tool::Move, Some(_)) => {
                let ahead = (self.knob - self.path[0]).normalized() * size;
                let corners = [ahead * 1.5, ahead.rot90() - ahead, -ahead.rot90() - ahead];
                let corners = corners.map(|corner| self.knob + corner).to_vec();
                painter.add(Shape::convex_polygon(corners, color, edge));
            }
            (Tool::Scale, _) => {
                let square = Rect::from_center_size(self.knob, vec2(2.0, 2.0) * size);
                painter.rect(square, 1, color, edge, egui::StrokeKind::Outside);
            }
        }
    }
}

impl Drag {
    fn motion(&self, tool: Tool, axis: Option<usize>, to: Pos2, snaps: bool) -> Motion {
        let snapped =
            |amount: f32, step: f32| if snaps { (amount / step).round() * step } else { amount };
        let direction = axis.map(|axis| self.mount.axes * Vec3::AXES[axis]);
        match tool {
            Tool::Move => {
                // It is the place that snaps, so that things line up with one another.
                let into_axes = self.mount.axes.inverse();
                let shift = into_axes * self.shift(direction, to).unwrap_or_default();
                let start = into_axes * self.mount.origin;
                let end = (start + shift).map(|end| snapped(end, self.mount.snap_metres));
                let is_moved = shift.abs().cmpgt(Vec3::splat(1e-3 * shift.length()));
                Motion::Shift(self.mount.axes * Vec3::select(is_moved, end - start, Vec3::ZERO))
            }
            Tool::Turn => {
                let about = direction.unwrap_or(Vec3::Y);
                let degrees = snapped(self.radians(about, to).to_degrees(), SNAP_DEGREES);
                Motion::Turn(Quat::from_axis_angle(about, degrees.to_radians()))
            }
            Tool::Scale => {
                let least = if snaps { SNAP_FACTOR } else { 0.01 };
                let factor = snapped(self.factor(direction, to), SNAP_FACTOR).max(least);
                let share = axis.map_or(Vec3::ONE, |axis| Vec3::AXES[axis]);
                Motion::Stretch(Vec3::ONE + share * (factor - 1.0))
            }
        }
    }

    fn shift(&self, direction: Option<Vec3>, to: Pos2) -> Option<Vec3> {
        let Self { lens, mount, from } = *self;
        let under = |pointer| match (direction, mount.slide) {
            (Some(direction), _) => lens.on_line(pointer, mount.origin, direction),
            (None, Slide::Level) => lens.on_plane(pointer, mount.origin, Vec3::Y),
            (None, Slide::AcrossTheView) => {
                lens.on_plane(pointer, mount.origin, lens.camera.forward())
            }
        };
        Some(under(to)? - under(from)?)
    }

    fn radians(&self, axis: Vec3, to: Pos2) -> f32 {
        let Self { lens, mount, from } = *self;
        let (_, sight) = lens.ray(from);
        let spoke = |pointer| Some(lens.on_plane(pointer, mount.origin, axis)? - mount.origin);
        match spoke(from).zip(spoke(to)).filter(|_| axis.dot(sight).abs() > 0.25) {
            Some((from, to)) => from.cross(to).dot(axis).atan2(from.dot(to)),
            // A ring that is seen edge on is rolled, as a wheel is by its near side.
            None => {
                let rolling = lens.camera.rotation.inverse() * sight.cross(axis);
                (to - from).dot(vec2(rolling.x, -rolling.y).normalized()) / REACH_POINTS
            }
        }
    }

    fn factor(&self, direction: Option<Vec3>, to: Pos2) -> f32 {
        let drag = to - self.from;
        let Some(direction) = direction else {
            return ((drag.x - drag.y) / DOUBLING_POINTS).exp2();
        };
        let reach = self.lens.across(self.mount.origin, vec2(REACH_POINTS, 0.0)).length();
        1.0 + self.shift(Some(direction), to).map_or(0.0, |shift| shift.dot(direction) / reach)
    }
}

impl Motion {
    fn paint_amount(self, painter: &Painter, pointer: Pos2) {
        let amount = match self {
            Self::Shift(by) => format!("{:.3} m", by.length()),
            Self::Turn(by) => format!("{:.1}°", by.angle_between(Quat::IDENTITY).to_degrees()),
            Self::Stretch(by) => format!("× {:.2}", by[(by - 1.0).abs().max_position()]),
        };
        let text = painter.layout_no_wrap(amount, theme::small(), theme::TEXT);
        let label = Rect::from_min_size(pointer + vec2(18.0, -26.0), text.size());
        painter.rect_filled(label.expand2(vec2(5.0, 2.0)), theme::RADIUS, theme::WELL);
        painter.galley(label.min, text, theme::TEXT);
    }
}
