//! The progression tree: nodes on rings about a core, to pan, zoom and unlock.

use egui::emath::TSTransform;
use egui::{Align2, Pos2, Rect, Vec2, pos2, vec2};

use super::energy::Energy;
use super::parts::{HEADER_BOTTOM, Hover, Tone, thousands};
use super::workshop::Transaction;
use super::{MenuContext, Steering};
use crate::career::{Career, Shortfall};
use crate::controls::{CONFIRM, LIFT, LOOK, SALVAGE, ZOOM_IN, ZOOM_OUT};
use crate::easing::ease_out;
use crate::glyph::Glyph;
use crate::progress::{Node, Obstacle, Tree};
use crate::sound::{Cue, SoundQueue};
use crate::ui::canvas::Font;
use crate::ui::widgets::chamfered;
use crate::ui::{Canvas, Gesture};

/// The chosen node is kept within this.
const FIELD: Rect = Rect { min: pos2(60.0, 116.0), max: pos2(860.0, 636.0) };
const PANEL: Rect = Rect { min: pos2(916.0, 106.0), max: pos2(1256.0, 420.0) };
const TALLY: Rect = Rect { min: pos2(916.0, 434.0), max: pos2(1256.0, 648.0) };
const ACT: Rect = Rect { min: pos2(942.0, 352.0), max: pos2(1230.0, 400.0) };
const RESET: Rect = Rect { min: pos2(940.0, 594.0), max: pos2(1232.0, 630.0) };
const LEAST_ZOOM: f32 = 0.5;
const MOST_ZOOM: f32 = 3.0;
/// From this zoom on, every node shows its name.
const NAMING_ZOOM: f32 = 1.9;
/// Points a second, with a key or the stick held.
const PAN_SPEED: f32 = 600.0;

pub struct TreeTab {
    chosen: usize,
    /// From layout space to the page: now, and where that is easing to.
    view: TSTransform,
    goal: TSTransform,
    /// Where the pointer that is panning was last.
    hand: Option<Pos2>,
    energy: Energy,
}

fn radius(node: &Node) -> f32 {
    if node.keystone { 21.0 } else { 15.0 }
}

impl TreeTab {
    pub fn new(tree: &Tree, career: &Career) -> Self {
        let open = |index: &usize| {
            matches!(tree.obstacle(*index, career), None | Some(Obstacle::Price(_)))
        };
        let chosen = (0..tree.nodes.len()).find(open).unwrap_or(0);
        let view = TSTransform::new(FIELD.center().to_vec2(), 1.0);
        Self { chosen, view, goal: view, hand: None, energy: Energy::new(tree, career) }
    }

    pub(super) fn handle(
        &mut self,
        gesture: Gesture,
        hover: Hover,
        context: &mut MenuContext,
    ) -> Option<Transaction> {
        let tree = &context.content.tree;
        let unlocked = tree.nodes.get(self.chosen)?.is_unlocked(context.career());
        match gesture {
            Gesture::Lift => return Some(Transaction::ResetTree),
            Gesture::Grab(at) if RESET.contains(at) => return Some(Transaction::ResetTree),
            Gesture::Grab(at) if ACT.contains(at) && unlocked => self.refund(context),
            Gesture::Grab(at) if ACT.contains(at) => self.unlock(context),
            Gesture::Salvage if unlocked => self.refund(context),
            Gesture::Confirm => self.unlock(context),
            Gesture::Move(way) => self.step(way, tree, context.sounds),
            Gesture::Grab(at) => match self.node_at(at, tree) {
                Some(node) if node == self.chosen => self.unlock(context),
                Some(node) => self.choose(node, context.sounds),
                None => self.hand = Some(at),
            },
            Gesture::Point(at) => {
                self.goal.translation += at - self.hand?;
                self.view = self.goal;
                self.hand = Some(at);
            }
            Gesture::Release(_) => self.hand = None,
            Gesture::Scroll(notches) => {
                self.zoom(0.85_f32.powi(notches as i32), hover.0.unwrap_or(FIELD.center()))
            }
            _ => {}
        }
        None
    }

