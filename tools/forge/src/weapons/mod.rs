//! The weapons. Each is drawn in profile, with its grip at the origin, from the same six materials
//! so that a skin can recolour any of them.

mod blades;
mod launchers;
mod pistols;
mod rifles;
mod shotguns;

use crate::Recipe;
use crate::modelling::*;
use crate::palette::*;

pub use launchers::saw;

pub const ALL: &[Recipe] = &[
    ("pulse-pistol", pistols::pulse_pistol),
    ("needle-pistol", pistols::needle_pistol),
    ("slug-pistol", pistols::slug_pistol),
    ("scatter-gun", shotguns::scatter_gun),
    ("flak-cannon", shotguns::flak_cannon),
    ("coil-shotgun", shotguns::coil_shotgun),
    ("arc-blade", blades::arc_blade),
    ("heat-cleaver", blades::heat_cleaver),
    ("rail-driver", rifles::rail_driver),
    ("prism-beam", rifles::prism_beam),
    ("saw-disc", launchers::saw_disc),
    ("glob-launcher", launchers::glob_launcher),
    ("piston-hammer", blades::piston_hammer),
    ("parry-baton", blades::parry_baton),
];

const CHASSIS: Material = Material::plastic("frame", 0.45).colored(GRAPHITE);
const RUBBER: Material = Material::plastic("grip", 0.8).colored(INK);

/// A weapon on the bench, with the four materials that give it its character.
struct Weapon {
    model: Model,
    shell: Material,
    accent: Material,
    metal: Material,
    glow: Material,
}

impl Weapon {
    fn new(shell: u32, accent: u32, metal: u32, glow: u32) -> Self {
        Self {
            model: Model::default(),
            shell: Material::plastic("shell", 0.34).colored(shell).coated(),
            accent: Material::plastic("accent", 0.3).colored(accent).coated(),
            metal: Material::metal("metal", 0.3).colored(metal),
            glow: Material::light("glow", glow, 1.3),
        }
    }

    fn shell(&mut self, shape: Shape) {
        self.model.add(self.shell, shape);
    }

    fn accent(&mut self, shape: Shape) {
        self.model.add(self.accent, shape);
    }

    fn metal(&mut self, shape: Shape) {
        self.model.add(self.metal, shape);
    }

    fn glow(&mut self, shape: Shape) {
        self.model.add(self.glow, shape);
    }

    fn frame(&mut self, shape: Shape) {
        self.model.add(CHASSIS, shape);
    }

    fn rubber(&mut self, shape: Shape) {
        self.model.add(RUBBER, shape);
    }

    /// Slotted screws on both flanks, `z` from the middle.
    fn screws(&mut self, z: f32, places: &[[f32; 2]]) {
        for &[x, y] in places {
            self.metal(dome(0.008, 0.004, 8).outward().at(x, y, z).both_sides());
            self.rubber(card(0.012, 0.002).turn_z(x * 900.0).at(x, y, z + 0.0042).both_sides());
        }
    }

    /// Slanted cooling slots on both flanks.
    fn vents(&mut self, count: u32, height: f32, [x, y, z]: [f32; 3]) {
        self.rubber(
            block(0.009, height, z * 2.0 + 0.002, 0.003)
                .turn_z(-20.0)
                .row(count, [0.02, 0.0, 0.0])
                .at(x, y, 0.0),
        );
    }

    /// A row of charge lights in a dark recess, on both flanks.
    fn gauge(&mut self, count: u32, [x, y, z]: [f32; 3]) {
        self.rubber(
            block(count as f32 * 0.019 + 0.01, 0.024, z * 2.0 + 0.004, 0.004).at(x, y, 0.0),
        );
        self.glow(brick(0.013, 0.011, z * 2.0 + 0.006).row(count, [0.019, 0.0, 0.0]).at(x, y, 0.0));
    }

    /// A raked grip with ribs, a butt plate, a trigger and its guard.
    fn pistol_grip(&mut self) {
        let raked = |shape: Shape| shape.turn_z(-16.0);
        self.frame(raked(pillow(0.072, 0.17, 0.05, 0.02)));
        self.rubber(raked(
            block(0.058, 0.02, 0.058, 0.007).row(4, [0.0, 0.025, 0.0]).at(0.01, -0.014, 0.0),
        ));
        self.accent(raked(block(0.094, 0.028, 0.064, 0.011).at(0.005, -0.088, 0.0)));
        let guard = [[0.02, -0.012, 0.0], [0.115, -0.012, 0.0], [0.135, 0.07, 0.0]];
        self.frame(tube(&guard, 0.007, 0.03, 6).scaled(1.0, 1.0, 2.0));
        self.metal(tube(
            &[[0.07, 0.06, 0.0], [0.062, 0.028, 0.0], [0.08, 0.01, 0.0]],
            0.006,
            0.015,
            6,
        ));
    }

    fn finish(mut self, [x, y]: [f32; 2]) -> Model {
        self.model.map_from_side(0.3);
        self.model.joint("grip", "root", [0.0; 3]);
        self.model.joint("muzzle", "root", [x, y, 0.0]);
        self.model
    }
}

/// Lays an upright shape along the bore.
fn bore(shape: Shape, x: f32, y: f32) -> Shape {
    shape.forward().at(x, y, 0.0)
}
