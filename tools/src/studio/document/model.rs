//! A model opened as a scene, which has no file until it is saved as one.

use std::path::Path;

use ferrite::asset::{Entry, Project};
use ferrite::scene::{Bounds, Light, SceneFile};
use toml::{Table, Value, toml};
use toml_edit::DocumentMut;

use super::edit::{laid_out, rounded, tables};
use super::references::reference;
use super::{Edit, Group, Section, camera_edits};
use crate::studio::names;

/// Text for the scene that `ferrite render` makes of the model, as a file at `place` would have it.
pub(super) fn scene_text(project: &Project, entry: &Entry, place: &Path) -> anyhow::Result<String> {
    let model = project.assets().try_model(&entry.path)?;
    let SceneFile { scene, mut camera, .. } = SceneFile::of_model(place, model)?;
    let bounds = scene.objects.iter().map(|(_, object)| object.bounds());
    let bounds = bounds.fold(Bounds::default(), Bounds::union);
    let distance = Some(camera.position.distance(bounds.center())).filter(|it| it.is_normal());
    let distance = distance.unwrap_or(6.0);
    // This camera will be flown up close, and further off.
    camera.near = camera.near.min(distance / 50.0);
    let sun = scene.sun.with(|sun| sun.shadow_distance *= 2.0);

    let mut toml: DocumentMut = "version = 1\n".parse()?;
    let mut edits = camera_edits(camera, distance);
    edits.extend(changed("sun", &["direction", "color", "intensity", "shadow_distance"], &sun)?);
    edits.extend(changed("sky", &["lighting"], &scene.sky)?);
    edits.iter().try_for_each(|edit| edit.apply(&mut toml))?;

    let name = names::stem(&entry.path);
    let reference = reference(project, place, entry);
    let mut object = toml! { name = name model = reference };
    // Its further directional lights stand as lamps that cast no shadow, and only those do.
    let (carried, distant): (Vec<&Light>, Vec<_>) =
        scene.lights.iter().map(|(_, light)| light).partition(|light| light.casts_shadows);
    object.extend((!carried.is_empty()).then(|| ("lights".to_owned(), true.into())));
    tables(&mut toml, Group::Object)?.push(laid_out(&object)?);
    for light in distant {
        let mut fields: Table = rounded(&Value::try_from(light)?).try_into()?;
        fields.remove("layers");
        tables(&mut toml, Group::Light)?.push(laid_out(&fields)?);
    }
    Ok(toml.to_string())
}

/// Sets those of the keys in which `value` is not as usual.
fn changed<T: Default + serde::Serialize>(
    section: &'static str,
    keys: &[&'static str],
    value: &T,
) -> anyhow::Result<Vec<Edit>> {
    let usual = Table::try_from(T::default())?;
    let own = Table::try_from(value)?;
    let edit = |&key: &&'static str| Edit {
        section: Section::Named(section),
        key,
        value: own.get(key).filter(|own| usual.get(key) != Some(own)).cloned(),
    };
    Ok(keys.iter().map(edit).collect())
}
