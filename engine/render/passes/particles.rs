//! Particles, as the forward pass draws them.

use std::ops::Range;

use glam::{Vec3, Vec4};

use super::Frame;
use crate::gpu::{Inputs, Program, Raster, RenderPass, gpu_struct};

gpu_struct!(ParticleRecord { color: Vec4, position: Vec3, radius: f32, streak: Vec3, shape: u32 });

/// Each as it is at the scene's time, relative to the camera.
pub(super) fn in_view(frame: &Frame) -> impl Iterator<Item = ParticleRecord> {
    let frustum = frame.frustum();
    let selected = frame
        .scene
        .particles
        .with_ages()
        .filter(|(particle, _)| particle.layers & frame.view.layers != 0);
    selected.filter_map(move |(particle, age)| {
        let through = if particle.lifetime > 0.0 { age / particle.lifetime } else { 0.0 };
        let (position, velocity) = particle.motion(age);
        let streak = velocity * particle.stretch;
        let radius = (particle.size[0] + (particle.size[1] - particle.size[0]) * through) / 2.0;
        let color = particle.color[0].0.lerp(particle.color[1].0, through);
        let seen = radius > 0.0
            && color.is_finite()
            && frustum.touches_sphere(position, radius + streak.length());
        // The streak trails behind.
        let position = position - streak / 2.0 - frame.view.camera.position;
        seen.then_some(ParticleRecord {
            color,
            position,
            radius,
            streak,
            shape: particle.shape as u32,
        })
    })
}

pub(super) fn draw(
    pass: &mut RenderPass,
    raster: Raster,
    among_glass: bool,
    inputs: Inputs,
    range: Range<u32>,
) {
    pass.set(
        "particles",
        Program::raster("vertex", raster).with("AMONG_GLASS", among_glass),
        inputs,
    );
    pass.draw_strips(4, range);
}
