//! A scene's objects on the GPU: one instance for each primitive of each, rewritten only when its
//! object changes.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use glam::{Mat4, Vec3, Vec4};
use wgpu::BufferUsages as Usage;

use super::batches::Batches;
use super::parts::{PreparedObject, PreparedPart, prepare};
use super::preparation::WORTH_SIMPLIFYING;
use super::{Content, Kind, Preparation};
use crate::error::Error;
use crate::gpu::{Gpu, GpuVec, Ranges, gpu_struct, key_of};
use crate::scene::{Bounds, Id, Object, Slots};

const NO_BATCH: u32 = u32::MAX;
/// A shadow cache that has missed more edits than this is simply redrawn.
const REMEMBERED_EDITS: usize = 1024;

// At most 134 bytes, so that a scene's million instances fit the 128 MiB that every adapter can
// bind.
gpu_struct!(Instance {
    rows: [Vec4; 3],
    tint: Vec4,
    flash: Vec4,
    material: u32,
    flags: u32,
    pose: u32,
    previous_pose: u32,
    joint_count: u32,
    morph_count: u32,
    deformation: u32,
    first_vertex: u32,
});

gpu_struct!(Cullable {
    center: Vec3,
    batch: u32,
    reach: Vec3,
    layers: u32,
    kind: u32,
    scale: f32,
    is_blended: u32,
    _padding: u32,
});

impl Cullable {
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.center, self.reach)
    }

    pub fn is_opaque(&self) -> bool {
        self.batch != NO_BATCH && self.is_blended == 0
    }
}

pub(crate) fn rows_of(transform: Mat4) -> [Vec4; 3] {
    [0, 1, 2].map(|row| transform.row(row))
}

/// Where one object's data lies.
#[derive(Clone, Default)]
struct Placed {
    /// The object, and its model unless that is a mesh, which may change with every frame.
    /// While both stay the same, the last frame's place is where it moved from.
    identity: Option<(Id<Object>, Option<usize>)>,
    instances: Range<u32>,
    /// This frame's, then the last frame's.
    poses: Range<u32>,
}

pub(crate) struct Instances {
    pub records: GpuVec<Instance>,
    /// Each instance's `rows` a frame ago.
    pub previous_rows: GpuVec<[Vec4; 3]>,
    pub cullables: GpuVec<Cullable>,
    pub poses: GpuVec<Vec4>,
    pub batches: Batches,
    /// Each view puts these in order itself.
    pub blended: BTreeSet<u32>,
    pub dynamic_casters: BTreeSet<u32>,
    /// Where static casters have come and gone, latest last, and how many times that has happened
    /// in all.
    edits: VecDeque<Cullable>,
    pub edit_count: usize,
    /// Tells this scene from others, for as long as a clone is held.
    pub identity: Arc<()>,
    /// It has levels only once the scene has been heavy enough, and they are `wanted`.
    preparation: Preparation,
    wanted: Preparation,
    /// By the object's index.
    placed: Vec<Placed>,
    free_instances: Ranges,
    free_poses: Ranges,
    revision: u64,
    /// The objects whose last place differs from the one before, with the revision at which they
    /// got there.
    moved: BTreeMap<usize, u64>,
}

impl Instances {
    pub fn new(gpu: &Gpu, wanted: Preparation) -> Self {
        Self {
            records: GpuVec::new(gpu, "instances", Usage::STORAGE),
            previous_rows: GpuVec::new(gpu, "previous places", Usage::STORAGE),
            cullables: GpuVec::new(gpu, "instance bounds", Usage::STORAGE),
            poses: GpuVec::new(gpu, "poses", Usage::STORAGE),
            batches: Batches::new(gpu),
            blended: BTreeSet::new(),
            dynamic_casters: BTreeSet::new(),
            edits: VecDeque::new(),
            edit_count: 0,
            identity: Arc::default(),
            preparation: Preparation { levels: false, ..wanted },
            wanted,
            placed: Vec::new(),
            free_instances: Ranges::default(),
            free_poses: Ranges::default(),
            revision: 0,
            moved: BTreeMap::new(),
        }
    }

