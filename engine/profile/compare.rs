//! Two runs, pass by pass.
//! A difference counts only if it stands clear of how much each run wanders by itself.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::Value;

use super::report::{BLOCKS, mean};
use super::{Pass, Report, Spread};

/// Student's t at 99%, two-sided, for 2 to 9 degrees of freedom.
const STUDENT: [f32; BLOCKS - 2] = [9.925, 5.841, 4.604, 4.032, 3.707, 3.499, 3.355, 3.25];
/// Clocks and memory placement differ between runs by about this share, which neither run can see
/// in itself.
const DRIFT: f32 = 0.03;
/// Timestamps are no finer than this.
pub(super) const LEAST_MS: f32 = 0.002;

#[derive(Debug, Serialize)]
pub struct Comparison {
    /// What the runs did not share: the adapter, the scene, the size, a setting, a shader.
    pub differences: Vec<String>,
    pub totals: Vec<Change>,
    pub passes: Vec<Change>,
}

/// Of mean milliseconds a frame.
#[derive(Clone, Debug, Serialize)]
pub struct Change {
    pub name: String,
    pub before_ms: Option<f32>,
    pub after_ms: Option<f32>,
    /// A smaller difference than this may be chance.
    pub noise_ms: Option<f32>,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Faster,
    Slower,
    Noise,
    Added,
    Removed,
    /// A run has no times, or under three frames.
    Unknown,
}

/// A mean, and that of each block of the run.
type Series<'a> = (Option<f32>, &'a [f32]);

impl Comparison {
    /// Two runs over the same frames are compared block for block, which takes the scene's own ups
    /// and downs out of the noise.
    pub fn new(before: &Report, after: &Report) -> Self {
        let paired = !before.scene.is_empty()
            && (&before.scene, before.frames) == (&after.scene, after.frames);
        let totals = totals(before).into_iter().zip(totals(after)).filter_map(
            |((name, before), (_, after))| {
                let [before, after] =
                    [before, after].map(|spread| spread.map(|it| (Some(it.mean), &it.blocks[..])));
                Some(Change::new(name.to_owned(), Some(before?), Some(after?), paired))
            },
        );
        let mut labels: Vec<_> = before.passes.iter().map(Pass::label).collect();
        let added: Vec<_> =
            after.passes.iter().map(Pass::label).filter(|label| !labels.contains(label)).collect();
        labels.extend(added);
        let passes = labels.into_iter().map(|label| {
            let [before, after] = [before, after].map(|report| {
                report
                    .passes
                    .iter()
                    .find(|pass| pass.label() == label)
                    .map(|it| (it.gpu_ms, &it.gpu_ms_blocks[..]))
            });
            Change::new(label, before, after, paired)
        });
        Self {
            differences: differences(before, after),
            totals: totals.collect(),
            passes: passes.collect(),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string")
    }
}

fn totals(report: &Report) -> [(&'static str, Option<&Spread>); 4] {
    [
        ("frame", report.frame_ms.as_ref()),
        ("frame, pipelined", report.pipelined.as_ref().map(|pipelined| &pipelined.frame_ms)),
        ("CPU", report.cpu_ms.as_ref()),
        ("GPU", report.gpu_ms.as_ref()),
    ]
}

impl Change {
    fn new(name: String, before: Option<Series>, after: Option<Series>, paired: bool) -> Self {
        let noise_ms = before.zip(after).and_then(|(before, after)| {
            let floor = (DRIFT * before.0?).max(LEAST_MS);
            Some(margin(before.1, after.1, paired)?.max(floor))
        });
        let [before_ms, after_ms] = [before, after].map(|series| series?.0);
        let verdict = match (before_ms, after_ms, noise_ms) {
            _ if before.is_none() => Verdict::Added,
            _ if after.is_none() => Verdict::Removed,
            (Some(before), Some(after), Some(noise)) if after < before - noise => Verdict::Faster,
            (Some(before), Some(after), Some(noise)) if after > before + noise => Verdict::Slower,
            (Some(_), Some(_), Some(_)) => Verdict::Noise,
            _ => Verdict::Unknown,
        };
        Self { name, before_ms, after_ms, noise_ms, verdict }
    }

    /// A pass that one run lacks cost nothing in it.
    pub fn difference_ms(&self) -> Option<f32> {
        match self.verdict {
            Verdict::Added => self.after_ms,
            Verdict::Removed => self.before_ms.map(|ms| -ms),
            _ => Some(self.after_ms? - self.before_ms?),
        }
    }
}

/// Half the 99% confidence interval of the difference of the means.
/// Neighbouring frames are too alike to count as separate trials, so the trials are blocks of
/// frames: the method of batch means.
pub(super) fn margin(before: &[f32], after: &[f32], paired: bool) -> Option<f32> {
    let student = STUDENT.get(before.len().min(after.len()).checked_sub(3)?)?;
    let variance = if paired {
        variance_of_mean(
            &before.iter().zip(after).map(|(before, after)| after - before).collect::<Vec<_>>(),
        )
    } else {
        variance_of_mean(before) + variance_of_mean(after)
    };
    Some(student * variance.sqrt())
}

fn variance_of_mean(values: &[f32]) -> f32 {
    let mean = mean(values);
    let count = values.len() as f32;
    values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / (count - 1.0) / count
}

fn differences(before: &Report, after: &Report) -> Vec<String> {
    let [before, after] = [before, after].map(facts);
    let keys: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    let differing = keys.into_iter().filter(|key| before.get(*key) != after.get(*key));
    let describe = |key: &String| {
        let missing = if key.ends_with(".wgsl") { "built in" } else { "absent" };
        let [from, to] =
            [&before, &after].map(|facts| facts.get(key).map_or(missing, String::as_str));
        format!("{key}: {from} -> {to}")
    };
    differing.map(describe).collect()
}

/// All that could make one run's times differ from another's.
fn facts(report: &Report) -> BTreeMap<String, String> {
    let [width, height] = report.size;
    let mut facts = BTreeMap::from([
        ("adapter".to_owned(), report.adapter.clone()),
        ("scene".to_owned(), report.scene.clone()),
        ("size".to_owned(), format!("{width}x{height}")),
        ("frames".to_owned(), report.frames.to_string()),
    ]);
    flatten("", &report.settings, &mut facts);
    for (file, hash) in &report.edited_shaders {
        facts.insert(file.clone(), format!("edited ({hash})"));
    }
    facts
}

/// Under the dotted names that `--set` takes.
pub(super) fn flatten(key: &str, value: &Value, facts: &mut BTreeMap<String, String>) {
    match value {
        Value::Object(group) => {
            group.iter().for_each(|(name, it)| {
                flatten(format!("{key}.{name}").trim_start_matches('.'), it, facts)
            });
        }
        Value::Null => {}
        Value::String(text) => _ = facts.insert(key.to_owned(), text.clone()),
        other => _ = facts.insert(key.to_owned(), other.to_string()),
    }
}
