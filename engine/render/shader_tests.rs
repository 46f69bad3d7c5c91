//! Checks on every shader that need no GPU: it is valid, it translates for each back end, and Rust
//! agrees with it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use naga::back::{hlsl, msl, pipeline_constants, spv};

use super::passes::*;
use super::resident::{self, batches, instances, material_record};
use super::{Pass, Shader, Stage, rays};
use crate::gpu::{GpuStruct, Layout};
use crate::wgsl::{Module, ShaderRoot};

const LAYOUTS: &[Layout] = &[
    batches::BatchRecord::LAYOUT,
    bloom::BloomUniform::LAYOUT,
    blur::BlurUniform::LAYOUT,
    camera::ViewUniform::LAYOUT,
    casters::CasterUniform::LAYOUT,
    clusters::ClusterUniform::LAYOUT,
    clusters::Lamp::LAYOUT,
    cull::CullList::LAYOUT,
    cull::CullUniform::LAYOUT,
    cull::IndirectDraw::LAYOUT,
    custom::FerritePass::LAYOUT,
    denoise::DenoiseUniform::LAYOUT,
    depth_pyramid::PyramidUniform::LAYOUT,
    detail::Tolerance::LAYOUT,
    environment::SkyUniform::LAYOUT,
    inspect::InspectUniform::LAYOUT,
    instances::Cullable::LAYOUT,
    instances::Instance::LAYOUT,
    material_record::Finish::LAYOUT,
    material_record::Glass::LAYOUT,
    material_record::LayersRecord::LAYOUT,
    material_record::MapRecord::LAYOUT,
    material_record::MaterialRecord::LAYOUT,
    occlusion::OcclusionUniform::LAYOUT,
    resident::paint_record::PaintRecord::LAYOUT,
    particles::ParticleRecord::LAYOUT,
    probe_grids::ProbeGrid::LAYOUT,
    probes::BakeUniform::LAYOUT,
    probes::Probe::LAYOUT,
    probes::ProbesUniform::LAYOUT,
    quads::FerriteQuad::LAYOUT,
    ray_inputs::RaysUniform::LAYOUT,
    rays::RayInstance::LAYOUT,
    rays::atlas::RayMap::LAYOUT,
    readable::FerriteCamera::LAYOUT,
    reference::ReferenceUniform::LAYOUT,
    reflections::ReflectionsUniform::LAYOUT,
    resident::decals::DecalRecord::LAYOUT,
    resident::meshes::LevelRecord::LAYOUT,
    shadow_atlas::ShadowTile::LAYOUT,
    shadows::Cascade::LAYOUT,
    shadows::ShadowUniform::LAYOUT,
    shafts::ShaftsUniform::LAYOUT,
    show::ShowUniform::LAYOUT,
    sky_lights::SkyLight::LAYOUT,
    taa::TemporalUniform::LAYOUT,
    tone_map::ToneUniform::LAYOUT,
];

const READS_ALL: &str = "
    fn effect(pixel: Pixel) -> vec4f {
        let uv = ferrite_project(ferrite_position(pixel.uv)).xy - ferrite_motion(pixel.uv);
        let color = ferrite_albedo(uv) + ferrite_emission(uv) + ferrite_normal(uv);
        let finish = ferrite_roughness(uv) + ferrite_metalness(uv);
        return source(uv) + ferrite_light(uv) + vec4f(color + ferrite_camera_position(), finish);
    }

    @compute @workgroup_size(8, 8)
    fn main(@builtin(global_invocation_id) id: vec3u) {
        ferrite_store(id.xy, effect(ferrite_pixel(id.xy)));
    }";

/// Every pass and every effect.
pub(super) fn modules() -> Vec<Arc<Module>> {
    let root = ShaderRoot::from_env();
    let module = |&(path, text): &(&str, &str)| match path {
        // These two are whole only with a user's function.
        "passes/quads.wgsl" => None,
        "passes/full_screen.wgsl" => {
            let pass = Pass::new(Stage::BeforeToneMap, "reads_all.wgsl", READS_ALL).unwrap();
            Some(pass.shader.compiled().module.clone())
        }
        _ if path.starts_with("effects/") => {
            Some(Shader::new(path, text).unwrap().compiled().module.clone())
        }
        _ if path.starts_with("locker/") => {
            let pass = Pass::new(Stage::AfterToneMap, path, text).unwrap();
            Some(pass.shader.compiled().module.clone())
        }
        _ if path.starts_with("passes/") => {
            let source = root.source(path.trim_end_matches(".wgsl")).unwrap();
            Some(Arc::new(Module::build(&root, vec![source]).unwrap()))
        }
        _ => None,
    };
    ferrite_shaders::FILES.iter().filter_map(module).collect()
}

#[test]
fn every_file_is_part_of_a_valid_module() {
    let used: Vec<_> = modules()
        .iter()
        .flat_map(|module| module.sources.clone())
        .map(|source| source.name.replace('\\', "/"))
        .collect();
    for (path, _) in ferrite_shaders::FILES {
        assert!(used.iter().any(|name| name.ends_with(path)), "nothing imports {path}");
    }
}

