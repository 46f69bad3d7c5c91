//! Keyframes.

use std::collections::HashMap;
use std::sync::Arc;

use super::node::Tree;
use super::{Import, each, item, name_or_number, schema};
use crate::asset::error::ensure;
use crate::asset::{Animation, Channel, Interpolation, Node, Property};

/// By accessor, since channels often share their times.
type Keys = HashMap<usize, Arc<[f32]>>;

impl Import<'_> {
    pub(super) fn animations(&self, tree: &Tree, nodes: &[Node]) -> Result<Vec<Animation>, String> {
        let mut keys = Keys::new();
        each(&self.document.animations, "animation", |index, animation| {
            let channels = each(&animation.channels, "channel", |_, channel| {
                let Some(node) = channel.target.node else { return Ok(None) };
                let node = *item(&tree.places, node, "node")?;
                let (property, width) = match channel.target.path.as_str() {
                    "translation" => (Property::Translation, 3),
                    "rotation" => (Property::Rotation, 4),
                    "scale" => (Property::Scale, 3),
                    "weights" if !nodes[node].morph_weights.is_empty() => {
                        (Property::MorphWeights, nodes[node].morph_weights.len())
                    }
                    _ => return Ok(None),
                };
                let curve = item(&animation.samplers, channel.sampler, "sampler")?;
                self.channel(curve, node, property, width, &mut keys).map(Some)
            })?;
            let channels: Vec<Channel> = channels.into_iter().flatten().collect();
            let seconds = channels
                .iter()
                .flat_map(|channel| channel.times.last())
                .fold(0.0, |end, time| time.max(end));
            Ok(Animation {
                name: name_or_number(&animation.name, "animation", index),
                seconds,
                channels,
            })
        })
    }

    fn channel(
        &self,
        curve: &schema::Curve,
        node: usize,
        property: Property,
        width: usize,
        keys: &mut Keys,
    ) -> Result<Channel, String> {
        let (interpolation, parts) = match curve.interpolation.as_deref() {
            None | Some("LINEAR") => (Interpolation::Linear, 1),
            Some("STEP") => (Interpolation::Step, 1),
            Some("CUBICSPLINE") => (Interpolation::CubicSpline, 3),
            Some(other) => return Err(format!("{other:?} is not an interpolation")),
        };
        let times = self.keys(curve.input, keys)?;
        let values = self.keys(curve.output, keys)?;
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