    /// `seen` is the revision that the view drew last.
    /// A move shows as motion until a view has come round to it twice.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        content: &mut Content,
        objects: &Slots<Object>,
        seen: u64,
    ) -> Result<(), Error> {
        let still: Vec<_> = self.moved.extract_if(.., |_, revision| *revision <= seen).collect();
        still.into_iter().for_each(|(index, _)| self.settle(index));
        for index in objects.changed_since(self.revision) {
            self.placed.resize(self.placed.len().max(index + 1), Placed::default());
            match objects.at(index) {
                Some((id, object)) => {
                    if self.moved.insert(index, objects.revision()).is_some() {
                        self.settle(index);
                    }
                    self.place(id, object, &prepare(gpu, content, object, self.preparation)?);
                }
                None => self.remove(index),
            }
        }
        self.batches.lay_out();
        if self.preparation != self.wanted && self.batches.triangle_count >= WORTH_SIMPLIFYING {
            content.prepare_objects(gpu, objects, self.wanted, |_| {})?;
            for (id, object) in objects.iter() {
                self.place(id, object, &prepare(gpu, content, object, self.wanted)?);
            }
            self.preparation = self.wanted;
            self.batches.lay_out();
        }
        self.revision = objects.revision();
        self.records.upload(gpu)?;
        self.previous_rows.upload(gpu)?;
        self.cullables.upload(gpu)?;
        self.poses.upload(gpu)?;
        self.batches.upload(gpu)
    }

    pub fn bytes(&self) -> u64 {
        let buffers = [
            &self.records.buffer,
            &self.previous_rows.buffer,
            &self.cullables.buffer,
            &self.poses.buffer,
        ];
        buffers.map(wgpu::Buffer::size).iter().sum()
    }

    pub fn has_levels(&self) -> bool {
        self.preparation.levels
    }

    pub fn has_layers(&self) -> bool {
        self.batches.runs.iter().any(|(state, _)| state.material.layered)
    }

    /// The static casters that have come or gone since `edit_count` was read, or `None` if that is
    /// too long ago to say.
    pub fn edits_since(&self, edit_count: usize) -> Option<impl Iterator<Item = &Cullable>> {
        Some(self.edits.range(self.edits.len().checked_sub(self.edit_count - edit_count)?..))
    }

    fn place(&mut self, id: Id<Object>, object: &Object, prepared: &PreparedObject) {
        let PreparedObject { parts, pose } = prepared;
        let index = id.index();
        let model = (!object.model.is_from_mesh).then(|| key_of(&object.model));
        let identity = Some((id, model));
        let pose_length = pose.len() as u32;
        let old = &self.placed[index];
        let is_new = old.identity != identity
            || old.instances.len() != parts.len()
            || old.poses.len() != 2 * pose.len();
        if is_new {
            self.remove(index);
            let instances = self.free_instances.take(parts.len() as u32);
            let poses = self.free_poses.take(2 * pose_length);
            self.placed[index] = Placed { identity, instances, poses };
        }
        let Placed { instances, poses, .. } = self.placed[index].clone();
        poses.clone().zip(pose).for_each(|(at, &value)| self.poses.set(at as usize, value));
        for (at, part) in instances.zip(parts) {
            let pose = poses.start + part.instance.pose;
            self.records.set(
                at as usize,
                Instance { pose, previous_pose: pose + pose_length, ..part.instance },
            );
            self.enlist(at, Some(part).filter(|_| object.layers != 0), object.layers);
        }
        if is_new {
            self.settle(index);
            self.moved.remove(&index);
        }
    }

    fn remove(&mut self, index: usize) {
        let Placed { instances, poses, .. } = std::mem::take(&mut self.placed[index]);
        instances.clone().for_each(|at| self.enlist(at, None, 0));
        self.free_instances.give_back(instances);
        self.free_poses.give_back(poses);
    }

    /// Makes where the object is now where it was a frame ago.
    fn settle(&mut self, index: usize) {
        let Placed { instances, poses, .. } = self.placed[index].clone();
        for at in instances.map(|at| at as usize) {
            self.previous_rows.set(at, self.records[at].rows);
        }
        let half = poses.len() / 2;
        poses.take(half).for_each(|at| self.poses.set(at as usize + half, self.poses[at as usize]));
    }

    /// Enters an instance in the lists that it belongs in, and takes it out of the others.
    fn enlist(&mut self, at: u32, part: Option<&PreparedPart>, layers: u32) {
        let old = self
            .cullables
            .get(at as usize)
            .copied()
            .unwrap_or(Cullable { batch: NO_BATCH, ..Default::default() });
        let part = part.filter(|part| part.is_drawable());
        let batch = part.map(|part| &part.batch);
        let is_blended = batch.is_some_and(|batch| batch.state.material.blended);
        let bounds = part.map_or(Bounds { min: Vec3::ZERO, max: Vec3::ZERO }, |part| part.bounds);
        let new = Cullable {
            center: bounds.center(),
            batch: self
                .batches
                .transfer(Some(old.batch).filter(|&id| id != NO_BATCH), batch)
                .unwrap_or(NO_BATCH),
            reach: bounds.size() / 2.0,
            layers,
            kind: batch.map_or(0, |batch| batch.state.kind as u32),
            scale: part.map_or(0.0, |part| part.scale),
            is_blended: is_blended.into(),
            ..Default::default()
        };
        self.cullables.set(at as usize, new);

        let is_dynamic = new.kind == Kind::Dynamic as u32;
        for (set, belongs) in
            [(&mut self.blended, is_blended), (&mut self.dynamic_casters, is_dynamic)]
        {
            _ = if belongs { set.insert(at) } else { set.remove(&at) };
        }
        for changed in [old, new].iter().filter(|changed| changed.kind == Kind::Static as u32) {
            self.edits.push_back(*changed);
            self.edit_count += 1;
        }
        self.edits.drain(..self.edits.len().saturating_sub(REMEMBERED_EDITS));
    }
}
