//! Small things that several menus draw.

use egui::{Align2, Pos2, Rect, pos2, vec2};
use ferrite::Color;

use crate::career::{Career, Store};
use crate::controls::{BACK, Binding, Device, NEXT_PAGE, PREVIOUS_PAGE};
use crate::glyph::Glyph;
use crate::progress::{Payout, Ware};
use crate::ui::canvas::Font;
use crate::ui::widgets::{chamfered, leaning, rect};
use crate::ui::{Canvas, Gesture, PAGE, wrapped};

/// Where a screen's hints begin.
const FOOTER: Pos2 = pos2(24.0, 684.0);
pub const HEADER_BOTTOM: f32 = 86.0;
const BACK_BUTTON: Rect = Rect { min: pos2(1120.0, 30.0), max: pos2(1252.0, 70.0) };

/// Where the mouse is, for as long as it is what the player is using.
#[derive(Clone, Copy, Default)]
pub struct Hover(pub Option<Pos2>);

impl Hover {
    pub fn follow(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Point(at) | Gesture::Grab(at) => self.0 = Some(at),
            Gesture::Move(_) => self.0 = None,
            _ => {}
        }
    }

    pub fn over(self, place: Rect) -> bool {
        self.0.is_some_and(|at| place.contains(at))
    }
}

/// A row of tabs along the top, and the way back.
pub struct TabBar(pub &'static [&'static str]);

pub enum TabBarAction {
    Tab(usize),
    Back,
}

impl TabBar {
    fn tab(index: usize) -> Rect {
        rect(62.0 + 164.0 * index as f32, 30.0, 156.0, 40.0)
    }

    /// Where a gesture leads from the tab `open`, if it is the header's.
    pub fn follow(&self, gesture: Gesture, open: usize) -> Option<TabBarAction> {
        match gesture {
            Gesture::Back => Some(TabBarAction::Back),
            Gesture::Grab(at) if BACK_BUTTON.contains(at) => Some(TabBarAction::Back),
            Gesture::Grab(at) => (0..self.0.len())
                .find(|&index| Self::tab(index).contains(at))
                .map(TabBarAction::Tab),
            Gesture::Turn(pages) => Some(TabBarAction::Tab(wrapped(open, pages, self.0.len()))),
            _ => None,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, open: usize, hover: Hover) {
        let colors = canvas.colors;
        let band = canvas.bounds.expand(30.0).with_max_y(HEADER_BOTTOM);
        canvas.fill(band, colors.glass);
        canvas.line([band.left_bottom(), band.right_bottom()], 1.0, colors.edge);
        canvas.key(pos2(24.0, BACK_BUTTON.center().y), PREVIOUS_PAGE);
        canvas.key(Self::tab(self.0.len() - 1).right_center() + vec2(14.0, 0.0), NEXT_PAGE);
        for (index, name) in self.0.iter().enumerate() {
            canvas.button(Self::tab(index), name, index == open);
            canvas.hovered(Self::tab(index), hover);
        }
        canvas.button(BACK_BUTTON, "Back", false);
        canvas.hovered(BACK_BUTTON, hover);
        canvas.key(BACK_BUTTON.right_center() - vec2(46.0, 0.0), BACK);
    }
}

/// How a button stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Primary,
    Plain,
    /// It says how things are, and does nothing.
    Disabled,
}

