//! Telling that a picture shows nothing of its model, and why.

use glam::{UVec2, Vec2};

use super::{Locker, Recipe};
use crate::asset::Image;
use crate::render::{Error, Renderer};

impl Locker {
    /// Why `picture`, the last that was drawn, is blank. `None` if it is not.
    #[doc(hidden)]
    pub fn why_blank(
        &self,
        renderer: &Renderer,
        recipe: &Recipe,
        picture: &Image,
    ) -> Result<Option<String>, Error> {
        let pixels = picture.pixels();
        let is_seen = match recipe.hides_coverage() {
            true => self.finish.was_seen(renderer)?,
            false => pixels.iter().any(|pixel| pixel[3] > 0),
        };
        let is_black = pixels.iter().all(|pixel| *pixel == [0, 0, 0, 255]);
        let cause = match is_seen {
            false => self.why_unseen(),
            true if is_black => "all of it is black; add light, or change the background",
            true => return Ok(None),
        };
        Ok(Some(format!("the picture is blank: {cause}")))
    }

    fn why_unseen(&self) -> &'static str {
        let vertices = self.object().map(|object| object.vertices()).unwrap_or_default();
        let places = vertices.iter().filter_map(|&at| self.view.camera.project(at, self.view.size));
        let low = places.clone().fold(Vec2::INFINITY, Vec2::min);
        let high = places.fold(Vec2::NEG_INFINITY, Vec2::max);
        let frame = UVec2::from(self.view.size).as_vec2();
        if self.posed.as_ref().is_some_and(|posed| posed.is_clear) {
            "the model is wholly transparent"
        } else if high.cmplt(Vec2::ZERO).any() || low.cmpgt(frame).any() {
            "the model is outside the frame; reduce the offset"
        } else if (high - low).max_element() < 2.0 {
            "the model is smaller than a pixel; change the scale or the zoom"
        } else if (high - low).min_element() < 1.0 {
            "the model is flat, and seen edge on; change the yaw or the pitch"
        } else if (high - low).cmpgt(frame).any() {
            "the frame shows only a gap in the model; reduce the zoom"
        } else {
            "the model's faces all look away, or are too thin to see; change the yaw or the pitch"
        }
    }
}
