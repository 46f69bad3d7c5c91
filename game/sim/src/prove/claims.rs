//! What each kind of rule promises, as something that can be measured.

use super::gauge::{Fold, Gauge};
use super::staging::damage;
use super::trial::{Trial, chill_the_player, hang_a_shot};
use crate::rules::vocabulary::*;
use crate::*;

pub(super) struct Claim<'a> {
    pub trial: Trial<'a>,
    pub gauge: Gauge,
    pub should_rise: bool,
}

/// The claims of every rule but the amplifiers.
pub(super) fn of<'a>(
    rules: &'a Rules,
    name: &Id,
    grants: Grants,
    strength: Strength,
) -> Vec<Claim<'a>> {
    let modifiers = grants
        .modifiers
        .iter()
        .map(|modifier| of_modifier(rules, Trial::new(rules), modifier, strength));
    let triggers =
        grants.triggers.iter().flat_map(|trigger| of_trigger(rules, name, trigger, strength));
    let skill = grants.skill.into_iter().flat_map(|skill| {
        let mut trial = Trial::new(rules);
        trial.routine.skill = true;
        of_effect(rules, trial, name, &skill.effect, strength)
    });
    modifiers
        .chain(grants.imbues.iter().map(|imbue| of_imbue(rules, *imbue)))
        .chain(triggers)
        .chain(skill)
        .collect()
}

/// Whatever has a trigger also promises to show its name when that fires.
pub(super) fn of_showing<'a>(
    rules: &'a Rules,
    name: &Id,
    grants: Grants,
    strength: Strength,
) -> Option<Claim<'a>> {
    let trial = of_trigger(rules, name, grants.triggers.first()?, strength).swap_remove(0).trial;
    let own = name.clone();
    let gauge = Gauge::count(
        "times shown",
        move |it| matches!(it, Event::Triggered { name, .. } if *name == own),
    );
    Some(Claim { trial, gauge, should_rise: true })
}

fn of_trigger<'a>(
    rules: &'a Rules,
    name: &Id,
    trigger: &Trigger,
    strength: Strength,
) -> Vec<Claim<'a>> {
    let mut trial = Trial::new(rules);
    trial.require(rules, &trigger.when);
    trial.bring_about(rules, trigger.on, trigger.tags);
    of_effect(rules, trial, name, &trigger.effect, strength)
}

fn of_imbue(rules: &Rules, imbue: Imbue) -> Claim<'_> {
    let mut trial = Trial::new(rules);
    trial.hold_gun(rules, |weapon| weapon.element != imbue.add);
    let tags = trial.deal(rules, imbue.hits).with(imbue.add);
    Claim {
        trial,
        gauge: Gauge::hits("{}hits", Fold::Total, tags, |_| Some(1.0)),
        should_rise: true,
    }
}

