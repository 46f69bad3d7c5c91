//! Draws shadow casters, into a cascade or a tile of the atlas.

use glam::{DMat4, DVec2, DVec3, Mat4, Vec3};

use super::lists::{self, Draw};
use super::{Frame, mesh};
use crate::bounds::Bounds;
use crate::gpu::{Program, Raster, RenderPass, Resource, gpu_struct};
use crate::render::resident::instances::Cullable;
use crate::render::resident::{DrawState, Kind, VERTEX_BUFFERS};

pub(super) const STATIC: u32 = Kind::Static as u32;
pub(super) const DYNAMIC: u32 = Kind::Dynamic as u32;

gpu_struct!(CasterUniform { clip_from_origin: Mat4, origin: Vec3, _padding: f32 });

/// Whether this view draws it into shadow maps, as one of those kinds.
pub(super) fn casts(frame: &Frame, cullable: &Cullable, kinds: u32) -> bool {
    cullable.kind & kinds != 0
        && cullable.layers & frame.view.layers != 0
        && (cullable.is_opaque() || frame.settings.transparency.shadows)
}

/// The instances that this view draws as moving casters.
pub(super) fn dynamic(frame: &Frame) -> impl Iterator<Item = u32> {
    let instances = frame.instances;
    let all = instances.dynamic_casters.iter();
    all.copied().filter(|&at| casts(frame, &instances.cullables[at as usize], DYNAMIC))
}

/// Whether a still caster that `matters` has come or gone since `edit_count` was read.
pub(super) fn were_edited(
    frame: &Frame,
    edit_count: usize,
    matters: impl Fn(Bounds) -> bool,
) -> bool {
    let counts = |edit: &Cullable| casts(frame, edit, STATIC) && matters(edit.bounds());
    frame.instances.edits_since(edit_count).is_none_or(|mut edits| edits.any(counts))
}

/// To the texture coordinates of a square with this top left corner and side.
pub(super) fn map_from_clip(corner: DVec2, side: f64) -> DMat4 {
    DMat4::from_translation((corner + side / 2.0).extend(0.0))
        * DMat4::from_scale(DVec3::new(side / 2.0, -side / 2.0, 1.0))
}

/// `instances` holds the [`Lists`](lists::Lists) that `draws` came from.
pub(super) fn draw(
    pass: &mut RenderPass,
    frame: &Frame,
    caster: &Resource,
    instances: &wgpu::Buffer,
    draws: &[Draw],
) {
    mesh::set_buffers(pass, frame, instances);
    for (state, alike) in lists::by_state(draws) {
        set(pass, frame, caster, state);
        for draw in alike {
            pass.draw_indexed(draw.indices.clone(), draw.instances.clone());
        }
    }
}

/// Empties what the viewport and the scissor leave of the map.
pub(super) fn clear(pass: &mut RenderPass, caster: &Resource) {
    let raster = Raster {
        fragment: None,
        targets: Vec::new(),
        depth: Some((wgpu::CompareFunction::Always, true)),
        ..Raster::quads("", None)
    };
    pass.set("shadows", Program::raster("clearing_vertex", raster), &[&("caster", caster.clone())]);
    pass.draw_strips(4, 0..1);
}

/// Both sides cast, so that planes and open meshes have shadows.
pub(super) fn set(pass: &mut RenderPass, frame: &Frame, caster: &Resource, state: &DrawState) {
    let primitive = wgpu::PrimitiveState {
        cull_mode: None,
        ..mesh::primitive(&DrawState { mirrored: false, ..*state })
    };
    let raster = Raster {
        primitive,
        depth: Some((wgpu::CompareFunction::Greater, true)),
        ..Default::default()
    };
    let material = &state.material;
    let (program, maps) = if material.masked || material.blended {
        let raster =
            Raster { fragment: Some("masked_fragment"), buffers: VERTEX_BUFFERS, ..raster };
        // Only glass reads more than the albedo.
        let read = if material.glass { material.filled } else { material.filled & 1 };
        let program = Program::raster("masked_vertex", raster)
            .with("MAPS", read)
            .with("GIVES_GRADIENTS", frame.is_software)
            .with("TRANSPARENT", material.blended);
        (program, mesh::maps(pass.gpu(), frame, state))
    } else {
        let raster = Raster { buffers: &VERTEX_BUFFERS[..2], ..raster };
        (Program::raster("solid_vertex", raster), Vec::new())
    };
    let program = program.with("DEFORMED", state.deformed);
    pass.set("shadows", program, &[frame, &("caster", caster.clone()), &maps]);
}
