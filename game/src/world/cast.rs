//! Everyone in the room: which clip each plays, how each flashes, and what is left of the dead.

use std::collections::BTreeMap;

use circuitmind_sim::{
    Enemy, EnemyAction, Event, Minion, Moveset, PlayerAction, Slot, Stage, Status, Threat, Uid,
    Vec2, Weight, vec2,
};
use ferrite::Color;
use ferrite::scene::{Light, Scene};
use glam::{Quat, Vec3};

use super::actor::{Actor, Clip, Place, yaw};
use super::arms::moveset;
use super::echoes::Echoes;
use super::frame::deepened;
use super::robot::Robot;
use super::{Moment, floor_under, in_lane};
use crate::content::{Content, Theme};
use crate::run::Run;
use crate::stage::lamp;

const FLASH_SECONDS: f32 = 0.1;
/// Hit-stop holds the first frame of a flash, so the paint and the pose must show through it.
const STRONGEST_FLASH: f32 = 0.1;
const SQUASH_SECONDS: f32 = 0.16;
/// Radians a second: it swings across on nearly every frame.
const SHUDDER_RATE: f32 = 150.0;
const LANDING_SECONDS: f32 = 0.2;
/// The gun stays level for this long after a shot, and is lowered over the last quarter of it.
const AIMING_SECONDS: f32 = 0.8;
const WRECK_SECONDS: f32 = 3.0;
const WRECK_GRAVITY: f32 = 24.0;
/// Red is as dark as the floors, to an eye that does not see its hue.
const BRIGHTENING: f32 = 1.5;
/// The share of a burrow that is spent sinking.
const DIVE: f32 = 0.15;
const ELITE_SCALE: f32 = 1.15;
/// A boss is so big that it would outshine the robot.
const BOSS_BRIGHTENING: f32 = 1.1;
/// Metres nearer the camera that a boss or a jumping robot is drawn, to be clear of platforms.
const CLEARANCE: f32 = 0.8;

struct Wreck {
    actor: Actor,
    place: Place,
    since: f32,
}

/// How an enemy or a minion looks in one frame.
struct Appearance {
    clip: Clip,
    place: Place,
    flash: Color,
}

pub struct Cast {
    robot: Robot,
    echoes: Echoes,
    /// Enemies and minions.
    actors: BTreeMap<Uid, Actor>,
    wrecks: Vec<Wreck>,
    landed: f32,
    hurt: f32,
    /// Where the robot was last drawn.
    robot_feet: Vec3,
}

impl Cast {
    pub fn new(content: &Content, scene: &mut Scene) -> Self {
        let never = f32::NEG_INFINITY;
        Self {
            robot: Robot::new(content, scene),
            echoes: Echoes::default(),
            actors: BTreeMap::new(),
            wrecks: Vec::new(),
            landed: never,
            hurt: never,
            robot_feet: Vec3::ZERO,
        }
    }

    pub fn leave(self, scene: &mut Scene) {
        self.robot.leave(scene);
        self.echoes.leave(scene);
        let wrecks = self.wrecks.into_iter().map(|wreck| wreck.actor);
        for actor in self.actors.into_values().chain(wrecks) {
            actor.leave(scene);
        }
    }

    /// The end of the player's gun.
    pub fn muzzle(&self, run: &Run) -> Vec2 {
        let body = &run.state.player.body;
        let offset = Quat::from_rotation_y(yaw(body.facing)) * self.robot.muzzle;
        body.position + vec2(offset.x, offset.y)
    }

    pub fn hear(&mut self, event: &Event, content: &Content, scene: &mut Scene, now: f32) {
        match *event {
            Event::Landed { .. } => self.landed = now,
            Event::Hit(ref hit) if hit.target == Uid::PLAYER && hit.weight != Weight::Tick => {
                self.hurt = now
            }
            Event::Killed { uid, ref kind, position, facing, .. } => {
                let actor = self.actors.remove(&uid).unwrap_or_else(|| {
                    Actor::new(scene, content.figures.figure(&content.assets, kind))
                });
                self.wrecks.push(Wreck {
                    actor,
                    place: Place::new(in_lane(position), facing),
                    since: now,
                });
            }
            _ => {}
        }
    }

