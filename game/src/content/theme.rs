//! The theme file, `ui/theme.toml`.

use std::collections::BTreeMap;

use circuitmind_sim::{Rarity, Status, Tag, Tags, Team};
use ferrite::Color;
use serde::Deserialize;

use crate::typed_file::{Positive, Version};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    #[serde(rename = "version")]
    _version: Version,
    pub colors: Colors,
    rarity: BTreeMap<Rarity, Color>,
    elements: BTreeMap<Tag, Color>,
    statuses: BTreeMap<Status, Color>,
    #[serde(rename = "type")]
    pub sizes: Sizes,
    pub spacing: Spacing,
    pub motion: Motion,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Colors {
    pub glass: Color,
    pub well: Color,
    pub edge: Color,
    pub text: Color,
    pub muted: Color,
    pub accent: Color,
    pub on_accent: Color,
    pub good: Color,
    pub danger: Color,
    pub health: Color,
    pub barrier: Color,
    pub scrap: Color,
    pub credits: Color,
    pub system_override: Color,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sizes {
    pub caption: Positive,
    pub small: Positive,
    pub body: Positive,
    pub heading: Positive,
    pub title: Positive,
    pub hero: Positive,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spacing {
    pub margin: Positive,
    pub padding: Positive,
    pub chamfer: Positive,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motion {
    pub seconds: Positive,
}

impl Theme {
    pub fn rarity(&self, rarity: Rarity) -> Color {
        self.rarity.get(&rarity).copied().unwrap_or(self.colors.text)
    }

    pub fn status(&self, status: Status) -> Color {
        self.statuses.get(&status).copied().unwrap_or(self.colors.text)
    }

    /// Whatever can hurt the player is one colour; the player's own blows take their element's.
    pub fn blow(&self, team: Team, tags: Tags) -> Color {
        let element = tags.element().and_then(|element| self.elements.get(&element).copied());
        if team == Team::Enemy { self.colors.danger } else { element.unwrap_or(self.colors.accent) }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    /// WCAG 2's contrast ratio, of sRGB colours.
    fn contrast(first: Vec3, second: Vec3) -> f32 {
        let linear = |value: f32| {
            if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
        };
        let luminance = |color: Vec3| color.map(linear).dot(Vec3::new(0.2126, 0.7152, 0.0722));
        let first = luminance(first) + 0.05;
        let second = luminance(second) + 0.05;
        first.max(second) / first.min(second)
    }

    #[test]
    fn every_text_colour_reads_on_a_panel_over_a_white_world() {
        let theme: Theme =
            ferrite_strict_toml::from_str(include_str!("../../../assets/ui/theme.toml")).unwrap();
        let colors = theme.colors;
        let Colors { glass, well, accent, on_accent, .. } = colors;
        let over = |top: Color, under: Vec3| under.lerp(top.to_srgb().truncate(), top.0.w);
        let lightest = over(well, over(glass, Vec3::ONE));
        let named = [
            colors.text,
            colors.muted,
            colors.accent,
            colors.good,
            colors.danger,
            colors.barrier,
            colors.scrap,
            colors.credits,
            colors.system_override,
        ];
        let tints =
            theme.rarity.values().chain(theme.elements.values()).chain(theme.statuses.values());
        for &color in named.iter().chain(tints) {
            let ratio = contrast(color.to_srgb().truncate(), lightest);
            assert!(ratio >= 4.5, "{} has a contrast of {ratio}", String::from(color));
        }
        assert!(contrast(on_accent.to_srgb().truncate(), accent.to_srgb().truncate()) >= 4.5);
    }
}
