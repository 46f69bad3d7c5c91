//! The fixed words of the data files: tags, stats, slots, rarities and the like.

use serde::{Deserialize, Serialize};

/// An enum that is spelled in kebab-case in files, can be listed, and has a name to show.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $word:ident = $text:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum $name { $($(#[$doc])* $word),+ }

        impl $name {
            pub const ALL: [Self; [$($text),+].len()] = [$(Self::$word),+];

            /// As the player reads it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$word => $text),+ }
            }
        }
    };
}

words! {
    /// What a hit or a chip is.
    Tag {
        Thermal = "Thermal",
        Shock = "Shock",
        Cryo = "Cryo",
        Kinetic = "Kinetic",
        /// From the gun or the blade.
        Weapon = "Weapon",
        Gun = "Gun",
        Melee = "Melee",
        Projectile = "Projectile",
        Area = "Area",
        Dash = "Dash",
        Minion = "Minion",
        Skill = "Skill",
        /// Damage over time. It is never critical and sets off no hit triggers.
        Lingering = "Lingering",
        Defence = "Defence",
        Sustain = "Sustain",
        /// From something on the floor.
        Surface = "Surface",
    }
}

impl Tag {
    pub(crate) const ELEMENTS: [Self; 4] = [Self::Thermal, Self::Shock, Self::Cryo, Self::Kinetic];
}

/// A set of tags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Tag>", into = "Vec<Tag>")]
pub struct Tags(u32);

impl Tags {
    pub const NONE: Self = Self(0);

    pub fn of(tags: impl IntoIterator<Item = Tag>) -> Self {
        tags.into_iter().fold(Self::NONE, Self::with)
    }

    pub const fn with(self, tag: Tag) -> Self {
        Self(self.0 | 1 << tag as u32)
    }

    pub fn has(self, tag: Tag) -> bool {
        self.0 >> tag as u32 & 1 == 1
    }

    pub fn has_all(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Tag> {
        Tag::ALL.into_iter().filter(move |tag| self.has(*tag))
    }

    /// The tag to colour an effect by. Kinetic yields to the other elements.
    pub fn element(self) -> Option<Tag> {
        Tag::ELEMENTS.into_iter().find(|tag| self.has(*tag))
    }
}

impl From<Vec<Tag>> for Tags {
    fn from(tags: Vec<Tag>) -> Self {
        Self::of(tags)
    }
}

impl From<Tags> for Vec<Tag> {
    fn from(tags: Tags) -> Self {
        tags.iter().collect()
    }
}

words! {
    /// A group of affixes that others can amplify.
    Family {
        Potency = "Potency",
        Frenzy = "Frenzy",
        Precision = "Precision",
        Execution = "Execution",
        Ballistics = "Ballistics",
        Elemental = "Elemental",
        Discharge = "Discharge",
        Mobility = "Mobility",
        Bulwark = "Bulwark",
        Recovery = "Recovery",
        Command = "Command",
        Circuitry = "Circuitry",
        Fortune = "Fortune",
        /// A large gain, for a cost that is paid as long as the piece is worn.
        Override = "System Override",
    }
}

words! {
    /// A number that modifiers change.
    Stat {
        MaxHp = "maximum HP",
        ReservedHp = "reserved HP",
        Regeneration = "regeneration",
        Healing = "healing",
        DamageTaken = "damage taken",
        Dodge = "chance to evade",
        Grace = "invulnerability after a hit",
        Damage = "damage",
        AttackSpeed = "attack speed",
        CritChance = "critical chance",
        CritDamage = "critical damage",
        Execute = "execution threshold",
        Leech = "leech",
        Knockback = "knockback",
        GuardBreak = "shield penetration",
        MoveSpeed = "run speed",
        JumpHeight = "jump height",
        AirJumps = "air jumps",
        DashCharges = "dash charges",
        DashRecovery = "dash recovery",
        DashDistance = "dash distance",
        Projectiles = "extra projectiles",
        Pierce = "pierce",
        Ricochet = "ricochet",
        Split = "split",
        Chain = "chain",
        Homing = "homing",
        Spread = "spread",
        Drift = "drift",
        ProjectileSpeed = "projectile speed",
        Range = "gun range",
        Reach = "blade reach",
        Area = "area radius",
        SkillRecovery = "skill recovery",
        StatusDuration = "duration of statuses you inflict",
        MinionLimit = "minion limit",
        MinionDuration = "minion duration",
        ScrapGain = "scrap found",
        Rarity = "chance of magic and rare drops",
        SurfaceWidth = "width of surfaces you leave",
        SurfaceDuration = "duration of surfaces you leave",
    }
}

/// What a stat's number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Number,
    Percent,
    /// A multiplier on something else, starting at 1.
    Ratio,
}

