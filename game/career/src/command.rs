//! Everything that a player can do between runs.

use circuitmind_sim::Id;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::career::{Career, Shortfall};
use crate::shop::Shop;
use crate::stickers::{self, Spot};
use crate::tree::{Obstacle, Tree};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Pays for a ware, and puts it to use.
    Buy(Id),
    /// Puts a ware that is owned to use.
    Equip(Id),
    /// Goes back to the standard finish, the standard weapon or no chip.
    PutAway(Id),
    /// Pays for a node. A keystone is also held.
    Unlock(Id),
    /// Puts a keystone that is unlocked in force, in place of the other of its group.
    Hold(Id),
    /// Chooses the tier of the runs to come.
    Tier(u8),
    /// Gives back all that was paid for a node, and for any that only it joined to the core.
    Refund(Id),
    /// Gives back every node, those of an absent mod too.
    ResetTree {},
    /// Puts a sticker that has been earned on a weapon, or moves it there.
    Stick {
        weapon: Id,
        sticker: Id,
        spot: Spot,
    },
    Peel {
        weapon: Id,
        sticker: Id,
    },
}

/// Why a command changed nothing, in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("there is no ware {:?}", .0.as_str())]
    NoSuchWare(Id),
    #[error("there is no node {:?}", .0.as_str())]
    NoSuchNode(Id),
    #[error("{name} needs {} more credits", shortfall.0)]
    TooDear { name: String, shortfall: Shortfall },
    #[error("it now costs {now} credits, and not {seen}")]
    PriceRose { seen: u32, now: u32 },
    #[error("{0} is owned already")]
    Owned(String),
    #[error("{0} is not owned")]
    NotOwned(String),
    #[error("{0} is not in use")]
    NotInUse(String),
    #[error("{0} is unlocked already")]
    Unlocked(Id),
    #[error("no unlocked node leads to {0}")]
    Unreached(Id),
    #[error("{0} is not unlocked")]
    Locked(Id),
    #[error("{0} is in no group, so it is always in force")]
    NoChoice(Id),
    #[error("there is no tier {0}")]
    NoSuchTier(u8),
    #[error("tier {0} opens with a win at the tier below it")]
    TierClosed(u8),
    #[error("there is no sticker {:?}", .0.as_str())]
    NoSuchSticker(Id),
    #[error("{0} has not been earned")]
    NotEarned(String),
    #[error("x and y must be 0 to 1000, degrees 0 to 359, and width 30 to 300")]
    OffTheWeapon,
    #[error("{} has {} stickers already", .0, Spot::MOST_ON_A_WEAPON)]
    NoRoom(String),
}

/// Carries out all of the command, or none of it.
pub fn apply(
    shop: &Shop,
    tree: &Tree,
    career: &mut Career,
    command: &Command,
) -> Result<(), Refusal> {
    let ware = |key: &Id| shop.ware(key).ok_or_else(|| Refusal::NoSuchWare(key.clone()));
    let node = |id: &Id| tree.index_of(id).ok_or_else(|| Refusal::NoSuchNode(id.clone()));
    match command {
        Command::Buy(key) => ware(key)?.buy(career),
        Command::Equip(key) => ware(key)?.equip(career),
        Command::PutAway(key) => ware(key)?.put_away(career),
        Command::Unlock(id) => {
            let index = node(id)?;
            let name = tree.nodes[index].name.clone();
            tree.unlock(index, career).map_err(|obstacle| match obstacle {
                Obstacle::Unlocked => Refusal::Unlocked(name),
                Obstacle::Unreached => Refusal::Unreached(name),
                Obstacle::Price(shortfall) => {
                    Refusal::TooDear { name: name.to_string(), shortfall }
                }
            })
        }
        Command::Hold(id) => tree.nodes[node(id)?].hold(career),
        Command::Tier(tier) => shop.goals.choose_tier(*tier, career),
        Command::Refund(id) => {
            let index = node(id)?;
            if !tree.nodes[index].is_unlocked(career) {
                return Err(Refusal::Locked(tree.nodes[index].name.clone()));
            }
            tree.refund(index, career);
            Ok(())
        }
        Command::ResetTree {} => {
            tree.reset(career);
            Ok(())
        }
        Command::Stick { weapon, sticker, spot } => {
            stickers::stick(shop, career, weapon, sticker, *spot)
        }
        Command::Peel { weapon, sticker } => stickers::peel(career, weapon, sticker),
    }
}

/// A command on its way to a server, where prices may have changed since the player saw them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub struct Order {
    #[serde(flatten)]
    pub command: Command,
    /// The most that the player agreed to pay. Without it, any price will do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<u32>,
}

impl Order {
    /// At today's price.
    pub fn quoted(shop: &Shop, tree: &Tree, command: Command) -> Self {
        Self { price: price_of(shop, tree, &command), command }
    }

    pub fn apply(&self, shop: &Shop, tree: &Tree, career: &mut Career) -> Result<(), Refusal> {
        match self.price.zip(price_of(shop, tree, &self.command)) {
            Some((seen, now)) if now > seen => Err(Refusal::PriceRose { seen, now }),
            _ => apply(shop, tree, career, &self.command),
        }
    }
}

fn price_of(shop: &Shop, tree: &Tree, command: &Command) -> Option<u32> {
    match command {
        Command::Buy(key) => Some(shop.ware(key)?.price),
        Command::Unlock(id) => Some(tree.nodes[tree.index_of(id)?].cost),
        _ => None,
    }
}

/// A flattened field would take the first of two commands, and say nothing of the second.
impl TryFrom<Map<String, Value>> for Order {
    type Error = serde_json::Error;

    fn try_from(mut keys: Map<String, Value>) -> Result<Self, Self::Error> {
        let price = serde_json::from_value(keys.remove("price").unwrap_or_default())?;
        if keys.len() != 1 {
            let advice =
                r#"write one command, such as {"buy": ID}, and at most a `price` beside it"#;
            return Err(serde::de::Error::custom(advice));
        }
        Ok(Self { command: serde_json::from_value(keys.into())?, price })
    }
}
