//! A virtual camera that shows one model under its own lights, as an icon or a hero shot.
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
mod blank;
mod blurred;
mod finish;
mod fit;
mod ground;
mod highlight;
mod linked;
mod orbit;
#[doc(hidden)]
pub mod panoramas;
mod posed;
mod recipe;
mod rig;
mod seen;
mod settings;
mod staging;
#[doc(hidden)]
pub mod stored;
mod subject;
#[cfg(test)]
mod tests;
mod weapon_shape;

use glam::{Mat4, Vec2, Vec3};

pub use fit::Framing;
#[doc(hidden)]
pub use highlight::Highlight;
pub use linked::Linked;
pub use orbit::Orbit;
pub use recipe::Recipe;
pub use rig::{Lamp, Rig};
pub use staging::{Background, DropShadow, Ground, Outline};
pub use subject::Subject;
#[doc(hidden)]
pub use weapon_shape::WeaponShape;

use crate::Color;
use crate::asset::Image;
use crate::render::{AntiAliasing, Error, PendingImage, Renderer, Stage, View};
use crate::scene::{Camera, Object, Scene};
use finish::Finish;
use ground::Floor;
use posed::Posed;

crate::with::editable!(DropShadow, Lamp, Outline, Recipe, Rig, Subject);

/// A private scene and the view of it.
/// Keep one from picture to picture: its targets and its lighting are reused.
#[derive(Debug)]
pub struct Locker {
    scene: Scene,
    view: View,
    /// Sees the ground's reflection, if the recipe has one.
    mirror: Option<View>,
    posed: Option<Posed>,
    /// Under `posed`, if the recipe has a ground.
    floor: Option<Floor>,
    finish: Finish,
}

impl Default for Locker {
    fn default() -> Self {
        Self {
            scene: Scene::default(),
            view: clear_view("locker"),
            mirror: None,
            posed: None,
            floor: None,
            finish: Finish::default(),
        }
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
        self.mirror.iter().try_for_each(|mirror| renderer.render(&self.scene, mirror))?;
        renderer.render(&self.scene, &self.view)
    }

    /// [`Renderer::compile_ahead`], for the picture that [`Self::draw`] would make.
    #[doc(hidden)]
    pub fn compile_ahead(
        &mut self,
        renderer: &mut Renderer,
        subject: &Subject,
        recipe: &Recipe,
    ) -> Result<(), Error> {
        self.arrange(subject, recipe, Framing::Still)?;
        let mut views = self.mirror.iter().chain([&self.view]);
        views.try_for_each(|view| renderer.compile_ahead(&self.scene, view))
    }

    /// As [`Self::draw`], for as many frames as the quality and the size need.
    /// `watch` hears how much is done, from 0 to 1, and stops the work by returning false.
    #[doc(hidden)]
    pub fn finish(
        &mut self,
        renderer: &mut Renderer,
        subject: &Subject,
        recipe: &Recipe,
        framing: Framing,
        mut watch: impl FnMut(f32) -> bool,
    ) -> Result<(), Error> {
        self.arrange(subject, recipe, framing)?;
        self.mirror.iter().try_for_each(|mirror| renderer.render(&self.scene, mirror))?;
        let nudges = settings::nudges(recipe);
        if nudges.is_empty() {
            return renderer.render_watched(&self.scene, &self.view, watch);
        }
        let camera = self.view.camera;
        let passes = std::mem::take(&mut self.view.passes);
        self.view.settings.anti_aliasing = AntiAliasing::Off;
        for (earlier, &nudge) in nudges.iter().enumerate() {
            // The layers and the blur are wanted only of the mean.
            let is_last = earlier + 1 == nudges.len();
            let wanted = passes.iter().filter(|pass| is_last || pass.stage != Stage::AfterToneMap);
            self.view.passes = vec![self.finish.average(earlier as u32)?];
            self.view.passes.extend(wanted.cloned());
            self.view.camera = nudged(camera, nudge / recipe.size[1] as f32);
            let mut watch_frame = |done| watch((earlier as f32 + done) / nudges.len() as f32);
            renderer.render_watched(&self.scene, &self.view, &mut watch_frame)?;
            renderer.wait()?;
            if !watch_frame(1.0) {
                break;
            }
        }
        self.view.camera = camera;
        Ok(())
    }

    /// Draws a [`Framing::Still`] picture and waits for it: sRGB, with straight alpha.
    pub fn capture(
        &mut self,
        renderer: &mut Renderer,
        subject: &Subject,
        recipe: &Recipe,
    ) -> Result<Image, Error> {
        crate::gpu::block_on(self.capture_async(renderer, subject, recipe))
    }

    /// [`Self::capture`], for a browser.
    pub async fn capture_async(
        &mut self,
        renderer: &mut Renderer,
        subject: &Subject,
        recipe: &Recipe,
    ) -> Result<Image, Error> {
        self.start_capture(renderer, subject, recipe)?.image().await
    }

