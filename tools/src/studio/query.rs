//! Which assets the grid shows.

use std::collections::BTreeSet;

use ferrite::asset::{Entry, Kind};
use regex::{Regex, RegexBuilder};

use super::names;

/// An asset must pass every part that is set.
#[derive(Clone, Default, PartialEq)]
pub struct Query {
    /// A pack, and a folder in it at any depth.
    pub folder: Option<(usize, String)>,
    /// Each word must be in the path or a tag.
    pub search: String,
    /// Any one of them.
    pub kinds: BTreeSet<Kind>,
    /// All of them.
    pub tags: BTreeSet<String>,
    /// A regular expression over the path. One that does not parse filters nothing out.
    pub pattern: String,
}

impl Query {
    /// The indices of the entries that pass, the project's own and its models first.
    /// `texts` is [`searchable`] of each entry.
    pub fn run(&self, entries: &[Entry], texts: &[String]) -> Vec<usize> {
        let search = self.search.to_lowercase();
        let words = search.split_whitespace().collect::<Vec<_>>();
        let pattern = compile(&self.pattern).ok();
        let passes = |entry: &Entry, text: &str| {
            self.folder.as_ref().is_none_or(|(pack, folder)| {
                entry.pack == *pack && names::is_within(&entry.path, folder)
            }) && (self.kinds.is_empty() || self.kinds.contains(&entry.kind))
                && self.tags.iter().all(|tag| entry.tags.contains(tag))
                && words.iter().all(|word| text.contains(word))
                && (self.pattern.is_empty()
                    || pattern.as_ref().is_none_or(|pattern| pattern.is_match(&entry.path)))
        };
        let mut found: Vec<_> =
            (0..entries.len()).filter(|&index| passes(&entries[index], &texts[index])).collect();
        // Without its ending, `gold` comes before `gold-2`.
        found.sort_by_cached_key(|&index| {
            let Entry { read_only, kind, path, .. } = &entries[index];
            (*read_only, *kind, path.strip_suffix(names::ending(path)))
        });
        found
    }

    pub fn is_filtering(&self) -> bool {
        *self != Self { folder: self.folder.clone(), ..Self::default() }
    }

    pub fn clear_filters(&mut self) {
        *self = Self { folder: self.folder.take(), ..Self::default() };
    }
}

pub fn searchable(entry: &Entry) -> String {
    format!("{} {}", entry.path, entry.tags.join(" ")).to_lowercase()
}

/// The error shows the pattern with a caret under the mistake, and the cause below.
pub fn compile(pattern: &str) -> Result<Regex, String> {
    RegexBuilder::new(pattern).case_insensitive(true).size_limit(1 << 20).build().map_err(|error| {
        let text = error.to_string().replace("\n    ", "\n").replace("\nerror: ", "\n");
        text.trim_start_matches("regex parse error:\n").to_owned()
    })
}
