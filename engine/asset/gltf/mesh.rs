//! From a glTF primitive to a [`Geometry`].

use glam::{Vec3, Vec4};
use gltf::json::mesh::{Mode, MorphTarget, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;

use super::accessor::Floats;
use super::adapt::spelling;
use super::{Import, draco, each, item};
use crate::asset::error::{Context, ensure};
use crate::asset::geometry::Morph;
use crate::asset::{Geometry, Topology, limits, normals};

/// Finds a vertex attribute by its semantic.
type Source<'a> = &'a dyn Fn(&Semantic) -> Result<Option<Floats>, String>;

impl Import<'_> {
    /// `None` if there is nothing to draw.
    /// Tangents are made for the UV set `tangent_uvs`, if the file has none.
    pub(super) fn geometry(
        &self,
        primitive: &Primitive,
        tangent_uvs: Option<u8>,
    ) -> Result<Option<Geometry>, String> {
        let Some(positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else {
            self.warn("a primitive with no POSITION attribute was left out".into());
            return Ok(None);
        };
        let mut geometry = match &draco::Compressed::of(primitive)? {
            Some(compressed) => self.compressed_geometry(primitive, compressed)?,
            None => self.plain_geometry(primitive, positions.value())?,
        };
        let count = geometry.positions.len();
        if geometry.indices.is_empty() {
            return Ok(None);
        }
        let targets = primitive.targets.as_deref().unwrap_or_default();
        limits::at_most(targets.len(), limits::MORPHS, "morph targets")?;
        geometry.morphs = each(targets, "morph target", |_, target| self.morph(target, count))?;
        if geometry.topology == Topology::Triangles {
            normals::complete(&mut geometry, tangent_uvs, self.budget)?;
        }
        geometry.bounds = geometry.positions.iter().copied().collect();
        Ok(Some(geometry))
    }

    fn morph(&self, target: &MorphTarget, count: usize) -> Result<Morph, String> {
        let offsets = |accessor: Option<gltf::json::Index<_>>, name| match accessor {
            Some(accessor) => sized(self.floats(accessor.value()).within(name)?, name, count),
            None => Ok(Vec::new()),
        };
        Ok(Morph {
            positions: offsets(target.positions, "POSITION")?,
            normals: offsets(target.normals, "NORMAL")?,
        })
    }

    fn plain_geometry(&self, primitive: &Primitive, positions: usize) -> Result<Geometry, String> {
        let positions = item(&self.document.accessors, positions, "accessor")?;
        ensure!(
            positions.buffer_view.is_some() || positions.sparse.is_some(),
            "its POSITION accessor has no data"
        );
        let vertices = vertices(&|semantic| self.attribute(primitive, semantic))?;
        let count = vertices.positions.len();
        let (indices, restart) = match primitive.indices {
            Some(accessor) => self.indices(accessor.value())?,
            None => ((0..count as u32).collect(), u32::MAX),
        };
        let Valid(mode) = primitive.mode else {
            return Err(format!("{} is not a primitive mode", spelling(&primitive.extras)));
        };
        let (topology, indices) = self.plain_list(mode, &indices, restart, count)?;
        Ok(Geometry { topology, indices, ..vertices })
    }

    fn compressed_geometry(
        &self,
        primitive: &Primitive,
        compressed: &draco::Compressed,
    ) -> Result<Geometry, String> {
        let draco = self.draco(compressed)?;
        let vertices = vertices(&|semantic| self.draco_attribute(&draco, primitive, semantic))?;
        let count = vertices.positions.len();
        let (topology, indices) =
            self.plain_list(Mode::Triangles, &draco.triangles(), u32::MAX, count)?;
        Ok(Geometry { topology, indices, ..vertices })
    }

    pub(super) fn attribute(
        &self,
        primitive: &Primitive,
        semantic: &Semantic,
    ) -> Result<Option<Floats>, String> {
        let accessor = primitive.attributes.get(&Valid(semantic.clone()));
        let floats = accessor.map(|accessor| self.floats(accessor.value()));
        floats.transpose().within(semantic.to_string())
    }

    /// Unrolls strips, fans and loops.
    fn plain_list(
        &self,
        mode: Mode,
        indices: &[u32],
        restart: u32,
        count: usize,
    ) -> Result<(Topology, Vec<u32>), String> {
        if indices.contains(&restart) {
            self.warn(format!("the index {restart} means primitive restart, which glTF forbids"));
        }
        self.budget.spend(indices.len(), if mode == Mode::Triangles { 0 } else { 12 })?;
        let mut list = Vec::new();
        // With that many vertices, the exporter meant a vertex.
        for run in indices.split(|&index| index == restart && index as usize >= count) {
            match mode {
                Mode::Points => list.extend(run),
                Mode::Lines => list.extend(run.as_chunks::<2>().0.as_flattened()),
                Mode::LineLoop => list.extend(
                    run.iter().zip(run.iter().cycle().skip(1)).flat_map(|(&from, &to)| [from, to]),
                ),
                Mode::LineStrip => list.extend(run.windows(2).flatten()),
                Mode::Triangles => list.extend(run.as_chunks::<3>().0.as_flattened()),
                Mode::TriangleStrip => list.extend(
                    (2..run.len()).flat_map(|i| [run[i - 2], run[i - 1 + i % 2], run[i - i % 2]]),
                ),
                Mode::TriangleFan => {
                    list.extend((2..run.len()).flat_map(|i| [run[i - 1], run[i], run[0]]))
                }
            }
        }
        if let Some(index) = list.iter().find(|&&index| index as usize >= count) {
            return Err(format!("the index {index} is past its {count} vertices"));
        }
        let topology = match mode {
            Mode::Points => Topology::Points,
            Mode::Lines | Mode::LineLoop | Mode::LineStrip => Topology::Lines,
            _ => Topology::Triangles,
        };
        Ok((topology, list))
    }
}

fn vertices(source: Source) -> Result<Geometry, String> {
    let positions = source(&Semantic::Positions)?.ok_or("it has no POSITION data")?;
    let positions: Vec<Vec3> = positions.elements().within("POSITION")?;
    let count = positions.len();
    let mut normals: Vec<Vec3> = list(source, Semantic::Normals, count)?;
    normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
    // Tangents mean nothing without the normals that they were made for.
    let mut tangents: Vec<Vec4> =
        if normals.is_empty() { Vec::new() } else { list(source, Semantic::Tangents, count)? };
    for tangent in &mut tangents {
        *tangent = normals::unit_tangent(*tangent);
    }
    let colors = match source(&Semantic::Colors(0))? {
        Some(rgb) if rgb.width() == 3 => {
            let colors: Vec<Vec3> = sized(rgb, "COLOR_0", count)?;
            colors.into_iter().map(|color| color.extend(1.0)).collect()
        }
        Some(rgba) => sized(rgba, "COLOR_0", count)?,
        None => Vec::new(),
    };
    let uvs = [
        list(source, Semantic::TexCoords(0), count)?,
        list(source, Semantic::TexCoords(1), count)?,
    ];
    let (joints, weights) = influences(source, count)?;
    Ok(Geometry {
        positions,
        normals,
        tangents,
        uvs,
        colors,
        joints,
        weights,
        ..Geometry::default()
    })
}

/// The four joints that pull hardest on each vertex, out of however many the file gives.
fn influences(source: Source, count: usize) -> Result<(Vec<[u16; 4]>, Vec<Vec4>), String> {
    let mut sets = Vec::new();
    for set in 0.. {
        let joints: Vec<[f32; 4]> = list(source, Semantic::Joints(set), count)?;
        let weights: Vec<[f32; 4]> = list(source, Semantic::Weights(set), count)?;
        if joints.is_empty() || weights.is_empty() {
            break;
        }
        sets.push((joints, weights));
    }
    let mut pulls: Vec<(f32, f32)> = Vec::new();
    let strongest = |vertex: usize| {
        pulls.clear();
        for (joints, weights) in &sets {
            pulls.extend(joints[vertex].into_iter().zip(weights[vertex]));
        }
        pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
        let weights = Vec4::from_array(std::array::from_fn(|slot| pulls[slot].1.max(0.0)));
        let weights = Some(weights / weights.element_sum())
            .filter(|shares| shares.max_element() > 0.0 && shares.is_finite());
        let weights = weights.unwrap_or(Vec4::X);
        // Exporters leave any number in the slots that have no weight.
        let joint = |slot| if weights[slot] > 0.0 { pulls[slot].0 as u16 } else { 0 };
        (std::array::from_fn(joint), weights)
    };
    Ok((0..if sets.is_empty() { 0 } else { count }).map(strongest).unzip())
}

/// One entry for each vertex, or none if the attribute is absent.
fn list<const WIDTH: usize, T: From<[f32; WIDTH]>>(
    source: Source,
    semantic: Semantic,
    count: usize,
) -> Result<Vec<T>, String> {
    source(&semantic)?.map_or(Ok(Vec::new()), |floats| sized(floats, &semantic.to_string(), count))
}

fn sized<const WIDTH: usize, T: From<[f32; WIDTH]>>(
    floats: Floats,
    name: &str,
    count: usize,
) -> Result<Vec<T>, String> {
    let elements = floats.elements().within(name)?;
    ensure!(elements.len() == count, "{name} has {} elements for {count} vertices", elements.len());
    Ok(elements)
}
