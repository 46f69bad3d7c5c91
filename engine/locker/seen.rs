//! The points that outline what can be seen of a model.
//!
//! A triangle that is partly clear is halved again and again, largest piece first, until each piece
//! is clear, shows at all its corners, or is too small to matter.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, HashMap};
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::alpha_map::AlphaMap;
use crate::asset::{AlphaMode, Geometry, Map, Material, Texture, Topology};
use crate::scene::{Bounds, Object};

/// Blended alpha below this rounds to nothing, or to one step, in the picture.
const FAINTEST: f32 = 1.5 / 255.0;
/// A piece is small enough at this share of the size of all that is seen.
const TOLERANCE: f32 = 1.0 / 500.0;
/// Bounds the time that a forest of leaves takes. Pieces still in doubt then count as seen.
const MOST_CUTS: usize = 100_000;

/// In the model's space. What shows lies within their convex hull, and reaches each of them.
pub(super) fn points(object: &Object) -> Vec<Vec3> {
    let covers = covers(object);
    let mut search = Search::default();
    for node in object.posed_nodes() {
        for part in object.parts(&node) {
            let geometry = &part.primitive.geometry;
            let vertices = 0..geometry.positions.len();
            let positions: Vec<_> = vertices.map(|vertex| part.position_in_model(vertex)).collect();
            search.add_mesh(geometry, &positions, &covers[part.primitive.material]);
        }
    }
    search.finish()
}

/// Calls `visit` with each triangle in the model's space, and the share of light that it stops.
pub(super) fn visit_triangles(object: &Object, mut visit: impl FnMut([Vec3; 3], f32)) {
    let covers = covers(object);
    for node in object.posed_nodes() {
        for part in object.parts(&node) {
            let geometry = &part.primitive.geometry;
            if geometry.topology != Topology::Triangles {
                continue;
            }
            let cover = &covers[part.primitive.material];
            let corner = |vertex| cover.corner(geometry, vertex, part.position_in_model(vertex));
            let corners: Vec<_> = (0..geometry.positions.len()).map(corner).collect();
            for triangle in geometry.indices.as_chunks::<3>().0 {
                let triangle = triangle.map(|vertex| corners[vertex as usize]);
                let positions = triangle.map(|corner| corner.position);
                if positions.iter().all(|position| position.is_finite()) {
                    visit(
                        positions,
                        cover.opacity(triangle, object.material(part.primitive.material)),
                    );
                }
            }
        }
    }
}

/// By material slot.
fn covers(object: &Object) -> Vec<Cover<'_>> {
    let mut alpha_maps = HashMap::new();
    let slots = 0..object.model.materials.len();
    slots.map(|slot| Cover::new(object.material(slot), &mut alpha_maps)).collect()
}

/// Whether swapping one list of materials for the other surely changes neither the [`points`] nor
/// any opacity.
pub(super) fn is_unchanged(before: &[Arc<Material>], after: &[Arc<Material>]) -> bool {
    let is_alike = |(before, after): (&Arc<Material>, &Arc<Material>)| {
        Arc::ptr_eq(before, after)
            || [before.alpha_mode, after.alpha_mode] == [AlphaMode::Opaque; 2]
                && before.transmission == after.transmission
    };
    before.len() == after.len() && before.iter().zip(after).all(is_alike)
}

#[derive(Clone, Copy)]
struct Corner {
    position: Vec3,
    texel: Vec2,
    /// The vertex's, times the material's.
    alpha: f32,
}

impl Corner {
    fn midway_to(self, other: Self) -> Self {
        Self {
            position: self.position.midpoint(other.position),
            texel: self.texel.midpoint(other.texel),
            alpha: self.alpha.midpoint(other.alpha),
        }
    }
}

/// Where a material draws. Transmission plays no part, since glass still reflects.
struct Cover<'a> {
    alpha: f32,
    least_alpha: f32,
    map: Option<(&'a Map, Arc<AlphaMap>)>,
}

