//! The robot and its weapon, in a small scene that the mouse orbits.

use std::sync::Arc;

use egui::{Color32, Key, Modifiers, PointerButton, Rect, Response, Ui};
use ferrite::Color;
use ferrite::asset::{AssetId, Material, Model};
use ferrite::render::View;
use ferrite::scene::{Camera, Id, Light, Object, Projection, Scene, Sky};
use glam::{EulerRot, Mat4, Quat, Vec3};

use super::Weapon;
use super::clip::Clip;
use crate::studio::game::{Hold, Slot};
use crate::studio::panels::viewport::lens::Lens;
use crate::studio::session::Memo;
use crate::studio::{Host, widgets};
use crate::thumb::picture;

const FOV_DEGREES: f32 = 25.0;
const RADIANS_PER_POINT: f32 = 0.008;
/// The muzzle's arrows reach past the weapon's end.
const HANDLE_ROOM: f32 = 1.2;
/// Lighter than most dark guns, and darker than the robot.
const BACKDROP: [Color32; 2] =
    [Color32::from_rgb(0x70, 0x79, 0x88), Color32::from_rgb(0x34, 0x39, 0x43)];

pub struct Stage {
    pub clip: Clip,
    /// From the hand's space to the world, as last drawn.
    pub hand: Option<Mat4>,
    scene: Scene,
    view: View,
    robot: Id<Object>,
    weapon: Id<Object>,
    orbit: Orbit,
    /// The item that the camera and the clip were chosen for.
    staged: Option<(AssetId, Slot)>,
    drawn: Option<Drawn>,
    /// At a scale of one, by the model's address and its rotation.
    length: Memo<(usize, Quat), f32>,
    failure: Option<String>,
}

#[derive(Clone, Copy, Default)]
struct Orbit {
    target: Vec3,
    yaw: f32,
    pitch: f32,
    distance: f32,
}

/// What the picture was drawn from. The scene keeps alive what the addresses point to.
#[derive(PartialEq)]
struct Drawn {
    camera: Camera,
    size: [u32; 2],
    is_moving: bool,
    clip: Clip,
    hold: Hold,
    models: [*const Model; 2],
    materials: Vec<*const Material>,
}

impl Default for Stage {
    /// Lit as the inventory's robot is.
    fn default() -> Self {
        let mut scene = Scene::default();
        scene.sky = Sky::uniform(Color::hex(0xa9b8cc));
        scene.sky.ground = Color::hex(0x39424e);
        scene.sun.direction = Vec3::new(-0.35, -0.65, -0.65);
        scene.sun.intensity = 2.4;
        scene.sun.shadow_distance = 12.0;
        scene.lights.add(Light::point(Vec3::new(1.8, 2.0, -1.5), Color::WHITE, 14.0, 6.0));
        let mut view = View::new(Camera::default(), [1, 1]);
        "hand".clone_into(&mut view.name);
        view.clear = Some(Color::TRANSPARENT);
        view.settings.shadows.cascades = 1;
        view.settings.shadows.resolution = 1024;
        view.settings.ambient_occlusion.enabled = false;
        view.settings.bloom.enabled = false;
        let [robot, weapon] =
            [(); 2].map(|()| scene.objects.add(Object::new(Arc::default(), Mat4::IDENTITY)));
        Self {
            clip: Clip::default(),
            hand: None,
            scene,
            view,
            robot,
            weapon,
            orbit: Orbit::default(),
            staged: None,
            drawn: None,
            length: Memo::default(),
            failure: None,
        }
    }
}

impl Stage {
    #[cfg(test)]
    pub fn view(&self) -> &View {
        &self.view
    }

    #[cfg(test)]
    pub fn weapon(&self) -> &Object {
        &self.scene.objects[self.weapon]
    }

    pub fn lens(&self, rect: Rect) -> Lens {
        Lens { camera: self.view.camera, rect }
    }

