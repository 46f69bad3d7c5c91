//! Reading a save that someone has typed in, so that a mistake costs only the value that holds
//! it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Save, Unknown};

/// A value that had to be left out.
pub struct Loss {
    /// From the top of the file, with dots between.
    pub key: String,
    pub cause: String,
}

impl Loss {
    pub fn is_a_setting(&self) -> bool {
        self.key.split('.').next() == Some("settings")
    }
}

/// Respells or removes each value that cannot be read. `above` are the keys that lead to `object`.
pub fn mend(object: &mut Unknown, above: &[&str]) -> Vec<Loss> {
    let mut losses = Vec::new();
    object.retain(|key, value| {
        let keys = [above, &[key.as_str()]].concat();
        let Err(error) = try_alone(&keys, value) else { return true };
        // The parts of a run make sense only together.
        if let Some(inner) = value.as_object_mut()
            && keys != ["run"]
            && try_alone(&keys, &json!({})).is_ok()
        {
            losses.extend(mend(inner, &keys));
            return true;
        }
        let meant = respelt(value, keys[0] == "settings");
        match meant.filter(|meant| try_alone(&keys, meant).is_ok()) {
            Some(meant) => *value = meant,
            None => {
                losses.push(Loss { key: keys.join("."), cause: error.to_string() });
                return false;
            }
        }
        true
    });
    losses
}

/// Reads a save that has only this value.
fn try_alone(keys: &[&str], value: &Value) -> serde_json::Result<Save> {
    Save::deserialize(keys.iter().rev().fold(value.clone(), |inner, key| json!({ *key: inner })))
}

/// What `40.0`, `"40%"`, `"True"` or `"High"` must mean.
/// A setting is also brought into range, but money is not.
fn respelt(value: &Value, is_a_setting: bool) -> Option<Value> {
    if let Some(text) = value.as_str() {
        let word = text.trim().to_lowercase();
        let bare: Option<Value> = word.trim_end_matches('%').parse().ok();
        return Some(bare.map_or(word.into(), |bare| respelt(&bare, is_a_setting).unwrap_or(bare)));
    }
    let number = value.as_f64()?;
    // 0.4 might mean 40%.
    let is_a_fraction = 0.0 < number && number < 1.0;
    match is_a_setting {
        true => (!is_a_fraction).then(|| (number.round() as u32).into()),
        false => (number >= 0.0 && number.fract() == 0.0).then(|| (number as u64).into()),
    }
}
