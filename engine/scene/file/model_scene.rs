//! A model that stands for a whole scene.

use std::sync::Arc;

use glam::{Mat4, Quat, Vec3};

use super::content::Content;
use super::format::CameraTable;
use super::model_lights::{exposure, lamp_at};
use super::{SceneFile, loader};
use crate::Color;
use crate::asset::Model;
use crate::asset::fixture::{Beam, Lamp, Lens, Mounted};
use crate::scene::{Bounds, Light, Object, Scene};

const FRAMING_FOV_DEGREES: f32 = 30.0;
/// The share of the picture's shorter side that a framed model may span.
const FILL: f32 = 0.9;
/// Dim enough that a model's own lights shape it, and still there for metal to reflect.
const SKY_LIGHTING: f32 = 0.35;
/// In radii of the model. From there a lamp lights all of it alike, to within 4%.
const DISTANT: f32 = 50.0;

pub(super) fn load(content: Content, model: Arc<Model>) -> Result<SceneFile, String> {
    let object = Object::new(model, Mat4::IDENTITY);
    let stage = Stage::new(&object);
    let mut file = loader::load(content, "version = 1")?;
    file.camera = stage.camera.at(0.0);
    file.camera.check()?;
    let furthest = file.camera.position.distance(stage.center) + stage.radius;
    // Shadows fade out toward their distance, so it lies well behind the model.
    file.scene.sun.shadow_distance = furthest * 1.15;
    if !object.model.lamps.is_empty() {
        stage.light(&object, &mut file.scene);
    }
    file.objects = vec![vec![file.scene.objects.add(object)]];
    file.camera_table = stage.camera;
    Ok(file)
}

/// Where a model at the origin lies, and the camera that shows it.
pub(super) struct Stage {
    pub center: Vec3,
    pub radius: f32,
    pub camera: CameraTable,
    /// Of each node.
    pub places: Vec<Mat4>,
}

impl Stage {
    pub fn new(object: &Object) -> Self {
        let mut vertices = object.vertices();
        vertices.retain(|vertex| vertex.is_finite());
        let bounds: Bounds = vertices.iter().copied().collect();
        let center = bounds.center();
        let radius = Some(bounds.size().length() / 2.0).filter(|radius| radius.is_normal());
        let mut stage = Self {
            center,
            radius: radius.unwrap_or(1.0),
            camera: CameraTable::default(),
            places: object.pose().model_from_nodes(&object.model),
        };
        stage.camera = match object.model.camera {
            Some(camera) => stage.own_camera(camera.fixture, stage.places[camera.node]),
            None => stage.framing_camera(&vertices),
        };
        stage
    }

    fn own_camera(&self, lens: Lens, place: Mat4) -> CameraTable {
        let position = place.w_axis.truncate();
        // Far enough that rounding does not turn the camera.
        let reach = position.distance(self.center).max(self.radius);
        let look_at = position + facing(place) * reach;
        let up = place.y_axis.truncate().normalize_or(Vec3::Y);
        let table = CameraTable { position, look_at, up, ..CameraTable::default() };
        match lens {
            Lens::Perspective { fov_degrees, near } => CameraTable { fov_degrees, near, ..table },
            Lens::Orthographic { height, near, far } => {
                CameraTable { orthographic_height: Some(height), near, far, ..table }
            }
        }
    }

    /// From the front, a little to the right and above, with every vertex inside a square picture.
    fn framing_camera(&self, vertices: &[Vec3]) -> CameraTable {
        let turn =
            Quat::from_rotation_y(20f32.to_radians()) * Quat::from_rotation_x(-15f32.to_radians());
        let slope = (FRAMING_FOV_DEGREES / 2.0).to_radians().tan() * FILL;
        let needed = |&vertex: &Vec3| {
            let seen = turn.inverse() * (vertex - self.center);
            seen.z + seen.x.abs().max(seen.y.abs()) / slope
        };
        let distance = vertices.iter().map(needed).fold(self.radius * 1.5, f32::max);
        CameraTable {
            position: self.center + turn * Vec3::Z * distance,
            look_at: self.center,
            fov_degrees: FRAMING_FOV_DEGREES,
            // As far out as the model allows, since the shadow maps start there.
            near: (distance - self.radius) * 0.9,
            ..CameraTable::default()
        }
    }

    /// Puts the model's lights in place of the sun.
    fn light(&self, object: &Object, scene: &mut Scene) {
        let exposure = exposure(object, self);
        scene.sky.lighting = SKY_LIGHTING;
        scene.sun.intensity = 0.0;
        let (mut directional, near): (Vec<&Mounted<Lamp>>, Vec<_>) =
            object.model.lamps.iter().partition(|lamp| lamp.fixture.beam == Beam::Directional);
        for lamp in near {
            let light = lamp_at(&lamp.fixture, self.places[lamp.node], exposure, 1.0);
            light.into_iter().for_each(|light| _ = scene.lights.add(light));
        }
        directional.sort_by(|a, b| b.fixture.brightness().total_cmp(&a.fixture.brightness()));
        for (rank, lamp) in directional.into_iter().enumerate() {
            let direction = facing(self.places[lamp.node]);
            let color = Color(lamp.fixture.color.extend(1.0));
            let intensity = lamp.fixture.intensity * exposure;
            if rank == 0 {
                scene.sun.direction = direction;
                scene.sun.color = color;
                scene.sun.intensity = intensity;
            } else {
                scene.lights.add(self.distant_lamp(direction, color, intensity));
            }
        }
    }

    /// A scene has one sun, so each further directional light is a lamp far away.
    fn distant_lamp(&self, direction: Vec3, color: Color, intensity: f32) -> Light {
        let distance = self.radius * DISTANT;
        let position = self.center - direction * distance;
        // At a quarter of its range, a lamp has lost under 1% to it.
        let lamp = Light::point(position, color, intensity * distance * distance, distance * 4.0);
        // The model would cover a few texels of its shadow map.
        Light { casts_shadows: false, ..lamp }
    }
}

/// The way that a light or a camera points.
pub(super) fn facing(place: Mat4) -> Vec3 {
    -place.z_axis.truncate().normalize_or(Vec3::Z)
}
