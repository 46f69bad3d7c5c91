//! A run on a server's seed, from taking the seed to queueing its replay.

use std::sync::Arc;

use anyhow::Result;
use circuitmind_career::protocol::{LARGEST_REPLAY, Ticket};
use circuitmind_career::{Payout, Tally, start};
use circuitmind_sim::{Replay, Start};

use super::account::{Errand, Unfinished};
use super::{News, Online};
use crate::content::Content;
use crate::rule_files::rules_with_hash;
use crate::run::Run;

/// Whether the next run can earn anything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prospect {
    Ready,
    /// A seed is on its way.
    Soon,
    /// It can be played for nothing, and this is why.
    Practice(&'static str),
}

impl Online {
    pub fn has_run(&self) -> bool {
        self.store.get().run.is_some()
    }

    /// The date of the unfinished run, if that is a daily one.
    pub fn daily_under_way(&self) -> Option<&str> {
        self.store.get().run.as_ref()?.day.as_deref()
    }

    pub fn prospect(&self, content: &Content) -> Prospect {
        let account = self.store.get();
        let servers_rules = account.catalogue.as_ref().map(|catalogue| &catalogue.rules_hash);
        if self.is_signed_out() {
            Prospect::Practice("this computer has no account on the server")
        } else if servers_rules.is_some_and(|hash| *hash != content.rules.hash()) {
            Prospect::Practice("a mod or a version makes the rules differ from the server's")
        } else if account.arrival.is_none() && servers_rules.is_some() && self.seeds() > 0 {
            Prospect::Ready
        } else if self.outage().is_some() || self.courier.is_refused_seeds {
            Prospect::Practice("no seed is left from the server")
        } else {
            Prospect::Soon
        }
    }

    pub fn seeds(&self) -> usize {
        self.store.get().tickets.len()
    }

    /// On a seed that is held. The start goes through the outbox, so that the server sees the
    /// career as it is now, purchases that are still on their way included.
    pub fn begin(&mut self, content: &Content) {
        let start = start(&content.shop, &content.tree, &self.career);
        self.store.edit(|account| {
            let ticket = account.tickets.remove(0);
            account.outbox.push(Errand::Start { run: ticket.id.clone(), start: start.clone() });
            account.run = Some(unbegun(ticket, &start, content));
        });
    }

    /// It comes as [`News::DailyBegun`].
    pub fn ask_for_daily(&mut self, content: &Content) -> Result<(), &'static str> {
        if self.has_run() {
            return Err("finish or abandon your run first");
        }
        if let Prospect::Practice(reason) = self.prospect(content) {
            return Err(reason);
        }
        self.courier.wants_daily = true;
        self.courier.hurry();
        Ok(())
    }

    pub fn is_asking_for_daily(&self) -> bool {
        self.courier.wants_daily
    }

    pub(super) fn begin_daily(&mut self, ticket: Ticket, content: &Content) -> Option<News> {
        let run = unbegun(ticket, &Start::default(), content);
        (!self.has_run()).then(|| {
            self.store.edit(|account| account.run = Some(run));
            News::DailyBegun
        })
    }

    /// The unfinished run, or else one on `seed` that no server knows of.
    pub fn next_run(&mut self, content: &Content, seed: u64) -> Result<Run> {
        if let Some(Unfinished { id, replay: text, .. }) = self.store.get().run.clone() {
            let replay = Replay::from_json(&text).ok();
            let rules = |replay: &Replay| rules_with_hash(&replay.rules_hash, &content.rules);
            if let Some((replay, rules)) = replay.as_ref().and_then(|it| Some((it, rules(it)?))) {
                return Run::resumed(rules, replay);
            }
            self.hand_in(id, Tally::default(), text);
            let reason = "The unfinished run is handed in as it stands: it has other rules";
            self.news.push(News::Complaint(reason.into()));
        }
        Run::new(content.rules.clone(), seed, &start(&content.shop, &content.tree, &self.career))
    }

    /// The next sitting will begin at this very step.
    pub fn save_place(&mut self, run: &mut Run) {
        self.store.edit(|account| {
            if let Some(unfinished) = &mut account.run {
                unfinished.replay = run.recording().into();
            }
        });
    }

    /// Gives what the server should pay.
    pub fn finish(&mut self, run: &mut Run, content: &Content) -> Payout {
        let Some(Unfinished { id, .. }) = self.store.get().run.clone() else {
            return Payout::default();
        };
        let tally = Tally::of(&run.state);
        let replay = run.recording();
        // A proxy would refuse it in words of its own, and the outbox would never get past it.
        if replay.len() > LARGEST_REPLAY {
            self.store.edit(|account| account.run = None);
            self.news.push(News::Complaint("A run earned nothing: it is too long to send".into()));
            return Payout::default();
        }
        self.hand_in(id, tally.clone(), replay.into());
        content.shop.settle(&tally, &mut self.career)
    }

    /// Queues the run and forgets it in one save.
    fn hand_in(&mut self, run: String, tally: Tally, replay: Arc<str>) {
        self.store.edit(|account| {
            account.run = None;
            account.outbox.push(Errand::Finish { run, tally, replay });
        });
        self.courier.hurry();
        // The next run should know if the server's rules have changed.
        self.supplies.ask_again();
    }
}

fn unbegun(Ticket { id, seed, day, .. }: Ticket, start: &Start, content: &Content) -> Unfinished {
    Unfinished { id, day, replay: Replay::starting(&content.rules, seed, start).to_json().into() }
}
