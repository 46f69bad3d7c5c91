//! What is drawn over the scene and grabbed with the mouse: markers for lights and decals, an
//! outline, and three arrows.

use egui::{Color32, Painter, Pos2, Rect, Sense, Ui, vec2};
use ferrite::scene::{Bounds, Camera, Object};
use glam::{EulerRot, Mat4, Quat, Vec2, Vec3};
use toml::Table;

use crate::studio::document::{Document, Group, Thing};
use crate::studio::icons::Icon;
use crate::studio::panels::form::Form;
use crate::studio::session::Memo;
use crate::studio::theme;

const ARROW_POINTS: f32 = 64.0;
const MARKER_POINTS: f32 = 11.0;

/// Between the world and the panel.
#[derive(Clone, Copy)]
pub struct Lens {
    pub camera: Camera,
    pub rect: Rect,
}

impl Lens {
    fn size(&self) -> [u32; 2] {
        [self.rect.width(), self.rect.height()].map(|side| side.round().max(1.0) as u32)
    }

    fn project(&self, point: Vec3) -> Option<Pos2> {
        self.camera.project(point, self.size()).map(|at| self.rect.min + vec2(at.x, at.y))
    }

    fn ray(&self, at: Pos2) -> (Vec3, Vec3) {
        self.camera.ray(Vec2::new(at.x - self.rect.left(), at.y - self.rect.top()), self.size())
    }

    /// Where the line of sight meets the level plane at `height`, unless that is behind or out of
    /// reach.
    fn on_level(&self, at: Pos2, height: f32) -> Option<Vec3> {
        let (origin, direction) = self.ray(at);
        let distance = (height - origin.y) / direction.y;
        (0.0..1000.0).contains(&distance).then(|| (origin + direction * distance).with_y(height))
    }

    /// Where something new should go: on the ground if that is in view there, else a little way
    /// ahead.
    pub fn landing(&self, at: Pos2) -> Vec3 {
        let (origin, direction) = self.ray(at);
        (self.on_level(at, 0.0).unwrap_or(origin + direction * 6.0) * 100.0).round() / 100.0
    }
}

pub fn position(table: &Table) -> Vec3 {
    Form::new(table).get("position").unwrap_or_default()
}

/// Around the model at rest, in its own space.
fn local_bounds(object: &Object) -> Bounds {
    Object::new(object.model.clone(), Mat4::IDENTITY).bounds()
}

/// A marker near the pointer, or else the object that is drawn under it.
pub fn pick(document: &Document, lens: Lens, at: Pos2) -> Option<Thing> {
    let mut markers =
        [Group::Light, Group::Decal].into_iter().flat_map(|group| document.things(group));
    let marker = markers.find(|(_, table)| {
        lens.project(position(table)).is_some_and(|marker| marker.distance(at) < MARKER_POINTS)
    });
    marker.map(|(thing, _)| thing).or_else(|| {
        let built = document.built.as_ref()?;
        let hit = built.scene.cast_ray(lens.ray(at).into())?;
        let index = built.objects.iter().position(|copies| copies.contains(&hit.object))?;
        Some((Group::Object, index))
    })
}

#[derive(Default)]
pub struct Gizmo {
    /// Where the thing was when the drag began.
    start: Vec3,
    bounds: Memo<(Thing, u64), Bounds>,
}

impl Gizmo {
    /// Returns where the selected thing has been dragged to. Ctrl snaps to a quarter of a metre.
    pub fn show(
        &mut self,
        ui: &Ui,
        document: &Document,
        lens: Lens,
        selected: Option<Thing>,
    ) -> Option<Vec3> {
        let painter = ui.painter_at(lens.rect);
        for (group, icon) in [(Group::Light, Icon::Light), (Group::Decal, Icon::Picture)] {
            for at in document.things(group).filter_map(|(_, table)| lens.project(position(table)))
            {
                painter.circle_filled(at, MARKER_POINTS, Color32::from_black_alpha(150));
                icon.paint(&painter, at, 13.0, Color32::WHITE);
            }
        }
        let (thing, table) = selected.and_then(|thing| Some((thing, document.get(thing)?)))?;
        if let Some((transform, bounds)) = self.outline(document, thing, table) {
            paint_box(&painter, lens, transform, bounds);
        }
        let moved = (!document.read_only)
            .then(|| self.arrows(ui, &painter, lens, position(table)))
            .flatten()?;
        let grid = if ui.input(|input| input.modifiers.command) { 4.0 } else { 1000.0 };
        Some(Vec3::select(moved.cmpeq(self.start), moved, (moved * grid).round() / grid))
    }

