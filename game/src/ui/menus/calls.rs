//! What a page can ask for with `engine.call`. docs/screens.md lists them. A page may be a mod's,
//! so each is checked as if the player had typed it.

use circuitmind_career::{Command, Ware};
use circuitmind_sim::Id;
use ferrite::asset::Error;
use ferrite::audio::Bus;
use ferrite::markup::Call;
use glam::vec2;

use super::{Menu, MenuContext, options};
use crate::controls::Bindings;
use crate::sound::Cue;
use crate::ui::{Goal, MenuName, Request, Section, Tab};

impl Menu {
    pub(super) fn carry_out(
        &mut self,
        call: &Call,
        context: &mut MenuContext,
    ) -> Result<Option<Request>, Error> {
        match call.name() {
            "back" => return Ok(self.way_back(context)),
            "open" | "play" | "restart" | "abandon" | "quit" => {
                return self.request(call, context).map(Some);
            }
            "sound" => {
                let (name,): (String,) = call.arguments()?;
                let cue = Cue::ALL.iter().find(|cue| cue.name() == name && cue.bus() == Bus::Ui);
                context.sounds.play(*cue.ok_or_else(|| unknown(call, "interface sound", &name))?);
            }

            "use" => use_ware(ware(call, context)?, context),
            "putAway" => {
                if context.give(Command::PutAway(ware(call, context)?.key.clone())) {
                    context.sounds.play(Cue::Toggle);
                }
            }
            "show" => self.show(ware(call, context)?, context),
            "turn" => {
                let (right, down) = call.arguments()?;
                self.turntable.drag(vec2(right, down));
            }
            "letGo" => self.turntable.let_go(),
            "zoom" => self.turntable.zoom(call.arguments::<(f32,)>()?.0),
            "showSide" | "trySticker" | "stick" | "peel" => {
                self.sticker_bench.carry_out(call, &mut self.page, context)?;
            }

            "unlock" | "refund" | "hold" | "resetTree" => change_tree(call, context)?,
            "setTier" => {
                let is_open = context.give(Command::Tier(call.arguments::<(u8,)>()?.0));
                context.sounds.play(if is_open { Cue::Toggle } else { Cue::Deny });
                // The run that waits behind the title was made at the old tier.
                return Ok((is_open && self.name == MenuName::Title).then_some(Request::Title));
            }

            "take" | "takeAndEquip" | "reroll" | "lock" | "upgrade" => {
                return self.trade(call, context).map(Some);
            }

            "join" | "leave" | "signIn" | "moveAway" | "moveHere" => {
                return self.manage_account(call, context);
            }
            "playDaily" | "showDay" | "watch" => self.follow_leaderboard(call, context)?,
            "setPaused" | "setSpeed" | "seek" => return self.steer_replay(call, context),

            "set" => {
                let (id, value): (String, u32) = call.arguments()?;
                let row = options::find(&id).ok_or_else(|| unknown(call, "setting", &id))?;
                let revision = context.store.revision();
                context.store.edit(|save| row.set(save, value));
                if context.store.revision() != revision {
                    context.sounds.play(row.cue());
                }
            }
            "rebind" => {
                self.rebinding.listen(call.arguments()?).map_err(|cause| call.refuse(cause))?;
                context.sounds.play(Cue::Open);
            }
            "unbind" => {
                let slot = call.arguments()?;
                self.rebinding.clear(slot, context.store).map_err(|cause| call.refuse(cause))?;
                context.sounds.play(Cue::Toggle);
            }
            "restoreButtons" => {
                context.store.edit(|save| save.settings.bindings = Bindings::default());
                self.rebinding.remark = Some("Every action has its usual buttons again.".into());
                context.sounds.play(Cue::Toggle);
            }
            _ => return Err(call.refuse("the game has no such call")),
        }
        Ok(None)
    }

