//! A scene file with every copy placed and every mesh and image spelt out, for `tools/peer-bevy` to
//! draw.

use std::collections::HashMap;
use std::sync::Arc;

use base64::prelude::*;
use serde_json::{Value, json};

use super::SceneFile;
use super::motion::{Mover, Subject};
use crate::Color;
use crate::asset::{AlphaMode, Geometry, Image, Material, Shading, Topology};
use crate::scene::{Decal, Sky, Sun};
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
        let mut meshes = List::new(mesh);
        let mut materials = List::new(material);
        let mut images = List::new(image);
        let mut instances = Vec::new();
        for (id, object) in self.scene.objects.iter() {
            let (rest, motion) =
                object_movers.remove(&id).unwrap_or((object.transform, Value::Null));
            for (node, place) in
                object.model.nodes.iter().zip(object.pose().model_from_nodes(&object.model))
            {
                instances.extend(node.primitives.iter().map(|primitive| {
                    json!({
                        "mesh": meshes.index(&primitive.geometry),
                        "material": materials.index(object.material(primitive.material)),
                        "transform": rest * place,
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
                "maps, blending or deformed meshes",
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
    !material.has_maps()
        && (material.alpha_mode, material.shading) == (AlphaMode::Opaque, Shading::Standard)
        && [coat, anisotropy, iridescence, transmission, diffuse_transmission] == [0.0; 5]
        && material.sheen_color.rgb() == Color::BLACK.rgb()
        && geometry.topology == Topology::Triangles
        && geometry.joints.len() + geometry.morphs.len() + geometry.colors.len() == 0
}

/// Shared things, each described once.
struct List<T> {
    describe: fn(&T) -> Value,
    indices: HashMap<*const T, usize>,
    values: Vec<Value>,
}

impl<T> List<T> {
    fn new(describe: fn(&T) -> Value) -> Self {
        Self { describe, indices: HashMap::new(), values: Vec::new() }
    }

    fn index(&mut self, thing: &Arc<T>) -> usize {
        *self.indices.entry(Arc::as_ptr(thing)).or_insert_with(|| {
            self.values.push((self.describe)(thing));
            self.values.len() - 1
        })
    }
}

fn mesh(Geometry { indices, positions, normals, tangents, uvs, .. }: &Geometry) -> Value {
    json!({
        "indices": indices,
        "positions": positions,
        "normals": normals,
        "tangents": tangents,
        "uvs": uvs[0],
    })
}

fn material(Material { albedo, roughness, metalness, emission, .. }: &Material) -> Value {
    json!({
        "albedo": albedo.rgb(),
        "roughness": roughness,
        "metalness": metalness,
        "emission": emission.rgb(),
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

fn decal(decal: &Decal, images: &mut List<Image>) -> Value {
    json!({
        "position": decal.position,
        "rotation": decal.rotation,
        "size": decal.size,
        "opacity": decal.opacity,
        "albedo": decal.albedo.map(Color::rgb),
        "albedo_map": decal.albedo_map.as_ref().map(|map| images.index(map)),
        "normal_map": decal.normal_map.as_ref().map(|map| images.index(map)),
        "roughness": decal.roughness,
        "metalness": decal.metalness,
    })
}
