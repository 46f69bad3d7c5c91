//! The career that menus are drawn with when there is no `--data-dir`.

use circuitmind_career::{Career, Command, Tally, apply};
use circuitmind_sim::{Bot, State};

use super::ScreenName;
use crate::content::Content;

/// With something bought, something unlocked, and more of whatever `screen` is about.
pub fn career(content: &Content, screen: ScreenName) -> Career {
    let Content { shop, tree, .. } = content;
    let mut career = Career::default();
    career.records.runs = 7;
    career.records.wins = 1;
    career.records.most_rooms = 21;
    career.records.kills = 410;
    career.earn(1650);
    let skins = shop.wares.iter().filter(|ware| ware.skin().is_some());
    for skin in skins.step_by(5).take(3) {
        _ = apply(shop, tree, &mut career, &Command::Buy(skin.key.clone()));
    }
    for (index, node) in tree.nodes.iter().enumerate().take(34) {
        if node.degrees.to_radians().cos() < 0.0 && index % 7 != 3 {
            _ = apply(shop, tree, &mut career, &Command::Unlock(node.id.clone()));
        }
    }
    career.earn(180);
    match screen {
        ScreenName::Tree => reach_keystones(content, &mut career),
        ScreenName::Feats | ScreenName::Codex => play_runs(content, &mut career),
        ScreenName::Tiers => (career.best_tier, career.tier) = (3, 4),
        _ => {}
    }
    career
}

fn reach_keystones(content: &Content, career: &mut Career) {
    let Content { shop, tree, .. } = content;
    let credits = career.credits;
    for node in tree.nodes.iter().filter(|node| (100.0..=165.0).contains(&node.degrees)) {
        career.credits = node.cost.into();
        _ = apply(shop, tree, career, &Command::Unlock(node.id.clone()));
    }
    career.credits = credits;
}

fn play_runs(content: &Content, career: &mut Career) {
    for seed in 1..=2 {
        let mut state = State::new(&content.rules, seed);
        Bot::new(seed).play(&content.rules, &mut state, None);
        content.shop.settle(&Tally::of(&state), career);
    }
}
