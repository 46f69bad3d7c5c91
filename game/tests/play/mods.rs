//! Mods as people really make and pack them.

use crate::sandbox;

pub const AFFIX: &str = "[[affix]]\nid = 'mine'\nname = 'Mine'\nfamily = 'potency'\nslots = ['gun']
modifiers = [{ stat = 'damage', increase = 10 }]\n";
pub const SHOT: &str = "shot title --size 64x36 --quality lowest";
const PISTOL: &str = include_str!("../../../assets/data/weapons/pulse-pistol.toml");

#[test]
fn a_file_that_will_not_be_read_gets_a_warning_that_says_why() {
    for (file, text, cause) in [
        ("data/t.toml.txt", AFFIX, "its name ends in .txt"),
        ("data/t.tml", AFFIX, "ends in .toml"),
        ("data/t", AFFIX, "ends in .toml"),
        ("skins/a.skin.toml.TXT", "", "its name ends in .txt"),
        ("weapons/mine.toml", PISTOL, "`data` folder"),
        ("tuning.toml", "[player]", "`data` folder"),
        ("packed.zip", "", "unpack"),
        ("inner/notes.md", "", "holds nothing"),
    ] {
        let sandbox = sandbox();
        sandbox.write(&format!("mod/{file}"), text);
        let said = sandbox.run(0, "build --mods mod").said;
        assert!(said.contains("WARN") && said.contains(cause), "{file}: {said}");
    }
    let sandbox = sandbox();
    sandbox.write("mod/data/t.toml", AFFIX);
    for bystander in ["README.txt", "Thumbs.db", "t.toml~"] {
        sandbox.write(&format!("mod/data/{bystander}"), "");
    }
    assert_eq!(sandbox.run(0, "build --affix mine --mods mod").said, "");
}

#[cfg(unix)]
#[test]
fn a_linked_data_folder_gets_a_warning_and_a_linked_file_from_outside_an_error() {
    let sandbox = sandbox();
    sandbox.write("elsewhere/t.toml", AFFIX);
    sandbox.link("mod/data", "../elsewhere");
    let said = sandbox.run(0, "build --mods mod").said;
    assert!(said.contains("mod/data: it is a link to a folder"), "{said}");

    sandbox.link("other/data/t.toml", "../../elsewhere/t.toml");
    sandbox.refuses("build --mods other", "data/t.toml: it leads out");
    // The player's own link to a whole mod is followed.
    sandbox.write("real/data/t.toml", AFFIX);
    sandbox.link("mods/mine", "../real");
    sandbox.link("mods/moved", "../gone");
    let said = sandbox.run(0, "build --affix mine --mods mods").said;
    assert!(said.contains("mods/moved: it is a link that leads to no mod"), "{said}");
}

#[test]
fn a_weapon_cannot_wear_a_model_from_outside_its_mod() {
    let sandbox = sandbox();
    sandbox.write(
        "private/gun.glb",
        include_bytes!("../../../assets/models/weapons/pulse-pistol.glb"),
    );
    let stats = PISTOL.split("[look]").next().unwrap();
    sandbox.write(
        "mod/data/weapons/mine.toml",
        format!("{stats}[look]\nmodel = '../private/gun.glb'"),
    );
    sandbox.refuses(&format!("{SHOT} --mods mod --out out.png"), "../private/gun.glb");
}

/// The text with one more value in the first list that `key` has, and that list's line.
fn lengthened(text: &str, key: &str) -> (String, usize) {
    let start = text.find(&format!("{key} = [")).unwrap_or_else(|| panic!("no list under {key}"));
    let (before, after) = text.split_at(start + text[start..].find(']').unwrap());
    (format!("{before},5{after}"), before.lines().count())
}

#[test]
fn a_list_of_the_wrong_length_is_an_error_with_its_line_in_every_format() {
    let weapon = format!(
        "{}[look]\nmodel = 'a.glb'\ngrip = [0, 0, 0]",
        PISTOL.split("[look]").next().unwrap()
    );
    let ranged = AFFIX.replace("increase = 10", "increase = [10, 20]");
    for (file, text, key) in [
        ("data/enemies.toml", include_str!("../../../assets/data/enemies.toml"), "size"),
        ("data/mine.toml", &ranged, "increase"),
        ("data/weapons/mine.toml", &weapon, "grip"),
        ("stage/board.toml", include_str!("../../../assets/stage/board.toml"), "spacing"),
        ("effects/effects.toml", include_str!("../../../assets/effects/effects.toml"), "size"),
    ] {
        let sandbox = sandbox();
        let (text, line) = lengthened(text, key);
        sandbox.write(&format!("mod/{file}"), text);
        let said = sandbox.run(1, &format!("{SHOT} --mods mod --out out.png")).said;
        assert!(
            [format!("{file}:{line}: "), format!("{file}: line {line}: ")]
                .iter()
                .any(|place| said.contains(place)),
            "{said}"
        );
    }
}
