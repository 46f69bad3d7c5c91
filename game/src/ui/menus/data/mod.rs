//! What each page is told. `assets/ui/game.d.ts` describes it, and mods rely on it.

mod card;
mod codex;
mod goals;
mod server;
mod stall;
mod stickers;
mod summary;
mod tree;
mod wares;

use circuitmind_sim::clock;
use serde_json::{Value, json};

use super::energy::Energy;
use super::{Menu, MenuContext, buttons, options};
use crate::controls::{ACTIONS, Device, label};
use crate::ui::{Goal, MenuName, Tab};

impl Menu {
    /// What stays as it is until a pack's file is saved.
    pub fn publish_content(&mut self, context: &MenuContext) {
        let MenuContext { content, run, .. } = context;
        let career = context.career();
        let page = &mut self.page;
        self.published = None;
        page.set_style(content.theme.style_sheet());
        page.set("screen", self.name.file_stem());
        match self.name {
            MenuName::Title | MenuName::Pause => page.set("run", place(context)),
            MenuName::Workshop(Tab::Tree) => {
                page.set("tree", tree::layout(&content.tree));
                self.energy = Some(Energy::new(&content.tree, career));
            }
            MenuName::Workshop(_) => {
                page.set("wares", wares::catalogue(content));
                page.set("featured", content.shop.featured(career));
            }
            MenuName::Death | MenuName::Victory => {
                page.set("summary", summary::of(run, context.payout));
                page.set("newStickers", stickers::named(&content.shop, context.earned_stickers));
                let gains = context.payout.map(|payout| payout.gains.clone()).unwrap_or_default();
                page.set("gains", goals::gains(&gains, content));
            }
            MenuName::Settings { over_a_run, .. } => page.set("overRun", over_a_run),
            MenuName::Stall { .. } => self.publish_stall(context),
            MenuName::Daily | MenuName::Replay | MenuName::Goals(_) => {}
        }
    }

    /// Call it after each command of the run.
    pub fn publish_stall(&mut self, context: &MenuContext) {
        if let MenuName::Stall { index, .. } = self.name {
            self.page.set("stall", stall::of(index, context.run));
        }
    }

    pub(super) fn publish_changes(&mut self, context: &mut MenuContext) {
        let now = Some((context.revision(), context.device));
        if std::mem::replace(&mut self.published, now) != now {
            self.publish_career(context);
        }
        let store = &context.store;
        let online = context.online.as_ref();
        let trouble = store.trouble().filter(|_| store.is_saving());
        self.page.set("unsaved", trouble.or_else(|| online?.saving_trouble()));
        self.page.set("server", online.map(|online| server::status(online, context.content)));
        if self.name == MenuName::Daily {
            self.page.set("leaderboard", online.and_then(server::leaderboard));
        }
        if let Some(playback) = &context.playback {
            self.page.set("playback", server::playback(playback, context.run));
        }
        if self.is_controls() {
            self.page.set("rebinding", self.rebinding.to_json());
        }
        if let Some(energy) = &self.energy {
            self.page.set("energy", energy.to_json());
        } else if let MenuName::Workshop(tab) = self.name {
            self.page.set("yaw", self.turntable.resting_yaw());
            if let Some(skin) = context.new_skin.take_if(|_| tab == Tab::Locker) {
                self.page.emit("reveal", skin);
            }
        }
    }

    fn publish_career(&mut self, context: &MenuContext) {
        let MenuContext { content, store, device, .. } = context;
        let career = context.career();
        let records = &career.records;
        let page = &mut self.page;
        page.set("credits", career.credits);
        page.set("keys", buttons::labels(*device));
        page.set("gamepad", *device == Device::Gamepad);
        page.set(
            "career",
            json!({
                "runs": records.runs,
                "wins": records.wins,
                "mostRooms": records.most_rooms,
                "hasRun": context.has_run(),
                "note": store.note,
            }),
        );
        match self.name {
            MenuName::Workshop(Tab::Tree) => page.set("progress", tree::progress(content, career)),
            MenuName::Workshop(tab) => {
                page.set("holdings", wares::holdings(&content.shop, career));
                page.set("locks", wares::locks(&content.shop, career));
                if tab == Tab::Stickers {
                    page.set("stickers", stickers::album(&content.shop, career));
                    page.set("stuck", stickers::stuck(&content.shop, career));
                }
            }
            MenuName::Settings { section, .. } => {
                page.set("options", options::to_json(section, store.get()));
                page.set("controls", controls(context));
            }
            MenuName::Goals(Goal::Feats) => page.set("feats", goals::feats(content, career)),
            MenuName::Goals(Goal::Codex) => {
                page.set("codex", codex::entries(content, career, context.run))
            }
            MenuName::Title | MenuName::Goals(Goal::Tiers) => {
                page.set("tiers", goals::tiers(content, career))
            }
            MenuName::Pause => page.set("controls", controls(context)),
            _ => {}
        }
    }
}

fn place(context: &MenuContext) -> Value {
    let state = &context.run.state;
    let rules = &context.run.rules;
    json!({
        "sector": state.sector(rules).name,
        "room": state.layout(rules).name,
        "cleared": state.room.cleared,
        "time": clock(state.tick),
        // As text, since JavaScript's numbers stop short of 64 bits.
        "seed": state.seed.to_string(),
        "version": env!("CARGO_PKG_VERSION"),
    })
}

fn controls(context: &MenuContext) -> Value {
    let bindings = &context.store.settings().bindings;
    let control = |&(name, binding)| {
        let slots = bindings.slots(binding).map(|slot| slot.map(label));
        json!({ "name": name, "key": bindings.label(binding, context.device), "slots": slots })
    };
    ACTIONS.iter().map(control).collect()
}