/// With commas between the thousands.
pub fn thousands(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

impl Canvas<'_> {
    pub fn hovered(&mut self, button: Rect, hover: Hover) {
        if hover.over(button) {
            self.outline(leaning(button), 2.0, self.colors.text);
        }
    }

    /// A button with its label in the middle.
    pub fn action(&mut self, place: Rect, label: &str, tone: Tone, hover: Hover) {
        let colors = self.colors;
        let (fill, ink) = match tone {
            Tone::Primary => (colors.accent, colors.on_accent),
            Tone::Plain => (colors.glass, colors.text),
            Tone::Disabled => (colors.glass, colors.muted),
        };
        self.polygon(leaning(place), fill);
        let color = if tone == Tone::Disabled { colors.edge } else { colors.accent };
        self.outline(leaning(place), 1.0, color);
        let font = if place.height() < 40.0 { Font::Caption } else { Font::Heading };
        self.text(place.center(), Align2::CENTER_CENTER, &label.to_uppercase(), font, ink);
        if tone != Tone::Disabled {
            self.hovered(place, hover);
        }
    }

    /// An amount and the credit sign, from the middle of its right edge.
    pub fn credits(&mut self, at: Pos2, amount: u64, font: Font, color: Color) -> Rect {
        let figure = self.text(at, Align2::RIGHT_CENTER, &thousands(amount), font, color);
        let side = figure.height() * 0.75;
        self.glyph(Glyph::Credit, figure.left_center() - vec2(side / 2.0 + 4.0, 0.0), side, color);
        figure.with_min_x(figure.left() - side - 4.0)
    }

    /// The balance, which counts its way to a new value.
    pub fn balance(&mut self, at: Pos2, credits: u64) {
        let moving = self.animate("credits", credits as f32, 0.4);
        let shown = if moving == credits as f32 { credits } else { moving as u64 };
        let figure = self.credits(at, shown, Font::Heading, self.colors.credits);
        let at = figure.left_center() - vec2(10.0, 0.0);
        self.text(at, Align2::RIGHT_CENTER, "Credits", Font::Caption, self.colors.muted);
    }

    /// The glass of something that can be chosen from a row or a grid.
    pub fn tile(&mut self, place: Rect, chosen: bool, hover: Hover) {
        let colors = self.colors;
        let corners = chamfered(place, 7.0);
        self.polygon(corners, colors.glass);
        let glow =
            if chosen { colors.accent.with_alpha(0.22) } else { colors.text.with_alpha(0.07) };
        self.gradient(&corners, |corner| {
            glow.with_alpha(glow.0.w * (place.bottom() - corner.y) / place.height())
        });
        self.outline(corners, 1.0, if hover.over(place) { colors.text } else { colors.edge });
        if chosen {
            self.focus_ring(place);
        }
    }

    /// A tile that is lit from below in a ware's own colour.
    pub fn ware_tile(&mut self, place: Rect, tint: Color, chosen: bool, hover: Hover) {
        self.tile(place, chosen, hover);
        let radii = place.size() * vec2(0.5, 0.4);
        let color = tint.with_alpha(if chosen { 0.4 } else { 0.24 });
        self.glow(place.center_top() + vec2(0.0, radii.y), radii, color);
        let points = [place.left_bottom() - vec2(-1.0, 2.0), place.right_bottom() - vec2(8.0, 2.0)];
        self.line(points, 2.0, tint);
    }

    /// The keys that work on a screen, and a remark at the other end of the row.
    pub fn footer(&mut self, hints: &[(Binding, &str)], remark: &str) {
        self.hints(FOOTER, Align2::LEFT_CENTER, hints);
        let at = pos2(PAGE.x - FOOTER.x, FOOTER.y);
        self.outlined_text(at, Align2::RIGHT_CENTER, remark, Font::Small, self.colors.muted);
    }

    /// Nothing, while a gamepad is in use.
    pub fn for_the_mouse(&self, remark: &'static str) -> &'static str {
        if self.device == Device::Gamepad { "" } else { remark }
    }

    /// A ware's price, or that it is owned or in use, from the middle of the right edge.
    pub fn price_tag(&mut self, at: Pos2, ware: &Ware, career: &Career) -> Rect {
        let colors = self.colors;
        match (ware.in_use(career), ware.is_owned(career)) {
            (true, _) => {
                self.text(at, Align2::RIGHT_CENTER, "In use", Font::Caption, colors.accent)
            }
            (_, true) => self.text(at, Align2::RIGHT_CENTER, "Owned", Font::Caption, colors.muted),
            _ => {
                let color = self.price_color(ware.price, career);
                self.credits(at, ware.price.into(), Font::Strong, color)
            }
        }
    }

    pub fn price_color(&self, price: u32, career: &Career) -> Color {
        if career.shortfall(price).is_some() { self.colors.danger } else { self.colors.credits }
    }

    /// A round light that fades to nothing at `radii`.
    /// It falls off as a bell, since a cone shows its rim.
    pub fn glow(&mut self, centre: Pos2, radii: egui::Vec2, color: Color) {
        const RINGS: u32 = 8;
        const SPOKES: u32 = 32;
        let vertex = |index: u32| {
            let reach = (index / SPOKES) as f32 / RINGS as f32;
            let turn = (index % SPOKES) as f32 / SPOKES as f32;
            let place = centre + egui::Vec2::angled(turn * std::f32::consts::TAU) * radii * reach;
            (place, color.with_alpha(color.0.w * (1.0 - reach * reach).powi(3)))
        };
        let quad = |corner: u32| {
            let next = corner - corner % SPOKES + (corner + 1) % SPOKES;
            [[corner, next, corner + SPOKES], [next, next + SPOKES, corner + SPOKES]]
        };
        self.mesh((0..(RINGS + 1) * SPOKES).map(vertex), (0..RINGS * SPOKES).flat_map(quad));
    }
}

/// What the run paid, as one line of the summary.
pub fn earnings(canvas: &mut Canvas, place: Rect, payout: &Payout) {
    let colors = canvas.colors;
    canvas.panel(place, colors.credits);
    let label = place.center().y - 10.0;
    let value = place.center().y + 9.0;
    for (index, (name, credits)) in payout.0.iter().enumerate() {
        let left = place.left() + 18.0 + 80.0 * index as f32;
        canvas.text(pos2(left, label), Align2::LEFT_CENTER, name, Font::Small, colors.muted);
        let label = format!("+{credits}");
        canvas.text(pos2(left, value), Align2::LEFT_CENTER, &label, Font::Strong, colors.text);
    }
    let at = place.right_center() - vec2(20.0, 0.0);
    let total = canvas.credits(at, payout.total(), Font::Title, colors.credits);
    if payout.0.len() < 6 {
        let at = total.left_center() - vec2(10.0, 0.0);
        canvas.text(at, Align2::RIGHT_CENTER, "Earned", Font::Caption, colors.muted);
    }
}

/// Along the top of every screen, for as long as progress is not being saved.
pub fn saving_state(canvas: &mut Canvas, store: &Store) {
    let Some(trouble) = store.trouble() else { return };
    let mut words = canvas.layer();
    let text = format!("Progress is not being saved: {trouble}");
    let width = canvas.bounds.width() - 48.0;
    let size =
        words.clipped(pos2(12.0, 11.0), width, &text, Font::Small, canvas.colors.danger).size();
    let plate =
        Align2::CENTER_TOP.anchor_size(canvas.bounds.center_top(), vec2(size.x + 24.0, 22.0));
    canvas.plate(plate);
    canvas.paste(words, plate.min.to_vec2(), 1.0);
}
