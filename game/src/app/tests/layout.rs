//! Wanders through the menus at random, and reads what each frame shows.

use glam::{UVec2, vec2};

use super::*;
use crate::ui::{Goal, Section};

impl Player {
    /// Visits every menu, presses and clicks at random there, and shows each frame to `inspect`.
    fn wander(credits: u64, size: [u32; 2], turns: usize, mut inspect: impl FnMut(&mut Self)) {
        use Key::*;
        let mut player = Self::rich(credits, MenuName::Title, &[]);
        player.game.resize(size);
        let mut state = credits;
        let mut roll = |sides: usize| {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            (state >> 33) as usize % sides
        };
        let settings =
            Section::ALL.map(|section| MenuName::Settings { section, over_a_run: false });
        let others = [MenuName::Title, MenuName::Pause, MenuName::Death, MenuName::Victory];
        let workshop = crate::ui::Tab::ALL.map(MenuName::Workshop);
        for menu in [&workshop[..], &Goal::ALL.map(MenuName::Goals), &settings, &others].concat() {
            for _ in 0..turns {
                if player.game.screen.menu() != Some(menu) {
                    player.game.show(Screen::Menu(menu));
                }
                let [from, to] = [(); 2].map(|()| size.map(|side| roll(side as usize) as u32));
                let [from, to] = [from, to].map(|at| UVec2::from(at).as_vec2());
                match roll(12) {
                    0 => player.drag_on_page(from, to),
                    1 => player.click_at(from),
                    2 => player.input.turn_wheel(vec2(0.0, roll(3) as f32 - 1.0)),
                    3 => player.pad(&[[Pad::South, Pad::West, Pad::North][roll(3)]]),
                    4 => player.keys(&[Enter]),
                    _ => player.keys(&[[
                        ArrowDown, ArrowDown, ArrowRight, ArrowRight, ArrowUp, ArrowLeft,
                    ][roll(6)]]),
                }
                player.wait(1);
                player.game.finish_entrances();
                assert_eq!(player.game.notices.complaints(), [""; 0], "{menu:?}");
                if player.game.screen.menu() == Some(menu) {
                    inspect(&mut player);
                }
            }
        }
    }
}

#[test]
fn no_text_in_any_menu_is_cut_short_off_the_screen_or_over_other_text() {
    for (credits, size) in [(0, [1280, 720]), (9_999_999, [3440, 1440]), (700, [1280, 800])] {
        Player::wander(credits, size, 40, |player| {
            let texts = player.texts();
            let screen = player.game.screen.name();
            // A dialog is painted last, over a shade: its question, its text and its two buttons.
            let asking = texts.last().is_some_and(|text| text.words == "CANCEL");
            let texts = &texts[if asking { texts.len() - 4 } else { 0 }..];
            // The tree's names pan with it, off the screen and under its panels.
            let nodes = &player.game.content.tree.nodes;
            let pans =
                |text: &Text| nodes.iter().any(|it| it.name.eq_ignore_ascii_case(&text.words));
            // A list that scrolls hides part of the row at its edge.
            let scrolls =
                ["shop", "locker", "stickers", "feats", "codex", "tiers"].contains(&screen);
            let is_at_an_edge = |text: &Text| text.is_cut_above_or_below && scrolls;
            let texts: Vec<_> = texts.iter().filter(|it| !pans(it) && !is_at_an_edge(it)).collect();
            for (index, text) in texts.iter().enumerate() {
                let is_cut = text.is_cut_at_a_side || text.is_cut_above_or_below;
                assert!(!is_cut, "{screen} at {size:?}: {text:?} is cut short");
                let [start, end] = text.corners;
                let under = texts[..index].iter().find(|Text { corners, .. }| {
                    (corners[0] + 1.0).cmplt(end).all() && (start + 1.0).cmplt(corners[1]).all()
                });
                assert!(under.is_none(), "{screen} at {size:?}: {text:?} is over {under:?}");
            }
        });
    }
}

#[test]
fn every_menu_runs_on_a_screen_of_no_size_or_of_any_shape() {
    for size in [[1, 1], [8000, 5], [256, 6000]] {
        Player::wander(5000, size, 3, |player| {
            assert!(!player.game.menu.as_ref().unwrap().is_stopped())
        });
    }
}
