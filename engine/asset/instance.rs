//! The values that an override, a material instance or a skin lays over a material.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use toml::Table;

use super::error::ensure;
use super::finish::Finish;
use super::{AlphaMode, Image, Map, Material, Shading, Sticker, StickerTable, limits, text};
use crate::Color;

pub const SHARE: RangeInclusive<f32> = 0.0..=1.0;
const SLOPE: RangeInclusive<f32> = -100.0..=100.0;
const IOR: RangeInclusive<f32> = 1.0..=1000.0;
const LENGTH: RangeInclusive<f32> = 0.0..=1e6;
const FILM_NM: RangeInclusive<f32> = 0.0..=1e5;

/// Declares each key once, for reading, checking, applying and writing it.
/// Numbers, colours and maps stand for the material's field of the same name.
macro_rules! values {
    (
        numbers { $($number:ident: $range:expr,)* }
        colors { $($color:ident,)* }
        maps { $($map:ident,)* }
        others { $($other:ident: $type:ty,)* }
    ) => {
        values!($($other: $type,)* $($number: f32,)* $($color: Color,)* $($map: String,)*);

        impl Values {
            fn check_numbers(&self) -> Result<(), String> {
                $(check(stringify!($number), self.$number, $range)?;)*
                Ok(())
            }

            fn set_numbers_and_colors(&self, material: &mut Material) {
                $(material.$number = self.$number.unwrap_or(material.$number);)*
                $(material.$color = self.$color.unwrap_or(material.$color);)*
            }

            fn numbers_and_colors_of(material: &Material) -> Self {
                Self {
                    $($number: Some(clamped(material.$number, $range)),)*
                    $($color: Some(material.$color),)*
                    ..Self::default()
                }
            }

            /// In the order of [`Material::maps_mut`].
            fn maps(&self) -> impl Iterator<Item = Option<&str>> {
                [$(self.$map.as_deref()),*].into_iter()
            }
        }

        impl Material {
            /// Under their keys.
            pub(crate) fn maps_mut(
                &mut self,
            ) -> impl Iterator<Item = (&'static str, &mut Option<Map>)> {
                [$((stringify!($map), &mut self.$map)),*].into_iter()
            }
        }
    };
    ($($key:ident: $type:ty,)*) => {
        #[derive(Clone, Default, Serialize, Deserialize)]
        pub struct Values {
            $($key: Option<$type>,)*
        }

        impl Values {
            const KEYS: &[&str] = &[$(stringify!($key)),*];

            /// Takes from `parent` what is not set here.
            pub fn or(self, parent: Self) -> Self {
                Self { $($key: self.$key.or(parent.$key),)* }
            }
        }
    };
}

