//! Fills Bevy's world with a resolved scene, in units that give the same picture.

use std::f32::consts::PI;

use anyhow::Result;
use bevy::anti_alias::{fxaa::Fxaa, taa::TemporalAntiAliasing};
use bevy::camera::{Exposure, Hdr, RenderTarget};
use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::cluster::{ClusterConfig, GlobalClusterSettings};
use bevy::light::{CascadeShadowConfig, DirectionalLightShadowMap, ShadowFilteringMethod};
use bevy::pbr::{DefaultOpaqueRendererMethod, ScreenSpaceAmbientOcclusion};
use bevy::post_process::bloom::{Bloom, BloomPrefilter};
use bevy::prelude::*;
use bevy::render::occlusion_culling::OcclusionCulling;
use bevy::render::render_resource::TextureFormat;

use crate::mode::{Mode, Switch};
use crate::motion::{self, Orbit};
use crate::resolved::{Rgb, Scene, Settings};
use crate::{decals, instances, sky};

/// Clustered decals need binding arrays, which some adapters lack.
pub fn can_draw_decals(world: &World) -> bool {
    world.resource::<GlobalClusterSettings>().clustered_decals_are_usable
}

/// Returns the camera's target.
pub fn populate(
    world: &mut World,
    scene: &Scene,
    mode: &Mode,
    is_software: bool,
) -> Result<Handle<Image>> {
    if mode.contains(&Switch::Deferred) {
        world.insert_resource(DefaultOpaqueRendererMethod::deferred());
    }
    if mode.contains(&Switch::CpuClustering) {
        world.resource_mut::<GlobalClusterSettings>().gpu_clustering = None;
    }
    if scene.settings.decals && can_draw_decals(world) {
        decals::spawn(world, scene)?;
    }
    // Ferrite does without it there too.
    let anisotropy = if is_software { 1 } else { scene.settings.anisotropy };
    instances::spawn(world, scene, mode, anisotropy)?;
    spawn_sun(world, scene);
    for light in &scene.lights {
        // Bevy takes lumens, and Ferrite's intensity is in candela.
        let point = PointLight {
            color: color(light.color),
            intensity: light.intensity * 4.0 * PI,
            range: light.range,
            ..default()
        };
        motion::place(
            world.spawn(point),
            Transform::from_translation(light.position.into()),
            &light.motion,
        );
    }
    Ok(spawn_camera(world, scene, mode))
}

fn color([red, green, blue]: Rgb) -> Color {
    Color::linear_rgb(red, green, blue)
}

fn spawn_sun(
    world: &mut World,
    Scene { sun, settings: Settings { shadows, .. }, camera, .. }: &Scene,
) {
    let near = camera.near;
    let far = sun.shadow_distance;
    // Ferrite's splits: four fifths of the way from even to logarithmic.
    let split = |index: u32| {
        let share = index as f32 / shadows.cascades as f32;
        near.lerp(far, share).lerp(near * (far / near).powf(share), 0.8)
    };
    world.insert_resource(GlobalAmbientLight::NONE);
    world.insert_resource(DirectionalLightShadowMap { size: shadows.resolution });
    world.spawn((
        DirectionalLight {
            color: color(sun.color),
            illuminance: sun.intensity,
            shadow_maps_enabled: shadows.enabled,
            ..default()
        },
        CascadeShadowConfig {
            bounds: (1..=shadows.cascades).map(split).collect(),
            overlap_proportion: 0.15,
            minimum_distance: near,
        },
        Transform::default().looking_to(Vec3::from(sun.direction), Vec3::Y),
    ));
}

fn spawn_camera(world: &mut World, scene: &Scene, mode: &Mode) -> Handle<Image> {
    let [width, height] = scene.size;
    let target = world.add_asset(Image::new_target_texture(
        width,
        height,
        TextureFormat::Rgba8UnormSrgb,
        None,
    ));
    let sky = sky::components(&scene.sky, &mut world.resource_mut());
    let lens = PerspectiveProjection {
        fov: scene.camera.fov_degrees.to_radians(),
        near: scene.camera.near,
        ..default()
    };
    let total = if mode.contains(&Switch::FineClusters) { 32_768 } else { 4096 };
    let mut camera = world.spawn((
        Camera3d::default(),
        RenderTarget::from(target.clone()),
        Projection::from(lens),
        Orbit(scene.camera.clone()),
        // Resizing only serves a limit that storage buffers do not have, and coarser clusters shade
        // more slowly.
        ClusterConfig::FixedZ { total, z_slices: 24, z_config: default(), dynamic_resizing: false },
        (Hdr, Msaa::Off, DebandDither::Disabled),
        sky,
    ));
    if [Switch::DepthPrepass, Switch::OcclusionCulling, Switch::Deferred]
        .iter()
        .any(|switch| mode.contains(switch))
    {
        camera.insert(DepthPrepass);
    }
    if mode.contains(&Switch::Deferred) {
        camera.insert(DeferredPrepass);
    } else if mode.contains(&Switch::OcclusionCulling) {
        camera.insert(OcclusionCulling);
    }
    add_effects(&mut camera, &scene.settings);
    target
}

fn add_effects(camera: &mut EntityWorldMut, settings: &Settings) {
    let Settings { tone_map, bloom, shadows, .. } = settings;
    camera.insert((
        // Bevy multiplies light by 2^-EV100 / 1.2.
        Exposure { ev100: -(1.2 * tone_map.exposure).log2() },
        match (tone_map.enabled, tone_map.curve.as_str()) {
            (false, _) => Tonemapping::None,
            (_, "neutral") => Tonemapping::KhronosPbrNeutral,
            _ => Tonemapping::AcesFitted,
        },
        // Bevy has one tap or nine. It gets the cheaper unless Ferrite takes nine or more.
        if shadows.filter_taps < 3 {
            ShadowFilteringMethod::Hardware2x2
        } else {
            ShadowFilteringMethod::Gaussian
        },
    ));
    if bloom.enabled {
        let prefilter = BloomPrefilter { threshold: bloom.threshold, threshold_softness: 0.5 };
        camera.insert(Bloom { intensity: bloom.strength / 4.0, prefilter, ..Bloom::OLD_SCHOOL });
    }
    if settings.ambient_occlusion.enabled {
        camera.insert(ScreenSpaceAmbientOcclusion::default());
    }
    match settings.anti_aliasing.as_str() {
        "fxaa" => _ = camera.insert(Fxaa::default()),
        "taa" => _ = camera.insert(TemporalAntiAliasing::default()),
        _ => {}
    }
}
