//! Glazed tiles to walk on, round-headed bays behind them, and pipes for platforms.

use super::THEME;
use crate::modelling::*;
use crate::scenery::kit::*;
use crate::scenery::motifs::*;
use crate::scenery::theme::*;

pub const LANE: Lane =
    Lane { deck, panel, eave, platform, platform_end, post, lifter, parapet, railing };

/// Square tiles about the origin, in a faint check.
fn tiling(size: [f32; 2], cell: [f32; 2], color: u32, glaze: fn(u32) -> Material) -> Parts {
    let tile = |(column, row, x, y): (u32, u32, f32, f32)| {
        let tone = if (column + row) % 2 == 0 { 1.0 } else { 0.92 };
        (glaze(shade(color, tone)), pad(cell[0], cell[1], 0.025).at(x, y, 0.0))
    };
    cells(size, cell).map(tile).collect()
}

/// A valve's wheel facing +Z, 1 m in radius.
pub fn handwheel() -> Shape {
    let spokes = strut([0.0, 0.0], [1.0, 0.0], 0.13).ring(5, Shape::turn_z);
    torus(0.9, 0.15, 10).outward().and(spokes).and(dome(0.28, 0.24, 8).outward())
}

/// A pressure gauge facing +Z, 1 m in radius.
pub fn gauge() -> Parts {
    vec![
        (metal(THEME.trace), collar(0.8, 1.0, 0.4, 16).outward()),
        (paint(THEME.paints[1]), cylinder(0.82, 0.2, 0.0, 16).outward()),
        (paint(THEME.dark), card(0.07, 0.16).at(0.0, 0.64, 0.11).ring(8, Shape::turn_z)),
        (paint(THEME.dark), ribbon(&[[-0.1, -0.1], [0.36, 0.36]], 0.1).at(0.0, 0.0, 0.11)),
    ]
}

fn deck(width: f32) -> Parts {
    let mut parts = moved(tiling([width, DECK_DEPTH], [1.0, 0.9], THEME.deck, polish), on_deck);
    let kerb = block(0.99, 0.26, 0.34, 0.11).row(width as u32, [1.0, 0.0, 0.0]);
    parts.push((paint(THEME.lip), kerb.at(0.0, -0.115, 1.6)));
    parts.push((paint(THEME.trace), band(0.13, width, 8).forward().at(0.0, -0.48, 1.58)));
    parts.push((paint(THEME.dark), cylinder(0.17, 0.14, 0.0, 8).forward().at(0.0, -0.48, 1.58)));
    parts
}

/// A barred drain facing +Z.
fn drain(radius: f32, rim: u32) -> Parts {
    let parts = vec![
        (paint(rim), collar(0.76, 1.0, 0.4, 18).outward()),
        (paint(THEME.dark), disc(0.8, 12).at(0.0, 0.0, 0.06)),
        (paint(rim), brick(0.11, 1.5, 0.1).row(3, [0.4, 0.0, 0.0]).at(0.0, 0.0, 0.1)),
    ];
    moved(parts, |shape| shape.sized(radius))
}

fn panel(width: f32, height: f32, face: Face) -> Parts {
    let color = shade(THEME.wall, if face == Face::Other { 1.1 } else { 1.0 });
    // Walls may fill the view, so their tiles are flat.
    let wall = vec![
        (paint(shade(color, 0.72)), card(width, height).at(0.0, 0.0, 0.01)),
        (
            paint(color),
            tiles(card(0.46, 0.46), [2 * width as u32, 2 * height as u32], [0.5, 0.5])
                .at(0.0, 0.0, 0.02),
        ),
    ];
    let run = [[-1.5, -0.3, -0.2], [-1.5, -0.3, 0.2], [1.5, -0.3, 0.2], [1.5, -0.3, -0.2]];
    let feature = match face {
        Face::Vent => drain(0.7, THEME.deck),
        Face::Emblem => vec![
            (paint(THEME.paints[0]), tube(&run, 0.2, 0.2, 8)),
            (paint(THEME.trace), handwheel().sized(0.42).at(0.0, -0.3, 0.45)),
        ],
        _ => Parts::new(),
    };
    [wall, feature].concat()
}

