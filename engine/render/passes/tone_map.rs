//! Turns light into a picture: exposure, bloom, the tone curve, the grade, the clear colour and
//! supersampling.

use glam::{Vec3, Vec4};

use super::Frame;
use super::bloom::Glow;
use super::blur::Blurred;
use super::forward::SceneLight;
use super::picture::Jagged;
use crate::gpu::{Program, Recorder, gpu_struct};
use crate::view::{Curve, Settings};

gpu_struct!(ToneUniform {
    clear: Vec4,
    lift: Vec3,
    exposure: f32,
    gain: Vec3,
    bloom_strength: f32,
    contrast: f32,
    saturation: f32,
    vignette: f32,
    _padding: f32,
});

pub(crate) fn run(
    recorder: &mut Recorder,
    frame: &Frame,
    light: &SceneLight,
    blurred: Option<Blurred>,
    glow: Option<Glow>,
) -> Jagged {
    let Settings { tone_map, grade, bloom, blur, supersample, .. } = frame.settings;
    let uniform = ToneUniform {
        clear: frame.view.clear.map_or(Vec4::ZERO, |clear| clear.rgb().extend(1.0) * clear.0.w),
        lift: grade.lift.rgb(),
        exposure: tone_map.exposure,
        gain: grade.gain.rgb(),
        bloom_strength: bloom.strength,
        contrast: grade.contrast,
        saturation: grade.saturation,
        vignette: grade.vignette,
        ..Default::default()
    };
    let curve: u32 = match tone_map.curve {
        _ if !tone_map.enabled => 0,
        Curve::Neutral => 1,
        Curve::Filmic => 2,
    };
    let program = Program::compute("main")
        .with("CURVE", curve)
        .with("BLOOM", glow.is_some())
        .with("GRADE", grade.enabled)
        .with("BLURRED", blur.enabled)
        .with("SUPERSAMPLE", if blur.enabled { 1 } else { supersample });
    let source = blurred.as_ref().map_or(&light.target, |blurred| &blurred.0);
    let glow = glow.as_ref().map_or(source, |glow| &glow.0);
    let tone = recorder.uniform(("tone", 0), &uniform);
    let jagged = Jagged::new(recorder, frame);
    recorder.compute("tone map", "tone_map").fill(
        program,
        jagged.target(),
        &[frame, &("tone", tone), &("source", source), &("glow", glow)],
    );
    jagged
}
