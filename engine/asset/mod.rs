//! Content on the CPU: models, materials and images, and the packs that they load from.

mod geometry;
mod image;
mod material;
mod model;

pub use self::image::{HdrImage, Image, Texture, ViewTarget};
pub(crate) use geometry::{Geometry, Topology};
pub use material::{AlphaMode, Map, Material, Shading, Wrap};
pub use model::Model;
pub(crate) use model::{Animation, Channel, Interpolation, Node, Property, Transform};
