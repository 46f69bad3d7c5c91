//! What `ferrite resolve` writes: a scene file with every copy placed and every mesh and image
//! spelt out.
//! Colours are linear, and indices point into the lists of [`Scene`].

use serde::Deserialize;

pub type Rgb = [f32; 3];

#[derive(Deserialize)]
pub struct Scene {
    pub size: [u32; 2],
    pub camera: Camera,
    pub sun: Sun,
    pub sky: Sky,
    pub settings: Settings,
    pub meshes: Vec<Mesh>,
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    pub instances: Vec<Instance>,
    pub lights: Vec<Light>,
    pub decals: Vec<Decal>,
}

#[derive(Clone, Deserialize)]
pub struct Camera {
    pub position: [f32; 3],
    pub look_at: [f32; 3],
    pub up: [f32; 3],
    pub fov_degrees: f32,
    pub near: f32,
    pub orbit_degrees_per_second: f32,
    pub velocity: [f32; 3],
}

#[derive(Deserialize)]
pub struct Sun {
    pub direction: [f32; 3],
    pub color: Rgb,
    pub intensity: f32,
    pub shadow_distance: f32,
}

#[derive(Deserialize)]
pub struct Sky {
    pub zenith: Rgb,
    pub horizon: Rgb,
    pub ground: Rgb,
    pub intensity: f32,
    pub lighting: f32,
}

#[derive(Deserialize)]
pub struct Settings {
    pub anti_aliasing: String,
    pub anisotropy: u16,
    pub decals: bool,
    pub shadows: Shadows,
    pub ambient_occlusion: Switch,
    pub bloom: Bloom,
    pub tone_map: ToneMap,
}

#[derive(Deserialize)]
pub struct Switch {
    pub enabled: bool,
}

#[derive(Deserialize)]
pub struct Shadows {
    pub enabled: bool,
    pub cascades: u32,
    pub resolution: usize,
    pub filter_taps: u32,
}

#[derive(Deserialize)]
pub struct Bloom {
    pub enabled: bool,
    pub strength: f32,
    pub threshold: f32,
}

#[derive(Deserialize)]
pub struct ToneMap {
    pub enabled: bool,
    pub curve: String,
    pub exposure: f32,
}

#[derive(Deserialize)]
pub struct Mesh {
    pub indices: Vec<u32>,
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    pub tangents: Vec<[f32; 4]>,
    pub uvs: Vec<[f32; 2]>,
    pub second_uvs: Vec<[f32; 2]>,
    pub colors: Vec<[f32; 4]>,
}

#[derive(Deserialize)]
pub struct Material {
    pub albedo: Rgb,
    pub roughness: f32,
    pub metalness: f32,
    pub emission: Rgb,
    pub alpha: f32,
    pub blended: bool,
    pub cutoff: Option<f32>,
    pub double_sided: bool,
    pub albedo_map: Option<Map>,
    pub normal_map: Option<Map>,
    pub roughness_metalness_map: Option<Map>,
    pub occlusion_map: Option<Map>,
    pub emission_map: Option<Map>,
}

#[derive(Deserialize)]
pub struct Map {
    pub image: usize,
    pub uv_set: u8,
    pub transform: [f32; 6],
    pub wrap: [Wrap; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Deserialize)]
pub struct Image {
    pub size: [u32; 2],
    /// Eight-bit RGBA, in base 64.
    pub pixels: String,
}

#[derive(Deserialize)]
pub struct Instance {
    pub mesh: usize,
    pub material: usize,
    pub transform: [f32; 16],
    pub casts_shadows: bool,
    pub motion: Option<Motion>,
}

#[derive(Deserialize)]
pub struct Light {
    pub position: [f32; 3],
    pub color: Rgb,
    pub intensity: f32,
    pub range: f32,
    pub motion: Option<Motion>,
}

#[derive(Clone, Deserialize)]
pub struct Motion {
    pub velocity: [f32; 3],
    pub circle: f32,
    pub sway: [f32; 3],
    pub period: f32,
    pub spin_degrees_per_second: f32,
    pub phase: f32,
}

#[derive(Deserialize)]
pub struct Decal {
    pub position: [f32; 3],
    pub rotation: [f32; 4],
    pub size: [f32; 3],
    pub opacity: f32,
    pub albedo: Option<Rgb>,
    pub albedo_map: Option<usize>,
    pub normal_map: Option<usize>,
    pub roughness: Option<f32>,
    pub metalness: Option<f32>,
}
