//! The store against damage, newer versions, a second copy, a full disk and sudden death.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{self, Stdio};
use std::sync::mpsc::channel;
use std::time::Duration;

use circuitmind_career::{Command, apply};

use super::files;
use super::*;
use crate::content::Content;
use crate::packs::packs;

pub const MAIN: &str = "profile.json";
const BACKUP: &str = "profile.backup.json";
const DRAFT: &str = "profile.draft";
const VICTIM_FOLDER: &str = "CIRCUITMIND_TEST_VICTIM";

fn folder_with_credits(credits: u64) -> tempfile::TempDir {
    let folder = tempfile::Builder::new().prefix("données du jeu ").tempdir().unwrap();
    <Store>::open(folder.path()).edit(|save| save.career.earn(credits));
    folder
}

fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = folder.read_dir().unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()))
        .collect()
}

fn wait_until(done: impl Fn() -> bool) {
    while !done() {
        std::thread::sleep(Duration::from_micros(200));
    }
}

#[test]
fn a_damaged_profile_is_set_aside_untouched_and_the_backup_has_everything() {
    let folder = folder_with_credits(70);
    let whole = fs::read(folder.path().join(MAIN)).unwrap();
    let damages: [&[u8]; 6] = [
        b"",
        &whole[..whole.len() / 2],
        &[0; 512],
        b"\xff\xfe{",
        b"{}",
        br#"{"version": 1, "credits": -5}"#,
    ];
    for (index, damage) in damages.into_iter().enumerate() {
        fs::write(folder.path().join(MAIN), damage).unwrap();
        let store = <Store>::open(folder.path());
        let kept = format!("profile.damaged-{}.json", index + 1);
        let note = store.note.clone().unwrap();
        assert!(note.contains(&kept) && note.contains("restored from the backup"), "{note}");
        assert_eq!((store.get().career.credits, store.trouble()), (70, None));
        drop(store);
        let files = contents(folder.path());
        assert_eq!((&files[&kept][..], &files[MAIN]), (damage, &whole));
    }
}

#[test]
fn with_both_files_damaged_both_are_kept_and_play_starts_afresh() {
    let folder = folder_with_credits(70);
    for name in [MAIN, BACKUP] {
        fs::write(folder.path().join(name), name).unwrap();
    }
    let store = <Store>::open(folder.path());
    assert!(
        store.note.as_ref().unwrap().contains("fresh start") && *store.get() == Save::default()
    );
    drop(store);
    let files = contents(folder.path());
    assert_eq!(files["profile.damaged-1.json"], MAIN.as_bytes());
    assert_eq!(files["profile.backup.damaged-1.json"], BACKUP.as_bytes());
}

#[test]
fn a_run_that_neither_file_can_give_costs_only_that_run() {
    let folder = tempfile::tempdir().unwrap();
    let text = r#"{"version": 1, "credits": 70, "run": {"hp": null}}"#;
    for name in [MAIN, BACKUP] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let store = <Store>::open(folder.path());
    assert!(store.note.as_ref().unwrap().contains("but the unfinished run"));
    drop(store);
    let store = <Store>::peek(folder.path());
    assert_eq!((store.get().career.credits, &store.get().run, &store.note), (70, &None, &None));
    assert_eq!(contents(folder.path())["profile.damaged-1.json"], text.as_bytes());
}

#[test]
fn nothing_is_written_beside_a_file_from_a_newer_version() {
    for name in [MAIN, BACKUP] {
        let folder = folder_with_credits(70);
        fs::write(folder.path().join(name), r#"{"credits": {"gold": 9}, "version": 2}"#).unwrap();
        let before = contents(folder.path());
        let mut store = <Store>::open(folder.path());
        store.edit(|save| save.career.earn(1));
        assert!(store.trouble().unwrap().contains("newer game (version 2;"));
        drop(store);
        assert_eq!(contents(folder.path()), before);
    }
}

#[test]
fn a_second_copy_reads_the_profile_and_never_writes() {
    let folder = folder_with_credits(70);
    let mut first = <Store>::open(folder.path());
    let mut second = <Store>::open(folder.path());
    assert!(
        second.get().career.credits == 70 && second.trouble().unwrap().contains("another copy")
    );
    first.edit(|save| save.career.earn(1));
    drop(first);
    second.edit(|save| save.career.earn(500));
    drop(second);
    assert_eq!(<Store>::peek(folder.path()).get().career.credits, 71);
}

#[test]
fn a_typed_profile_keeps_its_unknown_keys_and_has_its_numbers_brought_into_range() {
    let folder = tempfile::tempdir().unwrap();
    let typed = "\u{feff}{\r\n\"version\": 1, \"credits\": 5, \"pets\": [\"é\"], \"owned\": \
         {\"mod-gun\": 9},\r\n\"settings\": {\"ui_scale\": 9000, \"hdr\": true}}\r\n";
    fs::write(folder.path().join(MAIN), typed).unwrap();
    <Store>::open(folder.path()).edit(|save| save.career.earn(1));
    let text = fs::read_to_string(folder.path().join(MAIN)).unwrap();
    let saved: serde_json::Value = serde_json::from_str(&text).unwrap();
    let found = ["/credits", "/pets/0", "/owned/mod-gun", "/settings/ui_scale", "/settings/hdr"];
    assert_eq!(
        found.map(|key| saved.pointer(key).unwrap().to_string()),
        ["6", "\"é\"", "9", "125", "true"]
    );
    assert_eq!(text.matches("\"version\"").count(), 1);
}

#[test]
fn a_folder_that_cannot_be_made_leaves_a_playable_store() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut store = <Store>::open(&file.path().join("data"));
    store.edit(|save| save.career.earn(3));
    assert!(store.get().career.credits == 3 && store.trouble().is_some() && !store.is_saving());
}

