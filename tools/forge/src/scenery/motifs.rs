//! Small shapes that several kits use.

use glam::vec3;

use super::kit::{BAY, DECK_MIDDLE, FLOW_PERIOD};
use crate::modelling::*;
use crate::random::Random;

/// A tile whose flat face is at z = 0, with a bevel that falls away behind it: 10 triangles.
pub fn pad(width: f32, height: f32, bevel: f32) -> Shape {
    let edges = |length: f32, across: f32| {
        let edge = card(1.0, 1.0).warped(|point| {
            let inset = bevel * (0.5 - point.y);
            vec3(point.x * (length - 2.0 * inset), across / 2.0 - inset, point.z + inset - bevel)
        });
        edge.ring(2, Shape::turn_z)
    };
    card(width - 2.0 * bevel, height - 2.0 * bevel)
        .and(edges(width, height))
        .and(edges(height, width).turn_z(90.0))
}

/// Copies in columns and rows, about the origin.
pub fn tiles(tile: Shape, [columns, rows]: [u32; 2], [across, up]: [f32; 2]) -> Shape {
    tile.row(columns, [across, 0.0, 0.0]).row(rows, [0.0, up, 0.0])
}

/// The column, row and centre of each cell of a grid about the origin.
pub fn cells(size: [f32; 2], cell: [f32; 2]) -> impl Iterator<Item = (u32, u32, f32, f32)> {
    let count = move |axis: usize| (size[axis] / cell[axis]).round() as u32;
    let centre =
        move |axis: usize, index: u32| (index as f32 + 0.5) * cell[axis] - size[axis] / 2.0;
    (0..count(1)).flat_map(move |row| {
        (0..count(0)).map(move |column| (column, row, centre(0, column), centre(1, row)))
    })
}

/// Lays a drawing on the deck, with its top at the back.
pub fn on_deck(shape: Shape) -> Shape {
    shape.flat().at(0.0, 0.0, DECK_MIDDLE)
}

/// The top of 1 m of platform.
pub fn platform_top() -> Shape {
    card(1.0, 2.2).flat().at(0.0, 0.004, -0.15)
}

/// A slab with no rounded corners.
pub fn cutout(outline: &[[f32; 2]], depth: f32, bevel: f32) -> Shape {
    slab(&outline.iter().map(|&[x, y]| [x, y, 0.0]).collect::<Vec<_>>(), depth, bevel)
}

/// The side of a cylinder alone.
pub fn band(radius: f32, height: f32, sides: u32) -> Shape {
    lathe(&[[radius, -height / 2.0, 0.0], [radius, height / 2.0, 0.0]], sides)
}

/// A flat disc facing +Z.
pub fn disc(radius: f32, sides: u32) -> Shape {
    lathe(&[[radius, 0.0, 0.0], [0.0, 0.0, 0.0]], sides).outward()
}

pub fn rivet(radius: f32) -> Shape {
    lathe(&[[radius, 0.0, 0.0], [0.0, radius * 0.6, 0.0]], 6).outward()
}

/// A square bar with open ends between two points of the XY plane: 8 triangles.
pub fn strut([x, y]: [f32; 2], [to_x, to_y]: [f32; 2], radius: f32) -> Shape {
    let length = (to_x - x).hypot(to_y - y);
    let degrees = (to_y - y).atan2(to_x - x).to_degrees();
    band(radius, length, 4).turn_z(degrees - 90.0).at((x + to_x) / 2.0, (y + to_y) / 2.0, 0.0)
}

pub fn struts(path: &[[f32; 2]], radius: f32) -> Shape {
    path.windows(2).map(|ends| strut(ends[0], ends[1], radius)).collect()
}

/// A flat line facing +Z.
pub fn ribbon(path: &[[f32; 2]], width: f32) -> Shape {
    let leg = |ends: &[[f32; 2]]| {
        let [[x, y], [to_x, to_y]] = [ends[0], ends[1]];
        card((to_x - x).hypot(to_y - y) + width * 0.41, width)
            .turn_z((to_y - y).atan2(to_x - x).to_degrees())
            .at((x + to_x) / 2.0, (y + to_y) / 2.0, 0.0)
    };
    path.windows(2).map(leg).collect()
}

/// A girder of triangles along X, about the origin.
pub fn truss(length: f32, height: f32, triangles: u32, radius: f32) -> Shape {
    let half = length / triangles as f32 / 2.0;
    let web = struts(&[[-half, height / 2.0], [0.0, -height / 2.0], [half, height / 2.0]], radius);
    let chord = band(radius * 1.4, length, 4).forward();
    web.row(triangles, [2.0 * half, 0.0, 0.0]).and(chord.row(2, [0.0, height, 0.0]))
}

/// A cable across one bay.
pub fn sagging(height: f32, sag: f32, radius: f32) -> Shape {
    let point = |along: f32| [along * BAY, height - 4.0 * sag * along * (1.0 - along), 0.0];
    tube(&[0.0, 0.17, 0.39, 0.61, 0.83, 1.0].map(point), radius, 3.0, 5)
}

/// The streaks of a stream that falls from y = 0, for a `-flow` piece.
pub fn streaks(width: f32, length: f32) -> Shape {
    let count = (length / FLOW_PERIOD) as u32;
    let streak = |[x, y, long]: [f32; 3]| {
        card(width * 0.11, FLOW_PERIOD * long).at(x * width, y * FLOW_PERIOD, 0.0)
    };
    let period: Shape = [[-0.3, 0.0, 0.6], [-0.08, 0.45, 0.4], [0.12, 0.15, 0.7], [0.33, 0.6, 0.3]]
        .map(streak)
        .into_iter()
        .collect();
    period.row(count, [0.0, FLOW_PERIOD, 0.0]).at(0.0, -FLOW_PERIOD * count as f32 / 2.0, 0.0)
}

/// A jagged line from one point to another.
pub fn lightning(from: [f32; 2], to: [f32; 2], radius: f32, seed: u64) -> Shape {
    const KINKS: u32 = 9;
    let mut random = Random::new(seed);
    let [from, to] = [from, to].map(glam::Vec2::from);
    let point = |kink: u32| {
        let is_end = kink.is_multiple_of(KINKS);
        let slack = if is_end { 0.0 } else { 1.0 };
        let along = (kink as f32 + slack * random.between(-0.45, 0.45)) / KINKS as f32;
        let stray = slack * random.between(-0.11, 0.11);
        (from.lerp(to, along) + (to - from).perp() * stray).to_array()
    };
    struts(&(0..=KINKS).map(point).collect::<Vec<_>>(), radius)
}
