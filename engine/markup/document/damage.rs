//! Finds where a layout has changed the picture: where boxes have come, gone or moved, and where
//! Stylo or the script has changed what is in one.

use std::collections::{HashMap, HashSet};

use blitz_dom::node::SpecialElementData;
use blitz_dom::{Node, NodeId};
use style::selector_parser::RestyleDamage;
use vello_gpu::kurbo::Rect;

use super::Document;
use super::boxes::{Boxes, PaintedBox};

/// Boxes that were scrolled, and the same ones measured anew, differ by rounding.
const SAME_WITHIN: f64 = 1e-3;

impl Document {
    /// The nodes whose styles or children have changed since the last layout.
    pub(super) fn restyle(&mut self) -> Vec<NodeId> {
        self.blitz.resolve_stylist(self.seconds);
        let mut damaged = Vec::new();
        if let Some(root) = self.blitz.try_root_element() {
            find_damaged(root, &mut damaged);
        }
        damaged
    }

    /// `before` is the last layout's boxes.
    pub(super) fn note_changes(&mut self, before: &Boxes, damaged: &[NodeId]) {
        let mut old: HashMap<_, _> =
            before.all.iter().enumerate().map(|(index, it)| (it.node, index)).collect();
        let damaged: HashSet<_> = damaged.iter().flat_map(|&it| self.painters(it, &old)).collect();
        let mut frontmost = 0;
        for (index, new) in self.boxes.all.iter().enumerate() {
            let Some(old_index) = old.remove(&new.node) else {
                self.changes.add(new.ink());
                continue;
            };
            let was = &before.all[old_index];
            let is_damaged = damaged.contains(&new.node);
            let changes_turn = was.place().and(new.place()).is_some() && {
                frontmost = frontmost.max(old_index);
                old_index < frontmost
            };
            if is_damaged && !(was.bare && new.bare) {
                // Opacity, clips and masks reach all that is within it.
                let with_inner = before.with_inner(old_index).iter();
                self.changes.add(
                    with_inner.chain(self.boxes.with_inner(index)).filter_map(PaintedBox::ink),
                );
            } else if changes_turn || has_moved(was, new) {
                self.changes.add([was, new].into_iter().filter_map(PaintedBox::ink));
            }
        }
        self.changes.add(old.into_values().filter_map(|gone| before.all[gone].ink()));
        // Their backgrounds fill the page.
        let page = self.query(None, "html, body").unwrap_or_default();
        self.changes.anywhere |= page.iter().any(|node| damaged.contains(node));
    }

    /// The boxes that may paint some of a node: the nearest one with those that Blitz made for it,
    /// and any line or table around it.
    fn painters(&self, node: NodeId, boxes: &HashMap<NodeId, usize>) -> Vec<NodeId> {
        let get = |id: Option<NodeId>| self.blitz.get_node(id?);
        let mut outward = std::iter::successors(get(Some(node)), |inner| get(inner.parent));
        let Some(nearest) = outward.find(|node| boxes.contains_key(&node.id)) else {
            return Vec::new();
        };
        let around = std::iter::successors(Some(nearest), |inner| get(inner.layout_parent.get()));
        let flows = |node: &&Node| {
            let special = node.element_data().map(|element| &element.special_data);
            node.flags.is_inline_root() || matches!(special, Some(SpecialElementData::TableRoot(_)))
        };
        let mut painters = vec![nearest.id];
        painters.extend(&nearest.anonymous_blocks);
        painters.extend(nearest.before().into_iter().chain(nearest.after()));
        painters.extend(around.filter(flows).map(|node| node.id));
        painters
    }
}

fn has_moved(was: &PaintedBox, new: &PaintedBox) -> bool {
    let measures = |it: &PaintedBox| {
        let Rect { x0, y0, x1, y1 } = it.reached().intersect(it.clip);
        let sizes = [it.size.width, it.size.height, it.scroll_range.x, it.scroll_range.y];
        let others = [x0, y0, x1, y1, it.scroll.x, it.scroll.y].into_iter().chain(sizes);
        others.chain(it.screen_from_box.as_coeffs())
    };
    measures(was).zip(measures(new)).any(|(was, new)| (was - new).abs() > SAME_WITHIN)
}

fn find_damaged(node: &Node, found: &mut Vec<NodeId>) {
    // Blitz keeps a hidden element's animations running.
    let is_hidden = || node.primary_styles().is_some_and(|style| style.clone_display().is_none());
    let is_unseen = |damage| RestyleDamage::RECALCULATE_OVERFLOW.contains(damage) && is_hidden();
    if node.damage().is_some_and(|damage| !damage.is_empty() && !is_unseen(damage)) {
        found.push(node.id);
    }
    if node.has_damaged_descendants() {
        for &child in node.children.iter().chain(&node.before()).chain(&node.after()) {
            find_damaged(node.with(child), found);
        }
    }
}
