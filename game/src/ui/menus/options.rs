//! The rows of the settings screen, other than the bindings: what each is called, and what it
//! changes.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use crate::quality::Quality;
use crate::save::{Save, Settings, WindowMode};
use crate::sound::Cue;
use crate::ui::Section;

pub struct Row {
    /// What pages call it.
    id: &'static str,
    name: &'static str,
    about: &'static str,
    control: Control,
}

enum Control {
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

const STEP: u32 = 5;
const WINDOW_MODES: [WindowMode; 3] =
    [WindowMode::Windowed, WindowMode::Maximised, WindowMode::Fullscreen];
const QUALITIES: [Option<Quality>; 5] =
    [None, Some(Quality::Lowest), Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)];

const DISPLAY: &[Row] = &[
    Row {
        id: "window",
        name: "Window",
        about: "Fullscreen covers the display without a border, at the display's own resolution.",
        control: Control::Choice {
            names: &["Windowed", "Maximised", "Fullscreen"],
            get: |settings| settings.window as usize,
            set: |settings, index| settings.window = WINDOW_MODES[index],
        },
    },
    Row {
        id: "vsync",
        name: "Vertical sync",
        about: "Waits for the display before showing each frame. Off, the game answers a little \
             sooner and may tear.",
        control: Control::Switch(|settings| &mut settings.vsync),
    },
    Row {
        id: "quality",
        name: "Quality",
        about: "Lowest and Low draw the world small. Medium draws up to 1080 lines. High draws \
             every pixel, with ambient occlusion and temporal anti-aliasing. Automatic times \
             each frame, and draws the best that keeps up with your display.",
        control: Control::Choice {
            names: &["Automatic", "Lowest", "Low", "Medium", "High"],
            get: |settings| {
                QUALITIES.iter().position(|quality| *quality == settings.quality).unwrap_or(0)
            },
            set: |settings, index| settings.quality = QUALITIES[index],
        },
    },
    Row {
        id: "render-scale",
        name: "Render scale",
        about: "Draws the world with fewer pixels than the quality allows, for speed. Text and \
             menus stay sharp.",
        control: Control::Slider(|settings| &mut settings.render_scale, Settings::RENDER_SCALE),
    },
    Row {
        id: "interface-scale",
        name: "Interface scale",
        about: "The size of everything drawn over play. Menus shrink with it too; at 100% they \
             already fill the screen.",
        control: Control::Stepper(|settings| &mut settings.ui_scale, Settings::UI_SCALE),
    },
];

const SOUND: &[Row] = &[
    Row {
        id: "master-volume",
        name: "Master",
        about: "Everything that the game plays.",
        control: Control::Slider(|settings| &mut settings.master_volume, Settings::VOLUME),
    },
    Row {
        id: "music-volume",
        name: "Music",
        about: "Each sector's theme.",
        control: Control::Slider(|settings| &mut settings.music_volume, Settings::VOLUME),
    },
    Row {
        id: "effects-volume",
        name: "Effects",
        about: "Weapons, hits, enemies and drops.",
        control: Control::Slider(|settings| &mut settings.effects_volume, Settings::VOLUME),
    },
    Row {
        id: "interface-volume",
        name: "Interface",
        about: "Menus, the shop and the tree.",
        control: Control::Slider(|settings| &mut settings.interface_volume, Settings::VOLUME),
    },
];

const COMFORT: &[Row] = &[
    Row {
        id: "flicker",
        name: "Flicker",
        about: "A drop's hologram flickers, and the robot blinks while it cannot be hurt. Off, \
             both hold steady.",
        control: Control::Switch(|settings| &mut settings.comfort.flicker),
    },
    Row {
        id: "flashes",
        name: "Flashes",
        about: "Hits flash white, shots and blasts light the room, and the picture glitches when \
             you are hurt. Off, sparks and numbers still show every hit.",
        control: Control::Switch(|settings| &mut settings.comfort.flashes),
    },
    Row {
        id: "shake",
        name: "Camera shake",
        about: "Heavy hits and blasts shake the camera.",
        control: Control::Switch(|settings| &mut settings.comfort.shake),
    },
    Row {
        id: "prompts",
        name: "Control prompts",
        about: "Each control is named on the screen until you have used it once.",
        control: Control::Relearn,
    },
];

pub fn find(id: &str) -> Option<&'static Row> {
    [DISPLAY, SOUND, COMFORT].into_iter().flatten().find(|row| row.id == id)
}

pub fn to_json(section: Section, save: &Save) -> Value {
    let rows = match section {
        Section::Display => DISPLAY,
        Section::Sound => SOUND,
        Section::Comfort => COMFORT,
        Section::Controls | Section::Server => &[],
    };
    rows.iter().map(|row| row.to_json(save)).collect()
}

impl Row {
    /// Takes the nearest value that there is.
    pub fn set(&self, save: &mut Save, value: u32) {
        let settings = &mut save.settings;
        match &self.control {
            Control::Switch(field) => *field(settings) = value > 0,
            Control::Slider(field, range) | Control::Stepper(field, range) => {
                let stepped = value.saturating_add(STEP / 2) / STEP * STEP;
                *field(settings) = stepped.clamp(*range.start(), *range.end());
            }
            Control::Choice { names, set, .. } => {
                set(settings, (names.len() - 1).min(value as usize))
            }
            Control::Relearn => save.learned.clear(),
        }
    }

    /// The sound of changing it.
    pub fn cue(&self) -> Cue {
        if matches!(self.control, Control::Slider(..)) { Cue::Slide } else { Cue::Toggle }
    }

    fn to_json(&self, save: &Save) -> Value {
        let settings = &mut save.settings.clone();
        let (kind, value, range, step) = match &self.control {
            Control::Switch(field) => ("switch", u32::from(*field(settings)), 0..=1, 1),
            Control::Slider(field, range) => ("slider", *field(settings), range.clone(), STEP),
            Control::Stepper(field, range) => ("stepper", *field(settings), range.clone(), STEP),
            Control::Choice { names, get, .. } => {
                ("choice", get(settings) as u32, 0..=names.len() as u32 - 1, 1)
            }
            Control::Relearn => ("button", u32::from(!save.learned.is_empty()), 0..=1, 1),
        };
        let text = match &self.control {
            Control::Switch(_) => ["Off", "On"][value as usize].to_owned(),
            Control::Slider(..) | Control::Stepper(..) => format!("{value}%"),
            Control::Choice { names, .. } => names[value as usize].to_owned(),
            Control::Relearn => ["All still to come", "Show them again"][value as usize].to_owned(),
        };
        json!({
            "id": self.id,
            "name": self.name,
            "about": self.about,
            "kind": kind,
            "value": value,
            "least": range.start(),
            "most": range.end(),
            "step": step,
            "text": text,
        })
    }
}
