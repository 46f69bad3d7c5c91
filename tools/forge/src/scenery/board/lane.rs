//! Bare boards to walk on, memory cards behind them, and chips for platforms.

use glam::{Vec2, vec2};

use super::THEME;
use crate::modelling::*;
use crate::painting::{Canvas, Ink};
use crate::palette::{GOLD, STEEL};
use crate::scenery::circuit::Board;
use crate::scenery::kit::*;
use crate::scenery::motifs::*;
use crate::scenery::theme::*;

pub const LANE: Lane =
    Lane { deck, panel, eave, platform, platform_end, post, lifter, parapet, railing };

const CIRCUIT: Material = Material::painted("circuit", 1.2).on_sheet(1).pulsing(5.0, 9.0).coated();
/// The atlas is this many metres square.
const ATLAS: f32 = 8.0;
const CHIP: u32 = 0x2c3444;

/// Where on the atlas a panel of this size is painted.
fn corner(size: Vec2) -> Vec2 {
    vec2(8.0 - 2.0 * size.x, 4.0 - 2.0 * size.y)
}

pub fn atlas() -> Canvas {
    let mut canvas = Canvas::from_fn(768, ATLAS, |_| Ink::new(THEME.wall, 0.42, 0.0));
    for size in [vec2(4.0, 2.0), vec2(4.0, 1.0)] {
        for part in Board::paint(&mut canvas, &THEME, THEME.wall, corner(size), size) {
            let body = part.size + vec2(-0.12, 0.08);
            canvas.rectangle(corner(size) + part.centre, body, 0.03, Ink::new(CHIP, 0.4, 0.04));
        }
    }
    canvas
}

/// Three traces under the mask that jog side by side, each ending in a pad.
fn bus(length: f32, jog: f32) -> Shape {
    let end = length / 2.0;
    let half = jog.abs() / 2.0;
    let trace = ribbon(&[[-end, 0.0], [-half, 0.0], [half, jog], [end, jog]], 0.07)
        .and(disc(0.085, 8).at(-end, 0.0, 0.0))
        .and(disc(0.085, 8).at(end, jog, 0.0));
    trace.row(3, [-0.09 * jog.signum(), 0.22, 0.0]).at(0.0, -jog / 2.0, 0.003)
}

fn deck(width: f32) -> Parts {
    let fingers = card(0.09, 0.2).row(5, [0.16, 0.0, 0.0]).row(width as u32, [1.0, 0.0, 0.0]);
    let mut parts = vec![
        (polish(THEME.deck), on_deck(pad(width - 0.02, DECK_DEPTH, 0.025))),
        (paint(THEME.lip), block(width - 0.02, 0.15, 0.24, 0.06).at(0.0, -0.065, 1.6)),
        (paint(THEME.bulkhead), brick(width, 0.28, 0.1).at(0.0, -0.27, 1.58)),
        (metal(GOLD), fingers.at(0.0, -0.3, 1.635)),
    ];
    if width > 2.0 {
        parts.push((polish(shade(THEME.deck, 1.13)), on_deck(bus(3.0, 0.5).at(0.0, 1.45, 0.0))));
    }
    parts
}

fn panel(width: f32, height: f32, face: Face) -> Parts {
    let board = pad(width - 0.03, height - 0.03, 0.04).at(0.0, 0.0, 0.03);
    if face == Face::Other {
        let size = vec2(width, height);
        let uv = |point: glam::Vec3| (corner(size) + size / 2.0 + vec2(point.x, -point.y)) / ATLAS;
        return vec![(CIRCUIT, board.mapped(uv))];
    }
    let mut parts = vec![(paint(THEME.wall), board)];
    match face {
        Face::Vent => parts.extend([
            (
                paint(THEME.paints[0]),
                cylinder(0.42, 0.4, 0.07, 14).outward().row(3, [1.1, 0.0, 0.0]),
            ),
            (metal(STEEL), disc(0.29, 12).row(3, [1.1, 0.0, 0.0]).at(0.0, 0.0, 0.205)),
        ]),
        Face::Emblem => parts.extend([
            (paint(CHIP), block(2.6, 1.0, 0.36, 0.07)),
            (metal(GOLD), tiles(pad(0.17, 0.34, 0.04), [7, 2], [0.35, 1.2]).at(0.0, 0.0, 0.1)),
            (THEME.light(), disc(0.08, 8).at(-1.0, 0.22, 0.185)),
        ]),
        _ if width > 1.0 => {
            let traces = bus(width - 0.9, 0.6 * (height - 0.8)).at(0.0, 0.0, 0.03);
            parts.push((paint(shade(THEME.wall, 1.3)), traces));
        }
        _ => {}
    }
    parts
}

