//! The shop: a grid of wares in three aisles, beside a live look at the chosen one.

use circuitmind_sim::Property;
use egui::{Align2, Rect, Vec2, pos2, vec2};

use super::parts::{Hover, Tone};
use super::shelf::Shelf;
use super::showcase::Exhibit;
use super::turntable::Turntable;
use super::workshop::{Transaction, offer, promise};
use super::{MenuContext, Pictures};
use crate::career::Career;
use crate::controls::{CONFIRM, LIFT, LOOK, ZOOM_IN, ZOOM_OUT};
use crate::progress::{Kind, Shop, Ware};
use crate::sound::Cue;
use crate::ui::canvas::Font;
use crate::ui::widgets::rect;
use crate::ui::{Canvas, Gesture};

const AISLES: [&str; 3] = ["Skins", "Starting weapons", "Starting chips"];
const GRID: Rect = Rect { min: pos2(24.0, 154.0), max: pos2(742.0, 648.0) };
const PANEL: Rect = Rect { min: pos2(776.0, 106.0), max: pos2(1256.0, 648.0) };
const WINDOW: Rect = Rect { min: pos2(778.0, 108.0), max: pos2(1254.0, 400.0) };
const STAGE: Rect = Rect { min: pos2(826.0, 146.0), max: pos2(1206.0, 364.0) };
const BUY: Rect = Rect { min: pos2(804.0, 578.0), max: pos2(1228.0, 626.0) };

pub struct ShopTab {
    pub turntable: Turntable,
    aisle: usize,
    /// Left and right change the aisle, since the player has moved up out of the grid.
    among_aisles: bool,
    stock: Vec<usize>,
    shelf: Shelf,
}

fn aisle_of(ware: &Ware) -> usize {
    match ware.kind {
        Kind::Skin(_) => 0,
        Kind::Weapon(_) => 1,
        Kind::Chip => 2,
    }
}

fn aisle_button(aisle: usize) -> Rect {
    rect(28.0 + 182.0 * aisle as f32, 106.0, 170.0, 34.0)
}

impl ShopTab {
    pub fn new(shop: &Shop) -> Self {
        Self::in_aisle(0, shop)
    }

    fn in_aisle(aisle: usize, shop: &Shop) -> Self {
        let stock = shop.find(|ware| aisle_of(ware) == aisle);
        let shelf = Shelf::new(GRID, [4, 3], stock.len());
        Self { turntable: Turntable::default(), aisle, among_aisles: false, stock, shelf }
    }

    fn open_aisle(&mut self, aisle: usize, among_aisles: bool, context: &mut MenuContext) {
        context.sounds.play(Cue::Tab);
        *self =
            Self { among_aisles, ..Self::in_aisle(aisle % AISLES.len(), &context.content.shop) };
    }

    pub(super) fn handle(
        &mut self,
        gesture: Gesture,
        hover: Hover,
        context: &mut MenuContext,
    ) -> Option<Transaction> {
        let clicked = |place: Rect| matches!(gesture, Gesture::Grab(at) if place.contains(at));
        match gesture {
            Gesture::Grab(at) if at.y < GRID.top() && at.x < GRID.right() => {
                let aisle = (0..AISLES.len()).find(|&aisle| clicked(aisle_button(aisle)))?;
                self.open_aisle(aisle, false, context);
            }
            Gesture::Lift => self.open_aisle(self.aisle + 1, self.among_aisles, context),
            Gesture::Move(Vec2 { x: -1.0, .. }) if self.among_aisles => {
                self.open_aisle(self.aisle + AISLES.len() - 1, true, context)
            }
            Gesture::Move(Vec2 { x: 1.0, .. }) if self.among_aisles => {
                self.open_aisle(self.aisle + 1, true, context)
            }
            Gesture::Move(Vec2 { y: 1.0, .. }) | Gesture::Confirm if self.among_aisles => {
                self.among_aisles = false
            }
            Gesture::Move(Vec2 { y: -1.0, .. }) if self.shelf.chosen < 4 => {
                self.among_aisles = true
            }
            Gesture::Confirm => return self.choose(context),
            _ if clicked(BUY) || self.shelf.is_clicked_again(gesture) => {
                return self.choose(context);
            }
            Gesture::Scroll(_) if self.shelf.is_under(hover) => {
                _ = self.shelf.follow(gesture, hover, context.sounds)
            }
            _ => {
                if self.shelf.follow(gesture, hover, context.sounds) {
                    self.among_aisles = false;
                    self.turntable.bring_on();
                }
                self.turntable.follow(gesture, WINDOW);
            }
        }
        None
    }

    /// A skin or a chip that is in use is put away.
    fn choose(&self, context: &mut MenuContext) -> Option<Transaction> {
        let index = *self.stock.get(self.shelf.chosen)?;
        let ware = &context.content.shop.wares[index];
        if !can_put_away(ware, context.career()) {
            return Some(Transaction::Use(index));
        }
        context.store.edit(|career| ware.put_away(career));
        context.sounds.play(Cue::Toggle);
        None
    }

