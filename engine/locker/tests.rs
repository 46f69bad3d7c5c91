//! The fit, checked by projecting every vertex through the camera that it chose.

use std::sync::Arc;

use glam::Quat;

use super::*;
use crate::asset::{Geometry, Model};
use crate::scene::Bounds;

/// A seeded stream of numbers.
struct Random(blake3::OutputReader);

impl Random {
    fn new(seed: u32) -> Self {
        Self(blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof())
    }

    fn between(&mut self, least: f32, most: f32) -> f32 {
        let mut bytes = [0; 2];
        self.0.fill(&mut bytes);
        least + (most - least) * f32::from(u16::from_le_bytes(bytes)) / 65_535.0
    }

    fn point(&mut self, least: f32, most: f32) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.between(least, most)))
    }

    /// Needles, plates and lumps from 1 mm to 1 km, with their origins well outside them.
    fn subject(&mut self) -> Subject {
        let metres = 10f32.powf(self.between(-3.0, 3.0));
        let proportions = self.point(-2.0, 0.0).map(|power| 10f32.powf(power));
        let turn = Quat::from_scaled_axis(self.point(-3.0, 3.0));
        let origin = self.point(-20.0, 20.0);
        cloud(
            (0..30)
                .map(|_| (turn * (self.point(-0.5, 0.5) * proportions) + origin) * metres)
                .collect(),
        )
    }

    fn recipe(&mut self) -> Recipe {
        Recipe {
            size: [(); 2].map(|()| 2f32.powf(self.between(5.0, 11.0)) as u32),
            yaw: self.between(-180.0, 180.0),
            pitch: self.between(-90.0, 90.0),
            roll: self.between(-180.0, 180.0),
            fov: self.between(5.0, 100.0),
            orthographic: self.between(0.0, 1.0) < 0.25,
            ..Recipe::default()
        }
    }
}

fn cloud(positions: Vec<Vec3>) -> Subject {
    let indices = (0..positions.len() as u32).collect();
    Arc::new(Model::from_geometry(Geometry { positions, indices, ..Geometry::default() })).into()
}

/// Where each vertex lands, in pixels.
fn projected(subject: &Subject, recipe: &Recipe, framing: Framing) -> Vec<Vec2> {
    let mut locker = Locker::default();
    locker.arrange(subject, recipe, framing).unwrap();
    let camera = locker.view.camera;
    let vertices = locker.object().unwrap().vertices();
    assert!(
        vertices.iter().all(|vertex| camera.position.z - vertex.z > camera.near),
        "the near plane cuts it"
    );
    vertices.into_iter().map(|vertex| camera.project(vertex, recipe.size).unwrap()).collect()
}

fn outline(subject: &Subject, recipe: &Recipe, framing: Framing) -> (Vec2, Vec2) {
    let bounds: Bounds =
        projected(subject, recipe, framing).into_iter().map(|pixel| pixel.extend(0.0)).collect();
    (bounds.min.truncate(), bounds.max.truncate())
}

#[test]
fn a_thousand_poses_stay_off_the_border_and_stills_fill_the_frame() {
    for seed in 0..1000 {
        let mut random = Random::new(seed);
        let subject = random.subject();
        let recipe = random.recipe();
        let size = Vec2::from(recipe.size.map(|side| side as f32));
        for framing in [Framing::Still, Framing::Turning] {
            let (low, high) = outline(&subject, &recipe, framing);
            assert!(
                low.min(size - high).min_element() >= 1.0,
                "seed {seed}, {framing:?}: {low} to {high} of {size}"
            );
        }
        let (low, high) = outline(&subject, &recipe, Framing::Still);
        assert!(
            ((high - low) / size).max_element() >= 0.85,
            "seed {seed}: {low} to {high} of {size}"
        );
        assert!(
            ((low + high - size) / size).abs().max_element() < 0.005,
            "seed {seed} is off centre"
        );
    }
}

#[test]
fn at_its_fitted_scale_or_more_a_model_stays_in_the_picture() {
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let subject = random.subject();
        let mut recipe = random.recipe();
        recipe.scale = Some(fitted_scale(&subject, &recipe).unwrap() * random.between(1.0, 1.5));
        let (low, high) = outline(&subject, &recipe, Framing::Still);
        let size = Vec2::from(recipe.size.map(|side| side as f32));
        assert!(
            low.min(size - high).min_element() >= 1.0,
            "seed {seed}: {low} to {high} of {size}"
        );
    }
}