    fn node_at(&self, at: Pos2, tree: &Tree) -> Option<usize> {
        let covered = at.y < HEADER_BOTTOM || PANEL.union(TALLY).contains(at);
        let at = self.view.inverse() * at;
        tree.nodes
            .iter()
            .position(|node| !covered && node.position.distance(at) < radius(node) + 4.0)
    }

    fn choose(&mut self, node: usize, sounds: &mut SoundQueue) {
        sounds.play(Cue::Focus);
        self.chosen = node;
    }

    /// Chooses the nearest node that way, and pans to keep it in sight.
    fn step(&mut self, way: Vec2, tree: &Tree, sounds: &mut SoundQueue) {
        if let Some(next) = neighbour(tree, self.chosen, way) {
            self.choose(next, sounds);
        }
        let place = self.goal * tree.nodes[self.chosen].position;
        self.goal.translation += FIELD.shrink(20.0).clamp(place) - place;
    }

    fn unlock(&self, context: &mut MenuContext) {
        let tree = &context.content.tree;
        let unlocked = context.store.edit(|career| tree.unlock(self.chosen, career));
        context.sounds.play(unlocked.map_or(Cue::Deny, |()| Cue::Confirm));
    }

    fn refund(&self, context: &mut MenuContext) {
        let tree = &context.content.tree;
        context.store.edit(|career| tree.refund(self.chosen, career));
        context.sounds.play(Cue::TreeRespec);
    }

    /// What is at `fixed` stays there.
    fn zoom(&mut self, factor: f32, fixed: Pos2) {
        let under = self.goal.inverse() * fixed;
        let scaling = (self.goal.scaling * factor).clamp(LEAST_ZOOM, MOST_ZOOM);
        self.goal = TSTransform::new(fixed - under * scaling, scaling);
    }

    pub(super) fn update(&mut self, steering: Steering, seconds: f32, context: &mut MenuContext) {
        let tree = &context.content.tree;
        if let Some(node) = tree.nodes.get(self.chosen).filter(|_| steering.zoom != 0.0) {
            let fixed = FIELD.clamp(self.goal * node.position);
            self.zoom((1.5 * steering.zoom * seconds).exp(), fixed);
        }
        // The tree can be pushed until its rim is in the middle of the field, and no further.
        let reach =
            tree.nodes.last().map_or(0.0, |node| Tree::radius(node.ring)) * self.goal.scaling;
        let core = self.goal.translation - steering.look * PAN_SPEED * seconds;
        let limits = Rect::from_center_size(FIELD.center(), Vec2::splat(2.0 * reach));
        self.goal.translation = limits.clamp(core.to_pos2()).to_vec2();
        let share = 1.0 - (-14.0 * seconds).exp();
        self.view.translation += (self.goal.translation - self.view.translation) * share;
        self.view.scaling += (self.goal.scaling - self.view.scaling) * share;
        self.energy.update(seconds, tree, context.store.career(), context.sounds);
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, tree: &Tree, career: &Career, hover: Hover) {
        let colors = canvas.colors;
        let core = self.view * Pos2::ZERO;
        let zoom = self.view.scaling;
        canvas.glow(core, Vec2::splat(400.0 * zoom), colors.accent.with_alpha(0.13));
        for ring in 1..=tree.nodes.last().map_or(0, |node| node.ring) {
            canvas.circle(core, Tree::radius(ring) * zoom, 1.0, colors.edge.with_alpha(0.07));
        }
        self.energy.draw(canvas, self.view, tree, career);
        let chip = chamfered(Rect::from_center_size(core, Vec2::splat(50.0 * zoom)), 11.0 * zoom);
        let color = colors.accent.with_alpha(0.4 + 0.2 * canvas.pulse(0.33));
        canvas.glow(core, Vec2::splat(64.0 * zoom), color);
        canvas.polygon(chip, colors.on_accent);
        canvas.outline(chip, 2.0 * zoom, colors.accent);
        canvas.glyph(Glyph::Chip, core, 30.0 * zoom, colors.accent);

        let hovered = hover.0.and_then(|at| self.node_at(at, tree));
        for index in 0..tree.nodes.len() {
            self.draw_node(canvas, index, tree, career, hovered == Some(index));
        }
        if !tree.nodes.is_empty() {
            describe(canvas, hovered.unwrap_or(self.chosen), tree, career, hover);
        }
        tally(canvas, tree, career, hover);
        let hints = [
            (CONFIRM, "Unlock"),
            (SALVAGE, "Refund"),
            (LIFT, "Reset"),
            (LOOK[2], ""),
            (LOOK[0], ""),
            (LOOK[3], ""),
            (LOOK[1], "Pan"),
            (ZOOM_OUT, ""),
            (ZOOM_IN, "Zoom"),
        ];
        canvas.footer(&hints, canvas.for_the_mouse("Drag to pan · wheel to zoom"));
    }

