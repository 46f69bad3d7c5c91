//! Reports, comparisons and traces of made-up frames, against figures worked out by hand.

use super::*;
use crate::render::{PassProfile, Profile};

type Passes<'a> = &'a [(&'a str, Option<f32>)];

fn sample(views: &[(&str, Passes)]) -> Sample {
    let profile = |passes: Passes| {
        let pass = |&(name, gpu_ms): &(&str, _)| PassProfile {
            name: name.to_owned(),
            start_ms: Some(0.0),
            gpu_ms,
            cpu_ms: 0.1,
            draws: 2,
            triangles: 10,
        };
        let gpu_ms = passes.iter().map(|pass| pass.1).sum();
        Profile { frame: 0, gpu_ms, cpu_ms: 0.5, passes: passes.iter().map(pass).collect() }
    };
    let views = views.iter().map(|&(view, passes)| (view.to_owned(), profile(passes))).collect();
    let sample = Sample { cpu_ms: 1.0, views, ..Sample::default() };
    Sample { frame_ms: 1.0 + sample.gpu_ms().unwrap_or(0.0), ..sample }
}

fn recording(samples: impl IntoIterator<Item = Sample>) -> Recording {
    let mut recording = Recording::default();
    recording.samples.extend(samples);
    recording
}

/// A hundred frames of one pass.
fn run_of(scene: &str, mut ms: impl FnMut(f32) -> f32) -> Report {
    let frames = (0..100).map(|frame| sample(&[("main", &[("lighting", Some(ms(frame as f32)))])]));
    Report { scene: scene.to_owned(), ..recording(frames).timings() }
}

fn verdict(before: &Report, after: &Report) -> Verdict {
    Comparison::new(before, after).passes[0].verdict
}

#[test]
fn percentiles_are_by_nearest_rank() {
    let spread = Spread::of((1..=200).rev().map(|value| value as f32)).unwrap();
    assert_eq!([spread.median, spread.p99, spread.mean, spread.max], [100.0, 198.0, 100.5, 200.0]);
    assert_eq!([spread.blocks[0], spread.blocks[9]], [190.5, 10.5]);
    assert_eq!(Spread::of(std::iter::empty()), None);
}

#[test]
fn passes_keep_the_frames_order_and_add_up_to_it() {
    let report = recording([
        sample(&[(
            "main",
            &[("cull", Some(1.0)), ("shadows 2", Some(4.0)), ("lighting", Some(2.0))],
        )]),
        sample(&[
            ("doll", &[("cull", Some(6.0))]),
            ("main", &[("cull", Some(1.0)), ("lighting", Some(2.0))]),
        ]),
        sample(&[(
            "main",
            &[("cull", Some(1.0)), ("shadows 3", Some(8.0)), ("lighting", Some(2.0))],
        )]),
        sample(&[("main", &[("cull", Some(1.0)), ("lighting", Some(2.0))])]),
    ])
    .timings();
    let passes: Vec<_> = report
        .passes
        .iter()
        .map(|pass| format!("{} {}", pass.label(), pass.gpu_ms.unwrap()))
        .collect();
    assert_eq!(passes, ["cull 1", "shadows 2 1", "shadows 3 2", "lighting 2", "doll: cull 1.5"]);
    assert_eq!(report.gpu_ms.unwrap().mean, 7.5);
    let worst = &report.worst_frames[0];
    assert_eq!((worst.frame, worst.culprit.as_ref().unwrap().0.as_str()), (2, "shadows 3"));
}

#[test]
fn a_missing_time_is_unavailable_and_never_zero() {
    let frame = |ms| sample(&[("main", &[("cull", None), ("lighting", ms)])]);
    let report = recording([frame(Some(3.0)), frame(None), Sample::default()]).timings();
    assert_eq!([report.passes[0].gpu_ms, report.passes[1].gpu_ms], [None, Some(3.0)]);
    let table = report.to_string();
    for name in ["cull", "all passes", "GPU  "] {
        let line = table.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        assert!(line.trim_start().starts_with("unavailable"), "{name}{line}");
    }
    assert_eq!(verdict(&report, &report), Verdict::Unknown);
}

#[test]
fn noise_is_rarely_called_a_change_and_a_change_is_found() {
    let mut state = 1_u32;
    // From -0.5 to 0.5.
    let mut random = move || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) as f32 / (1 << 24) as f32 - 0.5
    };
    let mut count = |shift: f32, wanted| {
        let mut run = |mean: f32| run_of("arena", |_| mean + 2.0 * random());
        (0..200).filter(|_| verdict(&run(2.0), &run(2.0 + shift)) == wanted).count()
    };
    // The difference of two such means has a deviation of 0.082, so 0.5 is six deviations.
    assert!(count(0.0, Verdict::Noise) >= 194);
    assert!(count(0.5, Verdict::Slower) >= 194);
    assert!(count(-0.5, Verdict::Faster) >= 194);
}

#[test]
fn a_scenes_own_ups_and_downs_are_not_noise() {
    let ramp = |scene, extra: f32| run_of(scene, |frame| 1.0 + frame / 25.0 + extra);
    assert_eq!(verdict(&ramp("arena", 0.0), &ramp("arena", 0.3)), Verdict::Slower);
    assert_eq!(verdict(&ramp("arena", 0.0), &ramp("another", 0.3)), Verdict::Noise);
    // One part in a hundred is within the drift between runs, however steady each is.
    assert_eq!(verdict(&ramp("arena", 0.0), &ramp("arena", 0.03)), Verdict::Noise);
}

#[test]
fn a_saved_run_opens_and_a_newer_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.json");
    let report = run_of("arena", |_| 2.0);
    report.save(&path).unwrap();
    assert_eq!(Report::open(&path).unwrap().to_json(), report.to_json());
    Report { version: 2, ..report }.save(&path).unwrap();
    assert!(Report::open(&path).unwrap_err().cause().contains("from a newer Ferrite"));
    for text in ["", "[]", "{\"version\": 1}", "{\"version\": 1, \"passes\": [7]}"] {
        std::fs::write(&path, text).unwrap();
        assert_eq!(Report::open(&path).unwrap_err().file(), path);
    }
}

#[test]
fn a_trace_ends_each_frames_passes_with_the_frame() {
    let recording = recording([2.0, 3.0].map(|ms| sample(&[("main", &[("lighting", Some(ms))])])));
    let trace = recording.trace(&Report::default());
    let on_gpu = trace["traceEvents"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["tid"] == 3 && it["ph"] == "X");
    let spans: Vec<_> =
        on_gpu.map(|event| ["ts", "dur"].map(|key| event[key].as_f64().unwrap())).collect();
    assert_eq!(spans, [[1000.0, 2000.0], [4000.0, 3000.0]]);
}
