//! Assets, from the outside: files in a temporary folder go in, and models and messages come out.
//! No GPU is needed.

mod bytes;
#[cfg(unix)]
mod confinement;
mod dice;
mod gltf;
mod identity;
mod leniency;
mod materials;
mod mutation;
mod packs;
mod project;
mod refusals;
mod support;
