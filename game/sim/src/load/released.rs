//! The data of each release, frozen, so that its replays play as they did however the game's own
//! data changes.
//!
//! Only the data is frozen. The code has to go on playing it to the same state hash, so a new
//! mechanic needs a key that old data lacks, draws no random number without it, and adds nothing to
//! the serialised state while unused.

use crate::rules::Rules;

/// Each file's path and text.
type RuleSet = &'static [(&'static str, &'static str)];

macro_rules! rule_set {
    ($release:literal: $($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../../released/", $release, "/", $path))),)*]
    };
}

const RELEASES: [RuleSet; 1] = [rule_set!("0.1.0":
    "affixes/ballistics.toml",
    "affixes/bulwark.toml",
    "affixes/circuitry.toml",
    "affixes/command.toml",
    "affixes/discharge.toml",
    "affixes/elemental.toml",
    "affixes/execution.toml",
    "affixes/fortune.toml",
    "affixes/frenzy.toml",
    "affixes/mobility.toml",
    "affixes/override.toml",
    "affixes/potency.toml",
    "affixes/precision.toml",
    "affixes/recovery.toml",
    "bosses.toml",
    "chassis.toml",
    "chips.toml",
    "enemies.toml",
    "minions.toml",
    "rooms/board.toml",
    "rooms/cold-storage.toml",
    "rooms/furnace.toml",
    "rooms/repair.toml",
    "sectors.toml",
    "tree.toml",
    "tuning.toml",
    "weapons/arc-blade.toml",
    "weapons/coil-shotgun.toml",
    "weapons/flak-cannon.toml",
    "weapons/heat-cleaver.toml",
    "weapons/needle-pistol.toml",
    "weapons/pulse-pistol.toml",
    "weapons/scatter-gun.toml",
    "weapons/slug-pistol.toml",
)];

impl Rules {
    /// The released rules that have this [hash](Self::hash) once the mods' data files lie over
    /// them.
    pub fn released(hash: &str, mods: &[(impl AsRef<str>, impl AsRef<str>)]) -> Option<Self> {
        let mods = || mods.iter().map(|(path, text)| (path.as_ref(), text.as_ref()));
        let candidates =
            RELEASES.iter().map(|files| Self::load(files.iter().copied().chain(mods())));
        candidates.flatten().find(|rules| rules.hash() == hash)
    }
}
