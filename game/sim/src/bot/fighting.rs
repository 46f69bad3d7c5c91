//! Choosing a target, hitting it, and getting out of the way.

use super::legs::safe_dash;
use super::senses::{Danger, Foe, Scene};
use super::{Bot, Style, View};
use crate::rules::gear::Gun;
use crate::*;

/// It dashes when a blow is this many steps away, and jumps a little sooner.
const DASH_LEAD: f32 = 5.0;
const JUMP_LEAD: f32 = 16.0;
/// This long into a room, its shots from afar must be missing, so it closes in.
const STALEMATE_TICKS: u32 = 150 * TICKS_PER_SECOND;

enum Evasion {
    Dash(f32),
    Jump,
    Run(f32),
}

impl Bot {
    pub(super) fn fight(&mut self, view: View) -> Buttons {
        let mut buttons = Buttons::default();
        let Some(scene) = self.senses.scene() else { return buttons };
        let evasion = scene.dangers.iter().find_map(|danger| evade(view, danger));
        if let Some(foe) = choose_target(view, scene, self.target) {
            self.target = Some(foe.uid);
            self.attack(view, &foe, &mut buttons);
        }
        match evasion.filter(|_| !self.legs.leaping()) {
            Some(Evasion::Dash(direction)) => {
                buttons.push(direction);
                buttons.dash = true;
            }
            Some(Evasion::Run(direction)) => {
                buttons.push(direction);
                buttons.strike = false;
            }
            Some(Evasion::Jump) => {
                self.legs.jump(view, 20);
                buttons.strike = false;
            }
            None => {}
        }
        buttons
    }

    fn attack(&mut self, view: View, foe: &Foe, buttons: &mut Buttons) {
        let player = &view.state.player;
        let rules = view.rules;
        let weapon = |slot| rules.weapons.get(&view.state.inventory.worn(slot)?.base);
        let reach =
            weapon(Slot::Blade).and_then(|it| it.blade.as_ref()).map_or(1.0, |blade| blade.reach);
        let gun = weapon(Slot::Gun).and_then(|it| it.gun.as_ref());
        let offset = foe.body.position - player.body.position;
        let toward = Facing::of(offset.x);
        let gap = offset.x.abs() - foe.body.size.x / 2.0;
        let shielded = foe.guarding && foe.body.facing != toward;
        let level = offset.y < player.body.size.y + 0.5 && offset.y + foe.body.size.y > -0.2;
        let can_cut = level && gap < reach;
        let can_shoot = !shielded && gun.is_some_and(|gun| lined_up(view, gun, &foe.body));
        let stands_off = !self.prefers_blade(view) && view.state.room.age < STALEMATE_TICKS;
        let keeps_distance =
            stands_off && can_shoot && gun.is_some_and(|gun| gap < comfortable_range(gun));
        // An enemy that follows is on its way here; leaping to meet it would only change places
        // with it.
        let apart = view.room.graph(rules).route(player.body.position, foe.body.position).is_some();
        let coming = foe.runs
            && apart
            && (!foe.body.grounded || (self.senses.patient && offset.length() < 7.0));
        let on_its_floor = !coming && self.legs.go_to(view, foe.body.position, buttons);
        if self.legs.leaping() {
            buttons.shoot = can_shoot && player.body.facing == toward;
            return;
        }
        if (can_cut && gap < reach * 0.7) || keeps_distance || coming {
            buttons.push(if player.body.facing == toward { 0.0 } else { toward.sign() });
        }
        if shielded && level && gap < 1.6 {
            buttons.push(toward.sign());
            buttons.dash = safe_dash(view, toward.sign());
            if !buttons.dash {
                self.legs.jump(view, 30);
            }
        } else if on_its_floor && offset.y > 0.9 && !can_shoot && !can_cut && gap < 4.0 {
            self.legs.jump(view, (offset.y * 6.0) as u32);
        }
        let facing_it = if buttons.steering() == 0.0 {
            player.body.facing
        } else {
            Facing::of(buttons.steering())
        } == toward;
        buttons.strike = can_cut
            && facing_it
            && !(keeps_distance && self.style == Style::Favours(Tag::Gun))
            && !buttons.dash;
        buttons.shoot = can_shoot && facing_it && !buttons.strike;
        let ready = |index: usize| {
            player.skills[index].as_ref().is_some_and(|skill| skill.remaining <= 0.0)
        };
        let worth_it = facing_it && offset.length() < 4.5;
        buttons.skill_one = worth_it && ready(0);
        buttons.skill_two = worth_it && ready(1);
        if self.style == Style::Favours(Tag::Dash)
            && level
            && gap < 2.5
            && player.dash_charges == player.max_dash_charges
        {
            buttons.dash = facing_it && safe_dash(view, toward.sign());
        }
    }

