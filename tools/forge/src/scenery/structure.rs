//! What rooms are built of, on a 1 m grid: decks, wall panels and the chips that serve as
//! platforms.
//!
//! A piece's origin is the top left corner of the cells it fills.
//! Decks and platforms are placed on the lane, z = 0; panels face +Z from their own plane.

use glam::{Vec2, Vec3, vec2};

use super::architecture::architecture;
use super::circuit::{Board, Footprint};
use super::theme::{CIRCUIT, METAL, PLASTIC, Theme};
use crate::modelling::*;
use crate::painting::{Canvas, Ink};
use crate::palette::{GOLD, STEEL};

/// The atlas is this many metres square.
const ATLAS: f32 = 12.0;
/// A deck runs from z = -3 to z = 1.5.
const DECK_DEPTH: f32 = 4.5;
const DECK_MIDDLE: f32 = -0.75;
/// Each column of the atlas: its name, left edge and width.
const COLUMNS: [(&str, f32, f32); 4] =
    [("4a", 0.0, 4.0), ("4b", 4.0, 4.0), ("2", 8.0, 2.0), ("1", 10.0, 1.0)];

pub fn structure(theme: &Theme) -> Model {
    let mut canvas = Canvas::from_fn(1024, ATLAS, |_| Ink::new(theme.wall, 0.42, 0.0));
    let mut model = Model::default();
    for (name, left, width) in COLUMNS {
        let mut board = |mask: u32, top: f32, height: f32| {
            let corner = vec2(left, top);
            let size = vec2(width, height);
            let parts = Board::paint(&mut canvas, theme, mask, corner, size);
            (board_shape(corner, size), parts)
        };
        model.piece(&format!("deck-{name}"));
        deck(&mut model, theme, width, board(theme.deck, 0.0, DECK_DEPTH).0);
        for (top, height) in [(5.0, 2.0), (7.0, 1.0)] {
            model.piece(&format!("panel-{name}x{height}"));
            let (shape, parts) = board(theme.wall, top, height);
            model.add(CIRCUIT, shape.at(width / 2.0, -height / 2.0, -0.04));
            parts.iter().for_each(|part| component(&mut model, theme, part));
        }
    }
    let corner = vec2(0.0, 8.0);
    let size = vec2(8.0, 4.0);
    let parts = Board::paint(&mut canvas, theme, theme.wall, corner, size);
    model.piece("ground");
    model.add(CIRCUIT, onto_atlas(card(size.x, size.y), corner, size).flat());
    for Footprint { centre, size: part } in parts {
        let place = centre - size / 2.0;
        model.add(
            PLASTIC.tint(theme.dark),
            brick(part.x - 0.1, 0.1, part.y + 0.1).at(place.x, 0.04, place.y),
        );
    }
    let boards = [8.0, 10.0].map(|top| {
        let corner = vec2(8.0, top);
        let size = vec2(4.0, 2.0);
        Board::paint(&mut canvas, theme, theme.bulkhead, corner, size);
        board_shape(corner, size)
    });
    architecture(&mut model, theme, &boards);
    grille(&mut model, theme);
    platforms(&mut model, theme);
    supports(&mut model, theme);
    model.add_maps(canvas.maps());
    model
}

fn onto_atlas(shape: Shape, corner: Vec2, size: Vec2) -> Shape {
    shape.mapped(|point: Vec3| (corner + size / 2.0 + vec2(point.x, -point.y)) / ATLAS)
}

/// A bevelled board about the origin, facing +Z, a little smaller than its cells so that seams
/// show.
fn board_shape(corner: Vec2, size: Vec2) -> Shape {
    onto_atlas(block(size.x - 0.04, size.y - 0.04, 0.16, 0.035), corner, size)
}

fn deck(model: &mut Model, theme: &Theme, width: f32, board: Shape) {
    let centred = |shape: Shape| shape.at(width / 2.0, 0.0, 0.0);
    model.add(CIRCUIT, centred(board.flat().at(0.0, -0.08, DECK_MIDDLE)));
    model.add(
        PLASTIC.tint(theme.dark),
        centred(block(width + 0.06, 0.34, DECK_DEPTH + 0.3, 0.05).at(0.0, -0.26, DECK_MIDDLE)),
    );
    model.add(
        PLASTIC.tint(theme.lip),
        centred(block(width - 0.02, 0.17, 0.26, 0.06).at(0.0, -0.075, 1.6)),
    );
    // The gold fingers of an edge connector.
    model.add(
        METAL.tint(GOLD),
        centred(
            card(0.075, 0.17)
                .row(7, [0.11, 0.0, 0.0])
                .row(width as u32, [1.0, 0.0, 0.0])
                .at(0.0, -0.25, 1.66),
        ),
    );
    model.add(
        PLASTIC.tint(theme.wall),
        centred(block(width - 0.02, 0.26, 0.2, 0.05).at(0.0, 0.0, -3.08)),
    );
}

