//! Ids that are short enough to copy: those of statuses and surfaces, which mods may add to.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::text::capitalised;

const LONGEST: usize = 24;

/// An id, padded with zeros.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Word([u8; LONGEST]);

impl Word {
    /// # Panics
    ///
    /// If the text is over 24 bytes long.
    pub const fn new(text: &str) -> Self {
        let mut bytes = [0; LONGEST];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        Self(bytes)
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl TryFrom<String> for Word {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.len() > LONGEST {
            return Err(format!("the id of a status or a surface has at most {LONGEST} letters"));
        }
        Ok(Self::new(&text))
    }
}

impl From<Word> for String {
    fn from(word: Word) -> Self {
        word.as_str().into()
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

/// A passing state of a character. Its numbers are in its `[[status]]` table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Status(pub Word);

impl Status {
    pub const BURNING: Self = Self(Word::new("burning"));
    pub const SHOCKED: Self = Self(Word::new("shocked"));
    pub const CHILLED: Self = Self(Word::new("chilled"));
    pub const STUNNED: Self = Self(Word::new("stunned"));
    pub const CORRODED: Self = Self(Word::new("corroded"));
    pub const MARKED: Self = Self(Word::new("marked"));

    /// Those that every rule set has. Their order gives their bits, which replays depend on.
    pub const STANDARD: [Self; 6] =
        [Self::BURNING, Self::SHOCKED, Self::CHILLED, Self::STUNNED, Self::CORRODED, Self::MARKED];

    /// As the player reads it.
    pub fn name(self) -> String {
        capitalised(&self.0.as_str().replace('-', " "))
    }
}
