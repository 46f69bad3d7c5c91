//! The calls of the server's settings, the daily run and the replay viewer.

use circuitmind_career::Name;
use circuitmind_sim::TICKS_PER_SECOND;
use ferrite::asset::Error;
use ferrite::markup::Call;

use super::{Menu, MenuContext};
use crate::online::{Address, Online};
use crate::playback::SPEEDS;
use crate::sound::Cue;
use crate::ui::{MenuName, Request, Section};

/// Each is taken only on its own screen.
impl Menu {
    pub(super) fn manage_account(
        &mut self,
        call: &Call,
        context: &mut MenuContext,
    ) -> Result<Option<Request>, Error> {
        let screen = MenuName::Settings { section: Section::Server, over_a_run: false };
        self.must_be(screen, call)?;
        let outcome = match (call.name(), context.online.as_mut()) {
            ("join", None) => {
                join(call.arguments()?, context).map(|()| Some(Request::ChangeCareer))
            }
            ("join", Some(_)) => Err("leave this server first".into()),
            (_, None) => Err("no server has been joined".into()),
            ("leave", _) => {
                *context.online = None;
                context.store.edit(|save| save.settings.server = None);
                Ok(Some(Request::ChangeCareer))
            }
            ("moveAway", Some(online)) => {
                online.ask_for_move_code().map(|()| None).map_err(Into::into)
            }
            ("moveHere", Some(online)) => {
                let (code,): (String,) = call.arguments()?;
                online.move_here(&code).map(|()| None).map_err(Into::into)
            }
            (_, Some(online)) => {
                let (name,): (String,) = call.arguments()?;
                typed_name(name).map(|name| online.sign_in(name)).map(|()| None)
            }
        };
        Ok(self.report(outcome, context))
    }

    pub(super) fn follow_leaderboard(
        &mut self,
        call: &Call,
        context: &mut MenuContext,
    ) -> Result<(), Error> {
        self.must_be(MenuName::Daily, call)?;
        let content = context.content;
        let online = context.online.as_mut().ok_or_else(|| call.refuse("no server is joined"))?;
        let board = online.standings.board.clone();
        let outcome = match call.name() {
            "playDaily" => online.ask_for_daily(content),
            "showDay" => {
                let (day,): (Option<String>,) = call.arguments()?;
                let is_next_door = board.is_some_and(|it| [it.previous, it.next].contains(&day));
                if day.is_some() && !is_next_door {
                    return Err(call.refuse("the leaderboard does not lead to that day"));
                }
                online.standings.turn_to(day);
                Ok(())
            }
            _ => {
                let (replay,): (String,) = call.arguments()?;
                let mut entries =
                    board.into_iter().flat_map(|it| it.entries.into_iter().chain(it.own));
                let entry = entries.find(|entry| entry.replay == replay);
                let entry =
                    entry.ok_or_else(|| call.refuse("the leaderboard has no such replay"))?;
                online.standings.fetch_replay(Some(entry));
                Ok(())
            }
        };
        self.report(outcome.map(|()| None).map_err(Into::into), context);
        Ok(())
    }

    pub(super) fn steer_replay(
        &self,
        call: &Call,
        context: &mut MenuContext,
    ) -> Result<Option<Request>, Error> {
        let playback = context.playback.as_mut().ok_or_else(|| call.refuse("no replay is on"))?;
        match call.name() {
            "setPaused" => playback.paused = call.arguments::<(bool,)>()?.0,
            "setSpeed" => {
                let (speed,): (f32,) = call.arguments()?;
                if !SPEEDS.contains(&speed) {
                    return Err(call.refuse(format!("the speeds are {SPEEDS:?}")));
                }
                playback.speed = speed;
            }
            _ => {
                let (seconds,): (f32,) = call.arguments()?;
                return Ok(Some(Request::Seek((seconds * TICKS_PER_SECOND as f32) as u32)));
            }
        }
        context.sounds.play(Cue::Toggle);
        Ok(None)
    }

    fn must_be(&self, screen: MenuName, call: &Call) -> Result<(), Error> {
        let refusal = || call.refuse("that cannot be done from this screen, or during a run");
        (self.name == screen).then_some(()).ok_or_else(refusal)
    }

    /// What the player typed wrongly is no mistake of the page's, so the page is given it to show.
    fn report(
        &mut self,
        outcome: Result<Option<Request>, String>,
        context: &mut MenuContext,
    ) -> Option<Request> {
        context.sounds.play(if outcome.is_ok() { Cue::Confirm } else { Cue::Deny });
        self.page.set("remark", outcome.as_ref().err());
        outcome.ok().flatten()
    }
}

/// With a move code, that account comes here. With none, an account is opened if need be.
fn join(
    (address, name, code): (String, String, String),
    context: &mut MenuContext,
) -> Result<(), String> {
    let address: Address = address.parse()?;
    let name = typed_name(name)?;
    let folder = context.data_folder.ok_or("there is no data folder to keep an account in")?;
    let online = Online::open(address.clone(), folder, context.content);
    let mut online = online.map_err(|error| format!("{error:#}"))?;
    match code.trim() {
        "" => online.sign_in(name),
        code => online.move_here(code)?,
    }
    *context.online = Some(online);
    context.store.edit(|save| save.settings.server = Some(address.to_string()));
    Ok(())
}

/// `None` if the field was left empty.
fn typed_name(text: String) -> Result<Option<Name>, String> {
    (!text.trim().is_empty()).then(|| text.try_into()).transpose()
}