    /// Each of `trials` stands in for the weapon's material of the same name.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        picture: &Response,
        host: &mut dyn Host,
        weapon: &Weapon,
        hold: Hold,
        trials: &[Arc<Material>],
    ) {
        let staged = Some((weapon.item.id, weapon.slot));
        let is_new = std::mem::replace(&mut self.staged, staged) != staged;
        if is_new {
            self.clip = Clip::ready(weapon.slot);
        }
        self.clip.advance(&weapon.robot, ui.input(|input| input.stable_dt.min(0.25)));
        let tried = |material: &Arc<Material>| {
            trials.iter().find(|trial| trial.name == material.name).unwrap_or(material).clone()
        };
        let materials: Vec<_> = weapon.subject.drawn_materials().iter().map(tried).collect();
        let addresses = materials.iter().map(Arc::as_ptr).collect();
        self.arrange(weapon, hold, materials);
        if is_new || picture.double_clicked() {
            self.orbit = Orbit { yaw: 0.0, pitch: -0.08, ..Orbit::default() };
            self.frame(picture.rect, &[self.robot, self.weapon]);
        }
        let has_keys = picture.contains_pointer() && !ui.text_edit_focused();
        if has_keys && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::F)) {
            self.frame(picture.rect, &[self.weapon]);
        }
        self.orbit.steer(ui, picture);

        let is_moving =
            self.clip.is_playing || ui.input(|input| input.pointer.is_decidedly_dragging());
        let is_software = host.renderer().adapter().software;
        let full = widgets::size_px(ui, picture.rect);
        self.view.camera = self.orbit.camera();
        self.view.size = if is_moving && is_software { picture::within(full, 400) } else { full };
        self.view.settings.supersample = if is_moving && is_software { 1 } else { 2 };
        let drawn = Some(Drawn {
            camera: self.view.camera,
            size: self.view.size,
            is_moving,
            clip: self.clip.clone(),
            hold,
            models: [&weapon.robot, &weapon.subject.model].map(Arc::as_ptr),
            materials: addresses,
        });
        if self.drawn != drawn {
            self.drawn = drawn;
            let outcome = host.renderer().render(&self.scene, &self.view);
            self.failure = outcome.err().map(|error| error.to_string());
        }
        if is_moving {
            ui.request_repaint();
        }
        paint_backdrop(ui, picture.rect);
        if let Some(texture) = host.texture(&self.view) {
            ui.painter().image(texture, picture.rect, widgets::WHOLE_TEXTURE, Color32::WHITE);
        }
        self.failure.iter().for_each(|failure| widgets::banner(ui, picture.rect, failure));
    }

    /// Moves the camera with the weapon, so that it stays still and the hand follows the pointer.
    pub(super) fn follow_grip(&mut self, before: Hold, after: Hold) {
        let world_from_model = self.hand.unwrap_or_default() * before.hand_from_model();
        self.orbit.target -= world_from_model.transform_vector3(after.grip - before.grip);
    }

    pub(super) fn length_in_hand(&mut self, weapon: &Weapon, hold: Hold) -> f32 {
        let model = &weapon.subject.model;
        let measure = || Hold { scale: 1.0, ..hold }.size_in_hand(model).max_element();
        hold.scale * self.length.get((Arc::as_ptr(model).addr(), hold.rotation), measure)
    }

    /// As the game arms the robot.
    fn arrange(&mut self, weapon: &Weapon, hold: Hold, materials: Vec<Arc<Material>>) {
        let character = |model: &Arc<Model>, transform| {
            let mut object = Object::new(model.clone(), transform);
            object.dynamic = true;
            object.receives_decals = false;
            object
        };
        let mut robot = character(&weapon.robot, Mat4::IDENTITY);
        robot.pose = Some(self.clip.pose(&weapon.robot));
        self.hand = robot.node_transform(weapon.slot.hand());
        let transform = self.hand.unwrap_or_default() * hold.hand_from_model();
        let mut held = character(&weapon.subject.model, transform);
        held.materials = materials;
        self.scene.objects[self.robot] = robot;
        self.scene.objects[self.weapon] = held;
    }

    fn frame(&mut self, picture: Rect, objects: &[Id<Object>]) {
        let each = objects.iter().map(|&id| self.scene.objects[id].bounds());
        let Some(bounds) = each.reduce(|a, b| a.union(b)).filter(|it| it.size().is_finite()) else {
            return;
        };
        let size = bounds.size();
        let height = size.y.max(HANDLE_ROOM * size.x.max(size.z) / picture.aspect_ratio().max(0.1));
        self.orbit.target = bounds.center();
        self.orbit.distance = 0.57 * height / (FOV_DEGREES / 2.0).to_radians().tan() + size.z / 2.0;
    }
}

impl Orbit {
    fn steer(&mut self, ui: &Ui, picture: &Response) {
        let drag = picture.drag_delta();
        if picture.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
            self.yaw -= drag.x * RADIANS_PER_POINT;
            self.pitch = (self.pitch - drag.y * RADIANS_PER_POINT).clamp(-1.5, 1.5);
        } else if picture.dragged() {
            let lens = Lens { camera: self.camera(), rect: picture.rect };
            self.target -= lens.across(self.target, drag);
        }
        if picture.contains_pointer() {
            let zoom = |input: &egui::InputState| {
                (input.smooth_scroll_delta.y / 500.0).exp() * input.zoom_delta()
            };
            self.distance /= ui.input(zoom);
        }
        self.distance = self.distance.clamp(0.1, 1000.0);
    }

    fn camera(&self) -> Camera {
        let mut camera = Camera::default();
        camera.rotation = Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0);
        camera.position = self.target - camera.forward() * self.distance;
        camera.projection = Projection::Perspective { fov_degrees: FOV_DEGREES };
        camera.near = self.distance / 10.0;
        camera
    }
}

fn paint_backdrop(ui: &Ui, rect: Rect) {
    let [top, bottom] = BACKDROP;
    let mut mesh = egui::Mesh::default();
    mesh.colored_vertex(rect.left_top(), top);
    mesh.colored_vertex(rect.right_top(), top);
    mesh.colored_vertex(rect.left_bottom(), bottom);
    mesh.colored_vertex(rect.right_bottom(), bottom);
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(2, 1, 3);
    ui.painter().add(mesh);
}
