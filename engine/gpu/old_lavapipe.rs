//! Lavapipe in Mesa 22 and 23.0 can crash on a shader that branches on its fourth uniform buffer or
//! a later one. Debian 12 ships that driver, so there all but three are bound as storage.

use std::borrow::Cow;

const SAFE_UNIFORMS: usize = 3;
/// Storage is slower to read there, so these go first.
const BUSIEST: [&str; 3] = ["> view:", "> sky:", "> shadows:"];
const UNIFORM: &str = "var<uniform>";

pub(super) fn is_affected(info: &wgpu::AdapterInfo) -> bool {
    let is_old = ["Mesa 22.", "Mesa 23.0"].iter().any(|name| info.driver_info.starts_with(name));
    info.device_type == wgpu::DeviceType::Cpu && is_old
}

pub(super) fn with_few_uniforms(wgsl: &str) -> String {
    let mut uniforms: Vec<_> = wgsl.lines().filter(|line| line.contains(UNIFORM)).collect();
    uniforms.sort_by_key(|line| !BUSIEST.iter().any(|name| line.contains(name)));
    let moved = uniforms.get(SAFE_UNIFORMS..).unwrap_or_default();
    let lines = wgsl.lines().map(|line| match moved.contains(&line) {
        true => Cow::Owned(line.replace(UNIFORM, "var<storage>")),
        false => Cow::Borrowed(line),
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn the_busiest_stay_uniforms_and_then_the_first() {
    let declare = |kinds: [&str; 5]| {
        let lines = kinds.iter().zip(["own", "rays", "sky", "bake", "view"]);
        lines.map(|(kind, name)| format!("var<{kind}> {name}: T;")).collect::<Vec<_>>().join("\n")
    };
    let expected = declare(["uniform", "storage", "uniform", "storage", "uniform"]);
    assert_eq!(with_few_uniforms(&declare(["uniform"; 5])), expected);
}
