//! Thumbnails of a model that was dropped on a page.

use std::collections::BTreeMap;

use ferrite::asset::{Assets, Image, Pack};
use ferrite::locker::{self, Recipe, Subject};
use ferrite::render::Renderer;
use serde_json::json;
use wasm_bindgen::prelude::*;

/// The page makes one call at a time.
#[wasm_bindgen]
pub struct Locker {
    renderer: Renderer,
    locker: locker::Locker,
    /// Of the drop that is being read, by their paths in it.
    dropped: BTreeMap<String, Vec<u8>>,
    subject: Option<Subject>,
}

#[wasm_bindgen]
pub struct Picture(Image);

#[wasm_bindgen]
impl Locker {
    pub async fn create() -> Result<Locker, JsError> {
        let renderer = Renderer::with_options_async(&Default::default()).await?;
        Ok(Self { renderer, locker: Default::default(), dropped: BTreeMap::new(), subject: None })
    }

    /// The built-in lights.
    pub fn panoramas() -> Vec<String> {
        locker::panoramas::names().map(String::from).into()
    }

    pub fn add_file(&mut self, path: String, content: Vec<u8>) {
        self.dropped.insert(path, content);
    }

    /// Shows one of the files that were added, and describes it in JSON.
    /// If it cannot be read, the last model stays.
    pub fn open(&mut self, path: &str) -> Result<String, JsError> {
        let assets = Assets::new([Pack::in_memory("drop", std::mem::take(&mut self.dropped))]);
        let model = assets.try_model(path)?;
        let description = json!({
            "animations": model.animations().collect::<Vec<_>>(),
            "triangles": model.triangles(),
            "warnings": model.warnings(),
        });
        self.subject = Some(model.into());
        Ok(description.to_string())
    }

    /// `recipe` is JSON, with the keys of a `[thumbnail]` table.
    pub async fn draw(&mut self, recipe: String, panorama: String) -> Result<Picture, JsError> {
        let mut recipe: Recipe = serde_json::from_str(&recipe)?;
        recipe.set_panorama(locker::Linked::named(panorama));
        let subject = self.subject.as_ref().ok_or_else(|| JsError::new("drop a model first"))?;
        Ok(Picture(self.locker.capture_async(&mut self.renderer, subject, &recipe).await?))
    }
}

#[wasm_bindgen]
impl Picture {
    pub fn rgba(&self) -> Vec<u8> {
        self.0.pixels().concat()
    }

    /// A canvas would round the colours of its faint edges.
    pub fn png(&self) -> Vec<u8> {
        self.0.to_png()
    }
}
