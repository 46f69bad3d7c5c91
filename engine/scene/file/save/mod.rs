//! Saves what a view sees of a live scene as a scene file, in a folder with all that it needs.

mod folder;
mod glb;
mod tables;
#[cfg(test)]
mod tests;
mod text;

use std::path::{Path, PathBuf};

use self::folder::Folder;
use self::text::Text;
use super::SceneFile;
use crate::asset::{Error, typed, write_atomically};
use crate::scene::Scene;
use crate::view::View;

impl SceneFile {
    /// Makes a folder named `stem`, with a number after it, and returns the path of the scene file
    /// there.
    #[doc(hidden)]
    pub fn save_moment(scene: &Scene, view: &View, stem: &Path) -> Result<PathBuf, Error> {
        let mut folder = Folder::default();
        let text = describe(scene, view, &mut folder).and_then(typed::within_limit);
        let text = text.map_err(|cause| Error::new(stem, cause))?;
        let place = new_folder(stem).map_err(|cause| Error::new(stem, cause))?;
        folder
            .files
            .iter()
            .try_for_each(|(name, bytes)| write_atomically(place.join(name), bytes))?;
        // Last, so that a scene file never names what is not there.
        let path = place.join("scene.toml");
        write_atomically(&path, text).map(|()| path)
    }
}

fn new_folder(stem: &Path) -> std::io::Result<PathBuf> {
    stem.parent().into_iter().try_for_each(std::fs::create_dir_all)?;
    let mut number = 1;
    loop {
        let place = stem.with_file_name(format!(
            "{}-{number:03}",
            stem.file_name().unwrap_or_default().display()
        ));
        match std::fs::create_dir(&place) {
            Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => number += 1,
            made => return made.map(|()| place),
        }
    }
}

fn describe(scene: &Scene, view: &View, folder: &mut Folder) -> Result<String, String> {
    let [width, height] = view.size;
    let mut text = Text(format!("# A saved moment. It was drawn at {width}x{height}.\n"));
    text.keys(&tables::file(scene, view))?;
    text.table("[camera]", &tables::camera(&view.camera))?;
    text.table("[sun]", &tables::sun(scene.sun))?;
    text.table("[sky]", &tables::sky(&scene.sky, folder))?;
    text.table("[fog]", &scene.fog)?;
    text.table("[settings]", &view.settings)?;

    let seen = |layers: u32| layers & view.layers != 0;
    for (_, object) in scene.objects.iter().filter(|(_, object)| seen(object.layers)) {
        tables::object(object, folder)
            .iter()
            .try_for_each(|object| text.table("[[object]]", object))?;
    }
    for (_, light) in
        scene.lights.iter().filter(|(_, light)| seen(light.layers) && light.range >= 1e-6)
    {
        text.table("[[light]]", &tables::light(light))?;
    }
    for &(id, born) in &scene.decals.ages {
        text.table(
            "[[decal]]",
            &tables::decal(&scene.decals.slots[id], scene.time() - born, folder),
        )?;
    }
    for (particle, age) in scene.particles.with_ages().filter(|(particle, _)| seen(particle.layers))
    {
        text.table("[[particle]]", &tables::particle(particle, age))?;
    }
    view.quads.iter().try_for_each(|quad| text.table("[[quad]]", &tables::quad(quad, folder)))?;
    view.effects
        .iter()
        .try_for_each(|effect| text.table("[[effect]]", &tables::effect(effect, folder)))?;
    for (name, material) in std::mem::take(&mut folder.materials) {
        text.table(&format!("[material.{name}]"), &tables::material(&material, folder)?)?;
    }
    Ok(text.0)
}
