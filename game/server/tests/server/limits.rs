//! Each limit gives a refusal that names it. None of them depends on the database.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::client::{Client, Reply};
use crate::play::WHOLE_RUN;
use crate::site::Site;

/// Sends a request's head, and says that a body of `length` will follow.
pub fn begin_request(client: &Client, route: &str, length: usize) -> BufReader<TcpStream> {
    let mut stream = TcpStream::connect(client.url.trim_start_matches("http://")).unwrap();
    let token = client.token.as_ref().unwrap();
    let headers = format!("Host: a\r\nAuthorization: Bearer {token}\r\nContent-Length: {length}");
    write!(stream, "{route} HTTP/1.1\r\n{headers}\r\nExpect: 100-continue\r\n\r\n").unwrap();
    BufReader::new(stream)
}

pub fn next_status(stream: &mut BufReader<TcpStream>) -> String {
    let mut lines = stream.lines().map(Result::unwrap);
    lines.find_map(|line| Some(line.strip_prefix("HTTP/1.1 ")?[..3].to_owned())).unwrap()
}

#[test]
fn a_large_body_is_refused_before_it_is_sent() {
    let site = Site::sqlite();
    let server = site.serve(&[]);
    let player = server.stranger.sign_up("Ada");
    let finish = format!("PUT /v1/runs/{}", player.ticket().id);
    for (route, limit) in [("POST /v1/commands", 4 << 10), (&finish, 4 << 20)] {
        assert_eq!(next_status(&mut begin_request(&player, route, limit + 1)), "413");
        let refusal = player.send(route, " ".repeat(limit + 1));
        refusal.assert_refused(413, &format!("{} KiB", limit >> 10));
    }
}

#[test]
fn a_replay_that_is_too_long_or_too_slow_is_refused() {
    let site = Site::sqlite();
    let server = site.serve(&["--verify-time", "0"]);
    let player = server.stranger.sign_up("Ada");
    let ticket = player.ticket();
    let replay = ticket.play(WHOLE_RUN).replay;
    player.hand_in(&ticket, &replay).assert_refused(422, "takes more than 0ns to verify");
    for steps in [4 * 3600 * 60 + 1, u32::MAX] {
        let mut idle = serde_json::to_value(&replay).unwrap();
        idle["inputs"] = json!([{ "steps": steps, "buttons": 0 }]);
        player
            .send(&format!("PUT /v1/runs/{}", ticket.id), idle)
            .assert_refused(422, "than 4 hours");
    }
}

#[track_caller]
fn first_refusal(mut ask: impl FnMut() -> Reply) -> Reply {
    let refusal = (0..2000).map(|_| ask()).find(|reply| reply.status == 429).unwrap();
    assert!(refusal.headers["retry-after"].to_str().unwrap().parse::<u32>().unwrap() > 0);
    refusal
}

#[test]
fn a_flood_is_refused_and_others_are_served() {
    let site = Site::sqlite();
    let server = site.serve(&["--account-rate", "1", "--signup-rate", "1"]);
    let [greedy, modest] = ["Greedy", "Modest"].map(|name| server.stranger.sign_up(name));
    first_refusal(|| greedy.send("GET /v1/career", ""))
        .assert_refused(429, "1 a second for an account");
    let guess = json!({ "code": "AAAA-AAAA-AAAA" });
    first_refusal(|| server.stranger.send("POST /v1/account/move", &guess))
        .assert_refused(429, "1 sign-ups a minute");
    assert_eq!(modest.credits(), 0);
}

#[test]
fn a_forwarded_address_counts_only_behind_a_proxy() {
    let site = Site::sqlite();
    for (flags, status) in [(&[][..], 429), (&["--behind-proxy"], 201)] {
        let server = site.serve(&[flags, &["--signup-rate", "1"]].concat());
        let sign_up_from = |addresses| {
            let header = [("x-forwarded-for", addresses)];
            server.stranger.try_send("POST /v1/accounts", &header, r#"{"name": "A"}"#).unwrap()
        };
        first_refusal(|| sign_up_from("2001:db8::1"));
        assert_eq!(sign_up_from("192.0.2.2, 2001:db8::2").status, 429);
        assert_eq!(sign_up_from("192.0.2.2").status, status);
    }
}

#[test]
fn one_accounts_stalled_replays_hold_up_nobody_else() {
    let site = Site::sqlite();
    let server = site.serve(&["--verifiers", "1"]);
    let slow = server.stranger.sign_up("Slow");
    let route = format!("PUT /v1/runs/{}", slow.ticket().id);
    let mut first = begin_request(&slow, &route, 1000);
    assert_eq!(next_status(&mut first), "100");
    let _waiting: Vec<_> = (0..100).map(|_| begin_request(&slow, &route, 1000)).collect();
    assert_eq!(server.stranger.sign_up_with_credits("Ada").credits(), 150);
    assert_eq!(slow.credits(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn verifying_yields_the_processor_to_every_other_request() {
    let site = Site::sqlite();
    let server = site.serve(&["--verifiers", "1"]);
    server.stranger.sign_up_with_credits("Ada");
    let threads = std::fs::read_dir(format!("/proc/{}/task", server.process.id())).unwrap();
    let stats = threads.map(|it| std::fs::read_to_string(it.unwrap().path().join("stat")));
    let verifier = stats.flatten().find(|stat| stat.contains("(verifier 0)")).unwrap();
    let niceness = verifier.rsplit_once(") ").unwrap().1.split(' ').nth(16);
    assert_eq!(niceness, Some("19"));
}
