//! A first-person range. WASD runs, Space jumps, the mouse aims, and its left and right buttons
//! fire bullets and rockets. Escape frees the cursor, and F3 opens the profiler.

use std::f32::consts::TAU;
use std::sync::Arc;

use ferrite::Color;
use ferrite::app::{self, App, Failure, Frame, Input, Key, Mouse, Pad, Window};
use ferrite::asset::{Image, Map, Material, Mesh, Model};
use ferrite::audio::{Clip, Mixer, Play};
use ferrite::glam::{EulerRot, Mat4, Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use ferrite::render::{Effect, Placement, Quad, Renderer, Shader, View};
use ferrite::scene::{Bounds, Camera, Decal, Hit, Id, Light, Object, Particle, ParticleShape};
use ferrite::scene::{Projection, Ray, Scene};

const WHITE: u32 = 0xf2f0ea;
const SLATE: u32 = 0x2b3a55;
const ORANGE: u32 = 0xff6a1a;
const TEAL: u32 = 0x12b5c4;
const YELLOW: u32 = 0xffc21a;
const FIRE: Color = Color::linear(1.0, 0.35, 0.06);
const RADIANS_PER_COUNT: f32 = 0.002;
const CROSSHAIR: &str = "fn effect(pixel: Pixel) -> vec4f {
    let radius = length((pixel.uv - 0.5) * pixel.resolution);
    return vec4f(vec3f(saturate(2.7 - radius)), saturate(4.0 - radius));
}";

pub fn main() -> Result<(), Failure> {
    let renderer = Renderer::new()?;
    let mut window = Window::new("Arena");
    if renderer.adapter().software {
        window.size = [480, 270];
    }
    window.renderer = Some(renderer);
    Ok(app::run(window, Arena::new()?)?)
}

struct Arena {
    scene: Scene,
    view: View,
    solids: Vec<Bounds>,
    player: Player,
    /// The weapon has a scene and a camera to itself, so no wall can come in front of it.
    weapon: Scene,
    weapon_view: View,
    /// Seconds until the next shot.
    reload: f32,
    /// Each one's lamp and velocity.
    rockets: Vec<(Id<Light>, Vec3)>,
    flashes: Vec<Id<Light>>,
    footprint: Impact,
    bullet_hole: Impact,
    scorch: Impact,
    mixer: Mixer,
}

/// A mark, and the sound that it is made with.
#[derive(Clone)]
struct Impact(Decal, Clip);

impl App for Arena {
    fn frame(&mut self, frame: &mut Frame) -> Result<(), Failure> {
        let input = frame.input;
        frame.toggle_profiler_with(Key::F3);
        if self.scene.time() == 0.0 || input.pressed(Mouse::Left) || input.pressed(Key::Escape) {
            frame.capture_cursor(!input.pressed(Key::Escape));
        }
        let seconds = frame.seconds.min(0.1);
        self.player.aim(input, seconds);
        // Short steps make a jump as high, and a trail as thick, at any frame rate.
        let steps = (seconds * 120.0).ceil();
        for _ in 0..steps as u32 {
            self.step(input, frame.cursor_captured(), seconds / steps);
        }
        self.hold_weapon(seconds);
        frame.show(&self.scene, &mut self.view)?;
        Ok(frame.show(&self.weapon, &mut self.weapon_view)?)
    }
}

