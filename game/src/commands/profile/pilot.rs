//! Whoever gives the inputs while play is measured: a recording or a bot.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use circuitmind_sim::{
    Bot, Event, Input, Replay, Rules, Start, State, TICK_SECONDS, TICKS_PER_SECOND,
};

use crate::app::Game;
use crate::content::Content;
use crate::rule_files::open_replay;
use crate::run::Run;

/// No more of a run is searched for its busiest stretch.
const LONGEST_SEARCH: usize = 3600 * TICKS_PER_SECOND as usize;
/// The busiest stretch has at least this many enemies at once, if any stretch does.
const CROWD: usize = 15;

/// A run that can be played any number of times, the same each time.
pub struct Script {
    rules: Arc<Rules>,
    seed: u64,
    start: Start,
    replay: Option<(PathBuf, Replay)>,
}

impl Script {
    pub fn new(content: &Content, replay: Option<&Path>, seed: u64, start: Start) -> Result<Self> {
        let Some(path) = replay else {
            return Ok(Self { rules: content.rules.clone(), seed, start, replay: None });
        };
        let (replay, rules) = open_replay(path, &content.assets)?;
        let rules = Arc::new(rules);
        if replay.rules_hash != rules.hash() {
            tracing::warn!(
                "{}: it was recorded under other rules, and may not play as it did",
                path.display()
            );
        }
        Ok(Self {
            rules,
            seed: replay.seed,
            start: replay.start.clone(),
            replay: Some((path.to_owned(), replay)),
        })
    }

    pub fn begin(&self) -> Result<(Run, Pilot<'_>)> {
        let source = match &self.replay {
            Some((_, replay)) => InputSource::Recorded(Box::new(replay.inputs())),
            None => InputSource::Bot(Box::new(Bot::new(self.seed))),
        };
        let pilot = Pilot { script: self, source, seen: HashSet::new(), news: Vec::new() };
        Ok((Run::new(self.rules.clone(), self.seed, &self.start)?, pilot))
    }

    /// Where the `steps` with the most to draw begin.
    /// An event counts for more than a thing, since its effect lingers.
    pub fn busiest(&self, steps: usize) -> Result<u32> {
        let (mut run, mut pilot) = self.begin()?;
        let mut totals = vec![0];
        let mut crowded = vec![0];
        while let Some(events) = pilot.step(&mut run).filter(|_| totals.len() < LONGEST_SEARCH) {
            let State { enemies, minions, projectiles, shockwaves, drops, patches, .. } =
                &run.state;
            crowded.push(crowded[crowded.len() - 1] + usize::from(enemies.len() >= CROWD));
            let things = 2 * (enemies.len() + minions.len() + patches.len())
                + projectiles.len()
                + shockwaves.len()
                + drops.len();
            totals.push(totals[totals.len() - 1] + things + 20 * events.len());
        }
        let starts = 0..totals.len().saturating_sub(steps);
        let bustle = |&start: &usize| {
            let [crowded, total] =
                [&crowded, &totals].map(|sums| sums[start + steps] - sums[start]);
            (crowded.min(steps.div_ceil(4)), total)
        };
        Ok(starts.max_by_key(bustle).unwrap_or(0) as u32)
    }
}

impl std::fmt::Display for Script {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.replay {
            Some((path, _)) => write!(out, "{}", path.display()),
            None => write!(out, "the bot run of seed {}", self.seed),
        }
    }
}

enum InputSource<'a> {
    Recorded(Box<dyn Iterator<Item = Input> + 'a>),
    Bot(Box<Bot>),
}

pub struct Pilot<'a> {
    script: &'a Script,
    source: InputSource<'a>,
    seen: HashSet<Discriminant<Event>>,
    /// The events since the last note that would explain a hitch: a new room, or the first of their
    /// kind.
    news: Vec<String>,
}

impl Pilot<'_> {
    /// `None` once the run or its recording is over.
    fn input(&mut self, run: &mut Run) -> Option<Input> {
        match &mut self.source {
            InputSource::Recorded(inputs) => inputs.next(),
            InputSource::Bot(_) if run.state.outcome.is_some() => None,
            InputSource::Bot(bot) => {
                run.state.player.hp = run.state.player.hp.max(0.6 * run.state.player.usable_hp());
                Some(bot.input(&run.rules, &run.state))
            }
        }
    }

    /// One step of the simulation alone.
    pub fn step(&mut self, run: &mut Run) -> Option<Vec<Event>> {
        self.input(run).map(|input| run.step(&input))
    }

    /// Steps the whole game. False if the recording ran out.
    pub fn play(&mut self, game: &mut Game, steps: u32) -> Result<bool> {
        for step in 1..=steps {
            if let (InputSource::Bot(bot), Some(_)) = (&mut self.source, game.run.state.outcome) {
                let seed = game.run.state.seed.wrapping_add(1);
                **bot = Bot::new(seed);
                game.replace_run(Run::new(self.script.rules.clone(), seed, &self.script.start)?)?;
                self.news.push("a new run".to_owned());
            }
            let Some(input) = self.input(&mut game.run) else { return Ok(false) };
            // The frame itself poses the scene after the last step.
            let events =
                if step < steps { game.spectate(&input)? } else { last_step(game, &input)? };
            for event in events.iter() {
                self.hear(event);
            }
        }
        Ok(true)
    }

    fn hear(&mut self, event: &Event) {
        if let Event::RoomEntered { .. } = event {
            self.news.push("a new room".to_owned());
        } else if self.seen.insert(discriminant(event)) {
            let kind: String =
                format!("{event:?}").chars().take_while(char::is_ascii_alphabetic).collect();
            self.news.push(format!("first {kind}"));
        }
    }

    /// Nothing so far was drawn, so each kind's first use is still to come.
    pub fn forget_events(&mut self) {
        self.seen.clear();
        self.news.clear();
    }

    pub fn note(&mut self, State { tick, room, enemies, projectiles, .. }: &State) -> String {
        let seconds = *tick as f32 * TICK_SECONDS;
        let enemies = enemies.len();
        let projectiles = projectiles.len();
        let place =
            format!("{seconds:.2} s in {}, {enemies} enemies, {projectiles} projectiles", room.id);
        self.news.drain(..).fold(place, |note, news| format!("{note}, {news}"))
    }
}

fn last_step(game: &mut Game, input: &Input) -> Result<Vec<Event>> {
    game.wait(TICK_SECONDS);
    game.step(input)
}
