//! The locker: one weapon, large and live over the blurred world, with its skins in a row beneath.

use egui::{Align2, Pos2, Rect, pos2, vec2};

use super::parts::{FOOTER, Hover, Tone, thousands};
use super::shelf::Shelf;
use super::showcase::{Exhibit, Turntable};
use super::workshop::{Wish, offer};
use super::{Home, Pictures};
use crate::controls::{CONFIRM, DOWN, LEFT, LIFT, LOOK, RIGHT, UP, ZOOM_IN, ZOOM_OUT};
use crate::profile::Profile;
use crate::progress::{Kind, Shop, Ware};
use crate::sound::{self, Cue};
use crate::ui::canvas::Type;
use crate::ui::widgets::rect;
use crate::ui::{Canvas, Gesture, Glyph};

const WEAPONS: Rect = Rect { min: pos2(24.0, 106.0), max: pos2(272.0, 648.0) };
const SKINS: Rect = Rect { min: pos2(304.0, 544.0), max: pos2(1004.0, 648.0) };
const STAGE: Rect = Rect { min: pos2(304.0, 170.0), max: pos2(1256.0, 524.0) };
const EQUIP: Rect = Rect { min: pos2(1032.0, 544.0), max: pos2(1252.0, 596.0) };
const CARRY: Rect = Rect { min: pos2(1028.0, 610.0), max: pos2(1246.0, 648.0) };
const CENTRE: Pos2 = pos2(770.0, 345.0);

pub struct LockerTab {
    pub turntable: Turntable,
    /// For each weapon, its own ware, which stands for the standard finish, and then its skins'.
    racks: Vec<Vec<usize>>,
    weapons: Shelf,
    skins: Shelf,
}

impl LockerTab {
    /// Opens on the gun that runs begin with.
    pub fn new(shop: &Shop, profile: &Profile) -> Self {
        let weapons = shop.find(|ware| matches!(ware.kind, Kind::Weapon(_)));
        let mut locker = Self {
            turntable: Turntable::default(),
            racks: weapons.iter().map(|&weapon| shop.find(|ware| ware.base == shop.wares[weapon].base)).collect(),
            weapons: Shelf::new(WEAPONS, [1, 8], weapons.len()),
            skins: Shelf::new(SKINS, [5, 1], 0),
        };
        locker.weapons.choose(weapons.iter().position(|&weapon| shop.wares[weapon].in_use(profile)).unwrap_or(0));
        locker.open_rack(shop, profile);
        locker
    }

    fn rack(&self) -> &[usize] {
        &self.racks[self.weapons.chosen]
    }

    fn open_rack(&mut self, shop: &Shop, profile: &Profile) {
        self.skins = Shelf::new(SKINS, [5, 1], self.rack().len());
        self.skins.choose(worn(self.rack(), shop, profile));
    }

    pub(super) fn handle(&mut self, gesture: Gesture, hover: Hover, home: &mut Home) -> Option<Wish> {
        let shop = &home.content.shop;
        let clicked = |place: Rect| matches!(gesture, Gesture::Grab(at) if place.contains(at));
        if gesture == Gesture::Confirm || clicked(EQUIP) || self.skins.is_clicked_again(gesture) {
            return self.equip(home);
        }
        if gesture == Gesture::Lift || clicked(CARRY) {
            return Some(Wish::Have(self.rack()[0]));
        }
        if self.weapons.follow(gesture, hover) {
            self.open_rack(shop, home.profile());
            self.turntable = Turntable::default();
        }
        self.skins.follow(gesture, hover);
        if !(matches!(gesture, Gesture::Scroll(_)) && (self.weapons.is_under(hover) || self.skins.is_under(hover))) {
            self.turntable.follow(gesture, STAGE);
        }
        None
    }

    fn equip(&self, home: &mut Home) -> Option<Wish> {
        if self.skins.chosen > 0 {
            return Some(Wish::Have(self.rack()[self.skins.chosen]));
        }
        let skin = &home.content.shop.wares[*self.rack().get(1)?];
        home.store.edit(|profile| skin.put_away(profile));
        sound::play(Cue::Skin);
        None
    }

