//! The inventory's first page: the paper doll with its sockets, the bag, and the chosen item's
//! card.

use circuitmind_sim::{Focus, Item, Rarity, Slot, State, Uid};
use egui::{Align2, Pos2, Rect, TextureId, Vec2, pos2, vec2};

use crate::glyph::Glyph;
use crate::run::Run;
use crate::ui::canvas::Font;
use crate::ui::widgets::{Column, chamfered, rect};
use crate::ui::{Appraiser, Canvas, card, figure};

const WORN: Rect = Rect { min: pos2(24.0, 88.0), max: pos2(476.0, 656.0) };
const BAG: Rect = Rect { min: pos2(486.0, 88.0), max: pos2(694.0, 656.0) };
const CARD: Pos2 = pos2(704.0, 88.0);
/// Where the robot's picture goes.
pub const DOLL: Rect = Rect { min: pos2(176.0, 96.0), max: pos2(476.0, 526.0) };

/// Somewhere that an item can be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Worn(Slot),
    Socket(Slot, usize),
    Bag(usize),
    /// The drop at the player's feet.
    Floor,
    Salvage,
}

impl Place {
    pub fn item(self, state: &State) -> Option<&Item> {
        match (self, state.focus()) {
            (Self::Worn(slot), _) => state.inventory.worn(slot),
            (Self::Socket(slot, index), _) => {
                state.inventory.worn(slot)?.sockets.get(index)?.as_ref()
            }
            (Self::Bag(index), _) => state.inventory.bag.get(index),
            (Self::Floor, Some(Focus::Drop(uid))) => state.item(uid),
            _ => None,
        }
    }

    fn label(self) -> Option<&'static str> {
        match self {
            Self::Worn(slot) => Some(slot.name()),
            Self::Floor => Some("Floor"),
            Self::Salvage => Some("Salvage"),
            Self::Socket(..) | Self::Bag(_) => None,
        }
    }

    fn suits(self, item: &Item) -> bool {
        match self {
            Self::Worn(slot) => item.slot == Some(slot),
            Self::Socket(..) => item.is_chip(),
            _ => false,
        }
    }
}

pub fn places(state: &State) -> impl Iterator<Item = (Place, Rect)> {
    let chassis = Slot::CHASSIS.into_iter().enumerate().flat_map(|(row, slot)| {
        let piece = rect(WORN.left() + 16.0, WORN.top() + 34.0 + 104.0 * row as f32, 72.0, 72.0);
        let count = state.inventory.worn(slot).map_or(0, |piece| piece.sockets.len());
        let sockets = (0..count).map(move |index| {
            let grid = vec2((index / 2) as f32, (index % 2) as f32) * 38.0;
            let corner = piece.right_top() + vec2(14.0, 0.0) + grid;
            (Place::Socket(slot, index), Rect::from_min_size(corner, Vec2::splat(34.0)))
        });
        [(Place::Worn(slot), piece)].into_iter().chain(sockets)
    });
    let weapons = [(Slot::Blade, 16.0), (Slot::Gun, 232.0)];
    let weapons = weapons.map(|(slot, x)| {
        (Place::Worn(slot), rect(WORN.left() + x, WORN.bottom() - 104.0, 204.0, 88.0))
    });

    let columns = ((state.inventory.bag_size as f32 / 1.7).sqrt().ceil() as usize).max(3);
    let pitch = (BAG.width() - 26.0) / columns as f32;
    let bag = (0..state.inventory.bag_size).map(move |index| {
        let grid = vec2((index % columns) as f32, (index / columns) as f32) * pitch;
        let corner = BAG.min + vec2(16.0, 34.0) + grid;
        (Place::Bag(index), Rect::from_min_size(corner, Vec2::splat(pitch - 6.0)))
    });
    let bins = [(Place::Floor, 16.0), (Place::Salvage, 108.0)];
    let bins =
        bins.map(|(place, x)| (place, rect(BAG.left() + x, BAG.bottom() - 104.0, 84.0, 88.0)));
    chassis.chain(weapons).chain(bag).chain(bins)
}

/// A well, with an item's icon and its rarity's glyph.
pub fn cell(canvas: &mut Canvas, place: Rect, item: Option<&Item>) {
    let corners = chamfered(place, 7.0);
    canvas.polygon(corners, canvas.colors.well);
    let Some(item) = item else { return canvas.outline(corners, 1.0, canvas.colors.edge) };
    let tint = canvas.theme.rarity(item.rarity);
    let plain = item.rarity == Rarity::Common;
    let glow = if plain { 0.08 } else { 0.3 };
    canvas.gradient(&corners, |corner| {
        tint.with_alpha(glow * (corner.y - place.top()) / place.height())
    });
    canvas.outline(corners, 1.0, tint.with_alpha(if plain { 0.35 } else { 0.8 }));
    let side = if place.aspect_ratio() > 1.5 {
        1.5 * place.height()
    } else {
        place.size().min_elem() - 4.0
    };
    canvas.icon(&item.base, place.center(), side, 1.0);
    if !plain {
        canvas.glyph(item.rarity, place.right_top() + vec2(-8.0, 8.0), 10.0, tint);
    }
}

/// An item that is being moved.
#[derive(Clone, Copy)]
pub struct InHand<'a> {
    pub item: &'a Item,
    /// Where the mouse is, if that has it.
    pub pointer: Option<Pos2>,
}

