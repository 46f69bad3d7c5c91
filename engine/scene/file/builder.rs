//! Turns a scene file's tables into objects, lights and decals.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Mat4, Quat, Vec3};

use super::checks::{LARGEST_BULB, in_range};
use super::content::Content;
use super::format::{DecalTable, LightTable, ObjectTable, Scatter, SkyTable};
use super::model_lights::{Carried, exposure_alone};
use super::motion::{Mover, Subject};
use super::{dress, rotation, turned_about_y};
use crate::asset::{Material, Model, typed};
use crate::scene::{Decal, Id, Light, Object, Scene, Sky};

/// Of objects' primitives, lights and decals together.
pub(super) const MOST_THINGS: usize = 1_000_000;
const MOST_VARIANTS: u32 = 1024;

pub(super) struct Builder {
    pub content: Content,
    pub scene: Scene,
    pub movers: Vec<Mover>,
    pub carried: Vec<Carried>,
    /// The file's `[material.NAME]` tables.
    pub materials: HashMap<String, Arc<Material>>,
    /// For the lights of each model that brings them, which the scene keeps alive.
    exposures: HashMap<*const Model, f32>,
    things: usize,
}

impl Builder {
    pub fn new(content: Content) -> Self {
        Self {
            content,
            scene: Scene::default(),
            movers: Vec::new(),
            materials: HashMap::new(),
            carried: Vec::new(),
            exposures: HashMap::new(),
            things: 0,
        }
    }

    pub fn sky(&mut self, table: &SkyTable) -> Result<Sky, String> {
        let panorama =
            table.panorama.as_ref().map(|name| self.content.panorama(name)).transpose()?;
        let usual = Sky::default();
        Ok(Sky {
            zenith: table.zenith.unwrap_or(usual.zenith),
            horizon: table.horizon.unwrap_or(usual.horizon),
            ground: table.ground.unwrap_or(usual.ground),
            rotation_degrees: table.rotation_degrees,
            intensity: in_range("the sky's intensity", table.intensity, 0.0, 1e4)?,
            lighting: in_range(
                "the sky's lighting",
                table.lighting.unwrap_or(if panorama.is_some() { 1.0 } else { usual.lighting }),
                0.0,
                1e4,
            )?,
            panorama,
        })
    }

    pub fn add_objects(&mut self, table: &ObjectTable) -> Result<Vec<Id<Object>>, String> {
        let names =
            table.model.as_ref().map(|models| models.names()).filter(|names| !names.is_empty());
        let models = names
            .ok_or("an object needs a model")?
            .iter()
            .map(|name| self.content.model(name, table.piece.as_deref()));
        let models = models.collect::<Result<Vec<_>, _>>()?;
        let size = |model: &Arc<Model>| {
            let meshes: usize = model.nodes.iter().map(|node| node.primitives.len().max(1)).sum();
            meshes + if table.lights { model.lamps.len() } else { 0 }
        };
        let scatter =
            self.count(table.scatter.as_ref(), models.iter().map(size).max().unwrap_or(1))?;
        let scale = Vec3::from(table.scale);
        if scale.abs().min_element() == 0.0 {
            return Err("a scale of zero leaves nothing to draw".to_owned());
        }

        // The table's material, over each of each model's own; then that again in each variant's
        // colour.
        let dressed = models.iter().map(|model| {
            let chosen = dress::chosen_materials(model, &table.materials, &self.materials)?;
            typed::materials(table.material.as_ref(), &chosen, |name| self.content.image(name))
        });
        let dressed = dressed.collect::<Result<Vec<_>, _>>()?;
        let mut variants: HashMap<_, Arc<Material>> = HashMap::new();
        let palette = scatter.palette();

        let copies = scatter.copies().zip(models.iter().zip(&dressed).cycle()).map(
            |(copy, (model, materials))| {
                let transform = Mat4::from_scale_rotation_translation(
                    scale * copy.scale,
                    rotation(table.rotation_degrees),
                    table.position + copy.offset,
                );
                let transform =
                    turned_about_y(transform * table.matrix.unwrap_or_default(), copy.turn);
                let vary = |base: &Arc<Material>| match palette.get(copy.variant) {
                    // By name, so that models with the same material share its variants.
                    Some(&(albedo, roughness)) => (variants
                        .entry((base.name.clone(), copy.variant)))
                    .or_insert_with(|| {
                        Arc::new(Material { albedo, roughness, ..Material::clone(base) })
                    })
                    .clone(),
                    None => base.clone(),
                };
                let animation =
                    table.animation.as_ref().map(|name| animation(model, name)).transpose()?;
                let moves = table.motion.is_some() || animation.is_some();
                let id = self.scene.objects.add(Object {
                    materials: materials.iter().map(vary).collect(),
                    receives_decals: table.receives_decals,
                    casts_shadows: table.casts_shadows,
                    dynamic: moves || table.dynamic,
                    pose: dress::pose(model, &table.pose)?,
                    tint: table.tint,
                    flash: table.flash,
                    ..Object::new(model.clone(), transform)
                });
                if moves {
                    let motion = table.motion.clone().unwrap_or_default();
                    self.movers.push(Mover {
                        subject: Subject::Object(id, transform, animation),
                        motion,
                        phase: copy.phase,
                    });
                }
                Ok(id)
            },
        );
        let ids = copies.collect::<Result<Vec<_>, String>>()?;
        let strength = in_range("light_strength", table.light_strength, 0.0, 1e4)?;
        if table.lights {
            ids.iter().for_each(|&id| self.bring_lights(id, strength));
        }
        Ok(ids)
    }

