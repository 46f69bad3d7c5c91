//! One-way platforms, and what holds them up.

use circuitmind_sim::{Rect, Room, vec2};
use glam::{Vec3, vec3};

use super::plan::Plan;
use super::terrain::Terrain;

/// How far behind and before the lane a platform reaches. It ends just past the toes of whoever
/// stands on it, so that it hides little of whoever passes through.
pub const PLATFORM_DEPTHS: [f32; 2] = [-1.3, 0.35];
/// A kit's platform reaches from -1.25 to 0.95, and is squeezed and set back to fit.
const SQUEEZE: Vec3 = vec3(1.0, 1.0, 0.75);
const SET_BACK: f32 = PLATFORM_DEPTHS[1] - 0.95 * SQUEEZE.z;
const POST_Z: f32 = -1.1;
/// A platform that is higher than this above anything has no legs.
const LONGEST_POST: i32 = 5;

/// Whether one of these platforms has a point just under its top.
pub fn covers(platforms: &[Rect], x: f32, top: f32) -> bool {
    platforms.iter().any(|it| it.max.y == top && (it.min.x..it.max.x).contains(&x))
}

/// The room's platforms, less the parts that come and go.
fn fixed(room: &Room) -> Vec<Rect> {
    let mut fixed: Vec<Rect> = Vec::new();
    for &Rect { min, max } in &room.platforms {
        for x in (min.x as i32..max.x as i32).map(|x| x as f32) {
            match fixed.last_mut() {
                _ if covers(&room.shifting, x, max.y) => {}
                Some(last) if last.max == vec2(x, max.y) => last.max.x += 1.0,
                _ => fixed.push(Rect { min: vec2(x, min.y), max: vec2(x + 1.0, max.y) }),
            }
        }
    }
    fixed
}

pub fn place_fixed(plan: &mut Plan, room: &Room, terrain: &Terrain) {
    let fixed = fixed(room);
    for platform @ &Rect { min, max } in &fixed {
        let footing = |x: f32| {
            let bears = |&y: &i32| terrain.is_solid(x as i32, y - 1) || covers(&fixed, x, y as f32);
            let ground = (1..=LONGEST_POST).map(|drop| max.y as i32 - drop).find(bears)?;
            Some(vec3(x, ground as f32, POST_Z))
        };
        match footing(min.x + 0.5).zip(footing(max.x - 0.5)) {
            Some((left, right)) => {
                top(plan, platform);
                post(plan, left, min.y + 0.2);
                post(plan, right, min.y + 0.2);
            }
            None => hovering(plan, platform),
        }
    }
}

pub fn hovering(plan: &mut Plan, platform @ &Rect { min, max }: &Rect) {
    top(plan, platform);
    let width = max.x - min.x;
    let count = (width / 3.0).round().max(1.0);
    for index in 0..count as u32 {
        let x = min.x + width * (index as f32 + 0.5) / count;
        plan.garnish("lifter", vec3(x, max.y - 0.25, SET_BACK));
    }
}

fn top(plan: &mut Plan, &Rect { min, max }: &Rect) {
    for x in min.x as i32..max.x as i32 {
        plan.place("platform", vec3(x as f32, max.y, SET_BACK)).scale(SQUEEZE);
    }
    for end in [min.x + 0.1, max.x - 0.1] {
        plan.place("platform-end", vec3(end, max.y, SET_BACK)).scale(SQUEEZE);
    }
}

fn post(plan: &mut Plan, foot: Vec3, top: f32) {
    let count = (top - foot.y).round().max(1.0);
    let length = (top - foot.y) / count;
    for index in 0..count as u32 {
        plan.place("post", foot.with_y(top - index as f32 * length))
            .scale(Vec3::ONE.with_y(length));
    }
    plan.place("post-foot", foot);
}
