//! The server under load, with this generator on the same cores:
//! `cargo bench --workspace --bench load`.

#[expect(dead_code, reason = "the tests use more of these")]
#[path = "../tests/server"]
mod support {
    pub mod client;
    pub mod play;
    pub mod postgres;
    pub mod site;
}

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use serde_json::json;
use support::client::{Client, Reply, at_once};
use support::play::WHOLE_RUN;
use support::site::Site;
use support::{client, postgres};

const ACCOUNTS: usize = 2000;
const SECONDS: usize = 20;
/// Of reads, purchases and runs, each second.
const RATES: [usize; 3] = [2000, 300, 10];
/// How many of each are sent as fast as they are answered.
const RUSH: [usize; 3] = [40_000, 6000, 100];
const CONNECTIONS: [usize; 3] = [32, 16, 8];
const KINDS: [&str; 3] = ["career reads", "purchases", "whole runs"];
/// So that the first run's bonus buys many.
const CHEAP_SKINS: &str = "version = 1\n[skins]\nHazard = 1\nGlacier = 1\nMidnight = 1\n";

fn main() {
    measure("SQLite", &Site::sqlite());
    measure("PostgreSQL", &Site::postgres());
}

struct Crowd {
    players: Vec<Client>,
    skins: Vec<String>,
    /// Each is a route and a replay, of the player with the same number.
    runs: Vec<(String, String)>,
    /// How many requests of each kind have been made.
    made: [AtomicUsize; 3],
}

impl Crowd {
    fn gather(stranger: &Client) -> Self {
        let players = share_out(ACCOUNTS, |_| stranger.sign_up_with_credits("Robot"));
        let played = share_out(RATES[2] * SECONDS + RUSH[2], |number| {
            let ticket = players[number].ticket();
            let run = ticket.play(WHOLE_RUN);
            ((format!("PUT /v1/runs/{}", ticket.id), run.replay.to_json()), run.state.tick as usize)
        });
        let (runs, ticks): (Vec<_>, Vec<_>) = played.into_iter().unzip();
        let minutes = ticks.iter().sum::<usize>() as f64 / ticks.len() as f64 / 3600.0;
        let bytes = runs.iter().map(|(_, replay)| replay.len()).sum::<usize>() / runs.len();
        println!("  {ACCOUNTS} accounts; the mean run is {minutes:.1} minutes and {bytes} bytes");
        Self { players, skins: stranger.skins_at(1), runs, made: Default::default() }
    }

    fn request(&self, kind: usize, connection: &Client) -> Reply {
        let number = self.made[kind].fetch_add(1, Ordering::Relaxed);
        let player = connection.acting_as(&self.players[number % ACCOUNTS]);
        match kind {
            0 => player.send("GET /v1/career", ""),
            1 => player.command(json!({ "buy": self.skins[number / ACCOUNTS] })),
            _ => player.send(&self.runs[number].0, &self.runs[number].1),
        }
    }

    /// Each request is timed from when it was due, so any wait to be sent counts too.
    fn send(&self, kind: usize, count: usize, interval: Duration) -> Vec<Duration> {
        let began = Instant::now();
        let next = AtomicUsize::new(0);
        let times = at_once(CONNECTIONS[kind], |_| {
            let connection = Client::new(&self.players[0].url);
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let time = |number: usize| {
                let due = began + interval * number as u32;
                std::thread::sleep(due.saturating_duration_since(Instant::now()));
                let reply = self.request(kind, &connection);
                assert_eq!(reply.status, 200, "{}", reply.text);
                due.elapsed()
            };
            numbers.take_while(|&number| number < count).map(time).collect::<Vec<_>>()
        });
        times.concat()
    }
}

fn share_out<T: Send>(count: usize, make: impl Fn(usize) -> T + Sync + Send) -> Vec<T> {
    use rayon::prelude::*;
    (0..count).into_par_iter().map(make).collect()
}

fn measure(name: &str, site: &Site) {
    println!("{name}");
    site.publish("sale", &[("shop/sale.toml", CHEAP_SKINS)]).unwrap();
    let server = site.serve(&["--address-rate", "0", "--signup-rate", "0"]);
    let crowd = Crowd::gather(&server.stranger);

    let together = at_once(KINDS.len(), |kind| {
        let interval = Duration::from_secs(1) / RATES[kind] as u32;
        crowd.send(kind, RATES[kind] * SECONDS, interval)
    });
    for (kind, mut times) in together.into_iter().enumerate() {
        times.sort();
        let [median, p99, worst] = [50, 99, 100].map(|it| times[(times.len() - 1) * it / 100]);
        println!(
            "  together, {} {} a second: median {median:.1?}, p99 {p99:.1?}, worst {worst:.1?}",
            RATES[kind], KINDS[kind]
        );
    }
    for (kind, count) in RUSH.into_iter().enumerate() {
        let began = Instant::now();
        crowd.send(kind, count, Duration::ZERO);
        let rate = count as f64 / began.elapsed().as_secs_f64();
        println!("  alone, at most {rate:.0} {} a second", KINDS[kind]);
    }
    site.assert_balances_equal_ledgers(ACCOUNTS);
}
