//! Reading from the state the facts that conditions are judged by.

use super::{Enemy, EnemyAction, Stage, State};
use crate::rules::Rules;
use crate::rules::vocabulary::NEARBY_METRES;
use crate::stats::{Situation, TargetFacts};

impl TargetFacts {
    pub fn of(rules: &Rules, state: &State, enemy: &Enemy) -> Self {
        let player = &state.player;
        let offset = player.body.position - enemy.body.position;
        Self {
            statuses: enemy.statuses.iter().map(|it| 1 << rules.status_index(it.status)).sum(),
            hp_percent: enemy.hp / enemy.max_hp * 100.0,
            elite: enemy.boss || !enemy.elite.is_empty(),
            distance: offset.length(),
            winding_up: matches!(enemy.action, EnemyAction::Attacking { stage: Stage::Windup, .. }),
            airborne: !enemy.body.grounded,
            facing_away: offset.x * enemy.body.facing.sign() < 0.0,
            below: offset.y > 0.3,
            finisher: false,
            bounces: 0,
            surface: state.patch_under(&enemy.body).map(|patch| patch.surface),
        }
    }
}

impl Situation {
    pub fn of(state: &State) -> Self {
        let player = &state.player;
        let near =
            |enemy: &&Enemy| enemy.body.position.distance(player.body.position) <= NEARBY_METRES;
        Self {
            nearby: state.enemies.iter().filter(|enemy| enemy.targetable()).filter(near).count()
                as u32,
            ..Self::default()
        }
        .updated(state)
    }

    /// Brings everything up to date but the count of nearby enemies, which is too slow to take for
    /// every hit.
    pub fn updated(self, state: &State) -> Self {
        let player = &state.player;
        Self {
            tick: state.tick,
            memory: player.memory,
            airborne: !player.body.grounded,
            moving: player.body.velocity.length() > 1.0,
            missing: (player.max_hp - player.hp) * 100.0 / player.max_hp,
            reserved: player.reserved_hp * 100.0 / player.max_hp,
            barrier: player.barrier,
            minions: state.minions.len() as u32,
            scrap: state.inventory.scrap,
            room_kills: state.room.kills,
            surface: state.patch_under(&player.body).map(|patch| patch.surface),
            ..self
        }
    }
}
