//! The forms for a scene's camera, sun, sky and fog.

use egui::Ui;
use ferrite::asset::{Entry, Kind, Project};
use ferrite::scene::{Fog, Sky, Sun};
use glam::Vec3;

use crate::studio::document::{Document, Edit, Section, reference};
use crate::studio::panels::form::{Among, Form};
use crate::studio::widgets::{self, Dial};

const CAMERA_POSITION: Vec3 = Vec3::new(0.0, 2.0, 6.0);
const LENGTH: Dial = Dial { range: 1e-4..=1e6, step: 0.05, unit: " m" };
const STRENGTH: Dial = Dial { range: 0.0..=1e4, step: 0.01, unit: "" };

type Fields<'a> = &'a dyn Fn(&mut Ui, &mut Form);

/// Returns the edit that was made, if one was.
pub fn show(ui: &mut Ui, project: &Project, document: &Document) -> Option<Edit> {
    let refer = |entry: &Entry| reference(project, &document.file, entry);
    let panoramas = Among { refer: &refer, ..Among::by_id(project, Kind::Environment, "none") };
    let sections: [(&str, &str, Fields); 4] = [
        ("Camera", "camera", &camera),
        ("Sun", "sun", &sun),
        ("Sky", "sky", &|ui, form| sky(ui, form, &panoramas)),
        ("Fog", "fog", &fog),
    ];
    let mut edit = None;
    for (title, name, fields) in sections {
        widgets::section(ui, title, false, |ui| {
            let table = document.section(name);
            let mut form = Form::new(&table);
            ui.add_enabled_ui(!document.read_only, |ui| fields(ui, &mut form));
            if let Some((key, value)) = form.edit {
                edit = Some(Edit { section: Section::Named(name), key, value });
            }
        });
    }
    edit
}

fn camera(ui: &mut Ui, form: &mut Form) {
    form.vector(ui, "From", "position", CAMERA_POSITION, Dial::METRES);
    form.vector(ui, "Looks at", "look_at", Vec3::ZERO, Dial::METRES);
    let was_orthographic = form.get::<f32>("orthographic_height").is_some();
    let mut is_orthographic = was_orthographic;
    widgets::switch(ui, "Ortho", &mut is_orthographic, false);
    if is_orthographic != was_orthographic {
        form.edit =
            Some(("orthographic_height", is_orthographic.then(|| usual_height(form).into())));
    }
    if was_orthographic {
        form.number(ui, "Covers", "orthographic_height", 1.0, LENGTH);
        form.number(ui, "Far", "far", 1000.0, LENGTH);
    } else {
        form.number(ui, "Angle", "fov_degrees", 45.0, Dial::new(1.0..=170.0, 0.2, "°"));
    }
    form.number(ui, "Near", "near", 0.1, Dial { step: 0.002, ..LENGTH });
    form.number(ui, "Orbit", "orbit_degrees_per_second", 0.0, Dial { unit: "°/s", ..Dial::ANGLE });
}

/// From the camera to what it looks at.
pub fn subject_distance(camera: &Form) -> f32 {
    let position = camera.get("position").unwrap_or(CAMERA_POSITION);
    position.distance(camera.get("look_at").unwrap_or_default())
}

/// What the perspective spans where the camera looks, so that its subject keeps its size.
fn usual_height(camera: &Form) -> f32 {
    2.0 * subject_distance(camera)
        * (camera.get("fov_degrees").unwrap_or(45.0_f32) / 2.0).to_radians().tan()
}

fn sun(ui: &mut Ui, form: &mut Form) {
    let usual = Sun::default();
    for (name, index, dial) in
        [("Bearing", 0, Dial::ANGLE), ("Height", 1, Dial::new(-89.9..=89.9, 0.25, "°"))]
    {
        form.row(ui, name, "direction", usual.direction, |ui, direction| {
            let before = sun_angles(*direction);
            let mut angles = before;
            dial.show(ui, &mut angles[index..=index]);
            if angles != before {
                *direction = sun_direction(angles);
            }
        });
    }
    form.color(ui, "Colour", "color", usual.color);
    form.number(ui, "Strength", "intensity", usual.intensity, STRENGTH);
    let across = Dial::new(0.0..=45.0, 0.05, "°");
    form.number(ui, "Width", "diameter_degrees", usual.diameter_degrees, across);
    let reach = Dial { step: 0.5, ..LENGTH };
    form.number(ui, "Shadows", "shadow_distance", usual.shadow_distance, reach);
}

/// Where it stands in the sky, in degrees: round from +Z toward +X, and up from the horizon.
fn sun_angles(direction: Vec3) -> [f32; 2] {
    let toward = -direction.normalize_or(Vec3::NEG_Y);
    let radians = [toward.x.atan2(toward.z), toward.y.clamp(-1.0, 1.0).asin()];
    radians.map(|angle| (angle.to_degrees() * 10.0).round() / 10.0)
}

fn sun_direction(degrees: [f32; 2]) -> Vec3 {
    let [bearing, height] = degrees.map(f32::to_radians);
    -Vec3::new(bearing.sin() * height.cos(), height.sin(), bearing.cos() * height.cos())
}

fn sky(ui: &mut Ui, form: &mut Form, panoramas: &Among) {
    let usual = Sky::default();
    form.asset(ui, "Panorama", "panorama", panoramas);
    let has_panorama = form.get::<String>("panorama").is_some();
    if has_panorama {
        form.number(ui, "Turn", "rotation_degrees", 0.0, Dial::ANGLE);
    } else {
        form.color(ui, "Zenith", "zenith", usual.zenith);
        form.color(ui, "Horizon", "horizon", usual.horizon);
        form.color(ui, "Ground", "ground", usual.ground);
    }
    form.number(ui, "Brightness", "intensity", usual.intensity, STRENGTH);
    let lighting = if has_panorama { 1.0 } else { usual.lighting };
    form.number(ui, "Lighting", "lighting", lighting, STRENGTH);
}

fn fog(ui: &mut Ui, form: &mut Form) {
    let usual = Fog::default();
    form.number(ui, "Density", "density", usual.density, Dial::new(0.0..=10.0, 0.0005, ""));
    form.color(ui, "Colour", "color", usual.color);
    form.number(ui, "Level", "height", usual.height, Dial { unit: " m", ..Dial::METRES });
    form.number(ui, "Falloff", "falloff", usual.falloff, Dial::new(0.0..=100.0, 0.002, ""));
    form.number(ui, "Start", "start", usual.start, Dial::new(0.0..=1e6, 0.1, " m"));
}
