//! What is selected, by a click or a box, and the markers and outlines that show it.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Color32, Modifiers, Painter, PointerButton, Pos2, Rect, Response, Ui};
use ferrite::asset::Model;
use ferrite::scene::{Bounds, Object, Spot};
use glam::{BVec3, Mat4, Vec3};

use super::lens::Lens;
use super::placement::Placement;
use super::{fly, things};
use crate::studio::document::{Document, Group, Thing};
use crate::studio::panels::form::Form;
use crate::studio::theme;

const MARKER_POINTS: f32 = 11.0;
/// Of one thing's scattered copies.
const MOST_OUTLINES: usize = 64;
/// A lamp has no size, and is framed as if it were this many metres across.
const LAMP_SIZE: f32 = 1.0;

#[derive(Default)]
pub struct Selection {
    /// The last is the one whose properties show.
    pub things: Vec<Thing>,
    /// Where the box that is being dragged began.
    box_corner: Option<Pos2>,
    /// Around each model at rest, by its address, which the entry keeps from being used again.
    model_bounds: HashMap<usize, (Arc<Model>, Bounds)>,
}

/// A box in a space of its own.
struct Outline {
    transform: Mat4,
    bounds: Bounds,
}

impl Selection {
    pub fn add(&mut self, things: impl IntoIterator<Item = Thing>) {
        for thing in things {
            self.things.retain(|&other| other != thing);
            self.things.push(thing);
        }
    }

    /// With Ctrl or Shift, the thing joins the others, or leaves them.
    pub fn click(&mut self, thing: Option<Thing>, modifiers: Modifiers) {
        if !modifiers.command && !modifiers.shift {
            self.things = Vec::from_iter(thing);
        } else if thing.is_some_and(|thing| self.things.contains(&thing)) {
            self.things.retain(|&other| Some(other) != thing);
        } else {
            self.add(thing);
        }
    }

    /// Undo may have taken things away.
    pub fn follow(&mut self, document: &Document) {
        self.things.retain(|&thing| document.get(thing).is_some());
        self.model_bounds.retain(|_, (model, _)| Arc::strong_count(model) > 1);
    }

    /// Takes a click, or a drag that began with Ctrl or Shift. Returns whether it has the drag.
    pub fn take_input(
        &mut self,
        ui: &Ui,
        picture: &Response,
        lens: Lens,
        document: &Document,
    ) -> bool {
        let modifiers = ui.input(|input| input.modifiers);
        let pointer = picture.interact_pointer_pos();
        if let Some(at) = pointer.filter(|_| picture.clicked()) {
            self.click(pick(document, lens, at), modifiers);
        }
        // Shift also means to fly fast.
        let wants_box = (modifiers.command || modifiers.shift) && !fly::is_key_held(ui);
        if picture.drag_started_by(PointerButton::Primary) && wants_box {
            self.box_corner = ui.input(|input| input.pointer.press_origin());
        }
        let Some(corner) = self.box_corner else { return false };
        if !picture.dragged() {
            self.box_corner = None;
            let area = Rect::from_two_pos(corner, pointer.unwrap_or(corner));
            let all: Vec<_> = document.all_things().map(|(thing, _)| thing).collect();
            let inside = |thing: &Thing| self.is_mostly_in(document, *thing, lens, area);
            let inside: Vec<_> = all.into_iter().filter(inside).collect();
            self.add(inside);
        }
        true
    }

    fn is_mostly_in(&mut self, document: &Document, thing: Thing, lens: Lens, area: Rect) -> bool {
        if thing.group == Group::Light {
            let marker = document.get(thing).and_then(|it| lens.project(Placement::position(it)));
            return marker.is_some_and(|marker| area.contains(marker));
        }
        self.outlines(document, thing).iter().any(|outline| {
            let corners: Option<Vec<_>> = (0..8).map(|index| outline.corner(lens, index)).collect();
            corners.map(|corners| Rect::from_points(&corners).expand(1.0)).is_some_and(|seen| {
                area.intersects(seen) && area.intersect(seen).area() > 0.5 * seen.area()
            })
        })
    }

    /// Around the selection in the world, or around everything if nothing is selected.
    pub fn bounds(&mut self, document: &Document) -> Bounds {
        let everything = || document.all_things().map(|(thing, _)| thing).collect();
        let things = if self.things.is_empty() { everything() } else { self.things.clone() };
        let outlines = things.into_iter().flat_map(|thing| self.outlines(document, thing));
        let solid = outlines.filter(|outline| !outline.bounds.is_empty());
        solid.map(|it| it.bounds.transformed(it.transform)).fold(Bounds::default(), Bounds::union)
    }

    /// Amid the things' origins. A model whose origin lies off it counts by its middle.
    pub fn pivot(&mut self, document: &Document) -> Option<Vec3> {
        let things = self.things.clone();
        let pivot = |thing| {
            let bounds = self.outlines(document, thing).first().map(|outline| outline.bounds);
            let is_off = |bounds: &Bounds| {
                let gap = Vec3::ZERO.max(bounds.min).min(bounds.max).length();
                gap.is_finite() && gap > 0.1 * bounds.size().length()
            };
            let local = bounds.filter(is_off).map_or(Vec3::ZERO, Bounds::center);
            Some(Placement::point(document.get(thing)?, local))
        };
        let pivots: Vec<_> = things.into_iter().filter_map(pivot).collect();
        (!pivots.is_empty()).then(|| pivots.iter().sum::<Vec3>() / pivots.len() as f32)
    }

