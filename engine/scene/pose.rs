//! Sampling and blending animations.

use glam::{Mat4, Quat, Vec3};

use crate::asset::{Animation, Channel, Interpolation, Model, Property, Transform};

/// Where each node of a model is, and how far each morph is applied.
#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    pub(super) nodes: Vec<(Transform, Vec<f32>)>,
}

impl Pose {
    /// Each node and morph as the file has it, with no animation.
    pub fn rest(model: &Model) -> Self {
        Self {
            nodes: model
                .nodes
                .iter()
                .map(|node| (node.transform, node.morph_weights.clone()))
                .collect(),
        }
    }

    /// Moves the nodes that `animation` drives toward their state at `seconds`, by `weight` from 0
    /// to 1.
    /// Other nodes stay, so calls layer and cross-fade. Time is clamped: wrap it to loop.
    /// Returns false if the model has no such animation.
    pub fn blend(&mut self, model: &Model, animation: &str, seconds: f32, weight: f32) -> bool {
        let found = model
            .animations
            .iter()
            .find(|candidate| candidate.name == animation)
            .filter(|_| self.fits(model));
        found.map(|animation| self.apply(animation, seconds, weight)).is_some()
    }

    /// Moves every node toward `other`, a pose of the same model, by `weight` from 0 to 1.
    pub fn mix(&mut self, other: &Pose, weight: f32) {
        for ((transform, morphs), (target, target_morphs)) in
            self.nodes.iter_mut().zip(&other.nodes)
        {
            transform.translation = transform.translation.lerp(target.translation, weight);
            transform.rotation = transform.rotation.slerp(target.rotation, weight);
            transform.scale = transform.scale.lerp(target.scale, weight);
            mix_each(morphs, target_morphs, weight);
        }
    }

    fn apply(&mut self, animation: &Animation, seconds: f32, weight: f32) {
        let mut value = Vec::new();
        for channel in &animation.channels {
            sample(channel, seconds, &mut value);
            let (transform, morphs) = &mut self.nodes[channel.node];
            match channel.property {
                Property::Translation => {
                    transform.translation =
                        transform.translation.lerp(Vec3::from_slice(&value), weight);
                }
                Property::Rotation => {
                    transform.rotation = transform.rotation.slerp(rotation(&value), weight)
                }
                Property::Scale => {
                    transform.scale = transform.scale.lerp(Vec3::from_slice(&value), weight)
                }
                Property::MorphWeights => mix_each(morphs, &value, weight),
            }
        }
    }

    pub(crate) fn fits(&self, model: &Model) -> bool {
        self.nodes.len() == model.nodes.len()
    }

    pub(crate) fn morph_weights(&self, node: usize) -> &[f32] {
        &self.nodes[node].1
    }

    pub(crate) fn model_from_nodes(&self, model: &Model) -> Vec<Mat4> {
        model.model_from_nodes(self.nodes.iter().map(|(transform, _)| *transform))
    }
}

fn mix_each(values: &mut [f32], targets: &[f32], weight: f32) {
    values.iter_mut().zip(targets).for_each(|(value, target)| *value += (target - *value) * weight);
}

fn rotation(xyzw: &[f32]) -> Quat {
    Quat::from_vec4(glam::Vec4::from_slice(xyzw).normalize_or(glam::Vec4::W))
}

/// glTF 2.0, appendix C.
fn sample(channel: &Channel, seconds: f32, value: &mut Vec<f32>) {
    let times = &channel.times;
    let after = times.partition_point(|&time| time <= seconds);
    let from = after.saturating_sub(1);
    let to = after.min(times.len() - 1);
    let span = times[to] - times[from];
    let t = if span > 0.0 { (seconds - times[from]) / span } else { 0.0 };

    let parts = if channel.interpolation == Interpolation::CubicSpline { 3 } else { 1 };
    let width = channel.values.len() / times.len() / parts;
    let key =
        |index: usize, part: usize| &channel.values[(index * parts + part) * width..][..width];
    value.clear();
    match channel.interpolation {
        Interpolation::Step => value.extend(key(from, 0)),
        Interpolation::Linear if channel.property == Property::Rotation => {
            value.extend(rotation(key(from, 0)).slerp(rotation(key(to, 0)), t).to_array());
        }
        Interpolation::Linear => {
            value.extend(key(from, 0));
            mix_each(value, key(to, 0), t);
        }
        Interpolation::CubicSpline => {
            let ease = t * t * (3.0 - 2.0 * t);
            let leaving = span * t * (1.0 - t) * (1.0 - t);
            let arriving = span * t * t * (t - 1.0);
            value.extend((0..width).map(|i| {
                key(from, 1)[i] * (1.0 - ease)
                    + key(to, 1)[i] * ease
                    + key(from, 2)[i] * leaving
                    + key(to, 0)[i] * arriving
            }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(interpolation: Interpolation, values: &[f32], seconds: f32) -> f32 {
        let times = [1.0, 3.0].into();
        let values = values.into();
        let mut value = Vec::new();
        sample(
            &Channel { node: 0, property: Property::MorphWeights, interpolation, times, values },
            seconds,
            &mut value,
        );
        value[0]
    }

    #[test]
    fn keys_interpolate_and_clamp() {
        let linear = [0.0, 1.5, 9.0].map(|seconds| at(Interpolation::Linear, &[2.0, 6.0], seconds));
        assert_eq!(linear, [2.0, 3.0, 6.0]);
        assert_eq!(at(Interpolation::Step, &[2.0, 6.0], 2.9), 2.0);
        // These keys and slopes are those of t cubed.
        assert_eq!(at(Interpolation::CubicSpline, &[0.0, 1.0, 3.0, 27.0, 27.0, 0.0], 2.0), 8.0);
    }
}
