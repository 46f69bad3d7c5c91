//! Finds the lamps in view, and which of them reach each cell of a grid over the view.

use glam::Vec3;

use super::Frame;
use super::camera::Viewpoint;
use super::shadow_atlas::ShadowAtlas;
use crate::gpu::{Program, Recorder, gpu_inputs, gpu_struct};
use crate::scene::Light;

/// Across, down and deep, as in the shader.
const CLUSTERS: [u32; 3] = [24, 14, 24];
/// Past this many in one view, the furthest are left out.
const MOST_LAMPS: usize = 8192;

gpu_struct!(Lamp {
    position: Vec3,
    range: f32,
    color: Vec3,
    cone_scale: f32,
    direction: Vec3,
    cone_offset: f32,
    radius: f32,
    shadow_strength: f32,
    first_tile: u32,
    tile_count: u32,
});

gpu_struct!(ClusterUniform {
    lamp_count: u32,
    words: u32,
    slice_scale: f32,
    slice_offset: f32,
    culling: u32
});

gpu_inputs!(Lamps { clusters, lamps, cluster_masks });

pub(crate) fn run(
    recorder: &mut Recorder,
    frame: &Frame,
    viewpoint: &Viewpoint,
    atlas: &ShadowAtlas,
) -> Lamps {
    let camera = &frame.view.camera;
    let frustum = frame.frustum();
    let lights =
        frame.lights().filter(|(_, light)| frustum.touches_sphere(light.position, light.range));
    let mut lamps: Vec<_> =
        lights.map(|(id, light)| atlas.shadowed(id, lamp(light, camera.position))).collect();
    if lamps.len() > MOST_LAMPS {
        lamps.sort_by(|a, b| a.position.length_squared().total_cmp(&b.position.length_squared()));
        lamps.truncate(MOST_LAMPS);
    }

    // Slices span only the distances that lamps reach.
    let reaches = lamps.iter().map(|lamp| {
        [-1.0, 1.0].map(|side| lamp.position.dot(camera.forward()) + side * lamp.range)
    });
    let [near, far] =
        reaches.fold([f32::MAX, 0.0], |[near, far], [from, to]| [near.min(from), to.max(far)]);
    let near = near.min(far).max(camera.near).max(1e-6);
    let slice_scale = CLUSTERS[2] as f32 / (far / near).max(1.1).log2();
    let uniform = ClusterUniform {
        lamp_count: lamps.len() as u32,
        words: lamps.len().div_ceil(32) as u32,
        slice_scale,
        slice_offset: -near.log2() * slice_scale,
        culling: frame.settings.light_clusters.into(),
    };

    let cluster_count: u32 = CLUSTERS.iter().product();
    // Room to spare, so that a few lamps coming into view allocate nothing.
    let room = frame.scene.lights.len().clamp(64, MOST_LAMPS);
    let masks = recorder.scratch(
        "cluster masks",
        cluster_count as usize * room.div_ceil(32) * 4,
        wgpu::BufferUsages::empty(),
    );
    let clustered = Lamps {
        clusters: recorder.uniform(("clusters", 0), &uniform),
        lamps: (&recorder.list("lamps", &lamps, room)).into(),
        cluster_masks: (&masks).into(),
    };
    if uniform.words > 0 {
        let groups = [cluster_count / 64, uniform.words, 1];
        let mut pass = recorder.compute("light clusters", "clusters");
        pass.dispatch(
            Program::compute("main"),
            &[viewpoint, &clustered, &("masks", &masks)],
            groups,
        );
    }
    clustered
}

/// Relative to `origin`, and with no shadow.
pub(super) fn lamp(light: &Light, origin: Vec3) -> Lamp {
    let (direction, cone_scale, cone_offset) = light.spot.map_or((Vec3::ZERO, 0.0, 1.0), |spot| {
        // KHR_lights_punctual.
        let [inner, outer] =
            [spot.inner_degrees, spot.outer_degrees].map(|degrees| degrees.to_radians().cos());
        let scale = 1.0 / (inner - outer).max(1e-3);
        (spot.direction.normalize_or(Vec3::NEG_Y), scale, -outer * scale)
    });
    let color = light.color.rgb() * light.intensity;
    Lamp {
        position: light.position - origin,
        range: light.range,
        color,
        cone_scale,
        direction,
        cone_offset,
        radius: light.radius.max(0.0),
        ..Default::default()
    }
}
