//! The small things that hang on walls and stand on roofs. Each faces +Z.

use super::materials::*;
use super::pictures::Cell;
use super::trees::crown;
use crate::modelling::*;
use crate::palette::{COPPER, STEEL};

/// Puts a fitting's shapes in their place.
pub type Mount<'a> = &'a dyn Fn(Shape) -> Shape;

/// A thin straight bar.
pub fn bar(from: [f32; 3], to: [f32; 3], radius: f32) -> Shape {
    tube(&[from, to], radius, 0.0, 5)
}

/// The shape and its copies on the other three sides of a square.
pub fn all_round(shape: Shape) -> Shape {
    shape.ring(4, Shape::turn_y)
}

pub fn window(model: &mut Model, mount: Mount, room: usize, width: f32, height: f32) {
    let jambs = block(0.16, height, 0.3, 0.04).at(width / 2.0, 0.0, 0.05).both_ends();
    let lintel = block(width + 0.5, 0.22, 0.5, 0.06).at(0.0, height / 2.0 + 0.08, 0.08);
    let sill = block(width + 0.4, 0.14, 0.6, 0.05).at(0.0, -height / 2.0, 0.1);
    let mullion = brick(0.06, height, 0.08);
    let transom = brick(width, 0.06, 0.07).at(0.0, height * 0.22, 0.0);
    model.add(PAINT.tint(IVORY), mount(jambs.and(lintel).and(sill)));
    model.add(PAINT.tint(NAVY), mount(mullion.and(transom).at(0.0, 0.0, 0.06)));
    model.add(PICTURE, mount(Cell::room(room).card(width, height).at(0.0, 0.0, 0.04)));
}

pub fn porthole(model: &mut Model, mount: Mount, room: usize, radius: f32) {
    let pane = dome(radius, 0.12, 14).outward();
    model.add(PAINT.tint(IVORY), mount(torus(radius, 0.13, 16).outward()));
    model.add(PICTURE, mount(Cell::room(room).on(pane, radius * 2.0, radius * 2.0)));
}

/// It runs along X and stands on the origin.
pub fn railing(length: f32) -> Shape {
    let gaps = (length / 0.32).round();
    let rail = |y: f32, radius: f32| bar([-length / 2.0, y, 0.0], [length / 2.0, y, 0.0], radius);
    let baluster = tube(&[[0.0; 3], [0.0, 1.0, 0.0]], 0.025, 0.0, 3);
    baluster
        .row(gaps as u32 + 1, [length / gaps, 0.0, 0.0])
        .and(rail(1.0, 0.05))
        .and(rail(0.2, 0.03))
}

pub fn balcony(model: &mut Model, mount: Mount, width: f32) {
    let deck = block(width + 0.2, 0.22, 1.4, 0.07).at(0.0, -0.1, 0.65);
    let bracket = slab(&[[0.0; 3], [1.0, 0.0, 0.0], [0.0, -0.7, 0.0]], 0.18, 0.03).turn_y(-90.0);
    let ends = railing(1.2).turn_y(90.0).at(width / 2.0, 0.0, 0.62).both_ends();
    model.add(PAINT.tint(IVORY), mount(deck.and(bracket.at(width * 0.4, -0.2, 0.0).both_ends())));
    model.add(PAINT.tint(NAVY), mount(railing(width).at(0.0, 0.0, 1.25).and(ends)));
}

pub fn fan(model: &mut Model, mount: Mount, radius: f32, color: u32) {
    let blade = brick(0.62, 0.4, 0.03).turn_x(28.0).at(0.55, 0.0, 0.12);
    let rotor = blade.ring(7, Shape::turn_z).and(dome(0.3, 0.3, 10).outward());
    let rim = collar(0.94, 1.08, 0.5, 16).outward();
    let well = slab(&polygon(8, 1.04, 0.0), 0.04, 0.01);
    model.add(PAINT.tint(color), mount(rotor.sized(radius)));
    model.add(PAINT.tint(NAVY), mount(rim.and(well).sized(radius)));
}

pub fn cooler(model: &mut Model, mount: Mount) {
    let louvres = brick(0.3, 0.05, 0.04).row(4, [0.0, 0.13, 0.0]).at(0.38, 0.0, 0.6);
    model.add(PAINT.tint(IVORY), mount(block(1.25, 0.85, 0.6, 0.08).at(0.0, 0.0, 0.3)));
    model.add(PAINT.tint(SLATE), mount(louvres));
    fan(model, &|shape| mount(shape.at(-0.2, 0.0, 0.6)), 0.32, STEEL);
}

pub fn window_box(model: &mut Model, mount: Mount, color: u32) {
    model.add(PAINT.tint(CORAL), mount(block(1.6, 0.32, 0.4, 0.06)));
    let plants = crown(0.42, 7).row(3, [0.55, 0.0, 0.0]).at(0.0, 0.3, 0.08);
    model.add(LEAVES.tint(color), mount(plants));
}

/// It rises from the origin.
pub fn pipe(model: &mut Model, mount: Mount, height: f32) {
    let run = tube(&[[0.0; 3], [0.0, height, 0.0]], 0.11, 0.0, 8);
    let clamps = wire(0.12, 0.07, 8).row(2, [0.0, height / 2.0, 0.0]).at(0.0, height / 2.0, 0.0);
    model.add(PAINT.tint(COPPER), mount(run.and(clamps)));
}

pub fn aerial(height: f32) -> Shape {
    let element = |index: u32| {
        let reach = 1.0 - index as f32 * 0.15;
        bar([-reach, 0.0, 0.0], [reach, 0.0, 0.0], 0.03).at(0.0, 0.0, index as f32 * 0.4 - 0.8)
    };
    let head = (0..5).map(element).collect::<Shape>().and(bar([0., 0., -0.9], [0., 0., 0.9], 0.04));
    bar([0.0; 3], [0.0, height, 0.0], 0.06)
        .and(head.clone().at(0.0, height - 0.3, 0.0))
        .and(head.sized(0.7).turn_y(70.0).at(0.0, height - 1.3, 0.0))
}

/// A cable that sags between two points.
pub fn cable(from: [f32; 3], to: [f32; 3], sag: f32, radius: f32) -> Shape {
    let path: Vec<_> = (0..=6).map(|step| along_cable(from, to, sag, step as f32 / 6.0)).collect();
    tube(&path, radius, 9.0, 4)
}

pub fn along_cable(from: [f32; 3], to: [f32; 3], sag: f32, along: f32) -> [f32; 3] {
    let [x, y, z] = [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * along);
    [x, y - sag * 4.0 * along * (1.0 - along), z]
}
