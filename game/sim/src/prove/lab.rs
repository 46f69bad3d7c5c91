//! A staged fight on a bare floor, with nothing worn but one rule and plain apparatus.
//! The scene is posed again before each step, so that the same moment can come round many times.

use std::rc::Rc;
use std::sync::Arc;

use super::Trial;
use super::scene::{MARGIN, Scene};
use super::source::{Means, Source};
use super::surfaces::patch_at;
use crate::rules::creatures::Movement;
use crate::rules::gear::Weapon;
use crate::rules::law::Law;
use crate::rules::vocabulary::*;
use crate::stats::{Blow, Buff, Build, Chain, Origin, RecentDeeds};
use crate::world::World;
use crate::*;

pub(super) const WIDTH: u32 = 120;
pub(super) const HOME: Vec2 = vec2(60.0, 2.0);
pub(super) const DUMMY_HP: f32 = 10_000.0;
pub(super) const DUMMY_SIZE: Vec2 = vec2(0.2, 2.0);
pub(super) const TARGET: Uid = Uid(1 << 30);
/// Metres a second, in a scene where the player is moving.
pub(super) const PACE: f32 = 3.0;
const HOVER: f32 = 0.5;
/// No wait is longer than this many steps.
const PATIENCE: u32 = 100_000;

type Upkeep = Rc<dyn Fn(&mut World)>;

/// Rules to wear.
#[derive(Clone, Default)]
pub(super) struct Kit {
    pub modifiers: Vec<Modifier>,
    pub triggers: Vec<Trigger>,
    pub imbues: Vec<Imbue>,
    pub laws: Vec<Law>,
    pub skill: Option<Skill>,
}

impl Kit {
    fn grants(&self) -> Grants<'_> {
        let Self { modifiers, triggers, imbues, laws, skill } = self;
        Grants { modifiers, triggers, imbues, laws, skill: skill.as_ref(), ..Grants::default() }
    }
}

/// A trigger that fires on every occasion.
pub(super) fn always(on: Occasion, effect: Effect) -> Trigger {
    let chance = Amount::Fixed(100.0);
    Trigger { on, tags: Tags::NONE, when: Vec::new(), chance, every: 0, cooldown: 0.0, effect }
}

/// An effect that changes nothing and always shows its name, to count firings by.
pub(super) const MARKER: Effect = Effect::Phase(Amount::Fixed(0.0));
/// The seconds between uses of the apparatus's skill.
pub(super) const SKILL_COOLDOWN: f32 = 5.0;

#[derive(Clone)]
pub(super) struct Lab<'a> {
    pub rules: &'a Rules,
    pub scene: Scene,
    pub source: Source<'a>,
    pub state: State,
    /// Of the latest step.
    pub events: Vec<Event>,
    /// What the target, the bystanders and the props are copies of.
    pub dummy: Option<Enemy>,
    /// Where more dummies stand, to be measured by. They do not count as nearby.
    pub props: Vec<Vec2>,
    /// Done in each posed step, once the situation has been read.
    pub upkeep: Option<Upkeep>,
    /// Buffs that are kept from running out.
    pub held_buffs: Option<Vec<Buff>>,
    trial: &'a Trial<'a>,
    on_trial: Kit,
    apparatus: Kit,
    posed: bool,
}

impl<'a> Lab<'a> {
    pub fn new(trial: &'a Trial<'a>, on_trial: Kit, scene: Scene, source: Source<'a>) -> Self {
        let rules = trial.rules;
        let mut state = trial.start.clone();
        state.inventory = equipment(rules, &scene, &source, &on_trial);
        let imbues = source.imbued.iter().map(|add| Imbue { hits: Tags::NONE, add });
        let apparatus = Kit {
            modifiers: vec![Modifier::plain(Stat::ReservedHp, Operation::Flat, scene.reserved)],
            imbues: imbues.collect(),
            skill: Some(Skill { cooldown: SKILL_COOLDOWN, effect: MARKER }),
            ..Kit::default()
        };
        let mut lab = Self {
            rules,
            scene,
            source,
            state,
            events: Vec::new(),
            dummy: None,
            props: Vec::new(),
            upkeep: None,
            held_buffs: None,
            trial,
            on_trial,
            apparatus,
            posed: true,
        };
        lab.refit();
        lab.choose_dummy(|kind| kind.guard == 0.0 && kind.movement == Movement::Run);
        lab
    }