#[test]
fn every_entry_point_translates_to_spirv_hlsl_and_msl() {
    for module in modules() {
        assert!(!module.ir.entry_points.is_empty(), "{} has no entry point", module.name());
        for entry in &module.ir.entry_points {
            let name = format!("{} ({})", module.name(), entry.name);
            let only = Some((entry.stage, entry.name.as_str()));
            let (ir, info) = pipeline_constants::process_overrides(
                &module.ir,
                &module.info,
                only,
                &Default::default(),
            )
            .expect(&name);

            assert!(
                spv::write_vec(&ir, &info, &spv::Options::default(), None).expect(&name).len() > 5
            );

            let mut text = String::new();
            let options = hlsl::Options::default();
            let pipeline = hlsl::PipelineOptions::default();
            let written = hlsl::Writer::new(&mut text, &options, &pipeline)
                .write(&ir, &info, None)
                .expect(&name);
            assert!(
                written.entry_point_names.iter().all(Result::is_ok),
                "{name}: {:?}",
                written.entry_point_names
            );

            let options = msl::Options { lang_version: (2, 3), ..Default::default() };
            let (_, written) =
                msl::write_string(&ir, &info, &options, &Default::default()).expect(&name);
            assert!(
                written.entry_point_names.iter().all(Result::is_ok),
                "{name}: {:?}",
                written.entry_point_names
            );
        }
    }
}

/// A browser's compiler is stricter than naga, so `tools/platforms` gives it these.
#[test]
#[ignore = "it writes to the folder that FERRITE_MODULES names"]
fn write_every_module_for_a_browser() {
    let folder = std::path::PathBuf::from(std::env::var_os("FERRITE_MODULES").unwrap());
    for (number, module) in modules().iter().enumerate() {
        let file = folder.join(format!("{number}-{}.wgsl", module.stem()));
        crate::asset::write_atomically(file, crate::gpu::for_a_browser(module)).unwrap();
    }
}

type Members = Vec<(String, usize, usize)>;

/// Adds the size and members of each struct within a type.
fn collect_structs(
    ir: &naga::Module,
    kind: naga::Handle<naga::Type>,
    found: &mut BTreeMap<String, (usize, Members)>,
) {
    match &ir.types[kind].inner {
        naga::TypeInner::Array { base, .. } => collect_structs(ir, *base, found),
        naga::TypeInner::Struct { members, span } => {
            members.iter().for_each(|member| collect_structs(ir, member.ty, found));
            let size =
                |member: &naga::StructMember| ir.types[member.ty].inner.size(ir.to_ctx()) as usize;
            let members = members
                .iter()
                .map(|member| (member.name.clone().unwrap(), member.offset as usize, size(member)));
            found.insert(ir.types[kind].name.clone().unwrap(), (*span as usize, members.collect()));
        }
        _ => {}
    }
}

#[test]
fn rust_and_wgsl_agree_on_every_bound_struct() {
    let mut in_wgsl = BTreeMap::new();
    for module in modules() {
        let bound =
            module.ir.global_variables.iter().filter(|(_, global)| global.binding.is_some());
        bound.for_each(|(_, global)| collect_structs(&module.ir, global.ty, &mut in_wgsl));
    }
    // Only the GPU reads and writes it, so Rust needs its size alone.
    assert_eq!(in_wgsl.remove("ProbeProgress").unwrap().0, probes::PROGRESS_BYTES);
    // The locker sets its passes' values by name.
    in_wgsl.remove("Parameters");
    let names: BTreeSet<_> = LAYOUTS.iter().map(|layout| layout.name).collect();
    assert_eq!(names, in_wgsl.keys().map(String::as_str).collect());
    for layout in LAYOUTS {
        let fields = layout.fields.iter().filter(|field| !field.name.starts_with('_'));
        let members = fields.map(|field| (field.name.to_owned(), field.offset, field.size));
        let in_rust = (layout.size, members.collect());
        assert_eq!(in_rust, in_wgsl[layout.name], "{}", layout.name);
    }
}

/// WebGPU promises no more than this to one stage.
#[test]
fn no_entry_point_binds_more_than_every_adapter_allows() {
    use naga::{AddressSpace, ImageClass, TypeInner};
    for module in modules() {
        for entry in &module.ir.entry_points {
            let mut counts = BTreeMap::new();
            for bound in module.bindings(&[&entry.name]) {
                let kind_and_limit = match (bound.kind, module.resource(bound.name).unwrap().space)
                {
                    (TypeInner::Image { class: ImageClass::Storage { .. }, .. }, _) => {
                        ("storage textures", 4)
                    }
                    (TypeInner::Image { .. }, _) => ("textures", 16),
                    (TypeInner::Sampler { .. }, _) => ("samplers", 16),
                    (_, AddressSpace::Uniform) => ("uniforms", 12),
                    _ => ("storage buffers", 8),
                };
                *counts.entry(kind_and_limit).or_insert(0) += 1;
            }
            for ((kind, limit), count) in counts {
                assert!(count <= limit, "{} ({}): {count} {kind}", module.name(), entry.name);
            }
        }
    }
}
