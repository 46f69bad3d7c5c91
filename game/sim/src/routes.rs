//! The places to stand in a room, the links between them and the shortest routes along those.

use std::collections::BinaryHeap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::math::{Vec2, cell, vec2};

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

impl Graph {
    /// `places` go along each row from the left, and from the bottom row up.
    /// `find_leap` is given a place, and the two ends of another floor.
    pub fn new(
        columns: usize,
        places: impl Iterator<Item = Vec2>,
        find_leap: impl Fn(Vec2, [Vec2; 2]) -> Option<Link>,
    ) -> Self {
        let mut graph =
            Self { nodes: Vec::new(), columns: vec![Vec::new(); columns], arrivals: Vec::new() };
        for place in places {
            graph.add(place);
        }
        let floors: Vec<_> = graph.nodes.chunk_by(|a, b| a.floor == b.floor).collect();
        let leaps_from = |node: &Node| -> Vec<Link> {
            let others = floors.iter().filter(|floor| floor[0].floor != node.floor);
            let ends = others.map(|floor| [floor[0].position, floor[floor.len() - 1].position]);
            ends.filter_map(|ends| find_leap(node.position, ends)).collect()
        };
        let leaps: Vec<_> = graph.nodes.iter().map(leaps_from).collect();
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

    /// A place on a floor that cannot be reached from `start`, or from which there is no way back.
    pub fn isolated_from(&self, start: Vec2) -> Option<Vec2> {
        let start = self.node_at(start);
        let mut floors = self.nodes.iter().enumerate().filter(|(index, node)| node.floor == *index);
        floors
            .find(|(index, _)| {
                self.costs_to(*index)[start] == UNREACHABLE
                    || self.costs_to(start)[*index] == UNREACHABLE
            })
            .map(|(_, node)| node.position)
    }
}
