//! Ways through a room, for enemies, minions and the bot.
//!
//! Every square metre that can be stood on is a node. A leap between two of them is a link only if
//! the player's own physics, slowed as far as the rules allow, has been seen to make it.

use std::collections::BinaryHeap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::math::approach;
use crate::physics::{self, Passage, cell};
use crate::rules::room::Tile;
use crate::rules::tuning::PlayerTuning;
use crate::{Body, Room, Rules, Stat, TICK_SECONDS, Vec2, vec2};

const LONGEST_LEAP: f32 = 5.0;
/// A leap starts within this distance of its node's middle.
const TAKE_OFF_MARGIN: f32 = 0.2;
const UNREACHABLE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Manoeuvre {
    Walk,
    StepOff,
    DropThrough,
    Jump,
}

/// One step of a route.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Link {
    pub from: Vec2,
    pub to: Vec2,
    pub manoeuvre: Manoeuvre,
}

impl Link {
    /// Whether a body here should begin the leap.
    pub fn ready(&self, body: &Body) -> bool {
        let arrived = (body.position.x - self.from.x).abs() <= TAKE_OFF_MARGIN;
        self.manoeuvre == Manoeuvre::StepOff || (self.manoeuvre != Manoeuvre::Walk && arrived)
    }

    /// Where a body on the ground should head.
    pub fn heading(&self) -> f32 {
        if matches!(self.manoeuvre, Manoeuvre::Walk | Manoeuvre::StepOff) {
            self.to.x
        } else {
            self.from.x
        }
    }

    /// Whether a body on its way should fall through the platform that it began on.
    pub fn dropping(&self, body: &Body) -> bool {
        self.manoeuvre == Manoeuvre::DropThrough && body.position.y > self.from.y - 0.3
    }
}

/// Which way to push, −1, 0 or +1, so as to come to rest at `goal`.
pub(crate) fn steer(body: &Body, goal: f32, deceleration: f32) -> f32 {
    let stopping = body.velocity.x * body.velocity.x.abs() / (2.0 * deceleration);
    let error = goal - body.position.x - stopping;
    if error.abs() < 0.1 { 0.0 } else { error.signum() }
}

/// One step in the air along a link, at the slowest that a player can be.
pub(crate) fn fly(room: &Room, tuning: &PlayerTuning, body: &mut Body, link: &Link) {
    // Links are made for the player's width. Anything wider must go further to clear the ledge.
    let overhang = if body.grounded { (body.size.x - tuning.size[0]).max(0.0) / 2.0 } else { 0.0 };
    let goal = link.to.x
        + overhang.copysign(link.to.x - link.from.x)
            * f32::from(link.manoeuvre == Manoeuvre::StepOff);
    let speed =
        tuning.run_speed * Stat::MoveSpeed.limits().0 * steer(body, goal, tuning.air_acceleration);
    body.velocity.x = approach(body.velocity.x, speed, tuning.air_acceleration * TICK_SECONDS);
    tuning.fall(body, false);
    let passage = Passage { through_platforms: link.dropping(body), corner_correction: 0.0 };
    physics::advance(room, body, passage);
}

#[derive(Debug)]
struct Node {
    position: Vec2,
    /// Nodes that can be walked between share this.
    floor: usize,
    /// The node at the other end, how it is reached and what that costs.
    links: Vec<(usize, Manoeuvre, u32)>,
    /// The cost from every node to this one, worked out when first needed.
    costs: OnceLock<Vec<u32>>,
}

#[derive(Debug)]
pub(crate) struct Graph {
    nodes: Vec<Node>,
    /// The nodes in each column, lowest first.
    columns: Vec<Vec<usize>>,
    /// For each node, the nodes that link to it and the cost.
    arrivals: Vec<Vec<(usize, u32)>>,
}

impl Room {
    pub(crate) fn graph(&self, rules: &Rules) -> &Graph {
        self.graph.get_or_init(|| Graph::new(self, &rules.player))
    }
}