fn of_effect<'a>(
    rules: &'a Rules,
    mut trial: Trial<'a>,
    name: &Id,
    effect: &Effect,
    strength: Strength,
) -> Vec<Claim<'a>> {
    let mut claims = Vec::new();
    let gauge = match effect {
        Effect::Buff { modifier, .. } => {
            return vec![of_modifier(rules, trial, modifier, strength)];
        }
        Effect::Heal(_) => Gauge::healing(),
        Effect::Barrier(_) => Gauge::events("barrier gained", Fold::Total, |event| match event {
            Event::BarrierGained { amount } => Some(*amount),
            _ => None,
        }),
        Effect::LoseHp(_) => {
            Gauge::state("HP lost", Fold::Most, |state| state.summary.damage_taken)
        }
        Effect::Scrap(_) => Gauge::scrap(),
        Effect::Recharge(_) => {
            trial.use_skills();
            Gauge::skill_uses()
        }
        Effect::Phase(_) => {
            Gauge::seconds("seconds invulnerable", |state| (state.player.invulnerable > 0).into())
        }
        Effect::RefillDash => {
            trial.routine.dash = true;
            Gauge::dashes("dashes")
        }
        Effect::Cleanse => {
            trial.upkeep.push(chill_the_player);
            Gauge::seconds("seconds under a status", |state| state.player.statuses.iter().count())
        }
        Effect::Deflect { .. } => {
            trial.upkeep.push(hang_a_shot);
            Gauge::count("enemy shots destroyed", |it| {
                matches!(it, Event::Impact { team: Team::Enemy, bounced: true, .. })
            })
        }
        Effect::Pull { .. } => Gauge::state("fastest pull on an enemy, m/s", Fold::Most, |state| {
            state.enemies.iter().map(|enemy| -enemy.body.velocity.x).fold(0.0, f32::max)
        }),
        Effect::Inflict { status, .. } => Gauge::status(*status),
        Effect::Summon { minion, .. } => {
            let kind = minion.get_ref().clone();
            let label = format!("damage by {} minions", rules.minions[&kind].name);
            let name = rules.minions[&kind].name.clone();
            Gauge::hits(&label, Fold::Total, Tags::of([Tag::Minion]), move |hit| {
                (hit.receipt.source == name).then_some(hit.amount)
            })
        }
        Effect::Damage(effect) => {
            let inflicting = |status| Claim {
                trial: trial.clone(),
                gauge: Gauge::status(status),
                should_rise: true,
            };
            claims.extend(effect.inflict.map(inflicting));
            let label = format!("{{}}damage by {name}");
            let name = name.clone();
            let tags = effect.shape.tags().with(effect.element);
            Gauge::hits(&label, Fold::Total, tags, move |hit| {
                (hit.receipt.source == name).then_some(hit.amount)
            })
        }
    };
    claims.insert(0, Claim { trial, gauge, should_rise: !matches!(effect, Effect::Cleanse) });
    claims
}

fn of_modifier<'a>(
    rules: &'a Rules,
    mut trial: Trial<'a>,
    modifier: &Modifier,
    strength: Strength,
) -> Claim<'a> {
    let stat = modifier.stat;
    let tags = modifier.tags;
    let amount = modifier.amount.at(strength);
    trial.require(rules, &modifier.when);
    modifier.per.into_iter().for_each(|count| trial.supply(rules, count));
    let gauge = gauge_for(rules, &mut trial, stat, tags, amount);
    Claim { trial, gauge, should_rise: amount >= 0.0 }
}

