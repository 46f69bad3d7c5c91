//! Where passes write their times.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// How many timestamps one frame of one view may write.
pub(super) const BLOCK: u32 = 256;
/// Metal allows a process 32 sets, so all views share sets as large as WebGPU allows.
const SET: u32 = wgpu::QUERY_SET_MAX_QUERIES;

type Spare = Arc<Mutex<Vec<(wgpu::QuerySet, u32)>>>;

#[derive(Default)]
pub(super) struct Timestamps {
    spare: Spare,
    idle: OnceLock<wgpu::ComputePipeline>,
}

/// Part of a set. It goes back when it is dropped.
pub(super) struct Block {
    pub set: wgpu::QuerySet,
    pub first: u32,
    spare: Spare,
}

impl Timestamps {
    /// `None` on adapters with no timestamps.
    pub fn block(&self, device: &wgpu::Device) -> Option<Block> {
        let mut spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        if spare.is_empty() && device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            let set = device.create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("passes"),
                ty: wgpu::QueryType::Timestamp,
                count: SET,
            });
            spare.extend((0..SET / BLOCK).map(|block| (set.clone(), block * BLOCK)));
        }
        let (set, first) = spare.pop()?;
        Some(Block { set, first, spare: self.spare.clone() })
    }

    /// Gives a pass a trifle to do, since Metal writes no time for one that is empty.
    pub fn occupy(&self, device: &wgpu::Device, pass: &mut wgpu::ComputePass) {
        pass.set_pipeline(self.idle.get_or_init(|| {
            let source =
                wgpu::ShaderSource::Wgsl("@compute @workgroup_size(1) fn idle() {}".into());
            let label = Some("idle");
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label,
                layout: None,
                module: &device
                    .create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            })
        }));
        pass.dispatch_workgroups(1, 1, 1);
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        let mut spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        spare.push((self.set.clone(), self.first));
    }
}

#[test]
fn sixteen_frames_share_a_set_without_overlap_and_blocks_are_used_again() {
    let gpu = super::block_on(super::Gpu::new(&Default::default())).unwrap();
    let take = || (0..16).map(|_| gpu.timestamps.block(&gpu.device).unwrap()).collect::<Vec<_>>();
    let blocks = take();
    let set = blocks[0].set.clone();
    let mut firsts: Vec<_> = blocks.iter().map(|block| block.first).collect();
    firsts.sort();
    assert_eq!(firsts, (0..4096).step_by(256).collect::<Vec<_>>());
    assert!(take().iter().all(|block| block.set != set));
    drop(blocks);
    assert!(take().iter().all(|block| block.set == set));
}