    /// A node's state shows in its shape too: filled when lit, ringed when it can be had, and faint
    /// when out of reach.
    fn draw_node(
        &self,
        canvas: &mut Canvas,
        index: usize,
        tree: &Tree,
        career: &Career,
        hovered: bool,
    ) {
        let colors = canvas.colors;
        let node = &tree.nodes[index];
        let zoom = self.view.scaling;
        let centre = self.view * node.position;
        let size = radius(node) * zoom;
        let flare = self.energy.flare(index);
        let fill = if flare.is_some() { colors.accent } else { colors.on_accent };
        let (rim, ink) = match tree.obstacle(index, career) {
            _ if flare.is_some() => (colors.accent, colors.on_accent),
            None | Some(Obstacle::Unlocked) => (colors.accent, colors.text),
            Some(Obstacle::Price(_)) => (colors.muted, colors.text),
            Some(Obstacle::Unreached) => {
                (colors.muted.with_alpha(0.3), colors.muted.with_alpha(0.6))
            }
        };
        let shape = |size: f32| {
            let sides = if node.keystone { 6 } else { 32 };
            let corner = |side| {
                centre + Vec2::angled(side as f32 * std::f32::consts::TAU / sides as f32) * size
            };
            (0..sides).map(corner).collect::<Vec<_>>()
        };
        if let Some(flare) = flare {
            let color = colors.accent.with_alpha(0.9 - 0.45 * flare);
            canvas.glow(centre, Vec2::splat(size * (3.6 - 1.5 * flare)), color);
            let corners = shape(size * (1.0 + 1.8 * ease_out(flare)));
            canvas.outline(corners, 3.0 * zoom, colors.text.with_alpha(1.0 - flare));
        }
        canvas.polygon(shape(size), fill);
        canvas.outline(shape(size), 2.0 * zoom, if hovered { colors.text } else { rim });
        canvas.glyph(node.glyph, centre, 1.05 * size, ink);
        if index == self.chosen {
            canvas.outline(shape(size + 6.0 + 1.5 * canvas.pulse(0.8)), 2.5, colors.text);
        }
        if zoom >= NAMING_ZOOM {
            let at = centre + vec2(0.0, size + 10.0);
            canvas.outlined_text(at, Align2::CENTER_TOP, &node.name, Font::Small, colors.text);
        } else if node.keystone {
            let on_the_left = node.position.x < 0.0;
            let outward = if on_the_left { -1.0 } else { 1.0 };
            let anchor = if on_the_left { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER };
            let color = if flare.is_some() { colors.accent } else { colors.muted };
            let at = centre + vec2(outward * (size + 14.0), 0.0);
            canvas.outlined_text(at, anchor, &node.name, Font::Caption, color);
        }
    }
}