#[test]
fn angles_zoom_offset_and_scale_mean_what_the_manual_says() {
    let axes = cloud(vec![Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z]);
    let front =
        Recipe { size: [200, 100], yaw: 0.0, pitch: 0.0, orthographic: true, ..Recipe::default() };
    let front = Recipe { scale: Some(4.0), ..front };
    let lands = |recipe: Recipe, axis: usize| {
        projected(&axes, &recipe, Framing::Still)[axis].round().to_array()
    };
    assert_eq!(lands(front.clone(), 0), [125.0, 50.0], "+X is to the right, at 25 pixels a metre");
    assert_eq!(
        lands(Recipe { yaw: 90.0, ..front.clone() }, 2),
        [75.0, 50.0],
        "from +X, +Z is to the left"
    );
    assert_eq!(
        lands(Recipe { pitch: 90.0, ..front.clone() }, 2),
        [100.0, 75.0],
        "from above, +Z is at the bottom"
    );
    assert_eq!(lands(Recipe { roll: 90.0, ..front.clone() }, 0), [100.0, 25.0]);
    assert_eq!(lands(Recipe { zoom: 2.0, ..front.clone() }, 0), [150.0, 50.0]);
    assert_eq!(lands(Recipe { offset: Vec2::new(0.1, 0.2), ..front }, 0), [145.0, 30.0]);
}

/// Every icon's hash holds this text, so a change to it makes them all stale.
#[test]
fn a_recipe_that_uses_no_later_key_is_spelt_as_it_was_released() {
    let released = "size = [512, 512]\nyaw = 30.0\npitch = 18.0\nroll = 0.0\nzoom = 1.0\n\
        offset = [0.0, 0.0]\nfov = 28.0\northographic = false\ntime = 0.0\n\n[light]\nkey = 1.0\n\
        key_color = \"#fff8f0\"\nkey_yaw = -40.0\nkey_pitch = 40.0\nfill = 1.0\nrim = 1.0\n\
        rim_color = \"#dcebff\"\nenvironment = 1.0\nexposure = 1.0\nbloom = 0.0\nshadows = true\n\
        occlusion = true\n";
    assert_eq!(stored::brief_text(&Recipe::default()), released);
}

#[test]
fn a_panorama_puts_out_the_lights_that_are_not_named_and_all_is_stored() {
    let typed = "ground = 'shadow'\nbackground = ['#102030', '#405060']\noutline.width = 2\n\
        [light]\npanorama = 'sunset'\nrim = 3\nlamps = [{ yaw = 10, color = '#ff0000' }]";
    let mut recipe = stored::from_table(typed.parse().unwrap()).unwrap();
    assert_eq!([recipe.light.key, recipe.light.fill, recipe.light.rim], [0.0, 0.0, 3.0]);
    assert_eq!((recipe.panorama.name(), recipe.lamps[0].yaw), ("sunset", 10.0));
    assert_eq!(stored::from_table(stored::to_table(&recipe)).unwrap(), recipe);
    recipe.set_panorama(Linked::named("soft-boxes"));
    assert_eq!([recipe.light.key, recipe.light.fill, recipe.light.rim], [1.0, 1.0, 3.0]);
}

#[test]
fn a_placed_light_is_mirrored_at_the_point_on_a_smooth_ball() {
    let mut recipe = Recipe { size: [200, 200], orthographic: true, ..Recipe::default() };
    recipe.set_panorama(Linked::named("strips"));
    let mut locker = Locker::default();
    locker.arrange(&Model::sphere().into(), &recipe, Framing::Turning).unwrap();
    // The ball's radius is 92 pixels, so its normal here is 30 degrees to the right.
    let ray = locker.view.camera.ray(Vec2::new(146.0, 100.0), recipe.size);
    let highlight = locker.highlight(ray.into()).unwrap();
    highlight.place_key(&mut recipe.light);
    let key = Vec2::new(recipe.light.key_yaw, recipe.light.key_pitch);
    assert!(key.abs_diff_eq(Vec2::new(60.0, 0.0), 0.7), "{key}");
    // By the sine rule, a lamp 8 radii off is asin(sin 30° / 8) nearer the normal.
    let mut lamp = Lamp::default();
    highlight.place(&mut lamp);
    assert!((lamp.yaw - (60.0 - 3.58)).abs() < 0.7 && lamp.pitch.abs() < 0.7, "{lamp:?}");
}
