//! The rules, the tree, the skins and the prices that are built into the server.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use circuitmind_career::pack::Files;
use circuitmind_career::{Prices, Skin, Tree};
use circuitmind_sim::{Perk, Rules};

use super::library::{Library, SKIN_ENDING, parse};

pub struct GameData {
    pub rules: Arc<Rules>,
    pub tree: Tree,
    pub(super) prices: Prices,
    pub(super) skins: Vec<Skin>,
}

impl GameData {
    pub fn load() -> Result<Self> {
        let data =
            built_in("data/", ".toml").map(|(path, bytes)| Ok((path, str::from_utf8(bytes)?)));
        let rules = Rules::load(data.collect::<Result<Vec<_>>>()?)?;

        let place = |perk: &Perk| perk.look.clone().try_into();
        let placed = rules.perks().map(|perk| Ok((perk, place(perk)?))).collect::<Result<_>>()?;
        let tree = Tree::new(&rules, placed).map_err(anyhow::Error::msg)?;

        let mut prices = Prices::default();
        for (path, bytes) in built_in("shop/", ".toml") {
            prices.add(parse(path, bytes)?, &rules).map_err(|cause| anyhow!("{path}: {cause}"))?;
        }

        let no_pack = Files::new();
        let library = Library::new(&no_pack)?;
        let mut skins = Vec::new();
        for (path, _) in built_in("", SKIN_ENDING) {
            skins.extend(library.skins(path, &rules)?);
        }
        Ok(Self { rules: Arc::new(rules), tree, prices, skins })
    }
}

fn built_in(start: &str, end: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let files = circuitmind_assets::FILES.iter().copied();
    files.filter(move |(path, _)| path.starts_with(start) && path.ends_with(end))
}
