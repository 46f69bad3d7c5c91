//! Tokens, names, and moving an account.

use serde_json::json;

use crate::client::at_once;
use crate::site::Site;

on_both_databases!(
    a_new_account_is_empty_and_its_token_is_stored_only_as_a_hash,
    no_token_reaches_another_accounts_data,
    a_name_stays_the_text_that_it_was,
    a_move_code_works_once_and_ends_the_old_token,
    a_lost_answer_to_opening_or_moving_can_be_asked_for_again,
);

fn a_new_account_is_empty_and_its_token_is_stored_only_as_a_hash(site: Site) {
    let server = site.serve(&[]);
    let player = server.stranger.sign_up("Ada");
    let records = json!({"runs": 0, "wins": 0, "kills": 0, "most_rooms": 0, "credits_earned": 0});
    assert_eq!(
        player.get("/v1/career"),
        json!({
            "name": "Ada", "credits": 0, "records": records,
            "owned": {}, "nodes": {}, "skins": {}, "loadout": {},
        })
    );
    let hash = blake3::hash(player.token.as_ref().unwrap().as_bytes()).to_string();
    assert_eq!(site.column("SELECT token_hash FROM accounts"), [hash.as_str()]);
    player.with_token(&hash).send("GET /v1/career", "").assert_refused(401, "token");
}

fn no_token_reaches_another_accounts_data(site: Site) {
    let server = site.serve(&[]);
    let ada = server.stranger.sign_up_with_credits("Ada");
    let ticket = ada.ticket();
    let replay = ticket.play(600).replay.to_json();
    let unlock = json!({ "unlock": "trued-barrel" });
    ada.command_with_key("shared", &unlock).json(200);
    let before = [ada.get("/v1/career"), ada.get("/v1/ledger")];

    let finish = format!("PUT /v1/runs/{}", ticket.id);
    let start = format!("POST /v1/runs/{}/start", ticket.id);
    let nobodies = ["", "' OR '1'='1", &"0".repeat(64), &ada.token.as_ref().unwrap()[..63]];
    for nobody in nobodies.map(|it| ada.with_token(it)).iter().chain([&server.stranger]) {
        for route in ["GET /v1/career", "GET /v1/ledger", "POST /v1/runs", "POST /v1/daily"] {
            nobody.send(route, "").assert_refused(401, "token");
        }
        nobody.send("POST /v1/account/move-code", "").assert_refused(401, "token");
        nobody.send("PUT /v1/account/name", json!({"name": "B"})).assert_refused(401, "token");
        nobody.command_with_key("shared", &unlock).assert_refused(401, "token");
        for route in [&finish, &start] {
            nobody.send(route, &replay).assert_refused(401, "token");
        }
    }

    // The same name and the same key lead nowhere either.
    let other = server.stranger.sign_up("Ada");
    other.command_with_key("shared", &unlock).assert_refused(409, "needs 40 more credits");
    for route in [&finish, &start] {
        other.send(route, &replay).assert_refused(404, "no such run");
    }
    assert_eq!(other.get("/v1/ledger")["entries"].as_array().unwrap().len(), 1);
    assert_eq!([ada.get("/v1/career"), ada.get("/v1/ledger")], before);

    ada.send(&finish, &replay).json(200);
    other.send(&format!("GET /v1/replays/{}", ticket.id), "").assert_refused(404, "no leaderboard");
}

fn a_name_stays_the_text_that_it_was(site: Site) {
    let server = site.serve(&[]);
    let names = ["<b>{{ 1 }}&amp;", "'); DROP TABLE accounts; --", "=1+1\",\\ $1 %s", "ロボ 🤖"];
    for name in names {
        let player = server.stranger.sign_up(name);
        let ticket = player.send("POST /v1/daily", "").json(201).into();
        let reply = player.hand_in(&ticket, &ticket.play(0).replay);
        assert_eq!(reply.json(200)["name"], name);
        assert_eq!(reply.headers["x-content-type-options"], "nosniff");
        assert_eq!(player.get("/v1/daily")["own"]["name"], name);
    }
    let player = server.stranger.sign_up("A");
    for name in ["", "  ", "two\nlines", "nul\0", "\u{1b}[2J", "\u{202e}adA", &"x".repeat(65)] {
        for route in ["POST /v1/accounts", "PUT /v1/account/name"] {
            player.send(route, json!({ "name": name })).assert_refused(400, "a name");
        }
    }
    assert_eq!(player.send("PUT /v1/account/name", json!({"name": " B "})).json(200)["name"], "B");
}

fn a_move_code_works_once_and_ends_the_old_token(site: Site) {
    let server = site.serve(&[]);
    let old = server.stranger.sign_up_with_credits("Ada");
    let make_code = || {
        let answer = old.send("POST /v1/account/move-code", "").json(201);
        answer["code"].as_str().unwrap().to_owned()
    };
    let arrive = |code: &str| server.stranger.send("POST /v1/account/move", json!({"code": code}));
    let expired = make_code();
    site.execute("UPDATE move_codes SET expires_at = expires_at - 15 * 60 * 1000");
    arrive(&expired).assert_refused(404, "too old");
    let replaced = make_code();
    let as_typed = make_code().to_lowercase().replace('-', " ").replace('0', "o");
    arrive(&replaced).assert_refused(404, "too old");

    let mut replies = at_once(8, |_| arrive(&as_typed));
    replies.sort_by_key(|reply| reply.status);
    replies[1].assert_refused(404, "used");
    assert_eq!(old.with_token(replies[0].json(200)["token"].as_str().unwrap()).credits(), 150);
    old.send("GET /v1/career", "").assert_refused(401, "token");
    site.assert_balances_equal_ledgers(1);
}

fn a_lost_answer_to_opening_or_moving_can_be_asked_for_again(site: Site) {
    let server = site.serve(&[]);
    let [first, second] = ["1", "2"].map(|digit| digit.repeat(64));
    let opening = json!({ "name": "Ada", "token": first });
    at_once(4, |_| server.stranger.send("POST /v1/accounts", &opening).json(201));
    let code = server.stranger.with_token(&first).send("POST /v1/account/move-code", "").json(201);
    let moving = json!({ "code": code["code"], "token": second });
    at_once(4, |_| server.stranger.send("POST /v1/account/move", &moving).json(200));
    assert_eq!(server.stranger.with_token(&second).get("/v1/career")["name"], "Ada");
    site.assert_balances_equal_ledgers(1);
}
