//! A model's own lights, in the scene's units.
//!
//! glTF says lux and candela, but exporters differ by a factor of 683 and no file gives an
//! exposure. So the light is metered, as a camera would, and all the lights are scaled together.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};

use super::model_scene::{Stage, facing};
use crate::Color;
use crate::asset::Model;
use crate::asset::fixture::{Beam, Lamp};
use crate::scene::{Id, Light, Object, Scene, Spot};

/// Lights are left as they are if they meter within this. White is at π.
const WELL_LIT: RangeInclusive<f32> = 1.0..=3.0;
/// Rays along each side of the meter's square view.
const METER_RAYS: u32 = 32;
/// A lamp ends where its light has fallen to this. It also sets the most that a lamp gives to what
/// touches it, which is 10,000 times as much.
const FAINTEST: f32 = 0.005;

/// What to multiply the intensities by, so that what the stage's camera sees is well lit.
pub(super) fn exposure(object: &Object, stage: &Stage) -> f32 {
    let light_on = |point: Vec3, normal: Option<Vec3>| -> f32 {
        let lamps = object.model.lamps.iter();
        lamps.map(|lamp| arriving(&lamp.fixture, stage.places[lamp.node], point, normal)).sum()
    };
    let mut scene = Scene::default();
    scene.objects.add(object.clone());
    let camera = stage.camera.at(0.0);
    let read = |index: u32| {
        let pixel = Vec2::new((index % METER_RAYS) as f32, (index / METER_RAYS) as f32) + 0.5;
        let hit = scene.cast_ray(camera.ray(pixel, [METER_RAYS; 2]).into())?;
        Some(light_on(hit.position, Some(hit.normal))).filter(|light| light.is_normal())
    };
    let mut readings: Vec<_> = (0..METER_RAYS * METER_RAYS).filter_map(read).collect();
    readings.sort_by(f32::total_cmp);
    // The brightest tenth may burn out, as a lampshade does.
    let reading = readings.get(readings.len() * 9 / 10).copied();
    // A model that is lit only from behind is metered as if it faced each light.
    let reading = reading.unwrap_or_else(|| light_on(stage.center, None));
    let exposure = reading.clamp(*WELL_LIT.start(), *WELL_LIT.end()) / reading;
    if exposure.is_normal() { exposure } else { 1.0 }
}

/// In the brightest channel, and with no shadows.
fn arriving(lamp: &Lamp, place: Mat4, point: Vec3, normal: Option<Vec3>) -> f32 {
    let slant = |toward: Vec3| normal.map_or(1.0, |normal| normal.dot(toward).max(0.0));
    let strength = lamp.intensity * lamp.color.max_element();
    if lamp.beam == Beam::Directional {
        return strength * slant(-facing(place));
    }
    let (toward, distance) = (place.w_axis.truncate() - point).normalize_and_length();
    let degrees_off_axis = toward.angle_between(-facing(place)).to_degrees();
    let is_reached = match lamp.beam {
        Beam::Spot { outer_degrees, .. } if degrees_off_axis > outer_degrees => false,
        _ => distance > 0.0 && distance < lamp.range,
    };
    if is_reached { strength * slant(toward) / (distance * distance) } else { 0.0 }
}

/// A point or spot light of a model that is `scale` times its own size, which it lights as before.
/// `None` if it is dark.
pub(super) fn lamp_at(lamp: &Lamp, place: Mat4, exposure: f32, scale: f32) -> Option<Light> {
    let intensity = lamp.intensity * exposure * scale * scale;
    let reach = (intensity * lamp.color.max_element() / FAINTEST).sqrt();
    let range = Some(reach.min(lamp.range * scale)).filter(|range| range.is_normal())?;
    let spot = match lamp.beam {
        Beam::Spot { inner_degrees, outer_degrees } => {
            Some(Spot { direction: facing(place), inner_degrees, outer_degrees })
        }
        _ => None,
    };
    let color = Color(lamp.color.extend(1.0));
    let light = Light::point(place.w_axis.truncate(), color, intensity, range);
    Some(Light { spot, radius: light.radius.min(range / 100.0), ..light })
}

/// The [`exposure`] that a model has when it is opened as a scene.
pub(super) fn exposure_alone(model: &Arc<Model>) -> f32 {
    let object = Object::new(model.clone(), Mat4::IDENTITY);
    exposure(&object, &Stage::new(&object))
}

/// The lamps that one object brought into a scene.
#[derive(Debug)]
pub(super) struct Carried {
    object: Id<Object>,
    /// Each with its node.
    lamps: Vec<(usize, Id<Light>)>,
}

impl Carried {
    /// Directional lights are left out, since the sun is the scene's to choose.
    pub fn add(scene: &mut Scene, id: Id<Object>, exposure: f32) -> Self {
        let object = &scene.objects[id];
        let places = places(object);
        let scale = object.transform.determinant().abs().cbrt();
        let mut lamps = Vec::new();
        let near = object.model.lamps.iter().filter(|lamp| lamp.fixture.beam != Beam::Directional);
        for lamp in near {
            if let Some(light) = lamp_at(&lamp.fixture, places[lamp.node], exposure, scale) {
                let light = Light { dynamic: object.dynamic, ..light };
                lamps.push((lamp.node, scene.lights.add(light)));
            }
        }
        Self { object: id, lamps }
    }

    /// Moves the lamps to where the object and its pose now have them.
    pub fn follow(&self, scene: &mut Scene) {
        let Some(places) = scene.objects.get(self.object).map(places) else { return };
        for &(node, id) in &self.lamps {
            let Some((light, &place)) = scene.lights.get_mut(id).zip(places.get(node)) else {
                continue;
            };
            light.position = place.w_axis.truncate();
            light.spot.iter_mut().for_each(|spot| spot.direction = facing(place));
        }
    }
}

/// Of each node, in the world.
fn places(object: &Object) -> Vec<Mat4> {
    let in_model = object.pose().model_from_nodes(&object.model);
    in_model.into_iter().map(|place| object.transform * place).collect()
}
