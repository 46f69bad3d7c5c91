//! `circuitmind-server publish`.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use circuitmind_career::protocol::{Offer, PackListing};
use circuitmind_career::{Shop, Skin, pack};
use circuitmind_sim::Rules;
use ferrite::asset::{Assets, Kind, Pack};

use super::folder::PackFolder;
use super::game_data::{GameData, games_own_pack, made_for_weapons, price_list, skin};
use super::stock::{Publication, Stock};
use crate::clock;
use crate::database::Database;

pub struct Published {
    pub warnings: Vec<String>,
    /// A line for each thing that the shop now has otherwise.
    pub changes: Vec<String>,
}

/// Adds all of the folder, or none of it.
pub async fn publish(database: &Database, folder: &Path) -> Result<Published> {
    let game = GameData::load()?;
    let before = Stock::read(database, &game).await?;
    let Prepared { publication, blob, published } =
        prepare(folder, &game, &before).with_context(|| folder.display().to_string())?;
    if published.changes.is_empty() {
        return Ok(published);
    }
    let mut transaction = database.writers.begin().await?;
    let sql = "INSERT INTO publications (number, made_at, publication) VALUES ($1, $2, $3) \
        ON CONFLICT DO NOTHING";
    let added = sqlx::query(sql)
        .bind(before.publications.len() as i64 + 1)
        .bind(clock::now())
        .bind(serde_json::to_string(&publication)?)
        .execute(&mut *transaction)
        .await?;
    ensure!(added.rows_affected() == 1, "another pack was published meanwhile; try again");
    let sql = "INSERT INTO packs (hash, content) VALUES ($1, $2) ON CONFLICT DO NOTHING";
    sqlx::query(sql).bind(&publication.pack.hash).bind(blob).execute(&mut *transaction).await?;
    transaction.commit().await?;
    Ok(published)
}

struct Prepared {
    publication: Publication,
    blob: Vec<u8>,
    published: Published,
}

fn prepare(root: &Path, game: &GameData, before: &Stock) -> Result<Prepared> {
    let PackFolder { files, price_lists, mut warnings } = PackFolder::read(root)?;
    let name = root.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let blob = pack::encode(&files);
    let skins = load_skins(&name, files, &game.rules, &mut warnings)?;
    for (number, skin) in skins.iter().enumerate() {
        check_identity(skin, &skins[..number], game, before).context(skin.path.clone())?;
    }
    ensure!(
        !skins.is_empty() || !price_lists.is_empty(),
        "it has no NAME.skin.toml, and no price list in its `shop` folder"
    );

    let pack = PackListing { hash: pack::hash(&blob), name, skins };
    let publication = Publication { pack, price_lists };
    let all = before.publications.iter().chain([&publication]);
    let after = Stock::new(game, all.cloned().collect())?;
    check_priced_names(&publication, &after, &game.rules)?;
    for skin in &publication.pack.skins {
        if after.shop.ware(&skin.id).is_some_and(|ware| ware.price == 0) {
            warnings.push(format!("no list gives {:?} a price, so it is free", skin.name));
        }
    }
    let changes = changes(&publication.pack, before, &after);
    Ok(Prepared { publication, blob, published: Published { warnings, changes } })
}

/// In full, as the game will, so that nothing is sold that it cannot show.
/// One with a model of its own is for the weapon that its folder is named after.
fn load_skins(
    name: &str,
    files: pack::Files,
    rules: &Rules,
    warnings: &mut Vec<String>,
) -> Result<Vec<Skin>> {
    let is_a_skin = |path: &&String| Kind::of(path) == Some(Kind::Skin);
    let paths: Vec<_> = files.keys().filter(is_a_skin).cloned().collect();
    let assets = Assets::new([games_own_pack(), Pack::in_memory(name, files)]);
    let by_model: HashMap<_, _> = made_for_weapons(&assets, rules).collect();
    let mut remarks = BTreeSet::new();
    let mut skins = Vec::new();
    for path in &paths {
        let (error, its_remarks) = assets.examine(path, Kind::Skin);
        let lacking = its_remarks.iter().find(|remark| remark.is_missing_texture());
        error.or(lacking.cloned()).map_or(Ok(()), Err)?;
        remarks.extend(its_remarks);
        let folder = path.rsplit('/').nth(1);
        let by_folder = Shop::weapons(rules).find(|weapon| Some(weapon.as_str()) == folder);
        let Some(weapon) = by_model.get(path).copied().or(by_folder) else {
            bail!(
                "{path}: no weapon has its model; for a model of its own, put it in a folder \
                 named after the weapon, such as skins/pulse-pistol"
            );
        };
        skins.push(skin(&assets, path, weapon));
    }
    warnings.extend(remarks.iter().map(ToString::to_string));
    Ok(skins)
}

/// Whoever has bought a skin must go on having that skin.
fn check_identity(skin: &Skin, siblings: &[Skin], game: &GameData, before: &Stock) -> Result<()> {
    if let Some(other) = game.skins.iter().chain(siblings).find(|other| other.id == skin.id) {
        bail!("{} has its id; if this is a copy, delete its .asset file", other.path);
    }
    ensure!(
        game.skins.iter().all(|other| other.path != skin.path),
        "the game has a skin at this path; give yours another name"
    );
    for old in before.catalogue.packs.iter().flat_map(|pack| &pack.skins) {
        let had_an_id = old.id != old.path;
        ensure!(
            old.path != skin.path || old.id == skin.id || !had_an_id,
            "the skin that is published at this path has the id {}; keep that .asset file to \
             replace it, or choose another name",
            old.id
        );
        ensure!(
            old.id != skin.id || old.path == skin.path || old.name == skin.name,
            "the published {} has its id; if this is a copy, delete its .asset file",
            old.path
        );
    }
    Ok(())
}

/// A misspelt name would give the skin away.
fn check_priced_names(publication: &Publication, stock: &Stock, rules: &Rules) -> Result<()> {
    let skins = || stock.shop.wares.iter().filter(|ware| ware.skin().is_some());
    for (path, text) in &publication.price_lists {
        let list = price_list(path, text)?;
        list.check_gear(rules).map_err(anyhow::Error::msg).context(path.clone())?;
        for name in list.skins.keys() {
            ensure!(skins().any(|skin| skin.name == *name), "{path}: no skin is called {name:?}");
        }
    }
    Ok(())
}

fn changes(pack: &PackListing, before: &Stock, after: &Stock) -> Vec<String> {
    let is_on_offer = |old: &PackListing| old.hash == pack.hash && old.skins == pack.skins;
    let is_new = !pack.skins.is_empty() && !before.catalogue.packs.iter().any(is_on_offer);
    let has_changed = |offer: &&Offer| {
        !before.catalogue.wares.contains(offer)
            || is_new && pack.skins.iter().any(|skin| skin.id == offer.id)
    };
    let line = |Offer { id, price, name, weapon, .. }: &Offer| {
        let weapon = weapon.as_ref().map_or(String::new(), |weapon| format!(", for {weapon}"));
        let old = before.catalogue.wares.iter().find(|old| old.id == *id);
        let old = old.map(|old| format!(", in place of {} at {}", old.name, old.price));
        format!("{name}{weapon}: {price} credits{} ({id})", old.unwrap_or_default())
    };
    let mut lines: Vec<_> = after.catalogue.wares.iter().filter(has_changed).map(line).collect();
    if before.catalogue.earnings != after.catalogue.earnings {
        lines.push("Runs pay by its [earnings].".into());
    }
    if is_new {
        lines.push(format!("Published {} as {}", pack.name, pack.hash));
    }
    lines
}
