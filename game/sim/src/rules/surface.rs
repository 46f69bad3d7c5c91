//! The data of surfaces, which lie on floors, and of the hazards that sectors have.

use serde::{Deserialize, Serialize};

use super::text::number;
use super::{Rules, Status, Tag, Tags, Word};
use crate::id::Id;

/// Something that is painted on a floor, and is part of the rules.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Surface {
    pub id: Word,
    pub name: Id,
    pub(crate) seconds: f32,
    /// What it turns into when its time is up.
    pub(crate) then: Option<Word>,
    pub element: Option<Tag>,
    /// Percent of the player's power that an enemy on it loses each second.
    #[serde(default)]
    pub(crate) power: f32,
    /// Percent of maximum HP that the player on it loses each second.
    #[serde(default)]
    pub(crate) player_damage: f32,
    /// On enemies.
    pub(crate) inflict: Option<Status>,
    /// Percent of a bare floor's.
    #[serde(default = "full_grip")]
    pub(crate) grip: f32,
    /// The height to which it raises the floor.
    #[serde(default)]
    pub step: f32,
    /// The first that applies is the one that happens.
    #[serde(default)]
    pub(crate) reactions: Vec<Reaction>,
    /// The simulation does not read it.
    #[serde(default)]
    pub look: toml::Table,
}

fn full_grip() -> f32 {
    100.0
}

impl Surface {
    pub fn hurts_player(&self) -> bool {
        self.player_damage > 0.0
    }

    /// A sentence for each way in which it changes.
    pub fn lines(&self, rules: &Rules) -> Vec<String> {
        let in_time = self.then.map(|it| format!("In time: becomes {}", name(it, rules)));
        self.reactions.iter().map(|reaction| reaction.text(rules)).chain(in_time).collect()
    }

    pub(crate) fn meeting(&self, other: Word) -> Option<&Reaction> {
        self.reactions.iter().find(|reaction| reaction.meets == Some(other))
    }

    pub(crate) fn struck(&self, tags: Tags, heavy: bool) -> Option<&Reaction> {
        let applies = |reaction: &&Reaction| {
            reaction.hit.is_some_and(|wanted| tags.has_all(wanted)) && (heavy || !reaction.heavy)
        };
        self.reactions.iter().find(applies)
    }
}

/// What a surface does when it is hit, or when it meets another.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reaction {
    /// A blow with all of these tags, on the surface or on whoever stands on it.
    pub hit: Option<Tags>,
    /// The blow has to be a heavy one.
    #[serde(default)]
    pub heavy: bool,
    pub meets: Option<Word>,
    /// Without this, it is gone.
    pub becomes: Option<Word>,
    /// Percent of the player's power, dealt at once to every enemy on it.
    #[serde(default)]
    pub burst: f32,
    pub inflict: Option<Status>,
}

impl Reaction {
    fn text(&self, rules: &Rules) -> String {
        let cause = match self.meets {
            Some(other) => format!("Meeting {}", name(other, rules)),
            None => {
                let tags = self.hit.unwrap_or_default().iter().map(Tag::name);
                let words = self.heavy.then_some("heavy").into_iter().chain(tags).chain(["hit"]);
                format!("Any {}", words.collect::<Vec<_>>().join(" "))
            }
        };
        let change = match self.becomes {
            Some(other) => format!("becomes {}", name(other, rules)),
            None => "is gone".into(),
        };
        let burst = (self.burst > 0.0).then(|| format!("bursts for {}% power", number(self.burst)));
        let status = self.inflict.map(|status| format!("leaves enemies {}", status.name()));
        let effects: Vec<_> = burst.into_iter().chain(status).chain([change]).collect();
        format!("{cause}: {}", effects.join(", "))
    }
}

fn name(surface: Word, rules: &Rules) -> &str {
    rules.surface(surface).map_or("", |it| &it.name)
}

/// A surface to be left somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Spill {
    pub surface: Word,
    pub width: f32,
}

/// What a sector's `^` marks do, to the player and to enemies alike. Times are in seconds.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SectorHazard {
    pub id: Id,
    pub name: Id,
    /// Width and height.
    pub size: [f32; 2],
    pub(crate) period: f32,
    pub(crate) warning: f32,
    pub(crate) seconds: f32,
    pub(crate) damage: f32,
    /// Percent of the player's power, dealt to each enemy that it catches.
    #[serde(default)]
    pub(crate) power: f32,
    pub element: Option<Tag>,
    pub(crate) inflict: Option<Status>,
    pub(crate) leaves: Option<Spill>,
    /// The speed at which it throws the player upward.
    #[serde(default)]
    pub(crate) lift: f32,
    /// The simulation does not read it.
    #[serde(default)]
    pub look: toml::Table,
}
