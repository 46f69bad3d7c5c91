//! From a glTF primitive to a [`Geometry`].

use glam::{Vec3, Vec4};

use super::accessor::Floats;
use super::schema::{Attributes, Primitive};
use super::{Import, draco, each, item, normals};
use crate::asset::error::{Context, ensure};
use crate::asset::geometry::Morph;
use crate::asset::{Geometry, Topology, limits};

const POINTS: u32 = 0;
const LINES: u32 = 1;
const LINE_LOOP: u32 = 2;
const LINE_STRIP: u32 = 3;
const TRIANGLES: u32 = 4;
const TRIANGLE_STRIP: u32 = 5;
const TRIANGLE_FAN: u32 = 6;

/// Finds a vertex attribute by its semantic.
type Source<'a> = &'a dyn Fn(&str) -> Result<Option<Floats>, String>;

impl Import<'_> {
    /// `None` if there is nothing to draw.
    /// Tangents are made for the UV set `normal_map_uvs`, if the file has none.
    pub(super) fn geometry(
        &self,
        primitive: &Primitive,
        normal_map_uvs: Option<u8>,
    ) -> Result<Option<Geometry>, String> {
        let Some(&positions) = primitive.attributes.get("POSITION") else {
            self.warn("a primitive with no POSITION attribute was left out".into());
            return Ok(None);
        };
        let mut geometry = match &primitive.extensions.draco {
            Some(compressed) => self.compressed_geometry(primitive, compressed)?,
            None => self.plain_geometry(primitive, positions)?,
        };
        let count = geometry.positions.len();
        if geometry.indices.is_empty() {
            return Ok(None);
        }
        limits::at_most(primitive.targets.len(), limits::MORPHS, "morph targets")?;
        geometry.morphs = each(&primitive.targets, "morph target", |_, target| {
            let source: Source = &|name| self.attribute(target, name);
            Ok(Morph {
                positions: list(source, "POSITION", count)?,
                normals: list(source, "NORMAL", count)?,
            })
        })?;
        if geometry.topology == Topology::Triangles {
            normals::complete(&mut geometry, normal_map_uvs, self.budget)?;
        }
        geometry.bounds = geometry.positions.iter().copied().collect();
        Ok(Some(geometry))
    }

    fn plain_geometry(&self, primitive: &Primitive, positions: usize) -> Result<Geometry, String> {
        let positions = item(&self.document.accessors, positions, "accessor")?;
        ensure!(
            positions.buffer_view.is_some() || positions.sparse.is_some(),
            "its POSITION accessor has no data"
        );
        let vertices = vertices(&|name| self.attribute(&primitive.attributes, name))?;
        let count = vertices.positions.len();
        let (indices, restart) = match primitive.indices {
            Some(accessor) => self.indices(accessor)?,
            None => ((0..count as u32).collect(), u32::MAX),
        };
        let (topology, indices) =
            self.plain_list(primitive.mode.unwrap_or(TRIANGLES), &indices, restart, count)?;
        Ok(Geometry { topology, indices, ..vertices })
    }

    fn compressed_geometry(
        &self,
        primitive: &Primitive,
        compressed: &draco::Compressed,
    ) -> Result<Geometry, String> {
        let draco = self.draco(compressed)?;
        let vertices = vertices(&|name| self.draco_attribute(&draco, &primitive.attributes, name))?;
        let (topology, indices) =
            self.plain_list(TRIANGLES, &draco.triangles(), u32::MAX, vertices.positions.len())?;
        Ok(Geometry { topology, indices, ..vertices })
    }

    pub(super) fn attribute(
        &self,
        attributes: &Attributes,
        name: &str,
    ) -> Result<Option<Floats>, String> {
        attributes.get(name).map(|&accessor| self.floats(accessor)).transpose().within(name)
    }

    /// Unrolls strips, fans and loops.
    fn plain_list(
        &self,
        mode: u32,
        indices: &[u32],
        restart: u32,
        count: usize,
    ) -> Result<(Topology, Vec<u32>), String> {
        if indices.contains(&restart) {
            self.warn(format!("the index {restart} means primitive restart, which glTF forbids"));
        }
        self.budget.spend(indices.len(), if mode == TRIANGLES { 0 } else { 12 })?;
        let mut list = Vec::new();
        // With that many vertices, the exporter meant a vertex.
        for run in indices.split(|&index| index == restart && index as usize >= count) {
            match mode {
                POINTS => list.extend(run),
                LINES => list.extend(run.as_chunks::<2>().0.as_flattened()),
                LINE_LOOP => list.extend(
                    run.iter().zip(run.iter().cycle().skip(1)).flat_map(|(&from, &to)| [from, to]),
                ),
                LINE_STRIP => list.extend(run.windows(2).flatten()),
                TRIANGLES => list.extend(run.as_chunks::<3>().0.as_flattened()),
                TRIANGLE_STRIP => list.extend(
                    (2..run.len()).flat_map(|i| [run[i - 2], run[i - 1 + i % 2], run[i - i % 2]]),
                ),
                TRIANGLE_FAN => {
                    list.extend((2..run.len()).flat_map(|i| [run[i - 1], run[i], run[0]]))
                }
                _ => return Err(format!("{mode} is not a primitive mode")),
            }
        }
        if let Some(index) = list.iter().find(|&&index| index as usize >= count) {
            return Err(format!("the index {index} is past its {count} vertices"));
        }
        let topology = match mode {
            POINTS => Topology::Points,
            LINES | LINE_LOOP | LINE_STRIP => Topology::Lines,
            _ => Topology::Triangles,
        };
        Ok((topology, list))
    }
}

