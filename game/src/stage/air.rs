//! What drifts in the air of a room.

use std::f32::consts::PI;

use ferrite::scene::{Particle, Scene};
use glam::{Vec2, Vec3, vec3};

use super::FINE;
use super::look::Motes;

/// The metres of the lane that are kept full of motes: more than any camera sees.
const LANE_IN_VIEW: Vec2 = Vec2::new(36.0, 16.0);

/// Each mote's place is a function of the clock, wrapped round a box that follows the player and
/// holds all that can be seen at its depth.
pub fn scatter_motes(scene: &mut Scene, motes: &Motes, player: Vec2) {
    let [near, far] = motes.depth;
    let margin = 6.0 + 0.5 * far.max(0.0);
    let extent = (LANE_IN_VIEW + Vec2::new(2.0, 0.5) * margin).extend((far - near).max(0.1));
    let corner = vec3(player.x - extent.x / 2.0, player.y - 4.0 - 0.4 * margin, -far);
    for index in (0..motes.count).map(f32::from) {
        // Roberts' R3 sequence spreads points evenly with no visible pattern.
        let start = (vec3(0.819_172_5, 0.671_043_6, 0.549_700_5) * index).fract();
        let time = scene.time();
        let weight = 0.6 + (index * 0.618).fract() * 0.8;
        let drift = motes.velocity * time * weight + Vec3::X * (time * weight + index).sin() * 0.4;
        let along = (start + (drift - corner) / extent).fract_gl();
        let color = (motes.color * 3.0).with_alpha(motes.color.0.w * (along.y * PI).sin());
        let mut mote = Particle::new(corner + along * extent, motes.size * weight, color, 0.0);
        mote.velocity = motes.velocity;
        mote.stretch = motes.stretch;
        mote.layers = FINE;
        scene.particles.add(mote);
    }
}
