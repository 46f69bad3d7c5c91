//! What effects throw about.
//! Each is about 1 m across, centred and white, for the game to size and paint.

use crate::modelling::*;

const MATTE: Material = Material::plastic("matte", 1.0);
const PAINT: Material = Material::plastic("paint", 0.34);
const METAL: Material = Material::metal("metal", 0.3);

pub fn debris() -> Model {
    let flame = [[0.0, -0.4, 0.0], [0.45, -0.3, 0.3], [0.0, 0.75, 0.0]];
    let shard = [[-0.5, -0.25, 0.0], [0.35, -0.4, 0.0], [0.5, 0.1, 0.0], [-0.05, 0.4, 0.0]];
    let crystal = [[0.0, -0.6, 0.0], [0.22, -0.1, 0.0], [0.0, 0.6, 0.0]];
    let teeth = brick(1.0, 0.16, 0.22).ring(3, |tooth, degrees| tooth.turn_y(degrees / 2.0));
    let pieces = [
        ("puff", MATTE, ball(0.5, 12)),
        ("flame", MATTE, lathe(&flame, 8)),
        ("shard", PAINT, slab(&shard, 0.16, 0.0)),
        ("crystal", PAINT, lathe(&crystal, 4)),
        ("cross", PAINT, brick(1.0, 0.32, 0.3).crossed()),
        ("bit", PAINT, brick(0.7, 0.7, 0.7)),
        ("nut", METAL, collar(0.22, 0.5, 0.36, 6)),
        ("gear", METAL, cylinder(0.36, 0.2, 0.0, 8).and(teeth)),
        ("casing", METAL, cylinder(0.22, 1.0, 0.0, 6)),
    ];
    let mut model = Model::default();
    for (name, material, shape) in pieces {
        model.piece(name);
        model.add(material, shape);
    }
    model
}
