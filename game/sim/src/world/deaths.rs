//! Enemies' deaths, and what they leave behind.

use super::World;
use crate::rules::surface::Spill;
use crate::stats::Blow;
use crate::*;

const LEAK_WIDTH: f32 = 2.0;
const PARTING_SPEED: f32 = 5.0;
/// A parting shot from nearer than this could not be seen coming.
const PARTING_DISTANCE: f32 = 3.0;

impl World<'_> {
    pub(super) fn announce_kill(&mut self, index: usize, executed: bool) {
        let Enemy { uid, ref kind, body, ref elite, .. } = self.state.enemies[index];
        let boss = self.rules.enemy(kind).is_some_and(|kind| kind.boss);
        let summary = &mut self.state.summary;
        let elite = !elite.is_empty();
        summary.kills += 1;
        summary.elites += u32::from(elite);
        summary.bosses += u32::from(boss);
        self.state.room.kills += 1;
        let kind = kind.clone();
        let position = body.position;
        let facing = body.facing;
        self.events.push(Event::Killed { uid, kind, position, facing, executed, elite, boss });
    }

    pub(super) fn remove_the_dead(&mut self) {
        if self.state.enemies.iter().any(|enemy| enemy.boss && enemy.hp <= 0.0) {
            for index in 0..self.state.enemies.len() {
                let enemy = &mut self.state.enemies[index];
                if enemy.mind.summoned && std::mem::take(&mut enemy.hp) > 0.0 {
                    self.announce_kill(index, false);
                }
            }
        }
        let dead: Vec<_> = self.state.enemies.extract_if(.., |enemy| enemy.hp <= 0.0).collect();
        for enemy in dead {
            self.leave_loot(&enemy);
            self.last_acts(&enemy);
        }
    }

    fn last_acts(&mut self, enemy: &Enemy) {
        let rules = self.rules;
        let Some(kind) = rules.enemy(&enemy.kind) else { return };
        let affixes = || enemy.elite.iter().filter_map(|id| rules.elite(id));
        let release = |world: &mut Self, id: &toml::Spanned<Id>| {
            if let Some(kind) = rules.enemy(id.get_ref()) {
                world.spawn_brood(kind, kind.pack, enemy.body.position);
            }
        };
        for affix in affixes() {
            affix.death_bomb.into_iter().for_each(|radius| self.toss_last_bomb(enemy, radius));
            affix.death_spawn.iter().for_each(|id| release(self, id));
        }
        kind.death_spawn.iter().for_each(|id| release(self, id));
        let leak = self.sector().surface.filter(|_| self.tier().leaks);
        let leak = leak.map(|surface| Spill { surface, width: LEAK_WIDTH });
        kind.death_spill.or(leak).into_iter().for_each(|it| self.spill(it, enemy.body.position));
        self.fire_parting_shot(enemy);
    }

    fn toss_last_bomb(&mut self, enemy: &Enemy, radius: f32) {
        let damage = self.rules.combat.vent_damage * enemy.mind.damage;
        let source = format!("{}: Last bomb", enemy.name).into();
        let blow = Blow::new(source, damage, Tags::of([Tag::Area]));
        let bomb = self.lob(enemy.body.centre(), enemy.body.position, radius, blow);
        // It passes through a player who is still standing over the body.
        bomb.flight.struck.push(Uid::PLAYER);
    }

    fn fire_parting_shot(&mut self, enemy: &Enemy) {
        let damage = self.tier().parting_shot * enemy.mind.damage;
        let way = self.state.player.body.centre() - enemy.body.centre();
        if damage > 0.0 && way.length() >= PARTING_DISTANCE {
            let source = format!("{}: Parting shot", enemy.name).into();
            let blow = Blow::new(source, damage, Tags::of([Tag::Projectile]));
            self.fire_orb(enemy.body.centre(), way.direction() * PARTING_SPEED, 0.0, blow);
        }
    }
}