impl Stat {
    pub(crate) fn unit(self) -> Unit {
        use Stat::*;
        match self {
            ReservedHp | Dodge | CritChance | CritDamage | Execute | Leech | GuardBreak => {
                Unit::Percent
            }
            MaxHp | Regeneration | Damage | DamageTaken | AirJumps | DashCharges | Projectiles
            | Pierce | Ricochet | Split | Chain | Homing | MinionLimit => Unit::Number,
            _ => Unit::Ratio,
        }
    }

    /// The least and the most that the stat can be, whatever modifies it.
    pub(crate) fn limits(self) -> (f32, f32) {
        use Stat::*;
        match self {
            MaxHp => (1.0, 1e6),
            ReservedHp => (0.0, 80.0),
            Dodge | Execute => (0.0, 60.0),
            CritChance | GuardBreak | Leech => (0.0, 100.0),
            // Below these, some ledges and pits could not be crossed.
            MoveSpeed => (0.85, 2.0),
            JumpHeight => (1.0, 2.0),
            AirJumps | DashCharges | Projectiles | Pierce | Ricochet | Split | Chain
            | MinionLimit => (0.0, 12.0),
            _ if self.unit() == Unit::Ratio
                && !matches!(self, Healing | Spread | Drift | Knockback) =>
            {
                (0.2, 5.0)
            }
            _ => (0.0, 1e9),
        }
    }

    /// Whether the stat is worked out for one hit, so that conditions on the other party make
    /// sense.
    pub(crate) fn concerns_a_hit(self) -> bool {
        use Stat::*;
        matches!(
            self,
            Damage
                | DamageTaken
                | Dodge
                | CritChance
                | CritDamage
                | Execute
                | Leech
                | Knockback
                | GuardBreak
        )
    }

    pub(crate) fn less_is_better(self) -> bool {
        matches!(self, Self::ReservedHp | Self::DamageTaken | Self::Spread | Self::Drift)
    }
}

words! {
    /// Where an item is worn.
    Slot {
        Gun = "Gun",
        Blade = "Blade",
        Head = "Head",
        Chest = "Chest",
        Arms = "Arms",
        Legs = "Legs",
    }
}

impl Slot {
    pub const CHASSIS: [Self; 4] = [Self::Head, Self::Chest, Self::Arms, Self::Legs];

    pub fn is_weapon(self) -> bool {
        matches!(self, Self::Gun | Self::Blade)
    }
}

words! {
    Rarity { Common = "Common", Magic = "Magic", Rare = "Rare", Unique = "Unique" }
}

/// How hard a hit should feel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Weight {
    /// A pulse of damage over time: a small number and no more.
    Tick,
    Light,
    Heavy,
}

/// What lies behind a door.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reward {
    #[default]
    Weapon,
    Chassis,
    Chip,
    Scrap,
    Repair,
    /// A harder fight for a rare item.
    Elite,
    Boss,
    /// One of three items.
    Choice,
    /// A fine item, for some maximum HP.
    Bargain,
    Merchant,
    /// It leaves a choice of three rare items.
    Miniboss,
}

impl Reward {
    pub(crate) fn is_a_stall(self) -> bool {
        matches!(self, Self::Choice | Self::Bargain | Self::Merchant | Self::Miniboss)
    }

    /// The label over the door.
    pub fn label(self) -> &'static str {
        match self {
            Self::Weapon => "Weapon",
            Self::Chassis => "Chassis",
            Self::Chip => "Chips",
            Self::Scrap => "Scrap",
            Self::Repair => "Repair",
            Self::Elite => "Elite: rare item",
            Self::Boss => "Boss",
            Self::Choice => "One of three",
            Self::Bargain => "Bargain",
            Self::Merchant => "Merchant",
            Self::Miniboss => "Miniboss",
        }
    }
}
