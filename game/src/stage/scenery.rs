//! Everything that is only there to be looked at: clutter, terraces of towers, and the vents that stripe the sun.

use std::f32::consts::PI;
use std::ops::Range;

use circuitmind_sim::Room;
use ferrite::Color;
use ferrite::scene::{Particle, Scene};
use glam::{Vec2, Vec3, vec2, vec3};

use super::look::{Look, Motes, Row, Sunbeams, Terrace};
use super::plan::Plan;
use super::terrain::Floor;

/// About how far the camera stands from the lane, and how far to each side an ultra-wide one sees for each metre.
const CAMERA_DISTANCE: f32 = 24.0;
const SIDEWAYS_REACH: f32 = 0.65;
/// Behind any camera.
const LOUVRE_Z: f32 = 45.0;

pub fn dress(plan: &mut Plan, room: &Room, floors: &[Floor], look: &Look) {
    let is_clear = |x: f32, y: f32| {
        room.doors.iter().chain([&room.pedestal]).all(|spot| spot.distance(circuitmind_sim::vec2(x, y)) > 2.2)
    };
    for &Floor { ref span, height } in floors {
        let (span, height) = (span.start as f32..span.end as f32 - 0.8, height as f32);
        row(plan, &look.clutter, span, height, Color::WHITE, |x| is_clear(x, height));
    }
    for terrace in &look.terraces {
        let reach = (CAMERA_DISTANCE + terrace.depth[1]) * SIDEWAYS_REACH;
        let span = -reach..room.size.x + reach;
        ground(plan, terrace, span.clone());
        for props in &terrace.rows {
            row(plan, props, span.clone(), terrace.height, terrace.tint, |_| true);
        }
    }
    louvres(plan, room, look.sun.direction);
    if let Some(Sunbeams { color }) = look.sunbeams {
        sunbeams(plan, room, look.sun.direction, color);
    }
}

fn sunbeams(plan: &mut Plan, room: &Room, sunlight: Vec3, color: Color) {
    let slope = (sunlight.x / sunlight.y).clamp(-0.8, 0.8);
    let mut x = -15.0;
    while x < room.size.x + 15.0 {
        let (foot, width) = (vec3(x, -4.0, -plan.between([8.0, 30.0])), plan.between([2.0, 6.0]));
        plan.place("shaft", foot).slant(slope).scale(vec3(width, room.size.y + 10.0, 1.0)).tint(color).shadows(false);
        x += plan.between([5.0, 13.0]);
    }
}

/// Each mote's place is a function of the clock, wrapped round a box behind the room.
pub fn scatter_motes(scene: &mut Scene, motes: &Motes, room_size: Vec2) {
    let (corner, extent) = (vec3(-8.0, -2.0, -14.0), (room_size + vec2(16.0, 6.0)).extend(11.0));
    for index in (0..motes.count).map(f32::from) {
        // Roberts' R3 sequence spreads points evenly with no visible pattern.
        let start = (vec3(0.819_172_5, 0.671_043_6, 0.549_700_5) * index).fract();
        let (time, weight) = (scene.time(), 0.6 + (index * 0.618).fract() * 0.8);
        let drift = motes.velocity * time * weight + Vec3::X * (time * weight + index).sin() * 0.4;
        let along = (start + drift / extent).fract_gl();
        let color = (motes.color * 2.0).with_alpha(motes.color.0.w * (along.y * PI).sin());
        scene.particles.add(Particle::new(corner + along * extent, motes.size * weight, color, 0.0));
    }
}

fn row(plan: &mut Plan, row: &Row, span: Range<f32>, height: f32, tint: Color, is_clear: impl Fn(f32) -> bool) {
    // Dealing the pieces in turn keeps any two alike apart.
    let first = plan.between([0.0, row.pieces.len() as f32]) as usize;
    let mut x = span.start + plan.between([0.8, row.spacing[0]]);
    for piece in row.pieces.iter().cycle().skip(first) {
        if x > span.end {
            break;
        }
        let (depth, size, turn) = (plan.between(row.depth), plan.between(row.size), plan.between([-25.0, 25.0]));
        if is_clear(x) {
            plan.place(piece, vec3(x, height, -depth)).turn(turn).scale(Vec3::splat(size)).tint(tint);
        }
        x += plan.between(row.spacing);
    }
}

/// Tiles of board, each twice as wide as the terrace is deep, on a dark footing.
fn ground(plan: &mut Plan, &Terrace { height, depth: [near, far], tint, .. }: &Terrace, span: Range<f32>) {
    let (deep, middle) = (far - near, -(near + far) / 2.0);
    for tile in 0..((span.end - span.start) / (deep * 2.0)).ceil() as u32 {
        let position = vec3(span.start + deep * (tile * 2 + 1) as f32, height, middle);
        plan.place("ground", position)
            .turn(180.0 * tile as f32)
            .scale(Vec3::splat(deep / 4.0))
            .tint(tint)
            .shadows(false);
    }
    plan.place("louvre", vec3(span.start, height, -near)).scale(vec3(span.end - span.start, 20.0, 1.0)).shadows(false);
}

/// Groups of slats between the sun and the lane. They are never seen: only their long shadows are.
fn louvres(plan: &mut Plan, room: &Room, sunlight: Vec3) {
    if sunlight.normalize_or_zero().z > -0.1 {
        return;
    }
    let offset = sunlight * LOUVRE_Z / sunlight.z;
    let mut x = plan.between([6.0, 10.0]);
    while x < room.size.x {
        for slat in 0..4 {
            let top = vec3(x + slat as f32 * 1.3, room.size.y, 0.0);
            plan.place("louvre", top + offset).scale(vec3(0.5, room.size.y + 4.0, 1.0));
        }
        x += plan.between([14.0, 19.0]);
    }
}
