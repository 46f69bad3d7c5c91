//! Draws a frame: the world through its view, the robot through a second, and the interface over
//! both.

use anyhow::Result;
use circuitmind_sim::{Input, TICK_SECONDS};
use egui::{Rect, Shape, TextureId, pos2};
use ferrite::app::{App, Failure, Frame};

use super::Game;
use crate::online::Online;
use crate::ui::overlay::{Lens, overlay};
use crate::ui::screens::{DOLL, Inventory, Page, Screen};
use crate::ui::{self, Canvas, Gesture, Icons, Labels, Shifts, saving_trouble};

/// No page of the game's takes longer than this to come in.
const PAGE_ENTRANCE_SECONDS: f32 = 1.0;

impl App for Game {
    fn frame(&mut self, frame: &mut Frame) -> Result<(), Failure> {
        let context = &frame.egui();
        let pointer: Vec<_> =
            context.input(|input| input.events.iter().filter_map(Gesture::of_pointer).collect());
        self.reload();
        self.follow_compiler(frame.renderer);
        self.keep_pace(frame.renderer, frame.seconds, frame.display_seconds());
        self.resize(frame.size);
        let left = self.begin_profiling(context, frame);
        let pointer = if left.pointer { &pointer[..] } else { &[] };
        self.update(&left.input, pointer, context.content_rect(), left.seconds)?;
        self.arrange_window(context, frame);
        self.play_sounds();
        self.present(context, frame)?;
        if self.quitting {
            frame.close();
        }
        if matches!(self.screen, Screen::Playing) {
            context.set_cursor_icon(egui::CursorIcon::None);
        }
        self.show_profiler(context, frame);
        Ok(())
    }

    fn closing(&mut self) {
        self.save_unsaved_steps();
        self.save_replay();
        // On macOS the process may end with nothing dropped.
        self.store.finish_saving();
        self.online.iter_mut().for_each(Online::finish_saving);
    }

    fn hidden(&mut self) {
        self.save_unsaved_steps();
        self.save_replay();
    }
}

/// Shows a game that something else is stepping.
pub struct Spectator<'a>(pub &'a mut Game);

impl App for Spectator<'_> {
    fn frame(&mut self, frame: &mut Frame) -> Result<(), Failure> {
        Ok(self.0.present(&frame.egui(), frame)?)
    }
}

impl Game {
    /// A step that nobody may see, such as a bot's between two pictures.
    /// The characters are still posed, so that every picture is the same whatever the frame rate.
    pub fn spectate(&mut self, input: &Input) -> Result<Vec<circuitmind_sim::Event>> {
        self.wait(TICK_SECONDS);
        let events = self.step(input)?;
        self.world.compose(&self.content, &self.run, self.quality, 0.0, self.blur);
        Ok(events)
    }

    /// Time passes with no button down.
    pub fn idle(&mut self, seconds: f32) -> Result<()> {
        self.feed(&ferrite::app::Input::default(), seconds)
    }

    /// A frame's input and time, with no window.
    pub fn feed(&mut self, input: &ferrite::app::Input, seconds: f32) -> Result<()> {
        self.update(input, &[], Rect::ZERO, seconds)
    }

    /// Moves the interface's clock past whatever is sliding in, and nothing else.
    pub fn finish_entrances(&mut self) {
        self.clock += self.content.theme.motion.seconds.0;
        self.advance_menu(PAGE_ENTRANCE_SECONDS);
    }

    /// Tells the camera the picture's shape.
    /// Each frame does this; call it sooner to take steps before the first.
    pub fn resize(&mut self, size: [u32; 2]) {
        self.size = size;
        let size = self.quality.world_size(size);
        let percent = self.store.settings().render_scale;
        let size = size.map(|side| (side * percent / 100).max(1));
        self.world.view.settings.render_scale = self.render_scale();
        self.world_is_still &= std::mem::replace(&mut self.world.view.size, size) == size;
    }

    fn present(&mut self, context: &egui::Context, frame: &mut Frame) -> Result<()> {
        context.options_mut(|options| options.zoom_with_keyboard = false);
        let pixels_per_point = self.interface_scale() * ui::scale(frame.size);
        context.set_zoom_factor(pixels_per_point / frame.scale());
        let icons = self.icons(frame)?;
        let world = self.draw_world(frame)?;
        let doll = self.draw_doll(frame)?;
        let painter = context.layer_painter(egui::LayerId::background());
        let mut shapes = self.under_the_menu(context, &icons, world, doll);
        painter.extend(shapes.iter().cloned());
        self.draw_menu(frame)?;

        let mut canvas = self.canvas(context, &icons);
        if let Some(trouble) = self.saving_trouble() {
            saving_trouble(&mut canvas, &trouble);
        }
        if !self.screen.shows_play() {
            self.notices.draw_messages(&mut canvas);
        }
        let messages = canvas.into_shapes();
        painter.extend(messages.iter().cloned());
        shapes.extend(messages);
        self.trace(&shapes, frame.size, context.pixels_per_point());
        Ok(())
    }

