//! The inventory's three pages, and what each gesture there asks of the simulation.

use circuitmind_sim::{Command, Item, Slot, State, Uid};
use egui::{Align2, Rect, Vec2, pos2, vec2};

use super::loadout::{self, InHand, Place};
use crate::controls::{BACK, Binding, CONFIRM, DOWN, LIFT, NEXT_PAGE, PREVIOUS_PAGE, SALVAGE, UP};
use crate::glyph::Glyph;
use crate::run::Run;
use crate::sound::{Cue, SoundQueue};
use crate::ui::canvas::Font;
use crate::ui::cursor::{Cursor, CursorAction};
use crate::ui::ledger::{Entry, Ledger};
use crate::ui::widgets::{leaning, rect};
use crate::ui::{Appraiser, Canvas, Gesture, Request, wrapped};

const LIST: Rect = Rect { min: pos2(38.0, 102.0), max: pos2(560.0, 642.0) };
const RECEIPT: Rect = Rect { min: pos2(584.0, 88.0), max: pos2(1256.0, 656.0) };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    Loadout,
    Stats,
    Hits,
}

const PAGES: [(Page, &str); 3] =
    [(Page::Loadout, "Loadout"), (Page::Stats, "Stats"), (Page::Hits, "Recent hits")];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Widget {
    Tab(usize),
    Close,
    Place(Place),
    Row(usize),
}

pub struct Inventory {
    pub page: Page,
    cursor: Cursor<Widget>,
    /// Lifted by a key, to be put down wherever the player confirms.
    carried: Option<Uid>,
    ledger: Ledger,
}

impl Inventory {
    pub fn new(page: Page, run: &Run) -> Self {
        let state = &run.state;
        let newest = state.inventory.bag.len().checked_sub(1).map(Place::Bag);
        let (at, entries) = match page {
            Page::Loadout => (Widget::Place(newest.unwrap_or(Place::Worn(Slot::Gun))), Vec::new()),
            Page::Stats => {
                (Widget::Row(0), state.sheet(&run.rules).into_iter().map(Entry::stat).collect())
            }
            Page::Hits => (Widget::Row(0), Entry::recent_hits(state)),
        };
        Self { page, cursor: Cursor::new(at), carried: None, ledger: Ledger::new(entries) }
    }

    /// The bag is full: the drop is in hand, to be swapped for something or salvaged.
    pub fn offering(drop: Uid, run: &Run) -> Self {
        Self {
            cursor: Cursor::new(Widget::Place(Place::Floor)),
            carried: Some(drop),
            ..Self::new(Page::Loadout, run)
        }
    }

    /// No socket is free: the chip is in hand, over the first of those that it could replace.
    pub fn socketing(chip: Uid, run: &Run) -> Self {
        let mut inventory = Self::new(Page::Loadout, run);
        inventory.lift_to_a_socket(chip, &run.state);
        inventory
    }

    fn lift_to_a_socket(&mut self, chip: Uid, state: &State) {
        self.carried = Some(chip);
        if let Some(slotted) = state.inventory.chips().next() {
            self.point_at(slotted.uid, state);
        }
    }

    /// Puts the cursor on an item.
    pub fn point_at(&mut self, uid: Uid, state: &State) {
        let found = loadout::places(state)
            .find(|(place, _)| place.item(state).is_some_and(|item| item.uid == uid));
        self.cursor.at = found.map_or(self.cursor.at, |(place, _)| Widget::Place(place));
    }

    fn widgets(&self, state: &State) -> Vec<(Widget, Rect)> {
        let mut widgets: Vec<_> = match self.page {
            Page::Loadout => {
                loadout::places(state).map(|(place, rect)| (Widget::Place(place), rect)).collect()
            }
            _ => self.ledger.rows(LIST).map(|(index, row)| (Widget::Row(index), row)).collect(),
        };
        widgets.extend((0..PAGES.len()).map(|index| (Widget::Tab(index), tab(index))));
        widgets.push((Widget::Close, close()));
        widgets
    }

