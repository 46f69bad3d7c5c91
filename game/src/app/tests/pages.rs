//! Mods that restyle or replace a screen.

use ferrite::asset::write_atomically;

use super::*;
use crate::ui::{Request, Tab};

const SHOP: MenuName = MenuName::Workshop(Tab::Shop);

fn with_files(screen: MenuName, files: &[(&str, &str)]) -> (Player, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        write_atomically(folder.path().join(path), text).unwrap();
    }
    (Player::rich(100, screen, &[folder.path().to_owned()]), folder)
}

#[test]
fn a_style_sheet_adds_to_the_games_and_a_script_or_a_page_replaces_it() {
    let (mut player, _folder) = with_files(SHOP, &[("ui/shop.css", "#featured { display: none }")]);
    assert!(!player.words().contains("FEATURED") && player.words().contains("BUY FOR 60"));

    let script = "document.querySelector('#tally').textContent = engine.data.wares[0].name";
    let (mut player, _folder) = with_files(SHOP, &[("ui/shop.js", script)]);
    player.assert_page_reads("PULSE PISTOL");
    assert!(!player.words().contains("BUY FOR"));

    let page = r#"<button data-for="it in wares" data-if="it.price"
        onclick="engine.call('use', it.id)">{{ it.name }} {{ it.base }}</button>"#;
    let (mut player, _folder) = with_files(SHOP, &[("ui/shop.html", page)]);
    for name in ["Afterglow pulse", "Glacier pulse"] {
        player.click(name);
    }
    assert_eq!((player.career().credits, player.career().owned.len()), (10, 1));
    player.keys(&[Key::Escape]);
    assert_eq!(player.game.screen.name(), "title");
}

#[test]
fn a_mods_script_that_is_stopped_gives_way_to_the_games_own_page_until_it_is_mended() {
    for (script, message) in [
        ("\n(() => { for (;;); })()", "shop.js: line 2: the script was stopped: it ran for more"),
        ("const all = []; setInterval(() => all.push(new Uint8Array(3e7)))", "than 64 MiB"),
        ("\n\nthis is no script", "shop.js: line 3: SyntaxError"),
    ] {
        let (mut player, folder) = with_files(SHOP, &[("ui/shop.js", script)]);
        let complaints = player.game.notices.complaints();
        assert!(complaints.len() == 1 && complaints[0].contains(message), "{complaints:?}");
        player.keys(&[Key::Enter, Key::Enter]);
        assert_eq!(player.career().credits, 40);

        write_atomically(folder.path().join("ui/shop.js"), "document.body.append('Mended')")
            .unwrap();
        player.game.try_stopped_pages_again();
        player.assert_page_reads("Mended");
    }
}

#[test]
fn a_page_is_refused_what_the_rules_do_not_allow() {
    for call in [
        "'abandon'",
        "'restart'",
        "'use', 'nothing'",
        "'unlock', 7",
        "'set', 'credits', 9",
        "'rebind', 99, 0",
        "'sound', 'boss-music'",
        "'open', 'inventory'",
        "'earn', 1000",
    ] {
        let page = format!("<script>engine.call({call})</script>");
        let (player, _folder) = with_files(MenuName::Title, &[("ui/title.html", &page)]);
        let complaints = player.game.notices.complaints();
        assert!(complaints.len() == 1 && complaints[0].contains("engine.call("), "{call}");
        assert_eq!((player.game.screen.name(), player.career().credits), ("title", 100));
    }
}

#[test]
fn a_theme_may_name_only_what_it_changes_and_pages_see_it() {
    let page = "<p id=it></p><script>const style = getComputedStyle(document.body);
        const values = ['accent', 'on-accent', 'type-body'].map((it) => style['--' + it]);
        document.getElementById('it').textContent = values.join(' ')</script>";
    let theme = "[colors]\naccent = '#ff00aa'\n[type]\nbody = 15";
    let files = [("ui/title.html", page), ("ui/theme.toml", theme)];
    let (mut player, folder) = with_files(MenuName::Title, &files);
    assert_eq!(player.words(), "#ff00aaff #04141cff 15px");

    write_atomically(folder.path().join("ui/theme.toml"), "[colors]\n\nacent = '#ff00aa'").unwrap();
    let error = Content::load(Arc::new(packs(&[folder.path().to_owned()]).unwrap())).err().unwrap();
    assert!(error.to_string().starts_with("ui/theme.toml:3: unknown field `acent`"), "{error}");
}

#[test]
fn the_example_mod_restyles_the_shop_and_replaces_the_pause_menu() {
    let example = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/example-mod");
    let mut player = Player::rich(0, SHOP, &[example]);
    player.assert_page_reads("FRESH FROM THE REEF");
    player.game.carry_out(Request::Pause).unwrap();
    player.settle();
    player.assert_page_reads("Taking a breather");
    player.pad(&[Pad::South]);
    assert_eq!(player.game.screen.name(), "combat");
    assert_eq!(player.game.notices.complaints(), [""; 0]);
}
