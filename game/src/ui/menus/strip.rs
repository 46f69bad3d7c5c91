//! The mesh of one link of the tree: a strip, straight or bent around a centre.
//!
//! It is built in layout space about a pivot at its start, and only then moved and scaled, so its
//! ends stay on their nodes.
//! `v` is length and not a fraction, so energy travels at one speed along links of any length.

use std::f32::consts::{PI, TAU};

use egui::emath::TSTransform;
use egui::{Pos2, Vec2};

/// The longest step along a strip, in layout units. A swell is several steps long.
const STEP: f32 = 5.0;
const MOST_STEPS: f32 = 512.0;
/// The `u` of each vertex across the strip.
/// The inner two bound a bright core, and the outer two its glow.
pub const ACROSS: [f32; 4] = [0.0, 0.38, 0.62, 1.0];

pub struct Strip {
    pivot: Pos2,
    ribs: Vec<Rib>,
    /// The radius of the bend. A strip wider than this would fold over itself on the inside.
    room: f32,
}

struct Rib {
    /// From the pivot.
    middle: Vec2,
    /// Of unit length, and always on the same hand of the way ahead, which keeps the winding.
    side: Vec2,
    v: f32,
}

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Pos2,
    pub u: f32,
    pub v: f32,
}

/// The same turn, within (−π, π].
fn wrap(angle: f32) -> f32 {
    PI - (PI - angle).rem_euclid(TAU)
}

impl Strip {
    pub fn straight(from: Pos2, to: Pos2) -> Self {
        Self::along(from, to, from.distance(to), f32::INFINITY, |share| from.lerp(to, share))
    }

    /// The short way round `centre`.
    /// Ends at different radii give a spiral, and an end at the centre a straight line.
    pub fn arc(from: Pos2, to: Pos2, centre: Pos2) -> Self {
        let start = from - centre;
        let end = to - centre;
        let room = start.length().min(end.length());
        if room < 1e-3 {
            return Self::straight(from, to);
        }
        let span = wrap(end.angle() - start.angle());
        let length = from
            .distance(to)
            .max(span.abs() * start.length().max(end.length()))
            .max(span.abs() * 8.0 * STEP);
        Self::along(from, to, length, room, |share| {
            centre
                + Vec2::angled(start.angle() + span * share)
                    * egui::lerp(start.length()..=end.length(), share)
        })
    }

    /// `path` leads from 0 to 1, and `rough_length` decides in how many steps.
    fn along(
        from: Pos2,
        to: Pos2,
        rough_length: f32,
        room: f32,
        path: impl Fn(f32) -> Pos2,
    ) -> Self {
        let steps = (rough_length / STEP).ceil().clamp(1.0, MOST_STEPS);
        let inner = (1..steps as u32).map(|step| path(step as f32 / steps));
        let points: Vec<_> = [from].into_iter().chain(inner).chain([to]).collect();
        let mut v = 0.0;
        let rib = |index: usize| {
            let before = points[index.saturating_sub(1)];
            let after = points[(index + 1).min(points.len() - 1)];
            v += before.distance(points[index]);
            Rib { middle: points[index] - from, side: (after - before).normalized().rot90(), v }
        };
        Self { pivot: from, ribs: (0..points.len()).map(rib).collect(), room }
    }

    pub fn length(&self) -> f32 {
        self.ribs.last().map_or(0.0, |rib| rib.v)
    }

    /// Rib after rib. `width` is given `v`, and is in layout units.
    pub fn vertices(
        &self,
        screen_from_layout: TSTransform,
        width: impl Fn(f32) -> f32,
    ) -> impl Iterator<Item = Vertex> {
        self.ribs.iter().flat_map(move |rib| {
            let across = rib.side * width(rib.v).min(1.9 * self.room);
            let place =
                move |u: f32| screen_from_layout * (self.pivot + rib.middle + across * (u - 0.5));
            ACROSS.map(|u| Vertex { position: place(u), u, v: rib.v })
        })
    }

    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        let row = ACROSS.len() as u32;
        let corners =
            (0..(self.ribs.len() as u32 - 1) * row).filter(move |corner| corner % row < row - 1);
        corners.flat_map(move |corner| {
            [[corner, corner + 1, corner + row], [corner + 1, corner + row + 1, corner + row]]
        })
    }
}

#[cfg(test)]
mod tests {
    use egui::{pos2, vec2};

    use super::*;

    const CENTRE: Pos2 = pos2(30.0, -20.0);