    pub fn paint(&mut self, ui: &Ui, lens: Lens, document: &Document) {
        let painter = ui.painter_at(lens.rect);
        for thing in self.things.clone().into_iter().filter(|thing| thing.group != Group::Light) {
            let outlines = self.outlines(document, thing);
            outlines.iter().take(MOST_OUTLINES).for_each(|outline| outline.paint(&painter, lens));
        }
        for (thing, table) in document.things(Group::Light).chain(document.things(Group::Decal)) {
            let position = Placement::position(table);
            let Some(at) = lens.project(position) else { continue };
            let is_selected = self.things.contains(&thing);
            let spot = Form::new(table).get::<Spot>("spot").filter(|_| is_selected);
            let aim = spot.map(|spot| position + spot.direction.normalize_or_zero() * 2.0);
            if let Some(aim) = aim.and_then(|aim| lens.project(aim)) {
                painter.extend(egui::Shape::dashed_line(
                    &[at, aim],
                    (1.5, theme::WARNING),
                    5.0,
                    4.0,
                ));
            }
            let ink = if is_selected { theme::ACCENT } else { Color32::WHITE };
            let edge = if is_selected { (1.5, theme::ACCENT).into() } else { egui::Stroke::NONE };
            painter.circle(at, MARKER_POINTS, Color32::from_black_alpha(150), edge);
            things::icon(thing.group).paint(&painter, at, 13.0, ink);
        }
        if let Some((from, to)) = self.box_corner.zip(ui.pointer_latest_pos()) {
            let area = Rect::from_two_pos(from, to);
            let fill = theme::ACCENT.gamma_multiply(0.15);
            painter.rect(area, 0, fill, (1.0, theme::ACCENT), egui::StrokeKind::Inside);
        }
    }

    /// An object has one for each scattered copy.
    fn outlines(&mut self, document: &Document, thing: Thing) -> Vec<Outline> {
        let Some((built, table)) = document.built.as_ref().zip(document.get(thing)) else {
            return Vec::new();
        };
        let around = |size: Vec3| Outline {
            transform: Mat4::from_rotation_translation(
                Placement::rotation(table),
                Placement::position(table),
            ),
            bounds: Bounds { min: -size.abs() / 2.0, max: size.abs() / 2.0 },
        };
        match thing.group {
            Group::Light => vec![around(Vec3::splat(LAMP_SIZE))],
            Group::Decal => vec![around(Form::new(table).get("size").unwrap_or(Vec3::ONE))],
            Group::Object => {
                let copies = built.objects.get(thing.index).into_iter().flatten();
                let copies = copies.filter_map(|&id| built.scene.objects.get(id));
                copies.map(|object| self.outline(object)).collect()
            }
        }
    }

    fn outline(&mut self, Object { model, transform, .. }: &Object) -> Outline {
        let measure = || (model.clone(), Object::new(model.clone(), Mat4::IDENTITY).bounds());
        let known = self.model_bounds.entry(Arc::as_ptr(model).addr()).or_insert_with(measure);
        Outline { transform: *transform, bounds: known.1 }
    }
}

/// A marker near the pointer, or else the object that is drawn under it.
fn pick(document: &Document, lens: Lens, at: Pos2) -> Option<Thing> {
    let mut markers = document.things(Group::Light).chain(document.things(Group::Decal));
    let marker = markers.find(|(_, table)| {
        let marker = lens.project(Placement::position(table));
        marker.is_some_and(|marker| marker.distance(at) < MARKER_POINTS)
    });
    marker.map(|(thing, _)| thing).or_else(|| {
        let built = document.built.as_ref()?;
        let hit = built.scene.cast_ray(lens.ray(at).into())?;
        let index = built.objects.iter().position(|copies| copies.contains(&hit.object))?;
        Some(Thing { group: Group::Object, index })
    })
}

impl Outline {
    /// Each bit of `index` chooses the far side along an axis.
    fn corner(&self, lens: Lens, index: usize) -> Option<Pos2> {
        let far = BVec3::new(index & 1 != 0, index & 2 != 0, index & 4 != 0);
        let corner = Vec3::select(far, self.bounds.max, self.bounds.min);
        lens.project(self.transform.transform_point3(corner))
    }

    fn paint(&self, painter: &Painter, lens: Lens) {
        let edges = (0..8).flat_map(|from| [1, 2, 4].map(|axis| (from, from | axis)));
        for (from, to) in edges.filter(|(from, to)| from != to) {
            if let Some(ends) = self.corner(lens, from).zip(self.corner(lens, to)) {
                painter.line_segment(ends.into(), (1.0, theme::ACCENT));
            }
        }
    }
}