/// The nearest node within about 60° of `way`. Straying to the side counts double.
fn neighbour(tree: &Tree, from: usize, way: Vec2) -> Option<usize> {
    let costs = tree.nodes.iter().enumerate().filter_map(|(index, node)| {
        let offset = node.position - tree.nodes[from].position;
        let ahead = offset.dot(way);
        let aside = offset.dot(way.rot90()).abs();
        (ahead > 0.55 * aside).then_some((index, ahead + 2.0 * aside))
    });
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

fn describe(canvas: &mut Canvas, index: usize, tree: &Tree, career: &Career, hover: Hover) {
    let colors = canvas.colors;
    let node = &tree.nodes[index];
    let inner = PANEL.shrink(22.0);
    let obstacle = tree.obstacle(index, career);
    canvas.panel(PANEL, colors.accent);
    let badge = inner.min + Vec2::splat(26.0);
    canvas.circle(badge, 25.0, 2.0, colors.accent);
    canvas.glyph(node.glyph, badge, 26.0, colors.text);
    let kind = if node.keystone { "Keystone" } else { "Node" };
    canvas.text(badge + vec2(40.0, -12.0), Align2::LEFT_CENTER, kind, Font::Caption, colors.accent);
    let at = badge + vec2(40.0, 9.0);
    canvas.clipped(at, inner.width() - 66.0, &node.name, Font::Heading, colors.text);
    let at = inner.min + vec2(0.0, 72.0);
    canvas.paragraph(at, inner.width(), &node.text, Font::Body, colors.text);

    let row = pos2(inner.left(), ACT.top() - 24.0);
    canvas.subheading(row, inner.width() - 70.0, "Cost");
    let color =
        if node.is_unlocked(career) { colors.muted } else { canvas.price_color(node.cost, career) };
    canvas.credits(pos2(inner.right(), row.y), node.cost.into(), Font::Heading, color);
    let (label, tone) = match obstacle {
        None => ("Unlock".to_owned(), Tone::Primary),
        Some(Obstacle::Unlocked) => ("Refund".to_owned(), Tone::Plain),
        Some(Obstacle::Unreached) => ("Not yet linked".to_owned(), Tone::Disabled),
        Some(Obstacle::Price(Shortfall(missing))) => {
            (format!("Need {} more", thousands(missing)), Tone::Disabled)
        }
    };
    canvas.action(ACT, &label, tone, hover);
}

fn tally(canvas: &mut Canvas, tree: &Tree, career: &Career, hover: Hover) {
    let colors = canvas.colors;
    let inner = TALLY.shrink(22.0);
    let unlocked = tree.nodes.iter().filter(|node| node.is_unlocked(career)).count();
    let all = tree.nodes.len();
    canvas.panel(TALLY, colors.accent);
    let at = inner.min + vec2(0.0, 16.0);
    let label = unlocked.to_string();
    let count = canvas.text(at, Align2::LEFT_CENTER, &label, Font::Title, colors.text);
    let at = count.right_center() + vec2(10.0, 6.0);
    let label = format!("of {all} unlocked");
    canvas.text(at, Align2::LEFT_CENTER, &label, Font::Caption, colors.muted);
    let bar = Rect::from_min_size(inner.min + vec2(0.0, 44.0), vec2(inner.width(), 8.0));
    canvas.bar(bar, 0.0, 1.0, colors.edge);
    let to = canvas.animate("unlocked", unlocked as f32 / all.max(1) as f32, 0.4);
    canvas.bar(bar, 0.0, to, colors.accent);
    let note = match career.run {
        Some(_) => "Refunds are free. The run in progress keeps the nodes that it began with.",
        None => "Nodes work in every run that you begin. Refunds are free, so try anything.",
    };
    let at = bar.left_bottom() + vec2(0.0, 16.0);
    canvas.paragraph(at, inner.width(), note, Font::Small, colors.muted);
    let tone = if career.nodes.is_empty() { Tone::Disabled } else { Tone::Plain };
    canvas.action(RESET, "Reset the tree", tone, hover);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;
    use crate::packs::packs;

    #[test]
    fn the_four_directions_reach_every_node_and_no_two_nodes_touch() {
        let tree = Content::load(packs(&[]).unwrap().into()).unwrap().tree;
        let mut seen = vec![0];
        let mut next = 0;
        while let Some(&from) = seen.get(next) {
            for way in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
                seen.extend(neighbour(&tree, from, way).filter(|node| !seen.contains(node)));
            }
            next += 1;
        }
        assert_eq!(seen.len(), tree.nodes.len());
        for (index, node) in tree.nodes.iter().enumerate() {
            let clear = |other: &Node| {
                other.position.distance(node.position) > radius(node) + radius(other) + 8.0
            };
            assert!(tree.nodes[..index].iter().all(clear), "{} is crowded", node.id);
        }
    }
}
