//! The node tree, with its meshes, instances, skins and material variants.

use std::collections::{BTreeMap, HashMap, hash_map};
use std::sync::Arc;

use glam::{Mat3, Mat4, Quat, Vec3, Vec4};
use gltf::json::extensions::mesh::Mapping;
use gltf::json::{self, Index, Root};

use super::document::{extension, size};
use super::{Import, each, item, name_or_number};
use crate::asset::error::{Context, ensure};
use crate::asset::model::{Primitive, Skin, Variant};
use crate::asset::{Model, Node, Transform, limits};

/// The file's nodes, reordered so that parents come first.
/// Those outside the scene stay, since they may be joints.
pub struct Tree {
    entries: Vec<Entry>,
    /// Where each of the file's nodes is in `entries`.
    pub places: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Entry {
    source: usize,
    parent: Option<usize>,
    depth: usize,
    pub in_scene: bool,
    /// By `KHR_node_visibility`, on the node or above it.
    hidden: bool,
}

impl Entry {
    pub fn is_drawn(&self) -> bool {
        self.in_scene && !self.hidden
    }
}

impl Tree {
    pub fn new(document: &Root) -> Result<Self, String> {
        let nodes = &document.nodes;
        limits::at_most(nodes.len(), limits::NODES, "nodes")?;
        let mut is_child = vec![false; nodes.len()];
        for child in nodes.iter().flat_map(children) {
            ensure!(
                !item(&is_child, child, "child node")?,
                "node {child} has two parents, or is its own ancestor"
            );
            is_child[child] = true;
        }
        let mut listed = vec![document.scenes.is_empty(); nodes.len()];
        if !document.scenes.is_empty() {
            let scene = document.scene.map_or(0, |scene| scene.value());
            for root in item(&document.scenes, scene, "scene")?.nodes.iter().map(Index::value) {
                item(nodes, root, "the scene's node")?;
                listed[root] = true;
            }
        }

        let roots = (0..nodes.len()).filter(|&source| !is_child[source]);
        let entry = |source: usize| Entry {
            source,
            parent: None,
            depth: 1,
            in_scene: listed[source],
            hidden: is_hidden(&nodes[source]) == Ok(true),
        };
        let mut entries: Vec<_> = roots.map(entry).collect();
        let mut places = vec![usize::MAX; nodes.len()];
        let mut place = 0;
        while let Some(&Entry { source, depth, in_scene, hidden, .. }) = entries.get(place) {
            limits::at_most(depth, limits::NODE_DEPTH, "levels of nested nodes")?;
            let parent = Some(place);
            let depth = depth + 1;
            let child = |source| {
                let own = entry(source);
                let in_scene = in_scene || own.in_scene;
                Entry { source, parent, depth, in_scene, hidden: hidden || own.hidden }
            };
            entries.extend(children(&nodes[source]).map(child));
            places[source] = place;
            place += 1;
        }
        match places.iter().position(|&place| place == usize::MAX) {
            Some(node) => {
                Err(format!("node {node} is in a loop of nodes that are each other's children"))
            }
            None => Ok(Self { entries, places }),
        }
    }

    /// By the node's index in the file.
    pub fn entry(&self, source: usize) -> Entry {
        self.entries[self.places[source]]
    }
}

const VISIBILITY: &str = "KHR_node_visibility";

#[derive(serde::Deserialize)]
struct Visibility {
    visible: Option<bool>,
}

fn is_hidden(node: &json::Node) -> Result<bool, String> {
    let found = extension(node.extensions.as_ref().map(|all| &all.others), VISIBILITY);
    Ok(matches!(found.within(VISIBILITY)?, Some(Visibility { visible: Some(false) })))
}

fn children(node: &json::Node) -> impl Iterator<Item = usize> {
    node.children.iter().flatten().map(Index::value)
}

/// `EXT_mesh_gpu_instancing`.
#[derive(serde::Deserialize)]
struct Instancing {
    /// Accessors, by names such as `TRANSLATION`.
    attributes: BTreeMap<String, usize>,
}

/// A primitive that several nodes may share.
struct Part<'a> {
    primitive: Primitive,
    mappings: &'a [Mapping],
    last_joint: u16,
}

/// What the scene shows so far.
#[derive(Default)]
struct Placed<'a> {
    meshes: HashMap<usize, Vec<Part<'a>>>,
    primitives: usize,
    vertices: usize,
}

impl<'a> Import<'a> {
    /// The tree shows a node whose visibility is faulty.
    pub(super) fn check_visibility(&self) -> Result<(), String> {
        for (index, node) in self.document.nodes.iter().enumerate() {
            self.unless_faulty(VISIBILITY, is_hidden(node).within(format_args!("node {index}")))?;
        }
        Ok(())
    }

