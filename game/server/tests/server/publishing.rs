//! `circuitmind-server publish`.

use circuitmind_career::pack;
use serde_json::json;

use crate::site::{Site, write};

on_both_databases!(a_running_server_offers_a_published_skin_and_serves_its_pack_by_hash);

const SKIN: (&str, &str) = (
    "skins/moss.skin.toml",
    "name = 'Moss'\nmodel = 'models/weapons/pulse-pistol.glb'\n\
     [materials.shell]\nparent = 'moss.material.toml'\n",
);
const MATERIAL: (&str, &str) = ("moss.material.toml", "albedo = '#447733'\n");
const PRICES: (&str, &str) = ("shop/moss.toml", "version = 1\n[skins]\nMoss = 25\n");
const WITHOUT_ITS_BUFFER: &str =
    r#"{"asset": {"version": "2.0"}, "buffers": [{"uri": "gone.bin", "byteLength": 4}]}"#;

fn a_running_server_offers_a_published_skin_and_serves_its_pack_by_hash(site: Site) {
    let server = site.serve(&[]);
    let player = server.stranger.sign_up_with_credits("Ada");
    let report = site.publish("moss", &[SKIN, MATERIAL, PRICES, ("notes.txt", "Ours")]).unwrap();
    assert!(report.starts_with("Moss, for pulse-pistol: 25 credits"), "{report}");
    assert_eq!(site.publish("moss", &[]).unwrap(), "The shop has all of this already.\n");

    let packs = &server.stranger.get("/v1/catalogue")["packs"];
    let hash = packs[0]["hash"].as_str().unwrap();
    let blob = server.stranger.send(&format!("GET /v1/packs/{hash}"), "").text;
    assert_eq!(blake3::hash(blob.as_bytes()).to_string(), hash);
    let files = pack::Files::from([SKIN, MATERIAL].map(|(path, text)| (path.into(), text.into())));
    assert_eq!(pack::decode(blob.as_bytes(), hash), Ok(files));
    let skin = &player.skins_at(25)[0];
    assert_eq!(player.command(json!({ "buy": skin })).json(200)["credits"], 125);

    // A new look and a new price, and whoever bought it still has it.
    site.publish(
        "moss",
        &[(MATERIAL.0, "albedo = '#558844'"), (PRICES.0, &PRICES.1.replace("25", "35"))],
    )
    .unwrap();
    let packs = &server.stranger.get("/v1/catalogue")["packs"];
    assert!(packs[0]["hash"] != hash && packs[1].is_null());
    assert_eq!(player.skins_at(35), [skin.as_str()]);
    assert_eq!(player.command(json!({ "equip": skin })).json(200)["credits"], 125);
}

#[test]
fn a_pack_with_code_or_a_mistake_is_refused_whole() {
    let site = Site::sqlite();
    let cases = [
        ("shaders/glow.wgsl", "", "never holds shaders"),
        ("ui/Shop.JS", "", "never holds shaders"),
        ("data/tuning.toml", "", "cannot change the rules"),
        ("models/weapons/pulse-pistol.glb", "not a model", "glTF"),
        ("models/weapons/pulse-pistol.glb", WITHOUT_ITS_BUFFER, "gone.bin"),
        (SKIN.0, &format!("{}albedo_map = 'gone.png'", SKIN.1), "gone.png"),
        (MATERIAL.0, "roughness = 5", "roughness"),
        (MATERIAL.0, "version = 2", "newer"),
        (PRICES.0, "version = 1\n[gear]\nspud-gun = 5", "no weapon or chip `spud-gun`"),
        (SKIN.0, "name = 'Moss'\nmodel = '../../outside.glb'", "outside.glb"),
        (PRICES.0, "version = 1\n[skins]\nMos = 25", "no skin is called \"Mos\""),
        (PRICES.0, "version = 1\n[skins]\nMoss = -25", "shop/moss.toml:3"),
        ("skins/pulse-pistol/hazard.skin.toml", SKIN.1, "the game has a skin at this path"),
    ];
    for (number, (path, text, reason)) in cases.into_iter().enumerate() {
        let files = [SKIN, MATERIAL, PRICES, (path, text)];
        let error = site.publish(&format!("pack {number}"), &files).unwrap_err();
        assert!(error.contains(path) && error.contains(reason), "{error}");
    }
    write(&site.path("secret.bin"), "not to be published");
    write(&site.path("linked/notes.txt"), "");
    std::os::unix::fs::symlink("../secret.bin", site.path("linked/gun.bin")).unwrap();
    let error = site.publish("linked", &[SKIN, MATERIAL, PRICES]).unwrap_err();
    assert!(error.contains("gun.bin: it is a link that leads out of the pack"), "{error}");
    assert_eq!(site.serve(&[]).stranger.get("/v1/catalogue")["packs"], json!([]));
}
