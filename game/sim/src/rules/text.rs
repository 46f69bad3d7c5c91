//! The sentences on cards, generated from the data that the simulation runs, so that the two cannot
//! disagree.

use super::vocabulary::*;
use super::words::Unit;
use super::{Rules, Stat, Tags, Word};

/// A number with at most two decimals, and none if it is whole.
pub(crate) fn number(value: f32) -> String {
    let hundredths = (f64::from(value) * 100.0).round() / 100.0;
    // Adding zero turns −0 into 0.
    (hundredths + 0.0).to_string().replace('-', "−")
}

/// A change as the player reads it: `+3`, `−20%` or `×1.5`.
pub(crate) fn change(op: Operation, value: f32) -> String {
    let plus = if value < 0.0 { "" } else { "+" };
    match op {
        Operation::Base => number(value),
        Operation::Flat => format!("{plus}{}", number(value)),
        Operation::Increase => format!("{plus}{}%", number(value)),
        Operation::More => format!("×{}", number(1.0 + value / 100.0)),
        Operation::AtLeast => format!("at least {}", number(value)),
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}

/// Each tag's name, with a space after it.
pub(crate) fn tag_prefix(tags: Tags) -> String {
    tags.iter().flat_map(|tag| [tag.name(), " "]).collect()
}

/// A change with its stat: `+20% Thermal damage`.
pub(crate) fn stat_change(stat: Stat, op: Operation, tags: Tags, value: f32) -> String {
    format!("{}{} {}{}", change(op, value), unit_sign(stat, op), tag_prefix(tags), stat.name())
}

fn unit_sign(stat: Stat, op: Operation) -> &'static str {
    if stat.unit() == Unit::Percent && matches!(op, Operation::Flat | Operation::AtLeast) {
        "%"
    } else {
        ""
    }
}

/// Writes one copy of an affix or chip, or with no strength, the affix in general with its range.
pub(crate) struct Writer<'a> {
    pub rules: &'a Rules,
    pub strength: Option<Strength>,
}

