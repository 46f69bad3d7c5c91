//! Feats, which add to what can drop.

use serde::Deserialize;
use toml::Spanned;

use super::Rules;
use crate::id::Id;

/// Something to be done over a career. The simulation counts; the career judges.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feat {
    pub id: Id,
    pub name: Id,
    /// What to do, for the player.
    pub text: String,
    /// A key of [`Summary::ledger`](crate::Summary::ledger).
    pub count: Id,
    pub goal: u32,
    /// The count starts afresh with each run.
    #[serde(default)]
    pub in_one_run: bool,
    /// Weapons, chassis bases, chips and affixes that do not drop until it is done.
    #[serde(default)]
    pub(crate) unlocks: Vec<Spanned<Id>>,
    /// The simulation does not read it.
    #[serde(default)]
    pub look: toml::Table,
}

impl Feat {
    pub fn unlocks(&self) -> impl Iterator<Item = &Id> {
        self.unlocks.iter().map(Spanned::get_ref)
    }
}

impl Rules {
    /// What cannot drop for someone who has done these feats and no others.
    pub(crate) fn locked(&self, done: &[Id]) -> Vec<&Id> {
        let (done, undone): (Vec<_>, Vec<_>) = self.feats().partition(|it| done.contains(&it.id));
        let opened = |id: &Id| done.iter().flat_map(|feat| feat.unlocks()).any(|it| it == id);
        undone.into_iter().flat_map(Feat::unlocks).filter(|id| !opened(id)).collect()
    }
}
