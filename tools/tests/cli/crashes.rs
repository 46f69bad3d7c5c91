//! Real kills in the middle of a rename, an import and a capture.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use ferrite::asset::{AssetId, Image};

use crate::assets::{assets, ids, write_gun};
use crate::{exits_with, ferrite, write};

/// Kills the command as soon as it is seen to have got that far.
/// Returns false if it finished first.
fn kill_when(command: &mut Command, has_got_there: impl Fn() -> bool) -> bool {
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() && !has_got_there() {
        std::thread::sleep(Duration::from_micros(100));
    }
    child.kill().unwrap();
    let status = child.wait().unwrap();
    assert!(
        status.success() || status.code().is_none() || cfg!(windows),
        "{command:?} failed by itself"
    );
    !status.success()
}

fn says(file: PathBuf, words: &str) -> bool {
    fs::read_to_string(file).is_ok_and(|text| text.contains(words))
}

#[track_caller]
fn assert_sound(project: &Path, count: usize) {
    exits_with(0, &mut assets(project, &["import"]));
    assert_eq!(
        exits_with(0, &mut assets(project, &["check"])).0,
        format!("assets: {count}, errors: 0, warnings: 0\n")
    );
}

#[test]
fn a_killed_rename_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path();
    write_gun(&project.join("place-0"), 0);
    let skin = |number: usize| project.join(format!("skins/{number:02}.skin.toml"));
    (0..30).for_each(|number| write(skin(number), "# Mine.\nmodel = \"place-0/gun.gltf\"\n"));
    let before = ids(project);
    let mut kills = 0;
    for round in 1..=16 {
        let old = format!("place-{}", round - 1);
        let new = format!("place-{round}");
        let gun = |place: &str| format!("{place}/gun.gltf");
        let whole_folder = round % 2 == 0;
        let (from, to) =
            if whole_folder { (old.clone(), new.clone()) } else { (gun(&old), gun(&new)) };
        kills +=
            usize::from(kill_when(&mut assets(project, &["mv", &from, &to]), || match round % 8 {
                0 | 1 => project.join(&new).exists(),
                2..6 => says(skin(round), &new),
                _ => says(project.join(gun(&new) + ".asset"), &new),
            }));
        exits_with(0, &mut assets(project, &["check"]));
        if project.join(&from).exists() {
            exits_with(0, &mut assets(project, &["mv", &from, &to]));
        }
        assert_sound(project, 32);
        let after = ids(project);
        assert_eq!(after[&gun(&new)], before["place-0/gun.gltf"]);
        assert_eq!(BTreeSet::from_iter(after.values()), before.values().collect());
        let expected = format!("# Mine.\nmodel = \"{}\"\n", gun(&new));
        assert!((0..30).all(|number| fs::read_to_string(skin(number)).unwrap() == expected));
    }
    assert!(kills >= 2, "only {kills} kills landed");
}

#[test]
fn a_killed_import_is_finished_by_running_it_again() {
    let desktop = tempfile::tempdir().unwrap();
    let kit = desktop.path().join("kit");
    (10..30).for_each(|number| write_gun(&kit.join(number.to_string()), number));
    write(kit.join("15/gun.gltf.asset"), "tags = ['keep']");
    let mut kills = 0;
    for milestone in
        ["11/paint.png", "12/gun.bin", "15/gun.gltf.asset", "22/gun.gltf", "10/paint.png.asset"]
    {
        let folder = tempfile::tempdir().unwrap();
        let mut import = assets(folder.path(), &["import", kit.to_str().unwrap()]);
        kills += usize::from(kill_when(&mut import, || {
            folder.path().join("kit").join(milestone).exists()
        }));
        let given = ids(folder.path());
        exits_with(0, &mut import);
        assert_sound(folder.path(), 40);
        for (path, id) in ids(folder.path()) {
            assert_eq!(
                fs::read(folder.path().join(&path)).unwrap(),
                fs::read(desktop.path().join(&path)).unwrap()
            );
            assert!(given.get(&path).is_none_or(|given| *given == id));
        }
        assert!(says(folder.path().join("kit/15/gun.gltf.asset"), "keep"));
    }
    assert!(kills >= 1, "no kill landed");
}

#[test]
fn a_killed_capture_leaves_whole_pictures_and_is_finished_by_the_stale_pass() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path();
    for number in 0..12 {
        write_gun(&project.join(number.to_string()), number);
        write(project.join(format!("{number}/gun.gltf.asset")), "[thumbnail]\nsize = [48, 48]");
    }
    let before = ids(project);
    let models = before.iter().filter(|(path, _)| path.ends_with(".gltf"));
    let pictures: Vec<_> =
        models.map(|(_, id)| project.join(AssetId::parse(id).unwrap().thumbnail_path())).collect();
    let mut capture = ferrite(&["thumb", "--stale", "--project", project.to_str().unwrap()]);
    let drawn = || pictures.iter().filter(|picture| picture.exists());
    assert!(kill_when(&mut capture, || drawn().count() >= 2), "the kill came too late");
    drawn().for_each(|picture| assert_eq!(Image::open(picture).unwrap().size(), [48; 2]));
    assert_eq!(ids(project), before);
    let (said, _) = exits_with(0, &mut assets(project, &["check"]));
    assert_eq!(
        said.matches("thumbnail is missing or stale").count(),
        12 - drawn().count(),
        "{said}"
    );

    exits_with(0, &mut capture);
    assert_eq!(drawn().count(), 12);
    assert_sound(project, 24);
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_batch_and_every_picture_that_it_named_is_whole() {
    use std::io::{BufRead, BufReader};
    let folder = tempfile::tempdir().unwrap();
    let models = folder.path().join("models");
    (0..200).for_each(|number| write_gun(&models.join(number.to_string()), number));
    let mut command = ferrite(&["thumb", "--size", "96", "--out"]);
    let mut batch = command
        .arg(folder.path().join("icons"))
        .arg(&models)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(batch.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first = lines.next().unwrap();
    Command::new("sh").args(["-c", &format!("kill -s INT {}", batch.id())]).status().unwrap();
    let named: Vec<_> = [first].into_iter().chain(lines).collect();
    // A shell's background jobs ignore the signal, and then the batch just ends.
    assert_eq!(batch.wait().unwrap().success(), named.len() == 200);
    for line in named {
        assert_eq!(Image::open(line.split('\t').next().unwrap()).unwrap().size(), [96; 2]);
    }
}
