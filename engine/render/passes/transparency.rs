//! Transparent meshes in any order.
//!
//! The nearest at each pixel is kept as it is, and the rest are blended by weight, so two layers
//! are exact. Each also says what it lets through, and how it bends and blurs that.

use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, CompareFunction};

use super::Frame;
use super::camera::Viewpoint;
use super::detail::Tolerance;
use super::lighting::{Lights, Surfaces};
use super::lists::{self, Lists};
use super::mesh;
use crate::gpu::{
    Attachments, Input, Inputs, Program, Raster, Recorder, RenderPass, Resource, Target,
};
use crate::render::resident::DrawState;

const NEAREST: [&str; 3] = ["nearest_light", "nearest_opacity", "nearest_bend"];
const FARTHER: [&str; 3] = ["farther_light", "farther_opacity", "farther_bend"];

/// Fewer than an opaque surface's: glass shows little of a shadow, and what is behind it less.
const NEAREST_TAPS: [u32; 2] = [3, 4];
const FARTHER_TAPS: [u32; 2] = [0, 1];

/// Every transparent surface, lit, and not yet laid over the scene.
pub(crate) struct Veils {
    targets: Vec<(&'static str, Resource)>,
    /// `None` if there are none, or they are to be sorted.
    is_refracting: Option<bool>,
}

impl Veils {
    /// Shaders that may read them still bind something under their names.
    fn absent(frame: &Frame, surfaces: &Surfaces) -> Self {
        let targets = vec![
            ("nearest_depth", (&surfaces.facets.depth).into()),
            ("nearest_opacity", (&frame.content.textures.transparent).into()),
        ];
        Self { targets, is_refracting: None }
    }

