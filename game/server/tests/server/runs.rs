//! What earns credits, and what does not.

use circuitmind_sim::{Replay, Start, State};
use serde_json::{Value, json};

use crate::client::at_once;
use crate::play::{FIRST_RUN_BONUS, Played, RULES, WHOLE_RUN};
use crate::site::Site;

on_both_databases!(
    a_whole_run_is_paid_once_however_often_and_wherever_it_is_sent,
    an_edited_replay_or_another_runs_earns_nothing,
    only_gear_and_nodes_that_the_account_has_are_accepted,
    a_run_keeps_the_start_that_it_began_with,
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
        (edited(&honest, "state_hash", Value::Null), "do not lead to the state"),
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

fn a_run_keeps_the_start_that_it_began_with(site: Site) {
    let server = site.serve(&[]);
    let player = server.stranger.sign_up_with_credits("Ada");
    let ticket = player.ticket();
    player.command(json!({ "unlock": "trued-barrel" })).json(200);
    let begun = player.send(&format!("POST /v1/runs/{}/start", ticket.id), "").json(200);
    assert_eq!(begun["start"]["perks"], json!(["trued-barrel"]));
    player.command(json!({ "refund": "trued-barrel" })).json(200);
    player.command(json!({ "unlock": "extra-plating" })).json(200);

    let with = |perks: &[&str]| -> Replay {
        let start =
            Start { perks: perks.iter().map(|&it| it.into()).collect(), ..Start::default() };
        Played::new(ticket.seed, &start, 600).replay
    };
    // It never had both at once.
    player.hand_in(&ticket, &with(&["trued-barrel", "extra-plating"])).assert_refused(422, "tree");
    player.hand_in(&ticket, &with(&["trued-barrel"])).json(200);
}
