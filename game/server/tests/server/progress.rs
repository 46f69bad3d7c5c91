//! Feats, tiers and keystones: the server works them out, and holds each run to them.

use circuitmind_sim::{Replay, Rules, Start, State};
use serde_json::{Value, json};

use crate::client::Client;
use crate::play::{FIRST_RUN_BONUS, Played, Ticket};
use crate::site::Site;

on_both_databases!(
    feats_come_from_the_inputs_and_no_run_may_claim_another,
    a_tier_must_be_open_and_pays_more_but_not_in_the_daily_run,
    one_keystone_of_a_group_is_in_force,
    a_run_from_before_the_upgrade_is_paid_under_its_own_rules,
);

const RELEASED_WIN: &str = include_str!("../../../tests/released/0.1.0/replays/thermal-win.json");
const NO_MODS: [(&str, &str); 0] = [];

/// With two keystones of one group and a win, as a server from before tiers stored it.
fn veteran(site: &Site, stranger: &Client) -> Client {
    let player = stranger.sign_up("Ada");
    let career = json!({
        "nodes": { "missile-rack": 320, "flash-point": 320 },
        "records": { "runs": 4, "wins": 1, "kills": 600, "most_rooms": 18 },
    });
    site.execute(&format!("UPDATE accounts SET career = '{career}'"));
    player
}

fn ticket_and_start(player: &Client, route: &str) -> (Ticket, Start) {
    let ticket = player.send(route, "").json(201);
    let start = serde_json::from_value(ticket["start"].clone()).unwrap();
    (ticket.into(), start)
}

fn feats_come_from_the_inputs_and_no_run_may_claim_another(site: Site) {
    let server = site.serve(&[]);
    let player = server.stranger.sign_up("Ada");
    let (ticket, start) = ticket_and_start(&player, "POST /v1/runs");
    assert_eq!(start, Start::default());
    let played = ticket.play(7200);
    let mut boastful = serde_json::to_value(&played.replay).unwrap();
    boastful["ledger"] = json!({ "win": 3 });
    let career = player.send(&format!("PUT /v1/runs/{}", ticket.id), boastful).json(200);
    let totals = &career["ledger"]["totals"];
    assert_eq!(totals["room"], played.state.summary.rooms);
    assert_eq!(totals["win"], Value::Null);

    let (ticket, start) = ticket_and_start(&player, "POST /v1/runs");
    assert!(start.feats.contains(&"cold-boot".into()));
    assert_eq!(start.feats.len(), career["feats"].as_array().unwrap().len());
    let hand_in = |start| player.hand_in(&ticket, &Played::new(ticket.seed, start, 600).replay);
    let mut greedy = start.clone();
    greedy.feats.push("root-shell".into());
    hand_in(&greedy).assert_refused(422, "feats");
    hand_in(&start).json(200);
}

fn a_tier_must_be_open_and_pays_more_but_not_in_the_daily_run(site: Site) {
    let server = site.serve(&[]);
    let player = veteran(&site, &server.stranger);
    player.command(json!({ "tier": 2 })).assert_refused(409, "opens with a win");
    player.command(json!({ "tier": -1 })).assert_refused(400, "-1");
    assert_eq!(player.command(json!({ "tier": 1 })).json(200)["tier"], 1);
    let (ticket, start) = ticket_and_start(&player, "POST /v1/runs");
    assert_eq!(start.tier, 1);
    let higher = Played::new(ticket.seed, &Start { tier: 2, ..start.clone() }, 600);
    player.hand_in(&ticket, &higher.replay).assert_refused(422, "tier");
    let played = Played::new(ticket.seed, &start, 7200);
    let career = player.hand_in(&ticket, &played.replay).json(200);
    assert!(played.worth() >= 20);
    assert_eq!(career["credits"], played.worth() + played.worth() / 20);

    let (daily, plain) = ticket_and_start(&player, "POST /v1/daily");
    assert_eq!(plain, Start::default());
    for start in [Start { tier: 1, ..plain.clone() }, Start { feats: start.feats, ..plain }] {
        let replay = Played::new(daily.seed, &start, 600).replay;
        player.hand_in(&daily, &replay).assert_refused(422, "feats and tier");
    }
    player.hand_in(&daily, &daily.play(600).replay).json(200);
}

fn one_keystone_of_a_group_is_in_force(site: Site) {
    let server = site.serve(&[]);
    let player = veteran(&site, &server.stranger);
    player.command(json!({ "hold": "wingmate" })).assert_refused(409, "not unlocked");
    player.command(json!({ "hold": "flash-point" })).json(200);
    let (ticket, start) = ticket_and_start(&player, "POST /v1/runs");
    assert_eq!(start.perks, ["flash-point"]);
    let hand_in = |start| player.hand_in(&ticket, &Played::new(ticket.seed, start, 600).replay);
    let both = Start { perks: vec!["missile-rack".into(), "flash-point".into()], ..start.clone() };
    hand_in(&both).assert_refused(422, "tree");
    hand_in(&start).json(200);
}

fn a_run_from_before_the_upgrade_is_paid_under_its_own_rules(site: Site) {
    let server = site.serve(&[]);
    let win = Replay::from_json(RELEASED_WIN).unwrap();
    let issued_then = |player: &Client| {
        let ticket = Ticket { seed: win.seed, ..player.ticket() };
        site.execute(&format!(
            "UPDATE runs SET seed = {}, rules_hash = '{}', start = '{{}}' WHERE id = '{}'",
            win.seed, win.rules_hash, ticket.id
        ));
        ticket
    };

    // Its start waited in an outbox, so the server hears of it only now.
    let player = veteran(&site, &server.stranger);
    let ticket = issued_then(&player);
    player.send(&format!("POST /v1/runs/{}/start", ticket.id), "").json(200);
    let rules = Rules::released(&win.rules_hash, &NO_MODS).unwrap();
    let hand_in = |perks: Value| {
        let start = serde_json::from_value(json!({ "perks": perks })).unwrap();
        let mut replay = Replay::starting(&rules, ticket.seed, &start);
        replay.finish(&State::starting(&rules, ticket.seed, &start).unwrap());
        player.hand_in(&ticket, &replay)
    };
    hand_in(json!(["missile-rack", "flash-point", "firewall"])).assert_refused(422, "tree");
    hand_in(json!(["missile-rack", "flash-point"])).json(200);

    let newcomer = server.stranger.sign_up("Bo");
    let career = newcomer.hand_in(&issued_then(&newcomer), &win).json(200);
    // 366 kills, 18 rooms, three bosses and a victory, besides its scrap.
    assert!(career["credits"].as_u64().unwrap() > FIRST_RUN_BONUS + 366 + 144 + 150 + 150);
    newcomer.command(json!({ "tier": 1 })).json(200);
}
