//! A model's nodes, meshes and skins as a binary glTF file. Materials keep only their names, since
//! the scene file has their values; and there are no animations, since it has the pose.

use std::collections::HashMap;
use std::sync::Arc;

use bytemuck::Pod;
use glam::Vec3;
use serde_json::{Map, Value, json};

use super::folder::distinct;
use crate::asset::{Geometry, Model, Node, Topology};
use crate::scene::Bounds;

const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

pub(super) fn node_names(model: &Model) -> Vec<String> {
    distinct(model.nodes.iter().map(|node| &node.name))
}

pub(super) fn slot_names(model: &Model) -> Vec<String> {
    distinct(model.materials.iter().map(|material| &material.name))
}

#[derive(Default)]
struct Writer {
    binary: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    meshes: Vec<Value>,
    /// Each mesh's index, by its geometries and their materials.
    mesh_indices: HashMap<Vec<(*const Geometry, usize)>, usize>,
}

pub(super) fn write(model: &Model) -> Vec<u8> {
    let mut writer = Writer::default();
    let mut children = vec![Vec::new(); model.nodes.len()];
    let mut roots = Vec::new();
    for (index, node) in model.nodes.iter().enumerate() {
        node.parent.map_or(&mut roots, |parent| &mut children[parent]).push(index);
    }
    let nodes = model.nodes.iter().zip(node_names(model)).zip(children);
    let nodes: Vec<_> =
        nodes.map(|((node, name), children)| writer.node(node, name, children)).collect();
    let skins = model.skins.iter().map(|skin| {
        let (joints, matrices): (Vec<_>, Vec<_>) = skin.joints.iter().copied().unzip();
        let matrices = writer.accessor(&matrices, "MAT4", FLOAT);
        json!({ "joints": joints, "inverseBindMatrices": matrices })
    });
    let materials = slot_names(model).into_iter().map(|name| json!({ "name": name }));
    let document = present(json!({
        "asset": { "version": "2.0", "generator": "Ferrite" },
        "scene": 0,
        "scenes": [{ "nodes": roots }],
        "nodes": nodes,
        "skins": Vec::from_iter(skins),
        "materials": Vec::from_iter(materials),
        "meshes": writer.meshes,
        "accessors": writer.accessors,
        "bufferViews": writer.views,
        "buffers": [{ "byteLength": writer.binary.len() }],
    }));

    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let binary = &writer.binary;
    let length = 28 + text.len() + writer.binary.len();
    [
        b"glTF",
        &word(2),
        &word(length),
        &word(text.len()),
        b"JSON",
        &text[..],
        &word(binary.len()),
        b"BIN\0",
        binary,
    ]
    .concat()
}

impl Writer {
    fn node(&mut self, node: &Node, name: String, children: Vec<usize>) -> Value {
        present(json!({
            "name": name,
            "children": children,
            "translation": node.transform.translation,
            "rotation": node.transform.rotation,
            "scale": node.transform.scale,
            "mesh": (!node.primitives.is_empty()).then(|| self.mesh(node)),
            "skin": node.skin,
            "weights": node.morph_weights,
        }))
    }

    fn mesh(&mut self, node: &Node) -> usize {
        let key: Vec<_> = node
            .primitives
            .iter()
            .map(|part| (Arc::as_ptr(&part.geometry), part.material))
            .collect();
        if !self.mesh_indices.contains_key(&key) {
            let primitives =
                node.primitives.iter().map(|part| self.primitive(&part.geometry, part.material));
            let mesh = json!({ "primitives": Vec::from_iter(primitives) });
            self.mesh_indices.insert(key.clone(), self.meshes.len());
            self.meshes.push(mesh);
        }
        self.mesh_indices[&key]
    }

    fn primitive(&mut self, geometry: &Geometry, material: usize) -> Value {
        let targets = geometry.morphs.iter().map(|morph| {
            let normals = self.accessor(&morph.normals, "VEC3", FLOAT);
            present(json!({ "POSITION": self.positions(&morph.positions), "NORMAL": normals }))
        });
        let targets = Vec::from_iter(targets);
        let attributes = present(json!({
            "POSITION": self.positions(&geometry.positions),
            "NORMAL": self.accessor(&geometry.normals, "VEC3", FLOAT),
            "TANGENT": self.accessor(&geometry.tangents, "VEC4", FLOAT),
            "TEXCOORD_0": self.accessor(&geometry.uvs[0], "VEC2", FLOAT),
            "TEXCOORD_1": self.accessor(&geometry.uvs[1], "VEC2", FLOAT),
            "COLOR_0": self.accessor(&geometry.colors, "VEC4", FLOAT),
            "JOINTS_0": self.accessor(&geometry.joints, "VEC4", UNSIGNED_SHORT),
            "WEIGHTS_0": self.accessor(&geometry.weights, "VEC4", FLOAT),
        }));
        let mode = match geometry.topology {
            Topology::Points => 0,
            Topology::Lines => 1,
            Topology::Triangles => 4,
        };
        let indices = self.accessor(&geometry.indices, "SCALAR", UNSIGNED_INT);
        present(json!({
            "attributes": attributes,
            "indices": indices,
            "mode": mode,
            "material": material,
            "targets": targets,
        }))
    }

    fn positions(&mut self, positions: &[Vec3]) -> Option<usize> {
        let index = self.accessor(positions, "VEC3", FLOAT)?;
        let bounds = positions.iter().copied().collect::<Bounds>();
        self.accessors[index]["min"] = json!(bounds.min);
        self.accessors[index]["max"] = json!(bounds.max);
        Some(index)
    }

    /// `None` for an empty list.
    /// Every element here is a multiple of four bytes, so none needs padding.
    fn accessor<T: Pod>(&mut self, elements: &[T], shape: &str, component: u32) -> Option<usize> {
        let index = self.accessors.len();
        let bytes = bytemuck::cast_slice::<T, u8>(elements);
        elements.first()?;
        self.views.push(
            json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() }),
        );
        self.accessors.push(json!({
            "bufferView": index,
            "componentType": component,
            "type": shape,
            "count": elements.len(),
        }));
        self.binary.extend(bytes);
        Some(index)
    }
}

/// glTF allows neither nulls nor empty lists.
fn present(mut object: Value) -> Value {
    let is_present = |_: &String, value: &mut Value| !value.is_null() && *value != json!([]);
    object.as_object_mut().into_iter().for_each(|keys: &mut Map<_, _>| keys.retain(is_present));
    object
}