/// Finishes staging a trial for a stat, and returns a gauge that rises when the stat does.
fn gauge_for<'a>(
    rules: &'a Rules,
    trial: &mut Trial<'a>,
    stat: Stat,
    tags: Tags,
    amount: f32,
) -> Gauge {
    let ordinary_damage = |tags| {
        Gauge::hits("damage of a {}hit", Fold::Mean, tags, |hit| {
            (!hit.critical).then_some(hit.amount)
        })
    };
    let hit_count = |label, tags| Gauge::hits(label, Fold::Total, tags, |_| Some(1.0));
    let of_gun = tags.with(Tag::Projectile);
    match stat {
        Stat::MaxHp => Gauge::state("maximum HP", Fold::Most, |state| state.player.max_hp),
        Stat::ReservedHp => {
            Gauge::state("reserved HP", Fold::Most, |state| state.player.reserved_hp)
        }
        Stat::Regeneration => Gauge::healing(),
        Stat::Healing => {
            trial.every(1.0, Effect::Heal(Amount::Fixed(2.0)));
            Gauge::healing()
        }
        Stat::DamageTaken => {
            trial.suffer(rules, tags);
            Gauge::hits_taken(tags)
        }
        Stat::Dodge => {
            trial.suffer(rules, tags);
            trial.seconds = 240.0;
            Gauge::count("attacks evaded", |event| matches!(event, Event::Evaded { .. }))
        }
        Stat::Grace => {
            trial.suffer(rules, tags);
            Gauge::state("steps invulnerable after a hit", Fold::Most, |state| {
                state.player.invulnerable as f32
            })
        }
        Stat::Damage => ordinary_damage(trial.deal(rules, tags)),
        Stat::AttackSpeed => {
            let wanted = trial.deal(rules, tags);
            Gauge::count("attacks", move |event| match event {
                Event::Fired { tags, .. } | Event::Swung { tags, .. } => tags.has_all(wanted),
                _ => false,
            })
        }
        Stat::CritChance => {
            trial.seconds = 90.0;
            let tags = trial.deal(rules, tags);
            Gauge::hits("percent of {}hits that are critical", Fold::Mean, tags, |hit| {
                Some(100.0 * f32::from(hit.critical))
            })
        }
        Stat::CritDamage => {
            trial.grant(Stat::CritChance, 30.0);
            Gauge::hits("damage of a critical {}hit", Fold::Mean, trial.deal(rules, tags), |hit| {
                hit.critical.then_some(hit.amount)
            })
        }
        Stat::Execute => {
            trial.conditions.push(Condition::TargetHpBelow(amount.max(0.1)));
            trial.deal(rules, tags);
            Gauge::count("executions", |event| {
                matches!(event, Event::Killed { executed: true, .. })
            })
        }
        Stat::Leech => {
            trial.deal(rules, tags);
            Gauge::healing()
        }
        Stat::Knockback => {
            trial.deal(rules, tags);
            Gauge::state("fastest knockback, m/s", Fold::Most, |state| {
                state.enemies.iter().map(|it| it.body.velocity.x).fold(0.0, f32::max)
            })
        }
        Stat::GuardBreak => {
            trial.face_a_shield(rules);
            Gauge {
                label: "damage through a shield".into(),
                ..ordinary_damage(trial.deal(rules, tags))
            }
        }
        Stat::MoveSpeed
        | Stat::JumpHeight
        | Stat::AirJumps
        | Stat::DashCharges
        | Stat::DashRecovery
        | Stat::DashDistance => movement_gauge(trial, stat),
        Stat::Pierce => hit_count("enemies hit in a row of four", trial.deal(rules, of_gun)),
        Stat::Chain => {
            trial.places = vec![trial.places[0], vec2(-2.0, 0.0)];
            hit_count("hits, with one enemy in front and one behind", trial.deal(rules, of_gun))
        }
        Stat::Homing => {
            trial.places = vec![vec2(9.0, 1.5)];
            hit_count("hits on an enemy above the line of fire", trial.deal(rules, of_gun))
        }
        Stat::Split => {
            trial.deal(rules, of_gun);
            Gauge::new("fragments", Fold::Total, |moment| {
                moment
                    .projectiles()
                    .filter(|it| it.age == 0 && it.kind == ProjectileKind::Pellet)
                    .map(|_| 1.0)
                    .collect()
            })
        }
        Stat::Projectiles
        | Stat::Ricochet
        | Stat::Spread
        | Stat::Drift
        | Stat::ProjectileSpeed
        | Stat::Range => {
            trial.stand_off(-8.0);
            trial.deal(rules, of_gun);
            flight_gauge(rules, trial, stat)
        }
        Stat::Reach => {
            let reach = rules
                .player
                .equipment
                .iter()
                .find_map(|id| Some(rules.weapons.get(id.get_ref())?.blade.as_ref()?.reach));
            trial.stand_off(
                reach.unwrap_or_default()
                    + trial.dummy.map_or(0.0, |kind| kind.size[0] / 2.0)
                    + 0.2,
            );
            hit_count(
                "hits on an enemy just beyond the usual reach",
                trial.deal(rules, tags.with(Tag::Melee)),
            )
        }
        Stat::Area => {
            trial.deal(rules, tags.with(Tag::Area));
            Gauge::events("radius of a blast", Fold::Most, |event| {
                if let Event::Blast { radius, .. } = event { Some(*radius) } else { None }
            })
        }
        Stat::SkillRecovery => {
            trial.use_skills();
            Gauge::skill_uses()
        }
        Stat::StatusDuration => {
            trial.every(15.0, Effect::Inflict { status: Status::CHILLED, radius: None });
            Gauge::status(Status::CHILLED)
        }
        Stat::MinionLimit => {
            trial.summon_every(rules, 0.5);
            Gauge::state("most minions at once", Fold::Most, |state| state.minions.len() as f32)
        }
        Stat::MinionDuration => {
            trial.summon_every(rules, 100.0);
            Gauge::seconds("seconds that a minion lasts", |state| state.minions.len())
        }
        Stat::ScrapGain | Stat::Rarity => loot_gauge(trial, stat),
    }
}

