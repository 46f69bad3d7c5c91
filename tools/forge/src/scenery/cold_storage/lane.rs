//! Hexagons to walk on, gabled lockers behind them, and shelves of ice for platforms.

use super::THEME;
use crate::modelling::*;
use crate::scenery::kit::*;
use crate::scenery::motifs::*;
use crate::scenery::theme::*;

pub const LANE: Lane =
    Lane { deck, panel, eave, platform, platform_end, post, lifter, parapet, railing };

const SNOW: Material = Material::plastic("snow", 0.7).colored(THEME.lip);

/// Icicles along a width, hanging from y = 0.
pub fn icicles(width: f32, longest: f32) -> Shape {
    let icicle = |(column, _, x, _): (u32, u32, f32, f32)| {
        let length = longest * [0.5, 1.0, 0.35, 0.7, 0.3, 0.85, 0.45][column as usize % 7];
        lathe(&[[0.0, -length, 0.0], [0.085, 0.0, 0.0]], 5).at(x, 0.0, 0.0)
    };
    cells([width, 1.0], [0.25, 1.0]).map(icicle).collect()
}

/// A roll of snow with a scalloped underside. Its top is y = 0.
fn drift(width: f32) -> Shape {
    let lump = ball(1.0, 6).scaled(0.32, 0.13, 0.13).at(0.0, -0.13, 0.02);
    block(width + 0.04, 0.15, 0.3, 0.07)
        .at(0.0, -0.06, 0.0)
        .and(lump.row(2 * width as u32, [0.5, 0.0, 0.0]))
}

fn deck(width: f32) -> Parts {
    let mut parts = vec![
        (polish(shade(THEME.deck, 0.9)), on_deck(card(width, DECK_DEPTH).at(0.0, 0.0, -0.003))),
        (SNOW, drift(width).at(0.0, 0.0, 1.6)),
        (paint(THEME.trace), icicles(width, 0.6).at(0.0, -0.18, 1.62)),
    ];
    for (_, row, x, y) in cells([width, 4.33], [1.0, 0.866]) {
        let hexagon = disc(0.55, 6).turn_z(30.0);
        let half = cutout(&[[0.0, 0.55], [0.0, -0.55], [0.476, -0.275], [0.476, 0.275]], 0.0, 0.0);
        let tile = if row % 2 == 0 { hexagon } else { half.at(-0.5, 0.0, 0.0).both_ends() };
        parts.push((polish(THEME.deck), on_deck(tile.at(x, y, 0.0))));
    }
    parts
}

/// Six arms with barbs, facing +Z.
pub fn snowflake(radius: f32, thickness: f32) -> Shape {
    let barb = |at: f32, long: f32| {
        struts(&[[-long, at + long * 0.6], [0.0, at], [long, at + long * 0.6]], thickness)
    };
    let arm = strut([0.0, 0.0], [0.0, 1.0], thickness).and(barb(0.45, 0.24)).and(barb(0.74, 0.15));
    arm.ring(6, Shape::turn_z).sized(radius)
}

/// Drawers.
fn panel(width: f32, height: f32, face: Face) -> Parts {
    let cell = match face {
        Face::Plain => [width.min(2.0), 1.0],
        Face::Other => [1.0, height],
        Face::Vent | Face::Emblem => [width, height],
    };
    let each =
        |shape: Shape| tiles(shape, [(width / cell[0]) as u32, (height / cell[1]) as u32], cell);
    let door = (
        paint(THEME.wall),
        each(block(cell[0] - 0.04, cell[1] - 0.04, 0.3, 0.13).at(0.0, 0.0, -0.06)),
    );
    let front = |shape: Shape| each(shape.at(0.0, 0.0, 0.13));
    let fittings = match face {
        Face::Plain => vec![(paint(THEME.deck), front(pad(0.5, 0.12, 0.04)))],
        Face::Other => vec![(paint(THEME.deck), front(pad(0.12, 0.4, 0.04).at(0.22, 0.0, 0.0)))],
        Face::Vent => vec![
            (paint(THEME.dark), front(disc(0.56, 6).row(3, [1.2, 0.0, 0.0]))),
            (THEME.light(), front(card(0.4, 0.06).row(3, [1.2, 0.0, 0.0]).at(0.0, 0.0, 0.01))),
        ],
        Face::Emblem => vec![(paint(THEME.deck), front(snowflake(0.7, 0.07)))],
    };
    [vec![door], fittings].concat()
}

