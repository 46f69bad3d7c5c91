//! A scene file with every copy placed and every mesh and image spelt out, for `tools/peer-bevy` to
//! draw.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use base64::prelude::*;
use serde_json::{Value, json};

use super::SceneFile;
use super::motion::{Mover, Subject};
use crate::Color;
use crate::asset::{
    AlphaMode, Geometry, Image, Map, Material, Primitive, Shading, Texture, Topology,
};
use crate::scene::{Decal, Part, Sky, Sun};
use crate::view::View;

impl SceneFile {
    /// Refuses a scene that the peer would not draw in full, since a comparison would then mean
    /// nothing.
    #[doc(hidden)]
    pub fn resolved(&self, view: &View) -> Result<Value, String> {
        if let Some((_, what)) =
            self.beyond_the_peer(view).into_iter().find(|(present, _)| *present)
        {
            return Err(format!("the peer does not draw {what}"));
        }
        let mut object_movers = HashMap::new();
        let mut light_movers = HashMap::new();
        for mover in &self.movers {
            match mover.subject {
                Subject::Object(id, rest, _) => _ = object_movers.insert(id, (rest, motion(mover))),
                Subject::Light(id, rest) => _ = light_movers.insert(id, (rest, motion(mover))),
            }
        }
        let mut meshes = List::default();
        let mut materials = List::default();
        let mut images = List::default();
        let mut instances = Vec::new();
        for (id, object) in self.scene.objects.iter() {
            let (rest, motion) =
                object_movers.remove(&id).unwrap_or((object.transform, Value::Null));
            for node in object.posed_nodes() {
                instances.extend(object.parts(&node).map(|part| {
                    let Primitive { geometry, material: slot } = part.primitive;
                    let used = object.material(*slot);
                    // Nothing is animated, so a deformed part is given in the shape that it has.
                    let (mesh, transform) = if part.is_deformed() {
                        let key =
                            (Arc::as_ptr(geometry), Some((Arc::as_ptr(&object.model), node.index)));
                        (meshes.index(key, || posed_mesh(&part)), rest)
                    } else {
                        let key = (Arc::as_ptr(geometry), None);
                        (meshes.index(key, || mesh(geometry)), rest * node.model_from_node)
                    };
                    let material =
                        materials.index(Arc::as_ptr(used), || material(used, &mut images));
                    json!({
                        "mesh": mesh,
                        "material": material,
                        "transform": transform,
                        "casts_shadows": object.casts_shadows,
                        "motion": motion,
                    })
                }));
            }
        }
        let lights = self.scene.lights.iter().map(|(id, light)| {
            let (position, motion) =
                light_movers.remove(&id).unwrap_or((light.position, Value::Null));
            json!({
                "position": position,
                "color": light.color.rgb(),
                "intensity": light.intensity,
                "range": light.range,
                "motion": motion,
            })
        });
        let decals: Vec<_> =
            self.scene.decals.slots.iter().map(|(_, each)| decal(each, &mut images)).collect();
        let mut resolved = json!({
            "size": view.size,
            "camera": self.camera_table,
            "sun": sun(&self.scene.sun),
            "sky": sky(&self.scene.sky),
            "settings": view.settings,
        });
        let lists =
            [meshes.values, materials.values, images.values, instances, lights.collect(), decals];
        for (key, list) in ["meshes", "materials", "images", "instances", "lights", "decals"]
            .into_iter()
            .zip(lists)
        {
            resolved[key] = list.into();
        }
        Ok(resolved)
    }

