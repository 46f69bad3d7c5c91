//! The inventory's live robot: a small scene of its own, through a second view with a clear
//! background.

use circuitmind_sim::{Facing, Inventory};
use ferrite::Color;
use ferrite::render::View;
use ferrite::scene::{Camera, Light, Projection, Scene, Sky};
use glam::Vec3;

use super::actor::{Clip, Place};
use super::robot::Robot;
use crate::content::Content;

/// Metres from the robot to the muzzle of the longest gun that fits beside it.
const WIDEST_AIM: f32 = 1.0;

pub struct Doll {
    pub scene: Scene,
    pub view: View,
    robot: Robot,
}

impl Doll {
    pub fn new(content: &Content) -> Self {
        let mut scene = Scene::default();
        scene.sky =
            Sky::uniform(Color::hex(0x8fa9c4)).with(|sky| sky.ground = Color::hex(0x202a36));
        scene.sun.direction = Vec3::new(0.5, -0.7, -0.6);
        scene.sun.intensity = 2.4;
        scene.sun.shadow_distance = 10.0;
        let behind = Vec3::new(1.8, 1.8, -1.5);
        scene.lights.add(Light::point(behind, content.theme.colors.accent, 22.0, 6.0));

        let camera = Camera::looking_at(Vec3::new(0.0, 1.6, 6.0), Vec3::new(0.0, 0.8, 0.0));
        let mut view = View::new(camera, [1, 1]);
        view.camera.projection = Projection::Perspective { fov_degrees: 29.0 };
        view.camera.near = 3.0;
        view.name = "doll".to_owned();
        view.clear = Some(Color::TRANSPARENT);
        view.settings.shadows.cascades = 1;
        view.settings.shadows.resolution = 1024;
        view.settings.ambient_occlusion.enabled = false;
        view.settings.bloom.enabled = false;
        Self { robot: Robot::new(content, &mut scene), scene, view }
    }

    /// It idles and sways, holding what is worn.
    pub fn pose(&mut self, content: &Content, inventory: &Inventory, seconds: f32) {
        // It steps aside and turns a long gun toward the camera, to keep that in the picture.
        let overhang = (self.robot.muzzle.x - WIDEST_AIM).clamp(0.0, 0.5);
        let place = Place {
            yaw: 0.25 * (0.6 * seconds).sin() * (1.0 - overhang) - 1.05 - 0.3 * overhang,
            ..Place::new(Vec3::NEG_X * 0.5 * overhang, Facing::Right)
        };
        self.robot.actor.perform(&mut self.scene, Clip::Looped("idle", 1.0), place, seconds);
        self.robot.arm(content, &mut self.scene, inventory);
    }
}
