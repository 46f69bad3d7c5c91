//! Which cue each event plays.

use circuitmind_sim::{
    Craft, Event, HazardKind, Hit, Moveset, Patch, ProjectileKind, Slot, StallKind, Tag, Tags,
    Team, Threat, Uid, Vec2, Weight,
};

use super::{Cue, Sound, SoundQueue};
use crate::run::Run;

/// A sound this many metres from the player, which is about the screen's edge, is as far to one
/// side as any.
pub(super) const EARSHOT: f32 = 12.0;
/// Nothing is wholly in one ear, which is tiring in headphones.
const WIDEST_PAN: f32 = 0.7;
/// A ray that starts this near the player's middle has just been fired.
const MUZZLE_REACH: f32 = 1.5;

impl SoundQueue {
    pub fn hear(&mut self, event: &Event, run: &Run) {
        if is_in_the_hum(event, run) {
            return;
        }
        if let Some(sound) = centred(event, run) {
            self.play(sound);
        } else if let Some((position, sounds)) = placed(event, run) {
            let offset = position.x - run.state.player.body.position.x;
            let pan = WIDEST_PAN * (offset / EARSHOT).clamp(-1.0, 1.0);
            for sound in sounds {
                self.play_panned(sound, pan);
            }
        }
        match event {
            Event::Killed { boss: true, kind, .. } => self.play(Cue::Kill.of(kind)),
            Event::Killed { executed: true, .. } => self.play(Cue::Execute),
            _ => {}
        }
    }
}

/// The id of the weapon in a slot.
pub(super) fn weapon(run: &Run, slot: Slot) -> &str {
    run.state.inventory.worn(slot).map_or("", |item| &item.base)
}

/// Whether the player's gun works this way.
pub(super) fn holds(run: &Run, moveset: Moveset) -> bool {
    run.rules.moveset(weapon(run, Slot::Gun)) == Some(moveset)
}

fn is_of_a_beam(tags: Tags, run: &Run) -> bool {
    tags.has(Tag::Gun) && holds(run, Moveset::Beam)
}

/// A beam fires many times a second, and is heard as one loop.
fn is_in_the_hum(event: &Event, run: &Run) -> bool {
    match *event {
        Event::Fired { by: Uid::PLAYER, tags, .. }
        | Event::Impact { team: Team::Player, tags, .. } => is_of_a_beam(tags, run),
        _ => false,
    }
}

