//! Which effect each event plays, and which go on while their cause lasts.

use circuitmind_sim::{
    Body, Enemy, EnemyAction, Event, Facing, Hit, Moveset, PlayerAction, ProjectileKind, Rarity,
    Slot, Stage, Status, Statuses, Tag, Team, Threat, Uid, Vec2, Weight, vec2,
};

use super::arms::moveset;
use super::effects::{EffectPlayer, Emitter};
use crate::content::effects::Name;
use crate::run::Run;

/// A landing slower than this, in metres a second, raises no dust.
const HARD_LANDING: f32 = 7.0;

fn forward(facing: Facing) -> Vec2 {
    vec2(facing.sign(), 0.0)
}

/// `muzzle` is where the player's gun ends, which is where its flash belongs.
pub fn react(effects: &mut EffectPlayer, event: &Event, run: &Run, muzzle: Vec2) {
    let theme = &effects.content.theme;
    let state = &run.state;
    let colors = theme.colors;
    let player = state.player.body.centre();
    let own = |position| Emitter::new(position, colors.accent);
    let hostile = |position| Emitter::new(position, colors.danger);
    let middle = |uid, feet| state.enemy(uid).map_or(feet, |enemy| enemy.body.centre());
    let (name, emitter) = match *event {
        Event::Footstep { position, facing } => {
            (Name::Footstep, own(position).toward(forward(facing) + vec2(0.0, 2.0)))
        }
        Event::Jumped { position, in_air } => {
            (if in_air { Name::AirJump } else { Name::Jump }, own(position))
        }
        Event::Landed { position, speed } if speed > HARD_LANDING => (Name::Land, own(position)),
        Event::Dashed { facing, .. } => (Name::Dash, own(player).toward(forward(facing))),
        Event::Swung { facing, combo: 2, reach, .. } if state.player.body.grounded => {
            let tip = state.player.body.position + forward(facing) * (0.7 * reach);
            (Name::Slam, own(tip).toward(forward(facing)))
        }
        Event::Fired { by, team, position, direction, tags } => {
            let from_gun = by == Uid::PLAYER && tags.has(Tag::Gun);
            let gun = moveset(run, Slot::Gun).filter(|_| from_gun);
            if gun == Some(Moveset::Beam) {
                return;
            }
            if gun == Some(Moveset::Charge) {
                effects.play(
                    Name::Rail,
                    Emitter::new(muzzle, theme.blow(team, tags)).toward(direction),
                );
            }
            if gun == Some(Moveset::Shots) {
                let breech = own(muzzle - direction * 0.4);
                effects.play(Name::Casing, breech.toward(vec2(-0.5 * direction.x, 1.0)));
            }
            let origin = if from_gun { muzzle } else { position };
            (Name::Muzzle, Emitter::new(origin, theme.blow(team, tags)).toward(direction))
        }
        Event::Overheated { .. } => (Name::Steam, own(muzzle).scaled(0.6)),
        Event::Caught { .. } => (Name::Arc, own(muzzle)),
        Event::Slammed { position, radius, tags } => {
            let emitter = Emitter::new(position + vec2(0.0, 0.4), theme.blow(Team::Player, tags));
            (Name::Quake, emitter.scaled(radius))
        }
        Event::Parried { position } => {
            let way = forward(state.player.body.facing);
            (Name::Parry, own(position + way * 0.7).toward(way))
        }
        Event::Reflected { position } => {
            (Name::Reflect, hostile(position).toward(player - position))
        }
        Event::Aided { from, to, .. } => {
            effects.link(from, to, colors.good);
            (Name::Aid, Emitter::new(to, colors.good))
        }
        Event::EnemyEscaped { position, .. } => {
            (Name::Appear, Emitter::new(position + vec2(0.0, 0.7), colors.scrap).scaled(1.5))
        }
        Event::SecretFound { position } => (Name::Prize, Emitter::new(position, colors.scrap)),
        Event::ObjectiveEnded { won: true, .. } => (Name::Prize, Emitter::new(player, colors.good)),
        Event::Hit(ref hit) => return react_to_hit(effects, hit),
        Event::Impact { position, normal, team, tags, .. } => {
            (Name::Impact, Emitter::new(position, theme.blow(team, tags)).toward(normal))
        }
        Event::Blast { position, radius, team, tags } => {
            let emitter = Emitter::new(position, theme.blow(team, tags)).scaled(radius);
            effects.play(if tags.has(Tag::Cryo) { Name::Shatter } else { Name::Fireball }, emitter);
            (Name::Blast, emitter)
        }
        Event::Arc { from, to, tags } => {
            effects.bolt(from, to, theme.blow(Team::Player, tags));
            (Name::Arc, Emitter::new(to, theme.blow(Team::Player, tags)))
        }
        Event::Shockwave { uid, position, radius } => {
            let wave = state.shockwaves.iter().find(|wave| wave.uid == uid);
            let color = wave.map_or(colors.accent, |wave| theme.blow(wave.team, wave.tags()));
            (Name::Shockwave, Emitter::new(position, color).scaled(radius))
        }
        Event::Triggered { ref id, position, .. } => {
            let color = effects.content.library.affix_color(&run.rules, id);
            (Name::Trigger, Emitter::new(position, color.unwrap_or(colors.accent)))
        }
        Event::Evaded { .. } => (Name::Trigger, Emitter::new(player, colors.text)),
        Event::Inflicted { status: Status::CHILLED, position, .. } => (Name::Frost, own(position)),
        Event::SkillUsed { .. } => (Name::Skill, own(player)),
        Event::Healed { amount: 1.0.., .. } => (Name::Heal, Emitter::new(player, colors.good)),
        Event::Repaired { .. } => (Name::Equip, Emitter::new(player, colors.good)),
        Event::BarrierGained { .. } => (Name::Trigger, Emitter::new(player, colors.barrier)),
        Event::MinionSummoned { position, .. } | Event::MinionExpired { position, .. } => {
            (Name::Appear, own(position).scaled(0.5))
        }
        Event::FellInPit { to, .. } => (Name::Appear, own(to + vec2(0.0, 0.7))),
        Event::EnemySpawned { uid, position, .. } => (Name::Appear, hostile(middle(uid, position))),
        Event::EnemyBlinked { uid, from, to } => {
            effects.play(Name::Appear, hostile(from + (middle(uid, to) - to)));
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
                effects.play(Name::Execute, Emitter::new(centre, colors.system_override));
            }
            if boss {
                effects.play(Name::Phase, hostile(centre));
                for (index, delay) in [0.12, 0.26, 0.36, 0.5, 0.6, 0.72].into_iter().enumerate() {
                    let offset = vec2(0.4 * width, 0.0).rotated(137.5 * index as f32);
                    effects.play_later(delay, Name::Kill, hostile(centre + offset));
                }
                effects.play_later(0.9, Name::Wreck, hostile(centre));
            }
            (Name::Kill, hostile(centre).scaled((width * height).sqrt().clamp(0.6, 1.4)))
        }
        Event::Died => (Name::Kill, own(player)),
        Event::Dropped { rarity, position, .. } => {
            let scale = if rarity >= Rarity::Rare { 1.6 } else { 1.0 };
            (
                Name::Drop,
                Emitter::new(position + vec2(0.0, 0.8), theme.rarity(rarity)).scaled(scale),
            )
        }
        Event::PickedUp { rarity, .. } => {
            (Name::Trigger, Emitter::new(player, theme.rarity(rarity)))
        }
        Event::Equipped { rarity, .. } => (Name::Equip, Emitter::new(player, theme.rarity(rarity))),
        Event::ScrapGained { position, .. } => (Name::Scrap, Emitter::new(position, colors.scrap)),
        _ => return,
    };
    effects.play(name, emitter);
}

