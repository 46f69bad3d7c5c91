//! Jobs for a project's thumbnails, from their stored recipes.

use std::path::Path;

use anyhow::ensure;
use ferrite::asset::{Entry, Kind, Project};
use ferrite::locker::Recipe;

use super::batch::{self, Job, Product, Source};
use super::preset::Preset;
use super::stored::{self, Author, Target};
use super::{Args, Plan, files};

pub fn plan(project: &mut Project, args: &Args) -> anyhow::Result<Plan> {
    let preset = args.preset(project.assets())?;
    let tags = preset.as_ref().filter(|_| args.tag.is_empty() && args.models.is_empty());
    let tags = tags.map_or(&args.tag, |preset| &preset.tags);
    let paths = select(project, args, tags)?;
    args.sheet.iter().try_for_each(|file| stored::spare_textures(project, file))?;
    let mut plan = Plan::default();
    if args.out.is_some() {
        export(project, &paths, &preset.unwrap_or_default(), args, &mut plan)?;
        return Ok(plan);
    }
    if let Some(mut preset) = preset.clone() {
        // Storing the recipes is a change, so a refusal has to come first.
        let jobs: Vec<_> =
            paths.iter().filter_map(|path| rebuild(project, path, args).ok()).flatten().collect();
        batch::check_outputs(&jobs, args.sheet.as_deref())?;
        preset.given.import(project)?;
        apply(project, &paths, &preset, !tags.is_empty() || !args.models.is_empty(), &mut plan)?;
    }
    for path in &paths {
        let jobs = plan.unless_failed(rebuild(project, path, args)).into_iter().flatten();
        plan.jobs.extend(jobs);
    }
    Ok(plan)
}

/// Each chosen model, followed by its skins: all of them with `--skins`, else those that have a
/// picture to keep up.
fn select(project: &Project, args: &Args, tags: &[String]) -> anyhow::Result<Vec<String>> {
    let assets = project.assets();
    let root = project.root();
    let own = || {
        project
            .entries()
            .iter()
            .filter(|entry| !entry.read_only && matches!(entry.kind, Kind::Model | Kind::Skin))
    };
    let places: Vec<_> = args
        .models
        .iter()
        .map(|given| root.join(given).canonicalize().unwrap_or_default())
        .collect();
    for (given, place) in args.models.iter().zip(&places) {
        let holds_one =
            place.is_absolute() && own().any(|entry| root.join(&entry.path).starts_with(place));
        ensure!(
            holds_one,
            "{}: the project has no model or skin there; paths are relative to it",
            given.display()
        );
    }
    for tag in &args.tag {
        ensure!(
            own().any(|entry| entry.tags.contains(tag)),
            "no model or skin has the tag `{tag}`"
        );
    }
    let chosen = |entry: &Entry| {
        let named = places.iter().any(|place| root.join(&entry.path).starts_with(place));
        named
            || entry.tags.iter().any(|tag| tags.contains(tag))
            || (places.is_empty() && tags.is_empty())
    };
    let mut selected = Vec::new();
    for entry in own() {
        let model = stored::model_of(assets, &entry.path);
        let through_model =
            model.as_ref().and_then(|model| project.entry(model)).is_some_and(chosen);
        let pictured = project.files().has(entry.id.thumbnail_path())
            || stored::has_recipe(assets, &entry.path);
        let wanted = entry.kind == Kind::Model
            || args.skins
            || pictured
            || places.contains(&root.join(&entry.path));
        if wanted && (chosen(entry) || through_model) {
            selected.push((model.unwrap_or(entry.path.clone()), entry.kind, entry.path.clone()));
        }
    }
    selected.sort();
    Ok(selected.into_iter().map(|(.., path)| path).collect())
}

