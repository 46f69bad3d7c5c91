//! The inspector's layers of a material.

use super::*;

#[test]
fn each_layer_writes_its_own_keys() {
    let mut desk = Desk::new(|project| boxes::write(&project.join("a.glb"), [1.0; 3], GREY, false));
    desk.click(Role::DisclosureTriangle, "Pattern and wear");
    desk.node(Role::DisclosureTriangle, "Layers").click();
    desk.settle();
    let edits = [
        ("Reflection", "Refractive index", "ior"),
        ("Coat", "Normal depth", "coat_normal_scale"),
        ("Sheen", "Spread", "sheen_roughness"),
        ("Anisotropy", "Strength", "anisotropy"),
        ("Iridescence", "Refractive index", "iridescence_ior"),
        ("Glass", "At a depth of", "attenuation_distance"),
        ("Translucency", "Strength", "diffuse_transmission"),
    ];
    let mut expected = toml::Table::new();
    for (layer, row, key) in edits {
        let value = if row == "Refractive index" { 1.75 } else { 0.25 };
        desk.press(layer);
        desk.enter(Role::SpinButton, row, &value.to_string());
        expected.insert(key.to_owned(), value.into());
    }
    assert_eq!(desk.toml("a.glb.asset")["materials"]["paint"], expected.into());
}
