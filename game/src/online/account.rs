//! What is kept on this computer of an account: `account.json`, in the server's own folder.

use std::sync::Arc;

use circuitmind_career::protocol::{Catalogue, Ticket, Token};
use circuitmind_career::{Career, Name, Order, Shop, Tally, Tree};
use serde::{Deserialize, Serialize};

use crate::save::{Document, Loss, Unknown};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Account {
    pub token: Option<Token>,
    /// Of accounts that another has taken the place of here. Nothing else leads to them.
    pub former_tokens: Vec<Token>,
    /// A move to this computer that the server has yet to confirm.
    pub arrival: Option<Arrival>,
    pub name: Option<Name>,
    /// As the server last gave it.
    pub career: Career,
    pub catalogue: Option<Arc<Catalogue>>,
    /// Seeds held in advance.
    pub tickets: Vec<Ticket>,
    pub run: Option<Unfinished>,
    /// What the server has yet to confirm. It is sent in order, one at a time.
    pub outbox: Vec<Errand>,
    #[serde(flatten)]
    unknown: Unknown,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    pub code: String,
    pub token: Token,
}

/// Its inputs up to the last quiet moment. No state is kept, so none has to be trusted.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Unfinished {
    pub id: String,
    pub day: Option<String>,
    /// A replay's JSON, as text.
    pub replay: Arc<str>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Errand {
    Open { name: Name },
    Rename { name: Name },
    Command { key: String, order: Order },
    Start { run: String },
    Finish { run: String, tally: Tally, replay: Arc<str> },
}

impl Account {
    /// The career as it will be, if the server agrees to everything in the outbox.
    pub fn expected_career(&self, shop: &Shop, tree: &Tree) -> Career {
        let mut career = self.career.clone();
        for errand in &self.outbox {
            match errand {
                Errand::Command { order, .. } => _ = order.apply(shop, tree, &mut career),
                Errand::Finish { tally, .. } => _ = shop.earnings.settle(tally, &mut career),
                Errand::Open { .. } | Errand::Rename { .. } | Errand::Start { .. } => {}
            }
        }
        career
    }

    pub fn expected_name(&self) -> Option<&Name> {
        let asked = self.outbox.iter().rev().find_map(|errand| match errand {
            Errand::Open { name } | Errand::Rename { name } => Some(name),
            _ => None,
        });
        asked.or(self.name.as_ref())
    }

    /// Runs that have been played stay, since this may be the same account come back.
    /// If it is not, the server will refuse them.
    pub fn change_to(&mut self, token: Token) {
        self.former_tokens.extend(self.token.replace(token));
        self.arrival = None;
        self.name = None;
        self.career = Career::default();
        self.tickets.clear();
        self.outbox.retain(|errand| matches!(errand, Errand::Start { .. } | Errand::Finish { .. }));
    }
}

impl Document for Account {
    const STEM: &str = "account";
    const LARGEST_FILE: u64 = 64 << 20;

    fn read(keys: Unknown) -> serde_json::Result<(Self, Vec<Loss>)> {
        Ok((serde_json::from_value(keys.into())?, Vec::new()))
    }
}

pub fn new_token() -> Token {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    Token::from_random(bytes)
}

pub fn new_idempotency_key() -> String {
    new_token().expose()[..32].to_owned()
}
