//! Showing that an affix, chip, perk or chassis does what it says.
//!
//! Each rule is worn alone in a staged fight. What is measured there, from events and bodies, must
//! match what the rule's numbers predict. The fight is then changed in one way at a time: each
//! condition just true and just false, each tag missing, each count at several values.
//!
//! Predictions never use `stats`, which is the code on trial.
//!
//! | To add | See |
//! | --- | --- |
//! | A stat | `gauges` |
//! | A condition or a count | `scene` |
//! | An occasion | `occasions` |
//! | An effect or a shape | `effects` |
//! | A law | `laws` |
//! | A kind of hit | `source` |

mod amplifiers;
mod effects;
mod facts;
mod finding;
mod gauges;
mod lab;
mod laws;
mod modifiers;
mod occasions;
mod prediction;
mod reach;
mod scene;
mod source;
mod surfaces;
mod triggers;

pub use self::finding::Finding;
use self::prediction::{Prediction, rolled};
use crate::rules::gear::Chassis;
use crate::rules::vocabulary::{Grants, Strength};
use crate::stats::{Build, Origin};
use crate::world::World;
use crate::*;

/// Fights begin late enough for something to have been done before them.
const FIRST_TICK: u32 = 1000;

/// The outcome of the fights for one affix, chip, perk or chassis.
#[derive(Clone, Debug)]
pub struct Proof {
    /// Several for each of its rules.
    pub findings: Vec<Finding>,
}

impl Proof {
    pub fn proved(&self) -> bool {
        !self.findings.is_empty() && self.findings.iter().all(Finding::holds)
    }

    /// What sums up each rule, such as "damage of a Weapon hit: 9 → 11.2", or the first failures.
    pub fn evidence(&self) -> String {
        let findings = self.findings.iter();
        let shown: Vec<_> = match self.proved() {
            true => findings.filter(|it| it.without.is_some()).map(Finding::sentence).collect(),
            false => findings.filter(|it| !it.holds()).take(4).map(Finding::sentence).collect(),
        };
        shown.join("; ")
    }
}

impl Affix {
    /// At the middle of its range.
    pub fn prove(&self, rules: &Rules) -> Proof {
        let mut proof = Entry::Affix(self).prove(rules);
        for amplifier in self.grants().amplifiers {
            proof.findings.extend(amplifiers::prove(rules, self, amplifier));
        }
        proof
    }
}

impl Chip {
    pub fn prove(&self, rules: &Rules) -> Proof {
        Entry::Chip(self).prove(rules)
    }
}

impl Perk {
    pub fn prove(&self, rules: &Rules) -> Proof {
        Entry::Perk(self).prove(rules)
    }
}

impl Rules {
    /// The id and name of each chassis base, and the text of its rules.
    pub fn chassis_bases(&self) -> impl Iterator<Item = (&Id, &Id, String)> {
        let writer = crate::rules::text::Writer { rules: self, strength: None };
        self.chassis.values().map(move |it| (&it.id, &it.name, writer.grants(it.grants())))
    }

    /// Proves a chassis base's modifiers and its plating. An unknown id proves nothing.
    pub fn prove_chassis(&self, id: &str) -> Proof {
        let Some(chassis) = self.chassis.get(id) else { return Proof { findings: Vec::new() } };
        let mut proof = Entry::Chassis(chassis).prove(self);
        proof.findings.push(Finding { without: Some(self.player.hp), ..plating(self, chassis, 1) });
        proof.findings.push(plating(self, chassis, 4).case("at level 4"));
        proof
    }
}

/// Plating comes only with the whole piece, so the piece's own additions to HP are counted in.
fn plating(rules: &Rules, chassis: &Chassis, level: u32) -> Finding {
    let mut state = State::new(rules, 1);
    state.inventory = Inventory::default();
    Item::plain(rules, Uid(1), &chassis.id, level).and_then(|piece| state.inventory.wear(piece));
    World::new(rules, &mut state).refit();
    let scene = scene::Scene { empty_sockets: chassis.sockets.into(), ..scene::Scene::plain() };
    let plated =
        Prediction::bare(Stat::MaxHp).with(Operation::Flat, chassis.plating * level as f32);
    let own = chassis.modifiers.iter().filter(|rule| rule.stat == Stat::MaxHp);
    let expected = own.fold(plated, |sum, rule| {
        let times = modifiers::times(rule, &source::Source::NOTHING, &scene);
        sum.with(rule.op, rolled(rule.amount, Strength::rolled(0.0)) * times)
    });
    Finding::exact("maximum HP with its plating", state.player.max_hp, expected.value(rules))
}

