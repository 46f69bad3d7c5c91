//! Writes a model as binary glTF 2.0.

use std::collections::BTreeSet;

use bytemuck::{Pod, cast_slice};
use glam::{Mat4, Quat, Vec3};
use serde_json::{Value, json};

use super::assembly::Spot;
use super::material::{Material, linear};
use super::model::{Model, Part};
use super::pose::Clip;
use super::rig::Placement;

const BYTE: u32 = 5120;
const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;
const FLOAT: u32 = 5126;

struct Writer<'model> {
    model: &'model Model,
    document: Value,
    binary: Vec<u8>,
    materials: Vec<&'static str>,
}

impl Model {
    pub fn to_glb(&self) -> Vec<u8> {
        let document =
            json!({ "asset": { "version": "2.0", "generator": "CircuitMind forge" }, "scene": 0 });
        let mut writer =
            Writer { model: self, document, binary: Vec::new(), materials: Vec::new() };
        writer.textures();
        let roots = if !self.groups.is_empty() {
            writer.groups()
        } else if !self.pieces.is_empty() {
            writer.pieces()
        } else {
            writer.figure()
        };
        writer.push("scenes", json!({ "nodes": roots }));
        writer.finish()
    }
}

/// Leaves out defaults, and digits that would only lengthen the file.
fn node_at(spot: Spot) -> Value {
    let short = |digits: i32| {
        let factor = 10f64.powi(digits);
        move |value: f32| (f64::from(value) * factor).round() / factor
    };
    let mut node = json!({});
    if spot.position != Vec3::ZERO {
        node["translation"] = json!(spot.position.to_array().map(short(2)));
    }
    if spot.degrees != 0.0 {
        let rotation = Quat::from_rotation_y(spot.degrees.to_radians());
        node["rotation"] = json!(rotation.to_array().map(short(6)));
    }
    if spot.size != 1.0 {
        node["scale"] = json!([spot.size; 3].map(short(2)));
    }
    node
}

