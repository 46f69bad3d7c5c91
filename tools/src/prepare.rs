//! Making levels of detail and compressed textures ahead of the first frame that needs them.

use ferrite::asset::{Assets, Entry, Findings, Kind, Pack, Project};
use ferrite::render::prepare_model;
use indicatif::{ProgressBar, ProgressStyle};

/// Shows on the terminal the share that `work` says it has done.
pub fn with_bar<T>(work: impl FnOnce(&dyn Fn(f32)) -> T) -> T {
    const STEPS: u64 = 1000;
    let style =
        ProgressStyle::with_template("{bar:32} {percent:>3}%  preparing models and textures");
    let bar = ProgressBar::new(STEPS).with_style(style.expect("a valid template"));
    let outcome = work(&|done| bar.set_position((done * STEPS as f32) as u64));
    bar.finish_and_clear();
    outcome
}

/// Checks and prepares the chosen models, decoding each once.
pub fn examined(
    project: &Project,
    chosen: impl Fn(&Entry) -> bool,
    progress: &dyn Fn(f32),
) -> Findings {
    let models = project.entries().iter().filter(|entry| entry.kind == Kind::Model);
    let count = models.filter(|entry| chosen(entry)).count() as f32;
    let mut before = 0.0;
    project.examine_models(chosen, |model| {
        prepare_model(model, &|done| progress((before + done) / count));
        before += 1.0;
    })
}

/// Prepares the models among `paths`, holding one at a time. A broken one is passed over.
pub fn imported<'a>(
    packs: &[Pack],
    paths: impl IntoIterator<Item = &'a String>,
    progress: &dyn Fn(f32),
) {
    let assets = Assets::new(packs.iter().cloned());
    let models = paths.into_iter().filter(|path| Kind::of(path) == Some(Kind::Model));
    each(&Vec::from_iter(models), progress, |path, progress| {
        if let Some(model) = assets.model_unlogged(path) {
            prepare_model(&model, progress);
        }
        assets.trim();
    });
}

/// Gives each item an equal share of the progress.
pub fn each<T>(items: &[T], progress: &dyn Fn(f32), work: impl Fn(&T, &dyn Fn(f32))) {
    for (before, item) in items.iter().enumerate() {
        work(item, &|done| progress((before as f32 + done) / items.len() as f32));
    }
}