    pub(super) fn is_present(&self) -> bool {
        self.is_refracting.is_some()
    }
}

impl Input for Veils {
    fn find(&self, name: &str) -> Option<Resource> {
        self.targets.find(name)
    }
}

/// The transparent instances in view.
pub(super) fn in_view(frame: &Frame) -> impl Iterator<Item = u32> {
    let frustum = frame.frustum();
    frame.instances.blended.iter().copied().filter(move |&at| {
        let cullable = &frame.instances.cullables[at as usize];
        cullable.layers & frame.view.layers != 0 && frustum.touches(cullable.bounds())
    })
}

/// For an entry point of `passes/forward`.
pub(super) fn program(
    frame: &Frame,
    lights: &Lights,
    state: &DrawState,
    fragment: &'static str,
    raster: Raster,
) -> Program {
    let program = mesh::program(frame, state, fragment, raster)
        .with("MASKED", state.material.masked)
        .with("BOUNCED_LIGHT", lights.has_probes());
    lights.shading_with(frame, program, frame.settings.material_layers && state.material.layered)
}

pub(crate) fn draw(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    surfaces: &Surfaces,
    lights: &Lights,
) -> Veils {
    let unsorted = frame.settings.transparency.order_independent.then(|| in_view(frame));
    let mut lists = Lists::default();
    let draws = lists.add(frame, &Tolerance::of_camera(frame), unsorted.into_iter().flatten());
    if draws.is_empty() {
        return Veils::absent(frame, surfaces);
    }
    let instances = recorder.list("veils", &lists.instances, 4096);
    let nearest = NEAREST.map(|name| recorder.target(name, frame.size, Target::COLOR));
    let farther = FARTHER.map(|name| recorder.target(name, frame.size, Target::COLOR));
    let nearest_depth = recorder.target("nearest_depth", frame.size, Target::DEPTH);
    let names = NEAREST.into_iter().chain(FARTHER).chain(["nearest_depth"]);
    let all = nearest.iter().chain(&farther).chain([&nearest_depth]);
    let has_glass = draws.iter().any(|draw| draw.state.material.glass);
    let veils = Veils {
        targets: names.zip(all.map(Resource::from)).collect(),
        is_refracting: Some(frame.settings.transparency.refraction && has_glass),
    };

    let draw_all = |pass: &mut RenderPass, fragment, raster: Raster, taps: Option<[u32; 2]>| {
        mesh::set_buffers(pass, frame, &instances);
        for (state, alike) in lists::by_state(&draws) {
            let raster = Raster { primitive: mesh::primitive(state), ..raster.clone() };
            let maps = mesh::maps(pass.gpu(), frame, state);
            let inputs: Inputs = &[&maps, frame, camera, surfaces, lights, &veils];
            let program = match taps {
                Some([search, filter]) => program(frame, lights, state, fragment, raster)
                    .with("SEARCH_TAPS", search)
                    .with("FILTER_TAPS", filter),
                None => mesh::program(frame, state, fragment, raster)
                    .with("MASKED", state.material.masked),
            };
            pass.set("forward", program, inputs);
            mesh::draw_listed(pass, frame, alike);
        }
    };
    let depth = Some(&nearest_depth.view);
    let attachments = Attachments { depth, clear: true, ..Default::default() };
    let raster = Raster { depth: Some((CompareFunction::Greater, true)), ..Default::default() };
    draw_all(&mut recorder.render("transparent depth", attachments), "depth_only", raster, None);

    let attachments =
        Attachments { colors: &nearest, depth, read_only_depth: true, ..Default::default() };
    let raster = blending([None; 3], CompareFunction::Equal);
    draw_all(
        &mut recorder.render("nearest transparent", attachments),
        "nearest",
        raster,
        Some(NEAREST_TAPS),
    );

    let cleared: Vec<_> =
        ["cleared_light", "cleared_opacity", "cleared_bend"].into_iter().zip(&farther).collect();
    let [width, height] = frame.size.map(|side| side.div_ceil(8));
    recorder.compute("farther clear", "transparency").dispatch(
        Program::compute("clear_farther"),
        &[&veils, &cleared],
        [width, height, 1],
    );
    let depth = Some(&surfaces.facets.depth.view);
    let attachments = Attachments { colors: &farther, depth, ..attachments };
    let blends = [BlendFactor::One, BlendFactor::OneMinusSrc, BlendFactor::One].map(Some);
    let raster = blending(blends, CompareFunction::GreaterEqual);
    draw_all(
        &mut recorder.render("farther transparent", attachments),
        "farther",
        raster,
        Some(FARTHER_TAPS),
    );
    veils
}

/// Each target adds to what it holds, times a factor, or with none replaces it.
fn blending(factors: [Option<BlendFactor>; 3], test: CompareFunction) -> Raster {
    let target = |factor: Option<BlendFactor>| {
        let blend = factor.map(|dst_factor| {
            let operation = BlendOperation::Add;
            let color = BlendComponent { src_factor: BlendFactor::One, dst_factor, operation };
            BlendState { color, alpha: color }
        });
        Some(wgpu::ColorTargetState { blend, ..Target::COLOR.into() })
    };
    Raster { depth: Some((test, false)), targets: factors.map(target).into(), ..Default::default() }
}

/// A copy of the lit scene, with the mips that rough glass needs.
pub(super) fn copy_scene(
    recorder: &mut Recorder,
    frame: &Frame,
    veils: &Veils,
    light: &Target,
) -> Target {
    let behind = recorder.pyramid("behind glass", frame.size);
    recorder.copy_target("scene copy", light, &behind);
    if veils.is_refracting == Some(true) {
        let mut pass = recorder.compute("scene blur", "transparency");
        for level in 1..behind.texture().mip_level_count() as usize {
            let own = vec![
                ("behind", Resource::Texture(behind.layer(level - 1).clone())),
                ("destination", Resource::Texture(behind.layer(level).clone())),
            ];
            let [width, height] = frame.size.map(|side| (side >> level).max(1).div_ceil(8));
            pass.dispatch(Program::compute("halve"), &[frame, &own], [width, height, 1]);
        }
    }
    behind
}

/// Replaces each pixel that has a transparent surface.
pub(super) fn lay_over(pass: &mut RenderPass, veils: &Veils, raster: Raster, inputs: Inputs) {
    let program =
        Program::raster("vertex", raster).with("REFRACTION", veils.is_refracting == Some(true));
    pass.set("transparency", program, inputs);
    pass.draw_strips(4, 0..1);
}
