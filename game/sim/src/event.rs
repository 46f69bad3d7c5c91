//! What happened during a step, for the presentation to show.

use std::sync::Arc;

use crate::id::{Id, Uid};
use crate::input::Craft;
use crate::math::{Facing, Vec2};
use crate::rules::{Rarity, Reward, Slot, Status, Tags, Weight, Word};
use crate::state::{Goal, Patch, StallKind, Team};
use crate::stats::Receipt;

/// Something that happened. Positions are in metres; a character's is at its feet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// A foot of the running player met the ground.
    Footstep {
        position: Vec2,
        facing: Facing,
    },
    Jumped {
        position: Vec2,
        in_air: bool,
    },
    Landed {
        position: Vec2,
        speed: f32,
    },
    Dashed {
        position: Vec2,
        facing: Facing,
    },
    /// The player's blade began to cut. `combo` counts from 0.
    Swung {
        position: Vec2,
        facing: Facing,
        combo: usize,
        reach: f32,
        tags: Tags,
    },
    /// The player, a minion or an enemy fired, from the muzzle at `position`.
    Fired {
        by: Uid,
        team: Team,
        position: Vec2,
        direction: Vec2,
        tags: Tags,
    },
    /// A rail's shot or a beam flew this far in a step.
    Ray {
        from: Vec2,
        to: Vec2,
        kind: crate::ProjectileKind,
        weight: Weight,
        tags: Tags,
    },
    Overheated {
        position: Vec2,
    },
    /// The disc is back in the hand.
    Caught {
        position: Vec2,
    },
    /// A hammer met the floor.
    Slammed {
        position: Vec2,
        radius: f32,
        tags: Tags,
    },
    Parried {
        position: Vec2,
    },
    /// A shield sent a shot back.
    Reflected {
        position: Vec2,
    },
    /// A surface was left here: see [`State::patches`](crate::State::patches).
    Spilled {
        surface: Word,
        position: Vec2,
    },
    /// A patch caught fire, came alive, froze or the like. With no `becomes`, it is gone.
    Reacted {
        patch: Patch,
        becomes: Option<Word>,
    },
    /// A patch's time was up, and it turned into something else.
    Hardened {
        patch: Patch,
        becomes: Word,
    },
    /// An enemy's or a room's hazard ended its warning.
    HazardWentOff {
        kind: crate::HazardKind,
        area: crate::Rect,
        tags: Tags,
    },
    /// Damage was dealt, to an enemy or to the player.
    Hit(Hit),
    /// The player's dash or dodge chance avoided a hit.
    Evaded {
        position: Vec2,
    },
    /// A projectile met a wall or floor. `normal` points out of the surface.
    Impact {
        position: Vec2,
        normal: Vec2,
        team: Team,
        tags: Tags,
        bounced: bool,
    },
    /// An instant explosion.
    Blast {
        position: Vec2,
        radius: f32,
        team: Team,
        tags: Tags,
    },
    /// A bolt jumped between two points.
    Arc {
        from: Vec2,
        to: Vec2,
        tags: Tags,
    },
    /// A ring began; follow it in [`State::shockwaves`](crate::State::shockwaves).
    Shockwave {
        uid: Uid,
        position: Vec2,
        radius: f32,
    },
    /// An affix or chip fired: show its name.
    Triggered {
        id: Id,
        name: Id,
        position: Vec2,
    },
    /// A hit met a rule's condition on the enemy, such as "from behind": show the rule's name.
    ConditionMet {
        name: Id,
        position: Vec2,
    },
    SkillUsed {
        index: usize,
        chip: Id,
        position: Vec2,
    },
    Inflicted {
        target: Uid,
        status: Status,
        position: Vec2,
    },
    Healed {
        amount: f32,
        source: Id,
    },
    BarrierGained {
        amount: f32,
    },
    MinionSummoned {
        uid: Uid,
        kind: Id,
        position: Vec2,
    },
    MinionExpired {
        uid: Uid,
        position: Vec2,
    },

    EnemySpawned {
        uid: Uid,
        kind: Id,
        position: Vec2,
    },
    EnemyNoticed {
        uid: Uid,
        position: Vec2,
    },
    /// An enemy began to wind up the named attack, which comes in `ticks`.
    Telegraphed {
        uid: Uid,
        attack: Id,
        position: Vec2,
        ticks: u32,
    },
    EnemyAttacked {
        uid: Uid,
        attack: Id,
        position: Vec2,
        facing: Facing,
    },
    EnemyBlinked {
        uid: Uid,
        from: Vec2,
        to: Vec2,
    },
    /// The enemy `uid` was repaired or warded by another.
    Aided {
        uid: Uid,
        from: Vec2,
        to: Vec2,
    },
    /// The quarry of a hunt has left [`State::enemies`](crate::State::enemies), alive.
    EnemyEscaped {
        uid: Uid,
        position: Vec2,
    },
    /// A boss entered a phase, counted from 0.
    PhaseChanged {
        uid: Uid,
        phase: usize,
        position: Vec2,
    },
    /// The enemy has left [`State::enemies`](crate::State::enemies).
    Killed {
        uid: Uid,
        kind: Id,
        position: Vec2,
        facing: Facing,
        executed: bool,
        elite: bool,
        boss: bool,
    },

    Dropped {
        item: Uid,
        rarity: Rarity,
        position: Vec2,
    },
    PickedUp {
        item: Uid,
        name: String,
        rarity: Rarity,
    },
    /// `slot` is where the item is worn, or the piece that a chip went into.
    Equipped {
        item: Uid,
        name: String,
        rarity: Rarity,
        slot: Slot,
    },
    Unequipped {
        item: Uid,
    },
    Salvaged {
        item: Uid,
        scrap: u32,
    },
    ScrapGained {
        amount: u32,
        position: Vec2,
    },
    /// The player used a stall: show what it has. An index into
    /// [`Visit::stalls`](crate::Visit::stalls).
    StallOpened(usize),
    Bought {
        item: Uid,
        name: String,
        rarity: Rarity,
        at: StallKind,
    },
    Crafted {
        item: Uid,
        craft: Craft,
    },
    Refused(Refusal),

    /// [`State::room`](crate::State::room) is a new room, and everything in the old one is gone.
    RoomEntered {
        room: Id,
        reward: Reward,
    },
    /// `wave` counts from 1.
    WaveStarted {
        wave: usize,
        of: usize,
    },
    /// The last enemy died and the doors opened.
    RoomCleared,
    ObjectiveEnded {
        goal: Goal,
        won: bool,
    },
    SecretFound {
        position: Vec2,
    },
    Repaired {
        position: Vec2,
    },
    /// The player fell into a pit or the flood, and is back on firm ground.
    FellInPit {
        from: Vec2,
        to: Vec2,
    },
    Died,
    Won,
}

