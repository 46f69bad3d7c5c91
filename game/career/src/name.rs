//! What a player is called on a server.

use serde::{Deserialize, Serialize};

const MOST_CHARACTERS: usize = 64;

/// Any one line of text. It is never markup, and nothing in it is escaped or removed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let name = text.trim();
        if !(1..=MOST_CHARACTERS).contains(&name.chars().count()) {
            return Err(format!("a name has 1 to {MOST_CHARACTERS} characters"));
        }
        if name.contains(disturbs_its_line) {
            return Err("a name is one line, with no control characters".into());
        }
        Ok(Self(name.into()))
    }
}

/// Besides the controls: line and paragraph separators, and marks that reverse what follows.
fn disturbs_its_line(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
