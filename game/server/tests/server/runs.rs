//! What earns credits, and what does not.

use circuitmind_sim::{Start, State};
use serde_json::{Value, json};

use crate::client::at_once;
use crate::play::{FIRST_RUN_BONUS, Played, RULES, Ticket, WHOLE_RUN};
use crate::site::Site;

on_both_databases!(
    a_whole_run_is_paid_once_however_often_and_wherever_it_is_sent,
    an_edited_replay_or_another_runs_earns_nothing,
    only_gear_and_nodes_that_the_account_has_are_accepted,
    only_the_run_that_is_under_way_keeps_a_refunded_node,
);

/// Long enough for some kills on any seed.
const A_MINUTE: u32 = 3600;

fn a_whole_run_is_paid_once_however_often_and_wherever_it_is_sent(site: Site) {
    let servers = at_once(2, |_| site.serve(&[]));
    let player = servers[0].stranger.sign_up("Ada");
    let ticket = player.ticket();
    let played = ticket.play(WHOLE_RUN);
    let careers = at_once(8, |number| {
        servers[number % 2].stranger.acting_as(&player).hand_in(&ticket, &played.replay).json(200)
    });
    let career = player.get("/v1/career");
    assert_eq!(careers, vec![career.clone(); 8]);
    assert_eq!(career["credits"], FIRST_RUN_BONUS + played.worth());
    assert_eq!(career["records"]["kills"], played.state.summary.kills);

    let respaced = format!("\u{feff}{:#}\r\n", serde_json::to_value(&played.replay).unwrap());
    assert_eq!(player.send(&format!("PUT /v1/runs/{}", ticket.id), respaced).json(200), career);
    player.hand_in(&ticket, &ticket.play(600).replay).assert_refused(422, "paid for already");
    player.hand_in(&player.ticket(), &played.replay).assert_refused(422, "a replay of seed");
    assert_eq!(player.get("/v1/career"), career);
    site.assert_balances_equal_ledgers(1);
}

fn an_edited_replay_or_another_runs_earns_nothing(site: Site) {
    let server = site.serve(&[]);
    let player = server.stranger.sign_up("Ada");
    let ticket = player.ticket();
    let route = format!("PUT /v1/runs/{}", ticket.id);
    let played = ticket.play(A_MINUTE);
    let better = Played::new(ticket.seed + 1, &Start::default(), 2 * A_MINUTE).replay;
    let [honest, better] = [&played.replay, &better].map(|it| serde_json::to_value(it).unwrap());
    let edited = |replay: &Value, key: &str, value: Value| {
        let mut replay = replay.clone();
        replay[key] = value;
        replay
    };
    let first_half = honest["inputs"].as_array().map(|all| all[..all.len() / 2].to_vec());
    for (replay, reason) in [
        (edited(&honest, "inputs", json!(first_half)), "do not lead to the state"),
        (edited(&honest, "state_hash", better["state_hash"].clone()), "do not lead to the state"),
        (edited(&honest, "state_hash", Value::Null), "no `state_hash`"),
        (edited(&honest, "rules_hash", json!("0123")), "other rules"),
        (edited(&honest, "version", json!(2)), "version 2"),
        (edited(&better, "seed", json!(ticket.seed)), "do not lead to the state"),
        (better, "a replay of seed"),
        (json!({ "credits": 1000 }), "cannot be read"),
    ] {
        player.send(&route, replay).assert_refused(422, reason);
    }
    assert_eq!(player.credits(), 0);

    // Nothing that it claims counts, and no refusal has used up the run.
    let career = player.send(&route, edited(&honest, "kills", json!(9999))).json(200);
    assert!(played.worth() > 0);
    assert_eq!(career["credits"], FIRST_RUN_BONUS + played.worth());
}

fn only_gear_and_nodes_that_the_account_has_are_accepted(site: Site) {
    let server = site.serve(&[]);
    let player = server.stranger.sign_up_with_credits("Ada");
    let ticket = player.ticket();
    let hand_in = |start: Value| {
        let start = serde_json::from_value(start).unwrap();
        player.hand_in(&ticket, &Played::new(ticket.seed, &start, 600).replay)
    };
    for start in [
        json!({ "gear": ["scatter-gun"] }),
        json!({ "weapon": "flak-cannon" }),
        json!({ "chips": ["drone-bay"] }),
        json!({ "perks": ["trued-barrel"] }),
        json!({ "affixes": [["terminating", null]] }),
        json!({ "sector": 2 }),
    ] {
        hand_in(start).assert_refused(422, "this account's gear and tree");
    }
    let checkpoint = State::new(&RULES, ticket.seed).checkpoint().unwrap();
    hand_in(json!({ "resume": checkpoint })).assert_refused(422, "saved state");
    assert_eq!(player.credits(), 150);

    player.command(json!({ "buy": "scatter-gun" })).json(200);
    hand_in(json!({ "gear": ["scatter-gun"] })).json(200);
}

fn only_the_run_that_is_under_way_keeps_a_refunded_node(site: Site) {
    let server = site.serve(&[]);
    let player = server.stranger.sign_up_with_credits("Ada");
    let ticket = player.ticket();
    player.command(json!({ "unlock": "trued-barrel" })).json(200);
    let start = |ticket: &Ticket| {
        player.send(&format!("POST /v1/runs/{}/start", ticket.id), "").json(200)["start"].clone()
    };
    let [hoarded, started_earlier] = [(); 2].map(|()| player.ticket());
    start(&started_earlier);
    let begun = start(&ticket);
    assert_eq!(begun["perks"], json!(["trued-barrel"]));
    player.command(json!({ "refund": "trued-barrel" })).json(200);
    player.command(json!({ "unlock": "extra-plating" })).json(200);
    assert_eq!(start(&ticket), begun);

    let hand_in = |ticket: &Ticket, perks: Value| {
        let start = serde_json::from_value(json!({ "perks": perks })).unwrap();
        player.hand_in(ticket, &Played::new(ticket.seed, &start, 600).replay)
    };
    for other in [&hoarded, &started_earlier] {
        hand_in(other, json!(["trued-barrel"])).assert_refused(422, "tree");
    }
    // It never had both at once.
    hand_in(&ticket, json!(["trued-barrel", "extra-plating"])).assert_refused(422, "tree");
    hand_in(&ticket, json!(["trued-barrel"])).json(200);
}
