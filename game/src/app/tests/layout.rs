//! Wanders through the menus at random, and reads what each frame draws.

use egui::epaint::TextShape;
use egui::{Context, RawInput, Vec2, vec2};

use ferrite::With;

use super::*;
use crate::app::present::Drawn;
use crate::app::trace::words;
use crate::career::{Career, Store};
use crate::ui::screens::on_page;
use crate::ui::{Request, Tab};

const SCREENS: [Request; 6] = [
    Request::Title,
    Request::Workshop(Tab::Locker),
    Request::Workshop(Tab::Shop),
    Request::Workshop(Tab::Tree),
    Request::Settings,
    Request::Pause,
];

fn context() -> Context {
    Context::default().with(|context| context.set_fonts(ferrite::ui::fonts()))
}

impl Player {
    /// The text on a screen of `points`, once it has slid into place.
    fn read(&mut self, context: &Context, points: Vec2) -> Vec<TextShape> {
        self.game.finish_entrances();
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, points)),
            ..RawInput::default()
        };
        let mut shapes = Vec::new();
        let mut output =
            context.run_ui(input, |ui| shapes = self.game.interface(ui.ctx(), Drawn::default()));
        output.textures_delta.clear();
        words(&shapes).into_iter().cloned().collect()
    }

    /// Visits every menu, presses and clicks at random there, and shows each frame to `inspect`.
    fn wander(credits: u64, turns: usize, mut inspect: impl FnMut(&mut Self)) {
        use Key::*;
        let mut player = Self::new(Screen::Title(Menu::title()));
        let mut state = credits;
        player
            .game
            .use_store(Store::in_memory(Career::default().with(|career| career.earn(credits))))
            .unwrap();
        let mut roll = |sides: usize| {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            (state >> 33) as usize % sides
        };
        for screen in SCREENS {
            player.game.carry_out(screen).unwrap();
            let name = player.game.screen.name();
            for _ in 0..turns {
                let [from, to] = [(); 2].map(|()| pos2(roll(1280) as f32, roll(720) as f32));
                match roll(14) {
                    0 => player.drag(from, to),
                    1 => player.drag(from, from),
                    2 => player.frame(
                        &[Gesture::Point(from), Gesture::Scroll(roll(3) as isize - 1)],
                        3600.0,
                    ),
                    3 => player
                        .pad(&[[Pad::South, Pad::West, Pad::North, Pad::LeftTrigger][roll(4)]]),
                    4 if name == "settings" => player.keys(&[KeyR]),
                    5 => player.keys(&[Enter]),
                    _ => player.keys(&[[
                        ArrowDown, ArrowDown, ArrowRight, ArrowRight, ArrowUp, ArrowLeft,
                    ][roll(6)]]),
                }
                if player.game.screen.name() != name {
                    player.game.carry_out(screen).unwrap();
                }
                inspect(&mut player);
            }
        }
    }
}

#[test]
fn no_text_in_any_menu_is_cut_short_off_the_screen_or_over_other_text() {
    let context = context();
    for (credits, points) in [(0, PAGE), (9_999_999, vec2(1720.0, 720.0))] {
        Player::wander(credits, 250, |player| {
            let texts = player.read(&context, points);
            let screen = player.game.screen.name();
            // A dialog is drawn last, over a shade: its question, its text and its two buttons.
            let asking = texts.last().is_some_and(|text| text.galley.text() == "CANCEL");
            let texts = &texts[if asking { texts.len() - 4 } else { 0 }..];
            let cut_short = texts.iter().find(|text| text.galley.elided);
            assert_eq!(
                cut_short.map(|text| text.galley.text()),
                None,
                "{screen}: this is cut short"
            );
            // The tree's names pan with it, off the screen and under its panels.
            let nodes = &player.game.content.tree.nodes;
            let pans = |text: &&TextShape| {
                nodes.iter().any(|node| node.name.eq_ignore_ascii_case(text.galley.text()))
            };
            let texts: Vec<_> = texts.iter().filter(|text| !pans(text)).collect();
            for (index, text) in texts.iter().enumerate() {
                let place = text.visual_bounding_rect();
                let said = text.galley.text();
                assert!(
                    Rect::from_min_size(Pos2::ZERO, points).contains_rect(place),
                    "{screen}: `{said}` is outside"
                );
                let under = texts[..index]
                    .iter()
                    .find(|other| other.visual_bounding_rect().intersects(place.shrink(1.0)));
                assert_eq!(
                    under.map(|other| other.galley.text()),
                    None,
                    "{screen}: `{said}` is over this"
                );
            }
        });
    }
}

#[test]
fn every_menu_can_be_drawn_on_a_screen_of_no_size_or_of_any_shape() {
    let context = context();
    Player::wander(5000, 12, |player| {
        for points in [Vec2::ZERO, vec2(5.0, 5.0), vec2(40_000.0, 5.0), vec2(1280.0, 30_000.0)] {
            assert!(!player.read(&context, points).is_empty());
            let Game { screen: Screen::Workshop(workshop), content, store, .. } = &player.game
            else {
                continue;
            };
            let bounds = on_page(Rect::from_min_size(Pos2::ZERO, points));
            let Some(exhibit) = workshop.exhibit(content, store.career(), bounds) else {
                continue;
            };
            assert_eq!(exhibit.recipe(glam::Vec3::ONE, Quality::High, 0.2).check(), Ok(()));
        }
    });
}
