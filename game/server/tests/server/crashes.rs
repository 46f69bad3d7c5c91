//! The server is killed again and again, while players keep it busy.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use serde_json::{Value, json};

use crate::client::Client;
use crate::play::{FIRST_RUN_BONUS, Ticket};
use crate::site::Site;

on_both_databases!(two_hundred_kills_under_load_lose_nothing_that_was_acknowledged);

const KILLS: u64 = 200;
const PLAYERS: usize = 4;
const NO_LIMITS: [&str; 5] = ["--quiet", "--account-rate", "0", "--signup-rate", "0"];

struct Storm {
    /// A client of whichever server is the latest.
    stranger: Mutex<Client>,
    acknowledged: AtomicUsize,
    /// Requests that a kill cut off after they had been sent.
    interrupted: AtomicUsize,
    is_over: AtomicBool,
}

/// An account, as its player has been told that it is.
struct Promise {
    token: String,
    credits: u64,
    entries: u64,
}

impl Storm {
    /// Asks until there is an answer, as the game does.
    fn insist(&self, promise: &mut Promise, route: &str, body: impl ToString) -> Value {
        let key = promise.entries.to_string();
        loop {
            let client = self.stranger.lock().unwrap().with_token(&promise.token);
            match client.try_send(route, &[("idempotency-key", &key)], &body.to_string()) {
                Ok(reply) if reply.status != 503 => {
                    promise.entries += 1;
                    self.acknowledged.fetch_add(1, SeqCst);
                    assert!(reply.status < 300, "{route}: {}", reply.text);
                    return reply.json(reply.status);
                }
                Err(error) if !error.to_string().contains("refused") => {
                    self.interrupted.fetch_add(1, SeqCst);
                }
                _ => std::thread::sleep(Duration::from_millis(2)),
            }
        }
    }

    /// Every answer must agree with every answer before it.
    fn live_a_life(&self, token: String, skin: &str) -> Promise {
        let mut promise = Promise { token, credits: FIRST_RUN_BONUS, entries: 0 };
        let opening = json!({ "name": "Ada", "token": promise.token });
        self.insist(&mut promise, "POST /v1/accounts", opening);
        for round in 1..=3 {
            let ticket = Ticket::from(self.insist(&mut promise, "POST /v1/runs", ""));
            let played = ticket.play(600);
            let route = format!("PUT /v1/runs/{}", ticket.id);
            let career = self.insist(&mut promise, &route, played.replay.to_json());
            promise.credits += played.worth();
            assert_eq!(career["records"]["runs"], round);

            let purchase = (round == 2).then(|| (json!({ "buy": skin }), -60));
            let unlock = (json!({ "unlock": "trued-barrel" }), -40);
            let refund = (json!({ "refund": "trued-barrel" }), 40);
            for (command, change) in purchase.into_iter().chain([unlock, refund]) {
                let career = self.insist(&mut promise, "POST /v1/commands", command);
                promise.credits = promise.credits.strict_add_signed(change);
                assert_eq!(career["credits"], promise.credits);
            }
        }
        promise
    }
}

fn two_hundred_kills_under_load_lose_nothing_that_was_acknowledged(site: Site) {
    let mut server = site.serve(&NO_LIMITS);
    let skin = &server.stranger.skins_at(60)[0];
    let storm = &Storm {
        stranger: Mutex::new(server.stranger.clone()),
        acknowledged: AtomicUsize::new(0),
        interrupted: AtomicUsize::new(0),
        is_over: AtomicBool::new(false),
    };
    let (server, promises) = std::thread::scope(|scope| {
        let play = move |player: usize| {
            let lives = (0_u32..).take_while(|_| !storm.is_over.load(SeqCst));
            let tokens = lives.map(|life| format!("{player:032x}{life:032x}"));
            tokens.map(|token| storm.live_a_life(token, skin)).collect::<Vec<_>>()
        };
        let players: Vec<_> = (0..PLAYERS).map(|it| scope.spawn(move || play(it))).collect();
        for kill in 0..KILLS {
            let busy = storm.acknowledged.load(SeqCst) + PLAYERS;
            let have_all_failed = || players.iter().all(|player| player.is_finished());
            while storm.acknowledged.load(SeqCst) < busy && !have_all_failed() {
                std::thread::sleep(Duration::from_millis(1));
            }
            std::thread::sleep(Duration::from_micros(kill * 7919 % 5000));
            drop(server);
            server = site.serve(&NO_LIMITS);
            *storm.stranger.lock().unwrap() = server.stranger.clone();
        }
        storm.is_over.store(true, SeqCst);
        (server, players.into_iter().flat_map(|it| it.join().unwrap()).collect::<Vec<_>>())
    });

    for Promise { token, credits, entries } in &promises {
        let player = server.stranger.with_token(token);
        let ledger = player.get("/v1/ledger");
        let amounts = ledger["entries"].as_array().unwrap().iter().map(|it| it["amount"].as_i64());
        assert_eq!((player.credits(), amounts.len() as u64), (*credits, *entries));
        assert_eq!(amounts.sum::<Option<i64>>(), Some(*credits as i64));
    }
    site.assert_balances_equal_ledgers(promises.len());
    let Storm { acknowledged, interrupted, .. } = storm;
    println!("{acknowledged:?} changes were acknowledged, and {interrupted:?} requests cut off");
    assert!(interrupted.load(SeqCst) as u64 > KILLS / 2);
}
