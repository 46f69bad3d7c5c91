//! What a material shows when the file of one of its textures is missing.

use std::sync::{Arc, LazyLock};

use crate::asset::{Error, Image, Material, Model, Texture};

/// Ends the warning about each.
pub const REMARK: &str = "; a stand-in is shown";

static MAGENTA: LazyLock<Arc<Image>> = LazyLock::new(|| pixel([255, 0, 255, 255]));

/// For any map, until the material is [`adapt`]ed.
pub fn image() -> Arc<Image> {
    MAGENTA.clone()
}

/// Only the colour stays magenta. In any other map, that would pass for a fault in the lighting.
pub fn adapt(material: &mut Material) {
    for (key, slot) in material.maps_mut() {
        let Some(map) = slot else { continue };
        if !matches!(&map.texture, Texture::Image(image) if Arc::ptr_eq(image, &MAGENTA)) {
            continue;
        }
        // These two have factors that are usually 1, and would leave it glowing or dull metal.
        match key {
            "albedo_map" => {}
            "emission_map" => map.texture = pixel([0, 0, 0, 255]).into(),
            "roughness_metalness_map" => map.texture = pixel([255, 128, 0, 255]).into(),
            _ => *slot = None,
        }
    }
}

fn pixel(color: [u8; 4]) -> Arc<Image> {
    Arc::new(Image::new([1, 1], vec![color]))
}

impl Model {
    /// Those of its [`warnings`](Self::warnings) that tell of a missing texture.
    #[doc(hidden)]
    pub fn missing_textures(&self) -> impl Iterator<Item = &String> {
        self.warnings.iter().filter(|warning| warning.ends_with(REMARK))
    }
}

impl Error {
    /// Whether this is a warning of a missing texture, which nothing should be shipped with.
    #[doc(hidden)]
    pub fn is_missing_texture(&self) -> bool {
        self.cause().ends_with(REMARK)
    }
}
