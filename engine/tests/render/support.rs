//! A shared renderer, tiny scenes, and geometry worked out apart from the engine.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use ferrite::Color;
use ferrite::asset::{Image, Material, Model, Shading};
use ferrite::glam::{DVec3, Mat4, Vec2, Vec3, Vec4, vec3};
use ferrite::render::{Options, Renderer, Settings, Show, View};
use ferrite::scene::{Camera, Decal, Light, Object, Particle, Projection, Scene, Sky};

/// One for all tests, so that each pipeline is compiled once. With no adapter, every test fails.
pub fn renderer() -> MutexGuard<'static, Renderer> {
    static RENDERER: LazyLock<Mutex<Renderer>> = LazyLock::new(|| {
        let mut renderer =
            Renderer::with_options(&Options::default().with(|options| options.validation = true))
                .unwrap();
        renderer.set_profiling(true);
        Mutex::new(renderer)
    });
    RENDERER.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn draw(scene: &Scene, view: &View) -> Image {
    let mut renderer = renderer();
    renderer.render(scene, view).unwrap();
    renderer.read(view).unwrap()
}

/// Linear light, before any post-processing.
pub fn light(scene: &Scene, view: &View) -> Vec<Vec4> {
    let mut renderer = renderer();
    renderer.render(scene, view).unwrap();
    renderer.read_light(view).unwrap()
}

/// The name and draws of each pass of one frame.
pub fn passes(scene: &Scene, view: &View) -> Vec<(String, u32)> {
    let mut renderer = renderer();
    renderer.wait().unwrap();
    renderer.render(scene, view).unwrap();
    renderer.wait().unwrap();
    renderer
        .profile(view)
        .unwrap()
        .passes
        .iter()
        .map(|pass| (pass.name.clone(), pass.draws))
        .collect()
}

/// With no post-processing and no shadows.
pub fn plain_view(camera: Camera, size: [u32; 2]) -> View {
    View::new(camera, size).with(|view| {
        view.settings = Settings::plain().with(|settings| settings.shadows.enabled = false)
    })
}

pub fn showing(show: Show, camera: Camera, size: [u32; 2]) -> View {
    plain_view(camera, size).with(|view| view.settings.show = show)
}

/// Straight down from 10 m, with +X on the right and -Z at the top.
pub fn from_above(metres_high: f32) -> Camera {
    orthographic(Vec3::Y * 10.0, Vec3::ZERO, metres_high)
}

pub fn orthographic(position: Vec3, target: Vec3, height: f32) -> Camera {
    Camera::looking_at(position, target)
        .with(|camera| camera.projection = Projection::Orthographic { height, far: 400.0 })
}

/// No sun and a black sky.
pub fn darkness() -> Scene {
    Scene::default().with(|scene| {
        scene.sun.intensity = 0.0;
        scene.sky = Sky::uniform(Color::BLACK);
    })
}

pub fn ground(material: Material) -> Object {
    Object::new(Model::plane(), Mat4::from_scale(Vec3::splat(1000.0))).with_material(material)
}

/// Something for every pass, on layer 1, and a sphere on layer 2.
pub fn world() -> (Scene, Camera) {
    let mut scene = Scene::default();
    scene
        .objects
        .add(ground(Material::default().with(|material| material.albedo = Color::hex(0x909090))));
    scene.objects.add(
        Object::new(Model::cube(), Mat4::from_translation(Vec3::Y * 0.5))
            .with(|cube| cube.dynamic = true),
    );
    scene
        .objects
        .add(Object::new(Model::sphere(), Mat4::IDENTITY).with(|sphere| sphere.layers = 2));
    scene.lights.add(Light::point(vec3(1.0, 0.5, 1.0), Color::hex(0xff6020), 30.0, 4.0));
    scene
        .decals
        .add(Decal::new(Vec3::X, Vec3::ONE).with(|decal| decal.albedo = Some(Color::BLACK)));
    scene.particles.add(Particle::new(Vec3::Y * 1.5, 1.0, Color::WHITE, 9.0));
    (scene, Camera::looking_at(vec3(2.0, 2.0, 4.0), Vec3::ZERO))
}

/// Exactly Lambertian.
pub fn matte(albedo: Color) -> Material {
    Material::default().with(|material| {
        material.albedo = albedo;
        material.specular = 0.0;
    })
}

pub fn unlit(albedo: Color) -> Material {
    Material::default().with(|material| {
        material.albedo = albedo;
        material.shading = Shading::Unlit;
    })
}

pub fn solid(texel: [u8; 4]) -> Arc<Image> {
    Arc::new(Image::new([1, 1], vec![texel]))
}

/// In the order of an image's pixels.
pub fn pixels([width, height]: [u32; 2]) -> impl Iterator<Item = (u32, u32)> + Clone {
    (0..width * height).map(move |index| (index % width, index / width))
}

pub fn srgb_byte(linear: f32) -> f32 {
    255.0
        * if linear <= 0.003_130_8 {
            12.92 * linear
        } else {
            1.055 * linear.powf(1.0 / 2.4) - 0.055
        }
}

#[track_caller]
pub fn assert_near<const N: usize>(found: [u8; 4], expected: [f32; N], tolerance: f32) {
    let near = found
        .iter()
        .zip(expected)
        .all(|(&found, expected)| (f32::from(found) - expected).abs() <= tolerance);
    assert!(near, "found {found:?}, expected {expected:?}");
}

