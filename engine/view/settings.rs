//! A view's switches and dials. Scene files and `--set` spell them as they are named here.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::techniques::{
    BouncedLight, LampShadows, LightShafts, Reference, Reflections, SkyShadows, Transparency,
};
use crate::Color;
use crate::error::Error;

/// One number, and the range that it must lie in.
pub(crate) struct Dial {
    /// As `--set` spells it.
    pub name: &'static str,
    pub value: f32,
    pub range: RangeInclusive<f32>,
}

/// Declares a group of settings. One line gives a field its default, its range and their docs.
macro_rules! settings {
    ($(#[$doc:meta])* $name:ident, $prefix:literal {$(
        $(#[$field_doc:meta])*
        $field:ident: $kind:ty = $default:expr $(=> $least:literal to $most:literal)?,
    )*}) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {$(
            $(#[$field_doc])*
            $(#[doc = concat!(" From ", stringify!($least), " to ", stringify!($most), ".")])?
            #[doc = concat!(" By default `", stringify!($default), "`.")]
            pub $field: $kind,
        )*}

        crate::with::editable!($name);

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            pub(super) fn own_dials(&self) -> Vec<Dial> {
                vec![$($(Dial {
                    name: concat!($prefix, stringify!($field)),
                    value: self.$field as f32,
                    range: $least as f32..=$most as f32,
                },)?)*]
            }
        }
    };
}

pub(super) use settings;

settings! {
    /// Which techniques a view uses, and how.
    Settings, "" {
        /// An intermediate value to show in place of the picture.
        show: Show = Show::Final,
        /// Draws this many times as wide and as high, and averages after tone mapping.
        supersample: u32 = 1 => 1 to 4,
        /// Draws this share of the width and the height, and rebuilds the rest over time.
        /// Under 1 it implies `taa`. With `supersample` it does nothing.
        render_scale: f32 = 1.0 => 0.25 to 1,
        /// How edges are smoothed.
        anti_aliasing: AntiAliasing = AntiAliasing::Fxaa,
        /// Widens highlights where the normal changes within a pixel, so that glossy bevels do not
        /// sparkle.
        specular_anti_aliasing: bool = true,
        /// The most samples that a texture seen edge-on takes.
        anisotropy: u16 = 8 => 1 to 16,
        /// Whether the scene's decals are drawn.
        decals: bool = true,
        /// Whether sheen, anisotropy, iridescence, translucency and the maps of coats and specular
        /// are drawn. Materials with none of them cost nothing either way.
        material_layers: bool = true,
        /// Levels of detail: what is far away is drawn with fewer triangles.
        lod: bool = true,
        /// How many pixels a level of detail may stray from its mesh, in a scene of 8 million
        /// triangles or more. A lighter scene strays less.
        lod_pixels: f32 = 2.0 => 0.1 to 16,
        /// Whether large pictures from files are held in BC7 or BC5, in a quarter of the memory.
        texture_compression: TextureCompression = TextureCompression::Auto,
        /// Large, plain surfaces leave their depth first, so that what they hide is not shaded.
        /// The picture is the same.
        depth_prepass: bool = true,
        /// In large scenes, skips the objects that others hide.
        /// The picture is the same.
        occlusion_culling: bool = true,
        /// Off, every pixel visits every light: the same picture, slowly.
        light_clusters: bool = true,
        /// The sun's shadows.
        shadows: Shadows = Shadows::default(),
        /// The shadows of point and spot lights.
        lamp_shadows: LampShadows = LampShadows::default(),
        /// The shadows of a panorama's bright parts.
        sky_shadows: SkyShadows = SkyShadows::default(),
        /// Light that surfaces pass on, and the sky that they hide.
        bounced_light: BouncedLight = BouncedLight::default(),
        /// The scene, seen in glossy surfaces.
        reflections: Reflections = Reflections::default(),
        /// The sun and the lamps, seen in the fog.
        light_shafts: LightShafts = LightShafts::default(),
        /// Glass and blended meshes.
        transparency: Transparency = Transparency::default(),
        /// The path tracer, in place of all other lighting.
        reference: Reference = Reference::default(),
        /// Shade in corners.
        ambient_occlusion: AmbientOcclusion = AmbientOcclusion::default(),
        /// The glow around bright light.
        bloom: Bloom = Bloom::default(),
        /// A blur of the whole picture.
        blur: Blur = Blur::default(),
        /// From light to the display's colours.
        tone_map: ToneMap = ToneMap::default(),
        /// Colour correction.
        grade: Grade = Grade::default(),
    }
}

