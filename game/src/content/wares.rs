//! What the packs have for the shop and the tree.

use anyhow::{Result, anyhow, ensure};
use circuitmind_career::protocol::Catalogue;
use circuitmind_career::{PriceList, Prices, Shop, Skin, Tree};
use circuitmind_sim::{Id, Perk, Rules};
use ferrite::asset::Assets;
use serde::Deserialize;

use crate::glyph::Glyph;
use crate::rule_files::read_look;
use crate::typed_file::{self, read};

pub struct Wares {
    prices: Prices,
    skins: Vec<Skin>,
}

impl Wares {
    /// `model_of` gives the model of a weapon.
    /// Loading every skin here is what lets the locker switch among them with no wait.
    pub fn load<'a>(
        assets: &Assets,
        rules: &Rules,
        model_of: impl Fn(&Id) -> &'a str,
    ) -> Result<Self> {
        let prices = load_prices(assets, rules)?;
        let mut skins = Vec::new();
        for weapon in Shop::weapons(rules) {
            skins.extend(assets.skins(model_of(weapon)).into_iter().map(|path| Skin {
                id: assets.id(&path).map_or(path.clone(), |id| id.to_string()).into(),
                name: assets.skin(&path).name.clone(),
                path: path.into(),
                weapon: weapon.clone(),
            }));
        }
        Ok(Self { prices, skins })
    }

    pub fn own_shop(&self, rules: &Rules) -> Shop {
        Shop::new(rules, &self.prices, &self.skins)
    }

    /// A mod that has the same skin as a published pack gives way to it.
    pub fn servers_shop(&self, rules: &Rules, catalogue: &Catalogue, published: Vec<Skin>) -> Shop {
        let is_published =
            |own: &&Skin| published.iter().any(|it| it.id == own.id || it.path == own.path);
        let own = self.skins.iter().filter(|own| !is_published(own));
        let skins: Vec<_> = own.chain(&published).cloned().collect();
        let prices = catalogue.wares.iter().map(|offer| (&offer.id, offer.price)).collect();
        let mut stickers = self.prices.stickers.clone();
        stickers.retain(|id, _| catalogue.stickers.contains(id));
        Shop::offered(rules, &prices, catalogue.earnings, &skins, stickers)
    }
}

pub fn load_prices(assets: &Assets, rules: &Rules) -> Result<Prices> {
    let mut prices = Prices::default();
    for path in typed_file::list(assets, "shop") {
        let list: PriceList = read(assets, &path)?;
        list.check_gear(rules).map_err(|cause| anyhow!("{path}: {cause}"))?;
        check_stickers(assets, &list).map_err(|cause| anyhow!("{path}: {cause}"))?;
        prices.add(list);
    }
    Ok(prices)
}

fn check_stickers(assets: &Assets, list: &PriceList) -> Result<()> {
    for (id, sticker) in &list.stickers {
        for image in std::iter::once(&sticker.image).chain(&sticker.normal_map) {
            let is_inside = !assets.leads_out(image) && assets.bytes(image).is_ok();
            ensure!(is_inside, "the sticker `{id}` names {image}, which is not in the mod");
        }
    }
    Ok(())
}

pub fn load_tree(assets: &Assets, rules: &Rules) -> Result<Tree> {
    /// The career's rules take any name for a glyph, and the game can draw only its own.
    #[derive(Deserialize)]
    struct Emblem {
        #[serde(rename = "glyph")]
        _glyph: Glyph,
    }
    let place = |perk: &Perk| -> Result<_> {
        let placing = read_look(assets, &["perk"], &perk.id, &perk.look)?;
        read_look::<Emblem>(assets, &["perk"], &perk.id, &perk.look)?;
        Ok(placing)
    };
    let placed = rules.perks().map(|perk| Ok((perk, place(perk)?))).collect::<Result<_>>()?;
    Tree::new(rules, placed).map_err(anyhow::Error::msg)
}
