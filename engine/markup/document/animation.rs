//! A short cut for animations that move or recolour boxes and lay nothing out. Blitz's own way goes
//! over the whole tree several times, whatever has changed.

use blitz_dom::NodeId;
use style::selector_parser::RestyleDamage;
use vello_gpu::kurbo::Affine;

use super::Document;
use super::boxes::PaintedBox;
use super::looks::is_lifted;

impl Document {
    /// `None` if it takes a layout after all. The damage stays on the nodes, for the next one.
    pub(super) fn animate_in_place(&mut self) -> Option<()> {
        let restyled = self.restyle();
        // The last frame of the last animation tidies up.
        if !self.blitz.is_animating() || !restyled.iter().all(|&node| self.stays_in_place(node)) {
            return None;
        }
        let scale = self.scale() as f32;
        for node in restyled {
            self.blitz.get_node_mut(node)?.set_transform(scale);
            self.widen_overflow(node);
            let (range, before) = self.boxes.measure_again(&self.blitz, node)?;
            self.changes
                .add(before.iter().chain(&self.boxes.all[range]).filter_map(PaintedBox::place));
        }
        Some(())
    }

    /// It keeps its size and its turn to be painted, and no box that Blitz made copies its style.
    fn stays_in_place(&self, id: NodeId) -> bool {
        let Some((node, painted)) = self.blitz.get_node(id).zip(self.boxes.of(id)) else {
            return false;
        };
        node.damage().is_some_and(|damage| RestyleDamage::RECALCULATE_OVERFLOW.contains(damage))
            && node.anonymous_blocks.is_empty()
            && node.primary_styles().is_some_and(|style| is_lifted(&style) == painted.lifted)
    }

    /// Blitz leaves out a box by where its children were at the last layout.
    fn widen_overflow(&mut self, id: NodeId) -> Option<()> {
        let node = self.blitz.get_node(id)?;
        let corner = node.final_layout().location.map(|side| f64::from(side) * self.scale());
        let transform = node.transform().as_deref().copied().unwrap_or_default();
        let parent_from_box = Affine::translate((corner.x, corner.y)) * transform;
        let covered = parent_from_box.transform_rect_bbox(*node.scrollable_overflow());
        let parent = node.containing_block()?;
        let overflow = self.blitz.get_node_mut(parent)?.scrollable_overflow_mut();
        *overflow = overflow.union(covered);
        self.widen_overflow(parent)
    }
}
