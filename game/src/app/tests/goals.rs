//! Feats, the codex, tiers and keystones, driven through the input layer.

use circuitmind_career::Command;

use super::*;
use crate::ui::{Goal, Tab};

impl Player {
    fn with_career(screen: MenuName, change: impl FnOnce(&mut Career)) -> Self {
        let mut player = Self::new(Screen::Menu(screen));
        let mut career = Career::default();
        change(&mut career);
        player.game.use_store(Store::in_memory(career.into())).unwrap();
        player.settle();
        player
    }
}

#[test]
fn a_tier_that_is_open_is_chosen_and_played_and_one_that_is_not_is_only_read() {
    let mut player = Player::with_career(MenuName::Title, |career| career.records.wins = 1);
    player.pad(&[Pad::DpadRight, Pad::South]);
    player.settle();
    player.pad(&[Pad::DpadDown, Pad::DpadDown, Pad::South]);
    player.assert_page_reads("WIN AT TIER 1 TO OPEN IT");
    player.assert_page_reads("LEAKY | Dead enemies leak");
    assert_eq!(player.career().tier, 0);
    player.pad(&[Pad::DpadUp, Pad::South, Pad::South]);
    assert_eq!((player.game.screen.name(), player.game.run.state.inventory.tier), ("combat", 1));
}

#[test]
fn a_tier_that_is_chosen_holds_for_a_run_begun_from_the_title() {
    let tiers = MenuName::Goals(Goal::Tiers);
    let mut player = Player::with_career(tiers, |career| career.records.wins = 1);
    player.click("Overclocked");
    player.keys(&[Key::Escape]);
    player.settle();
    player.assert_page_reads("TIER 1 · OVERCLOCKED");
    player.keys(&[Key::Enter]);
    assert_eq!((player.game.screen.name(), player.game.run.state.inventory.tier), ("combat", 1));
}

#[test]
fn a_feat_shows_its_progress_and_what_it_unlocks() {
    let mut player = Player::with_career(MenuName::Title, |career| career.records.most_rooms = 3);
    player.click("FEATS");
    player.click("Warmed Up");
    player.assert_page_reads("WARMED UP | Clear 4 rooms in one run | 3 / 4");
    player.assert_page_reads("Coil Shotgun | WEAPON");
}

#[test]
fn the_codex_names_only_what_was_met_and_tells_a_story_only_of_a_beaten_boss() {
    let folder = tempfile::tempdir().unwrap();
    let page = "<p data-for='it in codex' data-if='it.name'>
        {{ it.name }}:<b data-if='it.article.story'>story</b>
        <b data-for='line in it.article.lines'>{{ line }}</b></p>";
    ferrite::asset::write_atomically(folder.path().join("ui/codex.html"), page).unwrap();
    let mut player = Player::rich(0, MenuName::Goals(Goal::Codex), &[folder.path().to_owned()]);
    let mut learn = |deed: &str| {
        player.game.store.edit(|save| save.career.ledger.totals.insert(deed.into(), 1));
        player.words()
    };
    assert!(!learn("met:scout").contains("Overseer"));
    let met = learn("met:overseer");
    assert!(met.contains("Overseer") && !met.contains("story"), "{met}");
    assert!(learn("kill:overseer").contains("story"));
    let oil = learn("surface:oil");
    assert!(oil.contains("bursts for 110% power, leaves enemies Burning, becomes Fire"), "{oil}");
}

#[test]
fn the_summary_lists_what_the_run_earned() {
    let mut player = Player::new(Screen::Playing);
    let summary = &mut player.game.run.state.summary;
    summary.rooms = 1;
    summary.ledger.extend([("room".into(), 1), ("met:scout".into(), 1)]);
    player.game.settle();
    player.game.show(Screen::Menu(MenuName::Death));
    player.settle();
    player.assert_page_reads("2 FEATS DONE | Cold Boot");
    player.assert_page_reads("IN THE CODEX | Scout");
    player.pad(&[Pad::West]);
    player.assert_page_reads("Cold Boot | Clear a room");
    player.pad(&[Pad::East]);
    assert_eq!(player.game.screen.name(), "summary");
    assert_eq!(player.game.notices.complaints(), [""; 0]);
}

#[test]
fn a_resting_keystone_is_switched_to_for_nothing() {
    let mut player = Player::rich(1_000_000, MenuName::Workshop(Tab::Tree), &[]);
    let nodes = &player.game.content.tree.nodes;
    let first = nodes.iter().position(|node| node.group.is_some()).unwrap();
    let name = nodes[first].name.to_uppercase();
    let ids: Vec<_> = nodes.iter().map(|node| node.id.clone()).collect();
    // A node may hang from a later one of its own ring.
    for id in ids.iter().cycle().take(8 * ids.len()) {
        player.game.with_menu(|_, context| context.give(Command::Unlock(id.clone())));
    }
    player.settle();
    let is_in_force = |player: &Player| {
        let tree = &player.game.content.tree;
        tree.is_in_force(&tree.nodes[first], player.career())
    };
    let credits = player.career().credits;
    assert!(!is_in_force(&player));
    // Its name begins just to its right.
    let label = player.texts().into_iter().find(|text| text.words == name).unwrap().corners;
    player.click_at(glam::vec2(label[0].x - 30.0, label[0].midpoint(label[1]).y));
    player.click("SWITCH TO IT");
    assert!(is_in_force(&player) && player.career().credits == credits);
}
