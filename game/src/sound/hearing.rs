//! Which cue each event plays, and what goes on under them.

use circuitmind_sim::{Event, Hit, Slot, Tag, Tags, Team, Threat, Uid, Vec2, Weight};

use super::{Cue, Sound, SoundQueue};
use crate::run::Run;

/// A sound this many metres from the player, which is about the screen's edge, is as far to one
/// side as any.
const EARSHOT: f32 = 12.0;
/// Nothing is wholly in one ear, which is tiring in headphones.
const WIDEST_PAN: f32 = 0.7;

impl SoundQueue {
    pub fn hear(&mut self, event: &Event, run: &Run) {
        if let Some(sound) = centred(event, run) {
            self.play(sound);
        } else if let Some((position, sounds)) = placed(event, run) {
            let offset = position.x - run.state.player.body.position.x;
            let pan = WIDEST_PAN * (offset / EARSHOT).clamp(-1.0, 1.0);
            for sound in sounds {
                self.play_panned(sound, pan);
            }
        }
        if let Event::Killed { executed: true, boss: false, .. } = event {
            self.play(Cue::Execute);
        }
    }

    /// The music of the place, until the run ends.
    pub fn accompany(&mut self, run: &Run) {
        if run.state.outcome.is_none() {
            let music = if run.state.boss().is_some() { Cue::BossMusic } else { Cue::SectorMusic };
            self.sustain(music.of(&run.state.sector(&run.rules).id), 1.0);
        }
    }
}

/// What the player does, and what concerns the whole room, is heard in both ears alike.
fn centred(event: &Event, run: &Run) -> Option<Sound> {
    let weapon = |slot| run.state.inventory.worn(slot).map_or("", |item| &item.base);
    let is_boss = |kind| run.rules.enemy(kind).is_some_and(|kind| kind.boss);
    let element_of = |chip| run.rules.chip(chip).map_or("", |chip| element(chip.tags));
    Some(match *event {
        Event::Footstep { .. } => Cue::Footstep.into(),
        Event::Jumped { in_air: true, .. } => Cue::AirJump.into(),
        Event::Jumped { .. } => Cue::Jump.into(),
        Event::Landed { .. } => Cue::Land.into(),
        Event::Dashed { .. } => Cue::Dash.into(),
        Event::Evaded { .. } => Cue::Evade.into(),
        Event::FellInPit { .. } => Cue::Pit.into(),
        Event::Swung { .. } => Cue::Swing.of(weapon(Slot::Blade)),
        Event::Fired { by: Uid::PLAYER, tags, .. } if tags.has(Tag::Gun) => {
            Cue::Fire.of(weapon(Slot::Gun))
        }
        Event::Fired { by: Uid::PLAYER, .. } => Cue::Bolt.into(),
        Event::SkillUsed { ref chip, .. } => Cue::Skill.of(element_of(chip)),
        Event::Healed { amount: 1.0.., .. } => Cue::Heal.into(),
        Event::BarrierGained { .. } => Cue::Barrier.into(),

        Event::EnemySpawned { ref kind, .. } if is_boss(kind) => Cue::BossArrives.into(),
        Event::PhaseChanged { .. } => Cue::BossPhase.into(),
        Event::Killed { boss: true, .. } => Cue::KillBoss.into(),

        Event::PickedUp { rarity, .. } => Cue::PickUp.of(rarity.name()),
        Event::Equipped { rarity, .. } => Cue::Equip.of(rarity.name()),
        Event::Unequipped { .. } => Cue::Unequip.into(),
        Event::Salvaged { .. } => Cue::Salvage.into(),
        Event::Refused(_) => Cue::Deny.into(),

        Event::RoomEntered { .. } => Cue::Door.into(),
        Event::WaveStarted { .. } => Cue::Wave.into(),
        Event::RoomCleared => Cue::Cleared.into(),
        Event::Repaired { .. } => Cue::Repair.into(),
        Event::Died => Cue::Died.into(),
        Event::Won => Cue::Won.into(),
        _ => return None,
    })
}

/// Anything else is heard from where it happens.
fn placed(event: &Event, run: &Run) -> Option<(Vec2, Vec<Sound>)> {
    let threat = |uid, attack| {
        let kind = run.state.enemy(uid).and_then(|enemy| run.rules.enemy(&enemy.kind));
        kind.and_then(|kind| kind.threat(attack)).map_or("", threat_name)
    };
    let (position, sound) = match *event {
        Event::Hit(ref hit) => return Some((hit.position, layers(hit))),
        Event::Fired { team: Team::Player, position, .. } => (position, Cue::MinionShot.into()),
        Event::Fired { position, .. } => (position, Cue::EnemyShot.into()),
        Event::Impact { position, bounced: true, .. } => (position, Cue::Ricochet.into()),
        Event::Impact { position, .. } => (position, Cue::Impact.into()),
        Event::Blast { position, .. } => (position, Cue::Blast.into()),
        Event::Arc { to, .. } => (to, Cue::Arc.into()),
        Event::Shockwave { position, .. } => (position, Cue::Shockwave.into()),
        Event::Inflicted { status, position, .. } => (position, Cue::Status.of(status.0.as_str())),
        Event::Triggered { position, .. } => (position, Cue::Trigger.into()),
        Event::MinionSummoned { position, .. } => (position, Cue::Summon.into()),
        Event::MinionExpired { position, .. } => (position, Cue::Expire.into()),

        Event::EnemySpawned { position, .. } => (position, Cue::Spawn.into()),
        Event::EnemyNoticed { position, .. } => (position, Cue::Alert.into()),
        Event::Telegraphed { uid, ref attack, position, .. } => {
            (position, Cue::Telegraph.of(threat(uid, attack)))
        }
        Event::EnemyAttacked { uid, ref attack, position, .. } => {
            (position, Cue::Attack.of(threat(uid, attack)))
        }
        Event::EnemyBlinked { to, .. } => (to, Cue::Blink.into()),
        Event::Killed { ref kind, position, elite, .. } => {
            let cue = if elite { Cue::KillElite } else { Cue::Kill };
            (position, cue.of(kind))
        }

        Event::Dropped { rarity, position, .. } => (position, Cue::Drop.of(rarity.name())),
        Event::ScrapGained { position, .. } => (position, Cue::Scrap.into()),
        _ => return None,
    };
    Some((position, vec![sound]))
}

/// A blow's weight, its element, and a ring if it is critical.
fn layers(hit: &Hit) -> Vec<Sound> {
    let weight = match hit.weight {
        Weight::Tick => return vec![Cue::HitTick.into()],
        _ if hit.target == Uid::PLAYER => Cue::Hurt,
        _ if hit.blocked => Cue::Blocked,
        Weight::Light => Cue::HitLight,
        Weight::Heavy => Cue::HitHeavy,
    };
    let mut layers = vec![weight.into(), Cue::Element.of(element(hit.tags))];
    if hit.critical {
        layers.push(Cue::Critical.into());
    }
    layers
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
