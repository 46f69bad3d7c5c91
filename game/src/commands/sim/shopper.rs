//! What the bot does between runs. It takes a price for a measure of worth.

use anyhow::{Context, Result, ensure};
use circuitmind_career::{Career, Command, Kind, Node, Shop, Tree, Ware, apply, start};
use circuitmind_sim::{Id, Rules, Slot, Start};
use ferrite::asset::Assets;

use crate::content::{load_prices, load_tree};

pub struct Shopper {
    /// With no skins.
    pub shop: Shop,
    pub tree: Tree,
}

impl Shopper {
    pub fn load(assets: &Assets, rules: &Rules) -> Result<Self> {
        let shop = Shop::new(rules, &load_prices(assets, rules)?, &[]);
        Ok(Self { shop, tree: load_tree(assets, rules)? })
    }

    /// With every feat, every node in no group, and the dearest chip, weapons and keystones.
    /// `keystones` are held in place of those of their groups.
    pub fn unlocked_start(&self, keystones: &[String]) -> Result<Start> {
        let mut career = Career::default();
        career.earn(u64::MAX);
        career.feats.extend(self.shop.goals.feats.iter().map(|feat| feat.id.clone()));
        self.spend(&mut career);
        for id in keystones {
            self.give(Command::Hold(id.as_str().into()), &mut career).context("--keystone")?;
        }
        let start = start(&self.shop, &self.tree, &career);
        for id in keystones {
            let is_held = start.perks.contains(&id.as_str().into());
            ensure!(is_held, "--keystone: `{id}` is in one group with another that is named");
        }
        Ok(start)
    }

    /// Buys the cheapest thing until it can afford no more, and uses the dearest that it has.
    pub fn spend(&self, career: &mut Career) {
        while let Some(command) = self.cheapest(career) {
            if self.give(command, career).is_err() {
                break;
            }
        }
        let mut nodes: Vec<&Node> = self.tree.nodes.iter().collect();
        nodes.sort_by_key(|node| node.cost);
        let holds = nodes.into_iter().map(|node| Command::Hold(node.id.clone()));
        // Whatever it lacks is refused.
        holds.for_each(|command| _ = self.give(command, career));
    }

    fn cheapest(&self, career: &Career) -> Option<Command> {
        let nodes = self.tree.nodes.iter().enumerate();
        let open = nodes.filter(|(index, _)| self.tree.obstacle(*index, career).is_none());
        let unlocks = open.map(|(_, node)| (node.cost, Command::Unlock(node.id.clone())));
        let gear = self.shop.wares.iter().filter(|ware| !ware.is_owned(career));
        let purchases = gear.map(|ware| (ware.price, Command::Buy(ware.key.clone())));
        unlocks.chain(purchases).min_by_key(|(price, _)| *price).map(|(_, command)| command)
    }

    /// Each weapon that it owns begins a run in turn, as a player after their feats would have it.
    pub fn take_turns_with_weapons(&self, career: &mut Career) {
        for slot in [Slot::Gun, Slot::Blade] {
            let fits = |ware: &&Ware| ware.kind == Kind::Weapon(slot) && ware.is_owned(career);
            let owned: Vec<&Id> = self.shop.wares.iter().filter(fits).map(|it| &it.key).collect();
            if let Some(&key) = owned.get(career.records.runs as usize % owned.len().max(1)) {
                _ = self.give(Command::Equip(key.clone()), career);
            }
        }
    }

    pub fn choose_tier(&self, tier: u8, career: &mut Career) -> Result<()> {
        self.give(Command::Tier(tier), career)
    }

    pub fn has_everything(&self, career: &Career) -> bool {
        let goals = &self.shop.goals;
        goals.open_tier(career) == goals.top_tier
            && goals.feats.iter().all(|feat| feat.is_done(career))
            && self.tree.nodes.iter().all(|node| node.is_unlocked(career))
            && self.shop.wares.iter().all(|ware| ware.is_owned(career))
    }

    fn give(&self, command: Command, career: &mut Career) -> Result<()> {
        Ok(apply(&self.shop, &self.tree, career, &command)?)
    }
}
