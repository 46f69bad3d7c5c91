//! The pieces that every kit has, by the names and on the origins that the stage expects.

use super::motifs::{pad, tiles};
use super::theme::{Theme, paint, polish_sheet};
use crate::modelling::*;

/// Painted shapes that are not yet a piece.
pub type Parts = Vec<(Material, Shape)>;

/// A deck runs from z = -3 to z = 1.5, and its lip lies along z = 1.6.
pub const DECK_DEPTH: f32 = 4.5;
pub const DECK_MIDDLE: f32 = -0.75;
/// From one pylon to the next.
pub const BAY: f32 = 18.0;
/// Bays stack. Each runs from y = -6 to y = 14.
pub const BAY_HEIGHT: f32 = 20.0;
pub const BAY_MIDDLE: f32 = 4.0;
/// The stage slides a `-flow` piece down by this much, over and over.
pub const FLOW_PERIOD: f32 = 0.125;

/// What a wall panel shows. Only the largest have a feature.
#[derive(Clone, Copy, PartialEq)]
pub enum Face {
    Plain,
    Other,
    Vent,
    Emblem,
}

/// How a sector draws its lane. Each shape is centred on x = 0.
pub struct Lane {
    /// By its width. Its top is y = 0.
    pub deck: fn(f32) -> Parts,
    /// By its width and height, about the origin and facing +Z.
    pub panel: fn(f32, f32, Face) -> Parts,
    /// 1 m of trim that hangs from y = 0, under the front of a ceiling.
    pub eave: fn() -> Parts,
    /// 1 m of platform. Its top is y = 0, from z = -1.3 to z = 1.
    pub platform: fn() -> Parts,
    pub platform_end: fn() -> Parts,
    /// 1 m of a platform's leg, about the origin.
    pub post: fn() -> Parts,
    /// What holds up a platform that has no legs. It hangs from y = 0.
    pub lifter: fn() -> Parts,
    /// 4 m that stand on y = 0, with the face at z = 0 for shadows and marks to fall on.
    /// The emblem is a lamp, at about y = 2.6.
    pub parapet: fn(Face) -> Parts,
    pub railing: fn() -> Parts,
}

pub fn moved(parts: Parts, change: impl Fn(Shape) -> Shape) -> Parts {
    parts.into_iter().map(|(material, shape)| (material, change(shape))).collect()
}

pub fn piece(model: &mut Model, name: &str, parts: Parts) {
    model.piece(name);
    for (material, shape) in parts {
        model.add(material, shape);
    }
}

/// A piece's origin is the top left corner of the cells that it fills.
pub fn lane(theme: &Theme, lane: &Lane) -> Model {
    let mut model = Model::default();
    model.add_maps(polish_sheet());
    let mapped = |parts| moved(parts, |shape: Shape| shape.box_mapped(1.0));
    let mut add = |name: &str, parts: Parts, x: f32, y: f32| {
        piece(&mut model, name, moved(parts, |shape| shape.at(x, y, 0.0)));
    };
    let columns = [
        ("4a", 4.0, Face::Plain),
        ("4b", 4.0, Face::Other),
        ("2", 2.0, Face::Plain),
        ("1", 1.0, Face::Plain),
    ];
    for (name, width, face) in columns {
        let bed = brick(width, 0.36, DECK_DEPTH + 0.1).at(0.0, -0.22, DECK_MIDDLE);
        let deck = [(lane.deck)(width), vec![(paint(theme.dark), bed)]].concat();
        add(&format!("deck-{name}"), mapped(deck), width / 2.0, 0.0);
        for height in [2.0, 1.0] {
            let panel = (lane.panel)(width, height, face);
            add(&format!("panel-{name}x{height}"), panel, width / 2.0, -height / 2.0);
        }
    }
    add("panel-4cx2", (lane.panel)(4.0, 2.0, Face::Vent), 2.0, -1.0);
    add("panel-4dx2", (lane.panel)(4.0, 2.0, Face::Emblem), 2.0, -1.0);
    add("eave", (lane.eave)(), 0.5, 0.0);
    add("platform", mapped((lane.platform)()), 0.5, 0.0);
    add("platform-end", (lane.platform_end)(), 0.0, 0.0);
    add("post", (lane.post)(), 0.0, -0.5);
    add("lifter", (lane.lifter)(), 0.0, 0.0);
    let parapets =
        [("a", Face::Plain), ("b", Face::Other), ("vent", Face::Vent), ("lamp", Face::Emblem)];
    for (name, face) in parapets {
        add(&format!("parapet-{name}"), (lane.parapet)(face), 2.0, 0.0);
    }
    add("railing", (lane.railing)(), 2.0, 0.0);
    plain_pieces(&mut model, theme);
    model
}

/// What the stage stretches, or only tints.
fn plain_pieces(model: &mut Model, theme: &Theme) {
    let mut add = |name: &str, material, shape| piece(model, name, vec![(material, shape)]);
    let dark = paint(theme.dark);
    add("core", dark, brick(1.0, 0.98, 4.33).at(0.5, -0.51, -0.835));
    add("post-foot", dark, cylinder(0.24, 0.16, 0.05, 10).at(0.0, 0.08, 0.0));
    add("corner", paint(theme.bulkhead), block(0.24, 0.98, 0.24, 0.07).at(0.0, -0.5, 0.0));
    add("louvre", dark, brick(1.0, 1.0, 0.05).at(0.5, -0.5, 0.0));
    add("ground", paint(theme.wall), tiles(pad(0.98, 0.98, 0.03), [8, 4], [1.0, 1.0]).flat());

    let beam = tiles(card(0.5, 0.25), [2, 4], [0.5, 0.25]).at(0.0, 0.5, 0.0);
    let haze = Material::haze("sunbeam");
    add("shaft", haze, beam.faded(|point| (1.0 - point.x.abs() * 2.0) * point.y));
    let bank = tiles(card(1.0, 0.125), [1, 8], [1.0, 0.125]).at(0.5, -0.5, 0.0);
    let sheet = bank.and(card(1.0, 3.0).at(0.5, -2.5, 0.0));
    add("mist", haze, sheet.faded(|point| (point.y * point.y).min(1.0)));

    let wires = rod([0.0, 0.0, 0.0], [1.0, 0.0, 0.0], 0.04).row(4, [0.0, 0.0, 1.2]);
    add("pit", Material::light("hazard", 0xff5000, 1.3), wires.at(0.0, -0.6, DECK_MIDDLE));

    let crack = [[0.42, -0.1], [0.56, -0.32], [0.44, -0.48], [0.6, -0.7], [0.52, -0.9]];
    let crack = crack.map(|[x, y]| [x, y, 0.08]);
    piece(
        model,
        "crack",
        vec![
            (dark, tube(&crack, 0.035, 0.0, 4)),
            (theme.light(), tube(&crack, 0.016, 0.0, 4).at(0.0, 0.0, 0.03)),
        ],
    );
}
