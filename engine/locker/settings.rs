//! Which of the renderer's techniques a recipe uses.

use glam::Vec2;

use super::{Recipe, Subject};
use crate::asset::Shading;
use crate::render::{AntiAliasing, Quality, Settings, TextureCompression};

/// Supersampling stops here, where the targets reach a gigabyte.
const MOST_SAMPLES_ACROSS: u32 = 4096;

/// Nothing here carries over from one frame to the next, so a picture depends on its recipe alone.
pub(super) fn of(subject: &Subject, recipe: &Recipe) -> Settings {
    let Recipe { light: rig, quality, .. } = *recipe;
    let mut settings = Settings::plain();
    settings.set_quality(quality.unwrap_or(Quality::Medium));
    settings.reference.samples = recipe.samples.unwrap_or(settings.reference.samples);
    settings.supersample = wanted_samples(recipe).min(most_samples(recipe));
    settings.anti_aliasing =
        if settings.supersample == 1 { AntiAliasing::Fxaa } else { AntiAliasing::Off };
    settings.decals = false;
    settings.light_clusters = false;
    // One close picture gains nothing from either, and would wait for both to be made.
    settings.lod = false;
    settings.texture_compression = TextureCompression::Off;

    // An unlit model's colours are final, and the curve would only darken them.
    settings.tone_map.enabled =
        subject.drawn_materials().iter().any(|material| material.shading != Shading::Unlit);
    settings.tone_map.exposure = rig.exposure;
    settings.bloom.enabled = rig.bloom > 0.0;
    settings.bloom.strength = rig.bloom / 4.0;

    settings.ambient_occlusion.enabled &= rig.occlusion;
    settings.ambient_occlusion.radius = 0.16;
    settings.bounced_light.enabled &= rig.occlusion;
    settings.bounced_light.probes = 4096;
    settings.shadows.enabled = rig.shadows;
    settings.lamp_shadows.enabled &= rig.shadows && (quality.is_some() || !recipe.lamps.is_empty());
    settings.sky_shadows.enabled &= rig.shadows && (quality.is_some() || recipe.has_panorama());
    settings.shadows.cascades = 1;
    settings.shadows.resolution = if quality >= Some(Quality::High) { 2048 } else { 1024 };
    settings.shadows.cache = false;
    settings
}

/// A reflection is faint, and one frame does for it.
pub(super) fn of_reflection(subject: &Subject, recipe: &Recipe) -> Settings {
    let quality = recipe.quality.min(Some(Quality::Medium));
    let mut settings = of(subject, &Recipe { quality, ..recipe.clone() });
    settings.supersample = settings.supersample.min(2);
    settings.bloom.enabled = false;
    settings
}

/// A picture that is too large to supersample is the mean of frames that are this many pixels
/// apart. There are none if one frame will do.
pub(super) fn nudges(recipe: &Recipe) -> Vec<Vec2> {
    let side = wanted_samples(recipe);
    if side == 1 || most_samples(recipe) > 1 || recipe.quality == Some(Quality::Reference) {
        return Vec::new();
    }
    // The grid is slanted, so that no two samples share a row or a column.
    let count = side * side;
    let nudge = |index: u32| {
        let row = index % side * side + (side - 1 - index / side);
        (Vec2::new(index as f32, row as f32) + 0.5) / count as f32 - 0.5
    };
    (0..count).map(nudge).collect()
}

fn wanted_samples(recipe: &Recipe) -> u32 {
    recipe.supersample.unwrap_or((1024 / recipe.size[0].max(recipe.size[1])).clamp(2, 4))
}

fn most_samples(recipe: &Recipe) -> u32 {
    (MOST_SAMPLES_ACROSS / recipe.size[0].max(recipe.size[1])).max(1)
}
