//! A virtual camera that shows one model under its own lights, on a transparent background.
//!
//! Previews and captures are the same call, which is why they match. This draws the picture that
//! `ferrite thumb rifle.glb` does:
//!
//! ```no_run
//! use ferrite::locker::{Locker, Recipe, Subject};
//!
//! let mut renderer = ferrite::render::Renderer::new()?;
//! let subject = Subject::open("rifle.glb")?;
//! let recipe = Recipe::open("rifle.glb")?;
//! Locker::default().capture(&mut renderer, &subject, &recipe)?.save("rifle.png")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alpha_map;
mod fit;
mod orbit;
mod recipe;
mod rig;
mod seen;
#[doc(hidden)]
pub mod stored;
mod subject;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::{Mat4, Vec3};

pub use fit::Framing;
pub use orbit::Orbit;
pub use recipe::Recipe;
pub use rig::Rig;
pub use subject::Subject;

use crate::Color;
use crate::asset::{Image, Material, Model, Shading};
use crate::render::{AntiAliasing, Error, Renderer, TextureCompression, View};
use crate::scene::{Bounds, Camera, Object, Pose, Scene};
use fit::Fit;

crate::with::editable!(Recipe, Rig, Subject);

/// A private scene and the view of it.
/// Keep one from picture to picture: its targets and its lighting are reused.
#[derive(Debug)]
pub struct Locker {
    scene: Scene,
    view: View,
    posed: Option<Posed>,
}

impl Default for Locker {
    fn default() -> Self {
        let mut view = View::new(Camera::default(), [1, 1]);
        view.name = "locker".to_owned();
        view.clear = Some(Color::TRANSPARENT);
        Self { scene: Scene::default(), view, posed: None }
    }
}

impl Locker {
    /// Draws into [`Self::view`], at the recipe's size, and does not wait for the GPU.
    /// At a high quality, the picture refines with each call until [`Renderer::progress`] is 1.
    /// A value out of range, an unknown animation or an empty model is an [`Error::Setting`].
    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        subject: &Subject,
        recipe: &Recipe,
        framing: Framing,
    ) -> Result<(), Error> {
        self.arrange(subject, recipe, framing)?;
        renderer.render(&self.scene, &self.view)
    }

    /// As [`Self::draw`], for as many frames as a high quality needs.
    #[doc(hidden)]
    pub fn finish(
        &mut self,
        renderer: &mut Renderer,
        subject: &Subject,
        recipe: &Recipe,
        framing: Framing,
    ) -> Result<(), Error> {
        self.arrange(subject, recipe, framing)?;
        renderer.render_still(&self.scene, &self.view)
    }

    /// Draws a [`Framing::Still`] picture and waits for it: sRGB, with straight alpha.
    pub fn capture(
        &mut self,
        renderer: &mut Renderer,
        subject: &Subject,
        recipe: &Recipe,
    ) -> Result<Image, Error> {
        self.finish(renderer, subject, recipe, Framing::Still)?;
        renderer.read(&self.view)
    }

    /// What it draws into. Its [`texture`](View::texture) shows it live on a quad or a material.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The model as it was last drawn: with the view's camera, it says where a node is in the
    /// picture.
    #[doc(hidden)]
    pub fn object(&self) -> Option<&Object> {
        self.scene.objects.iter().next().map(|(_, object)| object)
    }

    /// What [`Self::view`] last drew, for casting rays at the model.
    #[doc(hidden)]
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    fn arrange(
        &mut self,
        subject: &Subject,
        recipe: &Recipe,
        framing: Framing,
    ) -> Result<(), Error> {
        recipe.check().map_err(Error::Setting)?;
        let kept = self.posed.take().filter(|posed| posed.serves(subject, recipe));
        let posed = self.posed.insert(kept.map_or_else(|| Posed::new(subject, recipe), Ok)?);

        let mut object = posed.object.clone();
        object.transform = Mat4::from_quat(recipe.view_from_model()) * object.transform;
        object.materials = posed.dressed(subject);
        object.casts_shadows = recipe.light.shadows;
        match self.scene.objects.iter().map(|(id, _)| id).last() {
            Some(id) => self.scene.objects[id] = object,
            None => _ = self.scene.objects.add(object),
        }

        self.view.camera = posed.fit(recipe, framing).camera(recipe);
        self.view.size = recipe.size;
        self.view.settings = recipe.light.settings(recipe.quality);
        if let Some(samples) = recipe.samples {
            self.view.settings.reference.samples = samples;
        }
        // One close picture gains nothing from either, and would wait for both to be made.
        self.view.settings.lod = false;
        self.view.settings.texture_compression = TextureCompression::Off;
        self.view.cut();
        // An unlit model's colours are final, and the curve would only darken them.
        self.view.settings.tone_map.enabled =
            subject.drawn_materials().iter().any(|material| material.shading != Shading::Unlit);
        self.view.settings.supersample = recipe.samples_per_side();
        if self.view.settings.supersample == 1 {
            self.view.settings.anti_aliasing = AntiAliasing::Fxaa;
        }
        recipe.light.light(&mut self.scene);
        // Shadows fade out toward their distance, so it lies well behind the model.
        self.scene.sun.shadow_distance = (self.view.camera.position.z + 1.0) * 1.15;
        Ok(())
    }
}

