//! Every mesh in one set of buffers, so that one indirect call can draw any number of them.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use wgpu::{BufferUsages as Usage, VertexBufferLayout, VertexStepMode, vertex_attr_array};

use crate::asset::Geometry;
use crate::error::Error;
use crate::gpu::{Gpu, Heap, Residents, key_of};

/// Positions lie apart from the other attributes, because they are all that most shadow casters
/// read.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct Attributes {
    normal: [i16; 4],
    tangent: [i16; 4],
    uvs: [Vec2; 2],
    color: [u16; 4],
}

/// The instance's index, the position, and the other attributes.
pub(crate) const VERTEX_BUFFERS: &[Option<VertexBufferLayout>] = &[
    Some(VertexBufferLayout {
        array_stride: 4,
        step_mode: VertexStepMode::Instance,
        attributes: &vertex_attr_array![0 => Uint32],
    }),
    Some(VertexBufferLayout {
        array_stride: 12,
        step_mode: VertexStepMode::Vertex,
        attributes: &vertex_attr_array![1 => Float32x3],
    }),
    Some(VertexBufferLayout {
        array_stride: size_of::<Attributes>() as u64,
        step_mode: VertexStepMode::Vertex,
        attributes: &vertex_attr_array![
            2 => Snorm16x4,
            3 => Snorm16x4,
            4 => Float32x4,
            5 => Unorm16x4,
        ],
    }),
];

/// Where one geometry lies in the buffers.
#[derive(Clone)]
pub(crate) struct MeshRanges {
    pub vertices: Range<u32>,
    pub indices: Range<u32>,
    pub deformations: Range<u32>,
}

pub(crate) struct Meshes {
    resident: Residents<Geometry, MeshRanges>,
    /// These two are always given the same ranges.
    pub positions: Heap<Vec3>,
    pub attributes: Heap<Attributes>,
    pub indices: Heap<u32>,
    pub deformations: Heap<Vec4>,
}

impl Meshes {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            resident: Residents::default(),
            positions: Heap::new(gpu, "vertex positions", Usage::VERTEX),
            attributes: Heap::new(gpu, "vertex attributes", Usage::VERTEX),
            indices: Heap::new(gpu, "indices", Usage::INDEX),
            deformations: Heap::new(gpu, "skin weights and morphs", Usage::STORAGE),
        }
    }

    pub fn get(&mut self, gpu: &Gpu, geometry: &Arc<Geometry>) -> Result<MeshRanges, Error> {
        if let Some(mesh) = self.resident.get(key_of(geometry)) {
            return Ok(mesh.clone());
        }
        let count = geometry.positions.len();
        let deformed =
            if geometry.joints.is_empty() && geometry.morphs.is_empty() { 0 } else { count };
        self.positions.reserve(gpu, count)?;
        self.attributes.reserve(gpu, count)?;
        self.indices.reserve(gpu, geometry.indices.len())?;
        self.deformations.reserve(gpu, deformed * 2 * (1 + geometry.morphs.len()))?;

        let vertices = self.positions.add(gpu, &geometry.positions);
        self.attributes
            .add(gpu, &(0..count).map(|vertex| attributes(geometry, vertex)).collect::<Vec<_>>());
        // Offset here, because back ends disagree on whether a draw's base vertex counts in
        // `vertex_index`.
        let indices: Vec<_> = geometry.indices.iter().map(|index| index + vertices.start).collect();
        let deformations: Vec<_> =
            (0..deformed).flat_map(|vertex| deformation(geometry, vertex)).collect();
        let mesh = MeshRanges {
            vertices,
            indices: self.indices.add(gpu, &indices),
            deformations: self.deformations.add(gpu, &deformations),
        };
        Ok(self.resident.get_or_insert(geometry, || mesh).clone())
    }

    pub fn sweep(&mut self) {
        for mesh in self.resident.sweep() {
            self.positions.remove(mesh.vertices.clone());
            self.attributes.remove(mesh.vertices);
            self.indices.remove(mesh.indices);
            self.deformations.remove(mesh.deformations);
        }
    }
}

fn at<T: Copy + Default>(values: &[T], vertex: usize) -> T {
    values.get(vertex).copied().unwrap_or_default()
}

pub(crate) fn attributes(geometry: &Geometry, vertex: usize) -> Attributes {
    turned_attributes(
        geometry,
        vertex,
        at(&geometry.normals, vertex),
        at(&geometry.tangents, vertex),
    )
}

/// With another normal and tangent than the geometry's.
pub(crate) fn turned_attributes(
    geometry: &Geometry,
    vertex: usize,
    normal: Vec3,
    tangent: Vec4,
) -> Attributes {
    let signed = |vector: Vec4| (vector * 32_767.0).round().to_array().map(|value| value as i16);
    let color = geometry.colors.get(vertex).copied().unwrap_or(Vec4::ONE);
    Attributes {
        normal: signed(normal.extend(0.0)),
        tangent: signed(tangent),
        uvs: [at(&geometry.uvs[0], vertex), at(&geometry.uvs[1], vertex)],
        color: (color * 65_535.0 + 0.5).to_array().map(|value| value as u16),
    }
}

/// As `Instance::deformation` describes it in the shader.
fn deformation(geometry: &Geometry, vertex: usize) -> impl Iterator<Item = Vec4> {
    let joints = at(&geometry.joints, vertex);
    let weights = at(&geometry.weights, vertex);
    let mut order = [0, 1, 2, 3];
    order.sort_by(|&a, &b| weights[b].total_cmp(&weights[a]));
    let skin = [order.map(|slot| f32::from(joints[slot])), order.map(|slot| weights[slot])]
        .map(Vec4::from);
    let morphs = geometry
        .morphs
        .iter()
        .flat_map(move |morph| [at(&morph.positions, vertex), at(&morph.normals, vertex)]);
    skin.into_iter().chain(morphs.map(|offset| offset.extend(0.0)))
}
