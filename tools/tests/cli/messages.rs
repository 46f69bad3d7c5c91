//! What is printed, and what happens when nobody reads it.

use crate::sandbox;

#[test]
fn a_ferrite_root_that_is_no_checkout_is_an_error() {
    let sandbox = sandbox();
    for line in ["render mod/scene.toml --size 8 --out out.png", "assets list --project mod"] {
        for root in ["no-such-folder", "private"] {
            let said = sandbox::outcome(1, sandbox.command(line).env("FERRITE_ROOT", root)).said;
            assert!(said.starts_with(&format!("error: {root}: FERRITE_ROOT")), "{said}");
        }
        sandbox::outcome(0, sandbox.command(line).env("FERRITE_ROOT", ""));
    }
}

#[test]
fn a_flag_that_does_nothing_gets_a_warning() {
    let sandbox = sandbox();
    let render = "render mod/scene.toml --size 8 --out out.png";
    let thumb = "thumb mod/gun.gltf --size 8 --out out.png";
    for (line, flag) in [
        (format!("{render} --show normal --post builtin:glitch"), "--post"),
        (format!("{render} --set show=depth --post builtin:glitch"), "--post"),
        (format!("{render} --base mod"), "--base"),
        (format!("{thumb} --frames 4"), "--frames"),
        (format!("{thumb} --time 1"), "--time"),
        (format!("{thumb} --ortho --fov 20"), "--fov"),
        ("assets import --into models --project mod".to_owned(), "--into"),
    ] {
        let said = sandbox.run(0, &line).said;
        assert!(said.contains(&format!("{flag} has no effect")), "{line}: {said}");
    }
    assert_eq!(sandbox.run(0, &format!("{render} --post builtin:glitch")).said, "");
}

#[test]
fn a_reader_that_has_gone_changes_no_exit_status() {
    let sandbox = sandbox();
    sandbox.write("mod/odd.material.toml", "rughness = 1");
    for (status, line) in [
        (0, "profile mod/scene.toml --size 8 --frames 1 --save run.json --base mod"),
        (0, "profile --compare run.json run.json"),
        (0, "assets import --project mod"),
        (0, "thumb --project mod --size 8"),
        (1, "thumb missing.glb lost.glb --out icons"),
        (2, "thumb"),
    ] {
        assert_eq!(sandbox.run_unheard(line), Some(status), "{line}");
    }
}

#[test]
fn the_corpus_tests_never_pass_without_a_corpus() {
    let mut tests = std::process::Command::new(std::env::current_exe().unwrap());
    tests.arg("corpus::").env_remove("FERRITE_CORPUS");
    assert!(sandbox::outcome(0, &mut tests).printed.contains("0 passed; 0 failed; 2 ignored"));
    assert!(sandbox::outcome(101, tests.arg("--ignored")).printed.contains("0 passed; 2 failed"));
}

#[cfg(unix)]
#[test]
fn a_name_cannot_start_a_line_or_drive_the_terminal() {
    let sandbox = sandbox();
    let name = "a\nb\u{1b}[2J\u{9b}";
    sandbox.write(&format!("mod/{name}.gltf"), sandbox.text("mod/gun.gltf"));
    sandbox.write(&format!("mod/{name}.toml"), sandbox.text("mod/scene.toml"));
    sandbox.write(&format!("bad/{name}.glb"), "");
    for (status, line) in [
        (0, "assets import --project mod".to_owned()),
        (0, "assets list --project mod".to_owned()),
        (0, "thumb --project mod --size 8".to_owned()),
        (0, format!("profile mod/{name}.toml --size 8 --frames 1")),
        (1, "assets check --project bad".to_owned()),
        (1, "thumb bad --out icons".to_owned()),
    ] {
        let outcome = sandbox.run(status, &line);
        let text = outcome.printed + &outcome.said;
        assert!(
            text.contains(r"a\nb\u{1b}[2J\u{9b}") && !text.contains(['\u{1b}', '\u{9b}']),
            "{line}: {text}"
        );
    }
}
