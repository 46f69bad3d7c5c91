//! Scrolling by wheel, by script and by a scroll bar's thumb.

use std::collections::BTreeSet;

use blitz_dom::{Node, NodeId, ScrollBehavior};
use style::values::computed::Overflow;
use vello_gpu::kurbo::{Point, Rect, Vec2};
use web_time::Instant;

use super::{Document, Stale};

/// What is left of a turn of the wheel falls by a factor of e in this time.
const GLIDE_SECONDS: f64 = 0.05;
/// In CSS pixels.
const THUMB_WIDTH: f64 = 5.0;
const SHORTEST_THUMB: f64 = 24.0;
const GRAB_MARGIN: f64 = 5.0;

#[derive(Default)]
pub struct Scrolling {
    /// An element, and the offset that it is easing to.
    glide: Option<(NodeId, Vec2)>,
    /// Those that the script has not been told of.
    moved: BTreeSet<NodeId>,
}

/// A scroll bar, in CSS pixels from its box's corner.
#[derive(Clone, Copy)]
pub struct Thumb {
    pub element: NodeId,
    pub track: Rect,
    pub rect: Rect,
    /// The offset gained for each CSS pixel that it is dragged, along its own axis only.
    pub gearing: Vec2,
}

fn offset(node: &Node) -> Vec2 {
    Vec2::new(node.scroll_offset().x, node.scroll_offset().y)
}

/// The largest offset.
fn range(node: &Node) -> Vec2 {
    let layout = node.final_layout();
    Vec2::new(layout.scroll_width().into(), layout.scroll_height().into())
}

/// The same, along the axes that the player may scroll.
fn player_range(node: &Node) -> Vec2 {
    let Some(style) = node.primary_styles() else { return Vec2::ZERO };
    let scrolls = |overflow| f64::from(matches!(overflow, Overflow::Auto | Overflow::Scroll));
    let Vec2 { x, y } = range(node);
    Vec2::new(x * scrolls(style.clone_overflow_x()), y * scrolls(style.clone_overflow_y()))
}

fn within(offset: Vec2, range: Vec2) -> Vec2 {
    Vec2::new(offset.x.min(range.x).max(0.0), offset.y.min(range.y).max(0.0))
}

pub(super) fn thumbs(node: &Node) -> Vec<Thumb> {
    let range = player_range(node);
    let [width, height] = [node.client_width(), node.client_height()].map(f64::from);
    // The thumb's start and end, and its gearing.
    let along = |seen: f64, range: f64, offset: f64| {
        let length = (seen * seen / (seen + range)).max(SHORTEST_THUMB.min(seen / 2.0));
        let gearing = range / (seen - length);
        (offset / gearing, offset / gearing + length, gearing)
    };
    let mut thumbs = Vec::new();
    if range.y >= 1.0 && height >= 1.0 {
        let track = Rect::new(width - THUMB_WIDTH, 0.0, width, height);
        let (y0, y1, gearing) = along(height, range.y, offset(node).y);
        let rect = Rect { y0, y1, ..track };
        thumbs.push(Thumb { element: node.id, track, rect, gearing: Vec2::new(0.0, gearing) });
    }
    if range.x >= 1.0 && width >= 1.0 {
        let track = Rect::new(0.0, height - THUMB_WIDTH, width, height);
        let (x0, x1, gearing) = along(width, range.x, offset(node).x);
        let rect = Rect { x0, x1, ..track };
        thumbs.push(Thumb { element: node.id, track, rect, gearing: Vec2::new(gearing, 0.0) });
    }
    thumbs
}

impl Document {
    /// `[offsetWidth, offsetHeight, clientWidth, clientHeight, scrollWidth, scrollHeight,
    /// scrollLeft, scrollTop]`.
    pub fn extents(&mut self, element: NodeId) -> Vec<f64> {
        self.lay_out();
        let shown = self.blitz.get_node(element).filter(|_| self.boxes.of(element).is_some());
        let Some(node) = shown else { return vec![0.0; 8] };
        let outer = node.final_layout().size;
        let inner = Vec2::new(node.client_width().into(), node.client_height().into());
        let outer = Vec2::new(outer.width.into(), outer.height.into());
        let pairs = [outer, inner, inner + range(node), offset(node)];
        pairs.into_iter().flat_map(|pair| [pair.x, pair.y]).collect()
    }

    pub fn scroll_to(&mut self, element: NodeId, to: Vec2) {
        self.lay_out();
        self.scrolling.glide.take_if(|(gliding, _)| *gliding == element);
        self.move_offset(element, to);
    }

