//! The normals and tangents that a file leaves out, made as the specification says: flat, and by
//! MikkTSpace.

use std::collections::HashMap;

use glam::{Vec2, Vec3, Vec4};

use crate::asset::Geometry;
use crate::asset::limits::Budget;

/// What making either list may take for each index.
pub const BYTES_PER_CORNER: usize = 100;

/// Of length one, with 1 or -1 for its handedness.
pub fn unit_tangent(tangent: Vec4) -> Vec4 {
    tangent.truncate().normalize_or(Vec3::X).extend(tangent.w.signum())
}

pub fn complete(
    geometry: &mut Geometry,
    tangent_uvs: Option<u8>,
    budget: &Budget,
) -> Result<(), String> {
    // At worst, each corner becomes a vertex.
    let bytes_per_corner = BYTES_PER_CORNER + 24 * geometry.morphs.len();
    if geometry.normals.is_empty() {
        budget.spend(geometry.indices.len(), bytes_per_corner)?;
        flatten(geometry);
    }
    mend_zero_normals(geometry);
    let set = tangent_uvs.map(usize::from).filter(|&set| !geometry.uvs[set].is_empty());
    if let Some(set) = set.filter(|_| geometry.tangents.is_empty()) {
        budget.spend(geometry.indices.len(), bytes_per_corner)?;
        add_tangents(geometry, set);
    }
    Ok(())
}

fn face_normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).normalize_or_zero().cross((c - a).normalize_or_zero()).normalize_or(Vec3::Y)
}

/// Gives each triangle its own vertices and its own normal, in the rest shape and in each morph.
fn flatten(geometry: &mut Geometry) {
    let corners = std::mem::take(&mut geometry.indices);
    gather(geometry, &corners);
    geometry.indices = (0..corners.len() as u32).collect();
    let flat = |positions: &[Vec3]| -> Vec<Vec3> {
        positions.as_chunks().0.iter().flat_map(|&triangle| [face_normal(triangle); 3]).collect()
    };
    geometry.normals = flat(&geometry.positions);
    for morph in &mut geometry.morphs {
        let moved: Vec<Vec3> =
            morph.positions.iter().zip(&geometry.positions).map(|(by, from)| from + by).collect();
        morph.normals =
            flat(&moved).iter().zip(&geometry.normals).map(|(to, from)| to - from).collect();
    }
}

fn mend_zero_normals(geometry: &mut Geometry) {
    for triangle in geometry.indices.as_chunks::<3>().0 {
        for &vertex in triangle {
            if geometry.normals[vertex as usize] == Vec3::ZERO {
                geometry.normals[vertex as usize] =
                    face_normal(triangle.map(|at| geometry.positions[at as usize]));
            }
        }
    }
}

/// Splits a vertex where its corners disagree, as they do along the seam of a mirrored texture.
fn add_tangents(geometry: &mut Geometry, set: usize) {
    let tangents = vec![Vec3::X.extend(1.0); geometry.indices.len()];
    let mut corners = Corners { geometry, uvs: &geometry.uvs[set], tangents };
    // Its error type has no variants.
    let _ = bevy_mikktspace::generate_tangents(&mut corners);
    let corner_tangents = corners.tangents;

    let mut sources = Vec::new();
    let mut tangents = Vec::new();
    let mut known = HashMap::new();
    for (index, tangent) in geometry.indices.iter_mut().zip(corner_tangents) {
        *index =
            *known.entry((*index, tangent.to_array().map(f32::to_bits))).or_insert_with(|| {
                sources.push(*index);
                tangents.push(tangent);
                sources.len() as u32 - 1
            });
    }
    gather(geometry, &sources);
    geometry.tangents = tangents;
}

/// Replaces the vertices with copies of those at `sources`.
pub fn gather(geometry: &mut Geometry, sources: &[u32]) {
    fn pick<T: Copy>(list: &mut Vec<T>, sources: &[u32]) {
        if !list.is_empty() {
            *list = sources.iter().map(|&source| list[source as usize]).collect();
        }
    }
    let Geometry { positions, normals, tangents, uvs, colors, joints, weights, morphs, .. } =
        geometry;
    let offsets = morphs.iter_mut().flat_map(|morph| [&mut morph.positions, &mut morph.normals]);
    offsets.chain([positions, normals]).for_each(|list| pick(list, sources));
    [tangents, colors, weights].into_iter().for_each(|list| pick(list, sources));
    uvs.iter_mut().for_each(|list| pick(list, sources));
    pick(joints, sources);
}

struct Corners<'a> {
    geometry: &'a Geometry,
    uvs: &'a [Vec2],
    tangents: Vec<Vec4>,
}

impl Corners<'_> {
    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.geometry.indices[face * 3 + corner] as usize
    }
}

impl bevy_mikktspace::Geometry for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.tangents.len() / 3
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.geometry.positions[self.vertex(face, corner)].into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.geometry.normals[self.vertex(face, corner)].into()
    }

    /// glTF's v runs down the picture, and MikkTSpace's runs up.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let uv = self.uvs[self.vertex(face, corner)];
        [uv.x, 1.0 - uv.y]
    }

    fn set_tangent(
        &mut self,
        space: Option<bevy_mikktspace::TangentSpace>,
        face: usize,
        corner: usize,
    ) {
        let tangent = Vec4::from(space.unwrap_or_default().tangent_encoded());
        let fallback = self.geometry.normals[self.vertex(face, corner)].any_orthonormal_vector();
        let direction = space.and_then(|_| tangent.truncate().try_normalize()).unwrap_or(fallback);
        self.tangents[face * 3 + corner] = direction.extend(tangent.w);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asset::geometry::Morph;

    /// Two triangles that face +Z and share the edge x = 0, in which their texture is mirrored.
    fn butterfly() -> Geometry {
        let positions = vec![Vec3::ZERO, Vec3::Y, Vec3::X, Vec3::NEG_X];
        let uvs =
            positions.iter().map(|corner| Vec2::new(corner.x.abs(), 1.0 - corner.y)).collect();
        Geometry {
            positions,
            indices: vec![0, 2, 1, 0, 1, 3],
            uvs: [Vec::new(), uvs],
            ..Geometry::default()
        }
    }

    #[test]
    fn tangents_follow_u_and_split_at_a_mirror_so_that_green_stays_up() {
        let mut geometry = Geometry { normals: vec![Vec3::Z; 4], ..butterfly() };
        complete(&mut geometry, Some(1), &Budget::default()).unwrap();
        let corners: Vec<_> =
            geometry.indices.iter().map(|&vertex| geometry.tangents[vertex as usize]).collect();
        assert_eq!(corners, [[Vec3::X.extend(1.0); 3], [Vec3::NEG_X.extend(-1.0); 3]].concat());
        assert!(
            corners.iter().all(|tangent| Vec3::Z.cross(tangent.truncate()) * tangent.w == Vec3::Y)
        );
        assert_eq!((geometry.positions.len(), geometry.uvs[1].len()), (6, 6));
    }

    #[test]
    fn missing_normals_are_flat_in_every_morph() {
        let fold = Morph {
            positions: vec![Vec3::ZERO, Vec3::ZERO, Vec3::Z - Vec3::X, Vec3::ZERO],
            normals: Vec::new(),
        };
        let mut geometry = Geometry { morphs: vec![fold], ..butterfly() };
        complete(&mut geometry, None, &Budget::default()).unwrap();
        assert_eq!(geometry.normals, [Vec3::Z; 6]);
        assert_eq!(
            geometry.morphs[0].normals,
            [[Vec3::NEG_X - Vec3::Z; 3], [Vec3::ZERO; 3]].concat()
        );
    }
}
