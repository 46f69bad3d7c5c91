//! Weapon skins. A line is a set of materials, a crest and an ornament; a skin is a weapon wearing
//! one, so an edit to the line reaches them all.

mod inlays;
mod lines;
mod ornaments;
mod prints;

use self::lines::{LINES, Line};
use crate::{Product, weapons};

const SKINS_PER_WEAPON: usize = 4;

/// A clear patch of each weapon's side: its middle, and its width.
fn crest_place(weapon: &str) -> [f32; 3] {
    match weapon {
        "arc-blade" => [0.775, 0.032, 0.062],
        "coil-shotgun" => [0.138, 0.143, 0.062],
        "flak-cannon" => [0.39, 0.151, 0.125],
        "heat-cleaver" => [0.656, -0.008, 0.115],
        "needle-pistol" => [0.092, 0.146, 0.048],
        "pulse-pistol" => [0.293, 0.133, 0.066],
        "scatter-gun" => [-0.2, 0.094, 0.082],
        "slug-pistol" => [0.313, 0.122, 0.066],
        "rail-driver" => [0.25, 0.145, 0.1],
        "prism-beam" => [-0.015, 0.178, 0.085],
        "saw-disc" => [0.045, 0.15, 0.11],
        "glob-launcher" => [0.13, 0.18, 0.11],
        "piston-hammer" => [0.78, 0.02, 0.14],
        "parry-baton" => [0.16, 0.0, 0.15],
        _ => panic!("{weapon} needs a place for a crest"),
    }
}

impl Line {
    /// The text of each material, by the name of the one that it replaces.
    fn materials(&self) -> impl Iterator<Item = (&'static str, String)> {
        let inlay = format!("textures/patterns/{}", self.inlay.0);
        let pattern =
            format!("pattern_map = '{inlay}.png'\npattern_normal_map = '{inlay}-normal.png'");
        let glow =
            format!("albedo = '#101010'\nemission = '#{:06x}'\nemission_strength = 1.3", self.glow);
        let dressed = self.materials.map(|(slot, keys)| match slot {
            "shell" => (slot, format!("{}\n{pattern}", keys.join("\n"))),
            _ => (slot, keys.join("\n")),
        });
        let materials = dressed.into_iter().chain([("glow", glow)]);
        materials.map(|(slot, text)| (slot, text.replace('\'', "\"") + "\n"))
    }

    fn material_path(&self, slot: &str) -> String {
        format!("materials/lines/{}/{slot}.material.toml", self.id)
    }

    fn skin(&self, weapon: &str) -> String {
        let mut text =
            format!("name = \"{}\"\nmodel = \"models/weapons/{weapon}.glb\"\n", self.name);
        for (slot, _) in self.materials() {
            text += &format!("\n[materials.{slot}]\nparent = \"{}\"\n", self.material_path(slot));
        }
        let (crest, metalness) = self.crest;
        let [x, y, width] = crest_place(weapon);
        text + &format!(
            "\n[[sticker]]\n\
             image = \"textures/stickers/{crest}.png\"\n\
             normal_map = \"textures/stickers/{crest}-normal.png\"\n\
             position = [{x}, {y}, 0.03]\n\
             width = {width}\n\
             both_sides = true\n\
             metalness = {metalness:?}\n"
        )
    }
}

pub fn products() -> Vec<Product> {
    let toml = |path: String, text: String| -> Product {
        (path, Box::new(move || format!("version = 1\n{text}").into_bytes()))
    };
    let mut products = prints::products();
    for line in &LINES {
        let (name, inlay) = line.inlay;
        let path = |ending| format!("textures/patterns/{name}{ending}.png");
        products.push((path(""), Box::new(move || inlays::canvas(inlay).color_png())));
        products.push((path("-normal"), Box::new(move || inlays::canvas(inlay).normal_png())));
        products.extend(line.materials().map(|(slot, text)| toml(line.material_path(slot), text)));
    }
    for (index, (weapon, _)) in weapons::ALL.iter().enumerate() {
        for line in LINES.iter().cycle().skip(index).take(SKINS_PER_WEAPON) {
            products.push(toml(format!("skins/{weapon}/{}.skin.toml", line.id), line.skin(weapon)));
            let ornament = || ornaments::fitted(line.ornament, weapon).to_glb();
            products.push((format!("skins/{weapon}/{}.ornament.glb", line.id), Box::new(ornament)));
        }
    }
    products
}