    /// The name by which the rule on trial is shown.
    pub fn name(&self) -> &'a Id {
        &self.trial.origin.name
    }

    /// Makes the dummies of a kind that suits, or failing that of any kind.
    pub fn choose_dummy(&mut self, suits: impl Fn(&EnemyKind) -> bool) -> Option<&'a EnemyKind> {
        let kind = self.rules.enemies().min_by_key(|kind| (!suits(kind), kind.boss))?;
        let mut world = World::within(self.rules, &self.trial.room, &mut self.state);
        let mut dummy = world.spawn(kind, HOME, &[]).clone();
        dummy.action = EnemyAction::Noticing(Timer::new(f32::MAX));
        dummy.body.size = DUMMY_SIZE;
        dummy.body.grounded = true;
        dummy.max_hp = DUMMY_HP;
        dummy.hp = DUMMY_HP;
        dummy.guarding = kind.guard > 0.0;
        // It stays just where it is put, and drops nothing.
        dummy.mind.frozen = u32::MAX;
        dummy.mind.summoned = true;
        self.dummy = Some(dummy);
        Some(kind)
    }

    pub fn grant(&mut self, stat: Stat, op: Operation, amount: f32) {
        self.wear(Modifier::plain(stat, op, amount));
    }

    pub fn wear(&mut self, modifier: Modifier) {
        self.apparatus.modifiers.push(modifier);
        self.refit();
    }

    pub fn hold(&mut self, weapon: &Id) {
        Item::plain(self.rules, Uid(1), weapon, 1).and_then(|it| self.state.inventory.wear(it));
        self.refit();
    }

    /// Holds the first weapon that has a moveset.
    pub fn take_up(&mut self, moveset: Moveset) -> Option<&'a Weapon> {
        let (id, weapon) = self.rules.weapons.iter().find(|(_, it)| it.moveset() == moveset)?;
        self.hold(id);
        Some(weapon)
    }

    pub fn arm(&mut self, on: Occasion, effect: Effect) {
        self.apparatus.triggers.push(always(on, effect));
        self.refit();
    }

    pub fn arm_skill(&mut self, effect: Effect) {
        self.apparatus.skill = Some(Skill { cooldown: SKILL_COOLDOWN, effect });
        self.refit();
    }

    /// Takes off every trigger, and leaves what they have done.
    pub fn disarm(&mut self) {
        self.on_trial.triggers.clear();
        self.apparatus.triggers.clear();
        self.refit();
    }

    /// Lets the fight run on from where it is, with nothing posed and nothing more set off.
    pub fn release(&mut self) {
        self.disarm();
        self.stop_posing();
    }

    pub fn stop_posing(&mut self) {
        self.posed = false;
    }

    fn refit(&mut self) {
        let mut build = Build::compile(self.rules, &self.state.inventory);
        // Chips are slotted only to be counted.
        build.triggers.clear();
        build.skills.clear();
        build.laws.clear();
        build.add(&self.trial.origin, self.on_trial.grants());
        build.add(&plain_origin("Apparatus"), self.apparatus.grants());
        self.state.build = Arc::new(build).into();
        let buffs = self.state.player.buffs.clone();
        World::within(self.rules, &self.trial.room, &mut self.state).follow_build();
        self.state.player.buffs = buffs;
    }

    pub fn step(&mut self) {
        self.step_with(Buttons::default(), |_| {});
    }

    /// A step in which the buttons are newly pressed.
    pub fn press(&mut self, buttons: Buttons) {
        self.state.player.controls.held = Buttons::default();
        self.step_with(buttons, |_| {});
    }

    /// `arrange` comes after the situation has been read, so it does not change the scene.
    pub fn step_with(&mut self, buttons: Buttons, arrange: impl FnOnce(&mut World)) {
        self.state.hit_stop = 0;
        // No wave comes, and the room is never cleared.
        self.state.room.wave_count = self.state.room.wave + 1;
        self.state.room.wave_delay = u32::MAX;
        if self.posed {
            self.pose();
        }
        let props = if self.posed { &self.props[..] } else { &[] };
        let props = props.iter().enumerate().filter_map(|(at, it)| self.dummy_at(prop(at), *it));
        let props: Vec<_> = props.collect();
        let mut world = World::within(self.rules, &self.trial.room, &mut self.state);
        if self.posed {
            lead_into_pose(&mut world, &self.scene);
            self.upkeep.iter().for_each(|upkeep| upkeep(&mut world));
        }
        arrange(&mut world);
        world.state.enemies.extend(props);
        world.advance(buttons);
        self.events = world.events;
    }

    /// Steps until something is true, and says how many steps that took.
    pub fn steps_until(
        &mut self,
        buttons: Buttons,
        mut done: impl FnMut(&mut Self) -> bool,
    ) -> u32 {
        let mut steps = 0;
        while steps < PATIENCE && !done(self) {
            self.step_with(buttons, |_| {});
            steps += 1;
        }
        steps
    }

    pub fn hits(&self) -> impl Iterator<Item = &Hit> {
        self.events.iter().filter_map(|it| if let Event::Hit(hit) = it { Some(hit) } else { None })
    }

    pub fn count(&self, counts: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| counts(event)).count()
    }

    pub fn total(&self, amount: impl Fn(&Event) -> Option<f32>) -> f32 {
        self.events.iter().filter_map(amount).sum()
    }

    /// The HP that healing has room for, in the scene.
    pub fn wounds(&self) -> f32 {
        self.state.player.max_hp * (100.0 - self.scene.reserved - self.scene.hp()) / 100.0
    }

    pub fn dummy_at(&self, uid: Uid, position: Vec2) -> Option<Enemy> {
        let mut dummy = Enemy { uid, ..self.dummy.clone()? };
        dummy.body.teleport(position);
        Some(dummy)
    }

    /// Makes the scene true of the state.
    fn pose(&mut self) {
        let feet = HOME + vec2(0.0, if self.scene.airborne { HOVER } else { 0.0 });
        let enemies = self.posed_enemies(feet);
        let Self { rules, scene, state, .. } = self;
        let target = enemies.first().map(|target| target.body.position);
        let underfoot = [scene.surface.zip(Some(HOME)), scene.target.surface.zip(target)];
        state.patches = underfoot.into_iter().flatten().map(|(id, at)| patch_at(id, at)).collect();
        state.enemies = enemies;
        let kind = rules.minions.keys().next();
        state.minions.clear();
        state.minions.extend((0..scene.minions).filter_map(|_| Some(minion(kind?, HOME))));
        state.projectiles.clear();
        state.shockwaves.clear();
        state.hazards.clear();
        state.drops.clear();
        state.room.kills = scene.kills;
        state.inventory.scrap = scene.scrap;
        let player = &mut state.player;
        player.body.teleport(feet);
        player.body.facing = Facing::Right;
        player.body.grounded = !scene.airborne;
        player.body.velocity.x = if scene.moving { PACE } else { 0.0 };
        player.hp = player.max_hp * scene.hp() / 100.0;
        player.barrier = scene.barrier;
        player.invulnerable = 0;
        player.memory = RecentDeeds::default();
        for (deed, steps) in &scene.deeds {
            player.memory.note(*deed, state.tick - steps);
        }
        if let Some(buffs) = &self.held_buffs {
            player.buffs = buffs.iter().map(|buff| Buff { ticks: 2, ..buff.clone() }).collect();
        }
    }

    /// The target, the bystanders, and one more enemy that is only just too far to be nearby.
    fn posed_enemies(&self, feet: Vec2) -> Vec<Enemy> {
        let facts = &self.scene.target;
        let across = (facts.distance.powi(2) - facts.below.powi(2)).max(0.0).sqrt();
        let Some(mut target) = self.dummy_at(TARGET, feet + vec2(across, -facts.below)) else {
            return Vec::new();
        };
        target.hp = DUMMY_HP * facts.hp / 100.0;
        target.elite.extend(facts.elite.then(|| "dummy".into()));
        target.boss = facts.boss;
        target.body.grounded = !facts.airborne;
        target.body.facing = if facts.facing_away { Facing::Right } else { Facing::Left };
        if facts.winding_up {
            let timer = Timer::new(f32::MAX);
            target.action =
                EnemyAction::Attacking { attack: Id::default(), stage: Stage::Windup, timer };
        }
        for status in &facts.statuses {
            target.statuses.add(self.rules, *status, 1.0, Chain::default());
        }
        let others = (0..=self.scene.bystanders).filter_map(|index| {
            let distance = NEARBY_METRES + if index == 0 { MARGIN } else { -MARGIN };
            self.dummy_at(Uid(TARGET.0 - 1 - index), feet - vec2(distance, 0.0))
        });
        [target].into_iter().chain(others).collect()
    }

    /// The source's blow, as the build makes it.
    pub fn blow(&self) -> Blow {
        let build = self.state.build(self.rules);
        let name = Id::from("Apparatus");
        let tags = self.source.native;
        let of_weapon =
            self.source.weapon().and_then(|it| build.weapon_blow(self.rules, it.1.slot()));
        let of_effect = || build.blow(&name, 100.0, tags);
        let blow = match self.source.means {
            Means::Enemy => Blow {
                attacker: (!tags.has(Tag::Lingering)).then_some(TARGET),
                ..Blow::new(name.clone(), self.rules.combat.power, tags)
            },
            Means::Slam(..) => {
                Blow { tags: build.imbued(tags), ..of_weapon.unwrap_or_else(of_effect) }
            }
            _ => of_weapon.unwrap_or_else(of_effect),
        };
        Blow {
            weight: if tags.has(Tag::Lingering) { Weight::Tick } else { Weight::Light },
            leaves: None,
            finisher: self.scene.target.finisher,
            bounces: self.scene.target.bounces,
            ..blow
        }
    }

    /// A step in which a blow lands: on the player if it is an enemy's, and else on the target.
    pub fn land(&mut self, blow: Blow) -> Option<Hit> {
        let from_an_enemy = matches!(self.source.means, Means::Enemy);
        self.step_with(Buttons::default(), |world| {
            let (team, body) = match world.state.enemy(TARGET) {
                Some(target) if !from_an_enemy => (Team::Player, target.body),
                _ => (Team::Enemy, world.state.player.body),
            };
            let velocity = vec2(-body.facing.sign(), 0.0);
            let flight = Flight { range: 0.01, ..Flight::default() };
            world.add_projectile(team, ProjectileKind::Orb, body.centre(), velocity, blow, flight);
        });
        self.hits().next().cloned()
    }

    /// Lands a blow until it is not critical.
    pub fn land_plainly(&mut self, blow: &Blow) -> Option<Hit> {
        (0..200).filter_map(|_| self.land(blow.clone())).find(|hit| !hit.critical)
    }
}

