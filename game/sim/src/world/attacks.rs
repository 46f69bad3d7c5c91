//! Enemy attacks: a windup that can be read, the attack itself, and a recovery that can be
//! punished.

use super::World;
use super::damage::Contact;
use crate::math::{count_down, ticks};
use crate::rules::attack::{Action, Attack};
use crate::rules::creatures::Movement;
use crate::rules::text::capitalised;
use crate::stats::Blow;
use crate::*;

/// Aim is fixed for the last part of a windup, so that moving works.
const AIM_LOCK: f32 = 0.65;
/// Nothing is fired from further above or below than this, where its windup could not be seen.
const IN_VIEW: f32 = 6.5;
/// A lunge that leaves a surface lays it this often.
const SKID_TICKS: u32 = 6;
/// Summoners wait while this many enemies are about.
const CROWDED: usize = 6;

fn timer(seconds: f32) -> Timer {
    Timer::new(ticks(seconds) as f32)
}

impl World<'_> {
    /// Begins an attack if one is ready and in range.
    /// The same one is not used twice running if there is a choice.
    pub(super) fn try_attack(&mut self, index: usize, kind: &EnemyKind) -> bool {
        count_down(&mut self.state.enemies[index].mind.rest);
        let enemy = &self.state.enemies[index];
        let settled =
            enemy.mind.leap.is_none() && (enemy.body.grounded || kind.movement == Movement::Fly);
        if enemy.mind.rest > 0 || !settled || self.state.outcome.is_some() {
            return false;
        }
        let usable = kind.attacks.iter().filter(|attack| self.can_use(enemy, attack));
        let fresh = |attack: &Attack| {
            if enemy.mind.last_attack.as_ref() == Some(&attack.id) { 0.01 } else { 1.0 }
        };
        let usable: Vec<_> = usable.map(|attack| (attack, fresh(attack))).collect();
        if usable.is_empty() {
            return false;
        }
        let Some(attack) = self.state.random.combat.weighted(usable) else { return false };
        let enemy = &mut self.state.enemies[index];
        enemy.action = EnemyAction::Attacking {
            attack: attack.id.clone(),
            stage: Stage::Windup,
            timer: timer(attack.windup),
        };
        enemy.mind.last_attack = Some(attack.id.clone());
        enemy.mind.released = 0;
        let uid = enemy.uid;
        let position = enemy.body.position;
        self.events.push(Event::Telegraphed {
            uid,
            attack: attack.id.clone(),
            position,
            ticks: ticks(attack.windup),
        });
        true
    }

    fn can_use(&self, enemy: &Enemy, attack: &Attack) -> bool {
        let player = &self.state.player.body;
        let offset = player.position - enemy.body.position;
        let in_range = (attack.range[0]..=attack.range[1]).contains(&offset.x.abs());
        let phase = enemy.phase + 1 + usize::from(self.tier().phases_ahead);
        if !in_range
            || usize::from(attack.phase) > phase
            || Facing::of(offset.x) != enemy.body.facing
        {
            return false;
        }
        match attack.action {
            Action::Lunge { .. } => offset.y > -1.0 && offset.y < enemy.body.size.y.max(1.2),
            Action::Swoop { .. } | Action::Shoot { .. } => {
                offset.y.abs() < IN_VIEW
                    && self.room.line_of_sight(enemy.body.centre(), player.centre())
            }
            Action::Slam { radius } => offset.y.abs() < radius,
            Action::Quake { .. } => offset.y.abs() < 2.0,
            Action::Summon { .. } => {
                self.state.enemies.len() < CROWDED && self.has_reinforcements()
            }
            Action::Lob { .. } => offset.y.abs() < IN_VIEW,
            Action::Pillars { .. } | Action::Blink { .. } => true,
            Action::Beam { .. } | Action::Wall { .. } | Action::Pull { .. } => {
                enemy.boss
                    || (offset.y.abs() < 2.0
                        && self.room.line_of_sight(enemy.body.centre(), player.centre()))
            }
            Action::Leap { .. } | Action::Burrow { .. } => {
                offset.y.abs() < IN_VIEW && self.landing_place(enemy).is_some()
            }
            Action::Detonate { radius } => offset.y.abs() < radius / 2.0,
            Action::Mend { radius, .. } => {
                let allies = self.allies(enemy, radius).into_iter();
                allies.map(|it| &self.state.enemies[it]).any(|ally| ally.hp < ally.max_hp)
            }
            Action::Ward { radius, status } => {
                let allies = self.allies(enemy, radius).into_iter();
                allies.map(|it| &self.state.enemies[it]).any(|ally| !ally.statuses.has(status))
            }
        }
    }

    /// Returns the velocity that the attack wants, if it moves the enemy.
    pub(super) fn continue_attack(
        &mut self,
        index: usize,
        kind: &EnemyKind,
        pace: f32,
    ) -> Option<Vec2> {
        let enemy = &mut self.state.enemies[index];
        let EnemyAction::Attacking { attack, stage, timer: running } = &mut enemy.action else {
            return None;
        };
        let Some(attack) = kind.attack(attack) else {
            enemy.action = EnemyAction::Chasing;
            return None;
        };
        let over = running.advance(pace);
        let progress = running.fraction();
        match *stage {
            Stage::Windup if over => {
                *stage = Stage::Active;
                *running = timer(attack.active);
                let uid = enemy.uid;
                let Body { position, facing, .. } = enemy.body;
                self.events.push(Event::EnemyAttacked {
                    uid,
                    attack: attack.id.clone(),
                    position,
                    facing,
                });
            }
            Stage::Windup if progress < AIM_LOCK => {
                enemy.aim = (self.state.player.body.centre() - enemy.body.centre()).direction()
            }
            Stage::Active => {
                if over {
                    *stage = Stage::Recovery;
                    *running = timer(attack.recovery / enemy.mind.tempo);
                }
                return self.act(index, attack, progress, pace);
            }
            Stage::Recovery if over => {
                let rest = self.state.random.combat.between(kind.rest[0], kind.rest[1]);
                enemy.action = EnemyAction::Chasing;
                enemy.mind.rest = ticks(rest / enemy.mind.tempo / enemy.mind.speed.max(0.1));
            }
            _ => {}
        }
        None
    }

    pub(super) fn enemy_blow(&self, enemy: &Enemy, attack: &Attack, tag: Tag) -> Blow {
        let source = format!("{}: {}", enemy.name, capitalised(&attack.id.replace('-', " ")));
        let by_rank = enemy.elite.iter().find_map(|id| self.rules.elite(id)?.inflict);
        Blow {
            weight: Weight::Heavy,
            inflict: attack.inflict.or(by_rank),
            attacker: Some(enemy.uid),
            leaves: attack.leaves,
            ..Blow::new(
                source.into(),
                attack.damage * enemy.mind.damage,
                Tags::of(attack.element).with(tag),
            )
        }
    }

    fn act(&mut self, index: usize, attack: &Attack, progress: f32, pace: f32) -> Option<Vec2> {
        let enemy = &mut self.state.enemies[index];
        let body = &mut enemy.body;
        let forward = enemy.aim;
        let (velocity, reach) = match attack.action {
            Action::Lunge { reach, speed, hop } => {
                let rise =
                    hop.filter(|_| body.grounded && progress < 0.2).unwrap_or(body.velocity.y);
                (vec2(body.facing.sign() * speed * pace, rise), reach)
            }
            Action::Swoop { speed } => (forward * (speed * pace), 0.0),
            Action::Shoot { volleys, .. }
            | Action::Quake { volleys, .. }
            | Action::Pillars { volleys, .. }
            | Action::Wall { volleys, .. } => {
                return self.release_in_turn(index, attack, progress, volleys);
            }
            Action::Leap { radius } | Action::Burrow { radius } => {
                self.pounce(index, attack, progress, radius);
                return None;
            }
            Action::Pull { speed, radius } => {
                self.drag_player(index, speed);
                (progress >= 1.0).then(|| self.burst_from(index, attack, radius));
                return None;
            }
            _ => return self.release_in_turn(index, attack, progress, 1),
        };
        body.velocity = velocity;
        let harm = Rect::standing(
            body.position + vec2(body.facing.sign() * reach / 2.0, 0.0),
            body.size + vec2(reach, 0.0),
        );
        if let Some(spill) =
            attack.leaves.filter(|_| self.state.room.age.is_multiple_of(SKID_TICKS))
        {
            self.spill(spill, self.state.enemies[index].body.position);
        }
        let enemy = &self.state.enemies[index];
        let player = self.state.player.body;
        if enemy.mind.released == 0 && harm.overlaps(player.rect()) {
            let contact = Contact {
                direction: vec2(enemy.body.facing.sign(), 0.0),
                ..Contact::from(enemy.body.centre(), &player)
            };
            self.hurt_player(&self.enemy_blow(enemy, attack, Tag::Melee), contact);
            self.state.enemies[index].mind.released = 1;
        }
        Some(velocity)
    }

    /// Spreads `volleys` releases evenly over the active stage.
    fn release_in_turn(
        &mut self,
        index: usize,
        attack: &Attack,
        progress: f32,
        volleys: u8,
    ) -> Option<Vec2> {
        let released = &mut self.state.enemies[index].mind.released;
        if *released < volleys.into() && progress * f32::from(volleys) >= *released as f32 {
            *released += 1;
            self.release(index, attack);
        }
        None
    }
}
