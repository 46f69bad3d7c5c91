//! One frame of one view, from top to bottom.

use super::passes::environment::Environments;
use super::passes::{
    bloom, blur, camera, clusters, cull, decals, forward, fxaa, gbuffer, lighting,
};
use super::passes::{neighbours, occlusion, quads, shadows, show, taa, tone_map};
use super::resident::{Content, DecalList, Instances};
use super::{AntiAliasing, Settings, Show, View};
use crate::gpu::{Recorder, Sampling, Target};
use crate::scene::Scene;

/// Records every pass. Returns the indirect draws, for the profile to count.
pub(super) fn record(
    recorder: &mut Recorder,
    frame: &Frame,
    history: &mut History,
    environments: &mut Environments,
) -> wgpu::Buffer {
    let settings = &frame.settings;
    frame.share_resources(recorder);
    camera::share(recorder, frame, &mut history.camera);
    environments.share(recorder, frame);

    let cascades = shadows::plan(recorder, frame, &mut history.shadows);
    let visible = cull::run(recorder, frame, &cascades);
    shadows::draw(recorder, frame, &cascades, &visible);
    let gbuffer = gbuffer::draw(recorder, frame, &visible);
    if settings.occlusion_culling {
        cull::find_revealed(recorder, frame, &visible);
        gbuffer::draw_revealed(recorder, frame, &visible, &gbuffer);
    }
    neighbours::run(recorder, frame);
    decals::draw(recorder, frame, &gbuffer);
    occlusion::run(recorder, frame);
    clusters::run(recorder, frame);
    if settings.show != Show::Final {
        show::run(recorder, frame, &visible);
        return visible.draws;
    }

    let light = lighting::run(recorder, frame);
    let unsteady = forward::draw(recorder, frame, &light, &gbuffer.depth);
    let glow = settings.bloom.enabled.then(|| bloom::run(recorder, frame, &light));
    let blurred = settings.blur.enabled.then(|| blur::run(recorder, frame, &light));

    let mut canvas = Canvas::new(recorder, frame);
    tone_map::run(
        recorder,
        frame,
        blurred.as_ref().unwrap_or(&light),
        glow.as_ref(),
        canvas.current(),
    );
    match settings.anti_aliasing {
        AntiAliasing::Off => {}
        AntiAliasing::Fxaa => fxaa::run(recorder, canvas.advance()),
        AntiAliasing::Taa => taa::run(recorder, &history.camera, &unsteady, canvas.advance()),
    }
    quads::draw(recorder, frame, &mut canvas);
    visible.draws
}

/// What every pass may read.
pub(super) struct Frame<'a> {
    pub scene: &'a Scene,
    pub view: &'a View,
    pub content: &'a Content,
    pub instances: &'a Instances,
    pub decals: &'a DecalList,
    /// The view's, less what does not apply to this frame.
    pub settings: Settings,
    /// Before tone mapping, so with supersampling.
    pub size: [u32; 2],
    pub output: Target,
}

/// What a view remembers from frame to frame.
#[derive(Default)]
pub(super) struct History {
    camera: camera::History,
    shadows: shadows::Cache,
}

impl<'a> Frame<'a> {
    pub fn new(
        scene: &'a Scene,
        view: &'a View,
        content: &'a Content,
        instances: &'a Instances,
        decals: &'a DecalList,
        output: Target,
    ) -> Self {
        let mut settings = view.settings;
        if settings.show != Show::Final {
            settings.supersample = 1;
            settings.anti_aliasing = AntiAliasing::Off;
        }
        settings.shadows.enabled &=
            scene.sun.intensity > 0.0 && scene.sun.shadow_distance > view.camera.near;
        settings.blur.enabled &= settings.blur.radius_px > 0.1;
        settings.occlusion_culling &= instances.batches.instance_count >= cull::WORTH_OCCLUDING
            && view.debug.culling_camera.is_none();
        let size = view.size.map(|side| side * settings.supersample);
        Self { scene, view, content, instances, decals, settings, size, output }
    }

    pub fn aspect(&self) -> f32 {
        self.size[0] as f32 / self.size[1] as f32
    }

    pub fn needs_motion(&self) -> bool {
        self.settings.anti_aliasing == AntiAliasing::Taa || self.settings.show == Show::Motion
    }

    fn share_resources(&self, recorder: &mut Recorder) {
        recorder.share("instances", &self.instances.records.buffer);
        recorder.share("previous_rows", &self.instances.previous_rows.buffer);
        recorder.share("poses", &self.instances.poses.buffer);
        recorder.share("deformations", &self.content.meshes.deformations.buffer);
        recorder.share("materials", &self.content.materials.records.buffer);
        recorder.share("linear_sampler", recorder.gpu().sampler(Sampling::LINEAR));
    }
}

/// The tone-mapped picture as it passes between two targets, arranged so that the last stage lands
/// in the view's own.
pub(super) struct Canvas {
    targets: [Target; 2],
    stages_left: usize,
}

impl Canvas {
    fn new(recorder: &mut Recorder, frame: &Frame) -> Self {
        let stages_left = usize::from(frame.settings.anti_aliasing != AntiAliasing::Off)
            + frame.view.effects.len();
        let spare =
            (stages_left > 0).then(|| recorder.target("picture", frame.view.size, Target::COLOR));
        Self {
            targets: [frame.output.clone(), spare.unwrap_or_else(|| frame.output.clone())],
            stages_left,
        }
    }

    pub fn current(&self) -> &Target {
        &self.targets[self.stages_left % 2]
    }

    /// The next stage's source and destination.
    pub fn advance(&mut self) -> [&Target; 2] {
        self.stages_left -= 1;
        [&self.targets[(self.stages_left + 1) % 2], self.current()]
    }
}
