//! The player's numbers as they stand, for the HUD and the character sheet.

use crate::id::Id;
use crate::math::seconds;
use crate::rules::text::{capitalised, number, stat_change};
use crate::rules::vocabulary::{Count, Operation};
use crate::rules::{Rules, Slot, Stat, Tag, Tags, Unit};
use crate::state::{Enemy, State};
use crate::stats::{Build, Context, Line, Situation, Tally, TargetFacts};

/// One line of the character sheet, with its receipt.
#[derive(Clone, Debug)]
pub struct StatRow {
    pub label: String,
    /// The value as it is shown.
    pub text: String,
    pub value: f32,
    /// Their changes sum to `value`.
    pub lines: Vec<Line>,
    pub(crate) less_is_better: bool,
}

/// A bonus that depends on the fight, and is in force now.
#[derive(Clone, Debug)]
pub struct Bonus {
    pub name: Id,
    /// Such as "+20% damage".
    pub text: String,
    /// The time left, if it runs out.
    pub seconds: Option<f32>,
}

/// A bonus before it is put into words.
struct Change {
    name: Id,
    stat: Stat,
    op: Operation,
    tags: Tags,
    value: f32,
    seconds: Option<f32>,
}

impl Change {
    fn is_copy_of(&self, other: &Self) -> bool {
        let kind = |it: &Self| (it.stat, it.op, it.tags, it.seconds.is_some());
        self.name == other.name && kind(self) == kind(other)
    }

    /// The sum lasts until the first of the two runs out.
    fn add(&mut self, copy: &Self) {
        let compound = if self.op == Operation::More { self.value / 100.0 } else { 0.0 };
        self.value += copy.value * (1.0 + compound);
        self.seconds = self.seconds.zip(copy.seconds).map(|(own, other)| own.min(other));
    }

    fn into_bonus(self) -> Bonus {
        let Self { name, stat, op, tags, value, seconds } = self;
        let value = if seconds.is_none() && value.abs() >= 5.0 { value.round() } else { value };
        Bonus { name, text: stat_change(stat, op, tags, value), seconds }
    }
}

/// The row of a stat that starts at 1 and is not a count.
fn is_multiplier(stat: Stat) -> bool {
    stat.unit() == Unit::Ratio || matches!(stat, Stat::Damage | Stat::DamageTaken)
}

fn shown(stat: Stat, value: f32) -> String {
    match stat.unit() {
        _ if is_multiplier(stat) => format!("×{}", number(value)),
        Unit::Percent => format!("{}%", number(value)),
        _ => number(value),
    }
}

impl Build {
    /// A stat for hits or attacks that have these tags.
    pub(crate) fn row(&self, stat: Stat, label: String, context: Context) -> StatRow {
        // A flat bonus to damage means nothing without a blow to add it to.
        let flat_share = f32::from(!is_multiplier(stat));
        let tally = self.evaluate(
            stat,
            Tally::explained("Base".into(), self.base(stat)),
            flat_share,
            context,
        );
        let value = tally.value;
        let less_is_better = stat.less_is_better();
        StatRow {
            label,
            text: shown(stat, value),
            value,
            lines: tally.into_lines(),
            less_is_better,
        }
    }

    /// Every row, whether or not anything changes it, and in the same order for any build.
    pub(crate) fn rows(&self, rules: &Rules, context: Context) -> Vec<StatRow> {
        let blows = [Slot::Gun, Slot::Blade].map(|slot| (slot, self.weapon_blow(rules, slot)));
        let mut rows = Vec::new();
        for stat in Stat::ALL {
            let general = self.row(stat, capitalised(stat.name()), context);
            let particular = Tag::ALL.into_iter().filter_map(|tag| {
                let named = self
                    .modifiers()
                    .any(|it| it.modifier.stat == stat && it.modifier.tags.has(tag));
                let tags = if tag == Tag::Gun || tag == Tag::Melee {
                    Tags::of([tag, Tag::Weapon])
                } else {
                    Tags::of([tag])
                };
                let label = format!("{} {}", tag.name(), stat.name());
                named
                    .then(|| self.row(stat, label, Context { tags, ..context }))
                    .filter(|it| it.value != general.value)
            });
            let particular: Vec<_> = particular.collect();
            rows.push(general);
            rows.extend(particular);
        }
        let hits = blows.into_iter().filter_map(|(slot, blow)| {
            let blow = blow?;
            let tally = Tally::explained(blow.source.clone(), blow.base);
            let tally = self.evaluate(
                Stat::Damage,
                tally,
                blow.flat_share,
                Context { tags: blow.tags, ..context },
            );
            Some(plain_row(format!("{} hit", slot.name()), tally))
        });
        let power = plain_row("Power".into(), Tally::explained("Weapon levels".into(), self.power));
        hits.chain([power]).chain(rows).collect()
    }
}