/// What the player does, and what concerns the whole room, is heard in both ears alike.
fn centred(event: &Event, run: &Run) -> Option<Sound> {
    let (gun, blade) = (weapon(run, Slot::Gun), weapon(run, Slot::Blade));
    let is_boss = |kind| run.rules.enemy(kind).is_some_and(|kind| kind.boss);
    let is_chief = |kind| run.rules.enemy(kind).is_some_and(|kind| kind.is_chief());
    let element_of = |chip| run.rules.chip(chip).map_or("", |chip| element(chip.tags));
    Some(match *event {
        Event::Footstep { position, .. } => Cue::Footstep.of(underfoot(position, run)),
        Event::Jumped { in_air: true, .. } => Cue::AirJump.into(),
        Event::Jumped { .. } => Cue::Jump.into(),
        Event::Landed { .. } => Cue::Land.into(),
        Event::Dashed { .. } => Cue::Dash.into(),
        Event::Evaded { .. } => Cue::Evade.into(),
        Event::FellInPit { .. } => Cue::Pit.into(),
        Event::Swung { .. } => Cue::Swing.of(blade),
        Event::Slammed { .. } => Cue::Slam.of(blade),
        Event::Parried { .. } => Cue::Parry.of(blade),
        Event::Fired { by: Uid::PLAYER, tags, .. } if tags.has(Tag::Gun) => Cue::Fire.of(gun),
        Event::Fired { by: Uid::PLAYER, .. } => Cue::Bolt.into(),
        // A long shot flies on into the next step, and is heard only as it leaves the player.
        Event::Ray { kind: ProjectileKind::Rail, weight: Weight::Heavy, from, .. }
            if from.distance(run.state.player.body.centre()) < MUZZLE_REACH =>
        {
            Cue::FullShot.of(gun)
        }
        Event::Overheated { .. } => Cue::Overheat.of(gun),
        Event::Caught { .. } => Cue::Catch.of(gun),
        Event::SkillUsed { ref chip, .. } => Cue::Skill.of(element_of(chip)),
        Event::Healed { amount: 1.0.., .. } => Cue::Heal.into(),
        Event::BarrierGained { .. } => Cue::Barrier.into(),

        Event::EnemySpawned { ref kind, .. } if is_boss(kind) => Cue::BossArrives.of(kind),
        Event::EnemySpawned { ref kind, .. } if is_chief(kind) => Cue::MinibossArrives.of(kind),
        Event::PhaseChanged { .. } => Cue::BossPhase.into(),
        Event::Killed { boss: true, ref kind, .. } if is_boss(kind) => Cue::KillBoss.of(kind),
        Event::Killed { boss: true, ref kind, .. } => Cue::KillMiniboss.of(kind),

        Event::PickedUp { rarity, .. } => Cue::PickUp.of(rarity.name()),
        Event::Equipped { rarity, .. } => Cue::Equip.of(rarity.name()),
        Event::Unequipped { .. } => Cue::Unequip.into(),
        Event::Salvaged { .. } => Cue::Salvage.into(),
        Event::StallOpened(index) => {
            Cue::Stall.of(run.state.room.stalls.get(index).map_or("", |it| stall_name(it.kind)))
        }
        Event::Bought { at, .. } => Cue::Buy.of(stall_name(at)),
        Event::Crafted { craft: Craft::Reroll, .. } => Cue::Craft.of("reroll"),
        Event::Crafted { craft: Craft::Lock(_), .. } => Cue::Craft.of("lock"),
        Event::Crafted { craft: Craft::Upgrade, .. } => Cue::Craft.of("upgrade"),
        Event::Refused(_) => Cue::Deny.into(),

        Event::RoomEntered { .. } => Cue::Door.into(),
        Event::WaveStarted { .. } => Cue::Wave.into(),
        Event::RoomCleared => Cue::Cleared.into(),
        Event::ObjectiveEnded { goal, won: true } => Cue::ObjectiveWon.of(goal.id()),
        Event::ObjectiveEnded { goal, won: false } => Cue::ObjectiveLost.of(goal.id()),
        Event::SecretFound { .. } => Cue::Secret.into(),
        Event::Repaired { .. } => Cue::Repair.into(),
        Event::Died => Cue::Died.into(),
        Event::Won => Cue::Won.into(),
        _ => return None,
    })
}

