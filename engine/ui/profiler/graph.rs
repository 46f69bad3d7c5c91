//! The history, a column for each frame, and one frame's passes along a timeline.

use egui::{Align2, Color32, FontId, Mesh, Painter, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::history::{FRAMES, History};
use crate::profile::{Sample, Spread, milliseconds};

const BACKGROUND: Color32 = Color32::from_black_alpha(150);
const CAPTION: Color32 = Color32::from_gray(225);
const HITCH: Color32 = Color32::from_rgb(255, 110, 90);
/// The frame times, the passes and the timeline.
const HEIGHTS: [f32; 3] = [26.0, 64.0, 16.0];
const GAP: f32 = 2.0;

pub(super) fn show(ui: &mut Ui, history: &mut History) {
    let size = vec2(ui.available_width(), HEIGHTS.iter().sum::<f32>() + 2.0 * GAP);
    let (response, painter) = ui.allocate_painter(size, Sense::CLICK);
    let mut top = response.rect.top();
    let [frames, passes, timeline] = HEIGHTS.map(|height| {
        let rect = Rect::from_x_y_ranges(response.rect.x_range(), top..=top + height);
        top += height + GAP;
        painter.rect_filled(rect, 2.0, BACKGROUND);
        rect
    });
    let samples: Vec<&Sample> = match &history.held {
        Some((held, _)) => held.iter().collect(),
        None => history.recording.samples.iter().collect(),
    };
    let graph = Graph { painter, history, samples, column: size.x / FRAMES as f32 };
    let pointer = response.hover_pos();
    let pointed = pointer.filter(|at| at.y < timeline.top()).and_then(|at| {
        graph.samples.len().checked_sub(((frames.right() - at.x) / graph.column) as usize + 1)
    });
    let marked = pointed.or(history.held.as_ref().map(|held| held.1));
    let shown =
        marked.or_else(|| graph.samples.iter().rposition(|sample| !sample.views.is_empty()));

    graph.frames(frames);
    graph.passes(passes);
    let tip = shown.and_then(|index| graph.timeline(timeline, graph.samples[index], pointer));
    if let Some(index) = marked {
        graph.mark(frames.union(passes), index);
    }
    let tip = tip.or(pointed.map(|index| summary(graph.samples[index], history.held.is_some())));
    if response.clicked() {
        let hold = pointed.filter(|_| history.held.is_none());
        history.held =
            hold.map(|index| (history.recording.samples.iter().cloned().collect(), index));
    }
    tip.into_iter().for_each(|tip| _ = response.clone().on_hover_text_at_pointer(tip));
}

fn summary(sample: &Sample, held: bool) -> String {
    let Sample { frame_ms, cpu_ms, allocations, .. } = sample;
    let gpu_ms = milliseconds(sample.gpu_ms(), 2);
    let click = if held { "let the graph run" } else { "hold the graph on this frame" };
    format!(
        "Frame {frame_ms:.2} ms, CPU {cpu_ms:.2}, GPU {gpu_ms}\nNew GPU resources: \
         {allocations}\nClick to {click}"
    )
}

struct Graph<'a> {
    painter: Painter,
    history: &'a History,
    samples: Vec<&'a Sample>,
    /// A frame's width.
    column: f32,
}

