//! Named recipes that make a set of icons match.

use std::collections::BTreeMap;

use anyhow::{Context, anyhow, bail, ensure};
use ferrite::asset::{Assets, typed};
use ferrite::locker::{self, Linked, Recipe, Subject};
use serde::Deserialize;
use toml::Table;
use toml_edit::DocumentMut;

use super::given::Given;
use super::stored;

pub const FILE: &str = "thumbnails/presets.toml";
const VERSION: i64 = 1;

const BUILT_IN: &str = "
version = 1
[preset]
default = {}
icon = { size = [256, 256], yaw = 20, pitch = 12, roll = 25 }
hero = { size = [1280, 720], yaw = 35, pitch = 10, fov = 40, light.rim = 1.8, light.bloom = 1 }
front = { yaw = 0, pitch = 0, orthographic = true }
side = { yaw = 90, pitch = 0, orthographic = true }
top = { yaw = 0, pitch = 90, orthographic = true }
isometric = { yaw = 45, pitch = 35.264, orthographic = true }

[preset.side-on]
size = [256, 256]
side_on = true
lift = true
yaw = 16
pitch = 10
roll = 30

[preset.showroom]
size = [1920, 1080]
yaw = 28
pitch = 14
zoom = 0.88
light.panorama = 'strips'
background = ['#3d434f', '#0c0d11']
radial_gradient = true
ground = 'reflection'
";

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Preset {
    #[serde(skip)]
    pub name: String,
    /// What it applies to when nothing else is chosen.
    pub tags: Vec<String>,
    pub shared_scale: bool,
    #[serde(flatten)]
    pub fields: Table,
    /// Those of `fields`' pictures that came from the command line.
    #[serde(skip)]
    pub given: Given,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: Option<i64>,
    #[serde(default)]
    preset: BTreeMap<String, Preset>,
}

/// The built-in presets and the project's, by name.
pub fn all(assets: &Assets) -> anyhow::Result<Vec<Preset>> {
    let mut presets = parse(BUILT_IN)?;
    if assets.path(FILE).is_ok() {
        presets.extend(parse(&assets.text(FILE)?).context(FILE)?);
    }
    Ok(presets.into_iter().map(|(name, preset)| Preset { name, ..preset }).collect())
}

pub fn named(assets: &Assets, name: &str) -> anyhow::Result<Preset> {
    let presets = all(assets)?;
    let names: Vec<_> = presets.iter().map(|preset| preset.name.as_str()).collect();
    let missing = anyhow!(
        "there is no preset `{name}`; there are {}, and {FILE} can add more",
        names.join(", ")
    );
    presets.into_iter().find(|preset| preset.name == name).ok_or(missing)
}

/// The text of the project's presets, with this recipe added or in place of the one of that name.
pub fn text_with(assets: &Assets, name: &str, recipe: &Recipe) -> anyhow::Result<String> {
    let old = all(assets)?.into_iter().find(|preset| preset.name == name).unwrap_or_default();
    let mut fields = locker::stored::to_table(recipe);
    fields.retain(|key, _| !["animation", "time", "focus"].contains(&key));
    fields.extend([
        ("tags".into(), old.tags.into()),
        ("shared_scale".into(), old.shared_scale.into()),
    ]);
    let text = assets.text(FILE).map_or(format!("version = {VERSION}\n"), |text| text.to_string());
    let mut document: DocumentMut = text.parse()?;
    document.entry("preset").or_insert_with(toml_edit::table)[name] =
        fields.to_string().parse::<DocumentMut>()?.into_item();
    Ok(document.to_string())
}

fn parse(text: &str) -> anyhow::Result<BTreeMap<String, Preset>> {
    let file: File = typed::parse(text, &[]).map_err(anyhow::Error::msg)?;
    let version = file.version.unwrap_or(VERSION);
    ensure!(
        version <= VERSION,
        "it is version {version}, from a newer Ferrite; this one reads version {VERSION}"
    );
    for (name, preset) in &file.preset {
        let recipe = typed::parse::<Recipe>(text, &["preset", name]).map_err(anyhow::Error::msg);
        recipe.and_then(|_| check(&preset.fields)).with_context(|| format!("preset `{name}`"))?;
    }
    Ok(file.preset)
}

/// Refuses values out of range, and misspelt keys.
pub fn check(fields: &Table) -> anyhow::Result<()> {
    refuse_unused_keys(fields, &locker::stored::to_full_table(&recipe_of(fields.clone())?))
}

fn recipe_of(table: Table) -> anyhow::Result<Recipe> {
    locker::stored::from_table(table).map_err(anyhow::Error::msg)
}

fn refuse_unused_keys(typed: &Table, understood: &Table) -> anyhow::Result<()> {
    for (key, value) in typed {
        let Some(understood) = understood.get(key) else { bail!("a recipe has no key `{key}`") };
        for (typed, understood) in tables_in(value).zip(tables_in(understood)) {
            refuse_unused_keys(typed, understood)?;
        }
    }
    Ok(())
}

/// The value itself, or the items of a list.
fn tables_in(value: &toml::Value) -> impl Iterator<Item = &Table> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(toml::Value::as_table)
}

impl Preset {
    /// A preset replaces all of a recipe but its pose.
    /// Flags alone, which have no name, change only what they say.
    pub fn over(&self, old: &Recipe, assets: &Assets) -> anyhow::Result<Recipe> {
        let mut posed = Recipe::default();
        posed.animation.clone_from(&old.animation);
        posed.time = old.time;
        posed.side_on = old.side_on;
        let mut beneath = if self.name.is_empty() { old.clone() } else { posed };
        if let Some(name) = locker::stored::panorama_in(&self.fields) {
            beneath.set_panorama(Linked::named(name));
        }
        let mut table = locker::stored::to_table(&beneath);
        stored::overlay(&mut table, self.fields.clone());
        let mut recipe = recipe_of(table)?;
        self.given.put_in(&mut recipe);
        recipe.link(assets);
        Ok(recipe)
    }

    /// The new recipe of each asset.
    /// One that cannot be loaded has no say in the shared scale, and fails when drawn.
    pub fn recipes(&self, assets: &Assets, paths: &[String]) -> anyhow::Result<Vec<Recipe>> {
        let recipe =
            |path: &String| self.over(&Recipe::load(assets, path).unwrap_or_default(), assets);
        let mut recipes = paths.iter().map(recipe).collect::<anyhow::Result<Vec<_>>>()?;
        if self.shared_scale {
            share_scale(recipes.iter_mut().zip(paths).map(|(recipe, path)| {
                assets.trim();
                (recipe, Subject::load(assets, path).ok())
            }));
        }
        Ok(recipes)
    }
}

/// Gives every recipe the scale at which the largest subject just fits.
pub fn share_scale<'a>(set: impl Iterator<Item = (&'a mut Recipe, Option<Subject>)>) {
    let fitted = |(recipe, subject): (&'a mut Recipe, Option<Subject>)| {
        (subject.and_then(|subject| locker::fitted_scale(&subject, recipe).ok()), recipe)
    };
    let set: Vec<_> = set.map(fitted).collect();
    let largest = set.iter().filter_map(|(scale, _)| *scale).reduce(f32::max);
    set.into_iter().for_each(|(_, recipe)| recipe.scale = largest);
}
