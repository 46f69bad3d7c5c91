//! How a bot's run went.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::{Event, Id, Outcome, Rules, State, Tag, Uid};

#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct RunReport {
    pub seed: u64,
    /// `won`, `died` or `stuck`.
    pub outcome: &'static str,
    pub rooms: u32,
    pub kills: u32,
    pub ticks: u32,
    pub state_hash: String,
    pub last_room: Id,
    pub killed_by: Option<Id>,
    /// The weapon, affix, chip, minion or status that dealt most damage.
    pub top_source: Option<Id>,
    /// See [`Hit::source_kind`](crate::Hit::source_kind).
    pub top_source_kind: Option<String>,
    /// The ids of the weapons, affixes and chips worn at the end.
    pub build: Vec<Id>,
    /// The share of the damage dealt that carried each tag. A hit has several.
    pub damage_shares: BTreeMap<Tag, f32>,
    /// The share that each kind of source dealt.
    pub kind_shares: BTreeMap<String, f32>,
    /// In the order of entering them, as are the rooms.
    pub sector_ids: Vec<Id>,
    pub room_ids: Vec<Id>,
    /// Every kind that was met, bosses aside.
    pub enemy_ids: BTreeSet<Id>,
    pub bosses_met: Vec<Id>,
    pub bosses_killed: Vec<Id>,
}

impl RunReport {
    pub(super) fn beginning(rules: &Rules, state: &State) -> Self {
        let mut report = Self { seed: state.seed, ..Self::default() };
        report.note_place(rules, state);
        report
    }

    fn note_place(&mut self, rules: &Rules, state: &State) {
        self.room_ids.push(state.room.id.clone());
        self.sector_ids.push(state.sector(rules).id.clone());
        self.sector_ids.dedup();
    }

    /// Until the end, the shares are sums.
    pub(super) fn note(&mut self, rules: &Rules, state: &State, event: Event) {
        match event {
            Event::Hit(hit) if hit.target != Uid::PLAYER => {
                let lost = hit.receipt.hp_before - hit.receipt.hp_after;
                hit.tags.iter().for_each(|tag| *self.damage_shares.entry(tag).or_default() += lost);
                *self.kind_shares.entry(hit.source_kind(rules).into()).or_default() += lost;
            }
            Event::RoomEntered { .. } => self.note_place(rules, state),
            Event::EnemySpawned { kind, .. } if rules.enemy(&kind).is_some_and(|it| it.boss) => {
                self.bosses_met.push(kind)
            }
            Event::EnemySpawned { kind, .. } => _ = self.enemy_ids.insert(kind),
            Event::Killed { kind, boss: true, .. } => self.bosses_killed.push(kind),
            _ => {}
        }
    }

    pub(super) fn finished(mut self, state: &State) -> Self {
        let inventory = &state.inventory;
        let weapons =
            inventory.equipment().filter(|item| item.slot.is_some_and(|slot| slot.is_weapon()));
        let affixes = inventory.equipment().flat_map(|item| &item.affixes).map(|affix| &affix.id);
        let bases = weapons.chain(inventory.chips()).map(|item| &item.base);
        for sum in self.damage_shares.values_mut().chain(self.kind_shares.values_mut()) {
            *sum /= state.summary.damage_dealt.max(1.0);
        }
        Self {
            outcome: match state.outcome {
                Some(Outcome::Won) => "won",
                Some(Outcome::Died) => "died",
                None => "stuck",
            },
            rooms: state.summary.rooms,
            kills: state.summary.kills,
            ticks: state.tick,
            state_hash: state.hash(),
            last_room: state.room.id.clone(),
            killed_by: state.killing_blow().map(|receipt| receipt.source.clone()),
            top_source: greatest(&state.summary.damage_by_source),
            top_source_kind: greatest(&self.kind_shares),
            build: bases.chain(affixes).cloned().collect(),
            ..self
        }
    }
}

fn greatest<T: Clone>(amounts: &BTreeMap<T, f32>) -> Option<T> {
    amounts.iter().max_by(|a, b| a.1.total_cmp(b.1)).map(|(key, _)| key.clone())
}
