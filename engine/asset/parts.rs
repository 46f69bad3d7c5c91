//! A skin's parts: pieces of a model that are cut out, and given materials of their own.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;

use super::error::ensure;
use super::rest::RestSurface;
use super::{Geometry, Material, Model, Primitive, limits, normals};

const MOST_POINTS: usize = 256;
/// A point picks nothing if it is farther from the surface than this share of the model's length.
const REACH: f32 = 0.05;
/// A valley at least this sharp is a seam.
const SEAM_DEGREES: f32 = 25.0;

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartTable {
    /// Each picks the piece that is nearest to it.
    #[serde(default)]
    at: Vec<Vec3>,
    #[serde(default)]
    stop_at_seams: bool,
}

/// A copy of the model with more materials, each named after a part, and remarks on the parts.
/// A piece that two parts pick is the later one's, by name.
pub fn cut(
    model: &Model,
    parts: &BTreeMap<String, PartTable>,
) -> Result<(Model, Vec<String>), String> {
    let points = parts.values().map(|part| part.at.len().max(1)).sum();
    limits::at_most(points, MOST_POINTS, "points in its parts")?;
    let surface = RestSurface::of(model);
    let neighbours = Neighbours::of(&surface);
    let mut owners = vec![None; surface.faces.len()];
    let mut remarks = Vec::new();
    for (name, part) in parts {
        let is_taken = model.materials.iter().any(|material| material.name == *name);
        ensure!(!is_taken, "the part {name:?} has the name of one of the model's materials");
        let nearest: Vec<_> = part.at.iter().map(|&point| nearest_face(&surface, point)).collect();
        if nearest.contains(&None) {
            remarks.push(format!("a point of the part {name:?} is not on the model"));
        }
        neighbours.flood(nearest.into_iter().flatten(), part.stop_at_seams, |face| {
            owners[face].replace(name.as_str()) != Some(name)
        });
    }
    let mut cut = with_owners(model, &surface, &owners);
    for name in parts.keys().filter(|name| !owners.contains(&Some(name))) {
        // So that it can be dressed before it has a piece.
        cut.materials.push(Arc::new(Material { name: name.clone(), ..Material::default() }));
    }
    Ok((cut, remarks))
}

fn nearest_face(surface: &RestSurface, point: Vec3) -> Option<usize> {
    let distances = surface.faces.iter().map(|face| face.distance_to(point)).enumerate();
    let within = distances.filter(|&(_, distance)| distance <= REACH * surface.length);
    within.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(face, _)| face)
}

/// For each face.
struct Neighbours(Vec<Vec<Neighbour>>);

#[derive(Clone)]
struct Neighbour {
    face: usize,
    is_over_a_seam: bool,
}

impl Neighbours {
    fn of(surface: &RestSurface) -> Self {
        let mut lists = vec![Vec::new(); surface.faces.len()];
        for join in surface.joins() {
            let [one, other] = join.faces;
            let is_over_a_seam = join.radians < -SEAM_DEGREES.to_radians();
            lists[one].push(Neighbour { face: other, is_over_a_seam });
            lists[other].push(Neighbour { face: one, is_over_a_seam });
        }
        Self(lists)
    }

    /// `claim` says whether the face was new to it.
    fn flood(
        &self,
        seeds: impl Iterator<Item = usize>,
        stop_at_seams: bool,
        mut claim: impl FnMut(usize) -> bool,
    ) {
        let mut pending: Vec<_> = seeds.collect();
        while let Some(face) = pending.pop() {
            if claim(face) {
                let open = self.0[face].iter().filter(|it| !(stop_at_seams && it.is_over_a_seam));
                pending.extend(open.map(|neighbour| neighbour.face));
            }
        }
    }
}

/// `owners` has the part of each face that is in one.
fn with_owners(model: &Model, surface: &RestSurface, owners: &[Option<&str>]) -> Model {
    let mut triangles = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    for (face, &owner) in surface.faces.iter().zip(owners) {
        let by_owner = triangles.entry([face.node, face.primitive]).or_default();
        by_owner.entry(owner).or_default().push(face.triangle);
    }
    triangles.retain(|_, by_owner| by_owner.keys().any(Option::is_some));

    let mut cut = Model { variants: Vec::new(), ..model.clone() };
    let mut slots = BTreeMap::new();
    // Backward, so that each primitive is still where it was.
    for ([node, primitive], by_owner) in triangles.into_iter().rev() {
        let whole = &model.nodes[node].primitives[primitive];
        let pieces = by_owner.into_iter().map(|(owner, triangles)| {
            let material = owner.map_or(whole.material, |name| {
                *slots.entry((name, whole.material)).or_insert_with(|| {
                    let original = Material::clone(&model.materials[whole.material]);
                    cut.materials.push(Arc::new(Material { name: name.to_owned(), ..original }));
                    cut.materials.len() - 1
                })
            });
            Primitive { geometry: Arc::new(only(&whole.geometry, &triangles)), material }
        });
        cut.nodes[node].primitives.splice(primitive..=primitive, pieces);
    }
    cut
}

fn only(whole: &Geometry, triangles: &[usize]) -> Geometry {
    let corners = triangles.iter().flat_map(|&triangle| &whole.indices[triangle * 3..][..3]);
    let mut used: Vec<u32> = corners.clone().copied().collect();
    used.sort_unstable();
    used.dedup();
    let mut piece = Geometry {
        indices: corners.map(|vertex| used.partition_point(|it| it < vertex) as u32).collect(),
        positions: whole.positions.clone(),
        normals: whole.normals.clone(),
        tangents: whole.tangents.clone(),
        uvs: whole.uvs.clone(),
        colors: whole.colors.clone(),
        joints: whole.joints.clone(),
        weights: whole.weights.clone(),
        morphs: whole.morphs.clone(),
        ..Geometry::default()
    };
    normals::gather(&mut piece, &used);
    piece.bounds = piece.positions.iter().copied().collect();
    piece
}
