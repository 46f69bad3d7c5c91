//! Which cue each event plays, and what goes on under them.

use circuitmind_sim::{Event, Hit, Slot, Tag, Tags, Team, Threat, Uid, Vec2, Weight};

use super::requests::{play, play_panned, sustain};
use super::{Cue, Sound};
use crate::run::Run;

/// A sound this many metres from the player, which is about the screen's edge, is as far to one
/// side as any.
const EARSHOT: f32 = 12.0;
/// Nothing is wholly in one ear, which is tiring in headphones.
const WIDEST_PAN: f32 = 0.7;

pub fn hear(event: &Event, run: &Run) {
    let state = &run.state;
    let at = |position: Vec2, sound: Sound| {
        play_panned(
            sound,
            WIDEST_PAN * ((position.x - state.player.body.position.x) / EARSHOT).clamp(-1.0, 1.0),
        );
    };
    let weapon = |slot| state.inventory.worn(slot).map_or("", |item| &item.base);
    let threat = |uid, attack| {
        let kind = state.enemy(uid).and_then(|enemy| run.rules.enemy(&enemy.kind));
        kind.and_then(|kind| kind.threat(attack)).map_or("", threat_name)
    };
    match *event {
        Event::Footstep { .. } => play(Cue::Footstep),
        Event::Jumped { in_air, .. } => play(if in_air { Cue::AirJump } else { Cue::Jump }),
        Event::Landed { .. } => play(Cue::Land),
        Event::Dashed { .. } => play(Cue::Dash),
        Event::Evaded { .. } => play(Cue::Evade),
        Event::FellInPit { .. } => play(Cue::Pit),
        Event::Swung { .. } => play(Cue::Swing.of(weapon(Slot::Blade))),
        Event::Fired { by: Uid::PLAYER, tags, .. } if tags.has(Tag::Gun) => {
            play(Cue::Fire.of(weapon(Slot::Gun)))
        }
        Event::Fired { by: Uid::PLAYER, .. } => play(Cue::Bolt),
        Event::Fired { team: Team::Player, position, .. } => at(position, Cue::MinionShot.into()),
        Event::Fired { position, .. } => at(position, Cue::EnemyShot.into()),

        Event::Hit(ref hit) => {
            layers(hit).into_iter().flatten().for_each(|sound| at(hit.position, sound))
        }
        Event::Impact { position, bounced, .. } => {
            at(position, if bounced { Cue::Ricochet } else { Cue::Impact }.into())
        }
        Event::Blast { position, .. } => at(position, Cue::Blast.into()),
        Event::Arc { to, .. } => at(to, Cue::Arc.into()),
        Event::Shockwave { position, .. } => at(position, Cue::Shockwave.into()),
        Event::Inflicted { status, position, .. } => at(position, Cue::Status.of(status.name())),
        Event::Triggered { position, .. } => at(position, Cue::Trigger.into()),
        Event::SkillUsed { ref chip, .. } => {
            play(Cue::Skill.of(run.rules.chip(chip).map_or("", |it| element(it.tags))))
        }
        Event::Healed { amount: 1.0.., .. } => play(Cue::Heal),
        Event::BarrierGained { .. } => play(Cue::Barrier),
        Event::MinionSummoned { position, .. } => at(position, Cue::Summon.into()),
        Event::MinionExpired { position, .. } => at(position, Cue::Expire.into()),

        Event::EnemySpawned { ref kind, .. } if run.rules.enemy(kind).is_some_and(|it| it.boss) => {
            play(Cue::BossArrives)
        }
        Event::EnemySpawned { position, .. } => at(position, Cue::Spawn.into()),
        Event::EnemyNoticed { position, .. } => at(position, Cue::Alert.into()),
        Event::Telegraphed { uid, ref attack, position, .. } => {
            at(position, Cue::Telegraph.of(threat(uid, attack)))
        }
        Event::EnemyAttacked { uid, ref attack, position, .. } => {
            at(position, Cue::Attack.of(threat(uid, attack)))
        }
        Event::EnemyBlinked { to, .. } => at(to, Cue::Blink.into()),
        Event::PhaseChanged { .. } => play(Cue::BossPhase),
        Event::Killed { boss: true, .. } => play(Cue::KillBoss),
        Event::Killed { ref kind, position, executed, elite, .. } => {
            at(position, if elite { Cue::KillElite } else { Cue::Kill }.of(kind));
            executed.then_some(Cue::Execute).into_iter().for_each(play);
        }

        Event::Dropped { rarity, position, .. } => at(position, Cue::Drop.of(rarity.name())),
        Event::PickedUp { rarity, .. } => play(Cue::PickUp.of(rarity.name())),
        Event::Equipped { rarity, .. } => play(Cue::Equip.of(rarity.name())),
        Event::Unequipped { .. } => play(Cue::Unequip),
        Event::Salvaged { .. } => play(Cue::Salvage),
        Event::ScrapGained { position, .. } => at(position, Cue::Scrap.into()),
        Event::Refused(_) => play(Cue::Deny),

        Event::RoomEntered { .. } => play(Cue::Door),
        Event::WaveStarted { .. } => play(Cue::Wave),
        Event::RoomCleared => play(Cue::Cleared),
        Event::Repaired { .. } => play(Cue::Repair),
        Event::Died => play(Cue::Died),
        Event::Won => play(Cue::Won),
        _ => {}
    }
}

/// The music of the place, until the run ends.
pub fn accompany(run: &Run) {
    if run.state.outcome.is_none() {
        let music = if run.state.boss().is_some() { Cue::BossMusic } else { Cue::SectorMusic };
        sustain(music.of(&run.state.sector(&run.rules).id), 1.0);
    }
}

/// A blow's weight, its element, and a ring if it is critical.
fn layers(hit: &Hit) -> [Option<Sound>; 3] {
    let weight = match hit.weight {
        Weight::Tick => return [Some(Cue::HitTick.into()), None, None],
        _ if hit.target == Uid::PLAYER => Cue::Hurt,
        _ if hit.blocked => Cue::Blocked,
        Weight::Light => Cue::HitLight,
        Weight::Heavy => Cue::HitHeavy,
    };
    [
        Some(weight.into()),
        Some(Cue::Element.of(element(hit.tags))),
        hit.critical.then(|| Cue::Critical.into()),
    ]
}

fn element(tags: Tags) -> &'static str {
    tags.element().map_or("", Tag::name)
}

fn threat_name(threat: Threat) -> &'static str {
    match threat {
        Threat::Swoop { .. } => "swoop",
        Threat::Shot { .. } => "shot",
        Threat::Bomb { .. } => "bomb",
        Threat::Slam { .. } => "slam",
        Threat::Quake | Threat::Pillars => "floor",
        Threat::Summon => "summon",
        Threat::Blink => "blink",
        _ => "lunge",
    }
}
