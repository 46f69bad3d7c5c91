//! What a line of skins adds to a weapon's outline: a motif, grown along its back or its belly.

use glam::{FloatExt, Vec3, vec3};

use crate::modelling::*;
use crate::palette::*;

const GLOSS: Material = Material::plastic("gloss", 0.3).coated();
const METAL: Material = Material::metal("metal", 0.28);

type Parts = Vec<(Material, Shape)>;

/// Shapes that stand on the x axis, from 0 to the given length, and are 1 tall.
pub type Ornament = fn(f32) -> Parts;

/// Where a weapon has room for an ornament.
struct Bay {
    /// The ends of a line just inside the weapon.
    rear: [f32; 2],
    front: [f32; 2],
    /// Negative where the ornament hangs.
    height: f32,
}

fn bays(weapon: &str) -> Vec<Bay> {
    let bay = |rear, front, height| Bay { rear, front, height };
    let pair = |back: Bay, belly: Bay| vec![back, belly];
    match weapon {
        "pulse-pistol" => {
            pair(bay([0.04, 0.17], [0.36, 0.16], 0.12), bay([0.15, 0.06], [0.4, 0.08], -0.08))
        }
        "needle-pistol" => {
            pair(bay([0.14, 0.16], [0.44, 0.13], 0.11), bay([0.15, 0.065], [0.44, 0.1], -0.09))
        }
        "slug-pistol" => {
            pair(bay([0.06, 0.2], [0.44, 0.2], 0.12), bay([0.16, 0.075], [0.44, 0.095], -0.08))
        }
        "scatter-gun" => {
            pair(bay([0.05, 0.2], [0.5, 0.19], 0.13), bay([0.3, 0.065], [0.62, 0.09], -0.1))
        }
        "flak-cannon" => {
            pair(bay([-0.06, 0.29], [0.46, 0.26], 0.15), bay([0.28, 0.07], [0.52, 0.03], -0.09))
        }
        "coil-shotgun" => {
            pair(bay([0.14, 0.2], [0.58, 0.21], 0.13), bay([0.18, 0.06], [0.56, 0.06], -0.1))
        }
        "arc-blade" => vec![bay([0.2, 0.04], [0.9, 0.055], 0.13)],
        "heat-cleaver" => vec![bay([0.2, 0.05], [0.88, 0.06], 0.14)],
        "rail-driver" => {
            pair(bay([0.38, 0.205], [0.82, 0.195], 0.12), bay([0.45, 0.06], [0.82, 0.07], -0.1))
        }
        "prism-beam" => {
            pair(bay([-0.16, 0.2], [0.1, 0.23], 0.12), bay([0.24, 0.07], [0.54, 0.03], -0.1))
        }
        "saw-disc" => vec![bay([0.08, 0.36], [0.48, 0.47], 0.14)],
        "glob-launcher" => {
            pair(bay([0.06, 0.27], [0.42, 0.29], 0.14), bay([0.16, 0.1], [0.44, 0.14], -0.1))
        }
        "piston-hammer" => {
            pair(bay([0.2, 0.0], [0.62, 0.0], 0.16), bay([0.2, 0.0], [0.62, 0.0], -0.13))
        }
        "parry-baton" => vec![bay([0.29, 0.02], [0.92, 0.05], 0.11)],
        _ => panic!("{weapon} needs a bay for an ornament"),
    }
}

/// In the weapon's own space.
pub fn fitted(ornament: Ornament, weapon: &str) -> Model {
    let mut model = Model::default();
    for Bay { rear, front, height } in bays(weapon) {
        let size = height.abs();
        let length = (front[0] - rear[0]) / size;
        let onto_root = |point: Vec3| {
            point * size + vec3(rear[0], rear[1].lerp(front[1], point.x / length), 0.0)
        };
        for (material, shape) in ornament(length) {
            model.add(material, shape.scaled(1.0, height.signum(), 1.0).warped(onto_root));
        }
    }
    model
}

/// Fills a length with copies of a motif that is `width` wide about x = 0, squeezed to fit.
fn repeated(length: f32, width: f32, motif: Parts) -> Parts {
    let count = (length / width).round().max(1.0);
    let step = length / count;
    let row = |shape: Shape| {
        shape.scaled(step / width, 1.0, 1.0).row(count as u32, [step, 0.0, 0.0]).at(
            length / 2.0,
            0.0,
            0.0,
        )
    };
    motif.into_iter().map(|(material, shape)| (material, row(shape))).collect()
}

/// An axe's head, shaped as the new moon.
pub fn crescents(length: f32) -> Parts {
    let moon = [
        [-0.95, 0.15, 0.0],
        [-0.6, 1.0, 0.5],
        [0.6, 1.0, 0.5],
        [0.95, 0.15, 0.0],
        [0.45, 0.62, 0.3],
        [-0.45, 0.62, 0.3],
    ];
    let stem = [
        [-0.3, 0.0, 0.0],
        [0.3, 0.0, 0.0],
        [0.08, 0.3, 0.0],
        [0.16, 0.7, 0.0],
        [-0.16, 0.7, 0.0],
        [-0.08, 0.3, 0.0],
    ];
    let motif = vec![
        (METAL.tint(GOLD), slab(&moon, 0.14, 0.04)),
        (GLOSS.tint(0x202878), slab(&stem, 0.1, 0.02)),
        (Material::light("star", 0xd8e4ff, 1.3), ball(0.14, 6).at(0.0, 0.72, 0.0)),
    ];
    repeated(length, 2.0, motif)
}

