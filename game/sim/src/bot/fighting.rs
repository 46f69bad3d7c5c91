//! Choosing a target and hitting it, with an eye on the room's objective.

use super::appraisal::blade_is_better;
use super::dodging::evade;
use super::legs::safe_dash;
use super::senses::{Foe, Scene};
use super::{Bot, Style, View};
use crate::rules::gear::{Gun, GunAction};
use crate::*;

/// This long into a room, its shots from afar must be missing, so it closes in.
const STALEMATE_TICKS: u32 = 150 * TICKS_PER_SECOND;

impl Bot {
    pub(super) fn fight(&mut self, view: View) -> Buttons {
        let mut buttons = Buttons::default();
        let Some(scene) = self.senses.scene() else { return buttons };
        let evasion = scene.dangers.iter().find_map(|danger| evade(view, danger));
        let foe = choose_target(view, scene, self.target);
        self.target = foe.map(|foe| foe.uid);
        match (post(view, foe.as_ref()), foe) {
            (Some(post), foe) => self.keep_to(view, post, foe, &mut buttons),
            (None, Some(foe)) => self.attack(view, &foe, &mut buttons),
            (None, None) => {}
        }
        if let Some(evasion) = evasion.filter(|_| !self.legs.leaping()) {
            self.carry_out(view, evasion, &mut buttons);
        }
        // A charge that is let go early is wasted.
        buttons.shoot |= view.state.player.arms.charge > 0.0;
        buttons
    }

    /// Heads for a place, and shoots what it can from there or on the way.
    fn keep_to(&mut self, view: View, post: Vec2, foe: Option<Foe>, buttons: &mut Buttons) {
        let body = &view.state.player.body;
        let arrived = body.position.distance(post) < 1.0;
        if !arrived {
            self.legs.go_to(view, post, buttons);
        }
        let Some(foe) = foe else { return };
        let toward = Facing::of(foe.body.position.x - body.position.x);
        if arrived && body.facing != toward {
            buttons.push(toward.sign());
        }
        let aimed = gun(view).is_some_and(|gun| lined_up(view, gun, &foe.body));
        buttons.shoot = aimed && body.facing == toward;
    }

    fn attack(&mut self, view: View, foe: &Foe, buttons: &mut Buttons) {
        let player = &view.state.player;
        let rules = view.rules;
        let weapon = |slot| rules.weapons.get(&view.state.inventory.worn(slot)?.base);
        let blade = weapon(Slot::Blade).and_then(|it| it.blade.as_ref());
        let reach = blade.map_or(1.0, |blade| blade.reach);
        let gun = gun(view);
        let offset = foe.body.position - player.body.position;
        let toward = Facing::of(offset.x);
        let gap = offset.x.abs() - foe.body.size.x / 2.0;
        let shielded = foe.guarding && foe.body.facing != toward;
        let level = offset.y < player.body.size.y + 0.5 && offset.y + foe.body.size.y > -0.2;
        // From the air, a hammer goes straight down.
        let dives = !player.body.grounded && blade.is_some_and(|blade| blade.plunge.is_some());
        let can_cut = level && gap < reach && (!dives || foe.body.grounded);
        let blocked = |gun: &Gun| shielded && !matches!(gun.action, Some(GunAction::Lob { .. }));
        let can_shoot = gun.is_some_and(|gun| !blocked(gun) && lined_up(view, gun, &foe.body));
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
        if shielded && !can_shoot && level && gap < 1.6 {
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
        buttons.strike =
            can_cut && facing_it && (!keeps_distance || player.arms.overheated) && !buttons.dash;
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

    fn prefers_blade(&mut self, view: View) -> bool {
        match self.style {
            Style::Favours(Tag::Melee | Tag::Dash) => true,
            Style::Favours(Tag::Gun | Tag::Projectile) => false,
            _ => *self.wields_blade.get_or_insert_with(|| blade_is_better(view)),
        }
    }
}

fn gun<'a>(view: View<'a>) -> Option<&'a Gun> {
    view.rules.weapons.get(&view.state.inventory.worn(Slot::Gun)?.base)?.gun.as_ref()
}

/// Where the objective wants the player, unless this enemy has to be dealt with first.
fn post(view: View, foe: Option<&Foe>) -> Option<Vec2> {
    let point = view.room.pedestal;
    match view.state.goal()? {
        Goal::Escape { .. } => view.room.doors.first().copied(),
        Goal::Hold { radius } => {
            let intrudes = |foe: &Foe| foe.body.position.distance(point) < radius + 2.0;
            (!foe.is_some_and(intrudes)).then_some(point)
        }
        Goal::Hunt { .. } | Goal::Vault => None,
    }
}

/// The nearest, with some loyalty to the present one; a boss's brood comes before the boss.
fn choose_target(view: View, scene: &Scene, present: Option<Uid>) -> Option<Foe> {
    let graph = view.room.graph(view.rules);
    let feet = view.state.player.body.position;
    let cost = |foe: &Foe| {
        let distance =
            graph.distance(feet, foe.body.position) + 0.5 * (foe.body.position.y - feet.y).abs();
        let hunted = view.state.goal() == Some(Goal::Hunt { quarry: Some(foe.uid) });
        distance - 12.0 * f32::from(hunted) + 4.0 * f32::from(foe.boss)
            - 4.0 * f32::from(present == Some(foe.uid))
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
    let (sag, width) = match gun.action {
        Some(GunAction::Lob { gravity, radius }) => {
            (gravity / 2.0 * (distance / gun.speed) * (distance / gun.speed), radius / 2.0)
        }
        Some(GunAction::Return { radius }) => (0.0, radius),
        _ => (0.0, 0.1),
    };
    let at = vec2(body.position.x, from.y - distance * gun.drift.to_radians() - sag);
    let slack = width + distance * gun.spread.to_radians() * 0.5;
    let in_height = at.y > body.position.y - slack && at.y < body.position.y + body.size.y + slack;
    distance < gun.range
        && in_height
        && view.room.line_of_sight(from, vec2(at.x, at.y.max(body.position.y + 0.1)))
}

/// `None` unless a boss is there.
pub(super) fn stand_and_shoot(view: View) -> Option<Buttons> {
    let boss = view.state.boss().filter(|_| view.room.kind == RoomKind::Boss)?;
    let body = &view.state.player.body;
    let toward = Facing::of(boss.body.position.x - body.position.x);
    let mut buttons = Buttons { shoot: true, ..Buttons::default() };
    buttons.push(if body.facing == toward { 0.0 } else { toward.sign() });
    Some(buttons)
}
