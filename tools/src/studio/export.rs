//! Saving a picture anywhere, with nothing stored.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, ensure};
use ferrite::asset::{Folder, Project};
use ferrite::locker::{Locker, Recipe, Subject};
use ferrite::render::Renderer;

use super::darkroom::{Saving, Watch};
use super::history::Change;
use super::session::Session;
use crate::thumb::format::Format;
use crate::thumb::{shoot, stored};

/// All that is known to be in order before the drawing starts.
struct Export {
    path: String,
    subject: Subject,
    recipe: Recipe,
    format: Format,
    folder: Folder,
    name: PathBuf,
}

impl Session {
    /// It can be undone, since it may replace a file.
    pub fn export(
        &mut self,
        renderer: &mut Renderer,
        path: &str,
        recipe: &Recipe,
        file: &Path,
    ) -> bool {
        let export = Export::new(&self.project, path, recipe, file);
        let Some(export) = self.report(export) else { return false };
        let label = format!("Exporting {}", export.name.display());
        self.develop(renderer, label, recipe, |renderer, watch| export.draw(renderer, watch))
    }
}

impl Export {
    fn new(project: &Project, path: &str, recipe: &Recipe, file: &Path) -> anyhow::Result<Self> {
        let format = Format::of(file).context(Format::ADVICE)?;
        stored::spare_textures(project, file)?;
        let real = file.canonicalize().ok();
        let is_input = |picture: &str| project.root().join(picture).canonicalize().ok() == real;
        ensure!(
            real.is_none() || !recipe.pictures().any(is_input),
            "{}: the shot is drawn from this picture; name another file",
            file.display()
        );
        let (folder, name) = place(project, file).context(file.display().to_string())?;
        let subject = Subject::load(project.assets(), path)?;
        Ok(Self { path: path.to_owned(), subject, recipe: recipe.clone(), format, folder, name })
    }

    fn draw(self, renderer: &mut Renderer, watch: &Watch) -> anyhow::Result<Saving> {
        let Self { path, subject, recipe, format, folder, name } = self;
        let report = |done| watch.report(done);
        let image = shoot::still(&mut Locker::default(), renderer, &subject, &recipe, report)
            .context(path)?;
        let bytes = format.encode(&image, "")?;
        let loss = format.loss(&image);
        Ok(Box::new(move |session| {
            let label = format!("Export {}", folder.root().join(&name).display());
            session.edit(&label, |session, changes| {
                changes.push(Change::write(&folder, name, Some(&bytes))?);
                if let Some(loss) = loss {
                    session.warn(format!("{label}: {loss}"));
                }
                Ok(())
            })
        }))
    }
}

/// A name in the project stays in it.
fn place(project: &Project, file: &Path) -> anyhow::Result<(Folder, PathBuf)> {
    let file = std::path::absolute(file)?;
    let climbs = file.components().any(|part| part == Component::ParentDir);
    let is_diverted =
        file.starts_with(project.root()) && !climbs && project.files().leads_out(&file);
    ensure!(!is_diverted, "a link in the project leads out of it; name that place if you mean it");
    Ok(Folder::around(&file)?)
}