    /// A run that is under way is left only by way of the title, and only one that has begun can be
    /// abandoned and paid for.
    fn request(&self, call: &Call, context: &MenuContext) -> Result<Request, Error> {
        use MenuName::*;
        let wish = match call.name() {
            "open" => call.arguments::<(String,)>()?.0,
            name => name.to_owned(),
        };
        let is_in_a_run = self.name.is_over_a_run();
        let has_ended = matches!(self.name, Death | Victory);
        let has_a_run = self.name == Pause || context.has_run();
        let tab = Tab::ALL.into_iter().find(|&tab| Workshop(tab).file_stem() == wish);
        let section = Section::ALL.into_iter().find(|section| section.file_stem() == wish);
        let goal = Goal::ALL.into_iter().find(|&goal| Goals(goal).file_stem() == wish);
        let is_at_a_stall = matches!(self.name, Stall { .. });
        let is_between_runs = !is_in_a_run && self.name != Replay;
        let request = match (wish.as_str(), tab, section) {
            ("quit", ..) => Some(Request::Quit),
            ("title", ..) => (self.name == Pause || !is_in_a_run).then_some(Request::Title),
            ("play", ..) if matches!(self.name, Goals(_)) => Some(Request::Restart),
            ("play", ..) if is_at_a_stall => Some(Request::Play),
            ("play", ..) => (matches!(self.name, Title | Pause) || self.name == Daily && has_a_run)
                .then_some(Request::Play),
            ("daily", ..) => (!is_in_a_run).then_some(Request::Daily),
            ("inventory", ..) => {
                (self.name == Pause || is_at_a_stall).then_some(Request::Inventory)
            }
            ("restart", ..) => has_ended.then_some(Request::Restart),
            ("abandon", ..) => {
                (has_a_run && matches!(self.name, Title | Pause)).then_some(Request::Abandon)
            }
            (_, Some(tab), _) => is_between_runs.then_some(Request::Workshop(tab)),
            (_, _, Some(section)) => matches!(self.name, Title | Pause | Settings { .. })
                .then_some(Request::Settings(section)),
            _ => {
                let goal = goal.ok_or_else(|| unknown(call, "screen", &wish))?;
                is_between_runs.then_some(Request::Goals(goal))
            }
        };
        request.ok_or_else(|| call.refuse(format!("`{wish}` cannot be reached from this screen")))
    }

    fn show(&mut self, ware: &Ware, context: &MenuContext) {
        let Some(last) = self.shown.replace(ware.key.clone()).filter(|last| *last != ware.key)
        else {
            return;
        };
        match context.content.shop.ware(&last).is_some_and(|last| last.base == ware.base) {
            true => self.turntable.redress(),
            false => self.turntable.bring_on(),
        }
    }
}

fn unknown(call: &Call, kind: &str, name: &str) -> Error {
    call.refuse(format!("there is no {kind} {name:?}"))
}

fn ware<'a>(call: &Call, context: &MenuContext<'a>) -> Result<&'a Ware, Error> {
    let (key,): (Id,) = call.arguments()?;
    context.content.shop.ware(&key).ok_or_else(|| unknown(call, "ware", &key))
}

/// Buys it first, if need be.
fn use_ware(ware: &Ware, context: &mut MenuContext) {
    let key = ware.key.clone();
    let (command, cue) = match ware.is_owned(context.career()) {
        true => (Command::Equip(key), Cue::Skin),
        false => (Command::Buy(key), Cue::Purchase),
    };
    let cue = if context.give(command) { cue } else { Cue::Deny };
    if cue == Cue::Purchase && ware.skin().is_some() {
        *context.new_skin = Some(ware.key.clone());
    }
    context.sounds.play(cue);
}

fn change_tree(call: &Call, context: &mut MenuContext) -> Result<(), Error> {
    let node = || {
        let (id,): (Id,) = call.arguments()?;
        context.content.tree.index_of(&id).ok_or_else(|| unknown(call, "node", &id)).map(|_| id)
    };
    let (command, cue) = match call.name() {
        "unlock" => (Command::Unlock(node()?), Cue::Confirm),
        "hold" => (Command::Hold(node()?), Cue::TreeUnlock),
        "refund" => (Command::Refund(node()?), Cue::TreeRespec),
        _ => (Command::ResetTree {}, Cue::TreeRespec),
    };
    let revision = context.revision();
    context.give(command);
    context.sounds.play(if context.revision() == revision { Cue::Deny } else { cue });
    Ok(())
}
