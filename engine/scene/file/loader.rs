//! From a scene file's text to its scene, or to a message that says where the text is wrong.

use toml::Spanned;

use super::builder::{Builder, MOST_THINGS};
use super::checks::{WIDEST_SUN, check_directions, check_version_and_numbers, in_range};
use super::content::Content;
use super::format::FileTable;
use super::{SceneFile, dress};
use crate::asset::{at_line, typed};

const MOST_PARTICLES: f32 = 16_384.0;

pub(super) fn load(content: Content, text: &str) -> Result<SceneFile, String> {
    check_version_and_numbers(&typed::parse(text, &[])?)?;
    let table: FileTable = typed::parse(text, &[])?;
    table.settings.check().and(check_directions(&table)).and(table.camera.at(0.0).check())?;
    in_range("the sun's diameter_degrees", table.sun.diameter_degrees, 0.0, WIDEST_SUN)?;

    let mut builder = Builder::new(content);
    builder.scene.sky = builder.sky(&table.sky)?;
    for (name, material) in &table.material {
        let built = dress::material(name, material.get_ref(), &builder.content);
        builder.materials.insert(
            name.clone(),
            built.map_err(|cause| at_line(text, material.span().start, &cause))?,
        );
    }
    let objects = each(text, &table.object, |object| builder.add_objects(object))?;
    each(text, &table.light, |light| builder.add_lights(light))?;
    let decals = each(text, &table.decal, |decal| builder.decals(decal))?.concat();
    let quads = each(text, &table.quad, |quad| builder.content.quad(quad))?;
    let effects = each(text, &table.effect, |effect| builder.content.effect(effect))?;
    let mut particles =
        in_range("the number of particles", table.particle.len() as f32, 0.0, MOST_PARTICLES)?;
    let emitters = each(text, &table.emitter, |emitter| {
        particles += emitter.alive_at_once().abs();
        in_range("the number of particles alive at once", particles, 0.0, MOST_PARTICLES)
            .map(|_| emitter.clone())
    })?;

    let Builder { content, mut scene, movers, carried, .. } = builder;
    scene.sun = table.sun;
    scene.fog = table.fog;
    scene.set_time(table.frozen_at.unwrap_or(0.0));
    scene.decals.set_capacity(MOST_THINGS);
    decals.iter().for_each(|decal| _ = scene.decals.add(decal.clone()));
    let mut file = SceneFile {
        scene,
        camera: table.camera.at(0.0),
        settings: table.settings,
        clear: table.clear,
        objects,
        camera_table: table.camera,
        movers,
        carried,
        emitters,
        particles: table.particle.into_iter().map(Spanned::into_inner).collect(),
        quads,
        effects,
        frozen_at: table.frozen_at,
        mortal_decals: if decals.iter().any(|decal| decal.lifetime.is_some()) {
            decals
        } else {
            Vec::new()
        },
        content,
    };
    file.set_time(0.0);
    Ok(file)
}

/// Builds from each table, and blames a failure on that table's first line.
fn each<T, Built>(
    text: &str,
    tables: &[Spanned<T>],
    mut build: impl FnMut(&T) -> Result<Built, String>,
) -> Result<Vec<Built>, String> {
    tables
        .iter()
        .map(|table| {
            build(table.get_ref()).map_err(|cause| at_line(text, table.span().start, &cause))
        })
        .collect()
}