impl Writer<'_> {
    /// Appends to one of the document's arrays, and returns the index.
    fn push(&mut self, array: &str, value: Value) -> usize {
        if self.document[array].is_null() {
            self.document[array] = json!([]);
        }
        let values = self.document[array].as_array_mut().expect("it was made an array above");
        values.push(value);
        values.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn accessor<Element: Pod>(
        &mut self,
        elements: &[Element],
        component: u32,
        kind: &str,
    ) -> usize {
        let view = self.view(cast_slice(elements));
        let count = elements.len();
        self.push(
            "accessors",
            json!({ "bufferView": view, "componentType": component, "count": count, "type": kind }),
        )
    }

    fn normalized<Element: Pod>(&mut self, elements: &[Element], component: u32) -> usize {
        let accessor = self.accessor(elements, component, "VEC4");
        self.document["accessors"][accessor]["normalized"] = json!(true);
        accessor
    }

    /// A model with groups is large, so its normals take a byte for each axis.
    fn normals(&mut self, normals: &[Vec3]) -> usize {
        if self.model.groups.is_empty() {
            return self.accessor(normals, FLOAT, "VEC3");
        }
        let padded =
            |normal: &Vec3| normal.extend(0.0).to_array().map(|axis| (axis * 127.0).round() as i8);
        let accessor = self.normalized(&normals.iter().map(padded).collect::<Vec<_>>(), BYTE);
        self.document["accessors"][accessor]["type"] = json!("VEC3");
        let view = self.document["bufferViews"].as_array().map_or(0, Vec::len) - 1;
        self.document["bufferViews"][view]["byteStride"] = json!(4);
        accessor
    }

    fn set_range(&mut self, accessor: usize, least: &[f32], most: &[f32]) {
        self.document["accessors"][accessor]["min"] = json!(least);
        self.document["accessors"][accessor]["max"] = json!(most);
    }

    fn textures(&mut self) {
        let sheets = self.model.maps.iter();
        let pngs =
            sheets.flat_map(|maps| [&maps.color, &maps.normal, &maps.metal_rough, &maps.emission]);
        for png in pngs {
            let view = self.view(png);
            let image = self.push("images", json!({ "bufferView": view, "mimeType": "image/png" }));
            self.push("textures", json!({ "source": image }));
        }
    }

    fn piece_mesh(&mut self, piece: usize) -> usize {
        let Model { pieces, parts, .. } = self.model;
        self.mesh(&pieces[piece], parts.iter().filter(|part| part.owner == piece).collect())
    }

    /// Only a piece's first copy bears its name, which keeps thousands of nodes small.
    fn groups(&mut self) -> Vec<usize> {
        let model = self.model;
        self.push("extensionsUsed", json!("KHR_mesh_quantization"));
        self.push("extensionsRequired", json!("KHR_mesh_quantization"));
        let mut meshes = vec![None; model.pieces.len()];
        let mut roots = Vec::new();
        for group in &model.groups {
            let mut children = Vec::new();
            for &(piece, spot) in &group.copies {
                let mut node = node_at(spot);
                node["mesh"] = json!(*meshes[piece].get_or_insert_with(|| {
                    node["name"] = json!(model.pieces[piece]);
                    self.piece_mesh(piece)
                }));
                children.push(self.push("nodes", node));
            }
            let mut node = node_at(group.spot);
            node["name"] = json!(group.name);
            node["children"] = json!(children);
            roots.push(self.push("nodes", node));
        }
        roots
    }

    fn pieces(&mut self) -> Vec<usize> {
        let model = self.model;
        let node = |(index, name): (usize, &String)| {
            let mesh = self.piece_mesh(index);
            self.push("nodes", json!({ "name": name, "mesh": mesh }))
        };
        model.pieces.iter().enumerate().map(node).collect()
    }

    /// The joints come first, so that a joint's index is its node's.
    fn figure(&mut self) -> Vec<usize> {
        let Model { rig, parts, clips, .. } = self.model;
        let joints: Vec<usize> = (0..rig.joints.len()).collect();
        for (index, joint) in rig.joints.iter().enumerate() {
            let mut node = json!({ "name": joint.name, "translation": joint.offset.to_array() });
            let children: Vec<_> =
                joints.iter().filter(|&&child| rig.joints[child].parent == Some(index)).collect();
            if !children.is_empty() {
                node["children"] = json!(children);
            }
            self.push("nodes", node);
        }
        let mut node = json!({ "name": "mesh", "mesh": self.mesh("mesh", parts.iter().collect()) });
        if !clips.is_empty() {
            let unbind =
                |&joint: &usize| Mat4::from_translation(-rig.rest_position(joint)).to_cols_array();
            let matrices =
                self.accessor(&joints.iter().map(unbind).collect::<Vec<_>>(), FLOAT, "MAT4");
            node["skin"] = json!(
                self.push("skins", json!({ "joints": joints, "inverseBindMatrices": matrices }))
            );
            clips.iter().for_each(|clip| self.animation(clip));
        }
        vec![0, self.push("nodes", node)]
    }

    fn mesh(&mut self, name: &str, parts: Vec<&Part>) -> usize {
        let materials: BTreeSet<&str> = parts.iter().map(|part| part.material.name).collect();
        let made_of = |material| {
            parts.iter().copied().filter(|part| part.material.name == material).collect::<Vec<_>>()
        };
        let primitives: Vec<Value> =
            materials.into_iter().map(|material| self.primitive(&made_of(material))).collect();
        self.push("meshes", json!({ "name": name, "primitives": primitives }))
    }

    fn primitive(&mut self, parts: &[&Part]) -> Value {
        let mut vertices = Vec::new();
        let mut indices = Vec::new();
        for &part in parts {
            let mut renumbered = vec![None; part.shape.vertices.len()];
            for &index in part.shape.triangles.as_flattened() {
                indices.push(*renumbered[index as usize].get_or_insert_with(|| {
                    vertices.push((part.shape.vertices[index as usize], part));
                    u16::try_from(vertices.len() - 1)
                        .expect("a primitive has under 65,536 vertices")
                }));
            }
        }
        let positions: Vec<Vec3> = vertices.iter().map(|(vertex, _)| vertex.position).collect();
        let normals: Vec<Vec3> = vertices.iter().map(|(vertex, _)| vertex.normal).collect();
        let position = self.accessor(&positions, FLOAT, "VEC3");
        let (least, most) = positions
            .iter()
            .fold((Vec3::MAX, Vec3::MIN), |(a, b), &point| (a.min(point), b.max(point)));
        self.set_range(position, &least.to_array(), &most.to_array());

        let mut attributes = json!({ "POSITION": position, "NORMAL": self.normals(&normals) });
        if parts[0].material.sheet.is_some() || self.model.keeps_uvs {
            let uvs: Vec<_> = vertices.iter().map(|(vertex, _)| vertex.uv).collect();
            attributes["TEXCOORD_0"] = json!(self.accessor(&uvs, FLOAT, "VEC2"));
        }
        if parts.iter().any(|part| part.material.tint != 0xffffff || part.material.haze) {
            let tints = vertices
                .iter()
                .map(|(vertex, part)| linear(part.material.tint).extend(vertex.opacity));
            let tints: Vec<_> = tints
                .map(|tint| tint.to_array().map(|value| (value * 255.0).round() as u8))
                .collect();
            attributes["COLOR_0"] = json!(self.normalized(&tints, UNSIGNED_BYTE));
        }
        if !self.model.clips.is_empty() {
            let joints: Vec<_> =
                vertices.iter().map(|(_, part)| [part.owner as u8, 0, 0, 0]).collect();
            attributes["JOINTS_0"] = json!(self.accessor(&joints, UNSIGNED_BYTE, "VEC4"));
            attributes["WEIGHTS_0"] =
                json!(self.normalized(&vec![[255u8, 0, 0, 0]; joints.len()], UNSIGNED_BYTE));
        }
        let indices = self.accessor(&indices, UNSIGNED_SHORT, "SCALAR");
        let material = self.material(parts[0].material);
        json!({ "attributes": attributes, "indices": indices, "material": material })
    }

    fn material(&mut self, material: Material) -> usize {
        if let Some(known) = self.materials.iter().position(|&name| name == material.name) {
            return known;
        }
        self.materials.push(material.name);
        let mut value = json!({ "name": material.name, "pbrMetallicRoughness": {
            "baseColorFactor": linear(material.color).extend(material.opacity).to_array(),
            "metallicFactor": material.metalness,
            "roughnessFactor": material.roughness,
        }});
        if let Some(sheet) = material.sheet {
            let map = |offset: usize| json!({ "index": sheet * 4 + offset });
            value["pbrMetallicRoughness"]["baseColorTexture"] = map(0);
            value["normalTexture"] = map(1);
            value["pbrMetallicRoughness"]["metallicRoughnessTexture"] = map(2);
            value["emissiveTexture"] = map(3);
        }
        if let Some((color, strength)) = material.emission {
            value["emissiveFactor"] = json!(linear(color).to_array());
            self.extend(
                &mut value,
                "KHR_materials_emissive_strength",
                json!({ "emissiveStrength": strength }),
            );
        }
        if material.coat > 0.0 {
            let coat = json!({ "clearcoatFactor": material.coat, "clearcoatRoughnessFactor": 0.1 });
            self.extend(&mut value, "KHR_materials_clearcoat", coat);
        }
        if material.cut_out {
            value["alphaMode"] = json!("MASK");
        }
        if material.opacity < 1.0 {
            value["alphaMode"] = json!("BLEND");
        }
        if material.haze {
            value["alphaMode"] = json!("BLEND");
            self.extend(&mut value, "KHR_materials_unlit", json!({}));
        }
        if material.character {
            value["extras"]["shading"] = json!("character");
        }
        if let Some(pulse) = material.pulse {
            value["extras"]["pulse"] = json!(pulse);
        }
        self.push("materials", value)
    }

    fn extend(&mut self, material: &mut Value, extension: &str, settings: Value) {
        material["extensions"][extension] = settings;
        if !self.document["extensionsUsed"]
            .as_array()
            .is_some_and(|used| used.contains(&json!(extension)))
        {
            self.push("extensionsUsed", json!(extension));
        }
    }

    /// Only what leaves its rest gets a channel.
    fn animation(&mut self, clip: &Clip) {
        let model = self.model;
        let bounds: Vec<_> =
            (0..model.rig.joints.len()).map(|joint| model.joint_bounds(joint)).collect();
        let frames: Vec<Vec<Placement>> =
            clip.frames.iter().map(|pose| model.rig.place(pose, &bounds)).collect();
        let steps = (frames.len() - 1) as f32;
        let times: Vec<f32> =
            (0..frames.len()).map(|step| step as f32 / steps * clip.seconds).collect();
        let input = self.accessor(&times, FLOAT, "SCALAR");
        self.set_range(input, &[0.0], &[clip.seconds]);

        let mut tracks = Vec::new();
        for (node, joint) in model.rig.joints.iter().enumerate() {
            let translations: Vec<Vec3> =
                frames.iter().map(|frame| frame[node].translation).collect();
            let scales: Vec<Vec3> = frames.iter().map(|frame| frame[node].scale).collect();
            for (path, values, rest) in
                [("translation", translations, joint.offset), ("scale", scales, Vec3::ONE)]
            {
                if values.iter().any(|value| !value.abs_diff_eq(rest, 1e-4)) {
                    tracks.push((node, path, self.accessor(&values, FLOAT, "VEC3")));
                }
            }
            let rotations: Vec<Quat> =
                frames.iter().map(|frame| frame[node].rotation.normalize()).collect();
            if rotations.iter().any(|rotation| !rotation.abs_diff_eq(Quat::IDENTITY, 1e-4)) {
                tracks.push((node, "rotation", self.accessor(&rotations, FLOAT, "VEC4")));
            }
        }
        let (channels, samplers): (Vec<Value>, Vec<Value>) = (tracks.into_iter().enumerate())
            .map(|(sampler, (node, path, output))| {
                let channel =
                    json!({ "sampler": sampler, "target": { "node": node, "path": path } });
                (channel, json!({ "input": input, "output": output }))
            })
            .unzip();
        self.push(
            "animations",
            json!({ "name": clip.name, "channels": channels, "samplers": samplers }),
        );
    }

    fn finish(mut self) -> Vec<u8> {
        self.push("buffers", json!({ "byteLength": self.binary.len() }));
        let mut text = self.document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let header = [
            *b"glTF",
            word(2),
            word(28 + text.len() + self.binary.len()),
            word(text.len()),
            *b"JSON",
        ];
        [header.as_flattened(), &text, &word(self.binary.len()), b"BIN\0", &self.binary].concat()
    }
}
