//! Everything that is only there to be looked at: parapets, clutter, terraces of towers and mist.

use std::ops::Range;

use circuitmind_sim::Room;
use ferrite::Color;
use ferrite::scene::Particle;
use glam::{Mat4, Vec3, vec3};

use super::cladding::BACK_Z;
use super::look::{Landmark, Look, Mist, Row, Sunbeams, Terrace};
use super::motion::AXLE;
use super::plan::Plan;
use super::terrain::Floor;
use super::{FINE, PAINTED_LIGHT, TRUE_LIGHT, lamp};

/// About how far the camera stands from the lane, and how far to each side an ultra-wide one sees
/// for each metre.
const CAMERA_DISTANCE: f32 = 24.0;
const SIDEWAYS_REACH: f32 = 0.65;
/// The height of a room whose floor the stage files are composed for.
const USUAL_HEIGHT: f32 = 14.0;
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
    let first = plan.placements.len();
    for each in &look.terraces {
        terrace(plan, room, each);
    }
    if let Some(look) = &look.landmark {
        landmark(plan, room, look, has_boss, first);
    }
    for &Mist { color, depth, height: [low, high] } in &look.mists {
        let span = in_view(room, depth);
        if let Some(mist) = plan.garnish("mist", vec3(span.start, high, -depth)) {
            let size = vec3(span.end - span.start, high - low, 1.0);
            // High has lit fog, and any blended mesh would wake its transparency passes.
            mist.scale(size).tint(color).shadows(false).layers = PAINTED_LIGHT;
        }
    }
    if let Some(beams) = &look.sunbeams {
        sunbeams(plan, room, look.sun.direction, beams);
        if beams.scattering.is_some() {
            rafters(plan, room, look.sun.direction);
        }
    }
}

/// All that any camera in the room sees across, at a depth.
fn in_view(room: &Room, depth: f32) -> Range<f32> {
    let reach = (CAMERA_DISTANCE + depth) * SIDEWAYS_REACH;
    -reach..room.size.x + reach
}

fn terrace(plan: &mut Plan, room: &Room, terrace: &Terrace) {
    let first = plan.placements.len();
    // What stands on a gallery is seen only from above; a bay reaches down to the one below.
    let top = room.size.y + if terrace.galleries { -1.0 } else { USUAL_HEIGHT };
    let higher = |height: &f32| terrace.rise.map(|rise| height + rise).filter(|next| *next < top);
    for (storey, height) in std::iter::successors(Some(terrace.height), higher).enumerate() {
        for props in &terrace.rows {
            let mut span = in_view(room, props.depth[1] + props.spacing[1]);
            if props.spacing[0] == props.spacing[1] {
                // The middle of the room looks between two pylons.
                let step = props.spacing[0];
                span.start += (room.size.x / 2.0 - span.start - step / 2.0) % step - step;
            }
            if storey > 0 && terrace.galleries {
                gallery(plan, props, span, height);
            } else {
                row(plan, props, span, height, |_| true);
            }
        }
    }
    if let Some(depth) = terrace.ground {
        ground(plan, terrace, depth, in_view(room, depth[1]));
    }
    for placement in &mut plan.placements[first..] {
        // What stands in front of the lane would put it in the dark.
        let casts_shadows = placement.casts_shadows && placement.transform.w_axis.z < 0.0;
        placement.tint(terrace.tint).fine(terrace.fine).shadows(casts_shadows);
    }
}

/// A row on a shelf, with fewer and smaller props than it has on the ground.
fn gallery(plan: &mut Plan, props: &Row, span: Range<f32>, height: f32) {
    let length = props.size[1].max(4.0);
    let depth = props.depth[0];
    for index in 0..((span.end - span.start) / length).ceil() as u32 {
        let start = vec3(span.start + index as f32 * length, height, -depth);
        let Some(shelf) = plan.garnish("gallery", start) else { return };
        shelf.scale(Vec3::splat(length)).shadows(false);
    }
    let props = Row {
        pieces: props.pieces.clone(),
        extras: props.extras.clone(),
        depth: [depth; 2],
        size: props.size.map(|size| size * 0.8),
        spacing: props.spacing.map(|metres| metres * 1.25),
        ..*props
    };
    row(plan, &props, span, height, |_| true);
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
    let count = ((width + 1.0) / 4.0).floor();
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
    first_of_terraces: usize,
) {
    let height = height + 0.3 * (room.size.y - USUAL_HEIGHT).max(0.0);
    let aside = plan.between([0.15, 0.3]) * depth * plan.pick(&[-1.0, 1.0]);
    let offset =
        if has_boss { vec3(0.0, height, -0.7 * depth) } else { vec3(aside, height, -depth) };
    let axle = Vec3::X * room.size.x / 2.0 + offset;
    let terraces = plan.placements.split_off(first_of_terraces);
    plan.placements.extend(terraces.into_iter().filter(|other| {
        let place = other.transform.w_axis.truncate();
        let apart = (place - axle).abs();
        let pokes_through = apart.x < 0.6 * size && apart.z < 0.45 * size;
        // As seen from the middle of the room.
        let nearness = (CAMERA_DISTANCE - place.z) / (CAMERA_DISTANCE - axle.z);
        let off_line = place.x - room.size.x / 2.0 - offset.x * nearness;
        let hides_it = place.z < BACK_Z
            && nearness < 1.0
            && off_line.abs() < 0.5 * size * nearness
            && place.y < axle.y + 0.3 * size;
        let is_prop =
            !["ground", "louvre", "gallery", "bay-"].iter().any(|it| other.piece.starts_with(it));
        !(is_prop && (pokes_through || hides_it))
    }));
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
    let mut pieces: Vec<_> = row.pieces.iter().collect();
    for (index, extra) in row.extras.iter().filter(|extra| plan.has(extra)).enumerate() {
        pieces.insert((3 * index + 1).min(pieces.len()), extra);
    }
    let first = plan.between([0.0, pieces.len() as f32]) as usize;
    let is_even = row.spacing[0] == row.spacing[1];
    let mut x = span.start + if is_even { 0.0 } else { plan.between([0.8, row.spacing[0]]) };
    for piece in pieces.iter().cycle().skip(first) {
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
