//! The daily seed and its leaderboard.

use circuitmind_sim::{Bot, Replay, Start, Verdict};
use serde_json::{Value, json};

use crate::client::{Client, at_once};
use crate::play::{FIRST_RUN_BONUS, Played, RULES, Ticket};
use crate::site::Site;

on_both_databases!(
    everyone_gets_one_try_at_one_seed_and_is_ranked_by_what_was_verified,
    a_copy_of_an_entry_and_a_start_with_gear_are_refused,
    a_run_that_only_begins_like_an_entry_is_no_copy,
);

/// The bot lasts for minutes on this one.
const SEED: u64 = 1;

/// Midnight may fall in the middle of a test, so this moves the tickets to a day that is over.
fn tickets_for_a_past_day(site: &Site, players: &[Client]) -> Vec<Ticket> {
    let take = |player: &Client| Ticket::from(player.send("POST /v1/daily", "").json(201));
    let tickets = players.iter().map(|player| Ticket { seed: SEED, ..take(player) }).collect();
    site.execute(&format!(
        "INSERT INTO daily_seeds VALUES ('2020-02-29', {SEED}); \
         UPDATE runs SET seed = {SEED}, day = '2020-02-29' WHERE day IS NOT NULL"
    ));
    tickets
}

fn everyone_gets_one_try_at_one_seed_and_is_ranked_by_what_was_verified(site: Site) {
    let servers = at_once(2, |_| site.serve(&[]));
    let stranger = &servers[0].stranger;
    let players = ["Short", "Long", "Middling"].map(|name| stranger.sign_up(name));
    let issued = at_once(6, |number| {
        let player = servers[number % 2].stranger.acting_as(&players[number % 3]);
        player.send("POST /v1/daily", "").json(201)
    });
    for ticket in &issued {
        let board = stranger.get(&format!("/v1/daily/{}", ticket["day"].as_str().unwrap()));
        assert_eq!(ticket["seed"], board["seed"]);
    }

    let tickets = tickets_for_a_past_day(&site, &players);
    let runs = [600, 7200, 3600]
        .map(|ticks| Played::by(Bot::new(ticks.into()), SEED, &Start::default(), ticks));
    for ((player, ticket), run) in players.iter().zip(&tickets).zip(&runs) {
        let career = player.hand_in(ticket, &run.replay).json(200);
        assert_eq!(career["credits"], FIRST_RUN_BONUS + run.worth());
    }
    let second_try = players[0].send("POST /v1/daily", "");
    if second_try.status != 201 || second_try.json(201)["day"] == issued[0]["day"] {
        second_try.assert_refused(409, "has been played");
    }

    let board = players[2].get("/v1/daily/2020-02-29");
    let entries = board["entries"].as_array().unwrap();
    let names: Value = entries.iter().map(|entry| entry["name"].clone()).collect();
    assert_eq!((names, &board["own"]), (json!(["Long", "Middling", "Short"]), &entries[1]));
    let route = format!("GET /v1/replays/{}", entries[0]["replay"].as_str().unwrap());
    let replay = Replay::from_json(&stranger.send(&route, "").text).unwrap();
    let (state, verdict) = replay.play(&RULES).unwrap();
    assert_eq!((verdict, state.hash()), (Verdict::Verified, runs[1].state.hash()));
    assert_eq!(entries[0]["kills"], state.summary.kills);

    assert_eq!(stranger.get("/v1/daily/2999-01-01")["seed"], Value::Null);
    stranger.send("GET /v1/daily/soon", "").assert_refused(400, "write a day as");
}

fn a_copy_of_an_entry_and_a_start_with_gear_are_refused(site: Site) {
    let server = site.serve(&[]);
    let players = ["Author", "Copier"].map(|name| server.stranger.sign_up_with_credits(name));
    players[1].command(json!({ "buy": "scatter-gun" })).json(200);
    let tickets = tickets_for_a_past_day(&site, &players);
    players[0].hand_in(&tickets[0], &tickets[0].play(7200).replay).json(200);

    for ticks in [3600, 7200, 7300] {
        players[1].hand_in(&tickets[1], &tickets[1].play(ticks).replay).assert_refused(422, "copy");
    }
    let armed = Start { gear: vec!["scatter-gun".into()], ..Start::default() };
    let armed = Played::new(SEED, &armed, 600).replay;
    players[1].hand_in(&tickets[1], &armed).assert_refused(422, "gear and tree");
    let board = players[1].get("/v1/daily/2020-02-29");
    assert_eq!((board["entries"].as_array().unwrap().len(), players[1].credits()), (1, 30));
}

fn a_run_that_only_begins_like_an_entry_is_no_copy(site: Site) {
    let server = site.serve(&[]);
    let players = ["Short", "Long"].map(|name| server.stranger.sign_up(name));
    let tickets = tickets_for_a_past_day(&site, &players);
    let runs = [12, 48].map(|kills| Played::to_kills(SEED, kills));
    let [few, many] = runs.each_ref().map(|run| run.state.summary.kills);
    assert!(few >= 12 && many >= 3 * few, "{few} and {many} kills");
    for ((player, ticket), run) in players.iter().zip(&tickets).zip(runs) {
        player.hand_in(ticket, &run.replay).json(200);
    }
}
