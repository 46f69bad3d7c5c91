//! Draws shadow casters, into a cascade or a tile of the atlas.

use std::ops::Range;

use glam::{DMat4, DVec2, DVec3, Mat4, Vec3};

use super::{Frame, mesh};
use crate::bounds::Bounds;
use crate::gpu::{Program, Raster, RenderPass, Resource, gpu_struct};
use crate::render::resident::instances::Cullable;
use crate::render::resident::{Batch, DrawState, Kind, VERTEX_BUFFERS};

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
    let blended = frame.settings.transparency.shadows.then(|| instances.blended.keys());
    let all = instances.dynamic_casters.iter().chain(blended.into_iter().flatten());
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

/// Casters that were culled on the CPU, for any number of maps.
#[derive(Default)]
pub(super) struct Lists {
    pub instances: Vec<u32>,
}

/// One map's: a draw for each batch.
pub(super) type Draws = Vec<(Batch, Range<u32>)>;

impl Lists {
    pub fn add(&mut self, frame: &Frame, instances: impl Iterator<Item = u32>) -> Draws {
        let with_batch = |at| Some((frame.instances.batch_of(at)?, at));
        let mut sorted: Vec<_> = instances.filter_map(with_batch).collect();
        sorted.sort_unstable();
        let draws = sorted.chunk_by(|a, b| a.0 == b.0).map(|alike| {
            let first = self.instances.len() as u32;
            self.instances.extend(alike.iter().map(|&(_, at)| at));
            (alike[0].0, first..self.instances.len() as u32)
        });
        draws.collect()
    }
}

/// `instances` holds the [`Lists`] that `draws` came from.
pub(super) fn draw(
    pass: &mut RenderPass,
    frame: &Frame,
    caster: &Resource,
    instances: &wgpu::Buffer,
    draws: &Draws,
) {
    mesh::set_buffers(pass, frame, instances);
    for alike in draws.chunk_by(|a, b| a.0.state == b.0.state) {
        set(pass, frame, caster, &alike[0].0.state);
        for (batch, instances) in alike {
            pass.draw_indexed(batch.indices(), instances.clone());
        }
    }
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
            .with("TRANSPARENT", material.blended);
        (program, mesh::maps(pass.gpu(), frame, state))
    } else {
        let raster = Raster { buffers: &VERTEX_BUFFERS[..2], ..raster };
        (Program::raster("solid_vertex", raster), Vec::new())
    };
    let program = program.with("DEFORMED", state.deformed);
    pass.set("shadows", program, &[frame, &("caster", caster.clone()), &maps]);
}
