//! Running, jumping and dashing.

use super::World;
use crate::math::{approach, count_down};
use crate::physics::{self, PIT_DEPTH, Passage};
use crate::rules::law::{HOVER_FALL, Law};
use crate::rules::vocabulary::{Deed, Occasion};
use crate::{
    Buttons, Event, Facing, PlayerAction, Stat, TICK_SECONDS, TICKS_PER_SECOND, Timer, vec2,
};

/// Metres between footprints.
const STRIDE: f32 = 1.3;
/// Steps for which platforms stay open after the button is let go, so that a tap is enough.
const DROP_TICKS: u32 = 4;
/// A slower landing is only a step down.
const LANDING_SPEED: f32 = 6.0;
/// A swing can be abandoned for a jump once its cut is this far behind it.
const SWING_CANCEL: f32 = 0.5;

impl World<'_> {
    pub(super) fn move_player(&mut self, pressed: Buttons) {
        self.buffer_presses(pressed);
        self.recharge_dash();
        self.try_dash();
        self.try_jump();
        self.accelerate();
        self.travel();
        self.finish_action();
    }

    fn buffer_presses(&mut self, pressed: Buttons) {
        let player = &mut self.state.player;
        let tuning = &self.rules.player;
        let controls = &mut player.controls;
        // Each counter is one more than its allowance, because the step that sets it is one of its
        // steps.
        for (counter, set, allowance) in [
            (&mut controls.jump_buffer, pressed.jump, tuning.buffer_ticks),
            (&mut controls.dash_buffer, pressed.dash, tuning.buffer_ticks),
            (&mut controls.ledge_grace, player.body.grounded, tuning.ledge_grace_ticks),
            (&mut controls.dropping, controls.held.down || pressed.down, DROP_TICKS),
        ] {
            *counter = if set { allowance + 1 } else { counter.saturating_sub(1) };
        }
        count_down(&mut player.invulnerable);
    }

    fn recharge_dash(&mut self) {
        let charges = self.stat(Stat::DashCharges) as u32;
        let rate = self.stat(Stat::DashRecovery);
        let player = &mut self.state.player;
        player.max_dash_charges = charges;
        player.dash_recharge += rate * TICK_SECONDS / self.rules.player.dash_recharge;
        if player.dash_recharge >= 1.0 || player.dash_charges >= charges {
            player.dash_charges = (player.dash_charges + 1).min(charges);
            player.dash_recharge = 0.0;
        }
    }

    fn try_dash(&mut self) {
        let player = &self.state.player;
        let able = matches!(player.action, PlayerAction::Free | PlayerAction::Striking { .. });
        if player.controls.dash_buffer == 0 || player.dash_charges == 0 || !able {
            return;
        }
        let tuning = &self.rules.player;
        let distance = self.stat(Stat::DashDistance);
        let player = &mut self.state.player;
        let steering = player.controls.held.steering();
        if steering != 0.0 {
            player.body.facing = Facing::of(steering);
        }
        player.controls.dash_speed =
            tuning.dash_distance * distance * TICKS_PER_SECOND as f32 / tuning.dash_ticks as f32;
        player.controls.dash_buffer = 0;
        player.dash_charges -= 1;
        player.arms.primed = self.build.has(Law::QuickDraw);
        player.action = PlayerAction::Dashing(Timer::new(tuning.dash_ticks as f32));
        player.statuses.0.retain(|it| !self.rules.status(it.status).dash_sheds);
        player.memory.note(Deed::Dash, self.state.tick);
        self.events
            .push(Event::Dashed { position: player.body.position, facing: player.body.facing });
        self.occasion(Occasion::Dash);
    }

    fn try_jump(&mut self) {
        let player = &self.state.player;
        let able = match player.action {
            PlayerAction::Free => true,
            PlayerAction::Striking { timer, .. } => timer.fraction() >= SWING_CANCEL,
            PlayerAction::Dashing(_) => player.body.grounded,
            _ => false,
        };
        if player.controls.jump_buffer == 0 || !able {
            return;
        }
        let in_air = player.controls.ledge_grace == 0;
        if in_air && player.controls.air_jumps_used >= self.stat(Stat::AirJumps) as u32 {
            return;
        }
        let speed = self
            .rules
            .player
            .jump_speed(self.rules.player.jump_height * self.stat(Stat::JumpHeight));
        if matches!(player.action, PlayerAction::Dashing(_)) {
            self.end_dash();
        }
        let player = &mut self.state.player;
        let controls = &mut player.controls;
        controls.jump_buffer = 0;
        controls.ledge_grace = 0;
        controls.rising = true;
        controls.air_jumps_used += u32::from(in_air);
        player.action = PlayerAction::Free;
        player.body.velocity.y = speed;
        player.body.grounded = false;
        self.events.push(Event::Jumped { position: player.body.position, in_air });
        self.occasion(Occasion::Jump);
    }

    fn accelerate(&mut self) {
        let tuning = &self.rules.player;
        let slowed = self.stat(Stat::MoveSpeed) * self.pace(&self.state.player.statuses);
        let speed = tuning.run_speed * slowed.max(Stat::MoveSpeed.limits().0);
        let ground_grip = tuning.ground_acceleration * self.state.player_grip(self.rules);
        let player = &mut self.state.player;
        let body = &mut player.body;
        let steering = player.controls.held.steering();
        let grip = if body.grounded { ground_grip } else { tuning.air_acceleration };
        let (goal, grip) = match player.action {
            PlayerAction::Dashing(_) => {
                body.velocity = vec2(player.controls.dash_speed * body.facing.sign(), 0.0);
                return;
            }
            PlayerAction::Plunging => {
                body.velocity = vec2(0.0, -tuning.max_fall_speed);
                return;
            }
            PlayerAction::Free => (steering * speed, grip),
            PlayerAction::Striking { .. } if body.grounded => (steering * speed * 0.2, grip * 0.35),
            PlayerAction::Striking { .. } => (steering * speed, grip),
            PlayerAction::Staggered(_) | PlayerAction::Dead => (0.0, grip * 0.3),
        };
        if steering != 0.0 && player.action == PlayerAction::Free {
            body.facing = Facing::of(steering);
        }
        body.velocity.x = approach(body.velocity.x, goal, grip * TICK_SECONDS);
        tuning.fall(body, player.controls.rising && !player.controls.held.jump);
        let held = player.controls.held;
        if held.shoot && !held.down && self.build.has(Law::Hover) {
            body.velocity.y = body.velocity.y.max(-HOVER_FALL);
        }
    }

    fn travel(&mut self) {
        let player = &mut self.state.player;
        let was_grounded = player.body.grounded;
        let fall_speed = -player.body.velocity.y;
        let corner_correction = self.rules.player.corner_correction;
        physics::advance(
            self.room,
            &mut player.body,
            Passage { through_platforms: player.controls.dropping > 0, corner_correction },
        );
        self.mount_step();
        let player = &mut self.state.player;
        let position = player.body.position;
        if position.y < PIT_DEPTH {
            return self.return_to_safety("Pit");
        }
        if !player.body.grounded {
            return;
        }
        player.controls.air_jumps_used = 0;
        player.controls.rising = false;
        player.footing = position;
        if [-1.0, 0.0, 1.0].into_iter().all(|side| self.room.supports(position + vec2(side, 0.0))) {
            player.safe_ground = position;
        }
        if player.action == PlayerAction::Free {
            player.controls.stride += player.body.velocity.x.abs() * TICK_SECONDS;
        }
        if player.controls.stride >= STRIDE {
            player.controls.stride -= STRIDE;
            self.events.push(Event::Footstep { position, facing: player.body.facing });
        }
        if !was_grounded && fall_speed >= LANDING_SPEED {
            self.events.push(Event::Landed { position, speed: fall_speed });
            self.occasion(Occasion::Land);
        }
    }

    fn finish_action(&mut self) {
        let action = &mut self.state.player.action;
        let dashing = matches!(action, PlayerAction::Dashing(_));
        if let PlayerAction::Dashing(timer) | PlayerAction::Staggered(timer) = action
            && timer.advance(1.0)
        {
            *action = PlayerAction::Free;
            if dashing {
                self.end_dash();
            }
        }
    }

    fn end_dash(&mut self) {
        let body = &mut self.state.player.body;
        body.velocity.x =
            body.velocity.x.clamp(-self.rules.player.run_speed, self.rules.player.run_speed);
        self.occasion(Occasion::DashEnd);
    }
}