    fn prefers_blade(&self, view: View) -> bool {
        let level = |slot| {
            view.state.inventory.worn(slot).map_or(0, |item| item.level + item.affixes.len() as u32)
        };
        match self.style {
            Style::Favours(Tag::Melee | Tag::Dash) => true,
            Style::Favours(Tag::Gun | Tag::Projectile) => false,
            _ => level(Slot::Blade) >= level(Slot::Gun),
        }
    }
}

/// The nearest, with some loyalty to the present one; a boss's brood comes before the boss.
fn choose_target(view: View, scene: &Scene, present: Option<Uid>) -> Option<Foe> {
    let graph = view.room.graph(view.rules);
    let feet = view.state.player.body.position;
    let cost = |foe: &Foe| {
        let distance =
            graph.distance(feet, foe.body.position) + 0.5 * (foe.body.position.y - feet.y).abs();
        distance + 4.0 * f32::from(foe.boss) - 4.0 * f32::from(present == Some(foe.uid))
    };
    let living = scene.foes.iter().filter(|foe| view.state.enemy(foe.uid).is_some());
    living.map(|foe| (cost(foe), foe)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, foe)| *foe)
}

/// As far as most of a volley lands.
fn comfortable_range(gun: &Gun) -> f32 {
    (40.0 / gun.spread.max(gun.drift).max(1.0)).min(gun.range * 0.7)
}

fn lined_up(view: View, gun: &Gun, body: &Body) -> bool {
    let from = view.state.player.body.position + vec2(0.0, view.rules.player.muzzle[1]);
    let distance = (body.position.x - from.x).abs();
    let at = vec2(body.position.x, from.y - distance * gun.drift.to_radians());
    let slack = 0.1 + distance * gun.spread.to_radians() * 0.5;
    let in_height = at.y > body.position.y - slack && at.y < body.position.y + body.size.y + slack;
    distance < gun.range
        && in_height
        && view.room.line_of_sight(from, vec2(at.x, at.y.max(body.position.y + 0.1)))
}

fn evade(view: View, danger: &Danger) -> Option<Evasion> {
    let body = &view.state.player.body;
    let dash = |direction: f32| {
        [direction, -direction].into_iter().find(|way| safe_dash(view, *way)).map(Evasion::Dash)
    };
    match *danger {
        Danger::Rush { body: enemy, direction, reach, begins, lasts } => {
            let target = Rect::standing(
                body.position - vec2(0.0, enemy.size.y / 2.0),
                body.size + enemy.size,
            )
            .grown(0.2);
            let arrives = begins + lasts * target.sweep(enemy.centre(), direction * reach)? * 0.6;
            let toward = Facing::of(-direction.x).sign();
            match dash(toward) {
                Some(dash) => (arrives <= DASH_LEAD).then_some(dash),
                None if reach < 4.0 => Some(Evasion::Run(-toward)),
                None => (arrives <= JUMP_LEAD).then_some(Evasion::Jump),
            }
        }
        Danger::Shot { position, velocity, radius } => {
            let arrives = JUMP_LEAD
                * body
                    .rect()
                    .grown(radius + 0.1)
                    .sweep(position, velocity * (JUMP_LEAD * TICK_SECONDS))?;
            let flat = velocity.y.abs() < 0.4 * velocity.x.abs();
            match arrives <= DASH_LEAD {
                true => dash(Facing::of(-velocity.x).sign()),
                false if flat => Some(Evasion::Jump),
                false => Some(Evasion::Run(Facing::of(-velocity.x).sign())),
            }
        }
        Danger::Zone { area, begins } => {
            if !area.grown(0.35).overlaps(body.rect()) || begins > 50.0 {
                return None;
            }
            let away = Facing::of(body.position.x - area.centre().x).sign();
            let exit = vec2(area.centre().x + away * (area.size().x / 2.0 + 0.7), body.position.y);
            let away = if view.room.fits(exit, body.size) && view.room.floor_below(exit).is_some() {
                away
            } else {
                -away
            };
            let caught = begins <= DASH_LEAD && area.overlaps(body.rect());
            caught.then(|| dash(away)).flatten().or(Some(Evasion::Run(away)))
        }
    }
}
