//! The progression tree: the rules' perks, placed and priced by their `look` tables.

use circuitmind_sim::{Id, Perk, Rules};
use serde::Deserialize;

use crate::career::{Career, Shortfall};
use crate::command::Refusal;

/// A perk's `look` table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placing {
    ring: u8,
    degrees: f32,
    cost: u32,
    /// Any one of these opens it. With none, it hangs from the core.
    #[serde(default)]
    after: Vec<Id>,
    glyph: Id,
    #[serde(default)]
    keystone: bool,
    group: Option<Id>,
}

pub struct Node {
    pub id: Id,
    pub name: Id,
    pub text: String,
    pub cost: u32,
    /// From 1, outward.
    pub ring: u8,
    /// Anticlockwise from the right.
    pub degrees: f32,
    pub glyph: Id,
    pub keystone: bool,
    /// Its name. Of the nodes of a group that are unlocked, only one is in force.
    pub group: Option<Id>,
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

    pub(crate) fn hold(&self, career: &mut Career) -> Result<(), Refusal> {
        let group = self.group.clone().ok_or_else(|| Refusal::NoChoice(self.name.clone()))?;
        if !self.is_unlocked(career) {
            return Err(Refusal::Locked(self.name.clone()));
        }
        career.keystones.insert(group, self.id.clone());
        Ok(())
    }
}

impl Tree {
    pub fn new(rules: &Rules, mut placed: Vec<(&Perk, Placing)>) -> Result<Self, String> {
        placed.sort_by(|(_, a), (_, b)| a.ring.cmp(&b.ring).then(a.degrees.total_cmp(&b.degrees)));
        let mut tree = Self::default();
        for (to, (perk, placing)) in placed.iter().enumerate() {
            let id = perk.id.clone();
            for parent in &placing.after {
                let Some(from) = placed.iter().position(|(other, _)| other.id == *parent) else {
                    return Err(format!(
                        "the perk `{id}` comes `after` `{parent}`, and there is no such perk"
                    ));
                };
                tree.links.push(Link { from: Some(from), to });
            }
            tree.links.extend(placing.after.is_empty().then_some(Link { from: None, to }));
            let &Placing { ring, degrees, cost, keystone, .. } = placing;
            if ring == 0 || !degrees.is_finite() {
                return Err(format!(
                    "the perk `{id}` needs a `ring` of 1 or more, and `degrees` that are a number"
                ));
            }
            let name = perk.name.clone();
            let text = perk.text(rules);
            let glyph = placing.glyph.clone();
            let group = placing.group.clone();
            tree.nodes.push(Node { id, name, text, cost, ring, degrees, glyph, keystone, group });
        }
        if let Some(lost) = tree.reached(|_| true).into_iter().position(|reached| !reached) {
            let id = &tree.nodes[lost].id;
            return Err(format!("no chain of `after` leads from the core to the perk `{id}`"));
        }
        Ok(tree)
    }

    pub fn index_of(&self, id: &Id) -> Option<usize> {
        self.nodes.iter().position(|node| node.id == *id)
    }

    /// The node of a group that is in force: the chosen one, or else the first that is unlocked.
    pub fn held(&self, group: &Id, career: &Career) -> Option<&Node> {
        let is_a_choice =
            |node: &&Node| node.group.as_ref() == Some(group) && node.is_unlocked(career);
        let mut choices = self.nodes.iter().filter(is_a_choice);
        let chosen = choices.clone().find(|node| career.keystones.get(group) == Some(&node.id));
        chosen.or_else(|| choices.next())
    }

    /// Whether runs begin with it.
    pub fn is_in_force(&self, node: &Node, career: &Career) -> bool {
        match &node.group {
            Some(group) => self.held(group, career).is_some_and(|held| held.id == node.id),
            None => node.is_unlocked(career),
        }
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

    pub(crate) fn unlock(&self, index: usize, career: &mut Career) -> Result<(), Obstacle> {
        self.obstacle(index, career).map_or(Ok(()), Err)?;
        let node = &self.nodes[index];
        career.pay(node.cost).map_err(Obstacle::Price)?;
        career.nodes.insert(node.id.clone(), node.cost);
        career.keystones.extend(node.group.clone().map(|group| (group, node.id.clone())));
        Ok(())
    }

    pub(crate) fn refund(&self, index: usize, career: &mut Career) {
        let unlocked = |other: usize| self.nodes[other].is_unlocked(career);
        let before = self.reached(unlocked);
        let after = self.reached(|other| other != index && unlocked(other));
        let is_lost = |&other: &usize| other == index || (before[other] && !after[other]);
        for lost in (0..self.nodes.len()).filter(is_lost) {
            let paid = career.nodes.remove(&self.nodes[lost].id).unwrap_or(0);
            career.credits = career.credits.saturating_add(paid.into());
        }
        career.keystones.retain(|_, id| career.nodes.contains_key(id));
    }

    pub(crate) fn reset(&self, career: &mut Career) {
        let paid: u64 = std::mem::take(&mut career.nodes).into_values().map(u64::from).sum();
        career.credits = career.credits.saturating_add(paid);
        career.keystones.clear();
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
