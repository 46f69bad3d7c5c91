//! Unique items. That each does what it says is proved with the other affixes.

use std::collections::BTreeSet;

use circuitmind_sim::*;

use crate::arena::{Arena, GAME, modded};

fn uniques() -> impl Iterator<Item = (&'static Affix, &'static Id)> {
    GAME.affixes().filter_map(|affix| Some((affix, affix.unique_to()?)))
}

#[test]
fn every_base_that_drops_has_a_unique_with_a_line_of_lore() {
    let bases: BTreeSet<_> = uniques().map(|(_, base)| base).collect();
    let gear = GAME.looks().map(|(id, _)| id).filter(|id| GAME.chip(id).is_none());
    assert_eq!(bases, gear.filter(|id| !id.starts_with("stock-")).collect());
    for (unique, _) in uniques() {
        assert!(unique.look["lore"].is_str() && !unique.is_plain(), "{}", unique.id);
    }
}

#[test]
fn a_unique_must_fit_the_slot_of_its_base() {
    let text = "[[affix]]\nid = 'odd'\nname = 'Odd'\nfamily = 'frenzy'\nslots = ['legs']
        unique_to = 'saw-disc'\nlaws = ['hover']";
    assert!(modded(text).unwrap_err().to_string().contains("the slot of its `unique_to`"));
}

#[test]
fn the_bot_gets_through_two_rooms_with_any_unique() {
    for (seed, (unique, base)) in uniques().enumerate() {
        let start = Start {
            gear: vec![base.clone()],
            affixes: vec![(unique.id.clone(), None)],
            sector: Some(seed % GAME.sectors().len()),
            ..Start::default()
        };
        let mut state = State::starting(&GAME, seed as u64, &start).unwrap();
        let mut bot = Bot::with_style(seed as u64, Style::IgnoresLoot);
        let through = (0..40_000).any(|_| {
            state.player.hp = state.player.usable_hp();
            let input = bot.input(&GAME, &state);
            step(&GAME, &mut state, &input);
            state.room.depth >= 2
        });
        assert!(through, "{} in {} at {:?}", unique.id, state.room.id, state.player.body.position);
    }
}

#[test]
fn a_skill_is_not_sold_early_for_the_last_hp() {
    // Its cooldown is 6 s, so it costs nearly 6 HP.
    for (hp, uses) in [(7.5, 2), (6.5, 1)] {
        let mut arena = Arena::range(&["priority-override", "chip:shock-piston"]);
        arena.state.player.hp = hp;
        arena.hold("skill", 1).hold("", 1).hold("skill", 1);
        assert_eq!(arena.count(|event| matches!(event, Event::SkillUsed { .. })), uses);
    }
}
