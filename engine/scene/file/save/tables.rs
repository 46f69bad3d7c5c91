//! From each thing in a scene to the table that makes it again.

use std::collections::BTreeMap;

use glam::{EulerRot, Mat4, Quat, Vec2, Vec3};
use toml::{Table, Value};

use super::super::checks::{LARGEST_BULB, WIDEST_SUN};
use super::super::format::*;
use super::super::rotation;
use super::folder::Folder;
use super::{glb, text};
use crate::asset::{Map, Material, Model, StickerTable, typed};
use crate::scene::{Camera, Decal, Light, Object, Particle, Pose, Projection, Scene, Sky, Sun};
use crate::view::{Effect, Placement, Quad, View};

pub(super) fn file(scene: &Scene, view: &View) -> FileTable {
    FileTable {
        version: 1,
        frozen_at: Some(scene.time()),
        clear: view.clear,
        ..FileTable::default()
    }
}

pub(super) fn camera(camera: &Camera) -> CameraTable {
    // Far enough that rounding does not turn the camera, and near enough to orbit about.
    let look_at = camera.position + camera.forward() * 20.0;
    let position = camera.position;
    let near = camera.near;
    let up = camera.rotation * Vec3::Y;
    let table = CameraTable { position, look_at, up, near, ..CameraTable::default() };
    match camera.projection {
        Projection::Perspective { fov_degrees } => CameraTable { fov_degrees, ..table },
        Projection::Orthographic { height, far } => {
            CameraTable { orthographic_height: Some(height), far, ..table }
        }
    }
}

pub(super) fn sun(sun: Sun) -> Sun {
    Sun { diameter_degrees: sun.diameter_degrees.clamp(0.0, WIDEST_SUN), ..sun }
}

pub(super) fn sky(sky: &Sky, folder: &mut Folder) -> SkyTable {
    let [zenith, horizon, ground] = [sky.zenith, sky.horizon, sky.ground].map(Some);
    let panorama = sky.panorama.as_ref().map(|panorama| folder.panorama(panorama));
    let Sky { rotation_degrees, intensity, lighting, .. } = *sky;
    SkyTable {
        zenith,
        horizon,
        ground,
        panorama,
        rotation_degrees,
        intensity,
        lighting: Some(lighting),
    }
}

/// `None` if it draws nothing.
pub(super) fn object(object: &Object, folder: &mut Folder) -> Option<ObjectTable> {
    let Object {
        ref model, transform, tint, flash, dynamic, casts_shadows, receives_decals, ..
    } = *object;
    let used: Vec<_> =
        model.nodes.iter().flat_map(|node| &node.primitives).map(|part| part.material).collect();
    if used.is_empty() || !transform.determinant().is_normal() {
        return None;
    }
    let slots = glb::slot_names(model);
    let table = ObjectTable {
        model: Some(Models::One(folder.model(model))),
        materials: used
            .into_iter()
            .map(|slot| (slots[slot].clone(), folder.material(object.material(slot))))
            .collect(),
        pose: pose(model, &object.pose()),
        tint,
        flash,
        dynamic,
        casts_shadows,
        receives_decals,
        ..ObjectTable::default()
    };
    let (scale, turn, position) = transform.to_scale_rotation_translation();
    let rotation_degrees = degrees(turn);
    let again = Mat4::from_scale_rotation_translation(scale, rotation(rotation_degrees), position);
    Some(if again.abs_diff_eq(transform, 1e-5 * scale.abs().max_element()) {
        let scale =
            if scale == Vec3::splat(scale.x) { Scale::Even(scale.x) } else { Scale::ByAxis(scale) };
        ObjectTable { position, rotation_degrees, scale, ..table }
    } else {
        ObjectTable { matrix: Some(transform), ..table }
    })
}

fn degrees(rotation: Quat) -> Vec3 {
    // In f64, since a quarter turn about Y is both common and where Euler angles lose their
    // precision.
    let (z, y, x) = rotation.as_dquat().normalize().to_euler(EulerRot::ZYX);
    Vec3::from([x, y, z].map(|radians| radians.to_degrees() as f32))
}

/// What differs from the rest pose.
fn pose(model: &Model, pose: &Pose) -> BTreeMap<String, NodeTable> {
    fn moved<T: PartialEq + Clone>(now: &T, rest: &T) -> Option<T> {
        (now != rest).then(|| now.clone())
    }
    let nodes = model.nodes.iter().zip(&pose.nodes).zip(glb::node_names(model));
    let nodes = nodes.filter(|((rest, (now, weights)), _)| {
        *now != rest.transform || *weights != rest.morph_weights
    });
    let tables = nodes.map(|((rest, (now, weights)), name)| {
        let node = NodeTable {
            position: moved(&now.translation, &rest.transform.translation),
            rotation: moved(&now.rotation, &rest.transform.rotation),
            scale: moved(&now.scale, &rest.transform.scale),
            morph_weights: moved(weights, &rest.morph_weights),
        };
        (name, node)
    });
    tables.collect()
}

