//! Where the light on the ground comes from, as directions that each carry an equal share of it.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};

use crate::locker::blurred::Blurred;
use crate::locker::rig::direction;
use crate::locker::{Recipe, panoramas};

const DIRECTIONS: usize = 256;
/// Whatever the lights are, this many come from all over, and darken where the model touches.
const FROM_ALL_OVER: usize = 112;
/// Those are blocked only by what is this near over the ground, at most.
const CONTACT_REACH: f32 = 0.4;
/// The key looks this wide to the ground, which likes a softer shadow than the model does.
const KEY_DEGREES: f32 = 28.0;
/// A lower light is raised to this slope, or its shadow would run far out of the picture.
const LONGEST_SLANT: f32 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beam {
    /// How far it travels over the ground as it falls one metre.
    pub slant: Vec2,
    /// Nothing higher blocks it.
    pub ceiling: f32,
}

/// The fill, the rim and the soft boxes are there for the model alone.
pub fn beams(recipe: &Recipe, panorama: &Blurred) -> Vec<Beam> {
    let rig = &recipe.light;
    let level_from_view = recipe.view_from_level().inverse();
    let mut sources = Vec::new();
    for lamp in recipe.lamps.iter().chain([&rig.key_as_lamp(KEY_DEGREES)]) {
        let toward = level_from_view * direction(lamp.yaw, lamp.pitch);
        let power = lamp.light().element_sum() * f32::from(lamp.shadows) / DIRECTIONS as f32;
        let radius = (lamp.size.max(KEY_DEGREES / 2.0) / 2.0).to_radians();
        let (right, up) = toward.any_orthonormal_pair();
        let ray = |place: Vec2| (toward + (right * place.x + up * place.y) * radius).normalize();
        sources.extend(disc(DIRECTIONS).map(|place| Source::new(ray(place), power)));
    }
    let turn = Quat::from_rotation_y(rig.panorama_yaw.to_radians());
    let mean_solid_angle = TAU * TAU / 2.0 / panorama.pixels.len() as f32;
    for (index, light) in (0..).zip(&panorama.pixels).filter(|_| recipe.has_panorama()) {
        let toward = turn * panoramas::ray(index, panorama.size);
        let solid_angle = mean_solid_angle * toward.with_y(0.0).length();
        sources.push(Source::new(toward, light.element_sum() * rig.environment * solid_angle));
    }

    let slants = spread_over(&sources, DIRECTIONS - FROM_ALL_OVER);
    let all_over = disc(DIRECTIONS - slants.len()).zip(0_u16..).map(|(place, index)| {
        let slant = place / (1.0 - 0.95 * place.length_squared()).sqrt();
        // Their reaches differ, so that the darkening has no edge.
        let reach = CONTACT_REACH * (f32::from(index) * 0.754_878).fract().max(0.1);
        Beam { slant, ceiling: reach / slant.length() }
    });
    slants.into_iter().map(|slant| Beam { slant, ceiling: f32::INFINITY }).chain(all_over).collect()
}

struct Source {
    slant: Vec2,
    /// What it gives to level ground.
    power: f32,
}

impl Source {
    fn new(toward: Vec3, power: f32) -> Self {
        let slant = -Vec2::new(toward.x, toward.z) / toward.y.max(1e-3);
        Self { slant: slant.clamp_length_max(LONGEST_SLANT), power: power * toward.y.max(0.0) }
    }
}

/// Each source gets its share of `count`. In the dark there are none.
fn spread_over(sources: &[Source], count: usize) -> Vec<Vec2> {
    let total: f32 = sources.iter().map(|source| source.power).sum();
    if !total.is_normal() {
        return Vec::new();
    }
    // Those that share a source must not share an edge.
    let mut scatter = disc(count).collect::<Vec<_>>();
    scatter.sort_by(|a, b| (a.x * 997.0).sin().total_cmp(&(b.x * 997.0).sin()));
    let mut slants = Vec::new();
    let mut due = 0.5;
    for source in sources {
        due += source.power / total * count as f32;
        while slants.len() < count.min(due as usize) {
            slants.push(source.slant + scatter[slants.len()] * 0.12);
        }
    }
    slants
}

/// Points that cover the unit disc evenly, as a sunflower's seeds do.
fn disc(count: usize) -> impl Iterator<Item = Vec2> {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    (0..count).map(move |index| {
        let radius = ((index as f32 + 0.5) / count as f32).sqrt();
        Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * radius
    })
}
