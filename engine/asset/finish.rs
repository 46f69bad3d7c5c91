//! Ready-made surfaces, to start a material from.

use serde::{Deserialize, Serialize};

use super::{AlphaMode, Material, Shading};
use crate::Color;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finish {
    None,
    Gloss,
    Matte,
    Chrome,
    BrushedMetal,
    Pearl,
    Glass,
    Velvet,
}

impl Finish {
    /// Of `base` it keeps the relief, the glow and the holes.
    pub fn over(self, base: &Material) -> Material {
        let plain = |albedo: u32, roughness: f32| Material {
            albedo: Color::hex(albedo),
            roughness,
            ..stripped(base)
        };
        match self {
            Self::None => base.clone(),
            Self::Gloss => Material { coat: 1.0, coat_roughness: 0.04, ..plain(0xc02828, 0.4) },
            Self::Matte => Material { specular: 0.5, ..plain(0x586050, 0.85) },
            Self::Chrome => Material { metalness: 1.0, ..plain(0xf0f2f4, 0.08) },
            Self::BrushedMetal => Material {
                metalness: 1.0,
                anisotropy: 0.75,
                anisotropy_degrees: 90.0,
                anisotropy_projected: true,
                ..plain(0xd0d4d8, 0.3)
            },
            Self::Pearl => Material {
                metalness: 0.22,
                iridescence: 1.0,
                iridescence_ior: 1.3,
                iridescence_thickness_nm: [100.0, 470.0],
                coat: 1.0,
                coat_roughness: 0.06,
                ..plain(0xfffafc, 0.3)
            },
            Self::Glass => Material { transmission: 1.0, ior: 1.6, ..plain(0xc0e8f0, 0.08) },
            Self::Velvet => Material {
                specular: 0.1,
                sheen_color: Color::hex(0xe08898),
                sheen_roughness: 0.45,
                ..plain(0x500c20, 1.0)
            },
        }
    }
}

fn stripped(base: &Material) -> Material {
    let has_holes = matches!(base.alpha_mode, AlphaMode::Mask(_));
    Material {
        name: base.name.clone(),
        shading: Shading::Standard,
        alpha_mode: if has_holes { base.alpha_mode } else { AlphaMode::Opaque },
        // Its holes are in its alpha.
        albedo_map: base.albedo_map.clone().filter(|_| has_holes),
        double_sided: base.double_sided,
        normal_map: base.normal_map.clone(),
        normal_scale: base.normal_scale,
        occlusion_map: base.occlusion_map.clone(),
        occlusion_strength: base.occlusion_strength,
        emission: base.emission,
        emission_map: base.emission_map.clone(),
        pulse: base.pulse,
        ..Material::default()
    }
}