    /// A lamp before the robot, and one behind each shoulder for a rim.
    pub fn robot_lights(&self, theme: &Theme) -> [Light; 3] {
        let at = |x, y, z| self.robot_feet + Vec3::new(x, y, z);
        let rim = |side| lamp(at(side, 1.7, -0.6), theme.colors.health, 1.8, 1.9);
        [lamp(at(0.0, 1.5, 1.9), theme.colors.health, 5.0, 4.0), rim(-0.9), rim(0.9)]
    }

    /// `eye` is where the camera is.
    pub fn pose(
        &mut self,
        content: &Content,
        scene: &mut Scene,
        run: &Run,
        moment: Moment,
        eye: Vec3,
    ) {
        let state = &run.state;
        self.pose_player(scene, run, content, moment, eye);
        self.robot.arm(content, scene, &state.inventory);
        if let PlayerAction::Dashing(_) = state.player.action {
            self.echoes.follow(scene, self.robot.actor.object);
        }
        self.echoes.fade(scene, content.theme.colors.accent);

        let mut absent = std::mem::take(&mut self.actors);
        let shudder = (scene.time() * SHUDDER_RATE).sin();
        let mut show = |uid: Uid, kind: &str, is_boss: bool, Appearance { clip, place, flash }| {
            let mut actor = absent.remove(&uid).unwrap_or_else(|| {
                Actor::new(scene, content.figures.figure(&content.assets, kind))
            });
            let place = place.nearer(eye, CLEARANCE * f32::from(is_boss));
            let object = actor.perform(scene, clip, place, moment.seconds);
            object.flash = flash;
            object.tint = actor.tint * if is_boss { BOSS_BRIGHTENING } else { BRIGHTENING };
            self.actors.insert(uid, actor);
        };
        for enemy in &state.enemies {
            let appearance = enemy_appearance(enemy, run, content, moment, shudder);
            show(enemy.uid, &enemy.kind, enemy.boss, appearance);
        }
        for minion in &state.minions {
            show(minion.uid, &minion.kind, false, minion_appearance(minion, moment));
        }
        for actor in absent.into_values() {
            actor.leave(scene);
        }
        self.pose_wrecks(content, scene, run, moment.seconds);
    }

