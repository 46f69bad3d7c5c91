//! A pack that is open for editing: its catalogue, and the upkeep of its `.asset` files.
//!
//! There is no journal. Each change is a series of single renames and atomic writes, ordered so
//! that a scan can finish or roll back whatever it finds half done, exactly as it does for files
//! moved outside Studio.

mod catalogue;
mod check;
mod copy;
mod document;
mod edit;
mod identity;
mod import;
mod links;
mod plan;
mod portable;
mod survey;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use super::disk::STATE_FOLDER;
use super::{Assets, Error, Folder, Pack, path};
pub use catalogue::Entry;
pub use check::Findings;
pub use edit::Undo;
pub use plan::Event;
use plan::{Plan, Unfinished};
use survey::{Memory, Survey};

/// A folder of assets that can be scanned and edited, over any read-only packs.
pub struct Project {
    files: Folder,
    assets: Arc<Assets>,
    /// Of the read-only packs, which are looked through once.
    beneath: Vec<Survey>,
    memory: Memory,
    catalogue: catalogue::Catalogue,
    events: Vec<Event>,
    /// Only in a preview. Scenes read the disk for themselves, so they cannot be tried until the
    /// moves are written.
    has_unwritten_moves: bool,
}

impl Project {
    /// Any folder will do. It is scanned, and lies over the read-only packs `beneath` it, as a mod
    /// does over the game.
    pub fn open(folder: impl AsRef<Path>, beneath: Vec<Pack>) -> Result<Self, Error> {
        let mut project = Self::unscanned(folder.as_ref(), beneath)?;
        if let Err(cause) = project.files.path_to_change(STATE_FOLDER.as_ref()) {
            tracing::warn!("{}", Error::new(project.root().join(STATE_FOLDER), cause));
        }
        let _lock = project.lock();
        project.update();
        Ok(project)
    }

    fn unscanned(folder: &Path, mut packs: Vec<Pack>) -> Result<Self, Error> {
        let own = Pack::folder(folder)?;
        let files = Folder::open(folder)?;
        packs.retain(|pack| pack.root() != own.root());
        let beneath = packs.iter().map(|pack| Survey::of(pack, &mut Memory::default())).collect();
        packs.push(own);
        let assets = Arc::new(Assets::new(packs));
        let memory = Memory::recall(&files);
        Ok(Self {
            files,
            assets,
            beneath,
            memory,
            catalogue: Default::default(),
            events: Vec::new(),
            has_unwritten_moves: false,
        })
    }

    /// Its folder, as an absolute path.
    pub fn root(&self) -> &Path {
        self.files.root()
    }

    /// Every read and write in the project goes through this.
    pub fn files(&self) -> &Folder {
        &self.files
    }

    /// The project's own pack is the last.
    pub fn assets(&self) -> &Arc<Assets> {
        &self.assets
    }

    /// Catches up with the disk: new files get an `.asset` file, moved ones keep theirs, and typed
    /// paths follow.
    /// Returns what it and every scan since the last call found, those of opening and editing
    /// included.
    pub fn scan(&mut self) -> Result<Vec<Event>, Error> {
        Folder::open(self.root())?;
        let _lock = self.lock();
        self.update();
        Ok(self.take_events())
    }

    /// What [`scan`](Self::scan) would return, without looking at the disk again.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Sorted by path. An asset that a later pack overrides is left out.
    pub fn entries(&self) -> &[Entry] {
        &self.catalogue.entries
    }

    /// By id, path or former path.
    pub fn entry(&self, reference: &str) -> Option<&Entry> {
        self.catalogue.at(self.catalogue.whereabouts.find(reference)?)
    }

    /// Each folder's pack and path, sorted.
    pub fn folders(&self) -> &[(usize, String)] {
        &self.catalogue.folders
    }

    /// The paths of the assets that name this one, or anything in this folder, and lie outside it.
    pub fn users(&self, reference: &str) -> Vec<String> {
        let entry = self.entry(reference);
        let used = entry.map_or_else(|| path::clean(reference), |entry| entry.path.clone());
        let within = |path: &String| path::inside(path, &used).is_some();
        let outside = self.entries().iter().filter(|entry| !within(&entry.path));
        let users = outside.filter(|entry| entry.uses.iter().any(within));
        users.map(|entry| entry.path.clone()).collect()
    }

    /// What the last scan could not put right. [`check`](Self::check) looks deeper.
    pub fn problems(&self) -> &[Error] {
        &self.catalogue.problems
    }

    fn own_pack(&self) -> &Pack {
        &self.assets.packs()[self.beneath.len()]
    }

    /// The caller holds the lock. What could not be written joins the problems.
    fn update(&mut self) {
        self.try_update().ok();
    }

    fn try_update(&mut self) -> Result<(), Unfinished> {
        let mut plan = self.plan();
        let committed = plan.commit(&self.files);
        match &committed {
            Ok(()) => self.events.append(&mut plan.events),
            Err(Unfinished::NothingWritten(error) | Unfinished::PartlyWritten(error)) => {
                self.catalogue.problems.push(error.clone());
            }
        }
        let littered = self.catalogue.survey.littered.iter().map(String::as_str);
        littered.chain([STATE_FOLDER]).for_each(|folder| self.files.sweep(folder));
        self.memory.keep(&self.files);
        self.assets.refresh_knowing(Some(self.catalogue.whereabouts.clone()));
        committed
    }

    /// Works out what a scan has to write, and the catalogue as it will be afterwards.
    fn plan(&mut self) -> Plan {
        let pack = self.own_pack().clone();
        let mut survey = Survey::of(&pack, &mut self.memory);
        let plan = Plan::new(&pack, &mut survey, &self.beneath, &self.memory.ids);
        self.memory.note_ids(&survey);
        self.catalogue = catalogue::Catalogue::new(self.assets.packs(), &self.beneath, survey);
        plan
    }

    /// Keeps two programs from giving one file two ids.
    /// A folder that cannot be written needs no lock.
    fn lock(&self) -> Option<File> {
        if !self.files.has(STATE_FOLDER) {
            self.files.write(format!("{STATE_FOLDER}/.gitignore"), "*\n").ok();
        }
        self.files.lock(&format!("{STATE_FOLDER}/lock")).ok()
    }
}