settings! {
    /// The sun's cascaded shadow maps. How far they reach belongs to the sun.
    Shadows, "shadows." {
        /// Off, the sun lights all that faces it.
        enabled: bool = true,
        /// How many maps share the distance.
        cascades: u32 = 4 => 1 to 4,
        /// Each cascade's side in texels.
        resolution: u32 = 2048 => 128 to 8192,
        /// The filter is this many taps on a side.
        filter_taps: u32 = 3 => 1 to 4,
        /// Shadows blur with the distance from their caster, by the size of the sun or the lamp.
        /// It takes the place of `filter_taps`.
        soft: bool = false,
        /// Keeps what is not `dynamic` from frame to frame.
        cache: bool = true,
    }
}

settings! {
    /// Dims the sky's light where nearby surfaces would hide it.
    AmbientOcclusion, "ambient_occlusion." {
        /// Off, only a material's own map occludes.
        enabled: bool = true,
        /// How far it looks, in metres.
        radius: f32 = 0.8 => 1e-6 to 1e6,
        /// More is darker.
        strength: f32 = 1.0 => 0 to 16,
    }
}

settings! {
    /// A glow around bright light.
    Bloom, "bloom." {
        /// Whether it runs.
        enabled: bool = true,
        /// Multiplies the glow, which is added to the light.
        strength: f32 = 0.25 => 0 to 16,
        /// Light dimmer than this, after exposure, hardly glows.
        threshold: f32 = 1.0 => 0 to 10000,
    }
}

settings! {
    /// A Gaussian blur of the light, as behind a menu.
    Blur, "blur." {
        /// Whether it runs.
        enabled: bool = false,
        /// The standard deviation.
        radius_px: f32 = 8.0 => 0 to 512,
    }
}

settings! {
    /// How light becomes the display's colours.
    ToneMap, "tone_map." {
        /// Off, light is clipped at white.
        enabled: bool = true,
        /// How highlights are brought into range.
        curve: Curve = Curve::Neutral,
        /// Multiplies the light, whether or not the curve is on.
        exposure: f32 = 1.0 => 0 to 10000,
    }
}

settings! {
    /// Colour correction, after the tone curve.
    Grade, "grade." {
        /// Whether it runs.
        enabled: bool = false,
        /// About middle grey.
        contrast: f32 = 1.0 => 0 to 4,
        /// 0 is grey.
        saturation: f32 = 1.0 => 0 to 4,
        /// What black becomes.
        lift: Color = Color::BLACK,
        /// What white becomes.
        gain: Color = Color::WHITE,
        /// How much the corners darken.
        vignette: f32 = 0.0 => 0 to 1,
    }
}

/// A tone curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Curve {
    /// Khronos PBR Neutral: colours keep their hue and saturation until they near white.
    Neutral,
    /// Contrasty, with highlights that burn toward white.
    Filmic,
}

/// A way to smooth edges, after tone mapping.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AntiAliasing {
    /// Edges keep their steps.
    Off,
    /// Smooths edges within one frame.
    Fxaa,
    /// Gathers jittered frames, which also steadies detail thinner than a pixel.
    Taa,
}

/// When to compress textures. An adapter that cannot read BC7 never does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TextureCompression {
    /// Every texel stays as it is.
    Off,
    /// On a graphics card. A software adapter would decode a block for every sample.
    Auto,
    /// On a software adapter too.
    Always,
}

/// What a view shows. All but `Final` have no post-processing, and no gamma unless they say so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Show {
    /// The picture.
    Final,
    /// The surface's colour, with its decals, in sRGB.
    Albedo,
    /// World xyz × 0.5 + 0.5.
    Normal,
    /// As grey.
    Roughness,
    /// As grey.
    Metalness,
    /// Emitted light, clipped at 1.
    Emission,
    /// The sun's visibility: white where lit.
    Shadow,
    /// Red, green, blue and yellow, nearest first.
    Cascades,
    /// Distance along the view over the sun's shadow distance.
    Depth,
    /// The lesser of ambient occlusion and the material's map.
    Occlusion,
    /// Pixels moved since the last frame, over 32, plus 0.5.
    Motion,
    /// The lights in each pixel's cluster, over 32.
    Lights,
    /// In red, how many surfaces lie in each pixel before any depth test, over 8.
    /// Green and blue follow as it fills.
    Overdraw,
    /// Each decal's box, over the dimmed albedo.
    DecalBoxes,
    /// The lamps' visibility, each by how brightly it would light the point.
    LampShadow,
    /// The same, for the panorama's bright parts.
    SkyShadow,
    /// What a white matte surface would show of the sky and of bounced light, in sRGB.
    BouncedLight,
    /// What the sharpest lobe sees, in sRGB.
    Reflections,
    /// The light that the fog scatters, in sRGB.
    LightShafts,
    /// What the nearest transparent surface lets through.
    Transparency,
    /// The coat in red, sheen or translucency in green, anisotropy or iridescence in blue.
    Layers,
}

