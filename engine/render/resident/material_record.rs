//! A material's values, as shaders read them.

use glam::{Vec2, Vec3, Vec4};

use super::paint_record::PaintRecord;
use super::texture_class::Encoding;
use super::{Layer, TextureSource, Usage};
use crate::asset::{AlphaMode, Map, Material, Shading, Wrap};
use crate::gpu::gpu_struct;

pub(crate) const MAP_SLOTS: usize = 21;
/// The pattern's colour. Its relief is next, and last.
pub(super) const PATTERN_SLOT: usize = 19;

gpu_struct!(Finish {
    reflectance: Vec3,
    specular: f32,
    coat: f32,
    coat_roughness: f32,
    shading: u32,
    layered: u32,
});

gpu_struct!(LayersRecord {
    sheen: Vec3,
    sheen_roughness: f32,
    translucency_color: Vec3,
    translucency: f32,
    brush: Vec2,
    film_nm: Vec2,
    anisotropy: f32,
    iridescence: f32,
    film_ior: f32,
    coat_normal_scale: f32,
});

gpu_struct!(Glass {
    absorption: Vec3,
    transmission: f32,
    thickness: f32,
    ior: f32,
    ior_spread: f32,
    _padding: f32,
});

gpu_struct!(MapRecord { u: Vec3, layer: u32, v: Vec3, flags: u32 });

gpu_struct!(MaterialRecord {
    albedo: Vec4,
    emission: Vec3,
    alpha_cutoff: f32,
    roughness: f32,
    metalness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    pulse: Vec2,
    _padding: Vec2,
    finish: Finish,
    layers: LayersRecord,
    glass: Glass,
    maps: [MapRecord; MAP_SLOTS],
    paint: PaintRecord,
});

/// In the order of the shader's slots. The maps of a layer that is off are left out.
pub(super) fn maps_of(material: &Material) -> [Option<&Map>; MAP_SLOTS] {
    let sheen = material.sheen_color.rgb().max_element();
    let maps = [
        (&material.albedo_map, 1.0),
        (&material.normal_map, 1.0),
        (&material.roughness_metalness_map, 1.0),
        (&material.occlusion_map, 1.0),
        (&material.emission_map, 1.0),
        (&material.specular_map, material.specular),
        (&material.specular_color_map, material.specular),
        (&material.coat_map, material.coat),
        (&material.coat_roughness_map, material.coat),
        (&material.coat_normal_map, material.coat),
        (&material.sheen_color_map, sheen),
        (&material.sheen_roughness_map, sheen),
        (&material.anisotropy_map, material.anisotropy),
        (&material.iridescence_map, material.iridescence),
        (&material.iridescence_thickness_map, material.iridescence),
        (&material.transmission_map, material.transmission),
        (&material.thickness_map, material.transmission),
        (&material.diffuse_transmission_map, material.diffuse_transmission),
        (&material.diffuse_transmission_color_map, material.diffuse_transmission),
        (&material.pattern_map, 1.0),
        (&material.pattern_normal_map, 1.0),
    ];
    maps.map(|(map, strength)| map.as_ref().filter(|_| strength > 0.0))
}

/// Whether it needs more than its [`Finish`] and its [`Glass`].
fn is_layered(material: &Material) -> bool {
    let strengths = [
        material.sheen_color.rgb().max_element(),
        material.anisotropy,
        material.iridescence,
        material.diffuse_transmission,
    ];
    let coat_maps = [
        &material.coat_map,
        &material.coat_roughness_map,
        &material.coat_normal_map,
        // The coat stays smooth over it.
        &material.normal_map,
    ];
    let has_layers = strengths.iter().any(|&strength| strength > 0.0)
        || material.coat > 0.0 && coat_maps.iter().any(|map| map.is_some())
        || material.specular_map.is_some()
        || material.specular_color_map.is_some();
    has_layers && material.shading != Shading::Unlit
}

pub(super) fn share(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}

