//! Meshes that a program makes from its own vertices.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};

use super::limits::Budget;
use super::{Geometry, Material, Model, Topology, normals};
use crate::Color;

/// Vertices and the indices that join them, for [`Model::from_mesh`] and
/// [`Object::set_mesh`](crate::scene::Object::set_mesh).
///
/// Each optional list is empty, or has one entry for each position.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// What the indices make. Triangles by default.
    pub topology: Topology,
    /// Metres, in the model's space.
    pub positions: Vec<Vec3>,
    /// Into `positions`. With none, nothing is drawn.
    pub indices: Vec<u32>,
    /// Optional, and of any length. Without them triangles are flat, and lines and points unlit.
    pub normals: Vec<Vec3>,
    /// Optional, and used only with `normals`: the way that u grows, with -1 in `w` where the
    /// texture is mirrored and 1 elsewhere. Without them, a material with a normal map or
    /// anisotropy gets MikkTSpace's.
    pub tangents: Vec<Vec4>,
    /// Optional. (0, 0) is a texture's top left corner.
    pub uvs: Vec<Vec2>,
    /// Optional. They multiply the albedo, and are clamped from 0 to 1.
    pub colors: Vec<Color>,
}

/// Why a [`Mesh`] cannot be used. `list` is the name of one of its fields.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// A list is longer than [`Mesh::LIMIT`].
    #[error("the mesh has {length} {list}, which is over the limit of {}", Mesh::LIMIT)]
    TooLarge {
        /// `positions` or `indices`.
        list: &'static str,
        /// Its entries.
        length: usize,
    },
    /// An optional list is neither empty nor as long as the positions.
    #[error("the mesh has {length} {list} for {positions} positions")]
    WrongLength {
        /// Which one.
        list: &'static str,
        /// Its entries.
        length: usize,
        /// How many it should have.
        positions: usize,
    },
    /// The indices stop partway through a triangle or a line.
    #[error("the mesh has {indices} indices, which is not a multiple of {multiple}")]
    LeftoverIndices {
        /// How many there are.
        indices: usize,
        /// 3 for triangles, and 2 for lines.
        multiple: usize,
    },
    /// An index names no position.
    #[error("the mesh's indices[{at}] is {index}, which is past its {positions} positions")]
    IndexOutOfRange {
        /// The first such entry.
        at: usize,
        /// Its value.
        index: u32,
        /// How many there are.
        positions: usize,
    },
    /// A number is infinite or NaN.
    #[error("the mesh's {list}[{at}] is not finite")]
    NotFinite {
        /// The list that has it.
        list: &'static str,
        /// The first such entry.
        at: usize,
    },
}

impl Mesh {
    /// The most positions, and the most indices, that one mesh may have.
    pub const LIMIT: usize = 6_000_000;

