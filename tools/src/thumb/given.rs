//! The pictures that `--set` names. Their paths start from the working folder, where those in a
//! stored recipe or a preset start from the top of the project.

use anyhow::Context;
use ferrite::asset::{Event, HdrImage, Image, Project};
use ferrite::locker::{self, Background, Linked, Recipe};
use ferrite::terminal;
use toml::Table;

/// Where a project keeps those that are brought into it.
pub const PANORAMA_FOLDER: &str = "panoramas";
pub const BACKGROUND_FOLDER: &str = "textures";

#[derive(Clone, Default)]
pub struct Given {
    panorama: Option<Linked<HdrImage>>,
    background: Option<Linked<Image>>,
}

impl Given {
    pub fn read(fields: Table) -> anyhow::Result<Self> {
        let recipe = locker::stored::from_table(fields).map_err(anyhow::Error::msg)?;
        let mut given = Self::default();
        let name = recipe.panorama.name();
        if !locker::panoramas::names().contains(&name) {
            given.panorama = Some(Linked::new(name, HdrImage::open(name)?));
        }
        if let Background::Image(image) = &recipe.background {
            given.background = Some(Linked::new(image.name(), Image::open(image.name())?));
        }
        Ok(given)
    }

    pub fn put_in(&self, recipe: &mut Recipe) {
        if let Some(panorama) = &self.panorama {
            recipe.panorama = panorama.clone();
        }
        if let Some(image) = &self.background {
            recipe.background = Background::Image(image.clone());
        }
    }

    /// Names each as an asset, so that it can be stored. One that lies elsewhere is copied in.
    pub fn import(&mut self, project: &mut Project) -> anyhow::Result<()> {
        if let Some(panorama) = &mut self.panorama {
            *panorama = imported(project, panorama.name(), PANORAMA_FOLDER)?;
        }
        if let Some(image) = &mut self.background {
            *image = imported(project, image.name(), BACKGROUND_FOLDER)?;
        }
        Ok(())
    }
}

fn imported<T>(project: &mut Project, file: &str, folder: &str) -> anyhow::Result<Linked<T>> {
    project.take_events();
    let (paths, _) = project.import(file, folder)?;
    for event in project.take_events().iter().filter(|it| matches!(it, Event::Imported { .. })) {
        terminal::say(format_args!("{event}"));
    }
    let path = paths.first().with_context(|| format!("{file}: it cannot be an asset"))?;
    Ok(Linked::named(path))
}
