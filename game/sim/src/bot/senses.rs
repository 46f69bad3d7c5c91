//! What the bot knows of a fight: how things stood a moment ago, carried forward by guesswork.

use std::collections::VecDeque;

use super::View;
use crate::random::Random;
use crate::rules::creatures::Movement;
use crate::*;

/// 250 ms.
pub(super) const REACTION_TICKS: usize = 15;
/// The percentage of threats that go unnoticed.
const LAPSE: f32 = 22.0;
/// It overlooks things in spells of this many steps.
const SPELL_TICKS: u32 = 45;

#[derive(Clone, Copy, Debug)]
pub(super) struct Foe {
    pub uid: Uid,
    pub body: Body,
    pub guarding: bool,
    pub boss: bool,
    /// It follows the player from floor to floor.
    pub runs: bool,
}

/// Something that will hurt.
#[derive(Clone, Copy, Debug)]
pub(super) enum Danger {
    /// An enemy about to move along a line. Times are in steps.
    Rush {
        body: Body,
        direction: Vec2,
        reach: f32,
        begins: f32,
        lasts: f32,
    },
    Shot {
        position: Vec2,
        velocity: Vec2,
        radius: f32,
    },
    /// A place not to be.
    Zone {
        area: Rect,
        begins: f32,
    },
    /// A level band, which it may be best to jump over or to stay under.
    Band {
        area: Rect,
        begins: f32,
    },
    Wall {
        area: Rect,
        speed: f32,
    },
    /// A surface that hurts.
    Underfoot {
        area: Rect,
    },
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scene {
    pub foes: Vec<Foe>,
    pub dangers: Vec<Danger>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Senses {
    /// Oldest first.
    scenes: VecDeque<Scene>,
    distracted: bool,
    /// It is in the mood to let enemies come to it.
    pub patient: bool,
}

impl Senses {
    /// The present, as guessed from what was seen a reaction time ago.
    pub fn scene(&self) -> Option<&Scene> {
        self.scenes.front().filter(|_| self.scenes.len() > REACTION_TICKS)
    }

    pub fn observe(&mut self, view: View, random: &mut Random) {
        let state = view.state;
        if state.room.age.is_multiple_of(SPELL_TICKS) {
            self.distracted = random.percent(LAPSE);
        }
        if state.room.age.is_multiple_of(2 * SPELL_TICKS) {
            self.patient = random.percent(50.0);
        }
        let full = self.scenes.len() > REACTION_TICKS;
        let mut scene = self.scenes.pop_front_if(|_| full).unwrap_or_default();
        scene.foes.clear();
        scene.foes.extend(
            state
                .enemies
                .iter()
                .filter(|enemy| enemy.targetable())
                .map(|enemy| foe(view.rules, enemy)),
        );
        scene.dangers.clear();
        // Like a new player, it does not know what a telegraph means until one has hurt it.
        if !self.distracted && state.summary.hits_taken > 0 {
            let dangers = (state.enemies.iter().filter_map(|enemy| telegraph(view, enemy)))
                .chain(
                    state
                        .projectiles
                        .iter()
                        .filter(|it| it.team == Team::Enemy)
                        .map(|it| shot(it, &state.player.body)),
                )
                .chain(state.hazards.iter().filter(|it| it.team == Team::Enemy).map(hazard))
                .chain(
                    state
                        .shockwaves
                        .iter()
                        .filter(|it| it.team == Team::Enemy)
                        .map(|it| round(it.centre, it.max_radius, 15.0)),
                );
            scene.dangers.extend(dangers);
            let hurts =
                |it: &&Patch| view.rules.surface(it.surface).is_some_and(Surface::hurts_player);
            let patches = state.patches.iter().filter(hurts);
            scene.dangers.extend(patches.map(|patch| Danger::Underfoot { area: patch.film() }));
        }
        self.scenes.push_back(scene);
    }
}

const DELAY: f32 = REACTION_TICKS as f32;

fn foe(rules: &Rules, enemy: &Enemy) -> Foe {
    let drift = vec2(enemy.body.velocity.x * DELAY * TICK_SECONDS * 0.5, 0.0);
    Foe {
        uid: enemy.uid,
        body: Body { position: enemy.body.position + drift, ..enemy.body },
        guarding: enemy.guarding,
        boss: enemy.boss,
        // One that has not noticed the player is not coming.
        runs: enemy.action != EnemyAction::Patrolling
            && rules
                .enemy(&enemy.kind)
                .is_some_and(|kind| kind.movement == Movement::Run && !kind.flees),
    }
}

fn zone(area: Rect, begins: f32) -> Danger {
    Danger::Zone { area, begins: begins - DELAY }
}

fn round(centre: Vec2, radius: f32, begins: f32) -> Danger {
    zone(Rect { min: centre, max: centre }.grown(radius), begins)
}

fn hazard(hazard: &Hazard) -> Danger {
    let Hazard { area, speed, .. } = *hazard;
    let moved = vec2(speed * DELAY * TICK_SECONDS, 0.0);
    match hazard.kind {
        HazardKind::Wall => {
            Danger::Wall { area: Rect { min: area.min + moved, max: area.max + moved }, speed }
        }
        // By the time that it is seen, it is over.
        HazardKind::Beam => zone(area, f32::MAX),
        _ => zone(area, hazard.warning.remaining()),
    }
}

fn telegraph(view: View, enemy: &Enemy) -> Option<Danger> {
    let EnemyAction::Attacking { attack, stage, timer } = &enemy.action else { return None };
    let kind = view.rules.enemy(&enemy.kind)?;
    let threat = kind.threat(attack)?;
    match (stage, threat) {
        (Stage::Windup, _) => {}
        (Stage::Active, Threat::Leap { radius } | Threat::Burrow { radius }) => {
            return Some(round(enemy.pounce?.to, radius, timer.remaining()));
        }
        (Stage::Active, Threat::Pull { radius }) => {
            return Some(round(enemy.body.position, radius, timer.remaining()));
        }
        _ => return None,
    }
    let body = enemy.body;
    let begins = timer.remaining() - DELAY;
    let lasts = kind.attack(attack)?.active * TICKS_PER_SECOND as f32;
    match threat {
        Threat::Lunge { reach } => Some(Danger::Rush {
            body,
            direction: vec2(body.facing.sign(), 0.0),
            reach,
            begins,
            lasts,
        }),
        Threat::Swoop { reach } => {
            Some(Danger::Rush { body, direction: enemy.aim, reach, begins, lasts })
        }
        Threat::Slam { radius } => Some(round(body.position, radius, timer.remaining() + 8.0)),
        Threat::Blast { radius } => Some(round(body.centre(), radius, timer.remaining())),
        Threat::Beam => Some(Danger::Band { area: view.state.beam_of(view.rules, enemy)?, begins }),
        _ => None,
    }
}

fn shot(projectile: &Projectile, player: &Body) -> Danger {
    let Projectile { position, velocity, radius, ref flight, .. } = *projectile;
    if flight.gravity == 0.0 {
        return Danger::Shot {
            position: position + velocity * (DELAY * TICK_SECONDS),
            velocity,
            radius,
        };
    }
    let drop = (position.y - player.position.y).max(0.0);
    let seconds = (velocity.y + (velocity.y * velocity.y + 2.0 * flight.gravity * drop).sqrt())
        / flight.gravity;
    round(
        vec2(position.x + velocity.x * seconds, player.position.y),
        flight.blast_radius,
        seconds * TICKS_PER_SECOND as f32,
    )
}