impl Writer<'_> {
    pub fn grants(&self, grants: Grants) -> String {
        let skill = grants.skill.map(|skill| {
            format!(
                "skill ({} s): {}",
                number(skill.cooldown),
                self.effect(&skill.effect, Occasion::Skill)
            )
        });
        let sentences = (grants.laws.iter().map(|law| law.text()))
            .chain(grants.modifiers.iter().map(|modifier| self.modifier(modifier)))
            .chain(grants.amplifiers.iter().map(|amplifier| self.amplifier(amplifier)))
            .chain(
                grants
                    .imbues
                    .iter()
                    .map(|it| format!("{}hits count as {}", tag_prefix(it.hits), it.add.name())),
            )
            .chain(grants.triggers.iter().map(|trigger| self.trigger(trigger)))
            .chain(skill);
        sentences.map(|sentence| capitalised(&sentence)).collect::<Vec<_>>().join(". ")
    }

    /// The ends of an amount, the one nearer zero first; they are equal unless a range is being
    /// shown.
    fn ends(&self, amount: Amount) -> [f32; 2] {
        match (amount, self.strength) {
            (_, Some(strength)) => [amount.at(strength); 2],
            (Amount::Fixed(value), None) => [value; 2],
            (Amount::Rolled([low, high]), None) if high < 0.0 => [high, low],
            (Amount::Rolled(range), None) => range,
        }
    }

    fn amount(&self, amount: Amount) -> String {
        let [first, last] = self.ends(amount);
        if first == last { number(first) } else { format!("{}–{}", number(first), number(last)) }
    }

    fn change(&self, op: Operation, amount: Amount) -> String {
        if op == Operation::More && self.ends(amount)[0] < 0.0 {
            return format!("{}% less", self.amount(amount).replace('−', ""));
        }
        let [first, last] = self.ends(amount).map(|value| change(op, value));
        if first == last {
            return first;
        }
        format!(
            "{}–{}",
            first.trim_end_matches('%'),
            last.trim_start_matches(|letter: char| !letter.is_ascii_digit())
        )
    }

    pub fn modifier(&self, modifier: &Modifier) -> String {
        let Modifier { stat, op, amount, tags, .. } = *modifier;
        let special = self.special_wording(modifier);
        let mut text = special.clone().unwrap_or_else(|| {
            format!(
                "{}{} {}{}",
                self.change(op, amount),
                unit_sign(stat, op),
                tag_prefix(tags),
                stat.name()
            )
        });
        if let Some(count) = modifier.per {
            text += &format!(" for each {}", counted(count));
        }
        if let Some(cap) = modifier.cap {
            text += &format!(" (up to {})", number(cap));
        }
        let against =
            if matches!(stat, Stat::DamageTaken | Stat::Dodge) { "from" } else { "against" };
        match self.conditions(&modifier.when, against) {
            when if special.is_some() && !when.is_empty() => {
                format!("{}, {text}", when.trim_start())
            }
            when => text + &when,
        }
    }

    /// Stats whose bare name would not say what they do.
    fn special_wording(&self, modifier: &Modifier) -> Option<String> {
        let [least, most] = self.ends(modifier.amount);
        if least < 0.0 || !matches!(modifier.op, Operation::Flat | Operation::AtLeast) {
            return None;
        }
        let n = self.amount(modifier.amount);
        let tags = tag_prefix(modifier.tags);
        let (s, enemies) = if most == 1.0 { ("", "enemy") } else { ("s", "enemies") };
        Some(match (modifier.stat, modifier.op) {
            (Stat::Execute, Operation::AtLeast) => {
                format!("a {tags}hit that leaves an enemy under {n}% HP kills it")
            }
            (_, Operation::AtLeast) => return None,
            (Stat::ReservedHp, _) => format!("reserves {n}% of maximum HP"),
            (Stat::Regeneration, _) => format!("repairs {n} HP a second of combat"),
            (Stat::Leech, _) => format!("{n}% of {tags}damage dealt heals you"),
            (Stat::GuardBreak, _) => format!("{tags}hits ignore {n}% of a shield's block"),
            (Stat::AirJumps, _) => format!("+{n} jump{s} in the air"),
            (Stat::DashCharges, _) => format!("+{n} dash charge{s}"),
            (Stat::Projectiles, _) => format!("your gun fires {n} more projectile{s}"),
            (Stat::Pierce, _) => format!("{tags}projectiles pierce {n} more {enemies}"),
            (Stat::Ricochet, _) => {
                format!("{tags}projectiles bounce off walls and floors {n} more time{s}")
            }
            (Stat::Split, _) => {
                format!("{tags}projectiles shed {n} fragment{s} on their first hit")
            }
            (Stat::Chain, _) => format!("{tags}projectiles leap to {n} more {enemies}"),
            (Stat::Homing, _) => format!("{tags}projectiles turn toward enemies at {n}° a second"),
            _ => return None,
        })
    }

    fn amplifier(&self, amplifier: &Amplifier) -> String {
        let subject = match amplifier.subject {
            Subject::Chips(tags) => format!("every slotted {}chip is", tag_prefix(tags)),
            Subject::Family(family) => format!("{} affixes are", family.name()),
        };
        match amplifier.op {
            Operation::More => format!(
                "{subject} {} effective",
                self.change(amplifier.op, amplifier.amount)
                    + if self.ends(amplifier.amount)[0] < 0.0 { "" } else { " as" }
            ),
            _ => format!("{subject} {}% more effective", self.amount(amplifier.amount)),
        }
    }

    pub fn trigger(&self, trigger: &Trigger) -> String {
        // A chance is not amplified: what it leads to is.
        let unamplified =
            Writer { strength: self.strength.map(|it| Strength::rolled(it.roll)), ..*self };
        let chance = match trigger.chance {
            Amount::Fixed(100.0) => String::new(),
            chance if matches!(trigger.effect, Effect::Buff { .. }) => {
                format!("{}% chance of ", unamplified.amount(chance))
            }
            chance => format!("{}% chance to ", unamplified.amount(chance)),
        };
        let cooldown = match trigger.cooldown {
            0.0 => String::new(),
            _ if trigger.on == Occasion::Interval => String::new(),
            seconds => format!(" (once in {} s)", number(seconds)),
        };
        let when = match trigger.on {
            Occasion::Kill | Occasion::Execute => self.conditions(&trigger.when, "of"),
            Occasion::Hit | Occasion::Crit => self.conditions(&trigger.when, "against"),
            _ => self.conditions(&trigger.when, "from"),
        };
        format!(
            "{}{when}: {chance}{}{cooldown}",
            occasion(trigger),
            self.effect(&trigger.effect, trigger.on)
        )
    }

    pub fn effect(&self, effect: &Effect, on: Occasion) -> String {
        let one_enemy = match on {
            Occasion::Hit | Occasion::Crit => "the target",
            Occasion::Hurt | Occasion::Evade | Occasion::BarrierBreak | Occasion::Parry => {
                "the attacker"
            }
            _ => "the nearest enemy",
        };
        match effect {
            Effect::Heal(amount) => format!("heal {}% of maximum HP", self.amount(*amount)),
            Effect::Barrier(amount) => {
                format!("gain a barrier of {}% of maximum HP", self.amount(*amount))
            }
            Effect::LoseHp(amount) => format!("lose {}% of maximum HP", self.amount(*amount)),
            Effect::Scrap(amount) => format!("gain {} scrap", self.amount(*amount)),
            Effect::Recharge(amount) => {
                format!("take {} s off skill cooldowns", self.amount(*amount))
            }
            Effect::Phase(amount) => format!("become invulnerable for {} s", self.amount(*amount)),
            Effect::RefillDash => "regain a dash charge".into(),
            Effect::Cleanse => "shed your statuses".into(),
            Effect::Deflect { radius } => {
                format!("destroy enemy projectiles within {} m", number(*radius))
            }
            Effect::Pull { radius } => format!("pull in enemies within {} m", number(*radius)),
            Effect::Inflict { status, radius: None } => {
                format!("leave {one_enemy} {}", status.name())
            }
            Effect::Inflict { status, radius: Some(radius) } => {
                format!("leave enemies within {} m {}", number(*radius), status.name())
            }
            Effect::Summon { minion, count } => {
                let name = self
                    .rules
                    .minions
                    .get(minion.get_ref())
                    .map_or(minion.get_ref(), |kind| &kind.name);
                match count.unwrap_or(1) {
                    1 => format!("summon a {name}"),
                    count => format!("summon {count} {name}s"),
                }
            }
            Effect::Buff { modifier, seconds, stacks } => {
                let stacks =
                    stacks.map_or_else(String::new, |stacks| format!(", stacking {stacks} times"));
                format!("{} for {} s{stacks}", self.modifier(modifier), number(*seconds))
            }
            Effect::Damage(damage) => self.damage(damage, one_enemy),
            Effect::Spill { surface, width, ahead } => {
                let place = match *ahead {
                    0.0 => String::new(),
                    ..0.0 => format!(", {} m behind", number(-ahead)),
                    _ => format!(", {} m ahead", number(*ahead)),
                };
                format!(
                    "leave {} m of {}{place}",
                    self.amount(*width),
                    surface_name(self.rules, *surface)
                )
            }
        }
    }

    fn conditions(&self, when: &[Condition], against: &str) -> String {
        when.iter().map(|it| format!(" {}", condition(self.rules, *it, against))).collect()
    }

    fn damage(&self, damage: &DamageEffect, one_enemy: &str) -> String {
        let element = damage.element.name();
        let (action, rate) = match damage.shape {
            Shape::Strike => (format!("hit {one_enemy} with a {element} strike"), ""),
            Shape::Shockwave(radius) => {
                (format!("release a {} m {element} shockwave", number(radius)), "")
            }
            Shape::Blast(radius) => (format!("set off a {} m {element} blast", number(radius)), ""),
            Shape::Arc(count) => (format!("send a {element} arc through {count} enemies"), ""),
            Shape::Fan(1) => (format!("fire a {element} bolt"), ""),
            Shape::Fan(count) => (format!("fire {count} {element} bolts"), " each"),
            Shape::Nova(count) => (format!("burst {count} {element} shards"), " each"),
            Shape::Missiles(1) => (format!("launch a seeking {element} missile"), ""),
            Shape::Missiles(count) => {
                (format!("launch {count} seeking {element} missiles"), " each")
            }
            Shape::Field { radius, seconds } => (
                format!(
                    "leave a {} m {element} field lasting {} s",
                    number(radius),
                    number(seconds)
                ),
                " a second",
            ),
        };
        let status = damage
            .inflict
            .map_or_else(String::new, |status| format!(", leaving enemies {}", status.name()));
        format!("{action} for {}% power{rate}{status}", self.amount(damage.power))
    }
}