impl Arena {
    fn new() -> Result<Self, Failure> {
        let mut scene = Scene::default();
        let solids = build_level(&mut scene)?;
        let mut view = View::new(Camera::default(), [1, 1]);
        view.camera.projection = Projection::Perspective { fov_degrees: 70.0 };

        let mut weapon = Scene::default();
        let in_hand = Mat4::from_translation(vec3(0.27, -0.25, -0.5));
        weapon.objects.add(Object::new(launcher()?, in_hand));
        let mut weapon_view = View::new(Camera::default(), [1, 1]);
        weapon_view.name = "weapon".to_owned();
        weapon_view.clear = Some(Color::TRANSPARENT);
        weapon_view.settings.shadows.enabled = false;
        weapon_view.settings.ambient_occlusion.enabled = false;
        weapon_view.settings.bloom.enabled = false;
        let crosshair = Effect::new(Shader::new("crosshair.wgsl", CROSSHAIR)?);
        let ahead = Placement::World { center: Vec3::NEG_Z * 1000.0, size: Vec2::splat(40.0) };
        weapon_view.quads.push(Quad::new(crosshair, ahead));

        let sole = |at: Vec2| (1.0 - at.length()) * 8.0 * ((at.y * 14.0).cos() + 0.6).min(1.0);
        let crater = |at: Vec2| 0.2 * (-30.0 * (at.length() - 0.45).powi(2)).exp();
        let ragged = |at: Vec2| 1.0 - at.length() * (1.2 + 0.15 * ripple(at.to_angle()));
        let hole = stain(Vec2::splat(0.3), |at| 2.2 * ragged(at).max(0.0).powi(2) * 1.4);
        let hole = hole.with(|decal| decal.normal_map = Some(relief(crater)));
        let print = stain(vec2(0.17, 0.4), sole).with(|decal| decal.opacity = 0.6);
        Ok(Self {
            scene,
            view,
            solids,
            player: Player::default(),
            weapon,
            weapon_view,
            reload: 0.0,
            rockets: Vec::new(),
            flashes: Vec::new(),
            footprint: Impact(print, thud(0.08, 90.0, 0.2)?),
            bullet_hole: Impact(hole, thud(0.15, 220.0, 0.6)?),
            scorch: Impact(stain(Vec2::splat(4.5), |at| 1.6 * ragged(at)), thud(1.0, 50.0, 1.0)?),
            mixer: Mixer::new(),
        })
    }

    fn step(&mut self, input: &Input, is_aiming: bool, seconds: f32) {
        self.scene.set_time(self.scene.time() + seconds);
        let strides = self.player.strides as u32;
        self.player.run(input, &self.solids, seconds);
        self.view.camera.position = self.player.feet + Vec3::Y * (1.6 - self.player.eye_lag);
        self.view.camera.rotation = self.player.facing(self.player.pitch);
        if self.player.strides as u32 != strides {
            let facing = self.player.facing(0.0);
            let foot = facing * Vec3::X * if strides.is_multiple_of(2) { 0.15 } else { -0.15 };
            self.mark(self.footprint.clone(), self.player.feet + foot, facing);
        }
        self.reload = (self.reload - seconds).max(0.0);
        let clicks = |button| is_aiming && (input.held(button) || input.pressed(button));
        if self.reload == 0.0 && (clicks(Mouse::Right) || input.held(Pad::LeftTrigger)) {
            self.launch_rocket();
        } else if self.reload == 0.0 && (clicks(Mouse::Left) || input.held(Pad::RightTrigger)) {
            self.shoot_bullet();
        }
        for (lamp, velocity) in std::mem::take(&mut self.rockets) {
            self.fly_rocket(lamp, velocity, seconds);
        }
        self.flashes.retain(|&lamp| {
            self.scene.lights[lamp].intensity *= (-9.0 * seconds).exp();
            self.scene.lights[lamp].intensity > 1.0 || self.scene.lights.remove(lamp).is_none()
        });
    }

    fn shoot_bullet(&mut self) {
        self.reload = 0.12;
        let Camera { position, .. } = self.view.camera;
        self.mixer.play(&self.bullet_hole.1, Play::default());
        if let Some(hit) = self.scene.cast_ray(Ray::new(position, self.view.camera.forward())) {
            self.strike(self.bullet_hole.clone(), hit, 0.2);
        }
    }

