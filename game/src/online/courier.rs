//! Everything that needs the account's token, asked in order: the outbox first, then whatever the
//! player is waiting for, and then seeds. One order is what keeps an answer from being out of date.

use std::time::Duration;

use circuitmind_career::protocol::{
    Arrival, Credentials, MoveCode, NamedCareer, NewAccount, NewName, Ticket,
};
use circuitmind_career::{Command, Order};

use super::account::{Account, Errand, new_idempotency_key};
use super::client::{Client, Failure, Request, to_json};
use super::lane::{Lane, json};
use crate::save::Store;

const SEEDS_HELD: usize = 5;
/// A replay may wait its turn to be verified.
const PATIENCE_FOR_A_VERDICT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Default, PartialEq)]
enum Question {
    /// The first in the outbox.
    Errand,
    Arrival,
    MoveCode,
    Daily,
    Seed,
    #[default]
    Career,
}

enum Reply {
    Done,
    Career(NamedCareer),
    Ticket(Ticket),
    MoveCode(MoveCode),
}

type Reader = fn(&[u8]) -> Result<Reply, Failure>;
const CREDENTIALS: Reader = |body| json::<Credentials>(body).map(|_| Reply::Done);
const CAREER: Reader = |body| json(body).map(Reply::Career);
const TICKET: Reader = |body| json(body).map(Reply::Ticket);
const MOVE_CODE: Reader = |body| json(body).map(Reply::MoveCode);

/// What has come of a question, other than a change to the account.
pub enum Outcome {
    /// What the player should be told.
    Refused(String),
    /// A command has been undone.
    Undone(Command, String),
    RunVerified,
    Daily(Ticket),
}

#[derive(Default)]
pub struct Courier {
    pub wants_career: bool,
    pub wants_daily: bool,
    pub wants_move_code: bool,
    pub move_code: Option<MoveCode>,
    /// The server does not know the token.
    pub is_turned_away: bool,
    pub has_been_answered: bool,
    pub is_refused_seeds: bool,
    /// Kept until a seed comes, so that asking again gives the same one.
    seed_key: Option<String>,
    asked: Question,
    lane: Lane<Reply>,
}

impl Courier {
    pub fn update(
        &mut self,
        seconds: f32,
        client: &Client,
        store: &mut Store<Account>,
    ) -> Option<Outcome> {
        let outcome = self.lane.poll(seconds).and_then(|answer| {
            self.has_been_answered = true;
            match answer {
                Ok(reply) => store.edit(|account| self.take_reply(reply, account)),
                Err(Failure::UnknownToken) => self.turn_away(),
                Err(Failure::Refused(cause) | Failure::Unanswered(cause)) => {
                    store.edit(|account| self.take_refusal(cause, account))
                }
            }
        });
        // The server must not take a token that a crash here could still lose.
        let account = store.get();
        let has_new_token = account.arrival.is_some()
            || matches!(account.outbox.first(), Some(Errand::Open { .. }));
        if self.lane.is_free()
            && !(has_new_token && store.is_saving())
            && let Some(question) = self.next_question(account)
        {
            self.asked = question;
            let (request, read) = self.request(account);
            self.lane.send(client, request.signed(account.token.clone()), read);
        }
        outcome
    }

    pub fn hurry(&mut self) {
        self.lane.hurry();
    }

    pub fn outage(&self) -> Option<&str> {
        self.lane.outage()
    }

    pub fn is_idle(&self, account: &Account) -> bool {
        self.next_question(account).is_none()
    }

    fn next_question(&self, account: &Account) -> Option<Question> {
        let is_known = account.token.is_some() && !self.is_turned_away;
        let wants_seeds = |count| !self.is_refused_seeds && account.tickets.len() < count;
        let questions = [
            (Question::Errand, is_known && !account.outbox.is_empty()),
            (Question::Arrival, account.arrival.is_some()),
            (Question::Daily, is_known && self.wants_daily),
            (Question::MoveCode, is_known && self.wants_move_code),
            (Question::Seed, is_known && wants_seeds(1)),
            (Question::Career, is_known && self.wants_career),
            (Question::Seed, is_known && wants_seeds(SEEDS_HELD)),
        ];
        questions.into_iter().find_map(|(question, is_due)| is_due.then_some(question))
    }

    fn request(&mut self, account: &Account) -> (Request, Reader) {
        match self.asked {
            Question::Errand => errand_request(&account.outbox[0], account),
            Question::Arrival => {
                let arrival = account.arrival.clone();
                let body = arrival.map(|it| Arrival { code: it.code, token: Some(it.token) });
                (Request::post("/v1/account/move", &body), CREDENTIALS)
            }
            Question::Daily => (Request::post("/v1/daily", &()), TICKET),
            Question::MoveCode => (Request::post("/v1/account/move-code", &()), MOVE_CODE),
            Question::Career => (Request::get("/v1/career"), CAREER),
            Question::Seed => {
                let mut request = Request::post("/v1/runs", &());
                request.idempotency_key =
                    Some(self.seed_key.get_or_insert_with(new_idempotency_key).clone());
                (request, TICKET)
            }
        }
    }

