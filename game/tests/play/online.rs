//! A newly published skin is previewed, bought and worn in a real window, over a poor connection.

use crate::backend::{Backend, MOSS, Weather};
use crate::circuitmind;
use crate::display::Display;

#[test]
fn a_new_skin_is_previewed_bought_and_worn_and_no_frame_waits_for_a_reply() {
    let backend = Backend::start();
    backend.set_weather(Weather::Poor);
    let data = tempfile::tempdir().unwrap();
    let display = Display::start(&[]);
    let mut game = circuitmind(&["--quality", "lowest", "--server", &backend.url, "--data-dir"]);
    let mut desk = display.open(game.arg(data.path()));
    // An abandoned run earns the first run's bonus.
    desk.arrive("title");
    desk.click("START A RUN");
    desk.arrive("combat");
    desk.xdotool("key Escape");
    desk.arrive("pause");
    desk.click("ABANDON");
    desk.until(|frame| frame.find("CANCEL").is_some());
    desk.click("ABANDON");
    desk.until(|frame| frame.credits == 150 && frame.unconfirmed == Some(0));

    backend.publish(&MOSS);
    desk.arrive("title");
    desk.click("LOCKER");
    desk.arrive("locker");
    desk.click("Moss");
    desk.until(|frame| frame.find("MOSS").is_some() && frame.find("BUY FOR 25").is_some());
    assert!(desk.frame.skins.is_empty());

    backend.set_weather(Weather::Frozen);
    desk.click("BUY FOR");
    desk.until(|frame| frame.find("CANCEL").is_some());
    desk.click("BUY");
    desk.until(|frame| (frame.credits, frame.unconfirmed) == (125, Some(1)));
    // Frames go by while one and the same request waits for its reply.
    loop {
        let waiting = backend.waiting();
        (0..4).for_each(|_| desk.next_frame());
        if !waiting.is_disjoint(&backend.waiting()) {
            break;
        }
    }
    backend.set_weather(Weather::Poor);
    desk.until(|frame| frame.unconfirmed == Some(0));
    assert!(backend.requests("POST /v1/commands") > 1, "its first reply should have been lost");

    desk.click("BACK");
    desk.arrive("title");
    desk.click("START A RUN");
    desk.arrive("combat");
    assert_eq!((desk.frame.credits, &*desk.frame.skins["pulse-pistol"]), (125, MOSS[0].0));
    desk.xdotool("key alt+F4");
    let warnings = desk.finish();
    assert!(warnings.iter().all(|line| line.contains("out of reach")), "{warnings:?}");
}