    fn launch_rocket(&mut self) {
        self.reload = 0.8;
        let lamp = self.scene.lights.add(Light::point(self.view.camera.position, FIRE, 60.0, 12.0));
        self.rockets.push((lamp, self.view.camera.forward() * 25.0));
        self.mixer.play(&self.bullet_hole.1, Play::default().with(|play| play.semitones = -14.0));
    }

    fn fly_rocket(&mut self, lamp: Id<Light>, velocity: Vec3, seconds: f32) {
        let from = self.scene.lights[lamp].position;
        let reach = velocity.length() * seconds;
        let path = Ray::new(from, velocity).with(|ray| ray.max_distance = reach);
        if let Some(hit) = self.scene.cast_ray(path) {
            self.strike(self.scorch.clone(), hit, 1.5);
            let away = self.player.feet + Vec3::Y - hit.position;
            self.player.velocity +=
                away.normalize_or_zero() * (14.0 - 3.0 * away.length()).max(0.0);
        } else if from.length() < 300.0 {
            self.scene.lights[lamp].position += velocity * seconds;
            self.rockets.push((lamp, velocity));
            if from.distance(self.view.camera.position) > 2.0 {
                let smoke = Particle::new(from, 0.0, Color::WHITE.with_alpha(0.3), 0.9);
                self.scene.particles.add(smoke.with(|smoke| {
                    smoke.shape = ParticleShape::Smoke;
                    smoke.size = [0.1, 0.8];
                }));
                self.scene.particles.add(Particle::new(from, 0.6, FIRE * 8.0, 0.08));
            }
            return;
        }
        self.scene.lights.remove(lamp);
    }

    /// Marks a surface, with a flash and sparks of `size`.
    fn strike(&mut self, impact: Impact, hit: Hit, size: f32) {
        let spin = Quat::from_rotation_y(TAU * noise(self.scene.time()));
        self.mark(impact, hit.position, Quat::from_rotation_arc(Vec3::Y, hit.normal) * spin);
        let center = hit.position + hit.normal * size * 0.5;
        let flash = Light::point(center, FIRE, 120.0 * size * size, 10.0 * size);
        self.flashes.push(self.scene.lights.add(flash));
        self.scene.particles.add(Particle::new(center, 3.0 * size, FIRE * 12.0, 0.25 * size));
        for index in 0..(size * 40.0) as u32 {
            let scatter = vec3(0.1, 0.2, 0.3).map(|seed| noise(seed + index as f32 + center.x));
            let mut spark = Particle::new(center, 0.05 * size.sqrt(), FIRE * 6.0, 0.6);
            spark.shape = ParticleShape::Spark;
            spark.velocity = (hit.normal * 0.7 + scatter) * 9.0 * size.sqrt();
            spark.acceleration = Vec3::NEG_Y * 15.0;
            spark.stretch = 0.03;
            self.scene.particles.add(spark);
        }
    }

    fn mark(&mut self, Impact(mut decal, sound): Impact, position: Vec3, rotation: Quat) {
        decal.position = position;
        decal.rotation = rotation;
        self.scene.decals.add(decal);
        self.mixer.play(&sound, Play::at(position, &self.view.camera));
    }

    /// The weapon stands still: its camera bobs and recoils, and its sun turns and is shaded.
    fn hold_weapon(&mut self, seconds: f32) {
        let sway = (self.player.strides * TAU / 2.0).sin();
        let recoil = 0.12 * self.reload.sqrt() * (self.reload * 2.0).clamp(0.4, 1.0);
        self.weapon_view.camera.position = vec3(0.008 * sway, 0.006 * sway * sway, -recoil);
        let sun = self.scene.sun;
        let shade = self.scene.cast_ray(Ray::new(self.view.camera.position, -sun.direction));
        let light = if shade.is_some() { 0.5 } else { sun.intensity };
        self.weapon.sun.intensity += (light - self.weapon.sun.intensity) * 10.0 * seconds;
        self.weapon.sun.direction = self.view.camera.rotation.inverse() * sun.direction;
    }
}

