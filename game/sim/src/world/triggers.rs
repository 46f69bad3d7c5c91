//! Deciding which effects happen: triggers, skills, and the timers behind them.

use super::World;
use crate::math::{count_down, ticks};
use crate::rules::vocabulary::{Condition, Deed, Effect, Modifier, Occasion, Strength};
use crate::stats::{Chain, Situation, WornTrigger};
use crate::*;

/// Effects beyond this many in one step are lost, so that no build can stall the game.
const MOST_EFFECTS_IN_A_STEP: usize = 256;

/// The moment that sets off triggers.
#[derive(Clone, Copy)]
pub(super) struct Cause {
    pub situation: Situation,
    pub tags: Tags,
    pub chain: Chain,
    /// The enemy that was hit, or that hit.
    pub enemy: Option<Uid>,
    pub position: Vec2,
}

/// A trigger that has fired: its index in the build, and a cause whose chain includes it.
pub(super) struct FiredTrigger(usize, Cause);

impl World<'_> {
    pub(super) fn cause_at(&self, position: Vec2) -> Cause {
        Cause {
            situation: self.situation(),
            tags: Tags::NONE,
            chain: Chain::default(),
            enemy: None,
            position,
        }
    }

    /// Something that the player did.
    pub(super) fn occasion(&mut self, occasion: Occasion) {
        if self.build.triggers.iter().any(|worn| worn.trigger.on == occasion) {
            self.trigger(occasion, &self.cause_at(self.state.player.body.centre()));
        }
    }

    /// Triggers rest between fights, so that nothing can be farmed in an empty room.
    pub(super) fn trigger(&mut self, occasion: Occasion, cause: &Cause) {
        if self.state.room.cleared || self.state.outcome.is_some() {
            return;
        }
        let build = self.build.clone();
        for (index, worn) in
            build.triggers.iter().enumerate().filter(|(_, worn)| worn.trigger.on == occasion)
        {
            let applies = cause.tags.has_all(worn.trigger.tags)
                && cause.situation.all(&worn.trigger.when, &build.statuses);
            if let Some(chain) =
                cause.chain.extended(worn.effect_key).filter(|_| applies && self.is_due(worn))
            {
                self.pending.push_back(FiredTrigger(index, Cause { chain, ..*cause }));
            }
        }
    }

    /// A condition on the enemy holds for one hit only, so the HUD cannot list it: it is named
    /// where it counts.
    pub(super) fn name_conditions(&mut self, stats: &[Stat], cause: &Cause) {
        let met = stats.iter().flat_map(|stat| self.build.modifiers_of(*stat)).filter(|worn| {
            let Modifier { when, tags, .. } = &worn.modifier;
            when.iter().any(Condition::needs_target)
                && cause.tags.has_all(*tags)
                && cause.situation.all(when, &self.build.statuses)
        });
        self.events.extend(met.map(|worn| Event::ConditionMet {
            name: worn.origin.name.clone(),
            position: cause.position,
        }));
    }

    /// Counts an occasion against a trigger's cooldown, count and chance.
    fn is_due(&mut self, worn: &WornTrigger) -> bool {
        let trigger = &worn.trigger;
        let tick = self.state.tick;
        let memory = self.state.player.triggers.entry(worn.key).or_default();
        if tick < memory.ready_at {
            return false;
        }
        memory.count = (memory.count + 1) % trigger.every.max(1);
        let chance = trigger.chance.at(Strength::rolled(worn.origin.strength.roll));
        let due = memory.count == 0 && self.state.random.combat.percent(chance);
        if due || trigger.on == Occasion::Interval {
            memory.ready_at = tick + ticks(trigger.cooldown);
        }
        due
    }

    pub(super) fn run_pending_effects(&mut self) {
        for _ in 0..MOST_EFFECTS_IN_A_STEP {
            let Some(FiredTrigger(index, cause)) = self.pending.pop_front() else { return };
            let build = self.build.clone();
            let WornTrigger { origin, trigger, key, .. } = &build.triggers[index];
            let tags = if matches!(trigger.on, Occasion::Dash | Occasion::DashEnd) {
                Tags::of([Tag::Dash])
            } else {
                Tags::NONE
            };
            if self.perform(&trigger.effect, origin, *key, &Cause { tags, ..cause }) {
                let id = origin.id.clone();
                let name = origin.name.clone();
                self.events.push(Event::Triggered { id, name, position: cause.position });
            }
        }
        self.pending.clear();
    }

    pub(super) fn update_player_effects(&mut self, pressed: Buttons) {
        self.state.player.buffs.retain_mut(|buff| {
            count_down(&mut buff.ticks);
            buff.ticks > 0
        });
        if self.in_combat() {
            self.restore_hp(self.stat(Stat::Regeneration) * TICK_SECONDS);
            self.occasion(Occasion::Interval);
        }
        self.recharge_skills(self.stat(Stat::SkillRecovery) * TICK_SECONDS);
        for (index, pressed) in [pressed.skill_one, pressed.skill_two].into_iter().enumerate() {
            if pressed {
                self.use_skill(index);
            }
        }
    }

    pub(super) fn recharge_skills(&mut self, seconds: f32) {
        let player = &mut self.state.player;
        for remaining in player.skill_cooldowns.values_mut() {
            *remaining = (*remaining - seconds).max(0.0);
        }
        for slot in player.skills.iter_mut().flatten() {
            slot.remaining = player.skill_cooldowns.get(&slot.chip).copied().unwrap_or(0.0);
        }
    }

    fn use_skill(&mut self, index: usize) {
        let build = self.build.clone();
        let Some(worn) = build.skills.get(index) else { return };
        let remaining = self.state.player.skills[index].as_ref().map_or(0.0, |it| it.remaining);
        if remaining > 0.0 && !self.buy_skill(remaining) {
            return;
        }
        let player = &mut self.state.player;
        let Some(slot) = player.skills[index].as_mut() else { return };
        // Otherwise the best play would be to stand in an empty room and wait out cooldowns.
        if self.state.room.cleared
            && matches!(worn.skill.effect, Effect::Heal(_) | Effect::Barrier(_) | Effect::Scrap(_))
        {
            return self.events.push(Event::Refused(Refusal::OnlyInAFight));
        }
        slot.remaining = worn.skill.cooldown;
        player.skill_cooldowns.insert(slot.chip.clone(), slot.remaining);
        player.memory.note(Deed::Skill, self.state.tick);
        let position = player.body.centre();
        self.events.push(Event::SkillUsed { index, chip: worn.origin.id.clone(), position });
        let cause = Cause { tags: Tags::of([Tag::Skill]), ..self.cause_at(position) };
        self.perform(&worn.skill.effect, &worn.origin, worn.key, &cause);
        self.occasion(Occasion::Skill);
    }
}