fn eave() -> Parts {
    vec![
        (paint(CHIP), block(1.0, 0.26, 0.3, 0.05).at(0.0, 0.12, 0.0)),
        (metal(GOLD), brick(0.1, 0.16, 0.1).row(2, [0.5, 0.0, 0.0]).at(0.0, -0.06, 0.0)),
    ]
}

fn platform() -> Parts {
    let pin = block(0.24, 0.24, 0.14, 0.04).and(brick(0.09, 0.2, 0.05).at(0.0, -0.19, 0.03));
    vec![
        (polish(0x8894a8), platform_top()),
        (paint(CHIP), brick(1.0, 0.38, 2.26).at(0.0, -0.2, -0.15)),
        (paint(THEME.lip), band(0.07, 1.0, 6).forward().at(0.0, -0.05, 1.0)),
        (metal(GOLD), pin.row(2, [0.5, 0.0, 0.0]).at(0.0, -0.32, 1.02)),
    ]
}

fn platform_end() -> Parts {
    vec![
        (paint(CHIP), block(0.26, 0.34, 2.36, 0.07).at(0.0, -0.24, -0.15)),
        (paint(THEME.lip), block(0.28, 0.14, 2.46, 0.05).at(0.0, -0.05, -0.15)),
    ]
}

/// A header's pair of pins.
fn post() -> Parts {
    vec![
        (metal(0xa89058), band(0.04, 1.0, 6).row(2, [0.16, 0.0, 0.0])),
        (paint(CHIP), block(0.34, 0.18, 0.18, 0.04).at(0.0, 0.3, 0.0)),
    ]
}

fn lifter() -> Parts {
    vec![
        (paint(THEME.paints[0]), cylinder(0.34, 0.5, 0.08, 12).at(0.0, -0.25, 0.0)),
        (THEME.light(), torus(0.26, 0.03, 12).at(0.0, -0.6, 0.0)),
        (THEME.light(), torus(0.15, 0.025, 10).at(0.0, -0.76, 0.0)),
    ]
}

/// A memory card in its slot.
fn parapet(face: Face) -> Parts {
    let top = if face == Face::Other { 1.9 } else { 2.3 };
    let outline = [[-1.88, 0.0], [1.88, 0.0], [1.88, top - 0.6], [1.28, top], [-1.88, top]];
    let raised = paint(shade(THEME.bulkhead, 1.16));
    let mut parts = vec![
        (paint(THEME.bulkhead), cutout(&outline, 0.24, 0.05).at(0.0, 0.0, -0.12)),
        (paint(CHIP), block(4.0, 0.22, 0.5, 0.05).at(0.0, 0.09, -0.1)),
        (paint(CHIP), block(0.26, 1.0, 0.44, 0.07).at(-2.0, 0.5, -0.1)),
        (metal(0xb8a058), card(0.09, 0.14).row(20, [0.17, 0.0, 0.0]).at(0.0, 0.28, 0.004)),
        (metal(GOLD), collar(0.07, 0.13, 0.03, 10).outward().at(-1.6, top - 0.28, 0.0)),
    ];
    match face {
        Face::Plain => parts.push((raised, bus(2.8, 0.6).at(0.0, 1.25, 0.0))),
        Face::Other => parts.push((raised, bus(2.6, -0.4).at(0.0, 1.0, 0.0))),
        Face::Vent => {
            parts.push((raised, pad(0.7, 1.0, 0.05).row(4, [0.85, 0.0, 0.0]).at(0.0, 1.1, 0.05)));
        }
        Face::Emblem => {
            let diode = [[0.36, 0.0, 0.0], [0.3, 0.08, 0.0], [0.3, 0.8, 0.28], [0.0, 0.8, 0.0]];
            parts.extend([
                (THEME.light(), lathe(&diode, 14).at(0.0, 2.6, 0.0)),
                (metal(STEEL), band(0.035, 1.3, 6).row(2, [0.26, 0.0, 0.0]).at(0.0, 2.0, 0.03)),
            ]);
        }
    }
    parts
}

/// A resistor, on its own leads.
fn railing() -> Parts {
    let leads = [[-1.75, 0.0, -0.1], [-1.75, 0.85, -0.1], [1.75, 0.85, -0.1], [1.75, 0.0, -0.1]];
    let along = |shape: Shape| shape.forward().at(0.0, 0.85, -0.1);
    vec![
        (metal(0x8894a8), tube(&leads, 0.05, 0.3, 6)),
        (paint(0x3c70b0), along(cylinder(0.22, 1.5, 0.15, 12))),
        (paint(CHIP), along(band(0.225, 0.12, 12).row(3, [0.0, 0.3, 0.0]))),
    ]
}