/// Anything else is heard from where it happens.
fn placed(event: &Event, run: &Run) -> Option<(Vec2, Vec<Sound>)> {
    let threat = |uid, attack| threat_of(uid, attack, run).map_or("", threat_name);
    let (position, sound) = match *event {
        Event::Hit(ref hit) => return Some((hit.position, layers(hit, run))),
        Event::HazardWentOff { kind, area, tags } => {
            return Some((area.centre(), hazard_layers(kind, tags, run)));
        }
        Event::Fired { team: Team::Player, position, .. } => (position, Cue::MinionShot.into()),
        Event::Fired { position, .. } => (position, Cue::EnemyShot.into()),
        Event::Impact { position, bounced: true, .. } => (position, Cue::Ricochet.into()),
        Event::Impact { position, .. } => (position, Cue::Impact.into()),
        Event::Reflected { position } => (position, Cue::Reflect.into()),
        Event::Blast { position, team: Team::Player, tags, .. } if tags.has(Tag::Gun) => {
            (position, Cue::Blast.of(weapon(run, Slot::Gun)))
        }
        Event::Blast { position, .. } => (position, Cue::Blast.into()),
        Event::Arc { to, .. } => (to, Cue::Arc.into()),
        Event::Shockwave { position, .. } => (position, Cue::Shockwave.into()),
        Event::Inflicted { status, position, .. } => (position, Cue::Status.of(status.0.as_str())),
        Event::Triggered { position, .. } => (position, Cue::Trigger.into()),
        Event::MinionSummoned { position, .. } => (position, Cue::Summon.into()),
        Event::MinionExpired { position, .. } => (position, Cue::Expire.into()),

        Event::Spilled { surface, position } => (position, Cue::Spill.of(surface.as_str())),
        Event::Reacted { patch, becomes: Some(surface) } => {
            (patch.middle(), Cue::Reaction.of(surface.as_str()))
        }
        Event::Reacted { patch, .. } => (patch.middle(), Cue::Vanish.of(patch.surface.as_str())),
        Event::Hardened { patch, becomes } => (patch.middle(), Cue::Harden.of(becomes.as_str())),

        Event::EnemySpawned { position, .. } => (position, Cue::Spawn.into()),
        Event::EnemyNoticed { position, .. } => (position, Cue::Alert.into()),
        Event::Telegraphed { uid, ref attack, position, .. } => {
            (position, Cue::Telegraph.of(threat(uid, attack)))
        }
        Event::EnemyAttacked { uid, ref attack, position, .. } => {
            (position, Cue::Attack.of(threat(uid, attack)))
        }
        Event::EnemyBlinked { to, .. } => (to, Cue::Blink.into()),
        Event::Aided { from, to, .. } => (to, Cue::Aid.of(kind_at(from, run))),
        Event::EnemyEscaped { position, .. } => (position, Cue::Escape.into()),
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
fn layers(hit: &Hit, run: &Run) -> Vec<Sound> {
    let weight = match hit.weight {
        Weight::Tick => return vec![Cue::HitTick.into()],
        _ if hit.target == Uid::PLAYER => Cue::Hurt,
        _ if is_of_a_beam(hit.tags, run) && !hit.critical => return vec![Cue::HitTick.into()],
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

fn hazard_layers(kind: HazardKind, tags: Tags, run: &Run) -> Vec<Sound> {
    let element = Cue::Element.of(element(tags));
    match kind {
        HazardKind::Vent => {
            let hazard = run.state.sector(&run.rules).hazard(&run.rules);
            vec![Cue::Hazard.of(hazard.map_or("", |hazard| &hazard.id))]
        }
        HazardKind::Pillar => vec![Cue::Hazard.of("pillar"), element],
        HazardKind::Wall => vec![Cue::Hazard.of("wall"), element],
        // The attack that made it has been heard.
        HazardKind::Beam | HazardKind::Field => vec![element],
    }
}

/// The surface that a foot is on, which may have raised it above the floor.
fn underfoot(foot: Vec2, run: &Run) -> &str {
    let bears = |patch: &&Patch| {
        let top = patch.floor + run.rules.surface(patch.surface).map_or(0.0, |it| it.step);
        (patch.left..patch.right).contains(&foot.x) && (patch.floor..=top).contains(&foot.y)
    };
    run.state.patches.iter().find(bears).map_or("", |patch| patch.surface.as_str())
}

/// The kind of the enemy whose middle is nearest.
fn kind_at(point: Vec2, run: &Run) -> &str {
    let distances = run.state.enemies.iter().map(|it| (it.body.centre().distance(point), it));
    distances.min_by(|a, b| a.0.total_cmp(&b.0)).map_or("", |(_, enemy)| &enemy.kind)
}

fn threat_of(uid: Uid, attack: &str, run: &Run) -> Option<Threat> {
    let Some(enemy) = run.state.enemy(uid) else {
        // One that has blown itself up is gone before it is heard.
        let mut threats = run.rules.enemies().filter_map(|kind| kind.threat(attack));
        return threats.find(|threat| matches!(threat, Threat::Blast { .. }));
    };
    run.rules.enemy(&enemy.kind)?.threat(attack)
}

fn stall_name(kind: StallKind) -> &'static str {
    match kind {
        StallKind::Merchant => "merchant",
        StallKind::Bench => "bench",
        StallKind::Shrine => "shrine",
        StallKind::Bargain => "bargain",
    }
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
        Threat::Beam => "beam",
        Threat::Wall { .. } => "wall",
        Threat::Leap { .. } => "leap",
        Threat::Burrow { .. } => "burrow",
        Threat::Pull { .. } => "pull",
        Threat::Blast { .. } => "blast",
        Threat::Aid { .. } => "aid",
        _ => "lunge",
    }
}
