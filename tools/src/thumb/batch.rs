//! Draws a list of jobs.
//! One thread loads ahead and another encodes behind, so that the GPU does not wait on either.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use anyhow::Context;
use ferrite::asset::{self, Assets, Folder, Image, Model, write_atomically};
use ferrite::locker::{Locker, Recipe, Subject};
use ferrite::render::Renderer;
use ferrite::terminal::{self, escape};
use indicatif::{ProgressBar, ProgressStyle};

use super::format::Format;
use super::sheet::Sheet;
use super::stored::Shaders;
use super::{has_extension, picture, shoot};

#[derive(Clone)]
pub enum Source {
    /// A glTF file that no project knows, and one of its material variants.
    File(PathBuf, Option<String>),
    Asset(Arc<Assets>, String),
}

#[derive(Clone)]
pub struct Job {
    /// What a message calls it.
    pub label: String,
    /// What a contact sheet calls it.
    pub caption: String,
    pub source: Source,
    pub recipe: Recipe,
    pub product: Product,
    /// `None` when only a contact sheet is wanted.
    pub file: Option<PathBuf>,
    /// The project that the file is an icon of.
    pub project: Option<Folder>,
}

#[derive(Clone)]
pub enum Product {
    Still {
        hash: String,
    },
    /// The file is up to date, and is only read for a contact sheet.
    Existing,
    Turntable {
        frames: u32,
    },
}

impl Source {
    pub fn load(&self) -> anyhow::Result<Subject> {
        match self {
            Self::Asset(assets, path) => Ok(Subject::load(assets, path)?),
            Self::File(file, variant) => {
                let model = Model::open(file)?;
                let varied = variant.as_ref().and_then(|name| model.with_variant(name));
                Ok(Arc::new(varied.unwrap_or(model)).into())
            }
        }
    }

    /// Reads its files and decodes none. One that cannot be read will be reported when it is drawn.
    fn read_inputs(&self) {
        match self {
            Self::Asset(assets, path) => assets.fingerprint(path).ok(),
            Self::File(file, _) => {
                Assets::around(file).and_then(|(assets, path)| assets.fingerprint(&path)).ok()
            }
        };
    }
}

/// One job's picture may be a later job's texture, so every input is read before anything is
/// replaced.
pub fn check_outputs(jobs: &[Job], sheet: Option<&Path>) -> anyhow::Result<()> {
    let outputs = || jobs.iter().filter_map(|job| job.file.as_deref()).chain(sheet);
    if outputs().any(Path::exists) {
        jobs.iter().for_each(|job| job.source.read_inputs());
    }
    Ok(asset::check_outputs(outputs())?)
}

/// A job that fails does so alone, and its error is returned.
pub fn run(
    jobs: &[Job],
    renderer: &mut Renderer,
    mut sheet: Option<&mut Sheet>,
) -> Vec<anyhow::Error> {
    let style = ProgressStyle::with_template("{bar:32} {pos}/{len} {eta:>4}  {wide_msg}")
        .expect("a valid template");
    let progress = &ProgressBar::new(jobs.len() as u64).with_style(style);
    let (to_draw, loaded) = mpsc::sync_channel(1);
    let (to_save, drawn) = mpsc::sync_channel::<(&Job, anyhow::Result<Vec<Image>>)>(1);
    let shaders = Shaders::of(renderer);
    let failures = std::thread::scope(|scope| {
        scope.spawn(move || jobs.iter().try_for_each(|job| to_draw.send((job, load(job))).ok()));
        let saver = scope.spawn(move || {
            let outcomes = drawn.iter().map(|(job, frames)| {
                let sheet = sheet.as_deref_mut();
                let saved = frames.and_then(|frames| save(job, &frames, shaders, sheet));
                progress.inc(1);
                saved.map(|()| progress.suspend(|| report(job)))
            });
            outcomes.filter_map(Result::err).collect()
        });
        let mut locker = Locker::default();
        for (job, subject) in loaded {
            progress.set_message(escape(&job.label));
            let frames =
                subject.and_then(|subject| draw(job, subject, &mut locker, renderer, progress));
            to_save.send((job, frames)).expect("the saver outlives the queue");
        }
        drop(to_save);
        saver.join().expect("saving does not panic")
    });
    progress.finish_and_clear();
    failures
}

fn load(job: &Job) -> anyhow::Result<Option<Subject>> {
    let subject =
        (!matches!(job.product, Product::Existing)).then(|| job.source.load()).transpose();
    if let Source::Asset(assets, _) = &job.source {
        assets.trim();
    }
    subject
}

fn draw(
    job: &Job,
    subject: Option<Subject>,
    locker: &mut Locker,
    renderer: &mut Renderer,
    progress: &ProgressBar,
) -> anyhow::Result<Vec<Image>> {
    let Some(subject) = subject else {
        return job.file.iter().map(|file| Ok(Image::open(file)?)).collect();
    };
    let recipe = &job.recipe;
    let label = escape(&job.label);
    let report = |done: f32| progress.set_message(format!("{label}  {:.0}%", 100.0 * done));
    let frames = match job.product {
        Product::Turntable { frames } => {
            shoot::turntable(locker, renderer, &subject, recipe, frames, report)
        }
        _ => {
            let watch = |done| {
                report(done);
                true
            };
            shoot::still(locker, renderer, &subject, recipe, watch).map(|image| vec![image])
        }
    };
    frames.with_context(|| job.label.clone())
}

fn save(
    job: &Job,
    frames: &[Image],
    shaders: Shaders,
    sheet: Option<&mut Sheet>,
) -> anyhow::Result<()> {
    if let Some(sheet) =
        sheet.filter(|sheet| sheet.entries.last().is_none_or(|(last, _)| *last != job.caption))
    {
        sheet
            .entries
            .push((job.caption.clone(), Arc::new(picture::shrunk(&frames[0], sheet.cell))));
    }
    let Some(file) = &job.file else { return Ok(()) };
    let bytes = match &job.product {
        Product::Existing => return Ok(()),
        Product::Still { hash } => {
            let format = Format::of(file).unwrap_or_default();
            if let Some(loss) = format.loss(&frames[0]) {
                tracing::warn!("{}: {loss}", file.display());
            }
            let encoded = format.encode(&frames[0], shaders.vouch_for(hash));
            encoded.with_context(|| file.display().to_string())?
        }
        Product::Turntable { .. } if has_extension(file, &["gif"]) => picture::gif(frames)?,
        Product::Turntable { .. } => picture::animated_png(frames)?,
    };
    match &job.project {
        Some(project) => Ok(project.write(file, bytes)?),
        None => Ok(write_atomically(file, bytes)?),
    }
}

fn report(job: &Job) {
    if let Some(file) = job.file.as_ref().filter(|_| !matches!(job.product, Product::Existing)) {
        // The picture is saved, and a lost line is no reason to stop drawing.
        terminal::print(&format!("{}\t{}\n", escape(&file.to_string_lossy()), escape(&job.label)))
            .ok();
    }
}
