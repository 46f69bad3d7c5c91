//! What every pass may read: the scene, the view, and their copies on the GPU.

use glam::{Mat4, Vec3};

use super::frustum::Frustum;
use super::{cull, detail};
use crate::gpu::{Gpu, Input, Resource, Sampling, Target};
use crate::render::rays::RayScene;
use crate::render::resident::{Content, DecalList, Instances};
use crate::scene::{Id, Light, Scene};
use crate::view::{AntiAliasing, Settings, Show, View};

pub(crate) struct Frame<'a> {
    pub scene: &'a Scene,
    pub view: &'a View,
    pub content: &'a Content,
    pub instances: &'a Instances,
    pub decals: &'a DecalList,
    /// `None` unless a technique casts rays.
    pub rays: Option<&'a RayScene>,
    /// Nobody is watching, so a frame may do as much baking and tracing as is safe.
    pub is_still: bool,
    /// The view's, less what does not apply to this frame.
    pub settings: Settings,
    /// Before tone mapping, so with supersampling or the render scale.
    pub size: [u32; 2],
    pub output: Target,
    pub linear_sampler: Resource,
    pub needs_motion: bool,
    pub is_software: bool,
}

impl<'a> Frame<'a> {
    pub fn new(
        gpu: &Gpu,
        scene: &'a Scene,
        view: &'a View,
        content: &'a Content,
        instances: &'a Instances,
        decals: &'a DecalList,
        output: Target,
    ) -> Self {
        let mut settings = view.settings.in_effect();
        settings.light_shafts.enabled &= scene.fog.density > 0.0;
        settings.material_layers &= instances.has_layers();
        settings.shadows.enabled &=
            scene.sun.intensity > 0.0 && scene.sun.shadow_distance > view.camera.near;
        settings.blur.enabled &= settings.blur.radius_px > 0.1;
        settings.lod_pixels *= detail::need(instances);
        settings.occlusion_culling &=
            cull::is_worth_occluding(instances) && view.debug.culling_camera.is_none();
        let size = view.size.map(|side| {
            ((side as f32 * settings.render_scale).round() as u32).max(1) * settings.supersample
        });
        let linear_sampler = gpu.sampler(Sampling::LINEAR);
        let needs_motion = settings.anti_aliasing == AntiAliasing::Taa
            || settings.show == Show::Motion
            || view.running_passes().any(|pass| pass.uses("ferrite_gbuffer_motion"));
        Self {
            scene,
            view,
            content,
            instances,
            decals,
            rays: None,
            is_still: false,
            settings,
            size,
            output,
            linear_sampler,
            needs_motion,
            is_software: gpu.software,
        }
    }

    pub fn aspect(&self) -> f32 {
        self.view.size[0] as f32 / self.view.size[1] as f32
    }

    /// Of the tone-mapped picture, which anti-aliasing may yet enlarge.
    pub fn jagged_size(&self) -> [u32; 2] {
        self.size.map(|side| side / self.settings.supersample)
    }

    /// The lights that shine, on the view's layers.
    pub(super) fn lights(&self) -> impl Iterator<Item = (Id<Light>, &'a Light)> {
        self.scene.lights.iter().filter(|(_, light)| {
            let shines = light.range > 0.0
                && light.intensity > 0.0
                && (light.color.rgb() * light.intensity * light.range).is_finite()
                && light.position.is_finite();
            shines && light.layers & self.view.layers != 0
        })
    }

    /// A pixel wider than the picture, for the jitter.
    pub(super) fn frustum(&self) -> Frustum {
        let camera = self.view.debug.culling_camera.unwrap_or(self.view.camera);
        let [x, y] = self.jagged_size().map(|side| side as f32 / (side as f32 + 2.0));
        let clip_from_relative = Mat4::from_scale(Vec3::new(x, y, 1.0))
            * camera.clip_from_relative(self.aspect())
            * Mat4::from_translation(self.view.camera.position - camera.position);
        Frustum::new(clip_from_relative, self.view.camera.position)
    }
}

/// What was uploaded before any pass ran.
impl Input for Frame<'_> {
    fn find(&self, name: &str) -> Option<Resource> {
        let buffer = match name {
            "instances" => &self.instances.records.buffer,
            "previous_rows" => &self.instances.previous_rows.buffer,
            "poses" => &self.instances.poses.buffer,
            "deformations" => &self.content.meshes.deformations.buffer,
            "materials" => &self.content.materials.records.buffer,
            "decals" => &self.decals.records.buffer,
            "linear_sampler" => return Some(self.linear_sampler.clone()),
            _ => return None,
        };
        Some(buffer.into())
    }
}
