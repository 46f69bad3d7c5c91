//! Turns a written [`Song`] into a loop.

mod branches;
mod chiefs;
mod notation;
mod songs;
mod stock;

use std::collections::BTreeMap;

use notation::{BAR, Chord, Line, SECTION_BARS};
pub use songs::ALL;

use super::instruments::Instrument;
use super::sources::hertz;
use super::stereo::Stereo;
use super::wave::{Wave, ease, frames};
use crate::random::Random;

/// In LUFS.
pub const LOUDNESS: f32 = -18.0;

pub struct Song {
    pub name: &'static str,
    /// Beats a minute.
    tempo: f32,
    /// How late every second step comes, as a share of a step.
    swing: f32,
    reverb_seconds: f32,
    /// On Vorbis's scale, from 0 to 1. Music is most of the game's size.
    pub quality: f32,
    /// The chords of each section, one to a bar.
    sections: &'static [&'static str],
    parts: &'static [Part],
}

/// One player's music, a line for each section, and their place in the mix.
struct Part(Instrument, Desk, &'static [Line]);

#[derive(Clone, Copy)]
struct Desk {
    /// In LUFS while it plays, before the whole song is brought to [`LOUDNESS`].
    loudness: f32,
    octave: i32,
    /// How far to the left and the right its notes go, by turns.
    spread: f32,
    echo: f32,
    reverb: f32,
    /// How far it dips on each beat to make room for the kick drum.
    pump: f32,
}

impl Song {
    /// The seconds in a sixteenth note.
    fn step(&self) -> f32 {
        15.0 / self.tempo
    }

    pub fn frames(&self) -> usize {
        frames(self.step()) * BAR * SECTION_BARS * self.sections.len()
    }

    pub fn render(&self) -> Stereo {
        let mut mix = Stereo::default();
        let mut to_echo = Wave::default();
        let mut to_reverb = Wave::default();
        for part @ Part(_, desk, _) in self.parts {
            let stem = self.perform(part).scaled_to(desk.loudness, Stereo::loudness);
            let send = stem.mono();
            to_echo.mix(&send, 0, desk.echo);
            to_reverb.mix(&send, 0, desk.reverb);
            mix.mix(&stem, 1.0);
        }
        mix.mix(&Stereo::echoes(to_echo, 3.0 * self.step()), 1.0);
        mix.mix(&Stereo::reverb(to_reverb, self.reverb_seconds), 1.0);
        mix.each(|channel| channel.high_pass(30.0))
            .looped(self.frames())
            .mastered(LOUDNESS, Stereo::loudness)
    }

    fn perform(&self, Part(instrument, desk, lines): &Part) -> Stereo {
        assert_eq!(
            lines.len(),
            self.sections.len(),
            "{}: a part needs a line for each section",
            self.name
        );
        let mut stem = Stereo::default();
        let mut played = BTreeMap::new();
        let mut touch = Random::new(1);
        for (section, (line, chords)) in lines.iter().zip(self.sections).enumerate() {
            for (count, note) in line.notes(&Chord::progression(chords)).into_iter().enumerate() {
                let play = || {
                    instrument(
                        hertz(note.pitch + 12 * desk.octave),
                        note.steps as f32 * self.step(),
                    )
                };
                let wave = played.entry((note.pitch, note.steps)).or_insert_with(play);
                let step = section * SECTION_BARS * BAR + note.step;
                let start =
                    step * frames(self.step()) + step % 2 * frames(self.swing * self.step());
                let pan = desk.spread * [-1.0, 1.0, 0.0][count % 3];
                stem.place(wave, start, note.strength * touch.between(0.88, 1.0), pan);
            }
        }
        let beat = 4.0 * self.step();
        let dip = |since: f32| (1.0 - ease(since / 0.2)).max(ease(1.0 - (beat - since) / 0.015));
        stem.each(|channel| channel.times(|time: f32| 1.0 - desk.pump * dip(time % beat)))
    }
}
