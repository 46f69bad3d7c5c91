//! The named pieces of some models, each ready to be placed alone.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use ferrite::asset::{Assets, Model};
use ferrite::scene::Object;

use super::plan::Placement;

pub struct Kit(HashMap<String, Arc<Model>>);

impl Kit {
    pub fn load(assets: &Assets, paths: &[&str]) -> Result<Self> {
        let mut pieces = HashMap::new();
        for path in paths {
            let model = assets.try_model(path)?;
            for name in model.node_names() {
                if let Some(piece) = model.piece(name) {
                    pieces.insert(name.to_owned(), Arc::new(piece));
                }
            }
        }
        Ok(Self(pieces))
    }

    pub fn piece(&self, name: &str) -> Result<Arc<Model>> {
        self.0.get(name).cloned().with_context(|| format!("the kit has no piece named `{name}`"))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn objects(&self, placements: &[Placement]) -> Result<Vec<Object>> {
        placements.iter().map(|placement| self.object(placement)).collect()
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Arc<Model>> {
        self.0.values()
    }

    pub fn object(&self, placement: &Placement) -> Result<Object> {
        let mut object = Object::new(self.piece(&placement.piece)?, placement.transform);
        object.tint = placement.tint;
        object.casts_shadows = placement.casts_shadows;
        object.layers = placement.layers;
        Ok(object)
    }
}
