//! `ferrite studio`: the window for artists and graphics programmers.
//!
//! Panels read the [`Session`] and change it only through its undoable edits.
//! A frame is drawn only after input, a change on disk or a finished preview, and a view is
//! rendered only when what it shows has changed.

mod actions;
mod capture;
mod clipboard;
mod compiling;
mod darkroom;
mod decimals;
mod dialogs;
mod document;
mod dressing;
mod drops;
mod export;
mod game;
mod history;
mod icons;
mod importing;
mod launch;
mod layout;
mod menu;
mod names;
mod panels;
mod place;
mod preparing;
mod previews;
mod query;
mod renaming;
mod saved_filters;
mod scenes;
mod session;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use egui::{Frame, Margin, Ui};
use ferrite::app::{self, Window};
use ferrite::asset::{Assets, Image, Kind, Pack, checkout, is_project};
use ferrite::render::{Renderer, View};

use crate::Global;
use dialogs::system::{self, Chooser};
use drops::Drops;
use launch::Game;
use layout::Layout;
use panels::Panels;
use previews::Previews;
use session::Session;

const EXAMPLES: &str = "\
Examples:
  ferrite studio my-mod
  ferrite studio my-mod/models/rifle.glb
  ferrite studio assets/scenes/arena.toml";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder, or a model or scene to open along with its folder [default: the project that you
    /// are in, else the checkout's assets, else a sandbox in the data folder]
    #[arg(value_name = "PROJECT|MODEL")]
    path: Option<PathBuf>,
    /// The window's size in points
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = crate::size::parse)]
    size: [u32; 2],
    /// Where the layout is remembered [default: the user's data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// The program that "Try in game" starts [default: circuitmind, beside this program or on the
    /// PATH]
    #[arg(long, value_name = "FILE")]
    game: Option<PathBuf>,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    let users_own =
        || Some(directories::ProjectDirs::from("", "", "ferrite")?.data_dir().to_owned());
    let data =
        args.data_dir.or_else(users_own).context("there is no home folder; give --data-dir")?;
    let path = args.path.map_or_else(|| default_project(&data), Ok)?;
    let renderer = global.renderer()?;
    let studio =
        Studio::open(&path, global.clone(), args.game, Layout::open(&data.join("studio.json")))?;
    let mut window = Window::new("Ferrite Studio");
    window.size = args.size;
    window.icon = Some(Image::from_bytes("icon.png", include_bytes!("../../icon/icon.png"))?);
    window.renderer = Some(renderer);
    Ok(app::run(window, studio)?)
}

/// Never the working folder as such: opening a folder gives every asset in it an `.asset` file.
fn default_project(data: &Path) -> anyhow::Result<PathBuf> {
    let here = std::env::current_dir().unwrap_or_default();
    let around = here.ancestors().find(|folder| is_project(folder)).map(PathBuf::from);
    let sandbox = data.join("sandbox");
    match around.or_else(|| checkout::folder("assets")) {
        Some(project) => Ok(project),
        None => std::fs::create_dir_all(&sandbox)
            .context(sandbox.display().to_string())
            .map(|()| sandbox),
    }
}

/// The GPU, as a window or a test provides it.
trait Host {
    fn renderer(&mut self) -> &mut Renderer;
    /// What the view drew last.
    fn texture(&mut self, view: &View) -> Option<egui::TextureId>;
}

impl Host for app::Frame<'_> {
    fn renderer(&mut self) -> &mut Renderer {
        self.renderer
    }

    fn texture(&mut self, view: &View) -> Option<egui::TextureId> {
        self.view_texture(view)
    }
}

struct Studio {
    session: Session,
    layout: Layout,
    panels: Panels,
    /// These wake the window, so they start with its first frame.
    background: Option<Background>,
    file_chooser: Chooser,
    drops: Drops,
    global: Global,
    game: Option<PathBuf>,
}

struct Background {
    previews: Previews,
    /// Watches the engine's own shaders, in a checkout.
    shaders: Assets,
}

impl Studio {
    fn open(
        path: &Path,
        global: Global,
        game: Option<PathBuf>,
        layout: Layout,
    ) -> anyhow::Result<Self> {
        let session = open_session(path, &global, game.clone())?;
        Ok(Self {
            session,
            layout,
            panels: Panels::default(),
            background: None,
            file_chooser: Arc::new(system::choose),
            drops: Drops::default(),
            global,
            game,
        })
    }