impl<'a> Cover<'a> {
    /// `alpha_maps` holds those made so far, by the address of their pictures.
    fn new(material: &'a Material, alpha_maps: &mut HashMap<usize, Arc<AlphaMap>>) -> Self {
        let least_alpha = match material.alpha_mode {
            AlphaMode::Opaque => return Self { alpha: 1.0, least_alpha: 0.0, map: None },
            AlphaMode::Mask(cutoff) => cutoff,
            AlphaMode::Blend => FAINTEST,
        };
        // What a view draws is on the GPU, and counts as opaque.
        let map = material.albedo_map.as_ref().and_then(|map| {
            let Texture::Image(image) = &map.texture else { return None };
            let made = alpha_maps.entry(Arc::as_ptr(image).addr());
            Some((map, made.or_insert_with(|| AlphaMap::new(image.clone()).into()).clone()))
        });
        Self { alpha: material.albedo.0.w, least_alpha, map }
    }

    fn corner(&self, geometry: &Geometry, vertex: usize, position: Vec3) -> Corner {
        let texel = self.map.as_ref().map_or(Vec2::ZERO, |(map, alpha)| {
            let uv = geometry.uvs[usize::from(map.uv_set.min(1))].get(vertex);
            alpha.texel(map, uv.copied().unwrap_or_default())
        });
        let own = geometry.colors.get(vertex).map_or(1.0, |color| color.w.clamp(0.0, 1.0));
        Corner { position, texel, alpha: own * self.alpha }
    }

    fn alpha_at(&self, corner: Corner) -> f32 {
        corner.alpha * self.map.as_ref().map_or(1.0, |(map, alpha)| alpha.at(map, corner.texel))
    }

    fn shows(&self, corner: Corner) -> bool {
        self.alpha_at(corner) >= self.least_alpha
    }

    /// Roughly, from three points within the triangle. Even clear glass casts some shadow.
    fn opacity(&self, [a, b, c]: [Corner; 3], material: &Material) -> f32 {
        let within = [[a, b, c], [b, c, a], [c, a, b]].map(|[a, b, c]| a.midway_to(b.midway_to(c)));
        let alphas = within.map(|point| match material.alpha_mode {
            AlphaMode::Blend => self.alpha_at(point),
            _ => self.shows(point).into(),
        });
        alphas.iter().sum::<f32>() / 3.0 * (1.0 - 0.65 * material.transmission)
    }

    fn may_show(&self, [a, b, c]: [Corner; 3]) -> bool {
        let low = a.texel.min(b.texel).min(c.texel);
        let high = a.texel.max(b.texel).max(c.texel);
        let mapped = self.map.as_ref().map_or(1.0, |(map, alpha)| {
            // Well within one texel, the corners say more than the texels around them do.
            if (high - low).max_element() < 0.125 {
                [a, b, c].map(|corner| alpha.at(map, corner.texel)).into_iter().fold(0.0, f32::max)
            } else {
                alpha.most(map, low, high)
            }
        });
        a.alpha.max(b.alpha).max(c.alpha) * mapped >= self.least_alpha
    }
}

/// Part of a triangle, of which it is not yet known how much shows.
struct Piece<'a> {
    /// The first two are the ends of its longest edge.
    corners: [Corner; 3],
    cover: &'a Cover<'a>,
    length: f32,
}

impl Ord for Piece<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.length.total_cmp(&other.length)
    }
}

impl PartialOrd for Piece<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Piece<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Piece<'_> {}

#[derive(Default)]
struct Search<'a> {
    points: Vec<Vec3>,
    doubtful: BinaryHeap<Piece<'a>>,
}

