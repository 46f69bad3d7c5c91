//! The model, made ready for the camera.

use std::sync::Arc;

use glam::{Mat4, Quat, Vec3};

use super::fit::Fit;
use super::ground::Floor;
use super::{Framing, Recipe, Subject, WeaponShape, seen};
use crate::asset::{Material, Model};
use crate::render::Error;
use crate::scene::{Bounds, Object, Pose};

/// A posed model, moved to the origin and scaled to a radius of one, so that one rig suits a screw
/// and a city.
#[derive(Debug)]
pub(super) struct Posed {
    pub object: Object,
    /// It has the object's transform.
    pub ornament: Option<Arc<Model>>,
    animation: Option<String>,
    time: f32,
    side_on: bool,
    /// They outline what can be seen of it.
    pub vertices: Vec<Vec3>,
    /// The radius that it had.
    pub metres: f32,
    /// Its materials leave nothing to be seen.
    pub is_clear: bool,
    /// Each absorbing material, and its copy for the new scale.
    rescaled: Vec<[Arc<Material>; 2]>,
}

impl Posed {
    pub fn new(subject: &Subject, recipe: &Recipe) -> Result<Self, Error> {
        let model = &subject.model;
        let mut object = Object::new(model.clone(), Mat4::IDENTITY);
        object.materials = subject.drawn_materials().to_vec();
        object.pose =
            recipe.animation.as_deref().map(|name| pose(model, name, recipe.time)).transpose()?;

        let mut vertices = seen::points(&object);
        let is_clear = vertices.is_empty();
        if is_clear {
            vertices = object.vertices();
        }
        if let Some(ornament) = &subject.ornament {
            vertices.extend(Object::new(ornament.clone(), Mat4::IDENTITY).vertices());
        }
        vertices.retain(|vertex| vertex.is_finite());
        let turn = if recipe.side_on { WeaponShape::of(model).rotation } else { Quat::IDENTITY };
        vertices.iter_mut().for_each(|vertex| *vertex = turn * *vertex);
        let center = vertices.iter().copied().collect::<Bounds>().center();
        let radius = vertices
            .iter()
            .map(|vertex| vertex.as_dvec3().distance(center.as_dvec3()))
            .reduce(f64::max);
        let radius = radius
            .ok_or_else(|| Error::Setting("the model has nothing to draw".to_owned()))?
            as f32;
        let metres = if radius.is_normal() { radius } else { 1.0 };

        object.transform = Mat4::from_scale(Vec3::splat(1.0 / metres))
            * Mat4::from_rotation_translation(turn, -center);
        vertices.iter_mut().for_each(|vertex| *vertex = (*vertex - center) / metres);
        Ok(Self {
            object,
            ornament: subject.ornament.clone(),
            animation: recipe.animation.clone(),
            time: recipe.time,
            side_on: recipe.side_on,
            vertices,
            metres,
            is_clear,
            rescaled: Vec::new(),
        })
    }

    /// Glass absorbs by the metre, and must be as dark as it would be at the model's true size.
    pub fn dressed(&mut self, subject: &Subject) -> Vec<Arc<Material>> {
        let earlier = std::mem::take(&mut self.rescaled);
        let rescale = |material: &Arc<Material>| {
            let Some(distance) = material.attenuation_distance else { return material.clone() };
            let kept = earlier.iter().find(|[original, _]| Arc::ptr_eq(original, material));
            let attenuation_distance = Some(distance / self.metres);
            let made = || Arc::new(Material { attenuation_distance, ..Material::clone(material) });
            let copy = kept.map_or_else(made, |[_, copy]| copy.clone());
            self.rescaled.push([material.clone(), copy.clone()]);
            copy
        };
        let own = subject.model.materials().iter().skip(subject.materials.len());
        subject.materials.iter().chain(own).map(rescale).collect()
    }

    pub fn serves(&self, subject: &Subject, recipe: &Recipe) -> bool {
        Arc::ptr_eq(&self.object.model, &subject.model)
            && self.ornament.as_ref().map(Arc::as_ptr) == subject.ornament.as_ref().map(Arc::as_ptr)
            && seen::is_unchanged(&self.object.materials, subject.drawn_materials())
            && self.animation == recipe.animation
            && self.time == recipe.time
            && self.side_on == recipe.side_on
    }

    pub fn fit(&self, recipe: &Recipe, floor: Option<&Floor>, framing: Framing) -> Fit {
        let rotation = recipe.view_from_model();
        let seen = match framing {
            Framing::Still => {
                let own = self.vertices.iter().map(|&vertex| rotation * vertex);
                own.chain(floor.into_iter().flat_map(|floor| floor.outline(self, recipe))).collect()
            }
            Framing::Turning => Vec::new(),
        };
        Fit::new(&seen, self.metres, recipe, framing)
    }
}

fn pose(model: &Model, animation: &str, seconds: f32) -> Result<Pose, Error> {
    let mut pose = Pose::rest(model);
    if pose.blend(model, animation, seconds, 1.0) {
        return Ok(pose);
    }
    let names: Vec<_> = model.animations().map(|(name, _)| name).collect();
    let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
    Err(Error::Setting(format!("there is no animation `{animation}`; the model has {known}")))
}
