//! A scene file's 2D shaders: over the whole picture, and on quads.

use super::content::Content;
use super::format::{EffectTable, QuadTable};
use crate::asset::Texture;
use crate::view::{Effect, Placement, Quad, Shader};

impl Content {
    pub fn effect(
        &mut self,
        EffectTable { shader: name, values, time }: &EffectTable,
    ) -> Result<Effect, String> {
        if !self.shaders.contains_key(name) {
            let shader = match name.strip_prefix("builtin:") {
                _ if name.is_empty() => return Err("an effect needs a shader".to_owned()),
                Some(name) => Shader::builtin(name).map_err(|error| error.to_string())?,
                None => self.shader(name)?,
            };
            self.shaders.insert(name.clone(), shader);
        }
        let mut effect = Effect::new(self.shaders[name].clone());
        effect.time = *time;
        values
            .iter()
            .try_for_each(|(name, value)| effect.set(name, value))
            .map_err(|error| error.to_string())?;
        Ok(effect)
    }

    pub fn quad(&mut self, table: &QuadTable) -> Result<Quad, String> {
        let placement = match table.center {
            Some(center) => Placement::World { center, size: table.size },
            None => Placement::Screen { position_px: table.position_px, size_px: table.size },
        };
        let texture =
            table.texture.as_ref().map(|name| self.image(name).map(Texture::Image)).transpose()?;
        Ok(Quad { effect: self.effect(&table.effect)?, placement, texture })
    }
}
