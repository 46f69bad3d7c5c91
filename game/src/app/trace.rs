//! One line of JSON a frame under `-vv`, for bug reports and for tests that play through the
//! window.

use circuitmind_sim::{Focus, Vec2};
use egui::Shape;
use egui::epaint::TextShape;
use serde_json::json;

use super::Game;

impl Game {
    pub(super) fn trace(&mut self, shapes: &[Shape], size: [u32; 2], pixels_per_point: f32) {
        if !tracing::enabled!(tracing::Level::TRACE) {
            return;
        }
        let on_the_page = self
            .menu
            .iter_mut()
            .flat_map(|menu| menu.page.texts())
            .map(|text| json!([text.words, text.corners[0].midpoint(text.corners[1]).round()]));
        let on_the_page: Vec<_> = on_the_page.collect();
        let state = &self.run.state;
        let career = self.career();
        let point = |point: Vec2| [point.x, point.y];
        let placed = |text: &TextShape| {
            let pixel = (text.visual_bounding_rect().center() * pixels_per_point).round();
            json!([text.galley.text(), [pixel.x, pixel.y]])
        };
        let painted = words(shapes).into_iter().map(placed);
        let enemies = state.enemies.iter().map(|enemy| point(enemy.body.position));
        let drops = state.drops.iter().map(|drop| point(drop.position));
        tracing::trace!(
            "frame {}",
            json!({
                "screen": self.screen.name(),
                "seconds_on_screen": self.clock - self.screen_since,
                "size": size,
                "tick": state.tick,
                "credits": career.credits,
                "unconfirmed": self.online.as_ref().map(crate::online::Online::unconfirmed),
                "perks": state.inventory.perks,
                "skins": self.content.shop.worn_skins(career),
                "player": point(state.player.body.position),
                "facing": state.player.body.facing,
                "enemies": enemies.collect::<Vec<_>>(),
                "drops": drops.collect::<Vec<_>>(),
                "at_drop": matches!(state.focus(), Some(Focus::Drop(_))),
                "words": on_the_page.into_iter().chain(painted).collect::<Vec<_>>(),
            })
        );
    }
}

/// The text among `shapes`, from back to front. Text with a rim is many copies, and counts once.
pub(super) fn words(shapes: &[Shape]) -> Vec<&TextShape> {
    let found = shapes.iter().flat_map(|shape| match shape {
        Shape::Vec(inner) => words(inner),
        Shape::Text(text) if !text.galley.text().is_empty() => vec![text],
        _ => Vec::new(),
    });
    let mut found: Vec<_> = found.collect();
    found.dedup_by(|a, b| a.galley.text() == b.galley.text() && a.pos.distance(b.pos) < 8.0);
    found
}
