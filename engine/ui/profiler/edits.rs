//! What the profiler changes about a view. Edits are laid over it only while it is drawn, so the
//! host may go on setting whatever it likes, and closing the profiler undoes them all.

use std::collections::BTreeMap;

use egui::{Color32, Painter, Rect};
use glam::{Quat, Vec2, Vec3};

use crate::render::{Settings, View};
use crate::scene::Camera;

/// How far the outline of a frozen frustum reaches, in metres.
const OUTLINE_DEPTH: f32 = 60.0;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Edits {
    /// As `--set` would spell them.
    pub settings: BTreeMap<String, String>,
    pub skipped: Vec<String>,
    pub target: Option<String>,
    pub frozen: Option<Frozen>,
}

/// The camera that culls, and where the one that draws stands from it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frozen {
    pub camera: Camera,
    pub back: f32,
    pub turn_degrees: f32,
    pub rise_degrees: f32,
}

impl Edits {
    pub fn over(&self, mut settings: Settings) -> Settings {
        // Each was accepted when it was made.
        self.settings.iter().for_each(|(key, value)| _ = settings.set(key, value));
        settings
    }

    /// Keeps the edit if the settings take it.
    pub fn set(&mut self, own: &Settings, key: &str, value: &str) {
        self.settings.remove(key);
        let before = self.over(*own);
        let mut after = self.over(*own);
        if after.set(key, value).is_ok() && after != before {
            self.settings.insert(key.to_owned(), value.to_owned());
        }
    }

    pub fn lend<T>(&self, view: &mut View, borrower: impl FnOnce(&View) -> T) -> T {
        let own = (view.settings, view.camera, view.debug.clone());
        view.settings = self.over(view.settings);
        view.debug.skipped = self.skipped.clone();
        view.debug.target = self.target.clone();
        if let Some(frozen) = &self.frozen {
            view.debug.culling_camera = Some(frozen.camera);
            view.camera = frozen.onlooker(view.camera);
        }
        let result = borrower(view);
        (view.settings, view.camera, view.debug) = own;
        result
    }
}

impl Frozen {
    /// Swung about the live camera's place, and drawn back from it.
    fn onlooker(&self, mut camera: Camera) -> Camera {
        let turn = self.turn_degrees.to_radians();
        let rise = self.rise_degrees.to_radians();
        camera.rotation =
            (Quat::from_rotation_y(turn) * camera.rotation * Quat::from_rotation_x(-rise))
                .normalize();
        camera.position -= camera.forward() * self.back;
        camera
    }

    pub fn outline(&self, painter: &Painter, picture: Rect, live: Camera) {
        let size = [picture.width() as u32, picture.height() as u32];
        let onlooker = self.onlooker(live);
        let rays = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| {
            self.camera.ray(corner * Vec2::new(picture.width(), picture.height()), size)
        });
        let far = rays.map(|(origin, direction)| origin + direction * OUTLINE_DEPTH);
        let on_screen = |point: Vec3| {
            onlooker.project(point, size).map(|at| picture.min + egui::vec2(at.x, at.y))
        };
        for (from, to) in (0..4).flat_map(|corner| {
            [(rays[corner].0, far[corner]), (far[corner], far[(corner + 1) % 4])]
        }) {
            if let Some(ends) = on_screen(from).zip(on_screen(to)) {
                painter.with_clip_rect(picture).line_segment(ends.into(), (1.5, Color32::YELLOW));
            }
        }
    }
}
