//! Riveted plates on firebrick, battlements behind them, and girders for platforms.

use super::THEME;
use crate::modelling::*;
use crate::scenery::kit::*;
use crate::scenery::motifs::*;
use crate::scenery::theme::*;

pub const LANE: Lane =
    Lane { deck, panel, eave, platform, platform_end, post, lifter, parapet, railing };

/// Black and yellow stripes along the front of an edge.
fn warning(width: f32, y: f32, z: f32) -> Parts {
    let stripe = card(0.25, 0.2).warped(|point| point.with_x(point.x + point.y));
    vec![
        (paint(THEME.lip), block(width, 0.28, 0.24, 0.04).at(0.0, y, z)),
        (paint(THEME.dark), stripe.row(2 * width as u32, [0.5, 0.0, 0.0]).at(0.0, y, z + 0.123)),
    ]
}

fn deck(width: f32) -> Parts {
    let across = width.min(2.0);
    let plates = |shape: Shape| on_deck(shape.row((width / across) as u32, [across, 0.0, 0.0]));
    let rivets = tiles(rivet(0.06), [2, 2], [across - 0.4, DECK_DEPTH - 0.6]);
    let parts = vec![
        (polish(THEME.deck), plates(pad(across - 0.02, DECK_DEPTH, 0.03))),
        (metal(THEME.trace), plates(rivets)),
    ];
    [parts, warning(width, -0.13, 1.6)].concat()
}

/// Courses of 0.5 m in a running bond, about the origin.
fn brickwork(width: f32, height: f32, color: u32) -> Parts {
    let mut parts = Parts::new();
    for (column, row, x, y) in cells([width, height], [1.0, 0.5]) {
        let tone = paint(shade(color, [1.0, 0.92, 1.07][((column * 5 + row * row) % 3) as usize]));
        let mut lay = |x: f32, long: f32| parts.push((tone, pad(long, 0.5, 0.045).at(x, y, 0.03)));
        match (row % 2, x + 1.0 > width / 2.0) {
            (0, _) => lay(x, 1.0),
            (_, false) => lay(x + 0.5, 1.0),
            (_, true) => {
                [-1.0, 1.0].into_iter().for_each(|end| lay(end * (width / 2.0 - 0.25), 0.5))
            }
        }
    }
    parts
}

/// The barred mouth of a firebox, standing on the origin.
fn firebox() -> Parts {
    let mouth = |half: f32| {
        [[-half, 0.0], [half, 0.0], [half * 0.72, half * 1.1], [-half * 0.72, half * 1.1]]
    };
    vec![
        (metal(THEME.bulkhead), cutout(&mouth(1.25), 0.24, 0.06)),
        (THEME.light(), cutout(&mouth(0.85), 0.02, 0.0).at(0.0, 0.2, 0.12)),
        (paint(THEME.dark), pad(0.19, 1.05, 0.05).row(7, [0.26, 0.0, 0.0]).at(0.0, 0.68, 0.19)),
    ]
}

fn panel(width: f32, height: f32, face: Face) -> Parts {
    let feature = match face {
        Face::Vent => moved(firebox(), |shape| shape.at(0.0, -0.8, 0.0)),
        Face::Emblem => vec![
            (metal(THEME.bulkhead), block(3.0, 1.4, 0.2, 0.06)),
            (metal(THEME.wall), strut([-1.3, -0.5], [1.3, 0.5], 0.1).both_ends().at(0.0, 0.0, 0.1)),
            (metal(THEME.trace), tiles(rivet(0.08), [6, 2], [0.54, 1.1]).at(0.0, 0.0, 0.1)),
        ],
        _ => Parts::new(),
    };
    let tone = if face == Face::Other { 0.9 } else { 1.0 };
    [brickwork(width, height, shade(THEME.wall, tone)), feature].concat()
}

fn eave() -> Parts {
    vec![
        (metal(THEME.bulkhead), block(1.0, 0.34, 0.26, 0.04).at(0.0, 0.14, 0.0)),
        (metal(THEME.trace), rivet(0.07).row(2, [0.5, 0.0, 0.0]).at(0.0, 0.14, 0.13)),
    ]
}

