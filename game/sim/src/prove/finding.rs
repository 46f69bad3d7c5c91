//! A measurement, beside what it should have been.

use crate::TICK_SECONDS;
use crate::rules::text::number;

/// How many times something random is tried.
pub(super) const DRAWS: u32 = 3000;
/// A fair draw strays further than this many standard deviations once in 16,000 times.
const DEVIATIONS: f32 = 4.0;

/// One measurement from a staged fight.
#[derive(Clone, Debug)]
pub struct Finding {
    pub measure: String,
    /// How the fight differed from the one in which the rule simply applies.
    pub case: String,
    /// The same measurement without the rule. Only the findings that sum a rule up have it.
    pub without: Option<f32>,
    pub measured: f32,
    pub expected: f32,
    pub tolerance: f32,
}

impl Finding {
    /// One that may be out only by rounding.
    pub(super) fn exact(measure: impl Into<String>, measured: f32, expected: f32) -> Self {
        let tolerance = 1e-3 * expected.abs().max(0.1);
        let measure = measure.into();
        Self { measure, case: String::new(), without: None, measured, expected, tolerance }
    }

    pub(super) fn count(measure: impl Into<String>, measured: usize, expected: f32) -> Self {
        Self::exact(measure, measured as f32, expected.floor()).within(0.0)
    }

    /// A time, which the simulation rounds to a step.
    pub(super) fn seconds(measure: impl Into<String>, steps: u32, expected: f32) -> Self {
        Self::exact(measure, steps as f32 * TICK_SECONDS, expected).within(1.1 * TICK_SECONDS)
    }

    /// How often something random happened, against its chance in percent.
    pub(super) fn share(measure: impl Into<String>, times: usize, of: usize, chance: f32) -> Self {
        let chance = chance.clamp(0.0, 100.0);
        let deviation = (chance * (100.0 - chance) / of.max(1) as f32).sqrt();
        Self::exact(measure, 100.0 * times as f32 / of.max(1) as f32, chance)
            .within(DEVIATIONS * deviation)
    }

    /// Fails, for a rule that no fight can bring into play.
    pub(super) fn never(measure: impl Into<String>) -> Self {
        Self::count(measure, 0, 1.0)
    }

    pub(super) fn within(self, tolerance: f32) -> Self {
        Self { tolerance, ..self }
    }

    pub(super) fn case(self, case: &str) -> Self {
        let case =
            if self.case.is_empty() { case.into() } else { format!("{}, {case}", self.case) };
        Self { case, without: None, ..self }
    }

    /// Makes this the finding that sums a rule up. `bare` is from the same fight without the rule.
    pub(super) fn against(self, bare: &Self) -> Self {
        // Nothing is expected of the rule, so a match would prove nothing.
        if self.expected == bare.expected {
            return Self::never(format!("fights in which it changes the {}", self.measure));
        }
        Self { without: Some(bare.measured), ..self }
    }

    pub fn holds(&self) -> bool {
        (self.measured - self.expected).abs() <= self.tolerance
    }

    /// Such as "damage of a Weapon hit: 9 → 11.2".
    pub(super) fn sentence(&self) -> String {
        let mut text = self.measure.clone();
        if !self.case.is_empty() {
            text += &format!(" ({})", self.case);
        }
        text += ": ";
        if let Some(without) = self.without {
            text += &format!("{} → ", number(without));
        }
        text += &number(self.measured);
        if !self.holds() {
            text += &format!(", but it should be {}", number(self.expected));
        }
        text
    }
}

/// Marks at which to put things, to find how far something reaches.
pub(super) struct Ruler {
    expected: f32,
    pub marks: [f32; 4],
}

impl Ruler {
    const MARGIN: f32 = 0.03;

    pub fn about(expected: f32) -> Self {
        let inside = (expected - Self::MARGIN).max(0.0);
        Self { expected, marks: [inside / 2.0, inside, expected + Self::MARGIN, expected + 1.0] }
    }

    /// The reach is half way from the last mark that was reached to the next.
    pub fn read(&self, measure: &str, reached: impl Fn(usize) -> bool) -> Finding {
        let measured = match (0..self.marks.len()).rfind(|mark| reached(*mark)) {
            Some(last) => (self.marks[last] + self.marks[(last + 1).min(3)]) / 2.0,
            None => 0.0,
        };
        Finding::exact(measure, measured, self.expected)
    }
}
