//! The ways that Bevy can draw one picture.
//! Which is fastest depends on the scene and the card, so each is tried.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub type Mode = BTreeSet<Switch>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Switch {
    /// Opaque meshes are clusters with levels of detail, culled and rasterised in compute.
    Meshlets,
    /// Leaves frustum culling of meshes to the GPU alone.
    GpuCulling,
    DepthPrepass,
    /// Two-phase, from the camera. Implies a depth prepass.
    OcclusionCulling,
    /// Sorts lights and decals into clusters on the CPU, not by rasterising them.
    CpuClustering,
    /// Eight times Bevy's usual number of clusters.
    FineClusters,
    /// Leaves decals out, so it passes only where the forward path draws none either.
    Deferred,
}

impl Switch {
    /// The likeliest gains first, in case time runs out.
    pub const ALL: [Self; 7] = [
        Self::Meshlets,
        Self::FineClusters,
        Self::CpuClustering,
        Self::DepthPrepass,
        Self::GpuCulling,
        Self::OcclusionCulling,
        Self::Deferred,
    ];
}

pub fn first_guess() -> Mode {
    Mode::from([Switch::GpuCulling, Switch::DepthPrepass])
}

pub fn flipped(mode: &Mode, switch: Switch) -> Mode {
    mode ^ &Mode::from([switch])
}
