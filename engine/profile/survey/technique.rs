//! The techniques that a survey weighs: how each is switched, and when it has nothing to do.

use crate::asset::{AlphaMode, Material};
use crate::render::{AntiAliasing, Settings, View};
use crate::scene::Scene;

pub struct Technique {
    pub name: &'static str,
    /// As `--set` spells it.
    pub key: &'static str,
    switch: fn(&Settings) -> bool,
    needs: Need,
}

/// What a scene must have for a technique to do anything.
#[derive(Clone, Copy)]
enum Need {
    Nothing,
    Sun,
    AnyShadow,
    Lamp,
    Panorama,
    Fog,
    Transparent,
    Glass,
    Layers,
}

macro_rules! technique {
    ($name:literal, $first:ident $(.$rest:ident)?, $needs:ident) => {
        Technique {
            name: $name,
            key: concat!(stringify!($first) $(, ".", stringify!($rest))?),
            switch: |settings| settings.$first$(.$rest)?,
            needs: Need::$needs,
        }
    };
}

pub static TECHNIQUES: [Technique; 13] = [
    technique!("sun shadows", shadows.enabled, Sun),
    technique!("soft shadows", shadows.soft, AnyShadow),
    technique!("lamp shadows", lamp_shadows.enabled, Lamp),
    technique!("sky shadows", sky_shadows.enabled, Panorama),
    technique!("bounced light", bounced_light.enabled, Nothing),
    technique!("reflections", reflections.enabled, Nothing),
    technique!("light shafts", light_shafts.enabled, Fog),
    technique!("order-independent transparency", transparency.order_independent, Transparent),
    technique!("refraction", transparency.refraction, Glass),
    technique!("transparent shadows", transparency.shadows, Transparent),
    technique!("material layers", material_layers, Layers),
    technique!("ambient occlusion", ambient_occlusion.enabled, Nothing),
    Technique {
        name: "anti-aliasing",
        key: "anti_aliasing",
        switch: |settings| settings.anti_aliasing != AntiAliasing::Off,
        needs: Need::Nothing,
    },
];

impl Technique {
    pub fn is_on(&self, settings: &Settings) -> bool {
        (self.switch)(&super::real_time(*settings).in_effect())
    }

    /// The keys and values that switch it on or off.
    pub fn edits(&self, on: bool) -> Vec<(&'static str, &'static str)> {
        match (self.key, on) {
            ("anti_aliasing", true) => vec![(self.key, "taa")],
            ("anti_aliasing", false) => vec![(self.key, "off")],
            // Refraction would keep it on.
            ("transparency.order_independent", false) => {
                vec![(self.key, "false"), ("transparency.refraction", "false")]
            }
            (key, true) => vec![(key, "true")],
            (key, false) => vec![(key, "false")],
        }
    }

    /// Flipping it loses the bounced light that was baked. The lower go first, since bounced light
    /// that has just been switched off need not be baked again.
    pub(super) fn turn(&self) -> u8 {
        match self.key {
            "sky_shadows.enabled" => 1,
            "bounced_light.enabled" => 2,
            _ => 0,
        }
    }

    /// What the scene lacks, if the technique surely has nothing to do.
    pub(super) fn lack(&self, scene: &Scene, view: &View) -> Option<&'static str> {
        let is_seen = |layers: u32| layers & view.layers != 0;
        let any_material = |wanted: fn(&Material) -> bool| {
            let mut objects = scene.objects.iter().filter(|(_, object)| is_seen(object.layers));
            objects.any(|(_, object)| {
                (0..object.model.materials().len()).any(|slot| wanted(object.material(slot)))
            })
        };
        let sun = scene.sun.intensity > 0.0;
        let panorama = scene.sky.panorama.is_some();
        let mut lamps = scene.lights.iter().map(|(_, lamp)| lamp);
        let lamp = lamps.any(|lamp| lamp.casts_shadows && is_seen(lamp.layers));
        let (has, lack) = match self.needs {
            Need::Nothing => return None,
            Need::Sun => (sun, "no sun"),
            Need::AnyShadow => (sun || lamp || panorama, "no shadows"),
            Need::Lamp => (lamp, "no lamp casts one"),
            Need::Panorama => (panorama, "no panorama"),
            Need::Fog => (scene.fog.density > 0.0, "no fog"),
            Need::Transparent => (any_material(is_transparent), "all opaque"),
            Need::Glass => (any_material(is_glass), "no glass"),
            Need::Layers => (any_material(may_have_layers), "no layers"),
        };
        (!has).then_some(lack)
    }
}

fn is_glass(material: &Material) -> bool {
    material.transmission > 0.0
}

fn is_transparent(material: &Material) -> bool {
    material.alpha_mode == AlphaMode::Blend || is_glass(material)
}

fn may_have_layers(material: &Material) -> bool {
    let Material { coat, anisotropy, iridescence, diffuse_transmission, .. } = *material;
    let sheen = material.sheen_color.rgb().max_element();
    [coat, anisotropy, iridescence, diffuse_transmission, sheen].iter().any(|&it| it > 0.0)
        || material.specular_map.is_some()
        || material.specular_color_map.is_some()
}
