//! Runs through outages, and the daily run with its viewer.

use super::*;

#[test]
fn a_run_over_several_sittings_of_an_outage_is_paid_when_the_server_is_back() {
    let backend = Backend::start();
    let [data] = folders();
    let mut player = Player::joined_with_credits(&backend, data.path());
    backend.set_weather(Weather::Down);
    player.buy("scatter-gun");
    player.ask(Request::Play);
    player.play_fairly_to(1);
    player.keys(&[Key::KeyJ]);
    player.wait(30);
    ferrite::app::App::closing(&mut player.game);
    let in_a_fight = player.game.run.state.clone();
    assert!(!in_a_fight.enemies.is_empty());
    drop(player);

    let mut player = Player::joined(&backend, data.path());
    assert!(matches!(player.online().connection(), Connection::Offline(_)));
    assert_eq!(player.game.run.state.hash(), in_a_fight.hash());
    player.ask(Request::Play);
    player.play_fairly_to(2);
    let summary = player.game.run.state.summary.clone();
    let paid = summary.kills + 8 * summary.rooms + summary.scrap_earned / 10;
    player.abandon();
    drop(player);

    backend.set_weather(Weather::Misrouted);
    drop(Player::joined(&backend, data.path()));
    backend.set_weather(Weather::Poor);
    let mut player = Player::joined(&backend, data.path());
    player.until(|game| game.online.as_ref().unwrap().is_idle());
    assert_eq!(player.game.notices.complaints(), [""; 0]);
    assert_eq!((player.career().credits, player.career().records.runs), (30 + u64::from(paid), 2));
    assert_eq!(player.game.store.get().career, Career::default());
}

#[test]
fn a_feat_done_in_an_outage_is_in_the_next_run_and_the_server_agrees() {
    let backend = Backend::start();
    let [data] = folders();
    let mut player = Player::joined(&backend, data.path());
    backend.set_weather(Weather::Down);
    player.ask(Request::Play);
    player.play_fairly_to(1);
    player.abandon();
    drop(player);

    let mut player = Player::joined(&backend, data.path());
    player.ask(Request::Play);
    assert!(player.game.run.state.inventory.feats.contains(&"cold-boot".into()));
    player.play_fairly_to(1);
    player.abandon();
    player.wait(1);
    let predicted = player.career().clone();
    backend.set_weather(Weather::Clear);
    player.online().ask_again();
    player.until(|game| game.online.as_ref().unwrap().is_idle());
    assert_eq!(player.game.notices.complaints(), [""; 0]);
    assert_eq!((player.career(), predicted.total("room")), (&predicted, 2));
}

#[test]
fn a_run_whose_state_was_tampered_with_is_taken_back() {
    let backend = Backend::start();
    let [data] = folders();
    let mut player = Player::joined(&backend, data.path());
    player.ask(Request::Play);
    player.game.run.state.summary.kills = 1000;
    player.abandon();
    assert_eq!(player.career().credits, 1150);
    player.sync();
    assert_eq!(player.career().credits, 0);
    let reason = "A run earned nothing: its inputs do not lead to the state that it records";
    assert_eq!(player.game.notices.complaints(), [reason]);
}

#[test]
fn with_no_seed_left_a_run_is_for_practice() {
    let backend = Backend::start();
    let [data] = folders();
    let mut player = Player::joined(&backend, data.path());
    backend.set_weather(Weather::Down);
    for _ in 0..5 {
        player.ask(Request::Play);
        player.abandon();
    }
    player.sync();
    player.assert_page_reads("It will earn nothing: no seed is left");
    player.ask(Request::Play);
    player.abandon();
    backend.set_weather(Weather::Clear);
    player.online().ask_again();
    player.until(|game| game.online.as_ref().unwrap().is_idle());
    assert_eq!((player.career().records.runs, player.online().seeds()), (5, 5));
}

#[test]
fn a_daily_run_is_watched_by_another_player_who_sees_its_name_as_text() {
    const NAME: &str = "<img src=x>{{ 1 }}&amp;";
    let backend = Backend::start();
    let [first, second] = folders();
    let mut author = Player::joined(&backend, first.path());
    author.online().sign_in(Some(NAME.to_owned().try_into().unwrap()));
    author.wait(1);
    author.assert_page_reads(NAME);
    author.ask(Request::Daily);
    author.sync();
    author.keys(&[Key::Enter]);
    author.until(|game| game.screen.name() == "combat");
    let day = author.online().daily_under_way().map(str::to_owned);
    author.play_fairly_to(1);
    let end = author.game.run.state.hash();
    author.abandon();
    author.sync();

    let mut viewer = Player::joined(&backend, second.path());
    viewer.ask(Request::Daily);
    viewer.online().standings.turn_to(day);
    viewer.sync();
    viewer.settle();
    viewer.click(NAME);
    viewer.until(|game| game.screen.name() == "replay");
    assert!(viewer.find(NAME).y > PAGE.y / 2.0, "the controls are along the foot");
    let mut ticks_in_a_second_after = |keys: &[Key]| {
        viewer.keys(keys);
        let before = viewer.game.run.state.tick;
        (0..10).for_each(|_| viewer.frame(&[], 0.1));
        (viewer.game.run.state.tick - before + 2) / 5 * 5
    };
    let presses = [&[][..], &[Key::Space], &[Key::Space, Key::ArrowUp], &[Key::ArrowDown; 2]];
    assert_eq!(presses.map(&mut ticks_in_a_second_after), [60, 0, 120, 30]);
    viewer.keys(&[Key::ArrowLeft]);
    assert!(viewer.game.run.state.tick < 5);
    viewer.keys(&[Key::ArrowUp; 4]);
    viewer.until(|game| game.playback.as_ref().unwrap().has_ended());
    assert_eq!(viewer.game.run.state.hash(), end);
    viewer.keys(&[Key::Escape]);
    assert_eq!((viewer.game.screen.name(), viewer.career()), ("daily", &Career::default()));
}
