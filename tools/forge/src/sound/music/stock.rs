//! Desk settings and figures that the songs share.

use super::Desk;
use super::notation::Line::{self, Figure, Filled};

pub const DRY: Desk =
    Desk { loudness: 0.0, octave: 0, spread: 0.0, echo: 0.0, reverb: 0.0, pump: 0.0 };
pub const LEAD: Desk = Desk { loudness: -23.0, echo: 0.3, reverb: 0.28, ..DRY };
pub const SECOND: Desk = Desk { loudness: -29.0, spread: 0.4, ..LEAD };
pub const ARPEGGIO: Desk =
    Desk { loudness: -29.0, spread: 0.6, echo: 0.4, reverb: 0.25, pump: 0.25, ..DRY };
pub const CHORDS: Desk = Desk { loudness: -28.5, spread: 0.6, echo: 0.15, reverb: 0.3, ..DRY };
pub const PAD: Desk = Desk { loudness: -29.5, spread: 0.8, reverb: 0.5, pump: 0.55, ..DRY };
pub const BASS: Desk = Desk { loudness: -25.0, pump: 0.35, ..DRY };
pub const KICK: Desk = Desk { loudness: -26.0, ..DRY };
pub const SNARE: Desk = Desk { loudness: -30.0, reverb: 0.3, ..DRY };
pub const HATS: Desk = Desk { loudness: -35.0, spread: 0.25, reverb: 0.1, ..DRY };
pub const TOMS: Desk = Desk { loudness: -28.0, spread: 0.5, reverb: 0.25, ..DRY };
pub const AIR: Desk = Desk { loudness: -34.0, spread: 0.3, reverb: 0.7, ..DRY };

pub const WHOLE_BARS: Line = Figure("c--- ---- ---- ----");
pub const BACKBEAT: &str = ".... X... .... X...";
pub const ROLL: &str = ".... X..x X.xx XxXX";
pub const FOUR: &str = "X...";
pub const OPENING: Line = Figure(concat!(
    "X... .... .... .... .... .... .... .... .... .... .... .... .... .... .... ....",
    ".... .... .... .... .... .... .... .... .... .... .... .... .... .... .... ....",
));
pub const LEAD_IN: Line = Filled(".", "X--- ---- ---- ----");
pub const TOM_FILL: Line = Filled(".", ".... .... 4.43 .211");