/// Something that has rules.
#[derive(Clone, Copy)]
enum Entry<'a> {
    Affix(&'a Affix),
    Chip(&'a Chip),
    Perk(&'a Perk),
    Chassis(&'a Chassis),
}

impl<'a> Entry<'a> {
    fn parts(self) -> (&'a Id, &'a Id, Grants<'a>) {
        match self {
            Self::Affix(it) => (&it.id, &it.name, it.grants()),
            Self::Chip(it) => (&it.id, &it.name, it.grants()),
            Self::Perk(it) => (&it.id, &it.name, it.grants()),
            Self::Chassis(it) => (&it.id, &it.name, it.grants()),
        }
    }

    fn id(self) -> &'a Id {
        self.parts().0
    }

    fn name(self) -> &'a Id {
        self.parts().1
    }

    fn grants(self) -> Grants<'a> {
        self.parts().2
    }

    /// Whether an amplifier would show on it.
    fn has_an_amount(self) -> bool {
        self.grants().effects().any(|effect| effect.amount().is_some())
    }

    fn prove(self, rules: &Rules) -> Proof {
        let scale = match self {
            Self::Affix(affix) => amplifiers::scale(affix, 1, self),
            _ => 1.0,
        };
        let trial = Trial::new(rules, self, &[], scale);
        Proof { findings: trial.findings(self.grants()) }
    }

    /// The build that comes of putting it on in the usual way, with some affixes beside it.
    fn worn(self, rules: &Rules, beside: &[&Affix]) -> Option<Build> {
        let affixes = beside.iter().map(|affix| (affix.id.clone(), None)).collect();
        let mut start = Start { affixes, ..Start::default() };
        let id = self.id().clone();
        match self {
            Self::Affix(_) => start.affixes.push((id, None)),
            Self::Chip(_) => start.chips.push(id),
            Self::Perk(_) => start.perks.push(id),
            Self::Chassis(_) => start.gear.push(id),
        }
        Some(Build::compile(rules, &State::starting(rules, 1, &start).ok()?.inventory))
    }
}

/// What all the fights for one entry share.
struct Trial<'a> {
    rules: &'a Rules,
    room: Room,
    start: State,
    /// The entry as the simulation wears it, which is what the fights use.
    origin: Origin,
    /// How strong it should be, which is what the predictions use.
    strength: Strength,
    /// How many of its modifiers, triggers, skills and laws the simulation wears.
    rules_worn: usize,
}

impl<'a> Trial<'a> {
    fn new(rules: &'a Rules, entry: Entry, amplifiers: &[&Affix], scale: f32) -> Self {
        let build = entry.worn(rules, amplifiers);
        let origins = build.iter().flat_map(|build| {
            (build.modifiers().map(|worn| &worn.origin))
                .chain(build.triggers.iter().map(|worn| &worn.origin))
                .chain(build.skills.iter().map(|worn| &worn.origin))
                .chain(build.laws.iter().map(|(_, origin)| origin))
        });
        let own: Vec<_> =
            origins.filter(|it| it.id == *entry.id() && it.name == *entry.name()).collect();
        let origin =
            own.first().map_or_else(|| lab::plain_origin(entry.name()), |it| (*it).clone());
        let range = entry.grants().ranges().next();
        let roll = range.map_or(0.0, |[low, high]| (low + high) / 2.0);
        let room = Room::level(lab::WIDTH);
        let mut start = State { tick: FIRST_TICK, ..State::new(rules, 1) };
        World::new(rules, &mut start).enter(&room, Visit::default());
        Self {
            rules,
            room,
            start,
            origin,
            strength: Strength { roll, scale },
            rules_worn: own.len(),
        }
    }

    /// For every rule but the amplifiers.
    fn findings(&self, grants: Grants) -> Vec<Finding> {
        let Grants { modifiers, triggers, imbues, laws, skill, .. } = grants;
        let written = modifiers.len() + triggers.len() + laws.len() + usize::from(skill.is_some());
        let left_off = written.saturating_sub(self.rules_worn);
        (modifiers.iter().flat_map(|rule| modifiers::prove(self, rule)))
            .chain(imbues.iter().flat_map(|rule| modifiers::prove_imbue(self, *rule)))
            .chain(triggers.iter().flat_map(|rule| triggers::prove(self, rule)))
            .chain(laws.iter().flat_map(|law| laws::prove(self, *law)))
            .chain(skill.into_iter().flat_map(|rule| triggers::prove_skill(self, rule)))
            .chain([Finding::count("rules left off when it is worn", left_off, 0.0)])
            .collect()
    }
}
