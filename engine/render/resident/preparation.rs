//! What is made ahead from models and pictures, so that they draw quickly.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ptr::from_ref;
use std::sync::Arc;

use rayon::prelude::*;

use super::Content;
use super::compressed::Compressed;
use super::material_record::maps_of;
use super::materials::compressible_images;
use crate::asset::{Material, Model, Texture};
use crate::error::Error;
use crate::gpu::{Gpu, key_of};
use crate::scene::{Object, Slots};
use crate::view::{Settings, TextureCompression};

/// A scene with fewer triangles is drawn whole.
pub(super) const WORTH_SIMPLIFYING: u64 = 100_000;
/// Simplifying a triangle takes about as long as compressing this many texels.
const TEXELS_IN_A_TRIANGLE: usize = 100;

/// Views of one scene share their instances only if they agree on this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Preparation {
    pub levels: bool,
    pub compressed: bool,
}

impl Preparation {
    pub fn of(gpu: &Gpu, settings: &Settings) -> Self {
        let Settings { lod, texture_compression, .. } = settings.in_effect();
        let is_wanted = match texture_compression {
            TextureCompression::Off => false,
            // A browser has no cache and one thread, so it would compress at every visit.
            TextureCompression::Auto => !gpu.software && !cfg!(target_family = "wasm"),
            TextureCompression::Always => true,
        };
        Self { levels: lod, compressed: is_wanted && gpu.reads_blocks }
    }
}

impl Content {
    /// Does the slow part of a first frame, and tells `progress` of the share that is done.
    pub fn prepare_objects(
        &mut self,
        gpu: &Gpu,
        objects: &Slots<Object>,
        preparation: Preparation,
        mut progress: impl FnMut(f32),
    ) -> Result<(), Error> {
        let models = if preparation.levels { models_to_simplify(objects) } else { Vec::new() };
        let materials = materials_with_effort(objects);
        let effort_of = |model: &&Model| model.triangles() * TEXELS_IN_A_TRIANGLE;
        let total = models.iter().map(effort_of).chain(materials.iter().map(|&(_, effort)| effort));
        let total = total.sum::<usize>() as f32;
        let mut done = 0;

        progress(0.0);
        for together in models.chunks(rayon::current_num_threads()) {
            together.par_iter().for_each(|model| model.make_levels());
            done += together.iter().map(effort_of).sum::<usize>();
            progress(done as f32 / total);
        }
        for (material, effort) in materials {
            self.materials.get(gpu, &mut self.textures, material, preparation)?;
            done += effort;
            progress(done as f32 / total);
        }
        progress(1.0);
        Ok(())
    }
}

/// Leaves in the user's cache all that a renderer may want of `model`. It needs no GPU.
pub fn prepare_model(model: &Model, mut progress: impl FnMut(f32)) {
    let mut seen = BTreeSet::new();
    let images: Vec<_> = (model.materials.iter())
        .flat_map(|material| compressible_images(material))
        .filter(|&(image, usage)| Compressed::suits(image) && seen.insert((from_ref(image), usage)))
        .collect();
    let mut done = 1 + model.triangles() * TEXELS_IN_A_TRIANGLE;
    let total = done + images.iter().map(|(image, _)| image.pixels().len()).sum::<usize>();

    model.make_levels();
    progress(done as f32 / total as f32);
    for (image, usage) in images {
        Compressed::of(image, usage, usage.class(image.size(), u32::MAX));
        done += image.pixels().len();
        progress(done as f32 / total as f32);
    }
}

fn models_to_simplify(objects: &Slots<Object>) -> Vec<&Model> {
    let mut triangles_of = HashMap::new();
    let mut models = Vec::new();
    let mut triangles = 0;
    for (_, Object { model, .. }) in objects.iter() {
        triangles += *triangles_of.entry(key_of(model)).or_insert_with(|| {
            models.push(&**model);
            model.triangles() as u64
        });
    }
    models.retain(|model| triangles >= WORTH_SIMPLIFYING && model.lacks_levels());
    models
}

/// Each once, with an effort that is never zero.
fn materials_with_effort(objects: &Slots<Object>) -> Vec<(&Arc<Material>, usize)> {
    let mut seen = HashSet::new();
    let mut materials = Vec::new();
    for (_, object) in objects.iter() {
        if object.materials.is_empty() && !seen.insert(key_of(&object.model)) {
            continue;
        }
        for primitive in object.model.nodes.iter().flat_map(|node| &node.primitives) {
            let material = object.material(primitive.material);
            if seen.insert(key_of(material)) {
                materials.push((material, 1 + unseen_texels(material, &mut seen)));
            }
        }
    }
    materials
}

fn unseen_texels(material: &Material, seen: &mut HashSet<usize>) -> usize {
    let texels = maps_of(material).into_iter().flatten().map(|map| match &map.texture {
        Texture::Image(image) if seen.insert(key_of(image)) => image.pixels().len(),
        _ => 0,
    });
    texels.sum()
}