/// One instance of damage.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hit {
    /// An enemy, or [`Uid::PLAYER`].
    pub target: Uid,
    /// The point struck.
    pub position: Vec2,
    /// The unit direction of the blow.
    pub direction: Vec2,
    /// The number to show: the damage before overkill and barriers.
    pub amount: f32,
    pub weight: Weight,
    pub tags: Tags,
    pub critical: bool,
    /// A shield took most of it.
    pub blocked: bool,
    pub killed: bool,
    pub receipt: Arc<Receipt>,
}

/// Why an action did nothing. `Display` gives a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// Offer [`Command::Swap`](crate::Command::Swap) or
    /// [`Command::Salvage`](crate::Command::Salvage) for `item`.
    #[error("The bag is full: swap or salvage")]
    BagFull { item: Uid },
    /// Offer [`Command::Socket`](crate::Command::Socket) for `chip`.
    #[error("No socket is free: choose a chip to replace")]
    NoFreeSocket { chip: Uid },
    /// Using the door again goes through.
    #[error("A rare item is still on the floor. Use the door again to leave it")]
    RareLeftBehind,
    #[error("Not enough scrap")]
    NotEnoughScrap,
    #[error("Nothing needs repair")]
    NothingToRepair,
    #[error("That item is out of reach")]
    OutOfReach,
    #[error("That does not fit there")]
    DoesNotFit,
    #[error("A weapon can only be replaced")]
    WeaponNeeded,
    #[error("That skill works only in a fight")]
    OnlyInAFight,
    #[error("It has no affix that could change")]
    NothingToReroll,
    #[error("One affix has to stay unlocked")]
    LastLooseAffix,
    #[error("It is already of the highest level that drops here")]
    UpToDate,
}
