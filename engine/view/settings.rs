//! A view's switches and dials. Scene files and `--set` spell them as they are named here.

use serde::{Deserialize, Serialize};

use crate::Color;
use crate::error::Error;

/// Declares a group of settings beside their defaults.
macro_rules! settings {
    ($(#[$doc:meta])* $name:ident {
        $($(#[$field_doc:meta])* $field:ident: $kind:ty = $default:expr),* $(,)?
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name { $($(#[$field_doc])* pub $field: $kind,)* }

        crate::with::editable!($name);

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }
    };
}

settings!(Settings {
    show: Show = Show::Final,
    /// Draws this many times as wide and as high, 1 to 4, and averages after tone mapping, in
    /// linear light.
    supersample: u32 = 1,
    anti_aliasing: AntiAliasing = AntiAliasing::Fxaa,
    /// Widens highlights where the normal changes within a pixel, so that glossy bevels do not
    /// sparkle.
    specular_anti_aliasing: bool = true,
    /// The most samples that a texture seen edge-on takes, 1 to 16.
    anisotropy: u16 = 8,
    decals: bool = true,
    /// In scenes of thousands of objects, skips those that others hide. The picture is the same.
    occlusion_culling: bool = true,
    /// Off, every pixel visits every light: the same picture, slowly.
    light_clusters: bool = true,
    shadows: Shadows = Shadows::default(),
    ambient_occlusion: AmbientOcclusion = AmbientOcclusion::default(),
    bloom: Bloom = Bloom::default(),
    blur: Blur = Blur::default(),
    tone_map: ToneMap = ToneMap::default(),
    grade: Grade = Grade::default(),
});

settings!(Shadows {
    enabled: bool = true,
    /// 1 to 4.
    cascades: u32 = 4,
    /// Each cascade's side in texels, 128 to 8192.
    resolution: u32 = 2048,
    /// The filter is this many taps on a side, 1 to 4.
    filter_taps: u32 = 3,
    /// Keep what is not `dynamic` from frame to frame.
    cache: bool = true,
});

settings!(AmbientOcclusion {
    enabled: bool = true,
    /// In metres.
    radius: f32 = 0.8,
    strength: f32 = 1.0,
});

settings!(Bloom {
    enabled: bool = true,
    strength: f32 = 0.25,
    /// Light dimmer than this, after exposure, hardly glows.
    threshold: f32 = 1.0,
});

settings!(Blur {
    enabled: bool = false,
    /// The Gaussian's standard deviation.
    radius_px: f32 = 8.0,
});

settings!(ToneMap {
    /// Off, light is clipped at white.
    enabled: bool = true,
    curve: Curve = Curve::Neutral,
    /// Multiplies the light, whether or not the curve is on.
    exposure: f32 = 1.0,
});

settings!(Grade {
    enabled: bool = false,
    /// About middle grey.
    contrast: f32 = 1.0,
    saturation: f32 = 1.0,
    /// What black becomes.
    lift: Color = Color::BLACK,
    /// What white becomes.
    gain: Color = Color::WHITE,
    /// How much the corners darken, 0 to 1.
    vignette: f32 = 0.0,
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Curve {
    /// Khronos PBR Neutral: colours keep their hue and saturation until they near white.
    Neutral,
    /// Contrasty, with highlights that burn toward white.
    Filmic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AntiAliasing {
    Off,
    /// Smooths edges within one frame.
    Fxaa,
    /// Gathers jittered frames, which also steadies detail thinner than a pixel.
    Taa,
}

/// What a view shows. All but `Final` and `Albedo` (sRGB) are raw values, with no gamma or
/// post-processing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Show {
    Final,
    Albedo,
    /// World xyz × 0.5 + 0.5.
    Normal,
    Roughness,
    Metalness,
    Emission,
    /// The sun's visibility: white where lit.
    Shadow,
    /// Red, green, blue and yellow, nearest first.
    Cascades,
    /// Distance along the view over the sun's shadow distance.
    Depth,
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
}

impl Show {
    pub const ALL: &[Self] = {
        use Show::*;
        &[
            Final, Albedo, Normal, Roughness, Metalness, Emission, Shadow, Cascades, Depth,
            Occlusion, Motion, Lights, Overdraw, DecalBoxes,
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
        *slot = value.parse().unwrap_or_else(|_| value.into());
        let changed: Self =
            all.try_into().map_err(|error: toml::de::Error| refuse(error.message().to_owned()))?;
        changed.check().map_err(refuse)?;
        *self = changed;
        Ok(())
    }

    /// Each number's name, value, least and most.
    pub(crate) fn limits(&self) -> Vec<(&'static str, f32, f32, f32)> {
        vec![
            ("supersample", self.supersample as f32, 1.0, 4.0),
            ("anisotropy", f32::from(self.anisotropy), 1.0, 16.0),
            ("shadows.cascades", self.shadows.cascades as f32, 1.0, 4.0),
            ("shadows.resolution", self.shadows.resolution as f32, 128.0, 8192.0),
            ("shadows.filter_taps", self.shadows.filter_taps as f32, 1.0, 4.0),
            ("ambient_occlusion.radius", self.ambient_occlusion.radius, 1e-6, 1e6),
            ("ambient_occlusion.strength", self.ambient_occlusion.strength, 0.0, 16.0),
            ("bloom.strength", self.bloom.strength, 0.0, 16.0),
            ("bloom.threshold", self.bloom.threshold, 0.0, 1e4),
            ("blur.radius_px", self.blur.radius_px, 0.0, 512.0),
            ("tone_map.exposure", self.tone_map.exposure, 0.0, 1e4),
            ("grade.contrast", self.grade.contrast, 0.0, 4.0),
            ("grade.saturation", self.grade.saturation, 0.0, 4.0),
            ("grade.vignette", self.grade.vignette, 0.0, 1.0),
        ]
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        match self
            .limits()
            .into_iter()
            .find(|&(_, value, least, most)| !(least..=most).contains(&value))
        {
            Some((name, value, least, most)) => {
                Err(format!("{name} is {value}, and must be from {least} to {most}"))
            }
            None => Ok(()),
        }
    }
}
