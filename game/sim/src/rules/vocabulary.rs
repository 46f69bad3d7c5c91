//! What an affix or a chip can say: modifiers, conditions, triggers, effects, amplifiers and
//! imbues.

use std::fmt;

use serde::{Deserialize, Serialize, de};
use toml::Spanned;

use super::law::Law;
use super::words::Unit;
use super::{Family, Stat, Status, Tag, Tags, Word};
use crate::id::Id;

/// Everything that one affix, chip or chassis base does.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grants<'a> {
    pub modifiers: &'a [Modifier],
    pub triggers: &'a [Trigger],
    pub amplifiers: &'a [Amplifier],
    pub imbues: &'a [Imbue],
    pub laws: &'a [Law],
    pub skill: Option<&'a Skill>,
}

impl Grants<'_> {
    /// Every range that is rolled.
    pub fn ranges(&self) -> impl Iterator<Item = [f32; 2]> {
        let modifiers = self.modifiers.iter().map(|modifier| modifier.amount);
        let amplifiers = self.amplifiers.iter().map(|amplifier| amplifier.amount);
        let triggers = self
            .triggers
            .iter()
            .flat_map(|trigger| [Some(trigger.chance), trigger.effect.amount()]);
        let skill = self.skill.and_then(|skill| skill.effect.amount());
        modifiers.chain(amplifiers).chain(triggers.flatten()).chain(skill).filter_map(|amount| {
            match amount {
                Amount::Fixed(_) => None,
                Amount::Rolled(range) => Some(range),
            }
        })
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.triggers
            .iter()
            .map(|trigger| &trigger.effect)
            .chain(self.skill.map(|skill| &skill.effect))
    }
}

/// A number, or a `[low, high]` range that is rolled once for each item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Amount {
    Fixed(f32),
    Rolled([f32; 2]),
}

/// How one copy of an affix or chip came out: its roll, and what amplifiers make of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strength {
    pub roll: f32,
    pub scale: f32,
}

impl Strength {
    pub fn rolled(roll: f32) -> Self {
        Self { roll, scale: 1.0 }
    }
}

