//! `ferrite assets`: a project's upkeep, without a window.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use ferrite::asset::{Entry, Error, Event, Findings, Kind, Pack, Project, is_project};
use ferrite::locker::Recipe;
use ferrite::render::Shader;
use ferrite::terminal;
use serde_json::json;

use crate::prepare;
use crate::thumb::stored;

const EXAMPLES: &str = "\
Examples:
  ferrite assets import --project my-mod
  ferrite assets import ~/exports/rifle.glb --into models/weapons --project my-mod
  ferrite assets list --json --project my-mod
  ferrite assets mv models/weapons models/guns --project my-mod
  ferrite assets check --project my-mod --base assets";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The project's folder.
    /// Any folder can be a project [default: the current folder, if it is one already]
    #[arg(long, global = true, value_name = "DIR")]
    project: Option<PathBuf>,
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Give each new file an .asset file, follow the files that were moved or copied, and prepare
    /// new models for drawing
    Import {
        /// Files or folders to copy into the project first
        files: Vec<PathBuf>,
        /// The project's folder that they go in
        #[arg(long, value_name = "FOLDER", default_value = ".")]
        into: String,
    },
    /// Print each asset's id, kind, path and tags
    List {
        #[arg(long)]
        json: bool,
    },
    /// Load every asset and say what needs attention. Writes nothing
    Check,
    /// Rename or move an asset or a folder, and keep every reference to it
    Mv { from: String, to: String },
}

pub fn run(args: Args, global: &crate::Global) -> Result<()> {
    let folder = match args.project {
        Some(folder) => folder,
        // A slip should not scatter .asset files through a home folder.
        None if is_project(Path::new(".")) => ".".into(),
        None => bail!("say which project with --project DIR; `--project .` makes this folder one"),
    };
    match args.action {
        Action::Import { files, into } => import(global.project(&folder)?, &files, &into),
        Action::List { json } => list(&global.project(&folder)?, json),
        Action::Check => check(&folder, global.base()?),
        Action::Mv { from, to } => rename(global.project(&folder)?, &from, &to),
    }
}

fn import(mut project: Project, files: &[PathBuf], into: &str) -> Result<()> {
    if files.is_empty() && into != "." {
        tracing::warn!("--into has no effect, since no file is named");
    }
    let root = project.root().to_owned();
    let refused: Vec<_> =
        files.iter().filter_map(|file| project.import(root.join(file), into).err()).collect();
    let events = project.take_events();
    print(&events)?;
    warn(&Vec::from_iter(events.iter().filter_map(Event::warning)));
    let fresh = events.iter().filter_map(|event| match event {
        Event::Added { path } | Event::Changed { path } => Some(path),
        _ => None,
    });
    let fresh: HashSet<_> = fresh.collect();
    let is_fresh = |entry: &Entry| fresh.contains(&entry.path);
    let models = prepare::with_bar(|progress| prepare::examined(&project, is_fresh, progress));
    let others = project.examine(|entry| entry.kind != Kind::Model && is_fresh(entry));
    warn(models.warnings.union(&others.warnings));
    fail_on(&models.errors.into_iter().chain(others.errors).chain(refused).collect())
}

fn list(project: &Project, as_json: bool) -> Result<()> {
    warn(project.problems());
    let own = project.entries().iter().filter(|entry| !entry.read_only);
    if as_json {
        let assets = own.map(|entry| {
            json!({
                "id": entry.id,
                "path": entry.path,
                "kind": entry.kind,
                "tags": entry.tags,
            })
        });
        return Ok(terminal::print(&format!(
            "{}\n",
            json!({ "assets": assets.collect::<Vec<_>>() })
        ))?);
    }
    print(own.map(|entry| {
        let tags: String = entry.tags.iter().map(|tag| format!("  #{tag}")).collect();
        format!("{}  {:11}  {}{tags}", entry.id, entry.kind.name(), entry.path)
    }))
}

fn check(folder: &Path, beneath: Vec<Pack>) -> Result<()> {
    let (project, pending) = Project::preview(folder, beneath)?;
    print(
        pending.iter().map(|event| format!("not yet recorded by `ferrite assets import`: {event}")),
    )?;
    let Findings { mut errors, mut warnings } = project.examine(|_| true);
    errors.extend(warnings.extract_if(.., Error::is_missing_texture));
    for entry in project.entries().iter().filter(|entry| !entry.read_only) {
        let about = |cause| Error::new(project.root().join(&entry.path), cause);
        match products_are_fresh(&project, entry) {
            Ok(true) => {}
            Ok(false) => {
                _ = warnings.insert(about(
                    "its thumbnail is missing or stale; run `ferrite thumb --stale`".into(),
                ))
            }
            // What does not load has been reported already.
            Err(error) if error.is::<Error>() => {}
            Err(error) => _ = errors.insert(about(format!("{error:#}"))),
        }
    }
    print(warnings.iter().map(|warning| format!("warning: {warning}")))?;
    let count = project.entries().iter().filter(|entry| !entry.read_only).count();
    print([format!("assets: {count}, errors: {}, warnings: {}", errors.len(), warnings.len())])?;
    fail_on(&errors)
}

/// Compiles a shader, or compares a thumbnail with what it would be drawn from.
/// Neither needs a GPU.
fn products_are_fresh(project: &Project, entry: &Entry) -> Result<bool> {
    let assets = project.assets();
    let path = entry.path.as_str();
    match entry.kind {
        Kind::Shader => Ok(Shader::new(path, &assets.text(path)?).map(|_| true)?),
        Kind::Model | Kind::Skin => {
            let is_pictured =
                stored::has_recipe(assets, path) || project.files().has(entry.id.thumbnail_path());
            if !is_pictured {
                return Ok(true);
            }
            // Loading has reported a broken .asset file, but not a bad recipe in a sound one.
            for owner in stored::model_of(assets, path).iter().chain([&entry.path]) {
                assets.settings(owner)?;
            }
            let recipe = Recipe::load(assets, path).map_err(|error| anyhow!("{error}"))?;
            Ok(stored::Target::of(project, path, &recipe)?.is_fresh())
        }
        _ => Ok(true),
    }
}

fn rename(mut project: Project, from: &str, to: &str) -> Result<()> {
    project.rename(from, to)?;
    warn(project.problems());
    print(project.take_events())
}

fn print(lines: impl IntoIterator<Item = impl std::fmt::Display>) -> Result<()> {
    Ok(terminal::print_lines(lines)?)
}

fn warn<'a>(warnings: impl IntoIterator<Item = &'a Error>) {
    warnings.into_iter().for_each(|warning| terminal::say(format_args!("warning: {warning}")));
}

/// The last error is the command's own.
fn fail_on(errors: &BTreeSet<Error>) -> Result<()> {
    let mut errors = errors.iter();
    let Some(last) = errors.next_back() else { return Ok(()) };
    errors.for_each(|error| terminal::say(format_args!("error: {error}")));
    Err(last.clone().into())
}
