//! Which effect each event plays, and which go on while their cause lasts.

use circuitmind_sim::{
    Body, Event, Facing, HazardKind, Hit, PlayerAction, ProjectileKind, Rarity, Status, Statuses,
    Tag, Team, Uid, Vec2, Weight, vec2,
};

use super::effects::{Cue, Performer};
use crate::content::effects::Name;
use crate::run::Run;

/// A landing slower than this, in metres a second, raises no dust.
const HARD_LANDING: f32 = 7.0;

fn forward(facing: Facing) -> Vec2 {
    vec2(facing.sign(), 0.0)
}

/// `muzzle` is where the player's gun ends, which is where its flash belongs.
pub fn react(performer: &mut Performer, event: &Event, run: &Run, muzzle: Vec2) {
    let theme = &performer.content.theme;
    let state = &run.state;
    let colors = theme.colors;
    let player = state.player.body.centre();
    let own = |position| Cue::new(position, colors.accent);
    let hostile = |position| Cue::new(position, colors.danger);
    let middle = |uid, feet| state.enemy(uid).map_or(feet, |enemy| enemy.body.centre());
    let (name, cue) = match *event {
        Event::Footstep { position, facing } => {
            (Name::Footstep, own(position).toward(forward(facing) + vec2(0.0, 2.0)))
        }
        Event::Jumped { position, in_air } => {
            (if in_air { Name::AirJump } else { Name::Jump }, own(position))
        }
        Event::Landed { position, speed } if speed > HARD_LANDING => (Name::Land, own(position)),
        Event::Dashed { facing, .. } => (Name::Dash, own(player).toward(forward(facing))),
        Event::Swung { facing, combo: 2, reach, .. } if state.player.body.grounded => (
            Name::Slam,
            own(state.player.body.position + forward(facing) * (0.7 * reach))
                .toward(forward(facing)),
        ),
        Event::Fired { by, team, position, direction, tags } => {
            let from_gun = by == Uid::PLAYER && tags.has(Tag::Gun);
            if from_gun {
                performer.play(
                    Name::Casing,
                    own(muzzle - direction * 0.4).toward(vec2(-0.5 * direction.x, 1.0)),
                );
            }
            (
                Name::Muzzle,
                Cue::new(if from_gun { muzzle } else { position }, theme.blow(team, tags))
                    .toward(direction),
            )
        }
        Event::Hit(ref hit) => return react_to_hit(performer, hit),
        Event::Impact { position, normal, team, tags, .. } => {
            (Name::Impact, Cue::new(position, theme.blow(team, tags)).toward(normal))
        }
        Event::Blast { position, radius, team, tags } => {
            let cue = Cue::new(position, theme.blow(team, tags)).scaled(radius);
            performer.play(if tags.has(Tag::Cryo) { Name::Shatter } else { Name::Fireball }, cue);
            (Name::Blast, cue)
        }
        Event::Arc { from, to, tags } => {
            performer.bolt(from, to, theme.blow(Team::Player, tags));
            (Name::Arc, Cue::new(to, theme.blow(Team::Player, tags)))
        }
        Event::Shockwave { uid, position, radius } => {
            let wave = state.shockwaves.iter().find(|wave| wave.uid == uid);
            let color = wave.map_or(colors.accent, |wave| theme.blow(wave.team, wave.tags()));
            (Name::Shockwave, Cue::new(position, color).scaled(radius))
        }
        Event::Triggered { ref id, position, .. } => {
            let color = performer.content.library.affix_color(&run.rules, id);
            (Name::Trigger, Cue::new(position, color.unwrap_or(colors.accent)))
        }
        Event::Evaded { .. } => (Name::Trigger, Cue::new(player, colors.text)),
        Event::Inflicted { status: Status::Chilled, position, .. } => (Name::Frost, own(position)),
        Event::SkillUsed { .. } => (Name::Skill, own(player)),
        Event::Healed { amount: 1.0.., .. } => (Name::Heal, Cue::new(player, colors.good)),
        Event::Repaired { .. } => (Name::Equip, Cue::new(player, colors.good)),
        Event::BarrierGained { .. } => (Name::Trigger, Cue::new(player, colors.barrier)),
        Event::MinionSummoned { position, .. } | Event::MinionExpired { position, .. } => {
            (Name::Appear, own(position).scaled(0.5))
        }
        Event::FellInPit { to, .. } => (Name::Appear, own(to + vec2(0.0, 0.7))),
        Event::EnemySpawned { uid, position, .. } => (Name::Appear, hostile(middle(uid, position))),
        Event::EnemyBlinked { uid, from, to } => {
            performer.play(Name::Appear, hostile(from + (middle(uid, to) - to)));
            (Name::Appear, hostile(middle(uid, to)))
        }
        Event::Telegraphed { uid, position, .. } => {
            (Name::Telegraph, hostile(middle(uid, position) + vec2(0.0, 0.2)))
        }
        Event::PhaseChanged { uid, position, .. } => (Name::Phase, hostile(middle(uid, position))),
        Event::Killed { ref kind, position, executed, boss, .. } => {
            let [width, height] = run.rules.enemy(kind).map_or([1.0; 2], |kind| kind.size);
            let centre = position + vec2(0.0, height / 2.0);
            if executed {
                performer.play(Name::Execute, Cue::new(centre, colors.system_override));
            }
            if boss {
                performer.play(Name::Phase, hostile(centre));
                for (index, delay) in [0.12, 0.26, 0.36, 0.5, 0.6, 0.72].into_iter().enumerate() {
                    let offset = vec2(0.4 * width, 0.0).rotated(137.5 * index as f32);
                    performer.play_later(delay, Name::Kill, hostile(centre + offset));
                }
                performer.play_later(0.9, Name::Wreck, hostile(centre));
            }
            (Name::Kill, hostile(centre).scaled((width * height).sqrt().clamp(0.6, 1.4)))
        }
        Event::Died => (Name::Kill, own(player)),
        Event::Dropped { rarity, position, .. } => {
            let scale = if rarity == Rarity::Rare { 1.6 } else { 1.0 };
            (Name::Drop, Cue::new(position + vec2(0.0, 0.8), theme.rarity(rarity)).scaled(scale))
        }
        Event::PickedUp { rarity, .. } => (Name::Trigger, Cue::new(player, theme.rarity(rarity))),
        Event::Equipped { rarity, .. } => (Name::Equip, Cue::new(player, theme.rarity(rarity))),
        Event::ScrapGained { position, .. } => (Name::Scrap, Cue::new(position, colors.scrap)),
        _ => return,
    };
    performer.play(name, cue);
}

