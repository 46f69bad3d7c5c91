//! Automatic quality: the best picture that the GPU has been measured to draw in time.

use crate::quality::Quality;

/// A quality and a share of its resolution, with a guess at what it costs beside the best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rung {
    pub quality: Quality,
    pub render_scale: f32,
    cost: f32,
}

const fn rung(quality: Quality, render_scale: f32, cost: f32) -> Rung {
    Rung { quality, render_scale, cost }
}

/// Best first. A new scale is hardly seen, and a new quality is, so the scale gives way first.
const LADDER: [Rung; 12] = [
    rung(Quality::High, 1.0, 1.0),
    rung(Quality::High, 0.9, 0.86),
    rung(Quality::High, 0.8, 0.73),
    rung(Quality::High, 0.7, 0.62),
    rung(Quality::High, 0.6, 0.52),
    rung(Quality::High, 0.5, 0.44),
    rung(Quality::Medium, 0.8, 0.42),
    rung(Quality::Medium, 0.7, 0.36),
    rung(Quality::Medium, 0.6, 0.31),
    rung(Quality::Medium, 0.5, 0.26),
    rung(Quality::Low, 1.0, 0.15),
    rung(Quality::Lowest, 1.0, 0.05),
];

/// The share of a frame that the world may take. The interface and a busy moment need the rest.
const WORLD_SHARE: f32 = 0.8;
/// A better rung must promise to fit with this much to spare.
const CAUTION: f32 = 0.9;
/// On a faster display, only the scale gives way: a higher rate is not worth the lesser light.
const PLAYABLE_MS: f32 = 1000.0 / 60.0;
/// Each judgement is of the median of this many frames, so one stall changes nothing.
const JUDGED_FRAMES: usize = 15;
/// After a change, these may have been drawn before it, or have paid for making it.
const SETTLING_FRAMES: u32 = 4;
/// How many judgements in a row must favour a better rung: at first, and after many failed tries.
const PATIENCE: std::ops::RangeInclusive<u32> = 8..=512;

pub struct Automatic {
    place: usize,
    frames_ms: Vec<f32>,
    settling: u32,
    has_climbed: bool,
    in_favour: u32,
    patience: u32,
}

impl Automatic {
    pub fn starting_at(quality: Quality) -> Self {
        Self {
            place: LADDER.iter().position(|rung| rung.quality <= quality).unwrap_or(0),
            frames_ms: Vec::new(),
            settling: SETTLING_FRAMES,
            has_climbed: false,
            in_favour: 0,
            patience: *PATIENCE.start(),
        }
    }

    pub fn rung(&self) -> Rung {
        LADDER[self.place]
    }

    /// Hears what the world took in one frame, on a display that shows one every `display_ms`.
    pub fn measure(&mut self, frame_ms: f32, display_ms: f32) {
        if self.settling > 0 {
            self.settling -= 1;
            return;
        }
        self.frames_ms.push(frame_ms);
        if self.frames_ms.len() == JUDGED_FRAMES {
            self.frames_ms.sort_by(f32::total_cmp);
            let median = std::mem::take(&mut self.frames_ms)[JUDGED_FRAMES / 2];
            self.judge(median, display_ms);
        }
    }

    fn judge(&mut self, frame_ms: f32, display_ms: f32) {
        let per_cost = frame_ms / self.rung().cost;
        let load = |place: usize| per_cost * LADDER[place].cost / allowance(place, display_ms);
        let last = LADDER.len() - 1;
        let fitting = (self.place..last).find(|&place| load(place) <= 1.0).unwrap_or(last);
        let has_room = self.place > 0 && load(self.place - 1) <= CAUTION;
        self.in_favour = if has_room { self.in_favour + 1 } else { 0 };
        if fitting > self.place {
            if self.has_climbed {
                self.patience = (2 * self.patience).min(*PATIENCE.end());
            }
            self.go_to(fitting);
        } else if self.in_favour >= self.patience {
            self.go_to(self.place - 1);
        }
    }

    fn go_to(&mut self, place: usize) {
        self.has_climbed = place < self.place;
        self.place = place;
        self.settling = SETTLING_FRAMES;
        self.in_favour = 0;
        let Rung { quality, render_scale, .. } = self.rung();
        tracing::debug!("automatic quality: {quality:?} at a scale of {render_scale}");
    }
}

fn allowance(place: usize, display_ms: f32) -> f32 {
    let can_scale_down = LADDER.get(place + 1).is_some_and(|next| next.quality == Quality::High);
    WORLD_SHARE * if can_scale_down { display_ms } else { display_ms.max(PLAYABLE_MS) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A card that takes `high_ms` at High, and whose costs are not the ladder's guesses.
    fn card(high_ms: f32) -> impl Fn(Rung) -> f32 {
        move |Rung { quality, render_scale, .. }| {
            let share = [0.03, 0.12, 0.55, 1.0][quality as usize];
            high_ms * share * (0.1 + 0.9 * render_scale * render_scale)
        }
    }

    /// Each rung that it stood on, in turn.
    fn play(
        automatic: &mut Automatic,
        hertz: f32,
        frames: u32,
        cost: impl Fn(Rung) -> f32,
    ) -> Vec<(Quality, f32)> {
        let mut rungs = Vec::new();
        for _ in 0..frames {
            let rung = automatic.rung();
            rungs.push((rung.quality, rung.render_scale));
            automatic.measure(cost(rung), 1000.0 / hertz);
        }
        rungs.dedup();
        rungs
    }

    #[test]
    fn it_soon_holds_sixty_on_any_card_that_can_and_wastes_little() {
        for high_ms in [2.0, 14.0, 20.0, 35.0, 60.0, 100.0, 300.0] {
            let mut automatic = Automatic::starting_at(Quality::High);
            play(&mut automatic, 60.0, 60, card(high_ms));
            assert!(card(high_ms)(automatic.rung()) < 1000.0 / 60.0, "{high_ms}");
            play(&mut automatic, 60.0, 2000, card(high_ms));
            let better = automatic.place.checked_sub(1).map(|place| card(high_ms)(LADDER[place]));
            assert!(better.is_none_or(|ms| ms > 0.6 * 1000.0 / 60.0), "{high_ms}: {better:?}");
        }
    }

    #[test]
    fn a_fast_display_costs_resolution_and_never_light() {
        let mut automatic = Automatic::starting_at(Quality::High);
        assert_eq!(
            play(&mut automatic, 120.0, 2000, card(9.0)).last(),
            Some(&(Quality::High, 0.8))
        );
        assert_eq!(
            play(&mut automatic, 500.0, 2000, card(9.0)).last(),
            Some(&(Quality::High, 0.5))
        );
    }

    #[test]
    fn it_climbs_from_the_bottom_and_a_stall_changes_nothing() {
        let mut automatic = Automatic::starting_at(Quality::Lowest);
        assert_eq!(play(&mut automatic, 60.0, 2000, card(3.0)).len(), LADDER.len());
        for frame in 0..600 {
            automatic.measure(if frame % 50 < 5 { 400.0 } else { 3.0 }, 1000.0 / 60.0);
            assert_eq!(automatic.rung(), LADDER[0]);
        }
    }

    #[test]
    fn a_rung_that_keeps_failing_is_tried_ever_more_rarely() {
        let cliff = |rung: Rung| if rung.render_scale == 1.0 { 14.0 } else { 5.0 };
        let mut automatic = Automatic::starting_at(Quality::High);
        let five_minutes = play(&mut automatic, 60.0, 18_000, cliff);
        assert!((4..=16).contains(&five_minutes.len()), "{five_minutes:?}");
    }
}