/// A chip, a can or a lamp, as the footprint's proportions suggest.
fn component(model: &mut Model, theme: &Theme, &Footprint { centre, size }: &Footprint) {
    let place = |shape: Shape| shape.at(centre.x, -centre.y, 0.06);
    if size.x == size.y {
        model.add(PLASTIC.tint(theme.paints[0]), place(cylinder(0.2, 0.3, 0.04, 14).outward()));
        model.add(METAL.tint(STEEL), place(dome(0.14, 0.02, 10).outward().at(0.0, 0.0, 0.15)));
    } else {
        model.add(PLASTIC.tint(theme.dark), place(block(size.x - 0.1, size.y + 0.12, 0.16, 0.035)));
        model.add(
            theme.light(),
            place(card(0.07, 0.05).at(0.16 - size.x / 2.0, size.y / 2.0 - 0.04, 0.082)),
        );
    }
}

/// A louvred panel, to vary the boards.
fn grille(model: &mut Model, theme: &Theme) {
    model.piece("panel-4cx2");
    let centred = |shape: Shape| shape.at(2.0, -1.0, 0.0);
    model
        .add(PLASTIC.tint(theme.wall), centred(block(3.96, 1.96, 0.16, 0.035).at(0.0, 0.0, -0.04)));
    model.add(PLASTIC.tint(theme.dark), centred(block(3.3, 1.3, 0.14, 0.06)));
    model.add(
        theme.light().pulsing(5.0, 9.0).named("pulse"),
        centred(card(3.0, 0.04).row(3, [0.0, 0.28, 0.0]).at(0.0, 0.0, 0.075)),
    );
    model.add(
        PLASTIC.tint(theme.wall),
        centred(
            block(3.1, 0.17, 0.06, 0.025).turn_x(-30.0).row(4, [0.0, 0.28, 0.0]).at(0.0, 0.0, 0.1),
        ),
    );
    model.add(
        METAL.tint(STEEL),
        centred(
            dome(0.06, 0.04, 8).outward().row(2, [0.0, 1.6, 0.0]).at(1.8, 0.0, 0.04).both_ends(),
        ),
    );
}

/// A dual in-line package, in lengths that join end to end, with a cap for each end.
fn platforms(model: &mut Model, theme: &Theme) {
    let section = |points: &[Point], length: f32| slab(points, length, 0.0).turn_y(90.0);
    let body = [[-1.0, -0.4, 0.07], [1.3, -0.4, 0.07], [1.3, -0.07, 0.0], [-1.0, -0.07, 0.0]];
    let lid = [[-1.05, -0.11, 0.03], [1.35, -0.11, 0.03], [1.35, 0.0, 0.05], [-1.05, 0.0, 0.05]];
    model.piece("platform");
    model.add(PLASTIC.tint(theme.dark), section(&body, 1.0).at(0.5, 0.0, 0.0));
    model.add(PLASTIC.tint(theme.lip), section(&lid, 1.0).at(0.5, 0.0, 0.0));
    let top = onto_atlas(card(1.0, 2.0), vec2(10.0, 0.0), vec2(1.0, 2.0));
    model.add(CIRCUIT, top.flat().at(0.5, 0.006, -0.15));
    let pin = block(0.2, 0.2, 0.12, 0.035)
        .at(0.0, -0.33, 1.02)
        .and(brick(0.08, 0.16, 0.04).at(0.0, -0.48, 1.05));
    model.add(METAL.tint(GOLD), pin.row(2, [0.5, 0.0, 0.0]).at(0.5, 0.0, 0.0));

    model.piece("platform-end");
    model.add(PLASTIC.tint(theme.dark), block(0.24, 0.32, 2.36, 0.07).at(0.0, -0.25, -0.15));
    model.add(PLASTIC.tint(theme.lip), block(0.3, 0.14, 2.46, 0.05).at(0.0, -0.05, -0.15));
    model.add(theme.light(), dome(0.05, 0.03, 8).outward().at(0.0, -0.26, 1.03));
}

/// Plain pieces that the stage stretches. Each is 1 m tall.
fn supports(model: &mut Model, theme: &Theme) {
    model.piece("core");
    model.add(PLASTIC.tint(theme.dark), brick(1.0, 0.98, 4.35).at(0.5, -0.51, -0.825));
    model.piece("post");
    model.add(
        PLASTIC.tint(theme.wall),
        cylinder(0.045, 1.0, 0.0, 8).at(0.07, -0.5, 0.0).both_ends(),
    );
    model.piece("post-foot");
    model.add(PLASTIC.tint(theme.wall), block(0.36, 0.22, 0.24, 0.05).at(0.0, 0.09, 0.0));
    model.piece("corner");
    model.add(PLASTIC.tint(theme.paints[1]), block(0.2, 0.98, 0.2, 0.05).at(0.0, -0.5, 0.0));
    model.piece("louvre");
    model.add(PLASTIC.tint(theme.dark), brick(1.0, 1.0, 0.05).at(0.5, -0.5, 0.0));
    model.piece("shaft");
    let beam = card(0.5, 0.25).row(2, [0.5, 0.0, 0.0]).row(4, [0.0, 0.25, 0.0]).at(0.0, 0.5, 0.0);
    model.add(Material::haze("sunbeam"), beam.faded(|point| (1.0 - point.x.abs() * 2.0) * point.y));
    model.piece("pit");
    let hazard = Material::light("hazard", 0xff5000, 1.3);
    model.add(
        hazard,
        rod([0.0, 0.0, 0.0], [1.0, 0.0, 0.0], 0.04).row(4, [0.0, 0.0, 1.2]).at(
            0.0,
            -0.6,
            DECK_MIDDLE,
        ),
    );
}
