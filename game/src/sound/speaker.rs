//! Plays what was asked for, on the audio device or into a recording.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

use circuitmind_sim::TICKS_PER_SECOND;
use ferrite::audio::{Bus, Clip, Frame, Mixer, Play, SAMPLE_RATE, Voice, Volumes, to_wav};

use super::requests::{self, Requests};
use super::{Sound, Table};

const MUSIC_FADE_SECONDS: f32 = 1.5;
const LOOP_FADE_SECONDS: f32 = 0.12;
const USUAL_VOICES: usize = 3;
/// The golden ratio's fraction: its multiples spread evenly, and no two neighbours are close.
const SCATTER: f32 = 0.618_034;

/// The audio device, behind a thread: opening it and decoding music both take longer than a frame.
pub struct Loudspeaker(Sender<(Requests, Arc<Table>)>);

impl Loudspeaker {
    pub fn open() -> Self {
        let (sender, queue) = channel::<(Requests, Arc<Table>)>();
        std::thread::spawn(move || match Mixer::on_device(Volumes::default()).map(Speaker::new) {
            Ok(mut speaker) => {
                queue.into_iter().for_each(|(requests, table)| speaker.obey(requests, &table))
            }
            Err(cause) => tracing::info!("playing without sound: {cause}"),
        });
        Self(sender)
    }

    pub fn end_frame(&self, table: &Arc<Table>) {
        // With no device, nothing is listening.
        _ = self.0.send((requests::take(), table.clone()));
    }
}

/// Keeps all that is heard, in step with the simulation.
pub struct Recorder {
    speaker: Speaker,
    pub(super) frames: Vec<Frame>,
}

impl Default for Recorder {
    fn default() -> Self {
        Self { speaker: Speaker::new(Mixer::in_memory(Volumes::default())), frames: Vec::new() }
    }
}

impl Recorder {
    pub fn end_step(&mut self, table: &Arc<Table>) {
        self.speaker.obey(requests::take(), table);
        self.frames.extend(self.speaker.mixer.render((SAMPLE_RATE / TICKS_PER_SECOND) as usize));
    }

    pub fn wav_from(&self, seconds: f64) -> std::io::Result<Vec<u8>> {
        to_wav(self.frames.get((seconds * f64::from(SAMPLE_RATE)) as usize..).unwrap_or_default())
    }
}

struct Speaker {
    mixer: Mixer,
    /// What `clips` were read for.
    table: Option<Arc<Table>>,
    /// `None` for one that cannot be played, and has been reported.
    clips: HashMap<String, Option<Clip>>,
    /// How often each entry of the table has played.
    turns: HashMap<usize, u8>,
    /// With each one's gain in the table.
    loops: BTreeMap<Sound, Option<(Voice, f32)>>,
}

impl Speaker {
    fn new(mixer: Mixer) -> Self {
        Self {
            mixer,
            table: None,
            clips: HashMap::new(),
            turns: HashMap::new(),
            loops: BTreeMap::new(),
        }
    }

    fn obey(
        &mut self,
        Requests { once, sustained, muffled, volumes }: Requests,
        table: &Arc<Table>,
    ) {
        if !self.table.replace(table.clone()).is_some_and(|old| Arc::ptr_eq(&old, table)) {
            self.clips.clear();
        }
        self.mixer.set_volumes(volumes);
        self.mixer.duck(f32::from(muffled));
        for (sound, pan) in once {
            self.start(&sound, table, Play { pan, ..Play::default() });
        }

        for (sound, playing) in self.loops.extract_if(.., |sound, _| !sustained.contains_key(sound))
        {
            playing.into_iter().for_each(|(voice, _)| self.mixer.stop(voice, fade_seconds(&sound)));
        }
        for (sound, level) in sustained {
            let level_db = 20.0 * level.log10();
            match self.loops.get(&sound) {
                Some(&Some((voice, gain_db))) => {
                    self.mixer.bend(voice, gain_db + level_db, 0.0, 0.0)
                }
                Some(None) => {}
                None => {
                    let fade_in = fade_seconds(&sound);
                    let play =
                        Play { gain_db: level_db, fade_in, looping: true, ..Play::default() };
                    let playing = self.start(&sound, table, play);
                    self.loops.insert(sound, playing);
                }
            }
        }
    }

    fn start(&mut self, sound: &Sound, table: &Table, play: Play) -> Option<(Voice, f32)> {
        let (number, entry) = table.find(sound)?;
        let turn =
            *self.turns.entry(number).and_modify(|turn| *turn = turn.wrapping_add(1)).or_default();
        let path = &entry.clips[usize::from(turn).checked_rem(entry.clips.len())?];
        let clip = match sound.cue.bus() {
            // A song is tens of megabytes, so only the voice that plays it keeps it.
            Bus::Music => decode(table, path),
            _ => self.clips.entry(path.clone()).or_insert_with(|| decode(table, path)).clone(),
        }?;
        let play = Play {
            bus: sound.cue.bus(),
            gain_db: play.gain_db + entry.gain_db,
            semitones: entry.semitones * (2.0 * (0.5 + f32::from(turn) * SCATTER).fract() - 1.0),
            limit: Some((number, entry.voices.unwrap_or(USUAL_VOICES))),
            ..play
        };
        Some((self.mixer.play(&clip, play), entry.gain_db))
    }
}

pub(super) fn decode(table: &Table, path: &str) -> Option<Clip> {
    let bytes = table.assets.bytes(path).inspect_err(|error| tracing::warn!("{error}")).ok()?;
    Clip::decode(&bytes).inspect_err(|cause| tracing::warn!("{path}: {cause}")).ok()
}

fn fade_seconds(sound: &Sound) -> f32 {
    if sound.cue.bus() == Bus::Music { MUSIC_FADE_SECONDS } else { LOOP_FADE_SECONDS }
}