fn plain_row(label: String, tally: Tally) -> StatRow {
    StatRow {
        label,
        text: number(tally.value),
        value: tally.value,
        lines: tally.into_lines(),
        less_is_better: false,
    }
}

impl State {
    /// One stat as it stands, for a hit or an attack with these tags.
    pub fn stat(&self, rules: &Rules, stat: Stat, tags: Tags) -> StatRow {
        let context = Context { situation: &Situation::of(self), buffs: &self.player.buffs, tags };
        self.build(rules).row(stat, capitalised(stat.name()), context)
    }

    /// An ordinary hit of the gun or the blade as things stand, with live bonuses.
    pub fn weapon_damage(&self, rules: &Rules, slot: Slot) -> f32 {
        let build = self.build(rules);
        let Some(blow) = build.weapon_blow(rules, slot) else { return 0.0 };
        let context =
            Context { situation: &Situation::of(self), buffs: &self.player.buffs, tags: blow.tags };
        build.evaluate(Stat::Damage, Tally::quiet(blow.base), blow.flat_share, context).value
    }

    /// The main stats, and every other that something worn is changing.
    pub fn sheet(&self, rules: &Rules) -> Vec<StatRow> {
        let context = Context {
            situation: &Situation::of(self),
            buffs: &self.player.buffs,
            tags: Tags::NONE,
        };
        let main = [Stat::MaxHp, Stat::Damage, Stat::CritChance, Stat::CritDamage]
            .map(|it| capitalised(it.name()));
        let rows = self.build(rules).rows(rules, context).into_iter().enumerate();
        rows.filter(|(index, row)| *index < 3 || row.lines.len() > 1 || main.contains(&row.label))
            .map(|it| it.1)
            .collect()
    }

    /// Those that do something at this moment. Copies of one bonus are added up.
    pub fn bonuses(&self, rules: &Rules) -> Vec<Bonus> {
        let build = self.build(rules);
        let situation = Situation::of(self);
        let changing = build.modifiers().filter(|it| {
            !it.modifier.when.is_empty() || it.modifier.per.is_some_and(Count::changes)
        });
        let conditional = changing.map(|worn| Change {
            name: worn.origin.name.clone(),
            stat: worn.modifier.stat,
            op: worn.modifier.op,
            tags: worn.modifier.tags,
            value: build.current(worn, &situation),
            seconds: None,
        });
        let timed = self.player.buffs.iter().map(|buff| Change {
            name: buff.source.clone(),
            stat: buff.stat,
            op: buff.op,
            tags: buff.tags,
            value: buff.value * buff.stacks as f32,
            seconds: Some(seconds(buff.ticks)),
        });
        let mut merged: Vec<Change> = Vec::new();
        for change in conditional.chain(timed).filter(|change| self.is_affected_by(change)) {
            match merged.iter_mut().find(|other| other.is_copy_of(&change)) {
                Some(first) => first.add(&change),
                None => merged.push(change),
            }
        }
        merged.into_iter().map(Change::into_bonus).collect()
    }

    /// Whether there is anything for a change to act on.
    fn is_affected_by(&self, change: &Change) -> bool {
        let player = &self.player;
        let mut skills = player.skills.iter().flatten();
        match change.stat {
            _ if change.value == 0.0 || self.outcome.is_some() => false,
            Stat::Regeneration => !self.enemies.is_empty() && player.hp < player.usable_hp(),
            Stat::SkillRecovery => skills.any(|skill| skill.remaining > 0.0),
            _ if change.tags.has(Tag::Minion) => !self.minions.is_empty(),
            _ if change.tags.has(Tag::Skill) => skills.next().is_some(),
            _ => true,
        }
    }

    /// The fraction of this enemy's HP under which the gun or the blade would execute it, or 0.
    pub fn execute_mark(&self, rules: &Rules, enemy: &Enemy) -> f32 {
        let build = self.build(rules);
        let situation =
            Situation { target: Some(TargetFacts::of(rules, self, enemy)), ..Situation::of(self) };
        let blows =
            [Slot::Gun, Slot::Blade].into_iter().filter_map(|slot| build.weapon_blow(rules, slot));
        let context = |tags| Context { situation: &situation, buffs: &self.player.buffs, tags };
        blows.map(|blow| build.value(Stat::Execute, context(blow.tags)) / 100.0).fold(0.0, f32::max)
    }
}
