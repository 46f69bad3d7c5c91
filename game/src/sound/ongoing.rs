//! What is heard of a run's state, with no event to mark it: music, hums, warnings and the clock.

use circuitmind_sim::{HazardKind, Moveset, Slot, TICKS_PER_SECOND};

use super::hearing::{EARSHOT, holds, weapon};
use super::{Cue, SoundQueue};
use crate::run::Run;

/// How far a full charge raises its whine: an octave and a fifth.
const CHARGE_SEMITONES: f32 = 19.0;
/// How far a beam's hum has risen when it overheats.
const HEAT_SEMITONES: f32 = 5.0;
/// A beam hums for this many steps after each shot, which bridges five shots a second or more.
const BEAM_TICKS: u32 = 12;
/// An objective's clock ticks for this many seconds before it runs out.
const COUNTDOWN_SECONDS: u32 = 5;

impl SoundQueue {
    /// The music of the place, until the run ends.
    pub fn accompany(&mut self, run: &Run) {
        let music = match run.state.boss().map(|chief| run.rules.enemy(&chief.kind)) {
            None => Cue::SectorMusic,
            Some(Some(kind)) if !kind.boss => Cue::MinibossMusic,
            Some(_) => Cue::BossMusic,
        };
        if run.state.outcome.is_none() {
            self.sustain(music.of(&run.state.sector(&run.rules).id), 1.0);
        }
    }

    /// Call this on each frame in which the run's time passes.
    pub fn follow(&mut self, run: &Run) {
        if run.state.outcome.is_none() {
            self.follow_gun(run);
            self.follow_vents(run);
            self.follow_clock(run);
        }
    }

    fn follow_gun(&mut self, run: &Run) {
        let player = &run.state.player;
        let arms = &player.arms;
        let gun = weapon(run, Slot::Gun);
        if arms.charge > 0.0 && holds(run, Moveset::Charge) {
            let level = 0.5 + 0.5 * arms.charge;
            self.sustain_raised(Cue::Charge.of(gun), level, CHARGE_SEMITONES * arms.charge);
        }
        let burning = arms.heat > 0.0 && !arms.overheated && player.since_shot < BEAM_TICKS;
        if burning && holds(run, Moveset::Beam) {
            let level = 0.7 + 0.3 * arms.heat;
            self.sustain_raised(Cue::Beam.of(gun), level, HEAT_SEMITONES * arms.heat);
        }
    }

    /// It grows as a vent's warning runs out, and as the player nears it.
    fn follow_vents(&mut self, run: &Run) {
        let feet = run.state.player.body.position;
        let vents = run.state.hazards.iter().filter(|it| it.kind == HazardKind::Vent);
        let levels = vents.filter(|vent| !vent.is_active()).map(|vent| {
            (0.4 + 0.6 * vent.warning.fraction())
                * (1.0 - vent.area.centre().distance(feet) / EARSHOT)
        });
        let hazard = run.state.sector(&run.rules).hazard(&run.rules).map_or("", |it| &it.id);
        self.sustain(Cue::HazardWarning.of(hazard), levels.fold(0.0, f32::max));
    }

    fn follow_clock(&mut self, run: &Run) {
        let mission = run.state.room.mission.filter(|mission| mission.won.is_none());
        let left = mission.map(|it| (it.timer.remaining() / TICKS_PER_SECOND as f32).ceil() as u32);
        let before = std::mem::replace(&mut self.seconds_left, left);
        if let Some((mission, left)) = mission.zip(left)
            && (1..=COUNTDOWN_SECONDS).contains(&left)
            && before.is_some_and(|before| before > left)
        {
            self.play(Cue::Countdown.of(mission.goal.id()));
        }
    }
}
