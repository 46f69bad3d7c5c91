//! Where each box is painted. Blitz's own answers leave out transforms and clipping.

use std::ops::Range;

use blitz_dom::{BaseDocument, HoistedPaintChild, Node, NodeId};
use style::computed_values::visibility;
use style::values::computed::Overflow;
use vello_gpu::kurbo::{Affine, Point, Rect, Size, Vec2};

use super::looks::{is_bare, is_lifted, reach};
use crate::render::canvas::overlap;

/// All in pixels.
#[derive(Clone, Copy)]
pub struct PaintedBox {
    pub node: NodeId,
    screen_from_parent: Affine,
    pub screen_from_box: Affine,
    pub size: Size,
    /// What the boxes around it let be seen.
    pub clip: Rect,
    clips: bool,
    pub scroll: Vec2,
    pub scroll_range: Vec2,
    /// How many of the boxes that follow it are painted within it.
    pub inner: usize,
    /// See [`is_lifted`].
    pub lifted: bool,
    /// It has a `data-picture` or a `data-shader`.
    pub live: bool,
    /// It paints nothing itself, and does nothing to the look of what is within it.
    pub bare: bool,
    /// How far its shadows, its outline and its text go beyond it.
    reach: f64,
}

impl PaintedBox {
    pub fn bounds(&self) -> Rect {
        self.screen_from_box.transform_rect_bbox(self.size.to_rect())
    }

    pub fn is_in_sight(&self) -> bool {
        !self.bounds().intersect(self.clip).is_zero_area()
    }

    /// Its bounds, with its shadows, its outline and its text.
    pub fn reached(&self) -> Rect {
        let reached = self.size.to_rect().inflate(self.reach, self.reach);
        self.screen_from_box.transform_rect_bbox(reached)
    }

    /// The pixels that it can paint, if any.
    pub fn place(&self) -> Option<Rect> {
        let place = self.reached().intersect(self.clip);
        (!place.is_zero_area()).then(|| place.expand())
    }

    /// Its place, unless it is bare.
    pub fn ink(&self) -> Option<Rect> {
        self.place().filter(|_| !self.bare)
    }

    fn inner_clip(&self) -> Rect {
        if self.clips { self.clip.intersect(self.bounds()) } else { self.clip }
    }

    pub fn local(&self, pixel: Point) -> Point {
        self.screen_from_box.inverse() * pixel
    }

    pub fn contains(&self, pixel: Point) -> bool {
        self.clip.contains(pixel) && self.size.to_rect().contains(self.local(pixel))
    }
}

#[derive(Default)]
pub struct Boxes {
    /// From back to front.
    pub all: Vec<PaintedBox>,
    /// Some `z-index` has a box painted apart from its parent.
    pub hoisted: Vec<NodeId>,
    /// Some box has a `filter`, which spreads its pixels.
    pub filtered: bool,
}

impl Boxes {
    pub fn measure(blitz: &BaseDocument) -> Self {
        let mut boxes = Self::default();
        let (width, height) = blitz.viewport().window_size;
        let screen = Size::new(width.into(), height.into()).to_rect();
        if let Some(root) = blitz.try_root_element() {
            boxes.visit(root, Affine::IDENTITY, screen, blitz.viewport().scale_f64());
        }
        boxes
    }

    /// Measures one box again, and those within it. Gives where they are listed and what they were,
    /// or `None` if they are no longer the same boxes.
    pub fn measure_again(
        &mut self,
        blitz: &BaseDocument,
        node: NodeId,
    ) -> Option<(Range<usize>, Vec<PaintedBox>)> {
        let first = self.all.iter().position(|painted| painted.node == node)?;
        let PaintedBox { screen_from_parent, clip, inner, .. } = self.all[first];
        let mut part = Self::default();
        part.visit(blitz.get_node(node)?, screen_from_parent, clip, blitz.viewport().scale_f64());
        self.filtered |= part.filtered;
        let range = first..first + inner + 1;
        let is_same = part.all.len() == range.len();
        is_same.then(|| (range.clone(), self.all.splice(range, part.all).collect()))
    }

    /// Moves what is within a box to its new offset. Gives where they are listed, and how far
    /// they moved.
    pub fn scroll(&mut self, node: NodeId, offset: Vec2) -> Option<(Range<usize>, Vec2)> {
        let first = self.all.iter().position(|painted| painted.node == node)?;
        let moved = std::mem::replace(&mut self.all[first].scroll, offset) - offset;
        let range = first..first + self.all[first].inner + 1;
        move_inner(&mut self.all[range.clone()], moved);
        Some((range, moved))
    }

