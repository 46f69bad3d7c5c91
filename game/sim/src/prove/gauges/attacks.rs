//! Stats of weapons and projectiles.

use crate::prove::finding::{Finding, Ruler};
use crate::prove::lab::{DUMMY_SIZE, HOME, Lab, TARGET, minion, prop};
use crate::prove::occasions::button;
use crate::prove::source::Means;
use crate::rules::gear::Gun;
use crate::rules::vocabulary::Occasion;
use crate::*;

/// Where projectiles are let go, clear of the floor.
const ALOFT: Vec2 = vec2(HOME.x, HOME.y + 3.0);
const SPEED: f32 = 12.0;
/// More dummies than any count allows a projectile to hit.
const ROW: u32 = 15;

fn gun<'a>(lab: &Lab<'a>) -> &'a Gun {
    let gun = lab.source.weapon().and_then(|(_, weapon)| weapon.gun.as_ref());
    gun.expect("a stat of the gun has only guns as its sources")
}

fn degrees(direction: Vec2) -> f32 {
    libm::atan2f(direction.y, direction.x).to_degrees()
}

pub fn speed(lab: &mut Lab, factor: f32) -> Finding {
    match lab.source.means {
        Means::Minion(kind) => minion_speed(lab, kind, factor),
        Means::Blade(_, weapon) => {
            lab.press(button(|it| &mut it.strike));
            let steps = match lab.state.player.action {
                PlayerAction::Striking { timer, .. } => timer.length,
                _ => 0.0,
            };
            let seconds = weapon.blade.as_ref().map_or(0.0, |blade| blade.combo[0].seconds);
            Finding::exact("seconds in a swing", steps * TICK_SECONDS, seconds / factor)
        }
        _ => {
            const SHOTS: usize = 40;
            let mut shots = 0;
            let steps = lab.steps_until(button(|it| &mut it.shoot), |lab| {
                shots += lab.count(|event| matches!(event, Event::Fired { by: Uid::PLAYER, .. }));
                shots > SHOTS
            });
            let rate = SHOTS as f32 / ((steps - 1) as f32 * TICK_SECONDS);
            let expected = gun(lab).shots_per_second * factor;
            Finding::exact("shots a second", rate, expected).within(2.0 * expected / steps as f32)
        }
    }
}

fn minion_speed(lab: &mut Lab, kind: &Id, factor: f32) -> Finding {
    let attacks_after = |steps: &u32| {
        lab.step_with(Buttons::default(), |world| {
            let beside = world.state.enemy(TARGET).map_or(HOME, |target| target.body.position);
            world.state.minions = vec![Minion { since_attack: steps - 1, ..minion(kind, beside) }];
        });
        lab.state.minions.iter().any(|minion| minion.since_attack == 0)
    };
    let steps = (1..30_000).find(attacks_after).unwrap_or(0);
    let expected = 1.0 / (lab.rules.minions[kind].attacks_per_second * factor);
    Finding::seconds("seconds between a minion's attacks", steps, expected)
}

/// One shot, with nothing in its way.
fn shoot(lab: &mut Lab) {
    lab.state.player.controls.gun_cooldown = 0.0;
    lab.step_with(button(|it| &mut it.shoot), |world| world.state.enemies.clear());
}

pub fn projectiles(lab: &mut Lab, extra: f32) -> Finding {
    shoot(lab);
    let expected = f32::from(gun(lab).projectiles) + extra;
    Finding::count("projectiles in a shot", lab.state.projectiles.len(), expected)
}

/// The lowest and the highest angle of many shots.
fn pattern(lab: &mut Lab) -> (f32, f32) {
    let mut angles = Vec::new();
    for _ in 0..600 {
        shoot(lab);
        angles.extend(lab.state.projectiles.iter().map(|shot| degrees(shot.velocity)));
    }
    angles
        .iter()
        .fold((f32::MAX, f32::MIN), |(low, high), angle| (low.min(*angle), high.max(*angle)))
}

pub fn spread(lab: &mut Lab, factor: f32) -> Finding {
    let (low, high) = pattern(lab);
    let expected = gun(lab).spread * factor;
    Finding::exact("degrees of spread", (high - low) / 2.0, expected).within(0.02 * expected + 1e-3)
}

pub fn drift(lab: &mut Lab, factor: f32) -> Finding {
    let (low, high) = pattern(lab);
    Finding::exact("degrees of drift", -(high + low) / 2.0, gun(lab).drift * factor)
        .within(0.02 * gun(lab).spread + 1e-3)
}