    fn pose_player(
        &mut self,
        scene: &mut Scene,
        run: &Run,
        content: &Content,
        moment: Moment,
        eye: Vec3,
    ) {
        let player = &run.state.player;
        let body = &player.body;
        let model = &scene.objects[self.robot.actor.object].model;
        let now = moment.seconds;
        let Content { theme, comfort, .. } = content;
        let clip = match (player.action, Clip::of_motion(body)) {
            (PlayerAction::Dead, _) => Clip::Once("death"),
            (PlayerAction::Staggered(_), _) => Clip::Once("hurt"),
            (PlayerAction::Dashing(timer), _) => Clip::At("dash", timer.fraction()),
            (PlayerAction::Striking { combo, timer }, _) => {
                let share = timer.fraction();
                let cut = Clip::At(["attack-1", "attack-2", "attack-3"][combo % 3], share);
                match moveset(run, Slot::Blade) {
                    Some(Moveset::Hammer) => {
                        Clip::At(["hammer-1", "hammer-2"][combo % 2], share).or(cut, model)
                    }
                    Some(Moveset::Parry) => Clip::At("parry", share).or(cut, model),
                    _ => cut,
                }
            }
            (PlayerAction::Plunging, _) => {
                Clip::Once("plunge").or(Clip::At("attack-3", 0.3), model)
            }
            (_, Clip::Looped("idle" | "run", _)) if !body.grounded => Clip::Once("jump"),
            (_, Clip::Looped("idle", _)) if now < self.landed + LANDING_SECONDS => {
                Clip::Once("land")
            }
            (_, motion) => motion,
        };
        let place = Place::new(in_lane(moment.feet(body)), body.facing);
        let place = place.nearer(eye, robot_clearance(run, place.feet));
        self.robot_feet = place.feet;
        let place = place.struck((1.0 - (now - self.hurt) / SQUASH_SECONDS).clamp(0.0, 1.0), 0.0);
        let object = self.robot.actor.perform(scene, clip, place, now);

        let since_shot = moment.age(player.since_shot as f32 + 1.0);
        if let (PlayerAction::Free, Some(pose)) = (player.action, &mut object.pose) {
            let aiming = (4.0 * (1.0 - since_shot / AIMING_SECONDS)).clamp(0.0, 1.0);
            pose.blend(&object.model, "shoot", since_shot, aiming);
            if player.arms.charge > 0.0 {
                pose.blend(&object.model, "shoot", 0.0, 1.0);
                pose.blend(&object.model, "charge", now % 0.4, player.arms.charge);
            } else if moveset(run, Slot::Gun) == Some(Moveset::Beam) {
                // A beam has no kick.
                pose.blend(&object.model, "shoot", 0.0, aiming);
            }
        }
        // A tint keeps the visor black and the shading whole, which a flash would wash out.
        object.tint = match player.action {
            _ if comfort.flashes && now < self.hurt + FLASH_SECONDS => {
                deepened(theme.colors.danger)
            }
            PlayerAction::Dead | PlayerAction::Dashing(_) => Color::WHITE,
            _ if player.invulnerable > 0 => {
                Color::WHITE * (1.0 + 0.5 * f32::from(comfort.flicker) * (now * 30.0).sin())
            }
            _ => Color::WHITE,
        } * BRIGHTENING;
        object.flash = match player.action {
            PlayerAction::Dashing(_) => (theme.colors.accent * 1.5).with_alpha(0.3),
            _ => Color::TRANSPARENT,
        };
    }

    /// A wreck falls to the floor, lies there and shrinks away.
    fn pose_wrecks(&mut self, content: &Content, scene: &mut Scene, run: &Run, now: f32) {
        for wreck in self.wrecks.extract_if(.., |wreck| now > wreck.since + WRECK_SECONDS) {
            wreck.actor.leave(scene);
        }
        for Wreck { actor, place, since } in &mut self.wrecks {
            let age = (now - *since).max(0.0);
            let floor =
                floor_under(run.state.layout(&run.rules), place.feet).unwrap_or(f32::NEG_INFINITY);
            let feet =
                place.feet.with_y((place.feet.y - WRECK_GRAVITY * age * age / 2.0).max(floor));
            let scale = Vec3::splat((3.0 * (WRECK_SECONDS - age)).min(1.0));
            let clip = Clip::At("death", (age / 0.9).min(1.0));
            let object = actor.perform(scene, clip, Place { feet, scale, ..*place }, now);
            object.flash = hit_flash(age, content);
            object.tint = actor.tint * (1.0 - 1.5 * age).max(0.3);
        }
    }
}

/// Metres toward the camera that keep the robot before platforms and before any boss.
fn robot_clearance(run: &Run, feet: Vec3) -> f32 {
    let floor = floor_under(run.state.layout(&run.rules), feet);
    let aloft = floor.map_or(CLEARANCE, |floor| (feet.y - floor).clamp(0.0, CLEARANCE));
    let before = |boss: &Enemy| {
        let girth = boss.body.size.x / 2.0;
        let gap = (boss.body.position.x - feet.x).abs() - girth;
        (CLEARANCE + girth + 0.5) * ((2.0 - gap) / 1.2).clamp(0.0, 1.0)
    };
    run.state.enemies.iter().filter(|enemy| enemy.boss).map(before).fold(aloft, f32::max)
}

fn hit_flash(age: f32, content: &Content) -> Color {
    let age = if content.comfort.flashes { age } else { FLASH_SECONDS };
    // It falls away steeply: a half-faded flash looks like a ghost.
    let left = (1.0 - age / FLASH_SECONDS).clamp(0.0, 1.0);
    Color::WHITE.with_alpha(STRONGEST_FLASH * left.powi(4))
}

