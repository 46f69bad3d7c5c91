//! The locker, the shop and the tree, as three tabs of one screen that share a purse and a till.

use egui::{Rect, Vec2, pos2};

use super::dialog::Dialog;
use super::locker::LockerTab;
use super::parts::{Header, Heading, Hover, Tone, thousands};
use super::shop::ShopTab;
use super::showcase::Exhibit;
use super::tree::TreeTab;
use super::{Home, Pictures};
use crate::career::{Career, Shortfall};
use crate::content::Content;
use crate::progress::{Kind, Ware};
use crate::sound::Cue;
use crate::ui::{Canvas, Gesture, Request, Tab};

const HEADER: Header = Header(&["Locker", "Shop", "Tree"]);
const TABS: [Tab; 3] = [Tab::Locker, Tab::Shop, Tab::Tree];

/// What is held down to turn, pan or zoom: -1 to 1 each, with y down.
#[derive(Clone, Copy, Default)]
pub struct Steering {
    pub look: Vec2,
    pub zoom: f32,
}

/// What a tab asks for that may need the player's word.
#[derive(Clone, Copy)]
pub(super) enum Wish {
    /// To use the ware at this index, buying it if need be.
    Have(usize),
    ResetTree,
}

pub struct Workshop {
    pub tab: Tab,
    locker: LockerTab,
    shop: ShopTab,
    tree: TreeTab,
    dialog: Option<Dialog<Wish>>,
    hover: Hover,
}

impl Workshop {
    pub fn new(tab: Tab, content: &Content, career: &Career) -> Self {
        let locker = LockerTab::new(&content.shop, career);
        let shop = ShopTab::new(&content.shop);
        Self {
            tab,
            locker,
            shop,
            tree: TreeTab::new(&content.tree, career),
            dialog: None,
            hover: Hover::default(),
        }
    }

    pub fn name(&self) -> &'static str {
        ["locker", "shop", "tree"][self.tab as usize]
    }

    pub fn handle(&mut self, gesture: Gesture, home: &mut Home) -> Option<Request> {
        self.hover.follow(gesture);
        if self.dialog.is_some() {
            let wish = Dialog::answer(&mut self.dialog, gesture, home.sounds)?;
            grant(wish, home);
            return None;
        }
        let wish = match (HEADER.follow(gesture, self.tab as usize), self.tab) {
            (Some(Heading::Back), _) => return Some(Request::Title),
            (Some(Heading::Tab(index)), _) => {
                home.sounds.play(Cue::Tab);
                self.tab = TABS[index];
                self.locker = LockerTab::new(&home.content.shop, home.career());
                None
            }
            (None, Tab::Locker) => self.locker.handle(gesture, self.hover, home),
            (None, Tab::Shop) => self.shop.handle(gesture, self.hover, home),
            (None, Tab::Tree) => self.tree.handle(gesture, self.hover, home),
        };
        let wish = wish?;
        match question(wish, home) {
            Some(dialog) => dialog.open(&mut self.dialog, home.sounds),
            None => grant(wish, home),
        }
        None
    }

    pub fn update(&mut self, steering: Steering, seconds: f32, home: &mut Home) {
        let steering = if self.dialog.is_some() { Steering::default() } else { steering };
        match self.tab {
            Tab::Locker => self.locker.turntable.update(steering, seconds),
            Tab::Shop => self.shop.turntable.update(steering, seconds),
            Tab::Tree => self.tree.update(steering, seconds, home),
        }
    }

    /// `bounds` is the whole screen, in the page's terms.
    pub fn exhibit<'a>(
        &'a self,
        content: &'a Content,
        career: &Career,
        bounds: Rect,
    ) -> Option<Exhibit<'a>> {
        match self.tab {
            Tab::Locker => self.locker.exhibit(&content.shop, career, bounds),
            Tab::Shop => self.shop.exhibit(&content.shop),
            Tab::Tree => None,
        }
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        content: &Content,
        career: &Career,
        pictures: &Pictures,
    ) {
        let hover = if self.dialog.is_some() { Hover::default() } else { self.hover };
        let shade = if self.tab == Tab::Tree { 0.86 } else { 0.62 };
        canvas.fill(canvas.bounds.expand(30.0), canvas.colors.glass.with_alpha(shade));
        match self.tab {
            Tab::Locker => self.locker.draw(canvas, &content.shop, career, pictures, hover),
            Tab::Shop => self.shop.draw(canvas, &content.shop, career, pictures, hover),
            Tab::Tree => self.tree.draw(canvas, &content.tree, career, hover),
        }
        HEADER.draw(canvas, self.tab as usize, hover);
        canvas.purse(pos2(1088.0, 50.0), career.credits);
        self.dialog.iter().for_each(|dialog| dialog.draw(canvas));
    }
}

/// The question that a wish raises. One that raises none is granted or denied at once.
fn question(wish: Wish, home: &Home) -> Option<Dialog<Wish>> {
    let wares = &home.content.shop.wares;
    let career = home.career();
    match wish {
        Wish::Have(index)
            if !wares[index].is_owned(career) && career.shortfall(wares[index].price).is_none() =>
        {
            let ware = &wares[index];
            let left = thousands(career.credits - u64::from(wares[index].price));
            let text = format!(
                "{} It costs {} credits, which leaves you {left}.",
                promise(ware),
                ware.price
            );
            Some(Dialog::new(format!("Buy {}?", ware.name), text, "Buy", wish))
        }
        Wish::ResetTree if !career.nodes.is_empty() => {
            let paid = thousands(career.nodes.values().copied().map(u64::from).sum());
            let text =
                format!("Every node is locked again, and all {paid} credits come back to you.");
            Some(Dialog::new("Reset the tree?".to_owned(), text, "Reset", wish).wary())
        }
        _ => None,
    }
}

fn grant(wish: Wish, home: &mut Home) {
    let content = home.content;
    let cue = home.store.edit(|career| match wish {
        Wish::Have(index) => {
            let ware = &content.shop.wares[index];
            let cue = if ware.is_owned(career) { Cue::Skin } else { Cue::Purchase };
            ware.buy(career).map_or(Cue::Deny, |()| cue)
        }
        Wish::ResetTree if career.nodes.is_empty() => Cue::Deny,
        Wish::ResetTree => {
            content.tree.reset(career);
            Cue::TreeRespec
        }
    });
    home.sounds.play(cue);
}

/// What owning a ware means.
pub(super) fn promise(ware: &Ware) -> String {
    match ware.kind {
        Kind::Skin(_) => format!("Every {} that you carry wears this skin.", ware.card.name),
        Kind::Weapon(slot) => {
            format!("Begin each run with this as your {}.", slot.name().to_lowercase())
        }
        Kind::Chip => "Begin each run with this chip slotted.".to_owned(),
    }
}

/// The button for a ware: to buy it, to `use_it`, or to say that it is `in_use` or how far off it
/// is.
pub(super) fn offer(ware: &Ware, career: &Career, [use_it, in_use]: [&str; 2]) -> (String, Tone) {
    match career.shortfall(ware.price) {
        _ if ware.in_use(career) => (in_use.to_owned(), Tone::Still),
        _ if ware.is_owned(career) => (use_it.to_owned(), Tone::Main),
        Some(Shortfall(missing)) => (format!("Need {} more", thousands(missing)), Tone::Still),
        None => (format!("Buy for {}", thousands(ware.price.into())), Tone::Main),
    }
}
