//! Clads a room's solids and platforms in kit pieces, on the same 1 m grid.

use std::collections::HashSet;
use std::ops::Range;

use circuitmind_sim::{Rect, Room};
use ferrite::Color;
use glam::{Vec2, Vec3, vec2, vec3};

use super::plan::Plan;

/// How far the stage goes on past the room's ends, and below its floor, so that no camera sees it
/// stop.
const MARGIN: i32 = 12;
const FOOTING: i32 = 6;
/// The walls that show where the room ends: their thickness, and how far they rise above it.
const WALL: i32 = 4;
const HEADROOM: i32 = 8;
/// The plane of the wall panels, which a deck's lip overhangs.
const FACE_Z: f32 = 1.4;
pub const BACK_Z: f32 = -3.0;
const POST_Z: f32 = -1.1;
/// Width and height, in the order in which they are tried.
const PANEL_SIZES: [(i32, i32); 6] = [(4, 2), (2, 2), (1, 2), (4, 1), (2, 1), (1, 1)];

/// A stretch of floor that can be stood on.
#[derive(Debug, PartialEq)]
pub struct Floor {
    pub span: Range<i32>,
    pub height: i32,
}

pub struct Terrain<'a> {
    room: &'a Room,
    columns: Range<i32>,
    rows: Range<i32>,
}

impl<'a> Terrain<'a> {
    pub fn new(room: &'a Room) -> Self {
        let width = room.size.x as i32;
        let height = room.size.y as i32;
        Self { room, columns: -MARGIN..width + MARGIN, rows: -FOOTING..height + HEADROOM }
    }

    /// Outside the room, a cell is a wall or else repeats the nearest cell inside.
    fn is_solid(&self, x: i32, y: i32) -> bool {
        let width = self.room.size.x as i32;
        let is_wall = (-WALL..0).contains(&x) || (width..width + WALL).contains(&x);
        let centre = (vec2(x as f32, y as f32) + 0.5)
            .clamp(Vec2::splat(0.5), vec2(self.room.size.x, self.room.size.y) - 0.5);
        let covers = |solid: &Rect| {
            centre.cmpgt(vec2(solid.min.x, solid.min.y)).all()
                && centre.cmplt(vec2(solid.max.x, solid.max.y)).all()
        };
        self.columns.contains(&x)
            && self.rows.contains(&y)
            && (is_wall || self.room.solids.iter().any(covers))
    }

    pub fn floors(&self) -> Vec<Floor> {
        let mut floors: Vec<Floor> = Vec::new();
        for height in 1..=self.room.size.y as i32 {
            let is_floor = |&x: &i32| self.is_solid(x, height - 1) && !self.is_solid(x, height);
            for x in self.columns.clone().filter(is_floor) {
                match floors.last_mut() {
                    Some(floor) if floor.height == height && floor.span.end == x => {
                        floor.span.end += 1
                    }
                    _ => floors.push(Floor { span: x..x + 1, height }),
                }
            }
        }
        floors
    }

    pub fn clad(&self, plan: &mut Plan) {
        for floor in self.floors().iter() {
            deck(plan, floor);
        }
        self.faces(plan);
        self.flanks(plan);
        for platform in &self.room.platforms {
            self.platform(plan, platform);
        }
        for pit in &self.room.pits {
            plan.place("pit", vec3(pit.min.x, 1.0, 0.0))
                .scale(vec3(pit.max.x - pit.min.x, 1.0, 1.0))
                .shadows(false);
        }
    }

    /// Covers the solid cells with the largest panels that fit, from the top down.
    fn faces(&self, plan: &mut Plan) {
        let mut covered = HashSet::new();
        let row = |y| self.columns.clone().map(move |x| (x, y));
        for (x, y) in self.rows.clone().rev().flat_map(row) {
            let cells = |(width, height): (i32, i32)| {
                (x..x + width).flat_map(move |x| (0..height).map(move |down| (x, y - down)))
            };
            let fits = |&size: &(i32, i32)| {
                cells(size).all(|cell| !covered.contains(&cell) && self.is_solid(cell.0, cell.1))
            };
            let Some((width, height)) = PANEL_SIZES.into_iter().find(fits) else { continue };
            covered.extend(cells((width, height)));
            let variants: &[&str] = match (width, height) {
                (4, 2) => &["a", "b", "a", "b", "c"],
                (4, _) => &["a", "b"],
                _ => &[""],
            };
            let panel = format!("panel-{width}{}x{height}", plan.pick(variants));
            let corner = vec2(x as f32, y as f32 + 1.0);
            plan.place(&panel, corner.extend(FACE_Z)).tint(shade(y)).shadows(false);
            plan.place("core", corner.extend(0.0)).scale(vec3(width as f32, height as f32, 1.0));
        }
    }

