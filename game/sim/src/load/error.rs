//! Messages for people who type data files.

use std::ops::Range;

/// A data file could not be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {cause}", line.map_or_else(String::new, |line| format!(":{line}")))]
pub struct LoadError {
    pub file: String,
    /// Counted from 1.
    pub line: Option<usize>,
    pub cause: String,
}

/// A data file.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub path: &'a str,
    pub text: &'a str,
}

impl Source<'_> {
    pub fn error(self, span: Range<usize>, cause: impl Into<String>) -> LoadError {
        let line = self.text.bytes().take(span.start).filter(|byte| *byte == b'\n').count() + 1;
        LoadError { file: self.path.into(), line: Some(line), cause: cause.into() }
    }

    pub fn toml_error(self, error: &toml::de::Error) -> LoadError {
        self.error(error.span().unwrap_or_default(), with_suggestion(error.message()))
    }
}

/// Serde lists every valid word after an unknown one, each between backticks; the nearest says
/// more.
fn with_suggestion(message: &str) -> String {
    let what = match message.split(' ').take(2).collect::<Vec<_>>()[..] {
        ["unknown", "variant"] => "word",
        ["unknown", "field"] => "key",
        _ => return message.into(),
    };
    let mut quoted = message.split('`').skip(1).step_by(2);
    unknown(what, quoted.next().unwrap_or_default(), quoted)
}

/// Says that `word` is not one of `known`, and which of them is nearest.
pub(crate) fn unknown<'a>(
    what: &str,
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let typed: String = word.to_lowercase().chars().take(64).collect();
    let likeness = |known: &str| {
        strsim::normalized_damerau_levenshtein(&typed, known) + strsim::jaro_winkler(&typed, known)
    };
    match known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) => format!("unknown {what} `{word}`; did you mean `{nearest}`?"),
        None => format!("unknown {what} `{word}`"),
    }
}
