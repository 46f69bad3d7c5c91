//! Every mesh in one set of buffers, so that one indirect call can draw any number of them.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use wgpu::{BufferUsages as Usage, VertexBufferLayout, VertexStepMode, vertex_attr_array};

use crate::asset::Geometry;
use crate::error::Error;
use crate::gpu::{Gpu, Heap, Residents, gpu_struct, key_of};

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

gpu_struct!(LevelRecord { first_index: u32, index_count: u32, error: f32 });

impl LevelRecord {
    fn new(indices: Range<u32>, error: f32) -> Self {
        Self { first_index: indices.start, index_count: indices.len() as u32, error }
    }

    pub fn indices(&self) -> Range<u32> {
        self.first_index..self.first_index + self.index_count
    }
}

/// A whole mesh, then any coarser levels of it.
#[derive(Clone)]
pub(crate) struct Levels(Arc<[LevelRecord]>);

impl std::ops::Deref for Levels {
    type Target = [LevelRecord];

    fn deref(&self) -> &[LevelRecord] {
        &self.0
    }
}

impl Ord for Levels {
    fn cmp(&self, other: &Self) -> Ordering {
        bytemuck::cast_slice::<_, u32>(self).cmp(bytemuck::cast_slice(other))
    }
}

impl PartialOrd for Levels {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Levels {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Levels {}

/// Where one geometry lies in the buffers.
pub(crate) struct MeshRanges {
    pub vertices: Range<u32>,
    pub deformations: Range<u32>,
    /// The mesh alone.
    pub whole: Levels,
    /// With the coarser ones that have been asked for.
    pub levels: Levels,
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

    /// `with_levels` also uploads whatever levels of detail the geometry has by now.
    pub fn get(
        &mut self,
        gpu: &Gpu,
        geometry: &Arc<Geometry>,
        with_levels: bool,
    ) -> Result<&MeshRanges, Error> {
        if self.resident.get(key_of(geometry)).is_none() {
            let added = self.add(gpu, geometry)?;
            self.resident.get_or_insert(geometry, || added);
        }
        let mesh = self.resident.get_mut(key_of(geometry)).expect("it has just been added");
        let coarser = geometry.levels();
        if with_levels && mesh.levels.len() <= coarser.len() {
            self.indices.reserve(gpu, coarser.iter().map(|level| level.indices.len()).sum())?;
            let coarser = coarser.iter().map(|level| {
                let indices = offset(&level.indices, mesh.vertices.start);
                LevelRecord::new(self.indices.add(gpu, &indices), level.error)
            });
            mesh.levels = Levels(mesh.whole.iter().copied().chain(coarser).collect());
        }
        Ok(mesh)
    }

    fn add(&mut self, gpu: &Gpu, geometry: &Geometry) -> Result<MeshRanges, Error> {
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
        let indices = self.indices.add(gpu, &offset(&geometry.indices, vertices.start));
        let whole = Levels([LevelRecord::new(indices, 0.0)].into());
        let deformations: Vec<_> =
            (0..deformed).flat_map(|vertex| deformation(geometry, vertex)).collect();
        let deformations = self.deformations.add(gpu, &deformations);
        Ok(MeshRanges { vertices, deformations, levels: whole.clone(), whole })
    }

    pub fn sweep(&mut self) {
        for mesh in self.resident.sweep() {
            self.positions.remove(mesh.vertices.clone());
            self.attributes.remove(mesh.vertices);
            mesh.levels.iter().for_each(|level| self.indices.remove(level.indices()));
            self.deformations.remove(mesh.deformations);
        }
    }
}

/// Back ends disagree on whether a draw's base vertex counts in `vertex_index`, so none is used.
fn offset(indices: &[u32], first_vertex: u32) -> Vec<u32> {
    indices.iter().map(|index| index + first_vertex).collect()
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
