//! What the locker shows.

use std::path::Path;
use std::sync::Arc;

use crate::asset::{Assets, Error, Kind, Material, Model};

/// A model, in its own materials or in a skin's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Subject {
    /// Its origin and its units do not matter.
    pub model: Arc<Model>,
    /// As [`Object::materials`](crate::scene::Object::materials).
    pub materials: Vec<Arc<Material>>,
    /// What a skin adds to the outline, in the model's space and in its own materials.
    #[doc(hidden)]
    pub ornament: Option<Arc<Model>>,
}

impl Subject {
    /// With no `materials`, the model keeps its own.
    pub fn new(model: Arc<Model>, materials: Vec<Arc<Material>>) -> Self {
        Self { model, materials, ornament: None }
    }

    /// Reads a glTF file or a `.skin.toml` file.
    pub fn open(file: impl AsRef<Path>) -> Result<Self, Error> {
        let file = file.as_ref();
        if Kind::of(&file.to_string_lossy()) != Some(Kind::Skin) {
            return Ok(Arc::new(Model::open(file)?).into());
        }
        let (assets, path) = Assets::around(file)?;
        Self::load(&assets, &path)
    }

    /// A model or a skin from a pack, by its path or its id.
    pub fn load(assets: &Assets, reference: &str) -> Result<Self, Error> {
        if Kind::of(&assets.path(reference)?) != Some(Kind::Skin) {
            return assets.try_model(reference).map(Self::from);
        }
        let skin = assets.try_skin(reference)?;
        let ornament = Self::ornament_file(assets, reference).map(|it| assets.try_model(&it));
        let plain = Self::new(skin.model.clone(), skin.materials.clone());
        Ok(Self { ornament: ornament.transpose()?, ..plain })
    }

    /// `NAME.ornament.glb`, if that lies beside `NAME.skin.toml`.
    #[doc(hidden)]
    pub fn ornament_file(assets: &Assets, skin: &str) -> Option<String> {
        let path = format!("{}.ornament.glb", assets.path(skin).ok()?.strip_suffix(".skin.toml")?);
        assets.path(&path).ok()
    }

    /// The same shapes in other materials.
    #[doc(hidden)]
    pub fn dressed_in(&self, materials: Vec<Arc<Material>>) -> Self {
        Self { materials, ..self.clone() }
    }

    #[doc(hidden)]
    pub fn drawn_materials(&self) -> &[Arc<Material>] {
        if self.materials.is_empty() { self.model.materials() } else { &self.materials }
    }
}

impl From<Arc<Model>> for Subject {
    fn from(model: Arc<Model>) -> Self {
        Self::new(model, Vec::new())
    }
}
