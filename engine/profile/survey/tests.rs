//! Surveys of a tiny scene, and the sums that they rest on.

use glam::{Mat4, Vec3};

use super::*;
use crate::asset::Model;
use crate::scene::{Camera, Object};

const EFFORT: Effort = Effort { longest_side: 32, warm_up: 1, frames: 3 };

/// A cube that casts a long shadow on a floor.
fn yard() -> (Scene, View) {
    let mut scene = Scene::default();
    scene.sun.direction = Vec3::new(1.0, -0.6, 0.0).normalize();
    scene.objects.add(Object::new(Model::plane(), Mat4::from_scale(Vec3::splat(8.0))));
    scene.objects.add(Object::new(Model::cube(), Mat4::from_translation(Vec3::Y * 0.5)));
    let mut view = View::new(Camera::looking_at(Vec3::new(0.0, 3.0, 3.0), Vec3::ZERO), [48, 36]);
    view.settings = Settings::plain();
    view.settings.shadows.resolution = 256;
    view.settings.reference.samples = 16;
    view.settings.bounced_light.probes = 256;
    view.settings.bounced_light.rounds = 1;
    (scene, view)
}

#[test]
fn a_survey_draws_what_each_setting_would_and_finds_that_shadows_help() {
    let (scene, mut view) = yard();
    let mut renderer = Renderer::new().unwrap();
    let mut survey = Survey::new(&scene, &view, EFFORT);
    while !survey.is_done() {
        let before = survey.progress();
        survey.step(&mut renderer, &scene).unwrap();
        assert!(survey.progress() >= before);
    }
    assert_eq!(survey.progress(), 1.0);
    assert!(renderer.read(&view).is_err(), "the user's view was never drawn");

    let findings = survey.findings();
    assert_eq!([findings.timed_size, findings.compared_size], [[48, 36], [32, 24]]);
    let row = |name| findings.rows.iter().find(|row| row.name == name).unwrap();
    assert!(row("sun shadows").on && row("sun shadows").error_removed > Some(0.01));
    assert_eq!(row("sun shadows").error_with, Some(findings.error));
    assert_eq!(row("bounced light").error_without, Some(findings.error));
    assert_eq!(row("light shafts").skipped.as_deref(), Some("no fog"));
    assert!(findings.bake_ms.is_some());

    view.size = findings.compared_size;
    for at in (0..TECHNIQUES.len()).filter(|&at| findings.rows[at].skipped.is_none()) {
        let mut fresh = twin(&view, view.settings);
        for (key, value) in TECHNIQUES[at].edits(!findings.rows[at].on) {
            fresh.settings.set(key, value).unwrap();
        }
        renderer.render_still(&scene, &fresh).unwrap();
        let expected = renderer.read(&fresh).unwrap();
        assert!(survey.judged(Some(at)).unwrap().picture == expected, "{}", TECHNIQUES[at].name);
    }
}

#[test]
fn a_survey_stops_if_the_clock_moves() {
    let (mut scene, view) = yard();
    let mut survey = Survey::new(&scene, &view, EFFORT);
    scene.set_time(1.0);
    let error = survey.step(&mut Renderer::new().unwrap(), &scene).unwrap_err();
    assert!(error.to_string().contains("the scene changed"));
}

#[test]
fn every_technique_can_be_flipped_at_every_quality() {
    for quality in [Quality::Low, Quality::Medium, Quality::High, Quality::Reference] {
        for technique in &TECHNIQUES {
            let mut settings = Settings::default();
            settings.set_quality(quality);
            let was_on = technique.is_on(&settings);
            assert!(was_on || quality < Quality::High);
            for (key, value) in technique.edits(!was_on) {
                settings.set(key, value).unwrap();
            }
            assert_ne!(technique.is_on(&settings), was_on, "{}", technique.name);
        }
    }
}

#[test]
fn a_cost_is_with_less_without_and_says_when_it_is_noise_or_missing() {
    let timed = |on, pairs: &[[f32; 2]]| {
        let mut finding = Finding { on, ..Finding::default() };
        finding.set_times(pairs);
        finding
    };
    // The machine slows down, but for both alike.
    let drifting = [[3.0, 1.0], [5.0, 3.0], [9.0, 7.0]];
    assert_eq!([true, false].map(|on| timed(on, &drifting).cost_ms), [Some(2.0), Some(-2.0)]);
    assert!(timed(true, &drifting).is_clear_of_noise());
    assert!(timed(true, &[[3.0, 1.0], [2.0, 3.0], [4.0, 2.5]]).to_string().contains("~0.500"));
    assert!(timed(true, &[]).to_string().contains("unavailable"));
}
