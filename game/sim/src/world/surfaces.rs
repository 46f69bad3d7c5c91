//! Surfaces: laying them, their reactions, and what they do to whoever stands on them.

use super::World;
use super::areas::PULSE_TICKS;
use super::damage::Contact;
use super::triggers::Cause;
use crate::math::ticks;
use crate::rules::law::Law;
use crate::rules::surface::{Reaction, Spill};
use crate::rules::vocabulary::Occasion;
use crate::stats::{Blow, Chain};
use crate::*;

/// Beyond this many, the oldest dries up.
const MOST_PATCHES: usize = 24;
const NARROWEST: f32 = 0.4;
/// A patch that grows past this loses its far end.
const WIDEST: f32 = 12.0;
/// Nothing is left by what lands further than this above a floor.
const HIGHEST_DRIP: f32 = 4.0;
/// Reactions that set off reactions stop here, whatever the data says.
const DEEPEST_REACTION: u32 = 4;
/// Metres that the player climbs on to a step in each step of time.
const CLIMB: f32 = 0.2;
/// What a reaction triggers happens this far above the floor.
const REACTION_HEIGHT: f32 = 0.75;

/// What led to a surface being laid.
#[derive(Clone, Copy, Default)]
struct Lineage {
    /// Reactions so far.
    depth: u32,
    chain: Chain,
}

impl<'a> World<'a> {
    /// Leaves a surface on the floor under a point.
    pub(crate) fn spill(&mut self, spill: Spill, at: Vec2) {
        self.pour(spill, at, 1.0, Chain::default());
    }

    /// The same for one of the player's, which stats change.
    pub(super) fn spill_own(&mut self, spill: Spill, at: Vec2, chain: Chain) {
        let width = spill.width * self.stat(Stat::SurfaceWidth);
        self.pour(Spill { width, ..spill }, at, self.stat(Stat::SurfaceDuration), chain);
    }

    fn pour(&mut self, spill: Spill, at: Vec2, duration: f32, chain: Chain) {
        let floor = self.room.floor_below(at + vec2(0.0, 0.1));
        let Some(floor) = floor.filter(|floor| at.y - floor <= HIGHEST_DRIP) else { return };
        let half = spill.width.min(WIDEST) / 2.0;
        let span = self.room.level_stretch(vec2(at.x, floor), at.x - half, at.x + half);
        if span[1] - span[0] >= NARROWEST {
            let position = vec2(at.x, floor);
            self.events.push(Event::Spilled { surface: spill.surface, position });
            self.lay(spill.surface, floor, span, duration, Lineage { depth: 0, chain });
        }
    }

    pub(super) fn leave_mark(&mut self, blow: &Blow, at: Vec2) {
        match blow.leaves {
            Some(spill) if blow.tags.has(Tag::Weapon) => self.spill_own(spill, at, blow.chain),
            Some(spill) => self.spill(spill, at),
            None => {}
        }
    }

    fn lay(
        &mut self,
        id: Word,
        floor: f32,
        [left, right]: [f32; 2],
        duration: f32,
        lineage: Lineage,
    ) {
        let rules = self.rules;
        let Some(surface) = rules.surface(id) else { return };
        let life = Timer::new(ticks(surface.seconds * duration) as f32);
        let patch =
            Patch { uid: self.state.next_uid(), surface: id, left, right, floor, life, age: 0 };
        let others: Vec<_> = (self.state.patches.iter().copied())
            .filter(|other| other.surface != id && touch(other, &patch))
            .filter(|_| lineage.depth < DEEPEST_REACTION)
            .collect();
        if let Some(reaction) = others.iter().find_map(|other| surface.meeting(other.surface)) {
            return self.react(patch, reaction, lineage);
        }
        self.settle(patch);
        for other in others {
            let Some(reaction) = rules.surface(other.surface).and_then(|it| it.meeting(id)) else {
                continue;
            };
            self.state.patches.retain(|it| it.surface != other.surface || !touch(it, &other));
            self.react(other, reaction, lineage);
        }
    }

    /// It joins what it touches of its own kind, and pushes any other aside.
    fn settle(&mut self, new: Patch) {
        let patches = &mut self.state.patches;
        let mut whole = new;
        for same in patches.extract_if(.., |it| it.surface == new.surface && touch(it, &new)) {
            let left = same.left.min(whole.left).max(new.right - WIDEST).min(new.left);
            let right = same.right.max(whole.right).min(left + WIDEST).max(new.right);
            whole = Patch { left, right, life: new.life, ..same };
        }
        let covered = |it: &mut Patch| it.film().overlaps(whole.film());
        for old in patches.extract_if(.., covered).collect::<Vec<_>>() {
            let before = Patch { right: whole.left, ..old };
            let after = Patch { left: whole.right, uid: self.state.next_uid(), ..old };
            let rest = [before, after].into_iter().filter(|it| it.right - it.left >= NARROWEST);
            self.state.patches.extend(rest);
        }
        let patches = &mut self.state.patches;
        patches.push(whole);
        patches.drain(..patches.len().saturating_sub(MOST_PATCHES));
    }

