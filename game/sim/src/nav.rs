//! Ways through a room, for enemies, minions and the bot.
//!
//! Every square metre that can be stood on is a node. A leap between two of them is a link only if
//! the player's own physics, slowed as far as the rules allow, has been seen to make it.

use crate::math::{TICK_SECONDS, Vec2, approach, cell, vec2};
use crate::physics::{self, Body, Passage};
use crate::routes::{Graph, Link, Manoeuvre};
use crate::rules::room::Tile;
use crate::rules::tuning::PlayerTuning;
use crate::rules::{Room, Rules, Stat};

const LONGEST_LEAP: f32 = 5.0;
/// A leap starts within this distance of its node's middle.
const TAKE_OFF_MARGIN: f32 = 0.2;

impl Link {
    /// Whether a body here should begin the leap.
    pub fn ready(&self, body: &Body) -> bool {
        let arrived = (body.position.x - self.from.x).abs() <= TAKE_OFF_MARGIN;
        self.manoeuvre == Manoeuvre::StepOff || (self.manoeuvre != Manoeuvre::Walk && arrived)
    }

    /// Where a body on the ground should head.
    pub fn heading(&self) -> f32 {
        if matches!(self.manoeuvre, Manoeuvre::Walk | Manoeuvre::StepOff) {
            self.to.x
        } else {
            self.from.x
        }
    }

    /// Whether a body on its way should fall through the platform that it began on.
    pub fn dropping(&self, body: &Body) -> bool {
        self.manoeuvre == Manoeuvre::DropThrough && body.position.y > self.from.y - 0.3
    }
}

/// Which way to push, −1, 0 or +1, so as to come to rest at `goal`.
pub(crate) fn steer(body: &Body, goal: f32, deceleration: f32) -> f32 {
    let stopping = body.velocity.x * body.velocity.x.abs() / (2.0 * deceleration);
    let error = goal - body.position.x - stopping;
    if error.abs() < 0.1 { 0.0 } else { error.signum() }
}

/// One step in the air along a link, at the slowest that a player can be.
pub(crate) fn fly(room: &Room, tuning: &PlayerTuning, body: &mut Body, link: &Link) {
    // Links are made for the player's width. Anything wider must go further to clear the ledge.
    let overhang = if body.grounded { (body.size.x - tuning.size[0]).max(0.0) / 2.0 } else { 0.0 };
    let goal = link.to.x
        + overhang.copysign(link.to.x - link.from.x)
            * f32::from(link.manoeuvre == Manoeuvre::StepOff);
    let speed =
        tuning.run_speed * Stat::MoveSpeed.limits().0 * steer(body, goal, tuning.air_acceleration);
    body.velocity.x = approach(body.velocity.x, speed, tuning.air_acceleration * TICK_SECONDS);
    tuning.fall(body, false);
    let passage = Passage { through_platforms: link.dropping(body), corner_correction: 0.0 };
    physics::advance(room, body, passage);
}

impl Room {
    pub(crate) fn graph(&self, rules: &Rules) -> &Graph {
        self.graph.get_or_init(|| survey(self, &rules.player))
    }

    /// A place where the player could be stranded or an enemy could hide, if there is one.
    pub(crate) fn cut_off(&self, rules: &Rules) -> Option<Vec2> {
        let graph = self.graph(rules);
        let marks =
            [&self.start, &self.pedestal].into_iter().chain(&self.doors).chain(&self.ground_spawns);
        let marks = marks.chain(&self.cache).chain(&self.merchant).chain(&self.bench);
        let cramped = marks.copied().find(|mark| !graph.places().any(|place| place == *mark));
        cramped.or_else(|| graph.isolated_from(self.start))
    }
}

fn survey(room: &Room, tuning: &PlayerTuning) -> Graph {
    let size = vec2(tuning.size[0], tuning.size[1]);
    let row = |y: i32| (0..room.columns).map(move |x| vec2(x as f32 + 0.5, y as f32));
    let squares = (1..=room.rows).flat_map(row);
    let places = squares.filter(|&feet| room.supports(feet) && room.fits(feet, size));
    Graph::new(room.columns as usize, places, |from, floor| find_leap(room, tuning, from, floor))
}

/// A leap to the nearest part of another floor, which is given by its ends.
fn find_leap(room: &Room, tuning: &PlayerTuning, from: Vec2, floor: [Vec2; 2]) -> Option<Link> {
    let [first, last] = floor;
    if first.y - from.y > tuning.jump_height {
        return None;
    }
    let onto = |x: f32| vec2(x.clamp(first.x, last.x), first.y);
    let mut candidates = Vec::new();
    if first.y < from.y && room.tile(cell(from.x), cell(from.y) - 1) == Tile::Platform {
        candidates.push((onto(from.x), Manoeuvre::DropThrough));
    }
    for side in [-1.0, 1.0].into_iter().filter(|side| !room.supports(from + vec2(*side, 0.0))) {
        let to = onto(from.x + side);
        if (to.x - from.x) * side > 0.0 {
            candidates.extend((first.y < from.y).then_some((to, Manoeuvre::StepOff)));
            candidates.push((to, Manoeuvre::Jump));
        }
    }
    if first.y > from.y && (onto(from.x).x - from.x).abs() <= 2.0 {
        candidates.push((onto(from.x), Manoeuvre::Jump));
    }
    let links = candidates.into_iter().map(|(to, manoeuvre)| Link { from, to, manoeuvre });
    links
        .filter(|link| (link.to.x - from.x).abs() <= LONGEST_LEAP)
        .find(|link| succeeds(room, tuning, link))
}

/// Tries a leap from a standstill.
fn succeeds(room: &Room, tuning: &PlayerTuning, link: &Link) -> bool {
    let mut body = Body::new(link.from, vec2(tuning.size[0], tuning.size[1]));
    if link.manoeuvre == Manoeuvre::Jump {
        body.velocity.y = tuning.jump_speed(tuning.jump_height);
    }
    let mut left_the_ground = false;
    for _ in 0..120 {
        fly(room, tuning, &mut body, link);
        if (body.grounded && left_the_ground) || body.position.y < 0.0 {
            break;
        }
        left_the_ground |= !body.grounded;
    }
    body.grounded && body.position.y == link.to.y && (body.position.x - link.to.x).abs() < 0.6
}
