//! The energy in the tree's links. It follows the career at one speed: out along a link when its
//! node is unlocked, and back when the node is refunded. The sound follows the same numbers.

use egui::Pos2;
use egui::emath::TSTransform;

use super::strip::{Strip, Vertex};
use crate::career::Career;
use crate::progress::Tree;
use crate::sound::{Cue, SoundQueue};
use crate::ui::Canvas;

/// Layout units a second.
const SPEED: f32 = 110.0;
/// In layout units: the strip's width with its glow, the half length of a swell, and the gap
/// between idle pulses.
const WIDTH: f32 = 10.0;
const SWELL: f32 = 9.0;
const PULSE_GAP: f32 = 330.0;
const FLARE_SECONDS: f32 = 0.6;

struct Wire {
    strip: Strip,
    /// How far along the strip the energy has come.
    charge: f32,
    moving: bool,
    /// How far from the core it begins, so that an idle pulse passes from one link to the next.
    start: f32,
}

/// What there is to hear of a frame.
struct Flow {
    /// From 0 to 1.
    hum: f32,
    /// Energy has just reached a node.
    arrived: bool,
}

pub struct Energy {
    /// One for each of the tree's links.
    wires: Vec<Wire>,
    /// For each node that energy has reached, the seconds since it did.
    lit: Vec<Option<f32>>,
}

impl Energy {
    /// At rest, with whatever is unlocked already lit.
    pub fn new(tree: &Tree, career: &Career) -> Self {
        let wires = tree.links.iter().map(|link| {
            let from = link.from.map(|from| &tree.nodes[from]);
            let to = &tree.nodes[link.to];
            let start = from.map_or(Pos2::ZERO, |from| from.position);
            let strip = match from {
                Some(from) if from.ring == to.ring => Strip::arc(start, to.position, Pos2::ZERO),
                _ => Strip::straight(start, to.position),
            };
            let live = tree.is_fed(*link, career) && to.is_unlocked(career);
            Wire {
                charge: if live { strip.length() } else { 0.0 },
                strip,
                moving: false,
                start: start.to_vec2().length(),
            }
        });
        let lit = tree.nodes.iter().map(|node| node.is_unlocked(career).then_some(FLARE_SECONDS));
        Self { wires: wires.collect(), lit: lit.collect() }
    }

    fn flow(&mut self, seconds: f32, tree: &Tree, career: &Career) -> Flow {
        let mut hum = 0.0_f32;
        let mut arrived = false;
        for (wire, link) in self.wires.iter_mut().zip(&tree.links) {
            let length = wire.strip.length();
            let unlocked = tree.nodes[link.to].is_unlocked(career);
            let fed = link.from.is_none_or(|from| self.lit[from].is_some());
            let goal = if fed && unlocked { length } else { 0.0 };
            wire.charge = goal.clamp(wire.charge - SPEED * seconds, wire.charge + SPEED * seconds);
            wire.moving = wire.charge != goal;
            hum = hum.max(wire.swell());
            if fed && unlocked && !wire.moving && self.lit[link.to].is_none() {
                self.lit[link.to] = Some(0.0);
                arrived = true;
            }
        }
        for (lit, node) in self.lit.iter_mut().zip(&tree.nodes) {
            *lit = lit.filter(|_| node.is_unlocked(career)).map(|age| age + seconds);
        }
        Flow { hum, arrived }
    }

    pub fn update(&mut self, seconds: f32, tree: &Tree, career: &Career, sounds: &mut SoundQueue) {
        let Flow { hum, arrived } = self.flow(seconds, tree, career);
        sounds.sustain(Cue::TreeEnergy, hum);
        if arrived {
            sounds.play(Cue::TreeUnlock);
        }
    }

    /// How far through its flare a node is, from 0 to 1, once energy has reached it.
    pub fn flare(&self, node: usize) -> Option<f32> {
        self.lit[node].map(|age| (age / FLARE_SECONDS).min(1.0))
    }

    pub fn draw(&self, canvas: &mut Canvas, view: TSTransform, tree: &Tree, career: &Career) {
        let colors = canvas.colors;
        let travelled = canvas.time * SPEED;
        for (wire, &link) in self.wires.iter().zip(&tree.links) {
            let dormant =
                colors.muted.with_alpha(if tree.is_fed(link, career) { 0.7 } else { 0.22 });
            let behind = |v: f32| {
                if wire.charge > 0.0 {
                    ((wire.charge - v) / 4.0 + 1.0).clamp(0.0, 1.0)
                } else {
                    0.0
                }
            };
            let bulge = |v: f32| {
                let idle = (wire.start + v - travelled).rem_euclid(PULSE_GAP) - PULSE_GAP / 2.0;
                (wire.swell() * bell(v - wire.charge)).max(0.4 * behind(v) * bell(idle))
            };
            let shade = |Vertex { position, u, v }| {
                let live = ferrite::Color(colors.accent.0.lerp(colors.text.0, bulge(v)));
                let core = ferrite::Color(dormant.0.lerp(live.0, behind(v).max(bulge(v))));
                let in_core = (0.25..0.75).contains(&u);
                (position, if in_core { core } else { colors.accent.with_alpha(0.0) })
            };
            let width = |v: f32| WIDTH * (0.4 + 0.5 * behind(v) + 1.8 * bulge(v));
            canvas.mesh(wire.strip.vertices(view, width).map(shade), wire.strip.triangles());
        }
    }
}

impl Wire {
    /// The size of the travelling front, which grows from nothing and shrinks to nothing again.
    fn swell(&self) -> f32 {
        let share = self.charge / self.strip.length();
        if self.moving { (share * std::f32::consts::PI).sin().max(0.0).sqrt() } else { 0.0 }
    }
}

fn bell(distance: f32) -> f32 {
    (-(distance / SWELL).powi(2)).exp()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;
    use crate::packs::packs;

    /// A link from the core is 78 units long, and the next one outward is 66.
    #[test]
    fn energy_reaches_each_node_in_turn_at_one_speed_and_its_hum_swells_and_fades() {
        let tree = Content::load(packs(&[]).unwrap().into()).unwrap().tree;
        let mut career = Career::default();
        let mut energy = Energy::new(&tree, &career);
        career.earn(1000);
        let second = tree.links.iter().find(|link| link.from == Some(0)).unwrap().to;
        for node in [0, second] {
            tree.unlock(node, &mut career).unwrap();
        }

        let frames: Vec<_> = (0..200).map(|_| energy.flow(0.01, &tree, &career)).collect();
        let arrivals: Vec<_> = (0..200)
            .filter(|&frame| frames[frame].arrived)
            .map(|frame| frame as f32 * 0.01)
            .collect();
        let wanted = [78.0 / SPEED, 144.0 / SPEED];
        assert!(
            arrivals.len() == 2 && arrivals.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 0.03),
            "{arrivals:?}"
        );
        assert!(
            frames[0].hum < 0.3
                && frames[35].hum > 0.99
                && frames[69].hum < 0.3
                && frames[150].hum == 0.0
        );

        tree.reset(&mut career);
        assert!(energy.flow(0.3, &tree, &career).hum > 0.9 && energy.flare(0).is_none());
        energy.flow(1.0, &tree, &career);
        assert!(energy.wires.iter().all(|wire| wire.charge == 0.0));
    }
}
