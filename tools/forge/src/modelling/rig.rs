//! Joints, and how a pose becomes their transforms: legs reach for their footholds, and wrecks fall
//! apart.

use std::f32::consts::PI;

use glam::{Affine3A, EulerRot, Quat, Vec3, vec3};

use super::pose::Pose;
use crate::random::Random;

pub(super) struct Joint {
    pub name: String,
    pub parent: Option<usize>,
    pub offset: Vec3,
}

/// The way a knee points.
#[derive(Clone, Copy)]
pub enum Knee {
    Forward,
    Backward,
}

#[derive(Clone, Copy)]
pub struct Leg {
    pub knee: Knee,
    /// When in a stride, 0 to 1, the foot lands.
    pub beat: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Placement {
    fn matrix(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

/// Parents come before their children, and at rest no joint is turned.
pub(super) struct Rig {
    pub joints: Vec<Joint>,
    pub legs: Vec<(usize, Leg)>,
}

impl Default for Rig {
    fn default() -> Self {
        Self {
            joints: vec![Joint { name: "root".into(), parent: None, offset: Vec3::ZERO }],
            legs: Vec::new(),
        }
    }
}

impl Rig {
    pub fn add_joint(&mut self, name: &str, parent: &str, offset: Vec3) {
        self.joints.push(Joint { name: name.to_owned(), parent: Some(self.index(parent)), offset });
    }

    pub fn index(&self, name: &str) -> usize {
        self.joints
            .iter()
            .position(|joint| joint.name == name)
            .unwrap_or_else(|| panic!("no joint is named {name}"))
    }

    pub fn rest_position(&self, joint: usize) -> Vec3 {
        let Joint { parent, offset, .. } = self.joints[joint];
        offset + parent.map_or(Vec3::ZERO, |parent| self.rest_position(parent))
    }

    /// Each joint relative to its parent. `bounds` has the box round what each joint carries.
    pub fn place(&self, pose: &Pose, bounds: &[Option<(Vec3, Vec3)>]) -> Vec<Placement> {
        let at_rest = |joint: &Joint| Placement {
            translation: joint.offset,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
        };
        let mut placements: Vec<Placement> = self.joints.iter().map(at_rest).collect();
        for (name, change) in &pose.changes {
            let Vec3 { x, y, z } = change.degrees.map(f32::to_radians);
            let placement = &mut placements[self.index(name)];
            placement.translation += change.shift;
            placement.rotation = Quat::from_euler(EulerRot::ZYX, z, y, x);
            placement.scale += change.growth;
        }
        for &(foot, leg) in &self.legs {
            // A clip that is layered over others names no foot, and must leave the legs alone.
            if pose.changes.contains_key(&self.joints[foot].name) {
                self.reach(&mut placements, foot, leg.knee);
            }
        }
        if pose.wreckage > 0.0 {
            self.wreck(&mut placements, pose.wreckage, bounds);
        }
        placements
    }

    fn model_from(&self, placements: &[Placement], joint: usize) -> Affine3A {
        let parent = self.joints[joint].parent.map(|parent| self.model_from(placements, parent));
        parent.unwrap_or(Affine3A::IDENTITY) * placements[joint].matrix()
    }

    /// Two-bone inverse kinematics in the XY plane.
    /// Footholds move with the root, not with the hips.
    fn reach(&self, placements: &mut [Placement], foot: usize, knee: Knee) {
        let above = |joint: usize| self.joints[joint].parent.expect("a leg hangs from hips");
        let shin = above(foot);
        let thigh = above(above(foot));
        let hips = above(above(above(foot)));
        let hips_from_root = self.model_from(placements, hips).inverse() * placements[0].matrix();
        let foothold = self.rest_position(shin) + placements[foot].translation;
        let span =
            (hips_from_root.transform_point3(foothold) - placements[thigh].translation).truncate();

        let upper = self.joints[shin].offset.truncate();
        let lower = self.joints[foot].offset.truncate();
        let cosine = (upper.length_squared() + span.length_squared() - lower.length_squared())
            / (2.0 * upper.length() * span.length());
        let opening =
            cosine.clamp(-1.0, 1.0).acos() * if matches!(knee, Knee::Forward) { 1.0 } else { -1.0 };
        let thigh_turn = upper.angle_to(span) + opening;
        let shin_turn = lower.angle_to(span - upper.rotate_angle(thigh_turn));

        placements[thigh].rotation = Quat::from_rotation_z(thigh_turn);
        placements[shin].rotation = Quat::from_rotation_z(shin_turn - thigh_turn);
        let level =
            Quat::from_rotation_z(-shin_turn) * hips_from_root.to_scale_rotation_translation().1;
        placements[foot].rotation = level * placements[foot].rotation;
        placements[foot].translation = self.joints[foot].offset;
    }

    /// Throws every part on its own arc to the floor, where it bounces once.
    /// Eyes stay in their heads.
    fn wreck(&self, placements: &mut [Placement], progress: f32, bounds: &[Option<(Vec3, Vec3)>]) {
        let whole: Vec<Affine3A> =
            (0..self.joints.len()).map(|joint| self.model_from(placements, joint)).collect();
        let height = bounds.iter().flatten().map(|(_, high)| high.y).fold(0.0, f32::max);
        let mut random = Random::new(7);
        for (index, joint) in self.joints.iter().enumerate() {
            let (Some((low, high)), Some(parent)) = (bounds[index], joint.parent) else { continue };
            if joint.name.starts_with("eye") {
                continue;
            }
            let centre = (low + high) / 2.0 - self.rest_position(index);
            let start = whole[index].transform_point3(centre);
            let floor = (high - low).min_element() * 0.45;
            let thrown =
                vec3(random.between(-0.55, 0.3), 0.0, random.between(-0.25, 0.25)) * height;
            let flight = (progress / 0.7).min(1.0);
            let bounce = ((progress - 0.7) / 0.3).max(0.0);
            let arc =
                flight * (1.0 - flight) * random.between(0.4, 1.3) + (bounce * PI).sin() * 0.05;
            let travel = 1.0 - (1.0 - progress).powi(2);
            let place = (start + thrown * travel)
                .with_y(start.y + (floor - start.y) * flight * flight + arc * height);

            let (scale, rotation, _) = whole[index].to_scale_rotation_translation();
            let tumble = Quat::from_euler(
                EulerRot::ZYX,
                random.between(0.8, 1.9) * travel,
                random.between(-0.9, 0.9) * travel,
                0.0,
            );
            let rotation = tumble * rotation;
            let fallen =
                Placement { translation: place - rotation * (centre * scale), rotation, scale };
            let local = self.model_from(placements, parent).inverse() * fallen.matrix();
            let (scale, rotation, translation) = local.to_scale_rotation_translation();
            placements[index] = Placement { translation, rotation: rotation.normalize(), scale };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_foot_stays_level_on_its_foothold_while_the_hips_move() {
        for knee in [Knee::Forward, Knee::Backward] {
            let mut rig = Rig::default();
            rig.add_joint("hips", "root", vec3(0.0, 1.0, 0.0));
            rig.add_joint("thigh", "hips", vec3(0.0, -0.1, 0.2));
            rig.add_joint("shin", "thigh", vec3(0.1, -0.4, 0.0));
            rig.add_joint("foot", "shin", vec3(-0.1, -0.4, 0.0));
            rig.legs.push((4, Leg { knee, beat: 0.0 }));
            let pose =
                Pose::rest().shift("hips", 0.1, -0.3).bend("hips", -20.0).shift("foot", 0.25, 0.0);
            let foot = rig.model_from(&rig.place(&pose, &[]), 4);
            assert!(
                foot.abs_diff_eq(Affine3A::from_translation(vec3(0.25, 0.1, 0.2)), 1e-4),
                "{foot}"
            );
        }
    }
}
