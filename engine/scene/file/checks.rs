//! What a scene file can get wrong beyond its syntax and its keys.

use glam::Vec3;
use toml::{Table, Value};

use super::format::FileTable;

const VERSION: i64 = 1;
const LARGEST_NUMBER: f64 = 1e9;
/// In degrees.
pub(super) const WIDEST_SUN: f32 = 45.0;
/// The radius, in metres.
pub(super) const LARGEST_BULB: f32 = 1000.0;

pub(super) fn in_range(key: &str, value: f32, least: f32, most: f32) -> Result<f32, String> {
    if (least..=most).contains(&value) {
        Ok(value)
    } else {
        Err(format!("{key} is {value}, and must be from {least} to {most}"))
    }
}

pub(super) fn check_directions(table: &FileTable) -> Result<(), String> {
    if table.camera.position == table.camera.look_at {
        return Err("the camera's position and look_at are the same point".to_owned());
    }
    if table.sun.direction == Vec3::ZERO {
        return Err("the sun's direction is zero".to_owned());
    }
    Ok(())
}

pub(super) fn check_numbers(table: &Table) -> Result<(), String> {
    fn check(key: &str, value: &Value) -> Result<(), String> {
        match value {
            Value::Table(table) => {
                table.iter().try_for_each(|(inner, value)| check(&format!("{key}.{inner}"), value))
            }
            Value::Array(items) => items.iter().try_for_each(|item| check(key, item)),
            Value::Float(number) if number.is_nan() || number.abs() > LARGEST_NUMBER => {
                Err(format!(
                    "{key} holds {number}; numbers must be finite and at most {LARGEST_NUMBER:e}"
                ))
            }
            _ => Ok(()),
        }
    }
    table.iter().try_for_each(|(key, value)| check(key, value))
}

/// The version comes first, because a newer file's keys would otherwise be reported as mistakes.
pub(super) fn check_version_and_numbers(table: &Table) -> Result<(), String> {
    match table.get("version").map(Value::as_integer) {
        Some(Some(VERSION)) => check_numbers(table),
        Some(Some(newer)) if newer > VERSION => Err(format!(
            "it is version {newer}, from a newer Ferrite; this one reads version {VERSION}"
        )),
        _ => Err(format!("a scene file starts with `version = {VERSION}`")),
    }
}
