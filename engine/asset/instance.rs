//! The values that an override, a material instance or a skin lays over a material.

use std::sync::Arc;

use serde::Deserialize;
use toml::Table;

use super::error::ensure;
use super::{AlphaMode, Image, Map, Material, Shading, text};
use crate::Color;

/// Declares the keys once, for the parser and for the hint about a misspelt one.
macro_rules! values {
    ($($key:ident: $type:ty,)*) => {
        #[derive(Clone, Default, Deserialize)]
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
    parent: String,
    name: String,
    shading: Shading,
    alpha: Alpha,
    alpha_cutoff: f32,
    double_sided: bool,
    albedo: Color,
    albedo_map: String,
    roughness: f32,
    metalness: f32,
    roughness_metalness_map: String,
    normal_scale: f32,
    normal_map: String,
    occlusion_strength: f32,
    occlusion_map: String,
    emission: Color,
    emission_strength: f32,
    emission_map: String,
    pulse: [f32; 2],
    ior: f32,
    specular: f32,
    specular_color: Color,
    coat: f32,
    coat_roughness: f32,
    transmission: f32,
}

#[derive(Clone, Copy, Deserialize)]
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
        let ranges = [
            ("alpha_cutoff", values.alpha_cutoff, 0.0..=1.0),
            ("roughness", values.roughness, 0.0..=1.0),
            ("metalness", values.metalness, 0.0..=1.0),
            ("normal_scale", values.normal_scale, -100.0..=100.0),
            ("occlusion_strength", values.occlusion_strength, 0.0..=1.0),
            ("emission_strength", values.emission_strength, 0.0..=10_000.0),
            ("pulse's speed", values.pulse.map(|pulse| pulse[0]), -10_000.0..=10_000.0),
            ("pulse's wavelength", values.pulse.map(|pulse| pulse[1]), 0.0..=10_000.0),
            ("ior", values.ior, 1.0..=1000.0),
            ("specular", values.specular, 0.0..=1.0),
            ("coat", values.coat, 0.0..=1.0),
            ("coat_roughness", values.coat_roughness, 0.0..=1.0),
            ("transmission", values.transmission, 0.0..=1.0),
        ];
        for (key, value, range) in ranges {
            let least = range.start();
            let most = range.end();
            ensure!(
                value.is_none_or(|value| range.contains(&value)),
                "{key} must be from {least} to {most}"
            );
        }
        Ok((values, unknown_keys(table, Self::KEYS)))
    }

    pub fn take_parent(&mut self) -> Option<String> {
        self.parent.take().filter(|parent| !parent.is_empty())
    }

    pub fn over<Failure>(
        &self,
        base: &Material,
        image: impl Fn(&str) -> Result<Arc<Image>, Failure>,
    ) -> Result<Material, Failure> {
        // A new picture lies as the old one did, which matters on quantised UVs.
        // An empty name removes the map.
        let map = |reference: &Option<String>, old: &Option<Map>| match (reference.as_deref(), old)
        {
            (None, _) => Ok(old.clone()),
            (Some(""), _) => Ok(None),
            (Some(reference), None) => Ok(Some(Map::new(image(reference)?))),
            (Some(reference), Some(old)) => {
                Ok(Some(Map { texture: image(reference)?.into(), ..old.clone() }))
            }
        };
        let strength = base.emission.rgb().max_element().max(1.0);
        let glow = self.emission.unwrap_or(base.emission * strength.recip());
        Ok(Material {
            name: base.name.clone(),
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
            albedo: self.albedo.unwrap_or(base.albedo),
            albedo_map: map(&self.albedo_map, &base.albedo_map)?,
            roughness: self.roughness.unwrap_or(base.roughness),
            metalness: self.metalness.unwrap_or(base.metalness),
            roughness_metalness_map: map(
                &self.roughness_metalness_map,
                &base.roughness_metalness_map,
            )?,
            normal_scale: self.normal_scale.unwrap_or(base.normal_scale),
            normal_map: map(&self.normal_map, &base.normal_map)?,
            occlusion_strength: self.occlusion_strength.unwrap_or(base.occlusion_strength),
            occlusion_map: map(&self.occlusion_map, &base.occlusion_map)?,
            emission: glow * self.emission_strength.unwrap_or(strength),
            emission_map: map(&self.emission_map, &base.emission_map)?,
            pulse: self.pulse.or(base.pulse).filter(|pulse| pulse[1] != 0.0),
            ior: self.ior.unwrap_or(base.ior),
            specular: self.specular.unwrap_or(base.specular),
            specular_color: self.specular_color.unwrap_or(base.specular_color),
            coat: self.coat.unwrap_or(base.coat),
            coat_roughness: self.coat_roughness.unwrap_or(base.coat_roughness),
            transmission: self.transmission.unwrap_or(base.transmission),
            ..base.clone()
        })
    }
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
