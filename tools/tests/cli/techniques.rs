//! `ferrite profile` with the path tracer and the bake.

use ferrite::asset::Image;
use ferrite::profile::{Report, Seen};

use crate::sandbox;

const SMALL: &str = "profile mod/scene.toml --size 24x16 --frames 3 --samples 2 --save run.json \
    --set bounced_light.probes=256 --set bounced_light.rounds=1 --set shadows.resolution=128";

#[test]
fn techniques_are_printed_saved_and_pictured() {
    let sandbox = sandbox();
    let outcome = sandbox.run(0, &format!("{SMALL} --techniques --error-map map.png"));
    assert!(outcome.said.contains("tracing the reference") && !outcome.said.contains("WARN"));
    assert!(outcome.printed.contains("nothing to do: no fog"));
    let report = Report::open(&sandbox.at("run.json")).unwrap();
    let findings = report.techniques.unwrap();
    assert_eq!((findings.rows.len(), findings.samples, report.bake_ms), (13, 2, None));

    let map = Image::open(sandbox.at("map.png")).unwrap();
    assert_eq!(map.size(), [72, 16]);
    let panel = |left: u32| Seen::new(&Image::from_fn([24, 16], |x, y| map.pixel(left + x, y)));
    assert_eq!(panel(0).errors(&panel(24)).mean(), findings.error);
    sandbox.run(0, "profile --compare run.json run.json");
    sandbox.run(2, "profile --compare run.json run.json --techniques");
    sandbox.refuses(&format!("{SMALL} --error-map mod/paint.png"), "mod/paint.png");
}

#[test]
fn timed_frames_never_bake_and_always_trace() {
    let sandbox = sandbox();
    let report = |flags: &str| {
        sandbox.run(0, &format!("{SMALL} {flags}"));
        Report::open(&sandbox.at("run.json")).unwrap()
    };
    let frames_of = |report: &Report, name: &str| {
        report.passes.iter().find(|pass| pass.name == name).map(|pass| pass.frames)
    };
    let high = report(
        "--quality high --set bounced_light.probes_per_frame=64 --set bounced_light.rounds=4",
    );
    assert!(high.bake_ms.is_some() && high.techniques.is_none());
    assert_eq!(frames_of(&high, "probe bake"), None);
    let traced = report("--quality reference");
    assert_eq!(frames_of(&traced, "path tracing"), Some(3));
    assert_eq!(traced.settings["reference"]["samples"], 2);
}