    pub(super) fn canvas<'a>(&'a self, context: &'a egui::Context, icons: &'a Icons) -> Canvas<'a> {
        let bindings = &self.store.settings().bindings;
        Canvas::new(context, &self.content.theme, icons, self.clock, self.device, bindings)
    }

    /// The world, and over it the HUD or the inventory.
    pub(super) fn under_the_menu(
        &mut self,
        context: &egui::Context,
        icons: &Icons,
        world: Option<TextureId>,
        doll: Option<TextureId>,
    ) -> Vec<Shape> {
        let on_the_page = self.words_over_play(context.pixels_per_point());
        let mut shifts = Shifts::default();
        let mut appraiser = std::mem::take(&mut self.appraiser);
        let mut canvas = self.canvas(context, icons);
        if let Some(world) = world {
            canvas.picture(world, canvas.bounds, 1.0);
        }
        if self.screen.shows_play() {
            let lens = Lens {
                camera: self.world.view.camera,
                size: canvas.bounds.size(),
                moment: self.world.moment,
            };
            let mut layer = canvas.layer();
            let mut labels = Labels::default();
            on_the_page.into_iter().for_each(|area| labels.keep_clear(area));
            if let Some(trouble) = self.saving_trouble() {
                let mut strip = canvas.layer();
                saving_trouble(&mut strip, &trouble);
                labels.keep_clear(strip.extent());
            }
            overlay(&mut layer, &mut labels, &self.run, &lens);
            ui::hud::hud(&canvas, &mut labels, &self.run);
            if self.playback.is_none() {
                ui::prompt(&canvas, &mut labels, &self.run, &lens, &mut appraiser);
                self.coach.draw(&canvas, &mut labels);
            }
            self.notices.draw_in_world(&canvas, &mut labels, &lens);
            shifts = labels.draw(&mut layer, &self.label_shifts);
            canvas.paste(layer, egui::Vec2::ZERO, canvas.entrance(self.screen_since));
            canvas.fill(canvas.bounds, ferrite::Color::BLACK.with_alpha(self.world.darkness()));
        }
        self.screen.draw(&mut canvas, &self.run, &mut appraiser, doll, self.screen_since);
        let shapes = canvas.into_shapes();
        self.appraiser = appraiser;
        self.label_shifts = shifts;
        shapes
    }

    /// Where the replay viewer's page has text, in points.
    fn words_over_play(&mut self, pixels_per_point: f32) -> Vec<Rect> {
        let menu = self.menu.iter_mut().filter(|_| self.screen.shows_play());
        let point = |pixel: glam::Vec2| pos2(pixel.x, pixel.y) / pixels_per_point;
        let texts = menu.flat_map(|menu| menu.page.texts());
        texts.map(|text| Rect::from_points(&text.corners.map(point)).expand(12.0)).collect()
    }

    fn saving_trouble(&self) -> Option<String> {
        self.store.trouble().or_else(|| self.online.as_ref()?.saving_trouble())
    }

    fn icons(&self, frame: &mut Frame) -> Result<Icons> {
        let state = &self.run.state;
        let items = state.inventory.items().chain(state.drops.iter().map(|drop| &drop.item));
        let mut icons = Icons::new();
        for item in items {
            if let Some(icon) = self.content.prepare_icon(&item.base, frame.renderer)? {
                icons.insert(item.base.clone(), frame.image_texture(&icon));
            }
        }
        Ok(icons)
    }

    /// Finishes the world's bounced light and anti-aliasing, which play spreads over many frames.
    pub fn settle_world(&self, renderer: &mut ferrite::render::Renderer) -> Result<()> {
        Ok(renderer.render_still(&self.world.scene, &self.world.view)?)
    }

    fn draw_world(&mut self, frame: &mut Frame) -> Result<Option<TextureId>> {
        self.resize(frame.size);
        let still = self.blur == 1.0 && self.profiling.profiler.is_none();
        let was_still = std::mem::replace(&mut self.world_is_still, still);
        if !(was_still && still) {
            self.world.compose(&self.content, &self.run, self.quality, self.blend, self.blur);
            // Building a room and uploading it are too much for one frame, and this one is black.
            if self.world.take_unseen_frame() {
                self.world_is_still = false;
                return Ok(None);
            }
            self.render_world(frame)?;
        }
        Ok(frame.view_texture(&self.world.view))
    }

    fn draw_doll(&mut self, frame: &mut Frame) -> Result<Option<TextureId>> {
        let Screen::Inventory(Inventory { page: Page::Loadout, .. }) = self.screen else {
            return Ok(None);
        };
        self.doll.view.size =
            <[f32; 2]>::from(DOLL.size() * ui::scale(frame.size)).map(|side| side as u32);
        self.doll.pose(&self.content, &self.run.state.inventory, self.clock);
        frame.renderer.render(&self.doll.scene, &self.doll.view)?;
        Ok(frame.view_texture(&self.doll.view))
    }

    /// Some thumbnail on the screen is still to be drawn.
    pub fn is_unfinished(&self) -> bool {
        self.showcase.is_behind
    }
}
