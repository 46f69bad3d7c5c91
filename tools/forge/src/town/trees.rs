//! Trees with copper branches and cut-out leaves.

use glam::vec2;

use super::materials::*;
use crate::modelling::*;
use crate::random::Random;

pub const GREEN: u32 = 0x70c850;
pub const BLOSSOM: u32 = 0xffa0c0;
pub const LEAF_COLORS: [u32; 3] = [GREEN, BLOSSOM, 0xffb838];

/// A ball of leaf sprays about the origin.
pub fn crown(radius: f32, sprays: u32) -> Shape {
    let mut random = Random::new(u64::from(sprays));
    let size = radius * (6.0 / (sprays as f32).sqrt()).min(1.7);
    let spray = |index: u32| {
        let rise = (1.0 - 1.7 * (index as f32 + 0.5) / sprays as f32).asin().to_degrees();
        card(size, size)
            .mapped(|point| vec2(point.x, point.y) / size + 0.5)
            .both_sides()
            .turn_z(random.between(0.0, 360.0))
            .turn_x(random.between(-45.0, 45.0))
            .at(0.0, 0.0, radius * random.between(0.5, 0.8))
            .turn_x(-rise)
            .turn_y(index as f32 * 137.5)
    };
    (0..sprays).map(spray).collect::<Shape>().shaded_round()
}

pub fn plant(model: &mut Model, color: u32, spot: Spot) {
    model.put(&format!("tree-{color:x}"), spot, |model| tree(model, color));
}

fn tree(model: &mut Model, color: u32) {
    let bark = PAINT.tint(0x9c5434);
    model.add(PAINT.tint(IVORY), collar(0.55, 0.75, 0.4, 12).at(0.0, 0.2, 0.0));
    model.add(bark, cone(0.3, 1.2, 8).and(rod([0.0; 3], [0.0, 5.0, 0.0], 0.14)));
    model.add(LEAVES.tint(color), crown(1.4, 32).at(0.0, 5.4, 0.0));
    for branch in 0..4 {
        let fork = 2.2 + branch as f32 * 0.22;
        let turn = branch as f32 * 97.0;
        let path = [[0.0, fork, 0.0], [1.1, fork + 0.9, 0.0], [1.1, fork + 1.8, 0.0]];
        model.add(bark, tube(&path, 0.08, 0.2, 5).turn_y(turn));
        model.add(LEAVES.tint(color), crown(1.1, 22).at(1.15, fork + 1.7, 0.0).turn_y(turn));
    }
}
