//! The scene as rays see it: for the path tracer, the probes and reflections.

pub(super) mod atlas;
mod extent;
mod meshes;
mod tree;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Mat4, UVec2, Vec4};

use self::atlas::{Atlas, MaterialMaps};
pub(crate) use self::extent::Extent;
use self::meshes::{RayMesh, RayMeshes};
use super::resident::instances::rows_of;
use super::resident::material_record::bits;
use super::resident::paint_record::is_painted;
use super::resident::parts::material_state;
use super::resident::{Content, Preparation};
use crate::asset::{Material, RestPlace, Topology};
use crate::bounds::Bounds;
use crate::error::Error;
use crate::gpu::{Gpu, GpuVec, Input, Resource, bytes_of, gpu_struct, key_of};
use crate::scene::{Object, Part, Slots};
use crate::view::{Settings, View};

gpu_struct!(RayInstance {
    rows: [Vec4; 3],
    tint: Vec4,
    flash: Vec4,
    material: u32,
    flags: u32,
    tree: u32,
    triangles: u32,
    triangle_count: u32,
    chance: f32,
    chance_so_far: f32,
    body_length: f32,
    rest_rows: [Vec4; 3],
    ridges: UVec2,
    _padding: UVec2,
});

/// What rays may meet.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    /// What is not `dynamic`, with small maps.
    Still,
    Everything,
}

impl Scope {
    /// `None` if no technique casts rays.
    pub fn of(settings: &Settings) -> Option<Self> {
        if settings.reference.enabled {
            return Some(Self::Everything);
        }
        (settings.bounced_light.enabled || settings.reflections.enabled).then_some(Self::Still)
    }

    fn longest_map_side(self) -> u32 {
        match self {
            Self::Still => 256,
            Self::Everything => 2048,
        }
    }
}

/// Each view has its own, since views differ in their layers.
pub(crate) struct RayScene {
    meshes: RayMeshes,
    /// The scene's objects, the view's layers, the scope, and which copies of materials it uses.
    source: Option<(Arc<()>, (u32, Scope, Preparation))>,
    revision: u64,
    /// As they were last built, by index. Holding them keeps their materials' ids good.
    objects: BTreeMap<usize, Object>,
    instances: GpuVec<RayInstance>,
    /// With the materials that it was made for.
    atlas: Option<(Vec<Arc<Material>>, Atlas)>,
    /// Counts the rebuilds.
    pub edition: u32,
    /// Where the scene's tree starts in the heap.
    pub root: u32,
    pub emitter_count: u32,
    pub extent: Extent,
    /// Whether the scene has objects that are not here.
    pub leaves_some_out: bool,
}

/// One part of one object.
struct Listed {
    mesh: Arc<RayMesh>,
    transform: Mat4,
    bounds: Bounds,
    /// Its `chance` is not yet a share of all.
    record: RayInstance,
}

