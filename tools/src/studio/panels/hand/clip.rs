//! Which of the robot's animations shows, and where in it.

use egui::{Button, Ui, vec2};
use ferrite::asset::Model;
use ferrite::scene::Pose;

use crate::studio::game::Slot;
use crate::studio::widgets;

/// It moves only the gun arm, so the game lays it over another clip.
const SHOOT: &str = "shoot";
const IDLE: &str = "idle";

#[derive(Clone, Default, PartialEq)]
pub struct Clip {
    name: String,
    seconds: f32,
    pub is_playing: bool,
}

impl Clip {
    /// Standing still, with that weapon where it is best seen.
    pub fn ready(slot: Slot) -> Self {
        let name = if slot == Slot::Gun { SHOOT } else { IDLE };
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn advance(&mut self, robot: &Model, seconds: f32) {
        if self.is_playing {
            self.seconds = (self.seconds + seconds) % self.length(robot);
        }
    }

    pub fn pose(&self, robot: &Model) -> Pose {
        let mut pose = Pose::rest(robot);
        if self.name == SHOOT {
            pose.blend(robot, IDLE, 0.0, 1.0);
        }
        pose.blend(robot, &self.name, self.seconds, 1.0);
        pose
    }

    pub fn show(&mut self, ui: &mut Ui, robot: &Model) {
        let before = self.clone();
        let play = Button::new(if self.is_playing { "Pause" } else { "Play" });
        self.is_playing ^= ui.add(play.min_size(vec2(52.0, 0.0))).clicked();
        widgets::choice(ui, "Clip", &before.name, 100.0, |ui| {
            for (name, _) in robot.animations() {
                if ui.selectable_label(name == before.name, name).clicked() {
                    *self = Self { name: name.to_owned(), seconds: 0.0, is_playing: true };
                }
            }
        });
        let length = self.length(robot);
        // The slider would round a time that it was only showing.
        let shown = (self.seconds * 100.0).round() / 100.0;
        let mut seconds = shown;
        ui.name_inputs("Time", |ui| widgets::slider(ui, &mut seconds, [0.0, length]));
        if (seconds - shown).abs() > 1e-3 {
            self.seconds = seconds.clamp(0.0, length);
            self.is_playing = false;
        }
        if self.is_playing || *self != before {
            ui.request_repaint();
        }
    }

    fn length(&self, robot: &Model) -> f32 {
        let found = robot.animations().find(|(name, _)| *name == self.name);
        found.map_or(1.0, |(_, seconds)| seconds.max(1e-3))
    }
}
