//! The progression tree: the rules' perks, placed and priced by their `look` tables.

use anyhow::{Result, bail};
use circuitmind_sim::{Id, Perk, Rules};
use egui::{Pos2, Vec2};
use ferrite::asset::Assets;
use serde::Deserialize;

use crate::career::{Career, Shortfall};
use crate::glyph::Glyph;
use crate::rule_files::read_look;

/// In layout units: the radius of the first ring, and the step from each ring to the next.
const RINGS: [f32; 2] = [78.0, 66.0];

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
pub enum Hindrance {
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
            for parent in &placing.after {
                let Some(from) = placed.iter().position(|(other, _)| other.id == *parent) else {
                    bail!(
                        "the perk `{}` comes `after` `{parent}`, and there is no such perk",
                        perk.id
                    );
                };
                tree.links.push(Link { from: Some(from), to });
            }
            tree.links.extend(placing.after.is_empty().then_some(Link { from: None, to }));
            let &Placing { ring, degrees, cost, glyph, keystone, .. } = placing;
            if ring == 0 || !degrees.is_finite() {
                bail!(
                    "the perk `{}` needs a `ring` of 1 or more, and `degrees` that are a number",
                    perk.id
                );
            }
            let position = (Vec2::angled(-degrees.to_radians()) * Self::radius(ring)).to_pos2();
            let id = perk.id.clone();
            let name = perk.name.clone();
            let text = perk.text(rules);
            tree.nodes.push(Node { id, name, text, cost, ring, position, glyph, keystone });
        }
        match tree.reached(|_| true).into_iter().position(|reached| !reached) {
            Some(lost) => bail!(
                "no chain of `after` leads from the core to the perk `{}`",
                tree.nodes[lost].id
            ),
            None => Ok(tree),
        }
    }

    pub fn radius(ring: u8) -> f32 {
        RINGS[0] + RINGS[1] * (f32::from(ring) - 1.0)
    }

    /// Whether energy has come as far as the link's start.
    pub fn is_fed(&self, link: Link, career: &Career) -> bool {
        link.from.is_none_or(|from| self.nodes[from].is_unlocked(career))
    }

    pub fn hindrance(&self, index: usize, career: &Career) -> Option<Hindrance> {
        if self.nodes[index].is_unlocked(career) {
            return Some(Hindrance::Unlocked);
        }
        if !self.links.iter().any(|&link| link.to == index && self.is_fed(link, career)) {
            return Some(Hindrance::Unreached);
        }
        career.shortfall(self.nodes[index].cost).map(Hindrance::Price)
    }

    pub fn unlock(&self, index: usize, career: &mut Career) -> Result<(), Hindrance> {
        self.hindrance(index, career).map_or(Ok(()), Err)?;
        let node = &self.nodes[index];
        career.pay(node.cost).map_err(Hindrance::Price)?;
        career.nodes.insert(node.id.clone(), node.cost);
        Ok(())
    }

    /// Gives back all that was paid for a node, and for any that only it joined to the core.
    pub fn refund(&self, index: usize, career: &mut Career) {
        let unlocked = |other: usize| self.nodes[other].is_unlocked(career);
        let before = self.reached(unlocked);
        let after = self.reached(|other| other != index && unlocked(other));
        for lost in (0..self.nodes.len())
            .filter(|&other| other == index || (before[other] && !after[other]))
        {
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
