//! What the player uses.
//! These look the same in every sector, in the player's white, and stand on their origin.

use super::theme::{METAL, PLASTIC};
use crate::modelling::*;
use crate::palette::*;

const CASING: Material = Material::plastic("casing", 0.34).coated();

pub fn fixtures() -> Model {
    let mut model = Model::default();
    door(&mut model);
    repair_station(&mut model);

    model.piece("pedestal");
    let dais = [[0.85, 0.0, 0.0], [0.8, 0.1, 0.03], [0.6, 0.1, 0.0], [0.58, 0.05, 0.0]];
    model.add(CASING.tint(WHITE), lathe(&dais, 28));
    model.add(PLASTIC.tint(INK), cylinder(0.6, 0.12, 0.0, 20));
    model.add(Material::light("glow", 0x20d8ff, 1.6), torus(0.5, 0.02, 24).at(0.0, 0.06, 0.0));

    model.piece("hatch");
    model.add(
        PLASTIC.tint(GRAPHITE),
        lathe(
            &[
                [0.72, 0.0, 0.0],
                [0.68, 0.06, 0.02],
                [0.52, 0.06, 0.0],
                [0.5, 0.02, 0.0],
                [0.0, 0.02, 0.0],
            ],
            20,
        ),
    );
    model.add(
        Material::light("hazard", 0xff4808, 1.2),
        brick(0.7, 0.01, 0.05).row(4, [0.0, 0.0, 0.18]).at(0.0, 0.025, 0.0),
    );
    model
}

/// The frame, a leaf that slides into each jamb, and the lights of a shut and of an open door.
fn door(model: &mut Model) {
    model.piece("door");
    let arch = [
        [-1.2, 0.0, 0.0],
        [-0.78, 0.0, 0.0],
        [-0.78, 2.55, 0.45],
        [0.78, 2.55, 0.45],
        [0.78, 0.0, 0.0],
        [1.2, 0.0, 0.0],
        [1.2, 3.0, 0.75],
        [-1.2, 3.0, 0.75],
    ];
    model.add(CASING.tint(WHITE), slab(&arch, 0.7, 0.08));
    model.add(PLASTIC.tint(INK), block(2.1, 2.7, 0.2, 0.08).at(0.0, 1.3, -0.3));
    model.add(PLASTIC.tint(GRAPHITE), pillow(0.6, 0.55, 0.9, 0.1).at(1.02, 0.24, 0.0).both_ends());
    model.add(PLASTIC.tint(GRAPHITE), pillow(1.0, 0.36, 0.84, 0.1).at(0.0, 2.82, 0.0));
    model.add(PLASTIC.tint(INK), block(0.16, 1.2, 0.74, 0.04).at(0.99, 1.45, 0.0).both_ends());
    model.add(METAL.tint(GOLD), brick(0.12, 0.04, 0.6).row(6, [0.24, 0.0, 0.0]).at(0.0, 0.01, 0.3));

    model.piece("door-leaf");
    model.add(PLASTIC.tint(GRAPHITE), block(0.8, 2.6, 0.14, 0.04).at(-0.4, 1.3, 0.0));
    model.add(
        CASING.tint(AMBER),
        block(0.5, 0.14, 0.18, 0.03).turn_z(-30.0).row(3, [0.0, 0.3, 0.0]).at(-0.38, 1.3, 0.0),
    );

    let lamps = || {
        block(0.07, 1.05, 0.77, 0.02)
            .at(0.99, 1.45, 0.0)
            .both_ends()
            .and(block(0.66, 0.12, 0.87, 0.04).at(0.0, 2.82, 0.0))
    };
    model.piece("door-shut");
    model.add(Material::light("hazard", 0xff4808, 1.2), lamps());
    model.piece("door-open");
    model.add(Material::light("glow", 0x20d8ff, 1.6), lamps());
    // Arches that shrink and dim, as if a lit tunnel ran back from the door.
    for (step, name, strength) in
        [(0.0, "tunnel-near", 2.0), (1.0, "tunnel-middle", 0.9), (2.0, "tunnel-far", 0.4)]
    {
        let x = 0.68 - step * 0.18;
        let y = 2.42 - step * 0.3;
        let arch =
            tube(&[[-x, 0.0, 0.0], [-x, y, 0.0], [x, y, 0.0], [x, 0.0, 0.0]], 0.035, x * 0.55, 6);
        model.add(Material::light(name, 0x30e0ff, strength), arch.at(0.0, 0.0, -0.18));
    }
}

fn repair_station(model: &mut Model) {
    let mending = Material::light("repair", 0x30f070, 1.4);
    model.piece("repair-station");
    model.add(PLASTIC.tint(GRAPHITE), pillow(1.5, 0.3, 1.0, 0.08).at(0.0, 0.12, 0.0));
    model.add(CASING.tint(WHITE), pillow(1.2, 1.95, 0.7, 0.24).at(0.0, 1.2, 0.0));
    model.add(CASING.tint(INK), pillow(0.86, 0.86, 0.2, 0.1).at(0.0, 1.55, 0.3));
    model.add(mending, block(0.56, 0.18, 0.06, 0.025).crossed().at(0.0, 1.55, 0.4));
    model.add(CASING.tint(0x2fd060), block(0.8, 0.3, 0.2, 0.06).at(0.0, 0.8, 0.32));
    model.add(
        PLASTIC.tint(INK),
        brick(0.08, 0.16, 0.02).row(4, [0.16, 0.0, 0.0]).at(0.0, 0.8, 0.42),
    );
    let tanks = |shape: Shape| shape.at(0.7, 0.85, 0.0).both_ends();
    model.add(mending, tanks(cylinder(0.12, 0.7, 0.0, 12)));
    model.add(METAL.tint(STEEL), tanks(cylinder(0.16, 0.16, 0.04, 12).row(2, [0.0, 0.8, 0.0])));
    model.add(
        PLASTIC.tint(GRAPHITE),
        tanks(tube(&[[0.0, 0.45, 0.0], [0.1, 1.05, 0.0], [-0.2, 1.05, 0.0]], 0.045, 0.2, 8)),
    );
}
