//! A run that a test can arrange and step.

use std::sync::LazyLock;

use circuitmind_sim::*;

use crate::data;

pub static GAME: LazyLock<Rules> =
    LazyLock::new(|| Rules::load(data::files("assets/data")).unwrap());
static WITH_ARENAS: LazyLock<Rules> = LazyLock::new(|| modded(include_str!("arena.toml")).unwrap());

/// The game's rules with one more file.
pub fn modded(text: &str) -> Result<Rules, LoadError> {
    Rules::load(
        data::files("assets/data").into_iter().chain([("mod/data/extra.toml".into(), text.into())]),
    )
}

pub const FLOOR: f32 = 2.0;

/// Buttons by name: `held("right jump")`.
pub fn held(names: &str) -> Buttons {
    let down = |name| names.split(' ').any(|it| it == name);
    Buttons {
        left: down("left"),
        right: down("right"),
        down: down("down"),
        jump: down("jump"),
        dash: down("dash"),
        strike: down("strike"),
        shoot: down("shoot"),
        skill_one: down("skill"),
        skill_two: false,
        interact: down("interact"),
        equip: down("equip"),
    }
}

/// `id` or `id=roll` for an affix, `chip:id` and `weapon:id` for the rest.
pub fn start(gear: &[&str]) -> Start {
    let mut start = Start::default();
    for word in gear {
        match (word.split_once(':'), word.split_once('=')) {
            (Some(("chip", id)), _) => start.chips.push(id.into()),
            (Some((_, id)), _) => start.weapon = Some(id.into()),
            (_, Some((id, roll))) => start.affixes.push((id.into(), Some(roll.parse().unwrap()))),
            _ => start.affixes.push(((*word).into(), None)),
        }
    }
    start
}

pub struct Arena<'a> {
    pub rules: &'a Rules,
    pub state: State,
    /// Everything that has happened since the arena was made.
    pub events: Vec<Event>,
}

impl<'a> Arena<'a> {
    /// A level floor, with no critical hits. One idle enemy far away keeps the fight open.
    pub fn range(gear: &[&str]) -> Self {
        Self::within(&WITH_ARENAS, "range", gear)
    }

    pub fn gym() -> Self {
        Self::within(&WITH_ARENAS, "gym", &[])
    }

    pub fn within(rules: &'a Rules, room: &str, gear: &[&str]) -> Self {
        let start = Start { room: Some(room.into()), ..start(&[gear, &["steady"]].concat()) };
        let mut arena =
            Self { rules, state: State::starting(rules, 1, &start).unwrap(), events: Vec::new() };
        // Both ways at once starts the wave and goes nowhere.
        arena.hold("left right", 1);
        arena.state.enemies[0].action = idle();
        arena.events.clear();
        arena
    }

    /// Steps until the world has moved `steps` times: hit-stop does not count.
    pub fn hold(&mut self, buttons: &str, steps: u32) -> &mut Self {
        let mut moved = 0;
        while moved < steps {
            moved += u32::from(self.state.hit_stop == 0);
            self.events.extend(step(self.rules, &mut self.state, &held(buttons).into()));
        }
        self
    }

    pub fn command(&mut self, command: Command) -> Option<Refusal> {
        let events = step(self.rules, &mut self.state, &Input::paused(command));
        events.into_iter().find_map(|event| {
            if let Event::Refused(refusal) = event { Some(refusal) } else { None }
        })
    }

    pub fn place(&mut self, x: f32, y: f32) -> &mut Self {
        self.state.player.body.position = vec2(x, y);
        self.hold("", 1)
    }

    pub fn feet(&self) -> Vec2 {
        self.state.player.body.position
    }

    /// Adds an idle enemy this far in front of the player, facing it.
    pub fn enemy(&mut self, kind: &str, distance: f32, hp: f32) -> &mut Enemy {
        let mut enemy = self.state.enemies[0].clone();
        let [width, height] = self.rules.enemy(kind).unwrap().size;
        let newest = self.state.enemies.iter().map(|enemy| enemy.uid.0).max().unwrap();
        enemy.uid = Uid(newest.max(1 << 20) + 1);
        enemy.kind = kind.into();
        enemy.hp = hp;
        enemy.max_hp = hp;
        enemy.body.position = vec2(self.feet().x + distance, FLOOR);
        enemy.body.size = vec2(width, height);
        enemy.body.facing = Facing::Left;
        self.state.enemies.push_mut(enemy)
    }

    /// Lays a plain item at the player's feet.
    pub fn lay(&mut self, base: &str, level: u32) -> &mut Item {
        let items =
            self.state.inventory.items().chain(self.state.drops.iter().map(|drop| &drop.item));
        let uid = Uid(items.map(|item| item.uid.0).max().unwrap().max(1 << 21) + 1);
        let item = Item::plain(self.rules, uid, base, level).unwrap();
        let position = self.feet();
        &mut self.state.drops.push_mut(Drop { item, position, origin: position, age: 0 }).item
    }

    /// Fires once and waits for the shot to land.
    pub fn shoot(&mut self) -> &mut Self {
        self.hold("shoot", 1).hold("", 50)
    }

    pub fn hits(&self) -> Vec<&Hit> {
        self.events
            .iter()
            .filter_map(|event| if let Event::Hit(hit) = event { Some(hit) } else { None })
            .collect()
    }

    pub fn count(&self, counts: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| counts(event)).count()
    }
}

pub fn idle() -> EnemyAction {
    EnemyAction::Noticing(Timer { elapsed: 0.0, length: 1e6 })
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32) {
    assert!(
        (actual - expected).abs() <= 1e-4 * expected.abs().max(1.0),
        "{actual} should be {expected}"
    );
}