    fn take_reply(&mut self, reply: Reply, account: &mut Account) -> Option<Outcome> {
        match reply {
            Reply::Career(NamedCareer { name, career }) => {
                account.name = Some(name);
                account.career = career;
                self.wants_career &= self.asked != Question::Career;
            }
            Reply::Ticket(ticket) if self.asked == Question::Daily => {
                return std::mem::take(&mut self.wants_daily).then_some(Outcome::Daily(ticket));
            }
            Reply::Ticket(ticket) if self.asked == Question::Seed => {
                self.seed_key = None;
                account.tickets.push(ticket);
            }
            Reply::MoveCode(code) => {
                self.wants_move_code = false;
                self.move_code = Some(code);
            }
            Reply::Ticket(_) | Reply::Done => {}
        }
        match self.asked {
            Question::Arrival => {
                let token = account.arrival.take()?.token;
                account.change_to(token);
                *self = Self { wants_career: true, has_been_answered: true, ..Self::default() };
                None
            }
            Question::Errand => match account.outbox.remove(0) {
                Errand::Open { name } => {
                    account.name = Some(name);
                    None
                }
                Errand::Finish { .. } => {
                    self.is_refused_seeds = false;
                    Some(Outcome::RunVerified)
                }
                Errand::Rename { .. } | Errand::Command { .. } | Errand::Start { .. } => None,
            },
            _ => None,
        }
    }

    fn take_refusal(&mut self, cause: String, account: &mut Account) -> Option<Outcome> {
        let what = match self.asked {
            Question::Errand => {
                // What was shown was wrong, so the career itself may be out of date.
                self.wants_career = true;
                match account.outbox.remove(0) {
                    // Undoing it would cost the player those runs, so it goes again at any price.
                    Errand::Command { order: Order { command, price: Some(_) }, .. }
                        if account.has_played_with(&command) =>
                    {
                        let order = Order { command, price: None };
                        let key = new_idempotency_key();
                        account.outbox.insert(0, Errand::Command { key, order });
                        "A purchase that a run has used is asked for at today's price"
                    }
                    Errand::Command { order, .. } => {
                        return Some(Outcome::Undone(order.command, cause));
                    }
                    Errand::Open { .. } => "No account was opened",
                    Errand::Rename { .. } => "The name was not changed",
                    // The server has gone back to a backup, so the other seeds are no good either.
                    Errand::Start { run, .. } => {
                        account.tickets.clear();
                        account.run.take_if(|unfinished| unfinished.id == run);
                        "This run will earn nothing"
                    }
                    Errand::Finish { .. } => "A run earned nothing",
                }
            }
            Question::Arrival => {
                account.arrival = None;
                "No account was moved"
            }
            Question::Daily => {
                self.wants_daily = false;
                "No daily run"
            }
            Question::MoveCode => {
                self.wants_move_code = false;
                "No move code"
            }
            Question::Seed => {
                self.is_refused_seeds = true;
                "No more seeds"
            }
            Question::Career => {
                self.wants_career = false;
                "The career was not read"
            }
        };
        Some(Outcome::Refused(format!("{what}: {cause}")))
    }

    /// The outbox stays, in case the account comes back.
    fn turn_away(&mut self) -> Option<Outcome> {
        self.is_turned_away = true;
        self.move_code = None;
        let advice = "The server no longer knows this computer. See Server, in the settings";
        Some(Outcome::Refused(advice.into()))
    }
}

fn errand_request(errand: &Errand, account: &Account) -> (Request, Reader) {
    match errand {
        Errand::Open { name } => {
            let body = NewAccount { name: name.clone(), token: account.token.clone() };
            (Request::post("/v1/accounts", &body), CREDENTIALS)
        }
        Errand::Rename { name } => {
            (Request::put("/v1/account/name", to_json(&NewName { name: name.clone() })), CAREER)
        }
        Errand::Command { key, order } => {
            let mut request = Request::post("/v1/commands", order);
            request.idempotency_key = Some(key.clone());
            (request, CAREER)
        }
        Errand::Start { run, .. } => (Request::post(format!("/v1/runs/{run}/start"), &()), TICKET),
        Errand::Finish { run, replay, .. } => {
            let mut request = Request::put(format!("/v1/runs/{run}"), replay.clone());
            request.patience = PATIENCE_FOR_A_VERDICT;
            (request, CAREER)
        }
    }
}
