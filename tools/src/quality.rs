//! The values of `--quality` and `--samples`, which `render`, `profile` and `thumb` all take.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ferrite::render::Quality;

pub const NAMES: [(&str, Quality); 4] = [
    ("low", Quality::Low),
    ("medium", Quality::Medium),
    ("high", Quality::High),
    ("reference", Quality::Reference),
];

pub fn samples() -> impl TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(1..=65_536)
}

pub fn named() -> impl TypedValueParser<Value = Quality> {
    PossibleValuesParser::new(NAMES.map(|(name, _)| name)).try_map(|typed| {
        let found = NAMES.into_iter().find(|&(name, _)| name == typed);
        found.map(|(_, quality)| quality).ok_or("there is no such quality")
    })
}
