//! Laminations to walk on, transformers behind them, and trusses for platforms.

use super::THEME;
use crate::modelling::*;
use crate::scenery::kit::*;
use crate::scenery::motifs::*;
use crate::scenery::theme::*;

pub const LANE: Lane =
    Lane { deck, panel, eave, platform, platform_end, post, lifter, parapet, railing };

/// A stack of porcelain skirts, 1 m tall, standing on the origin.
pub fn insulator(skirts: u32, radius: f32, sides: u32) -> Shape {
    let pitch = 1.0 / skirts as f32;
    let skirt = [[radius * 0.4, 0.0, 0.0], [radius, pitch * 0.2, 0.0], [radius * 0.4, pitch, 0.0]];
    lathe(&skirt, sides).row(skirts, [0.0, pitch, 0.0]).at(0.0, 0.5 - pitch / 2.0, 0.0)
}

/// Turns of copper round Y, about the origin.
pub fn winding(radius: f32, height: f32, turns: u32, sides: u32) -> Shape {
    let pitch = height / turns as f32;
    wire(radius, pitch / 2.0, sides).row(turns, [0.0, pitch, 0.0])
}

/// The sign for high voltage, 2 m tall.
fn bolt() -> Shape {
    let outline =
        [[0.35, 1.0], [-0.5, -0.15], [-0.05, -0.15], [-0.35, -1.0], [0.5, 0.2], [0.05, 0.2]];
    cutout(&outline, 0.08, 0.0)
}

fn deck(width: f32) -> Parts {
    let plank = |(_, row, _, y): (u32, u32, f32, f32)| {
        let tone = [1.0, 0.94, 1.03][row as usize % 3];
        (polish(shade(THEME.deck, tone)), on_deck(pad(width, 0.75, 0.015).at(0.0, y, 0.0)))
    };
    let mut parts: Parts = cells([width, DECK_DEPTH], [width, 0.75]).map(plank).collect();
    let clamps = block(0.2, 0.4, 0.2, 0.06).row(width as u32, [1.0, 0.0, 0.0]);
    parts.extend([
        (paint(THEME.lip), brick(width, 0.08, 0.2).at(0.0, -0.03, 1.59)),
        (
            metal(THEME.trace),
            band(0.065, width, 6).forward().row(2, [0.0, 0.15, 0.0]).at(0.0, -0.24, 1.64),
        ),
        (paint(THEME.lip), clamps.at(0.0, -0.24, 1.64)),
    ]);
    parts
}

/// Upright cooling fins, about the origin.
fn fins(width: f32, height: f32, depth: f32) -> Shape {
    pad(0.25, height, depth).row((width * 3.0) as u32, [1.0 / 3.0, 0.0, 0.0]).at(0.0, 0.0, depth)
}

fn panel(width: f32, height: f32, face: Face) -> Parts {
    let case = (paint(THEME.wall), pad(width - 0.03, height - 0.03, 0.04).at(0.0, 0.0, 0.02));
    let raised = paint(shade(THEME.wall, 1.2));
    let feature = match face {
        Face::Plain => vec![(raised, fins(width - 0.3, height - 0.3, 0.1))],
        Face::Other => vec![(
            raised,
            truss(width - 0.3, height - 0.4, 4 / height as u32, 0.07).at(0.0, 0.0, 0.02),
        )],
        Face::Vent => vec![
            (
                metal(shade(THEME.trace, 0.8)),
                winding(0.5, 2.6, 13, 10).forward().scaled(1.0, 1.0, 0.5),
            ),
            (paint(THEME.dark), block(0.3, 1.4, 0.6, 0.08).row(2, [2.9, 0.0, 0.0])),
        ],
        Face::Emblem => vec![
            (
                paint(THEME.dark),
                slab(&polygon(3, 1.0, 0.15), 0.14, 0.04).turn_z(90.0).at(0.0, -0.25, 0.0),
            ),
            (THEME.light(), bolt().sized(0.42).at(0.0, -0.18, 0.07)),
        ],
    };
    [vec![case], feature].concat()
}

fn eave() -> Parts {
    vec![(metal(THEME.paints[1]), truss(1.0, 0.3, 2, 0.035).at(0.0, 0.1, 0.1))]
}

fn platform() -> Parts {
    vec![
        (polish(THEME.deck), platform_top()),
        (paint(THEME.lip), brick(1.0, 0.09, 2.3).at(0.0, -0.045, -0.15)),
        (metal(THEME.trace), truss(1.0, 0.42, 1, 0.05).row(2, [0.0, 0.0, 1.9]).at(0.0, -0.34, 0.0)),
    ]
}

fn platform_end() -> Parts {
    vec![
        (paint(THEME.lip), block(0.24, 0.12, 2.36, 0.04).at(0.0, -0.045, -0.15)),
        (paint(THEME.lip), insulator(4, 0.17, 8).scaled(1.0, 0.6, 1.0).at(0.0, -0.68, 0.95)),
    ]
}

fn post() -> Parts {
    vec![(metal(THEME.paints[1]), truss(1.0, 0.34, 2, 0.026).turn_z(90.0))]
}

/// An electromagnet.
fn lifter() -> Parts {
    vec![
        (metal(THEME.trace), winding(0.26, 0.6, 5, 10).at(0.0, -0.3, 0.0)),
        (THEME.light(), ball(0.2, 8).at(0.0, -0.68, 0.0)),
    ]
}

/// A transformer, with bushings for horns.
fn parapet(face: Face) -> Parts {
    let top = if face == Face::Other { 1.7 } else { 2.05 };
    let raised = paint(shade(THEME.bulkhead, 1.1));
    let bushing = |lean: f32| {
        insulator(4, 0.24, 8).scaled(1.0, 0.75, 1.0).turn_z(-lean * 16.0).at(
            lean * 1.15,
            top,
            -0.35,
        )
    };
    let tip = |lean: f32| ball(0.12, 6).at(lean * 1.37, top + 0.8, -0.35);
    let leans: &[f32] = if face == Face::Plain { &[-1.0, 0.0, 1.0] } else { &[-1.0, 1.0] };
    let mut parts = vec![
        (paint(THEME.bulkhead), block(3.6, top, 0.7, 0.12).at(0.0, top / 2.0, -0.35)),
        (paint(THEME.wall), block(3.8, 0.18, 0.86, 0.06).at(0.0, top, -0.35)),
        (paint(THEME.dark), brick(4.0, 0.9, 0.3).at(0.0, 0.45, -0.4)),
        (paint(0xb0b0b8), leans.iter().copied().map(bushing).collect()),
        (metal(THEME.trace), leans.iter().copied().map(tip).collect()),
    ];
    match face {
        Face::Plain | Face::Vent => {
            let pair = fins(0.7, 1.4, 0.06).row(2, [2.5, 0.0, 0.0]);
            parts.push((raised, pair.at(0.0, 1.0, 0.0)));
        }
        Face::Other => parts.push((raised, bolt().sized(0.5).at(0.0, 0.85, 0.0))),
        Face::Emblem => {
            let arc = lightning([-1.37, top + 0.8], [1.37, top + 0.8], 0.045, 3);
            parts.push((THEME.blaze(), arc.at(0.0, 0.0, -0.35)));
        }
    }
    parts
}

fn railing() -> Parts {
    vec![(metal(THEME.paints[1]), truss(3.8, 0.9, 4, 0.04).at(0.0, 0.5, -0.1))]
}