pub fn draw(
    canvas: &mut Canvas,
    run: &Run,
    appraiser: &mut Appraiser,
    doll: Option<TextureId>,
    chosen: Option<Place>,
    in_hand: Option<InHand>,
) {
    let state = &run.state;
    backdrop(canvas, run, doll);
    let held = in_hand.map(|hand| hand.item);
    let under = chosen.and_then(|place| place.item(state));
    let appraisal = match (held, under, chosen) {
        (Some(chip), Some(slotted), Some(Place::Socket(..))) if chip.is_chip() => {
            appraiser.appraise_in_place_of(Some(slotted.uid), run, chip.uid, canvas.time)
        }
        _ => under.or(held).and_then(|item| appraiser.appraise(run, item.uid, canvas.time)),
    };
    let lines = appraisal.iter().flat_map(|appraisal| &appraisal.card.lines);
    let amplified: Vec<Uid> = lines.flat_map(|line| line.amplifies.iter().copied()).collect();

    for (place, rect) in places(state) {
        let item = place.item(state);
        draw_place(canvas, place, rect, item);
        if item.is_some_and(|item| amplified.contains(&item.uid)) {
            light(canvas, rect);
        }
        if held.is_some_and(|item| place.suits(item)) {
            canvas.outline(chamfered(rect, 7.0), 2.0, canvas.colors.good);
        }
    }

    let beside = CARD + vec2(card::WIDTH + 8.0, 0.0);
    let consequences = appraisal.and_then(|appraisal| appraisal.consequences(canvas));
    if appraisal.is_none_or(|appraisal| appraisal.card.comparison.is_none()) {
        let top = consequences.as_ref().map_or(0.0, |plot| plot.size().y + 8.0);
        totals(canvas, run).show(canvas, beside + vec2(0.0, top), WORN.height() - top);
    }
    if let Some(appraisal) = appraisal {
        let mut layer = canvas.layer();
        let entrance = canvas.entrance(appraisal.since);
        appraisal.description(canvas).show(&mut layer, CARD, WORN.height());
        if let Some(consequences) = consequences {
            consequences.show(&mut layer, beside, WORN.height());
        }
        canvas.paste(layer, vec2(0.0, 8.0 * (1.0 - entrance)), 0.4 + 0.6 * entrance);
    }
    let focus = places(state).find(|(place, _)| Some(*place) == chosen).map(|(_, rect)| rect);
    if let Some(rect) = focus {
        canvas.focus_ring(rect);
    }
    if let Some(InHand { item, pointer }) = in_hand {
        let centre = pointer.or(focus.map(|rect| rect.right_top())).unwrap_or(CARD);
        let place = Rect::from_center_size(centre, Vec2::splat(44.0));
        canvas.plate(place);
        cell(canvas, place, Some(item));
    }
}

/// The head of the character sheet, which stands where there is nothing to compare.
fn totals<'a>(canvas: &Canvas<'a>, run: &Run) -> Column<'a> {
    let mut column = Column::new(canvas, card::WIDTH, canvas.colors.accent);
    column.subheading("Your build");
    for row in run.state.sheet(&run.rules).iter().take(18) {
        column.pair(&row.label, &row.text, canvas.colors.text);
    }
    column
}

fn backdrop(canvas: &mut Canvas, run: &Run, doll: Option<TextureId>) {
    let colors = canvas.colors;
    let inventory = &run.state.inventory;
    let player = &run.state.player;
    canvas.panel(WORN, colors.accent);
    canvas.panel(BAG, colors.accent);
    for (radius, alpha) in [(132.0, 0.04), (104.0, 0.05)] {
        canvas.disc(DOLL.center(), radius, colors.accent.with_alpha(alpha));
    }
    canvas.circle(DOLL.center(), 132.0, 1.0, colors.edge);
    if let Some(doll) = doll {
        canvas.picture(doll, DOLL, 1.0);
    }
    let health = format!("{} / {} HP", figure(player.hp.ceil()), figure(player.max_hp.ceil()));
    let at = DOLL.center_bottom() - vec2(0.0, 22.0);
    canvas.text(at, Align2::CENTER_CENTER, &health, Font::Heading, colors.text);
    let count = format!("Bag {}/{}", inventory.bag.len(), inventory.bag_size);
    canvas.subheading(BAG.min + vec2(16.0, 21.0), BAG.width() - 32.0, &count);
}

fn draw_place(canvas: &mut Canvas, place: Place, rect: Rect, item: Option<&Item>) {
    let colors = canvas.colors;
    if let Place::Socket(_, index) = place {
        // A trace back to the piece, or to the socket before.
        let trace = vec2(if index < 2 { 14.0 } else { 4.0 }, 0.0);
        let color = if item.is_some() { colors.scrap } else { colors.edge };
        canvas.line([rect.left_center() - trace, rect.left_center()], 2.0, color);
    }
    cell(canvas, rect, item);
    match (place, item) {
        (Place::Socket(..), None) => canvas.glyph(Glyph::Chip, rect.center(), 15.0, colors.edge),
        (Place::Floor, None) => canvas.glyph(Glyph::Down, rect.center(), 20.0, colors.edge),
        (Place::Salvage, _) => canvas.glyph(Glyph::Nut, rect.center(), 30.0, colors.scrap),
        _ => {}
    }
    if let Some(label) = place.label() {
        let at = rect.left_top() - vec2(0.0, 13.0);
        canvas.text(at, Align2::LEFT_CENTER, label, Font::Caption, colors.muted);
    }
}

/// Marks a chip that the chosen item amplifies.
fn light(canvas: &mut Canvas, socket: Rect) {
    let color = canvas.colors.good;
    let pulse = canvas.pulse(1.2);
    canvas.polygon(chamfered(socket, 7.0), color.with_alpha(0.15 + 0.15 * pulse));
    canvas.outline(chamfered(socket.expand(3.0), 9.0), 5.0, color.with_alpha(0.2 + 0.25 * pulse));
    canvas.outline(chamfered(socket, 7.0), 2.0, color);
    canvas.glyph(Glyph::Up, socket.right_bottom() - vec2(3.0, 3.0), 12.0, color);
}
