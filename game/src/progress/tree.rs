//! The progression tree: the rules' perks, placed and priced by their `look` tables.

use anyhow::{Result, bail};
use circuitmind_sim::{Id, Perk, Rules};
use egui::{Pos2, Vec2};
use ferrite::asset::Assets;
use serde::Deserialize;

use crate::career::{Career, Shortfall};
use crate::glyph::Glyph;
use crate::rule_files::read_look;

/// In layout units.
const FIRST_RING_RADIUS: f32 = 78.0;
const RING_SPACING: f32 = 66.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Placing {
    ring: u8,
    /// Anticlockwise from the right.
    degrees: f32,
    cost: u32,
    /// Any one of these opens it. With none, it hangs from the core.
    #[serde(default)]
    after: Vec<Id>,
    glyph: Glyph,
    #[serde(default)]
    keystone: bool,
}

pub struct Node {
    pub id: Id,
    pub name: Id,
    pub text: String,
    pub cost: u32,
    pub ring: u8,
    /// In layout space, which has the core at its origin and y down.
    pub position: Pos2,
    pub glyph: Glyph,
    pub keystone: bool,
}

/// From a node, or from the core, to a node that it opens.
#[derive(Clone, Copy)]
pub struct Link {
    pub from: Option<usize>,
    pub to: usize,
}

#[derive(Default)]
pub struct Tree {
    /// From the core outward.
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
}

/// Why a node cannot be unlocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Unlocked,
    Unreached,
    Price(Shortfall),
}

impl Node {
    pub fn is_unlocked(&self, career: &Career) -> bool {
        career.nodes.contains_key(&self.id)
    }
}

impl Tree {
    pub fn load(assets: &Assets, rules: &Rules) -> Result<Self> {
        let place = |perk: &Perk| read_look::<Placing>(assets, &["perk"], &perk.id, &perk.look);
        let mut placed =
            rules.perks().map(|perk| Ok((perk, place(perk)?))).collect::<Result<Vec<_>>>()?;
        placed.sort_by(|(_, a), (_, b)| a.ring.cmp(&b.ring).then(a.degrees.total_cmp(&b.degrees)));
        let mut tree = Self::default();
        for (to, (perk, placing)) in placed.iter().enumerate() {
            let id = perk.id.clone();
            for parent in &placing.after {
                let Some(from) = placed.iter().position(|(other, _)| other.id == *parent) else {
                    bail!("the perk `{id}` comes `after` `{parent}`, and there is no such perk");
                };
                tree.links.push(Link { from: Some(from), to });
            }
            tree.links.extend(placing.after.is_empty().then_some(Link { from: None, to }));
            let &Placing { ring, degrees, cost, glyph, keystone, .. } = placing;
            if ring == 0 || !degrees.is_finite() {
                bail!(
                    "the perk `{id}` needs a `ring` of 1 or more, and `degrees` that are a number"
                );
            }
            let position = (Vec2::angled(-degrees.to_radians()) * Self::radius(ring)).to_pos2();
            let name = perk.name.clone();
            let text = perk.text(rules);
            tree.nodes.push(Node { id, name, text, cost, ring, position, glyph, keystone });
        }
        if let Some(lost) = tree.reached(|_| true).into_iter().position(|reached| !reached) {
            bail!("no chain of `after` leads from the core to the perk `{}`", tree.nodes[lost].id);
        }
        Ok(tree)
    }

    pub fn radius(ring: u8) -> f32 {
        FIRST_RING_RADIUS + RING_SPACING * (f32::from(ring) - 1.0)
    }

    /// A link between two nodes of one ring follows the ring.
    pub fn is_bent(&self, link: Link) -> bool {
        link.from.is_some_and(|from| self.nodes[from].ring == self.nodes[link.to].ring)
    }

    /// In layout units, and never zero.
    pub fn length(&self, link: Link) -> f32 {
        let from = link.from.map_or(Pos2::ZERO, |from| self.nodes[from].position);
        let to = &self.nodes[link.to];
        let chord = from.distance(to.position);
        let diameter = 2.0 * Self::radius(to.ring);
        let arc = diameter * (chord / diameter).min(1.0).asin();
        (if self.is_bent(link) { arc } else { chord }).max(1.0)
    }

    /// Whether energy has come as far as the link's start.
    pub fn is_fed(&self, link: Link, career: &Career) -> bool {
        link.from.is_none_or(|from| self.nodes[from].is_unlocked(career))
    }

    pub fn obstacle(&self, index: usize, career: &Career) -> Option<Obstacle> {
        if self.nodes[index].is_unlocked(career) {
            return Some(Obstacle::Unlocked);
        }
        if !self.links.iter().any(|&link| link.to == index && self.is_fed(link, career)) {
            return Some(Obstacle::Unreached);
        }
        career.shortfall(self.nodes[index].cost).map(Obstacle::Price)
    }

    pub fn unlock(&self, index: usize, career: &mut Career) -> Result<(), Obstacle> {
        self.obstacle(index, career).map_or(Ok(()), Err)?;
        let node = &self.nodes[index];
        career.pay(node.cost).map_err(Obstacle::Price)?;
        career.nodes.insert(node.id.clone(), node.cost);
        Ok(())
    }

    /// Gives back all that was paid for a node, and for any that only it joined to the core.
    pub fn refund(&self, index: usize, career: &mut Career) {
        let unlocked = |other: usize| self.nodes[other].is_unlocked(career);
        let before = self.reached(unlocked);
        let after = self.reached(|other| other != index && unlocked(other));
        let is_lost = |&other: &usize| other == index || (before[other] && !after[other]);
        for lost in (0..self.nodes.len()).filter(is_lost) {
            let paid = career.nodes.remove(&self.nodes[lost].id).unwrap_or(0);
            career.credits = career.credits.saturating_add(paid.into());
        }
    }

    /// Gives back every node, those of an absent mod too.
    pub fn reset(&self, career: &mut Career) {
        let paid: u64 = std::mem::take(&mut career.nodes).into_values().map(u64::from).sum();
        career.credits = career.credits.saturating_add(paid);
    }

    /// For each node, whether a chain of `passable` nodes joins it to the core.
    fn reached(&self, passable: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut reached = vec![false; self.nodes.len()];
        let mut frontier = vec![None];
        while let Some(from) = frontier.pop() {
            for link in self.links.iter().filter(|link| link.from == from && passable(link.to)) {
                if !std::mem::replace(&mut reached[link.to], true) {
                    frontier.push(Some(link.to));
                }
            }
        }
        reached
    }
}