    pub(super) fn handle(
        &mut self,
        gesture: Gesture,
        run: &Run,
        sounds: &mut SoundQueue,
    ) -> Option<Request> {
        let state = &run.state;
        let here = match self.cursor.at {
            Widget::Place(place) => place.item(state).map(|item| item.uid),
            _ => None,
        };
        match gesture {
            Gesture::Back => return self.carried.take().is_none().then_some(Request::Play),
            Gesture::Turn(pages) => {
                let (page, _) = PAGES[wrapped(self.page as usize, pages, PAGES.len())];
                *self = Self::new(page, run);
                sounds.play(Cue::Tab);
            }
            Gesture::Lift => self.carried = here.filter(|_| self.carried.is_none()),
            Gesture::Salvage => {
                return Some(Request::Command(Command::Salvage(self.carried.or(here)?)));
            }
            Gesture::Scroll(rows) if self.page != Page::Loadout => self.scroll(rows),
            Gesture::Move(Vec2 { x: 0.0, y }) if self.page != Page::Loadout => {
                self.scroll(y as isize)
            }
            _ => {
                let act = self.cursor.follow(gesture, &self.widgets(state), sounds);
                if let Widget::Row(index) = self.cursor.at {
                    self.ledger.choose(index, LIST);
                }
                return self.act(act?, run);
            }
        }
        None
    }

    /// Lets go of an item that is no longer there.
    pub fn refresh(&mut self, state: &State) {
        self.carried = self.carried.filter(|&uid| state.item(uid).is_some());
    }

    fn scroll(&mut self, rows: isize) {
        self.ledger.step(rows, LIST);
        self.cursor.at = Widget::Row(self.ledger.chosen());
    }

    fn act(&mut self, act: CursorAction<Widget>, run: &Run) -> Option<Request> {
        let state = &run.state;
        let command = match (act, self.carried.take()) {
            (CursorAction::Choose(Widget::Close), _) => return Some(Request::Play),
            (CursorAction::Choose(Widget::Tab(index)), _) => {
                *self = Self::new(PAGES[index].0, run);
                None
            }
            (CursorAction::Choose(Widget::Place(place)), Some(carried)) => {
                put(state.item(carried)?, place, state)
            }
            (CursorAction::Choose(Widget::Place(place)), None) => self.choose(place, state),
            (CursorAction::Drag { from: Widget::Place(from), to: Widget::Place(to) }, _) => {
                put(from.item(state)?, to, state)
            }
            _ => None,
        };
        command.map(Request::Command)
    }

