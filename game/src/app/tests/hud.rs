//! What is written over play: prompts, bonuses and labels.

use std::collections::BTreeSet;

use circuitmind_sim::{Bot, Event};
use egui::vec2;

use super::*;
use crate::app::trace::words;
use crate::ui::Icons;

impl Player {
    fn starting(start: &Start) -> Self {
        let mut player = Self::new(Screen::Playing);
        let run = Run::new(player.game.content.rules.clone(), 1, start).unwrap();
        player.game.stage(run, true).unwrap();
        player
    }

    fn bot_step(&mut self, bot: &mut Bot) -> Vec<Event> {
        self.game.spectate(&bot.input(&self.game.run.rules, &self.game.run.state)).unwrap()
    }

    fn bonuses(&self) -> Vec<String> {
        let bonuses = self.game.run.state.bonuses(&self.game.run.rules).into_iter();
        bonuses.map(|bonus| format!("{} {}", bonus.name, bonus.text)).collect()
    }

    /// Each text over play on a screen of `size` points, with the box round its letters.
    fn labels(&mut self, context: &egui::Context, size: egui::Vec2) -> Vec<(String, Rect)> {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size));
        context.begin_pass(egui::RawInput { screen_rect, ..Default::default() });
        let shapes = self.game.under_the_menu(context, &Icons::new(), None, None);
        context.end_pass().textures_delta.clear();
        let texts = words(&shapes).into_iter();
        texts.map(|text| (text.galley.text().to_owned(), text.visual_bounding_rect())).collect()
    }
}

fn context() -> egui::Context {
    let context = egui::Context::default();
    context.set_fonts(ferrite::ui::fonts());
    context
}

#[test]
fn every_control_is_prompted_in_a_later_room_even_while_another_is_ignored() {
    let chips = vec!["nanite-reservoir".into(), "flame-vent".into()];
    let mut player = Player::starting(&Start { chips, ..Start::default() });
    player.game.run.state.room.depth = 3;
    player.keys(&[Key::KeyJ]);
    let mut prompted = BTreeSet::new();
    for step in 0..4200 {
        let state = &mut player.game.run.state;
        state.player.hp = state.player.max_hp;
        state.room.cleared = step > 2100;
        player.game.wait(FRAME);
        player.game.step(&Default::default()).unwrap();
        prompted.extend(player.game.coach.lesson());
    }
    for lesson in ["shoot", "jump", "dash", "skill-1", "skill-2", "inventory"] {
        assert!(prompted.contains(lesson), "no {lesson} in {prompted:?}");
    }
    assert!(!prompted.contains("strike"));
}

#[test]
fn regeneration_is_listed_only_while_it_repairs_and_two_copies_share_a_row() {
    let affixes = vec![("resting".into(), Some(0.5)), ("resting".into(), Some(0.75))];
    let mut player = Player::starting(&Start { affixes, ..Start::default() });
    player.game.run.state.player.hp = 50.0;
    player.wait(10);
    assert_eq!((player.bonuses(), player.game.run.state.player.hp), (vec![], 50.0));
    player.keys(&[Key::KeyJ]);
    player.wait(5);
    assert_eq!(player.bonuses(), ["Resting +1.25 regeneration"]);
    assert!(player.game.run.state.player.hp > 50.0);
    player.game.run.state.player.hp = player.game.run.state.player.max_hp;
    assert_eq!(player.bonuses(), [""; 0]);
}

#[test]
fn no_label_covers_another_on_a_screen_of_any_shape() {
    let context = context();
    // The first is the largest interface scale.
    let sizes = [vec2(1024.0, 576.0), PAGE, vec2(1720.0, 720.0), vec2(1280.0, 1600.0)];
    for room in [None, Some("cold-aisle".into()), Some("smelting-pit".into())] {
        let mut player = Player::starting(&Start { room, ..Start::default() });
        let mut bot = Bot::new(1);
        for size in sizes.into_iter().cycle().take(120) {
            player.game.resize([size.x as u32, size.y as u32]);
            player.game.run.state.player.hp = 60.0;
            (0..15).for_each(|_| drop(player.bot_step(&mut bot)));
            let labels = player.labels(&context, size);
            for (index, (text, area)) in labels.iter().enumerate() {
                let under = labels[..index].iter().find(|it| it.1.intersects(area.shrink(2.0)));
                assert!(under.is_none(), "{text} at {area} is over {under:?}, on {size}");
            }
        }
    }
}

#[test]
fn rapid_hits_share_a_number_and_a_crowd_shows_ten() {
    let context = context();
    let mut player = Player::starting(&Start::default());
    let mut bot = Bot::new(1);
    let as_hit = |event| if let Event::Hit(hit) = event { Some(hit) } else { None };
    let mut hits = std::iter::repeat_with(|| player.bot_step(&mut bot)).flatten();
    let mut hit = hits.find_map(as_hit).unwrap();
    let centre = player.game.run.state.player.body.centre();
    (hit.amount, hit.critical, hit.blocked) = (111.0, false, false);
    let mut strike = |victims: u32| {
        for victim in 0..victims {
            hit.target = Uid(500 + victim);
            // Nearer than 1.6 m, they would share a number as a pack does.
            let place = circuitmind_sim::vec2((victim % 7) as f32, (victim / 7) as f32);
            hit.position = centre + place * 1.7;
            let game = &mut player.game;
            game.notices.hear(&Event::Hit(hit.clone()), &game.run, &game.content.theme);
        }
        player.game.wait(0.3);
        let texts = player.labels(&context, PAGE).into_iter().map(|(text, _)| text);
        let is_ours =
            |text: &String| text.parse().is_ok_and(|it: u32| it > 0 && it.is_multiple_of(111));
        texts.filter(is_ours).collect::<Vec<_>>()
    };
    assert_eq!([strike(1), strike(1), strike(1)], [["111"], ["222"], ["333"]]);
    let shown = strike(20).len();
    assert!((6..=10).contains(&shown), "{shown}");
}
