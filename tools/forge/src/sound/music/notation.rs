//! How the songs are written down. Time goes in steps, which are sixteenth notes.

use crate::sound::sources::{note, pitch_class};

pub const BAR: usize = 16;
pub const SECTION_BARS: usize = 8;

/// Roots lie in the octave from A1, and the upper voices in the octave from G3.
/// Keeping to one octave moves each voice by the least step from chord to chord.
const LOWEST_ROOT: i32 = 33;
const LOWEST_VOICE: i32 = 55;

pub struct Chord {
    root: i32,
    voices: [i32; 3],
}

impl Chord {
    /// A section's chords, such as `C Em7 Fmaj7 G ...`.
    pub fn progression(names: &str) -> Vec<Self> {
        let chords: Vec<Self> = names.split_whitespace().map(Self::named).collect();
        assert_eq!(chords.len(), SECTION_BARS, "{names}");
        chords
    }

    /// A seventh chord leaves its root to the bass.
    fn named(name: &str) -> Self {
        let (root, quality) = pitch_class(name);
        let intervals = match quality {
            "" => [0, 4, 7],
            "m" => [0, 3, 7],
            "maj7" => [4, 7, 11],
            "m7" => [3, 7, 10],
            _ => panic!("{name} is not a chord"),
        };
        let from = |lowest: i32, pitch: i32| lowest + (pitch - lowest).rem_euclid(12);
        let mut voices = intervals.map(|interval| from(LOWEST_VOICE, root + interval));
        voices.sort_unstable();
        Self { root: from(LOWEST_ROOT, root), voices }
    }

    fn has(&self, pitch: i32) -> bool {
        self.voices.iter().chain([&self.root]).any(|own| (pitch - own) % 12 == 0)
    }
}

pub struct Note {
    pub step: usize,
    pub steps: usize,
    pub pitch: i32,
    pub strength: f32,
}

/// What one player does for one section.
pub enum Line {
    Rest,
    /// Notes with their lengths, and bar lines: `E5:3 G5:3 -:10 | ...`, where `-` is a rest.
    Tune(&'static str),
    /// A second voice for a tune: the nearest note of the chord that is at least a third below it.
    Under(&'static str),
    /// A sign for each step, repeated to fill the section and following its chords: `r`, `f` and
    /// `o` are the bass's root, fifth and octave, `1` to `9` count up the chord's voices, `c` is
    /// the whole chord, `X` and `x` are a hard and a soft stroke, `-` holds and `.` rests.
    Figure(&'static str),
    /// A figure, and another for the last bar.
    Filled(&'static str, &'static str),
}

impl Line {
    pub fn notes(&self, chords: &[Chord]) -> Vec<Note> {
        match self {
            Self::Rest => Vec::new(),
            Self::Tune(text) => tune(text),
            Self::Under(text) => {
                let below = |note: &Note| {
                    (0..note.pitch - 2).rfind(|&pitch| chords[note.step / BAR].has(pitch))
                };
                tune(text)
                    .into_iter()
                    .filter_map(|note| Some(Note { pitch: below(&note)?, ..note }))
                    .collect()
            }
            Self::Figure(signs) => figure(&repeated(signs, SECTION_BARS), chords),
            Self::Filled(signs, fill) => {
                figure(&[repeated(signs, SECTION_BARS - 1), repeated(fill, 1)].concat(), chords)
            }
        }
    }
}

fn tune(text: &str) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut step = 0;
    for bar in text.split('|') {
        let end = step + BAR;
        for word in bar.split_whitespace() {
            let written =
                word.split_once(':').and_then(|(name, steps)| Some((name, steps.parse().ok()?)));
            let (name, steps) = written.unwrap_or_else(|| panic!("{word} has no length"));
            let strength = if step % 4 == 0 || steps > 2 { 1.0 } else { 0.82 };
            notes.extend((name != "-").then(|| Note { step, steps, pitch: note(name), strength }));
            step += steps;
        }
        assert_eq!(step, end, "this bar is the wrong length: {bar}");
    }
    assert_eq!(step, SECTION_BARS * BAR, "{text}");
    notes
}

fn repeated(signs: &str, bars: usize) -> Vec<u8> {
    let signs = signs.replace(' ', "");
    assert!((SECTION_BARS * BAR).is_multiple_of(signs.len()), "{signs} does not fit a section");
    signs.bytes().cycle().take(bars * BAR).collect()
}

fn figure(signs: &[u8], chords: &[Chord]) -> Vec<Note> {
    let mut notes = Vec::new();
    for (step, &sign) in signs.iter().enumerate() {
        let Chord { root, voices } = chords[step / BAR];
        let pitches = match sign {
            b'.' | b'-' => continue,
            b'r' | b'X' | b'x' => vec![root],
            b'f' => vec![root + 7],
            b'o' => vec![root + 12],
            b'c' => voices.to_vec(),
            b'1'..=b'9' => {
                vec![voices[usize::from(sign - b'1') % 3] + 12 * i32::from((sign - b'1') / 3)]
            }
            _ => panic!("{} means nothing in a figure", char::from(sign)),
        };
        let steps = 1 + signs[step + 1..].iter().take_while(|&&next| next == b'-').count();
        let strength = match sign {
            b'x' => 0.42,
            b'1'..=b'9' if step % 4 != 0 => 0.72,
            _ => 1.0,
        };
        notes.extend(pitches.into_iter().map(|pitch| Note { step, steps, pitch, strength }));
    }
    notes
}
