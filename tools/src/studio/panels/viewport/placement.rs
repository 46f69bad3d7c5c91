//! Where a thing is, and the keys that change when it is moved, turned or scaled.

use ferrite::scene::Spot;
use glam::{EulerRot, Mat4, Quat, Vec3};
use toml::{Table, Value};

use super::gizmo::Motion;
use crate::studio::document::{Edit, Group, Section, Thing, vector};
use crate::studio::panels::form::Form;

pub const LAMP_RANGE: f32 = 8.0;

/// A thing's table, read for its place.
pub struct Placement {
    thing: Thing,
    table: Table,
}

impl Placement {
    pub fn new(thing: Thing, table: &Table) -> Self {
        Self { thing, table: table.clone() }
    }

    pub fn position(table: &Table) -> Vec3 {
        Form::new(table).get("position").unwrap_or_default()
    }

    pub fn rotation(table: &Table) -> Quat {
        let degrees: Vec3 = Form::new(table).get("rotation_degrees").unwrap_or_default();
        let [x, y, z] = degrees.to_array().map(f32::to_radians);
        Quat::from_euler(EulerRot::ZYX, z, y, x)
    }

    /// Where a point of its own space is in the world.
    pub fn point(table: &Table, local: Vec3) -> Vec3 {
        let matrix: Mat4 = Form::new(table).get("matrix").unwrap_or_default();
        Self::position(table)
            + Self::rotation(table) * (scale(table) * matrix.transform_point3(local))
    }

    /// `axes` are those that a stretch is along.
    pub fn edits(&self, motion: Motion, pivot: Vec3, axes: Quat) -> Vec<Edit> {
        let from = Self::position(&self.table);
        let (to, own) = match motion {
            Motion::Shift(by) => (from + by, None),
            Motion::Turn(by) => (pivot + by * (from - pivot), self.turned(by)),
            Motion::Stretch(by) => {
                (pivot + axes * (by * (axes.inverse() * (from - pivot))), Some(self.stretched(by)))
            }
        };
        // A drag that comes back to its start leaves the text as it was.
        let is_moved = vector(to) != vector(from);
        let position =
            if is_moved { Some(vector(to)) } else { self.table.get("position").cloned() };
        let own = own.map(|(key, value)| (key, Some(value)));
        let section = Section::Thing(self.thing);
        let keys = std::iter::once(("position", position)).chain(own);
        keys.map(|(key, value)| Edit { section, key, value }).collect()
    }

    fn turned(&self, by: Quat) -> Option<(&'static str, Value)> {
        if self.thing.group != Group::Light {
            return Some(("rotation_degrees", vector(degrees(by * Self::rotation(&self.table)))));
        }
        let spot: Spot = Form::new(&self.table).get("spot")?;
        let mut keys = self.table.get("spot")?.as_table()?.clone();
        keys.insert("direction".to_owned(), vector(by * spot.direction));
        Some(("spot", keys.into()))
    }

    fn stretched(&self, by: Vec3) -> (&'static str, Value) {
        let form = Form::new(&self.table);
        let scale = scale(&self.table) * by;
        match self.thing.group {
            Group::Object if scale == Vec3::splat(scale.x) => ("scale", scale.x.into()),
            Group::Object => ("scale", vector(scale)),
            Group::Decal => ("size", vector(form.get("size").unwrap_or(Vec3::ONE) * by)),
            Group::Light => ("range", (form.get("range").unwrap_or(LAMP_RANGE) * by.x).into()),
        }
    }
}

fn scale(table: &Table) -> Vec3 {
    let form = Form::new(table);
    form.get("scale").or(form.get("scale").map(Vec3::splat)).unwrap_or(Vec3::ONE)
}

/// Of the two sets of angles for a rotation, the smaller: 120° about Y is not 180°, 60° and 180°.
fn degrees(rotation: Quat) -> Vec3 {
    let (z, y, x) = rotation.to_euler(EulerRot::ZYX);
    let one = Vec3::new(x, y, z).map(f32::to_degrees);
    let other = Vec3::new(one.x + 180.0, 180.0 - one.y, one.z + 180.0);
    let other = other.map(|angle| (angle + 180.0).rem_euclid(360.0) - 180.0);
    let smaller = if other.abs().element_sum() < one.abs().element_sum() { other } else { one };
    (smaller * 100.0).round() / 100.0
}
