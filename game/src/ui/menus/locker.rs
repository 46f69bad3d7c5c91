//! The locker: one weapon, large and live over the blurred world, with its skins in a row beneath.

use egui::{Align2, Pos2, Rect, pos2, vec2};
use ferrite::Color;

use super::parts::{HEADER_BOTTOM, Hover, Tone, thousands};
use super::shelf::Shelf;
use super::showcase::Exhibit;
use super::turntable::Turntable;
use super::workshop::{Transaction, offer};
use super::{MenuContext, Pictures};
use crate::career::Career;
use crate::controls::{CONFIRM, DOWN, LEFT, LIFT, LOOK, RIGHT, UP, ZOOM_IN, ZOOM_OUT};
use crate::glyph::Glyph;
use crate::progress::{Kind, Shop, Ware};
use crate::sound::Cue;
use crate::ui::canvas::Font;
use crate::ui::widgets::{Column, leaning, rect};
use crate::ui::{Canvas, Gesture, PAGE};

const WEAPONS: Rect = Rect { min: pos2(24.0, 106.0), max: pos2(220.0, 648.0) };
const SKINS: Rect = Rect { min: pos2(248.0, 552.0), max: pos2(1032.0, 648.0) };
const STAGE: Rect = Rect { min: pos2(275.0, 184.0), max: pos2(1005.0, 506.0) };
const FIGURES: Pos2 = pos2(1060.0, 106.0);
const CARRY: Rect = Rect { min: pos2(1066.0, 552.0), max: pos2(1253.0, 586.0) };
const EQUIP: Rect = Rect { min: pos2(1060.0, 596.0), max: pos2(1248.0, 648.0) };

pub struct LockerTab {
    pub turntable: Turntable,
    /// For each weapon, its own ware, which stands for the standard finish, and then its skins'.
    racks: Vec<Vec<usize>>,
    weapons: Shelf,
    skins: Shelf,
}

impl LockerTab {
    /// Opens on the gun that runs begin with.
    pub fn new(shop: &Shop, career: &Career) -> Self {
        let weapons = shop.find(|ware| matches!(ware.kind, Kind::Weapon(_)));
        let mut locker = Self {
            turntable: Turntable::default(),
            racks: weapons
                .iter()
                .map(|&weapon| shop.find(|ware| ware.base == shop.wares[weapon].base))
                .collect(),
            weapons: Shelf::new(WEAPONS, [1, 8], weapons.len()),
            skins: Shelf::new(SKINS, [5, 1], 0),
        };
        let carried = weapons.iter().position(|&weapon| shop.wares[weapon].in_use(career));
        locker.weapons.choose(carried.unwrap_or(0));
        locker.open_rack(shop, career);
        locker
    }

    fn rack(&self) -> &[usize] {
        &self.racks[self.weapons.chosen]
    }

    fn open_rack(&mut self, shop: &Shop, career: &Career) {
        self.skins = Shelf::new(SKINS, [5, 1], self.rack().len());
        self.skins.choose(worn(self.rack(), shop, career));
    }

    pub(super) fn handle(
        &mut self,
        gesture: Gesture,
        hover: Hover,
        context: &mut MenuContext,
    ) -> Option<Transaction> {
        let shop = &context.content.shop;
        let clicked = |place: Rect| matches!(gesture, Gesture::Grab(at) if place.contains(at));
        if gesture == Gesture::Confirm || clicked(EQUIP) || self.skins.is_clicked_again(gesture) {
            return self.equip(context);
        }
        if gesture == Gesture::Lift || clicked(CARRY) {
            return Some(Transaction::Use(self.rack()[0]));
        }
        if self.weapons.follow(gesture, hover, context.sounds) {
            self.open_rack(shop, context.career());
            self.turntable.bring_on();
        }
        if self.skins.follow(gesture, hover, context.sounds) {
            self.turntable.redress();
        }
        let on_a_shelf = self.weapons.is_under(hover) || self.skins.is_under(hover);
        if !(on_a_shelf && matches!(gesture, Gesture::Scroll(_))) {
            self.turntable.follow(gesture, STAGE.expand(24.0));
        }
        None
    }