impl Amount {
    pub fn at(self, strength: Strength) -> f32 {
        strength.scale
            * match self {
                Self::Fixed(value) => value,
                Self::Rolled(_) => strength.roll,
            }
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Amount;
            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a number, or a range such as [10, 20]")
            }
            fn visit_i64<E>(self, value: i64) -> Result<Amount, E> {
                Ok(Amount::Fixed(value as f32))
            }
            fn visit_f64<E>(self, value: f64) -> Result<Amount, E> {
                Ok(Amount::Fixed(value as f32))
            }
            fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Amount, A::Error> {
                match Vec::<f32>::deserialize(de::value::SeqAccessDeserializer::new(list))?[..] {
                    [low, high] if low <= high => Ok(Amount::Rolled([low, high])),
                    _ => Err(de::Error::custom("a range is two numbers, the lower first")),
                }
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

/// How a number enters (base + flat) × (1 + the sum of increases) × each multiplier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Operation {
    /// Where a receipt starts.
    Base,
    Flat,
    /// A percentage, summed with the other increases.
    Increase,
    /// A percentage that multiplies on its own.
    More,
    /// A floor: copies do not add.
    AtLeast,
}

/// One change to one stat.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "ModifierFields")]
pub(crate) struct Modifier {
    pub stat: Stat,
    pub op: Operation,
    pub amount: Amount,
    /// The hit or attack must have all of these.
    pub tags: Tags,
    pub when: Vec<Condition>,
    pub per: Option<Count>,
    /// The most that `per` counts.
    pub cap: Option<f32>,
}

impl Modifier {
    /// One that always applies.
    pub fn plain(stat: Stat, op: Operation, value: f32) -> Self {
        let amount = Amount::Fixed(value);
        Self { stat, op, amount, tags: Tags::NONE, when: Vec::new(), per: None, cap: None }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ModifierFields {
    stat: Stat,
    flat: Option<Amount>,
    increase: Option<Amount>,
    more: Option<Amount>,
    at_least: Option<Amount>,
    #[serde(default)]
    tags: Tags,
    #[serde(default)]
    when: Vec<Condition>,
    per: Option<Count>,
    cap: Option<f32>,
}

fn only_one(choices: &[(Operation, Option<Amount>)]) -> Option<(Operation, Amount)> {
    let mut given = choices.iter().filter_map(|(op, amount)| Some((*op, (*amount)?)));
    given.next().filter(|_| given.next().is_none())
}

impl TryFrom<ModifierFields> for Modifier {
    type Error = String;

    fn try_from(fields: ModifierFields) -> Result<Self, String> {
        use Operation::*;
        let ModifierFields { stat, flat, increase, more, at_least, tags, when, per, cap } = fields;
        let (op, amount) =
            only_one(&[(Flat, flat), (Increase, increase), (More, more), (AtLeast, at_least)])
                .ok_or(
                    "a modifier needs exactly one of `flat`, `increase`, `more` and `at_least`",
                )?;
        if stat.unit() == Unit::Ratio && matches!(op, Flat | AtLeast) {
            return Err(format!(
                "{} is a multiplier: change it with `increase` or `more`",
                stat.name()
            ));
        }
        let needs_target =
            when.iter().any(Condition::needs_target) || per.is_some_and(Count::needs_target);
        if needs_target && !stat.concerns_a_hit() {
            return Err(format!(
                "{} does not belong to a hit, so it cannot depend on the target",
                stat.name()
            ));
        }
        if matches!(stat, Stat::MaxHp | Stat::ReservedHp)
            && (!when.is_empty() || per.is_some_and(Count::changes))
        {
            return Err(format!(
                "{} changes only with equipment, so it cannot depend on the fight",
                stat.name()
            ));
        }
        Ok(Self { stat, op, amount, tags, when, per, cap })
    }
}

pub(crate) const RECENT_SECONDS: u32 = 3;
pub(crate) const NEARBY_METRES: f32 = 5.0;
/// This many nearby enemies surround the player.
pub(crate) const CROWD: u32 = 3;

/// Something that is true or not at the moment that a rule applies.
/// When the player is hit, the target is the attacker.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Condition {
    Airborne,
    Grounded,
    Moving,
    Still,
    HpBelow(f32),
    Unharmed,
    HasBarrier,
    HasMinion,
    Surrounded,
    Alone,
    Recently(Deed),
    NotRecently(Deed),
    TargetIs(Status),
    TargetHpBelow(f32),
    TargetUnharmed,
    TargetElite,
    TargetWithin(f32),
    TargetBeyond(f32),
    TargetWindingUp,
    TargetAirborne,
    FromBehind,
    FromAbove,
    Finisher,
    StandingOn(Word),
    OnSurface,
    TargetOn(Word),
    TargetOnSurface,
}

impl Condition {
    pub fn needs_target(&self) -> bool {
        use Condition::*;
        matches!(self, TargetIs(_) | TargetHpBelow(_) | TargetWithin(_) | TargetBeyond(_))
            || matches!(self, TargetUnharmed | TargetElite | TargetWindingUp | TargetAirborne)
            || matches!(self, FromBehind | FromAbove | Finisher | TargetOn(_) | TargetOnSurface)
    }
}

/// Something that the player did, remembered for a few seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Deed {
    Kill,
    Dash,
    Hurt,
    Crit,
    Skill,
    MeleeHit,
    GunHit,
}

/// What a modifier is multiplied by.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Count {
    MissingHp,
    ReservedHp,
    Barrier,
    NearbyEnemy,
    Minion,
    RoomKill,
    HundredScrap,
    Chip(Tag),
    EmptySocket,
    Metre,
    TargetStatus,
    Bounce,
}

impl Count {
    pub fn needs_target(self) -> bool {
        matches!(self, Self::Metre | Self::TargetStatus | Self::Bounce)
    }

    /// Whether it can change while the equipment does not.
    pub fn changes(self) -> bool {
        !matches!(self, Self::Chip(_) | Self::EmptySocket)
    }
}

/// An effect that happens on some occasion.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Trigger {
    pub on: Occasion,
    /// The hit must have all of these.
    #[serde(default)]
    pub tags: Tags,
    #[serde(default)]
    pub when: Vec<Condition>,
    #[serde(default = "certain")]
    pub chance: Amount,
    /// Fires on every nth occasion only.
    #[serde(default)]
    pub every: u32,
    /// Seconds between firings; the period of an `interval`.
    #[serde(default)]
    pub cooldown: f32,
    pub effect: Effect,
}

