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

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use circuitmind_sim::Replay;
use rayon::prelude::*;
use serde_json::json;
use support::client::{Client, Reply, at_once};
use support::play::{Ticket, WHOLE_RUN};
use support::site::Site;
use support::{client, postgres};

const ACCOUNTS: usize = 2000;
const SECONDS: usize = 20;
const FLOODERS: usize = 16;
/// So that the first run's bonus buys many.
const CHEAP_SKINS: &str = "version = 1\n[skins]\nHazard = 1\nGlacier = 1\nMidnight = 1\n";

struct Load {
    name: &'static str,
    each_second: usize,
    /// How many are sent as fast as they are answered.
    rush: usize,
    connections: usize,
    /// Takes the request's number among those of its kind.
    request: fn(&Crowd, &Client, usize) -> Reply,
    sent: AtomicUsize,
}

fn loads() -> [Load; 3] {
    let load = |name, each_second, rush, connections, request| Load {
        name,
        each_second,
        rush,
        connections,
        request,
        sent: AtomicUsize::new(0),
    };
    [
        load("career reads", 2000, 40_000, 32, |_, player, _| player.send("GET /v1/career", "")),
        load("purchases", 300, 6000, 16, |crowd, player, number| {
            player.command(json!({ "buy": crowd.skins[number / ACCOUNTS] }))
        }),
        load("whole runs", 10, 200, 8, |crowd, player, number| {
            player.hand_in(&crowd.runs[number].0, &crowd.runs[number].1)
        }),
    ]
}

struct Crowd {
    players: Vec<Client>,
    skins: Vec<String>,
    /// Each is of the player with the same number.
    runs: Vec<(Ticket, Replay)>,
}

impl Crowd {
    fn gather(stranger: &Client, run_count: usize) -> Self {
        let sign_up = |_| stranger.sign_up_with_credits("Robot");
        let players: Vec<_> = (0..ACCOUNTS).into_par_iter().map(sign_up).collect();
        let play = |ticket: Ticket| {
            let replay = ticket.play(WHOLE_RUN).replay;
            (ticket, replay)
        };
        let runs: Vec<_> = players[..run_count].par_iter().map(Client::ticket).map(play).collect();
        let minutes = runs.iter().map(|run| run.1.steps()).sum::<u64>() as f64 / 3600.0;
        let bytes: usize = runs.iter().map(|run| run.1.to_json().len()).sum();
        let [minutes, bytes] = [minutes, bytes as f64].map(|total| total / run_count as f64);
        println!("  {ACCOUNTS} accounts; the mean run is {minutes:.1} minutes, {bytes:.0} bytes");
        Self { players, skins: stranger.skins_at(1), runs }
    }

    /// Each request is timed from when it was due, so any wait to be sent counts too.
    fn send(&self, load: &Load, count: usize, interval: Duration) -> Vec<Duration> {
        let began = Instant::now();
        let earlier = load.sent.fetch_add(count, Relaxed);
        let next = AtomicUsize::new(0);
        let times = at_once(load.connections, |_| {
            let connection = Client::new(&self.players[0].url);
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let time = |number: usize| {
                let due = began + interval * number as u32;
                std::thread::sleep(due.saturating_duration_since(Instant::now()));
                let player = connection.acting_as(&self.players[(earlier + number) % ACCOUNTS]);
                let reply = (load.request)(self, &player, earlier + number);
                assert_eq!(reply.status, 200, "{}", reply.text);
                due.elapsed()
            };
            numbers.take_while(|&number| number < count).map(time).collect::<Vec<_>>()
        });
        times.concat()
    }

    fn hold_together(&self, loads: &[Load]) {
        let all_times = at_once(loads.len(), |index| {
            let rate = loads[index].each_second;
            self.send(&loads[index], rate * SECONDS, Duration::from_secs(1) / rate as u32)
        });
        for (Load { name, each_second, .. }, mut times) in loads.iter().zip(all_times) {
            times.sort();
            let [median, p99] = [50, 99].map(|percent| times[(times.len() - 1) * percent / 100]);
            println!("    {each_second} {name} a second: median {median:.1?}, p99 {p99:.1?}");
        }
    }

    /// A replay with a wrong hash is refused only once it has been played, and can be sent again.
    fn flood_the_verifiers(&self, meanwhile: impl FnOnce()) {
        let is_over = &AtomicBool::new(false);
        let flood = |player: &Client| {
            let ticket = player.ticket();
            let mut replay = ticket.play(WHOLE_RUN).replay;
            replay.state_hash = Some("wrong".into());
            (Client::new(&player.url).acting_as(player), ticket, replay)
        };
        let floods: Vec<_> = self.players[..FLOODERS].iter().map(flood).collect();
        std::thread::scope(|scope| {
            for (player, ticket, replay) in &floods {
                scope.spawn(move || {
                    while !is_over.load(Relaxed) {
                        player.hand_in(ticket, replay).assert_refused(422, "do not lead");
                    }
                });
            }
            meanwhile();
            is_over.store(true, Relaxed);
        });
    }
}

fn measure(database: &str, site: &Site) {
    println!("{database}");
    site.publish("sale", &[("shop/sale.toml", CHEAP_SKINS)]).unwrap();
    let server = site.serve(&["--address-rate", "0", "--signup-rate", "0"]);
    let loads = loads();
    let [.., runs] = &loads;
    let crowd = Crowd::gather(&server.stranger, runs.each_second * SECONDS + runs.rush);

    println!("  All together");
    crowd.hold_together(&loads);
    println!("  With more replays than it can verify");
    crowd.flood_the_verifiers(|| crowd.hold_together(&loads[..2]));
    println!("  Each alone, as fast as it will go");
    for load in &loads {
        let began = Instant::now();
        crowd.send(load, load.rush, Duration::ZERO);
        let rate = load.rush as f64 / began.elapsed().as_secs_f64();
        println!("    {rate:.0} {} a second", load.name);
    }
    site.assert_balances_equal_ledgers(ACCOUNTS);
}

fn main() {
    measure("SQLite", &Site::sqlite());
    measure("PostgreSQL", &Site::postgres());
}
