//! The moments of a run that a picture can wait for.

use circuitmind_sim::{Event, Focus, HazardKind, State, TICKS_PER_SECOND, Tag, Uid, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Moment {
    Start,
    Jump,
    Dash,
    Fire,
    Strike,
    Hit,
    Hurt,
    Telegraph,
    Kill,
    Status,
    Trigger,
    Skill,
    Minion,
    Blast,
    Shockwave,
    Hazard,
    Drop,
    Card,
    Equip,
    Clear,
    Door,
    Station,
    Elite,
    Boss,
    Surface,
    Reaction,
    Harden,
    Objective,
    Beam,
    Wall,
    Vent,
    Pounce,
    Parry,
    Slam,
    Aid,
}

/// What happens further from the player than this is out of the picture.
const IN_SIGHT: f32 = 8.0;

impl Moment {
    pub fn has_come(self, state: &State, events: &[Event]) -> bool {
        match self {
            Self::Start => true,
            Self::Card => matches!(state.focus(), Some(Focus::Drop(_))),
            Self::Door => matches!(state.focus(), Some(Focus::Door(_))),
            Self::Station => state.focus() == Some(Focus::Station),
            Self::Hazard => state
                .hazards
                .iter()
                .any(|hazard| hazard.area.centre().distance(state.player.body.position) < IN_SIGHT),
            Self::Objective => state.goal().is_some() && state.room.age >= 4 * TICKS_PER_SECOND,
            Self::Pounce => state.enemies.iter().any(|enemy| enemy.pounce.is_some()),
            _ => events.iter().any(|event| self.is(event, state)),
        }
    }

    fn is(self, event: &Event, state: &State) -> bool {
        let is_near = |point: Vec2| point.distance(state.player.body.position) < IN_SIGHT;
        match (self, event) {
            (Self::Surface, Event::Spilled { position, .. }) => is_near(*position),
            (Self::Reaction, Event::Reacted { patch, .. })
            | (Self::Harden, Event::Hardened { patch, .. }) => is_near(patch.middle()),
            (Self::Vent, Event::HazardWentOff { kind: HazardKind::Vent, area, .. }) => {
                is_near(area.min)
            }
            (Self::Strike, Event::Hit(hit)) => {
                hit.target != Uid::PLAYER && hit.tags.has(Tag::Melee)
            }
            (Self::Hit, Event::Hit(hit)) => hit.target != Uid::PLAYER,
            (Self::Hurt, Event::Hit(hit)) => hit.target == Uid::PLAYER,
            (Self::Elite, Event::Hit(hit)) => {
                state.enemy(hit.target).is_some_and(|enemy| !enemy.elite.is_empty())
            }
            (Self::Boss, Event::EnemyAttacked { uid, .. }) => {
                state.boss().is_some_and(|boss| boss.uid == *uid)
            }
            (Self::Jump, Event::Jumped { .. })
            | (Self::Dash, Event::Dashed { .. })
            | (Self::Fire, Event::Fired { by: Uid::PLAYER, .. })
            | (Self::Telegraph, Event::Telegraphed { .. })
            | (Self::Kill, Event::Killed { .. })
            | (Self::Status, Event::Inflicted { .. })
            | (Self::Trigger, Event::Triggered { .. })
            | (Self::Skill, Event::SkillUsed { .. })
            | (Self::Minion, Event::MinionSummoned { .. })
            | (Self::Blast, Event::Blast { .. })
            | (Self::Shockwave, Event::Shockwave { .. })
            | (Self::Drop, Event::Dropped { .. })
            | (Self::Equip, Event::Equipped { .. })
            | (Self::Beam, Event::HazardWentOff { kind: HazardKind::Beam, .. })
            | (Self::Wall, Event::HazardWentOff { kind: HazardKind::Wall, .. })
            | (Self::Parry, Event::Parried { .. })
            | (Self::Slam, Event::Slammed { .. })
            | (Self::Aid, Event::Aided { .. })
            | (Self::Clear, Event::RoomCleared) => true,
            _ => false,
        }
    }
}
