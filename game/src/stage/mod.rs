//! Turns a room of the simulation into a lit, dressed scene, from the sector's kit and
//! `stage/SECTOR.toml`.

mod air;
mod cladding;
mod doors;
mod kit;
mod look;
mod motion;
mod plan;
mod platforms;
mod scenery;
mod shifting;
mod terrain;
#[cfg(test)]
mod tests;
mod veil;

use anyhow::{Context, Result};
use circuitmind_sim::{Reward, Room, Vec2, Visit};
use ferrite::Color;
use ferrite::asset::Assets;
use ferrite::render::Settings;
use ferrite::scene::{Id, Light, Object, Particle, Scene};
use glam::{Mat4, Vec3, vec3};

pub use cladding::BACK_Z;
use doors::Doors;
pub use kit::Kit;
use look::Look;
use motion::MovingPart;
use plan::Plan;
pub use platforms::PLATFORM_DEPTHS;
use shifting::Shifting;
use terrain::Terrain;
use veil::Veil;

/// The layers of the scene: what every quality draws, and the detail that Low and Lowest leave out.
pub const ALWAYS: u32 = 1;
pub const FINE: u32 = 2;
/// Stands in for light that only High works out.
pub const PAINTED_LIGHT: u32 = 4;
/// Is there only to shape that light.
pub const TRUE_LIGHT: u32 = 8;

/// A point light. They are all fine detail: on a software adapter each costs as much as the sun
/// does.
pub fn lamp(position: Vec3, color: Color, intensity: f32, range: f32) -> Light {
    Light::point(position, color, intensity, range).with(|light| light.layers = FINE)
}

const FIXTURES: &str = "models/kit/fixtures.glb";

pub struct Stage {
    look: Look,
    objects: Vec<Id<Object>>,
    lights: Vec<Id<Light>>,
    moving_parts: Vec<MovingPart>,
    veil: Veil,
    shifting: Shifting,
    glows: Vec<Particle>,
    doors: Doors,
}

impl Stage {
    /// Adds the room to the scene and sets its sun, sky and fog.
    /// On an error the scene is left as it was.
    pub fn build(
        assets: &Assets,
        scene: &mut Scene,
        room: &Room,
        visit: &Visit,
        sector: &str,
    ) -> Result<Self> {
        let (path, look) = read_look(assets, sector)?;
        let kit = Kit::load(assets, &[&look.kit, FIXTURES])?;

        let mut plan = Plan::new(&room.id, &kit);
        let terrain = Terrain::new(room.size, room.solids.iter().chain(&room.veils));
        let veil = Veil::clad(&mut plan, &kit, room, &terrain).with_context(|| path.clone())?;
        platforms::place_fixed(&mut plan, room, &terrain);
        let has_boss = visit.reward == Reward::Boss;
        scenery::dress(&mut plan, room, &terrain.open_floors(), &look, has_boss);
        furnish(&mut plan, room, visit);
        let objects = kit.objects(&plan.placements).with_context(|| path.clone())?;
        let shifting = Shifting::new(&kit, room, scene.time()).context(path)?;
        let doors = Doors::build(&kit, scene, visit)?;

        let moving_parts = plan.placements.iter();
        let moving_parts =
            moving_parts.flat_map(|prop| MovingPart::add_all(&kit, scene, prop)).collect();
        scene.sun = look.sun;
        scene.sky = look.sky.clone();
        scene.fog = look.fog;
        Ok(Self {
            look,
            objects: objects.into_iter().map(|object| scene.objects.add(object)).collect(),
            lights: plan.lights.into_iter().map(|light| scene.lights.add(light)).collect(),
            moving_parts,
            veil,
            shifting,
            glows: plan.glows,
            doors,
        })
    }