impl Show {
    /// In the order that they are declared.
    pub const ALL: &[Self] = {
        use Show::*;
        &[
            Final,
            Albedo,
            Normal,
            Roughness,
            Metalness,
            Emission,
            Shadow,
            Cascades,
            Depth,
            Occlusion,
            Motion,
            Lights,
            Overdraw,
            DecalBoxes,
            LampShadow,
            SkyShadow,
            BouncedLight,
            Reflections,
            LightShafts,
            Transparency,
            Layers,
        ]
    };
}

impl Settings {
    /// Every post-processing stage off: lit surfaces, clipped at white.
    pub fn plain() -> Self {
        let mut settings = Self { anti_aliasing: AntiAliasing::Off, ..Self::default() };
        settings.ambient_occlusion.enabled = false;
        settings.bloom.enabled = false;
        settings.tone_map.enabled = false;
        settings
    }

    /// Changes one setting by its dotted name, as in `set("bloom.strength", "0.5")`.
    /// A group's name alone sets its switch: `set("bloom", "false")`.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        let refuse = |cause: String| Error::Setting(format!("{key}={value}: {cause}"));
        let mut all = toml::Value::try_from(*self).map_err(|error| refuse(error.to_string()))?;
        let mut slot = &mut all;
        for name in key.split('.') {
            let names =
                slot.as_table().map(|group| group.keys().cloned().collect::<Vec<_>>().join(", "));
            let known = names.map_or(String::new(), |names| format!("; there are {names}"));
            slot = slot
                .get_mut(name)
                .ok_or_else(|| refuse(format!("there is no setting `{name}`{known}")))?;
        }
        if slot.get("enabled").is_some() {
            slot = &mut slot["enabled"];
        }
        // Taken as a word, `true` gets an answer that lists the words.
        let typed =
            value.parse().ok().filter(|typed: &toml::Value| !typed.is_bool() || !slot.is_str());
        *slot = typed.unwrap_or_else(|| value.into());
        let changed: Self =
            all.try_into().map_err(|error: toml::de::Error| refuse(error.message().to_owned()))?;
        changed.check().map_err(refuse)?;
        *self = changed;
        Ok(())
    }

    /// With the switches that others overrule or imply.
    pub(crate) fn in_effect(mut self) -> Self {
        self.reference.enabled &= self.show == Show::Final;
        self.transparency.order_independent |=
            self.transparency.refraction || self.show == Show::Transparency;
        if self.show != Show::Final || self.reference.enabled {
            self.supersample = 1;
            self.render_scale = 1.0;
            self.anti_aliasing = AntiAliasing::Off;
        }
        if self.supersample > 1 {
            self.render_scale = 1.0;
        }
        if self.render_scale < 1.0 {
            self.anti_aliasing = AntiAliasing::Taa;
        }
        if self.reference.enabled {
            self.lod = false;
            self.texture_compression = TextureCompression::Off;
            self.lamp_shadows.enabled = false;
            self.sky_shadows.enabled = false;
            self.bounced_light.enabled = false;
            self.reflections.enabled = false;
            self.ambient_occlusion.enabled = false;
            self.transparency = Transparency::default();
        }
        self
    }

    pub(crate) fn dials(&self) -> impl Iterator<Item = Dial> {
        let groups = [
            self.own_dials(),
            self.shadows.own_dials(),
            self.lamp_shadows.own_dials(),
            self.sky_shadows.own_dials(),
            self.bounced_light.own_dials(),
            self.reflections.own_dials(),
            self.light_shafts.own_dials(),
            self.transparency.own_dials(),
            self.reference.own_dials(),
            self.ambient_occlusion.own_dials(),
            self.bloom.own_dials(),
            self.blur.own_dials(),
            self.tone_map.own_dials(),
            self.grade.own_dials(),
        ];
        groups.into_iter().flatten()
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let Some(Dial { name, value, range }) =
            self.dials().find(|dial| !dial.range.contains(&dial.value))
        else {
            return Ok(());
        };
        Err(format!("{name} is {value}, and must be from {} to {}", range.start(), range.end()))
    }
}
