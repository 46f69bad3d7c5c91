//! What is printed, and what happens when nobody reads it.

use crate::mods::{AFFIX, SHOT};
use crate::sandbox;

#[test]
fn a_replays_fault_is_given_once() {
    let sandbox = sandbox();
    let unknown_room = r#"{"version": 1, "rules_hash": "", "seed": 1,
        "start": {"room": "nowhere"}, "inputs": []}"#;
    for (text, cause) in [("{", "EOF"), (unknown_room, "nowhere")] {
        sandbox.write("run.json", text);
        let said = sandbox.run(1, "replay run.json").said;
        assert_eq!(said.matches(cause).count(), 1, "{said}");
    }
}

#[test]
fn a_name_cannot_start_a_line_or_drive_the_terminal() {
    let sandbox = sandbox();
    let name = r#""a\nb\u001b[2J""#;
    let weapon = include_str!("../../../assets/data/weapons/pulse-pistol.toml")
        .replace("\"Pulse Pistol\"", name);
    sandbox.write("mod/data/mine.toml", AFFIX.replace("'Mine'", name));
    sandbox.write("mod/data/weapons/pulse-pistol.toml", weapon);
    for line in ["affixes mine", "affixes --prove mine", "build --affix mine", "weapons"] {
        let printed = sandbox.run(0, &format!("{line} --mods mod")).printed;
        assert!(
            printed.contains(r"a\nb\u{1b}[2J") && !printed.contains('\u{1b}'),
            "{line}: {printed}"
        );
    }
}

#[test]
fn a_reader_that_has_gone_changes_no_exit_status() {
    let sandbox = sandbox();
    for (status, line) in [
        (0, "profile --frames 1 --size 64x36"),
        (0, "demo --seconds 0.1 --size 64x36 --out demo"),
        (0, "weapons --quality low"),
        (1, "replay missing.json"),
    ] {
        assert_eq!(sandbox.run_unheard(line), Some(status), "{line}");
    }
}

#[test]
fn a_flag_that_does_nothing_gets_a_warning() {
    let sandbox = sandbox();
    for (line, flag) in [
        ("--seed 5 weapons", "--seed"),
        ("build --quality low", "--quality"),
        ("--data-dir saves build", "--data-dir"),
        (&format!("{SHOT} --every 1 --out out.png"), "--every"),
    ] {
        let said = sandbox.run(0, line).said;
        assert!(said.contains(&format!("{flag} has no effect")), "{line}: {said}");
    }
}

#[test]
fn the_terminal_hears_of_a_setting_that_cannot_be_read() {
    let sandbox = sandbox();
    sandbox.write("saves/profile.json", r#"{"version": 1, "settings": {"quality": "ultra"}}"#);
    let said = sandbox.run(0, &format!("{SHOT} --data-dir saves --out out.png")).said;
    assert!(said.contains("`settings.quality` is back at its default"), "{said}");
}

#[test]
fn verbose_prints_each_kill_of_a_simulated_or_replayed_run() {
    let sandbox = sandbox();
    let simulated = sandbox.run(0, "sim --seed 3 --style no-loot --record runs -v").said;
    let replayed = sandbox.run(0, "replay runs/seed-3.json -v").said;
    let quiet = sandbox.run(0, "replay runs/seed-3.json").said;
    let kills = |said: &str| said.matches("Killed {").count();
    assert!(kills(&replayed) > 0);
    assert_eq!((kills(&simulated), kills(&quiet)), (kills(&replayed), 0));
}
