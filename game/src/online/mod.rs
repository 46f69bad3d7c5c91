//! A career that a server owns. No frame waits for it: a change shows at once and joins an outbox
//! on the disk, and what is shown is the server's last word with the outbox laid over it.
//! Until a server is joined, none of this runs.

mod account;
mod address;
mod client;
mod courier;
#[cfg_attr(not(target_family = "wasm"), path = "socket.rs")]
#[cfg_attr(target_family = "wasm", path = "fetch.rs")]
mod exchange;
mod identity;
mod lane;
mod runs;
mod standings;
mod supplies;

use std::path::Path;

use anyhow::{Context, Result, bail};
use circuitmind_career::{Career, Command, Order};
use circuitmind_sim::Replay;

use self::account::{Account, Errand, new_idempotency_key};
pub use self::address::Address;
use self::client::Client;
use self::courier::{Courier, Outcome};
pub use self::runs::Prospect;
use self::standings::Standings;
use self::supplies::Supplies;
use crate::content::Content;
use crate::save::{Store, make_private_folder};

pub struct Online {
    pub standings: Standings,
    /// What is shown.
    career: Career,
    /// The account's revision that it was worked out from.
    career_revision: Option<u64>,
    /// Counts changes to what the screens show of the career.
    revision: u64,
    store: Store<Account>,
    client: Client,
    courier: Courier,
    supplies: Supplies,
    news: Vec<News>,
}