impl Graph {
    fn new(room: &Room, tuning: &PlayerTuning) -> Self {
        let size = vec2(tuning.size[0], tuning.size[1]);
        let mut graph = Self {
            nodes: Vec::new(),
            columns: vec![Vec::new(); room.columns as usize],
            arrivals: Vec::new(),
        };
        for (x, y) in (1..=room.rows).flat_map(|y| (0..room.columns).map(move |x| (x, y))) {
            let position = vec2(x as f32 + 0.5, y as f32);
            if room.supports(position) && room.fits(position, size) {
                graph.add(position);
            }
        }
        let floors: Vec<_> = graph.nodes.chunk_by(|a, b| a.floor == b.floor).collect();
        let leaps: Vec<Vec<_>> = (graph.nodes.iter())
            .map(|node| {
                floors.iter().filter_map(|floor| find_leap(room, tuning, node, floor)).collect()
            })
            .collect();
        graph.arrivals = vec![Vec::new(); graph.nodes.len()];
        for (from, leaps) in leaps.into_iter().enumerate() {
            for link in leaps {
                let cost = 25 + (link.from.distance(link.to) * 10.0) as u32;
                let to = graph.node_under(link.to).expect("a leap ends on a node");
                graph.nodes[from].links.push((to, link.manoeuvre, cost));
            }
            for &(to, _, cost) in &graph.nodes[from].links {
                graph.arrivals[to].push((from, cost));
            }
        }
        graph
    }

    fn add(&mut self, position: Vec2) {
        let index = self.nodes.len();
        let mut node = Node { position, floor: index, links: Vec::new(), costs: OnceLock::new() };
        if let Some(left) =
            self.nodes.last_mut().filter(|last| last.position + vec2(1.0, 0.0) == position)
        {
            left.links.push((index, Manoeuvre::Walk, 10));
            node.links.push((index - 1, Manoeuvre::Walk, 10));
            node.floor = left.floor;
        }
        self.columns[position.x as usize].push(index);
        self.nodes.push(node);
    }

    fn node_under(&self, point: Vec2) -> Option<usize> {
        let column = self.columns.get(usize::try_from(cell(point.x)).ok()?)?;
        column.iter().rev().copied().find(|&node| self.nodes[node].position.y <= point.y + 0.05)
    }

    /// The node that a body here stands on or would land on; over a pit, the nearest.
    fn node_at(&self, point: Vec2) -> usize {
        let beside = [0.0, -0.6, 0.6]
            .into_iter()
            .filter_map(|offset| self.node_under(point + vec2(offset, 0.0)));
        // Feet that overhang a ledge belong to the ledge, not to the floor below it.
        let standing = beside.into_iter().find(|&node| self.nodes[node].position.y == point.y);
        standing.or_else(|| self.node_under(point)).unwrap_or_else(|| {
            let distance = |node: &usize| self.nodes[*node].position.distance(point);
            (0..self.nodes.len())
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                .unwrap_or_default()
        })
    }

    /// The place to stand under or near a point.
    pub fn ground(&self, point: Vec2) -> Vec2 {
        self.nodes[self.node_at(point)].position
    }

    pub fn places(&self) -> impl Iterator<Item = Vec2> {
        self.nodes.iter().map(|node| node.position)
    }

    /// Dijkstra's algorithm, backwards from the goal.
    fn costs_to(&self, goal: usize) -> &[u32] {
        self.nodes[goal].costs.get_or_init(|| {
            let mut costs = vec![UNREACHABLE; self.nodes.len()];
            let mut frontier = BinaryHeap::from([std::cmp::Reverse((0, goal))]);
            while let Some(std::cmp::Reverse((cost, node))) = frontier.pop() {
                if cost < costs[node] {
                    costs[node] = cost;
                    frontier.extend(
                        self.arrivals[node]
                            .iter()
                            .map(|&(from, step)| std::cmp::Reverse((cost + step, from))),
                    );
                }
            }
            costs
        })
    }

