use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::{from_str, from_str_at};

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
struct Shapes {
    plain: [f32; 2],
    optional: Option<(u8, u8)>,
    wrapped: Wrapped,
    nested: Vec<[u8; 2]>,
    named: BTreeMap<String, Spanned<[u8; 2]>>,
    choices: Vec<Choice>,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
struct Wrapped([u8; 2]);

#[derive(Debug, PartialEq, Deserialize)]
enum Choice {
    Unit,
    Single([u8; 2]),
    Fields { pair: [u8; 2] },
}

const PLACES: [&str; 7] = [
    "plain = LIST",
    "optional = LIST",
    "wrapped = LIST",
    "nested = [[1, 2], LIST]",
    "named.any = LIST",
    "choices = ['Unit', { Single = LIST }]",
    "choices = [{ Fields = { pair = LIST } }]",
];

#[test]
#[expect(clippy::disallowed_methods, reason = "the lenient reader is the reference")]
fn a_list_of_the_right_length_reads_as_with_the_toml_crate() {
    for place in PLACES {
        let text = place.replace("LIST", "[3, 4]");
        assert_eq!(from_str::<Shapes>(&text).unwrap(), toml::from_str(&text).unwrap());
    }
}

#[test]
fn a_list_of_another_length_is_an_error_that_points_at_it() {
    for place in PLACES {
        for list in ["[3]", "[3, 4,5]", "[3, 4, 5, 6]"] {
            let text = place.replace("LIST", list);
            let error = from_str::<Shapes>(&text).unwrap_err();
            assert_eq!(&text[error.span().unwrap()], list, "{text}");
        }
    }
}

#[test]
fn a_part_is_read_alone_and_keeps_its_place_in_the_text() {
    let text = "other = 'x'\n[outer.inner]\nplain = [1, 2, 3]";
    let error = from_str_at::<Shapes>(text, &["outer", "inner"]).unwrap_err();
    assert_eq!(&text[error.span().unwrap()], "[1, 2, 3]");
    assert!(error.message().starts_with("this list has 3 values, and takes 2"));
}
