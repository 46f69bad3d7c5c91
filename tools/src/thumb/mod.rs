//! `ferrite thumb`: icons and shots of loose models, or of a project from its stored recipes.

mod batch;
mod files;
pub mod format;
pub mod given;
pub mod picture;
pub mod preset;
mod project;
mod sheet;
pub mod shoot;
pub mod stored;

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use clap::error::ErrorKind;
use ferrite::asset::{Assets, keep_outputs_inside};
use ferrite::render::Quality;
use ferrite::terminal;
use serde::Serialize;

use crate::{Global, quality};
use batch::{Job, Product};
use format::Format;
use given::Given;
use preset::Preset;
use sheet::Sheet;

const EXAMPLES: &str = "\
Examples:
  ferrite thumb rifle.glb --out rifle.png --yaw 40 --size 1024x512
  ferrite thumb models/ --out icons/ --sheet icons.png
  ferrite thumb weapons/ --out icons/ --preset side-on
  ferrite thumb rifle.glb --out hero.jpg --size 3840x2160 --set ground=shadow
  ferrite thumb rifle.glb --out lit.jpg --set light.panorama=studio.hdr --set background=panorama
  ferrite thumb rifle.glb --turntable --out rifle.gif
  ferrite thumb --project my-mod --stale --skins
  ferrite thumb --project my-mod --preset icon --tag weapon --shared-scale";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// glTF files, skins, or folders of models. With --project, the part of it to draw
    #[arg(value_name = "MODEL", required_unless_present = "project")]
    models: Vec<PathBuf>,
    /// A .png, .webp or .jpg file for one model, or a folder.
    /// With --project, export there and leave the project as it is
    #[arg(long, short, value_name = "FILE|DIR")]
    #[arg(required_unless_present_any = ["project", "sheet"])]
    out: Option<PathBuf>,
    /// Of the pictures in an --out folder [default: png]
    #[arg(long, requires = "out", conflicts_with = "turntable")]
    format: Option<Format>,
    /// Draw a project's thumbnails from their stored recipes
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    /// Only those whose model, textures, materials or recipe changed
    #[arg(long, requires = "project", conflicts_with = "out")]
    stale: bool,
    /// Only assets with this tag; may be repeated
    #[arg(long, requires = "project")]
    tag: Vec<String>,
    /// default, icon, side-on, hero, showroom, front, side, top, isometric, or one from the
    /// project's thumbnails/presets.toml
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// Draw all to one scale, at which the largest just fits
    #[arg(long, conflicts_with = "scale")]
    shared_scale: bool,
    /// Every skin of each model too; without --project, also its glTF material variants
    #[arg(long)]
    skins: bool,
    /// Also lay the pictures out on one page
    #[arg(long, value_name = "FILE.png")]
    sheet: Option<PathBuf>,
    /// One full turn, as a GIF, or with --out FILE.png as an animated PNG that keeps its
    /// transparency
    #[arg(long)]
    turntable: bool,
    /// Frames in a turn, shown at 20 a second [default: 48]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=720))]
    frames: Option<u32>,
    #[command(flatten)]
    recipe: RecipeFlags,
    #[arg(skip)]
    given: Given,
}

