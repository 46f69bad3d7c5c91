//! The things that make a sound. The sound table says which sound.

use circuitmind_sim::Id;
use ferrite::audio::Bus;

/// A cue, and what sets this one apart: a weapon, a rarity, an element.
/// The table may have a clip for just that.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Sound {
    pub cue: Cue,
    pub detail: Option<Id>,
}

impl From<Cue> for Sound {
    fn from(cue: Cue) -> Self {
        Self { cue, detail: None }
    }
}

impl Cue {
    pub fn of(self, detail: &str) -> Sound {
        Sound { cue: self, detail: Some(detail.to_lowercase().into()) }
    }
}

/// Declares [`Cue`] from its members' names in the sound table, listed by bus.
macro_rules! cues {
    ($($bus:ident: $($cue:ident $name:literal),+;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Cue { $($($cue),+),+ }

        impl Cue {
            pub const ALL: &[Self] = &[$($(Self::$cue),+),+];

            pub fn name(self) -> &'static str {
                match self { $($(Self::$cue => $name),+),+ }
            }

            pub fn bus(self) -> Bus {
                match self { $($(Self::$cue)|+ => Bus::$bus),+ }
            }
        }
    };
}

cues! {
    Music:
        TitleMusic "title-music", SectorMusic "sector-music", MinibossMusic "miniboss-music",
        BossMusic "boss-music";
    Effects:
        Footstep "footstep", Jump "jump", AirJump "air-jump", Land "land", Dash "dash",
        Evade "evade", Hurt "hurt", Pit "pit", LowHealth "low-health",
        Swing "swing", Fire "fire", Bolt "bolt", MinionShot "minion-shot",
        Charge "charge", FullShot "full-shot", Beam "beam", Overheat "overheat", Catch "catch",
        Slam "slam", Parry "parry",
        HitTick "hit-tick", HitLight "hit-light", HitHeavy "hit-heavy", Element "element",
        Critical "critical", Blocked "blocked", Impact "impact", Ricochet "ricochet",
        Kill "kill", KillElite "kill-elite", KillMiniboss "kill-miniboss", KillBoss "kill-boss",
        Execute "execute",
        Blast "blast", Arc "arc", Shockwave "shockwave", Status "status", Skill "skill",
        Trigger "trigger", Heal "heal", Barrier "barrier", Summon "summon", Expire "expire",
        Spawn "spawn", Alert "alert", Telegraph "telegraph", Attack "attack",
        EnemyShot "enemy-shot", Blink "blink", BossArrives "boss-arrives", BossPhase "boss-phase",
        MinibossArrives "miniboss-arrives", Reflect "reflect", Aid "aid", Escape "escape",
        Spill "spill", Reaction "reaction", Vanish "vanish", Harden "harden",
        HazardWarning "hazard-warning", Hazard "hazard",
        Drop "drop", PickUp "pick-up", Equip "equip", Unequip "unequip", Salvage "salvage",
        Scrap "scrap", Door "door", Wave "wave", Cleared "cleared", Repair "repair",
        ObjectiveWon "objective-won", ObjectiveLost "objective-lost", Countdown "countdown",
        Secret "secret", Stall "stall", Buy "buy", Craft "craft",
        Died "died", Won "won";
    Ui:
        Focus "focus", Confirm "confirm", Back "back", Open "open", Close "close", Tab "tab",
        Toggle "toggle", Slide "slide", Deny "deny", Notice "notice", Start "start",
        Purchase "purchase", Skin "skin", Feat "feat", UnlockTier "unlock-tier",
        TreeEnergy "tree-energy", TreeUnlock "tree-unlock", TreeRespec "tree-respec";
}