/// The smallest [`Recipe::scale`] at which this model fits. The largest of a set suits them all.
#[doc(hidden)]
pub fn fitted_scale(subject: &Subject, recipe: &Recipe) -> Result<f32, Error> {
    let recipe = Recipe { scale: None, ..recipe.clone() };
    recipe.check().map_err(Error::Setting)?;
    let posed = Posed::new(subject, &recipe)?;
    Ok(posed.fit(&recipe, Framing::Still).scale(&recipe) * posed.metres)
}

/// A posed model, moved to the origin and scaled to a radius of one, so that one rig suits a screw
/// and a city.
#[derive(Debug)]
struct Posed {
    object: Object,
    animation: Option<String>,
    time: f32,
    /// They outline what can be seen of it.
    vertices: Vec<Vec3>,
    /// The radius that it had.
    metres: f32,
    /// Each absorbing material, and its copy for the new scale.
    rescaled: Vec<[Arc<Material>; 2]>,
}

impl Posed {
    fn new(subject: &Subject, recipe: &Recipe) -> Result<Self, Error> {
        let model = &subject.model;
        let mut object = Object::new(model.clone(), Mat4::IDENTITY);
        object.materials = subject.drawn_materials().to_vec();
        object.pose =
            recipe.animation.as_deref().map(|name| pose(model, name, recipe.time)).transpose()?;

        let mut vertices = seen::points(&object);
        // A model that is wholly clear gives a blank picture, and no error.
        if vertices.is_empty() {
            vertices = object.vertices();
        }
        vertices.retain(|vertex| vertex.is_finite());
        let center = vertices.iter().copied().collect::<Bounds>().center();
        let radius = vertices
            .iter()
            .map(|vertex| vertex.as_dvec3().distance(center.as_dvec3()))
            .reduce(f64::max);
        let radius = radius
            .ok_or_else(|| Error::Setting("the model has nothing to draw".to_owned()))?
            as f32;
        let metres = if radius.is_normal() { radius } else { 1.0 };

        object.transform =
            Mat4::from_scale(Vec3::splat(1.0 / metres)) * Mat4::from_translation(-center);
        vertices.iter_mut().for_each(|vertex| *vertex = (*vertex - center) / metres);
        let animation = recipe.animation.clone();
        Ok(Self { object, animation, time: recipe.time, vertices, metres, rescaled: Vec::new() })
    }

    /// Glass absorbs by the metre, and must be as dark as it would be at the model's true size.
    fn dressed(&mut self, subject: &Subject) -> Vec<Arc<Material>> {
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

    fn serves(&self, subject: &Subject, recipe: &Recipe) -> bool {
        Arc::ptr_eq(&self.object.model, &subject.model)
            && seen::is_unchanged(&self.object.materials, subject.drawn_materials())
            && self.animation == recipe.animation
            && self.time == recipe.time
    }

    fn fit(&self, recipe: &Recipe, framing: Framing) -> Fit {
        let rotation = recipe.view_from_model();
        let seen = match framing {
            Framing::Still => self.vertices.iter().map(|&vertex| rotation * vertex).collect(),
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