/// `shudder` swings from -1 to 1 on a clock that hit-stop does not hold.
fn enemy_appearance(
    enemy: &Enemy,
    run: &Run,
    content: &Content,
    moment: Moment,
    shudder: f32,
) -> Appearance {
    let theme = &content.theme;
    let mut place = Place::new(in_lane(moment.feet(&enemy.body)), enemy.body.facing);
    place.scale *= if enemy.elite.is_empty() { 1.0 } else { ELITE_SCALE };
    let struck = (1.0 - moment.age(enemy.since_hit as f32) / SQUASH_SECONDS).max(0.0);
    place = place.struck(struck * if enemy.boss { 0.3 } else { 1.0 }, shudder);
    let warning = |share: f32| (theme.colors.danger * 2.5).with_alpha(share);
    let chill = theme
        .status(Status::CHILLED)
        .with_alpha(0.3 * f32::from(enemy.statuses.has(Status::CHILLED)));
    let kind = run.rules.enemy(&enemy.kind);
    let is_mirror = kind.is_some_and(|kind| kind.reflects);
    let (clip, glow) = match enemy.action {
        EnemyAction::Spawning(timer) => {
            place = place.materialised(timer.fraction());
            (Clip::Looped("idle", 1.0), warning(1.0 - timer.fraction().powi(3)))
        }
        _ if enemy.statuses.has(Status::STUNNED) => {
            (Clip::At("hurt", if is_mirror { 1.0 } else { 0.3 }), chill)
        }
        EnemyAction::Staggered(_) => (Clip::Once("hurt"), chill),
        EnemyAction::Attacking { ref attack, stage: Stage::Windup, timer } => {
            let share = timer.fraction();
            // Others keep their paint, and `warnings.rs` lights them from behind.
            let mut glow = 0.0;
            if let Some(Threat::Blast { .. }) = kind.and_then(|kind| kind.threat(attack)) {
                // It swells, and blinks ever faster.
                place.scale *= 1.0 + 0.3 * share * share;
                let blink = (40.0 * share * share).sin() * f32::from(content.comfort.flicker);
                glow = share * (0.35 + 0.3 * blink);
            }
            (Clip::At("windup", share), warning(glow))
        }
        EnemyAction::Attacking { timer, .. } => match enemy.pounce {
            Some(pounce) if pounce.underground => {
                let sunk = (timer.fraction() / DIVE).min(1.0);
                place.feet.y -= sunk * enemy.body.size.y;
                place.scale *= 1.0 - sunk.powi(3);
                (Clip::At("windup", 1.0), chill)
            }
            Some(_) if timer.fraction() < 0.5 => (Clip::Once("jump"), chill),
            Some(_) => (Clip::Looped("fall", 1.0), chill),
            None => (Clip::Once("attack"), chill),
        },
        // That clip ends with the glass lowered.
        _ if is_mirror && !enemy.guarding => (Clip::At("hurt", 1.0), chill),
        _ => (Clip::of_motion(&enemy.body), chill),
    };
    // A boss is hit so often that a full flash would hide it.
    let flash = hit_flash(moment.age(enemy.since_hit as f32), content);
    let flash = flash.with_alpha(flash.0.w * if enemy.boss { 0.25 } else { 1.0 });
    Appearance { clip, place, flash: if flash.0.w > 0.0 { flash } else { glow } }
}

fn minion_appearance(minion: &Minion, moment: Moment) -> Appearance {
    const ATTACK_STEPS: f32 = 20.0;
    const FADE_STEPS: f32 = 15.0;
    let attack = minion.since_attack as f32 / ATTACK_STEPS;
    let clip =
        if attack < 1.0 { Clip::At("attack", attack) } else { Clip::of_motion(&minion.body) };
    let presence = minion.life.elapsed.min(minion.life.remaining()) / FADE_STEPS;
    let place = Place::new(in_lane(moment.feet(&minion.body)), minion.body.facing);
    Appearance { clip, place: place.materialised(presence), flash: Color::TRANSPARENT }
}