fn certain() -> Amount {
    Amount::Fixed(100.0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Occasion {
    Hit,
    Crit,
    Kill,
    Execute,
    Hurt,
    Evade,
    BarrierBreak,
    Dash,
    DashEnd,
    Jump,
    Land,
    Shoot,
    Swing,
    Skill,
    MinionExpire,
    Wave,
    Interval,
    Parry,
    /// A surface reacts, whoever set it off.
    Reaction,
}

impl Occasion {
    /// Whether it happens where an enemy is, rather than where the player is.
    pub fn at_target(self) -> bool {
        matches!(self, Self::Hit | Self::Crit | Self::Kill | Self::Execute)
    }
}

/// An effect on a skill button.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Skill {
    pub cooldown: f32,
    pub effect: Effect,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Effect {
    /// Percent of maximum HP.
    Heal(Amount),
    /// Percent of maximum HP.
    Barrier(Amount),
    /// Percent of maximum HP. It never kills.
    LoseHp(Amount),
    Scrap(Amount),
    /// Seconds off skill cooldowns.
    Recharge(Amount),
    /// Seconds of invulnerability.
    Phase(Amount),
    RefillDash,
    Cleanse,
    /// Destroys enemy projectiles.
    Deflect {
        radius: f32,
    },
    Pull {
        radius: f32,
    },
    /// On one enemy, or on all within a radius.
    Inflict {
        status: Status,
        radius: Option<f32>,
    },
    Summon {
        minion: Spanned<Id>,
        count: Option<u8>,
    },
    Buff {
        modifier: Modifier,
        seconds: f32,
        stacks: Option<u8>,
    },
    Damage(DamageEffect),
    /// On the floor below, `ahead` metres the way that the player faces.
    Spill {
        surface: Word,
        width: Amount,
        #[serde(default)]
        ahead: f32,
    },
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DamageEffect {
    /// Percent of the player's power.
    pub power: Amount,
    pub element: Tag,
    pub shape: Shape,
    pub inflict: Option<Status>,
}

/// How an effect's damage finds its targets.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Shape {
    /// One enemy, at once.
    Strike,
    /// A radius.
    Shockwave(f32),
    /// A radius.
    Blast(f32),
    /// How many enemies it jumps to.
    Arc(u8),
    /// How many projectiles go forward.
    Fan(u8),
    /// How many projectiles go in all directions.
    Nova(u8),
    /// How many projectiles seek enemies.
    Missiles(u8),
    /// Its power is dealt each second.
    Field { radius: f32, seconds: f32 },
}

impl Effect {
    /// The number that may be rolled and amplified.
    pub fn amount(&self) -> Option<Amount> {
        use Effect::*;
        match self {
            Heal(amount) | Barrier(amount) | LoseHp(amount) | Scrap(amount) | Recharge(amount)
            | Phase(amount) => Some(*amount),
            Buff { modifier, .. } => Some(modifier.amount),
            Damage(damage) => Some(damage.power),
            Spill { width, .. } => Some(*width),
            RefillDash
            | Cleanse
            | Deflect { .. }
            | Pull { .. }
            | Inflict { .. }
            | Summon { .. } => None,
        }
    }
}

/// Makes other things that are worn more effective. Increases add; multipliers multiply.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "AmplifierFields")]
pub(crate) struct Amplifier {
    pub subject: Subject,
    pub op: Operation,
    pub amount: Amount,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Subject {
    /// Slotted chips that have all of these tags.
    Chips(Tags),
    Family(Family),
}

impl Subject {
    pub fn covers(self, thing: Self) -> bool {
        match (self, thing) {
            (Self::Chips(wanted), Self::Chips(tags)) => tags.has_all(wanted),
            _ => self == thing,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AmplifierFields {
    chips: Option<Tags>,
    family: Option<Family>,
    increase: Option<Amount>,
    more: Option<Amount>,
}

impl TryFrom<AmplifierFields> for Amplifier {
    type Error = &'static str;

    fn try_from(fields: AmplifierFields) -> Result<Self, Self::Error> {
        let subject = match (fields.chips, fields.family) {
            (Some(tags), None) => Subject::Chips(tags),
            (None, Some(family)) => Subject::Family(family),
            _ => return Err("an amplifier needs exactly one of `chips` and `family`"),
        };
        let (op, amount) =
            only_one(&[(Operation::Increase, fields.increase), (Operation::More, fields.more)])
                .ok_or("an amplifier needs exactly one of `increase` and `more`")?;
        Ok(Self { subject, op, amount })
    }
}

/// Gives hits one more tag.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Imbue {
    pub hits: Tags,
    pub add: Tag,
}