pub(super) fn light(light: &Light) -> LightTable {
    let Light { position, color, range, spot, casts_shadows, dynamic, .. } = *light;
    LightTable {
        position,
        color,
        intensity: light.intensity.max(0.0),
        range,
        spot,
        radius: light.radius.clamp(0.0, LARGEST_BULB),
        casts_shadows,
        dynamic,
        ..LightTable::default()
    }
}

/// As faded as it is at `age`, for good.
pub(super) fn decal(decal: &Decal, age: f32, folder: &mut Folder) -> DecalTable {
    let left = decal
        .lifetime
        .map_or(1.0, |lifetime| ((lifetime - age) / decal.fade_seconds).clamp(0.0, 1.0));
    let [albedo_map, shape_map, normal_map] =
        [&decal.albedo_map, &decal.shape_map, &decal.normal_map]
            .map(|map| map.as_ref().map(|map| folder.image(map)));
    let share = |value: f32| value.clamp(0.0, 1.0);
    DecalTable {
        position: decal.position,
        rotation_degrees: degrees(decal.rotation),
        size: decal.size,
        opacity: share(decal.opacity * left),
        albedo: decal.albedo,
        albedo_map,
        shape_map,
        normal_map,
        roughness: decal.roughness.map(share),
        metalness: decal.metalness.map(share),
        emission: decal.emission,
        angle_fade_degrees: Some(decal.angle_fade_degrees),
        depth_fade: Some(share(decal.depth_fade)),
        priority: decal.priority,
        dither: decal.dither,
        ..DecalTable::default()
    }
}

pub(super) fn particle(particle: &Particle, age: f32) -> ParticleTable {
    let Particle {
        position,
        lifetime,
        velocity,
        acceleration,
        drag,
        size,
        color,
        stretch,
        shape,
        ..
    } = *particle;
    ParticleTable {
        position,
        age,
        lifetime,
        velocity,
        acceleration,
        drag,
        size,
        color,
        stretch,
        shape,
    }
}

pub(super) fn effect(effect: &Effect, folder: &mut Folder) -> EffectTable {
    let parameters = effect.shader.parameters();
    let fits = |(name, value): &&(String, Vec<f32>)| {
        parameters.iter().any(|parameter| parameter.takes(name, value))
    };
    let values = effect.values.0.iter().filter(fits).cloned().collect();
    EffectTable { shader: folder.shader(&effect.shader), values, time: effect.time }
}

pub(super) fn quad(quad: &Quad, folder: &mut Folder) -> QuadTable {
    let (center, position_px, size) = match quad.placement {
        Placement::World { center, size } => (Some(center), Vec2::ZERO, size),
        Placement::Screen { position_px, size_px } => (None, position_px, size_px),
    };
    let texture = quad.texture.as_ref().and_then(|texture| folder.texture(texture));
    QuadTable { effect: effect(&quad.effect, folder), texture, center, position_px, size }
}

pub(super) fn material(material: &Material, folder: &mut Folder) -> Result<Table, String> {
    let mut table = typed::material_table(material)?;
    let usual = typed::material_table(&Material::default())?;
    table.retain(|key, value| usual.get(key) != Some(value));
    let mut layouts = Table::new();
    for (key, map) in material.clone().maps_mut() {
        let Some(Map { ref texture, uv_set, transform, wrap, nearest }) = *map else { continue };
        let Some(path) = folder.texture(texture) else { continue };
        table.insert(key.to_owned(), path.into());
        let layout = text::unusual(&LayoutTable { uv_set, transform, wrap, nearest })?;
        layouts.extend((!layout.is_empty()).then(|| (key.to_owned(), layout.into())));
    }
    let stickers = material.stickers.iter().map(|sticker| StickerTable {
        image: folder.image(&sticker.image),
        normal_map: sticker.normal_map.as_ref().map(|map| folder.image(map)),
        placing: sticker.placing,
    });
    let stickers = Value::try_from(Vec::from_iter(stickers)).map_err(|error| error.to_string())?;
    table.extend((!material.stickers.is_empty()).then(|| ("sticker".to_owned(), stickers)));
    table.extend((!layouts.is_empty()).then(|| ("layout".to_owned(), layouts.into())));
    Ok(table)
}
