//! Plays what was asked for, through a mixer on the audio device or in memory.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::task::Poll;

use circuitmind_sim::TICKS_PER_SECOND;
use ferrite::audio::{Bus, Frame, Mixer, Play, SAMPLE_RATE, Voice, to_wav};

use super::clips::Clips;
use super::queue::Held;
use super::{Sound, SoundQueue, Table};

const MUSIC_FADE_SECONDS: f32 = 1.5;
const LOOP_FADE_SECONDS: f32 = 0.12;
const USUAL_VOICES: usize = 3;
/// The golden ratio's fraction: its multiples spread evenly, and no two neighbours are close.
const SCATTER: f32 = 0.618_034;

/// Keeps all that is heard, in step with the simulation.
pub struct Recorder {
    speaker: Speaker,
    pub(super) frames: Vec<Frame>,
}

impl Default for Recorder {
    fn default() -> Self {
        Self { speaker: Speaker::new(Mixer::in_memory()), frames: Vec::new() }
    }
}

impl Recorder {
    pub fn end_step(&mut self, sounds: SoundQueue, table: &Arc<Table>) {
        self.speaker.play(sounds, table);
        self.frames.extend(self.speaker.mixer.render((SAMPLE_RATE / TICKS_PER_SECOND) as usize));
    }

    pub fn wav_from(&self, seconds: f64) -> std::io::Result<Vec<u8>> {
        to_wav(self.frames.get((seconds * f64::from(SAMPLE_RATE)) as usize..).unwrap_or_default())
    }
}

pub(super) struct Speaker {
    mixer: Mixer,
    /// What `clips` were read for.
    table: Option<Arc<Table>>,
    clips: Clips,
    /// How often each entry of the table has played.
    turns: HashMap<usize, u8>,
    loops: BTreeMap<Sound, Option<Playing>>,
}

struct Playing {
    voice: Voice,
    /// The table's gain for it.
    gain_db: f32,
}

impl Speaker {
    pub fn new(mixer: Mixer) -> Self {
        Self {
            mixer,
            table: None,
            clips: Clips::default(),
            turns: HashMap::new(),
            loops: BTreeMap::new(),
        }
    }

    pub fn play(&mut self, sounds: SoundQueue, table: &Arc<Table>) {
        let last_table = self.table.replace(table.clone());
        if !last_table.is_some_and(|last| Arc::ptr_eq(&last, table)) {
            self.clips = Clips::default();
        }
        self.mixer.set_volumes(sounds.volumes);
        self.mixer.duck(f32::from(sounds.muffled));
        for (sound, pan) in sounds.once {
            _ = self.start(&sound, table, Play::default().with(|play| play.pan = pan));
        }
        self.keep_looping(sounds.sustained, table);
    }

    /// Fades out every other loop.
    fn keep_looping(&mut self, levels: BTreeMap<Sound, Held>, table: &Table) {
        for (sound, playing) in self.loops.extract_if(.., |sound, _| !levels.contains_key(sound)) {
            if let Some(playing) = playing {
                self.mixer.stop(playing.voice, fade_seconds(&sound));
            }
        }
        for (sound, Held { level, semitones }) in levels {
            let level_db = 20.0 * level.log10();
            match self.loops.get(&sound) {
                Some(&Some(Playing { voice, gain_db })) => {
                    let mut play = Play::default();
                    play.gain_db = gain_db + level_db;
                    play.semitones = semitones;
                    self.mixer.adjust(voice, play, 0.0)
                }
                Some(None) => {}
                None => {
                    let mut play = Play::default();
                    play.gain_db = level_db;
                    play.semitones = semitones;
                    play.fade_in = fade_seconds(&sound);
                    play.looping = true;
                    if let Poll::Ready(playing) = self.start(&sound, table, play) {
                        self.loops.insert(sound, playing);
                    }
                }
            }
        }
    }

    /// Pending while its clip is being downloaded or decoded.
    fn start(&mut self, sound: &Sound, table: &Table, mut play: Play) -> Poll<Option<Playing>> {
        let found = table.find(sound).filter(|(_, entry)| !entry.clips.is_empty());
        let Some((number, entry)) = found else { return Poll::Ready(None) };
        let turn = self.turns.get(&number).map_or(0, |turn| turn.wrapping_add(1));
        let path = &entry.clips[usize::from(turn) % entry.clips.len()];
        let clip = std::task::ready!(self.clips.get(table, path, sound.cue.bus()));
        self.turns.insert(number, turn);
        let Some(clip) = clip else { return Poll::Ready(None) };
        play.bus = sound.cue.bus();
        play.gain_db += entry.gain_db;
        play.semitones += entry.semitones * (2.0 * (0.5 + f32::from(turn) * SCATTER).fract() - 1.0);
        play.most_voices = Some(entry.voices.unwrap_or(USUAL_VOICES));
        play.group = Some(number);
        Poll::Ready(Some(Playing { voice: self.mixer.play(&clip, play), gain_db: entry.gain_db }))
    }
}

fn fade_seconds(sound: &Sound) -> f32 {
    if sound.cue.bus() == Bus::Music { MUSIC_FADE_SECONDS } else { LOOP_FADE_SECONDS }
}
