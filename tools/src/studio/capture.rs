//! Making icons: the same recipes, hashes and files as `ferrite thumb --project`.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, ensure};
use ferrite::asset::{AssetId, Entry, Folder, Kind, Project};
use ferrite::locker::{Locker, Recipe, Subject};
use ferrite::render::Renderer;

use super::history::Change;
use super::names::{self, count};
use super::session::Session;
use crate::thumb::picture;
use crate::thumb::preset::Preset;
use crate::thumb::stored::{self, Author, Shaders, Target};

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

impl Session {
    /// The recipe is written before the picture: if Studio dies between the two, the picture is
    /// merely stale.
    pub fn capture(&mut self, renderer: &mut Renderer, paths: &[String], recipe: &Recipe) {
        let label = format!(
            "Capture {}",
            if let [path] = paths {
                names::stem(path).to_owned()
            } else {
                count(paths.len(), "icon")
            }
        );
        self.edit(&label, |session, changes| {
            let mut locker = Locker::default();
            let shaders = Shaders::of(renderer);
            for path in paths {
                let image =
                    locker.capture(renderer, &Subject::load(session.assets(), path)?, recipe)?;
                let follows = stored::model_of(session.assets(), path)
                    .is_some_and(|model| paths.contains(&model));
                changes.push(Change::Project(match follows {
                    true => stored::forget(&mut session.project, path)?,
                    false => stored::store(&mut session.project, path, recipe, Author::Artist)?,
                }));
                let Target { folder, file, hash } = Target::of(&session.project, path, recipe)?;
                let png = picture::png(&image, shaders.vouch_for(&hash))?;
                changes.push(Change::write(&folder, file, Some(&png))?);
                // A model's stored recipe is now the pose, and its skins follow that.
                let id = session.project.entry(path).map(|entry| entry.id);
                changes.extend(id.and_then(|id| {
                    Some(Change::Pose(id, Some(Box::new(session.poses.remove(&id)?))))
                }));
            }
            Ok(())
        });
    }

    pub fn apply_preset(&mut self, preset: &Preset, paths: &[String]) {
        self.edit(
            &format!("Apply {} to {}", preset.name, count(paths.len(), "asset")),
            |session, changes| {
                for (path, recipe) in paths.iter().zip(preset.recipes(session.assets(), paths)?) {
                    let author = Author::Preset(preset.name.clone());
                    changes.push(Change::Project(stored::store(
                        &mut session.project,
                        path,
                        &recipe,
                        author,
                    )?));
                    let id = session.project.entry(path).context("the asset is gone")?.id;
                    let files = session.project.files();
                    let picture = id.thumbnail_path();
                    changes.push(Change::File(
                        files.clone(),
                        picture.clone().into(),
                        files.read(picture).ok(),
                    ));
                    changes.push(Change::Pose(id, session.poses.remove(&id).map(Box::new)));
                    session.redraws.push_back(id);
                }
                Ok(())
            },
        );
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
        let image = locker
            .capture(renderer, &Subject::load(self.assets(), path)?, &recipe)
            .context(path.clone())?;
        Ok(folder.write(file, picture::png(&image, Shaders::of(renderer).vouch_for(&hash))?)?)
    }

    /// Saves a picture anywhere, and stores nothing. It can be undone, since it may replace a file.
    pub fn export(
        &mut self,
        renderer: &mut Renderer,
        path: &str,
        recipe: &Recipe,
        file: &Path,
    ) -> bool {
        self.edit(&format!("Export {}", file.display()), |session, changes| {
            ensure!(
                file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png")),
                "the name must end in .png"
            );
            let image = Locker::default().capture(
                renderer,
                &Subject::load(session.assets(), path)?,
                recipe,
            )?;
            stored::spare_textures(&session.project, file)?;
            let (folder, name) =
                export_place(&session.project, file).context(file.display().to_string())?;
            changes.push(Change::write(&folder, name, Some(&picture::png(&image, "")?))?);
            Ok(())
        })
    }
}

/// A name in the project stays in it.
fn export_place(project: &Project, file: &Path) -> anyhow::Result<(Folder, PathBuf)> {
    let file = std::path::absolute(file)?;
    let climbs = file.components().any(|part| part == Component::ParentDir);
    let is_diverted =
        file.starts_with(project.root()) && !climbs && project.files().leads_out(&file);
    ensure!(!is_diverted, "a link in the project leads out of it; name that place if you mean it");
    Ok(Folder::around(&file)?)
}
