//! What there is to draw: objects, lights, decals, particles and the sky.
//! Nothing here touches the GPU.

mod decal;
mod file;
mod light;
mod object;
mod part;
mod particle;
mod pose;
mod ray;
mod shapes;
mod slots;

use std::sync::Mutex;

pub use decal::{Decal, Decals};
pub use file::SceneFile;
pub use light::{Fog, Light, Sky, Spot, Sun};
pub use object::Object;
pub(crate) use part::Part;
pub use particle::{Particle, ParticleShape, Particles};
pub use pose::Pose;
pub use ray::{Hit, Ray};
pub use slots::{Id, Slots};

pub use crate::bounds::Bounds;
pub use crate::view::{Camera, Projection};

crate::with::editable!(
    Bounds, Decal, Decals, Fog, Light, Object, Particle, Particles, Pose, Ray, Scene, SceneFile,
    Sky, Spot, Sun
);

/// A retained world. Edit it in place: a renderer uploads only what changed since it last drew it.
#[derive(Debug, Default)]
pub struct Scene {
    /// The models, each in its place.
    pub objects: Slots<Object>,
    /// Point and spot lamps.
    pub lights: Slots<Light>,
    /// Marks on opaque surfaces.
    pub decals: Decals,
    /// Sparks, glows and smoke.
    pub particles: Particles,
    /// By default, a high and slightly warm one.
    pub sun: Sun,
    /// By default, a clear day.
    pub sky: Sky,
    /// By default, none.
    pub fog: Fog,
    time: f32,
    ray_index: Mutex<ray::RayIndex>,
}

impl Scene {
    /// Seconds, for lifetimes, pulses and 2D shaders.
    pub fn time(&self) -> f32 {
        self.time
    }

    /// Moves the clock, and drops the decals and particles that have run out.
    pub fn set_time(&mut self, seconds: f32) {
        self.time = seconds;
        self.decals.set_time(seconds);
        self.particles.set_time(seconds);
    }

    /// One bad object or light is left out of the picture, but these reach every pixel.
    pub(crate) fn check(&self) -> Result<(), String> {
        let Self { sun, sky, fog, .. } = self;
        let sky_color = sky.zenith.0 + sky.horizon.0 + sky.ground.0;
        let sums = [
            (
                "sun",
                (sun.direction + sun.color.rgb()).element_sum()
                    + sun.intensity
                    + sun.shadow_distance
                    + sun.diameter_degrees,
            ),
            ("sky", sky_color.element_sum() + sky.rotation_degrees + sky.intensity + sky.lighting),
            ("fog", fog.color.0.element_sum() + fog.density + fog.height + fog.falloff + fog.start),
            ("time", self.time),
        ];
        let bad = sums.into_iter().find(|(_, sum)| !sum.is_finite());
        bad.map_or(Ok(()), |(name, _)| {
            Err(format!("the scene's {name} has a number that is not finite"))
        })
    }
}
