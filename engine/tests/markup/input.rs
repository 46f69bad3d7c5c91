//! The mouse, the keys, text and the gamepad.

use ferrite::app::{Event, Key, Mouse, Pad};
use serde_json::json;

use crate::support::Site;

/// Each element says when it is clicked or focused.
const TELLING: &str = r#"<style>* { box-sizing: border-box }</style><script>
    for (const type of ["click", "focusin"]) {
        document.addEventListener(type, ({ target }) => target.id && engine.call(type, target.id));
    }</script>"#;

#[test]
fn a_click_lands_on_what_is_painted_there() {
    let mut site = Site::open(&format!(
        r#"{TELLING}<style>div {{ position: absolute; width: 40px; height: 40px }}</style>
        <div id="under" style="top: 0"></div>
        <div id="list" style="top: 40px; overflow: auto">
            <div id="row" style="height: 200px"></div></div>
        <div id="moved" style="transform: translateX(100px) scale(0.5)"></div>
        <div id="glass" style="width: 160px; pointer-events: none"></div>
        <div id="line" style="top: 90px; width: 160px"><span id="word">Word</span></div>
        <script>document.getElementById("list").scrollTop = 60</script>"#
    ));
    site.page.resize([320, 240], 2.0);
    for [x, y] in
        [[20.0, 20.0], [20.0, 60.0], [120.0, 20.0], [105.0, 20.0], [10.0, 100.0], [90.0, 100.0]]
    {
        site.wait(0.0);
        site.click(2.0 * x, 2.0 * y);
    }
    let clicked = ["under", "row", "moved", "word", "line"].map(|id| json!(["click", id]));
    assert_eq!(site.calls(), json!(clicked));
}

#[test]
fn a_gamepad_moves_the_focus_by_direction_and_scrolls_it_into_sight() {
    let mut site = Site::open(&format!(
        r#"{TELLING}<style>button {{ height: 30px }}
        #grid {{ display: grid; grid-template-columns: 40px 40px;
            height: 60px; width: 90px; overflow: auto }}</style>
        <button id="top" style="width: 80px"></button>
        <div id="grid"><button id="{{{{ id }}}}" data-for="id in ids" autofocus
            disabled="{{{{ off }}}}"></button></div>
        <script>engine.set("ids", [..."abcdef"]);
        engine.on("ask", () =>
            engine.call("scrolled", document.getElementById("grid").scrollTop))</script>"#
    ));
    let mut visit = |buttons: &[Pad]| {
        buttons.iter().for_each(|&button| _ = site.tap(button));
        site.page.emit("ask", ());
        let calls = site.calls();
        calls
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it[1].to_string())
            .collect::<String>()
            .replace('"', "")
    };
    use Pad::*;
    assert_eq!(visit(&[DpadRight, DpadRight, DpadDown, LeftStickDown, DpadLeft]), "abdfe30");
    assert_eq!(visit(&[South, DpadUp, DpadUp, DpadUp]), "ecatop0");
}

#[test]
fn a_held_direction_repeats_and_a_ring_goes_round() {
    let mut site = Site::open(&format!(
        r#"{TELLING}<nav data-wrap style="display: grid"><button id="a" autofocus>a</button>
        <button id="b">b</button><button id="c">c</button></nav>"#
    ));
    site.page.handle(&Event::Pressed(Key::ArrowDown.into()));
    site.wait(0.3);
    assert_eq!(site.calls(), json!([["focusin", "a"], ["focusin", "b"]]));
    // 0.4 s to the first repeat, and then 0.11 s to each, in frames of 0.1 s.
    site.wait(0.4);
    site.page.handle(&Event::Released(Key::ArrowDown.into()));
    site.wait(1.0);
    assert_eq!(site.calls(), json!([["focusin", "c"], ["focusin", "a"]]));
}

#[test]
fn a_dialog_keeps_the_focus_and_the_actions_until_it_is_closed() {
    let mut site = Site::open(&format!(
        r#"{TELLING}<button id="ask" autofocus
            onclick="document.querySelector('dialog').showModal()">?</button>
        <button id="extra" data-action="extra">!</button>
        <dialog style="top: 50px"><button id="yes">y</button>
            <button id="no" autofocus>n</button></dialog>"#
    ));
    site.page.actions_mut().insert(Key::KeyX.into(), "extra".into());
    for key in [Key::Enter, Key::KeyX, Key::ArrowUp, Key::ArrowLeft] {
        assert_eq!(site.tap(key), None);
    }
    site.click(5.0, 10.0);
    assert_eq!(
        [Key::Escape, Key::KeyX, Key::Escape].map(|key| site.tap(key)),
        [None, None, Some("back".into())]
    );
    let heard = "focusin ask,focusin no,click ask,focusin yes,focusin ask,click extra";
    let heard: Vec<Vec<_>> = heard.split(',').map(|call| call.split(' ').collect()).collect();
    assert_eq!(site.calls(), json!(heard));
}

#[test]
fn a_field_takes_text_and_editing_keys_in_order_and_other_keys_do_not_act() {
    let mut site = Site::open(
        r#"<input id="it" style="width: 100px" oninput="engine.set('typed', this.value)">
        <button data-action="find" onclick="document.getElementById('it').focus()"></button>
        <p>{{ typed }}</p>"#,
    );
    site.page.actions_mut().insert(Key::KeyF.into(), "find".into());
    let write = |site: &mut Site, key: Key, text: &str| {
        site.page.handle(&Event::Pressed(key.into()));
        site.page.handle(&Event::Text(text.into()));
        site.page.handle(&Event::Released(key.into()));
    };
    for (key, text) in [(Key::KeyF, "f"), (Key::KeyF, "f"), (Key::Space, " "), (Key::KeyE, "é")] {
        write(&mut site, key, text);
    }
    assert!(site.page.is_typing());
    assert_eq!(site.words(), ["f é"]);
    for key in [Key::ArrowLeft, Key::Backspace] {
        site.tap(key);
    }
    write(&mut site, Key::Comma, "<");
    assert_eq!(site.words(), ["f<é"]);
    site.click(3.0, 10.0);
    write(&mut site, Key::KeyA, "a");
    assert_eq!(site.words(), ["af<é"]);
    site.click(150.0, 110.0);
    assert!(!site.page.is_typing());
}

#[test]
fn the_wheel_and_the_thumb_scroll_and_the_script_hears_of_it() {
    let mut site = Site::open(
        r#"<div style="height: 100px; width: 100px; overflow: auto"
            onscroll="engine.set('top', this.scrollTop)">
        <div style="height: 400px"></div></div>{{ top }}"#,
    );
    site.point(50.0, 50.0);
    for (notches, expected) in [(1.0, "100"), (9.0, "300"), (-2.0, "100")] {
        site.turn_wheel(notches);
        site.wait(1.0);
        assert_eq!(site.words(), [expected]);
    }
    // The thumb is a quarter of the track long, and now a quarter of the way down.
    site.point(98.0, 40.0);
    site.page.handle(&Event::Pressed(Mouse::Left.into()));
    site.point(140.0, 60.0);
    assert_eq!(site.words(), ["180"]);
}
