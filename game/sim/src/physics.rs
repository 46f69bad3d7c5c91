//! Boxes and rays against a room's tiles.

use serde::{Deserialize, Serialize};

use crate::math::{Facing, Rect, TICK_SECONDS, Vec2, cell, vec2};
use crate::rules::Room;
use crate::rules::room::Tile;
use crate::rules::tuning::PlayerTuning;

/// Boxes that merely touch a tile are not in it.
const SKIN: f32 = 0.001;
/// A body moves in pieces no longer than this, so that it cannot skip a tile.
const LONGEST_PIECE: f32 = 0.45;
/// Feet below this height have fallen into a pit.
pub(crate) const PIT_DEPTH: f32 = -2.0;

/// A box that moves through the room.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Body {
    /// The middle of the feet.
    pub position: Vec2,
    /// Where the feet were a step ago, for interpolation.
    pub previous: Vec2,
    pub velocity: Vec2,
    pub size: Vec2,
    pub facing: Facing,
    pub grounded: bool,
}

impl Body {
    pub(crate) fn new(position: Vec2, size: Vec2) -> Self {
        Self { position, previous: position, size, ..Self::default() }
    }

    pub fn rect(&self) -> Rect {
        Rect::standing(self.position, self.size)
    }

    pub fn centre(&self) -> Vec2 {
        self.position + vec2(0.0, self.size.y / 2.0)
    }

    pub(crate) fn teleport(&mut self, position: Vec2) {
        self.position = position;
        self.previous = position;
        self.velocity = Vec2::ZERO;
    }
}

/// How a body meets the room.
#[derive(Clone, Copy, Default)]
pub(crate) struct Passage {
    /// It falls through one-way platforms.
    pub through_platforms: bool,
    /// It slips round a corner that it overlaps by no more than this.
    pub corner_correction: f32,
}

/// Moves a body by its velocity for one step. Returns whether a wall stopped it.
pub(crate) fn advance(room: &Room, body: &mut Body, passage: Passage) -> bool {
    let travel = body.velocity * TICK_SECONDS;
    let pieces = ((travel.x.abs().max(travel.y.abs()) / LONGEST_PIECE) as u32).min(15) + 1;
    let piece =
        |speed: f32| (speed * TICK_SECONDS / pieces as f32).clamp(-LONGEST_PIECE, LONGEST_PIECE);
    let mut blocked = false;
    body.grounded = false;
    for _ in 0..pieces {
        blocked |= move_across(room, body, piece(body.velocity.x), passage);
        match piece(body.velocity.y) {
            rise if rise > 0.0 => move_up(room, body, rise, passage),
            fall => move_down(room, body, fall, passage),
        }
    }
    blocked
}

fn move_across(room: &Room, body: &mut Body, distance: f32, passage: Passage) -> bool {
    let goal = body.position + vec2(distance, 0.0);
    if distance == 0.0 || room.fits(goal, body.size) {
        body.position = goal;
        return false;
    }
    let ledge = vec2(goal.x, (cell(goal.y) + 1) as f32);
    if ledge.y - goal.y <= passage.corner_correction && room.fits(ledge, body.size) {
        body.position = ledge;
        return false;
    }
    let half = body.size.x / 2.0;
    let flush = if distance > 0.0 {
        cell(goal.x + half) as f32 - half
    } else {
        (cell(goal.x - half) + 1) as f32 + half
    };
    if (flush - body.position.x).abs() <= distance.abs() {
        body.position.x = flush;
    }
    body.velocity.x = 0.0;
    true
}

fn move_up(room: &Room, body: &mut Body, distance: f32, passage: Passage) {
    let goal = body.position + vec2(0.0, distance);
    let nudges = [0.0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1.0, -1.0].into_iter();
    match nudges
        .map(|share| goal + vec2(share * passage.corner_correction, 0.0))
        .find(|at| room.fits(*at, body.size))
    {
        Some(clear) => body.position = clear,
        None => body.velocity.y = 0.0,
    }
}

fn move_down(room: &Room, body: &mut Body, distance: f32, passage: Passage) {
    let floor = cell(body.position.y + SKIN);
    let goal = body.position.y + distance;
    let stops =
        |tile| tile == Tile::Solid || (tile == Tile::Platform && !passage.through_platforms);
    if goal <= floor as f32 && columns(body.rect()).any(|x| stops(room.tile(x, floor - 1))) {
        body.position.y = floor as f32;
        body.velocity.y = 0.0;
        body.grounded = true;
    } else {
        body.position.y = goal;
    }
}

fn columns(rect: Rect) -> std::ops::RangeInclusive<i32> {
    cell(rect.min.x + SKIN)..=cell(rect.max.x - SKIN)
}

impl Room {
    /// Whether a box with its feet here is clear of solids.
    pub(crate) fn fits(&self, feet: Vec2, size: Vec2) -> bool {
        let rect = Rect::standing(feet, size);
        (cell(rect.min.y + SKIN)..=cell(rect.max.y - SKIN))
            .all(|y| columns(rect).all(|x| self.tile(x, y) != Tile::Solid))
    }

    /// Whether there is something to stand on at the height of these feet.
    pub(crate) fn supports(&self, feet: Vec2) -> bool {
        self.tile(cell(feet.x), cell(feet.y - 0.5)) != Tile::Air
    }

    /// The fraction of `travel` at which a ray first enters a solid, and the surface's normal.
    pub(crate) fn raycast(&self, from: Vec2, travel: Vec2) -> Option<(f32, Vec2)> {
        let mut x = cell(from.x);
        let mut y = cell(from.y);
        if self.tile(x, y) == Tile::Solid {
            return Some((0.0, travel.direction() * -1.0));
        }
        let crossing = |index: i32, start: f32, step: f32| {
            if step == 0.0 {
                f32::INFINITY
            } else {
                (index as f32 + f32::from(step > 0.0) - start) / step
            }
        };
        loop {
            let across = crossing(x, from.x, travel.x);
            let up = crossing(y, from.y, travel.y);
            let (fraction, normal) = if across < up {
                x += travel.x.signum() as i32;
                (across, vec2(-travel.x.signum(), 0.0))
            } else {
                y += travel.y.signum() as i32;
                (up, vec2(0.0, -travel.y.signum()))
            };
            if !(..=1.0).contains(&fraction) {
                return None;
            }
            if self.tile(x, y) == Tile::Solid {
                return Some((fraction, normal));
            }
        }
    }

    pub(crate) fn line_of_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.raycast(from, to - from).is_none()
    }
}

impl PlayerTuning {
    /// The take-off speed that peaks at `height`.
    pub fn jump_speed(&self, height: f32) -> f32 {
        (2.0 * self.gravity * height).sqrt() + self.gravity * TICK_SECONDS / 2.0
    }

    /// One step of gravity, which is stronger on the way down and once a jump has been let go.
    pub fn fall(&self, body: &mut Body, released: bool) {
        let factor = match body.velocity.y > 0.0 {
            true if released => self.release_gravity,
            true => 1.0,
            false => self.fall_gravity,
        };
        body.velocity.y =
            (body.velocity.y - self.gravity * factor * TICK_SECONDS).max(-self.max_fall_speed);
    }
}
