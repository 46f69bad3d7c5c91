//! Judging the rules' feats.

use circuitmind_sim::{Id, Rules};

use crate::career::Career;
use crate::prices::weapon_or_chip;

#[derive(Clone, Debug)]
pub struct Feat {
    pub id: Id,
    pub name: Id,
    pub text: String,
    /// The heading that it is listed under: its `look.group`.
    pub group: String,
    /// A key of the ledger.
    pub count: Id,
    pub goal: u32,
    pub in_one_run: bool,
    pub unlocks: Vec<Unlock>,
}

/// Something that a feat adds to what can drop.
#[derive(Clone, Debug, PartialEq)]
pub struct Unlock {
    pub id: Id,
    pub name: Id,
    /// `weapon`, `chassis`, `chip`, `affix` or `unique`.
    pub kind: &'static str,
}

impl Feat {
    /// By `look.order`, and then those that have none.
    pub(crate) fn all(rules: &Rules) -> Vec<Self> {
        let mut feats: Vec<_> = rules.feats().collect();
        feats.sort_by_key(|feat| {
            feat.look.get("order").and_then(|order| order.as_integer()).unwrap_or(i64::MAX)
        });
        let judged = feats.into_iter().map(|feat| Self {
            id: feat.id.clone(),
            name: feat.name.clone(),
            text: feat.text.clone(),
            group: feat.look.get("group").and_then(|it| it.as_str()).unwrap_or("Other").into(),
            count: feat.count.clone(),
            goal: feat.goal,
            in_one_run: feat.in_one_run,
            unlocks: feat.unlocks().map(|id| Unlock::of(rules, id)).collect(),
        });
        judged.collect()
    }

    /// From 0 to the goal. A feat stays done if its goal is raised.
    pub fn progress(&self, career: &Career) -> u32 {
        if career.feats.contains(&self.id) {
            return self.goal;
        }
        let count = if self.in_one_run { Career::best } else { Career::total };
        count(career, &self.count).min(self.goal.into()) as u32
    }

    pub fn is_done(&self, career: &Career) -> bool {
        self.progress(career) == self.goal
    }
}

impl Unlock {
    fn of(rules: &Rules, id: &Id) -> Self {
        let (name, kind) = match (rules.affix(id), weapon_or_chip(rules, id)) {
            (Some(affix), _) if affix.unique_to().is_some() => (&affix.name, "unique"),
            (Some(affix), _) => (&affix.name, "affix"),
            (_, Some(item)) if item.is_chip() => (rules.base_name(id), "chip"),
            (_, Some(_)) => (rules.base_name(id), "weapon"),
            (_, None) => (rules.base_name(id), "chassis"),
        };
        Self { id: id.clone(), name: name.clone(), kind }
    }
}
