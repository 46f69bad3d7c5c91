//! Runs the view's own passes, at each of the frame's named stages.

mod bindings;

use glam::{UVec2, Vec2};

use self::bindings::Resolver;
use super::Frame;
use super::forward::SceneLight;
use super::lighting::OpaqueLight;
use super::picture::Picture;
use super::readable::Readable;
use crate::error::Error;
use crate::gpu::{Attachments, Inputs, Program, Raster, Recorder, Target, gpu_struct};
use crate::view::{FULL_SCREEN, MOST_NUMBERS, PARAMETERS, Pass, Stage};

gpu_struct!(FerritePass { size_px: Vec2, time: f32, _padding: f32 });

/// What the frame holds at one stage.
struct StageInputs<'a> {
    stage: Stage,
    scene: &'a Readable<'a>,
    picture: &'a Target,
    light: Option<&'a Target>,
}

pub(crate) fn before_lighting(recorder: &mut Recorder, frame: &Frame, scene: &Readable) {
    let picture = scene.gbuffer.albedo();
    run(
        recorder,
        frame,
        &StageInputs { stage: Stage::BeforeLighting, scene, picture, light: None },
    );
}

pub(crate) fn before_transparents(
    recorder: &mut Recorder,
    frame: &Frame,
    scene: &Readable,
    OpaqueLight(picture): &OpaqueLight,
) {
    let stage = Stage::BeforeTransparents;
    run(recorder, frame, &StageInputs { stage, scene, picture, light: Some(picture) });
}

pub(crate) fn before_tone_map(
    recorder: &mut Recorder,
    frame: &Frame,
    scene: &Readable,
    SceneLight { target: picture, .. }: &SceneLight,
) {
    let stage = Stage::BeforeToneMap;
    run(recorder, frame, &StageInputs { stage, scene, picture, light: Some(picture) });
}

pub(crate) fn after_tone_map(
    recorder: &mut Recorder,
    frame: &Frame,
    scene: &Readable,
    light: &SceneLight,
    picture: &Picture,
) {
    let stage = Stage::AfterToneMap;
    let picture = picture.current();
    run(recorder, frame, &StageInputs { stage, scene, picture, light: Some(&light.target) });
}

fn run(recorder: &mut Recorder, frame: &Frame, inputs: &StageInputs) {
    let passes = frame.view.running_passes().enumerate();
    for (number, pass) in passes.filter(|(_, pass)| pass.stage == inputs.stage) {
        if let Err(cause) = record(recorder, frame, inputs, pass, number) {
            recorder.fail(Error::Shader(format!("{}: {cause}", pass.shader.source().name)));
        }
    }
}

/// `number` keeps this pass's uniforms apart from the others'.
fn record(
    recorder: &mut Recorder,
    frame: &Frame,
    inputs: &StageInputs,
    pass: &Pass,
    number: usize,
) -> Result<(), String> {
    let compiled = pass.shader.compiled();
    let module = &compiled.module;
    let entry = pass.entry(module)?;
    let is_full_screen = entry.name == FULL_SCREEN;
    let resolver = Resolver::new(recorder, frame, inputs, pass)?;
    let output = resolver.output.clone();
    let own = resolver.resolve(recorder, module, &entry.name)?;

    let size_px = UVec2::from(output.size()).as_vec2();
    let uniform = FerritePass { size_px, time: frame.scene.time(), ..Default::default() };
    let numbers: [f32; MOST_NUMBERS] = pass.values.packed(&compiled);
    let uniform = ("ferrite_pass", recorder.uniform(("own pass", number), &uniform));
    let parameters = recorder.uniform(("own parameters", number), &numbers);
    let parameters = Vec::from(PARAMETERS.map(|name| (name, parameters.clone())));
    let bound: Inputs = &[&own, &uniform, &parameters, inputs.scene];

    if is_full_screen {
        let targets = vec![Some(output.texture().format().into())];
        let raster = Raster { targets, ..Raster::quads(FULL_SCREEN, None) };
        let mut drawing = recorder.render(&pass.name, Attachments::onto(&output));
        drawing.set_module(module, Program::raster("ferrite_vertex", raster), bound);
        drawing.draw_strips(4, 0..1);
    } else {
        let [width, height] = output.size();
        let threads = pass.threads.unwrap_or([width, height, 1]);
        let groups =
            [0, 1, 2].map(|axis| threads[axis].div_ceil(entry.workgroup_size[axis].max(1)));
        let most = recorder.gpu().limits.max_compute_workgroups_per_dimension;
        if groups.iter().any(|&count| count > most) {
            return Err(format!("it needs {groups:?} workgroups, and the limit is {most} a side"));
        }
        let mut computing = recorder.compute_module(&pass.name, Some(module.clone()));
        computing.dispatch(Program::compute(entry.name.clone()), bound, groups);
    }
    Ok(())
}
