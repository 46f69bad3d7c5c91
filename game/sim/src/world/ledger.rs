//! Counting what a run has done and met, for feats and the codex.

use super::World;
use crate::*;

impl World<'_> {
    /// Only rules with feats keep one: the state of any other has to stay as it was released.
    pub(super) fn keep_ledger(&mut self) {
        if self.rules.feats.is_empty() || self.noted == self.events.len() {
            return;
        }
        let mut entries = Vec::new();
        let first = std::mem::replace(&mut self.noted, self.events.len());
        self.events[first..].iter().for_each(|event| self.note(event, &mut entries));
        for key in entries {
            let count = self.state.summary.ledger.entry(key.into()).or_default();
            *count = count.saturating_add(1);
        }
    }

    /// Most deeds count twice: in general, as `kill`, and in particular, as `kill:scout`.
    fn note(&self, event: &Event, entries: &mut Vec<String>) {
        let state = &*self.state;
        let mut add = |deed: &str, detail: Option<&str>| {
            entries.push(deed.into());
            entries.extend(detail.map(|detail| format!("{deed}:{detail}")));
        };
        match event {
            Event::EnemySpawned { kind, .. } => add("met", Some(kind)),
            Event::Killed { kind, elite, .. } => {
                add("kill", Some(kind));
                let rank = self.rules.enemy(kind).map(|it| (it.boss, it.miniboss));
                let (boss, miniboss) = rank.unwrap_or_default();
                let ranks = [("elite", *elite), ("boss", boss), ("miniboss", miniboss)];
                ranks.into_iter().filter(|(_, is)| *is).for_each(|(rank, _)| add(rank, None));
            }
            Event::Hit(hit) if hit.killed && hit.target != Uid::PLAYER => {
                add("kill-by", Some(hit.source_kind(self.rules)));
                if let Some(element) = hit.tags.element() {
                    add("kill-with", Some(&element.name().to_lowercase()));
                }
            }
            // These could be had for ever in a cleared room.
            Event::Spilled { .. } | Event::Hardened { .. } | Event::Reacted { .. }
                if state.room.cleared => {}
            Event::Spilled { surface, .. } => add("surface", Some(surface.as_str())),
            Event::Hardened { becomes, .. } => add("surface", Some(becomes.as_str())),
            Event::Reacted { patch, becomes } => {
                add("reaction", Some(patch.surface.as_str()));
                becomes.iter().for_each(|surface| add("surface", Some(surface.as_str())));
            }
            Event::Dropped { item, .. } | Event::Bought { item, .. } => {
                let Some(item) = state.item(*item) else { return };
                add("found", Some(&item.base));
                for affix in item.affixes.iter().filter_map(|it| self.rules.affix(&it.id)) {
                    add(
                        if affix.unique_to.is_some() { "unique" } else { "affix" },
                        Some(&affix.id),
                    );
                }
                if let Event::Bought { at, .. } = event {
                    add("bought", Some(&format!("{at:?}").to_lowercase()));
                }
            }
            Event::RoomEntered { .. } if state.room.index == 0 => {
                add("sector", Some(&self.sector().id))
            }
            Event::RoomCleared => {
                let kind = format!("{:?}", self.room.kind).to_lowercase();
                add("room", Some(&self.sector().id));
                (!state.room.was_hit).then(|| add("flawless", Some(&kind)));
            }
            Event::ObjectiveEnded { goal, won: true } => add("objective", Some(goal.id())),
            Event::SecretFound { .. } => add("secret", None),
            Event::Crafted { .. } => add("craft", None),
            Event::Parried { .. } => add("parry", None),
            Event::Evaded { .. } => add("evade", None),
            Event::Won => {
                add("win", None);
                let tiers = 1..=usize::from(state.inventory.tier).min(self.rules.tiers.len());
                entries.extend(tiers.map(|tier| format!("win-tier:{tier}")));
            }
            _ => {}
        }
    }
}

impl Hit {
    /// What dealt it to an enemy: a weapon's class, `minion`, `surface` or `status`, or else
    /// `skill`, which covers the effects of affixes too.
    pub fn source_kind<'a>(&self, rules: &'a Rules) -> &'a str {
        let named = |weapon: &&crate::rules::gear::Weapon| weapon.name == self.receipt.source;
        let weapon = || rules.weapons.values().find(named).map(|weapon| weapon.class.as_str());
        match self.tags {
            tags if tags.has(Tag::Surface) => "surface",
            tags if tags.has(Tag::Minion) => "minion",
            tags if tags.has(Tag::Weapon) => weapon().unwrap_or("skill"),
            tags if tags.has(Tag::Lingering) && !tags.has(Tag::Area) => "status",
            _ => "skill",
        }
    }
}
