//! Rules that the player brings to a run, with no item to carry them.

use serde::Deserialize;

use super::Rules;
use super::law::Law;
use super::text::Writer;
use super::vocabulary::*;
use crate::id::Id;

/// A node of the progression tree. It never drops, and nothing amplifies it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Perk {
    pub id: Id,
    pub name: Id,
    #[serde(default)]
    modifiers: Vec<Modifier>,
    #[serde(default)]
    triggers: Vec<Trigger>,
    #[serde(default)]
    imbues: Vec<Imbue>,
    #[serde(default)]
    laws: Vec<Law>,
    /// Its place and price in the tree. The simulation does not read it.
    pub look: toml::Table,
}

impl Perk {
    pub(crate) fn grants(&self) -> Grants<'_> {
        let Self { modifiers, triggers, imbues, laws, .. } = self;
        Grants { modifiers, triggers, imbues, laws, ..Grants::default() }
    }

    pub fn text(&self, rules: &Rules) -> String {
        Writer { rules, strength: None }.grants(self.grants())
    }
}