#[derive(Default)]
struct Player {
    feet: Vec3,
    velocity: Vec3,
    yaw: f32,
    pitch: f32,
    on_ground: bool,
    /// How many have been run, with the fraction of the next.
    strides: f32,
    /// The eye follows the feet up a stair a little late.
    eye_lag: f32,
}

impl Player {
    fn aim(&mut self, input: &Input, seconds: f32) {
        let stick = input.right_stick() * vec2(3.5, -2.5) * seconds;
        let turn = input.mouse_motion() * RADIANS_PER_COUNT + stick;
        self.yaw -= turn.x;
        self.pitch = (self.pitch - turn.y).clamp(-1.55, 1.55);
    }

    fn facing(&self, pitch: f32) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, pitch, 0.0)
    }

    /// As in Quake, only the speed along the keys' direction is capped, so strafe jumps gain.
    fn run(&mut self, input: &Input, solids: &[Bounds], seconds: f32) {
        let keys = vec2(input.axis(Key::KeyA, Key::KeyD), input.axis(Key::KeyS, Key::KeyW));
        let push = (keys + input.left_stick()).clamp_length_max(1.0);
        let heading = self.facing(0.0) * vec3(push.x, 0.0, -push.y).normalize_or_zero();
        let jumps = input.held(Key::Space) || input.pressed(Key::Space) || input.held(Pad::South);
        if self.on_ground && jumps {
            self.velocity.y = self.velocity.y.max(0.0) + 7.0;
        } else if self.on_ground {
            self.velocity *= vec3(1.0 - 7.0 * seconds, 1.0, 1.0 - 7.0 * seconds);
            self.strides += self.velocity.xz().length() * seconds / 1.5;
        }
        let grip = if self.on_ground { 90.0 } else { 12.0 };
        let missing = 9.0 * push.length() - self.velocity.dot(heading);
        self.velocity += heading * missing.clamp(0.0, grip * seconds);
        self.velocity.y -= 20.0 * seconds;
        self.eye_lag *= 1.0 - 12.0 * seconds;
        self.on_ground = false;
        for axis in [Vec3::X, Vec3::Z, Vec3::Y] {
            self.slide(axis, solids, seconds);
        }
        if self.feet.y < -5.0 {
            *self = Self::default();
        }
    }

    /// Moves along one axis, onto anything up to half a metre high, and stops at the rest.
    fn slide(&mut self, axis: Vec3, solids: &[Bounds], seconds: f32) {
        let obstacle_top = |feet: Vec3| {
            let touches = |solid: &&Bounds| {
                (feet + vec3(0.4, 1.8, 0.4)).cmpgt(solid.min).all()
                    && (feet - vec3(0.4, 0.0, 0.4)).cmplt(solid.max).all()
            };
            solids.iter().filter(touches).map(|solid| solid.max.y).reduce(f32::max)
        };
        let to = self.feet + self.velocity * axis * seconds;
        match obstacle_top(to) {
            None => self.feet = to,
            Some(top) if top - self.feet.y < 0.55 && obstacle_top(to.with_y(top)).is_none() => {
                self.eye_lag += top - self.feet.y;
                self.feet = to.with_y(top);
                self.velocity.y = self.velocity.y.max(0.0);
                self.on_ground = true;
            }
            Some(_) => self.velocity *= Vec3::ONE - axis,
        }
    }
}