    fn bring_lights(&mut self, id: Id<Object>, strength: f32) {
        let Object { ref model, dynamic, .. } = self.scene.objects[id];
        if model.lamps.is_empty() {
            return;
        }
        let exposure = self.exposures.entry(Arc::as_ptr(model));
        let exposure = *exposure.or_insert_with(|| exposure_alone(model));
        let carried = Carried::add(&mut self.scene, id, exposure * strength);
        self.carried.extend(dynamic.then_some(carried));
    }

    pub fn add_lights(&mut self, table: &LightTable) -> Result<(), String> {
        let scatter = self.count(table.scatter.as_ref(), 1)?;
        let range = in_range("range", table.range, 1e-6, 1e6)?;
        let intensity = in_range("intensity", table.intensity, 0.0, 1e9)?;
        let radius = in_range("radius", table.radius, 0.0, LARGEST_BULB)?;
        let palette = scatter.palette();
        for copy in scatter.copies() {
            let color = palette.get(copy.variant).map_or(table.color, |&(color, _)| color);
            let position = table.position + copy.offset;
            let id = self.scene.lights.add(Light {
                spot: table.spot,
                radius,
                casts_shadows: table.casts_shadows,
                dynamic: table.dynamic || table.motion.is_some(),
                ..Light::point(position, color, intensity, range * copy.scale)
            });
            self.movers.extend(table.motion.clone().map(|motion| Mover {
                subject: Subject::Light(id, position),
                motion,
                phase: copy.phase,
            }));
        }
        Ok(())
    }

    pub fn decals(&mut self, table: &DecalTable) -> Result<Vec<Decal>, String> {
        let scatter = self.count(table.scatter.as_ref(), 1)?;
        let image =
            |name: &Option<String>| name.as_ref().map(|name| self.content.image(name)).transpose();
        let share =
            |key, value: Option<f32>| value.map(|value| in_range(key, value, 0.0, 1.0)).transpose();
        let usual = Decal::new(table.position, table.size);
        let decal = Decal {
            opacity: in_range("opacity", table.opacity, 0.0, 1.0)?,
            albedo_map: image(&table.albedo_map)?,
            shape_map: image(&table.shape_map)?,
            normal_map: image(&table.normal_map)?,
            roughness: share("roughness", table.roughness)?,
            metalness: share("metalness", table.metalness)?,
            emission: table.emission.map(|emission| emission * table.emission_strength.max(0.0)),
            angle_fade_degrees: table.angle_fade_degrees.unwrap_or(usual.angle_fade_degrees),
            depth_fade: share("depth_fade", table.depth_fade)?.unwrap_or(usual.depth_fade),
            priority: table.priority,
            lifetime: table.lifetime,
            fade_seconds: table.fade_seconds.unwrap_or(usual.fade_seconds),
            dither: table.dither,
            ..usual
        };
        let palette = scatter.palette();
        let copies = scatter.copies().map(|copy| Decal {
            position: table.position + copy.offset,
            rotation: Quat::from_rotation_y(copy.turn) * rotation(table.rotation_degrees),
            size: table.size * Vec3::new(copy.scale, 1.0, copy.scale),
            albedo: palette.get(copy.variant).map(|&(color, _)| color).or(table.albedo),
            ..decal.clone()
        });
        Ok(copies.collect())
    }

    /// Refuses before anything is made, if the copies would be too many.
    fn count(&mut self, scatter: Option<&Scatter>, things_each: usize) -> Result<Scatter, String> {
        let scatter = scatter.cloned().unwrap_or_default();
        in_range("variants", scatter.variants as f32, 0.0, MOST_VARIANTS as f32)?;
        self.things =
            self.things.saturating_add((scatter.count as usize).saturating_mul(things_each));
        if self.things > MOST_THINGS {
            return Err(format!(
                "this makes {} meshes, lights and decals, over the limit of {MOST_THINGS}",
                self.things
            ));
        }
        Ok(scatter)
    }
}

fn animation(model: &Model, name: &str) -> Result<(String, f32), String> {
    let found = model.animations().find(|&(other, _)| other == name);
    found.map(|(_, seconds)| (name.to_owned(), seconds)).ok_or_else(|| {
        let known: Vec<_> = model.animations().map(|(name, _)| name).collect();
        format!("the model has no animation {name:?}; it has {known:?}")
    })
}
