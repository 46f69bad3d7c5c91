//! The server's prices and published skins, and purchases that it refuses.

use super::*;

#[test]
fn a_new_server_sells_what_the_local_shop_does() {
    let [data] = folders();
    let stock = |player: Player| {
        let wares = player.game.content.shop.wares.into_iter();
        wares.map(|ware| (ware.key, ware.name, ware.base, ware.price)).collect::<Vec<_>>()
    };
    let local = stock(Player::new(Screen::TITLE));
    assert_eq!(stock(Player::joined(&Backend::start(), data.path())), local);
}

#[test]
fn a_purchase_shows_at_once_and_is_undone_with_a_reason() {
    let backend = Backend::start();
    let [data] = folders();
    let mut player = Player::joined_with_credits(&backend, data.path());
    player.ask(Request::Workshop(Tab::Shop));
    player.sync();
    player.settle();
    backend.publish(&[("shop/dearer.toml", "version = 1\n[skins]\nHazard = 70")]);
    backend.set_weather(Weather::Frozen);
    player.keys(&[Key::Enter, Key::Enter]);
    assert_eq!((player.career().credits, player.career().skins.len()), (90, 1));
    player.until(|_| !backend.waiting().is_empty());
    backend.set_weather(Weather::Clear);
    player.sync();
    assert_eq!((player.career().credits, player.career().skins.len()), (150, 0));
    let reason = "Buying Hazard was undone: it now costs 70 credits, and not 60";
    assert_eq!(player.game.notices.complaints(), [reason]);
    player.assert_page_reads("BUY FOR 70");
}

#[test]
fn gear_that_a_run_has_used_is_still_bought_when_its_price_has_risen() {
    let backend = Backend::start();
    let [data] = folders();
    let mut player = Player::joined_with_credits(&backend, data.path());
    backend.set_weather(Weather::Down);
    backend.publish(&[("shop/dearer.toml", "version = 1\n[gear]\nscatter-gun = 130")]);
    player.buy("scatter-gun");
    player.ask(Request::Play);
    player.abandon();
    backend.set_weather(Weather::Clear);
    player.until(|game| game.online.as_ref().unwrap().is_idle());
    assert_eq!((player.career().credits, player.career().records.runs), (20, 2));
}

#[test]
fn the_tree_has_the_servers_prices_whatever_a_mod_says() {
    let backend = Backend::start();
    let [data, cheap] = folders();
    let perks =
        include_str!("../../../../../assets/data/tree.toml").replace("cost = 40", "cost = 1");
    ferrite::asset::write_atomically(cheap.path().join("data/tree.toml"), perks).unwrap();
    let mut player = Player::with_mods(Screen::TITLE, &[cheap.path().to_owned()]);
    let cost = |player: &Player| player.game.content.tree.nodes[0].cost;
    assert_eq!(cost(&player), 1);
    player.begin_joining(&backend, data.path());
    player.sync();
    assert_eq!(cost(&player), 40);
}

#[test]
fn a_published_skin_is_fetched_once_and_again_only_if_its_copy_is_damaged() {
    let backend = Backend::start();
    let [data] = folders();
    backend.publish(&MOSS);
    drop(Player::joined(&backend, data.path()));
    backend.set_weather(Weather::Down);
    let player = Player::joined(&backend, data.path());
    let moss = player.moss().unwrap();
    let materials = player.game.content.subject(&moss.base, moss.skin()).materials;
    let shell = materials.iter().find(|material| material.name == "shell").unwrap();
    assert_eq!((moss.price, String::from(shell.albedo)), (25, "#22cc22".into()));
    let cache = account_folder(&backend, data.path()).join("packs");
    drop(player);

    let file = cache.read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(file, r#"{"version": 1, "files": {}}"#).unwrap();
    backend.set_weather(Weather::Clear);
    assert!(Player::joined(&backend, data.path()).moss().is_some());
    assert_eq!(backend.requests("GET /v1/packs/"), 2);
    assert!(Player::launched(data.path()).moss().is_none());
}
