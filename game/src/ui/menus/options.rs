//! The rows of the settings screen, other than the bindings: what each is called, and what it
//! changes.

use std::ops::RangeInclusive;

use crate::career::{Settings, WindowMode};
use crate::quality::Quality;

pub struct Row {
    pub name: &'static str,
    pub about: &'static str,
    pub control: Control,
}

pub enum Control {
    Switch(fn(&mut Settings) -> &mut bool),
    /// A percentage, in fives.
    Slider(fn(&mut Settings) -> &mut u32, RangeInclusive<u32>),
    /// A percentage that is stepped and not dragged, since the screen moves under the pointer as it
    /// changes.
    Stepper(fn(&mut Settings) -> &mut u32, RangeInclusive<u32>),
    Choice {
        names: &'static [&'static str],
        get: fn(&Settings) -> usize,
        set: fn(&mut Settings, usize),
    },
    /// Forgets which controls have been learned.
    Relearn,
}

pub const STEP: u32 = 5;
const WINDOW_MODES: [WindowMode; 3] =
    [WindowMode::Windowed, WindowMode::Maximised, WindowMode::Fullscreen];
const QUALITIES: [Option<Quality>; 5] =
    [None, Some(Quality::Lowest), Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)];

pub const DISPLAY: &[Row] = &[
    Row {
        name: "Window",
        about: "Fullscreen covers the display without a border, at the display's own resolution.",
        control: Control::Choice {
            names: &["Windowed", "Maximised", "Fullscreen"],
            get: |settings| settings.window as usize,
            set: |settings, index| settings.window = WINDOW_MODES[index],
        },
    },
    Row {
        name: "Vertical sync",
        about: "Waits for the display before showing each frame. Off, the game answers a little \
             sooner and may tear.",
        control: Control::Switch(|settings| &mut settings.vsync),
    },
    Row {
        name: "Quality",
        about: "Lowest and Low draw the world small. Medium draws up to 1080 lines. High draws \
             every pixel, with ambient occlusion and temporal anti-aliasing. Automatic is High \
             on a graphics card, and Lowest without one.",
        control: Control::Choice {
            names: &["Automatic", "Lowest", "Low", "Medium", "High"],
            get: |settings| {
                QUALITIES.iter().position(|quality| *quality == settings.quality).unwrap_or(0)
            },
            set: |settings, index| settings.quality = QUALITIES[index],
        },
    },
    Row {
        name: "Render scale",
        about: "Draws the world with fewer pixels than the quality allows, for speed. Text and \
             menus stay sharp.",
        control: Control::Slider(|settings| &mut settings.render_scale, Settings::RENDER_SCALE),
    },
    Row {
        name: "Interface scale",
        about: "The size of everything drawn over play. Menus shrink with it too; at 100% they \
             already fill the screen.",
        control: Control::Stepper(|settings| &mut settings.ui_scale, Settings::UI_SCALE),
    },
];

pub const SOUND: &[Row] = &[
    Row {
        name: "Master",
        about: "Everything that the game plays.",
        control: Control::Slider(|settings| &mut settings.master_volume, Settings::VOLUME),
    },
    Row {
        name: "Music",
        about: "Each sector's theme.",
        control: Control::Slider(|settings| &mut settings.music_volume, Settings::VOLUME),
    },
    Row {
        name: "Effects",
        about: "Weapons, hits, enemies and drops.",
        control: Control::Slider(|settings| &mut settings.effects_volume, Settings::VOLUME),
    },
    Row {
        name: "Interface",
        about: "Menus, the shop and the tree.",
        control: Control::Slider(|settings| &mut settings.interface_volume, Settings::VOLUME),
    },
];

pub const COMFORT: &[Row] = &[
    Row {
        name: "Flicker",
        about: "A drop's hologram flickers, and the robot blinks while it cannot be hurt. Off, \
             both hold steady.",
        control: Control::Switch(|settings| &mut settings.comfort.flicker),
    },
    Row {
        name: "Flashes",
        about: "Hits flash white, shots and blasts light the room, and the picture glitches when \
             you are hurt. Off, sparks and numbers still show every hit.",
        control: Control::Switch(|settings| &mut settings.comfort.flashes),
    },
    Row {
        name: "Camera shake",
        about: "Heavy hits and blasts shake the camera.",
        control: Control::Switch(|settings| &mut settings.comfort.shake),
    },
    Row {
        name: "First-room prompts",
        about: "A run's first room names each control until you have used it once.",
        control: Control::Relearn,
    },
];

impl Control {
    /// Moves the value one step, by -1 or 1. A choice goes round, and a switch is on to the right.
    pub fn step(&self, settings: &mut Settings, way: i32) {
        match self {
            Self::Switch(field) => *field(settings) = way > 0,
            Self::Slider(field, range) | Self::Stepper(field, range) => {
                let value = field(settings);
                *value = value
                    .saturating_add_signed(way * STEP as i32)
                    .clamp(*range.start(), *range.end());
            }
            Self::Choice { names, get, set } => {
                set(settings, (get(settings) as i32 + way).rem_euclid(names.len() as i32) as usize)
            }
            Self::Relearn => {}
        }
    }
}
