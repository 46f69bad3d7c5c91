//! Proving an amplifier, by proving what it covers at the greater size.

use super::finding::Finding;
use super::prediction::rolled;
use super::{Entry, Trial};
use crate::rules::vocabulary::{Amplifier, Strength, Subject};
use crate::*;

fn covers(subject: Subject, entry: Entry) -> bool {
    match (subject, entry) {
        (Subject::Chips(tags), Entry::Chip(chip)) => tags.iter().all(|tag| chip.tags.has(tag)),
        (Subject::Family(family), Entry::Affix(affix)) => affix.family == family,
        _ => false,
    }
}

/// What some copies of an affix should multiply an entry's amounts by.
pub(super) fn scale(affix: &Affix, copies: usize, entry: Entry) -> f32 {
    let mut increase = 0.0;
    let mut more = 1.0;
    let amplifiers = affix.grants().amplifiers.iter().filter(|it| covers(it.subject, entry));
    for amplifier in amplifiers.flat_map(|amplifier| vec![amplifier; copies]) {
        let share = rolled(amplifier.amount, Strength::rolled(affix.middle_roll())) / 100.0;
        match amplifier.op {
            Operation::More => more *= (1.0 + share).max(0.0),
            _ => increase += share,
        }
    }
    ((1.0 + increase) * more).clamp(0.0, 100.0)
}

pub(super) fn prove(rules: &Rules, affix: &Affix, amplifier: &Amplifier) -> Vec<Finding> {
    let findings_of = |entry: Entry, copies: usize| {
        let trial = Trial::new(rules, entry, &vec![affix; copies], scale(affix, copies, entry));
        trial.findings(entry.grants())
    };
    // What fails by itself says nothing about the amplifier.
    let sound =
        |entry| Some((entry, findings_of(entry, 0))).filter(|it| it.1.iter().all(Finding::holds));
    let entries = || {
        let all = rules.chips().map(Entry::Chip).chain(rules.affixes().map(Entry::Affix));
        all.filter(|entry| *entry.id() != affix.id)
    };
    let mut findings = Vec::new();
    let mut headline = None;
    for (entry, plain) in entries().filter(|it| covers(amplifier.subject, *it)).filter_map(sound) {
        let amplified = findings_of(entry, 1);
        let mut pairs = amplified.iter().zip(&plain).filter(|(it, _)| it.without.is_some());
        let changed =
            pairs.find(|(it, plain)| it.measure == plain.measure && it.expected != plain.expected);
        if let Some((changed, plain)) = changed.filter(|_| headline.is_none()) {
            headline = Some(changed.clone().case(entry.name()).against(plain));
            // Two increases add, and two multipliers multiply.
            let case = format!("{}, amplified twice", entry.name());
            findings.extend(findings_of(entry, 2).into_iter().map(|it| it.case(&case)));
        }
        findings.extend(amplified.into_iter().map(|finding| finding.case(entry.name())));
    }
    for outside in outsiders(rules, amplifier.subject) {
        if let Some((entry, _)) = outside.into_iter().find_map(sound) {
            let case = format!("{}, which it does not cover", entry.name());
            findings.extend(findings_of(entry, 1).into_iter().map(|it| it.case(&case)));
        }
    }
    findings.insert(0, headline.unwrap_or_else(|| Finding::never("things that it amplifies")));
    findings
}

/// What it only just fails to cover: for each tag the chips that lack it, the likest first, or else
/// the affixes of other families.
fn outsiders(rules: &Rules, subject: Subject) -> Vec<Vec<Entry<'_>>> {
    let mut lists: Vec<Vec<_>> = match subject {
        Subject::Chips(tags) => {
            let mut chips: Vec<_> = rules.chips().collect();
            chips.sort_by_key(|chip| tags.iter().filter(|tag| !chip.tags.has(*tag)).count());
            let lacking = |tag| chips.iter().copied().filter(move |chip| !chip.tags.has(tag));
            tags.iter().map(|tag| lacking(tag).map(Entry::Chip).collect()).collect()
        }
        Subject::Family(family) => {
            vec![rules.affixes().filter(|it| it.family != family).map(Entry::Affix).collect()]
        }
    };
    lists.iter_mut().for_each(|list| list.retain(|entry| entry.has_an_amount()));
    lists
}
