//! The JSON that the game and the server exchange. docs/server-api.md lists the routes.
//! Both sides ignore keys that they do not know, so a later version may add some.

use circuitmind_sim::{Id, Start};
use serde::{Deserialize, Serialize};

use crate::career::Career;
use crate::name::Name;
use crate::payout::{Earnings, ServersEarnings};
use crate::shop::Skin;

/// Of a replay's JSON.
pub const LARGEST_REPLAY: usize = 4 << 20;

/// On every answer from one of the routes. Without it, a refusal is a proxy's or a wrong path's.
pub const ROUTE_HEADER: &str = "circuitmind-api";

/// The body of every answer that is not a success.
#[derive(Debug, Serialize, Deserialize)]
pub struct Problem {
    pub error: String,
}

/// 256 random bits, in hex. It is the only proof of whose an account is, so it is never printed.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Token(String);

impl Token {
    pub fn from_random(bytes: [u8; 32]) -> Self {
        Self(blake3::Hash::from_bytes(bytes).to_string())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Token {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_hex = blake3::Hash::from_hex(&text).is_ok();
        is_hex.then_some(Self(text)).ok_or("a token is 64 random hex digits")
    }
}

impl std::fmt::Debug for Token {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Token(..)")
    }
}

#[derive(Serialize, Deserialize)]
pub struct NewAccount {
    pub name: Name,
    /// A client that makes its own can ask again when the answer is lost.
    pub token: Option<Token>,
}

#[derive(Serialize, Deserialize)]
pub struct Credentials {
    pub token: Token,
}

#[derive(Serialize, Deserialize)]
pub struct NewName {
    pub name: Name,
}

/// What to type on another computer, to move an account there.
#[derive(Clone, Serialize, Deserialize)]
pub struct MoveCode {
    pub code: String,
    pub minutes: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Arrival {
    pub code: String,
    /// As in [`NewAccount`].
    pub token: Option<Token>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedCareer {
    pub name: Name,
    #[serde(flatten)]
    pub career: Career,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Catalogue {
    pub wares: Vec<Offer>,
    pub nodes: Vec<Offer>,
    #[serde(with = "ServersEarnings")]
    pub earnings: Earnings,
    /// Of the rules that new runs are verified under.
    pub rules_hash: String,
    pub packs: Vec<PackListing>,
    /// The ids of those that it lets players earn.
    #[serde(default)]
    pub stickers: Vec<Id>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub id: Id,
    pub price: u32,
    pub name: String,
    /// `weapon`, `skin`, `chip` or `node`.
    pub kind: String,
    /// A skin's weapon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weapon: Option<Id>,
}

/// A published pack, and the skins that are to be taken from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackListing {
    pub hash: String,
    pub name: String,
    pub skins: Vec<Skin>,
}

/// The right to be paid for one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    pub id: String,
    pub seed: u64,
    pub rules_hash: String,
    /// The gear, the tree, the feats and the tier that the server expects.
    pub start: Start,
    /// A daily run's date, in UTC.
    pub day: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leaderboard {
    pub day: String,
    pub seed: Option<u64>,
    /// The nearest days that have had a seed.
    pub previous: Option<String>,
    pub next: Option<String>,
    /// The best first.
    pub entries: Vec<Entry>,
    /// The entry of whoever asked, which may be far below the rest.
    pub own: Option<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// From 1.
    pub rank: u64,
    pub name: String,
    pub won: bool,
    pub rooms: u32,
    pub kills: u32,
    pub ticks: u32,
    /// The id to fetch its replay by.
    pub replay: String,
}