    fn show(&mut self, ui: &mut Ui, host: &mut dyn Host) {
        let Self { session, layout, panels, background, file_chooser, drops, .. } = self;
        let Background { previews, shaders } =
            background.get_or_insert_with(|| Background::start(ui.ctx(), session));
        session.catch_up();
        session.revision += u64::from(!shaders.poll().is_empty());
        session.report(session.game.poll());
        // Pictures for the grid can wait while the artist's hand is on something.
        let held = ui.input(|input| input.pointer.any_down());
        if !held && compiling::is_done(host.renderer()) {
            previews.update(ui.ctx(), host.renderer());
            session.redraw_next(&mut previews.locker, host.renderer());
        }
        if let Some(panel) = session.reveal.take() {
            layout.reveal(panel);
        }

        menu::accept_macs_delete_key(ui);
        drops.wait_for_pointer(ui);
        let revision = session.revision;
        let bar = Frame::new().fill(theme::WELL).inner_margin(Margin::symmetric(10, 3));
        egui::Panel::top("menu")
            .frame(bar)
            .show_separator_line(false)
            .show(ui, |ui| menu::bar(ui, session, layout));
        let status =
            egui::Panel::bottom("status").frame(bar).show_separator_line(false).exact_size(24.0);
        status.show(ui, |ui| menu::status(ui, session, host.renderer()));
        egui::CentralPanel::no_frame()
            .show(ui, |ui| panels.show(ui, layout, session, previews, host));
        // A panel takes the files that are meant for it.
        let dropped: Vec<_> = ui.input(|input| {
            input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect()
        });
        if !dropped.is_empty() {
            session.import(&dropped);
        }
        dialogs::show(ui, session, host.renderer(), file_chooser);
        menu::keys(ui, session);

        if !held {
            session.commit();
        }
        // The panels above an edit were laid out before it.
        if session.revision != revision || session.reveal.is_some() || !session.redraws.is_empty() {
            ui.request_repaint();
        }
        if let Some(path) = session.next_project.take() {
            self.switch_to(&path);
            ui.request_repaint();
        }
    }

    fn switch_to(&mut self, path: &Path) {
        let opened = open_session(path, &self.global, self.game.clone());
        if let Some(session) = self.session.report(opened) {
            self.session = session;
            self.panels = Panels::default();
            self.background = None;
        }
    }
}

fn open_session(path: &Path, global: &Global, game: Option<PathBuf>) -> anyhow::Result<Session> {
    let (folder, asset) = if path.is_dir() {
        (path.to_owned(), None)
    } else {
        let (assets, asset) = Assets::around(path)?;
        ensure!(
            Kind::of(&asset).is_some(),
            "{}: not a folder, a glTF model or another asset",
            path.display()
        );
        (assets.packs()[0].root().context("the file is in no folder")?.to_owned(), Some(asset))
    };
    let mut session = Session::new(global.project(&folder)?, Game::new(game));
    // What opening found is no news.
    session.project.take_events();
    let first_model = session
        .project
        .entries()
        .iter()
        .find(|entry| !entry.read_only && entry.kind == Kind::Model);
    match asset {
        Some(asset) => session.open(&asset),
        None => session.selection.extend(first_model.map(|entry| entry.id)),
    }
    Ok(session)
}

impl Background {
    fn start(context: &egui::Context, session: &mut Session) -> Self {
        theme::install(context);
        context.request_discard("the style has changed");
        let shaders =
            Assets::new(checkout::folder("shaders").and_then(|folder| Pack::folder(folder).ok()));
        for assets in [&session.assets().clone(), &shaders] {
            let context = context.clone();
            session.report(assets.watch(move || context.request_repaint()).map_err(Into::into));
        }
        Self { previews: Previews::new(session.assets().clone(), context.clone()), shaders }
    }
}

impl app::App for Studio {
    fn frame(&mut self, frame: &mut app::Frame) -> Result<(), app::Failure> {
        frame.sleep_until_input();
        frame.egui().root_ui(|ui| self.show(ui, frame));
        Ok(())
    }

    fn closing(&mut self) {
        self.session.commit();
        if let Err(error) = self.layout.save() {
            tracing::warn!("the layout was not saved: {error:#}");
        }
    }
}