    /// Roughly the metres of the shortest route.
    pub fn distance(&self, from: Vec2, to: Vec2) -> f32 {
        self.costs_to(self.node_at(to))[self.node_at(from)] as f32 / 10.0
    }

    /// The first step of the shortest route.
    /// `None` on the goal's own floor, where walking is enough.
    pub fn route(&self, from: Vec2, to: Vec2) -> Option<Link> {
        let start = &self.nodes[self.node_at(from)];
        let goal = self.node_at(to);
        if start.floor == self.nodes[goal].floor {
            return None;
        }
        let costs = self.costs_to(goal);
        let usable = start.links.iter().filter(|(next, ..)| costs[*next] != UNREACHABLE);
        let &(next, manoeuvre, _) = usable.min_by_key(|(next, _, cost)| costs[*next] + cost)?;
        Some(Link { from: start.position, to: self.nodes[next].position, manoeuvre })
    }

    /// A place where the player could be stranded or an enemy could hide, if there is one.
    pub fn cut_off(&self, room: &Room) -> Option<Vec2> {
        let mut marks =
            [&room.start, &room.pedestal].into_iter().chain(&room.doors).chain(&room.ground_spawns);
        if let Some(cramped) = marks.find(|mark| !self.places().any(|place| place == **mark)) {
            return Some(*cramped);
        }
        let start = self.node_at(room.start);
        let mut floors = self.nodes.iter().enumerate().filter(|(index, node)| node.floor == *index);
        floors
            .find(|(index, _)| {
                self.costs_to(*index)[start] == UNREACHABLE
                    || self.costs_to(start)[*index] == UNREACHABLE
            })
            .map(|(_, node)| node.position)
    }
}

/// A leap from one node to the nearest part of another floor.
fn find_leap(room: &Room, tuning: &PlayerTuning, node: &Node, floor: &[Node]) -> Option<Link> {
    let from = node.position;
    let first = floor[0].position;
    let last = floor[floor.len() - 1].position;
    if floor[0].floor == node.floor || first.y - from.y > tuning.jump_height {
        return None;
    }
    let onto = |x: f32| vec2(x.clamp(first.x, last.x), first.y);
    let mut candidates = Vec::new();
    if first.y < from.y && room.tile(cell(from.x), cell(from.y) - 1) == Tile::Platform {
        candidates.push((onto(from.x), Manoeuvre::DropThrough));
    }
    for side in [-1.0, 1.0].into_iter().filter(|side| !room.supports(from + vec2(*side, 0.0))) {
        let to = onto(from.x + side);
        if (to.x - from.x) * side > 0.0 {
            candidates.extend((first.y < from.y).then_some((to, Manoeuvre::StepOff)));
            candidates.push((to, Manoeuvre::Jump));
        }
    }
    if first.y > from.y && (onto(from.x).x - from.x).abs() <= 2.0 {
        candidates.push((onto(from.x), Manoeuvre::Jump));
    }
    let links = candidates.into_iter().map(|(to, manoeuvre)| Link { from, to, manoeuvre });
    links
        .filter(|link| (link.to.x - from.x).abs() <= LONGEST_LEAP)
        .find(|link| succeeds(room, tuning, link))
}

/// Tries a leap from a standstill.
fn succeeds(room: &Room, tuning: &PlayerTuning, link: &Link) -> bool {
    let mut body = Body::new(link.from, vec2(tuning.size[0], tuning.size[1]));
    if link.manoeuvre == Manoeuvre::Jump {
        body.velocity.y = tuning.jump_speed(tuning.jump_height);
    }
    let mut left_the_ground = false;
    for _ in 0..120 {
        fly(room, tuning, &mut body, link);
        if (body.grounded && left_the_ground) || body.position.y < 0.0 {
            break;
        }
        left_the_ground |= !body.grounded;
    }
    body.grounded && body.position.y == link.to.y && (body.position.x - link.to.x).abs() < 0.6
}
