//! The bot's rough opinion of a build: what it deals, times what it can take.

use super::{Style, View};
use crate::rules::vocabulary::{Deed, Effect, Occasion, Shape, Strength};
use crate::stats::{Build, Context, Origin, Situation, TargetFacts};
use crate::*;

/// Each rule that suits the bot's style makes a build seem this much better.
const FONDNESS: f32 = 0.2;
/// What a law is taken to add, which is about what most of them ask for in return.
const LAW_WORTH: f32 = 0.15;
/// The share of a fight in which a blade has something to hit, beside a gun.
const IN_REACH: f32 = 0.65;
/// With this many degrees of spread, half of a volley would miss.
const WIDE_SPREAD: f32 = 22.0;

#[derive(Clone, Copy)]
pub(super) enum Choice {
    Equip,
    Socket(Slot, usize),
    Salvage,
}

impl Choice {
    pub fn command(self, item: Uid) -> Command {
        match self {
            Self::Equip => Command::Equip(item),
            Self::Socket(slot, socket) => Command::Socket { chip: item, slot, socket },
            Self::Salvage => Command::Salvage(item),
        }
    }
}

pub(super) fn choose(view: View, style: Style, item: &Item) -> Choice {
    match best_use(view, style, item) {
        _ if item.is_chip() && view.state.inventory.free_socket().is_some() => Choice::Equip,
        Some((choice, gain)) if gain > 1.001 => choice,
        _ => Choice::Salvage,
    }
}

/// What wearing an item would multiply the build's worth by.
pub(super) fn gain(view: View, style: Style, item: &Item) -> f32 {
    best_use(view, style, item).map_or(0.0, |(_, gain)| gain)
}

pub(super) fn blade_is_better(view: View) -> bool {
    let [gun, blade] = outputs(view.rules, &view.state.build(view.rules));
    blade > gun
}

/// The gun's damage a second and the blade's, allowing for how much of a fight each can be used in.
fn outputs(rules: &Rules, build: &Build) -> [f32; 2] {
    [build.gun.as_ref(), build.blade.as_ref()].map(|held| {
        let Some(weapon) = held.and_then(|held| rules.weapons.get(&held.id)) else { return 0.0 };
        let situations = typical_situations().map(|situation| build.wearing(situation));
        let each = situations.iter().map(|it| build.weapon_output(rules, weapon.slot(), it));
        let landing = match &weapon.gun {
            Some(gun) => 1.0 / (1.0 + gun.spread / WIDE_SPREAD),
            None => IN_REACH,
        };
        landing * each.sum::<f32>() / situations.len() as f32
    })
}

fn best_use(view: View, style: Style, item: &Item) -> Option<(Choice, f32)> {
    let inventory = &view.state.inventory;
    let worth = |inventory: &Inventory| appraise(view.rules, inventory, style);
    let options: Vec<_> = match inventory.trying(item) {
        Some(tried) => vec![(Choice::Equip, worth(&tried))],
        None => (inventory.chips())
            .filter_map(|chip| {
                let (slot, socket) = inventory.socket_of(chip.uid)?;
                Some((Choice::Socket(slot, socket), worth(&inventory.exchanging(chip.uid, item)?)))
            })
            .collect(),
    };
    let best = options.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
    best.map(|(choice, value)| (choice, value / worth(inventory)))
}

pub(super) fn appraise(rules: &Rules, inventory: &Inventory, style: Style) -> f32 {
    let build = Build::compile(rules, inventory);
    let situations = typical_situations().map(|situation| build.wearing(situation));
    let mean = |of: &dyn Fn(&Situation) -> f32| {
        situations.iter().map(of).sum::<f32>() / situations.len() as f32
    };
    let stat = |stat| {
        mean(&|situation| build.value(stat, Context { situation, buffs: &[], tags: Tags::NONE }))
    };
    let [gun, blade] = outputs(rules, &build);
    let gun_share = match style {
        Style::Favours(Tag::Gun | Tag::Projectile) => 0.75,
        Style::Favours(Tag::Melee | Tag::Dash) => 0.25,
        _ if gun > blade => 0.7,
        _ => 0.3,
    };
    let mut offence = 0.8 * (gun * gun_share + blade * (1.0 - gun_share));
    let mut repair = stat(Stat::Regeneration);
    let (maximum, reserved) = build.health();
    let triggers = build.triggers.iter().map(|worn| {
        let trigger = &worn.trigger;
        let chance = trigger.chance.at(Strength::rolled(worn.origin.strength.roll))
            / 100.0
            / trigger.every.max(1) as f32;
        let limits = libm::powf(0.5, (trigger.when.len() + trigger.tags.iter().count()) as f32);
        (
            &trigger.effect,
            &worn.origin,
            (occasions_per_second(trigger.on) * chance * limits)
                .min(1.0 / trigger.cooldown.max(0.01)),
        )
    });
    let skills = build
        .skills
        .iter()
        .take(2)
        .map(|worn| (&worn.skill.effect, &worn.origin, 0.7 / worn.skill.cooldown.max(1.0)));
    let mut fondness = 1.0;
    for (effect, origin, rate) in triggers.chain(skills) {
        let (power, hp) = effect_worth(effect, origin);
        offence += (rate * power).min(6.0) * build.power * stat(Stat::Damage);
        repair += rate * hp * maximum / 100.0;
    }
    if let Style::Favours(tag) = style {
        fondness += FONDNESS * affinity(rules, inventory, tag) as f32;
    }
    repair += offence * stat(Stat::Leech) / 100.0;
    let toughness = (maximum - reserved + 40.0 * repair * stat(Stat::Healing)).max(1.0)
        * (0.6 + 0.4 * stat(Stat::Healing).min(1.0));
    let exposure = mean(&|situation| {
        let context = Context { situation, buffs: &[], tags: Tags::NONE };
        build.evaluate(Stat::DamageTaken, crate::stats::Tally::quiet(15.0), 1.0, context).value
            / 15.0
    }) * (1.0 - stat(Stat::Dodge) / 100.0);
    // Rules that none of the above can price are still usually worth having.
    let variety = 1.0
        + 0.015
            * inventory
                .equipment()
                .map(|item| item.affixes.len() + item.sockets.len())
                .sum::<usize>() as f32;
    let laws = 1.0 + LAW_WORTH * build.laws.len() as f32;
    offence * toughness / exposure.max(0.1) * fondness * variety * laws
}