impl MaterialRecord {
    /// With no maps or paint yet.
    pub(super) fn new(material: &Material) -> Self {
        Self {
            albedo: material.albedo.0,
            emission: material.emission.rgb(),
            alpha_cutoff: match material.alpha_mode {
                AlphaMode::Opaque => 0.0,
                AlphaMode::Mask(cutoff) => cutoff.max(0.0),
                AlphaMode::Blend => -1.0,
            },
            roughness: share(material.roughness),
            metalness: share(material.metalness),
            normal_scale: material.normal_scale,
            occlusion_strength: material.occlusion_strength,
            pulse: material
                .pulse
                .filter(|[_, spacing]| *spacing > 0.0)
                .map_or(Vec2::ZERO, |[speed, spacing]| Vec2::new(speed, 1.0) / spacing),
            finish: finish(material),
            layers: layers(material),
            glass: glass(material),
            ..Default::default()
        }
    }
}

fn finish(material: &Material) -> Finish {
    let (shading, least_coat, least_coat_roughness) = match material.shading {
        Shading::Standard => (0, 0.0, 0.0),
        Shading::Character => (1, 1.0, 0.15),
        Shading::Unlit => (2, 0.0, 0.0),
    };
    Finish {
        // KHR_materials_ior and KHR_materials_specular.
        reflectance: ((material.ior - 1.0) / (material.ior + 1.0)).powi(2)
            * material.specular_color.rgb(),
        specular: material.specular,
        coat: if material.coat > 0.0 { material.coat } else { least_coat },
        coat_roughness: material.coat_roughness.max(least_coat_roughness),
        shading,
        layered: is_layered(material).into(),
    }
}

fn layers(material: &Material) -> LayersRecord {
    LayersRecord {
        sheen: material.sheen_color.rgb().map(share),
        sheen_roughness: share(material.sheen_roughness),
        translucency_color: material.diffuse_transmission_color.rgb().map(share),
        translucency: share(material.diffuse_transmission),
        brush: Vec2::from_angle(material.anisotropy_degrees.to_radians()),
        film_nm: material.iridescence_thickness_nm.into(),
        anisotropy: share(material.anisotropy),
        iridescence: share(material.iridescence),
        film_ior: material.iridescence_ior.max(1.0),
        coat_normal_scale: material.coat_normal_scale,
    }
}

/// KHR_materials_transmission, _volume and _dispersion.
fn glass(material: &Material) -> Glass {
    let distance = material.attenuation_distance.filter(|&distance| distance > 0.0);
    let left = material.attenuation_color.rgb().clamp(Vec3::splat(1e-6), Vec3::ONE);
    let ior = material.ior.max(1.0);
    Glass {
        absorption: distance.map_or(Vec3::ZERO, |distance| -left.map(f32::ln) / distance),
        transmission: share(material.transmission),
        thickness: if material.transmission > 0.0 { material.thickness.max(0.0) } else { 0.0 },
        ior,
        ior_spread: (ior - 1.0) * material.dispersion.max(0.0) / 40.0,
        ..Default::default()
    }
}

impl MapRecord {
    pub(super) fn new(map: &Map, layer: Layer, usage: Usage) -> Self {
        let rows = glam::Mat3::from(map.transform).transpose();
        let is_view = matches!(layer.source, TextureSource::View(_));
        // In the order of the shader's bits.
        let flags = [
            map.uv_set > 0,
            is_view,
            usage.is_premultiplied() && !is_view,
            map.nearest,
            map.wrap[0] == Wrap::Mirror,
            map.wrap[1] == Wrap::Mirror,
            map.wrap[0] == Wrap::Clamp,
            map.wrap[1] == Wrap::Clamp,
            matches!(layer.source, TextureSource::Array(class) if class.encoding == Encoding::Bc5),
        ];
        Self { u: rows.x_axis, layer: layer.index, v: rows.y_axis, flags: bits(flags) }
    }
}

/// The first is the lowest.
pub(crate) fn bits<const N: usize>(flags: [bool; N]) -> u32 {
    flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u32::from(flag))
}
