//! Whose career it is: opening an account, naming it, and moving it between computers.

use circuitmind_career::Name;
use circuitmind_career::protocol::MoveCode;

use super::Online;
use super::account::{Errand, PendingMove, new_token};
use super::courier::Courier;

impl Online {
    /// There is no account here, or the server no longer knows its token.
    pub fn is_signed_out(&self) -> bool {
        let account = self.store.get();
        (account.token.is_none() || self.courier.is_turned_away) && account.arrival.is_none()
    }

    pub fn name(&self) -> Option<&Name> {
        self.store.get().expected_name()
    }

    /// Opens an account if there is none, and otherwise renames it.
    /// The token is made here, so that play need not wait and a lost answer costs nothing.
    pub fn sign_in(&mut self, name: Option<Name>) {
        if self.is_signed_out() {
            let name = name.unwrap_or_else(any_name);
            self.courier = Courier::default();
            self.store.edit(|account| {
                account.change_to(new_token());
                account.run = None;
                account.outbox = vec![Errand::Open { name }];
            });
        } else if let Some(name) = name.filter(|name| self.name() != Some(name)) {
            self.store.edit(|account| account.outbox.push(Errand::Rename { name }));
        }
    }

    /// In place of any account that is here.
    pub fn move_here(&mut self, code: &str) -> Result<(), &'static str> {
        if !(12..=40).contains(&code.trim().len()) {
            return Err("a move code has twelve letters and digits");
        } else if self.store.get().arrival.is_some() {
            return Err("another code is being tried");
        } else if self.has_run() && !self.is_signed_out() {
            return Err("finish or abandon your run first");
        }
        let arrival = PendingMove { code: code.to_owned(), token: new_token() };
        self.store.edit(|account| account.arrival = Some(arrival));
        self.courier.hurry();
        Ok(())
    }

    /// The code comes once the outbox is empty, so nothing is left behind.
    pub fn ask_for_move_code(&mut self) -> Result<(), &'static str> {
        if self.is_signed_out() {
            return Err("there is no account here to move");
        } else if self.has_run() {
            return Err("finish or abandon your run first, since it cannot go with you");
        }
        self.courier.wants_move_code = true;
        self.courier.hurry();
        Ok(())
    }

    pub fn move_code(&self) -> Option<&MoveCode> {
        self.courier.move_code.as_ref()
    }
}

fn any_name() -> Name {
    let number = getrandom::u32().unwrap_or(0) % 10_000;
    format!("Robot {number:04}").try_into().expect("it is short and plain")
}
