//! Jobs for models named on the command line, and names for their pictures that never collide.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use ferrite::asset::{Assets, Kind, Model, Pack};
use ferrite::locker::Recipe;

use super::batch::{Job, Product, Source};
use super::format::Format;
use super::{Args, Plan, has_extension, picture, preset};

pub fn plan(args: &Args) -> anyhow::Result<Plan> {
    let mut plan = Plan::default();
    let found: Vec<_> = args
        .models
        .iter()
        .filter_map(|given| plan.unless_failed(models_in(given)))
        .flatten()
        .collect();
    let mut shared_scale = false;
    for file in &found {
        let planned = sources(file, args.skins).and_then(|(assets, sources)| {
            let preset = args.preset(&assets)?.unwrap_or_default();
            shared_scale |= preset.shared_scale;
            let jobs = sources
                .into_iter()
                .map(|(look, source)| job(file, look, source, &preset, &assets, args));
            jobs.collect::<anyhow::Result<Vec<_>>>()
        });
        let jobs = plan.unless_failed(planned).into_iter().flatten();
        plan.jobs.extend(jobs);
    }
    if shared_scale {
        preset::share_scale(
            plan.jobs.iter_mut().map(|job| (&mut job.recipe, job.source.load().ok())),
        );
    }
    name_outputs(&mut plan.jobs, args);
    Ok(plan)
}

/// The file itself, or the models in a folder at any depth.
fn models_in(given: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !std::fs::metadata(given).with_context(|| given.display().to_string())?.is_dir() {
        return Ok(vec![given.to_owned()]);
    }
    let shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let entries = walkdir::WalkDir::new(given).sort_by_file_name().into_iter().filter_entry(shown);
    let files =
        entries.filter_map(|entry| entry.inspect_err(|error| tracing::warn!("{error}")).ok());
    let mut files: Vec<_> = files.map(walkdir::DirEntry::into_path).collect();
    files.retain(|file| has_extension(file, &["glb", "gltf"]) && !file.is_dir());
    ensure!(
        !files.is_empty(),
        "{}: there is no .glb or .gltf file in this folder",
        given.display()
    );
    Ok(files)
}

type Look = (Option<String>, Source);

/// The model and, if asked, its skins or variants by name.
/// A model in a project brings its overrides with it.
fn sources(file: &Path, skins: bool) -> anyhow::Result<(Arc<Assets>, Vec<Look>)> {
    let (assets, path) = Assets::around(file)?;
    let assets = Arc::new(assets);
    let mut looks = Vec::new();
    if file.with_added_extension("asset").exists() || Kind::of(&path) == Some(Kind::Skin) {
        looks.push((None, Source::Asset(assets.clone(), path.clone())));
        // A loose model may name files outside its folder, but the skins found beside it may not.
        let assets = Arc::new(Assets::new(assets.packs()[0].root().map(Pack::folder).transpose()?));
        let skins = if skins { assets.skins(&path) } else { Vec::new() };
        looks.extend(
            skins
                .into_iter()
                .map(|skin| (Some(stem(Path::new(&skin))), Source::Asset(assets.clone(), skin))),
        );
    } else {
        looks.push((None, Source::File(file.to_owned(), None)));
    }
    if skins {
        let variant = |name: &str| {
            (Some(name.to_owned()), Source::File(file.to_owned(), Some(name.to_owned())))
        };
        looks.extend(Model::open(file)?.variants().map(variant));
    }
    Ok((assets, looks))
}

fn job(
    file: &Path,
    look: Option<String>,
    source: Source,
    preset: &preset::Preset,
    assets: &Assets,
    args: &Args,
) -> anyhow::Result<Job> {
    let recipe = match &source {
        Source::Asset(assets, path) => Recipe::load(assets, path)?,
        Source::File(..) => Recipe::default(),
    };
    Ok(Job {
        label: file.display().to_string(),
        caption: look.map_or(stem(file), |look| format!("{}-{look}", stem(file))),
        source,
        recipe: preset.over(&recipe, assets)?,
        product: args.turntable().unwrap_or(Product::Still { hash: String::new() }),
        file: None,
        project: None,
    })
}

pub fn stem(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    stem.strip_suffix(".skin").unwrap_or(&stem).to_owned()
}

/// Equal names take their folder's name in front, and failing that a number.
/// Case alone does not set two apart.
pub fn name_outputs(jobs: &mut [Job], args: &Args) {
    let mut counts = HashMap::<String, usize>::new();
    jobs.iter().for_each(|job| *counts.entry(job.caption.to_lowercase()).or_default() += 1);
    let mut taken = HashSet::new();
    let alone = jobs.len() == 1;
    for job in jobs {
        let folder = Path::new(&job.label).parent().and_then(Path::file_name);
        if let Some(folder) = folder.filter(|_| counts[&job.caption.to_lowercase()] > 1) {
            job.caption = format!("{}-{}", folder.to_string_lossy(), job.caption);
        }
        // A variant's name comes from the file, and must not lead out of the folder.
        let wanted = job
            .caption
            .replace(|letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter), "_");
        let extension = match job.product {
            Product::Turntable { .. } => "gif",
            _ => args.format.unwrap_or_default().extensions()[0],
        };
        let file = |name: &str| match args.out_file() {
            Some(file) if alone => Some(file.to_owned()),
            Some(file) => Some(
                file.with_file_name(format!("{}-{name}", stem(file)))
                    .with_added_extension(file.extension()?),
            ),
            None => Some(args.out.as_ref()?.join(name).with_added_extension(extension)),
        };
        let spared = |name: &String| {
            args.out_file().is_none() && file(name).is_some_and(|file| may_be_texture(&file, job))
        };
        let mut names =
            std::iter::once(wanted.clone()).chain((2..).map(|number| format!("{wanted}-{number}")));
        let name = names
            .find(|name| !spared(name) && taken.insert(name.to_lowercase()))
            .expect("numbers never run out");
        job.file = file(&name);
        job.caption = name;
    }
}

/// A picture beside the model that this command did not write: `--out .` must not replace
/// rifle.glb's rifle.png.
fn may_be_texture(file: &Path, job: &Job) -> bool {
    let folder = |file: &Path| Some(file.canonicalize().ok()?.parent()?.to_owned());
    let beside = folder(file)
        .zip(folder(Path::new(&job.label)))
        .is_some_and(|(out, model)| out.starts_with(model));
    beside
        && Format::of(file).is_some()
        && std::fs::read(file).is_ok_and(|png| picture::stored_hash(&png).is_none())
}
