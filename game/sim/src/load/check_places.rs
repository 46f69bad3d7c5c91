//! Checks of where a run goes: rooms, sectors, hazards, surfaces and tiers.

use super::check::{Checked, Checker};
use crate::rules::room::{Objective, RoomKind};
use crate::rules::{Room, Sector};

/// A status is one bit of a hit's situation.
const MOST_STATUSES: usize = 32;
const TALLEST_STEP: f32 = 1.5;

impl Checker<'_> {
    pub fn places(&self) -> Checked {
        self.rules.rooms().try_for_each(|room| self.room(room))?;
        self.rules.sectors.iter().try_for_each(|sector| self.sector(sector))?;
        self.surfaces()?;
        self.hazards()?;
        self.tiers()
    }

    fn room(&self, room: &Room) -> Checked {
        let rules = self.rules;
        let entry = self.entry("room", &room.id);
        for id in &room.sectors {
            entry.refers("sector", id, rules.sectors.iter().map(|sector| &sector.id))?;
        }
        for id in room.waves.iter().flatten() {
            entry.refers("enemy", id, rules.enemies.keys())?;
        }
        entry.require(
            room.objective.is_none() || room.kind == RoomKind::Fight,
            "only a fight has an `objective`",
        )?;
        match &room.objective {
            Some(Objective::Hold { seconds, radius }) => {
                entry.positive(&[("seconds", *seconds), ("radius", *radius)])?
            }
            Some(Objective::Escape { speed }) => entry.positive(&[("speed", *speed)])?,
            Some(Objective::Hunt { enemy, seconds }) => {
                entry.refers("enemy", enemy, rules.enemies.keys())?;
                entry.positive(&[("seconds", *seconds)])?
            }
            Some(Objective::Vault { seconds }) => entry.positive(&[("seconds", *seconds)])?,
            None => {}
        }
        for (phase, layout) in [room].into_iter().chain(&room.later_phases).enumerate() {
            let Some(place) = layout.cut_off(rules) else { continue };
            let column = place.x as i32 + 1;
            let row = room.rows - place.y as i32;
            let when = match room.later_phases.is_empty() {
                true => String::new(),
                false => format!(" in phase {}", phase + 1),
            };
            let place = format!("column {column} of the map's row {row}{when}");
            entry.require(false, format!("the player cannot get to, or back from, {place}"))?;
        }
        Ok(())
    }

    fn sector(&self, sector: &Sector) -> Checked {
        let rules = self.rules;
        let entry = self.entry("sector", &sector.id);
        entry.require(
            sector.order.is_some() || sector.instead_of.is_some(),
            "a sector needs an `order`, or `instead_of` to be offered beside another",
        )?;
        if let Some(id) = &sector.instead_of {
            let trunk = rules.sectors.iter().filter(|other| other.instead_of.is_none());
            entry.refers("sector with an `order`", id, trunk.map(|other| &other.id))?;
        }
        for id in sector.enemies.keys().chain([&sector.boss]).chain(&sector.miniboss) {
            entry.refers("enemy", id, rules.enemies.keys())?;
        }
        sector.hazard.iter().try_for_each(|id| entry.refers("hazard", id, rules.hazards.keys()))?;
        entry.positive(&[("fights", sector.fights.into())])?;
        (0..sector.length()).map(|index| sector.kind_at(index)).try_for_each(|kind| {
            let exists = rules.rooms().any(|it| it.suits(&sector.id, kind) && it.weight > 0.0);
            let name = format!("{kind:?}").to_lowercase();
            entry.require(exists, format!("the sector `{}` has no {name} room", sector.id))
        })
    }

    fn surfaces(&self) -> Checked {
        if let Some(extra) = self.rules.statuses.get(MOST_STATUSES) {
            let cause = format!("there may be at most {MOST_STATUSES} statuses");
            self.entry("status", extra.id.0.as_str()).require(false, cause)?;
        }
        for surface in self.rules.surfaces() {
            let entry = self.entry("surface", surface.id.as_str());
            entry.positive(&[("seconds", surface.seconds), ("grip", surface.grip)])?;
            entry.require(
                (0.0..=TALLEST_STEP).contains(&surface.step),
                format!("a `step` is at most {TALLEST_STEP} m high"),
            )?;
            entry.require(
                surface.reactions.iter().all(|it| it.hit.is_some() != it.meets.is_some()),
                "a reaction needs exactly one of `hit` and `meets`",
            )?;
        }
        Ok(())
    }

    fn hazards(&self) -> Checked {
        self.each("hazard", &self.rules.hazards, |entry, hazard| {
            let [width, height] = hazard.size;
            entry.positive(&[("size", width), ("size", height), ("seconds", hazard.seconds)])?;
            entry.require(hazard.warning >= 0.2, "a hazard's `warning` must be 0.2 s or more")?;
            entry.require(
                hazard.period >= hazard.warning + hazard.seconds,
                "`period` must leave time for the `warning` and the `seconds`",
            )
        })
    }

    fn tiers(&self) -> Checked {
        for tier in self.rules.tiers() {
            let entry = self.entry("tier", &tier.id);
            entry.require(!tier.lines(self.rules).is_empty() || tier.pursuer.is_some(), {
                "it does nothing: give it a rule, such as `enemy_hp`"
            })?;
            if let Some(pursuer) = &tier.pursuer {
                entry.refers("enemy", &pursuer.enemy, self.rules.enemies.keys())?;
                entry.require(pursuer.seconds >= 1.0, "a pursuer's `seconds` must be 1 or more")?;
            }
        }
        Ok(())
    }
}
