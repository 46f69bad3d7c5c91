//! Assets, from the outside: files in a temporary folder go in, and models and messages come out.
//! No GPU is needed.

mod bytes;
#[cfg(unix)]
mod confinement;
mod dice;
mod gltf;
mod identity;
mod ktx;
mod layers;
mod leniency;
mod materials;
mod model_scenes;
mod mutation;
mod optional;
mod packs;
mod project;
mod refusals;
mod skins;
mod support;
