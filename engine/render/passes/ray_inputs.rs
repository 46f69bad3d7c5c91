//! What a pass that casts rays binds besides the ray scene: its root, and the lamps and decals as
//! rays find them.

use glam::{UVec3, Vec3};

use super::Frame;
use super::clusters::{Lamp, lamp};
use super::environment::{SkyLighting, SkyUniform};
use crate::bounds::Bounds;
use crate::gpu::{Input, Recorder, Resource, gpu_struct};
use crate::render::rays::RayScene;

/// Along each side of the grid that decals are sorted into, as in the shader.
const DECAL_CELLS: u32 = 16;

gpu_struct!(RaysUniform {
    decal_corner: Vec3,
    root: u32,
    decal_scale: Vec3,
    lamp_count: u32,
    emitter_count: u32,
    _padding: [u32; 3],
});

/// All that lights a path. What was traced is good for as long as this stays equal.
#[derive(Clone, PartialEq)]
pub(super) struct Lighting {
    sky: SkyUniform,
    panorama: Option<Resource>,
    lamps: Vec<Lamp>,
}

pub(crate) struct RayInputs<'a> {
    pub(super) scene: &'a RayScene,
    pub(super) lighting: Lighting,
    bindings: Vec<(&'static str, Resource)>,
}

impl Input for RayInputs<'_> {
    fn find(&self, name: &str) -> Option<Resource> {
        self.bindings.find(name).or_else(|| self.scene.find(name))
    }
}

/// `None` unless a technique casts rays.
pub(crate) fn upload<'a>(
    recorder: &mut Recorder,
    frame: &Frame<'a>,
    sky: &SkyLighting,
) -> Option<RayInputs<'a>> {
    let scene = frame.rays?;
    let is_reference = frame.settings.reference.enabled;
    let lights = frame.lights().filter(|(_, light)| is_reference || !light.dynamic);
    let lamps: Vec<_> = lights
        .map(|(_, light)| Lamp {
            shadow_strength: light.casts_shadows.into(),
            ..lamp(light, Vec3::ZERO)
        })
        .collect();
    let grid = DecalGrid::new(frame, is_reference && frame.settings.decals);
    let uniform = RaysUniform {
        decal_corner: grid.corner,
        root: scene.root,
        decal_scale: grid.scale,
        lamp_count: lamps.len() as u32,
        emitter_count: scene.emitter_count,
        ..Default::default()
    };
    let bindings = vec![
        ("rays", recorder.uniform(("rays", 0), &uniform)),
        ("ray_lamps", (&recorder.list("lamps for rays", &lamps, 64)).into()),
        ("ray_decals", (&recorder.list("decals for rays", &grid.lists, 64)).into()),
    ];
    // Fog changes with the camera's height, and probes do not see it.
    let values =
        SkyUniform { fog_density: 0.0, backlight: Vec3::ZERO, shaft_reach: 0.0, ..sky.values };
    let lighting = Lighting { sky: values, panorama: sky.find("panorama"), lamps };
    Some(RayInputs { scene, lighting, bindings })
}

#[derive(Default)]
struct DecalGrid {
    corner: Vec3,
    /// Cells to the metre.
    scale: Vec3,
    /// Where each cell's list starts, then the lists.
    lists: Vec<u32>,
}

impl DecalGrid {
    fn new(frame: &Frame, is_needed: bool) -> Self {
        if !is_needed || frame.decals.count == 0 {
            return Self::default();
        }
        let order = &frame.decals.order[..frame.decals.count as usize];
        let boxes = order.iter().map(|&index| frame.decals.records[index as usize].bounds());
        let all = boxes.clone().fold(Bounds::default(), Bounds::union);
        let scale = DECAL_CELLS as f32 / all.size();
        let cell_of =
            |point: Vec3| ((point - all.min) * scale).as_uvec3().min(UVec3::splat(DECAL_CELLS - 1));

        let mut cells = vec![Vec::new(); DECAL_CELLS.pow(3) as usize];
        for (&index, bounds) in order.iter().zip(boxes) {
            let [first, last] = [bounds.min, bounds.max].map(cell_of);
            for z in first.z..=last.z {
                for y in first.y..=last.y {
                    let row = ((z * DECAL_CELLS + y) * DECAL_CELLS) as usize;
                    let touched = &mut cells[row..][first.x as usize..=last.x as usize];
                    touched.iter_mut().for_each(|list| list.push(index));
                }
            }
        }
        let mut lists = vec![cells.len() as u32 + 1];
        for cell in &cells {
            lists.push(lists[lists.len() - 1] + cell.len() as u32);
        }
        lists.extend(cells.concat());
        Self { corner: all.min, scale, lists }
    }
}
