//! What an object can be given beyond its model: the file's own materials, and a pose.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use toml::Table;

use super::content::Content;
use super::format::{LayoutTable, NodeTable};
use crate::asset::{Map, Material, Model, typed};
use crate::scene::Pose;

/// From a `[material.NAME]` table.
pub(super) fn material(
    name: &str,
    table: &Table,
    content: &Content,
) -> Result<Arc<Material>, String> {
    let mut table = table.clone();
    let layouts = table
        .remove("layout")
        .map(toml::Value::try_into::<BTreeMap<String, LayoutTable>>)
        .transpose();
    let layouts =
        layouts.map_err(|error| format!("layout: {}", error.message()))?.unwrap_or_default();
    let plain = Arc::new(Material { name: name.to_owned(), ..Material::default() });
    let mut material =
        typed::materials(Some(&table), &[plain], |name| content.image(name))?.remove(0);
    for (key, LayoutTable { uv_set, transform, wrap, nearest }) in layouts {
        let found = Arc::make_mut(&mut material).maps_mut().find(|(other, _)| *other == key);
        let map = found
            .and_then(|(_, map)| map.as_mut())
            .ok_or(format!("layout: the material has no {key}"))?;
        if uv_set > 1 {
            return Err(format!("layout: uv_set is {uv_set}, and must be 0 or 1"));
        }
        *map = Map { texture: map.texture.clone(), uv_set, transform, wrap, nearest };
    }
    Ok(material)
}

/// The model's materials, but for the slots that `choices` gives one of the file's.
pub(super) fn chosen_materials(
    model: &Model,
    choices: &BTreeMap<String, String>,
    named: &HashMap<String, Arc<Material>>,
) -> Result<Vec<Arc<Material>>, String> {
    let mut materials = model.materials.clone();
    for (slot, name) in choices {
        let slots = || model.materials.iter().map(|material| &material.name);
        let index = slots().position(|other| other == slot);
        let index = index.ok_or_else(|| {
            format!("the model has no material {slot:?}; it has {:?}", Vec::from_iter(slots()))
        })?;
        materials[index] =
            named.get(name).ok_or_else(|| format!("there is no [material.{name}]"))?.clone();
    }
    Ok(materials)
}

/// The rest pose, but for the named nodes. `None` if there are none.
pub(super) fn pose(
    model: &Model,
    nodes: &BTreeMap<String, NodeTable>,
) -> Result<Option<Pose>, String> {
    let mut pose = None;
    for (name, node) in nodes {
        let index = model.nodes.iter().position(|node| node.name == *name);
        let index = index.ok_or_else(|| format!("the model has no node named {name:?}"))?;
        let (transform, weights) = &mut pose.get_or_insert_with(|| Pose::rest(model)).nodes[index];
        let rotation =
            glam::Vec4::from(node.rotation.unwrap_or(transform.rotation)).try_normalize();
        transform.rotation = glam::Quat::from_vec4(
            rotation.ok_or_else(|| format!("the rotation of {name:?} is zero"))?,
        );
        transform.translation = node.position.unwrap_or(transform.translation);
        transform.scale = node.scale.unwrap_or(transform.scale);
        if let Some(given) = &node.morph_weights {
            if given.len() != weights.len() {
                return Err(format!(
                    "{name:?} takes {} morph_weights, and the list has {}",
                    weights.len(),
                    given.len()
                ));
            }
            weights.clone_from(given);
        }
    }
    Ok(pose)
}