    #[doc(hidden)]
    pub fn start_capture(
        &mut self,
        renderer: &mut Renderer,
        subject: &Subject,
        recipe: &Recipe,
    ) -> Result<PendingImage, Error> {
        self.finish(renderer, subject, recipe, Framing::Still, |_| true)?;
        renderer.start_reading(&self.view)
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
        let floor = self.floor.take().filter(|_| kept.is_some());
        let posed = self.posed.insert(kept.map_or_else(|| Posed::new(subject, recipe), Ok)?);
        self.floor = floor_under(posed, recipe, floor)?;

        let mut object = posed.object.clone();
        let world_from_model = recipe.world_from_view() * recipe.view_from_model();
        object.transform = Mat4::from_quat(world_from_model) * object.transform;
        object.materials = posed.dressed(subject);
        object.casts_shadows = recipe.light.shadows;
        let focus = recipe.focus.map_or(Vec3::ZERO, |at| object.transform.transform_point3(at));
        let ornament = posed.ornament.clone().map(|model| {
            let mut ornament = Object::new(model, object.transform);
            ornament.casts_shadows = object.casts_shadows;
            ornament
        });
        let mut earlier =
            self.scene.objects.iter().map(|(id, _)| id).collect::<Vec<_>>().into_iter();
        for object in [object].into_iter().chain(ornament) {
            match earlier.next() {
                Some(id) => self.scene.objects[id] = object,
                None => _ = self.scene.objects.add(object),
            }
        }
        earlier.for_each(|id| _ = self.scene.objects.remove(id));
        rig::light(&mut self.scene, recipe)?;

        self.view.camera = posed.fit(recipe, self.floor.as_ref(), framing).camera(recipe);
        self.view.size = recipe.size;
        self.view.settings = settings::of(subject, recipe);
        self.view.cut();
        let focus = distance(self.view.camera, focus);
        self.finish.resize(recipe.size);
        self.view.passes = self.finish.model(recipe, focus)?;
        self.arrange_mirror(subject, recipe)?;
        if self.view.settings.reference.enabled {
            self.view.passes.push(self.finish.edges(recipe)?);
        }
        // To its own passes, a view's picture is transparent.
        let reflection = self.mirror.as_ref().unwrap_or(&self.view).texture();
        self.view.passes.extend(self.finish.layers(recipe, self.floor.as_ref(), reflection)?);

        // Shadows fade out toward their distance, so it lies well behind the model.
        let views = self.mirror.iter().chain([&self.view]);
        let furthest = views.map(|view| distance(view.camera, Vec3::ZERO)).fold(0.0, f32::max);
        self.scene.sun.shadow_distance = (furthest + 1.0) * 1.15;
        Ok(())
    }

    /// The main view must have its camera, and the passes that act on the model.
    fn arrange_mirror(&mut self, subject: &Subject, recipe: &Recipe) -> Result<(), Error> {
        let Some(floor) = self.floor.as_ref().filter(|_| recipe.ground == Ground::Reflection)
        else {
            self.mirror = None;
            return Ok(());
        };
        let mirror = self.mirror.get_or_insert_with(|| clear_view("locker's reflection"));
        mirror.camera = floor.mirrored(self.view.camera, recipe);
        mirror.size = recipe.size;
        mirror.settings = settings::of_reflection(subject, recipe);
        mirror.cut();
        mirror.passes = vec![self.finish.reflection(recipe, floor)?];
        mirror.passes.extend(self.view.passes.iter().cloned());
        Ok(())
    }
}

/// The smallest [`Recipe::scale`] at which this model fits. The largest of a set suits them all.
#[doc(hidden)]
pub fn fitted_scale(subject: &Subject, recipe: &Recipe) -> Result<f32, Error> {
    let recipe = Recipe { scale: None, ..recipe.clone() };
    recipe.check().map_err(Error::Setting)?;
    let posed = Posed::new(subject, &recipe)?;
    let floor = floor_under(&posed, &recipe, None)?;
    Ok(posed.fit(&recipe, floor.as_ref(), Framing::Still).scale(&recipe) * posed.metres)
}

/// `None` if the recipe has no ground.
fn floor_under(
    posed: &Posed,
    recipe: &Recipe,
    earlier: Option<Floor>,
) -> Result<Option<Floor>, Error> {
    if recipe.ground == Ground::None {
        return Ok(None);
    }
    let mut floor = earlier.unwrap_or_default();
    floor.update(posed, recipe)?;
    Ok(Some(floor))
}

fn clear_view(name: &str) -> View {
    let mut view = View::new(Camera::default(), [1, 1]);
    view.name = name.to_owned();
    view.clear = Some(Color::TRANSPARENT);
    view
}

/// Along the view.
fn distance(camera: Camera, point: Vec3) -> f32 {
    (point - camera.position).dot(camera.forward())
}

/// Moved aside, so that the model shifts by `heights` of the picture.
fn nudged(camera: Camera, heights: Vec2) -> Camera {
    let metres = heights * 2.0 * camera.half_height_at(distance(camera, Vec3::ZERO));
    Camera { position: camera.position + camera.rotation * metres.extend(0.0), ..camera }
}
