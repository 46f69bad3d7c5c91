//! The rules, tested through the crate's public interface and the game's own data.

mod affixes;
mod arena;
mod combinations;
mod data;
mod enemies;
mod farming;
mod inventory;
mod loading;
mod movement;
mod movesets;
mod named_rules;
mod objectives;
mod properties;
mod released;
mod route;
mod runs;
mod stalls;
mod surfaces;
mod telegraphs;
mod uniques;
mod upgrades;
mod weapons;

/// The simulation must build, and agree with itself, anywhere.
#[test]
fn the_crate_depends_on_no_gpu_window_or_engine() {
    let manifest: toml::Table = include_str!("../../Cargo.toml").parse().unwrap();
    let dependencies: Vec<_> = manifest["dependencies"].as_table().unwrap().keys().collect();
    assert_eq!(
        dependencies,
        ["ferrite-strict-toml", "libm", "serde", "serde_json", "strsim", "thiserror", "toml"]
    );
}
