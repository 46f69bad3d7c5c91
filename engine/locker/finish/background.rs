//! The last layer: a colour, a gradient, an image or the panorama.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::{Finish, aspect, premultiplied};
use crate::Color;
use crate::asset::Image;
use crate::locker::{Background, Recipe};
use crate::render::{Error, Pass};

/// How wide a copy of the panorama is shown with no blur, and with the most.
const SHARPEST: f32 = 2048.0;
const SOFTEST: f32 = 32.0;

impl Finish {
    pub(super) fn background(&mut self, recipe: &Recipe) -> Result<Option<Pass>, Error> {
        Ok(Some(match &recipe.background {
            Background::Clear => return Ok(None),
            Background::Color(color) => self.gradient([*color; 2], false)?,
            Background::Gradient(colors) => self.gradient(*colors, recipe.radial_gradient)?,
            Background::Image(image) => self.image(recipe, image.picture("background")?)?,
            Background::Panorama => self.blurred_panorama(recipe)?,
        }))
    }

    fn gradient(&mut self, colors: [Color; 2], is_radial: bool) -> Result<Pass, Error> {
        let [first, last] = colors.map(|color| premultiplied(color, 1.0));
        self.pass(
            "gradient",
            &[("first", &first), ("last", &last), ("radial", &[is_radial.into()])],
        )
    }

    fn image(&mut self, recipe: &Recipe, image: &Arc<Image>) -> Result<Pass, Error> {
        let wider = aspect(image.size()) / aspect(recipe.size);
        let shown = [wider.recip().min(1.0), wider.min(1.0)];
        let brightness = [recipe.background_brightness];
        let mut pass = self.pass("image", &[("shown", &shown), ("brightness", &brightness)])?;
        pass.bind("image", image.clone())?;
        Ok(pass)
    }

    /// It is seen through the recipe's lens, whatever the zoom and even with no perspective.
    fn blurred_panorama(&mut self, recipe: &Recipe) -> Result<Pass, Error> {
        let width = SHARPEST * (SOFTEST / SHARPEST).powf(recipe.background_blur);
        if self.blurred.update(recipe.panorama_image()?, width.round() as u32) {
            let padded = self.blurred.pixels.iter().map(|light| light.extend(0.0));
            self.panorama.write(&padded.collect::<Vec<_>>());
        }
        let rig = recipe.light;
        let turn = Quat::from_rotation_y(-rig.panorama_yaw.to_radians()) * recipe.world_from_view();
        let half_height = (recipe.fov.to_radians() / 2.0).tan();
        let mut pass = self.pass(
            "panorama",
            &[
                ("right", &(turn * Vec3::X * half_height * aspect(recipe.size)).to_array()),
                ("up", &(turn * Vec3::Y * half_height).to_array()),
                ("forward", &(turn * Vec3::NEG_Z).to_array()),
                ("cells", &self.blurred.size.map(|side| side as f32)),
                ("brightness", &[rig.environment * rig.exposure * recipe.background_brightness]),
            ],
        )?;
        pass.bind("panorama", &self.panorama)?;
        Ok(pass)
    }
}
