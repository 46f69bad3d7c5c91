//! Showing that an affix does what it says, by fighting with and without it.
//!
//! Each rule of an affix becomes a claim: a staged fight in which the rule should apply, one thing
//! to measure, and the way it should move.
//! Measurements come from the fight's events and bodies, never from the rule's own numbers.

mod claims;
mod gauge;
mod staging;
mod trial;

use self::claims::Claim;
use crate::rules::text::number;
use crate::rules::vocabulary::{Amplifier, Grants, Strength, Subject};
use crate::{Affix, Chip, Id, Rules, Start};

/// The outcome of the fights for one affix or chip.
#[derive(Clone, Debug)]
pub struct Proof {
    /// One or more for each of its rules.
    pub findings: Vec<Finding>,
}

/// One measurement, in the same fight without and with the thing on trial.
#[derive(Clone, Debug)]
pub struct Finding {
    pub measure: String,
    pub without: f32,
    pub with: f32,
    pub should_rise: bool,
}

impl Finding {
    /// Whether it moved the promised way, by more than rounding could explain.
    pub fn holds(&self) -> bool {
        let rise =
            if self.should_rise { self.with - self.without } else { self.without - self.with };
        rise > 1e-3 * self.without.abs().max(0.01)
    }
}

impl Proof {
    pub fn proved(&self) -> bool {
        !self.findings.is_empty() && self.findings.iter().all(Finding::holds)
    }

    /// Such as "damage of a Gun hit: 9 → 11.2".
    pub fn evidence(&self) -> String {
        let sentence = |finding: &Finding| {
            let verdict = match (finding.holds(), finding.should_rise) {
                (true, _) => "",
                (false, true) => ", but it should rise",
                (false, false) => ", but it should fall",
            };
            format!(
                "{}: {} → {}{verdict}",
                finding.measure,
                number(finding.without),
                number(finding.with)
            )
        };
        self.findings.iter().map(sentence).collect::<Vec<_>>().join("; ")
    }
}

impl Affix {
    /// Fights with and without it, at the middle of its range.
    pub fn prove(&self, rules: &Rules) -> Proof {
        Wearable::Affix(self).prove(rules)
    }
}

impl Chip {
    pub fn prove(&self, rules: &Rules) -> Proof {
        Wearable::Chip(self).prove(rules)
    }
}

#[derive(Clone, Copy)]
enum Wearable<'a> {
    Affix(&'a Affix),
    Chip(&'a Chip),
}

impl<'a> Wearable<'a> {
    fn parts(self) -> (&'a Id, Grants<'a>, Strength) {
        match self {
            Self::Affix(affix) => {
                (&affix.name, affix.grants(), Strength::rolled(affix.middle_roll()))
            }
            Self::Chip(chip) => (&chip.name, chip.grants(), Strength::rolled(0.0)),
        }
    }

    fn added_to(self, mut start: Start) -> Start {
        match self {
            Self::Affix(affix) => start.affixes.push((affix.id.clone(), None)),
            Self::Chip(chip) => start.chips.insert(0, chip.id.clone()),
        }
        start
    }

    fn claims(self, rules: &'a Rules) -> Vec<Claim<'a>> {
        let (name, grants, strength) = self.parts();
        claims::of(rules, name, grants, strength)
    }

    fn prove(self, rules: &'a Rules) -> Proof {
        let (name, grants, strength) = self.parts();
        let claims =
            self.claims(rules).into_iter().chain(claims::of_showing(rules, name, grants, strength));
        let direct = claims.map(|claim| self.test(rules, &claim));
        let amplifying =
            grants.amplifiers.iter().map(|amplifier| self.test_amplifier(rules, amplifier));
        Proof { findings: direct.chain(amplifying).collect() }
    }

    fn test(self, rules: &Rules, claim: &Claim) -> Finding {
        let bare = claim.trial.start.clone();
        let without = claim.trial.run(rules, &bare, &claim.gauge);
        let with = claim.trial.run(rules, &self.added_to(bare), &claim.gauge);
        Finding {
            measure: claim.gauge.label.clone(),
            without,
            with,
            should_rise: claim.should_rise,
        }
    }

    /// An amplifier holds if something that it covers, worn in both fights, does more of what it
    /// does.
    fn test_amplifier(self, rules: &'a Rules, amplifier: &Amplifier) -> Finding {
        let covers = |subject| amplifier.subject.covers(subject);
        let chips =
            rules.chips().filter(|chip| covers(Subject::Chips(chip.tags))).map(Wearable::Chip);
        let affixes = rules
            .affixes()
            .filter(|affix| covers(Subject::Family(affix.family)))
            .map(Wearable::Affix);
        let strengthens = amplifier.amount.at(self.parts().2) > 0.0;
        let mut findings = chips.chain(affixes).flat_map(|subject| {
            subject.claims(rules).into_iter().map(move |mut claim| {
                claim.trial.start = subject.added_to(claim.trial.start);
                claim.gauge.label += &format!(" with {}", subject.parts().0);
                claim.should_rise = claim.should_rise == strengthens;
                self.test(rules, &claim)
            })
        });
        let nothing = Finding {
            measure: "things that it amplifies".into(),
            without: 0.0,
            with: 0.0,
            should_rise: true,
        };
        let first = findings.next().unwrap_or(nothing);
        if first.holds() { first } else { findings.find(Finding::holds).unwrap_or(first) }
    }
}