fn react_to_hit(performer: &mut Performer, hit: &Hit) {
    let (name, team) = match hit {
        Hit { weight: Weight::Tick, .. } => return,
        Hit { target: Uid::PLAYER, .. } => (Name::Hurt, Team::Enemy),
        Hit { blocked: true, .. } => (Name::BlockedHit, Team::Player),
        Hit { weight: Weight::Heavy, .. } | Hit { critical: true, .. } => {
            (Name::HeavyHit, Team::Player)
        }
        _ => (Name::LightHit, Team::Player),
    };
    performer.play(
        name,
        Cue::new(hit.position, performer.content.theme.blow(team, hit.tags)).toward(hit.direction),
    );
}

/// Plays one step's worth of everything that smoulders, trails or streams.
pub fn sustain(performer: &mut Performer, run: &Run) {
    let theme = &performer.content.theme;
    let state = &run.state;
    let player = &state.player;
    if let PlayerAction::Dashing(_) = player.action {
        let cue = Cue::new(player.body.centre(), theme.colors.accent);
        performer.play(Name::DashTrail, cue.toward(forward(player.body.facing)));
    }
    afflictions(performer, &player.body, &player.statuses);
    for enemy in &state.enemies {
        afflictions(performer, &enemy.body, &enemy.statuses);
        if !enemy.elite.is_empty() {
            performer.play(Name::Elite, Cue::new(enemy.body.centre(), theme.colors.danger));
        }
    }
    for projectile in &state.projectiles {
        let cue = Cue::new(projectile.previous, theme.blow(projectile.team, projectile.tags()));
        match projectile.kind {
            ProjectileKind::Missile | ProjectileKind::Orb | ProjectileKind::Bomb => {
                performer.play(Name::Trail, cue)
            }
            ProjectileKind::Wave => performer.play(Name::Wave, cue),
            ProjectileKind::Bullet | ProjectileKind::Pellet => {}
        }
    }
    for hazard in state.hazards.iter().filter(|hazard| hazard.is_active()) {
        let size = hazard.area.size();
        let cue = Cue::new(hazard.area.centre(), theme.blow(hazard.team, hazard.tags()));
        match hazard.kind {
            HazardKind::Field => performer.play(Name::Pool, cue.over(size, size.x)),
            HazardKind::Pillar | HazardKind::Vent => {
                performer.play(Name::Jet, cue.over(size * 0.85, size.x * size.y))
            }
        }
    }
    for drop in state.drops.iter().filter(|drop| drop.item.rarity != Rarity::Common) {
        performer.play(Name::Loot, Cue::new(drop.position, theme.rarity(drop.item.rarity)));
    }
}

fn afflictions(performer: &mut Performer, body: &Body, statuses: &Statuses) {
    for affliction in statuses.iter() {
        let name = match affliction.status {
            Status::Burning => Name::Burning,
            Status::Shocked => Name::Shocked,
            Status::Chilled => Name::Chilled,
            Status::Stunned => Name::Stunned,
            Status::Corroded => Name::Corroded,
            Status::Marked => Name::Marked,
        };
        let cue = Cue::new(body.centre(), performer.content.theme.status(affliction.status));
        performer.play(name, cue.scaled((body.size.x * body.size.y).sqrt().max(0.7)));
    }
}