impl<'a> Search<'a> {
    fn add_mesh(&mut self, geometry: &Geometry, positions: &[Vec3], cover: &'a Cover) {
        let corner = |vertex: usize| cover.corner(geometry, vertex, positions[vertex]);
        let shows: Vec<_> =
            (0..positions.len()).map(|vertex| cover.shows(corner(vertex))).collect();
        let mut is_drawn = vec![false; positions.len()];
        let stride = match geometry.topology {
            Topology::Triangles => 3,
            Topology::Lines => 2,
            Topology::Points => 1,
        };
        for shape in geometry.indices.chunks_exact(stride) {
            // A line or a point is a triangle with a corner repeated.
            let vertices = [0, 1, 2].map(|index| shape[index.min(stride - 1)] as usize);
            let [a, b, c] = vertices.map(|vertex| positions[vertex]);
            // Animators hide a part by scaling it to nothing.
            let is_collapsed = geometry.topology != Topology::Points && a == b && b == c;
            if is_collapsed || !(a + b + c).is_finite() {
                continue;
            }
            vertices.iter().for_each(|&vertex| is_drawn[vertex] = true);
            if !vertices.iter().all(|&vertex| shows[vertex]) {
                self.doubt(vertices.map(corner), cover);
            }
        }
        let seen = (0..positions.len()).filter(|&vertex| is_drawn[vertex] && shows[vertex]);
        self.points.extend(seen.map(|vertex| positions[vertex]));
    }

    fn doubt(&mut self, [a, b, c]: [Corner; 3], cover: &'a Cover) {
        if !cover.may_show([a, b, c]) {
            return;
        }
        let turns = [[a, b, c], [b, c, a], [c, a, b]].map(|corners| Piece {
            corners,
            cover,
            length: corners[0].position.distance(corners[1].position),
        });
        self.doubtful.extend(turns.into_iter().max());
    }

    fn finish(mut self) -> Vec<Vec3> {
        let mut bounds: Bounds = self.points.iter().copied().collect();
        for _ in 0..MOST_CUTS {
            let enough = if bounds.is_empty() { 0.0 } else { bounds.size().length() * TOLERANCE };
            if self.doubtful.peek().is_none_or(|largest| largest.length <= enough) {
                break;
            }
            let Some(Piece { corners: [a, b, c], cover, .. }) = self.doubtful.pop() else { break };
            let middle = a.midway_to(b);
            if cover.shows(middle) {
                self.points.push(middle.position);
                bounds = bounds.union(Bounds { min: middle.position, max: middle.position });
            }
            for half in [[a, middle, c], [middle, b, c]] {
                if !half.iter().all(|&corner| cover.shows(corner)) {
                    self.doubt(half, cover);
                }
            }
        }
        let left = self.doubtful.into_iter().flat_map(|piece| piece.corners);
        self.points.extend(left.map(|corner| corner.position));
        self.points
    }
}

#[cfg(test)]
mod tests {
    use glam::{Affine2, Mat4};

    use super::*;
    use crate::Color;
    use crate::asset::{Image, Mesh, Model, Wrap};
    use crate::locker::{Framing, Locker, Recipe, Subject};

