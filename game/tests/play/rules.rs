//! The commands that need no GPU: `sim`, `replay`, `affixes` and `build`.

use serde_json::{Value, json};

use crate::{circuitmind, refusal, succeed};

fn json_of(args: &[&str]) -> Value {
    serde_json::from_slice(&succeed(circuitmind(args).arg("--json")).stdout).unwrap()
}

#[test]
fn build_explains_volatile_core_with_berserkers() {
    let stats = |build: &Value| {
        json!(["max_hp", "reserved_hp", "hp", "damage_multiplier"].map(|key| &build[key]))
    };
    assert_eq!(stats(&json_of(&["build"])), json!([100.0, 0.0, 100.0, 1.0]));
    let pair = json_of(&["build", "--affix", "volatile-core", "--affix", "berserkers"]);
    assert_eq!(stats(&pair), json!([100.0, 20.0, 80.0, 1.2]));
    assert!(pair["explanation"].to_string().contains(r#""source":"Berserker's","#));
    for roll in ["potent=12", "potent=12%", "potent=0.12"] {
        assert_eq!(json_of(&["build", "--affix", roll])["damage_multiplier"], 1.12);
    }
}

#[test]
fn build_refuses_what_does_not_exist() {
    assert!(
        refusal(&mut circuitmind(&["build", "--affix", "berserker"]), 1)
            .ends_with("did you mean `berserkers`?")
    );
    assert!(
        refusal(&mut circuitmind(&["build", "--affix", "incendiary=25"]), 1)
            .contains("from 10 to 20")
    );
    assert!(
        refusal(&mut circuitmind(&["build", "--affix", "incendiary=x"]), 2)
            .contains("not a number")
    );
}

#[test]
fn a_simulated_run_replays_and_an_altered_one_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let records = folder.path().join("new folder");
    let runs = json_of(&[
        "sim",
        "--seed",
        "4",
        "--runs",
        "2",
        "--style",
        "no-loot",
        "--record",
        records.to_str().unwrap(),
    ]);
    assert_eq!([&runs["runs"][0]["seed"], &runs["runs"][1]["seed"]], [4, 5]);
    let file = records.join("seed-5.json");
    let replayed = json_of(&["replay", file.to_str().unwrap()]);
    assert_eq!(replayed["verdict"], "verified");
    for key in ["outcome", "rooms", "kills", "ticks", "state_hash"] {
        assert_eq!(replayed[key], runs["runs"][1][key], "{key}");
    }
    let example =
        std::path::Path::new(&std::env::var_os("FERRITE_ROOT").unwrap()).join("docs/example-mod");
    let replayed =
        json_of(&["replay", file.to_str().unwrap(), "--mods", example.to_str().unwrap()]);
    assert_eq!(replayed["verdict"], "other-rules");
    std::fs::write(
        &file,
        std::fs::read_to_string(&file).unwrap().replace(r#""seed":5"#, r#""seed":6"#),
    )
    .unwrap();
    assert!(
        refusal(circuitmind(&["replay"]).arg(&file), 1).contains("seed-5.json: it played to state")
    );
    assert!(refusal(&mut circuitmind(&["replay", "missing.json"]), 1).contains("missing.json"));
}

#[test]
fn prove_passes_a_live_affix_and_fails_an_inert_one() {
    let proved = &json_of(&["affixes", "--prove", "berserkers"])["affixes"][0];
    // The trial keeps the player at 60% HP, and the pistol deals 9.
    assert_eq!(
        (&proved["proved"], &proved["evidence"]),
        (&json!(true), &json!("damage of a Weapon hit: 9 → 12.6"))
    );
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("data")).unwrap();
    let affix = "[[affix]]\nid = 'dud'\nname = 'Dud'\nfamily = 'potency'\nslots = ['gun']
        modifiers = [{ stat = 'damage', increase = 9, when = ['airborne', 'grounded'] }]";
    std::fs::write(folder.path().join("data/dud.toml"), affix).unwrap();
    assert!(
        refusal(circuitmind(&["affixes", "--prove", "dud", "--mods"]).arg(folder.path()), 1)
            .ends_with("not proved: dud")
    );
}

#[test]
fn two_mods_may_use_one_file_name_and_a_mistake_names_the_right_one() {
    let mods = tempfile::tempdir().unwrap();
    let save = |path: &str, id: &str, stat: &str| {
        let affix = format!(
            "\u{feff}[[affix]]\r\nid = '{id}'\r\nname = 'Café'\r\nfamily = 'potency'\r\nslots = \
             ['gun']\r\nmodifiers = [{{ stat = '{stat}', increase = 10 }}]\r\n"
        );
        ferrite::asset::write_atomically(mods.path().join(path), affix).unwrap();
    };
    let build = [
        "build",
        "--affix",
        "one",
        "--affix",
        "two",
        "--affix",
        "potent=10",
        "--mods",
        mods.path().to_str().unwrap(),
    ];
    save("mod é/data/affixes/potency.toml", "one", "damage");
    save("other/data/affixes/potency.toml", "two", "damage");
    assert_eq!(json_of(&build)["damage_multiplier"], 1.3);

    save("other/data/MORE.TOML", "three", "damge");
    let message = refusal(&mut circuitmind(&build), 1).replace('\\', "/");
    assert!(
        message.ends_with("other/data/MORE.TOML:6: unknown word `damge`; did you mean `damage`?"),
        "{message}"
    );
    save("mod é/astray.toml", "four", "damage");
    assert!(
        refusal(&mut circuitmind(&build), 1)
            .contains("astray.toml: rules are read only from a mod's `data` folder")
    );
}

#[test]
fn weapons_lists_damage_and_hit_chances() {
    let weapons = json_of(&["weapons"]);
    let pistol = weapons["weapons"]
        .as_array()
        .unwrap()
        .iter()
        .find(|weapon| weapon["id"] == "pulse-pistol")
        .unwrap();
    assert_eq!(pistol["damage_per_second"], 37.35);
    assert_eq!(
        pistol["hit_chances"][14],
        json!({ "range": 15.0, "standing": 0.0, "jumping": 1.0 })
    );
}

/// The run that `sim` prints with these flags, and its replay's start.
fn run_and_start(flags: &[&str]) -> (Value, Value) {
    let folder = tempfile::tempdir().unwrap();
    let record = ["sim", "--record", folder.path().to_str().unwrap()];
    let printed = json_of(&[&record, flags].concat());
    let replay = crate::json::read(folder.path().join("seed-1.json"));
    (printed["runs"][0].clone(), replay["start"].clone())
}

#[test]
fn sim_takes_a_tier_and_every_unlock_with_one_keystone_of_each_group() {
    let (_, start) = run_and_start(&["--unlocked", "--tier", "3", "--keystone", "missile-rack"]);
    let perks = start["perks"].as_array().unwrap();
    assert_eq!((&start["tier"], perks.len()), (&json!(3), 42 + 3));
    assert!(perks.contains(&json!("missile-rack")) && !perks.contains(&json!("flash-point")));
    assert!(start["feats"].as_array().unwrap().len() >= 45);

    let refused =
        |line: &str, status| refusal(&mut circuitmind(&Vec::from_iter(line.split(' '))), status);
    assert!(refused("sim --tier 11", 1).contains("the highest tier is 10"));
    assert!(refused("sim --unlocked --keystone spud", 1).contains("no node \"spud\""));
    let rivals = "sim --unlocked --keystone firewall --keystone wingmate";
    assert!(refused(rivals, 1).contains("`firewall` is in one group"));
    assert!(refused("sim --career --tier 1", 2).contains("cannot be used with"));
}

#[test]
fn the_exploit_changes_a_boss_fight_and_nothing_before_it() {
    let runs = |flags: &[&str]| json_of(&[&["sim", "--runs", "8"], flags].concat())["runs"].clone();
    let [fair, lazy] = [runs(&[]), runs(&["--exploit", "still"])];
    assert_ne!(fair, lazy);
    for index in 0..8 {
        let first_sector = |runs: &Value| {
            (0..7).map(|room| runs[index]["room_ids"][room].clone()).collect::<Value>()
        };
        assert_eq!(first_sector(&fair), first_sector(&lazy));
    }
}

#[test]
fn a_simulated_career_brings_what_it_has_earned_to_its_next_run() {
    let folder = tempfile::tempdir().unwrap();
    let records = folder.path().to_str().unwrap();
    let career = json_of(&["sim", "--career", "--runs", "2", "--record", records]);
    let [first, second] = [0, 1].map(|index| &career["runs"][index]);
    let start = &crate::json::read(folder.path().join("seed-2.json"))["start"];
    assert_eq!(start["feats"], first["new"]["feats"]);
    let count = |list: &Value| list.as_array().unwrap().len();
    assert_eq!(count(&start["perks"]), count(&first["new"]["nodes"]));
    assert!(count(&start["perks"]) > 0 && count(&start["feats"]) > 0);
    let ticks = first["ticks"].as_f64().unwrap() + second["ticks"].as_f64().unwrap();
    assert!((career["bot_hours"].as_f64().unwrap() - ticks / 216_000.0).abs() < 1e-9);
    assert_eq!(career["complete"], false);
}
