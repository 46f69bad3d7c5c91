//! Named switches, each of which changes one rule of the game for whoever wears it.

use serde::Deserialize;

use super::text::number;

/// Percent of the blade's damage.
pub(crate) const DASH_RIPOSTE: f32 = 200.0;
/// The percentage of a hit that scrap can pay, and the scrap for each point.
pub(crate) const SCRAP_SHARE: f32 = 50.0;
pub(crate) const SCRAP_PER_HP: f32 = 4.0;
pub(crate) const CONTAGION_METRES: f32 = 5.0;
pub(crate) const CARRY_METRES: f32 = 6.0;
/// Percent of maximum HP each second.
pub(crate) const BEAM_BURN: f32 = 1.0;
pub(crate) const HANG_SECONDS: f32 = 1.0;
pub(crate) const HANG_CUTS: u32 = 4;
pub(crate) const HANG_METRES: f32 = 1.2;
/// Percent of maximum HP for each second of cooldown.
pub(crate) const SKILL_PRICE: f32 = 1.0;
/// Metres a second.
pub(crate) const HOVER_FALL: f32 = 1.5;

/// It has no amount, so a second copy or an amplifier adds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Law {
    SureFooted,
    Overflow,
    DashParry,
    ScrapArmour,
    LastStand,
    Contagion,
    QuickDraw,
    EndlessBeam,
    HangingDisc,
    Unshakable,
    BloodSkills,
    AllFinishers,
    Hover,
    ReturnShots,
    Carryover,
}

impl Law {
    pub fn text(self) -> String {
        match self {
            Self::SureFooted => "surfaces neither hurt you nor make you slide".into(),
            Self::Overflow => "healing past full becomes barrier".into(),
            Self::DashParry => {
                format!("a dash parries, and answers with {DASH_RIPOSTE}% of the blade's damage")
            }
            Self::ScrapArmour => {
                format!("{SCRAP_SHARE}% of damage taken is paid in scrap, {SCRAP_PER_HP} for 1 HP")
            }
            Self::LastStand => "once in each sector, a killing blow leaves you 1 HP".into(),
            Self::Contagion => {
                format!("a dying enemy's statuses pass to enemies within {CONTAGION_METRES} m")
            }
            Self::QuickDraw => "after a dash, your next charged shot is full at once".into(),
            Self::EndlessBeam => format!(
                "your beam never overheats: at full heat it costs {}% of maximum HP a second",
                number(BEAM_BURN)
            ),
            Self::HangingDisc => format!(
                "your disc hangs for {HANG_SECONDS} s before it returns, and cuts enemies within \
                 {HANG_METRES} m {HANG_CUTS} times"
            ),
            Self::Unshakable => "hits do not stagger you, push you or spoil a charge".into(),
            Self::BloodSkills => format!(
                "a skill can be used early, for {SKILL_PRICE}% of maximum HP for each second left"
            ),
            Self::AllFinishers => "every swing is the combo's last".into(),
            Self::Hover => format!("while you hold fire, you fall at only {HOVER_FALL} m/s"),
            Self::ReturnShots => "a cut sends enemy shots back, each with the cut's damage".into(),
            Self::Carryover => {
                format!("what is left of a killing hit leaps to an enemy within {CARRY_METRES} m")
            }
        }
    }
}
