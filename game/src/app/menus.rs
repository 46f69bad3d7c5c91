//! Keeps the screen's page open, and puts the game's own in the place of a mod's that has stopped.

use anyhow::Result;
use ferrite::app::{Event, Frame};
use ferrite::asset::Assets;
use serde_json::json;

use super::Game;
use crate::ui::menus::{Menu, MenuContext};
use crate::ui::{self, MenuName};

impl Game {
    /// `None` if the screen is no menu.
    pub(super) fn with_menu<T>(
        &mut self,
        work: impl FnOnce(&mut Menu, &mut MenuContext) -> T,
    ) -> Option<T> {
        let name = self.screen.menu()?;
        let scale = self.page_scale();
        let mut context = MenuContext {
            content: &self.content,
            store: &mut self.store,
            online: &mut self.online,
            data_folder: self.data_folder.as_deref(),
            sounds: &mut self.sounds,
            run: &self.run,
            payout: self.payout.as_ref(),
            earned_stickers: &self.earned_stickers,
            playback: self.playback.as_mut(),
            device: self.device,
            new_skin: &mut self.new_skin,
        };
        let menu = self.menu.get_or_insert_with(|| {
            let packs = context.content.assets.packs().iter().cloned();
            let is_stopped = self.stopped_pages.contains(&name.file_stem());
            let assets = Assets::new(packs.take(if is_stopped { 1 } else { usize::MAX }));
            Menu::new(name, &assets, &context)
        });
        menu.page.resize(self.size, scale);
        Some(work(menu, &mut context))
    }

    fn page_scale(&self) -> f32 {
        self.interface_scale() * ui::scale(self.size)
    }

    /// Opens the page if need be, tells it what has changed, and lets its time pass.
    pub(super) fn advance_menu(&mut self, seconds: f32) {
        let was_open = self.menu.is_some();
        let was_stopped = self.menu.as_ref().is_some_and(Menu::is_stopped);
        let pointer = Event::Pointer(self.pointer);
        let outcome = self.with_menu(|menu, context| {
            let outcome = menu.advance(seconds, context);
            if !was_open {
                menu.page.handle(&pointer);
            }
            (menu.name.file_stem(), outcome, menu.page.take_mistakes())
        });
        let Some((page, outcome, mistakes)) = outcome else { return };
        if let Some(first) = mistakes.first() {
            self.notices.say(first.to_string(), self.content.theme.colors.danger);
        }
        let Some(error) = outcome.err().filter(|_| !was_stopped) else { return };
        if self.content.assets.packs().len() == 1 || self.stopped_pages.contains(&page) {
            return self.report_error("The screen cannot be shown", &error.into());
        }
        self.report_error("Showing the game's own screen", &error.into());
        self.stopped_pages.push(page);
        self.menu = None;
        self.advance_menu(seconds);
    }

    /// A saved file may have mended them.
    pub(super) fn try_stopped_pages_again(&mut self) {
        let stopped = std::mem::take(&mut self.stopped_pages);
        self.menu.take_if(|menu| stopped.contains(&menu.name.file_stem()));
    }

    /// Each event finds the screen as the last one left it, however many come in a frame.
    pub(super) fn send_to_menu(&mut self, event: &Event) -> Result<()> {
        self.advance_menu(0.0);
        self.with_menu(|menu, context| menu.handle(event, context));
        self.answer_menu()
    }

    pub(super) fn answer_menu(&mut self) -> Result<()> {
        match self.with_menu(Menu::answer) {
            Some(Ok(Some(request))) => self.carry_out(request)?,
            Some(Err(refusal)) => self.report_error("Refused", &refusal.into()),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn draw_menu(&mut self, frame: &mut Frame) -> Result<()> {
        if let Some(MenuName::Settings { .. }) = self.screen.menu() {
            let sized = |[width, height]: [u32; 2]| format!("{width} × {height}");
            let drawn =
                self.world.view.size.map(|side| (side as f32 * self.render_scale()).round());
            let world = sized(drawn.map(|side| side as u32));
            let world = format!("{world}, {:?} quality", self.quality);
            let adapter = &frame.renderer.adapter().name;
            let display =
                json!({ "window": sized(frame.size), "world": world, "adapter": adapter });
            self.with_menu(|menu, _| menu.page.set("display", display));
        }
        self.advance_menu(0.0);
        let scale = self.page_scale();
        let Some(menu) = &mut self.menu else {
            self.showcase.is_behind = false;
            return Ok(());
        };
        self.showcase.draw(menu, &self.content, self.quality, scale, frame.renderer)?;
        menu.sticker_bench.draw(&mut menu.page, &self.content, frame.renderer)?;
        Ok(menu.page.draw(frame)?)
    }
}
