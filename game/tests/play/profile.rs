//! `circuitmind profile`.

use serde_json::Value;

use super::{circuitmind, refusal, succeed};

fn profile(args: &[&str]) -> Value {
    let small = ["profile", "--json", "--size", "320x180", "--quality", "low", "--frames", "4"];
    serde_json::from_slice(&succeed(circuitmind(&small).args(args)).stdout).unwrap()
}

fn views(report: &Value) -> Vec<&str> {
    let mut views: Vec<_> = report["passes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["view"].as_str().unwrap())
        .collect();
    views.dedup();
    views
}

#[test]
fn play_is_measured_with_its_interface_and_its_worst_frames_are_named() {
    let report = profile(&["--from", "5", "--pipelined"]);
    assert_eq!(views(&report), ["main", "ui"]);
    let worst = report["worst_frames"].as_array().unwrap();
    assert_eq!((worst.len(), &worst[0]["frame_ms"]), (4, &report["frame_ms"]["max"]));
    assert!(
        worst.iter().all(|frame| frame["note"].as_str().unwrap().contains(" enemies, ")),
        "{worst:?}"
    );
    assert!(
        report["launch_ms"].as_f64() > Some(0.0)
            && report["pipelined"]["frames_per_second"].as_f64() > Some(0.0)
    );
}

#[test]
fn the_inventory_has_a_view_of_its_own() {
    assert!(views(&profile(&["--screen", "inventory", "--from", "1"])).contains(&"doll"));
}

#[test]
fn a_missing_replay_is_named() {
    assert!(
        refusal(&mut circuitmind(&["profile", "--replay", "no such.json"]), 1)
            .contains("no such.json")
    );
    refusal(&mut circuitmind(&["profile", "--replay", "a.json", "--seed", "2"]), 2);
}
