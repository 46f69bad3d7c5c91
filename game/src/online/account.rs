//! What is kept on this computer of an account: `account.json`, in the server's own folder.

use std::sync::Arc;

use circuitmind_career::protocol::{Catalogue, Ticket, Token};
use circuitmind_career::{Career, Command, Name, Order, Shop, Tally, Tree};
use circuitmind_sim::Start;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::save::{Document, Loss, Unknown};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Account {
    pub token: Option<Token>,
    /// Of accounts that another has taken the place of here. Nothing else leads to them.
    pub former_tokens: Vec<Token>,
    /// A move to this computer that the server has yet to confirm.
    pub arrival: Option<PendingMove>,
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
pub struct PendingMove {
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
    Start { run: String, start: Start },
    Finish { run: String, tally: Tally, replay: Arc<str> },
}

impl Account {
    /// The career as it will be, if the server agrees to everything in the outbox.
    pub fn expected_career(&self, shop: &Shop, tree: &Tree) -> Career {
        let mut career = self.career.clone();
        for errand in &self.outbox {
            match errand {
                Errand::Command { order, .. } => _ = order.apply(shop, tree, &mut career),
                Errand::Finish { tally, .. } => _ = shop.settle(tally, &mut career),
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

    /// Whether a run in the outbox began with what this command buys.
    pub fn has_played_with(&self, command: &Command) -> bool {
        let (Command::Buy(id) | Command::Unlock(id)) = command else { return false };
        self.outbox.iter().any(|errand| match errand {
            Errand::Start { start, .. } => start.gear.contains(id) || start.perks.contains(id),
            _ => false,
        })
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

    /// A bad value, or a bad item of a list, costs only itself and so never the token.
    fn read(mut keys: Unknown) -> serde_json::Result<(Self, Vec<Loss>)> {
        let mut losses = Vec::new();
        let mut is_sound = |key: &str, value: Value| {
            let error = Self::deserialize(json!({ key: value })).err();
            let loss = error.map(|error| Loss { key: key.into(), cause: error.to_string() });
            loss.map(|loss| losses.push(loss)).is_none()
        };
        keys.retain(|key, value| {
            if let Some(items) = value.as_array_mut() {
                items.retain(|item| is_sound(key, json!([item])));
            }
            is_sound(key, value.clone())
        });
        Ok((serde_json::from_value(keys.into())?, losses))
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
