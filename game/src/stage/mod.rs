//! Turns a room of the simulation into a lit, dressed scene, from the sector's kit and
//! `stage/SECTOR.toml`.

mod air;
mod doors;
mod kit;
mod look;
mod plan;
mod scenery;
mod terrain;

use anyhow::{Context, Result};
use circuitmind_sim::{Reward, Room, Visit};
use ferrite::Color;
use ferrite::asset::Assets;
use ferrite::render::Settings;
use ferrite::scene::{Id, Light, Object, Particle, Scene};
use glam::{Mat4, Vec2, Vec3, vec3};

use doors::Doors;
pub use kit::Kit;
use look::Look;
use plan::{Placement, Plan};
pub use terrain::BACK_Z;
use terrain::Terrain;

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
/// Where a prop 1 m tall carries its rotor.
const AXLE: Vec3 = vec3(0.0, 0.54, 0.0);

pub struct Stage {
    look: Look,
    room_size: Vec2,
    objects: Vec<Id<Object>>,
    lights: Vec<Id<Light>>,
    /// Each with the transform of its axle.
    rotors: Vec<(Id<Object>, Mat4)>,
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

        let mut plan = Plan::new(&room.id);
        let terrain = Terrain::new(room);
        terrain.clad(&mut plan);
        scenery::dress(&mut plan, room, &terrain.floors(), &look, visit.reward == Reward::Boss);
        furnish(&mut plan, room, visit);
        let objects = plan
            .placements
            .iter()
            .map(|placement| kit.object(placement))
            .collect::<Result<Vec<_>>>()
            .context(path)?;
        let doors = Doors::build(&kit, scene, visit)?;

        let mut add_rotor = |placement: &Placement| {
            let axle = placement.transform * Mat4::from_translation(AXLE);
            let rotor = Placement {
                piece: format!("{}-rotor", placement.piece),
                transform: axle,
                ..*placement
            };
            let mut rotor = kit.object(&rotor).ok()?;
            rotor.dynamic = true;
            rotor.casts_shadows = false;
            Some((scene.objects.add(rotor), axle))
        };
        let rotors = plan.placements.iter().filter_map(&mut add_rotor).collect();
        scene.sun = look.sun;
        scene.sky = look.sky.clone();
        scene.fog = look.fog;
        Ok(Self {
            look,
            room_size: glam::vec2(room.size.x, room.size.y),
            objects: objects.into_iter().map(|object| scene.objects.add(object)).collect(),
            lights: plan.lights.into_iter().map(|light| scene.lights.add(light)).collect(),
            rotors,
            glows: plan.glows,
            doors,
        })
    }

    /// Turns the fans, opens the doors and draws the motes.
    /// Call it once each time the scene's clock is set.
    pub fn update(&mut self, scene: &mut Scene, visit: &Visit) {
        for &(rotor, axle) in &self.rotors {
            // The larger, the slower.
            let angle = scene.time() * -4.0 / axle.y_axis.length().max(1.0);
            scene.objects[rotor].transform = axle * Mat4::from_rotation_z(angle);
        }
        self.doors.update(scene, visit.cleared);
        for motes in &self.look.motes {
            air::scatter_motes(scene, motes, self.room_size);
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

    pub fn clear(self, scene: &mut Scene) {
        let rotors = self.rotors.into_iter().map(|(rotor, _)| rotor);
        for object in self.objects.into_iter().chain(rotors) {
            scene.objects.remove(object);
        }
        for light in self.lights {
            scene.lights.remove(light);
        }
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

fn read_look(assets: &Assets, sector: &str) -> Result<(String, Look)> {
    let path = format!("stage/{sector}.toml");
    let look = Look::parse(&assets.text(&path)?).with_context(|| path.clone())?;
    Ok((path, look))
}

/// Places the station or the pedestal and the hatches that jets rise from, with lamps for them and
/// for pits.
fn furnish(plan: &mut Plan, room: &Room, visit: &Visit) {
    let pit_lamp = |pit: &circuitmind_sim::Rect| {
        lamp(vec3(pit.centre().x, 0.8, 0.0), Color::hex(0xff5020), 8.0, 4.0)
    };
    plan.lights.extend(room.pits.iter().map(pit_lamp));
    if let Some(station) = &visit.station {
        let position = vec3(station.position.x, station.position.y, -1.5);
        plan.place("repair-station", position);
        plan.lights.push(lamp(position + vec3(0.0, 1.5, 1.3), Color::hex(0x50ff98), 4.0, 5.0));
    } else {
        plan.place("pedestal", vec3(room.pedestal.x, room.pedestal.y, 0.0));
    }
    for vent in &room.vents {
        plan.place("hatch", vec3(vent.x, vent.y, 0.0)).shadows(false);
    }
}
