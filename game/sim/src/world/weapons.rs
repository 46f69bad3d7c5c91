//! The gun and the blade.

use super::World;
use super::damage::Contact;
use super::gun_actions::STRONG_CHARGE;
use crate::math::count_down;
use crate::rules::gear::{Blade, CHARGE_RECOIL, Gun, GunAction};
use crate::rules::law::Law;
use crate::rules::surface::Spill;
use crate::rules::vocabulary::Occasion;
use crate::stats::{Blow, Chain};
use crate::*;

/// The part of a swing during which it cuts.
const CUT: std::ops::RangeInclusive<f32> = 0.28..=0.6;
/// A press during a swing is kept this long, so that a combo needs no exact timing.
const COMBO_BUFFER_TICKS: u32 = 14;
/// Degrees of spread added for each extra projectile.
const EXTRA_SPREAD: f32 = 1.5;

impl<'a> World<'a> {
    pub(super) fn use_weapons(&mut self, pressed: Buttons) {
        self.rest_arms();
        self.use_blade(pressed);
        self.use_gun(pressed);
    }

    pub(super) fn gun(&self) -> Option<&'a Gun> {
        self.rules.weapons.get(&self.build.gun.as_ref()?.id)?.gun.as_ref()
    }

    pub(super) fn blade_leaves(&self) -> Option<Spill> {
        self.rules.weapons.get(&self.build.blade.as_ref()?.id)?.leaves
    }

    pub(super) fn blade(&self) -> Option<&'a Blade> {
        self.rules.weapons.get(&self.build.blade.as_ref()?.id)?.blade.as_ref()
    }

    fn use_gun(&mut self, pressed: Buttons) {
        let player = &mut self.state.player;
        player.since_shot = player.since_shot.saturating_add(1);
        // Up to a step of lateness carries over, so that rates between whole steps are kept.
        player.controls.gun_cooldown = player.controls.gun_cooldown.max(0.0) - 1.0;
        let wanted = player.controls.held.shoot || pressed.shoot;
        if !wanted && player.arms == Arms::default() {
            return;
        }
        let Some(gun) = self.gun() else { return };
        let Some(blow) = self.build.weapon_blow(self.rules, Slot::Gun) else { return };
        let rate = gun.shots_per_second * self.tagged_stat(Stat::AttackSpeed, blow.tags);
        let Some(strength) = self.work_action(gun, wanted, rate) else { return };
        let player = &mut self.state.player;
        let charge = std::mem::take(&mut player.arms.charge);
        // The time that a charge takes is its wait.
        let wait = if charge > 0.0 { CHARGE_RECOIL } else { 1.0 };
        player.controls.gun_cooldown += wait * TICKS_PER_SECOND as f32 / rate;
        player.since_shot = 0;
        let first = self.state.projectiles.len();
        self.shoot(gun, blow.scaled(strength));
        if charge > 0.0 && charge < STRONG_CHARGE {
            for shot in &mut self.state.projectiles[first..] {
                shot.blow.weight = Weight::Light;
                shot.flight.pierce -= u32::from(gun.pierce);
            }
        }
        self.occasion(Occasion::Shoot);
    }

    pub(super) fn muzzle(&self) -> Vec2 {
        let body = &self.state.player.body;
        let [forward, up] = self.rules.player.muzzle;
        body.position + vec2(forward * body.facing.sign(), up)
    }

    pub(super) fn shoot(&mut self, gun: &Gun, blow: Blow) {
        let stat = |stat| self.tagged_stat(stat, blow.tags);
        let extra = stat(Stat::Projectiles) as u32;
        let count = u32::from(gun.projectiles) + extra;
        // A lob's drift is its loft, which it is no better without.
        let lobbed = matches!(gun.action, Some(GunAction::Lob { .. }));
        let drift = gun.drift * if lobbed { 1.0 } else { stat(Stat::Drift) };
        let range = gun.range * stat(Stat::Range);
        let spread = (gun.spread + extra as f32 * EXTRA_SPREAD) * stat(Stat::Spread);
        let body = self.state.player.body;
        let muzzle = self.muzzle();
        let aimed = |degrees: f32| {
            vec2(body.facing.sign(), 0.0).rotated((degrees - drift) * body.facing.sign())
        };
        let area = stat(Stat::Area);
        let kind = match gun.action {
            Some(GunAction::Charge { .. }) => ProjectileKind::Rail,
            Some(GunAction::Beam { .. }) => ProjectileKind::Beam,
            Some(GunAction::Return { .. }) => ProjectileKind::Disc,
            Some(GunAction::Lob { .. }) => ProjectileKind::Bomb,
            None if gun.projectiles > 1 => ProjectileKind::Pellet,
            None => ProjectileKind::Bullet,
        };
        let weapon = self.build.gun.as_ref().and_then(|held| self.rules.weapons.get(&held.id));
        let blow = Blow { weight: gun.impact, leaves: weapon.and_then(|it| it.leaves), ..blow };
        // Shots start above the feet and are drawn from the muzzle, so an enemy at arm's length is
        // still hit.
        let from = vec2(body.position.x, muzzle.y);
        for index in 0..count {
            // Each projectile scatters within its own slice of the pattern, so a volley has no
            // great gaps.
            let share = (index as f32 + self.state.random.combat.unit()) / count as f32;
            let velocity = aimed(spread * (2.0 * share - 1.0)) * gun.speed;
            let projectile = self.launch(kind, from, velocity, range, blow.clone());
            projectile.previous = muzzle;
            projectile.flight.pierce += u32::from(gun.pierce);
            match gun.action {
                Some(GunAction::Return { radius }) => projectile.radius = radius,
                Some(GunAction::Lob { gravity, radius }) => {
                    // A faster lob keeps to the same arc, and one with more range falls later.
                    let pace = projectile.velocity.length() / gun.speed;
                    projectile.flight.gravity = gravity * pace * pace * gun.range / range;
                    projectile.flight.blast_radius = radius * area;
                }
                _ => {}
            }
        }
        let by = Uid::PLAYER;
        let team = Team::Player;
        let tags = blow.tags;
        self.events.push(Event::Fired { by, team, position: muzzle, direction: aimed(0.0), tags });
    }

    fn use_blade(&mut self, pressed: Buttons) {
        let player = &mut self.state.player;
        count_down(&mut player.controls.strike_buffer);
        count_down(&mut player.controls.combo_window);
        if pressed.strike {
            player.controls.strike_buffer = COMBO_BUFFER_TICKS;
            self.raise_guard();
        }
        match self.state.player.action {
            PlayerAction::Striking { combo, timer } => self.continue_swing(combo, timer),
            PlayerAction::Plunging => self.continue_plunge(),
            _ => {}
        }
        let player = &self.state.player;
        if player.action == PlayerAction::Free
            && (player.controls.strike_buffer > 0 || player.controls.held.strike)
        {
            self.begin_swing();
        }
    }

    fn begin_swing(&mut self) {
        let Some(blade) = self.blade().filter(|blade| !self.begin_plunge(blade)) else { return };
        let Some(blow) = self.build.weapon_blow(self.rules, Slot::Blade) else { return };
        let speed = self.tagged_stat(Stat::AttackSpeed, blow.tags);
        let player = &mut self.state.player;
        let controls = &mut player.controls;
        let combo = match controls.combo_window {
            _ if self.build.has(Law::AllFinishers) => blade.combo.len() - 1,
            0 => 0,
            _ => controls.next_combo % blade.combo.len(),
        };
        let length = blade.combo[combo].seconds * TICKS_PER_SECOND as f32 / speed;
        controls.strike_buffer = 0;
        controls.next_combo = combo + 1;
        controls.combo_window = length as u32 + self.rules.player.combo_window_ticks;
        controls.cut.clear();
        if controls.held.steering() != 0.0 {
            player.body.facing = Facing::of(controls.held.steering());
        }
        player.action = PlayerAction::Striking { combo, timer: Timer::new(length) };
    }

    fn continue_swing(&mut self, combo: usize, mut timer: Timer) {
        let before = timer.fraction();
        let over = timer.advance(1.0);
        self.state.player.action =
            if over { PlayerAction::Free } else { PlayerAction::Striking { combo, timer } };
        if timer.fraction() < *CUT.start() || before > *CUT.end() {
            return;
        }
        let Some(blade) = self.blade() else { return };
        let Some(blow) = self.build.weapon_blow(self.rules, Slot::Blade) else { return };
        let Some(swing) = blade.combo.get(combo) else { return };
        let power = swing.power / 100.0;
        let reach = blade.reach * self.tagged_stat(Stat::Reach, blow.tags);
        let blow = Blow {
            weight: swing.impact,
            finisher: combo + 1 == blade.combo.len(),
            ..blow.scaled(power)
        };
        if before < *CUT.start() {
            let body = &mut self.state.player.body;
            if body.grounded && self.room.supports(body.position + vec2(body.facing.sign(), 0.0)) {
                body.velocity.x = swing.lunge * body.facing.sign();
            }
            self.events.push(Event::Swung {
                position: body.position,
                facing: body.facing,
                combo,
                reach,
                tags: blow.tags,
            });
            let tip = body.position + vec2(body.facing.sign() * reach * 0.7, 0.0);
            self.occasion(Occasion::Swing);
            match (swing.slam, self.blade_leaves()) {
                (Some(radius), _) => self.slam(tip, radius, blow.clone()),
                (None, Some(spill)) if blow.finisher => {
                    self.spill_own(spill, tip, Chain::default())
                }
                _ => {}
            }
        }
        if swing.slam.is_none() {
            self.cut(reach, &blow);
        }
    }

    fn cut(&mut self, reach: f32, blow: &Blow) {
        let body = self.state.player.body;
        let direction = vec2(body.facing.sign(), 0.0);
        // The arc starts a little behind the player, and passes over the head.
        let middle = body.position + direction * (reach / 2.0 - 0.15) + vec2(0.0, -0.2);
        let arc = Rect::standing(middle, vec2(reach + 0.3, body.size.y + 0.9));
        self.return_shots(arc, blow);
        for index in 0..self.state.enemies.len() {
            let enemy = &self.state.enemies[index];
            let cut = &mut self.state.player.controls.cut;
            if enemy.targetable() && enemy.body.rect().overlaps(arc) && !cut.contains(&enemy.uid) {
                cut.push(enemy.uid);
                let position = enemy.body.rect().nearest(body.centre());
                self.hit_enemy(index, blow, Contact { position, direction });
            }
        }
    }
}
