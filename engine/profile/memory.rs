//! How much memory the process holds, in RAM and on the GPU.

use serde::{Deserialize, Serialize};

use crate::render::Renderer;

/// In bytes. `None` where the system or the graphics API does not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Footprint {
    /// Resident, the driver's own included.
    pub ram: Option<u64>,
    /// In buffers and textures: the renderer's, the interface's and wgpu's staging.
    pub gpu: Option<u64>,
    /// The blocks that those are carved from.
    pub gpu_reserved: Option<u64>,
}

impl Footprint {
    pub fn now(renderer: &Renderer) -> Self {
        let allocator = renderer.gpu().device.generate_allocator_report();
        Self {
            ram: resident_bytes(),
            gpu: allocator.as_ref().map(|report| report.total_allocated_bytes),
            gpu_reserved: allocator.map(|report| report.total_reserved_bytes),
        }
    }
}

fn resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next())?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Memory {
    pub peak: Footprint,
    /// At even steps from the run's start to its end, to show a leak.
    pub course: Vec<Footprint>,
    /// The renderer's buffers and textures at the end, largest first.
    pub resources: Vec<(String, u64)>,
}

impl Memory {
    const STEPS: usize = 6;

    pub fn new(footprints: &[Footprint], mut resources: Vec<(String, u64)>) -> Self {
        let most = |part: fn(&Footprint) -> Option<u64>| footprints.iter().filter_map(part).max();
        let steps = footprints.len().min(Self::STEPS);
        resources.sort_by_key(|&(_, bytes)| std::cmp::Reverse(bytes));
        Self {
            peak: Footprint {
                ram: most(|it| it.ram),
                gpu: most(|it| it.gpu),
                gpu_reserved: most(|it| it.gpu_reserved),
            },
            course: (0..steps)
                .map(|step| footprints[step * (footprints.len() - 1) / (steps - 1).max(1)])
                .collect(),
            resources,
        }
    }
}
