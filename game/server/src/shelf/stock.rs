//! The shop that the game's data and every publication come to.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use circuitmind_career::protocol::{Catalogue, Offer, PackListing};
use circuitmind_career::{Node, Shop, Ware};
use serde::{Deserialize, Serialize};
use tokio::sync::RwLock;

use super::game_data::{GameData, price_list};
use crate::database::Database;
use crate::failure::{Answer, Failure};

/// What one `publish` added.
#[derive(Clone, Serialize, Deserialize)]
pub struct Publication {
    pub pack: PackListing,
    /// The text of each, by its path.
    pub price_lists: BTreeMap<String, String>,
}

pub struct Stock {
    pub shop: Shop,
    pub catalogue: Catalogue,
    pub(super) publications: Vec<Publication>,
}

impl Stock {
    pub async fn read(database: &Database, game: &GameData) -> Result<Self> {
        let sql = "SELECT publication FROM publications ORDER BY number";
        let rows: Vec<String> = sqlx::query_scalar(sql).fetch_all(&database.readers).await?;
        let publications = rows.iter().map(|row| serde_json::from_str(row));
        Self::new(game, publications.collect::<Result<_, _>>()?)
    }

    /// A skin takes the place of an earlier one that has its id or its path.
    pub(super) fn new(game: &GameData, publications: Vec<Publication>) -> Result<Self> {
        let mut prices = game.prices.clone();
        let mut packs: Vec<PackListing> = Vec::new();
        for Publication { pack, price_lists } in &publications {
            for (path, text) in price_lists {
                prices.add(price_list(path, text)?);
            }
            for earlier in &mut packs {
                earlier.skins.retain(|old| {
                    pack.skins.iter().all(|new| new.id != old.id && new.path != old.path)
                });
            }
            packs.push(pack.clone());
            packs.retain(|pack| !pack.skins.is_empty());
        }
        let published = packs.iter().flat_map(|pack| &pack.skins);
        let skins: Vec<_> = game.skins.iter().chain(published).cloned().collect();
        let shop = Shop::new(&game.rules, &prices, &skins);
        let catalogue = Catalogue {
            wares: shop.wares.iter().map(offer_of_ware).collect(),
            nodes: game.tree.nodes.iter().map(offer_of_node).collect(),
            earnings: shop.earnings,
            rules_hash: game.rules.hash(),
            packs,
            stickers: shop.stickers.keys().cloned().collect(),
        };
        Ok(Self { shop, catalogue, publications })
    }
}

fn offer_of_ware(ware: &Ware) -> Offer {
    Offer {
        id: ware.key.clone(),
        price: ware.price,
        name: ware.name.clone(),
        kind: ware.kind.name().into(),
        weapon: ware.skin().map(|_| ware.base.clone()),
    }
}

fn offer_of_node(node: &Node) -> Offer {
    let name = node.name.to_string();
    Offer { id: node.id.clone(), price: node.cost, name, kind: "node".into(), weapon: None }
}

/// Keeps the stock, and reads it again when something has been published.
pub struct Shelf {
    pub game: GameData,
    stock: RwLock<Arc<Stock>>,
}

impl Shelf {
    pub async fn new(database: &Database) -> Result<Self> {
        let game = GameData::load()?;
        let stock = Stock::read(database, &game).await?;
        Ok(Self { game, stock: RwLock::new(Arc::new(stock)) })
    }

    /// It asks the database each time, so that every copy of the server charges the same price.
    pub async fn stock(&self, database: &Database) -> Answer<Arc<Stock>> {
        let sql = "SELECT COUNT(*) FROM publications";
        let count: i64 = sqlx::query_scalar(sql).fetch_one(&database.readers).await?;
        let is_current = |stock: &Stock| stock.publications.len() as i64 >= count;
        let known = self.stock.read().await.clone();
        if is_current(&known) {
            return Ok(known);
        }
        let mut stock = self.stock.write().await;
        if !is_current(&stock) {
            *stock = Arc::new(Stock::read(database, &self.game).await.map_err(Failure::internal)?);
        }
        Ok(stock.clone())
    }
}
