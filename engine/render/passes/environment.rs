//! The sun, the fog and image-based light. Each sky is filtered once, when it is first seen.

use std::sync::{Arc, Weak};

use glam::{Quat, Vec2, Vec3, Vec4};
use half::f16;
use wgpu::{TextureFormat as Format, TextureUsages as Usage, TextureViewDimension as Dimension};

use super::Frame;
use super::sky_lights::{self, MOST_SKY_LIGHTS, SkyLight};
use super::{panorama, split_sum};
use crate::Color;
use crate::asset::HdrImage;
use crate::gpu::stored_size;
use crate::gpu::{Gpu, Input, Program, Recorder, Resource, Sampling, Target, bytes_of, gpu_struct};
use crate::scene::Sky;

const CUBE_SIDE: u32 = 128;
const CUBE_LEVELS: u32 = 6;
/// Enough for a world, a locker and a few previews to take turns without refiltering.
const KEPT_SKIES: usize = 6;
/// How opaque clear glass is over a transparent background.
const GLASS_BODY: f32 = 0.25;
const AROUND: Sampling = Sampling {
    wrap: [wgpu::AddressMode::Repeat, wgpu::AddressMode::ClampToEdge],
    ..Sampling::LINEAR
};

gpu_struct!(SkyUniform {
    harmonics: [Vec4; 9],
    lights: [SkyLight; MOST_SKY_LIGHTS],
    toward_sun: Vec3,
    backdrop_intensity: f32,
    sun_light: Vec3,
    lighting_intensity: f32,
    fog_color: Vec3,
    fog_density: f32,
    turn: Vec2,
    fog_falloff: f32,
    fog_start: f32,
    sun_disc: f32,
    light_count: u32,
    sun_spread: f32,
    shaft_reach: f32,
    backlight: Vec3,
    glass_body: f32,
});

/// The sun, the fog, and the sky as a backdrop and as light.
pub(crate) struct SkyLighting {
    bindings: Vec<(&'static str, Resource)>,
    pub(super) values: SkyUniform,
    /// Empty unless they are to have shadows.
    pub(super) lights: Vec<SkyLight>,
}

impl Input for SkyLighting {
    fn find(&self, name: &str) -> Option<Resource> {
        self.bindings.find(name)
    }
}

struct Environment {
    colors: [Color; 3],
    source: Option<Weak<HdrImage>>,
    panorama: Resource,
    reflections: Resource,
    chances: Resource,
    bytes: u64,
    harmonics: [Vec4; 9],
    /// Its bright parts, in its own axes, and the harmonics of the rest.
    lights: Vec<SkyLight>,
    dim_harmonics: [Vec4; 9],
}

pub(crate) struct Environments {
    /// The most recently used is last.
    kept: Vec<Environment>,
    split_sum: Resource,
}

impl Environments {
    pub fn new(gpu: &Gpu) -> Self {
        let table = gpu.texture(
            "split sum",
            [split_sum::SIDE, split_sum::SIDE, 1],
            1,
            Target::COLOR,
            Usage::empty(),
        );
        let texels: Vec<_> = split_sum::table()
            .map(|terms| terms.extend(0.0).to_array().map(f16::from_f32))
            .collect();
        gpu.write_texture(&table, 0, 0, bytemuck::cast_slice(&texels));
        Self { kept: Vec::new(), split_sum: view_of(&table, Dimension::D2, None) }
    }

    pub fn bytes(&self) -> u64 {
        self.kept.iter().map(|environment| environment.bytes).sum()
    }

    pub fn clear(&mut self) {
        self.kept.clear();
    }

    pub fn has(&self, sky: &Sky) -> bool {
        self.kept.iter().any(|kept| kept.is_of(sky))
    }

    pub fn forget(&mut self, sky: &Sky) {
        self.kept.retain(|kept| !kept.is_of(sky));
    }

    pub fn prepare(&mut self, recorder: &mut Recorder, frame: &Frame) -> SkyLighting {
        let sky = &frame.scene.sky;
        let sun = &frame.scene.sun;
        let fog = &frame.scene.fog;

        let found = self.kept.iter().position(|kept| kept.is_of(sky));
        let environment =
            found.map_or_else(|| Environment::new(recorder, sky), |index| self.kept.remove(index));

        let intensity = sky.intensity * sky.lighting;
        let turn = Quat::from_rotation_y(sky.rotation_degrees.to_radians());
        let lights = environment
            .lights
            .iter()
            .filter(|_| frame.settings.sky_shadows.enabled && intensity > 0.0);
        let lights: Vec<_> = lights
            .map(|light| SkyLight {
                toward: turn * light.toward,
                light: light.light * intensity,
                ..*light
            })
            .collect();
        let uniform = SkyUniform {
            harmonics: if lights.is_empty() {
                environment.harmonics
            } else {
                environment.dim_harmonics
            },
            lights: std::array::from_fn(|index| lights.get(index).copied().unwrap_or_default()),
            light_count: lights.len() as u32,
            sun_spread: sun.spread(),
            shaft_reach: sun.shadow_distance,
            backlight: backlight(frame, environment.harmonics[0].truncate() * intensity),
            toward_sun: sun.toward(),
            backdrop_intensity: sky.intensity,
            sun_light: sun.color.rgb() * sun.intensity.max(0.0),
            lighting_intensity: intensity,
            fog_color: fog.color.rgb(),
            fog_density: fog.density.max(0.0)
                * (fog.falloff * (fog.height - frame.view.camera.position.y)).min(20.0).exp(),
            turn: Vec2::from_angle(sky.rotation_degrees.to_radians()),
            fog_falloff: fog.falloff,
            fog_start: fog.start,
            glass_body: frame.view.clear.map_or(0.0, |clear| GLASS_BODY * (1.0 - clear.0.w)),
            sun_disc: sky.panorama.is_none().into(),
        };
        let bindings = vec![
            ("sky", recorder.uniform(("sky", 0), &uniform)),
            ("panorama", environment.panorama.clone()),
            ("panorama_sampler", recorder.gpu().sampler(AROUND)),
            ("reflections", environment.reflections.clone()),
            ("sky_chances", environment.chances.clone()),
            ("split_sum", self.split_sum.clone()),
        ];
        self.kept.push(environment);
        self.kept.drain(..self.kept.len().saturating_sub(KEPT_SKIES));
        SkyLighting { bindings, values: uniform, lights }
    }
}

impl Environment {
    fn is_of(&self, sky: &Sky) -> bool {
        let same_source =
            self.source.as_ref().map(Weak::as_ptr) == sky.panorama.as_ref().map(Arc::as_ptr);
        same_source && self.colors == [sky.zenith, sky.horizon, sky.ground]
    }

