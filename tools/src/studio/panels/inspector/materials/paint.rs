//! The rows of a material's pattern and its wear.

use ferrite::asset::Material;

use crate::studio::panels::inspector::layers::Rows;
use crate::studio::widgets::Dial;

pub fn pattern(rows: &mut Rows, material: &mut Material) {
    rows.map("Pattern", "pattern_map", &material.pattern_map);
    rows.map("Relief", "pattern_normal_map", &material.pattern_normal_map);
    if material.pattern_map.is_none() && material.pattern_normal_map.is_none() {
        return;
    }
    let tiles = Dial::new(0.01..=1000.0, 0.02, "");
    rows.number("Repeat", "pattern_repeat", &mut material.pattern_repeat, tiles);
    rows.number("Turn", "pattern_degrees", &mut material.pattern_degrees, Dial::ANGLE);
    let slid = material.pattern_offset.to_array();
    let slid = rows.form.row(rows.ui, "Slide", "pattern_offset", slid, |ui, slid| {
        Dial::new(-1000..=1000, 0.005, "").show::<f32>(ui, slid);
    });
    material.pattern_offset = slid.into();
    rows.color("Ink", "pattern_color", &mut material.pattern_color);
    let roughness = material.pattern_roughness.get_or_insert(material.roughness);
    rows.share("Ink roughness", "pattern_roughness", roughness);
    let metalness = material.pattern_metalness.get_or_insert(material.metalness);
    rows.share("Ink metalness", "pattern_metalness", metalness);
    let strength = Dial::new(0.0..=1e4, 0.05, "");
    rows.number("Ink glow", "pattern_glow", &mut material.pattern_glow, strength);
}

pub fn wear(rows: &mut Rows, material: &mut Material) {
    rows.share("Edge wear", "wear", &mut material.wear);
    if material.wear > 0.0 {
        rows.color("Bare colour", "wear_color", &mut material.wear_color);
        rows.share("Bare roughness", "wear_roughness", &mut material.wear_roughness);
        rows.share("Bare metalness", "wear_metalness", &mut material.wear_metalness);
    }
}
