//! Everything that is only there to be looked at: clutter, terraces of towers, and the vents that
//! stripe the sun.

use std::ops::Range;

use circuitmind_sim::Room;
use ferrite::Color;
use ferrite::scene::Particle;
use glam::{Mat4, Vec3, vec3};

use super::look::{Landmark, Look, Row, Sunbeams, Terrace};
use super::plan::Plan;
use super::terrain::{BACK_Z, Floor};
use super::{AXLE, FINE, PAINTED_LIGHT, TRUE_LIGHT, lamp};

/// About how far the camera stands from the lane, and how far to each side an ultra-wide one sees
/// for each metre.
const CAMERA_DISTANCE: f32 = 24.0;
const SIDEWAYS_REACH: f32 = 0.65;
/// Behind any camera.
const LOUVRE_Z: f32 = 45.0;
/// Above any camera's view.
const RAFTER_HEIGHT: f32 = 32.0;

pub fn dress(plan: &mut Plan, room: &Room, floors: &[Floor], look: &Look, has_boss: bool) {
    let is_clear = |x: f32, y: f32| {
        room.doors
            .iter()
            .chain([&room.pedestal])
            .all(|spot| spot.distance(circuitmind_sim::vec2(x, y)) > 2.2)
    };
    for &Floor { ref span, height } in floors {
        let span = span.start as f32..span.end as f32 - 0.8;
        let height = height as f32;
        row(plan, &look.clutter, span, height, |x| is_clear(x, height));
    }
    for floor in floors.iter() {
        parapet(plan, floor, look.lamps);
    }
    for terrace in &look.terraces {
        let span = |depth: f32| {
            let reach = (CAMERA_DISTANCE + depth) * SIDEWAYS_REACH;
            -reach..room.size.x + reach
        };
        let first = plan.placements.len();
        for props in &terrace.rows {
            row(plan, props, span(props.depth[1] + props.spacing[1]), terrace.height, |_| true);
        }
        if let Some(depth) = terrace.ground {
            ground(plan, terrace, depth, span(depth[1]));
        }
        for placement in &mut plan.placements[first..] {
            // What stands in front of the lane would put it in the dark.
            let casts_shadows = placement.casts_shadows && placement.transform.w_axis.z < 0.0;
            placement.tint(terrace.tint).fine(terrace.fine).shadows(casts_shadows);
        }
    }
    if let Some(look) = &look.landmark {
        landmark(plan, room, look, has_boss);
    }
    louvres(plan, room, look.sun.direction);
    if let Some(beams) = &look.sunbeams {
        sunbeams(plan, room, look.sun.direction, beams);
        if beams.scattering.is_some() {
            rafters(plan, room, look.sun.direction);
        }
    }
}

/// A wall behind a floor: it backs whoever stands there, and shows their shadows and the marks of
/// the fight.
fn parapet(plan: &mut Plan, Floor { span, height }: &Floor, lamps: Color) {
    const LENGTHS: [&str; 7] = [
        "parapet-a",
        "parapet-lamp",
        "parapet-b",
        "railing",
        "parapet-b",
        "parapet-vent",
        "parapet-a",
    ];
    let width = span.len() as f32;
    let first = plan.between([0.0, 7.0]) as usize;
    let count = (width / 4.0).round().max(1.0);
    for (index, piece) in LENGTHS.into_iter().cycle().skip(first).take(count as usize).enumerate() {
        let piece = if count < 3.0 { "railing" } else { piece };
        let foot = vec3(span.start as f32 + index as f32 * width / count, *height as f32, BACK_Z);
        plan.place(piece, foot).scale(vec3(width / count / 4.0, 1.0, 1.0));
        if piece == "parapet-lamp" {
            plan.lights.push(lamp(foot + vec3(width / count / 2.0, 2.3, 1.1), lamps, 9.0, 6.0));
        }
    }
}

