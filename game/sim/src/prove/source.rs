//! The hits and attacks that the game has, and so the tags that a rule can meet.

use super::scene::Scene;
use crate::rules::gear::Weapon;
use crate::rules::text::tag_prefix;
use crate::rules::vocabulary::Grants;
use crate::*;

#[derive(Clone, Copy)]
pub(super) enum Means<'a> {
    Gun(&'a Id, &'a Weapon),
    Blade(&'a Id, &'a Weapon),
    /// A blade's blow on the floor.
    Slam(&'a Id, &'a Weapon),
    Minion(&'a Id),
    Effect,
    Surface,
    Enemy,
    /// For what is not a hit or an attack, and so has no tags.
    Nothing,
}

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub means: Means<'a>,
    pub native: Tags,
    /// Given to it by the apparatus.
    pub imbued: Tags,
}

impl<'a> Source<'a> {
    pub const NOTHING: Self = Self::new(Means::Nothing, Tags::NONE);

    const fn new(means: Means<'a>, native: Tags) -> Self {
        Self { means, native, imbued: Tags::NONE }
    }

    /// Everything with which the player deals damage, the starting and the plainest weapons first.
    pub fn dealt(rules: &'a Rules) -> Vec<Self> {
        let starting = rules
            .player
            .equipment
            .iter()
            .filter_map(|id| rules.weapons.get_key_value(id.get_ref()));
        let mut weapons: Vec<_> = starting.chain(&rules.weapons).collect();
        weapons.sort_by_key(|(_, it)| !matches!(it.moveset(), Moveset::Shots | Moveset::Cuts));
        let weapons = weapons.into_iter().map(|(id, weapon)| {
            let means = if weapon.gun.is_some() { Means::Gun } else { Means::Blade };
            Self::new(means(id, weapon), weapon.tags())
        });
        let minions = rules.minions.values().map(|kind| {
            let shot = kind.projectile_speed.map(|_| Tag::Projectile);
            Self::new(Means::Minion(&kind.id), Tags::of(shot).with(Tag::Minion).with(kind.element))
        });
        let mut sources: Vec<_> = weapons.chain(minions).collect();
        for cause in [None, Some(Tag::Dash), Some(Tag::Skill)] {
            for shape in [&[][..], &[Tag::Area], &[Tag::Projectile], &[Tag::Area, Tag::Lingering]] {
                let tags = Tags::of(shape.iter().copied().chain(cause));
                sources.extend(Tag::ELEMENTS.map(|it| Self::new(Means::Effect, tags.with(it))));
            }
        }
        for (id, weapon) in &rules.weapons {
            if weapon.blade.iter().flat_map(|it| &it.combo).any(|swing| swing.slam.is_some()) {
                sources.push(Self::new(Means::Slam(id, weapon), weapon.tags().with(Tag::Area)));
            }
        }
        for surface in rules.surfaces() {
            let tags = Tags::of(surface.element).with(Tag::Surface);
            sources.extend(
                [Tag::Area, Tag::Lingering].map(|it| Self::new(Means::Surface, tags.with(it))),
            );
        }
        sources
    }

    /// Everything that damages the player.
    pub fn taken(rules: &'a Rules) -> Vec<Self> {
        let attacks = [Tag::Melee, Tag::Projectile, Tag::Area].map(|tag| Tags::of([tag]));
        let statuses = rules.statuses.iter().filter(|status| status.player_damage > 0.0);
        let pulses = statuses.map(|status| Tags::of(status.element).with(Tag::Lingering));
        attacks.into_iter().chain(pulses).map(|tags| Self::new(Means::Enemy, tags)).collect()
    }

    pub fn tags(&self) -> Tags {
        self.native.union(self.imbued)
    }

    pub fn has(&self, tag: Tag) -> bool {
        self.tags().has(tag)
    }

    pub fn has_all(&self, tags: Tags) -> bool {
        tags.iter().all(|tag| self.has(tag))
    }

    pub fn weapon(&self) -> Option<(&'a Id, &'a Weapon)> {
        match self.means {
            Means::Gun(id, weapon) | Means::Blade(id, weapon) | Means::Slam(id, weapon) => {
                Some((id, weapon))
            }
            _ => None,
        }
    }

    /// "Weapon " or "Thermal Area ", to go before "hit".
    pub fn adjective(&self) -> String {
        tag_prefix(if self.weapon().is_some() { Tags::of([Tag::Weapon]) } else { self.tags() })
    }

    /// The scene, less what cannot be true of a hit from this.
    pub fn limit(&self, mut scene: Scene) -> Scene {
        let from_an_enemy = matches!(self.means, Means::Enemy);
        scene.in_a_hit = match self.means {
            Means::Nothing => false,
            // A status has no attacker behind it.
            Means::Enemy => !self.has(Tag::Lingering),
            _ => true,
        };
        scene.target.finisher &= matches!(self.means, Means::Blade(..) | Means::Slam(..));
        if from_an_enemy || !self.native.has(Tag::Projectile) {
            scene.target.bounces = 0;
        }
        scene
    }
}

/// The sources, and after them each again with those of `wanted` that an imbue could give it.
pub(super) fn with_imbues<'a>(
    rules: &Rules,
    sources: Vec<Source<'a>>,
    wanted: Tags,
) -> Vec<Source<'a>> {
    let grants: Vec<Grants> = (rules.affixes().map(Affix::grants))
        .chain(rules.chips().map(Chip::grants))
        .chain(rules.perks().map(Perk::grants))
        .collect();
    let given = grants.iter().flat_map(|grants| grants.imbues).map(|imbue| imbue.add);
    let imbued = Tags::of(given.chain(Tag::ELEMENTS).filter(|tag| wanted.has(*tag)));
    let dealt = sources.iter().filter(|it| !matches!(it.means, Means::Enemy | Means::Nothing));
    let imbued: Vec<_> = dealt.map(|source| Source { imbued, ..*source }).collect();
    [sources, imbued].concat()
}

/// For each of `tags`, the source that lacks it and has the most of the others.
pub(super) fn near_misses<'a>(sources: &[Source<'a>], tags: Tags) -> Vec<(String, Source<'a>)> {
    let miss = |tag: Tag| {
        let stripped = sources.iter().map(|source| Source {
            imbued: Tags::of(source.imbued.iter().filter(|other| *other != tag)),
            ..*source
        });
        let lacks = |source: &Source| tags.iter().filter(|tag| !source.has(*tag)).count();
        let nearest = stripped.filter(|source| !source.has(tag)).min_by_key(lacks)?;
        Some((format!("not {}", tag.name()), nearest))
    };
    tags.iter().filter_map(miss).collect()
}