impl Graph<'_> {
    /// Part of a frame's column, between two shares of the height.
    /// The latest frame is on the right.
    fn bar(&self, rect: Rect, index: usize, shares: [f32; 2]) -> Rect {
        let left = rect.right() - (self.samples.len() - index) as f32 * self.column;
        let [bottom, top] = shares.map(|share| rect.bottom() - share.min(1.0) * rect.height());
        Rect::from_x_y_ranges(left..=left + self.column, top..=bottom)
    }

    fn frames(&self, rect: Rect) {
        let usual = Spread::of(self.samples.iter().map(|sample| sample.frame_ms))
            .map_or(1.0, |spread| spread.median);
        let ceiling = round_up(usual * 2.0);
        let mut mesh = Mesh::default();
        for (index, sample) in self.samples.iter().enumerate() {
            let color = if sample.frame_ms > usual * 1.5 { HITCH } else { Color32::from_gray(95) };
            mesh.add_colored_rect(self.bar(rect, index, [0.0, sample.frame_ms / ceiling]), color);
        }
        self.painter.add(mesh);
        self.caption(rect, format!("frame, to {ceiling} ms"));
    }

    /// Stacked GPU times, under a line for the CPU.
    fn passes(&self, rect: Rect) {
        let busiest =
            self.samples.iter().map(|sample| sample.gpu_ms().unwrap_or(0.0).max(sample.cpu_ms));
        let ceiling = round_up(Spread::of(busiest).map_or(1.0, |spread| spread.median * 1.5));
        let mut mesh = Mesh::default();
        let mut line = Vec::new();
        for (index, sample) in self.samples.iter().enumerate() {
            let mut drawn = 0.0;
            let mut reached = 0.0;
            for (view, pass) in sample.passes() {
                reached += pass.gpu_ms.unwrap_or(0.0) / ceiling;
                // Slivers go in with the pass above: thousands of them would cost more than the
                // passes that they show.
                if (reached - drawn) * rect.height() >= 0.5 {
                    mesh.add_colored_rect(
                        self.bar(rect, index, [drawn, reached]),
                        self.color(view, &pass.name),
                    );
                    drawn = reached;
                }
            }
            line.push(self.bar(rect, index, [0.0, sample.cpu_ms / ceiling]).center_top());
        }
        self.painter.add(mesh);
        self.painter.add(Shape::line(line, Stroke::new(1.0, Color32::WHITE)));
        self.caption(rect, format!("GPU passes and CPU line, to {ceiling} ms"));
    }

    /// Gaps are where the GPU was idle. Returns what to say of the pass under the pointer.
    fn timeline(&self, rect: Rect, sample: &Sample, pointer: Option<egui::Pos2>) -> Option<String> {
        let scale = rect.width() / sample.gpu_ms()?.max(1e-6);
        let mut left = rect.left();
        let mut tip = None;
        for (view, profile) in &sample.views {
            for (pass, (start, ms)) in
                profile.passes.iter().filter_map(|it| Some((it, it.start_ms.zip(it.gpu_ms)?)))
            {
                let span = Rect::from_x_y_ranges(
                    left + start * scale..=left + (start + ms) * scale,
                    rect.y_range(),
                );
                self.painter.rect_filled(span, 0.0, self.color(view, &pass.name));
                let name = self.painter.layout_no_wrap(
                    pass.name.clone(),
                    FontId::proportional(10.0),
                    Color32::BLACK,
                );
                if name.size().x + 2.0 < span.width() {
                    self.painter.galley(span.center() - name.size() / 2.0, name, Color32::BLACK);
                }
                if pointer.is_some_and(|at| span.contains(at)) {
                    let name = &pass.name;
                    let draws = pass.draws;
                    let triangles = pass.triangles;
                    tip = Some(format!(
                        "{view}: {name}\n{ms:.3} ms, {draws} draws, {triangles} triangles"
                    ));
                }
            }
            left += profile.gpu_ms? * scale;
        }
        tip
    }

    fn mark(&self, rect: Rect, index: usize) {
        self.painter.vline(
            self.bar(rect, index, [0.0; 2]).center().x,
            rect.y_range(),
            Stroke::new(1.0, CAPTION),
        );
        if self.history.held.is_some() {
            let corner = rect.right_top() + vec2(-3.0, 1.0);
            self.painter.text(corner, Align2::RIGHT_TOP, "held", FontId::proportional(10.0), HITCH);
        }
    }

    fn color(&self, view: &str, pass: &str) -> Color32 {
        let dimmed = self
            .history
            .highlight
            .as_ref()
            .is_some_and(|chosen| (view, pass) != (&chosen.0, &chosen.1));
        self.history.color(pass).gamma_multiply(if dimmed { 0.2 } else { 1.0 })
    }

    fn caption(&self, rect: Rect, text: String) {
        self.painter.text(
            pos2(rect.left() + 3.0, rect.top() + 1.0),
            Align2::LEFT_TOP,
            text,
            FontId::proportional(10.0),
            CAPTION,
        );
    }
}

/// To a round number, so that the scale holds still.
fn round_up(ms: f32) -> f32 {
    let decade = 10_f32.powi(ms.max(1.0).log10() as i32);
    [1.0, 1.5, 2.0, 3.0, 5.0, 7.0]
        .map(|step| step * decade)
        .into_iter()
        .find(|&round| round >= ms)
        .unwrap_or(decade * 10.0)
}