    pub fn scroll_by(&mut self, element: NodeId, by: Vec2) {
        if let Some(node) = self.blitz.get_node(element) {
            self.scroll_to(element, offset(node) + by);
        }
    }

    /// To whole pixels, which keeps text sharp.
    fn move_offset(&mut self, element: NodeId, to: Vec2) {
        let scale = self.scale();
        let Some(node) = self.blitz.get_node(element) else { return };
        let is_clipped =
            node.primary_styles().is_some_and(|it| it.clone_overflow_y().is_scrollable());
        let to = (within(to, range(node) * f64::from(is_clipped)) * scale).round() / scale;
        let to = within(to, range(node));
        if to != offset(node) {
            self.blitz.scroll_to(element, to.x, to.y, ScrollBehavior::Instant);
            self.scrolling.moved.insert(element);
            let started = Instant::now();
            if self.stale < Stale::Animations || self.follow_scrolling(element).is_none() {
                self.spoil(Stale::Layout);
            }
            self.layout_time += started.elapsed();
        }
    }

    /// Moves the nearest element around `target` that can still go that way.
    /// One that scrolls only sideways takes a turn down as one to the right.
    pub fn turn_wheel(&mut self, target: Option<NodeId>, by: Vec2) {
        let glide = self.scrolling.glide;
        let goal = |element: NodeId| {
            let node = self.blitz.get_node(element)?;
            let range = player_range(node);
            let by = if range.y < 1.0 { Vec2::new(by.x + by.y, 0.0) } else { by };
            let from = glide.filter(|(it, _)| *it == element).map_or(offset(node), |(_, to)| to);
            let to = within(from + by, range);
            (range.length() >= 1.0 && (to - from).length() >= 1.0).then_some((element, to))
        };
        self.scrolling.glide = self.ancestry(target).into_iter().find_map(goal).or(glide);
    }

    pub(super) fn glide(&mut self, seconds: f64) {
        let Some((element, goal)) = self.scrolling.glide.filter(|_| seconds > 0.0) else { return };
        let from = self.blitz.get_node(element).map_or(goal, offset);
        let step = (goal - from) * (1.0 - (-seconds / GLIDE_SECONDS).exp());
        let arrives = step.length() * self.scale() < 1.0;
        self.scrolling.glide.take_if(|_| arrives);
        self.move_offset(element, if arrives { goal } else { from + step });
    }

    /// What was scrolled to may since have been taken away.
    pub(super) fn keep_scrolling_in_range(&mut self) {
        let nodes = self.boxes.all.iter().filter_map(|painted| self.blitz.get_node(painted.node));
        let scrolled = nodes.filter(|node| offset(node) != Vec2::ZERO);
        for (element, offset) in scrolled.map(|node| (node.id, offset(node))).collect::<Vec<_>>() {
            self.move_offset(element, offset);
        }
    }

    pub fn is_gliding(&self) -> bool {
        self.scrolling.glide.is_some()
    }

    pub fn take_scrolled(&mut self) -> BTreeSet<NodeId> {
        std::mem::take(&mut self.scrolling.moved)
    }

    /// The scroll bar at a pixel, of `target` or an element around it.
    pub fn grab_thumb(&mut self, target: NodeId, pixel: Point) -> Option<Thumb> {
        let around = self.ancestry(Some(target));
        around.into_iter().find_map(|element| self.grab_own_thumb(element, pixel))
    }

    /// If the pixel is beside the thumb, the thumb jumps there.
    fn grab_own_thumb(&mut self, target: NodeId, pixel: Point) -> Option<Thumb> {
        let at = (self.boxes.of(target)?.local(pixel).to_vec2() / self.scale()).to_point();
        let is_near = |rect: Rect| rect.inflate(GRAB_MARGIN, GRAB_MARGIN).contains(at);
        let thumb =
            thumbs(self.blitz.get_node(target)?).into_iter().find(|it| is_near(it.track))?;
        if !is_near(thumb.rect) {
            self.drag_thumb(thumb, at - thumb.rect.center());
        }
        Some(thumb)
    }

    /// `moved` is in CSS pixels.
    pub fn drag_thumb(&mut self, thumb: Thumb, moved: Vec2) {
        let by = Vec2::new(moved.x * thumb.gearing.x, moved.y * thumb.gearing.y);
        self.scroll_by(thumb.element, by);
    }
}
