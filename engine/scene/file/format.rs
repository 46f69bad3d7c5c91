//! The tables of a scene file, as they are typed.

use std::collections::BTreeMap;

use glam::{Affine2, Mat4, Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::Color;
use crate::asset::Wrap;
use crate::scene::{Fog, Light, ParticleShape, Spot, Sun};
use crate::view::Settings;

/// Declares a table whose keys are all optional, beside their defaults.
macro_rules! table {
    ($name:ident { $($key:ident: $kind:ty $(= $default:expr)?),* $(,)? }) => {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(super) struct $name { $(pub $key: $kind,)* }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: table!(@default $($default)?),)* }
            }
        }
    };
    (@default $default:expr) => { $default };
    (@default) => { Default::default() };
}

table!(FileTable {
    version: u32,
    clear: Option<Color>,
    frozen_at: Option<f32>,
    camera: CameraTable,
    sun: Sun,
    sky: SkyTable,
    fog: Fog,
    settings: Settings,
    material: BTreeMap<String, Spanned<toml::Table>>,
    object: Vec<Spanned<ObjectTable>>,
    light: Vec<Spanned<LightTable>>,
    decal: Vec<Spanned<DecalTable>>,
    emitter: Vec<Spanned<EmitterTable>>,
    particle: Vec<Spanned<ParticleTable>>,
    quad: Vec<Spanned<QuadTable>>,
    effect: Vec<Spanned<EffectTable>>,
});

table!(CameraTable {
    position: Vec3 = Vec3::new(0.0, 2.0, 6.0),
    look_at: Vec3,
    up: Vec3 = Vec3::Y,
    fov_degrees: f32 = 45.0,
    orthographic_height: Option<f32>,
    near: f32 = 0.1,
    far: f32 = 1000.0,
    orbit_degrees_per_second: f32,
    velocity: Vec3,
});

table!(SkyTable {
    zenith: Option<Color>,
    horizon: Option<Color>,
    ground: Option<Color>,
    panorama: Option<String>,
    rotation_degrees: f32,
    intensity: f32 = 1.0,
    lighting: Option<f32>,
});

table!(ObjectTable {
    name: String,
    model: Option<Models>,
    piece: Option<String>,
    position: Vec3,
    rotation_degrees: Vec3,
    scale: Scale = Scale::Even(1.0),
    matrix: Option<Mat4>,
    material: Option<toml::Table>,
    materials: BTreeMap<String, String>,
    pose: BTreeMap<String, NodeTable>,
    tint: Color = Color::WHITE,
    flash: Color = Color::TRANSPARENT,
    dynamic: bool,
    receives_decals: bool = true,
    casts_shadows: bool = true,
    lights: bool,
    light_strength: f32 = 1.0,
    animation: Option<String>,
    motion: Option<Motion>,
    scatter: Option<Scatter>,
});

table!(NodeTable {
    position: Option<Vec3>,
    rotation: Option<Quat>,
    scale: Option<Vec3>,
    morph_weights: Option<Vec<f32>>,
});

table!(LayoutTable {
    uv_set: u8,
    transform: Affine2,
    wrap: [Wrap; 2] = [Wrap::Repeat; 2],
    nearest: bool
});

table!(LightTable {
    name: String,
    position: Vec3,
    color: Color = Color::WHITE,
    intensity: f32 = 15.0,
    range: f32 = 8.0,
    spot: Option<Spot>,
    radius: f32 = Light::default().radius,
    casts_shadows: bool = true,
    dynamic: bool,
    motion: Option<Motion>,
    scatter: Option<Scatter>,
});

table!(DecalTable {
    name: String,
    position: Vec3,
    rotation_degrees: Vec3,
    size: Vec3 = Vec3::ONE,
    opacity: f32 = 1.0,
    albedo: Option<Color>,
    albedo_map: Option<String>,
    shape_map: Option<String>,
    normal_map: Option<String>,
    roughness: Option<f32>,
    metalness: Option<f32>,
    emission: Option<Color>,
    emission_strength: f32 = 1.0,
    angle_fade_degrees: Option<[f32; 2]>,
    depth_fade: Option<f32>,
    priority: i32,
    lifetime: Option<f32>,
    fade_seconds: Option<f32>,
    dither: bool,
    scatter: Option<Scatter>,
});

table!(EmitterTable {
    name: String,
    position: Vec3,
    rate: f32 = 20.0,
    lifetime: f32 = 1.0,
    velocity: Vec3 = Vec3::Y,
    spread: f32 = 0.5,
    acceleration: Vec3,
    drag: f32,
    size: [f32; 2] = [0.1; 2],
    color: Color = Color::WHITE,
    intensity: f32 = 1.0,
    stretch: f32,
    shape: ParticleShape,
});

table!(ParticleTable {
    position: Vec3,
    age: f32,
    lifetime: f32,
    velocity: Vec3,
    acceleration: Vec3,
    drag: f32,
    size: [f32; 2] = [0.1; 2],
    color: [Color; 2] = [Color::WHITE; 2],
    stretch: f32,
    shape: ParticleShape,
});

table!(EffectTable { shader: String, values: BTreeMap<String, Vec<f32>>, time: Option<f32> });

table!(QuadTable {
    effect: EffectTable,
    texture: Option<String>,
    center: Option<Vec3>,
    position_px: Vec2,
    size: Vec2 = Vec2::ONE,
});

table!(Scatter {
    count: u32 = 1,
    seed: u64,
    area: Vec2,
    step: Vec3,
    turn: bool,
    scale: [f32; 2] = [1.0; 2],
    variants: u32,
});

table!(Motion {
    velocity: Vec3,
    circle: f32,
    sway: Vec3,
    period: f32 = 4.0,
    spin_degrees_per_second: f32
});

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a model's name, or a list of them")]
pub(super) enum Models {
    One(String),
    InTurn(Vec<String>),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected one number, or three: [x, y, z]")]
pub(super) enum Scale {
    Even(f32),
    ByAxis(Vec3),
}

impl Models {
    pub fn names(&self) -> &[String] {
        match self {
            Self::One(name) => std::slice::from_ref(name),
            Self::InTurn(names) => names,
        }
    }
}

impl From<Scale> for Vec3 {
    fn from(scale: Scale) -> Self {
        match scale {
            Scale::Even(scale) => Self::splat(scale),
            Scale::ByAxis(scale) => scale,
        }
    }
}