    /// From the origin to 16 m along X and Y. Its UVs run from 0 to 1 the same way.
    fn card() -> Mesh {
        let uvs = vec![Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
        let positions = uvs.iter().map(|uv| uv.extend(0.0) * 16.0);
        Mesh { uvs: uvs.clone(), ..Mesh::new(positions, [0, 1, 2, 2, 1, 3]) }
    }

    /// Of 16 by 16 texels, those in columns 2 to 4 of rows 9 and 10 are opaque.
    fn patch() -> Map {
        let is_opaque = |x, y| (2..5).contains(&x) && (9..11).contains(&y);
        Map::new(Image::from_fn([16, 16], |x, y| [if is_opaque(x, y) { 255 } else { 0 }; 4]))
    }

    fn painted(alpha_mode: AlphaMode, map: Map) -> Material {
        Material { alpha_mode, albedo_map: Some(map), ..Material::default() }
    }

    fn seen(mesh: &Mesh, material: Material) -> Bounds {
        let object = Object::new(Model::from_mesh(mesh, material).unwrap(), Mat4::IDENTITY);
        points(&object).into_iter().collect()
    }

    /// `expected` is the least X and Y, then the greatest.
    #[track_caller]
    fn assert_spans(Bounds { min, max }: Bounds, expected: [f32; 4]) {
        let found = glam::Vec4::new(min.x, min.y, max.x, max.y);
        assert!(found.abs_diff_eq(expected.into(), 0.05), "{found} should be {expected:?}");
    }

    #[test]
    fn a_map_shows_as_far_as_its_filtered_alpha_passes_the_cutoff() {
        let mask = AlphaMode::Mask(0.5);
        assert_spans(seen(&card(), painted(mask, patch())), [2.0, 9.0, 5.0, 11.0]);
        assert_spans(seen(&card(), painted(AlphaMode::Blend, patch())), [1.5, 8.5, 5.5, 11.5]);
        assert_spans(seen(&card(), painted(AlphaMode::Opaque, patch())), [0.0, 0.0, 16.0, 16.0]);
        let square = painted(AlphaMode::Blend, Map { nearest: true, ..patch() });
        assert_spans(seen(&card(), square), [2.0, 9.0, 5.0, 11.0]);
    }

    #[test]
    fn a_map_is_transformed_and_wrapped() {
        let transform = Affine2::from_scale(Vec2::new(2.0, 1.0));
        for (wrap, right) in [(Wrap::Clamp, 2.5), (Wrap::Repeat, 10.5), (Wrap::Mirror, 15.0)] {
            let map = Map { transform, wrap: [wrap; 2], ..patch() };
            let found = seen(&card(), painted(AlphaMode::Mask(0.5), map));
            assert_spans(found, [1.0, 9.0, right, 11.0]);
        }
    }

    #[test]
    fn the_factor_and_the_vertices_multiply_and_glass_is_seen() {
        let colors = [1.0, 0.0, 1.0, 0.0].map(|alpha| Color::WHITE.with_alpha(alpha)).to_vec();
        let fading = Mesh { colors, ..card() };
        let material = |alpha_mode, alpha| Material {
            alpha_mode,
            albedo: Color::WHITE.with_alpha(alpha),
            transmission: 1.0,
            ..Material::default()
        };
        assert_spans(seen(&fading, material(AlphaMode::Mask(0.6), 0.8)), [0.0, 0.0, 4.0, 16.0]);
        assert_spans(seen(&fading, material(AlphaMode::Opaque, 0.0)), [0.0, 0.0, 16.0, 16.0]);
        assert_spans(seen(&card(), material(AlphaMode::Blend, 0.02)), [0.0, 0.0, 16.0, 16.0]);
        assert!(seen(&card(), material(AlphaMode::Blend, 0.0)).is_empty());
        let line = Mesh { topology: Topology::Lines, indices: vec![0, 1], ..fading };
        assert_spans(seen(&line, material(AlphaMode::Mask(0.5), 1.0)), [0.0, 0.0, 8.0, 0.0]);
    }

    #[test]
    fn the_locker_fits_what_the_subjects_materials_show_wherever_it_lies() {
        let origin = Vec3::new(3000.0, -700.0, 90.0);
        let mut mesh = card();
        mesh.positions.iter_mut().for_each(|position| *position += origin);
        let model = Model::from_mesh(&mesh, Material::default()).unwrap();
        let recipe = Recipe { size: [100, 100], yaw: 0.0, pitch: 0.0, ..Recipe::default() };
        let mut locker = Locker::default();
        let mut column_of = |x: f32, materials| {
            let subject = Subject::new(model.clone(), materials);
            locker.arrange(&subject, &recipe, Framing::Still).unwrap();
            let point = origin + Vec3::new(x, 10.0, 0.0);
            let point = locker.object().unwrap().transform.transform_point3(point);
            locker.view.camera.project(point, recipe.size).unwrap().x.round()
        };
        let cut_out = vec![Arc::new(painted(AlphaMode::Mask(0.5), patch()))];
        let wholly_clear = vec![Arc::new(painted(AlphaMode::Mask(2.0), patch()))];
        assert_eq!(column_of(16.0, Vec::new()), 96.0);
        assert_eq!([2.0, 5.0].map(|x| column_of(x, cut_out.clone())), [4.0, 96.0]);
        assert_eq!(column_of(16.0, wholly_clear), 96.0);
    }
}
