//! Every attack can be avoided by someone who sees its telegraph a quarter of a second late.

use circuitmind_sim::*;

use crate::arena::{Arena, FLOOR, GAME, idle};
use crate::data;

const REACTION: u32 = 15;

struct Attack {
    enemy: String,
    id: String,
    windup: f32,
    range: [f32; 2],
    altitude: f32,
}

/// Those that deal damage, read from the files and not through the rules.
fn harmful_attacks() -> Vec<Attack> {
    let files = data::files("assets/data").into_iter();
    let tables: Vec<toml::Table> = files.map(|(_, text)| text.parse().unwrap()).collect();
    let enemies = tables.iter().filter_map(|file| file.get("enemy")?.as_array()).flatten();
    let attacks = enemies.flat_map(|enemy| {
        let attacks = enemy.get("attack").and_then(toml::Value::as_array).into_iter().flatten();
        attacks.filter(|attack| attack.get("damage").is_some()).map(|attack| Attack {
            enemy: enemy["id"].clone().try_into().unwrap(),
            id: attack["id"].clone().try_into().unwrap(),
            windup: attack["windup"].clone().try_into().unwrap(),
            range: attack["range"].clone().try_into().unwrap(),
            altitude: enemy.get("altitude").map_or(0.0, |it| it.clone().try_into().unwrap()),
        })
    });
    attacks.collect()
}

/// From step `from`: run one way, and press a button at `at`, and again each `period`.
#[derive(Clone, Copy, Debug)]
struct Response {
    run: &'static str,
    press: &'static str,
    from: u32,
    at: u32,
    period: u32,
}

impl Response {
    const NONE: Self = Self { run: "", press: "", from: 0, at: 0, period: 1 };

    fn all() -> impl Iterator<Item = Self> {
        let moves = ["", "jump", "dash"].into_iter().flat_map(|press| {
            ["", "left", "right"].map(|run| Self { run, press, from: REACTION, ..Self::NONE })
        });
        [1000, 55, 46, 62, 70, 78].into_iter().flat_map(move |period| {
            moves.clone().flat_map(move |it| {
                let times =
                    (REACTION..if it.press.is_empty() { REACTION + 1 } else { 160 }).step_by(4);
                times.flat_map(move |at| [REACTION, at].map(|from| Self { from, at, period, ..it }))
            })
        })
    }

    fn buttons(self, step: u32) -> String {
        let pressing = step >= self.at && (step - self.at) % self.period < 22;
        let run = if step >= self.from { self.run } else { "" };
        format!("{run} {}", if pressing { self.press } else { "" })
    }
}

/// The enemy has just begun its windup.
fn staged(attack: &Attack, distance: f32) -> Arena<'static> {
    let mut arena = Arena::range(&[]);
    let enemy = arena.place(25.0, FLOOR).enemy(&attack.enemy, distance, 1000.0);
    let timer = Timer { elapsed: 0.0, length: (attack.windup * 60.0).round() };
    enemy.action =
        EnemyAction::Attacking { attack: attack.id.as_str().into(), stage: Stage::Windup, timer };
    enemy.body.position.y += attack.altitude;
    arena
}

fn is_hit(staged: &Arena, response: Response) -> bool {
    let mut arena = Arena { rules: staged.rules, state: staged.state.clone(), events: Vec::new() };
    for step in 0..400 {
        let state = &mut arena.hold(&response.buttons(step), 1).state;
        let resting = |it: &&mut Enemy| !matches!(it.action, EnemyAction::Attacking { .. });
        state.enemies.iter_mut().filter(resting).for_each(|enemy| enemy.action = idle());
        let over = state.enemies.iter().all(|enemy| enemy.action == idle())
            && state.projectiles.len() + state.hazards.len() + state.shockwaves.len() == 0;
        if over || state.summary.hits_taken > 0 {
            break;
        }
    }
    arena.state.summary.hits_taken > 0
}

#[test]
fn every_attack_can_be_avoided_from_its_telegraph_and_hurts_otherwise() {
    let attacks = harmful_attacks();
    assert!(attacks.len() > 2 * GAME.enemies().count());
    let mut faults = Vec::new();
    for attack in attacks {
        let name = format!("{}: {}", attack.enemy, attack.id);
        let [least, most] = [attack.range[0].max(1.0), attack.range[1].min(14.0)];
        let stages = [least, (least + most) / 2.0, most].map(|it| (it, staged(&attack, it)));
        // A high beam is there to catch a jump.
        let hopping = Response { press: "jump", period: 30, ..Response::NONE };
        let careless = [Response::NONE, hopping, Response { run: "right", ..Response::NONE }];
        if attack.windup < 0.4
            || !stages.iter().any(|(_, it)| careless.iter().any(|how| is_hit(it, *how)))
        {
            faults.push(format!("{name} is too sudden, or harmless"));
        }
        for (distance, arena) in &stages {
            if Response::all().all(|response| is_hit(arena, response)) {
                faults.push(format!("{name} cannot be avoided at {distance} m"));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}
