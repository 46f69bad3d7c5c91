//! Profiles that a player has edited, or linked to somewhere else.

use std::fs;

use super::tests::MAIN;
use super::*;
use crate::quality::Quality;

fn opened(keys: &str) -> (Save, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(MAIN), format!(r#"{{"version": 1, {keys}}}"#)).unwrap();
    let store = <Store>::open(folder.path());
    (store.get().clone(), store.note.clone().unwrap_or_default())
}

#[test]
fn a_value_with_one_meaning_is_read_however_it_is_spelt() {
    let (save, note) = opened(
        r#""credits": 240.0, "owned": {"gun": 9.0},
        "settings": {"music_volume": 40.0, "quality": "High", "ui_scale": "110%",
        "master_volume": -5, "effects_volume": 1e12, "window": "Maximized", "vsync": "False"}"#,
    );
    assert_eq!((save.career.credits, save.career.owned["gun"], note.as_str()), (240, 9, ""));
    let Settings { music_volume, ui_scale, master_volume, effects_volume, .. } = save.settings;
    assert_eq!([music_volume, ui_scale, master_volume, effects_volume], [40, 110, 0, 100]);
    let Settings { quality, window, vsync, .. } = save.settings;
    assert_eq!((quality, window, vsync), (Some(Quality::High), WindowMode::Maximised, false));
}

#[test]
fn a_setting_that_cannot_be_read_costs_only_itself() {
    let (sound, _) = opened(r#""credits": 240, "settings": {"ui_scale": 90}"#);
    for (typed, key) in [
        (r#""quality": "ultra""#, "settings.quality"),
        (r#""music_volume": 0.4"#, "settings.music_volume"),
        (r#""vsync": null"#, "settings.vsync"),
        (r#""comfort": {"shake": "gently"}"#, "settings.comfort.shake"),
        (r#""bindings": {"jump": ["KeyW"]}"#, "settings.bindings.jump"),
    ] {
        let (save, note) =
            opened(&format!(r#""credits": 240, "settings": {{{typed}, "ui_scale": 90}}"#));
        assert_eq!(save, sound);
        assert!(
            note.starts_with(&format!("In profile.json, `{key}` is back at its default")),
            "{note}"
        );
    }
}

#[test]
fn with_no_backup_a_damaged_value_costs_only_itself_and_the_file_is_kept() {
    let (save, note) = opened(r#""credits": 240, "owned": {"gun": 9, "chip": "free"}"#);
    let Career { credits, owned, .. } = save.career;
    assert_eq!((credits, Vec::from_iter(owned)), (240, vec![("gun".into(), 9)]));
    assert!(
        note.contains("profile.damaged-1.json") && note.contains("Everything but `owned.chip`"),
        "{note}"
    );
}

#[cfg(unix)]
#[test]
fn a_linked_profile_is_saved_where_the_link_leads() {
    for before in [Some(r#"{"version": 1, "credits": 0}"#), Some("damaged"), None] {
        let [folder, synced] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let linked = synced.path().join(MAIN);
        for text in before.iter() {
            fs::write(&linked, text).unwrap();
        }
        std::os::unix::fs::symlink(&linked, folder.path().join(MAIN)).unwrap();
        <Store>::open(folder.path()).edit(|save| save.career.earn(7));
        assert!(folder.path().join(MAIN).is_symlink(), "{before:?}");
        assert_eq!(<Store>::peek(synced.path()).get().career.credits, 7);
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_a_drive_that_is_away_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("away/profile.json", folder.path().join(MAIN)).unwrap();
    let mut store = <Store>::open(folder.path());
    store.edit(|save| save.career.earn(7));
    assert!(store.trouble().unwrap().contains("which is missing"));
    drop(store);
    assert!(folder.path().join(MAIN).is_symlink() && !folder.path().join("away").exists());
}
