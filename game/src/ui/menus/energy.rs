//! The energy in the tree's links. It follows the career at one speed: out along a link when its
//! node is unlocked, and back when the node is refunded. The sound follows the same numbers.

use circuitmind_career::{Career, Tree};
use serde_json::{Value, json};

use super::tree_layout;
use crate::sound::{Cue, SoundQueue};

/// Layout units a second.
const SPEED: f32 = 110.0;

struct Wire {
    /// In layout units.
    length: f32,
    /// How far along it the energy has come.
    charge: f32,
    moving: bool,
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
    /// For each node, whether energy has reached it.
    lit: Vec<bool>,
}

impl Energy {
    /// At rest, with whatever is unlocked already lit.
    pub fn new(tree: &Tree, career: &Career) -> Self {
        let wires = tree.links.iter().map(|&link| {
            let length = tree_layout::length(tree, link);
            let live = tree.is_fed(link, career) && tree.nodes[link.to].is_unlocked(career);
            Wire { length, charge: if live { length } else { 0.0 }, moving: false }
        });
        let lit = tree.nodes.iter().map(|node| node.is_unlocked(career));
        Self { wires: wires.collect(), lit: lit.collect() }
    }

    fn flow(&mut self, seconds: f32, tree: &Tree, career: &Career) -> Flow {
        let mut hum = 0.0_f32;
        let mut arrived = false;
        for (wire, link) in self.wires.iter_mut().zip(&tree.links) {
            let unlocked = tree.nodes[link.to].is_unlocked(career);
            let fed = link.from.is_none_or(|from| self.lit[from]);
            let goal = if fed && unlocked { wire.length } else { 0.0 };
            wire.charge = goal.clamp(wire.charge - SPEED * seconds, wire.charge + SPEED * seconds);
            wire.moving = wire.charge != goal;
            hum = hum.max(wire.swell());
            if fed && unlocked && !wire.moving && !self.lit[link.to] {
                self.lit[link.to] = true;
                arrived = true;
            }
        }
        for (lit, node) in self.lit.iter_mut().zip(&tree.nodes) {
            *lit &= node.is_unlocked(career);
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

    /// Each link's charge as a share of its length, and which nodes are lit.
    pub fn to_json(&self) -> Value {
        let charges: Vec<_> = self.wires.iter().map(|wire| wire.charge / wire.length).collect();
        json!({ "charges": charges, "lit": self.lit })
    }
}

impl Wire {
    /// The size of the travelling front, which grows from nothing and shrinks to nothing again.
    fn swell(&self) -> f32 {
        let share = self.charge / self.length;
        if self.moving { (share * std::f32::consts::PI).sin().max(0.0).sqrt() } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use circuitmind_career::{Command, apply};

    use super::*;
    use crate::content::Content;
    use crate::packs::packs;

    /// A link from the core is 78 units long, and the next one outward is 66.
    #[test]
    fn energy_reaches_each_node_in_turn_at_one_speed_and_its_hum_swells_and_fades() {
        let Content { shop, tree, .. } = Content::load(packs(&[]).unwrap().into()).unwrap();
        let mut career = Career::default();
        let mut energy = Energy::new(&tree, &career);
        career.earn(1000);
        let second = tree.links.iter().find(|link| link.from == Some(0)).unwrap().to;
        for node in [0, second] {
            apply(&shop, &tree, &mut career, &Command::Unlock(tree.nodes[node].id.clone()))
                .unwrap();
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

        apply(&shop, &tree, &mut career, &Command::ResetTree {}).unwrap();
        assert!(energy.flow(0.3, &tree, &career).hum > 0.9 && !energy.lit[0]);
        energy.flow(1.0, &tree, &career);
        assert!(energy.wires.iter().all(|wire| wire.charge == 0.0));
    }
}
