//! Turns an object's parts into what the GPU draws: one posed, bounded instance for each.

use glam::{Mat4, Vec3, Vec4};

use super::bodies::Body;
use super::instances::{Instance, rows_of};
use super::material_record::bits;
use super::materials::{MaterialState, ResidentMaterial, SOLID_ALPHA};
use super::paint_record::is_painted;
use super::{Batch, Content, DrawState, Kind, Overlay, Preparation};
use crate::asset::{Geometry, RestPlace};
use crate::error::Error;
use crate::gpu::Gpu;
use crate::scene::{Bounds, Object, Part};

/// All that the GPU needs of one object.
#[derive(Default)]
pub(super) struct PreparedObject {
    pub parts: Vec<PreparedPart>,
    /// The joints and morph weights that the parts read.
    pub pose: Vec<Vec4>,
}

pub(super) struct PreparedPart {
    /// Its `pose` counts from the start of the object's.
    pub instance: Instance,
    pub batch: Batch,
    pub bounds: Bounds,
    /// The most metres in one of the mesh's units.
    pub scale: f32,
}

impl PreparedPart {
    /// One NaN on screen would spread to every pixel through bloom and anti-aliasing.
    pub fn is_drawable(&self) -> bool {
        self.bounds.size().is_finite() && self.bounds.size() != Vec3::ZERO || self.is_lone_point()
    }

    fn is_lone_point(&self) -> bool {
        self.batch.levels[0].index_count == 1 && self.bounds.center().is_finite()
    }
}

/// A blended material whose alpha is full everywhere is opaque, with all that follows: it hides
/// itself, casts shadows and takes decals.
pub(crate) fn material_state(
    material: &ResidentMaterial,
    object: &Object,
    geometry: &Geometry,
) -> MaterialState {
    let is_solid = || {
        material.is_solid
            && object.tint.0.w >= SOLID_ALPHA
            && geometry.colors.iter().all(|color| color.w >= SOLID_ALPHA)
    };
    MaterialState { blended: material.state.blended && !is_solid(), ..material.state }
}

/// Uploads the meshes and materials that the GPU does not have yet.
pub(super) fn prepare(
    gpu: &Gpu,
    content: &mut Content,
    object: &Object,
    preparation: Preparation,
) -> Result<PreparedObject, Error> {
    if preparation.levels {
        object.model.make_levels();
    }
    let mut prepared = PreparedObject::default();
    for node in object.posed_nodes() {
        let first_joint = prepared.pose.len();
        prepared.pose.extend(node.joints.iter().flat_map(|&joint| rows_of(joint)));
        let first_weight = prepared.pose.len();
        let morphs = object.parts(&node).map(|part| part.primitive.geometry.morphs.len()).max();
        let weight = |morph| Vec4::splat(node.morph_weights.get(morph).copied().unwrap_or(0.0));
        prepared.pose.extend((0..morphs.unwrap_or(0)).map(weight));

        for part in object.parts(&node) {
            let geometry = &part.primitive.geometry;
            let mesh = content.meshes.get(gpu, geometry, preparation.levels)?;
            let material = object.material(part.primitive.material);
            let is_outline = content.outlines.is_outline(geometry, material);
            let kind = match (object.casts_shadows && !is_outline, object.dynamic) {
                (false, _) => Kind::Shadowless,
                (true, false) => Kind::Static,
                (true, true) => Kind::Dynamic,
            };
            let mut pose = if part.joints.is_empty() { first_weight } else { first_joint };
            if is_painted(material) {
                let body = content.bodies.get(gpu, &object.model, material.wear > 0.0)?;
                prepared.pose.extend(rest_pose(object, &part, &body));
                let shared = pose..first_weight + geometry.morphs.len();
                pose = prepared.pose.len();
                prepared.pose.extend_from_within(shared);
            }
            let material =
                content.materials.get(gpu, &mut content.textures, material, preparation)?;
            let instance = Instance {
                rows: rows_of(part.transform),
                tint: object.tint.0,
                flash: object.flash.0,
                material: material.id,
                flags: bits([object.receives_decals, object.dynamic]),
                pose: pose as u32,
                joint_count: part.joints.len() as u32,
                morph_count: geometry.morphs.len() as u32,
                deformation: mesh.deformations.start,
                first_vertex: mesh.vertices.start,
                ..Default::default()
            };
            let state = DrawState {
                kind,
                topology: geometry.topology,
                deformed: part.is_deformed(),
                mirrored: part.is_mirrored(),
                material: material_state(material, object, geometry),
                overlay: overlay(object, geometry),
            };
            let levels = if preparation.levels { &mesh.levels } else { &mesh.whole };
            let batch = Batch { state, levels: levels.clone() };
            let bounds = part.local_bounds().transformed(part.transform);
            let by_joints = part.joints.iter().map(greatest_scale).reduce(f32::max);
            let scale = greatest_scale(&part.transform) * by_joints.unwrap_or(1.0);
            prepared.parts.push(PreparedPart { instance, batch, bounds, scale });
        }
    }
    Ok(prepared)
}

/// What lies before a painted part's own pose, as `rest_of` in `shaders/common/mesh.wgsl` reads it.
fn rest_pose(object: &Object, part: &Part, body: &Body) -> Vec<Vec4> {
    let geometry = &part.primitive.geometry;
    let rest = RestPlace::of(&object.model, part.node_index(), geometry, &body.model_from_nodes);
    let mut words = rows_of(rest.transform).to_vec();
    words.push(Vec4::new(body.length, body.ridges.start as f32, body.ridges.end as f32, 0.0));
    words.extend(rest.joints.into_iter().flat_map(rows_of));
    words.extend(geometry.morphs.iter().map(|_| Vec4::ZERO));
    words
}

/// A dynamic object may flash at any moment, and must not then wait for a pipeline.
fn overlay(object: &Object, geometry: &Geometry) -> Overlay {
    if object.dynamic || object.flash.0.w != 0.0 {
        Overlay::Flash
    } else if object.tint.0 != Vec4::ONE || !geometry.colors.is_empty() {
        Overlay::Tint
    } else {
        Overlay::None
    }
}

fn greatest_scale(transform: &Mat4) -> f32 {
    let axes = [transform.x_axis, transform.y_axis, transform.z_axis];
    Vec3::from(axes.map(|axis| axis.truncate().length_squared())).max_element().sqrt()
}