fn react_to_hit(effects: &mut EffectPlayer, hit: &Hit) {
    let (name, team) = match hit {
        Hit { weight: Weight::Tick, .. } => return,
        Hit { target: Uid::PLAYER, .. } => (Name::Hurt, Team::Enemy),
        Hit { blocked: true, .. } => (Name::BlockedHit, Team::Player),
        Hit { weight: Weight::Heavy, .. } | Hit { critical: true, .. } => {
            (Name::HeavyHit, Team::Player)
        }
        _ => (Name::LightHit, Team::Player),
    };
    let color = effects.content.theme.blow(team, hit.tags);
    effects.play(name, Emitter::new(hit.position, color).toward(hit.direction));
}

/// Plays one step's worth of everything that smoulders, trails or streams.
pub fn sustain(effects: &mut EffectPlayer, run: &Run) {
    let theme = &effects.content.theme;
    let state = &run.state;
    let player = &state.player;
    if let PlayerAction::Dashing(_) = player.action {
        let emitter = Emitter::new(player.body.centre(), theme.colors.accent);
        effects.play(Name::DashTrail, emitter.toward(forward(player.body.facing)));
    }
    afflictions(effects, &player.body, &player.statuses);
    for enemy in &state.enemies {
        afflictions(effects, &enemy.body, &enemy.statuses);
        attacking(effects, run, enemy);
        if !enemy.elite.is_empty() {
            effects.play(Name::Elite, Emitter::new(enemy.body.centre(), theme.colors.danger));
        }
    }
    for projectile in &state.projectiles {
        let emitter =
            Emitter::new(projectile.previous, theme.blow(projectile.team, projectile.tags()));
        match projectile.kind {
            ProjectileKind::Missile | ProjectileKind::Orb | ProjectileKind::Bomb => {
                effects.play(Name::Trail, emitter)
            }
            ProjectileKind::Wave => effects.play(Name::Wave, emitter),
            _ => {}
        }
    }
    for drop in state.drops.iter().filter(|drop| drop.item.rarity != Rarity::Common) {
        effects.play(Name::Loot, Emitter::new(drop.position, theme.rarity(drop.item.rarity)));
    }
}

/// A lit fuse, the rubble over a burrow, and the streaks of a pull.
fn attacking(effects: &mut EffectPlayer, run: &Run, enemy: &Enemy) {
    let EnemyAction::Attacking { ref attack, stage, .. } = enemy.action else { return };
    let danger = effects.content.theme.colors.danger;
    let body = &enemy.body;
    match (run.rules.enemy(&enemy.kind).and_then(|kind| kind.threat(attack)), stage) {
        (Some(Threat::Blast { .. }), Stage::Windup) => effects
            .play(Name::Fuse, Emitter::new(body.position + vec2(0.0, 1.15 * body.size.y), danger)),
        (Some(Threat::Burrow { .. }), Stage::Active) => {
            effects.play(Name::Rubble, Emitter::new(body.position, danger))
        }
        (Some(Threat::Pull { .. }), Stage::Active) => {
            let caught = run.state.player.body.centre();
            effects
                .play(Name::DashTrail, Emitter::new(caught, danger).toward(body.centre() - caught));
        }
        _ => {}
    }
}

fn afflictions(effects: &mut EffectPlayer, body: &Body, statuses: &Statuses) {
    for affliction in statuses.iter() {
        let Some(name) = effects.content.theme.status_effect(affliction.status) else { continue };
        let emitter = Emitter::new(body.centre(), effects.content.theme.status(affliction.status));
        effects.play(name, emitter.scaled((body.size.x * body.size.y).sqrt().max(0.7)));
    }
}
