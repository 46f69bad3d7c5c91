//! The fit, checked by projecting every vertex through the camera that it chose.

use glam::{Quat, Vec2};

use super::*;
use crate::asset::Geometry;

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
