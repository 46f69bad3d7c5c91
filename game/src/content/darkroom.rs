//! Pictures that are drawn in play. A desktop has each at once, and a browser a frame or two later.

use std::collections::HashMap;

use anyhow::Result;
use ferrite::asset::Image;
use ferrite::render::PendingImage;

#[derive(Default)]
pub struct Darkroom(HashMap<String, PendingImage>);

impl Darkroom {
    /// Ask in each frame until it gives the picture. `draw` is called only the first time.
    pub fn develop(
        &mut self,
        name: &str,
        draw: impl FnOnce() -> Result<PendingImage>,
    ) -> Result<Option<Image>> {
        let mut pending = self.0.remove(name).map_or_else(draw, Ok)?;
        let picture = pending.try_image().transpose()?;
        if picture.is_none() {
            self.0.insert(name.to_owned(), pending);
        }
        Ok(picture)
    }
}