    /// Triangles, with no optional list. To take the positions in order, give `0..count`.
    pub fn new(
        positions: impl IntoIterator<Item = Vec3>,
        indices: impl IntoIterator<Item = u32>,
    ) -> Self {
        Self {
            positions: positions.into_iter().collect(),
            indices: indices.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Replaces the normals with the mean of the triangles that use each vertex, weighted by area.
    /// Call it again after moving the positions. It does nothing to lines and points.
    pub fn smooth_normals(&mut self) {
        if self.topology != Topology::Triangles {
            return;
        }
        self.normals.clear();
        self.normals.resize(self.positions.len(), Vec3::ZERO);
        for triangle in self.indices.as_chunks::<3>().0 {
            let corners = triangle.map(|vertex| self.positions.get(vertex as usize));
            // A bad index is reported when the mesh is used.
            let [Some(a), Some(b), Some(c)] = corners else { continue };
            let weighted = (b - a).cross(c - a);
            triangle.iter().for_each(|&vertex| self.normals[vertex as usize] += weighted);
        }
        self.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
    }

    fn check(&self) -> Result<(), MeshError> {
        let positions = self.positions.len();
        let indices = self.indices.len();
        for (list, length) in [("positions", positions), ("indices", indices)] {
            if length > Self::LIMIT {
                return Err(MeshError::TooLarge { list, length });
            }
        }
        let multiple = match self.topology {
            Topology::Triangles => 3,
            Topology::Lines => 2,
            Topology::Points => 1,
        };
        if !indices.is_multiple_of(multiple) {
            return Err(MeshError::LeftoverIndices { indices, multiple });
        }
        if let Some(at) = self.indices.iter().position(|&index| index as usize >= positions) {
            return Err(MeshError::IndexOutOfRange { at, index: self.indices[at], positions });
        }
        self.check_list("positions", &self.positions, Vec3::is_finite)?;
        self.check_list("normals", &self.normals, Vec3::is_finite)?;
        self.check_list("tangents", &self.tangents, Vec4::is_finite)?;
        self.check_list("uvs", &self.uvs, Vec2::is_finite)?;
        self.check_list("colors", &self.colors, |color| color.0.is_finite())
    }

    fn check_list<T: Copy>(
        &self,
        list: &'static str,
        entries: &[T],
        is_finite: impl Fn(T) -> bool,
    ) -> Result<(), MeshError> {
        let positions = self.positions.len();
        if !entries.is_empty() && entries.len() != positions {
            return Err(MeshError::WrongLength { list, length: entries.len(), positions });
        }
        match entries.iter().position(|&entry| !is_finite(entry)) {
            Some(at) => Err(MeshError::NotFinite { list, at }),
            None => Ok(()),
        }
    }

    /// Of a mesh that has been checked, and has indices.
    fn geometry(&self, material: &Material) -> Geometry {
        let tangents = if self.normals.is_empty() { &[][..] } else { &self.tangents };
        let mut geometry = Geometry {
            topology: self.topology,
            indices: self.indices.clone(),
            positions: self.positions.clone(),
            normals: self.normals.iter().map(|normal| normal.normalize_or_zero()).collect(),
            tangents: tangents.iter().copied().map(normals::unit_tangent).collect(),
            uvs: [self.uvs.clone(), Vec::new()],
            colors: self.colors.iter().map(|color| color.0).collect(),
            ..Geometry::default()
        };
        if self.topology == Topology::Triangles {
            normals::complete(&mut geometry, material.tangent_uvs(), &Budget::default())
                .expect("a mesh within the limit is within a model's budget");
        }
        geometry.bounds = geometry.positions.iter().copied().collect();
        geometry
    }
}

impl Model {
    /// A copy of `mesh` in one material, ready to place in a scene.
    ///
    /// ```
    /// use ferrite::asset::{Material, Mesh, Model};
    /// use ferrite::glam::{Mat4, Vec3};
    /// use ferrite::scene::Object;
    ///
    /// let mesh = Mesh::new([Vec3::ZERO, Vec3::X, Vec3::Y], 0..3);
    /// let object = Object::new(Model::from_mesh(&mesh, Material::default())?, Mat4::IDENTITY);
    /// assert_eq!(object.model.triangles(), 1);
    /// # Ok::<(), ferrite::asset::MeshError>(())
    /// ```
    pub fn from_mesh(
        mesh: &Mesh,
        material: impl Into<Arc<Material>>,
    ) -> Result<Arc<Self>, MeshError> {
        mesh.check()?;
        let material = material.into();
        let shape = match mesh.indices.is_empty() {
            true => Self::default(),
            false => Self::from_geometry(mesh.geometry(&material)),
        };
        Ok(Arc::new(Self { materials: vec![material], is_from_mesh: true, ..shape }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asset::{Image, Map};

    fn triangle() -> Mesh {
        Mesh::new([Vec3::ZERO, Vec3::X, Vec3::Y], 0..3)
    }

    #[test]
    fn each_fault_is_named() {
        type Fault = fn(&mut Mesh);
        let faults: [(Fault, &str); 10] = [
            (|mesh| mesh.indices[1] = 3, "indices[1] is 3, which is past its 3 positions"),
            (|mesh| mesh.positions.clear(), "indices[0] is 0, which is past its 0 positions"),
            (|mesh| mesh.indices.push(0), "4 indices, which is not a multiple of 3"),
            (|mesh| mesh.topology = Topology::Lines, "3 indices, which is not a multiple of 2"),
            (|mesh| mesh.positions[2].y = f32::NAN, "positions[2] is not finite"),
            (|mesh| mesh.uvs = vec![Vec2::INFINITY; 3], "uvs[0] is not finite"),
            (|mesh| mesh.tangents = vec![Vec4::NAN; 3], "tangents[0] is not finite"),
            (|mesh| mesh.normals = vec![Vec3::Z; 2], "2 normals for 3 positions"),
            (|mesh| mesh.colors = vec![Color::WHITE; 4], "4 colors for 3 positions"),
            (|mesh| mesh.indices = vec![0; 6_000_003], "over the limit of 6000000"),
        ];
        for (fault, words) in faults {
            let mut mesh = triangle().with(fault);
            let error = Model::from_mesh(&mesh, Material::default()).unwrap_err().to_string();
            assert!(error.ends_with(words), "{error}");
            mesh.smooth_normals();
        }
    }

    #[test]
    fn the_largest_mesh_fits_the_budget_for_its_normals_and_tangents() {
        let budget = Budget::default();
        assert_eq!(budget.spend(Mesh::LIMIT, 2 * normals::BYTES_PER_CORNER), Ok(()));
    }

    #[test]
    fn smooth_normals_lean_toward_the_larger_triangle() {
        let positions = [Vec3::ZERO, Vec3::Y, Vec3::X * 3.0, Vec3::Z * 4.0];
        let mesh = Mesh::new(positions, [0, 2, 1, 0, 1, 3]).with(Mesh::smooth_normals);
        assert!(mesh.normals[0].abs_diff_eq(Vec3::new(0.8, 0.0, 0.6), 1e-6));
        assert_eq!(mesh.normals[2..], [Vec3::Z, Vec3::X]);
    }

    #[test]
    fn tangents_are_made_only_for_a_material_that_needs_them() {
        let mesh = triangle().with(|mesh| mesh.uvs = vec![Vec2::ZERO, Vec2::Y, Vec2::X]);
        let map = Map::new(Arc::new(Image::new([1, 1], vec![[128, 128, 255, 255]])));
        let needy = [
            Material { normal_map: Some(map.clone()), ..Material::default() },
            Material { coat_normal_map: Some(map), ..Material::default() },
            Material { anisotropy: 0.5, ..Material::default() },
        ];
        for material in needy {
            assert_eq!(mesh.geometry(&material).tangents, [Vec4::new(0.0, 1.0, 0.0, 1.0); 3]);
        }
        assert_eq!(mesh.geometry(&Material::default()).tangents, []);
    }
}
