//! A database from each earlier schema opens whole, and one from a later schema is left alone.

use serde_json::json;
use sqlx::migrate::{Migration, MigrationType, Migrator};

use crate::client::at_once;
use crate::play::Ticket;
use crate::site::Site;

on_both_databases!(
    rows_from_the_first_schema_are_all_in_effect_after_the_upgrade,
    a_newer_schema_is_refused,
);

/// Add a line for each new one, and change none.
const RELEASED: [(&str, &str); 3] = [
    ("1-careers.sql", "e14318b7420d1fad"),
    ("2-daily.sql", "da52b993006e198c"),
    ("3-packs.sql", "0584331a3d67fa43"),
];

#[test]
fn no_released_migration_has_been_edited() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("migrations");
    for (file, hash) in RELEASED {
        let found = blake3::hash(&std::fs::read(folder.join(file)).unwrap()).to_string();
        assert_eq!(found[..16], *hash, "{file}");
    }
    assert_eq!(folder.read_dir().unwrap().count(), RELEASED.len());
}

fn rows_from_the_first_schema_are_all_in_effect_after_the_upgrade(site: Site) {
    let sql = sqlx::SqlStr::from_static(include_str!("../../migrations/1-careers.sql"));
    let first = vec![Migration::new(1, "careers".into(), MigrationType::Simple, sql, false)];
    site.with_database(async |it| Migrator::with_migrations(first).run(it).await.unwrap());
    let token = "7".repeat(64);
    let hash = blake3::hash(token.as_bytes()).to_string();
    site.execute(&include_str!("first-schema-rows.sql").replace("TOKEN_HASH", &hash));

    let servers = at_once(3, |_| site.serve(&[]));
    let player = servers[0].stranger.with_token(&token);
    let career = player.get("/v1/career");
    assert_eq!((&career["name"], &career["credits"]), (&json!("Ada"), &json!(30)));
    assert_eq!(career["loadout"], json!({ "gun": "scatter-gun" }));
    let again = player.command_with_key("gun", &json!({ "buy": "scatter-gun" }));
    assert_eq!(again.json(200), json!({ "credits": 30 }));
    let held = Ticket { id: "held".into(), seed: 5 };
    assert_eq!(player.hand_in(&held, &held.play(0).replay).json(200)["records"]["runs"], 2);
    player.send("POST /v1/daily", "").json(201);
    site.assert_balances_equal_ledgers(1);
}

fn a_newer_schema_is_refused(site: Site) {
    drop(site.serve(&[]));
    site.execute("UPDATE _sqlx_migrations SET version = 99 WHERE version = 3");
    let error = site.run(&["--listen", "0"]).unwrap_err();
    assert!(error.contains("from a newer server (schema 99;"), "{error}");
}