    pub(super) fn exhibit<'a>(&'a self, shop: &'a Shop) -> Option<Exhibit<'a>> {
        let ware = &shop.wares[*self.stock.get(self.shelf.chosen)?];
        Some(Exhibit {
            ware,
            turntable: &self.turntable,
            window: WINDOW,
            stage: STAGE,
            others: self.shelf.cells().map(|(index, _)| &shop.wares[self.stock[index]]).collect(),
        })
    }

    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        shop: &Shop,
        career: &Career,
        pictures: &Pictures,
        hover: Hover,
    ) {
        let colors = canvas.colors;
        for (aisle, name) in AISLES.into_iter().enumerate() {
            let tone = if aisle == self.aisle { Tone::Primary } else { Tone::Plain };
            canvas.action(aisle_button(aisle), name, tone, hover);
        }
        if self.among_aisles {
            canvas.focus_ring(aisle_button(self.aisle).expand2(vec2(5.0, 2.0)));
        }
        let owned = self.stock.iter().filter(|&&index| shop.wares[index].is_owned(career)).count();
        let tally = format!("{owned} of {} owned", self.stock.len());
        let at = pos2(GRID.right(), 123.0);
        canvas.outlined_text(at, Align2::RIGHT_CENTER, &tally, Font::Caption, colors.text);

        for (index, cell) in self.shelf.cells() {
            let ware = &shop.wares[self.stock[index]];
            let inner = cell.shrink(12.0);
            let chosen = index == self.shelf.chosen && !self.among_aisles;
            canvas.ware_tile(cell, pictures.tint(canvas, ware), chosen, hover);
            pictures.thumbnail(canvas, ware, inner.with_max_y(inner.top() + 84.0));
            let at = inner.left_bottom() - vec2(0.0, 27.0);
            canvas.clipped(at, inner.width(), &ware.name, Font::Strong, colors.text);
            let price = canvas.price_tag(inner.right_bottom() - vec2(0.0, 7.0), ware, career);
            let room = price.left() - inner.left() - 6.0;
            let at = inner.left_bottom() - vec2(0.0, 7.0);
            canvas.clipped(at, room, &category(ware), Font::Small, colors.muted);
        }
        self.shelf.draw_scroll_bar(canvas);

        canvas.panel(PANEL, colors.accent);
        if let Some(ware) = self.stock.get(self.shelf.chosen).map(|&index| &shop.wares[index]) {
            self.turntable.draw_dais(canvas, STAGE, pictures.stage_light(canvas, ware));
            pictures.live(canvas);
            describe(canvas, ware, career, hover);
        }
        let hints = [
            (CONFIRM, "Buy or use"),
            (LIFT, "Next aisle"),
            (LOOK[0], ""),
            (LOOK[1], "Turn"),
            (ZOOM_OUT, ""),
            (ZOOM_IN, "Zoom"),
        ];
        canvas.footer(&hints, "Every run pays credits when it ends");
    }
}

fn can_put_away(ware: &Ware, career: &Career) -> bool {
    ware.in_use(career) && !matches!(ware.kind, Kind::Weapon(_))
}

/// What sort of thing a ware is, in a word or two.
fn category(ware: &Ware) -> String {
    match ware.kind {
        Kind::Skin(_) => ware.card.name.clone(),
        Kind::Weapon(slot) => slot.name().to_owned(),
        Kind::Chip => "Chip".to_owned(),
    }
}

fn describe(canvas: &mut Canvas, ware: &Ware, career: &Career, hover: Hover) {
    let colors = canvas.colors;
    let left = BUY.left() - 4.0;
    let width = BUY.width() + 8.0;
    canvas.subheading(pos2(left, 414.0), width, &category(ware));
    let name = canvas.measure(&ware.name, Font::Title).x;
    let font = if name < width { Font::Title } else { Font::Heading };
    canvas.clipped(pos2(left, 446.0), width, &ware.name, font, colors.text);
    let promised =
        canvas.paragraph(pos2(left, 474.0), width, &promise(ware), Font::Body, colors.text);
    let details: Vec<_> = match ware.kind {
        Kind::Skin(_) => vec!["It changes the look and nothing else.".to_owned()],
        Kind::Weapon(_) => ware
            .card
            .properties
            .iter()
            .map(|Property { label, value }| format!("{label} {value}").replace(' ', "\u{a0}"))
            .collect(),
        Kind::Chip => ware.card.lines.iter().map(|line| line.text.clone()).collect(),
    };
    let at = promised.left_bottom() + vec2(0.0, 6.0);
    canvas.paragraph(at, width, &details.join(" · "), Font::Small, colors.muted);
    let (label, tone) = match can_put_away(ware, career) {
        true => ("Put away".to_owned(), Tone::Plain),
        false => offer(ware, career, "Use", "In use"),
    };
    canvas.action(BUY, &label, tone, hover);
}
