//! The player's numbers as they stand, for the HUD and the character sheet.

use crate::id::Id;
use crate::math::seconds;
use crate::rules::text::{capitalised, number, stat_change};
use crate::rules::vocabulary::Count;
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

    pub fn bonuses(&self, rules: &Rules) -> Vec<Bonus> {
        let build = self.build(rules);
        let situation = Situation::of(self);
        let changing = build.modifiers().filter(|it| {
            !it.modifier.when.is_empty() || it.modifier.per.is_some_and(Count::changes)
        });
        let conditional = changing.filter_map(|worn| {
            let value = build.current(worn, &situation);
            let value = if value.abs() >= 5.0 { value.round() } else { value };
            let text = (value != 0.0).then(|| {
                stat_change(worn.modifier.stat, worn.modifier.op, worn.modifier.tags, value)
            })?;
            Some(Bonus { name: worn.origin.name.clone(), text, seconds: None })
        });
        let timed = self.player.buffs.iter().map(|buff| Bonus {
            name: buff.source.clone(),
            text: stat_change(buff.stat, buff.op, buff.tags, buff.value * buff.stacks as f32),
            seconds: Some(seconds(buff.ticks)),
        });
        conditional.chain(timed).collect()
    }

    /// The fraction of this enemy's HP under which the gun or the blade would execute it, or 0.
    pub fn execute_mark(&self, rules: &Rules, enemy: &Enemy) -> f32 {
        let build = self.build(rules);
        let situation =
            Situation { target: Some(TargetFacts::of(enemy, &self.player)), ..Situation::of(self) };
        let blows =
            [Slot::Gun, Slot::Blade].into_iter().filter_map(|slot| build.weapon_blow(rules, slot));
        let context = |tags| Context { situation: &situation, buffs: &self.player.buffs, tags };
        blows.map(|blow| build.value(Stat::Execute, context(blow.tags)) / 100.0).fold(0.0, f32::max)
    }
}
