//! The looks that a mod gives its enemies, surfaces and statuses.

use std::sync::Arc;

use circuitmind_sim::{Status, Word};
use ferrite::Color;
use glam::Vec3;

use super::Content;
use super::effects::Name;
use crate::packs::packs;

const ENEMY: &str = "format = 1
[[enemy]]\nid = 'imp'\nname = 'Imp'\nsize = [1, 1]\nhp = 10\nmovement = 'run'\nspeed = 2
sight = 9\nstandoff = 1\nmass = 1\nrest = [1, 2]\ncost = 1\n";
const SURFACE: &str = "format = 1\n[[surface]]\nid = 'acid'\nname = 'Acid'\nseconds = 5\n";
const STATUS: &str = "format = 1\n[[status]]\nid = 'rusty'\nseconds = 3\nstacks = 1\n";

fn with_mod(path: &str, text: &str) -> anyhow::Result<Content> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mod").join(path);
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    std::fs::write(file, text).unwrap();
    Content::load(Arc::new(packs(&[folder.path().join("mod")])?))
}

#[test]
fn an_enemy_may_borrow_a_model_and_turn_scale_and_move_it() {
    let look = "look = { model = 'models/characters/scout.glb', scale = 2, \
        rotation_degrees = [0, 90, 0], offset = [0, 1, 0] }";
    let content = with_mod("data/imp.toml", &format!("{ENEMY}{look}")).unwrap();
    let figure = content.figures.figure(&content.assets, "imp");
    assert!(Arc::ptr_eq(&figure.model, &content.character("scout")));
    let nose = figure.feet_from_model.transform_point3(Vec3::Z);
    assert!(nose.abs_diff_eq(Vec3::new(2.0, 1.0, 0.0), 1e-5), "{nose}");
}

#[test]
fn a_bad_look_is_an_error_that_says_whose_it_is_and_why() {
    for (entry, look, causes) in [
        (ENEMY, "modle = 'a.glb'", ["it.toml:14", "modle"]),
        (ENEMY, "scale = 0", ["`imp`", "0.001"]),
        (ENEMY, "model = 'models/none.glb'", ["`imp`", "models/none.glb"]),
        (ENEMY, "model = '../private.glb'", ["`imp`", "outside the mod"]),
        (ENEMY, "skin = '../private.skin.toml'", ["`imp`", "outside the mod"]),
        (SURFACE, "texture = 'none'", ["`acid`", "textures/decals/none.png"]),
        (SURFACE, "texture = '../../../private'", ["`acid`", "outside the mod"]),
        (SURFACE, "effect = 'confetti'", ["it.toml:6", "confetti"]),
        (STATUS, "glyph = 'teapot'", ["it.toml:6", "teapot"]),
    ] {
        let error = with_mod("data/it.toml", &format!("{entry}look = {{ {look} }}")).err().unwrap();
        let said = format!("{error:#}");
        assert!(causes.iter().all(|cause| said.contains(cause)), "{look}: {said}");
    }
}

#[test]
fn a_surface_needs_no_look_and_a_status_takes_the_colour_and_effect_of_its_own() {
    let content = with_mod("data/acid.toml", SURFACE).unwrap();
    assert!(content.figures.pool(Word::new("acid")).unwrap().picture.is_none());

    let look = "look = { color = '#ff0000', effect = 'corroded' }";
    let theme = with_mod("data/rust.toml", &format!("{STATUS}{look}")).unwrap().theme;
    let rusty = Status(Word::new("rusty"));
    assert_eq!(theme.status(rusty), Color::hex(0xff0000));
    assert_eq!(theme.status_effect(rusty), Some(Name::Corroded));
}

#[test]
fn a_mods_effects_file_inherits_only_the_recipes_that_came_after_the_first_release() {
    let own = include_str!("../../../assets/effects/effects.toml");
    let head = own.split("[effect.").next().unwrap();
    let text = format!("{head}[effect.ignite]\nshake = 0.125");
    let recipes = with_mod("effects/effects.toml", &text).unwrap().library.recipes;
    assert!(!recipes.contains_key(&Name::Kill));
    assert!(!recipes[&Name::Flames].particles.is_empty());
    assert_eq!(recipes[&Name::Ignite].shake, 0.125);
}
