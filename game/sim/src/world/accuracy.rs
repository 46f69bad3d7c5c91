//! A gun's chance to hit by range, found by firing it in the simulation.

use super::World;
use crate::rules::gear::Weapon;
use crate::rules::room::Room;
use crate::stats::{Build, Situation};
use crate::*;

const SHOTS: u32 = 16;
const FARTHEST: u32 = 20;
/// The height of the feet for a jump shot: about the top of a tapped jump.
const HOP: f32 = 1.0;
/// About a scout's size.
const TARGET: Vec2 = vec2(0.9, 1.3);

/// The share of a gun's projectiles that hit a scout-sized target standing on level ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HitChance {
    /// Metres.
    pub range: f32,
    pub standing: f32,
    /// Fired from a hop of 1 m.
    pub jumping: f32,
}

/// What a plain level 1 weapon deals at each range, in the starting character's hands.
#[derive(Clone, Debug)]
pub struct WeaponProfile {
    pub id: Id,
    pub name: Id,
    /// Each second, if everything hits, with critical hits averaged in.
    pub output: f32,
    /// For a blade, 1 within its reach.
    pub chances: Vec<HitChance>,
}

impl WeaponProfile {
    /// Damage each second at one of the ranges of `chances`, standing or jumping, whichever is
    /// better.
    pub fn output_at(&self, index: usize) -> f32 {
        self.output * self.chances[index].standing.max(self.chances[index].jumping)
    }
}

impl Rules {
    pub fn weapon_profiles(&self) -> Vec<WeaponProfile> {
        let state = State::new(self, 0);
        let profile = |(id, weapon): (&Id, &Weapon)| {
            let item = Item::plain(self, Uid(u32::MAX), id, 1)?;
            let build = Build::compile(self, &state.inventory.trying(&item)?);
            let within = |reach: f32| {
                let ranges = (1..=FARTHEST)
                    .map(|metres| (metres as f32, metres as f32 - TARGET.x / 2.0 < reach));
                ranges
                    .map(|(range, cut)| HitChance {
                        range,
                        standing: cut.into(),
                        jumping: cut.into(),
                    })
                    .collect()
            };
            Some(WeaponProfile {
                id: id.clone(),
                name: weapon.name.clone(),
                output: build.weapon_output(self, weapon.slot(), &Situation::of(&state)),
                chances: weapon
                    .blade
                    .as_ref()
                    .map_or_else(|| state.hit_chances(self, &item), |blade| within(blade.reach)),
            })
        };
        self.weapons.iter().filter_map(profile).collect()
    }
}

impl State {
    /// A point for each metre out to 20, with the gun and the rest of what is worn.
    /// Empty for anything but a gun.
    pub fn hit_chances(&self, rules: &Rules, item: &Item) -> Vec<HitChance> {
        let Some(inventory) = self.inventory.trying(item).filter(|_| item.slot == Some(Slot::Gun))
        else {
            return Vec::new();
        };
        let range = Room::level(FARTHEST + 10);
        let mut state = State { inventory, ..State::new(rules, 0) };
        let mut world = World::new(rules, &mut state);
        world.refit();
        world.room = &range;
        let chance = |metres| {
            let [standing, jumping] =
                [0.0, HOP].map(|height| world.practise(metres as f32, height));
            HitChance { range: metres as f32, standing, jumping }
        };
        (1..=FARTHEST).map(chance).collect()
    }
}

impl World<'_> {
    fn practise(&mut self, range: f32, height: f32) -> f32 {
        let Some(gun) = self.gun() else { return 0.0 };
        let Some(blow) = self.build.weapon_blow(self.rules, Slot::Gun) else { return 0.0 };
        let Some(kind) = self.rules.enemies().next() else { return 0.0 };
        let start = self.room.start;
        self.state.player.body.position = start + vec2(0.0, height);
        self.state.player.body.grounded = height == 0.0;
        self.situation = self.situation();
        self.state.enemies.clear();
        let target = self.spawn(kind, start + vec2(range, 0.0), &[]);
        target.action = EnemyAction::Chasing;
        target.body.size = TARGET;
        // With the run over, projectiles still meet enemies but deal nothing.
        self.state.outcome = Some(Outcome::Won);
        (0..SHOTS).for_each(|_| self.shoot(gun, blow.clone()));
        let mut volley = std::mem::take(&mut self.state.projectiles);
        let fired = volley.len();
        volley.retain_mut(|projectile| {
            let out = |it: &Projectile| it.flight.struck.is_empty() && !it.flight.returning;
            while out(projectile) && self.fly(projectile, None) {}
            let target = self.state.enemies[0].body.rect();
            let burst = projectile.flight.blast_radius;
            !projectile.flight.struck.is_empty() || target.distance(projectile.position) < burst
        });
        self.state.projectiles.clear();
        self.state.patches.clear();
        self.events.clear();
        volley.len() as f32 / fired as f32
    }
}