values! {
    numbers {
        roughness: SHARE,
        metalness: SHARE,
        normal_scale: SLOPE,
        occlusion_strength: SHARE,
        ior: IOR,
        specular: SHARE,
        coat: SHARE,
        coat_roughness: SHARE,
        coat_normal_scale: SLOPE,
        sheen_roughness: SHARE,
        anisotropy: SHARE,
        anisotropy_degrees: -360.0..=360.0,
        iridescence: SHARE,
        iridescence_ior: IOR,
        transmission: SHARE,
        thickness: LENGTH,
        dispersion: 0.0..=100.0,
        diffuse_transmission: SHARE,
        pattern_repeat: 0.01..=1000.0,
        pattern_degrees: -360.0..=360.0,
        pattern_glow: 0.0..=10_000.0,
        wear: SHARE,
        wear_roughness: SHARE,
        wear_metalness: SHARE,
    }
    colors {
        albedo,
        specular_color,
        sheen_color,
        attenuation_color,
        diffuse_transmission_color,
        pattern_color,
        wear_color,
    }
    maps {
        albedo_map,
        roughness_metalness_map,
        normal_map,
        occlusion_map,
        emission_map,
        specular_map,
        specular_color_map,
        coat_map,
        coat_roughness_map,
        coat_normal_map,
        sheen_color_map,
        sheen_roughness_map,
        anisotropy_map,
        iridescence_map,
        iridescence_thickness_map,
        transmission_map,
        thickness_map,
        diffuse_transmission_map,
        diffuse_transmission_color_map,
        pattern_map,
        pattern_normal_map,
    }
    others {
        parent: String,
        name: String,
        shading: Shading,
        alpha: Alpha,
        alpha_cutoff: f32,
        double_sided: bool,
        emission: Color,
        emission_strength: f32,
        pulse: [f32; 2],
        iridescence_thickness_nm: [f32; 2],
        attenuation_distance: f32,
        finish: Finish,
        anisotropy_projected: bool,
        pattern_offset: Vec2,
        pattern_roughness: f32,
        pattern_metalness: f32,
        sticker: Vec<StickerTable>,
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Alpha {
    Opaque,
    Mask,
    Blend,
}

impl Values {
    /// Also gives a remark on each key that means nothing here.
    pub fn parse(table: &Table) -> Result<(Self, Vec<String>), String> {
        let values: Self = text::typed(table.clone())?;
        values.check_numbers()?;
        check("alpha_cutoff", values.alpha_cutoff, SHARE)?;
        check("emission_strength", values.emission_strength, 0.0..=10_000.0)?;
        check("pulse's speed", values.pulse.map(|pulse| pulse[0]), -10_000.0..=10_000.0)?;
        check("pulse's wavelength", values.pulse.map(|pulse| pulse[1]), 0.0..=10_000.0)?;
        check("attenuation_distance", values.attenuation_distance, LENGTH)?;
        for thickness in values.iridescence_thickness_nm.into_iter().flatten() {
            check("iridescence_thickness_nm", Some(thickness), FILM_NM)?;
        }
        check("pattern_roughness", values.pattern_roughness, SHARE)?;
        check("pattern_metalness", values.pattern_metalness, SHARE)?;
        for tiles in values.pattern_offset.iter().flat_map(Vec2::to_array) {
            check("pattern_offset", Some(tiles), -1000.0..=1000.0)?;
        }
        let mut remarks = unknown_keys(table, Self::KEYS);
        remarks.extend(check_stickers(values.sticker.as_deref().unwrap_or_default(), table)?);
        Ok((values, remarks))
    }

    /// All that makes `material` again but its pictures, within the ranges that a file allows.
    pub fn of(material: &Material) -> Self {
        let (alpha, alpha_cutoff) = match material.alpha_mode {
            AlphaMode::Opaque => (Alpha::Opaque, None),
            AlphaMode::Mask(cutoff) => (Alpha::Mask, Some(clamped(cutoff, SHARE))),
            AlphaMode::Blend => (Alpha::Blend, None),
        };
        let film = material.iridescence_thickness_nm.map(|thickness| clamped(thickness, FILM_NM));
        Self {
            shading: Some(material.shading),
            alpha: Some(alpha),
            alpha_cutoff,
            double_sided: Some(material.double_sided),
            emission: Some(material.emission),
            pulse: material.pulse,
            anisotropy_degrees: Some(material.anisotropy_degrees % 360.0),
            iridescence_thickness_nm: Some(film),
            attenuation_distance: material.attenuation_distance.map(|far| clamped(far, LENGTH)),
            anisotropy_projected: Some(material.anisotropy_projected),
            pattern_degrees: Some(material.pattern_degrees % 360.0),
            pattern_offset: Some(material.pattern_offset % 1.0),
            pattern_roughness: material.pattern_roughness.map(|value| clamped(value, SHARE)),
            pattern_metalness: material.pattern_metalness.map(|value| clamped(value, SHARE)),
            ..Self::numbers_and_colors_of(material)
        }
    }

    pub fn take_parent(&mut self) -> Option<String> {
        self.parent.take().filter(|parent| !parent.is_empty())
    }

    pub fn over<Failure>(
        &self,
        base: &Material,
        image: impl Fn(&str) -> Result<Arc<Image>, Failure>,
    ) -> Result<Material, Failure> {
        let base = &self.finish.unwrap_or(Finish::None).over(base);
        let strength = base.emission.rgb().max_element().max(1.0);
        let glow = self.emission.unwrap_or(base.emission * strength.recip());
        let film = self.iridescence_thickness_nm.unwrap_or(base.iridescence_thickness_nm);
        let attenuation_distance = self.attenuation_distance.or(base.attenuation_distance);
        let mut material = Material {
            shading: self.shading.unwrap_or(base.shading),
            alpha_mode: match (self.alpha, base.alpha_mode) {
                (None | Some(Alpha::Mask), AlphaMode::Mask(old)) => {
                    AlphaMode::Mask(self.alpha_cutoff.unwrap_or(old))
                }
                (Some(Alpha::Mask), _) => AlphaMode::Mask(self.alpha_cutoff.unwrap_or(0.5)),
                (Some(Alpha::Opaque), _) => AlphaMode::Opaque,
                (Some(Alpha::Blend), _) => AlphaMode::Blend,
                (None, old) => old,
            },
            double_sided: self.double_sided.unwrap_or(base.double_sided),
            emission: glow * self.emission_strength.unwrap_or(strength),
            pulse: self.pulse.or(base.pulse).filter(|pulse| pulse[1] != 0.0),
            iridescence_thickness_nm: film,
            attenuation_distance: attenuation_distance.filter(|&distance| distance > 0.0),
            anisotropy_projected: self.anisotropy_projected.unwrap_or(base.anisotropy_projected),
            pattern_offset: self.pattern_offset.unwrap_or(base.pattern_offset),
            pattern_roughness: self.pattern_roughness.or(base.pattern_roughness),
            pattern_metalness: self.pattern_metalness.or(base.pattern_metalness),
            ..base.clone()
        };
        if let Some(stickers) = &self.sticker {
            let loaded = stickers.iter().map(|sticker| sticker.load(&image));
            material.stickers = loaded.collect::<Result<_, _>>()?;
        }
        self.set_numbers_and_colors(&mut material);
        for (reference, (_, map)) in self.maps().zip(material.maps_mut()) {
            match (reference, map.as_mut()) {
                (None, _) => {}
                (Some(""), _) => *map = None,
                (Some(reference), None) => *map = Some(Map::new(image(reference)?)),
                // A new picture lies as the old one did, which matters on quantised UVs.
                (Some(reference), Some(old)) => old.texture = image(reference)?.into(),
            }
        }
        Ok(material)
    }
}

/// `stickers` are those of `table`. Gives a remark on each of their keys that means nothing.
pub fn check_stickers(stickers: &[StickerTable], table: &Table) -> Result<Vec<String>, String> {
    limits::at_most(stickers.len(), Sticker::MOST, "stickers")?;
    let tables = table.get("sticker").and_then(toml::Value::as_array).into_iter().flatten();
    let mut remarks = Vec::new();
    for (number, (sticker, table)) in (1..).zip(stickers.iter().zip(tables)) {
        let numbered = |cause| format!("sticker {number}: {cause}");
        sticker.placing.check().map_err(numbered)?;
        let unknown = table.as_table().map(|table| unknown_keys(table, StickerTable::KEYS));
        remarks.extend(unknown.into_iter().flatten().map(numbered));
    }
    Ok(remarks)
}

pub fn check(key: &str, value: Option<f32>, range: RangeInclusive<f32>) -> Result<(), String> {
    let least = range.start();
    let most = range.end();
    ensure!(
        value.is_none_or(|value| range.contains(&value)),
        "{key} must be from {least} to {most}"
    );
    Ok(())
}

fn clamped(value: f32, range: RangeInclusive<f32>) -> f32 {
    value.clamp(*range.start(), *range.end())
}

pub fn unknown_keys(table: &Table, known: &[&str]) -> Vec<String> {
    let unknown =
        table.keys().filter(|key| *key != "version" && !known.contains(&key.as_str())).take(20);
    unknown
        .map(|key| {
            format!("the key {key:?} is not used{}", text::suggestion(key, known.iter().copied()))
        })
        .collect()
}