fn occasion(trigger: &Trigger) -> String {
    let noun = match trigger.on {
        Occasion::Interval => return format!("every {} s of combat", number(trigger.cooldown)),
        Occasion::Hit => "hit",
        Occasion::Crit => "critical hit",
        Occasion::Kill => "kill",
        Occasion::Execute => "execution",
        Occasion::Hurt => "hit taken",
        Occasion::Evade => "evasion",
        Occasion::BarrierBreak => "barrier break",
        Occasion::Dash => "dash",
        Occasion::DashEnd => "dash's end",
        Occasion::Jump => "jump",
        Occasion::Land => "landing",
        Occasion::Shoot => "shot",
        Occasion::Swing => "swing",
        Occasion::Skill => "skill use",
        Occasion::MinionExpire => "minion's end",
        Occasion::Wave => "new wave",
        Occasion::Parry => "parry",
        Occasion::Reaction => "surface reaction",
    };
    let nth = match (trigger.every, trigger.every % 10, trigger.every % 100 / 10 == 1) {
        (0 | 1, ..) => String::new(),
        (n, 1, false) => format!("every {n}st "),
        (n, 2, false) => format!("every {n}nd "),
        (n, 3, false) => format!("every {n}rd "),
        (n, ..) => format!("every {n}th "),
    };
    format!("on {nth}{}{noun}", tag_prefix(trigger.tags))
}

