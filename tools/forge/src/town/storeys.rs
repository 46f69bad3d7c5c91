//! Upper floors. A side faces +Z from the building's middle, and stands on y = 0.

use super::fittings::*;
use super::materials::*;
use super::pictures::Cell;
use super::trees::{BLOSSOM, GREEN};
use crate::modelling::*;
use crate::palette::{COPPER, GOLD, STEEL};

pub const HALF: f32 = 6.0;
pub const STOREY: f32 = 3.4;
/// The radius of a round tower.
pub const DRUM: f32 = 5.2;

fn on_wall(x: f32, y: f32) -> impl Fn(Shape) -> Shape {
    move |shape| shape.at(x, y, HALF)
}

pub fn walls(model: &mut Model, material: Material, half: f32, storeys: u32) {
    let height = storeys as f32 * STOREY;
    let walls = block(half * 2.0, height, half * 2.0, 0.15).at(0.0, height / 2.0, 0.0);
    model.add(material, walls.box_mapped(STOREY * 2.0));
}

fn string_course(model: &mut Model) {
    let course = block(HALF * 2.0 + 0.1, 0.18, 0.3, 0.05).at(0.0, STOREY - 0.1, HALF);
    let quoins =
        block(0.7, 0.6, 0.7, 0.07).row(3, [0.0, 1.1, 0.0]).at(HALF - 0.26, 1.6, HALF - 0.26);
    model.add(PAINT.tint(IVORY), course.and(quoins));
}

pub fn balconied(model: &mut Model) {
    string_course(model);
    window(model, &on_wall(-3.7, 1.8), 0, 1.6, 1.7);
    window(model, &on_wall(0.0, 1.45), 2, 2.4, 2.4);
    window(model, &on_wall(3.7, 1.8), 1, 1.6, 1.7);
    balcony(model, &on_wall(0.0, 0.2), 4.2);
    window_box(model, &|shape| shape.at(0.9, 1.0, HALF + 1.45), BLOSSOM);
    pipe(model, &|shape| shape.at(-5.1, 0.0, HALF + 0.25), STOREY);
}

pub fn shuttered(model: &mut Model) {
    string_course(model);
    for (x, room) in [(-3.5, 3), (0.0, 5), (3.5, 12)] {
        let slats = brick(0.46, 0.16, 0.04).turn_x(-30.0).row(6, [0.0, 0.27, 0.0]);
        window(model, &on_wall(x, 1.8), room, 1.4, 1.7);
        model.add(PAINT.tint(TEAL), slats.at(1.04, 0.0, 0.1).both_ends().at(x, 1.8, HALF));
    }
    window_box(model, &|shape| shape.at(-3.5, 0.7, HALF + 0.4), GREEN);
    window_box(model, &|shape| shape.at(3.5, 0.7, HALF + 0.4), GREEN);
    cooler(model, &on_wall(0.3, 0.45));
    pipe(model, &|shape| shape.at(-5.1, 0.0, HALF + 0.25), STOREY);
}

/// A bay window like a key cap, between portholes.
pub fn bayed(model: &mut Model) {
    string_course(model);
    let ledges = pillow(4.9, 0.4, 2.6, 0.18).row(2, [0.0, 2.75, 0.0]);
    model.add(PAINT.tint(IVORY), ledges.at(0.0, 1.7, HALF));
    model.add(PAINT.tint(NAVY), block(4.4, 2.6, 2.0, 0.2).at(0.0, 1.7, HALF));
    for (side, room) in [(-1.0, 4), (1.0, 10)] {
        window(model, &|shape| shape.at(side * 1.05, 1.75, HALF + 1.0), room, 1.6, 1.6);
        porthole(model, &|shape| shape.at(side * 3.9, 1.8, HALF + 0.05), room + 3, 0.75);
        let flank = Cell::room(room + 1).card(0.6, 1.6).turn_y(side * 90.0);
        model.add(PICTURE, flank.at(side * 2.21, 1.75, HALF + 0.45));
    }
    pipe(model, &|shape| shape.at(-5.1, 0.0, HALF + 0.25), STOREY);
}

/// A wall of the works: one great fan, ducts and a caged gangway.
pub fn industrial(model: &mut Model) {
    string_course(model);
    fan(model, &on_wall(-3.2, 1.75), 1.3, YELLOW);
    window(model, &on_wall(0.4, 1.9), 7, 2.0, 1.5);
    window(model, &on_wall(3.4, 1.9), 9, 2.0, 1.5);
    for (x, color) in [(-1.45, COPPER), (-1.1, STEEL)] {
        let path = [[x, 0.0, 0.3], [x, 1.6 - x, 0.3], [5.0, 1.6 - x, 0.3], [5.0, 1.6 - x, -0.1]];
        model.add(PAINT.tint(color), tube(&path, 0.12, 0.4, 8).at(0.0, 0.0, HALF));
    }
    let gangway = block(5.6, 0.14, 1.2, 0.04).at(2.0, 0.2, HALF + 0.6);
    let posts = block(0.08, 1.1, 0.08, 0.02).row(5, [1.37, 0.0, 0.0]);
    let rail = posts.and(block(5.6, 0.08, 0.1, 0.02).at(0.0, 0.55, 0.0));
    model.add(PAINT.tint(YELLOW), gangway.and(rail.at(2.0, 0.75, HALF + 1.15)));
    model.add(MESH, card(5.5, 1.0).both_sides().box_mapped(0.6).at(2.0, 0.75, HALF + 1.15));
}

