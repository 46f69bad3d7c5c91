//! Cameras and `KHR_lights_punctual`.
//! Most uses of a model need neither, so a faulty one is left out with a warning, unless the
//! file requires it.

use std::f32::consts::FRAC_PI_4;

use glam::Vec3;
use serde::Deserialize;
use serde_json::Value;

use super::node::Tree;
use super::{Import, item};
use crate::asset::Model;
use crate::asset::error::{Context, ensure};
use crate::asset::fixture::{Beam, Lamp, Lens, Mounted};

/// A file's lights and cameras as it wrote them, and the index of each on each of its nodes.
pub struct Fixtures {
    lights: Vec<Value>,
    light_mounts: Vec<Mounted<Value>>,
    cameras: Vec<Value>,
    camera_mounts: Vec<Mounted<Value>>,
}

impl Fixtures {
    pub fn take(root: &mut Value) -> Self {
        let mut list = |pointer| {
            let list = root.pointer_mut(pointer).and_then(Value::as_array_mut);
            list.map(std::mem::take).unwrap_or_default()
        };
        Self {
            lights: list("/extensions/KHR_lights_punctual/lights"),
            cameras: list("/cameras"),
            light_mounts: mounts(root, "/extensions/KHR_lights_punctual/light"),
            camera_mounts: mounts(root, "/camera"),
        }
    }
}

fn mounts(root: &Value, pointer: &str) -> Vec<Mounted<Value>> {
    let mount = |(node, entry): (usize, &Value)| {
        Some(Mounted { node, fixture: entry.pointer(pointer)?.clone() })
    };
    root["nodes"].as_array().into_iter().flatten().enumerate().filter_map(mount).collect()
}

impl Import<'_> {
    /// Every light that shows, and the first camera in the scene.
    pub(super) fn mount_fixtures(
        &self,
        fixtures: Fixtures,
        tree: &Tree,
        model: &mut Model,
    ) -> Result<(), String> {
        let Fixtures { lights, mut light_mounts, cameras, mut camera_mounts } = fixtures;
        light_mounts.retain(|mount| tree.entry(mount.node).is_drawn());
        for mount in &light_mounts {
            let lamp = mounted(mount, &lights, "light", lamp, tree);
            model.lamps.extend(self.unless_faulty("KHR_lights_punctual", lamp)?);
        }
        camera_mounts.retain(|mount| tree.entry(mount.node).in_scene);
        camera_mounts.sort_by_key(|mount| mount.fixture.as_u64());
        model.camera = camera_mounts.iter().find_map(|mount| {
            let camera = mounted(mount, &cameras, "camera", lens, tree);
            camera.map_err(|cause| self.leave_out(cause)).ok()
        });
        Ok(())
    }
}

fn mounted<T>(
    Mounted { node, fixture: index }: &Mounted<Value>,
    sources: &[Value],
    kind: &str,
    read: fn(&Value) -> Result<T, String>,
    tree: &Tree,
) -> Result<Mounted<T>, String> {
    let index = usize::deserialize(index)
        .map_err(|_| format!("node {node}: its {kind} is not an index"))?;
    let fixture = read(item(sources, index, kind)?).within(format_args!("{kind} {index}"))?;
    Ok(Mounted { node: tree.places[*node], fixture })
}

#[derive(Deserialize)]
struct Light {
    #[serde(rename = "type")]
    kind: String,
    color: Option<Vec3>,
    intensity: Option<f32>,
    range: Option<f32>,
    #[serde(default)]
    spot: Cone,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Cone {
    inner_cone_angle: Option<f32>,
    outer_cone_angle: Option<f32>,
}

fn lamp(source: &Value) -> Result<Lamp, String> {
    let light = Light::deserialize(source).map_err(|error| error.to_string())?;
    let beam = match light.kind.as_str() {
        "directional" => Beam::Directional,
        "point" => Beam::Point,
        "spot" => {
            let outer = light.spot.outer_cone_angle.unwrap_or(FRAC_PI_4);
            let inner = light.spot.inner_cone_angle.unwrap_or(0.0);
            let outer_degrees = outer.to_degrees().clamp(0.0, 90.0);
            let inner_degrees = inner.to_degrees().clamp(0.0, outer_degrees);
            Beam::Spot { inner_degrees, outer_degrees }
        }
        other => return Err(format!("{other:?} is not a type of light")),
    };
    let intensity = light.intensity.unwrap_or(1.0);
    ensure!((0.0..=1e20).contains(&intensity), "its intensity must be from 0 to 1e20");
    Ok(Lamp {
        beam,
        color: light.color.unwrap_or(Vec3::ONE).clamp(Vec3::ZERO, Vec3::ONE),
        intensity,
        range: light.range.filter(|&range| range > 0.0).unwrap_or(f32::INFINITY),
    })
}

fn lens(source: &Value) -> Result<Lens, String> {
    let kind = source["type"].as_str().unwrap_or_default();
    let number = |key: &str| {
        let number = source[kind][key].as_f64().map(|number| number as f32);
        number.ok_or_else(|| format!("it has no {kind}.{key}"))
    };
    match kind {
        "perspective" => {
            let fov_degrees = number("yfov")?.to_degrees();
            ensure!(
                (0.01..=179.0).contains(&fov_degrees),
                "its field of view must be from 0.01 to 179 degrees"
            );
            Ok(Lens::Perspective { fov_degrees, near: number("znear")?.clamp(1e-6, 1e8) })
        }
        "orthographic" => {
            let height = 2.0 * number("ymag")?.abs();
            let near = number("znear")?.max(0.0);
            let far = number("zfar")?.min(1e9);
            ensure!((1e-9..1e9).contains(&height), "its ymag must be above zero, and finite");
            ensure!(near < far, "its zfar must be beyond its znear");
            Ok(Lens::Orthographic { height, near, far })
        }
        _ => Err("its type is neither perspective nor orthographic".into()),
    }
}