fn platform() -> Parts {
    let tooth = [[-0.5, 0.0], [0.5, 0.0], [0.5, -0.2], [0.25, -0.42], [-0.25, -0.42], [-0.5, -0.2]];
    vec![
        (polish(THEME.deck), platform_top()),
        (paint(THEME.dark), brick(1.0, 0.3, 2.2).at(0.0, -0.16, -0.15)),
        (paint(THEME.lip), brick(1.0, 0.12, 0.16).at(0.0, -0.05, 1.0)),
        (metal(THEME.bulkhead), cutout(&tooth, 0.1, 0.03).at(0.0, -0.1, 0.98)),
        (metal(THEME.trace), rivet(0.08).at(0.0, -0.3, 1.03)),
    ]
}

fn platform_end() -> Parts {
    vec![(paint(THEME.lip), block(0.24, 0.36, 2.44, 0.05).at(0.0, -0.16, -0.15))]
}

/// An I-beam.
fn post() -> Parts {
    vec![
        (metal(THEME.wall), brick(0.26, 1.0, 0.05)),
        (metal(THEME.bulkhead), brick(0.06, 1.0, 0.22).row(2, [0.3, 0.0, 0.0])),
        (metal(THEME.trace), rivet(0.05).row(2, [0.0, 0.5, 0.0]).at(0.0, 0.0, 0.025)),
    ]
}

/// A burner.
fn lifter() -> Parts {
    let bell = [[0.0, -0.5, 0.0], [0.38, -0.55, 0.02], [0.2, -0.15, 0.1], [0.24, 0.0, 0.0]];
    let flame = [[0.0, -1.0, 0.0], [0.2, -0.62, 0.08], [0.18, -0.5, 0.0]];
    vec![(metal(THEME.bulkhead), lathe(&bell, 12)), (THEME.light(), lathe(&flame, 8))]
}

fn parapet(face: Face) -> Parts {
    let merlon = [[-0.72, 0.0], [0.72, 0.0], [0.45, 0.62], [-0.45, 0.62]];
    let buttress = [[-0.34, 0.0], [0.34, 0.0], [0.16, 2.15], [-0.16, 2.15]];
    let iron = paint(shade(THEME.bulkhead, 0.8));
    let mut parts = vec![
        (
            paint(THEME.bulkhead),
            block(1.98, 1.9, 0.5, 0.05).row(2, [2.0, 0.0, 0.0]).at(0.0, 0.95, -0.25),
        ),
        (iron, cutout(&merlon, 0.5, 0.06).row(2, [2.0, 0.0, 0.0]).at(0.0, 1.88, -0.25)),
        (iron, cutout(&buttress, 0.7, 0.06).at(-2.0, 0.0, -0.2)),
        (metal(THEME.deck), tiles(rivet(0.055), [8, 2], [0.48, 1.5]).at(0.0, 0.95, 0.0)),
    ];
    match face {
        Face::Plain => {}
        Face::Other => parts.push((iron, pad(4.0, 0.26, 0.05).at(0.0, 1.25, 0.05))),
        Face::Vent => {
            parts.push((iron, pad(0.3, 0.9, 0.06).row(6, [0.5, 0.0, 0.0]).at(0.0, 0.95, 0.06)));
        }
        Face::Emblem => parts.extend([
            (paint(THEME.dark), brick(0.14, 1.0, 0.14).at(0.0, 2.1, -0.1)),
            (THEME.light(), band(0.24, 0.5, 8).at(0.0, 2.85, 0.0)),
            (paint(THEME.dark), brick(0.05, 0.5, 0.05).at(0.26, 2.85, 0.0).ring(6, Shape::turn_y)),
            (paint(THEME.dark), cone(0.44, 0.3, 8).at(0.0, 3.08, 0.0)),
            (paint(THEME.dark), cylinder(0.32, 0.1, 0.0, 8).at(0.0, 2.58, 0.0)),
        ]),
    }
    parts
}

/// A chain between two bollards.
fn railing() -> Parts {
    let link = |index: i32| {
        let x = index as f32 * 0.36;
        let link = torus(0.12, 0.04, 6).scaled(1.7, 1.0, 1.0).turn_x(90.0 * index as f32);
        link.turn_z(x * 15.0).at(x, 0.5 + 0.14 * x * x, -0.1)
    };
    let bollard = block(0.3, 1.05, 0.3, 0.07).flared(-0.3).at(1.72, 0.52, -0.1);
    vec![
        (metal(THEME.deck), (-4..=4).map(link).collect()),
        (paint(THEME.bulkhead), bollard.both_ends()),
    ]
}
