//! The simulation must go on playing a release's rules exactly as that release did.
//!
//! Bots stand right on what they use and wear few of the affixes, so their replays let much slip.
//! Here one stream of random presses is played with every affix and chip and in every room.
//! The ends are those that 0.1.0 reached.

use circuitmind_sim::{Replay, Rules};

#[test]
fn random_presses_reach_the_same_state_from_every_start() {
    let mut replay = Replay::from_json(include_str!("released-0.1.0/mashing.json")).unwrap();
    let no_mods: [(&str, &str); 0] = [];
    let rules = Rules::released(&replay.rules_hash, &no_mods).unwrap();
    let ends = include_str!("released-0.1.0/ends.tsv").lines();
    assert!(ends.clone().count() > rules.affixes().count());
    for line in ends {
        let [seed, start, hash] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        replay.seed = seed.parse().unwrap();
        replay.start = serde_json::from_str(start).unwrap();
        assert_eq!(replay.play(&rules).unwrap().0.hash(), hash, "{start}");
    }
}
