//! What each screen sounds like.

use super::Game;
use crate::sound::{self, Cue, Recorder};
use crate::ui::screens::Screen;
use crate::world::LOW_HEALTH;

/// The sound of going from one screen to another.
pub(super) fn change(from: &Screen, to: &Screen) -> Option<Cue> {
    match (from, to) {
        (Screen::Title(_), Screen::Title(_)) | (_, Screen::Ending(_)) => None,
        (Screen::Title(_) | Screen::Ending(_), Screen::Playing) => Some(Cue::Start),
        (_, Screen::Playing | Screen::Title(_)) | (Screen::Settings(_), _) => Some(Cue::Close),
        _ => Some(Cue::Open),
    }
}

impl Game {
    /// Sends the frame's sounds to the loudspeaker.
    pub(super) fn sound_off(&self) {
        self.sustain_sounds();
        self.loudspeaker.iter().for_each(|loudspeaker| loudspeaker.end_frame(&self.content.sounds));
    }

    /// Adds the last step's sounds to a recording.
    pub fn record_step(&self, recorder: &mut Recorder) {
        self.sustain_sounds();
        recorder.end_step(&self.content.sounds);
    }

    fn sustain_sounds(&self) {
        let player = &self.run.state.player;
        match &self.screen {
            Screen::Playing => {
                sound::accompany(&self.run);
                if player.hp > 0.0 {
                    sound::sustain(
                        Cue::LowHealth,
                        2.0 * (1.0 - player.hp / player.usable_hp() / LOW_HEALTH),
                    );
                }
            }
            Screen::Paused(_) | Screen::Inventory(_) => {
                sound::accompany(&self.run);
                sound::muffle();
            }
            // Unmuffled, so that its volume can be set by ear.
            Screen::Settings(settings) if settings.is_over_a_run() => sound::accompany(&self.run),
            _ => sound::sustain(Cue::TitleMusic, 1.0),
        }
    }
}
