//! Keyframes.

use std::collections::HashMap;
use std::sync::Arc;

use gltf::json::animation as source;
use gltf::json::validation::Checked::{Invalid, Valid};

use super::adapt::{ABSENT, spelling};
use super::node::Tree;
use super::{Import, each, item, name_or_number};
use crate::asset::error::ensure;
use crate::asset::{Animation, Channel, Interpolation, Node, Property};

/// By accessor, since channels often share their times.
type Keys = HashMap<usize, Arc<[f32]>>;

impl Import<'_> {
    pub(super) fn animations(&self, tree: &Tree, nodes: &[Node]) -> Result<Vec<Animation>, String> {
        let mut keys = Keys::new();
        each(&self.document.animations, "animation", |index, animation| {
            let channels = each(&animation.channels, "channel", |_, channel| {
                let node = channel.target.node.value();
                if node == ABSENT {
                    return Ok(None);
                }
                let node = *item(&tree.places, node, "node")?;
                let morphs = nodes[node].morph_weights.len();
                let (property, width) = match channel.target.path {
                    Valid(source::Property::Translation) => (Property::Translation, 3),
                    Valid(source::Property::Rotation) => (Property::Rotation, 4),
                    Valid(source::Property::Scale) => (Property::Scale, 3),
                    Valid(source::Property::MorphTargetWeights) if morphs > 0 => {
                        (Property::MorphWeights, morphs)
                    }
                    _ => return Ok(None),
                };
                let curve = item(&animation.samplers, channel.sampler.value(), "sampler")?;
                self.channel(curve, node, property, width, &mut keys).map(Some)
            })?;
            let channels: Vec<Channel> = channels.into_iter().flatten().collect();
            let ends = channels.iter().flat_map(|channel| channel.times.last());
            let seconds = ends.fold(0.0, |end, time| time.max(end));
            let name = name_or_number(animation.name.as_deref(), "animation", index);
            Ok(Animation { name, seconds, channels })
        })
    }

    fn channel(
        &self,
        curve: &source::Sampler,
        node: usize,
        property: Property,
        width: usize,
        keys: &mut Keys,
    ) -> Result<Channel, String> {
        let (interpolation, parts) = match curve.interpolation {
            Valid(source::Interpolation::Linear) => (Interpolation::Linear, 1),
            Valid(source::Interpolation::Step) => (Interpolation::Step, 1),
            Valid(source::Interpolation::CubicSpline) => (Interpolation::CubicSpline, 3),
            Invalid => return Err(format!("{} is not an interpolation", spelling(&curve.extras))),
        };
        let times = self.keys(curve.input.value(), keys)?;
        let values = self.keys(curve.output.value(), keys)?;
        ensure!(!times.is_empty() && times.is_sorted(), "its times are missing or out of order");
        let wanted = times.len() * width * parts;
        ensure!(
            values.len() == wanted,
            "its {} keys need {wanted} numbers, and it has {}",
            times.len(),
            values.len()
        );
        Ok(Channel { node, property, interpolation, times, values })
    }

    fn keys(&self, accessor: usize, keys: &mut Keys) -> Result<Arc<[f32]>, String> {
        if let Some(known) = keys.get(&accessor) {
            return Ok(known.clone());
        }
        Ok(keys.entry(accessor).or_insert(self.floats(accessor)?.values.into()).clone())
    }
}