/// A colonnade 170 m long, with a gallery down one side. Returns what can be stood on.
fn build_level(scene: &mut Scene) -> Result<Vec<Bounds>, Failure> {
    let mut blocks = vec![
        // The middle of each one's base, its size, and its colour.
        (vec3(-7.0, -6.0, -80.0), vec3(10.0, 6.0, 180.0), WHITE),
        (vec3(0.0, -6.0, -80.0), vec3(4.0, 6.0, 180.0), TEAL),
        (vec3(7.0, -6.0, -80.0), vec3(10.0, 6.0, 180.0), WHITE),
        (vec3(13.0, 0.0, -80.0), vec3(2.0, 12.0, 180.0), WHITE),
        (vec3(9.0, 0.0, -93.0), vec3(6.0, 4.0, 154.0), ORANGE),
        (vec3(-9.0, 12.0, -80.0), vec3(2.0, 2.0, 180.0), WHITE),
        (vec3(0.0, 0.0, 9.0), vec3(24.0, 8.0, 2.0), ORANGE),
        (vec3(0.0, 0.0, -166.0), vec3(12.0, 8.0, 8.0), SLATE),
    ];
    for stair in (1..=8).map(|stair| stair as f32) {
        blocks.push((vec3(9.0, 0.0, -7.5 - stair), vec3(6.0, stair / 2.0, 1.0), SLATE));
    }
    for bay in 0..17 {
        let z = 1.0 - 10.0 * bay as f32;
        blocks.push((vec3(-9.0, 0.0, z), vec3(3.0, 2.0, 3.0), SLATE));
        blocks.push((vec3(-9.0, 2.0, z), vec3(2.0, 8.0, 2.0), WHITE));
        blocks.push((vec3(1.0, 10.0, z), vec3(26.0, 2.0, 2.0), ORANGE));
        blocks.push((vec3(11.5, 0.0, z), vec3(1.0, 10.0, 2.0), TEAL));
        let height = 20.0 + 14.0 * noise(z);
        blocks.push((vec3(-70.0 + 25.0 * noise(-z), -6.0, z * 2.0), vec3(8.0, height, 8.0), WHITE));
        let side = if bay % 2 == 0 { -5.0 } else { 4.0 };
        blocks.push((vec3(side, 0.0, z - 12.0), vec3(2.0, 1.0 + (bay % 3) as f32, 2.0), YELLOW));
    }
    let bevel = |at: Vec2| (1.0 - at.abs().max_element()).min(0.025);
    let mut tiles = Material::default().with(|tiles| tiles.roughness = 0.35);
    tiles.albedo_map = Some(Map::new(picture(|at| Vec3::splat(0.7 + 12.0 * bevel(at)), |_| 1.0)));
    tiles.normal_map = Some(Map::new(relief(|at| 0.6 * bevel(at))));
    let tiles = Arc::new(tiles);
    let mut solids = Vec::new();
    for (base, size, rgb) in blocks {
        let min = base - size.with_y(0.0) / 2.0;
        let solid = Bounds { min, max: min + size };
        let block = Object::new(Model::from_mesh(&tiled(solid), tiles.clone())?, Mat4::IDENTITY);
        scene.objects.add(block.with(|block| block.tint = Color::hex(rgb)));
        solids.push(solid);
    }
    let sea = Mat4::from_translation(Vec3::NEG_Y * 4.0) * Mat4::from_scale(Vec3::splat(4000.0));
    scene.objects.add(Object::new(Model::plane(), sea).with(|sea| sea.tint = Color::hex(0x0a8fd0)));
    let beacon =
        Mat4::from_translation(vec3(0.0, 5.0, -160.0)) * Mat4::from_scale(Vec3::splat(8.0));
    let beacon = Object::new(Model::sphere(), beacon);
    scene.objects.add(beacon.with(|beacon| beacon.flash = Color::hex(0xff20c0)));
    scene.sun.direction = vec3(0.75, -0.6, -0.35);
    scene.sun.intensity = 3.2;
    scene.sky.zenith = Color::hex(0x2f86ee);
    scene.sky.ground = Color::hex(0xd8cdbf);
    scene.fog.density = 0.002;
    Ok(solids)
}

