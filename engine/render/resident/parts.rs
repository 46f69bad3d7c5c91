//! Takes an object apart into what the GPU draws: one posed, bounded instance for each primitive.

use glam::{Mat4, Vec3, Vec4};

use super::instances::{Instance, rows_of};
use super::{Batch, Content, DrawState, Kind};
use crate::gpu::Gpu;
use crate::render::Error;
use crate::scene::{Bounds, Object};

pub(super) struct Part {
    /// Its `pose` counts from the start of the object's.
    pub instance: Instance,
    pub batch: Batch,
    pub bounds: Bounds,
}

impl Part {
    /// One NaN on screen would spread to every pixel through bloom and anti-aliasing.
    pub fn is_drawable(&self) -> bool {
        self.bounds.size().is_finite() && self.bounds.size() != Vec3::ZERO || self.is_lone_point()
    }

    fn is_lone_point(&self) -> bool {
        self.batch.index_count == 1 && self.bounds.center().is_finite()
    }
}

/// The parts, and the joints and morph weights that they read.
pub(super) fn parts_of(
    gpu: &Gpu,
    content: &mut Content,
    object: &Object,
) -> Result<(Vec<Part>, Vec<Vec4>), Error> {
    let model = &object.model;
    let pose = object.pose();
    let model_from_node = pose.model_from_nodes(model);
    let kind = match (object.casts_shadows, object.dynamic) {
        (false, _) => Kind::Shadowless,
        (true, false) => Kind::Static,
        (true, true) => Kind::Dynamic,
    };
    let mut parts = Vec::new();
    let mut pose_data = Vec::new();
    for (index, node) in
        model.nodes.iter().enumerate().filter(|(_, node)| !node.primitives.is_empty())
    {
        let joints = model.joint_matrices(node, &model_from_node);
        let weights = pose.morph_weights(index);
        let first_joint = pose_data.len();
        pose_data.extend(joints.iter().flat_map(|&joint| rows_of(joint)));
        let first_weight = pose_data.len();
        let morph_count = node
            .primitives
            .iter()
            .map(|primitive| primitive.geometry.morphs.len())
            .max()
            .unwrap_or(0);
        pose_data.extend(
            (0..morph_count).map(|morph| Vec4::splat(weights.get(morph).copied().unwrap_or(0.0))),
        );

        for primitive in &node.primitives {
            let geometry = &primitive.geometry;
            let mesh = content.meshes.get(gpu, geometry)?;
            let (material, state) = content.materials.get(
                gpu,
                &mut content.textures,
                object.material(primitive.material),
            )?;
            let joints = if geometry.joints.is_empty() { &[][..] } else { &joints };
            let transform = if joints.is_empty() {
                object.transform * model_from_node[index]
            } else {
                object.transform
            };
            let morph_reach = mesh
                .morph_reach
                .iter()
                .zip(weights)
                .map(|(&reach, weight)| reach * weight.abs())
                .sum();
            let state = DrawState {
                kind,
                topology: geometry.topology,
                deformed: !joints.is_empty() || !geometry.morphs.is_empty(),
                mirrored: (transform * joints.first().unwrap_or(&Mat4::IDENTITY)).determinant()
                    < 0.0,
                material: state,
            };
            parts.push(Part {
                instance: Instance {
                    rows: rows_of(transform),
                    tint: object.tint.0,
                    flash: object.flash.0,
                    material,
                    receives_decals: object.receives_decals.into(),
                    pose: if joints.is_empty() { first_weight } else { first_joint } as u32,
                    joint_count: joints.len() as u32,
                    morph_count: geometry.morphs.len() as u32,
                    deformation: mesh.deformations.start,
                    first_vertex: mesh.vertices.start,
                    ..Default::default()
                },
                batch: Batch {
                    state,
                    first_index: mesh.indices.start,
                    index_count: mesh.indices.len() as u32,
                },
                bounds: posed_bounds(geometry.bounds, morph_reach, joints).transformed(transform),
            });
        }
    }
    Ok((parts, pose_data))
}

/// A skinned vertex is a blend of where its joints would put it, so it stays within the box around
/// all of those.
fn posed_bounds(rest: Bounds, morph_reach: Vec3, joints: &[Mat4]) -> Bounds {
    let morphed = Bounds { min: rest.min - morph_reach, max: rest.max + morph_reach };
    joints.iter().map(|&joint| morphed.transformed(joint)).reduce(Bounds::union).unwrap_or(morphed)
}
