//! Stats of one hit, dealt or taken.

use crate::prove::finding::{DRAWS, Finding};
use crate::prove::lab::{DUMMY_HP, Lab, TARGET};
use crate::prove::prediction::Prediction;
use crate::prove::source::Source;
use crate::stats::Blow;
use crate::*;

/// The damage of the source's blow, as its data gives it.
fn base(lab: &Lab) -> f32 {
    lab.source.weapon().map_or(lab.rules.combat.power, |(_, weapon)| weapon.damage)
}

fn plain_damage(lab: &mut Lab) -> f32 {
    lab.grant(Stat::CritChance, Operation::More, -100.0);
    lab.land_plainly(&lab.blow()).map_or(0.0, |hit| hit.amount)
}

pub fn damage(lab: &mut Lab, prediction: &Prediction) -> Finding {
    let expected = prediction.starting_from(base(lab), base(lab) / lab.rules.combat.power);
    let measure = format!("damage of a {}hit", lab.source.adjective());
    Finding::exact(measure, plain_damage(lab), expected * lab.scene.weakness(lab.rules))
}

pub fn damage_taken(lab: &mut Lab, prediction: &Prediction) -> Finding {
    let expected = prediction.starting_from(base(lab), f32::from(!lab.source.has(Tag::Lingering)));
    let measure = format!("damage of a {}hit taken", lab.source.adjective());
    Finding::exact(measure, plain_damage(lab), expected)
}

/// How many of [`DRAWS`] harmless blows bring an event that counts.
fn draw(lab: &mut Lab, counts: impl Fn(&Event) -> bool) -> usize {
    let blow = Blow { base: 0.0, ..lab.blow() };
    let once = |_| {
        lab.state.player.action = PlayerAction::Free;
        lab.land(blow.clone());
        lab.count(&counts)
    };
    (0..DRAWS).map(once).sum()
}

pub fn dodge(lab: &mut Lab, chance: f32) -> Finding {
    let evaded = draw(lab, |event| matches!(event, Event::Evaded { .. }));
    Finding::share("percent of attacks evaded", evaded, DRAWS as usize, chance)
}

pub fn crit_chance(lab: &mut Lab, chance: f32) -> Finding {
    let statuses = lab.scene.target.statuses.iter();
    let exposure: f32 = statuses.map(|status| lab.rules.status(*status).crit_chance).sum();
    let critical = draw(lab, |event| matches!(event, Event::Hit(hit) if hit.critical));
    Finding::share("percent of hits that are critical", critical, DRAWS as usize, chance + exposure)
}

pub fn crit_damage(lab: &mut Lab, percent: f32) -> Finding {
    lab.grant(Stat::CritChance, Operation::Flat, 100.0);
    let measured = lab.land(lab.blow()).map_or(0.0, |hit| hit.amount);
    let expected = base(lab) * percent / 100.0 * lab.scene.weakness(lab.rules);
    Finding::exact("damage of a critical hit", measured, expected)
}

pub fn grace(lab: &mut Lab, factor: f32) -> Finding {
    lab.source = Source::taken(lab.rules)[0];
    lab.land(Blow { base: 0.0, ..lab.blow() });
    lab.release();
    let steps = lab.steps_until(Buttons::default(), |lab| lab.state.player.invulnerable == 0);
    let expected = lab.rules.player.invulnerable_ticks as f32 * TICK_SECONDS * factor;
    Finding::seconds("seconds invulnerable after a hit", steps, expected)
}

/// Closes in on the most HP that a hit can leave and still kill.
pub fn execute(lab: &mut Lab, percent: f32) -> Finding {
    lab.grant(Stat::CritChance, Operation::More, -100.0);
    let hp = lab.scene.target.hp;
    let mut kills = 0.0;
    let mut spares = hp;
    for _ in 0..16 {
        let left = (kills + spares) / 2.0;
        let base = DUMMY_HP * (hp - left) / 100.0 / lab.scene.weakness(lab.rules);
        let killed = lab.land_plainly(&Blow { base, ..lab.blow() }).is_some_and(|hit| hit.killed);
        *(if killed { &mut kills } else { &mut spares }) = left;
    }
    Finding::exact("percent of HP under which a hit kills", kills, percent.min(hp)).within(0.01)
}

pub fn leech(lab: &mut Lab, percent: f32) -> Finding {
    let dealt = plain_damage(lab);
    let healed = lab.total(super::upkeep::healed);
    Finding::exact("HP leeched by a hit", healed, (dealt * percent / 100.0).min(lab.wounds()))
}

pub fn knockback(lab: &mut Lab, factor: f32) -> Finding {
    let kind = lab.dummy.as_ref().and_then(|dummy| lab.rules.enemy(&dummy.kind));
    lab.land(Blow { knockback: kind.map_or(1.0, |kind| kind.mass), ..lab.blow() });
    let speed = lab.state.enemy(TARGET).map_or(0.0, |target| target.body.velocity.x.abs());
    Finding::exact("knockback, m/s", speed, factor)
}

pub fn guard_break(lab: &mut Lab, percent: f32) -> Finding {
    let guard = lab.choose_dummy(|kind| kind.guard > 0.0).map_or(0.0, |kind| kind.guard);
    let blocked = guard / 100.0 * (1.0 - percent / 100.0);
    let expected = base(lab) * (1.0 - blocked).max(0.0) * lab.scene.weakness(lab.rules);
    Finding::exact("damage through a shield", plain_damage(lab), expected)
}
