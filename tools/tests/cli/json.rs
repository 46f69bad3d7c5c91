//! Comparing JSON with what a release wrote. The game's tests use it too.

use serde_json::Value;

/// Later versions may add keys, but every value must still be there.
#[track_caller]
pub fn assert_holds(today: &Value, released: &Value, place: &str) {
    match (today, released) {
        (Value::Object(today), Value::Object(released)) => {
            for (key, value) in released {
                let place = format!("{place}.{key}");
                assert_holds(
                    today.get(key).unwrap_or_else(|| panic!("{place} is gone")),
                    value,
                    &place,
                );
            }
        }
        (Value::Array(today), Value::Array(released)) => {
            assert_eq!(today.len(), released.len(), "the length of {place}");
            for (index, (today, released)) in today.iter().zip(released).enumerate() {
                assert_holds(today, released, &format!("{place}[{index}]"));
            }
        }
        // Stored numbers are single precision, and may be written out with more digits or fewer.
        (Value::Number(_), Value::Number(number)) if number.is_f64() => {
            let [today, released] = [today, released].map(|value| value.as_f64().unwrap());
            assert!(
                (today - released).abs() <= 1e-5 * released.abs().max(1.0),
                "{place}: {today}, not {released}"
            );
        }
        _ => assert_eq!(today, released, "{place}"),
    }
}

pub fn read(file: impl AsRef<std::path::Path>) -> Value {
    serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap()
}
