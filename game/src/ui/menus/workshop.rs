//! The locker, the shop and the tree, as three tabs of one screen.

use egui::{Rect, Vec2, pos2};

use super::dialog::Dialog;
use super::locker::LockerTab;
use super::parts::{Hover, TabBar, TabBarAction, Tone, thousands};
use super::shop::ShopTab;
use super::showcase::Exhibit;
use super::tree::TreeTab;
use super::{MenuContext, Pictures};
use crate::career::{Career, Shortfall};
use crate::content::Content;
use crate::progress::{Kind, Ware};
use crate::sound::Cue;
use crate::ui::{Canvas, Gesture, Request, Tab};

const TAB_BAR: TabBar = TabBar(&["Locker", "Shop", "Tree"]);
const TABS: [Tab; 3] = [Tab::Locker, Tab::Shop, Tab::Tree];

/// What is held down to turn, pan or zoom: -1 to 1 each, with y down.
#[derive(Clone, Copy, Default)]
pub struct Steering {
    pub look: Vec2,
    pub zoom: f32,
}

/// What a tab asks for that may need the player's word.
#[derive(Clone, Copy)]
pub(super) enum Transaction {
    /// To use the ware at this index, buying it if need be.
    Use(usize),
    ResetTree,
}

pub struct Workshop {
    pub tab: Tab,
    locker: LockerTab,
    shop: ShopTab,
    tree: TreeTab,
    dialog: Option<Dialog<Transaction>>,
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

    pub fn handle(&mut self, gesture: Gesture, context: &mut MenuContext) -> Option<Request> {
        self.hover.follow(gesture);
        if self.dialog.is_some() {
            let transaction = Dialog::answer(&mut self.dialog, gesture, context.sounds)?;
            carry_out(transaction, context);
            return None;
        }
        let transaction = match (TAB_BAR.follow(gesture, self.tab as usize), self.tab) {
            (Some(TabBarAction::Back), _) => return Some(Request::Title),
            (Some(TabBarAction::Tab(index)), _) => {
                context.sounds.play(Cue::Tab);
                self.tab = TABS[index];
                self.locker = LockerTab::new(&context.content.shop, context.career());
                None
            }
            (None, Tab::Locker) => self.locker.handle(gesture, self.hover, context),
            (None, Tab::Shop) => self.shop.handle(gesture, self.hover, context),
            (None, Tab::Tree) => self.tree.handle(gesture, self.hover, context),
        };
        let transaction = transaction?;
        match question(transaction, context) {
            Some(dialog) => dialog.open(&mut self.dialog, context.sounds),
            None => carry_out(transaction, context),
        }
        None
    }

    pub fn update(&mut self, steering: Steering, seconds: f32, context: &mut MenuContext) {
        let steering = if self.dialog.is_some() { Steering::default() } else { steering };
        match self.tab {
            Tab::Locker => self.locker.turntable.update(steering, seconds),
            Tab::Shop => self.shop.turntable.update(steering, seconds),
            Tab::Tree => self.tree.update(steering, seconds, context),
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
        TAB_BAR.draw(canvas, self.tab as usize, hover);
        canvas.balance(pos2(1088.0, 50.0), career.credits);
        if let Some(dialog) = &self.dialog {
            dialog.draw(canvas);
        }
    }
}

/// The question that a transaction raises. One that raises none is carried out or denied at once.
fn question(transaction: Transaction, context: &MenuContext) -> Option<Dialog<Transaction>> {
    let career = context.career();
    match transaction {
        Transaction::Use(index) => {
            let ware = &context.content.shop.wares[index];
            if ware.is_owned(career) || career.shortfall(ware.price).is_some() {
                return None;
            }
            let price = ware.price;
            let left = thousands(career.credits - u64::from(price));
            let text =
                format!("{} It costs {price} credits, which leaves you {left}.", promise(ware));
            Some(Dialog::new(format!("Buy {}?", ware.name), text, "Buy", transaction))
        }
        Transaction::ResetTree if !career.nodes.is_empty() => {
            let paid = thousands(career.nodes.values().copied().map(u64::from).sum());
            let text =
                format!("Every node is locked again, and all {paid} credits come back to you.");
            Some(
                Dialog::new("Reset the tree?".to_owned(), text, "Reset", transaction)
                    .defaulting_to_no(),
            )
        }
        _ => None,
    }
}

fn carry_out(transaction: Transaction, context: &mut MenuContext) {
    let content = context.content;
    let cue = context.store.edit(|career| match transaction {
        Transaction::Use(index) => {
            let ware = &content.shop.wares[index];
            let cue = if ware.is_owned(career) { Cue::Skin } else { Cue::Purchase };
            ware.buy(career).map_or(Cue::Deny, |()| cue)
        }
        Transaction::ResetTree if career.nodes.is_empty() => Cue::Deny,
        Transaction::ResetTree => {
            content.tree.reset(career);
            Cue::TreeRespec
        }
    });
    context.sounds.play(cue);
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
pub(super) fn offer(ware: &Ware, career: &Career, use_it: &str, in_use: &str) -> (String, Tone) {
    match career.shortfall(ware.price) {
        _ if ware.in_use(career) => (in_use.to_owned(), Tone::Disabled),
        _ if ware.is_owned(career) => (use_it.to_owned(), Tone::Primary),
        Some(Shortfall(missing)) => (format!("Need {} more", thousands(missing)), Tone::Disabled),
        None => (format!("Buy for {}", thousands(ware.price.into())), Tone::Primary),
    }
}