impl RayScene {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            meshes: RayMeshes::new(gpu),
            source: None,
            revision: 0,
            objects: BTreeMap::new(),
            instances: GpuVec::new(gpu, "instances for rays", wgpu::BufferUsages::STORAGE),
            atlas: None,
            edition: 0,
            root: 0,
            emitter_count: 0,
            extent: Extent::default(),
            leaves_some_out: false,
        }
    }

    pub fn bytes(&self) -> u64 {
        let maps = self.atlas.as_ref().map_or(0, |(_, atlas)| bytes_of(atlas.pages.texture()));
        self.meshes.heap.buffer.size() + self.instances.buffer.size() + maps
    }

    /// Builds it again, if anything that rays can see has changed.
    pub(super) fn update(
        &mut self,
        gpu: &Gpu,
        content: &mut Content,
        objects: &Slots<Object>,
        view: &View,
        scope: Scope,
    ) -> Result<(), Error> {
        let preparation = Preparation::of(gpu, &view.settings);
        let selection = (view.layers, scope, preparation);
        // Taken, so that a failed build is tried again.
        let mut changed = !self.source.take().is_some_and(|(identity, old)| {
            Arc::ptr_eq(&identity, &objects.identity) && old == selection
        });
        if changed {
            self.objects.clear();
            self.atlas = None;
            self.revision = 0;
        }
        for index in objects.changed_since(self.revision) {
            let object = objects.at(index).map(|(_, object)| object).filter(|object| {
                object.layers & view.layers != 0 && (scope == Scope::Everything || !object.dynamic)
            });
            changed |= match (object, self.objects.get(&index)) {
                (Some(new), Some(old)) if looks_the_same(new, old) => false,
                (Some(new), _) => {
                    self.objects.insert(index, new.clone());
                    true
                }
                (None, _) => self.objects.remove(&index).is_some(),
            };
        }
        self.revision = objects.revision();
        self.leaves_some_out = self.objects.len() < objects.len();
        if changed {
            self.rebuild(gpu, content, scope, preparation)?;
        }
        self.source = Some((objects.identity.clone(), selection));
        Ok(())
    }

    fn rebuild(
        &mut self,
        gpu: &Gpu,
        content: &mut Content,
        scope: Scope,
        preparation: Preparation,
    ) -> Result<(), Error> {
        let objects = self.objects.values();
        let nodes: Vec<_> = objects
            .flat_map(|object| object.posed_nodes().map(move |node| (object, node)))
            .collect();
        let parts = nodes.iter().flat_map(|(object, node)| {
            object.parts(node).filter(is_traceable).map(move |part| (*object, part))
        });
        let parts: Vec<_> = parts.collect();
        let rigid = parts.iter().filter(|(_, part)| !part.is_deformed());
        self.meshes.prepare(gpu, rigid.map(|(_, part)| &part.primitive.geometry).collect())?;

        let mut maps = MaterialMaps::new();
        let mut materials = BTreeMap::new();
        let mut listed = Vec::new();
        for (object, part) in &parts {
            let material = object.material(part.primitive.material);
            let geometry = &part.primitive.geometry;
            let is_outline = content.outlines.is_outline(geometry, material);
            let resident =
                content.materials.get(gpu, &mut content.textures, material, preparation)?;
            maps.entry(resident.id).or_insert(resident.maps);
            materials.entry(resident.id).or_insert_with(|| material.clone());
            let state = material_state(resident, object, geometry);
            let is_solid = !state.blended && !state.masked;
            let flags = [
                object.receives_decals,
                object.casts_shadows,
                is_solid,
                state.double_sided,
                !is_outline,
                part.is_deformed(),
            ];
            let mut record =
                RayInstance { material: resident.id, flags: bits(flags), ..Default::default() };
            let mut rest = None;
            if is_painted(material) {
                let model = &object.model;
                let body = content.bodies.get(gpu, model, material.wear > 0.0)?;
                let place =
                    RestPlace::of(model, part.node_index(), geometry, &body.model_from_nodes);
                record.body_length = body.length;
                record.ridges = UVec2::new(body.ridges.start, body.ridges.end);
                record.rest_rows = rows_of(place.transform);
                rest = Some(place);
            }
            let mesh = self.meshes.get(gpu, part, rest.as_ref())?;
            listed.extend(list(object, part, mesh, record));
        }
        let materials: Vec<_> = materials.into_values().collect();
        let is_of_these =
            |old: &[Arc<Material>]| old.iter().map(key_of).eq(materials.iter().map(key_of));
        if !self.atlas.as_ref().is_some_and(|(old, _)| is_of_these(old)) {
            let atlas = Atlas::new(gpu, &content.textures, &maps, scope.longest_map_side())?;
            self.atlas = Some((materials, atlas));
        }
        self.upload(gpu, listed)
    }

    fn upload(&mut self, gpu: &Gpu, mut listed: Vec<Listed>) -> Result<(), Error> {
        listed.sort_by_key(|part| part.record.chance == 0.0);
        let power: f32 = listed.iter().map(|part| part.record.chance).sum();
        let mut chance_so_far = 0.0;
        for (index, Listed { record, .. }) in listed.iter().enumerate() {
            let chance = record.chance / power.max(f32::MIN_POSITIVE);
            chance_so_far += chance;
            self.instances.set(index, RayInstance { chance, chance_so_far, ..*record });
        }
        self.instances.upload(gpu)?;

        let placed = listed.iter().map(|part| tree::Placed {
            tree: &part.mesh.tree,
            start: part.mesh.words.start,
            transform: part.transform,
            flags: part.record.flags,
        });
        let words = tree::scene_words(&placed.collect::<Vec<_>>());
        self.root = self.meshes.add_passing(gpu, &words)?.start;
        self.emitter_count = listed.partition_point(|part| part.record.chance > 0.0) as u32;
        self.extent = Extent::of(listed.iter().map(|part| part.bounds));
        self.edition += 1;
        Ok(())
    }
}

impl Input for RayScene {
    fn find(&self, name: &str) -> Option<Resource> {
        let (_, atlas) = self.atlas.as_ref()?;
        match name {
            "ray_heap" => Some((&self.meshes.heap.buffer).into()),
            "ray_instances" => Some((&self.instances.buffer).into()),
            "ray_maps" => Some((&atlas.places.buffer).into()),
            "ray_atlas" => Some(Resource::layers(&atlas.pages)),
            _ => None,
        }
    }
}

fn is_traceable(part: &Part) -> bool {
    part.primitive.geometry.topology == Topology::Triangles && part.transform.is_finite()
}

/// A game may borrow an object in every frame, and change nothing.
fn looks_the_same(new: &Object, old: &Object) -> bool {
    Arc::ptr_eq(&new.model, &old.model)
        && new.materials.iter().map(key_of).eq(old.materials.iter().map(key_of))
        && new.transform == old.transform
        && new.pose == old.pose
        && new.tint == old.tint
        && new.flash == old.flash
        && new.casts_shadows == old.casts_shadows
        && new.receives_decals == old.receives_decals
}

/// `surface` has its material, its flags and its paint.
/// `None` for a part that is squashed flat, which no ray can be taken into.
fn list(object: &Object, part: &Part, mesh: Arc<RayMesh>, surface: RayInstance) -> Option<Listed> {
    let transform = if part.is_deformed() { object.transform } else { part.transform };
    let bounds = mesh.tree.nodes.first()?.bounds.transformed(transform);
    let emission = object.material(part.primitive.material).emission.rgb();
    let glow = emission.lerp(object.flash.rgb(), object.flash.0.w).max_element();
    // Its box stands in for its area: any guess is right, and a good one is less noisy.
    let power = glow * bounds.half_area();
    let record = RayInstance {
        rows: rows_of(transform),
        tint: object.tint.0,
        flash: object.flash.0,
        tree: mesh.words.start,
        triangles: mesh.words.start + tree::first_triangle(&mesh.tree),
        triangle_count: mesh.tree.items.len() as u32,
        chance: if power.is_finite() { power.max(0.0) } else { 0.0 },
        ..surface
    };
    let is_sound = transform.inverse().is_finite() && bounds.size().is_finite();
    is_sound.then_some(Listed { mesh, transform, bounds, record })
}