    pub(super) fn place_nodes(&self, tree: &Tree, model: &mut Model) -> Result<(), String> {
        model.skins = each(&self.document.skins, "skin", |_, skin| self.skin(skin, tree))?;
        let extensions = self.document.extensions.iter();
        let variants = extensions.flat_map(|all| &all.khr_materials_variants);
        for (index, variant) in variants.flat_map(|list| &list.variants).enumerate() {
            let name = name_or_number(Some(&variant.name), "variant", index);
            model.variants.push(Variant { name, changes: Vec::new() });
        }
        for &Entry { source: index, parent, in_scene, .. } in &tree.entries {
            let source = &self.document.nodes[index];
            let transform = transform(source).within(format_args!("node {index}"))?;
            let name = source.name.clone().filter(|_| in_scene).unwrap_or_default();
            model.nodes.push(Node { name, parent, transform, ..Node::default() });
        }
        let mut placed = Placed::default();
        for (place, entry) in tree.entries.iter().enumerate().filter(|(_, entry)| entry.is_drawn())
        {
            let source = &self.document.nodes[entry.source];
            self.place_mesh(source, place, &mut placed, model)
                .within(format_args!("node {}", entry.source))?;
        }
        Ok(())
    }

    fn place_mesh(
        &self,
        source: &json::Node,
        place: usize,
        placed: &mut Placed<'a>,
        model: &mut Model,
    ) -> Result<(), String> {
        let Some(index) = source.mesh.map(|mesh| mesh.value()) else { return Ok(()) };
        let mesh = item(&self.document.meshes, index, "mesh")?;
        if let hash_map::Entry::Vacant(slot) = placed.meshes.entry(index) {
            let parts = each(&mesh.primitives, "primitive", |_, source| self.part(source, model));
            let parts = parts.within(format_args!("mesh {index}"))?;
            slot.insert(parts.into_iter().flatten().collect());
        }
        let parts = &placed.meshes[&index];
        let skin = source.skin.map(|skin| skin.value());
        if let Some(skin) = skin {
            let joints = item(&model.skins, skin, "skin")?.joints.len();
            let last = parts.iter().map(|part| usize::from(part.last_joint)).max().unwrap_or(0);
            ensure!(last < joints, "mesh {index} uses joint {last}, and skin {skin} has {joints}");
        }
        let morphs = parts.iter().map(|part| part.primitive.geometry.morphs.len());
        let morphs = morphs.max().unwrap_or(0);
        let given = source.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
        let weight = |morph: usize| given.get(morph).copied().unwrap_or(0.0);
        let weights: Vec<f32> = (0..morphs).map(weight).collect();
        ensure!(weights.iter().all(|weight| weight.is_finite()), "a morph weight is too large");

        let others = source.extensions.as_ref().map(|all| &all.others);
        let holders = match extension(others, "EXT_mesh_gpu_instancing")? {
            Some(instancing) => self.add_instances(&instancing, place, &mut model.nodes)?,
            None => place..place + 1,
        };
        let vertices = parts.iter().map(|part| part.primitive.geometry.positions.len());
        placed.primitives += holders.len() * parts.len();
        placed.vertices += holders.len() * vertices.sum::<usize>();
        limits::at_most(placed.primitives, limits::PLACED_PRIMITIVES, "primitives in the scene")?;
        limits::at_most(placed.vertices, limits::PLACED_VERTICES, "vertices in the scene")?;
        let changes: usize =
            parts.iter().flat_map(|part| part.mappings).map(|mapping| mapping.variants.len()).sum();
        self.budget.spend(holders.len(), 4 * morphs + 48 * changes)?;
        for holder in holders {
            let node = &mut model.nodes[holder];
            node.primitives = parts.iter().map(|part| part.primitive.clone()).collect();
            node.skin = skin;
            node.morph_weights = weights.clone();
            for (slot, part) in parts.iter().enumerate() {
                for mapping in part.mappings {
                    let change = (holder, slot, mapping.material as usize);
                    for &variant in &mapping.variants {
                        model.variants[variant as usize].changes.push(change);
                    }
                }
            }
        }
        Ok(())
    }

