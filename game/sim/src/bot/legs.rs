//! Getting about, with buttons.

use super::View;
use crate::nav::steer;
use crate::routes::{Link, Manoeuvre};
use crate::{Buttons, Facing, PlayerAction, Stat, Vec2, vec2};

#[derive(Clone, Debug, Default)]
pub(super) struct Legs {
    leap: Option<Link>,
    /// Steps since the leap began.
    leap_age: u32,
    /// Steps for which to go on holding the jump button.
    jumping: u32,
}

impl Buttons {
    pub(super) fn push(&mut self, direction: f32) {
        self.left = direction < 0.0;
        self.right = direction > 0.0;
    }
}

impl Legs {
    pub fn leaping(&self) -> bool {
        self.leap.is_some()
    }

    pub fn jump(&mut self, view: View, ticks: u32) {
        if view.state.player.body.grounded && self.jumping == 0 && self.leap.is_none() {
            self.jumping = ticks;
        }
    }

    /// Calls off a jump that has not begun.
    pub fn stay_down(&mut self, view: View) {
        if view.state.player.body.grounded {
            self.jumping = 0;
        }
    }

    /// Heads for a place by the shortest route. Returns whether it is on that floor already.
    pub fn go_to(&mut self, view: View, goal: Vec2, buttons: &mut Buttons) -> bool {
        let player = &view.state.player;
        let graph = view.room.graph(view.rules);
        let body = &player.body;
        let grip = view.rules.player.ground_acceleration * view.state.player_grip(view.rules);
        let Some(link) = graph.route(body.position, goal) else {
            buttons.push(steer(body, goal.x, grip));
            return true;
        };
        let carried_the_wrong_way =
            body.velocity.x * Facing::of(link.to.x - link.from.x).sign() < -3.0;
        let able = body.grounded && player.action == PlayerAction::Free && !carried_the_wrong_way;
        buttons.push(if link.manoeuvre == Manoeuvre::Walk {
            link.to.x - link.from.x
        } else {
            steer(body, link.heading(), grip)
        });
        if self.leap.is_none() && able && link.ready(body) {
            self.leap = Some(link);
            self.leap_age = 0;
            self.jumping = if link.manoeuvre == Manoeuvre::Jump { 40 } else { 0 };
        }
        false
    }

    /// Has the last word: it sees a leap through, and otherwise keeps off ledges and out of pits.
    pub fn finish(&mut self, view: View, buttons: &mut Buttons, held: Buttons) {
        let player = &view.state.player;
        let tuning = &view.rules.player;
        let body = &player.body;
        self.leap_age += 1;
        let arrived = |link: &Link| {
            body.grounded
                && (self.leap_age > 20 || (self.leap_age > 4 && body.position.y != link.from.y))
        };
        self.leap = self
            .leap
            .filter(|link| !arrived(link) && !matches!(player.action, PlayerAction::Staggered(_)));
        if body.velocity.y < 0.0 || (body.grounded && held.jump && self.leap.is_none()) {
            self.jumping = 0;
        }
        buttons.jump = self.jumping > 0;
        self.jumping = self.jumping.saturating_sub(1);
        let over_pit = |point: Vec2| view.room.floor_below(point).is_none();
        if let Some(link) = &self.leap {
            buttons.down = link.dropping(body);
            // Steering too soon could carry it on to solid floor beside the platform.
            let goal = if buttons.down && body.grounded { link.from.x } else { link.to.x };
            buttons.push(steer(body, goal, tuning.air_acceleration));
            buttons.dash = false;
            buttons.strike = false;
        } else if !body.grounded && over_pit(body.position + vec2(body.velocity.x * 0.15, 0.0)) {
            buttons.push(view.room.graph(view.rules).ground(body.position).x - body.position.x);
        } else if body.grounded
            && !buttons.dash
            && over_pit(body.position + vec2(buttons.steering() * 0.6, 0.0))
        {
            buttons.push(-body.velocity.x.trunc());
        }
    }
}

/// Whether a dash that way would end above a floor.
pub(super) fn safe_dash(view: View, direction: f32) -> bool {
    let player = &view.state.player;
    let distance = view.rules.player.dash_distance
        * view.state.stat(view.rules, Stat::DashDistance, crate::Tags::NONE).value;
    let lands = |extra: f32| {
        view.room
            .floor_below(player.body.position + vec2(direction * (distance + extra), 0.0))
            .is_some()
    };
    player.dash_charges > 0 && lands(0.0) && lands(1.0)
}