    /// Equips or unequips. A chip with no free socket is lifted, for the player to choose the one
    /// to replace.
    fn choose(&mut self, place: Place, state: &State) -> Option<Command> {
        let item = place.item(state)?;
        let all_taken =
            state.inventory.free_socket().is_none() && state.inventory.chips().next().is_some();
        match place {
            Place::Worn(_) | Place::Socket(..) => Some(Command::Unequip(item.uid)),
            _ if item.is_chip() && all_taken => {
                self.lift_to_a_socket(item.uid, state);
                None
            }
            _ => Some(Command::Equip(item.uid)),
        }
    }

    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        run: &Run,
        appraiser: &mut Appraiser,
        doll: Option<egui::TextureId>,
    ) {
        let colors = canvas.colors;
        let state = &run.state;
        canvas.fill(canvas.bounds.expand(30.0), colors.glass.with_alpha(0.2));
        self.draw_header(canvas, state);
        let footer = pos2(24.0, 684.0);
        if self.page != Page::Loadout {
            canvas.panel(LIST.expand(14.0), colors.accent);
            self.ledger.list(canvas, LIST);
            self.ledger.receipt(canvas, RECEIPT);
            let hints = [(UP, ""), (DOWN, "Open a receipt"), (BACK, "Close")];
            canvas.hints(footer, Align2::LEFT_CENTER, &hints);
            return;
        }

        let place = |widget| if let Widget::Place(place) = widget { Some(place) } else { None };
        let dragged = self.cursor.dragging().and_then(|(from, at)| {
            Some(InHand { item: place(from)?.item(state)?, pointer: Some(at) })
        });
        let carried = self.carried.and_then(|uid| state.item(uid));
        let in_hand = dragged.or(carried.map(|item| InHand { item, pointer: None }));
        loadout::draw(canvas, run, appraiser, doll, place(self.cursor.at), in_hand);

        canvas.hints(footer, Align2::LEFT_CENTER, self.hints(place(self.cursor.at), state));
        let at = pos2(1256.0, footer.y);
        let label = "Click to equip · drag to move or salvage";
        canvas.outlined_text(at, Align2::RIGHT_CENTER, label, Font::Small, colors.text);
    }

    fn hints(&self, place: Option<Place>, state: &State) -> &'static [(Binding, &'static str)] {
        let on_floor = Place::Floor.item(state).map(|item| item.uid);
        match (self.carried, place.filter(|place| place.item(state).is_some())) {
            (Some(_), Some(Place::Socket(..))) => &[
                (CONFIRM, "Replace this chip"),
                (SALVAGE, "Salvage the one in hand"),
                (BACK, "Cancel"),
            ],
            (Some(uid), _) if Some(uid) == on_floor => &[
                (CONFIRM, "Swap it for the chosen item"),
                (SALVAGE, "Salvage it"),
                (BACK, "Leave it"),
            ],
            (Some(_), _) => {
                &[(CONFIRM, "Put it here"), (SALVAGE, "Salvage it"), (BACK, "Put it back")]
            }
            (_, None | Some(Place::Worn(Slot::Gun | Slot::Blade))) => &[(BACK, "Close")],
            (_, Some(Place::Worn(_) | Place::Socket(..))) => {
                &[(CONFIRM, "Unequip"), (LIFT, "Move"), (BACK, "Close")]
            }
            _ => &[(CONFIRM, "Equip"), (LIFT, "Move"), (SALVAGE, "Salvage"), (BACK, "Close")],
        }
    }

    fn draw_header(&self, canvas: &mut Canvas, state: &State) {
        let colors = canvas.colors;
        canvas.key(pos2(24.0, tab(0).center().y), PREVIOUS_PAGE);
        canvas.key(tab(PAGES.len() - 1).right_center() + vec2(14.0, 0.0), NEXT_PAGE);
        let mut button = |widget, place, name, open| {
            canvas.button(place, name, open);
            if self.cursor.at == widget {
                canvas.outline(leaning(place), 2.0, colors.text);
            }
        };
        for (index, (page, name)) in PAGES.into_iter().enumerate() {
            button(Widget::Tab(index), tab(index), name, page == self.page);
        }
        button(Widget::Close, close(), "Close", false);
        let scrap = format!("{} scrap", state.inventory.scrap);
        let scrap = canvas.outlined_text(
            close().left_center() - vec2(28.0, 0.0),
            Align2::RIGHT_CENTER,
            &scrap,
            Font::Heading,
            colors.scrap,
        );
        canvas.glyph(Glyph::Nut, scrap.left_center() - vec2(14.0, 0.0), 16.0, colors.scrap);
    }
}

fn tab(index: usize) -> Rect {
    rect(62.0 + 184.0 * index as f32, 30.0, 176.0, 40.0)
}

fn close() -> Rect {
    rect(1144.0, 30.0, 108.0, 40.0)
}

/// What it means to put `item` down on `place`.
/// Where that makes no sense, the simulation refuses and says why.
fn put(item: &Item, place: Place, state: &State) -> Option<Command> {
    let uid = item.uid;
    let there = place.item(state).map(|item| item.uid);
    let on_floor = state.drops.iter().any(|drop| drop.item.uid == uid);
    let in_bag = state.inventory.bag.iter().any(|other| other.uid == uid);
    Some(match place {
        _ if there == Some(uid) => return None,
        Place::Worn(slot) if item.slot == Some(slot) => Command::Equip(uid),
        Place::Worn(slot) => {
            let free = state
                .inventory
                .worn(slot)
                .and_then(|piece| piece.sockets.iter().position(Option::is_none));
            Command::Socket { chip: uid, slot, socket: free.unwrap_or(0) }
        }
        Place::Socket(slot, socket) => Command::Socket { chip: uid, slot, socket },
        Place::Bag(_) if on_floor => {
            there.map_or(Command::PickUp(uid), |leave| Command::Swap { take: uid, leave })
        }
        Place::Bag(_) if in_bag => return None,
        Place::Bag(_) => Command::Unequip(uid),
        Place::Floor => Command::Discard(uid),
        Place::Salvage => Command::Salvage(uid),
    })
}