    fn part(
        &self,
        source: &'a json::mesh::Primitive,
        model: &Model,
    ) -> Result<Option<Part<'a>>, String> {
        let own = &model.materials[..self.document.materials.len()];
        let variants =
            source.extensions.as_ref().and_then(|all| all.khr_materials_variants.as_ref());
        let mappings = variants.map_or(&[][..], |variants| &variants.mappings);
        let usual = source.material.map(|material| material.value());
        let alternatives = mappings.iter().map(|mapping| mapping.material as usize);
        let mut tangent_uvs = None;
        for material in usual.into_iter().chain(alternatives) {
            tangent_uvs = tangent_uvs.or(item(own, material, "material")?.tangent_uvs());
        }
        for &variant in mappings.iter().flat_map(|mapping| &mapping.variants) {
            item(&model.variants, variant as usize, "variant")?;
        }
        Ok(self.geometry(source, tangent_uvs)?.map(|geometry| Part {
            last_joint: geometry.joints.as_flattened().iter().copied().max().unwrap_or(0),
            // The default material comes after the file's own.
            primitive: Primitive {
                geometry: Arc::new(geometry),
                material: usual.unwrap_or(own.len()),
            },
            mappings,
        }))
    }

    /// Each instance becomes a child of `parent`. Returns where they are.
    fn add_instances(
        &self,
        Instancing { attributes }: &Instancing,
        parent: usize,
        nodes: &mut Vec<Node>,
    ) -> Result<std::ops::Range<usize>, String> {
        let length = |&index| Ok(size(item(&self.document.accessors, index, "accessor")?.count));
        let counts: Vec<usize> = attributes.values().map(length).collect::<Result<_, String>>()?;
        let first = nodes.len();
        let count = counts.first().copied().unwrap_or(1);
        ensure!(
            counts.iter().all(|&other| other == count),
            "its instance attributes differ in length"
        );
        limits::at_most(first.saturating_add(count), limits::NODES, "nodes and instances")?;
        let attribute = |name: &str| {
            attributes.get(name).map(|&accessor| self.floats(accessor)).transpose().within(name)
        };
        let vectors = |name, default| match attribute(name)? {
            Some(floats) => floats.elements::<3, Vec3>().within(name),
            None => Ok(vec![default; count]),
        };
        let translations = vectors("TRANSLATION", Vec3::ZERO)?;
        let scales = vectors("SCALE", Vec3::ONE)?;
        let rotations = match attribute("ROTATION")? {
            Some(floats) => floats.elements::<4, Vec4>().within("ROTATION")?,
            None => vec![Vec4::W; count],
        };
        nodes.extend((0..count).map(|i| Node {
            parent: Some(parent),
            transform: Transform {
                translation: translations[i],
                rotation: unit(rotations[i]),
                scale: scales[i],
            },
            ..Node::default()
        }));
        Ok(first..first + count)
    }

    fn skin(&self, skin: &json::Skin, tree: &Tree) -> Result<Skin, String> {
        let count = skin.joints.len();
        limits::at_most(count, limits::JOINTS, "joints")?;
        let matrices: Vec<[f32; 16]> = match skin.inverse_bind_matrices {
            Some(accessor) => {
                self.floats(accessor.value())?.elements().within("inverse bind matrices")?
            }
            None => vec![Mat4::IDENTITY.to_cols_array(); count],
        };
        ensure!(
            matrices.len() >= count,
            "it has {} inverse bind matrices for {count} joints",
            matrices.len()
        );
        let joints = each(&skin.joints, "joint", |joint, &node| {
            let place = *item(&tree.places, node.value(), "node")?;
            Ok((place, Mat4::from_cols_array(&matrices[joint])))
        })?;
        Ok(Skin { joints })
    }
}

fn unit(xyzw: Vec4) -> Quat {
    Quat::from_vec4(xyzw.normalize_or(Vec4::W))
}

fn transform(node: &json::Node) -> Result<Transform, String> {
    let matrix = node.matrix.as_ref().map(Mat4::from_cols_array);
    let transform = match matrix.filter(|&matrix| matrix != Mat4::IDENTITY) {
        Some(matrix) => decompose(matrix),
        None => Transform {
            translation: node.translation.map_or(Vec3::ZERO, Vec3::from),
            rotation: unit(node.rotation.unwrap_or_default().0.into()),
            scale: node.scale.map_or(Vec3::ONE, Vec3::from),
        },
    };
    ensure!(
        transform.translation.is_finite() && transform.scale.is_finite(),
        "its transform is too large"
    );
    Ok(transform)
}

/// Unlike glam's, this keeps the rotation of a matrix that flattens one axis.
fn decompose(matrix: Mat4) -> Transform {
    let columns = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(Vec4::truncate);
    let mut scale = Vec3::from(columns.map(Vec3::length));
    let [x, y, z] = columns.map(Vec3::normalize_or_zero);
    let mut axes = Mat3::from_cols(
        columns[0].normalize_or(y.cross(z)),
        columns[1].normalize_or(z.cross(x)),
        columns[2].normalize_or(x.cross(y)),
    );
    if axes.determinant() < 0.0 {
        scale.x = -scale.x;
        axes.x_axis = -axes.x_axis;
    }
    Transform {
        translation: matrix.w_axis.truncate(),
        rotation: unit(Quat::from_mat3(&axes).into()),
        scale,
    }
}
