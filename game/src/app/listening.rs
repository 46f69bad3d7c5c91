//! What each screen sounds like.

use super::Game;
use crate::sound::{Cue, Recorder, SoundQueue};
use crate::ui::MenuName;
use crate::ui::screens::Screen;
use crate::world::LOW_HEALTH;

/// The sound of going from one screen to another.
pub(super) fn change(from: &Screen, to: &Screen) -> Option<Cue> {
    use MenuName::*;
    let is_playing = matches!(to, Screen::Playing);
    match (from.menu(), to.menu()) {
        // These have been heard as events.
        (_, Some(Death | Victory | Stall { .. })) => None,
        (Some(Title), Some(Title)) => None,
        (Some(Title | Death | Victory | Daily), _) if is_playing => Some(Cue::Start),
        (Some(Workshop(_)), Some(Workshop(_))) => Some(Cue::Tab),
        (Some(Settings { .. }), Some(Settings { .. })) => Some(Cue::Tab),
        (Some(Settings { .. }), _) | (_, Some(Title)) => Some(Cue::Close),
        _ if is_playing => Some(Cue::Close),
        _ => Some(Cue::Open),
    }
}

impl Game {
    /// Sends the frame's sounds to the loudspeaker.
    pub(super) fn play_sounds(&mut self) {
        let sounds = self.take_sounds();
        if let Some(loudspeaker) = &mut self.loudspeaker {
            loudspeaker.end_frame(sounds, &self.content.sounds);
        }
    }

    /// Adds the last step's sounds to a recording.
    pub fn record_step(&mut self, recorder: &mut Recorder) {
        recorder.end_step(self.take_sounds(), &self.content.sounds);
    }

    /// What was asked for since the last call, over the screen's own loops.
    fn take_sounds(&mut self) -> SoundQueue {
        let time_passes = match self.screen {
            Screen::Playing => true,
            Screen::Menu(MenuName::Replay) => self.playback.as_ref().is_some_and(|it| !it.paused),
            _ => false,
        };
        if time_passes {
            self.sounds.follow(&self.run);
        }
        let mut sounds = self.sounds.take();
        let player = &self.run.state.player;
        match &self.screen {
            Screen::Playing => {
                sounds.accompany(&self.run);
                if player.hp > 0.0 {
                    let peril = 1.0 - player.hp / player.usable_hp() / LOW_HEALTH;
                    sounds.sustain(Cue::LowHealth, 2.0 * peril);
                }
            }
            Screen::Menu(MenuName::Replay) => sounds.accompany(&self.run),
            Screen::Menu(MenuName::Pause | MenuName::Stall { .. }) | Screen::Inventory(_) => {
                sounds.accompany(&self.run);
                sounds.muffle();
            }
            // Unmuffled, so that its volume can be set by ear.
            Screen::Menu(MenuName::Settings { over_a_run: true, .. }) => {
                sounds.accompany(&self.run)
            }
            _ => sounds.sustain(Cue::TitleMusic, 1.0),
        }
        sounds
    }
}