    /// Panels on the sides of steps, walls and pits.
    fn flanks(&self, plan: &mut Plan) {
        for (x, side) in self.columns.clone().flat_map(|x| [(x, -1), (x, 1)]) {
            let is_bare = |y: i32| self.is_solid(x, y) && !self.is_solid(x + side, y);
            let edge = if side > 0 { x as f32 + 1.0 } else { x as f32 };
            let start_z = if side > 0 { FACE_Z } else { BACK_Z };
            let mut y = self.rows.end - 1;
            while y >= self.rows.start {
                let height = if is_bare(y) && is_bare(y - 1) { 2 } else { 1 };
                if is_bare(y) {
                    let panel = format!("panel-4{}x{height}", plan.pick(&["a", "b"]));
                    let top = y as f32 + 1.0;
                    // Flattened, so that its parts do not poke through whoever leans on the wall.
                    let scale = vec3((FACE_Z - BACK_Z) / 4.0, 1.0, 0.4);
                    plan.place(&panel, vec3(edge, top, start_z))
                        .turn(90.0 * side as f32)
                        .scale(scale)
                        .tint(shade(y))
                        .shadows(false);
                    let corner = vec3(edge - 0.07 * side as f32, top, FACE_Z);
                    plan.place("corner", corner)
                        .scale(vec3(1.0, height as f32, 1.0))
                        .tint(shade(y))
                        .shadows(false);
                }
                y -= height;
            }
        }
    }

    /// A chip, on posts behind the lane that reach down to whatever is below.
    fn platform(&self, plan: &mut Plan, &Rect { min, max }: &Rect) {
        for x in min.x as i32..max.x as i32 {
            plan.place("platform", vec3(x as f32, max.y, 0.0));
        }
        for (end, post) in [(min.x + 0.1, min.x + 0.5), (max.x - 0.1, max.x - 0.5)] {
            plan.place("platform-end", vec3(end, max.y, 0.0));
            let solid_below =
                (self.rows.start..min.y as i32).rev().find(|&y| self.is_solid(post as i32, y));
            let platforms_below =
                self.room.platforms.iter().filter(|other| {
                    other.max.y < min.y && (other.min.x..other.max.x).contains(&post)
                });
            let ground = platforms_below
                .map(|other| other.max.y)
                .fold(solid_below.unwrap_or(-FOOTING) as f32 + 1.0, f32::max);
            plan.place("post", vec3(post, min.y, POST_Z)).scale(Vec3::ONE.with_y(min.y - ground));
            plan.place("post-foot", vec3(post, ground, POST_Z));
        }
    }
}

fn deck(plan: &mut Plan, Floor { span, height }: &Floor) {
    let mut x = span.start;
    while x < span.end {
        let (piece, width) = match span.end - x {
            4.. => (*plan.pick(&["deck-4a", "deck-4b"]), 4),
            2.. => ("deck-2", 2),
            _ => ("deck-1", 1),
        };
        plan.place(piece, vec3(x as f32, *height as f32, 0.0));
        x += width;
    }
}

/// The footing sinks into the dark, which keeps the eye on the lane.
fn shade(row: i32) -> Color {
    Color::WHITE * 0.7f32.powi((1 - row).max(0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::packs::packs;
    use crate::rule_files::rules;

    #[test]
    fn floors_follow_the_steps_and_go_on_past_the_walls() {
        let solid = |left, right, top| Rect {
            min: circuitmind_sim::vec2(left, 0.0),
            max: circuitmind_sim::vec2(right, top),
        };
        let mut room = Room::default();
        room.size = circuitmind_sim::vec2(20.0, 10.0);
        room.solids = vec![solid(0.0, 8.0, 2.0), solid(12.0, 20.0, 4.0)];
        let floors = [(-12..-4, 2), (0..8, 2), (12..20, 4), (24..32, 4)]
            .map(|(span, height)| Floor { span, height });
        assert_eq!(Terrain::new(&room).floors(), floors);
    }

    #[test]
    fn every_solid_cell_of_every_room_has_one_panel() {
        for room in rules(&packs(&[]).unwrap()).unwrap().rooms() {
            let terrain = Terrain::new(room);
            let mut plan = Plan::new(&room.id);
            terrain.faces(&mut plan);
            let cores = plan.placements.iter().filter(|placement| placement.piece == "core");
            let clad: f32 = cores.map(|core| core.transform.determinant()).sum();
            let column = |x| terrain.rows.clone().filter(|&y| terrain.is_solid(x, y)).count();
            assert_eq!(
                clad as usize,
                terrain.columns.clone().map(column).sum::<usize>(),
                "{}",
                room.id
            );
        }
    }
}
