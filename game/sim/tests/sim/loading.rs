//! Data files as modders write them.

use circuitmind_sim::*;

use crate::arena::{GAME, modded};
use crate::data;

const MOD: &str = "docs/example-mod/data";

fn load(edit: impl Fn(&str) -> String) -> Result<Rules, LoadError> {
    Rules::load(
        data::files("assets/data")
            .into_iter()
            .chain(data::files(MOD).into_iter().map(|(path, text)| (path, edit(&text)))),
    )
}

#[test]
fn the_example_mod_adds_an_affix_and_a_room() {
    let rules = load(str::to_owned).unwrap();
    assert!(rules.affix("thunderclap").unwrap().prove(&rules).proved());
    let visits = |seed| {
        let mut state = State::new(&rules, seed);
        let mut bot = Bot::new(seed);
        while state.outcome.is_none() && state.room.sector == 0 && state.room.id != "scaffold" {
            let input = bot.input(&rules, &state);
            step(&rules, &mut state, &input);
        }
        state.room.id == "scaffold"
    };
    assert!((0..5).any(visits));
}

#[test]
fn a_typo_names_the_file_the_line_and_the_nearest_word() {
    for (right, wrong, nearest) in [
        (r#"on = "land""#, r#"on = "lnad""#, "land"),
        (r#"stat = "jump-height""#, r#"stat = "jump_hieght""#, "jump-height"),
        (r#"element = "shock""#, r#"element = "Shok""#, "shock"),
        ("{ shockwave =", "{ shockwav =", "shockwave"),
        ("cooldown =", "cooldwon =", "cooldown"),
        (r#"["legs"]"#, r#"["leg"]"#, "legs"),
        ("[[affix]]", "[[afix]]", "affix"),
        (r#"["board"]"#, r#"["baord"]"#, "board"),
        (r#""turret""#, r#""turet""#, "turret"),
        ("sectors =", "sector =", "sectors"),
        (".P.", ".p.", "P"),
    ] {
        let (path, text) =
            data::files(MOD).into_iter().find(|(_, text)| text.contains(right)).unwrap();
        let line = text.lines().position(|line| line.contains(right)).unwrap() + 1;
        let message = load(|text| text.replacen(right, wrong, 1)).unwrap_err().to_string();
        assert!(message.starts_with(&format!("{path}:{line}: unknown ")), "line {line}: {message}");
        assert!(message.contains(&format!("did you mean `{nearest}`?")), "{message}");
    }
}

#[test]
fn a_rule_that_cannot_work_is_refused_at_its_line() {
    let header =
        "\n[[affix]]\nid = \"new\"\nname = \"New\"\nfamily = \"frenzy\"\nslots = [\"gun\"]\n";
    for (rule, line, cause) in [
        (r#"modifiers = [{ stat = "damage", increase = nan }]"#, 7, "numbers must lie within"),
        (r#"modifiers = [{ stat = "damage", increase = [20, 10] }]"#, 7, "the lower first"),
        (r#"modifiers = [{ stat = "damage", increase = "20%" }]"#, 7, "a number, or a range"),
        (r#"modifiers = [{ stat = "damage" }]"#, 7, "exactly one of"),
        (r#"modifiers = [{ stat = "move-speed", flat = 1 }]"#, 7, "is a multiplier"),
        (
            r#"modifiers = [{ stat = "pierce", flat = 1, when = ["target-elite"] }]"#,
            7,
            "cannot depend on the target",
        ),
        (
            r#"triggers = [{ on = "kill", effect = { summon = { minion = "centry" } } }]"#,
            7,
            "did you mean `sentry`?",
        ),
        (r#"triggers = [{ on = "interval", effect = "cleanse" }]"#, 2, "needs a `cooldown`"),
        ("", 2, "it does nothing"),
    ] {
        let error = modded(&format!("{header}{rule}")).unwrap_err();
        assert!(error.line == Some(line) && error.cause.contains(cause), "{rule}: {error}");
    }
    assert!(
        modded("format = 2")
            .unwrap_err()
            .to_string()
            .ends_with("extra.toml:1: this version of the game reads only `format = 1`")
    );
}

#[test]
fn a_room_with_a_place_out_of_reach_is_refused() {
    let room = |rows: &str| {
        modded(&format!("[[room]]\nid = \"new\"\nname = \"New\"\nmap = \"\"\"\n{rows}\"\"\""))
            .map(drop)
    };
    let ledge = |height: usize| {
        format!("........\n..==....\n{}P.R.e..D\n########\n", "........\n".repeat(height - 2))
    };
    assert_eq!(room(&ledge(3)), Ok(()));
    assert!(room(&ledge(4)).unwrap_err().cause.contains("cannot get to, or back from, column 3"));
    let pit = |width: usize| {
        format!("{0}\n{0}\nP.R{1}e.D\n###{1}###\n", ".".repeat(width + 6), ".".repeat(width))
    };
    assert_eq!(room(&pit(3)), Ok(()));
    assert!(room(&pit(7)).unwrap_err().cause.contains("cannot get to"));
    assert_eq!(room("........\n.......\nP.R.e..D\n########\n").unwrap_err().line, Some(6));
}

#[test]
fn the_hash_follows_the_rules_and_not_how_they_are_saved() {
    let hash = |edit: &dyn Fn(&str) -> String| {
        Rules::load(
            data::files("assets/data").into_iter().rev().map(|(path, text)| (path, edit(&text))),
        )
        .unwrap()
        .hash()
    };
    assert_eq!(
        hash(&|text| format!("\u{feff}# A comment\n{text}").replace('\n', "  \r\n  ")),
        GAME.hash()
    );
    assert_eq!(hash(&|text| text.replace("models/", "other/")), GAME.hash());
    assert_ne!(hash(&|text| text.replace("drift = 4.5", "drift = 4.6")), GAME.hash());
}

#[test]
fn a_later_file_overrides_an_earlier_one() {
    let affix = "[[affix]]\nid = \"terminating\"\nname = \"Ending\"
        family = \"execution\"\nslots = [\"gun\"]
        modifiers = [{ stat = \"execute\", at_least = 9 }]\n";
    let rules = modded(affix).unwrap();
    assert_eq!(
        rules.affix("terminating").unwrap().text(&rules),
        "A hit that leaves an enemy under 9% HP kills it"
    );
    assert!(modded(&affix.repeat(2)).unwrap_err().cause.contains("already has"));
}

#[test]
fn an_extreme_number_is_refused_or_played_without_a_panic() {
    let files = data::files("assets/data");
    let numbers = files.iter().enumerate().flat_map(|(file, (_, text))| {
        text.match_indices("= ")
            .map(|(at, _)| at + 2)
            .filter(|at| text.as_bytes()[*at].is_ascii_digit())
            .map(move |at| (file, at))
    });
    let tuning = |file: usize| files[file].0.ends_with("tuning.toml");
    let chosen = numbers.enumerate().filter(|(index, (file, _))| tuning(*file) || index % 40 == 0);
    for (index, (file, at)) in chosen {
        let mut files = files.clone();
        let text = &mut files[file].1;
        let length = text[at..].find(|it: char| !it.is_ascii_digit() && it != '.').unwrap();
        text.replace_range(at..at + length, ["0", "-5", "100000"][index % 3]);
        let Ok(rules) = Rules::load(files) else { continue };
        let mut state = State::new(&rules, 1);
        let mut bot = Bot::new(1);
        for _ in 0..900 {
            let input = bot.input(&rules, &state);
            step(&rules, &mut state, &input);
        }
        assert!(
            state.player.hp.is_finite() && state.player.body.position.length().is_finite(),
            "number {index}"
        );
    }
}

#[test]
fn the_manual_s_examples_load_and_work() {
    let pages = [
        include_str!("../../../../docs/game-data.md"),
        include_str!("../../../../docs/modding.md"),
        include_str!("../../../../docs/world-data.md"),
    ];
    let blocks = pages.iter().flat_map(|page| {
        page.split("```").filter_map(|block| block.strip_prefix("toml")?.trim().strip_prefix("# "))
    });
    let examples = blocks
        .filter_map(|block| block.split_once('\n'))
        .filter(|(path, _)| path.starts_with("data/"));
    let examples = examples.map(|(path, text)| (path.trim().to_owned(), text.to_owned()));
    let rules = Rules::load(data::files("assets/data").into_iter().chain(examples)).unwrap();
    assert!(
        ["smouldering", "thunderclap"].iter().all(|id| rules
            .affix(id)
            .unwrap()
            .prove(&rules)
            .proved())
    );
    assert!(rules.chip("hail-gun").unwrap().prove(&rules).proved());
    assert!(rules.room("scaffold").is_some() && rules.look("rivet-gun").is_some());
}
