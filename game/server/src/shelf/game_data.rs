//! The rules, the tree, the skins and the prices that are built into the server.
//! Skins are read by the engine's own loader, so the server and the game never disagree on one.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use circuitmind_career::{PriceList, Prices, Shop, Skin, Tree};
use circuitmind_sim::{Id, Perk, Rules};
use ferrite::asset::{Assets, Pack};

pub struct GameData {
    pub rules: Arc<Rules>,
    pub tree: Tree,
    pub(super) prices: Prices,
    pub(super) skins: Vec<Skin>,
}

impl GameData {
    pub fn load() -> Result<Self> {
        let rules = Rules::load(toml_files_in("data/")?)?;

        let place = |perk: &Perk| perk.look.clone().try_into();
        let placed = rules.perks().map(|perk| Ok((perk, place(perk)?))).collect::<Result<_>>()?;
        let tree = Tree::new(&rules, placed).map_err(anyhow::Error::msg)?;

        let mut prices = Prices::default();
        for (path, text) in toml_files_in("shop/")? {
            prices.add(price_list(path, text)?);
        }

        let assets = Assets::new([games_own_pack()]);
        let skins = made_for_weapons(&assets, &rules).map(|(path, it)| skin(&assets, &path, it));
        Ok(Self { skins: skins.collect(), rules: Arc::new(rules), tree, prices })
    }
}

pub fn games_own_pack() -> Pack {
    Pack::embedded("circuitmind", circuitmind_assets::FILES)
}

fn toml_files_in(folder: &str) -> Result<Vec<(&'static str, &'static str)>> {
    let is_wanted = |path: &str| path.starts_with(folder) && path.ends_with(".toml");
    let files = circuitmind_assets::FILES.iter().filter(|(path, _)| is_wanted(path));
    files.map(|&(path, bytes)| Ok((path, str::from_utf8(bytes).context(path)?))).collect()
}

/// A mistake is reported with its file and line.
pub fn price_list(path: &str, text: &str) -> Result<PriceList> {
    ferrite_strict_toml::from_str(text).map_err(|error| {
        anyhow!("{path}:{}: {}", ferrite_strict_toml::line_of(text, &error), error.message())
    })
}

/// The path of each skin that is for a weapon's own model, with that weapon.
pub fn made_for_weapons<'a>(
    assets: &Assets,
    rules: &'a Rules,
) -> impl Iterator<Item = (String, &'a Id)> {
    Shop::weapons(rules).flat_map(|weapon| {
        let model = rules.look(weapon).and_then(|look| look.get("model")?.as_str());
        assets.skins(model.unwrap_or_default()).into_iter().map(move |path| (path, weapon))
    })
}

pub fn skin(assets: &Assets, path: &str, weapon: &Id) -> Skin {
    Skin {
        id: assets.id(path).map_or(path.into(), |id| id.to_string().into()),
        path: path.into(),
        name: assets.skin(path).name.clone(),
        weapon: weapon.clone(),
    }
}