/// These serialise as the recipe's keys.
#[derive(clap::Args, Serialize)]
#[command(next_help_heading = "Recipe")]
struct RecipeFlags {
    /// [default: 512]
    #[arg(long, value_name = "N|WxH", value_parser = crate::size::parse)]
    size: Option<[u32; 2]>,
    /// 0 looks from +Z, and more moves the camera toward +X [default: 30]
    #[arg(long, value_name = "DEGREES")]
    yaw: Option<f64>,
    /// More raises the camera [default: 18]
    #[arg(long, value_name = "DEGREES")]
    pitch: Option<f64>,
    /// More turns the model anticlockwise [default: 0]
    #[arg(long, value_name = "DEGREES")]
    roll: Option<f64>,
    /// Magnifies the fitted picture [default: 1]
    #[arg(long, value_name = "X")]
    zoom: Option<f64>,
    /// The field of view from bottom to top [default: 28]
    #[arg(long, value_name = "DEGREES")]
    fov: Option<f64>,
    /// No perspective
    #[arg(long = "ortho")]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    orthographic: bool,
    /// First turn each model side on and pointing right, by its grip and muzzle or its shape
    #[arg(long)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    side_on: bool,
    /// Brighten a dark model until it reads against a dark slot
    #[arg(long)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    lift: bool,
    /// What the picture's shorter side spans, in place of a fit
    #[arg(long, value_name = "METRES")]
    scale: Option<f64>,
    /// Pose the model by this animation [default: the rest pose]
    #[arg(long, value_name = "NAME")]
    animation: Option<String>,
    /// How far into the animation
    #[arg(long, value_name = "SECONDS")]
    time: Option<f64>,
    /// Samples along each side of a pixel, 1 to 4 [default: 2, and more for small pictures]
    #[arg(long, value_name = "N")]
    supersample: Option<u32>,
    /// medium shadows every light, high adds bounced light and reflections, reference path-traces
    #[arg(long, value_parser = quality::named())]
    quality: Option<Quality>,
    /// How many paths each pixel gets with --quality reference [default: 128]
    #[arg(long, value_name = "N", value_parser = quality::samples())]
    samples: Option<u32>,
    /// Any other key of the recipe, such as light.panorama=FILE.hdr, background='#rrggbb' or
    /// ground=shadow; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    #[serde(skip)]
    set: Vec<String>,
}

/// What is to be drawn, and what has failed already.
#[derive(Default)]
struct Plan {
    jobs: Vec<Job>,
    errors: Vec<anyhow::Error>,
}

impl Plan {
    fn unless_failed<T>(&mut self, result: Result<T, impl Into<anyhow::Error>>) -> Option<T> {
        result.map_err(|error| self.errors.push(error.into())).ok()
    }
}

pub fn run(mut args: Args, global: &Global) -> anyhow::Result<()> {
    if let Err(error) = args.check() {
        clap::Error::raw(ErrorKind::ValueValidation, format!("{error:#}\n")).exit();
    }
    args.out.as_deref().into_iter().filter(|out| out.is_dir()).for_each(keep_outputs_inside);
    args.given = Given::read(args.fields()?)?;
    let Plan { mut jobs, mut errors } = match &args.project {
        Some(folder) => project::plan(&mut global.project(folder)?, &args)?,
        None => files::plan(&args)?,
    };
    let fresh = jobs.iter().filter(|job| matches!(job.product, Product::Existing)).count();
    let total = jobs.len() - fresh + errors.len();
    jobs.retain(|job| args.sheet.is_some() || !matches!(job.product, Product::Existing));

    if !jobs.is_empty() {
        args.warn_of_unused_flags(&jobs);
        batch::check_outputs(&jobs, args.sheet.as_deref())?;
        errors.extend(draw(&jobs, &args, global)?);
    }
    if total == 1 && errors.len() == 1 {
        return Err(errors.remove(0));
    }
    errors.iter().for_each(|error| terminal::say(format_args!("error: {error:#}")));
    ensure!(errors.is_empty(), "{} of {total} could not be drawn", errors.len());
    if args.project.is_some() {
        terminal::say(format_args!("{total} drawn, {fresh} up to date"));
    }
    Ok(())
}

/// Returns why those that failed did.
fn draw(jobs: &[Job], args: &Args, global: &Global) -> anyhow::Result<Vec<anyhow::Error>> {
    let mut renderer = global.renderer()?;
    let stills =
        jobs.iter().filter(|job| !matches!(job.product, Product::Turntable { .. })).count();
    let mut sheet =
        args.sheet.as_ref().map(|_| Sheet::for_count(if stills > 0 { stills } else { jobs.len() }));
    let failures = batch::run(jobs, &mut renderer, sheet.as_mut());
    if let Some((sheet, file)) =
        sheet.filter(|sheet| !sheet.entries.is_empty()).zip(args.sheet.as_ref())
    {
        sheet.draw(renderer)?.save(file)?;
    }
    Ok(failures)
}

