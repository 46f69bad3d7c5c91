//! Blades that do more than cut: slams, plunges and parries.

use super::World;
use super::damage::Contact;
use crate::math::ticks;
use crate::rules::gear::Blade;
use crate::rules::law::{DASH_RIPOSTE, Law};
use crate::stats::Blow;
use crate::*;

/// A plunge needs this much air under it.
const LEAST_DROP: f32 = 1.2;
/// A parry protects for this long, so that one attack is turned away once.
const PARRY_GRACE_TICKS: u32 = 24;
/// A riposte reaches an attacker this far off.
const RIPOSTE_REACH: f32 = 4.0;
const RETURN_SPEED: f32 = 26.0;

impl World<'_> {
    /// Returns whether it did.
    pub(super) fn begin_plunge(&mut self, blade: &Blade) -> bool {
        let player = &mut self.state.player;
        let feet = player.body.position;
        let high = || self.room.floor_below(feet).is_some_and(|it| feet.y - it >= LEAST_DROP);
        let dives = blade.plunge.is_some() && !player.body.grounded && high();
        if dives {
            player.controls.strike_buffer = 0;
            player.action = PlayerAction::Plunging;
        }
        dives
    }

    pub(super) fn continue_plunge(&mut self) {
        let body = self.state.player.body;
        let plunge = self.blade().and_then(|blade| blade.plunge);
        if !body.grounded && plunge.is_some() {
            return;
        }
        self.state.player.action = PlayerAction::Free;
        let Some((plunge, blow)) = plunge.zip(self.build.weapon_blow(self.rules, Slot::Blade))
        else {
            return;
        };
        // It ends as the last swing of a combo does, with that swing's recovery.
        let combo = self.blade().map_or(0, |blade| blade.combo.len() - 1);
        let timer = Timer { elapsed: 40.0, length: 60.0 };
        self.state.player.action = PlayerAction::Striking { combo, timer };
        let blow = Blow { finisher: true, ..blow.scaled(plunge.power / 100.0) };
        self.slam(body.position, plunge.radius, blow);
        self.occasion(crate::rules::vocabulary::Occasion::Swing);
    }

    pub(super) fn slam(&mut self, feet: Vec2, radius: f32, blow: Blow) {
        let tags = self.build.imbued(blow.tags.with(Tag::Area));
        let leaves = self.blade_leaves();
        let blow = Blow { tags, weight: Weight::Heavy, leaves, ..blow };
        let radius = radius * self.tagged_stat(Stat::Area, tags);
        self.events.push(Event::Slammed { position: feet, radius, tags });
        self.damage_area(Team::Player, feet + vec2(0.0, 0.4), radius, &blow);
    }

    /// A press may raise the guard even in the middle of a swing.
    pub(super) fn raise_guard(&mut self) {
        let Some(parry) = self.blade().and_then(|blade| blade.parry) else { return };
        let player = &mut self.state.player;
        let able = matches!(player.action, PlayerAction::Free | PlayerAction::Striking { .. });
        if able && player.arms.parry_rest == 0 {
            player.arms.parry = ticks(parry.seconds) + 1;
            player.arms.parry_rest = ticks(parry.seconds + parry.rest);
        }
    }

    /// Turns a blow away if the guard is up, and answers it. Returns whether it did.
    pub(super) fn parry(&mut self, incoming: &Blow, dashing: bool) -> bool {
        let guard = self.blade().and_then(|blade| blade.parry);
        let raised = guard.filter(|_| self.state.player.arms.parry > 0).map(|parry| parry.power);
        let dashed = (dashing && self.build.has(Law::DashParry)).then_some(DASH_RIPOSTE);
        let Some(power) = raised.or(dashed).filter(|_| incoming.attacker.is_some()) else {
            return false;
        };
        let Some(blow) = self.build.weapon_blow(self.rules, Slot::Blade) else { return false };
        let player = &mut self.state.player;
        let position = player.body.centre();
        player.invulnerable = PARRY_GRACE_TICKS;
        player.arms.parry_rest = 0;
        self.events.push(Event::Parried { position });
        let riposte = Blow { weight: Weight::Heavy, finisher: true, ..blow.scaled(power / 100.0) };
        let attacker = self.state.enemies.iter().position(|it| Some(it.uid) == incoming.attacker);
        let Some(index) = attacker else { return true };
        let body = self.state.enemies[index].body;
        if body.rect().distance(position) <= RIPOSTE_REACH {
            self.state.enemies[index].guarding = false;
            self.state.enemies[index].mind.poise = 0;
            self.hit_enemy(index, &riposte, Contact::from(position, &body));
        } else {
            let velocity = (body.centre() - position).direction() * RETURN_SPEED;
            self.launch(ProjectileKind::Missile, position, velocity, RETURN_SPEED, riposte);
        }
        true
    }
}
