//! How fast the simulation runs on one core: `cargo bench --workspace --bench speed`.

#[path = "../tests/sim/data.rs"]
mod data;

use std::hint::black_box;
use std::time::Instant;

use circuitmind_sim::*;

const RUNS: u64 = 10;
const ENEMIES: usize = 200;
const PROJECTILES: usize = 2000;
const CROWDED_STEPS: usize = 600;

fn main() {
    let rules = Rules::load(data::files("assets/data")).unwrap();
    whole_runs(&rules);
    crowd(&rules);
}

/// Each run is timed in slices of a simulated second, three times over, and the quickest of each
/// slice is counted, so that other work on the machine is left out.
fn whole_runs(rules: &Rules) {
    let mut ticks = 0;
    let mut seconds = 0.0;
    for seed in 1..=RUNS {
        let attempts = [(); 3].map(|()| {
            let mut state = State::new(rules, seed);
            let mut bot = Bot::new(seed);
            let mut slices = Vec::new();
            while state.outcome.is_none() && slices.len() < 3600 {
                let began = Instant::now();
                for _ in 0..TICKS_PER_SECOND {
                    let input = bot.input(rules, &state);
                    black_box(step(rules, &mut state, &input));
                }
                slices.push(began.elapsed().as_secs_f64());
            }
            slices
        });
        ticks += attempts[0].len() * TICKS_PER_SECOND as usize;
        seconds += (0..attempts[0].len())
            .map(|at| attempts.iter().map(|it| it[at]).fold(f64::MAX, f64::min))
            .sum::<f64>();
    }
    let speed = ticks as f64 / f64::from(TICKS_PER_SECOND) / seconds;
    let each = seconds * 1e6 / ticks as f64;
    println!("{RUNS} runs with the bot: {speed:.0} times real time, {each:.2} µs a step");
}

/// Enemies of every kind hunt the player through a storm of the player's shots.
/// Both are topped up before each step.
fn crowd(rules: &Rules) {
    let affixes = ["berserkers", "piercing", "igniting", "potent", "keen", "terminating"]
        .map(|id| (id.into(), None));
    let start =
        Start { room: Some("cold-aisle".into()), affixes: affixes.into(), ..Start::default() };
    let mut state = State::starting(rules, 1, &start).unwrap();
    step(rules, &mut state, &Buttons { shoot: true, ..Buttons::default() }.into());
    let enemy = state.enemies[0].clone();
    let shot = state.projectiles[0].clone();
    let room = state.layout(rules);
    let kinds: Vec<_> = rules.enemies().filter(|kind| !kind.boss).collect();
    // The golden ratio's multiples spread evenly, with no random numbers.
    let spread =
        |index: usize, length: f32| (index as f64 * 0.618_033_988_75).fract() as f32 * length;
    let mut made = 1 << 20;
    let mut times = Vec::new();
    let mut hits = 0;
    state.enemies.clear();
    for _ in 0..CROWDED_STEPS {
        while state.enemies.len() < ENEMIES {
            made += 1;
            let kind = kinds[made % kinds.len()];
            let x = 1.0 + spread(made, room.size.x - 2.0);
            let mut enemy = enemy.clone();
            enemy.uid = Uid(made as u32);
            enemy.kind = kind.id.clone();
            enemy.action = EnemyAction::Chasing;
            enemy.hp = 1e5;
            enemy.max_hp = 1e5;
            enemy.body.size = vec2(kind.size[0], kind.size[1]);
            enemy.body.position = vec2(x, room.floor_below(vec2(x, room.size.y)).unwrap_or(5.0));
            state.enemies.push(enemy);
        }
        while state.projectiles.len() < PROJECTILES {
            made += 1;
            let shot = state.projectiles.push_mut(shot.clone());
            shot.position = vec2(
                spread(made, room.size.x),
                2.5 + (made % 97) as f32 / 97.0 * (room.size.y - 3.0),
            );
            shot.velocity.x *= if made % 2 == 0 { 1.0 } else { -1.0 };
        }
        state.hit_stop = 0;
        state.player.hp = state.player.max_hp;
        let began = Instant::now();
        let events = step(rules, &mut state, &Input::default());
        times.push(began.elapsed().as_secs_f64() * 1e3);
        hits += events.iter().filter(|event| matches!(event, Event::Hit(_))).count();
    }
    times.sort_by(f64::total_cmp);
    let median = times[CROWDED_STEPS / 2];
    let slow = times[CROWDED_STEPS * 9 / 10];
    let hits = hits / CROWDED_STEPS;
    println!(
        "{ENEMIES} enemies and {PROJECTILES} projectiles, {hits} hits a step: median \
         {median:.3} ms, 90th percentile {slow:.3} ms"
    );
}
