//! The models and images that a scene file names, each loaded once.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::builtin;
use crate::asset::{AssetId, Assets, Error, HdrImage, Image, Model, Pack, path};
use crate::view::Shader;

#[derive(Clone, Debug)]
pub(super) struct Content {
    /// The scene file's.
    pub path: PathBuf,
    /// What paths are kept within, if the scene was opened as part of a project.
    packs: Option<Vec<Pack>>,
    models: HashMap<String, Arc<Model>>,
    images: RefCell<HashMap<String, Arc<Image>>>,
    panorama: Option<(String, Arc<HdrImage>)>,
    pub shaders: HashMap<String, Arc<Shader>>,
}

impl Content {
    pub fn new(path: &Path, packs: Option<Vec<Pack>>) -> Self {
        Self {
            path: path.to_owned(),
            packs,
            models: HashMap::new(),
            images: RefCell::default(),
            panorama: None,
            shaders: HashMap::new(),
        }
    }

    pub fn model(&mut self, name: &str, piece: Option<&str>) -> Result<Arc<Model>, String> {
        if !self.models.contains_key(name) {
            let model = name
                .strip_prefix("builtin:")
                .map_or_else(|| self.asset(name, Assets::try_model), builtin::model)?;
            self.models.insert(name.to_owned(), model);
        }
        let Some(piece) = piece else { return Ok(self.models[name].clone()) };
        self.models[name]
            .piece(piece)
            .map(Arc::new)
            .ok_or_else(|| format!("{name} has no node named {piece:?}"))
    }

    pub fn image(&self, name: &str) -> Result<Arc<Image>, String> {
        if let Some(image) = self.images.borrow().get(name) {
            return Ok(image.clone());
        }
        let image = name
            .strip_prefix("builtin:")
            .map_or_else(|| self.asset(name, Assets::try_image), builtin::image)?;
        self.images.borrow_mut().insert(name.to_owned(), image.clone());
        Ok(image)
    }

    /// Only the last is kept, since they are large.
    pub fn panorama(&mut self, name: &str) -> Result<Arc<HdrImage>, String> {
        let known = self.panorama.take().filter(|(known, _)| known == name);
        let image = known.map_or_else(|| self.asset(name, Assets::try_hdr_image), |it| Ok(it.1))?;
        self.panorama = Some((name.to_owned(), image.clone()));
        Ok(image)
    }

    /// An id is looked up in the scene's own project. A path is relative to the scene.
    pub fn asset<T>(
        &self,
        name: &str,
        load: impl Fn(&Assets, &str) -> Result<T, Error>,
    ) -> Result<T, String> {
        let loaded = match AssetId::parse(name) {
            Some(_) => self.load(&self.path, |assets, _| load(assets, name)),
            None => self.file(name).and_then(|file| self.load(&file, load)),
        };
        loaded.map_err(|error| error.to_string())
    }

    pub fn shader(&self, name: &str) -> Result<Arc<Shader>, String> {
        let file = self.file(name).map_err(|error| error.to_string())?;
        Shader::open(file).map_err(|error| error.to_string())
    }

    pub fn load<T>(
        &self,
        file: &Path,
        load: impl Fn(&Assets, &str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (assets, path) = match &self.packs {
            Some(packs) => among(packs, file)?,
            None => Assets::around(file)?,
        };
        load(&assets, &path)
    }

    /// Where a path in the scene leads, if the scene may name that.
    fn file(&self, name: &str) -> Result<PathBuf, Error> {
        let name = name.replace('\\', "/");
        let file = self.path.with_file_name(&name);
        match &self.packs {
            Some(packs) => among(packs, &file).map(|_| file),
            None => Assets::check_named_by(&self.path, &name).map(|()| file),
        }
    }
}

/// In packs that have no folder, a file's path starts at their top.
fn among(packs: &[Pack], file: &Path) -> Result<(Assets, String), Error> {
    if packs.iter().any(|pack| pack.root().is_some()) {
        return Assets::among(packs, file);
    }
    Ok((Assets::new(packs.to_vec()), path::clean(&file.to_string_lossy())))
}
