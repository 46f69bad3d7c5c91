//! The shaders over the whole picture: the damage glitch, the low-health vignette and the blur
//! behind menus.

use circuitmind_sim::{Event, Player, TICK_SECONDS, Uid, Weight};
use ferrite::render::View;
use glam::FloatExt;

use crate::content::Content;

/// Below this share of the health that can be filled, the screen warns.
pub const LOW_HEALTH: f32 = 0.35;
const GLITCH_SECONDS: f32 = 0.18;
/// As a share of the picture's height.
const BLUR_RADIUS: f32 = 0.012;

#[derive(Default)]
pub struct Post {
    glitch: f32,
    vignette: f32,
}

impl Post {
    pub fn hear(&mut self, event: &Event) {
        if let Event::Hit(hit) = event
            && hit.target == Uid::PLAYER
            && hit.weight != Weight::Tick
        {
            self.glitch = 1.0;
        }
    }

    pub fn step(&mut self, player: &Player) {
        let peril = 1.0 - player.hp / player.usable_hp() / LOW_HEALTH;
        let goal = if peril > 0.0 { 0.4 + 0.5 * peril } else { 0.0 };
        self.vignette = self.vignette.lerp(goal, 4.0 * TICK_SECONDS);
        self.glitch = (self.glitch - TICK_SECONDS / GLITCH_SECONDS).max(0.0);
    }

    pub fn apply(&self, content: &Content, view: &mut View, blur: f32) {
        view.settings.blur.enabled = blur > 0.0;
        view.settings.blur.radius_px = BLUR_RADIUS * blur * view.size[1] as f32;
        let strengths = [
            ("glitch", self.glitch * (1.0 - blur) * f32::from(content.comfort.flashes)),
            ("vignette", self.vignette),
            ("pause", blur),
        ];
        let wanted = strengths.into_iter().filter(|(_, strength)| *strength > 0.01);
        view.effects = wanted
            .map(|(name, strength)| content.effect(name, &[("strength", &[strength])]))
            .collect();
    }
}
