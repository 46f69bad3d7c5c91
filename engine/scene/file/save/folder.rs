//! The files and materials of a saved moment, each kept once however many things use it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::glb;
use crate::asset::{HdrImage, Image, Material, Model, Texture};
use crate::view::Shader;

#[derive(Default)]
pub(super) struct Folder {
    /// By their paths in it.
    pub files: BTreeMap<String, Vec<u8>>,
    pub materials: BTreeMap<String, Arc<Material>>,
    /// The name given to each shared thing, by its address.
    names: HashMap<usize, String>,
}

impl Folder {
    pub fn model(&mut self, model: &Arc<Model>) -> String {
        let name = model.node_names().next().unwrap_or("model");
        self.file(model, ["models", name, "glb"], || glb::write(model))
    }

    pub fn image(&mut self, image: &Arc<Image>) -> String {
        self.file(image, ["textures", "texture", "png"], || image.to_png())
    }

    /// What another view drew is on the GPU, and is left out.
    pub fn texture(&mut self, texture: &Texture) -> Option<String> {
        if let Texture::Image(image) = texture { Some(self.image(image)) } else { None }
    }

    pub fn panorama(&mut self, panorama: &Arc<HdrImage>) -> String {
        self.file(panorama, ["textures", "sky", "hdr"], || {
            let [width, height] = panorama.size.map(|side| side as usize);
            let mut bytes = Vec::new();
            let pixels: Vec<_> =
                panorama.pixels.iter().map(|light| image::Rgb(light.to_array())).collect();
            let encoder = image::codecs::hdr::HdrEncoder::new(&mut bytes);
            encoder
                .encode(&pixels, width, height)
                .expect("the pixels fill the size, and memory takes every write");
            bytes
        })
    }

    pub fn shader(&mut self, shader: &Arc<Shader>) -> String {
        let crate::wgsl::Source { name, text, .. } = shader.source();
        let stem = std::path::Path::new(&name).file_stem().unwrap_or_default().to_string_lossy();
        self.file(shader, ["effects", &stem, "wgsl"], || text.into_bytes())
    }

    pub fn material(&mut self, material: &Arc<Material>) -> String {
        let name = self.names.entry(Arc::as_ptr(material).addr()).or_insert_with(|| {
            let name = numbered(&plain(&material.name), |name| self.materials.contains_key(name));
            self.materials.insert(name.clone(), material.clone());
            name
        });
        name.clone()
    }

    /// Equal things share a file, as the copies of a kit's piece do.
    fn file<T>(
        &mut self,
        thing: &Arc<T>,
        [kind, stem, extension]: [&str; 3],
        bytes: impl FnOnce() -> Vec<u8>,
    ) -> String {
        let name = self.names.entry(Arc::as_ptr(thing).addr()).or_insert_with(|| {
            let bytes = bytes();
            let path = |stem: &str| format!("{kind}/{stem}.{extension}");
            let path = path(&numbered(&plain(stem), |stem| {
                self.files.get(&path(stem)).is_some_and(|it| *it != bytes)
            }));
            self.files.insert(path.clone(), bytes);
            path
        });
        name.clone()
    }
}

/// Safe as a file's name on any system, and as a bare key.
fn plain(name: &str) -> String {
    let letter = |letter: char| {
        if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '-' }
    };
    if name.is_empty() { "unnamed".to_owned() } else { name.chars().take(40).map(letter).collect() }
}

fn numbered(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names =
        [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
    names.find(|name| !is_taken(name)).expect("the numbers do not end")
}

/// The names, numbered where needed so that each is one thing's alone.
pub(super) fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let claim = |(index, name): (usize, &String)| {
        let wanted = if name.is_empty() || taken.contains(name) {
            format!("{name}-{index}")
        } else {
            name.clone()
        };
        let name = numbered(&wanted, |name| taken.contains(name));
        taken.insert(name.clone());
        name
    };
    names.enumerate().map(claim).collect()
}
