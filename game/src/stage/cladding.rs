//! Clads the solid cells in kit pieces.
//!
//! Each piece is chosen by its place alone and keeps to a bond of 4 × 2 m, so that opening a false
//! wall changes only the pieces near it.

use std::collections::HashSet;

use ferrite::Color;
use glam::{Vec3, vec3};

use super::plan::Plan;
use super::terrain::{Floor, Terrain};

/// The plane of the wall panels, which a deck's lip overhangs.
pub const FACE_Z: f32 = 1.4;
pub const BACK_Z: f32 = -3.0;
/// Width and height, in the order in which they are tried.
const PANEL_SIZES: [(i32, i32); 6] = [(4, 2), (2, 2), (1, 2), (4, 1), (2, 1), (1, 1)];

/// By its top left cell.
struct Panel {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

pub fn clad(plan: &mut Plan, terrain: &Terrain) {
    for floor in &terrain.floors() {
        deck(plan, floor);
    }
    faces(plan, terrain);
    flanks(plan, terrain);
    for panel in cover(terrain, |x, y| terrain.is_tunnel(x, y)) {
        let top = vec3(panel.x as f32, panel.y as f32 + 1.0, BACK_Z - 0.05);
        // Plain, since fighters stand before it.
        let piece = panel_name(&panel, "a");
        plan.place(&piece, top).shadows(false);
        plan.place("louvre", top - Vec3::Z * 0.15)
            .scale(vec3(panel.width as f32, panel.height as f32, 1.0))
            .shadows(false);
    }
}

/// The largest panels that fit, from the top down.
fn cover(terrain: &Terrain, wanted: impl Fn(i32, i32) -> bool) -> Vec<Panel> {
    let mut covered = HashSet::new();
    let mut panels = Vec::new();
    let row = |y| terrain.columns.clone().map(move |x| (x, y));
    for (x, y) in terrain.rows.clone().rev().flat_map(row).filter(|&(x, y)| wanted(x, y)) {
        let cells = |(width, height): (i32, i32)| {
            (x..x + width).flat_map(move |x| (0..height).map(move |down| (x, y - down)))
        };
        let fits = |&(width, height): &(i32, i32)| {
            let is_in_bond = (x + (y & 2)) % width == 0 && (y + 1) % height == 0;
            is_in_bond
                && cells((width, height))
                    .all(|cell| !covered.contains(&cell) && wanted(cell.0, cell.1))
        };
        if let Some((width, height)) = PANEL_SIZES.into_iter().find(fits) {
            covered.extend(cells((width, height)));
            panels.push(Panel { x, y, width, height });
        }
    }
    panels
}

fn panel_name(&Panel { width, height, .. }: &Panel, variant: &str) -> String {
    format!("panel-{width}{}x{height}", if width == 4 { variant } else { "" })
}

fn faces(plan: &mut Plan, terrain: &Terrain) {
    for panel in cover(terrain, |x, y| terrain.is_solid(x, y)) {
        let Panel { x, y, width, height } = panel;
        let variants = ["a", "b", "a", "b", "a", "a", "c", "d"];
        let name = panel_name(&panel, plan.pick_at::<&str>(x, y, &variants));
        let name = if plan.has(&name) { name } else { panel_name(&panel, "a") };
        // What is deep in a wall sinks into the dark, which keeps the eye on the lane.
        let burial = |(x, y)| terrain.burial(x, y, 4);
        let depth = burial((x, y)).min(burial((x + width - 1, y - height + 1)));
        let corner = vec3(x as f32, y as f32 + 1.0, 0.0);
        plan.place(&name, corner.with_z(FACE_Z))
            .tint(Color::WHITE * 0.8f32.powi(depth))
            .shadows(false);
        plan.place("core", corner).scale(vec3(width as f32, height as f32, 1.0));

        let overhangs = |&x: &i32| y - height >= 0 && !terrain.is_solid(x, y - height);
        for x in (x..x + width).filter(overhangs) {
            plan.garnish("eave", vec3(x as f32, (y - height + 1) as f32, FACE_Z));
        }
    }
}

/// Panels on the sides of steps, walls and pits.
fn flanks(plan: &mut Plan, terrain: &Terrain) {
    for (x, side) in terrain.columns.clone().flat_map(|x| [(x, -1), (x, 1)]) {
        let is_bare = |y: i32| terrain.is_solid(x, y) && !terrain.is_solid(x + side, y);
        let edge = if side > 0 { x as f32 + 1.0 } else { x as f32 };
        let start_z = if side > 0 { FACE_Z } else { BACK_Z };
        let mut y = terrain.rows.end - 1;
        while y >= terrain.rows.start {
            let height = if y % 2 != 0 && is_bare(y) && is_bare(y - 1) { 2 } else { 1 };
            if is_bare(y) {
                let panel = format!("panel-4{}x{height}", plan.pick_at(x, y, &["a", "a", "b"]));
                let top = y as f32 + 1.0;
                let shade = Color::WHITE * 0.7f32.powi((1 - y).max(0));
                // Flattened, so that its parts do not poke through whoever leans on the wall.
                let scale = vec3((FACE_Z - BACK_Z) / 4.0, 1.0, 0.4);
                plan.place(&panel, vec3(edge + 0.01 * side as f32, top, start_z))
                    .turn(90.0 * side as f32)
                    .scale(scale)
                    .tint(shade)
                    .shadows(false);
                plan.place("corner", vec3(edge - 0.07 * side as f32, top, FACE_Z))
                    .scale(vec3(1.0, height as f32, 1.0))
                    .tint(shade)
                    .shadows(false);
            }
            y -= height;
        }
    }
}

fn deck(plan: &mut Plan, &Floor { ref span, height }: &Floor) {
    let mut x = span.start;
    while x < span.end {
        let fits = |width: i32| x % width == 0 && x + width <= span.end;
        let (piece, width) = match (fits(4), fits(2)) {
            (true, _) => (*plan.pick_at(x, height, &["deck-4a", "deck-4b"]), 4),
            (_, true) => ("deck-2", 2),
            _ => ("deck-1", 1),
        };
        plan.place(piece, vec3(x as f32, height as f32, 0.0));
        x += width;
    }
}