    fn beyond_the_peer(&self, view: &View) -> [(bool, &'static str); 7] {
        let scene = &self.scene;
        let settings = &view.settings;
        let objects = || scene.objects.iter().map(|(_, object)| object);
        let mut primitives = objects().flat_map(|object| {
            let primitives = object.model.nodes.iter().flat_map(|node| &node.primitives);
            primitives.map(|primitive| (&primitive.geometry, object.material(primitive.material)))
        });
        let is_ornate =
            |decal: &Decal| decal.emission.is_some() || decal.shape_map.is_some() || decal.dither;
        let more_post = settings.blur.enabled || settings.grade.enabled || settings.supersample > 1;
        [
            (
                primitives.any(|(geometry, material)| !is_plain(geometry, material)),
                "points, lines, glass or materials with layers",
            ),
            (objects().any(|object| object.pose.is_some()), "animations"),
            (scene.particles.with_ages().next().is_some(), "particles"),
            (scene.lights.iter().any(|(_, light)| light.spot.is_some()), "spot lights"),
            (
                scene.decals.slots.iter().any(|(_, decal)| is_ornate(decal)),
                "glowing, shaped or dithered decals",
            ),
            (
                scene.sky.panorama.is_some() || scene.fog.density > 0.0 || view.clear.is_some(),
                "fog or other skies",
            ),
            (
                more_post
                    || view.effects.len() + view.quads.len() > 0
                    || self.camera_table.orthographic_height.is_some(),
                "blur, grading, supersampling, 2D shaders or an orthographic view",
            ),
        ]
    }
}

fn is_plain(geometry: &Geometry, material: &Material) -> bool {
    let Material { coat, anisotropy, iridescence, transmission, diffuse_transmission, .. } =
        *material;
    material.shading == Shading::Standard
        && [coat, anisotropy, iridescence, transmission, diffuse_transmission] == [0.0; 5]
        && material.sheen_color.rgb() == Color::BLACK.rgb()
        && geometry.topology == Topology::Triangles
}

/// Shared things, each described once.
struct List<Key> {
    indices: HashMap<Key, usize>,
    values: Vec<Value>,
}

impl<Key> Default for List<Key> {
    fn default() -> Self {
        Self { indices: HashMap::new(), values: Vec::new() }
    }
}

impl<Key: Eq + Hash> List<Key> {
    fn index(&mut self, key: Key, describe: impl FnOnce() -> Value) -> usize {
        *self.indices.entry(key).or_insert_with(|| {
            self.values.push(describe());
            self.values.len() - 1
        })
    }
}

type Images = List<*const Image>;

fn image_index(images: &mut Images, picture: &Arc<Image>) -> usize {
    images.index(Arc::as_ptr(picture), || image(picture))
}

fn mesh(Geometry { indices, positions, normals, tangents, uvs, colors, .. }: &Geometry) -> Value {
    json!({
        "indices": indices,
        "positions": positions,
        "normals": normals,
        "tangents": tangents,
        "uvs": uvs[0],
        "second_uvs": uvs[1],
        "colors": colors,
    })
}

/// In the model's space.
fn posed_mesh(part: &Part) -> Value {
    let geometry = &part.primitive.geometry;
    let vertices = 0..geometry.positions.len();
    let (normals, mut tangents): (Vec<_>, Vec<_>) =
        vertices.clone().map(|vertex| part.directions_in_model(vertex)).unzip();
    tangents.truncate(geometry.tangents.len());
    let mut posed = mesh(geometry);
    posed["positions"] = vertices.map(|vertex| json!(part.position_in_model(vertex))).collect();
    posed["normals"] = json!(normals);
    posed["tangents"] = json!(tangents);
    posed
}

fn material(material: &Material, images: &mut Images) -> Value {
    let mut map = |map: &Option<Map>| match map {
        Some(Map { texture: Texture::Image(picture), uv_set, transform, wrap, .. }) => json!({
            "image": image_index(images, picture),
            "uv_set": uv_set,
            "transform": transform,
            "wrap": wrap.map(|wrap| format!("{wrap:?}").to_lowercase()),
        }),
        _ => Value::Null,
    };
    let cutoff =
        if let AlphaMode::Mask(cutoff) = material.alpha_mode { Some(cutoff) } else { None };
    json!({
        "albedo": material.albedo.rgb(),
        "alpha": material.albedo.0.w,
        "roughness": material.roughness,
        "metalness": material.metalness,
        "emission": material.emission.rgb(),
        "blended": material.alpha_mode == AlphaMode::Blend,
        "cutoff": cutoff,
        "double_sided": material.double_sided,
        "albedo_map": map(&material.albedo_map),
        "normal_map": map(&material.normal_map),
        "roughness_metalness_map": map(&material.roughness_metalness_map),
        "occlusion_map": map(&material.occlusion_map),
        "emission_map": map(&material.emission_map),
    })
}

fn image(image: &Image) -> Value {
    json!({ "size": image.size(), "pixels": BASE64_STANDARD.encode(image.pixels().as_flattened()) })
}

fn motion(mover: &Mover) -> Value {
    let mut motion = json!(mover.motion);
    motion["phase"] = mover.phase.into();
    motion
}

fn sun(Sun { direction, color, intensity, shadow_distance, .. }: &Sun) -> Value {
    json!({
        "direction": direction,
        "color": color.rgb(),
        "intensity": intensity,
        "shadow_distance": shadow_distance,
    })
}

fn sky(sky: &Sky) -> Value {
    let [zenith, horizon, ground] = [sky.zenith, sky.horizon, sky.ground].map(Color::rgb);
    json!({
        "zenith": zenith,
        "horizon": horizon,
        "ground": ground,
        "intensity": sky.intensity,
        "lighting": sky.lighting,
    })
}

fn decal(decal: &Decal, images: &mut Images) -> Value {
    json!({
        "position": decal.position,
        "rotation": decal.rotation,
        "size": decal.size,
        "opacity": decal.opacity,
        "albedo": decal.albedo.map(Color::rgb),
        "albedo_map": decal.albedo_map.as_ref().map(|map| image_index(images, map)),
        "normal_map": decal.normal_map.as_ref().map(|map| image_index(images, map)),
        "roughness": decal.roughness,
        "metalness": decal.metalness,
    })
}
