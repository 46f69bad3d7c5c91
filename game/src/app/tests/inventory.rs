//! The inventory, receipts and the summary, by each device, judged by what is painted.

use egui::Shape;

use super::*;
use crate::ui::{Canvas, Icons};

/// Left, right, up, down, confirm, lift, salvage, next page and open.
const DEVICES: [[Button; 9]; 2] = {
    use {Button::Key as K, Button::Pad as P, Key::*, Pad::*};
    [
        [
            K(ArrowLeft),
            K(ArrowRight),
            K(ArrowUp),
            K(ArrowDown),
            K(Key::Enter),
            K(KeyG),
            K(KeyX),
            K(KeyR),
            K(Key::Tab),
        ],
        [
            P(DpadLeft),
            P(DpadRight),
            P(DpadUp),
            P(DpadDown),
            P(South),
            P(West),
            P(North),
            P(RightBumper),
            P(Pad::Select),
        ],
    ]
};

impl Player {
    fn wearing(affixes: &[&str], chips: &[&str]) -> Self {
        let mut player = Self::new(Screen::Playing);
        let affixes = affixes.iter().map(|&id| (id.into(), None)).collect();
        let start = Start {
            affixes,
            chips: chips.iter().map(|&id| id.into()).collect(),
            ..Start::default()
        };
        player.game.run = Run::new(player.game.content.rules.clone(), 1, &start).unwrap();
        player
    }

    fn shapes(&mut self) -> Vec<Shape> {
        let game = &mut self.game;
        let context = egui::Context::default();
        let icons = Icons::new();
        context.set_fonts(ferrite::ui::fonts());
        context.begin_pass(egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, PAGE)),
            ..Default::default()
        });
        let content = &game.content;
        let bindings = &game.store.settings().bindings;
        let mut canvas =
            Canvas::new(&context, &content.theme, &icons, game.clock, game.device, bindings);
        game.screen.draw(&mut canvas, &game.run, &mut game.appraiser, None, f32::MIN);
        let mut nested = canvas.into_shapes();
        let mut flat = Vec::new();
        while let Some(shape) = nested.pop() {
            if let Shape::Vec(inner) = shape { nested.extend(inner) } else { flat.push(shape) }
        }
        flat.reverse();
        flat
    }

    /// Every text on the screen, in the order of painting.
    #[track_caller]
    fn assert_reads(&mut self, wanted: &str) {
        let text = |shape| {
            if let Shape::Text(text) = shape { Some(text.galley.text().to_owned()) } else { None }
        };
        let words = self.shapes().into_iter().filter_map(text).collect::<Vec<_>>().join(" | ");
        assert!(words.contains(wanted), "no `{wanted}` in: {words}");
    }

    fn slotted(&self) -> Vec<&str> {
        self.game.run.state.inventory.chips().map(|chip| chip.base.as_str()).collect()
    }
}

#[test]
fn keys_and_the_gamepad_compare_equip_socket_and_salvage() {
    for [left, right, up, down, confirm, lift, salvage, _, open] in DEVICES {
        let mut player = Player::wearing(&[], &[]);
        for item in [chip(901), gun(902, Rarity::Magic)] {
            player.give(item);
        }
        player.tap([open]);
        // 9 × 4 against 24 × 1.3, each with 5% of hits ×1.75.
        player.assert_reads("Replaces Pulse Pistol | 37 → 32 | Gun damage a second");
        player.tap([confirm]);
        assert_eq!(player.worn(Slot::Gun).uid, Uid(902));
        player.tap([salvage]);
        assert_eq!(player.bag(), [901]);
        player.tap([left, lift, left, down, down, up, confirm]);
        assert_eq!(player.game.run.state.inventory.socket_of(Uid(901)), Some((Slot::Chest, 0)));
        player.tap([confirm, right]);
        assert_eq!(player.bag(), [901]);
    }
}

#[test]
fn equipping_a_chip_with_no_free_socket_offers_an_exchange() {
    let mut player =
        Player::wearing(&[], &["spark-gap", "ceramic-plate", "flywheel", "ember-cell"]);
    let position = player.game.run.state.player.body.position;
    player.game.run.state.drops.push(Drop { item: chip(999), position, origin: position, age: 60 });
    player.keys(&[Key::KeyF, Key::ArrowDown]);
    player.assert_reads("Replaces Ceramic Plate | 120 → 100 | Maximum HP");
    player.keys(&[Key::Enter]);
    assert_eq!(player.slotted(), ["spark-gap", "blood-fuel-converter", "flywheel", "ember-cell"]);
}

#[test]
fn pointing_at_an_amplifier_lights_the_chips_that_it_reaches() {
    let mut player = Player::wearing(&["incendiary"], &["ember-cell", "spark-gap", "flame-vent"]);
    player.keys(&[Key::Tab]);
    let mut marks_beside_sockets = |pointer: Pos2| {
        player.frame(&[Gesture::Point(pointer)], FRAME);
        let bounds: Vec<_> = player.shapes().iter().map(Shape::visual_bounding_rect).collect();
        // A lit socket has a halo a little larger than itself.
        [-104.0, 0.0, 104.0].map(|down| {
            bounds.iter().any(|it| {
                it.center().distance(SOCKET + egui::vec2(0.0, down)) < 1.0 && it.width() > 40.0
            })
        })
    };
    assert_eq!(marks_beside_sockets(SOCKET - egui::vec2(60.0, 0.0)), [true, false, true]);
    assert_eq!(marks_beside_sockets(SOCKET - egui::vec2(60.0, 104.0)), [false; 3]);
}

#[test]
fn a_stat_opens_into_its_lines_by_every_device() {
    let receipt = "Gun hit | Each line below, and what it adds | 9 | Pulse Pistol | +9.00 | +20% | \
         Berserker's | +1.80";
    for [_, _, _, down, _, _, _, next_page, open] in DEVICES {
        let mut player = Player::wearing(&["volatile-core", "berserkers"], &[]);
        player.tap([open, next_page]);
        player.assert_reads(receipt);
        player.tap([down]);
        player.assert_reads("14 | Arc Blade | +14.00 | +20% | Berserker's | +2.80");
        player.frame(&[Gesture::Point(pos2(100.0, 110.0))], FRAME);
        player.assert_reads(receipt);
    }
}

#[test]
fn the_summary_names_the_killing_blow_and_opens_earlier_hits() {
    let mut player = Player::wearing(&[], &[]);
    player.game.run.state.player.hp = 10.0;
    player.keys(&[Key::KeyD]);
    for _ in 0..3000 {
        player.wait(u32::from(player.game.screen.name() == "combat"));
    }
    player.wait(40);
    // A scout deals 7.
    player.assert_page_reads("Scout: Swipe · The Board, Boot Sector");
    player.assert_page_reads("Scout: Swipe | 7 | +7.00 | Overkill | −4 | −4.00 | TOTAL | 3");
    player.pad(&[Pad::DpadDown]);
    player.assert_page_reads("You: 10 → 3 HP");
}
