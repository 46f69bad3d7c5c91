//! Content on the CPU: models, materials and images, and the packs that they load from.

mod codec;
mod disk;
mod error;
mod geometry;
mod gltf;
mod image;
mod limits;
mod material;
mod model;

pub use self::image::{HdrImage, Image, Texture, ViewTarget};
#[doc(hidden)]
pub use disk::write_atomically;
pub use error::Error;
pub(crate) use geometry::{Geometry, Topology};
pub use material::{AlphaMode, Map, Material, Shading, Wrap};
pub use model::Model;
pub(crate) use model::{Animation, Channel, Interpolation, Node, Property, Transform};
