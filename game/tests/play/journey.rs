//! Start, fight, die, buy a skin, unlock a node, quit, restart, and find both in effect: in a real
//! window, once by keyboard alone and once by mouse alone.

use crate::desk::{Desk, Frame};
use crate::display::Display;
use crate::gym::Gym;

/// Waves keep coming, and one blow is fatal.
fn deadly_gym() -> Gym {
    Gym::new(200, 5000)
}

impl Desk<'_> {
    /// Holds `shoot` until something is killed, and then `advance` until something kills the robot.
    fn fight_and_die(&mut self, [down, up]: [&str; 2], shoot: &str, advance: &str) {
        self.until(|frame| {
            frame.screen == "combat" && frame.perks.is_empty() && frame.skins.is_empty()
        });
        self.expect(&format!("{down} {shoot}"), "Killed");
        self.expect(&format!("{up} {shoot} {down} {advance}"), "Died");
        self.xdotool(&format!("{up} {advance}"));
        self.arrive("summary");
    }

    fn until_poorer(&mut self, action: impl FnOnce(&mut Self)) {
        let credits = self.frame.credits;
        action(self);
        self.until(|frame| frame.credits < credits);
    }

    /// `left` is the last frame before the restart.
    fn find_both_in_effect(mut self, left: &Frame) {
        self.until(|frame| frame.screen == "combat" && frame.tick > 0);
        assert_eq!((self.frame.credits, &self.frame.skins), (left.credits, &left.skins));
        assert!(
            self.frame.skins.contains_key("pulse-pistol") && self.frame.perks == ["trued-barrel"]
        );
    }
}

#[test]
fn by_keyboard_alone() {
    let gym = deadly_gym();
    let display = Display::start(&[]);
    let mut desk = display.open(&mut gym.circuitmind(&[]));
    desk.xdotool("key Return");
    desk.fight_and_die(["keydown", "keyup"], "k", "d");
    desk.expect("key Right Return", "screen: shop");
    desk.until_poorer(|desk| _ = desk.xdotool("key Return Return"));
    desk.until_poorer(|desk| _ = desk.xdotool("key r Return"));
    let left = desk.frame.clone();
    desk.xdotool("key Escape Up Return");
    assert_eq!(desk.finish(), [""; 0]);

    let desk = display.open(&mut gym.circuitmind(&[]));
    desk.xdotool("key Return");
    desk.find_both_in_effect(&left);
}

#[test]
fn by_mouse_alone() {
    let gym = deadly_gym();
    let display = Display::start(&[]);
    let mut desk = display.open(&mut gym.circuitmind(&[]));
    // A mouse cannot run until one of its buttons is bound to that.
    desk.arrive("title");
    desk.click("SETTINGS");
    desk.arrive("settings");
    desk.click("CONTROLS");
    desk.until(|frame| frame.find("Run right").is_some());
    let [x, _] = desk.frame.find("SPACE").unwrap();
    let [_, y] = desk.frame.find("Run right").unwrap();
    desk.click_at([x, y]);
    desk.until(|frame| frame.find("PRESS A BUTTON").is_some());
    desk.xdotool("click 9");
    desk.until(|frame| frame.find("FORWARD CLICK").is_some());
    desk.click("BACK");
    desk.arrive("title");
    desk.click("START A RUN");
    desk.fight_and_die(["mousedown", "mouseup"], "3", "9");
    desk.click("SPEND CREDITS");
    desk.arrive("shop");
    desk.click("BUY FOR");
    desk.until(|frame| frame.find("CANCEL").is_some());
    desk.until_poorer(|desk| desk.click("BUY"));
    desk.click("TREE");
    desk.until_poorer(|desk| desk.click("UNLOCK"));
    let left = desk.frame.clone();
    desk.click("BACK");
    desk.arrive("title");
    desk.click("QUIT");
    assert_eq!(desk.finish(), [""; 0]);

    let mut desk = display.open(&mut gym.circuitmind(&[]));
    desk.arrive("title");
    desk.click("START A RUN");
    desk.find_both_in_effect(&left);
}
