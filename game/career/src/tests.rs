//! What must hold whatever a player does, and whatever a pack holds.

use circuitmind_sim::{Perk, Rules};

use crate::*;

fn texts(folder: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let files = circuitmind_assets::FILES.iter();
    let files = files.filter(move |(path, _)| path.starts_with(folder) && path.ends_with(".toml"));
    files.map(|(path, bytes)| (*path, str::from_utf8(bytes).unwrap()))
}

pub fn rules_with(mod_file: &'static str) -> Rules {
    Rules::load(texts("data/").chain([("mod/data/extra.toml", mod_file)])).unwrap()
}

pub fn shop_and_tree() -> (Shop, Tree) {
    shop_and_tree_of(&rules_with(""))
}

pub fn shop_and_tree_of(rules: &Rules) -> (Shop, Tree) {
    let mut prices = Prices::default();
    for (_, text) in texts("shop/") {
        prices.add(ferrite_strict_toml::from_str(text).unwrap());
    }
    let skin = |name: &str| Skin {
        id: name.into(),
        path: name.into(),
        name: name.into(),
        weapon: "pulse-pistol".into(),
    };
    let placing = |perk: &Perk| perk.look.clone().try_into().unwrap();
    let tree = Tree::new(rules, rules.perks().map(|perk| (perk, placing(perk))).collect());
    (Shop::new(rules, &prices, &["Hazard", "Glacier", "Free"].map(skin)), tree.unwrap())
}

#[test]
fn no_run_of_commands_makes_or_loses_a_credit_or_strands_a_node_or_holds_two_rivals() {
    let (shop, tree) = shop_and_tree();
    let mut dice = 1_u64;
    let mut roll = |sides: usize| {
        dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (dice >> 33) as usize % sides
    };
    let mut most_nodes = 0;
    let mut most_rivals = 0;
    for _ in 0..5 {
        let mut career = Career::default();
        for _ in 0..4000 {
            let ware = shop.wares[roll(shop.wares.len())].key.clone();
            let node = tree.nodes[roll(tree.nodes.len())].id.clone();
            career.earn(roll(150) as u64);
            let command = match roll(200) {
                0 => Command::ResetTree {},
                1..10 => Command::Refund(node),
                10..20 => Command::Buy(ware),
                20..40 => Command::Equip(ware),
                40..60 => Command::PutAway(ware),
                60..80 => Command::Hold(node),
                _ => Command::Unlock(node),
            };
            let before = career.clone();
            if apply(&shop, &tree, &mut career, &command).is_err() {
                assert_eq!(career, before, "{command:?}");
            }
            let spent: u32 = career.owned.values().chain(career.nodes.values()).sum();
            assert_eq!(career.credits + u64::from(spent), career.records.credits_earned);
            for key in career.skins.values().chain(career.loadout.values()) {
                assert!(career.owned.contains_key(key) || shop.ware(key).unwrap().price == 0);
            }
            for index in career.nodes.keys().map(|id| tree.index_of(id).unwrap()) {
                assert!(tree.links.iter().any(|&it| it.to == index && tree.is_fed(it, &career)));
            }
            let perks = start(&shop, &tree, &career).perks;
            for node in tree.nodes.iter().filter(|node| node.is_unlocked(&career)) {
                let is_alike =
                    |it: &&Node| it.id == node.id || it.keystone && it.group == node.group;
                let alike: Vec<_> = tree.nodes.iter().filter(is_alike).collect();
                assert_eq!(alike.iter().filter(|it| perks.contains(&it.id)).count(), 1);
                most_rivals =
                    most_rivals.max(alike.iter().filter(|it| it.is_unlocked(&career)).count());
            }
            most_nodes = most_nodes.max(career.nodes.len());
        }
    }
    assert!(most_nodes > 15 && most_rivals > 1, "{most_nodes}, {most_rivals}");
}

#[test]
fn a_pack_is_refused_if_it_has_code_or_an_odd_path_or_another_hash() {
    let decode = |path: &str| {
        let blob = pack::encode(&[(path.to_owned(), vec![0, 255])].into());
        assert!(pack::decode(&blob, &pack::hash(b"another")).is_err());
        pack::decode(&blob, &pack::hash(&blob))
    };
    for path in ["skins/été/Moss.skin.toml", "GUN.GLB", "moss.png.asset"] {
        assert_eq!(decode(path).unwrap()[path], [0, 255]);
    }
    let code = ["shaders/a.wgsl", "ui/shop.js", "ui/shop.html", "data/a.toml", "a.png.js", "a.svg"];
    for path in code.into_iter().chain(["../a.png", "/a.png", "a/../b.png", "a\\b.png", ""]) {
        assert!(decode(path).unwrap_err().starts_with(path), "{path}");
    }
}
