//! A first-person range. WASD runs, Space jumps, the mouse aims, and its left and right buttons
//! fire bullets and rockets. Escape frees the cursor, and F3 opens the profiler.

use std::f32::consts::TAU;
use std::sync::Arc;

use ferrite::Color;
use ferrite::app::{self, App, Failure, Frame, Input, Key, Mouse, Pad, Window};
use ferrite::asset::{Image, Map, Material, Mesh, Model};
use ferrite::audio::{Clip, Mixer, Play};
use ferrite::glam::{Mat4, Quat, Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3};
use ferrite::render::{Effect, Placement, Quad, Quality, Renderer, Shader, View};
use ferrite::scene::{Bounds, Camera, Decal, Hit, Object, Particle, Projection, Ray, Scene};

const WHITE: u32 = 0xf2f0ea;
const SLATE: u32 = 0x46587c;
const ORANGE: u32 = 0xff7a24;
const TEAL: u32 = 0x2cbcc8;
const YELLOW: u32 = 0xffc21a;
const FIRE: Color = Color::linear(8.0, 2.8, 0.5);
const CROSSHAIR: &str = "fn effect(pixel: Pixel) -> vec4f {
    let radius = length((pixel.uv - 0.5) * pixel.resolution);
    return vec4f(vec3f(saturate(2.7 - radius)), saturate(4.0 - radius));
}";

pub fn main() -> Result<(), Failure> {
    pollster::block_on(play())
}

/// A page in a browser calls this in place of `main`.
pub async fn play() -> Result<(), Failure> {
    let renderer = Renderer::with_options_async(&Default::default()).await?;
    let is_software = renderer.adapter().software;
    let size = if is_software { [480, 270] } else { [1280, 720] };
    let mut window = Window::new("Arena").with(|window| window.size = size);
    window.renderer = Some(renderer);
    let mut arena = Arena::new()?;
    if !is_software {
        arena.view.settings.set_quality(Quality::High);
    }
    Ok(app::run_async(window, arena).await?)
}

struct Arena {
    scene: Scene,
    view: View,
    /// The weapon has a scene and a camera to itself, so no wall can come in front of it.
    weapon: Scene,
    weapon_view: View,
    player: Player,
    /// Seconds until the next shot.
    reload: f32,
    rockets: Vec<Ray>,
    footprint: Decal,
    crater: Decal,
    thud: Clip,
    mixer: Mixer,
}

impl App for Arena {
    fn frame(&mut self, frame: &mut Frame) -> Result<(), Failure> {
        let input = frame.input;
        frame.toggle_profiler_with(Key::F3);
        if self.scene.time() == 0.0 || input.pressed(Mouse::Left) || input.pressed(Key::Escape) {
            frame.capture_cursor(!input.pressed(Key::Escape));
        }
        let seconds = frame.seconds.min(0.1);
        let turn = input.mouse_motion() * 0.002 + input.right_stick() * vec2(3.5, -2.5) * seconds;
        self.player.facing = (self.player.facing * Quat::from_rotation_y(-turn.x)).normalize();
        self.player.pitch = (self.player.pitch - turn.y).clamp(-1.55, 1.55);
        // Short steps make a jump as high, and a trail as thick, at any frame rate.
        let steps = (seconds * 120.0).ceil();
        for _ in 0..steps as u32 {
            self.run(input, seconds / steps);
            self.fire(input, frame.cursor_captured(), seconds / steps);
            self.fly_rockets(seconds / steps);
            self.scene.set_time(self.scene.time() + seconds / steps);
        }
        // The weapon stands still, while its camera bobs and recoils and its sun turns.
        let sway = (self.player.strides * TAU / 2.0).sin() * 0.008;
        self.weapon_view.camera.position = vec3(sway, sway.abs(), -0.1 * self.reload.sqrt());
        self.weapon.sun.direction = self.view.camera.rotation.inverse() * self.scene.sun.direction;
        frame.show(&self.scene, &mut self.view)?;
        Ok(frame.show(&self.weapon, &mut self.weapon_view)?)
    }
}