    fn equip(&self, context: &mut MenuContext) -> Option<Transaction> {
        if self.skins.chosen > 0 {
            return Some(Transaction::Use(self.rack()[self.skins.chosen]));
        }
        let skin = &context.content.shop.wares[*self.rack().get(1)?];
        context.store.edit(|career| skin.put_away(career));
        context.sounds.play(Cue::Skin);
        None
    }

    pub(super) fn exhibit<'a>(
        &'a self,
        shop: &'a Shop,
        career: &Career,
        bounds: Rect,
    ) -> Option<Exhibit<'a>> {
        let skins = self.skins.cells().map(|(index, _)| self.rack()[index]);
        let weapons = self
            .weapons
            .cells()
            .map(|(index, _)| &self.racks[index])
            .map(|rack| rack[worn(rack, shop, career)]);
        Some(Exhibit {
            ware: &shop.wares[self.rack()[self.skins.chosen]],
            turntable: &self.turntable,
            window: bounds.union(Rect::from_min_size(Pos2::ZERO, PAGE)),
            stage: STAGE,
            others: skins.chain(weapons).map(|index| &shop.wares[index]).collect(),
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
        let weapon = &shop.wares[self.rack()[0]];
        let skin = &shop.wares[self.rack()[self.skins.chosen]];
        let light = pictures.stage_light(canvas, skin);
        beams(canvas, light);
        self.turntable.draw_dais(canvas, STAGE, light);
        pictures.live(canvas);
        let middle = STAGE.center().x;
        canvas.outlined_text(
            pos2(middle, 112.0),
            Align2::CENTER_CENTER,
            &weapon.name,
            Font::Caption,
            canvas.colors.text,
        );
        let at = pos2(middle, 142.0);
        let label = finish(skin);
        canvas.outlined_text(at, Align2::CENTER_CENTER, label, Font::Title, canvas.colors.text);
        figures(canvas, weapon, light);
        self.draw_weapons(canvas, shop, career, pictures, hover);
        self.draw_skins(canvas, shop, career, pictures, hover);

        let (equip, tone) = match self.skins.chosen {
            chosen if chosen == worn(self.rack(), shop, career) => {
                ("Equipped".to_owned(), Tone::Disabled)
            }
            0 => ("Equip".to_owned(), Tone::Primary),
            _ => offer(skin, career, "Equip", "Equipped"),
        };
        canvas.action(EQUIP, &equip, tone, hover);
        let (carry, tone) = match weapon.is_owned(career) {
            _ if weapon.in_use(career) => ("Runs start with it".to_owned(), Tone::Disabled),
            true => ("Start with it".to_owned(), Tone::Plain),
            false => {
                let affordable = career.shortfall(weapon.price).is_none();
                let tone = if affordable { Tone::Plain } else { Tone::Disabled };
                (format!("Start with it · {}", thousands(weapon.price.into())), tone)
            }
        };
        canvas.action(CARRY, &carry, tone, hover);
        let hints = [
            (UP, ""),
            (DOWN, "Weapon"),
            (LEFT, ""),
            (RIGHT, "Skin"),
            (CONFIRM, "Equip"),
            (LIFT, "Start with it"),
            (LOOK[0], ""),
            (LOOK[1], "Turn"),
            (ZOOM_OUT, ""),
            (ZOOM_IN, "Zoom"),
        ];
        canvas.footer(&hints, canvas.for_the_mouse("Drag to turn · wheel to zoom"));
    }

    fn draw_weapons(
        &self,
        canvas: &mut Canvas,
        shop: &Shop,
        career: &Career,
        pictures: &Pictures,
        hover: Hover,
    ) {
        let colors = canvas.colors;
        for (index, cell) in self.weapons.cells() {
            let rack = &self.racks[index];
            let weapon = &shop.wares[rack[0]];
            let skin = &shop.wares[rack[worn(rack, shop, career)]];
            canvas.tile(cell, index == self.weapons.chosen, hover);
            let picture = rect(cell.left() + 8.0, cell.top() + 9.0, 68.0, cell.height() - 18.0);
            pictures.thumbnail(canvas, skin, picture);
            let words = cell.left_center() + vec2(86.0, 0.0);
            canvas.clipped(words - vec2(0.0, 8.0), 106.0, &weapon.name, Font::Strong, colors.text);
            for (place, &skin) in rack[1..].iter().take(6).enumerate() {
                let color =
                    if shop.wares[skin].is_owned(career) { colors.accent } else { colors.edge };
                let corners =
                    leaning(rect(words.x + 13.0 * place as f32, words.y + 9.0, 10.0, 5.0));
                canvas.polygon(corners, color);
            }
            if weapon.in_use(career) {
                let at = cell.right_center() + vec2(-16.0, 12.0);
                canvas.glyph(Glyph::Tick, at, 12.0, colors.accent);
            }
        }
        self.weapons.draw_scroll_bar(canvas);
    }

    fn draw_skins(
        &self,
        canvas: &mut Canvas,
        shop: &Shop,
        career: &Career,
        pictures: &Pictures,
        hover: Hover,
    ) {
        let worn = worn(self.rack(), shop, career);
        for (index, cell) in self.skins.cells() {
            let ware = &shop.wares[self.rack()[index]];
            let inner = cell.shrink(10.0);
            canvas.ware_tile(cell, pictures.tint(canvas, ware), index == self.skins.chosen, hover);
            pictures.thumbnail(canvas, ware, inner.with_max_y(inner.bottom() - 24.0));
            let corner = inner.right_bottom() - vec2(0.0, 7.0);
            let mark = match ware.is_owned(career) {
                _ if index == worn => {
                    canvas.glyph(Glyph::Tick, corner - vec2(7.0, 0.0), 13.0, canvas.colors.accent);
                    18.0
                }
                false if index > 0 => canvas.price_tag(corner, ware, career).width() + 4.0,
                _ => 0.0,
            };
            let at = pos2(inner.left(), corner.y);
            let width = inner.width() - mark;
            canvas.clipped(at, width, finish(ware), Font::Strong, canvas.colors.text);
        }
        self.skins.draw_scroll_bar(canvas);
    }
}