#[test]
fn edits_go_on_while_the_disk_hangs_and_a_failed_save_is_tried_again() {
    let (began, beginnings) = channel();
    let (answer, answers) = channel::<io::Result<()>>();
    let mut store = <Store>::default();
    store.write_with(move |save| {
        began.send(save.career.credits).ok();
        answers.recv().unwrap()
    });
    store.edit(|save| save.career.earn(1));
    assert_eq!(beginnings.recv(), Ok(1));
    for _ in 0..99 {
        store.edit(|save| save.career.earn(1));
    }
    answer.send(Ok(())).unwrap();
    assert_eq!(beginnings.recv(), Ok(100));

    answer.send(Err(io::ErrorKind::StorageFull.into())).unwrap();
    assert_eq!(beginnings.recv(), Ok(100));
    assert!(store.trouble().is_some() && store.is_saving());
    answer.send(Ok(())).unwrap();
    wait_until(|| !store.is_saving());
    assert_eq!(store.trouble(), None);
}

/// Every write to /dev/full fails as it would on a full disk.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_both_files_as_they_were() {
    let folder = folder_with_credits(70);
    let before = contents(folder.path());
    let opened = files::open::<Save>(folder.path());
    let files = opened.files.unwrap();
    let mut save = opened.document;
    save.career.credits -= 60;
    std::os::unix::fs::symlink("/dev/full", folder.path().join(DRAFT)).unwrap();
    assert_eq!(files.write(&save).unwrap_err().kind(), io::ErrorKind::StorageFull);
    assert_eq!(contents(folder.path()), before);
    files.write(&save).unwrap();
    assert_eq!(<Store>::peek(folder.path()).get().career.credits, 10);
}

/// One edit of an endless career. The count of runs says how many have been made.
fn live_on(content: &Content, career: &mut Career) {
    let turn = career.records.runs as usize;
    career.records.runs += 1;
    let Content { shop, tree, .. } = content;
    let command = match turn % 4 {
        0 => return career.earn(150),
        1 => Command::Buy(shop.wares[turn / 4 % shop.wares.len()].key.clone()),
        2 if turn % 400 == 2 => Command::ResetTree {},
        _ => Command::Unlock(tree.nodes[turn / 4 % tree.nodes.len()].id.clone()),
    };
    apply(shop, tree, career, &command).ok();
}

/// Earns, buys and unlocks until it is killed, and prints each turn that the store says is on the
/// disk.
#[test]
#[ignore = "the process that the next test kills"]
fn victim() {
    let folder = std::env::var_os(VICTIM_FOLDER).expect("the next test names a folder");
    let content = Content::load(packs(&[]).unwrap().into()).unwrap();
    let mut store = <Store>::open(Path::new(&folder));
    assert_eq!((&store.note, store.trouble()), (&None, None));
    loop {
        println!("\nsaved {}", store.get().career.records.runs);
        store.edit(|save| live_on(&content, &mut save.career));
        wait_until(|| !store.is_saving());
    }
}

#[test]
fn two_hundred_kills_during_saves_and_purchases_lose_and_duplicate_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let content = Content::load(packs(&[]).unwrap().into()).unwrap();
    let mut expected = Career::default();
    let mut chance = 1_u64;
    let mut caught_writing = 0;
    for _ in 0..200 {
        let mut command = process::Command::new(std::env::current_exe().unwrap());
        command.args(["--ignored", "--exact", "save::tests::victim", "--nocapture"]);
        let mut victim =
            command.env(VICTIM_FOLDER, folder.path()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(victim.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut saves = lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<u64>().ok());
        let first = saves.nth(1).expect("the victim could not open the profile");
        chance = chance.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        std::thread::sleep(Duration::from_micros((chance >> 33) % 8000));
        victim.kill().unwrap();
        victim.wait().unwrap();

        let promised = saves.last().unwrap_or(first);
        let store = <Store>::peek(folder.path());
        let found = &store.get().career;
        assert_eq!(store.note, None);
        assert!(found.records.runs >= promised, "turn {promised} was lost");
        for _ in expected.records.runs..found.records.runs {
            live_on(&content, &mut expected);
        }
        assert_eq!(*found, expected);
        let spent: u32 = found.owned.values().chain(found.nodes.values()).sum();
        assert_eq!(found.credits + u64::from(spent), found.records.credits_earned);
        caught_writing += u32::from(folder.path().join(DRAFT).exists());
    }
    println!("{caught_writing} kills fell inside a write, over {} turns", expected.records.runs);
    assert!(caught_writing > 0 && !expected.owned.is_empty());
}
