//! A small modelling kit: make solids, move them about, paint them, hang them on joints, write a
//! `.glb`.
//!
//! Lengths are metres and angles are degrees throughout.

mod assembly;
mod gltf;
mod material;
mod model;
mod outline;
mod pose;
mod rig;
mod shape;
mod solids;

pub use assembly::{Spot, spot};
pub use material::{Maps, Material};
pub use model::Model;
pub use pose::{Clip, Ease, Pose};
pub use rig::{Knee, Leg};
pub use shape::Shape;
pub use solids::*;
