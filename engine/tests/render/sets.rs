//! Props, rooms and skies whose light can be worked out by hand.

use std::f32::consts::PI;
use std::sync::Arc;

use ferrite::Color;
use ferrite::asset::{HdrImage, Material, Model};
use ferrite::glam::{Mat4, Quat, Vec3, Vec4, vec3};
use ferrite::render::View;
use ferrite::scene::{Camera, Object, Scene, Sky};

use crate::support::*;

/// A metre in radius, at the origin.
pub fn ball(material: Material) -> Object {
    Object::new(Model::sphere(), Mat4::from_scale(Vec3::splat(2.0))).with_material(material)
}

pub fn block(center: Vec3, size: Vec3, material: Material) -> Object {
    let transform = Mat4::from_scale_rotation_translation(size, Quat::IDENTITY, center);
    Object::new(Model::cube(), transform).with_material(material)
}

/// A level square that faces up.
pub fn sheet(center: Vec3, side: f32, material: Material) -> Object {
    let transform = Mat4::from_translation(center) * Mat4::from_scale(Vec3::splat(side));
    Object::new(Model::plane(), transform).with_material(material)
}

pub fn metal(roughness: f32) -> Material {
    Material::default().with(|material| {
        material.metalness = 1.0;
        material.roughness = roughness;
    })
}

pub fn grey(level: f32) -> Color {
    Color::linear(level, level, level)
}

pub fn glass() -> Material {
    Material::default().with(|material| {
        material.transmission = 1.0;
        material.roughness = 0.0;
    })
}

/// No sun, and a sky of 1 everywhere.
pub fn furnace() -> Scene {
    darkness().with(|scene| scene.sky = Sky::uniform(Color::WHITE))
}

/// Six slabs around a space of 4 m a side, whose floor's middle is the origin.
pub fn add_room(scene: &mut Scene, material: &Material) {
    for outward in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let size = Vec3::splat(4.4) - outward.abs() * 4.2;
        scene.objects.add(block(Vec3::Y * 2.0 + outward * 2.1, size, material.clone()));
    }
}

pub fn in_the_room() -> Camera {
    Camera::looking_at(vec3(1.5, 2.0, 1.5), vec3(-2.0, 1.0, -2.0))
}

pub fn panorama(light: impl Fn(Vec3) -> Vec3) -> Sky {
    let picture = image::Rgb32FImage::from_fn(128, 64, |x, y| {
        let (sine, cosine) = (((x as f32 + 0.5) / 64.0 - 1.0) * PI).sin_cos();
        let (height, radius) = ((0.5 - (y as f32 + 0.5) / 64.0) * PI).sin_cos();
        light(vec3(sine * radius, height, -cosine * radius)).to_array().into()
    });
    let folder = tempfile::tempdir().unwrap();
    picture.save(folder.path().join("sky.hdr")).unwrap();
    Sky::uniform(Color::BLACK).with(|sky| {
        sky.panorama = Some(Arc::new(HdrImage::open(folder.path().join("sky.hdr")).unwrap()))
    })
}

/// A sky of 0.25, with a disc of 32 and ten degrees in radius, halfway up toward +X.
/// Returns it, and what a white floor shows of that disc alone.
pub fn sky_with_a_disc() -> (Sky, f32) {
    let middle = vec3(1.0, 1.0, 0.0).normalize();
    let radius = 10_f32.to_radians();
    let sky =
        panorama(|toward| Vec3::splat(if toward.dot(middle) > radius.cos() { 32.0 } else { 0.25 }));
    (sky, 31.75 * radius.sin().powi(2) * middle.y)
}

pub fn traced_view(camera: Camera, size: [u32; 2], samples: u32) -> View {
    plain_view(camera, size).with(|view| {
        view.settings.reference.enabled = true;
        view.settings.reference.samples = samples;
        view.settings.reference.denoise = false;
    })
}

/// A finished picture's linear light.
pub struct Still {
    pub pixels: Vec<Vec4>,
    camera: Camera,
    size: [u32; 2],
}

impl Still {
    pub fn of(scene: &Scene, view: &View) -> Self {
        let mut renderer = renderer();
        renderer.render_still(scene, view).unwrap();
        Self::last(&renderer, view)
    }

    /// Whatever the next frame shows, finished or not.
    pub fn next_frame(scene: &Scene, view: &View) -> Self {
        let mut renderer = renderer();
        renderer.render(scene, view).unwrap();
        Self::last(&renderer, view)
    }

    fn last(renderer: &ferrite::render::Renderer, view: &View) -> Self {
        Self { pixels: renderer.read_light(view).unwrap(), camera: view.camera, size: view.size }
    }

    /// Where a point of the world is seen.
    pub fn at(&self, point: Vec3) -> Vec3 {
        let pixel = self.camera.project(point, self.size).unwrap().as_uvec2();
        assert!(pixel.cmplt(self.size.into()).all(), "{point} is out of view");
        self.pixels[(pixel.y * self.size[0] + pixel.x) as usize].truncate()
    }

    pub fn mean(&self) -> Vec3 {
        self.pixels.iter().sum::<Vec4>().truncate() / self.pixels.len() as f32
    }

    /// The mean difference between pixels, as a share of the other's mean.
    pub fn error_against(&self, other: &Self) -> f32 {
        let pairs = self.pixels.iter().zip(&other.pixels);
        let difference: Vec4 = pairs.map(|(own, other)| (*own - *other).abs()).sum();
        difference.truncate().element_sum() / self.pixels.len() as f32 / other.mean().element_sum()
    }
}

#[track_caller]
pub fn assert_light(found: Vec3, expected: impl Into<Expected>, tolerance: f32) {
    let Expected(expected) = expected.into();
    assert!(found.abs_diff_eq(expected, tolerance), "found {found}, expected {expected}");
}

/// A colour, or a grey.
pub struct Expected(Vec3);

impl From<f32> for Expected {
    fn from(level: f32) -> Self {
        Self(Vec3::splat(level))
    }
}

impl From<Vec3> for Expected {
    fn from(color: Vec3) -> Self {
        Self(color)
    }
}