impl Args {
    fn check(&self) -> anyhow::Result<()> {
        preset::check(&self.fields()?)?;
        if let Some(out) = self.out.as_ref().filter(|out| !out.is_dir()) {
            let others = ["bmp", "tga", "tif", "tiff", "avif", "exr", "hdr", "glb", "gltf"];
            ensure!(!has_extension(out, &others), "--out {}: {}", out.display(), Format::ADVICE);
            let format = Format::of(out);
            ensure!(
                !self.turntable || format.is_none_or(|format| format == Format::Png),
                "--out {}: a turntable is a .gif or a .png file",
                out.display()
            );
            ensure!(
                format.zip(self.format).is_none_or(|(named, asked)| named == asked),
                "--out {}: its ending and --format disagree",
                out.display()
            );
            ensure!(
                self.turntable || !has_extension(out, &["gif"]),
                "--out {}: a .gif needs --turntable",
                out.display()
            );
        }
        let several = self.models.len() > 1
            || self.project.is_none() && self.models.iter().any(|model| model.is_dir());
        ensure!(
            !several || self.out_file().is_none(),
            "--out must be a folder when there are several models"
        );
        ensure!(
            self.sheet.as_ref().is_none_or(|file| has_extension(file, &["png"])),
            "--sheet must be a .png file"
        );
        Ok(())
    }

    fn warn_of_unused_flags(&self, jobs: &[Job]) {
        let is_still = jobs.iter().all(|job| job.recipe.animation.is_none());
        let is_orthographic = jobs.iter().all(|job| job.recipe.orthographic);
        let is_traced = jobs.iter().any(|job| job.recipe.quality == Some(Quality::Reference));
        let unused = [
            (
                self.recipe.samples.is_some() && !is_traced,
                "--samples has no effect without --quality reference",
            ),
            (
                self.frames.is_some() && !self.turntable,
                "--frames has no effect without --turntable",
            ),
            (self.recipe.time.is_some() && is_still, "--time has no effect without --animation"),
            (
                self.recipe.fov.is_some() && is_orthographic,
                "--fov has no effect on an orthographic picture",
            ),
        ];
        unused
            .iter()
            .filter(|(applies, _)| *applies)
            .for_each(|(_, warning)| tracing::warn!("{warning}"));
    }

    fn out_file(&self) -> Option<&Path> {
        let is_picture = |out: &Path| Format::of(out).is_some() || has_extension(out, &["gif"]);
        self.out.as_deref().filter(|out| is_picture(out) && !out.is_dir())
    }

    fn turntable(&self) -> Option<Product> {
        self.turntable.then_some(Product::Turntable { frames: self.frames.unwrap_or(48) })
    }

    fn fields(&self) -> anyhow::Result<toml::Table> {
        let mut fields = toml::Table::try_from(&self.recipe)?;
        for assignment in &self.recipe.set {
            let Some((key, text)) = assignment.split_once('=') else {
                bail!("--set {assignment}: write KEY=VALUE")
            };
            let value = text.trim().parse().unwrap_or_else(|_| toml::Value::from(text.trim()));
            let nest =
                |value, key: &str| toml::Table::from_iter([(key.trim().to_owned(), value)]).into();
            stored::overlay(&mut fields, key.rsplit('.').fold(value, nest).try_into()?);
        }
        Ok(fields)
    }

    /// The named preset with the flags over it; `None` if there is neither.
    fn preset(&self, assets: &Assets) -> anyhow::Result<Option<Preset>> {
        let mut preset = self
            .preset
            .as_ref()
            .map_or(Ok(Preset::default()), |name| preset::named(assets, name))?;
        stored::overlay(&mut preset.fields, self.fields()?);
        preset.given = self.given.clone();
        preset.shared_scale |= self.shared_scale;
        Ok((self.preset.is_some() || preset.shared_scale || !preset.fields.is_empty())
            .then_some(preset))
    }
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|found| {
        extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension))
    })
}
