//! What is in sight on a page: for the program, the inspector and tests.

use blitz_dom::{Node, NodeId, local_name};
use glam::Vec2;
use vello_gpu::kurbo::{Point, Rect};

use super::Document;
use super::boxes::PaintedBox;
use super::decorations::picture_name;
use crate::ui::Outline;

/// The words of one box, as they are painted.
#[derive(Clone, Debug)]
pub struct Text {
    /// After `text-transform`.
    pub words: String,
    /// The top left and bottom right pixels.
    pub corners: [Vec2; 2],
    /// Some of it is hidden by the edge of the screen, or of a box around it.
    pub is_cut_at_a_side: bool,
    /// The same, at the top or the bottom.
    pub is_cut_above_or_below: bool,
}

fn vec2(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}

impl Document {
    fn in_sight(
        &self,
        wanted: fn(&PaintedBox) -> bool,
    ) -> impl Iterator<Item = (&PaintedBox, &Node)> {
        let boxes =
            self.boxes.all.iter().filter(move |painted| wanted(painted) && painted.is_in_sight());
        boxes.filter_map(|painted| Some((painted, self.blitz.get_node(painted.node)?)))
    }

    /// Each `data-picture`, and its element's size in pixels before any transform.
    pub fn pictures(&self) -> Vec<(String, [u32; 2])> {
        let picture = |(_, node)| {
            let size = self.content_box(node).size().round();
            let size = [size.width, size.height].map(|side| side.max(1.0) as u32);
            Some((picture_name(node)?.to_owned(), size))
        };
        self.in_sight(|painted| painted.live).filter_map(picture).collect()
    }

    /// From back to front.
    pub fn texts(&self) -> Vec<Text> {
        let text = |(painted, node): (&PaintedBox, &Node)| {
            let inline = node.element_data()?.inline_layout_data.as_ref()?;
            let words = Some(inline.text.trim().to_owned()).filter(|words| !words.is_empty())?;
            let lines = inline.layout.lines().map(|line| *line.metrics()).map(|line| {
                let right = line.offset + line.advance - line.hanging_advance;
                // Capitals reach about three quarters of the way up.
                let top = line.baseline - 0.75 * (line.baseline - line.content_block_min_coord);
                Rect::new(line.offset.into(), top.into(), right.into(), line.baseline.into())
            });
            let local = lines.reduce(|all, line| all.union(line))?;
            let local = local + self.content_box(node).origin().to_vec2();
            let rect = painted.screen_from_box.transform_rect_bbox(local);
            let clips = node.primary_styles()?.clone_overflow_x().is_scrollable();
            let clip = if clips { painted.clip.intersect(painted.bounds()) } else { painted.clip };
            let seen = rect.intersect(clip);
            (!seen.is_zero_area()).then_some(Text {
                words,
                corners: [rect.origin(), Point::new(rect.x1, rect.y1)].map(vec2),
                is_cut_at_a_side: seen.width() + 1.0 < rect.width(),
                is_cut_above_or_below: seen.height() + 1.0 < rect.height(),
            })
        };
        self.in_sight(|_| true).filter_map(text).collect()
    }

    /// `pointed_at`, or the nearest box around it, is named as a selector would name it.
    pub fn outlines(&self, pointed_at: Option<NodeId>) -> Vec<Outline> {
        let named = self.ancestry(pointed_at).into_iter().find(|&it| self.boxes.of(it).is_some());
        let outline = |(painted, node): (&PaintedBox, &Node)| {
            let Rect { x0, y0, x1, y1 } = painted.size.to_rect();
            let corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
                .map(|corner| vec2(painted.screen_from_box * Point::from(corner)));
            Outline { corners, label: (named == Some(node.id)).then(|| label(node)) }
        };
        self.in_sight(|_| true).filter(|(_, node)| self.has(node.id)).map(outline).collect()
    }
}

fn label(node: &Node) -> String {
    let tag = node.element_data().map_or("", |element| &element.name.local);
    let id = node.attr(local_name!("id")).map(|id| format!("#{id}")).unwrap_or_default();
    let classes = node.attr(local_name!("class")).unwrap_or_default().split_whitespace();
    let classes: String = classes.flat_map(|class| [".", class]).collect();
    let size = node.final_layout().size;
    format!("{tag}{id}{classes}  {} × {}", size.width, size.height)
}
