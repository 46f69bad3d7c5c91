//! What happened during a step, for the presentation to show.

use std::sync::Arc;

use crate::id::{Id, Uid};
use crate::math::{Facing, Vec2};
use crate::rules::{Rarity, Reward, Slot, Status, Tags, Weight};
use crate::state::Team;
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
    Repaired {
        position: Vec2,
    },
    /// The player fell into a pit, and is back on firm ground.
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
}