    fn outline(
        &mut self,
        document: &Document,
        thing: Thing,
        table: &Table,
    ) -> Option<(Mat4, Bounds)> {
        let built = document.built.as_ref()?;
        let form = Form::new(table);
        match thing.0 {
            Group::Object => {
                let object = built.scene.objects.get(*built.objects.get(thing.1)?.first()?)?;
                Some((
                    object.transform,
                    *self.bounds.get((thing, document.version), || local_bounds(object)),
                ))
            }
            Group::Decal => {
                let [x, y, z] = form
                    .get::<[f32; 3]>("rotation_degrees")
                    .unwrap_or_default()
                    .map(f32::to_radians);
                let transform = Mat4::from_rotation_translation(
                    Quat::from_euler(EulerRot::ZYX, z, y, x),
                    position(table),
                );
                let reach = form.get("size").unwrap_or(Vec3::ONE) / 2.0;
                Some((transform, Bounds { min: -reach, max: reach }))
            }
            Group::Light => None,
        }
    }

    /// A tip moves along its axis, and the centre across the level plane.
    fn arrows(&mut self, ui: &Ui, painter: &Painter, lens: Lens, at: Vec3) -> Option<Vec3> {
        let center = lens.project(at)?;
        let length = ARROW_POINTS
            / lens.project(at + lens.camera.rotation * Vec3::X)?.distance(center).max(1e-3);
        let tips = Vec3::AXES.into_iter().zip(theme::AXES).zip(["X", "Y", "Z"]);
        let tips = tips.filter_map(|((axis, color), name)| {
            Some((lens.project(at + axis * length)?, Some(axis), color, name))
        });
        let mut moved = None;
        for (tip, axis, color, name) in tips.chain([(center, None, Color32::WHITE, "the ground")]) {
            let grip = Rect::from_center_size(tip, vec2(18.0, 18.0)).intersect(lens.rect);
            let handle = ui
                .interact(grip, ui.make_persistent_id(name), Sense::drag())
                .accessible_name(format!("Move along {name}"));
            painter.line_segment([center, tip], (2.0, color));
            painter.circle(
                tip,
                if handle.hovered() || handle.dragged() { 7.5 } else { 5.5 },
                color,
                (1.5, theme::WELL),
            );
            if handle.drag_started() {
                self.start = at;
            }
            let Some((now, total)) = handle
                .interact_pointer_pos()
                .zip(handle.total_drag_delta())
                .filter(|_| handle.dragged())
            else {
                continue;
            };
            let under = |pointer: Pos2| match axis {
                Some(axis) => nearest_on_line(self.start, axis, lens.ray(pointer)),
                None => lens.on_level(pointer, self.start.y),
            };
            moved = under(now).zip(under(now - total)).map(|(now, then)| self.start + (now - then));
        }
        moved
    }
}

/// The point of a line that passes nearest a ray, unless the two are all but parallel.
fn nearest_on_line(point: Vec3, axis: Vec3, (origin, direction): (Vec3, Vec3)) -> Option<Vec3> {
    let cosine = axis.dot(direction);
    let between = origin - point;
    let sine_squared = 1.0 - cosine * cosine;
    (sine_squared > 1e-3).then(|| {
        point + axis * (between.dot(axis) - cosine * between.dot(direction)) / sine_squared
    })
}

fn paint_box(painter: &Painter, lens: Lens, transform: Mat4, bounds: Bounds) {
    let corner = |index: usize| {
        let far = glam::BVec3::new(index & 1 != 0, index & 2 != 0, index & 4 != 0);
        lens.project(transform.transform_point3(Vec3::select(far, bounds.max, bounds.min)))
    };
    for (from, axis) in (0..8)
        .flat_map(|from| [1, 2, 4].map(|axis| (from, axis)))
        .filter(|(from, axis)| from & axis == 0)
    {
        if let Some(ends) = corner(from).zip(corner(from | axis)) {
            painter.line_segment(ends.into(), (1.0, theme::ACCENT));
        }
    }
}