    fn new(recorder: &mut Recorder, sky: &Sky) -> Self {
        let gpu = recorder.gpu();
        let levels = panorama::levels(sky);
        let [width, height] = levels[0].size;
        let texture = gpu.texture(
            "panorama",
            [width, height, 1],
            levels.len() as u32,
            Target::COLOR,
            Usage::empty(),
        );
        for (mip, level) in (0..).zip(&levels) {
            let half = |pixel: &Vec4| pixel.min(Vec4::splat(6e4)).to_array().map(f16::from_f32);
            gpu.write_texture(
                &texture,
                mip,
                0,
                bytemuck::cast_slice(&level.pixels.iter().map(half).collect::<Vec<_>>()),
            );
        }
        let panorama = view_of(&texture, Dimension::D2, None);

        let cube = reflections_of(recorder, &panorama);
        let ([width, height], so_far) = panorama::chances(&levels);
        let chances =
            gpu.texture("sky chances", [width, height, 1], 1, Format::R32Float, Usage::empty());
        gpu.write_texture(&chances, 0, 0, bytemuck::cast_slice(&so_far));
        let patches = panorama::patches(&levels);
        Self {
            chances: view_of(&chances, Dimension::D2, None),
            lights: sky_lights::find(&patches),
            dim_harmonics: panorama::harmonics(&patches, |patch| patch.light - patch.bright),
            colors: [sky.zenith, sky.horizon, sky.ground],
            source: sky.panorama.as_ref().map(Arc::downgrade),
            panorama,
            reflections: view_of(&cube, Dimension::Cube, None),
            bytes: bytes_of(&texture) + bytes_of(&cube) + bytes_of(&chances),
            harmonics: panorama::harmonics(&patches, |patch| patch.light),
        }
    }
}

/// A cube map with one level for each roughness.
fn reflections_of(recorder: &mut Recorder, panorama: &Resource) -> wgpu::Texture {
    let gpu = recorder.gpu();
    let size = [CUBE_SIDE, CUBE_SIDE, 6];
    let new_cube = |usage| gpu.texture("reflections", size, CUBE_LEVELS, Target::COLOR, usage);
    let filtered = new_cube(Usage::STORAGE_BINDING);
    let mut pass = recorder.compute("sky filtering", "environment");
    for level in 0..CUBE_LEVELS {
        let bindings = vec![
            ("panorama", panorama.clone()),
            ("panorama_sampler", gpu.sampler(AROUND)),
            ("destination", view_of(&filtered, Dimension::D2Array, Some(level))),
        ];
        let groups = (CUBE_SIDE >> level).div_ceil(8);
        pass.dispatch(Program::compute("main"), &[&bindings], [groups, groups, 6]);
    }
    drop(pass);
    // SwiftShader shows noise along the edges of a cube that a shader wrote, and not of a copy.
    let cube = new_cube(Usage::empty());
    for mip_level in 0..CUBE_LEVELS {
        let [from, to] = [&filtered, &cube]
            .map(|texture| wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() });
        recorder.encoder.copy_texture_to_texture(from, to, stored_size(&cube, mip_level));
    }
    cube
}

/// The clear colour as light, or where that is transparent, a pale card under the sky's `mean`.
fn backlight(frame: &Frame, mean: Vec3) -> Vec3 {
    let white = frame.settings.tone_map.exposure.max(1e-6).recip();
    let unknown = (mean * 1.5).min(Vec3::splat(white));
    frame.view.clear.map_or(unknown, |clear| unknown.lerp(clear.rgb() * white, clear.0.w))
}

fn view_of(texture: &wgpu::Texture, dimension: Dimension, only_level: Option<u32>) -> Resource {
    Resource::Texture(texture.create_view(&wgpu::TextureViewDescriptor {
        label: Some("environment"),
        dimension: Some(dimension),
        base_mip_level: only_level.unwrap_or(0),
        mip_level_count: only_level.map(|_| 1),
        ..Default::default()
    }))
}
