//! The moving parts of props. A piece named `NAME-rotor`, `NAME-flow` or `NAME-arc` rides on each
//! piece `NAME`.

use std::f32::consts::PI;

use ferrite::scene::{Id, Object, Scene};
use glam::{Mat4, Vec3, vec3};

use super::kit::Kit;
use super::plan::Placement;

/// Where a prop 1 m tall carries its rotor.
pub const AXLE: Vec3 = vec3(0.0, 0.54, 0.0);
/// A flow's streaks repeat at this distance, on a prop 1 m tall.
const FLOW_PERIOD: f32 = 0.125;
const FLOW_METRES_A_SECOND: f32 = 5.0;

#[derive(Clone, Copy)]
enum Motion {
    Spin,
    Fall,
    Writhe,
}

const SUFFIXES: [(&str, Motion); 3] =
    [("rotor", Motion::Spin), ("flow", Motion::Fall), ("arc", Motion::Writhe)];

pub struct MovingPart {
    pub object: Id<Object>,
    prop: Mat4,
    motion: Motion,
}

impl MovingPart {
    /// Adds those that a prop has.
    pub fn add_all(kit: &Kit, scene: &mut Scene, prop: &Placement) -> Vec<Self> {
        let add = |(suffix, motion)| {
            let piece = format!("{}-{suffix}", prop.piece);
            let mut part =
                kit.has(&piece).then(|| kit.object(&Placement { piece, ..*prop }))?.ok()?;
            part.dynamic = true;
            part.casts_shadows = false;
            Some(Self { object: scene.objects.add(part), prop: prop.transform, motion })
        };
        SUFFIXES.into_iter().filter_map(add).collect()
    }

    pub fn update(&self, scene: &mut Scene) {
        // The larger, the slower.
        let time = scene.time() / self.prop.y_axis.length().max(1.0);
        let pose = match self.motion {
            Motion::Spin => Mat4::from_translation(AXLE) * Mat4::from_rotation_z(-4.0 * time),
            Motion::Fall => {
                Mat4::from_translation(Vec3::NEG_Y * (time * FLOW_METRES_A_SECOND % FLOW_PERIOD))
            }
            Motion::Writhe => {
                let beat = (scene.time() * 5.0 + self.prop.w_axis.x).floor().rem_euclid(6.0);
                Mat4::from_translation(Vec3::Y * 0.012 * (beat % 3.0 - 1.0))
                    * Mat4::from_rotation_y(PI * beat)
            }
        };
        scene.objects[self.object].transform = self.prop * pose;
    }
}
