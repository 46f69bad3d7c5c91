//! Bundles of settings.

use serde::{Deserialize, Serialize};

use super::{AntiAliasing, Settings};

/// How much is spent on light. It leaves the look alone: exposure, bloom, blur and the grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Quality {
    /// Two small cascades and FXAA, with no ambient occlusion.
    Low,
    /// Soft shadows from every kind of light, ambient occlusion, and glass that refracts.
    Medium,
    /// Every real-time technique: also bounced light, reflections, light shafts and TAA.
    High,
    /// The path tracer.
    Reference,
}

impl Settings {
    /// Sets the switch of every lighting technique, and the anti-aliasing.
    pub fn set_quality(&mut self, quality: Quality) {
        let is_medium = quality >= Quality::Medium;
        let is_high = quality >= Quality::High;
        self.anti_aliasing = if is_high { AntiAliasing::Taa } else { AntiAliasing::Fxaa };
        self.shadows.enabled = true;
        self.shadows.cascades = if is_medium { 4 } else { 2 };
        self.shadows.resolution = if is_medium { 2048 } else { 1024 };
        self.shadows.soft = is_medium;
        self.ambient_occlusion.enabled = is_medium;
        self.lamp_shadows.enabled = is_medium;
        self.sky_shadows.enabled = is_medium;
        self.transparency.order_independent = is_medium;
        self.transparency.refraction = is_medium;
        self.transparency.shadows = is_medium;
        self.bounced_light.enabled = is_high;
        self.reflections.enabled = is_high;
        self.light_shafts.enabled = is_high;
        self.reference.enabled = quality == Quality::Reference;
    }
}
