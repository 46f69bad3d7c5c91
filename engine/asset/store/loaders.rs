//! How each kind of file becomes an asset.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use glam::{EulerRot, Quat, Vec3};
use serde::de::DeserializeOwned;
use toml::Table;

use super::cache::Load;
use crate::asset::error::{Context, Error};
use crate::asset::sidecar::{self, Import, Link, Sidecar};
use crate::asset::{HdrImage, Image, Model, Transform, gltf, path, text};

/// A buffer or a texture that a model keeps in another file.
pub struct LinkedFile {
    /// What the model calls it.
    pub name: String,
    /// Where it is in the pack.
    pub path: String,
}

impl Load<'_> {
    pub fn text(&self, reference: &str) -> Result<Arc<String>, Error> {
        self.cached(reference, |load, path| load.decode(path, text::decode))
    }

    pub fn image(&self, reference: &str) -> Result<Arc<Image>, Error> {
        let path = self.resolve(reference)?;
        let side = self.sidecar(reference)?.import.texture_size;
        self.cached_with(&path, side.to_string(), |load| {
            load.decode(&path, |bytes| Image::decode_texture(bytes, side))
        })
    }

    pub fn hdr_image(&self, reference: &str) -> Result<Arc<HdrImage>, Error> {
        self.cached(reference, |load, path| load.decode(path, HdrImage::decode))
    }

    pub fn model(&self, reference: &str) -> Result<Arc<Model>, Error> {
        self.cached(reference, |load, path| {
            let sidecar = load.sidecar(path)?;
            let settings_path = sidecar::beside(path);
            let mut model = Model::clone(&*load.source_model(path, &sidecar)?);
            let Import { scale, rotation_degrees, variant, .. } = &sidecar.import;
            if let Some(name) = variant {
                match model.with_variant(name) {
                    Some(varied) => model = varied,
                    None => {
                        load.warn(&settings_path, format_args!("the model has no variant {name:?}"))
                    }
                }
            }
            let [x, y, z] = rotation_degrees.map(f32::to_radians);
            let rotation = Quat::from_euler(EulerRot::ZYX, z, y, x);
            let scale = Vec3::splat(*scale);
            model.add_root(Transform { rotation, scale, ..Transform::default() });
            model.materials =
                load.override_materials(&model, &sidecar.materials, &settings_path)?;
            Ok(model)
        })
    }

    /// The artist's file as it is.
    /// Kept apart, so that editing a tag or an override imports and uploads no mesh again.
    fn source_model(&self, path: &str, sidecar: &Sidecar) -> Result<Arc<Model>, Error> {
        let side = sidecar.import.texture_size;
        let links: Vec<_> = sidecar.links.values().map(|link| (&link.path, link.pinned)).collect();
        self.cached_with(path, format!("{side} {links:?}"), |load| {
            let linked = |uri: &str| {
                let file = load.linked_file(path, uri, &sidecar.links);
                let is_there = load.pack_of(&file.path).is_some();
                let kind = if is_there { io::ErrorKind::Other } else { io::ErrorKind::NotFound };
                load.read(&file.path).map_err(|error| io::Error::new(kind, error.cause()))
            };
            let model = load.decode(path, |bytes| gltf::import(bytes, &linked, side))?;
            model.warnings.iter().for_each(|warning| load.warn(path, warning));
            Ok(model)
        })
    }

    /// The place that the model names comes first: a re-export puts it there.
    pub fn linked_file(
        &self,
        model: &str,
        uri: &str,
        links: &BTreeMap<String, Link>,
    ) -> LinkedFile {
        let named = |name: &str| path::join(path::folder(model), name);
        let is_there = |name: &str| self.pack_of(&named(name)).is_some();
        let name = gltf::file_name(uri, |name| links.contains_key(name) || is_there(name));
        let path = match links.get(&name) {
            Some(link) if link.pinned || !is_there(&name) => path::clean(&link.path),
            _ => named(&name),
        };
        LinkedFile { name, path }
    }

    pub fn sidecar(&self, reference: &str) -> Result<Arc<Sidecar>, Error> {
        self.cached(reference, |load, path| {
            load.decode_sidecar(load.pack_of(path), path, Sidecar::parse)
        })
    }

    pub fn settings(&self, path: &str) -> Result<Table, Error> {
        self.decode_sidecar(self.pack_of(path), path, text::table)
    }

    /// Of the topmost pack that has one: a mod that replaces a model and captures nothing keeps the
    /// old icon.
    pub fn thumbnail_path(&self, reference: &str) -> Result<Arc<Option<String>>, Error> {
        self.cached(reference, |load, path| {
            let packs = (0..load.assets.packs.len()).rev();
            let ids = packs
                .filter_map(|pack| load.decode_sidecar(Some(pack), path, Sidecar::parse).ok()?.id);
            Ok(ids.map(|id| id.thumbnail_path()).find(|picture| load.pack_of(picture).is_some()))
        })
    }

    /// Settings come from the pack that the asset does.
    fn decode_sidecar<T: Default>(
        &self,
        pack: Option<usize>,
        asset: &str,
        decode: fn(&[u8]) -> Result<T, String>,
    ) -> Result<T, Error> {
        let path = sidecar::beside(asset);
        let Some(pack) = pack.filter(|&pack| self.exists(pack, &path)) else {
            return Ok(T::default());
        };
        let pack = &self.assets.packs[pack];
        decode(&pack.read(&path).in_file(pack.locate(&path))?).in_file(pack.locate(&path))
    }

    /// With its line in the file on disk, which a preview's draft of it would shift.
    pub fn fault_as_typed<T: DeserializeOwned>(&self, path: &str, keys: &[&str]) -> Option<String> {
        let on_disk = self.assets.packs[self.pack_of(path)?].with_drafts(BTreeMap::new());
        text::parse::<T>(&text::decode(&on_disk.read(path).ok()?).ok()?, keys).err()
    }

    pub fn decode<T>(
        &self,
        path: &str,
        decode: impl FnOnce(&[u8]) -> Result<T, String>,
    ) -> Result<T, Error> {
        decode(&self.read(path)?).in_file(self.locate(path))
    }
}