    /// The patch has been taken off the floor.
    fn react(&mut self, patch: Patch, reaction: &Reaction, lineage: Lineage) {
        let Lineage { depth, chain } = lineage;
        self.events.push(Event::Reacted { patch, becomes: reaction.becomes });
        let cause = self.cause_at(patch.middle() + vec2(0.0, REACTION_HEIGHT));
        self.trigger(Occasion::Reaction, &Cause { chain, ..cause });
        let named = self.rules.surface(reaction.becomes.unwrap_or(patch.surface));
        if let Some(surface) = named.filter(|_| reaction.burst > 0.0) {
            let tags = Tags::of(surface.element).with(Tag::Surface).with(Tag::Area);
            let blow = Blow {
                inflict: reaction.inflict,
                chain,
                ..self.build.blow(&surface.name, reaction.burst, tags)
            };
            for index in self.enemies_on(&patch, surface.id) {
                self.hit_from_below(index, &blow);
            }
        }
        if let Some(id) = reaction.becomes {
            self.lay(
                id,
                patch.floor,
                [patch.left, patch.right],
                1.0,
                Lineage { depth: depth + 1, chain },
            );
        }
    }

    /// A blow has reached the patches that `reaches` accepts.
    pub(crate) fn strike_surfaces(&mut self, blow: &Blow, reaches: impl Fn(&Patch) -> bool) {
        if self.state.patches.is_empty() || blow.tags.has(Tag::Surface) {
            return;
        }
        let rules = self.rules;
        let heavy = blow.weight == Weight::Heavy;
        let reaction = |patch: &Patch| rules.surface(patch.surface)?.struck(blow.tags, heavy);
        // What a blow has only just left is not its to set off.
        let own = |patch: &Patch| {
            patch.age < PULSE_TICKS && blow.leaves.is_some_and(|it| it.surface == patch.surface)
        };
        let changed =
            |patch: &mut Patch| reaches(patch) && !own(patch) && reaction(patch).is_some();
        let lineage = Lineage { depth: 0, chain: blow.chain };
        for patch in self.state.patches.extract_if(.., changed).collect::<Vec<_>>() {
            reaction(&patch).into_iter().for_each(|reaction| self.react(patch, reaction, lineage));
        }
    }

    fn enemies_on(&self, patch: &Patch, surface: Word) -> Vec<usize> {
        let suffers = |enemy: &Enemy| {
            let immune = |kind: &EnemyKind| kind.immune.contains(&surface);
            patch.bears(&enemy.body)
                && enemy.targetable()
                && !self.rules.enemy(&enemy.kind).is_some_and(immune)
        };
        (0..self.state.enemies.len()).filter(|index| suffers(&self.state.enemies[*index])).collect()
    }

    fn hit_from_below(&mut self, index: usize, blow: &Blow) {
        let position = self.state.enemies[index].body.position;
        self.hit_enemy(index, blow, Contact { position, direction: vec2(0.0, 1.0) });
    }

    pub(super) fn update_surfaces(&mut self) {
        let patches = &mut self.state.patches;
        patches.iter_mut().for_each(|patch| patch.age += 1);
        // The first pulse comes half a second after a change, which is time to step off.
        let pulsing = patches.iter().filter(|patch| patch.age.is_multiple_of(PULSE_TICKS));
        let pulsing: Vec<_> = pulsing.copied().collect();
        let dry: Vec<_> = patches.extract_if(.., |patch| patch.life.advance(1.0)).collect();
        pulsing.iter().for_each(|patch| self.pulse(patch));
        for patch in dry {
            if let Some(next) = self.rules.surface(patch.surface).and_then(|it| it.then) {
                let spent = Lineage { depth: DEEPEST_REACTION, ..Lineage::default() };
                self.lay(next, patch.floor, [patch.left, patch.right], 1.0, spent);
                self.events.push(Event::Hardened { patch, becomes: next });
            }
        }
    }

    fn pulse(&mut self, patch: &Patch) {
        let Some(surface) = self.rules.surface(patch.surface) else { return };
        let tags = Tags::of(surface.element).with(Tag::Surface).with(Tag::Lingering);
        for index in self.enemies_on(patch, surface.id) {
            if surface.power > 0.0 {
                self.hit_from_below(
                    index,
                    &self.build.blow(&surface.name, surface.power, tags).pulse(),
                );
            }
            if let Some(status) = surface.inflict {
                self.afflict_enemy(index, status, 1.0, Chain::default());
            }
        }
        let player = &self.state.player;
        let dashing = matches!(player.action, PlayerAction::Dashing(_));
        let exposed = patch.bears(&player.body) && !dashing && !self.state.room.cleared;
        if exposed && surface.hurts_player() && !self.build.has(Law::SureFooted) {
            let damage = player.max_hp * surface.player_damage / 100.0;
            let contact = Contact { position: player.body.position, direction: vec2(0.0, 1.0) };
            self.hurt_player(&Blow::new(surface.name.clone(), damage, tags).pulse(), contact);
        }
    }

    /// The height of the top of the step that feet here would be in.
    pub(super) fn step_around(&self, feet: Vec2) -> Option<f32> {
        let top = |patch: &Patch| {
            let top = patch.floor + self.rules.surface(patch.surface)?.step;
            (patch.floor..top).contains(&feet.y).then_some(top)
        };
        self.state.patches.iter().filter(|patch| patch.spans(feet.x)).find_map(top)
    }

    /// The player walks up on to a step, which holds enemies back.
    pub(super) fn mount_step(&mut self) {
        let Some(top) = self.step_around(self.state.player.body.position) else { return };
        let player = &mut self.state.player;
        let body = &mut player.body;
        let raised = vec2(body.position.x, top.min(body.previous.y + CLIMB).max(body.position.y));
        let free = body.velocity.y <= 0.0 && player.controls.dropping == 0;
        if free && self.room.fits(raised, body.size) {
            body.position = raised;
            body.velocity.y = 0.0;
            body.grounded = true;
        }
    }
}

fn touch(first: &Patch, second: &Patch) -> bool {
    first.floor == second.floor && first.left <= second.right && second.left <= first.right
}
