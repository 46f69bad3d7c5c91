//! Where the game meets a server: joining it, hearing from it, and waiting for a seed.

use anyhow::Result;

use super::Game;
use crate::online::{Connection, News, Online, Prospect};
use crate::rule_files::rules_with_hash;
use crate::ui::screens::Screen;
use crate::ui::{MenuName, Section};

/// How often a screen that shows the server's wares or standings asks for what is new.
const SECONDS_BETWEEN_LOOKS: f32 = 30.0;

impl Game {
    /// Plays this server's career from the title, in place of the local one.
    pub fn join(&mut self, online: Online) -> Result<()> {
        self.online = Some(online);
        self.restock();
        self.restart(Screen::TITLE)?;
        self.follow_career()
    }

    pub(super) fn change_career(&mut self) -> Result<()> {
        self.new_skin = None;
        self.restock();
        let section = Section::Server;
        self.restart(Screen::Menu(MenuName::Settings { section, over_a_run: false }))
    }

    pub(super) fn needs_a_seed(&self) -> bool {
        self.is_between_runs() && self.online.as_ref().is_some_and(|online| !online.has_run())
    }

    /// On a server, it may have to wait for a seed, or be played for nothing.
    pub(super) fn start_next_run(&mut self) -> Result<()> {
        let colors = &self.content.theme.colors;
        if let Some(online) = self.online.as_mut().filter(|online| !online.has_run()) {
            match online.prospect(&self.content) {
                Prospect::Ready => online.begin(&self.content),
                Prospect::Practice(reason) => {
                    self.notices.say(format!("This run earns nothing: {reason}"), colors.danger)
                }
                Prospect::Soon => {
                    if !std::mem::replace(&mut self.awaits_seed, true) {
                        self.notices.say("Asking the server for a seed".into(), colors.accent);
                    }
                    return Ok(());
                }
            }
        }
        self.restart(Screen::Playing)
    }

    /// Call it before `next` takes the present screen's place.
    pub(super) fn tell_server_of(&mut self, next: &Screen) {
        self.awaits_seed = false;
        let Some(online) = &mut self.online else { return };
        online.give_up_waiting();
        let was_shopping = matches!(self.screen.menu(), Some(MenuName::Workshop(_)));
        if next.menu() == Some(MenuName::Daily) && self.screen.menu() != Some(MenuName::Replay) {
            online.standings.turn_to(None);
        }
        if shows_the_server(next) && !was_shopping {
            online.ask_again();
        }
        self.asked_server_at = if was_shopping { self.asked_server_at } else { self.clock };
    }

    pub(super) fn follow_server(&mut self, seconds: f32) -> Result<()> {
        let Some(online) = &mut self.online else { return Ok(()) };
        let is_due = self.clock > self.asked_server_at + SECONDS_BETWEEN_LOOKS;
        if is_due && shows_the_server(&self.screen) {
            self.asked_server_at = self.clock;
            match self.screen.menu() {
                Some(MenuName::Daily) => online.standings.ask_again(),
                _ => online.ask_again(),
            }
        }
        let news = online.update(seconds, &self.content);
        // A new look for the weapon in hand can wait until the fight is over.
        if online.has_new_stock() && !self.screen.shows_play() {
            self.restock();
        }
        news.into_iter().try_for_each(|news| self.take_news(news))?;
        if self.awaits_seed { self.start_next_run() } else { Ok(()) }
    }

    /// Whether a picture taken now would lack something that the server is about to give.
    pub fn awaits_server(&self) -> bool {
        self.online.as_ref().is_some_and(|online| {
            !online.is_idle() && !matches!(online.connection(), Connection::Offline(_))
        })
    }

    fn take_news(&mut self, news: News) -> Result<()> {
        match news {
            News::Complaint(message) => self.complain(message),
            News::DailyBegun => self.restart(Screen::Playing)?,
            News::Replay(name, replay) => {
                let watching = rules_with_hash(&replay.rules_hash, &self.content.rules)
                    .ok_or_else(|| anyhow::anyhow!("it was played in another version of the game"))
                    .and_then(|rules| self.watch(name, *replay, rules));
                if let Err(error) = watching {
                    self.report_error("It cannot be watched", &error);
                }
            }
        }
        Ok(())
    }

    fn restock(&mut self) {
        match &mut self.online {
            Some(online) => online.restock(&mut self.content),
            None => self.content.restock(None, &[]),
        }
        self.showcase.forget_wares();
        if self.menu.is_some() {
            self.with_menu(|menu, context| menu.publish_content(context));
        }
    }
}

fn shows_the_server(screen: &Screen) -> bool {
    use MenuName::*;
    matches!(screen.menu(), Some(Workshop(_) | Daily | Settings { section: Section::Server, .. }))
}
