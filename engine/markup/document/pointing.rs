//! What is at a place, and where an element is.

use blitz_dom::{Node, NodeId};
use style::computed_values::pointer_events;
use vello_gpu::kurbo::{Point, Rect};

use super::Document;

impl Document {
    /// The frontmost element at a pixel that takes the pointer.
    pub fn element_at(&mut self, pixel: Point) -> Option<NodeId> {
        self.lay_out();
        let takes_pointer = |node: &Node| {
            node.primary_styles()
                .is_some_and(|it| it.clone_pointer_events() != pointer_events::T::None)
        };
        let found = self.boxes.all.iter().rev().find_map(|painted| {
            let node = self.blitz.get_node(painted.node).filter(|_| painted.contains(pixel))?;
            takes_pointer(node).then_some((painted, node))
        });
        let (painted, node) = found?;
        let inner = self.inline_at(node, painted.local(pixel)).unwrap_or(node.id);
        // Pseudo-elements and anonymous boxes are not the script's to see.
        let around = |id: &NodeId| {
            let node = self.blitz.get_node(*id)?;
            node.parent.or(node.layout_parent.get())
        };
        let is_element =
            |id: &NodeId| self.has(*id) && self.blitz.get_node(*id).is_some_and(Node::is_element);
        std::iter::successors(Some(inner), around).find(is_element)
    }

    /// A span has no box of its own, so it is found by its text.
    fn inline_at(&self, node: &Node, local: Point) -> Option<NodeId> {
        let layout = &node.element_data()?.inline_layout_data.as_ref()?.layout;
        let at = local - self.content_box(node).origin();
        let (cluster, _) = parley::Cluster::from_point_exact(layout, at.x as f32, at.y as f32)?;
        Some(cluster.style().brush.id)
    }

    /// In pixels from the box's corner.
    pub(super) fn content_box(&self, node: &Node) -> Rect {
        let layout = node.final_layout();
        let inset = layout.padding + layout.border;
        let origin = (f64::from(inset.left), f64::from(inset.top));
        let size = (f64::from(layout.content_box_width()), f64::from(layout.content_box_height()));
        Rect::from_origin_size(origin, size).scale_from_origin(self.scale())
    }

    /// In CSS pixels. Empty for an element that is not shown.
    pub fn client_rect(&mut self, element: NodeId) -> Rect {
        self.lay_out();
        if let Some(painted) = self.boxes.of(element) {
            return painted.bounds().scale_from_origin(self.scale().recip());
        }
        let line = self.blitz.get_node(element).and_then(Node::inline_root_ancestor);
        let is_shown = line.is_some_and(|line| self.boxes.of(line.id).is_some());
        let span = self.blitz.get_client_bounding_rect(element).filter(|_| is_shown);
        span.map_or(Rect::ZERO, |it| Rect::from_origin_size((it.x, it.y), (it.width, it.height)))
    }
}