/// A box whose texture repeats every two metres of the world, whatever its size.
fn tiled(solid: Bounds) -> Mesh {
    let mut mesh = Mesh::default();
    for normal in [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z] {
        let right = normal.yzx();
        let up = normal.cross(right);
        mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| corner + mesh.uvs.len() as u32));
        for corner in [-right - up, right - up, up - right, right + up] {
            let position = solid.center() + (normal + corner) * solid.size() / 2.0;
            mesh.positions.push(position);
            mesh.uvs.push(vec2(position.dot(right), -position.dot(up)) / 2.0);
        }
    }
    mesh
}

/// Turned on a lathe, from the breech to the muzzle.
fn launcher() -> Result<Arc<Model>, Failure> {
    let lengths = [0.0, 0.02, 0.2, 0.21, 0.25, 0.26, 0.42, 0.44, 0.58, 0.6, 0.68, 0.7];
    let radii = [0.0, 0.08, 0.09, 0.075, 0.075, 0.09, 0.08, 0.055, 0.055, 0.075, 0.075, 0.0];
    let bands = [SLATE, WHITE, SLATE, TEAL, WHITE, ORANGE, WHITE, SLATE, WHITE, YELLOW, SLATE];
    let mut mesh = Mesh::default();
    for (band, rgb) in bands.into_iter().enumerate() {
        let first = mesh.positions.len() as u32;
        for vertex in 0..64 {
            let ring = band + vertex as usize % 2;
            let around = Vec2::from_angle((vertex / 2) as f32 * TAU / 32.0);
            mesh.positions.push((around * radii[ring]).extend(-lengths[ring]));
            mesh.colors.push(Color::hex(rgb));
            let triangle = if vertex % 2 == 0 { [0, 1, 2] } else { [0, 2, 1] };
            mesh.indices.extend(triangle.map(|corner| first + (vertex + corner) % 64));
        }
    }
    mesh.smooth_normals();
    Ok(Model::from_mesh(&mesh, Material::default().with(|paint| paint.roughness = 0.25))?)
}

/// A dark, matte decal in the shape that `cover` gives.
fn stain(size: Vec2, cover: impl Fn(Vec2) -> f32) -> Decal {
    Decal::new(Vec3::ZERO, vec3(size.x, size.x / 2.0, size.y)).with(|decal| {
        decal.albedo_map = Some(picture(|_| vec3(0.08, 0.08, 0.1), cover));
        decal.roughness = Some(0.9);
        decal.lifetime = Some(120.0);
    })
}

/// The normal map of a height field.
fn relief(height: impl Fn(Vec2) -> f32) -> Arc<Image> {
    let slope = |at: Vec2, along: Vec2| (height(at + along / 128.0) - height(at)) * 128.0;
    let normal = |at| vec3(-slope(at, Vec2::X), slope(at, Vec2::Y), 1.0).normalize();
    picture(|at| normal(at) / 2.0 + 0.5, |_| 1.0)
}

/// Both functions are given points from -1 to 1.
fn picture(color: impl Fn(Vec2) -> Vec3, alpha: impl Fn(Vec2) -> f32) -> Arc<Image> {
    Arc::new(Image::from_fn([256, 256], |x, y| {
        let at = (vec2(x as f32, y as f32) + 0.5) / 128.0 - 1.0;
        (color(at).extend(alpha(at)) * 255.0).to_array().map(|value| value as u8)
    }))
}

/// A falling tone under a burst of noise.
fn thud(seconds: f32, hertz: f32, loudness: f32) -> Result<Clip, Failure> {
    let mut rumble = 0.0;
    Ok(Clip::from_fn(seconds, |time| {
        let left = 1.0 - time / seconds;
        rumble += (noise(time * 1000.0) - rumble) * hertz / 800.0;
        (0.5 * (TAU * hertz * time * (1.0 + left)).sin() + rumble) * loudness * left.powi(3)
    })?)
}

fn ripple(angle: f32) -> f32 {
    (angle * 7.0).sin() * (angle * 12.0).cos()
}

/// From -1 to 1.
fn noise(seed: f32) -> f32 {
    ((seed * 12.9898).sin() * 43_758.547).fract()
}
