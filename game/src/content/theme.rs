//! The theme file, `ui/theme.toml`. Each pack's changes what it names, and leaves the rest.

use std::collections::BTreeMap;

use anyhow::Result;
use circuitmind_sim::{Rarity, Status, Tag, Tags, Team};
use ferrite::Color;
use ferrite::asset::Assets;
use serde::Deserialize;
use toml::{Table, Value};

use super::effects::Name;
use super::looks::StatusLook;
use crate::glyph::Glyph;
use crate::typed_file::{Positive, Version, read};

const PATH: &str = "ui/theme.toml";

#[derive(Deserialize)]
pub struct Theme {
    pub colors: Colors,
    rarity: BTreeMap<Rarity, Color>,
    elements: BTreeMap<Tag, Color>,
    statuses: BTreeMap<Status, Color>,
    #[serde(rename = "type")]
    pub sizes: Sizes,
    pub spacing: Spacing,
    pub motion: Motion,
    #[serde(skip)]
    style_sheet: String,
    #[serde(skip)]
    status_looks: BTreeMap<Status, StatusLook>,
}

/// One pack's file. It is read only so that a mistake is reported with its line.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code)]
struct Layer {
    version: Option<Version>,
    colors: Option<Colors<Option<Color>>>,
    rarity: Option<BTreeMap<Rarity, Color>>,
    elements: Option<BTreeMap<Tag, Color>>,
    statuses: Option<BTreeMap<Status, Color>>,
    r#type: Option<Sizes<Option<Positive>>>,
    spacing: Option<Spacing<Option<Positive>>>,
    motion: Option<Motion<Option<Positive>>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Colors<C = Color> {
    pub glass: C,
    pub well: C,
    pub edge: C,
    pub text: C,
    pub muted: C,
    pub accent: C,
    pub on_accent: C,
    pub good: C,
    pub danger: C,
    pub health: C,
    pub barrier: C,
    pub scrap: C,
    pub credits: C,
    pub system_override: C,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sizes<N = Positive> {
    pub caption: N,
    pub small: N,
    pub body: N,
    pub heading: N,
    pub title: N,
    /// Only the pages use it.
    #[serde(rename = "hero")]
    _hero: N,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spacing<N = Positive> {
    pub margin: N,
    pub padding: N,
    pub chamfer: N,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motion<N = Positive> {
    pub seconds: N,
}

impl Theme {
    pub fn load(assets: &Assets) -> Result<Self> {
        let mut groups = BTreeMap::<String, Table>::new();
        for pack in assets.packs() {
            let alone = Assets::new([pack.clone()]);
            if !alone.list("ui").iter().any(|path| path == PATH) {
                continue;
            }
            read::<Layer>(&alone, PATH)?;
            for (name, group) in read::<Table>(&alone, PATH)? {
                if let Value::Table(group) = group {
                    groups.entry(name).or_default().extend(group);
                }
            }
        }
        Ok(Self { style_sheet: style_sheet(&groups), ..Table::try_from(groups)?.try_into()? })
    }

    /// Every value as a custom property, for the pages.
    pub fn style_sheet(&self) -> &str {
        &self.style_sheet
    }

    pub fn rarity(&self, rarity: Rarity) -> Color {
        self.rarity.get(&rarity).copied().unwrap_or(self.colors.text)
    }

    pub fn with_statuses(self, status_looks: BTreeMap<Status, StatusLook>) -> Self {
        Self { status_looks, ..self }
    }

    /// The theme's colour for it, or else its look's.
    pub fn status(&self, status: Status) -> Color {
        let own = || self.status_looks.get(&status)?.color;
        self.statuses.get(&status).copied().or_else(own).unwrap_or(self.colors.text)
    }

    pub fn status_glyph(&self, status: Status) -> Glyph {
        self.status_looks.get(&status).and_then(|look| look.glyph).unwrap_or(status.into())
    }

    pub fn status_effect(&self, status: Status) -> Option<Name> {
        self.status_looks.get(&status).and_then(|look| look.effect).or(match status {
            Status::BURNING => Some(Name::Burning),
            Status::SHOCKED => Some(Name::Shocked),
            Status::CHILLED => Some(Name::Chilled),
            Status::STUNNED => Some(Name::Stunned),
            Status::CORRODED => Some(Name::Corroded),
            Status::MARKED => Some(Name::Marked),
            _ => None,
        })
    }

    pub fn element(&self, element: Tag) -> Option<Color> {
        self.elements.get(&element).copied()
    }

    /// Whatever can hurt the player is one colour; the player's own blows take their element's.
    pub fn blow(&self, team: Team, tags: Tags) -> Color {
        let element = tags.element().and_then(|element| self.element(element));
        if team == Team::Enemy { self.colors.danger } else { element.unwrap_or(self.colors.accent) }
    }
}

fn style_sheet(groups: &BTreeMap<String, Table>) -> String {
    let property = |group: &str, name: &str, value: &Value| {
        let (prefix, unit) = match group {
            "type" => ("type-", "px"),
            "spacing" => ("", "px"),
            "motion" => ("motion-", "s"),
            _ => ("", ""),
        };
        let color = value.clone().try_into::<Color>().ok().filter(|_| unit.is_empty());
        let value = color.map_or_else(|| format!("{value}{unit}"), css_color);
        format!("--{prefix}{}: {value};", name.replace('_', "-"))
    };
    let properties = groups.iter().flat_map(|(group, values)| {
        values.iter().map(move |(name, value)| property(group, name, value))
    });
    format!(":root {{ {} }}", properties.collect::<String>())
}

fn css_color(color: Color) -> String {
    let bytes = color.to_srgb().to_array().map(|value| (value * 255.0).round() as u8);
    format!("#{:08x}", u32::from_be_bytes(bytes))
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