    fn on_circle(degrees: f32, radius: f32) -> Pos2 {
        CENTRE + Vec2::angled(degrees.to_radians()) * radius
    }

    fn mesh(strip: &Strip) -> Vec<Vertex> {
        strip.vertices(TSTransform::IDENTITY, |_| 6.0).collect()
    }

    /// Twice the signed area of each triangle.
    fn areas(strip: &Strip) -> Vec<f32> {
        let vertices = mesh(strip);
        let corners = strip
            .triangles()
            .map(|triangle| triangle.map(|index| vertices[index as usize].position));
        corners.map(|[a, b, c]| (b - a).x * (c - a).y - (b - a).y * (c - a).x).collect()
    }

    #[test]
    fn an_arc_takes_the_short_way_either_side_of_half_a_turn_in_both_directions() {
        // From, to, the angle of its middle, and its span.
        let cases: [[f32; 4]; 6] = [
            [170.0, -170.0, 180.0, 20.0],
            [-10.0, 10.0, 0.0, 20.0],
            [0.0, 179.0, 89.5, 179.0],
            [0.0, 181.0, -89.5, 179.0],
            [90.0, -91.0, 179.5, 179.0],
            [90.0, -89.0, 0.5, 179.0],
        ];
        let both_ways = |[from, to, middle, span]: [f32; 4]| {
            [[from, to, middle, span], [to, from, middle, span]]
        };
        for [from, to, middle, span] in cases.into_iter().flat_map(both_ways) {
            let strip = Strip::arc(on_circle(from, 100.0), on_circle(to, 100.0), CENTRE);
            assert!(
                (strip.length() - 100.0 * span.to_radians()).abs() < 0.1,
                "{from} to {to}: {}",
                strip.length()
            );
            assert!(
                mesh(&strip)
                    .iter()
                    .any(|vertex| vertex.position.distance(on_circle(middle, 100.0)) < STEP)
            );
            assert!(
                areas(&strip).iter().all(|&area| area > 0.0),
                "{from} to {to} is wound the other way"
            );
        }
        assert_eq!([wrap(PI), wrap(-PI)], [PI; 2]);
    }

    #[test]
    fn a_zero_or_tiny_radius_and_a_zero_length_give_a_sound_mesh() {
        let ends = [(0.0, 0.0), (0.0, 50.0), (50.0, 0.0), (1.0, 1.0)];
        for (start, end) in ends {
            let strip = Strip::arc(on_circle(0.0, start), on_circle(-120.0, end), CENTRE);
            assert!(
                mesh(&strip)
                    .iter()
                    .all(|vertex| vertex.position.is_finite() && vertex.v.is_finite())
            );
            assert!(areas(&strip).iter().all(|&area| area >= 0.0), "radii {start} and {end} fold");
        }
        assert!((Strip::arc(CENTRE, on_circle(70.0, 50.0), CENTRE).length() - 50.0).abs() < 1e-3);
    }

    #[test]
    fn u_goes_across_and_v_is_length_from_the_pivot() {
        let strip = Strip::straight(pos2(10.0, 5.0), pos2(110.0, 5.0));
        for Vertex { position, u, v } in mesh(&strip) {
            assert!(position.distance(pos2(10.0 + v, 5.0 - 6.0 * (u - 0.5))) < 1e-3);
        }
        assert!(areas(&strip).iter().all(|&area| area > 0.0));
    }

    #[test]
    fn ends_are_within_half_a_pixel_of_their_nodes_at_every_zoom() {
        const PIXELS_PER_POINT: f32 = 6.0;
        for turn in 0..400 {
            let zoom = 0.05 * 1.018_f32.powi(turn);
            let angle = turn as f32 * 37.0;
            let from = on_circle(angle, 144.0);
            let to = on_circle(angle * 1.7, [144.0, 276.0][turn as usize % 2]);
            let view = TSTransform::new(vec2(640.0, 360.0) - from.to_vec2() * zoom, zoom);
            for strip in [Strip::straight(from, to), Strip::arc(from, to, CENTRE)] {
                let vertices: Vec<_> = strip.vertices(view, |v| 4.0 + v / 20.0).collect();
                let ribs: &[[Vertex; ACROSS.len()]] = vertices.as_chunks().0;
                for ([left, .., right], node) in [(ribs[0], from), (ribs[ribs.len() - 1], to)] {
                    let wanted = pos2(640.0, 360.0) + (node - from) * zoom;
                    assert!(
                        left.position.lerp(right.position, 0.5).distance(wanted) * PIXELS_PER_POINT
                            < 0.5
                    );
                }
            }
        }
    }
}