impl Arena {
    fn new() -> Result<Self, Failure> {
        let mut view = View::new(Camera::default(), [1, 1]);
        view.camera.projection = Projection::Perspective { fov_degrees: 70.0 };
        let mut weapon_view = View::new(Camera::default(), [1, 1]);
        weapon_view.name = "weapon".to_owned();
        weapon_view.clear = Some(Color::TRANSPARENT);
        weapon_view.settings.shadows.enabled = false;
        weapon_view.settings.ambient_occlusion.enabled = false;
        let crosshair = Effect::new(Shader::new("crosshair.wgsl", CROSSHAIR)?);
        let ahead = Placement::World { center: Vec3::NEG_Z * 1000.0, size: Vec2::splat(40.0) };
        weapon_view.quads.push(Quad::new(crosshair, ahead));

        let tread = |at: Vec2| (1.0 - at.length()).min(0.07) * 9.0 * ((at.y * 14.0).cos() + 1.6);
        let soot =
            |at: Vec2| 2.0 - at.length() * (2.3 + 0.3 * noise((at.to_angle() * 9.0).round()));
        let rim = relief(|at| 0.1 * (-30.0 * (at.length() - 0.45).powi(2)).exp());
        let rumble = |time: f32| (600.0 * time.powf(0.8)).sin() + 0.4 * noise((time * 4e3).round());
        Ok(Self {
            scene: level()?,
            view,
            weapon: launcher()?,
            weapon_view,
            player: Player::default(),
            reload: 0.0,
            rockets: Vec::new(),
            footprint: stain(vec3(0.17, 0.2, 0.4), tread),
            crater: stain(Vec3::ONE, soot).with(|decal| decal.normal_map = Some(rim)),
            thud: Clip::from_fn(0.3, |time| 0.6 * rumble(time) * (1.0 - time / 0.3).powi(3))?,
            mixer: Mixer::new(),
        })
    }

    fn run(&mut self, input: &Input, seconds: f32) {
        let strides = self.player.strides as u32;
        self.player.run(input, &self.scene, seconds);
        let Player { feet, facing, pitch, .. } = self.player;
        self.view.camera.position = feet + Vec3::Y * 1.6;
        self.view.camera.rotation = facing * Quat::from_rotation_x(pitch);
        if self.player.strides as u32 != strides {
            let foot = facing * Vec3::X * if strides.is_multiple_of(2) { 0.15 } else { -0.15 };
            self.mark(self.footprint.clone(), feet + foot, facing);
        }
    }

    fn fire(&mut self, input: &Input, is_aiming: bool, seconds: f32) {
        self.reload = (self.reload - seconds).max(0.0);
        let clicks = |button| is_aiming && (input.held(button) || input.pressed(button));
        let aim = Ray::new(self.view.camera.position, self.view.camera.forward());
        if self.reload == 0.0 && (clicks(Mouse::Right) || input.held(Pad::LeftTrigger)) {
            self.reload = 0.8;
            self.mixer.play(&self.thud, Play::default().with(|play| play.semitones = -5.0));
            self.rockets.push(aim);
        } else if self.reload == 0.0 && (clicks(Mouse::Left) || input.held(Pad::RightTrigger)) {
            self.reload = 0.12;
            self.mixer.play(&self.thud, Play::default().with(|play| play.semitones = 9.0));
            self.scene.cast_ray(aim).inspect(|&hit| self.strike(hit, 0.3));
        }
    }

    fn fly_rockets(&mut self, seconds: f32) {
        for mut rocket in std::mem::take(&mut self.rockets) {
            rocket.max_distance = 25.0 * seconds;
            if let Some(hit) = self.scene.cast_ray(rocket) {
                self.strike(hit, 4.0);
                let blast = self.player.feet + Vec3::Y - hit.position;
                self.player.velocity += blast.normalize() * (14.0 - 3.0 * blast.length()).max(0.0);
            } else if rocket.origin.length() < 300.0 {
                rocket.origin += rocket.direction * rocket.max_distance;
                let size = (0.05 * rocket.origin.distance(self.view.camera.position)).min(0.4);
                self.scene.particles.add(Particle::new(rocket.origin, size, FIRE * 0.5, 0.2));
                self.rockets.push(rocket);
            }
        }
    }

    /// Leaves a crater `size` metres across, with a flash and sparks to match.
    fn strike(&mut self, hit: Hit, size: f32) {
        let spin = Quat::from_rotation_y(TAU * noise(self.scene.time()));
        let crater = self.crater.clone().with(|crater| crater.size *= size);
        self.mark(crater, hit.position, Quat::from_rotation_arc(Vec3::Y, hit.normal) * spin);
        let center = hit.position + hit.normal * size * 0.2;
        self.scene.particles.add(Particle::new(center, 1.2 * size, FIRE, 0.1 * size));
        for index in 0..5 + (size * 15.0) as u32 {
            let scatter = vec3(0.1, 0.2, 0.3).map(|seed| noise(seed + index as f32 + center.x));
            let mut spark = Particle::new(center, 0.08 * size.sqrt(), FIRE, 0.6);
            spark.velocity = (hit.normal * 0.7 + scatter) * 6.0 * size.sqrt();
            spark.acceleration = Vec3::NEG_Y * 15.0;
            self.scene.particles.add(spark.with(|spark| spark.stretch = 0.03));
        }
    }

    /// The larger the mark, the louder and deeper its sound.
    fn mark(&mut self, mut decal: Decal, position: Vec3, rotation: Quat) {
        let mut play = Play::at(position, &self.view.camera);
        play.gain_db += 10.0 * decal.size.x.log10();
        play.semitones = -4.0 * decal.size.x;
        self.mixer.play(&self.thud, play);
        decal.position = position;
        decal.rotation = rotation;
        self.scene.decals.add(decal);
    }
}

