//! Content on the CPU: models, materials and images, and the packs that they load from.

#[doc(hidden)]
pub mod checkout;
pub(crate) mod codec;
mod content;
pub(crate) mod disk;
mod error;
mod finish;
pub(crate) mod fixture;
mod geometry;
mod gltf;
mod id;
mod image;
mod instance;
mod ktx;
mod levels;
mod limits;
mod listing;
mod material;
mod mesh;
mod model;
mod normals;
mod pack;
mod parts;
pub(crate) mod path;
pub(crate) mod prepared;
mod project;
mod reference;
mod rest;
mod sidecar;
pub(crate) mod stamp;
mod sticker;
mod store;
pub(crate) mod text;
#[doc(hidden)]
pub mod typed;

pub(crate) use self::image::ImageFile;
pub use self::image::{HdrImage, Image, Texture, ViewTarget};
#[doc(hidden)]
pub use disk::{
    Folder, check_outputs, is_project, keep_outputs_inside, note_input, once_let_go,
    protect_inputs, write_atomically,
};
pub use error::Error;
pub(crate) use geometry::Geometry;
pub use geometry::Topology;
pub use id::{AssetId, Kind};
pub use material::{AlphaMode, Map, Material, Shading, Wrap};
pub use mesh::{Mesh, MeshError};
pub use model::Model;
pub(crate) use model::{Animation, Channel, Interpolation, Node, Primitive, Property, Transform};
pub use pack::Pack;
#[doc(hidden)]
pub use project::{Entry, Event, Findings, Project, Undo};
pub(crate) use rest::{Join, RestPlace, RestSurface};
pub(crate) use sticker::StickerTable;
#[doc(hidden)]
pub use sticker::{Placing, Sticker};
pub use store::{Assets, Skin};
pub(crate) use text::at_line;
#[doc(hidden)]
pub use text::suggestion;

crate::with::editable!(Map, Material, Mesh, Placing, Skin, Sticker);
