//! Moves the camera, objects and lights by the formulas of Ferrite's scene files.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::resolved;

/// The scene's time in seconds.
#[derive(Resource, Default)]
pub struct Clock(pub f32);

#[derive(Component)]
pub struct Orbit(pub resolved::Camera);

#[derive(Component)]
pub struct Mover {
    pub rest: Transform,
    pub motion: resolved::Motion,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Clock>().add_systems(Update, (move_camera, move_things));
}

fn move_camera(clock: Res<Clock>, camera: Single<(&Orbit, &mut Transform)>) {
    let (Orbit(camera), mut transform) = camera.into_inner();
    let [position, look_at, up, velocity] =
        [camera.position, camera.look_at, camera.up, camera.velocity].map(Vec3::from);
    let target = look_at + velocity * clock.0;
    let orbit = Quat::from_rotation_y((camera.orbit_degrees_per_second * clock.0).to_radians());
    *transform = Transform::from_translation(target + orbit * (position - look_at))
        .looking_at(target, orbit * up);
}

fn move_things(clock: Res<Clock>, mut movers: Query<(&Mover, &mut Transform)>) {
    for (Mover { rest, motion }, mut transform) in &mut movers {
        let (sine, cosine) = (TAU * (clock.0 / motion.period.max(1e-3) + motion.phase)).sin_cos();
        let around = Vec3::new(cosine, 0.0, -sine) * motion.circle + Vec3::from(motion.sway) * sine;
        transform.translation = rest.translation + Vec3::from(motion.velocity) * clock.0 + around;
        transform.rotation =
            Quat::from_rotation_y((motion.spin_degrees_per_second * clock.0).to_radians())
                * rest.rotation;
    }
}

/// Puts an entity at rest, and sets it moving if it has a motion.
pub fn place(mut entity: EntityWorldMut, rest: Transform, motion: &Option<resolved::Motion>) {
    entity.insert(rest);
    if let Some(motion) = motion.clone() {
        entity.insert(Mover { rest, motion });
    }
}