#[derive(Default)]
struct Player {
    feet: Vec3,
    velocity: Vec3,
    facing: Quat,
    pitch: f32,
    /// How many have been run, with the fraction of the next.
    strides: f32,
}

impl Player {
    /// As in Quake, only the speed along the keys' direction is capped, so strafe jumps gain.
    fn run(&mut self, input: &Input, level: &Scene, seconds: f32) {
        let within = |reach, ray: Ray| level.cast_ray(ray.with(|ray| ray.max_distance = reach));
        let keys = vec2(input.axis(Key::KeyA, Key::KeyD), input.axis(Key::KeyS, Key::KeyW));
        let push = (keys + input.left_stick()).clamp_length_max(1.0);
        let heading = self.facing * vec3(push.x, 0.0, -push.y).normalize_or_zero();
        // A ray from the waist finds the floor, or a stair to rise onto.
        let floor = within(1.02, Ray::new(self.feet + Vec3::Y, Vec3::NEG_Y));
        let floor = floor.filter(|_| self.velocity.y <= 0.0);
        let jumps = input.held(Key::Space) || input.pressed(Key::Space) || input.held(Pad::South);
        self.velocity.y -= 20.0 * seconds;
        if let Some(floor) = floor {
            self.feet.y += (floor.position.y - self.feet.y) * 30.0 * seconds;
            self.velocity = (self.velocity * (1.0 - 7.0 * seconds)).with_y(7.0 * f32::from(jumps));
            self.strides += self.velocity.xz().length() * seconds / 1.5;
        }
        let grip = if floor.is_some() { 90.0 } else { 12.0 };
        let missing = 9.0 * push.length() - self.velocity.dot(heading);
        self.velocity += heading * missing.clamp(0.0, grip * seconds);
        self.feet += self.velocity * seconds;
        // Rays around the hips, and one past the head, keep the body out of walls.
        let around = (0..8).map(|step| Quat::from_rotation_y(step as f32 * TAU / 8.0) * Vec3::X);
        for arm in around.map(|direction| direction * 0.4).chain([Vec3::Y * 1.1]) {
            let Some(wall) = within(arm.length(), Ray::new(self.feet + Vec3::Y * 0.8, arm)) else {
                continue;
            };
            self.feet -= arm.normalize() * (arm.length() - wall.distance);
            self.velocity -= wall.normal * self.velocity.dot(wall.normal).min(0.0);
        }
        if self.feet.y < -3.0 {
            *self = Self::default();
        }
    }
}

/// A colonnade 170 m long, with a gallery down one side.
fn level() -> Result<Scene, Failure> {
    let mut blocks = vec![
        // The middle of each one's base, its size, and its colour.
        (vec3(-7.0, -6.0, -80.0), vec3(10.0, 6.0, 180.0), WHITE),
        (vec3(0.0, -6.0, -80.0), vec3(4.0, 6.0, 180.0), TEAL),
        (vec3(7.0, -6.0, -80.0), vec3(10.0, 6.0, 180.0), WHITE),
        (vec3(13.0, 0.0, -80.0), vec3(2.0, 12.0, 180.0), WHITE),
        (vec3(9.0, 0.0, -93.0), vec3(6.0, 4.0, 154.0), ORANGE),
        (vec3(0.0, 0.0, 9.0), vec3(24.0, 8.0, 2.0), ORANGE),
        (vec3(0.0, 0.0, -166.0), vec3(12.0, 10.0, 8.0), 0xff30d0),
        (vec3(0.0, -7.0, 0.0), vec3(4000.0, 2.0, 4000.0), 0x2a9fd8),
    ];
    for step in (0..16).map(|step| step as f32) {
        blocks.push((vec3(9.0, 0.0, -15.75 + step / 2.0), vec3(6.0, 4.0 - step / 4.0, 0.5), SLATE));
        let z = 1.0 - 10.0 * step;
        blocks.push((vec3(-9.0, 0.0, z), vec3(3.0, 2.0, 3.0), SLATE));
        blocks.push((vec3(-9.0, 2.0, z), vec3(2.0, 8.0, 2.0), WHITE));
        blocks.push((vec3(1.0, 10.0, z), vec3(26.0, 2.0, 2.0), ORANGE));
        blocks.push((vec3(11.5, 0.0, z), vec3(1.0, 10.0, 1.8), TEAL));
        let crate_size = vec3(2.0, 1.0 + step % 3.0, 2.0);
        blocks.push((vec3(step % 2.0 * 9.0 - 5.0, 0.0, z - 12.0), crate_size, YELLOW));
        let tower_size = vec3(8.0, 20.0 + 14.0 * noise(z), 8.0);
        blocks.push((vec3(-70.0 + 25.0 * noise(-z), -6.0, z * 2.0), tower_size, WHITE));
    }
    let bevel = |at: Vec2| (1.0 - at.abs().max_element()).min(0.025);
    let mut tiles = Material::default().with(|tiles| tiles.roughness = 0.35);
    tiles.albedo_map = Some(Map::new(picture(|at| Vec4::splat(0.7 + 12.0 * bevel(at)))));
    tiles.normal_map = Some(Map::new(relief(|at| 0.6 * bevel(at))));
    let mut level = Mesh::default();
    for (base, size, rgb) in blocks {
        let min = base - size.with_y(0.0) / 2.0;
        add_box(&mut level, Bounds { min, max: min + size }, Color::hex(rgb));
    }
    let mut scene = sunlit(Object::new(Model::from_mesh(&level, tiles)?, Mat4::IDENTITY));
    scene.fog.density = 0.002;
    Ok(scene)
}

