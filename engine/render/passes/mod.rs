//! One file for each technique.
//! A pass that has a shader shares its name with it, in `shaders/passes`.

pub(super) mod bloom;
pub(super) mod blur;
pub(super) mod camera;
pub(super) mod cascades;
pub(super) mod casters;
pub(super) mod clusters;
mod context;
pub(super) mod cull;
pub(super) mod custom;
pub(super) mod decals;
pub(super) mod denoise;
pub(super) mod environment;
pub(super) mod forward;
mod frustum;
pub(super) mod fxaa;
pub(super) mod gbuffer;
pub(super) mod indirect;
pub(super) mod inspect;
pub(super) mod layers;
pub(super) mod lighting;
mod mesh;
pub(super) mod neighbours;
pub(super) mod occlusion;
mod panorama;
pub(super) mod particles;
mod picture;
pub(super) mod probe_grids;
pub(super) mod probes;
pub(super) mod quads;
pub(super) mod ray_inputs;
pub(super) mod readable;
pub(super) mod reference;
pub(super) mod reflections;
pub(super) mod shadow_atlas;
pub(super) mod shadows;
pub(super) mod shafts;
pub(super) mod show;
pub(super) mod sky_lights;
mod split_sum;
pub(super) mod taa;
pub(super) mod tone_map;
pub(super) mod transparency;

pub(super) use context::Frame;
