//! Small symbols, so that rarity, status and reward read without colour.

use circuitmind_sim::{Rarity, Reward, Status};

#[derive(Clone, Copy, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Glyph {
    Ring,
    Diamond,
    Star,
    Nut,
    Up,
    Down,
    Cross,
    Flame,
    Bolt,
    Flake,
    Drip,
    Sight,
    Gun,
    Shield,
    Chip,
    Crown,
    Skull,
    Blade,
    Left,
    Right,
    Tick,
    Credit,
    Lock,
    Flag,
    Crack,
}

impl From<Rarity> for Glyph {
    fn from(rarity: Rarity) -> Self {
        match rarity {
            Rarity::Common => Self::Ring,
            Rarity::Magic => Self::Diamond,
            Rarity::Rare => Self::Star,
            Rarity::Unique => Self::Crown,
        }
    }
}

impl From<Status> for Glyph {
    fn from(status: Status) -> Self {
        match status {
            Status::BURNING => Self::Flame,
            Status::SHOCKED => Self::Bolt,
            Status::CHILLED => Self::Flake,
            Status::STUNNED => Self::Star,
            Status::CORRODED => Self::Drip,
            Status::MARKED => Self::Sight,
            _ => Self::Ring,
        }
    }
}

impl From<Reward> for Glyph {
    fn from(reward: Reward) -> Self {
        match reward {
            Reward::Weapon => Self::Gun,
            Reward::Chassis => Self::Shield,
            Reward::Chip => Self::Chip,
            Reward::Scrap => Self::Nut,
            Reward::Repair => Self::Cross,
            Reward::Elite => Self::Crown,
            Reward::Boss | Reward::Miniboss => Self::Skull,
            Reward::Choice => Self::Diamond,
            Reward::Bargain => Self::Drip,
            Reward::Merchant => Self::Nut,
        }
    }
}
