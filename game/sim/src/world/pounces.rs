//! Attacks that bring an enemy and the player together, and end in a blast: leaps, burrows, pulls.

use super::World;
use crate::physics::{self, Passage};
use crate::rules::attack::{Action, Attack};
use crate::*;

/// How far above the straight line a leap peaks.
const ARC: f32 = 4.0;

impl World<'_> {
    /// Where an enemy could come down by the player.
    pub(super) fn landing_place(&self, enemy: &Enemy) -> Option<Vec2> {
        let feet = self.state.player.body.position;
        let floor = self.room.floor_below(feet + vec2(0.0, 0.1))?;
        let places = [0.0, 1.0, -1.0, 2.0, -2.0].map(|offset| vec2(feet.x + offset, floor));
        places
            .into_iter()
            .find(|it| self.room.supports(*it) && self.room.fits(*it, enemy.body.size))
    }

    /// The place is fixed as it sets off, so that moving works.
    pub(super) fn pounce(&mut self, index: usize, attack: &Attack, progress: f32, radius: f32) {
        let enemy = &self.state.enemies[index];
        let here = enemy.body.position;
        let pounce = enemy.pounce.unwrap_or_else(|| Pounce {
            from: here,
            to: self.landing_place(enemy).unwrap_or(here),
            underground: matches!(attack.action, Action::Burrow { .. }),
        });
        let rise = if pounce.underground { 0.0 } else { 4.0 * ARC * progress * (1.0 - progress) };
        let landed = progress >= 1.0;
        let enemy = &mut self.state.enemies[index];
        enemy.pounce = Some(pounce).filter(|_| !landed);
        enemy.body.velocity = Vec2::ZERO;
        enemy.body.grounded = landed;
        enemy.body.position = if landed {
            pounce.to
        } else {
            pounce.from.lerp(pounce.to, progress) + vec2(0.0, rise)
        };
        if landed {
            self.burst_from(index, attack, radius);
        }
    }

    /// A dash breaks free, and running away gains on it.
    pub(super) fn drag_player(&mut self, index: usize, speed: f32) {
        let toward = self.state.enemies[index].body.position.x;
        let player = &mut self.state.player;
        let offset = toward - player.body.position.x;
        let mut dragged =
            Body { velocity: vec2(speed * Facing::of(offset).sign(), 0.0), ..player.body };
        physics::advance(self.room, &mut dragged, Passage::default());
        let held = !matches!(player.action, PlayerAction::Dashing(_)) && offset.abs() > 0.5;
        if held && self.room.floor_below(dragged.position).is_some() {
            player.body.position.x = dragged.position.x;
        }
    }

    pub(super) fn burst_from(&mut self, index: usize, attack: &Attack, radius: f32) {
        let enemy = &self.state.enemies[index];
        let blow = self.enemy_blow(enemy, attack, Tag::Area);
        self.blast(Team::Enemy, enemy.body.position + vec2(0.0, 0.5), radius, &blow);
    }
}