pub fn range(lab: &mut Lab, factor: f32) -> Finding {
    const CRAWL: f32 = 0.02;
    shoot(lab);
    lab.release();
    lab.state.projectiles.truncate(1);
    let mut flown = 0.0;
    // It is turned upward, where nothing stops it, and slowed, so that its last step is short.
    for shot in &mut lab.state.projectiles {
        flown = shot.velocity.length() * TICK_SECONDS;
        shot.velocity = vec2(0.0, CRAWL / TICK_SECONDS);
    }
    let steps = lab.steps_until(Buttons::default(), |lab| lab.state.projectiles.is_empty());
    Finding::exact("range of a shot", flown + steps as f32 * CRAWL, gun(lab).range * factor)
        .within(2.0 * CRAWL)
}

/// Lets a projectile of the source go to the right, among dummies with their middles at `places`.
fn launch(lab: &mut Lab, places: impl IntoIterator<Item = Vec2>) {
    let feet = ALOFT - vec2(0.0, DUMMY_SIZE.y / 2.0);
    lab.props = places.into_iter().map(|place| feet + place).collect();
    let blow = lab.blow();
    lab.step_with(Buttons::default(), |world| {
        world.state.enemies.clear();
        world.state.minions.clear();
        world.launch(ProjectileKind::Bullet, ALOFT, vec2(SPEED, 0.0), 30.0, blow);
    });
    lab.release();
}

fn hits_in_flight(lab: &mut Lab) -> usize {
    let mut hits = 0;
    lab.steps_until(Buttons::default(), |lab| {
        hits += lab.hits().count();
        lab.state.projectiles.is_empty()
    });
    hits
}

pub fn pierce(lab: &mut Lab, count: f32) -> Finding {
    launch(lab, (1..=ROW).map(|index| vec2(index as f32, 0.0)));
    Finding::count("enemies hit in a row", hits_in_flight(lab), 1.0 + count)
}

pub fn chain(lab: &mut Lab, count: f32) -> Finding {
    launch(lab, (0..ROW).map(|index| vec2(1.0, index as f32 * 2.5)));
    Finding::count("enemies hit, one above another", hits_in_flight(lab), 1.0 + count)
}

pub fn split(lab: &mut Lab, count: f32) -> Finding {
    launch(lab, [vec2(1.0, 0.0)]);
    lab.steps_until(Buttons::default(), |lab| lab.hits().count() > 0);
    Finding::count("fragments from a hit", lab.state.projectiles.len(), count)
}

pub fn ricochet(lab: &mut Lab, count: f32) -> Finding {
    launch(lab, []);
    let mut bounces = 0;
    lab.steps_until(Buttons::default(), |lab| {
        bounces += lab.count(|event| matches!(event, Event::Impact { bounced: true, .. }));
        lab.state.projectiles.iter_mut().for_each(|shot| shot.velocity = vec2(0.0, -SPEED));
        lab.state.projectiles.is_empty()
    });
    Finding::count("bounces", bounces, count)
}

pub fn homing(lab: &mut Lab, rate: f32) -> Finding {
    launch(lab, [vec2(0.0, 4.0)]);
    let turn = lab.state.projectiles.first().map_or(0.0, |shot| degrees(shot.velocity));
    let expected = rate.min(90.0 / TICK_SECONDS);
    Finding::exact("degrees turned in a second", turn / TICK_SECONDS, expected)
}

pub fn projectile_speed(lab: &mut Lab, factor: f32) -> Finding {
    launch(lab, []);
    let flown = lab.state.projectiles.first().map_or(0.0, |shot| shot.position.distance(ALOFT));
    Finding::exact("speed of a 12 m/s projectile", flown / TICK_SECONDS, SPEED * factor)
}

pub fn reach(lab: &mut Lab, factor: f32) -> Finding {
    let blade = lab.source.weapon().and_then(|(_, weapon)| weapon.blade.as_ref());
    let ruler = Ruler::about(blade.map_or(0.0, |blade| blade.reach) * factor);
    lab.props = ruler.marks.map(|mark| HOME + vec2(mark + DUMMY_SIZE.x / 2.0, 0.0)).into();
    lab.bring_about(Occasion::Swing);
    ruler.read("reach of the blade", |mark| lab.hits().any(|hit| hit.target == prop(mark)))
}
