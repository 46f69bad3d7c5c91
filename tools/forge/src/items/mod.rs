//! What drops. These are mostly seen as icons and holograms, so each has its own outline and one
//! bold emblem.

mod chassis;
mod chips;
pub mod outfits;

use crate::Recipe;
use crate::modelling::*;
use crate::palette::*;

pub const ALL: &[Recipe] = &[
    ("head", chassis::head),
    ("chest", chassis::chest),
    ("arms", chassis::arms),
    ("legs", chassis::legs),
    ("chip-thermal", chips::thermal),
    ("chip-shock", chips::shock),
    ("chip-cryo", chips::cryo),
    ("chip-kinetic", chips::kinetic),
    ("chip-dash", chips::dash),
    ("chip-minion", chips::minion),
    ("chip-projectile", chips::projectile),
    ("chip-melee", chips::melee),
    ("chip-defence", chips::defence),
    ("chip-sustain", chips::sustain),
    ("chip-logic", chips::logic),
    ("scrap", scrap),
    ("repair-cell", repair_cell),
    ("saw", crate::weapons::saw),
];

const CASING: Material = Material::plastic("shell", 0.34).coated();
const METAL: Material = Material::metal("metal", 0.32);

fn scrap() -> Model {
    let mut model = Model::default();
    model.add(METAL.tint(GOLD), collar(0.08, 0.19, 0.1, 24).outward());
    model.add(
        METAL.tint(GOLD),
        block(0.09, 0.085, 0.08, 0.018).at(0.205, 0.0, 0.0).ring(8, Shape::turn_z),
    );
    model.add(METAL.tint(COPPER), collar(0.06, 0.11, 0.13, 18).outward());
    model
}

fn repair_cell() -> Model {
    let mut model = Model::default();
    model.add(Material::light("glow", 0x20f070, 1.1), cylinder(0.125, 0.3, 0.0, 18));
    model.add(CASING.tint(WHITE), cylinder(0.15, 0.1, 0.03, 20).row(2, [0.0, 0.36, 0.0]));
    model.add(METAL.tint(GOLD), cylinder(0.055, 0.05, 0.012, 12).at(0.0, 0.25, 0.0));
    model.add(CASING.tint(WHITE), block(0.16, 0.05, 0.27, 0.012).crossed());
    model
}