/// A seeded linear congruential generator.
pub struct Dice(pub u64);

impl Dice {
    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        least + (most - least) * (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.between(0.0, 1.0) < share
    }

    pub fn within(&mut self, reach: Vec3) -> Vec3 {
        Vec3::from(reach.to_array().map(|reach| self.between(-reach, reach)))
    }

    pub fn color(&mut self) -> Color {
        Color((self.within(Vec3::splat(0.5)) + 0.5).extend(1.0))
    }
}

#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: DVec3,
    pub direction: DVec3,
}

impl Ray {
    /// Through the centre of a pixel.
    pub fn through(view: &View, (x, y): (u32, u32)) -> Self {
        let camera = view.camera;
        let [width, height] = view.size.map(|side| side as f32);
        let across =
            Vec2::new(2.0 * x as f32 + 1.0 - width, height - 2.0 * y as f32 - 1.0) / height;
        let (offset, direction) = match camera.projection {
            Projection::Perspective { fov_degrees } => {
                (Vec2::ZERO, across * (fov_degrees / 2.0).to_radians().tan())
            }
            Projection::Orthographic { height, .. } => (across * height / 2.0, Vec2::ZERO),
            _ => unreachable!(),
        };
        Self {
            origin: (camera.position + camera.rotation * offset.extend(0.0)).as_dvec3(),
            direction: (camera.rotation * direction.extend(-1.0)).as_dvec3().normalize(),
        }
    }

    pub fn at(&self, distance: f64) -> Vec3 {
        (self.origin + self.direction * distance).as_vec3()
    }

    /// Where it meets the plane y = 0.
    pub fn on_ground(&self) -> Option<Vec3> {
        (self.direction.y < 0.0).then(|| self.at(-self.origin.y / self.direction.y))
    }

    /// How far along it meets the built-in cube under `transform`.
    pub fn to_cube(self, transform: Mat4) -> Option<f64> {
        self.to_box(transform, DVec3::splat(0.5))
    }

    /// How far along it meets the built-in plane under `transform`.
    pub fn to_plane(self, transform: Mat4) -> Option<f64> {
        self.to_box(transform, DVec3::new(0.5, 0.0, 0.5))
    }

    fn to_box(self, transform: Mat4, reach: DVec3) -> Option<f64> {
        let inverse = transform.as_dmat4().inverse();
        let origin = inverse.transform_point3(self.origin);
        let direction = inverse.transform_vector3(self.direction);
        let one = (-reach - origin) / direction;
        let other = (reach - origin) / direction;
        let enter = one.min(other).max_element();
        let leave = one.max(other).min_element();
        (enter <= leave && enter > 0.0).then_some(enter)
    }
}

/// A strip 0.4 m wide and 2 m tall that faces +Z, whose top is bound to a joint.
/// In one second the animation `lean` slides that joint 1 m along +X, and `grow` applies a morph
/// that raises the top by 1 m.
pub fn rigged_strip() -> Arc<Model> {
    let parts: [(&[f32], &str); 6] = [
        (&[-0.2, 0.0, 0.0, 0.2, 0.0, 0.0, -0.2, 2.0, 0.0, 0.2, 2.0, 0.0], "VEC3"),
        (&[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0], "VEC4"),
        (&[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0], "VEC3"),
        (&[0.0, 1.0], "SCALAR"),
        (&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0], "VEC3"),
        (&[f32::from_le_bytes([0, 1, 0, 0]); 4], "VEC4"),
    ];
    let mut bytes = Vec::<u8>::new();
    let mut accessors = Vec::new();
    for (index, (values, kind)) in parts.into_iter().enumerate() {
        let (component, count) =
            [(5126, 4), (5126, 4), (5126, 4), (5126, 2), (5126, 2), (5121, 4)][index];
        accessors.push(serde_json::json!({
            "bufferView": 0,
            "byteOffset": bytes.len(),
            "componentType": component,
            "count": count,
            "type": kind,
        }));
        bytes.extend(bytemuck::cast_slice(values));
    }
    let animation = |name, output, node, path| {
        let channel = serde_json::json!({ "sampler": 0, "target": { "node": node, "path": path } });
        let sampler = serde_json::json!({ "input": 3, "output": output });
        serde_json::json!({ "name": name, "samplers": [sampler], "channels": [channel] })
    };
    let document = serde_json::json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0, 1, 2] }],
        "nodes": [{ "mesh": 0, "skin": 0 }, {}, {}],
        "skins": [{ "joints": [1, 2] }],
        "meshes": [{ "primitives": [{
            "mode": 5,
            "attributes": { "POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 5 },
            "targets": [{ "POSITION": 2 }],
        }] }],
        "animations": [animation("lean", 4, 2, "translation"), animation("grow", 3, 0, "weights")],
        "accessors": accessors,
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "uri": "strip.bin", "byteLength": bytes.len() }],
    });
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("strip.bin"), bytes).unwrap();
    std::fs::write(folder.path().join("strip.gltf"), document.to_string()).unwrap();
    Arc::new(Model::open(folder.path().join("strip.gltf")).unwrap())
}