/// Offsets what a step's friction and gravity will do, so that the pose holds in mid-step too.
fn lead_into_pose(world: &mut World, scene: &Scene) {
    let tuning = &world.rules.player;
    let body = &mut world.state.player.body;
    if scene.airborne {
        body.velocity.y = tuning.gravity * TICK_SECONDS;
    }
    if scene.moving {
        let grip =
            if scene.airborne { tuning.air_acceleration } else { tuning.ground_acceleration };
        body.velocity.x += grip * TICK_SECONDS;
        body.position.x -= PACE * TICK_SECONDS;
    }
}

/// The id of the dummy at an index of [`Lab::props`].
pub(super) fn prop(index: usize) -> Uid {
    Uid(TARGET.0 + 1 + index as u32)
}

pub(super) fn minion(kind: &Id, position: Vec2) -> Minion {
    Minion {
        uid: Uid(TARGET.0 / 2),
        kind: kind.clone(),
        body: Body::new(position, vec2(0.5, 0.5)),
        life: Timer::new(f32::MAX),
        since_attack: 0,
        power: 1.0,
        leap: None,
        chain: Chain::default(),
    }
}

pub(super) fn plain_origin(name: &str) -> Origin {
    let name = Id::from(name);
    Origin { id: name.clone(), name: name.clone(), label: name, strength: Strength::rolled(0.0) }
}