fn landmark(
    plan: &mut Plan,
    room: &Room,
    &Landmark { height, depth, size, glow }: &Landmark,
    has_boss: bool,
) {
    let aside = plan.between([0.15, 0.3]) * depth * plan.pick(&[-1.0, 1.0]);
    let offset =
        if has_boss { vec3(0.0, height + 2.0, -0.6 * depth) } else { vec3(aside, height, -depth) };
    let axle = Vec3::X * room.size.x / 2.0 + offset;
    // Nothing stands so near that it would poke through it.
    plan.placements.retain(|other| {
        let apart = (other.transform.w_axis.truncate() - axle).abs();
        other.piece == "ground" || apart.x > 0.6 * size || apart.z > 0.45 * size
    });
    plan.place("landmark", axle - AXLE * size).scale(Vec3::splat(size)).shadows(false);
    let mut halo = Particle::new(axle + Vec3::Z * 0.15 * size, 2.6 * size, glow, 0.0);
    halo.layers = FINE;
    plan.glows.push(halo);
}

fn sunbeams(plan: &mut Plan, room: &Room, sunlight: Vec3, beams: &Sunbeams) {
    let layers = if beams.scattering.is_some() { PAINTED_LIGHT } else { FINE };
    let slope = (sunlight.x / sunlight.y).clamp(-0.8, 0.8);
    let mut x = -15.0;
    while x < room.size.x + 15.0 {
        let foot = vec3(x, -4.0, -plan.between([8.0, 30.0]));
        let width = plan.between([2.0, 6.0]);
        let size = vec3(width, room.size.y + 10.0, 1.0);
        let beam =
            plan.place("shaft", foot).slant(slope).scale(size).tint(beams.color).shadows(false);
        beam.layers = layers;
        x += plan.between([5.0, 13.0]);
    }
}

/// Slats high over the towers, which cut the lit fog into beams. They too are never seen.
fn rafters(plan: &mut Plan, room: &Room, sunlight: Vec3) {
    if sunlight.normalize_or_zero().y > -0.1 {
        return;
    }
    let offset = sunlight * RAFTER_HEIGHT / sunlight.y;
    let mut x = -40.0;
    while x < room.size.x + 40.0 {
        let width = plan.between([4.0, 8.0]);
        let rafter = plan.place("louvre", vec3(x, room.size.y * 0.6, BACK_Z) + offset);
        rafter.transform *= Mat4::from_rotation_x(std::f32::consts::FRAC_PI_2);
        rafter.scale(vec3(width, 50.0, 1.0)).layers = TRUE_LIGHT;
        x += width + plan.between([2.0, 4.5]);
    }
}

fn row(plan: &mut Plan, row: &Row, span: Range<f32>, height: f32, is_clear: impl Fn(f32) -> bool) {
    // Dealing the pieces in turn keeps any two alike apart.
    let first = plan.between([0.0, row.pieces.len() as f32]) as usize;
    let mut x = span.start + plan.between([0.8, row.spacing[0]]);
    for piece in row.pieces.iter().cycle().skip(first) {
        if x > span.end {
            break;
        }
        let depth = plan.between(row.depth);
        let size = plan.between(row.size);
        let turn = plan.between([-row.turn, row.turn]);
        if is_clear(x) {
            plan.place(piece, vec3(x, height, -depth)).turn(turn).scale(Vec3::splat(size));
        }
        x += plan.between(row.spacing);
    }
}

/// Tiles of board, each twice as wide as the terrace is deep, on a dark footing.
fn ground(
    plan: &mut Plan,
    &Terrace { height, .. }: &Terrace,
    [near, far]: [f32; 2],
    span: Range<f32>,
) {
    let deep = far - near;
    let middle = -(near + far) / 2.0;
    for tile in 0..((span.end - span.start) / (deep * 2.0)).ceil() as u32 {
        let position = vec3(span.start + deep * (tile * 2 + 1) as f32, height, middle);
        plan.place("ground", position)
            .turn(180.0 * tile as f32)
            .scale(Vec3::splat(deep / 4.0))
            .shadows(false);
    }
    plan.place("louvre", vec3(span.start, height, -near))
        .scale(vec3(span.end - span.start, 20.0, 1.0))
        .shadows(false);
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