fn eave() -> Parts {
    vec![
        (paint(THEME.paints[0]), band(0.17, 1.0, 8).forward().at(0.0, 0.12, 0.04)),
        (paint(THEME.dark), band(0.19, 0.1, 8).forward().at(0.0, 0.12, 0.04)),
    ]
}

fn platform() -> Parts {
    vec![
        (polish(THEME.deck), platform_top()),
        (paint(THEME.lip), brick(1.0, 0.1, 2.3).at(0.0, -0.05, -0.15)),
        (paint(THEME.trace), band(0.24, 1.0, 12).forward().at(0.0, -0.34, 0.78)),
        (paint(THEME.dark), band(0.255, 0.08, 12).forward().at(0.0, -0.34, 0.78)),
    ]
}

fn platform_end() -> Parts {
    vec![
        (paint(THEME.lip), block(0.26, 0.16, 2.4, 0.07).at(0.0, -0.06, -0.15)),
        (paint(THEME.trace), ball(0.3, 12).at(0.0, -0.36, 0.78)),
        (paint(THEME.paints[0]), handwheel().sized(0.2).at(0.0, -0.36, 1.1)),
    ]
}

fn post() -> Parts {
    vec![
        (paint(THEME.paints[0]), band(0.13, 1.0, 10)),
        (paint(THEME.paints[0]), wire(0.13, 0.06, 10).at(0.0, 0.4, 0.0)),
    ]
}

/// A float.
fn lifter() -> Parts {
    vec![
        (paint(THEME.paints[0]), ball(0.42, 12).at(0.0, -0.38, 0.0)),
        (THEME.light(), band(0.41, 0.07, 12).at(0.0, -0.52, 0.0)),
    ]
}

fn parapet(face: Face) -> Parts {
    let mut parts = moved(tiling([4.0, 2.0], [0.5, 0.5], THEME.bulkhead, paint), |tile| {
        tile.scaled(1.0, 0.85, 1.0).at(0.0, 0.85, 0.0)
    });
    let (count, radius) = if face == Face::Other { (2, 0.95) } else { (1, 1.5) };
    let heads = |shape: Shape| {
        shape.outward().scaled(1.0, 0.72, 1.0).row(count, [2.0, 0.0, 0.0]).at(0.0, 1.7, -0.22)
    };
    parts.extend([
        (paint(THEME.wall), brick(4.0, 1.7, 0.4).at(0.0, 0.85, -0.23)),
        (paint(THEME.deck), block(4.0, 0.16, 0.56, 0.07).at(0.0, 1.74, -0.2)),
        (paint(THEME.wall), heads(cylinder(radius - 0.1, 0.2, 0.0, 16))),
        (paint(THEME.deck), heads(collar(radius - 0.22, radius, 0.36, 16))),
    ]);
    let above = |parts: Parts| moved(parts, |shape| shape.at(0.0, 2.18, -0.08));
    match face {
        Face::Plain => parts.extend(above(drain(0.3, THEME.deck))),
        Face::Other => {}
        Face::Vent => parts.extend(above(moved(gauge(), |shape| shape.sized(0.34)))),
        Face::Emblem => parts.extend([
            (THEME.light(), ball(0.3, 12).at(0.0, 3.1, -0.1)),
            (metal(THEME.trace), cylinder(0.2, 0.16, 0.04, 10).at(0.0, 2.8, -0.1)),
        ]),
    }
    parts
}

fn railing() -> Parts {
    let run = [[-1.6, 0.0, -0.1], [-1.6, 0.75, -0.1], [1.6, 0.75, -0.1], [1.6, 0.0, -0.1]];
    vec![
        (paint(THEME.paints[0]), tube(&run, 0.2, 0.45, 10)),
        (
            paint(THEME.dark),
            cylinder(0.27, 0.12, 0.0, 10).forward().row(2, [0.7, 0.0, 0.0]).at(0.0, 0.75, -0.1),
        ),
        (paint(THEME.trace), handwheel().sized(0.3).at(0.0, 0.75, 0.16)),
    ]
}