/// Its texture repeats every two metres of the world, whatever its size.
fn add_box(mesh: &mut Mesh, solid: Bounds, color: Color) {
    for normal in [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z] {
        let right = normal.yzx();
        let up = normal.cross(right);
        mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| corner + mesh.uvs.len() as u32));
        for corner in [-right - up, right - up, up - right, right + up] {
            let position = solid.center() + (normal + corner) * solid.size() / 2.0;
            mesh.positions.push(position);
            mesh.uvs.push(vec2(position.dot(right), -position.dot(up)) / 2.0);
            mesh.colors.push(color);
        }
    }
}

/// Turned on a lathe, from the breech to the muzzle.
fn launcher() -> Result<Scene, Failure> {
    let lengths = [0.0, 0.3, 0.31, 0.35, 0.36, 0.56, 0.57, 0.72, 0.74, 0.84, 0.85];
    let radii = [0.07, 0.07, 0.05, 0.05, 0.075, 0.07, 0.05, 0.05, 0.085, 0.09, 0.06];
    let bands = [SLATE, WHITE, TEAL, WHITE, ORANGE, WHITE, SLATE, YELLOW, WHITE, SLATE];
    let mut mesh = Mesh::default();
    for (band, rgb) in bands.into_iter().enumerate() {
        let first = mesh.positions.len() as u32;
        for vertex in 0..16 {
            let ring = band + vertex as usize % 2;
            let around = Vec2::from_angle((vertex / 2) as f32 * TAU / 8.0 + TAU / 16.0);
            mesh.positions.push((around * radii[ring]).extend(-lengths[ring]));
            mesh.colors.push(Color::hex(rgb));
            let triangle = if vertex % 2 == 0 { [0, 1, 2] } else { [0, 2, 1] };
            mesh.indices.extend(triangle.map(|corner| first + (vertex + corner) % 16));
        }
    }
    let in_hand = Mat4::from_translation(vec3(0.3, -0.25, -0.35));
    Ok(sunlit(Object::new(Model::from_mesh(&mesh, Material::default())?, in_hand)))
}

fn sunlit(object: Object) -> Scene {
    let mut scene = Scene::default();
    scene.objects.add(object);
    scene.sun.direction = vec3(0.75, -0.6, -0.35);
    scene.sky.zenith = Color::hex(0x6aa6ec);
    scene.sky.ground = Color::hex(0xe8d4b8);
    scene.sky.lighting = 0.75;
    scene
}

/// A dark, matte decal in the shape that `cover` gives.
fn stain(size: Vec3, cover: impl Fn(Vec2) -> f32) -> Decal {
    let mut decal = Decal::new(Vec3::ZERO, size).with(|decal| decal.roughness = Some(0.9));
    decal.albedo_map = Some(picture(|at| Vec3::splat(0.12).extend(cover(at))));
    decal
}

/// The normal map of a height field.
fn relief(height: impl Fn(Vec2) -> f32) -> Arc<Image> {
    let slope = |at: Vec2, along: Vec2| (height(at + along / 128.0) - height(at)) * 128.0;
    let normal = |at| vec3(-slope(at, Vec2::X), slope(at, Vec2::Y), 1.0).normalize();
    picture(|at| (normal(at) / 2.0 + 0.5).extend(1.0))
}

/// `color` is given points from -1 to 1.
fn picture(color: impl Fn(Vec2) -> Vec4) -> Arc<Image> {
    let texel = |x, y| color((vec2(x as f32, y as f32) + 0.5) / 128.0 - 1.0) * 255.0;
    Arc::new(Image::from_fn([256, 256], |x, y| texel(x, y).to_array().map(|value| value as u8)))
}

/// From -1 to 1.
fn noise(seed: f32) -> f32 {
    ((seed * 12.9898).sin() * 43_758.547).fract()
}
