//! From JSON text to values, within the limits and with one spelling for each.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::adapt::ABSENT;
use crate::asset::error::{Context, ensure};
use crate::asset::limits;

/// The keys of indices and codes, which the `gltf` crate cuts to 32 bits. It does the same under an
/// attribute's name, which never starts with a small letter.
const INDICES: &str = "buffer bufferView children componentType index indices input \
    inverseBindMatrices joints material mesh mode node nodes output sampler scene skin source \
    texCoord variants";
/// serde_json parses the string under this key as more JSON, which no limit would have counted.
const RAW_VALUE: &str = "$serde_json::private::RawValue";

pub fn parse(json: &[u8]) -> Result<Value, String> {
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json).trim_ascii_start();
    ensure!(
        json.starts_with(b"{"),
        "not glTF: it starts with neither the GLB signature nor a JSON object"
    );
    // Some exporters pad with zeros in place of spaces.
    let json = &json[..=json.iter().rposition(|&byte| byte != 0).unwrap_or(0)];

    let count = |wanted: u8| json.iter().filter(|&&byte| byte == wanted).count();
    limits::at_most(count(b'{') + count(b'[') / 4, limits::JSON_OBJECTS, "JSON objects")?;
    limits::at_most(count(b','), limits::JSON_VALUES, "JSON values")?;

    let mut reader = serde_json::Deserializer::from_slice(json);
    let root = Normalized { key: "" }.deserialize(&mut reader).within("invalid JSON")?;
    reader.end().within("invalid JSON")?;
    Ok(root)
}

/// Reads any value. The specification lets an integer be written as `1.0`, and some exporters
/// write `null` for what is absent.
#[derive(Clone, Copy)]
struct Normalized<'a> {
    /// What the value, or the list that holds it, is called.
    key: &'a str,
}

impl Normalized<'_> {
    fn is_index(self) -> bool {
        !self.key.starts_with(char::is_lowercase) || INDICES.split(' ').any(|key| key == self.key)
    }
}

impl<'de> DeserializeSeed<'de> for Normalized<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Value, D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Normalized<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    /// The crate would wrap index 2³² round to 0, and take the one before it for [`ABSENT`].
    /// They become one that no list reaches.
    fn visit_u64<E: serde::de::Error>(self, number: u64) -> Result<Value, E> {
        let is_too_large = number >= ABSENT as u64 && self.is_index();
        Ok(if is_too_large { (ABSENT - 1).into() } else { number.into() })
    }

    fn visit_f64<E: serde::de::Error>(self, number: f64) -> Result<Value, E> {
        let whole = number as u32;
        if f64::from(whole) == number { self.visit_u64(whole.into()) } else { Ok(number.into()) }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| list.next_element_seed(self).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Value, A::Error> {
        let mut fields = Map::new();
        while let Some(key) = object.next_key::<String>()? {
            let value = object.next_value_seed(Normalized { key: &key })?;
            let is_absent = value.is_null() || key == "extensions" && !value.is_object();
            if is_absent || key == RAW_VALUE {
                fields.remove(&key);
            } else {
                fields.insert(key, value);
            }
        }
        Ok(fields.into())
    }
}