/// The place in a rack of the skin that is worn; 0 is the standard finish.
fn worn(rack: &[usize], shop: &Shop, career: &Career) -> usize {
    (1..rack.len()).find(|&place| shop.wares[rack[place]].in_use(career)).unwrap_or(0)
}

fn finish(ware: &Ware) -> &str {
    if ware.skin().is_some() { &ware.name } else { "Standard" }
}

/// Shafts of light that lean as the type does, and fade toward the floor.
fn beams(canvas: &mut Canvas, light: Color) {
    let height = STAGE.bottom() + 30.0 - HEADER_BOTTOM;
    let mut beam = |offset: f32, width: f32, strength: f32| {
        let beam = rect(STAGE.center().x + offset, HEADER_BOTTOM, width, height);
        canvas.gradient(&leaning(beam), |corner| {
            light.with_alpha(if corner.y == beam.top() { 2.0 * strength } else { 0.0 })
        });
    };
    beam(-330.0, 14.0, 0.1);
    beam(-296.0, 120.0, 0.06);
    beam(-40.0, 250.0, 0.07);
    beam(236.0, 46.0, 0.1);
}

fn figures(canvas: &mut Canvas, weapon: &Ware, tint: Color) {
    let colors = canvas.colors;
    let mut column = Column::new(canvas, 1256.0 - FIGURES.x, tint);
    column.subheading("At level 1");
    for property in &weapon.card.properties {
        let row = column.take(46.0);
        let at = row.left_top() + vec2(0.0, 12.0);
        column.canvas.clipped(at, row.width(), &property.label, Font::Small, colors.muted);
        let at = row.left_top() + vec2(0.0, 31.0);
        column.canvas.clipped(at, row.width(), &property.value, Font::Heading, colors.text);
    }
    column.show(canvas, FIGURES, CARRY.top() - 14.0 - FIGURES.y);
}
