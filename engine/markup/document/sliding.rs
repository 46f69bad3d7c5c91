//! When a box scrolls up or down over a plain background, the pixels that stay in sight are copied
//! to their new place, and only the rest is painted.

use blitz_dom::NodeId;
use style::Zero;
use vello_gpu::kurbo::{Rect, Vec2};

use super::Document;
use super::boxes::PaintedBox;
use super::looks::is_plain;
use super::scrolling::thumbs;
use crate::render::canvas::{Slide, overlap};

impl Document {
    /// Call it once the element's offset has changed. `None` if that takes a layout.
    pub(super) fn follow_scrolling(&mut self, element: NodeId) -> Option<()> {
        // A box that is painted apart from the element may still scroll with it.
        let scrolls_along = |&node: &NodeId| {
            let is_inside = self.ancestry(Some(node))[1..].contains(&element);
            is_inside && !self.is_painted_within(node, element)
        };
        if self.boxes.hoisted.iter().any(scrolls_along) {
            return None;
        }
        let offset = self.blitz.get_node(element)?.scroll_offset();
        let offset = Vec2::new(offset.x, offset.y) * self.scale();
        let (range, moved) = self.boxes.scroll(element, offset)?;
        let scroller = self.boxes.all[range.start];
        let window = scroller.place()?;
        let Some(slide) = self.slide_of(&scroller, moved) else {
            self.changes.add([window]);
            return Some(());
        };

        let behind = self.boxes.all[..=range.start].iter();
        let marked =
            behind.filter(|painted| !self.is_plain_over(painted, slide.from().union(slide.to)));
        let fixed = marked.chain(&self.boxes.all[range.end..]).filter_map(PaintedBox::ink);
        let fixed = fixed.filter(|&place| overlap(place, window));
        let fixed: Vec<_> = fixed.map(|place| place.intersect(window)).collect();
        self.changes.add(fixed);
        self.changes.add_slide(slide);
        let Rect { x0, y0, x1, y1 } = slide.to;
        self.changes.add([
            Rect { x1: x0, ..window },
            Rect { x0: x1, ..window },
            Rect::new(x0, window.y0, x1, y0),
            Rect::new(x0, y1, x1, window.y1),
        ]);
        Some(())
    }

    fn is_painted_within(&self, node: NodeId, around: NodeId) -> bool {
        let from_around = self.boxes.all.iter().skip_while(|painted| painted.node != around);
        let inner = self.boxes.of(around).map_or(0, |painted| painted.inner);
        from_around.take(inner + 1).any(|painted| painted.node == node)
    }

    /// The whole pixels inside its borders and beside its scroll bar, if they move by whole pixels.
    fn slide_of(&self, scroller: &PaintedBox, moved: Vec2) -> Option<Slide> {
        let node = self.blitz.get_node(scroller.node)?;
        let mut inside = self.inside_borders(scroller)?.intersect(scroller.clip);
        for thumb in thumbs(node) {
            let track = thumb.track.scale_from_origin(self.scale());
            let track = scroller.screen_from_box.transform_rect_bbox(track);
            match thumb.gearing.y > 0.0 {
                true => inside.x1 = inside.x1.min(track.x0),
                false => inside.y1 = inside.y1.min(track.y0),
            }
        }
        let down = moved.y.round();
        let inside =
            Rect::new(inside.x0.ceil(), inside.y0.ceil(), inside.x1.floor(), inside.y1.floor());
        let to = inside.intersect(inside + Vec2::new(0.0, down));
        let is_whole = moved.x == 0.0 && (moved.y - down).abs() < 1e-6;
        (is_whole && to.width() > 0.0 && to.height() > 0.0).then_some(Slide { to, down })
    }

    /// On the screen. `None` if it is turned or scaled.
    fn inside_borders(&self, painted: &PaintedBox) -> Option<Rect> {
        let border = self.blitz.get_node(painted.node)?.final_layout().border;
        let [left, top, right, bottom] = [border.left, border.top, border.right, border.bottom]
            .map(|it| f64::from(it) * self.scale());
        let Rect { x0, y0, x1, y1 } = painted.bounds();
        let is_upright = painted.screen_from_box.as_coeffs()[..4] == [1.0, 0.0, 0.0, 1.0];
        is_upright.then(|| Rect::new(x0 + left, y0 + top, x1 - right, y1 - bottom))
    }

    /// Whether it paints one colour, at most, over all of `area`, and cuts nothing out of it.
    fn is_plain_over(&self, painted: &PaintedBox, area: Rect) -> bool {
        let Some(node) = self.blitz.get_node(painted.node) else { return false };
        let Some(style) = node.primary_styles() else { return false };
        let border = style.get_border();
        let corners = [
            &border.border_top_left_radius,
            &border.border_top_right_radius,
            &border.border_bottom_left_radius,
            &border.border_bottom_right_radius,
        ];
        self.inside_borders(painted)
            .is_some_and(|it| it.intersect(painted.clip).contains_rect(area))
            && !painted.live
            && is_plain(node, &style)
            && corners.iter().all(|corner| corner.is_zero())
    }
}
