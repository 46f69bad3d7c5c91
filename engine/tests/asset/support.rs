//! Temporary folders, and small glTF files to put in them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ferrite::asset::{Assets, Error, Image, Map, Model, Pack, Project, Texture};
use ferrite::scene::Object;
use glam::{Mat4, Vec3};
use serde_json::{Value, json};

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn at(&self, path: &str) -> PathBuf {
        self.root().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let file = self.at(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, bytes).unwrap();
        file
    }

    pub fn bytes(&self, path: &str) -> Vec<u8> {
        fs::read(self.at(path)).unwrap()
    }

    pub fn text(&self, path: &str) -> String {
        String::from_utf8(self.bytes(path)).unwrap()
    }

    /// As a file manager would.
    pub fn rename(&self, from: &str, to: &str) {
        fs::create_dir_all(self.at(to).parent().unwrap()).unwrap();
        fs::rename(self.at(from), self.at(to)).unwrap();
    }

    pub fn pack(&self) -> Pack {
        Pack::folder(self.root()).unwrap()
    }

    pub fn assets(&self) -> Assets {
        Assets::new([self.pack()])
    }

    pub fn project(&self) -> Project {
        Project::open(self.root(), Vec::new()).unwrap()
    }

    /// `FOLDER/gun.gltf`, a triangle `width` wide, with `gun.bin` and `paint.png` beside it.
    pub fn write_gun(&self, folder: &str, width: f32, paint: [u8; 4]) {
        let mut gun = Gltf::triangle(width);
        gun.json["images"] = json!([{ "uri": "paint.png" }]);
        gun.json["textures"] = json!([{ "source": 0 }]);
        gun.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] =
            json!({ "index": 0 });
        self.write(&format!("{folder}/gun.gltf"), gun.linked_to("gun.bin"));
        self.write(&format!("{folder}/gun.bin"), &gun.buffer);
        self.write(&format!("{folder}/paint.png"), png(paint));
    }
}

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    /// One node with one triangle, `width` along X and 1 along Y, in the material `body`.
    pub fn triangle(width: f32) -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "name": "root", "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
            "materials": [
                {
                    "name": "body",
                    "pbrMetallicRoughness": { "roughnessFactor": 0.25, "metallicFactor": 0 },
                },
            ],
            "accessors": [],
            "bufferViews": [],
        });
        let mut gltf = Self { json, buffer: Vec::new() };
        gltf.floats("VEC3", &[[0.0, 0.0, 0.0], [width, 0.0, 0.0], [0.0, 1.0, 0.0]]);
        gltf
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub fn accessor(&mut self, shape: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push(
            "accessors",
            json!({
                "bufferView": view,
                "type": shape,
                "componentType": component,
                "count": count,
            }),
        )
    }

    pub fn floats<T: bytemuck::Pod>(&mut self, shape: &str, elements: &[T]) -> usize {
        self.accessor(shape, 5126, elements.len(), bytemuck::cast_slice::<T, u8>(elements))
    }

    pub fn push(&mut self, list: &str, entry: Value) -> usize {
        let mut entries = self.json[list].as_array().cloned().unwrap_or_default();
        entries.push(entry);
        self.json[list] = entries.as_slice().into();
        entries.len() - 1
    }

    pub fn linked_to(&self, uri: &str) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "uri": uri, "byteLength": self.buffer.len() }]);
        json.to_string()
    }

    pub fn embedded(&self) -> String {
        self.linked_to(&data_uri(&self.buffer))
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        if json["buffers"].is_null() {
            json["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        }
        let mut text = json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let header = [*b"glTF", word(2), word(28 + text.len() + self.buffer.len())];
        let chunk = [word(text.len()), *b"JSON"];
        [
            header.as_flattened(),
            chunk.as_flattened(),
            &text,
            &word(self.buffer.len()),
            b"BIN\0",
            &self.buffer,
        ]
        .concat()
    }

    pub fn open(&self) -> Result<Model, Error> {
        let folder = Folder::new();
        Model::open(folder.write("model.glb", self.glb()))
    }

    /// A skinned, morphed, animated, textured and instanced model that uses most of what the
    /// importer reads.
    pub fn busy() -> Self {
        let mut gltf = Self::triangle(1.0);
        let joints = gltf.accessor("VEC4", 5121, 3, &[0, 1, 0, 0].repeat(3));
        let indices = gltf.accessor("SCALAR", 5121, 3, &[0, 1, 2]);
        let weights = gltf
            .floats("VEC4", &[[1f32, 0.0, 0.0, 0.0], [0.5, 0.5, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0]]);
        let uvs = gltf.floats("VEC2", &[[0f32, 1.0], [1.0, 1.0], [0.0, 0.0]]);
        let bind = gltf.floats("MAT4", &[Mat4::IDENTITY; 2]);
        let times = gltf.floats("SCALAR", &[0f32, 2.0]);
        let moves = gltf.floats("VEC3", &[Vec3::ZERO, Vec3::Z * 4.0]);
        let amounts = gltf.floats("SCALAR", &[0f32, 1.0]);
        let place = gltf.view(&[1]);
        let lift = gltf.view(bytemuck::bytes_of(&Vec3::Y));
        let sparse = json!({
            "count": 1,
            "indices": { "bufferView": place, "componentType": 5121 },
            "values": { "bufferView": lift },
        });
        let morph = gltf.push(
            "accessors",
            json!({ "type": "VEC3", "componentType": 5126, "count": 3, "sparse": sparse }),
        );
        let picture = gltf.view(&png([9, 8, 7, 255]));
        let texture = json!({
            "index": 0,
            "extensions": { "KHR_texture_transform": { "scale": [2, 2], "texCoord": 0 } },
        });
        *gltf.primitive() = json!({
            "attributes": {
                "POSITION": 0,
                "TEXCOORD_0": uvs,
                "JOINTS_0": joints,
                "WEIGHTS_0": weights,
            },
            "indices": indices, "mode": 4, "material": 0, "targets": [{ "POSITION": morph }],
            "extensions": {
                "KHR_materials_variants": { "mappings": [{ "material": 1, "variants": [0] }] },
            },
        });
        let rest = json!({
            "scenes": [{ "nodes": [0, 2, 3] }],
            "nodes": [
                { "mesh": 0, "skin": 0, "translation": [100, 0, 0] },
                { "name": "tip", "rotation": [0, 0, 0, 1], "scale": [1, 1, 1] },
                { "name": "hip", "children": [1], "matrix": Mat4::IDENTITY },
                {
                    "mesh": 0,
                    "weights": [0],
                    "extensions": {
                        "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": moves } },
                    },
                },
            ],
            "skins": [{ "joints": [2, 1], "inverseBindMatrices": bind }],
            "animations": [{
                "name": "sway",
                "samplers": [
                    { "input": times, "output": moves },
                    { "input": times, "output": amounts, "interpolation": "LINEAR" },
                ],
                "channels": [
                    { "sampler": 0, "target": { "node": 1, "path": "translation" } },
                    { "sampler": 1, "target": { "node": 0, "path": "weights" } },
                ],
            }],
            "images": [{ "bufferView": picture }],
            "samplers": [{ "wrapS": 33071 }],
            "textures": [{ "source": 0, "sampler": 0 }],
            "materials": [
                {
                    "name": "body",
                    "normalTexture": texture,
                    "alphaMode": "MASK",
                    "emissiveFactor": [1, 1, 1],
                },
                {
                    "extensions": {
                        "KHR_materials_pbrSpecularGlossiness": {
                            "specularGlossinessTexture": texture,
                        },
                    },
                },
            ],
            "extensions": { "KHR_materials_variants": { "variants": [{ "name": "gilt" }] } },
        });
        gltf.json.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
        gltf
    }

    /// A tetrahedron with corners at the origin and at 2, 3 and 4 along the axes, encoded by Draco
    /// 1.5.
    pub fn draco() -> Self {
        const ENCODED: &str = "RFJBQ08CAgEBAAAABAQBAwAAAS8BARD/AmZAAv8AAAAAAAEACQMAAAIBAgIEAAEB\
            AQEBAA8DARAvATADAFCCBAACQAEAABAAAYD/XwAEAAAAAAAA/z8AAAAAAAAAAAAAAAAAAAAAgEAOAQEB\
            AQFnATQBCP+PAQQEAJk+jQAAAAD/AAAA";
        let mut gltf = Self::triangle(1.0);
        let view = gltf.view(&STANDARD.decode(ENCODED).unwrap());
        gltf.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
        gltf.json["accessors"] = json!([{ "type": "VEC3", "componentType": 5126, "count": 4 }]);
        gltf.primitive()["extensions"] = json!({
            "KHR_draco_mesh_compression": { "bufferView": view, "attributes": { "POSITION": 0 } },
        });
        gltf
    }

    /// 301 points along X, joined into 11 triangles by indices that meshoptimizer 1.3 encoded.
    pub fn meshopt() -> Self {
        let mut gltf = Self::triangle(1.0);
        let view = gltf.view(
            &STANDARD.decode("4fAQABD+/x4C//7/Yv9QAgL2Q8YEAB/JBEIAdodWZ3iphmWJaJgBaQAA").unwrap(),
        );
        let mut packed = gltf.json["bufferViews"][view].clone();
        packed["count"] = 33.into();
        packed["byteStride"] = 2.into();
        packed["mode"] = "TRIANGLES".into();
        let view = gltf.push(
            "bufferViews",
            json!({
                "buffer": 1,
                "byteLength": 66,
                "extensions": { "EXT_meshopt_compression": packed },
            }),
        );
        let indices = gltf.push(
            "accessors",
            json!({ "bufferView": view, "type": "SCALAR", "componentType": 5123, "count": 33 }),
        );
        let positions = gltf.floats("VEC3", &Vec::from_iter((0..301).map(|x| Vec3::X * x as f32)));
        *gltf.primitive() = json!({ "attributes": { "POSITION": positions }, "indices": indices });
        let fallback = json!({
            "byteLength": 66,
            "extensions": { "EXT_meshopt_compression": { "fallback": true } },
        });
        gltf.json["buffers"] = json!([{ "byteLength": gltf.buffer.len() }, fallback]);
        gltf.json["extensionsRequired"] = json!(["EXT_meshopt_compression"]);
        gltf
    }
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", STANDARD.encode(bytes))
}

pub fn png(color: [u8; 4]) -> Vec<u8> {
    Image::from_fn([2, 2], |_, _| color).to_png()
}

pub fn object(model: impl Into<Arc<Model>>) -> Object {
    Object::new(model.into(), Mat4::IDENTITY)
}

pub fn width(model: impl Into<Arc<Model>>) -> f32 {
    object(model).bounds().size().x
}

pub fn picture(map: &Option<Map>) -> &Arc<Image> {
    match &map.as_ref().expect("there is a map").texture {
        Texture::Image(image) => image,
        other => panic!("{other:?} is no picture"),
    }
}

/// The width and paint of what [`Folder::write_gun`] wrote.
pub fn gun(model: Arc<Model>) -> (f32, [u8; 4]) {
    (width(model.clone()), picture(&model.materials()[0].albedo_map).pixel(0, 0))
}

#[track_caller]
pub fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} should say {parts:?}");
}

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
