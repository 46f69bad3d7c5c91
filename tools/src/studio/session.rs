//! What the panels share: the open project, the selection, and the one way in which edits are made.

use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;

use ferrite::asset::{AssetId, Assets, Entry, Event, Kind, Material, Project};
use ferrite::locker::Recipe;

use super::darkroom::Darkroom;
use super::dialogs::Dialog;
use super::document::{Document, file_of};
use super::dressing::Tool;
use super::history::{Change, History};
use super::importing::Delivery;
use super::launch::Game;
use super::layout::Panel;
use super::place::Draft;
pub use super::place::Place;
use super::preparing::Preparing;
use super::query::Query;
use super::theme;

pub struct Session {
    pub project: Project,
    /// Rises whenever a file may have changed. What is worked out from files is kept until it does.
    pub revision: u64,
    /// The last is the one that the Inspector and the Locker show.
    pub selection: Vec<AssetId>,
    /// The assets that the next paste moves, if the clipboard still holds them.
    pub cut: Vec<AssetId>,
    pub query: Query,
    pub history: History,
    /// By model: how the locker has been turned since the last capture.
    pub poses: HashMap<AssetId, Recipe>,
    pub scene: Option<Document>,
    /// Thumbnails waiting to be drawn from their stored recipes, one a frame.
    pub redraws: VecDeque<AssetId>,
    /// The models of the last import.
    pub preparing: Option<Preparing>,
    /// A slow export or capture that is under way.
    pub darkroom: Option<Darkroom>,
    /// Each stands in for the material of the same name while a value is being dragged.
    pub trial_materials: Vec<Arc<Material>>,
    pub tool: Tool,
    pub game: Game,
    pub dialog: Option<Dialog>,
    /// Where the next question for a path starts.
    pub last_folder: PathBuf,
    pub delivery: Option<Delivery>,
    pub message: Option<Message>,
    /// Requests to the window, which it takes at the end of the frame.
    pub reveal: Option<Panel>,
    pub next_project: Option<PathBuf>,
    pub shader_to_try: Option<String>,
    pub draft: Option<Draft>,
}

pub struct Message {
    pub text: String,
    pub is_error: bool,
    pub color: egui::Color32,
}

impl Session {
    pub fn new(project: Project, game: Game) -> Self {
        Self {
            project,
            revision: 0,
            selection: Vec::new(),
            cut: Vec::new(),
            query: Query::default(),
            history: History::default(),
            poses: HashMap::new(),
            scene: None,
            redraws: VecDeque::new(),
            preparing: None,
            darkroom: None,
            trial_materials: Vec::new(),
            tool: Tool::default(),
            game,
            dialog: None,
            last_folder: std::env::current_dir().unwrap_or_default(),
            delivery: None,
            message: None,
            reveal: None,
            next_project: None,
            shader_to_try: None,
            draft: None,
        }
    }

    pub fn assets(&self) -> &Arc<Assets> {
        self.project.assets()
    }

    pub fn entry(&self, id: AssetId) -> Option<&Entry> {
        self.project.entry(&id.to_string())
    }

    pub fn selected(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.selection.iter().filter_map(|&id| self.entry(id))
    }

    pub fn select(&mut self, path: &str) {
        self.selection = self.project.entry(path).map(|entry| entry.id).into_iter().collect();
    }

    /// Selects an asset, and brings forward the panel that shows it.
    pub fn open(&mut self, path: &str) {
        self.select(path);
        let Some(entry) = self.project.entry(path) else { return };
        self.reveal = Some(match entry.kind {
            Kind::Model | Kind::Skin | Kind::Material => Panel::Locker,
            Kind::Scene | Kind::Shader => Panel::Viewport,
            _ => Panel::Inspector,
        });
        self.shader_to_try = (entry.kind == Kind::Shader).then(|| entry.path.clone());
        if entry.kind == Kind::Scene && self.scene.as_ref().is_none_or(|scene| scene.id != entry.id)
        {
            self.scene = Some(Document::open(&self.project, entry));
            self.history.forget_scene();
        }
    }

    /// The file on disk, in whichever pack it lies.
    pub fn file(&self, entry: &Entry) -> PathBuf {
        file_of(&self.project, entry)
    }

    /// Follows what other programs have done to the folder.
    pub fn catch_up(&mut self) {
        if self.assets().poll().is_empty() {
            return;
        }
        let scanned = self.project.scan();
        let events = self.report(scanned.map_err(Into::into)).unwrap_or_default();
        let news: Vec<_> =
            events.iter().filter(|event| !matches!(event, Event::Relinked { .. })).collect();
        match news[..] {
            [] => {}
            [event] => self.inform(format!("On disk: {event}")),
            [event, ..] => self.inform(format!("On disk: {event}, and {} more", news.len() - 1)),
        }
        self.revision += 1;
    }

    /// Makes one undoable step. If it fails part of the way, that part can be undone too.
    pub fn edit(
        &mut self,
        label: &str,
        make: impl FnOnce(&mut Self, &mut Vec<Change>) -> anyhow::Result<()>,
    ) -> bool {
        let mut changes = Vec::new();
        self.inform(label.to_owned());
        let outcome = make(self, &mut changes);
        self.after_edit(changes.iter().any(Change::is_file));
        self.history.record(label, changes);
        self.report(outcome).is_some()
    }

    /// Studio's own doings are no news.
    /// A file that it wrote past the project takes a scan to be seen.
    pub fn after_edit(&mut self, wrote_files: bool) {
        if wrote_files {
            self.project.scan().ok();
        }
        self.project.take_events();
        self.revision += 1;
    }

    pub fn inform(&mut self, text: String) {
        self.message = Some(Message { text, is_error: false, color: theme::MUTED });
    }

    pub fn warn(&mut self, text: String) {
        self.message = Some(Message { text, is_error: false, color: theme::WARNING });
    }

    /// Shows a failure in the status bar.
    pub fn report<T>(&mut self, outcome: anyhow::Result<T>) -> Option<T> {
        outcome
            .map_err(|error| {
                let text = format!("{error:#}");
                self.message = Some(Message { text, is_error: true, color: theme::ERROR });
            })
            .ok()
    }
}

/// A value that is worked out again only when its key changes.
pub struct Memo<Key, Value>(Option<(Key, Value)>);

impl<Key, Value> Default for Memo<Key, Value> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Key: PartialEq, Value> Memo<Key, Value> {
    pub fn get(&mut self, key: Key, compute: impl FnOnce() -> Value) -> &Value {
        // The old value lives until the new one is made, so that what they share stays in the asset
        // cache.
        if self.0.as_ref().is_none_or(|(known, _)| *known != key) {
            self.0 = Some((key, compute()));
        }
        &self.0.as_ref().expect("it was just filled").1
    }
}
