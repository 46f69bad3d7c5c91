//! One hash of everything that an asset's look depends on.

use std::sync::Arc;

use toml::Table;

use super::cache::Load;
use super::{Assets, LinkedFile};
use crate::asset::sidecar::Import;
use crate::asset::{Error, Kind, content, gltf, reference, text};

struct Fingerprint(blake3::Hash);

/// What a file holds, whatever its settings are.
struct Content {
    hash: blake3::Hash,
    linked: Vec<String>,
}

impl Assets {
    /// Changes when the asset would draw differently: with its file, buffers, textures, import
    /// settings, overrides or parents. Names, places, tags and comments do not count.
    /// Nothing is decoded to work it out.
    #[doc(hidden)]
    pub fn fingerprint(&self, reference: &str) -> Result<String, Error> {
        Ok(content::shortened(Load::new(self).fingerprint(reference)?.0))
    }
}

impl Load<'_> {
    fn fingerprint(&self, reference: &str) -> Result<Arc<Fingerprint>, Error> {
        self.cached(reference, |load, path| {
            let sidecar = load.sidecar(path)?;
            let mut hasher = blake3::Hasher::new();
            if matches!(Kind::of(path), Some(Kind::Material | Kind::Skin)) {
                let mut table = load.decode(path, text::table)?;
                table.remove("name");
                hasher.update(load.canonical(table).as_bytes());
            } else {
                hasher.update(load.content(path)?.hash.as_bytes());
                for linked in load.links(path)? {
                    // A model loads without a texture that is missing.
                    if load.pack_of(&linked.path).is_some() {
                        hasher.update(load.content(&linked.path)?.hash.as_bytes());
                    }
                }
            }
            let Import { scale, rotation_degrees, variant, texture_size } = &sidecar.import;
            let settings = format!("{scale} {rotation_degrees:?} {variant:?} {texture_size}");
            hasher.update(settings.as_bytes());
            for (name, table) in sidecar.materials.iter().filter(|(_, table)| !table.is_empty()) {
                hasher.update(format!("{name:?} {}", load.canonical(table.clone())).as_bytes());
            }
            Ok(Fingerprint(hasher.finalize()))
        })
    }

    pub fn links(&self, path: &str) -> Result<Vec<LinkedFile>, Error> {
        let content = self.content(path)?;
        let sidecar = self.sidecar(path)?;
        Ok(content.linked.iter().map(|uri| self.linked_file(path, uri, &sidecar.links)).collect())
    }

    fn content(&self, path: &str) -> Result<Arc<Content>, Error> {
        self.cached(path, |load, path| {
            let bytes = load.read(path)?;
            let linked =
                if Kind::of(path) == Some(Kind::Model) { gltf::linked_files(&bytes) } else { None };
            Ok(Content { hash: content::hash(path, &bytes), linked: linked.unwrap_or_default() })
        })
    }

    /// The table as text, with each reference replaced by the fingerprint of what it names.
    fn canonical(&self, mut table: Table) -> String {
        let mut replace = |target: &str| {
            self.fingerprint(target).map(|found| found.0.to_string()).unwrap_or_default()
        };
        reference::replace_all(&mut table, &mut replace);
        table.to_string()
    }
}