fn surface_name(rules: &Rules, id: Word) -> &str {
    rules.surface(id).map_or("", |surface| &surface.name)
}

fn condition(rules: &Rules, condition: Condition, against: &str) -> String {
    match condition {
        Condition::Airborne => "while airborne".into(),
        Condition::Grounded => "while on the ground".into(),
        Condition::Moving => "while moving".into(),
        Condition::Still => "while standing still".into(),
        Condition::HpBelow(percent) => format!("while under {}% HP", number(percent)),
        Condition::Unharmed => "while fully repaired".into(),
        Condition::HasBarrier => "while you have a barrier".into(),
        Condition::HasMinion => "while you have a minion".into(),
        Condition::Surrounded => {
            format!("while {CROWD} or more enemies are within {NEARBY_METRES} m")
        }
        Condition::Alone => format!("while no enemy is within {NEARBY_METRES} m"),
        Condition::Recently(it) => format!("within {RECENT_SECONDS} s of {}", deed(it)),
        Condition::NotRecently(it) => format!("after {RECENT_SECONDS} s without {}", deed(it)),
        Condition::TargetIs(status) => format!("{against} {} enemies", status.name()),
        Condition::TargetHpBelow(percent) => {
            format!("{against} enemies under {}% HP", number(percent))
        }
        Condition::TargetUnharmed => format!("{against} unharmed enemies"),
        Condition::TargetElite => format!("{against} elites and bosses"),
        Condition::TargetWithin(metres) => format!("{against} enemies within {} m", number(metres)),
        Condition::TargetBeyond(metres) => format!("{against} enemies beyond {} m", number(metres)),
        Condition::TargetWindingUp => format!("{against} enemies that are winding up"),
        Condition::TargetAirborne => format!("{against} airborne enemies"),
        Condition::FromBehind => format!("{against} enemies facing away"),
        Condition::FromAbove => format!("{against} enemies below you"),
        Condition::Finisher => "with a combo's last swing".into(),
        Condition::StandingOn(id) => format!("while standing on {}", surface_name(rules, id)),
        Condition::OnSurface => "while standing on any surface".into(),
        Condition::TargetOn(id) => format!("{against} enemies on {}", surface_name(rules, id)),
        Condition::TargetOnSurface => format!("{against} enemies on any surface"),
    }
}

fn deed(deed: Deed) -> &'static str {
    match deed {
        Deed::Kill => "a kill",
        Deed::Dash => "a dash",
        Deed::Hurt => "being hit",
        Deed::Crit => "a critical hit",
        Deed::Skill => "using a skill",
        Deed::MeleeHit => "a blade hit",
        Deed::GunHit => "a gun hit",
    }
}

fn counted(count: Count) -> String {
    match count {
        Count::MissingHp => "1% of maximum HP that is missing".into(),
        Count::ReservedHp => "1% of maximum HP that is reserved".into(),
        Count::Barrier => "point of barrier".into(),
        Count::NearbyEnemy => format!("enemy within {NEARBY_METRES} m"),
        Count::Minion => "minion".into(),
        Count::RoomKill => "kill in this room".into(),
        Count::HundredScrap => "100 scrap held".into(),
        Count::Chip(tag) => format!("slotted {} chip", tag.name()),
        Count::EmptySocket => "empty socket".into(),
        Count::Metre => "metre to the enemy".into(),
        Count::TargetStatus => "status on the enemy".into(),
        Count::Bounce => "pierce, bounce or leap so far".into(),
    }
}
