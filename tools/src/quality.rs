//! `--quality` and `--samples`, which `render`, `profile` and `thumb` all take.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ferrite::render::Quality;

const NAMES: [(&str, Quality); 4] = [
    ("low", Quality::Low),
    ("medium", Quality::Medium),
    ("high", Quality::High),
    ("reference", Quality::Reference),
];

#[derive(clap::Args, Clone, Copy, serde::Serialize)]
pub struct QualityArgs {
    /// How much is spent on light. high is every real-time technique, and reference path-traces
    #[arg(long, value_parser = quality())]
    pub quality: Option<Quality>,
    /// How many paths each pixel gets with --quality reference [default: 128]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=65_536))]
    pub samples: Option<u32>,
}

fn quality() -> impl TypedValueParser<Value = Quality> {
    PossibleValuesParser::new(NAMES.map(|(name, _)| name)).try_map(|typed| {
        let found = NAMES.into_iter().find(|&(name, _)| name == typed);
        found.map(|(_, quality)| quality).ok_or("there is no such quality")
    })
}
