//! Saved patterns. They live in the project, for the whole team.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use serde::Deserialize;

use super::session::Session;

const FILE: &str = "filters.toml";
const VERSION: i64 = 1;

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    version: i64,
    filter: BTreeMap<String, Saved>,
}

#[derive(Deserialize)]
struct Saved {
    /// Under this key, a pattern such as `rifle.glb` is not taken for a reference to an asset.
    text: String,
}

/// Each one's name and pattern.
pub fn patterns(session: &Session) -> anyhow::Result<Vec<(String, String)>> {
    Ok(read(session)?.filter.into_iter().map(|(name, saved)| (name, saved.text)).collect())
}

/// Saves a pattern under a name, or with `None` removes it.
pub fn save(session: &mut Session, name: &str, pattern: Option<String>) -> bool {
    let label = format!("{} filter {name}", if pattern.is_some() { "Save" } else { "Remove" });
    let readable = read(session);
    session.report(readable).is_some()
        && session.set_in_file(&label, FILE, &["filter", name, "text"], pattern.map(Into::into))
}

fn read(session: &Session) -> anyhow::Result<File> {
    let Some(_) = session.project.entry(FILE) else { return Ok(File::default()) };
    let file: File = ferrite::asset::typed::parse(&session.assets().text(FILE)?, &[])
        .map_err(anyhow::Error::msg)
        .context(FILE)?;
    ensure!(
        file.version <= VERSION,
        "{FILE}: it is version {}, from a newer Ferrite",
        file.version
    );
    Ok(file)
}
