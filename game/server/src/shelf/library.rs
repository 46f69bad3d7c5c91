//! A pack over the game's own, read for names and references alone. The engine's loader needs a
//! GPU library to link, which a server should not; a test of the game holds the two together.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, anyhow};
use circuitmind_career::pack::Files;
use circuitmind_career::{Shop, Skin, Version};
use circuitmind_sim::{Id, Rules};
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub const SKIN_ENDING: &str = ".skin.toml";

pub struct Library<'a> {
    files: BTreeMap<&'a str, &'a [u8]>,
    /// Asset ids, by path.
    ids: HashMap<&'a str, String>,
    /// Paths, by asset id and by former path.
    whereabouts: HashMap<String, &'a str>,
}

#[derive(Deserialize)]
struct Sidecar {
    #[serde(rename = "version")]
    _version: Option<Version>,
    id: Option<String>,
    #[serde(default)]
    former_paths: Vec<String>,
}

#[derive(Deserialize)]
struct SkinFile {
    name: Option<String>,
    model: String,
}

pub fn has_ending(path: &str, ending: &str) -> bool {
    path.to_ascii_lowercase().ends_with(ending)
}

/// A mistake is reported with its file and line.
pub fn parse<T: DeserializeOwned>(path: &str, bytes: &[u8]) -> Result<T> {
    let text = str::from_utf8(bytes).with_context(|| format!("{path}: save it as UTF-8"))?;
    ferrite_strict_toml::from_str(text).map_err(|error| {
        anyhow!("{path}:{}: {}", ferrite_strict_toml::line_of(text, &error), error.message())
    })
}

impl<'a> Library<'a> {
    pub fn new(pack: &'a Files) -> Result<Self> {
        let mut library =
            Self { files: BTreeMap::new(), ids: HashMap::new(), whereabouts: HashMap::new() };
        library.add(circuitmind_assets::FILES.iter().copied().collect())?;
        library
            .add(pack.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice())).collect())?;
        Ok(library)
    }

    fn add(&mut self, files: BTreeMap<&'a str, &'a [u8]>) -> Result<()> {
        for &path in files.keys() {
            self.ids.remove(path);
            let sidecar_path = format!("{path}.asset");
            let Some(bytes) = files.get(sidecar_path.as_str()) else { continue };
            let Sidecar { id, former_paths, .. } = parse(&sidecar_path, bytes)?;
            let id = id.map(|id| id.to_ascii_lowercase());
            self.whereabouts
                .extend(id.iter().cloned().chain(former_paths).map(|name| (name, path)));
            self.ids.extend(id.map(|id| (path, id)));
        }
        self.files.extend(files);
        Ok(())
    }

    /// The path that an id or a path leads to.
    pub fn find(&self, reference: &str) -> Option<&'a str> {
        let slashed = reference.replace('\\', "/");
        let parts: Vec<_> = slashed.split('/').filter(|part| !["", "."].contains(part)).collect();
        let path = parts.join("/");
        let here = self.files.get_key_value(path.as_str()).map(|(path, _)| *path);
        let elsewhere = |name: &str| self.whereabouts.get(name).copied();
        here.or_else(|| elsewhere(&path)).or_else(|| elsewhere(&path.trim().to_ascii_lowercase()))
    }

    /// The skin at `path`, for each weapon that has its model.
    /// One with a model of its own is for the weapon that its folder is named after.
    pub fn skins(&self, path: &str, rules: &Rules) -> Result<Vec<Skin>> {
        let SkinFile { name, model } = parse(path, self.files[path])?;
        let model = self.find(&model).with_context(|| format!("{path}: there is no {model}"))?;
        let has_the_model = |weapon: &&Id| {
            let own = rules.look(weapon).and_then(|look| look.get("model")?.as_str());
            own.and_then(|own| self.find(own)) == Some(model)
        };
        let mut fitting: Vec<_> = Shop::weapons(rules).filter(has_the_model).collect();
        let mut from_the_end = path.rsplit('/');
        let file_name = from_the_end.next().unwrap_or(path);
        if fitting.is_empty() {
            let folder = from_the_end.next();
            fitting.extend(Shop::weapons(rules).filter(|weapon| Some(weapon.as_str()) == folder));
        }
        let stem = &file_name[..file_name.len() - SKIN_ENDING.len()];
        let skin = |weapon: &Id| Skin {
            id: self.ids.get(path).map_or(path, String::as_str).into(),
            path: path.into(),
            name: name.as_deref().unwrap_or(stem).to_owned(),
            weapon: weapon.clone(),
        };
        Ok(fitting.into_iter().map(skin).collect())
    }
}