    /// Moves all that moves, for the room as it is now and a player whose feet are here.
    /// Call it once each time the scene's clock is set.
    pub fn update(&mut self, scene: &mut Scene, room: &Room, visit: &Visit, feet: Vec2) {
        self.moving_parts.iter().for_each(|part| part.update(scene));
        self.veil.update(scene, visit.secret_found || room.is_veiled(feet));
        self.shifting.update(scene, room);
        self.doors.update(scene, visit.cleared);
        for motes in &self.look.motes {
            air::scatter_motes(scene, motes, glam::vec2(feet.x, feet.y));
        }
        for &glow in &self.glows {
            scene.particles.add(glow);
        }
    }

    /// Gives a view the sector's exposure, bloom and colour grade.
    /// Whether bloom is on stays the view's choice.
    pub fn grade(&self, settings: &mut Settings) {
        settings.bloom = self.look.bloom.with(|bloom| bloom.enabled = settings.bloom.enabled);
        settings.tone_map = self.look.tone_map;
        settings.grade = self.look.grade;
        let scattering = self.look.sunbeams.as_ref().and_then(|beams| beams.scattering);
        settings.light_shafts.enabled &= scattering.is_some();
        settings.light_shafts.strength = scattering.unwrap_or(1.0).clamp(0.0, 64.0);
    }

    pub fn clear(mut self, scene: &mut Scene) {
        let moving_parts = self.moving_parts.into_iter().map(|part| part.object);
        for object in self.objects.into_iter().chain(moving_parts) {
            scene.objects.remove(object);
        }
        for light in self.lights {
            scene.lights.remove(light);
        }
        self.veil.clear(scene);
        self.shifting.clear(scene);
        self.doors.clear(scene);
    }
}

/// Finds a mistake in a sector's stage file now, and not when a run gets there.
pub fn check(assets: &Assets, sector: &str) -> Result<()> {
    let (path, look) = read_look(assets, sector)?;
    let kit = Kit::load(assets, &[&look.kit, FIXTURES]).with_context(|| path.clone())?;
    look.rows()
        .flat_map(|row| &row.pieces)
        .try_for_each(|piece| kit.piece(piece).map(drop))
        .context(path)
}

/// Gives the scene a sector's sky and each of its pieces, to be drawn unseen.
pub fn rehearse(assets: &Assets, scene: &mut Scene, sector: &str) -> Result<()> {
    let (_, look) = read_look(assets, sector)?;
    for piece in Kit::load(assets, &[&look.kit, FIXTURES])?.pieces() {
        // A tint takes another pipeline.
        for tint in [Color::WHITE, Color::BLACK] {
            let object = Object::new(piece.clone(), Mat4::IDENTITY);
            scene.objects.add(object.with(|object| object.tint = tint));
        }
    }
    scene.sky = look.sky;
    Ok(())
}

pub fn sky(assets: &Assets, sector: &str) -> Result<ferrite::scene::Sky> {
    Ok(read_look(assets, sector)?.1.sky)
}

fn read_look(assets: &Assets, sector: &str) -> Result<(String, Look)> {
    let path = format!("stage/{sector}.toml");
    let look = Look::parse(&assets.text(&path)?).with_context(|| path.clone())?;
    Ok((path, look))
}

/// Places the station and the wires in pits, with lamps for them.
fn furnish(plan: &mut Plan, room: &Room, visit: &Visit) {
    let pit_lamp = |pit: &circuitmind_sim::Rect| {
        lamp(vec3(pit.centre().x, 0.8, 0.0), Color::hex(0xff5020), 8.0, 4.0)
    };
    plan.lights.extend(room.pits.iter().map(pit_lamp));
    if let Some(station) = &visit.station {
        let position = vec3(station.position.x, station.position.y, -1.5);
        plan.place("repair-station", position);
        plan.lights.push(lamp(position + vec3(0.0, 1.5, 1.3), Color::hex(0x50ff98), 4.0, 5.0));
    }
    for pit in &room.pits {
        plan.place("pit", vec3(pit.min.x, 1.0, 0.0))
            .scale(vec3(pit.max.x - pit.min.x, 1.0, 1.0))
            .shadows(false);
    }
}