/// A side of a chip pagoda, whose eaves are the chip's legs.
pub fn pinned(model: &mut Model) {
    let leg = [[0.0, 0.1, 0.0], [0.75, 0.1, 0.2], [1.15, -0.55, 0.15], [1.7, -0.5, 0.0]];
    let under = [[1.7, -0.66, 0.0], [1.05, -0.72, 0.2], [0.66, -0.06, 0.15], [0.0, -0.06, 0.0]];
    let leg = slab(&[leg, under].concat(), 0.46, 0.03).turn_y(-90.0);
    model.add(METAL.tint(0xe8e8f0), leg.row(11, [0.95, 0.0, 0.0]).at(0.0, STOREY - 0.3, 5.5));
    model.add(PAINT.tint(NAVY), block(11.2, 0.8, 1.4, 0.2).at(0.0, STOREY - 0.4, 4.89));
    model.add(
        PAINT.tint(CORAL),
        cylinder(0.24, 2.7, 0.05, 10).row(4, [3.2, 0., 0.]).at(0., 1.35, 5.),
    );
    for (x, room) in [(-3.2, 0), (0.0, 10), (3.2, 2)] {
        porthole(model, &|shape| shape.at(x, 1.3, 4.85), room, 0.85);
    }
    model.add(NEON_AMBER, ball(0.28, 10).at(5.7, 1.9, 5.7));
    model.add(PAINT.tint(NAVY), bar([5.7, 2.1, 5.7], [5.4, 2.9, 5.4], 0.03));
}

/// A side of a memory tower: chips for windows, and gold contacts.
pub fn memory(model: &mut Model, rooms: [usize; 3]) {
    for (x, room) in [-3.6, 0.0, 3.6].into_iter().zip(rooms) {
        let pins = block(0.4, 0.16, 0.3, 0.05).row(4, [0.0, 0.48, 0.0]).at(1.35, 0.0, 0.1);
        let mount = on_wall(x, 1.9);
        let case = block(2.5, 2.2, 0.9, 0.12).and(brick(0.07, 1.6, 1.0));
        model.add(PAINT.tint(NAVY), mount(case));
        model.add(METAL.tint(STEEL), mount(pins.both_ends()));
        model.add(PICTURE, mount(Cell::room(room).card(2.0, 1.6).at(0.0, 0.0, 0.46)));
    }
    let contacts = brick(0.34, 0.5, 0.12).row(20, [0.55, 0.0, 0.0]);
    model.add(METAL.tint(GOLD), contacts.at(0.0, 0.3, HALF));
    model.add(PAINT.tint(IVORY), block(0.8, STOREY, 0.8, 0.12).at(HALF - 0.2, 1.7, HALF - 0.2));
}

/// A whole floor of a capacitor tower's windows.
pub fn drum(model: &mut Model) {
    for index in 0..12 {
        let mount = |shape: Shape| shape.at(0.0, 1.8, DRUM).turn_y(index as f32 * 30.0);
        porthole(model, &mount, index, 0.72);
    }
    model.add(PAINT.tint(IVORY), wire(DRUM, 0.12, 36));
}

/// A walk round a capacitor tower.
pub fn gallery(model: &mut Model) {
    let fence = railing(2.2).at(0.0, 0.1, DRUM + 1.0).ring(18, Shape::turn_y);
    model.add(PAINT.tint(IVORY), collar(DRUM - 0.1, DRUM + 1.2, 0.3, 36).and(fence));
    model.add(NEON_CYAN, wire(DRUM + 1.2, 0.05, 36));
}

/// A capacitor's sleeve, with the stripe that marks its minus side.
pub fn sleeve(model: &mut Model, color: u32, storeys: u32) {
    let height = storeys as f32 * STOREY;
    let stripe = block(0.9, height, 0.3, 0.08).at(0.0, height / 2.0, DRUM - 0.05);
    let dashes = brick(0.2, 1.0, 0.1).row(storeys, [0.0, STOREY, 0.0]);
    model.add(PAINT.tint(color), cylinder(DRUM, height, 0.0, 36).at(0.0, height / 2.0, 0.0));
    model.add(PAINT.tint(IVORY), stripe.turn_y(15.0));
    model.add(PAINT.tint(color), dashes.at(0.0, height / 2.0, DRUM + 0.1).turn_y(15.0));
}