pub fn icicles(length: f32) -> Parts {
    let crystal = |x: f32, height: f32, degrees: f32| {
        let profile = [[0.1, 0.0, 0.0], [0.17, height * 0.5, 0.0], [0.0, height, 0.0]];
        lathe(&profile, 5).turn_z(degrees).at(x, 0.0, 0.0)
    };
    let ice = Material::light("ice", 0x285888, 1.0).colored(0xffffff).coated();
    let motif = vec![
        (ice.tint(0xe0f4ff), crystal(-0.62, 0.62, 16.0).and(crystal(0.16, 0.74, -14.0))),
        (ice.tint(0x78c0ff), crystal(-0.36, 0.86, 2.0).and(crystal(0.52, 0.6, -38.0))),
        (ice.tint(0xb0e0ff), crystal(-0.12, 1.0, -8.0).and(crystal(0.3, 1.0, -34.0))),
    ];
    repeated(length, 1.9, motif)
}

/// Swept back, in the colours of a sunset.
pub fn neon_fins(length: f32) -> Parts {
    let fin = |x: f32, height: f32| {
        let outline = [
            [0.0, 0.0, 0.0],
            [0.42, 0.0, 0.0],
            [0.16, height * 0.7, 0.2],
            [-0.5, height, 0.0],
            [-0.08, height * 0.5, 0.1],
        ];
        slab(&outline, 0.09, 0.02).at(x, 0.0, 0.0)
    };
    let motif = vec![
        (Material::light("orange", 0xffa040, 1.3), fin(-0.44, 0.66)),
        (Material::light("pink", 0xff38c0, 1.3), fin(0.04, 0.84)),
        (Material::light("cyan", 0x20e0ff, 1.3), fin(0.52, 1.0)),
    ];
    repeated(length, 1.9, motif)
}

pub fn chainsaw(length: f32) -> Parts {
    let tooth = slab(
        &[[-0.2, 0.5, 0.0], [0.12, 0.5, 0.0], [0.19, 1.0, 0.0], [-0.14, 0.8, 0.0]],
        0.07,
        0.015,
    );
    let stripe = brick(0.12, 0.34, 0.17).turn_z(-25.0).at(0.0, 0.42, 0.0);
    let mut parts =
        repeated(length, 0.42, vec![(METAL.tint(STEEL), tooth), (GLOSS.tint(0x181820), stripe)]);
    let bar = [[0.0, 0.0, 0.0], [length, 0.0, 0.1], [length, 0.68, 0.15], [0.0, 0.68, 0.15]];
    parts.push((GLOSS.tint(0xffb810), slab(&bar, 0.15, 0.03)));
    parts
}

/// A folding fan of petals, with a red boss.
pub fn fans(length: f32) -> Parts {
    let petal = [[0.0, 0.0, 0.0], [0.17, 0.72, 0.1], [0.0, 0.9, 0.0], [-0.17, 0.72, 0.1]];
    let petals = |angles: &[f32], depth: f32| {
        let turned = angles.iter().map(|&degrees| slab(&petal, depth, 0.015).turn_z(degrees));
        turned.collect::<Shape>().at(0.0, 0.1, 0.0)
    };
    let motif = vec![
        (GLOSS.tint(0xf8faff), petals(&[-72.0, -24.0, 24.0, 72.0], 0.06)),
        (GLOSS.tint(0x1840c0), petals(&[-48.0, 0.0, 48.0], 0.09)),
        (GLOSS.tint(0xe02838), cylinder(0.2, 0.14, 0.0, 8).outward().at(0.0, 0.24, 0.0)),
    ];
    repeated(length, 1.8, motif)
}

/// Valves and a loose wire, left on from the test bench.
pub fn valves(length: f32) -> Parts {
    let valve = |x: f32, height: f32| {
        lathe(&[[0.15, 0.0, 0.0], [0.15, height, 0.14], [0.0, height, 0.0]], 8).at(x, 0.0, 0.0)
    };
    let bases = cylinder(0.18, 0.36, 0.0, 8).row(2, [0.42, 0.0, 0.0]).at(-0.49, 0.18, 0.0);
    let lead = [[0.06, 0.07, 0.0], [0.1, 0.94, 0.0], [0.8, 0.94, 0.0], [0.66, 0.07, 0.0]];
    let motif = vec![
        (Material::light("valve", 0x50ff98, 1.3), valve(-0.7, 0.72).and(valve(-0.28, 0.98))),
        (METAL.tint(COPPER), bases.and(ball(0.13, 6).at(0.38, 0.55, 0.0))),
        (GLOSS.tint(0xf04030), tube(&lead, 0.05, 0.35, 5)),
        (GLOSS.tint(0xffd840), tube(&[[0.38, 0.05, 0.0], [0.38, 0.5, 0.0]], 0.04, 0.0, 5)),
    ];
    repeated(length, 1.8, motif)
}
