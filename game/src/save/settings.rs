//! The player's choices about the window, the picture, sound and the controls.

use std::ops::RangeInclusive;

use ferrite::audio::Volumes;
use serde::{Deserialize, Serialize};

use super::Unknown;
use crate::controls::Bindings;
use crate::quality::Quality;

/// Scales and volumes are percentages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub window: WindowMode,
    pub vsync: bool,
    /// `None` is whatever suits the adapter.
    pub quality: Option<Quality>,
    pub render_scale: u32,
    pub ui_scale: u32,
    pub master_volume: u32,
    pub music_volume: u32,
    pub effects_volume: u32,
    pub interface_volume: u32,
    pub comfort: Comfort,
    pub bindings: Bindings,
    /// The address of the server whose career is played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
    #[serde(flatten)]
    unknown: Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WindowMode {
    Windowed,
    #[serde(alias = "maximized")]
    Maximised,
    Fullscreen,
}

/// Effects that some players cannot bear. Each is on unless they turn it off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Comfort {
    pub flicker: bool,
    pub flashes: bool,
    pub shake: bool,
}

impl Default for Comfort {
    fn default() -> Self {
        Self { flicker: true, flashes: true, shake: true }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            window: WindowMode::Windowed,
            vsync: true,
            quality: None,
            render_scale: 100,
            ui_scale: 100,
            master_volume: 80,
            music_volume: 70,
            effects_volume: 100,
            interface_volume: 80,
            comfort: Comfort::default(),
            bindings: Bindings::default(),
            server: None,
            unknown: Unknown::new(),
        }
    }
}

impl Settings {
    pub const RENDER_SCALE: RangeInclusive<u32> = 25..=100;
    pub const UI_SCALE: RangeInclusive<u32> = 75..=125;
    pub const VOLUME: RangeInclusive<u32> = 0..=100;

    pub fn volumes(&self) -> Volumes {
        let share = |percent: u32| percent as f32 / 100.0;
        Volumes::default().with(|volumes| {
            volumes.master = share(self.master_volume);
            volumes.music = share(self.music_volume);
            volumes.effects = share(self.effects_volume);
            volumes.ui = share(self.interface_volume);
        })
    }

    pub fn toggle_fullscreen(&mut self) {
        self.window = if self.window == WindowMode::Fullscreen {
            WindowMode::Windowed
        } else {
            WindowMode::Fullscreen
        };
    }

    /// Brings numbers that were typed into the file within their ranges.
    pub(super) fn clamp(&mut self) {
        let numbers = [
            (&mut self.render_scale, Self::RENDER_SCALE),
            (&mut self.ui_scale, Self::UI_SCALE),
            (&mut self.master_volume, Self::VOLUME),
            (&mut self.music_volume, Self::VOLUME),
            (&mut self.effects_volume, Self::VOLUME),
            (&mut self.interface_volume, Self::VOLUME),
        ];
        for (number, range) in numbers {
            *number = (*number).clamp(*range.start(), *range.end());
        }
    }
}