/// Stores the preset's recipe. Skins that follow a model of the set go on following it.
fn apply(
    project: &mut Project,
    paths: &[String],
    preset: &Preset,
    by_choice: bool,
    plan: &mut Plan,
) -> anyhow::Result<()> {
    let assets = project.assets().clone();
    let follows = |path: &String| {
        !stored::has_recipe(&assets, path)
            && stored::model_of(&assets, path).is_some_and(|model| paths.contains(&model))
    };
    let leaders = paths.iter().filter(|path| !follows(path)).cloned();
    let is_deliberate = |path: &String| match stored::author(&assets, path) {
        Some(Author::Artist) => true,
        Some(Author::ChosenFlags) => !preset.name.is_empty(),
        Some(Author::Preset(_)) | None => false,
    };
    let (kept, changed): (Vec<_>, Vec<_>) =
        leaders.partition(|path| !by_choice && is_deliberate(path));
    if !kept.is_empty() {
        tracing::warn!(
            "{} kept the recipes made for them; name them, or a tag, to replace those",
            kept.len()
        );
    }
    for (path, recipe) in changed.iter().zip(preset.recipes(&assets, &changed)?) {
        // Flags alone change only what they name, so the rest is still its author's.
        let author = match stored::author(&assets, path) {
            _ if !preset.name.is_empty() => Author::Preset(preset.name.clone()),
            Some(Author::Preset(_)) | None if by_choice => Author::ChosenFlags,
            author => author.unwrap_or(Author::Preset(String::new())),
        };
        plan.unless_failed(stored::store(project, path, &recipe, author));
    }
    Ok(())
}

fn rebuild(project: &Project, path: &str, args: &Args) -> anyhow::Result<Vec<Job>> {
    let recipe = Recipe::load(project.assets(), path)?;
    let target = Target::of(project, path, &recipe)?;
    let fresh = args.stale && target.is_fresh();
    let product = if fresh { Product::Existing } else { Product::Still { hash: target.hash } };
    let still = Job {
        file: Some(target.file),
        project: Some(target.folder),
        ..job(project, path, recipe, product)
    };

    let file = project.root().join("thumbnails/turntables").join(path).with_added_extension("gif");
    let turntable = args.turntable().filter(|_| !(fresh && is_newer(&file, still.file.as_deref())));
    let turntable = turntable.map(|product| Job { product, file: Some(file), ..still.clone() });
    Ok([still].into_iter().chain(turntable).collect())
}

fn is_newer(file: &Path, than: Option<&Path>) -> bool {
    let modified = |file: &Path| file.metadata().and_then(|metadata| metadata.modified()).ok();
    modified(file) >= than.and_then(modified)
}

/// Pictures under readable names, for use elsewhere.
/// The project's recipes and icons stay as they are.
fn export(
    project: &Project,
    paths: &[String],
    preset: &Preset,
    args: &Args,
    plan: &mut Plan,
) -> anyhow::Result<()> {
    let readable =
        |path: &&String| plan.unless_failed(Recipe::load(project.assets(), path)).is_some();
    let paths: Vec<_> = paths.iter().filter(readable).cloned().collect();
    for (path, recipe) in paths.iter().zip(preset.recipes(project.assets(), &paths)?) {
        let product = args.turntable().unwrap_or(Product::Still { hash: String::new() });
        let label = project.root().join(path).display().to_string();
        plan.jobs.push(Job { label, ..job(project, path, recipe, product) });
    }
    files::name_outputs(&mut plan.jobs, args);
    plan.jobs
        .iter()
        .flat_map(|job| &job.file)
        .try_for_each(|file| stored::spare_textures(project, file))
}

fn job(project: &Project, path: &str, recipe: Recipe, product: Product) -> Job {
    let names = stored::model_of(project.assets(), path).into_iter().chain([path.to_owned()]);
    let caption = names.map(|path| files::stem(Path::new(&path))).collect::<Vec<_>>().join("-");
    let source = Source::Asset(project.assets().clone(), path.to_owned());
    Job { label: path.to_owned(), caption, source, recipe, product, file: None, project: None }
}