pub enum News {
    /// For the player to read.
    Complaint(String),
    /// The daily run is now the unfinished one.
    DailyBegun,
    /// It has been fetched, with its player's name.
    Replay(String, Box<Replay>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Connection<'a> {
    Connecting,
    Connected,
    /// With the cause.
    Offline(&'a str),
    SignedOut,
}

impl Online {
    /// Takes up whatever the data folder has of this server. Nothing is sent until `update`.
    pub fn open(address: Address, data_folder: &Path, content: &Content) -> Result<Self> {
        let folder = data_folder.join("servers").join(address.folder_name());
        make_private_folder(&folder).with_context(|| folder.display().to_string())?;
        let mut store = Store::<Account>::open(&folder);
        // Playing from memory would spend seeds and finish runs that another copy also holds.
        if let Some(cause) = store.trouble() {
            bail!("{}: {cause}", folder.display());
        }
        let games_own = content.assets.packs()[0].clone();
        let account = store.get();
        let mut online = Self {
            standings: Standings::default(),
            career: account.career.clone(),
            career_revision: None,
            revision: 0,
            supplies: Supplies::new(folder.join("packs"), games_own, account.catalogue.as_deref()),
            news: store.note.take().map(News::Complaint).into_iter().collect(),
            store,
            client: Client::new(address),
            courier: Courier::default(),
        };
        online.ask_again();
        Ok(online)
    }

    pub fn address(&self) -> &Address {
        &self.client.address
    }

    pub fn career(&self) -> &Career {
        &self.career
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn connection(&self) -> Connection<'_> {
        match self.outage() {
            _ if self.is_signed_out() => Connection::SignedOut,
            Some(cause) => Connection::Offline(cause),
            None if self.courier.has_been_answered => Connection::Connected,
            None => Connection::Connecting,
        }
    }

    fn outage(&self) -> Option<&str> {
        self.courier.outage().or(self.supplies.outage()).or(self.standings.outage())
    }

    /// Purchases, unlocks and finished runs that the server has yet to confirm.
    pub fn unconfirmed(&self) -> usize {
        let counts = |it: &&Errand| matches!(it, Errand::Command { .. } | Errand::Finish { .. });
        self.store.get().outbox.iter().filter(counts).count()
    }

    /// The name of the pack that is being fetched.
    pub fn fetching(&self) -> Option<&str> {
        Some(&self.supplies.missing(self.store.get())?.name)
    }

    /// Nothing is left to send or to fetch.
    pub fn is_idle(&self) -> bool {
        self.courier.is_idle(self.store.get())
            && !self.supplies.wants_catalogue
            && self.fetching().is_none()
            && self.standings.is_idle()
    }

    /// Why the outbox is not reaching the disk, while that is so.
    pub fn saving_trouble(&self) -> Option<String> {
        self.store.trouble()
    }

    pub fn finish_saving(&mut self) {
        self.store.finish_saving();
    }

    /// Shows at once. False if the rules refuse it here.
    pub fn give(&mut self, command: Command, content: &Content) -> bool {
        let order = Order::quoted(&content.shop, &content.tree, command);
        let mut career = self.career.clone();
        if self.is_signed_out() || order.apply(&content.shop, &content.tree, &mut career).is_err() {
            return false;
        }
        if career != self.career {
            let errand = Errand::Command { key: new_idempotency_key(), order };
            self.store.edit(|account| account.outbox.push(errand));
            self.courier.hurry();
            self.work_out_career(content);
        }
        true
    }

    /// For the career and the catalogue, which another computer or a publisher may have changed.
    pub fn ask_again(&mut self) {
        self.courier.wants_career = true;
        self.courier.hurry();
        self.supplies.ask_again();
    }

    /// The player has left the screen that asked for these.
    pub fn give_up_waiting(&mut self) {
        self.courier.wants_daily = false;
        self.courier.move_code = None;
        self.standings.fetch_replay(None);
    }

    /// Takes whatever answers have come, and sends whatever is next.
    pub fn update(&mut self, seconds: f32, content: &Content) -> Vec<News> {
        let outcome = self.courier.update(seconds, &self.client, &mut self.store);
        let news = outcome.and_then(|outcome| self.hear(outcome, content));
        self.news.extend(news);

        let complaint = self.supplies.update(seconds, &self.client, &mut self.store);
        self.news.extend(complaint.map(News::Complaint));

        let account = self.store.get();
        let is_known = account.name.is_some() && !self.courier.is_turned_away;
        let token = account.token.as_ref().filter(|_| is_known);
        let fetched = self.standings.update(seconds, &self.client, token);
        self.news.extend(fetched.map(|outcome| match outcome {
            Ok((name, replay)) => News::Replay(name, Box::new(replay)),
            Err(complaint) => News::Complaint(complaint),
        }));

        self.work_out_career(content);
        std::mem::take(&mut self.news)
    }

    pub fn has_new_stock(&self) -> bool {
        self.supplies.has_changed
    }

    /// Gives the shop this server's wares and prices.
    pub fn restock(&mut self, content: &mut Content) {
        self.supplies.has_changed = false;
        content.restock(self.store.get().catalogue.as_deref(), &self.supplies.packs);
        self.career_revision = None;
        self.work_out_career(content);
    }

    fn hear(&mut self, outcome: Outcome, content: &Content) -> Option<News> {
        match outcome {
            Outcome::Refused(complaint) => Some(News::Complaint(complaint)),
            Outcome::Undone(command, cause) => {
                self.supplies.ask_again();
                Some(News::Complaint(format!(
                    "{} was undone: {cause}",
                    describe(&command, content)
                )))
            }
            Outcome::RunVerified => {
                if self.standings.board.is_some() {
                    self.standings.ask_again();
                }
                None
            }
            Outcome::Daily(ticket) => self.begin_daily(ticket, content),
        }
    }

    fn work_out_career(&mut self, content: &Content) {
        let latest = Some(self.store.revision());
        if self.career_revision != latest {
            self.career_revision = latest;
            self.career = self.store.get().expected_career(&content.shop, &content.tree);
            self.revision += 1;
        }
    }
}

fn describe(command: &Command, content: &Content) -> String {
    let ware = |key| content.shop.ware(key).map_or("a ware", |ware| &ware.name);
    let tree = &content.tree;
    let node = |id| tree.index_of(id).map_or("a node", |index| &tree.nodes[index].name);
    match command {
        Command::Buy(key) => format!("Buying {}", ware(key)),
        Command::Equip(key) => format!("Using {}", ware(key)),
        Command::PutAway(key) => format!("Putting {} away", ware(key)),
        Command::Unlock(id) => format!("Unlocking {}", node(id)),
        Command::Hold(id) => format!("Holding {}", node(id)),
        Command::Tier(tier) => format!("Choosing tier {tier}"),
        Command::Refund(id) => format!("Refunding {}", node(id)),
        Command::ResetTree {} => "Resetting the tree".into(),
        Command::Stick { .. } => "Placing a sticker".into(),
        Command::Peel { .. } => "Peeling off a sticker".into(),
    }
}