    pub(super) fn exhibit<'a>(&'a self, shop: &'a Shop, profile: &Profile, bounds: Rect) -> Option<Exhibit<'a>> {
        let skins = self.skins.cells().map(|(index, _)| self.rack()[index]);
        let weapons =
            self.weapons.cells().map(|(index, _)| &self.racks[index]).map(|rack| rack[worn(rack, shop, profile)]);
        Some(Exhibit {
            ware: &shop.wares[self.rack()[self.skins.chosen]],
            turntable: &self.turntable,
            window: bounds,
            centre: CENTRE,
            span: 680.0,
            others: skins.chain(weapons).map(|index| &shop.wares[index]).collect(),
        })
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, shop: &Shop, profile: &Profile, pictures: &Pictures, hover: Hover) {
        let (colors, weapon) = (canvas.colors, &shop.wares[self.rack()[0]]);
        let (skin, worn_here) = (&shop.wares[self.rack()[self.skins.chosen]], worn(self.rack(), shop, profile));
        canvas.glow(CENTRE, vec2(560.0, 280.0), colors.accent.with_alpha(0.2));
        pictures.live(canvas);
        canvas.rimmed(pos2(STAGE.left() + 2.0, 116.0), Align2::LEFT_CENTER, finish(skin), Type::Caption, colors.accent);
        canvas.rimmed(pos2(STAGE.left(), 146.0), Align2::LEFT_CENTER, &weapon.name, Type::Title, colors.text);
        figures(canvas, weapon);
        self.draw_weapons(canvas, shop, profile, pictures, hover);

        for (index, cell) in self.skins.cells() {
            let ware = &shop.wares[self.rack()[index]];
            canvas.tile(cell, index == self.skins.chosen, hover);
            pictures.thumbnail(canvas, ware, rect(cell.left() + 12.0, cell.top() + 9.0, cell.width() - 24.0, 52.0));
            canvas.clipped(
                cell.left_bottom() + vec2(10.0, -30.0),
                cell.width() - 20.0,
                finish(ware),
                Type::Strong,
                colors.text,
            );
            let corner = cell.right_bottom() - vec2(10.0, 13.0);
            if index > 0 || worn_here == 0 {
                canvas.standing(corner, ware, index == worn_here, profile);
            }
        }
        self.skins.draw_scroll_bar(canvas);

        let (equip, tone) = match self.skins.chosen {
            chosen if chosen == worn_here => ("Equipped".to_owned(), Tone::Still),
            0 => ("Equip".to_owned(), Tone::Main),
            _ => offer(skin, profile, ["Equip", "Equipped"]),
        };
        canvas.action(EQUIP, &equip, tone, hover);
        let (carry, tone) = match weapon.is_owned(profile) {
            _ if weapon.in_use(profile) => ("Runs begin with it".to_owned(), Tone::Still),
            true => ("Begin runs with it".to_owned(), Tone::Plain),
            false => {
                let tone = if profile.shortfall(weapon.price).is_some() { Tone::Still } else { Tone::Plain };
                (format!("Begin runs with it · {}", thousands(weapon.price.into())), tone)
            }
        };
        canvas.action(CARRY, &carry, tone, hover);
        let hints = [
            &[(UP, ""), (DOWN, "Weapon"), (LEFT, ""), (RIGHT, "Skin"), (CONFIRM, "Equip"), (LIFT, "Begin with it")][..],
            &[(LOOK[0], ""), (LOOK[1], "Turn"), (ZOOM_OUT, ""), (ZOOM_IN, "Zoom")],
        ];
        canvas.hints(FOOTER, Align2::LEFT_CENTER, &hints.concat());
        canvas.rimmed(
            pos2(1256.0, FOOTER.y),
            Align2::RIGHT_CENTER,
            "Drag to turn · wheel to zoom",
            Type::Small,
            colors.text,
        );
    }

    fn draw_weapons(&self, canvas: &mut Canvas, shop: &Shop, profile: &Profile, pictures: &Pictures, hover: Hover) {
        let colors = canvas.colors;
        for (index, cell) in self.weapons.cells() {
            let rack = &self.racks[index];
            let (weapon, skin) = (&shop.wares[rack[0]], &shop.wares[rack[worn(rack, shop, profile)]]);
            canvas.tile(cell, index == self.weapons.chosen, hover);
            pictures.thumbnail(canvas, skin, rect(cell.left() + 10.0, cell.top() + 9.0, 78.0, cell.height() - 18.0));
            let words = cell.left_center() + vec2(100.0, 0.0);
            canvas.clipped(words - vec2(0.0, 9.0), 138.0, &weapon.name, Type::Strong, colors.text);
            canvas.clipped(words + vec2(0.0, 10.0), 112.0, finish(skin), Type::Small, colors.muted);
            if weapon.in_use(profile) {
                canvas.glyph(Glyph::Tick, cell.right_center() + vec2(-18.0, 10.0), 14.0, colors.accent);
            }
        }
        self.weapons.draw_scroll_bar(canvas);
    }
}

/// The place in a rack of the skin that is worn; 0 is the standard finish.
fn worn(rack: &[usize], shop: &Shop, profile: &Profile) -> usize {
    (1..rack.len()).find(|&place| shop.wares[rack[place]].in_use(profile)).unwrap_or(0)
}

fn finish(ware: &Ware) -> &str {
    if ware.skin().is_some() { &ware.name } else { "Standard" }
}

/// The weapon's first few numbers, along the top right.
fn figures(canvas: &mut Canvas, weapon: &Ware) {
    let (colors, mut right) = (canvas.colors, STAGE.right());
    for property in weapon.card.properties.iter().take(4).rev() {
        let label =
            canvas.rimmed(pos2(right, 118.0), Align2::RIGHT_CENTER, &property.label, Type::Caption, colors.muted);
        let value =
            canvas.rimmed(pos2(right, 142.0), Align2::RIGHT_CENTER, &property.value, Type::Heading, colors.text);
        right = label.left().min(value.left()) - 28.0;
    }
}