fn vertices(source: Source) -> Result<Geometry, String> {
    let positions: Vec<Vec3> =
        source("POSITION")?.ok_or("it has no POSITION data")?.elements().within("POSITION")?;
    let count = positions.len();
    let mut normals: Vec<Vec3> = list(source, "NORMAL", count)?;
    normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
    // Tangents mean nothing without the normals that they were made for.
    let mut tangents: Vec<Vec4> =
        if normals.is_empty() { Vec::new() } else { list(source, "TANGENT", count)? };
    for tangent in &mut tangents {
        *tangent = tangent.truncate().normalize_or(Vec3::X).extend(tangent.w.signum());
    }
    let colors = match source("COLOR_0")? {
        Some(rgb) if rgb.width() == 3 => sized::<3, Vec3>(rgb, "COLOR_0", count)?
            .into_iter()
            .map(|color| color.extend(1.0))
            .collect(),
        Some(rgba) => sized(rgba, "COLOR_0", count)?,
        None => Vec::new(),
    };
    let uvs = [list(source, "TEXCOORD_0", count)?, list(source, "TEXCOORD_1", count)?];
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
    loop {
        let joints: Vec<[f32; 4]> = list(source, &format!("JOINTS_{}", sets.len()), count)?;
        let weights: Vec<[f32; 4]> = list(source, &format!("WEIGHTS_{}", sets.len()), count)?;
        if joints.is_empty() || weights.is_empty() {
            break;
        }
        sets.push((joints, weights));
    }
    let mut pulls: Vec<(f32, f32)> = Vec::new();
    let strongest = |vertex: usize| {
        pulls.clear();
        pulls.extend(
            sets.iter()
                .flat_map(|(joints, weights)| joints[vertex].into_iter().zip(weights[vertex])),
        );
        pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
        let weights = Vec4::from_array(std::array::from_fn(|slot| pulls[slot].1.max(0.0)));
        let weights = Some(weights / weights.element_sum())
            .filter(|shares| shares.max_element() > 0.0 && shares.is_finite());
        let weights = weights.unwrap_or(Vec4::X);
        // Exporters leave any number in the slots that have no weight.
        (
            std::array::from_fn(|slot| if weights[slot] > 0.0 { pulls[slot].0 as u16 } else { 0 }),
            weights,
        )
    };
    Ok((0..if sets.is_empty() { 0 } else { count }).map(strongest).unzip())
}

/// One entry for each vertex, or none if the attribute is absent.
fn list<const WIDTH: usize, T: From<[f32; WIDTH]>>(
    source: Source,
    name: &str,
    count: usize,
) -> Result<Vec<T>, String> {
    source(name)?.map_or(Ok(Vec::new()), |floats| sized(floats, name, count))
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