    /// `region`, grown to touch each box whose shadow, outline or text reaches into it.
    pub fn reaching(&self, region: Rect) -> Rect {
        let reaching = self.all.iter().filter(|painted| {
            painted.reach > 0.0 && painted.place().is_some_and(|place| overlap(place, region))
        });
        let nearest = |painted: &PaintedBox| {
            let Rect { x0, y0, x1, y1 } = painted.bounds();
            let Point { x, y } = region.center();
            let point = Point::new(x.max(x0).min(x1), y.max(y0).min(y1));
            Rect::from_center_size(point, (2.0, 2.0))
        };
        reaching.map(nearest).fold(region, |all, touch| all.union(touch))
    }

    /// In the order, and with the transforms, of Blitz's painter.
    fn visit(&mut self, node: &Node, screen_from_parent: Affine, clip: Rect, scale: f64) {
        let Some(style) = node.primary_styles() else { return };
        if style.clone_display().is_none() || style.clone_visibility() != visibility::T::Visible {
            return;
        }
        let pixels = |x: f32, y: f32| Vec2::new(x.into(), y.into()) * scale;
        let layout = node.final_layout();
        let clips = [style.clone_overflow_x(), style.clone_overflow_y()] != [Overflow::Visible; 2];
        let is_live = |name: &str| name == "data-picture" || name == "data-shader";
        let live = node.attrs().unwrap_or_default().iter().any(|it| is_live(&it.name.local));
        let reach = f64::from(reach(node, &style, clips)) * scale;
        let painted = PaintedBox {
            node: node.id,
            screen_from_parent,
            screen_from_box: screen_from_parent
                * Affine::translate(pixels(layout.location.x, layout.location.y))
                * node.transform().as_deref().copied().unwrap_or_default(),
            size: pixels(layout.size.width, layout.size.height).to_size(),
            clip,
            clips,
            scroll: Vec2::new(node.scroll_offset().x, node.scroll_offset().y) * scale,
            scroll_range: pixels(layout.scroll_width(), layout.scroll_height()) * f64::from(clips),
            inner: 0,
            lifted: is_lifted(&style),
            live,
            bare: !(live || clips || reach > 0.0) && is_bare(node, &style),
            reach,
        };
        self.filtered |= !style.get_effects().filter.0.is_empty();
        let index = self.all.len();
        self.all.push(painted);

        let clip = painted.inner_clip();
        let screen_from_content = painted.screen_from_box.then_translate(-painted.scroll);
        let hoisted = node.stacking_context.as_ref().map_or(&[][..], |it| &it.children[..]);
        self.hoisted.extend(hoisted.iter().map(|child| child.node_id));
        let (behind, in_front) = hoisted.split_at(hoisted.partition_point(|it| it.z_index < 0));
        let place = |child: &HoistedPaintChild| {
            let at = child.position(node.tree(), node.id);
            (child.node_id, pixels(at.x, at.y))
        };
        let children = node.paint_children.borrow();
        let plain = children.iter().flatten().map(|&child| (child, Vec2::ZERO));
        for (child, offset) in
            behind.iter().map(place).chain(plain).chain(in_front.iter().map(place))
        {
            self.visit(node.with(child), screen_from_content.pre_translate(offset), clip, scale);
        }
        self.all[index].inner = self.all.len() - index - 1;
    }

    /// The box at `index`, and those within it.
    pub fn with_inner(&self, index: usize) -> &[PaintedBox] {
        &self.all[index..=index + self.all[index].inner]
    }

    pub fn of(&self, node: NodeId) -> Option<PaintedBox> {
        self.all.iter().find(|painted| painted.node == node).copied()
    }
}

/// `boxes` is one box and those within it.
fn move_inner(boxes: &mut [PaintedBox], by: Vec2) {
    let clip = boxes[0].inner_clip();
    let mut next = 1;
    while let Some(child) = boxes.get_mut(next) {
        child.screen_from_parent = child.screen_from_parent.then_translate(by);
        child.screen_from_box = child.screen_from_box.then_translate(by);
        child.clip = clip;
        let end = next + child.inner + 1;
        move_inner(&mut boxes[next..end], by);
        next = end;
    }
}
