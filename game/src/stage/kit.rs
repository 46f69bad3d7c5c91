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
            pieces.extend(
                model
                    .node_names()
                    .filter_map(|name| Some((name.to_owned(), Arc::new(model.piece(name)?)))),
            );
        }
        Ok(Self(pieces))
    }

    pub fn piece(&self, name: &str) -> Result<Arc<Model>> {
        self.0.get(name).cloned().with_context(|| format!("the kit has no piece named `{name}`"))
    }

    pub fn object(&self, placement: &Placement) -> Result<Object> {
        let object = Object::new(self.piece(&placement.piece)?, placement.transform);
        let &Placement { tint, casts_shadows, layers, .. } = placement;
        Ok(object.with(|object| {
            (object.tint, object.casts_shadows, object.layers) = (tint, casts_shadows, layers)
        }))
    }
}
