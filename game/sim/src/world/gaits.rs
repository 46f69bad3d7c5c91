//! How enemies and minions get about: flying, walking and leaping between floors.

use crate::math::approach;
use crate::nav;
use crate::physics::{self, PIT_DEPTH, Passage};
use crate::routes::{Link, Manoeuvre};
use crate::rules::creatures::Movement;
use crate::*;

pub(super) const GRIP: f32 = 40.0;

/// A flyer's share of its speed: it seeks a height, and climbs over whatever is in its way.
pub(super) fn hover(room: &Room, body: &Body, closing: f32, height: f32) -> Vec2 {
    let blocked = !room.fits(body.position + vec2(closing.signum() * 0.6, 0.0), body.size);
    let at_end =
        body.position.x < body.size.x + 0.2 || body.position.x > room.size.x - body.size.x - 0.2;
    vec2(
        closing,
        if blocked && !at_end { 1.0 } else { (height - body.position.y).clamp(-1.0, 1.0) },
    )
}

/// Which way to run toward a goal on another floor, beginning a leap when it is time.
/// `None` on the goal's floor.
pub(super) fn follow(
    rules: &Rules,
    room: &Room,
    body: &mut Body,
    leap: &mut Option<Link>,
    goal: Vec2,
) -> Option<f32> {
    if !body.grounded {
        return leap.map(|link| link.to.x - link.from.x);
    }
    let link = room.graph(rules).route(body.position, goal)?;
    if link.ready(body) {
        *leap = Some(link);
        if link.manoeuvre != Manoeuvre::StepOff {
            let rise = if link.manoeuvre == Manoeuvre::Jump {
                rules.player.jump_speed(rules.player.jump_height)
            } else {
                0.0
            };
            body.velocity = vec2(0.0, rise);
        }
    }
    Some((link.heading() - body.position.x).signum())
}

/// Moves an enemy or a minion for one step.
/// Walkers leave a floor only by a leap, so knockback never decides a fight.
pub(super) fn carry(
    rules: &Rules,
    room: &Room,
    movement: Movement,
    body: &mut Body,
    leap: &mut Option<Link>,
    wanted: Vec2,
    grip: f32,
) {
    if let Some(link) = leap {
        nav::fly(room, &rules.player, body, link);
        let walking_off = link.manoeuvre == Manoeuvre::StepOff
            && body.position.y == link.from.y
            && body.velocity.x != 0.0;
        *leap = leap.filter(|_| !body.grounded || walking_off);
    } else if movement == Movement::Fly {
        let change = wanted - body.velocity;
        body.velocity += change.direction() * change.length().min(GRIP * TICK_SECONDS);
        physics::advance(room, body, Passage { through_platforms: true, corner_correction: 0.3 });
        body.position.y = body.position.y.max(1.0).min(room.size.y);
    } else {
        body.velocity.x = approach(body.velocity.x, wanted.x, grip * TICK_SECONDS);
        let ahead = body.position
            + vec2(body.velocity.x * TICK_SECONDS + body.velocity.x.signum() * 0.2, 0.0);
        if (body.grounded && !room.supports(ahead))
            || (movement != Movement::Run && room.floor_below(ahead).is_none())
        {
            body.velocity.x = 0.0;
        }
        rules.player.fall(body, false);
        physics::advance(room, body, Passage::default());
    }
    if body.position.y < PIT_DEPTH {
        body.teleport(room.graph(rules).ground(body.position));
        *leap = None;
    }
}
