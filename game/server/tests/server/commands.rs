//! Buying, equipping, unlocking and refunding, alone and in a crowd.

use serde_json::{Value, json};

use crate::client::{Client, at_once};
use crate::site::Site;

on_both_databases!(
    each_command_is_one_entry_in_the_ledger,
    a_sticker_goes_on_once_it_is_earned_and_stays_there,
    the_same_key_gives_the_same_answer,
    a_bad_command_changes_nothing_and_is_told_why,
    fifty_purchases_at_once_through_two_servers_never_overspend,
    fifty_tries_of_one_purchase_through_two_servers_charge_once,
);

/// As `KIND AMOUNT BALANCE`.
fn ledger(player: &Client, after: u32) -> Vec<String> {
    let line = |it: &Value| format!("{} {} {}", it["kind"], it["amount"], it["balance"]);
    let page = player.get(&format!("/v1/ledger?after={after}"));
    page["entries"].as_array().unwrap().iter().map(|it| line(it).replace('"', "")).collect()
}

fn each_command_is_one_entry_in_the_ledger(site: Site) {
    let server = site.serve(&[]);
    let player = server.stranger.sign_up_with_credits("Ada");
    let skin = &player.skins_at(60)[0];
    let career = player.command(json!({ "buy": skin, "price": 70 })).json(200);
    assert_eq!(career["owned"], json!({ skin: 60 }));
    assert_eq!(career["skins"], json!({ "pulse-pistol": skin }));
    assert_eq!(player.command(json!({ "put_away": skin })).json(200)["skins"], json!({}));
    assert_eq!(player.command(json!({ "equip": skin })).json(200), career);
    for undoing in [json!({ "refund": "trued-barrel" }), json!({ "reset_tree": {} })] {
        let unlocked = player.command(json!({ "unlock": "trued-barrel" })).json(200);
        assert_eq!(unlocked["nodes"], json!({ "trued-barrel": 40 }));
        assert_eq!(player.command(undoing).json(200), career);
    }
    assert_eq!(
        ledger(&player, 0).join(", "),
        "open 0 0, seed 0 0, run 150 150, buy -60 90, put_away 0 90, equip 0 90, \
         unlock -40 50, refund 40 90, unlock -40 50, reset_tree 40 90"
    );
}

fn a_sticker_goes_on_once_it_is_earned_and_stays_there(site: Site) {
    let server = site.serve(&[]);
    let player = server.stranger.sign_up_with_credits("Ada");
    let spot = |x: u32| json!({ "x": x, "y": 300, "degrees": 45, "width": 120 });
    let stick = |sticker: &str, x| {
        let order = json!({ "weapon": "arc-blade", "sticker": sticker, "spot": spot(x) });
        player.command(json!({ "stick": order }))
    };
    stick("crown", 500).assert_refused(409, "Root Access has not been earned");
    stick("first-boot", 1001).assert_refused(409, "0 to 1000");
    stick("first-boot", 500).json(200);
    let stuck = json!({ "arc-blade": { "first-boot": spot(500) } });
    assert_eq!(player.get("/v1/career")["stickers"], stuck);
    let peel = json!({ "peel": { "weapon": "arc-blade", "sticker": "first-boot" } });
    assert_eq!(player.command(peel).json(200)["stickers"], Value::Null);
    assert_eq!(ledger(&player, 3), ["stick 0 150", "peel 0 150"]);
}

fn the_same_key_gives_the_same_answer(site: Site) {
    let server = site.serve(&[]);
    let player = server.stranger.sign_up("Ada");
    let buy = json!({ "buy": player.skins_at(60)[0] });
    player.command_with_key("poor", &buy).assert_refused(409, "Hazard needs 60 more credits");
    let ticket = player.ticket();
    player.hand_in(&ticket, &ticket.play(0).replay).json(200);
    player.command_with_key("poor", &buy).assert_refused(409, "Hazard needs 60 more credits");

    let first = player.command_with_key("rich", &buy).json(200);
    let unlock = json!({ "unlock": "trued-barrel" });
    player.command_with_key("rich", &unlock).assert_refused(409, "another command");
    player.command(unlock).json(200);
    drop(server);
    let server = site.serve(&[]);
    let player = server.stranger.acting_as(&player);
    assert_eq!(player.command_with_key("rich", &buy).json(200), first);
    assert_eq!(player.credits(), 150 - 60 - 40);

    let seed = || player.try_send("POST /v1/runs", &[("idempotency-key", "seed")], "").unwrap();
    assert_eq!(seed().json(201), seed().json(201));
}

fn a_bad_command_changes_nothing_and_is_told_why(site: Site) {
    let server = site.serve(&[]);
    let player = server.stranger.sign_up_with_credits("Ada");
    let skin = &player.skins_at(60)[0];
    for (command, status, reason) in [
        (json!({"buy": "spud-gun"}), 409, "there is no ware \"spud-gun\""),
        (json!({"buy": "nul\0"}), 409, "there is no ware"),
        (json!({"buy": skin, "price": 1}), 409, "it now costs 60 credits, and not 1"),
        (json!({"equip": skin}), 409, "Hazard is not owned"),
        (json!({"unlock": "quick-feed"}), 409, "no unlocked node leads to Quick Feed"),
        (json!({"refund": "trued-barrel"}), 409, "Trued Barrel is not unlocked"),
        (json!({"buy": skin, "unlock": "trued-barrel"}), 400, "write one command"),
        (json!({"earn": 1000}), 400, "unknown variant `earn`"),
        (json!([]), 400, "cannot be read"),
    ] {
        player.command(command).assert_refused(status, reason);
    }
    player.send("POST /v1/commands", json!({ "buy": skin })).assert_refused(400, "Idempotency-Key");
    assert_eq!((player.credits(), ledger(&player, 3).len()), (150, 0));
}

fn fifty_purchases_at_once_through_two_servers_never_overspend(site: Site) {
    let servers = at_once(2, |_| site.serve(&[]));
    let skins = [60, 90].map(|price| servers[0].stranger.skins_at(price)).concat();
    for _ in 0..5 {
        let player = servers[0].stranger.sign_up_with_credits("Ada");
        let replies = at_once(50, |number| {
            let player = servers[number % 2].stranger.acting_as(&player);
            player.command(json!({ "buy": skins[number / 2 % skins.len()] })).status
        });
        let career = player.get("/v1/career");
        let paid = career["owned"].as_object().unwrap().values().map(|it| it.as_u64().unwrap());
        // Any two of these skins are within reach, but for two at 90, and no three are.
        let count = |status| replies.iter().filter(|it| **it == status).count();
        assert_eq!([count(200), count(409), paid.len()], [2, 48, 2]);
        assert_eq!(player.credits() + paid.sum::<u64>(), 150);
        assert_eq!(ledger(&player, 3).len(), 2);
    }
    site.assert_balances_equal_ledgers(5);
}

fn fifty_tries_of_one_purchase_through_two_servers_charge_once(site: Site) {
    let servers = at_once(2, |_| site.serve(&[]));
    let player = servers[0].stranger.sign_up_with_credits("Ada");
    let buy = json!({ "buy": player.skins_at(60)[0] });
    let careers = at_once(50, |number| {
        servers[number % 2].stranger.acting_as(&player).command_with_key("once", &buy).json(200)
    });
    assert_eq!(careers, vec![player.get("/v1/career"); 50]);
    assert_eq!(ledger(&player, 3), ["buy -60 90"]);
}