fn movement_gauge(trial: &mut Trial, stat: Stat) -> Gauge {
    let routine = &mut trial.routine;
    *match stat {
        Stat::MoveSpeed => &mut routine.run,
        Stat::JumpHeight | Stat::AirJumps => &mut routine.jump,
        _ => &mut routine.dash,
    } = true;
    match stat {
        Stat::MoveSpeed => {
            Gauge::state("top speed, m/s", Fold::Most, |state| state.player.body.velocity.x.abs())
        }
        Stat::JumpHeight => Gauge::state("height of a jump", Fold::Most, |state| {
            state.player.body.position.y - state.player.safe_ground.y
        }),
        Stat::AirJumps => Gauge::count("jumps in the air", |event| {
            matches!(event, Event::Jumped { in_air: true, .. })
        }),
        Stat::DashCharges => {
            trial.seconds = 0.5;
            Gauge::dashes("dashes in half a second")
        }
        Stat::DashRecovery => Gauge::dashes("dashes"),
        _ => Gauge::state("metres in a step of a dash", Fold::Most, |state| {
            state.player.body.position.x - state.player.body.previous.x
        }),
    }
}

/// For shots down an empty range.
fn flight_gauge(rules: &Rules, trial: &mut Trial, stat: Stat) -> Gauge {
    let degrees = |direction: Vec2| libm::atan2f(direction.y, direction.x).to_degrees();
    match stat {
        Stat::Projectiles => Gauge::new("projectiles in a shot", Fold::Mean, |moment| {
            moment.shot().iter().map(|(_, shots)| shots.len() as f32).collect()
        }),
        Stat::Ricochet => Gauge::count("bounces", |event| {
            matches!(event, Event::Impact { team: Team::Player, bounced: true, .. })
        }),
        Stat::Spread => Gauge::new("degrees of scatter", Fold::Mean, move |moment| {
            let Some((centre, shots)) = moment.shot() else { return Vec::new() };
            shots.iter().map(|shot| (degrees(shot.velocity) - degrees(centre)).abs()).collect()
        }),
        Stat::Drift => Gauge::new("degrees below the horizontal", Fold::Mean, move |moment| {
            moment
                .shot()
                .iter()
                .flat_map(|(_, shots)| shots)
                .map(|shot| -degrees(shot.velocity))
                .collect()
        }),
        Stat::ProjectileSpeed => Gauge::new("projectile speed, m/s", Fold::Most, |moment| {
            moment.projectiles().map(|it| it.velocity.length()).collect()
        }),
        _ => {
            trial.hold_gun(rules, |weapon| weapon.gun.as_ref().is_some_and(|gun| gun.drift == 0.0));
            Gauge::new("farthest shot, m", Fold::Most, |moment| {
                moment
                    .projectiles()
                    .map(|it| it.position.x - moment.state.player.body.position.x)
                    .collect()
            })
        }
    }
}

/// For a slaughter: thousands of kills, since drops are rare.
fn loot_gauge(trial: &mut Trial, stat: Stat) -> Gauge {
    trial.places = (1..=12).map(|index| vec2(index as f32 * 0.2, 0.0)).collect();
    trial.frail = trial.places.len();
    trial.every(0.1, damage(Shape::Blast(4.0), Tag::Kinetic));
    if stat == Stat::ScrapGain {
        return Gauge::scrap();
    }
    trial.seconds = 150.0;
    Gauge::events("percent of drops that are magic or rare", Fold::Mean, |event| match event {
        Event::Dropped { rarity, .. } => Some(100.0 * f32::from(*rarity > Rarity::Common)),
        _ => None,
    })
}
