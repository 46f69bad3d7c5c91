//! The shop, the locker and the tree.

use std::collections::BTreeSet;

use glam::vec2;

use super::*;
use crate::ui::Tab;
use crate::ui::menus::tree_layout::position;

const SHOP: MenuName = MenuName::Workshop(Tab::Shop);

impl Player {
    /// The wares whose thumbnails are in sight, as "NAME BASE".
    fn shelved(&mut self) -> Vec<String> {
        self.settle();
        let pictures = self.game.menu.as_mut().unwrap().page.pictures_in_sight();
        let keys = pictures.iter().filter_map(|(name, _)| name.strip_prefix("thumbnail:"));
        let wares = keys.map(|key| self.game.content.shop.ware(&key.into()).unwrap());
        wares.map(|ware| format!("{} {}", ware.name, ware.base)).collect()
    }
}

/// Free skins for the pulse pistol, named in turn.
fn skins_mod(names: impl IntoIterator<Item = String>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("skins")).unwrap();
    for (number, name) in names.into_iter().enumerate() {
        let skin = format!("name = '{name}'\nmodel = 'models/weapons/pulse-pistol.glb'\n");
        std::fs::write(folder.path().join(format!("skins/{number:04}.skin.toml")), skin).unwrap();
    }
    folder
}

#[test]
fn the_shop_features_searches_filters_and_sorts() {
    let mut player = Player::rich(100, SHOP, &[]);
    assert_eq!(player.words().matches("FEATURED").count(), 3);
    player.keys(&[Key::Slash]);
    player.input.type_text("GUN gla");
    assert_eq!(player.shelved(), ["Glacier coil-shotgun"]);
    player.keys(&[Key::Backspace; 7]);
    player.input.type_text("pulse");
    player.keys(&[Key::Escape]);
    // They cost 60, 90, 140 and 400.
    let by_price =
        ["Hazard", "Glacier", "Midnight", "Afterglow"].map(|it| format!("{it} pulse-pistol"));
    assert_eq!(player.shelved(), by_price);
    player.click("CAN AFFORD");
    assert_eq!(player.shelved(), by_price[..2]);
    player.click("BY WEAPON");
    player.click("CHEAPEST");
    assert_eq!(player.shelved(), ["Glacier pulse-pistol", "Hazard pulse-pistol"]);
    player.click("OWNED");
    player.assert_page_reads("Nothing here matches");
}

#[test]
fn a_new_skin_is_revealed_in_the_locker_once_wherever_it_was_bought() {
    let mut player = Player::rich(1000, SHOP, &[]);
    player.pad(&[Pad::DpadDown, Pad::South, Pad::South, Pad::LeftBumper]);
    player.assert_page_reads("SCATTER GUN | HAZARD | NEW SKIN");
    player.pad(&[Pad::RightBumper, Pad::LeftBumper]);
    assert!(!player.words().contains("NEW SKIN"));
    player.pad(&[Pad::DpadRight, Pad::DpadRight, Pad::South, Pad::South]);
    player.assert_page_reads("PULSE PISTOL | GLACIER | NEW SKIN");
    assert_eq!(player.career().credits, 1000 - 60 - 90);
    player.pad(&[Pad::DpadLeft, Pad::DpadLeft, Pad::South]);
    assert!(!player.career().skins.contains_key("pulse-pistol"));
}

#[test]
fn a_skins_name_is_shown_exactly_whatever_it_holds() {
    const NAME: &str = "<img src=x>&amp;";
    let folder = skins_mod([NAME.to_owned()]);
    for tab in [Tab::Shop, Tab::Locker] {
        let mut player = Player::rich(0, MenuName::Workshop(tab), &[folder.path().to_owned()]);
        player.click(NAME);
        // On its card, and over the stage.
        assert_eq!(player.texts().iter().filter(|text| text.words == NAME).count(), 2, "{tab:?}");
        assert_eq!(player.game.notices.complaints(), [""; 0]);
    }
}

#[test]
fn a_long_shelf_is_scrolled_to_its_end_by_wheel_and_by_keys() {
    let folder = skins_mod((0..1000).map(|number| format!("No. {number}")));
    let mut player = Player::rich(0, SHOP, &[folder.path().to_owned()]);
    player.keys(&[Key::ArrowDown; 10]);
    player.assert_page_reads("NO. 40 | Every Pulse Pistol");
    player.input.set_pointer(Some(vec2(300.0, 500.0)));
    player.input.turn_wheel(vec2(0.0, -1000.0));
    let last = player.game.content.shop.wares.iter().rfind(|ware| ware.skin().is_some()).unwrap();
    let last = format!("{} {}", last.name, last.base);
    assert!(player.shelved().contains(&last), "{last}");
    // The keys find their card again.
    player.keys(&[Key::ArrowRight, Key::ArrowRight]);
    player.assert_page_reads("NO. 41 | Every Pulse Pistol");
    assert!(player.shelved().contains(&"No. 41 pulse-pistol".to_owned()));
}

#[test]
fn a_long_row_of_skins_is_walked_by_keys_and_scrolled_by_wheel() {
    let folder = skins_mod((0..200).map(|number| format!("No. {number}")));
    let mut player = Player::rich(0, MenuName::Workshop(Tab::Locker), &[folder.path().to_owned()]);
    player.keys(&[Key::ArrowRight; 30]);
    player.assert_page_reads("PULSE PISTOL | NO. 29");
    assert!(player.shelved().contains(&"No. 29 pulse-pistol".to_owned()));
    player.input.set_pointer(Some(vec2(600.0, 600.0)));
    player.input.turn_wheel(vec2(0.0, -1000.0));
    player.settle();
    player.click("Afterglow");
    player.assert_page_reads("PULSE PISTOL | AFTERGLOW");
}

#[test]
fn the_trees_panels_lie_over_it_and_take_the_mouse() {
    let mut player = Player::rich(100, MenuName::Workshop(Tab::Tree), &[]);
    for (button, credits) in [("UNLOCK", 60), ("REFUND", 100)] {
        player.click(button);
        assert_eq!(player.career().credits, credits);
    }
}

#[test]
fn the_four_directions_reach_every_node_and_no_two_nodes_touch() {
    let mut player = Player::rich(0, MenuName::Workshop(Tab::Tree), &[]);
    let nodes = &player.game.content.tree.nodes;
    for (index, node) in nodes.iter().enumerate() {
        // A keystone's radius is 22, and any other's 16.
        let clear = nodes[..index].iter().all(|it| position(it).distance(position(node)) > 44.0);
        assert!(clear, "{} is crowded", node.id);
    }
    let mut unseen: BTreeSet<_> = nodes.iter().map(|node| format!("| {} |", node.name)).collect();
    let mut state = 1_u32;
    for _ in 0..3000 {
        if unseen.is_empty() {
            break;
        }
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        player.pad(&[
            [Pad::DpadLeft, Pad::DpadRight, Pad::DpadUp, Pad::DpadDown][state as usize >> 30]
        ]);
        let words = player.words();
        unseen.retain(|name| !words.contains(name));
    }
    assert_eq!(unseen, BTreeSet::new());
}
