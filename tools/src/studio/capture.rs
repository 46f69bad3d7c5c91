//! Making icons: the same recipes, hashes and files as `ferrite thumb --project`.

use anyhow::Context;
use ferrite::asset::{AssetId, Entry, Kind, Project};
use ferrite::locker::{Locker, Recipe, Subject};
use ferrite::render::Renderer;

use super::history::Change;
use super::names::{self, count};
use super::session::Session;
use crate::thumb::preset::{self, Preset};
use crate::thumb::stored::{self, Author, Shaders, Target};
use crate::thumb::{picture, shoot};

/// How an asset's icon stands to its stored recipe.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IconState {
    Missing,
    Stale,
    Fresh,
}

pub fn icon_state(project: &Project, path: &str) -> IconState {
    let recipe = Recipe::load(project.assets(), path).map_err(anyhow::Error::from);
    match recipe.and_then(|recipe| Target::of(project, path, &recipe)) {
        Ok(target) if target.is_fresh() => IconState::Fresh,
        Ok(target) if target.folder.has(&target.file) => IconState::Stale,
        _ => IconState::Missing,
    }
}

pub fn has_icon(entry: &Entry) -> bool {
    !entry.read_only && matches!(entry.kind, Kind::Model | Kind::Skin)
}

/// An icon that is to be captured.
struct Sitter {
    path: String,
    subject: Subject,
    target: Target,
}

impl Session {
    pub fn capture(&mut self, renderer: &mut Renderer, paths: &[String], recipe: &Recipe) {
        let what = match paths {
            [path] => names::stem(path).to_owned(),
            _ => count(paths.len(), "icon"),
        };
        let sitter = |path: &String| {
            let subject = Subject::load(self.assets(), path)?;
            let target = Target::of(&self.project, path, recipe)?;
            Ok(Sitter { path: path.clone(), subject, target })
        };
        let sitters = paths.iter().map(sitter).collect::<anyhow::Result<Vec<_>>>();
        let Some(sitters) = self.report(sitters) else { return };
        let pose = recipe.clone();
        self.develop(renderer, format!("Capturing {what}"), recipe, move |renderer, watch| {
            let mut locker = Locker::default();
            let mut pngs = Vec::new();
            for Sitter { path, subject, target } in &sitters {
                let report = |done| watch.report((pngs.len() as f32 + done) / sitters.len() as f32);
                let image = shoot::still(&mut locker, renderer, subject, &pose, report);
                let hash = Shaders::of(renderer).vouch_for(&target.hash);
                pngs.push(picture::png(&image.context(path.clone())?, hash)?);
            }
            Ok(Box::new(move |session: &mut Session| {
                session.edit(&format!("Capture {what}"), |session, changes| {
                    session.keep_icons(&sitters, &pngs, &pose, changes)
                })
            }))
        });
    }

    /// The recipe is written before the picture: if Studio dies between the two, the picture is
    /// merely stale.
    fn keep_icons(
        &mut self,
        sitters: &[Sitter],
        pngs: &[Vec<u8>],
        recipe: &Recipe,
        changes: &mut Vec<Change>,
    ) -> anyhow::Result<()> {
        for (Sitter { path, target, .. }, png) in sitters.iter().zip(pngs) {
            let follows = stored::model_of(self.assets(), path)
                .is_some_and(|model| sitters.iter().any(|sitter| sitter.path == model));
            changes.push(Change::Project(match follows {
                true => stored::forget(&mut self.project, path)?,
                false => stored::store(&mut self.project, path, recipe, Author::Artist)?,
            }));
            changes.push(Change::write(&target.folder, target.file.clone(), Some(png))?);
            // The stored recipe is now the pose, unless the artist has gone on turning the model.
            let id = self.project.entry(path).map(|entry| entry.id);
            if let Some(id) = id.filter(|id| self.poses.get(id) == Some(recipe)) {
                changes.push(Change::Pose(id, self.poses.remove(&id).map(Box::new)));
            }
        }
        Ok(())
    }

    pub fn apply_preset(&mut self, preset: &Preset, paths: &[String]) {
        let label = format!("Apply {} to {}", preset.name, count(paths.len(), "asset"));
        self.edit(&label, |session, changes| session.restyle(preset, paths, changes));
    }

    /// Part of giving a model or a skin to a weapon: its icon becomes side on and legible, and
    /// otherwise like those of the project's `weapon` preset. A pose that was captured is kept.
    pub fn picture_as_weapon(
        &mut self,
        look: &str,
        changes: &mut Vec<Change>,
    ) -> anyhow::Result<()> {
        let assets = self.assets().clone();
        let path = stored::model_of(&assets, look).unwrap_or(look.to_owned());
        let is_own = self.project.entry(&path).is_some_and(has_icon);
        if !is_own || matches!(stored::author(&assets, &path), Some(Author::Artist)) {
            return Ok(());
        }
        let mut preset =
            preset::named(&assets, "weapon").or_else(|_| preset::named(&assets, "side-on"))?;
        preset.fields.extend(["side_on", "lift"].map(|key| (key.to_owned(), true.into())));
        self.restyle(&preset, &[path], changes)
    }

    /// Stores the preset's recipes, and queues their pictures.
    fn restyle(
        &mut self,
        preset: &Preset,
        paths: &[String],
        changes: &mut Vec<Change>,
    ) -> anyhow::Result<()> {
        for (path, recipe) in paths.iter().zip(preset.recipes(self.assets(), paths)?) {
            let author = Author::Preset(preset.name.clone());
            changes.push(Change::Project(stored::store(&mut self.project, path, &recipe, author)?));
            let id = self.project.entry(path).context("the asset is gone")?.id;
            let files = self.project.files();
            let picture = id.thumbnail_path();
            changes.push(Change::File(
                files.clone(),
                picture.clone().into(),
                files.read(picture).ok(),
            ));
            changes.push(Change::Pose(id, self.poses.remove(&id).map(Box::new)));
            self.redraws.push_back(id);
        }
        Ok(())
    }

    /// Queues what `ferrite thumb --stale --skins` would draw.
    pub fn redraw_stale(&mut self) {
        let entries = self.project.entries().iter().filter(|entry| has_icon(entry));
        let stale =
            entries.filter(|entry| icon_state(&self.project, &entry.path) != IconState::Fresh);
        self.redraws = stale.map(|entry| entry.id).collect();
        self.inform(format!("{} to redraw", count(self.redraws.len(), "thumbnail")));
    }

    pub fn redraw_next(&mut self, locker: &mut Locker, renderer: &mut Renderer) {
        let Some(id) = self.redraws.pop_front() else { return };
        let drawn = self.redraw(id, locker, renderer);
        if self.report(drawn).is_some()
            && self.message.as_ref().is_none_or(|message| !message.is_error)
        {
            self.inform(match self.redraws.len() {
                0 => "The thumbnails are drawn".to_owned(),
                left => format!("{} to redraw", count(left, "thumbnail")),
            });
        }
    }

    fn redraw(
        &self,
        id: AssetId,
        locker: &mut Locker,
        renderer: &mut Renderer,
    ) -> anyhow::Result<()> {
        let Some(Entry { path, .. }) = self.entry(id) else { return Ok(()) };
        let recipe = Recipe::load(self.assets(), path)?;
        let Target { folder, file, hash } = Target::of(&self.project, path, &recipe)?;
        let subject = Subject::load(self.assets(), path)?;
        let image =
            shoot::still(locker, renderer, &subject, &recipe, |_| true).context(path.clone())?;
        Ok(folder.write(file, picture::png(&image, Shaders::of(renderer).vouch_for(&hash))?)?)
    }
}