fn eave() -> Parts {
    vec![
        (paint(THEME.bulkhead), block(1.04, 0.24, 0.3, 0.1).at(0.0, 0.1, 0.0)),
        (paint(THEME.trace), icicles(1.0, 0.4)),
    ]
}

fn platform() -> Parts {
    vec![
        (polish(THEME.deck), platform_top()),
        (paint(0x68a8d8), brick(1.0, 0.32, 2.2).at(0.0, -0.17, -0.15)),
        (SNOW, drift(1.0).scaled(1.0, 0.8, 0.8).at(0.0, 0.0, 0.98)),
        (paint(THEME.trace), icicles(1.0, 0.5).at(0.0, -0.3, 0.88)),
    ]
}

fn platform_end() -> Parts {
    vec![(SNOW, pillow(0.34, 0.3, 2.44, 0.15).at(0.0, -0.12, -0.15))]
}

/// Crystals, one on another.
fn post() -> Parts {
    let crystal = [[0.06, -0.5, 0.0], [0.17, 0.25, 0.0], [0.06, 0.5, 0.0]];
    vec![(paint(0x6898d0), lathe(&crystal, 6))]
}

fn lifter() -> Parts {
    let crystal = [[0.0, -1.0, 0.0], [0.3, -0.35, 0.0], [0.22, 0.0, 0.0]];
    vec![
        (paint(THEME.trace), lathe(&crystal, 6)),
        (THEME.light(), torus(0.36, 0.03, 6).at(0.0, -0.45, 0.0)),
    ]
}

fn locker(width: f32, height: f32) -> Parts {
    let half = width / 2.0 - 0.02;
    let eaves = height - half * 0.58;
    let outline = [[-half, 0.0], [half, 0.0], [half, eaves], [0.0, height], [-half, eaves]];
    let roof = [[-half, eaves, 0.0], [0.0, height + 0.04, 0.0], [half, eaves, 0.0]];
    vec![
        (paint(THEME.bulkhead), cutout(&outline, 0.6, 0.12).at(0.0, 0.0, -0.3)),
        (SNOW.tint(0xb8c0e0), tube(&roof, 0.1, 0.2, 6).scaled(1.0, 1.0, 3.4).at(0.0, 0.0, -0.3)),
        (paint(shade(THEME.bulkhead, 1.2)), pad(0.1, 0.5, 0.04).at(half - 0.3, 0.95, 0.04)),
    ]
}

fn parapet(face: Face) -> Parts {
    let lockers = |count: u32, height: f32| {
        let width = 4.0 / count as f32;
        moved(locker(width, height), |shape| shape.row(count, [width, 0.0, 0.0]))
    };
    let with = |parts: Parts, material, shape| [parts, vec![(material, shape)]].concat();
    match face {
        Face::Plain => lockers(2, 2.5),
        Face::Other => lockers(3, 2.15),
        Face::Vent => with(
            lockers(2, 2.5),
            paint(THEME.wall),
            disc(0.36, 6).turn_z(30.0).row(2, [2.0, 0.0, 0.0]).at(0.0, 1.7, 0.004),
        ),
        Face::Emblem => {
            with(lockers(1, 3.3), THEME.light(), snowflake(0.42, 0.08).at(0.0, 2.45, 0.02))
        }
    }
}

/// A fence of ice.
fn railing() -> Parts {
    let spike = |(column, _, x, _): (u32, u32, f32, f32)| {
        let height = [0.7, 1.2, 0.55, 0.9, 1.35, 0.6, 1.0][column as usize % 7];
        let outline = [
            [-0.16, -0.1],
            [0.16, -0.1],
            [0.2, height - 0.25],
            [0.0, height],
            [-0.2, height - 0.25],
        ];
        cutout(&outline, 0.3, 0.09).turn_z((column % 3) as f32 * 11.0 - 11.0).at(x, 0.0, -0.15)
    };
    vec![(paint(0x5880c0), cells([3.5, 1.0], [0.5, 1.0]).map(spike).collect())]
}