/// A gun and a blade and no chassis. The gun carries whatever sockets the scene counts.
fn equipment(rules: &Rules, scene: &Scene, source: &Source, on_trial: &Kit) -> Inventory {
    let mut inventory = Inventory::default();
    let item = |id: &Id| Item::plain(rules, Uid(1), id, 1);
    let held = rules.player.equipment.iter().map(|id| id.get_ref());
    let held = held.chain(source.weapon().map(|(id, _)| id));
    for weapon in held.filter(|id| rules.weapons.contains_key(*id)).filter_map(item) {
        inventory.wear(weapon);
    }
    let mut sockets = vec![None; scene.empty_sockets as usize];
    if let Some((tag, count)) = scene.chips {
        let interference = |chip: &&Chip| {
            let Grants { modifiers, imbues, .. } = chip.grants();
            let shares = |it: &Modifier| on_trial.modifiers.iter().any(|own| own.stat == it.stat);
            (modifiers.iter().any(shares), modifiers.len() + imbues.len())
        };
        // One chip without the tag, which must not count.
        for (tagged, copies) in [(true, count), (false, 1)] {
            let chips = rules.chips().filter(|chip| chip.tags.has(tag) == tagged);
            let chip = chips.min_by_key(interference).and_then(|chip| item(&chip.id));
            sockets.extend(chip.into_iter().cycle().take(copies as usize).map(Some));
        }
    }
    inventory.worn_mut(Slot::Gun).into_iter().for_each(|gun| gun.sockets.clone_from(&sockets));
    inventory
}