fn typical_situations() -> [Situation; 3] {
    let mut busy = Situation {
        moving: true,
        missing: 30.0,
        nearby: 3,
        room_kills: 6,
        scrap: 150,
        ..Situation::default()
    };
    [Deed::Kill, Deed::Dash, Deed::MeleeHit].into_iter().for_each(|deed| busy.memory.note(deed, 0));
    let target =
        |distance, hp_percent| Some(TargetFacts { distance, hp_percent, ..TargetFacts::default() });
    [
        Situation { target: target(2.0, 30.0), ..busy },
        Situation { target: target(7.0, 100.0), ..Situation::default() },
        Situation {
            target: target(3.0, 60.0).map(|it| TargetFacts { elite: true, ..it }),
            nearby: 1,
            airborne: true,
            missing: 45.0,
            ..busy
        },
    ]
}

fn occasions_per_second(occasion: Occasion) -> f32 {
    match occasion {
        Occasion::Interval => 100.0,
        Occasion::Hit => 3.0,
        Occasion::Shoot | Occasion::Swing => 0.8,
        Occasion::Kill | Occasion::Crit | Occasion::Jump | Occasion::Land => 0.3,
        Occasion::Dash | Occasion::DashEnd | Occasion::Reaction => 0.2,
        _ => 0.07,
    }
}

/// One firing's damage in multiples of power, and its healing in percent of maximum HP.
fn effect_worth(effect: &Effect, origin: &Origin) -> (f32, f32) {
    let amount = effect.amount().map_or(0.0, |amount| amount.at(origin.strength));
    match effect {
        Effect::Heal(_) | Effect::Barrier(_) => (0.0, amount),
        Effect::LoseHp(_) => (0.0, -amount),
        Effect::Summon { count, .. } => (6.0 * f32::from(count.unwrap_or(1)), 0.0),
        Effect::Damage(damage) => {
            let hits = match damage.shape {
                Shape::Arc(count) | Shape::Missiles(count) | Shape::Fan(count) => {
                    0.7 * f32::from(count)
                }
                Shape::Nova(count) => 0.25 * f32::from(count),
                Shape::Field { seconds, .. } => 0.5 * seconds,
                _ => 1.2,
            };
            (amount / 100.0 * hits, 0.0)
        }
        // A wider one catches more enemies, and only some are ever set off.
        Effect::Spill { .. } => (0.4 * amount, 0.0),
        _ => (0.7, 0.1),
    }
}

/// How many of the things worn speak of a tag, or of its status.
fn affinity(rules: &Rules, inventory: &Inventory, tag: Tag) -> usize {
    let synonym = match tag {
        Tag::Thermal => "burning",
        Tag::Cryo => "chilled",
        Tag::Minion => "summon",
        Tag::Gun => "projectile",
        Tag::Melee => "swing",
        _ => tag.name(),
    };
    let speaks = |text: String| {
        [tag.name(), synonym].iter().any(|word| text.to_lowercase().contains(&word.to_lowercase()))
    };
    let affixes = inventory
        .equipment()
        .flat_map(|item| &item.affixes)
        .filter_map(|rolled| rules.affix(&rolled.id));
    let chips = inventory.chips().filter_map(|chip| rules.chip(&chip.base));
    let weapons = inventory.equipment().filter_map(|item| rules.weapons.get(&item.base));
    affixes.filter(|affix| speaks(affix.text(rules))).count()
        + chips.filter(|chip| chip.tags.has(tag)).count()
        + weapons.filter(|weapon| weapon.element == tag).count()
}
