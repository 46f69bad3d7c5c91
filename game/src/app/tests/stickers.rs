//! Earning stickers, and putting them on.

use circuitmind_career::Spot;
use glam::Vec3;

use super::*;
use crate::ui::{Request, Tab};

const STICKERS: MenuName = MenuName::Workshop(Tab::Stickers);

impl Player {
    /// Who has earned Live Wire, Dead Centre, First Boot, Uptime and Old Friend, in that order.
    fn veteran() -> Self {
        let mut player = Self::new(Screen::Menu(STICKERS));
        let mut career = Career::default();
        career.records.runs = 20;
        career.records.kills = 300;
        player.game.use_store(Store::in_memory(career.into())).unwrap();
        player.settle();
        player
    }

    fn spot(&self, sticker: &str) -> Option<Spot> {
        self.career().stickers.get("pulse-pistol")?.get(sticker).copied()
    }
}

#[test]
fn a_sticker_is_moved_turned_and_sized_by_a_gamepad_and_goes_into_the_robots_hand() {
    let mut player = Player::veteran();
    player.assert_page_reads("0 OF 4 STICKERS | PULSE PISTOL");
    player.pad(&[Pad::South, Pad::South]);
    let first = player.spot("bolt").unwrap();
    player.pad(&[Pad::South, Pad::DpadRight, Pad::East]);
    assert_eq!((player.spot("bolt"), player.game.screen.menu()), (Some(first), Some(STICKERS)));
    player.pad(&[Pad::South, Pad::DpadRight, Pad::RightBumper, Pad::West, Pad::South]);
    let moved = Spot { x: first.x + 12, y: first.y, degrees: 15, width: 150 };
    assert_eq!(player.spot("bolt"), Some(moved));

    player.game.carry_out(Request::Title).unwrap();
    player.settle();
    let Game { doll, content, run, .. } = &mut player.game;
    doll.pose(content, &run.state.inventory, 0.0);
    let objects = doll.scene.objects.iter().map(|(_, object)| object);
    let mut stickered = objects.filter(|it| it.materials.iter().any(|it| !it.stickers.is_empty()));
    let gun = stickered.next().expect("the gun in the hand has it");
    let placing = gun.materials[0].stickers[0].placing;
    let bounds = ferrite::scene::Object::new(gun.model.clone(), glam::Mat4::IDENTITY).bounds();
    let share = (placing.position - bounds.min) / bounds.size() * 1000.0;
    let expected = Vec3::new(moved.x.into(), 1000.0 - f32::from(moved.y), 500.0);
    assert!(share.abs_diff_eq(expected, 0.1), "{share}");
    assert!((placing.degrees + 15.0).abs() < 0.01 && placing.both_sides);
    assert!((placing.width / bounds.size().x - 0.15).abs() < 1e-4);
}

#[test]
fn only_earned_stickers_go_on_and_only_four_and_each_can_be_peeled_off() {
    let mut player = Player::veteran();
    for _ in 0..4 {
        player.keys(&[Key::Enter, Key::Enter, Key::ArrowRight]);
    }
    player.assert_page_reads("NO ROOM");
    player.keys(&[Key::Enter, Key::Enter, Key::ArrowRight]);
    player.assert_page_reads("Destroy 750 enemies | 300 / 750");
    player.keys(&[Key::Enter, Key::Enter]);
    let stuck = &player.career().stickers["pulse-pistol"];
    let places = std::collections::BTreeSet::from_iter(stuck.values().map(|it| [it.x, it.y]));
    assert_eq!((stuck.len(), places.len()), (4, 4));

    for _ in 0..5 {
        player.keys(&[Key::ArrowLeft, Key::Delete]);
    }
    assert!(player.career().stickers.is_empty());
}

#[test]
fn a_drag_leaves_the_sticker_where_the_pointer_lets_go() {
    let mut player = Player::veteran();
    let pictures = player.game.menu.as_mut().unwrap().page.pictures_in_sight();
    let (_, [width, _]) = pictures.into_iter().find(|(name, _)| name == "side").unwrap();
    // The weapon's name is centred over it.
    let middle = player.find("PULSE PISTOL").with_y(340.0);
    player.drag_on_page(middle, middle + Vec2::X * width as f32 / 4.0);
    player.settle();
    assert!(player.spot("bolt").unwrap().x.abs_diff(750) < 10, "{:?}", player.spot("bolt"));
}

#[test]
fn the_summary_shows_a_sticker_only_after_the_run_that_earned_it() {
    for (runs_before, is_shown) in [(3, false), (4, true), (5, false)] {
        let mut player = Player::new(Screen::Playing);
        let mut career = Career::default();
        career.records.runs = runs_before;
        player.game.use_store(Store::in_memory(career.into())).unwrap();
        player.game.settle();
        player.game.show(Screen::Menu(MenuName::Death));
        player.settle();
        assert_eq!(player.words().contains("NEW STICKER | Uptime"), is_shown, "{runs_before}");
    }
}
