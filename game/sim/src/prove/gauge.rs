//! Measuring a fight from outside.

use crate::rules::text::tag_prefix;
use crate::*;

/// One step of a fight, just after it happened.
pub(super) struct Moment<'a> {
    pub state: &'a State,
    pub events: &'a [Event],
}

impl Moment<'_> {
    fn hits(&self) -> impl Iterator<Item = &Hit> {
        self.events
            .iter()
            .filter_map(|event| if let Event::Hit(hit) = event { Some(hit) } else { None })
    }

    /// The player's projectiles.
    pub fn projectiles(&self) -> impl Iterator<Item = &Projectile> {
        self.state.projectiles.iter().filter(|projectile| projectile.team == Team::Player)
    }

    /// The direction of the gun's shot in this step, and the projectiles that it let go.
    pub fn shot(&self) -> Option<(Vec2, Vec<&Projectile>)> {
        let fresh = self.projectiles().filter(|it| it.age == 1 && it.tags().has(Tag::Gun));
        let direction = self.events.iter().find_map(|event| match event {
            Event::Fired { by: Uid::PLAYER, direction, .. } => Some(*direction),
            _ => None,
        })?;
        Some((direction, fresh.collect()))
    }
}

/// How samples become one number.
#[derive(Clone, Copy)]
pub(super) enum Fold {
    Total,
    Mean,
    Most,
}

type Sampler = Box<dyn Fn(&Moment) -> Vec<f32>>;

pub(super) struct Gauge {
    pub label: String,
    pub fold: Fold,
    pub sampler: Sampler,
}

impl Gauge {
    pub fn new(
        label: impl Into<String>,
        fold: Fold,
        sampler: impl Fn(&Moment) -> Vec<f32> + 'static,
    ) -> Self {
        Self { label: label.into(), fold, sampler: Box::new(sampler) }
    }

    pub fn state(
        label: impl Into<String>,
        fold: Fold,
        read: impl Fn(&State) -> f32 + 'static,
    ) -> Self {
        Self::new(label, fold, move |moment| vec![read(moment.state)])
    }

    /// The time for which something was true.
    pub fn seconds(label: impl Into<String>, count: impl Fn(&State) -> usize + 'static) -> Self {
        Self::state(label, Fold::Total, move |state| count(state) as f32 * TICK_SECONDS)
    }

    pub fn events(
        label: impl Into<String>,
        fold: Fold,
        read: impl Fn(&Event) -> Option<f32> + 'static,
    ) -> Self {
        Self::new(label, fold, move |moment| moment.events.iter().filter_map(&read).collect())
    }

    pub fn count(label: impl Into<String>, counts: impl Fn(&Event) -> bool + 'static) -> Self {
        Self::events(label, Fold::Total, move |event| counts(event).then_some(1.0))
    }

    /// Of hits on enemies that have these tags. `{}` in the label stands for the tags.
    pub fn hits(
        label: &str,
        fold: Fold,
        tags: Tags,
        read: impl Fn(&Hit) -> Option<f32> + 'static,
    ) -> Self {
        Self::new(label.replace("{}", &tag_prefix(tags)), fold, move |moment| {
            moment
                .hits()
                .filter(|hit| hit.target != Uid::PLAYER && hit.tags.has_all(tags))
                .filter_map(&read)
                .collect()
        })
    }

    pub fn hits_taken(tags: Tags) -> Self {
        Self::new(format!("damage of a {}hit taken", tag_prefix(tags)), Fold::Mean, move |moment| {
            moment
                .hits()
                .filter(|hit| hit.target == Uid::PLAYER && hit.tags.has_all(tags))
                .map(|hit| hit.amount)
                .collect()
        })
    }

    pub fn healing() -> Self {
        Self::state("HP regained", Fold::Most, |state| state.summary.healed)
    }

    pub fn scrap() -> Self {
        Self::state("scrap earned", Fold::Most, |state| state.summary.scrap_earned as f32)
    }

    pub fn dashes(label: &str) -> Self {
        Self::count(label, |event| matches!(event, Event::Dashed { .. }))
    }

    pub fn skill_uses() -> Self {
        Self::count("skill uses", |event| matches!(event, Event::SkillUsed { .. }))
    }

    pub fn status(status: Status) -> Self {
        let label = format!("enemy-seconds spent {}", status.name());
        Self::seconds(label, move |state| {
            state.enemies.iter().filter(|enemy| enemy.statuses.has(status)).count()
        })
    }

    pub fn sample(&self, moment: &Moment) -> Vec<f32> {
        (self.sampler)(moment)
    }

    pub fn reading(&self, samples: &[f32]) -> f32 {
        let total = samples.iter().map(|sample| f64::from(*sample)).sum::<f64>();
        match self.fold {
            Fold::Total => total as f32,
            Fold::Mean => (total / samples.len().max(1) as f64) as f32,
            Fold::Most => samples.iter().copied().fold(0.0, f32::max),
        }
    }
}
