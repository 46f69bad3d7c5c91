//! Runs both engines in turn over each scene, and writes a table and the pictures side by side.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use image::RgbImage;
use serde::Serialize;
use serde_json::Value;

use crate::draw::{Job, Timing};
use crate::mode::{self, Mode, Switch};

/// No new mode is tried on a scene after this long, unless `PEER_TUNING_SECONDS` says otherwise.
const TUNING_SECONDS: u64 = 300;
/// If deferred shading changes more of the picture than this, it has left the decals out. Other
/// modes are not held to it, since Bevy stacks overlapping decals in a different order each time.
const MOST_CHANGED: f32 = 0.005;

pub struct Bench {
    pub ferrite: PathBuf,
    pub out: PathBuf,
    pub size: String,
    pub frames: u32,
}

#[derive(Serialize)]
struct Row {
    scene: String,
    /// All that `ferrite profile --pipelined --json` printed.
    ferrite: Value,
    bevy_pipelined: Timing,
    bevy_awaited: Timing,
    bevy_mode: Mode,
    trials: Vec<Trial>,
    /// The share of pixels in which the two engines' pictures plainly differ.
    changed: f32,
}

#[derive(Serialize)]
struct Trial {
    mode: Mode,
    frame_ms: f32,
    /// Against the first trial's picture.
    changed: f32,
}

impl Bench {
    pub fn run(&self, scenes: &[String]) -> Result<()> {
        ensure!(self.frames > 0, "there must be at least one frame");
        let scratch = self.out.join("scratch");
        std::fs::create_dir_all(&scratch).context(scratch.display().to_string())?;
        let rows = self.rows(scenes, &scratch);
        std::fs::remove_dir_all(&scratch)?;
        print!("{}", self.table(&rows?));
        Ok(())
    }

    /// Saves after each row, so that a run cut short keeps what it has measured.
    fn rows(&self, scenes: &[String], scratch: &Path) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        for scene in scenes {
            rows.push(self.row(Path::new(scene), scratch).context(scene.clone())?);
            std::fs::write(self.out.join("results.json"), serde_json::to_string_pretty(&rows)?)?;
            std::fs::write(self.out.join("results.md"), self.table(&rows))?;
        }
        Ok(rows)
    }

    fn row(&self, scene: &Path, scratch: &Path) -> Result<Row> {
        let name = scene.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let [resolved, ours, theirs] =
            ["scene.json", "ferrite.png", "bevy.png"].map(|file| scratch.join(file));
        let ferrite = |verb: &str| {
            let mut command = Command::new(&self.ferrite);
            command.arg(verb).arg(scene).args(["--size", &self.size]);
            command
        };
        std::fs::write(&resolved, output(&mut ferrite("resolve"))?)?;
        output(ferrite("render").arg("--out").arg(&ours))?;
        let profile = output(ferrite("profile").args([
            "--pipelined",
            "--json",
            "--frames",
            &self.frames.to_string(),
        ]))?;

        let (bevy_mode, trials) = self.tune(&name, &resolved, &theirs)?;
        let job = |pipelined, picture| {
            draw(&Job {
                scene: resolved.clone(),
                mode: bevy_mode.clone(),
                pipelined,
                frames: self.frames,
                picture,
            })
        };
        let bevy_pipelined = job(true, Some(theirs.clone()))?;
        let bevy_awaited = job(false, None)?;
        let ours = image::open(ours)?.into_rgb8();
        let theirs = image::open(theirs)?.into_rgb8();
        side_by_side(&ours, &theirs).save(self.out.join(format!("{name}.png")))?;
        let ferrite = serde_json::from_slice(&profile)?;
        let changed = changed(&ours, &theirs);
        Ok(Row { scene: name, ferrite, bevy_pipelined, bevy_awaited, bevy_mode, trials, changed })
    }

    /// Flips each switch in turn, and keeps it so if Bevy then draws everything faster.
    fn tune(&self, name: &str, scene: &Path, picture: &Path) -> Result<(Mode, Vec<Trial>)> {
        let seconds =
            std::env::var("PEER_TUNING_SECONDS").map_or(Ok(TUNING_SECONDS), |text| text.parse())?;
        let deadline = Instant::now() + Duration::from_secs(seconds);
        let mut reference = None;
        let mut attempt = |mode: Mode| -> Result<Trial> {
            let frames = self.frames.div_ceil(4);
            let job = Job {
                scene: scene.into(),
                mode,
                pipelined: true,
                frames,
                picture: Some(picture.into()),
            };
            let frame_ms = draw(&job)?.frame_ms;
            let drawn = image::open(picture)?.into_rgb8();
            let changed = changed(reference.get_or_insert_with(|| drawn.clone()), &drawn);
            eprintln!(
                "{name}: Bevy {:?}: {frame_ms:.2} ms, {:.2}% of pixels changed",
                job.mode,
                changed * 100.0
            );
            Ok(Trial { mode: job.mode, frame_ms, changed })
        };
        let mut trials = vec![attempt(mode::first_guess())?];
        let mut best = 0;
        for switch in Switch::ALL.into_iter().take_while(|_| Instant::now() < deadline) {
            match attempt(mode::flipped(&trials[best].mode, switch)) {
                Ok(trial) => {
                    let whole = switch != Switch::Deferred || trial.changed <= MOST_CHANGED;
                    if whole && trial.frame_ms < trials[best].frame_ms {
                        best = trials.len();
                    }
                    trials.push(trial);
                }
                Err(error) => eprintln!("{name}: Bevy cannot flip {switch:?}: {error:#}"),
            }
        }
        Ok((trials[best].mode.clone(), trials))
    }

    fn table(&self, rows: &[Row]) -> String {
        let mut lines = vec![
            "| Scene | Pipelined: Ferrite | Bevy | Ratio | Awaited: Ferrite | Bevy | Ratio | \
             CPU: Ferrite | Bevy | Pixels that differ | Bevy's fastest mode (of those tried) |"
                .to_owned(),
            format!("{}|", "| --- ".repeat(11)),
        ];
        lines.extend(rows.iter().map(Row::line));
        if let Some(Row { ferrite, bevy_awaited: bevy, .. }) = rows.first() {
            let size = &self.size;
            let frames = self.frames;
            let adapter = &bevy.adapter;
            lines.push(format!(
                "\nMilliseconds a frame at {size}, over {frames} frames, on {adapter}."
            ));
            lines.push("In each picture Ferrite is on the left and Bevy on the right.".to_owned());
            if ferrite["adapter"] != bevy.adapter {
                lines.push(format!(
                    "The ratios mean nothing: Ferrite ran on {}.",
                    ferrite["adapter"]
                ));
            }
            if !bevy.draws_decals {
                lines.push(
                    "Bevy drew no decals: they need binding arrays, which this adapter lacks."
                        .to_owned(),
                );
            }
        }
        lines.join("\n") + "\n"
    }
}

impl Row {
    fn line(&self) -> String {
        let ours =
            |path| self.ferrite.pointer(path).and_then(Value::as_f64).unwrap_or(f64::NAN) as f32;
        let both =
            |ours: f32, theirs: f32| format!("{ours:.2} | {theirs:.2} | {:.2}×", theirs / ours);
        format!(
            "| {} | {} | {} | {:.2} | {:.2} | {:.1}% | {:?} ({}) |",
            self.scene,
            both(ours("/pipelined/frame_ms/mean"), self.bevy_pipelined.frame_ms),
            both(ours("/frame_ms/median"), self.bevy_awaited.frame_ms),
            ours("/cpu_ms/median"),
            self.bevy_awaited.cpu_ms,
            self.changed * 100.0,
            self.bevy_mode,
            self.trials.len(),
        )
    }
}

fn draw(job: &Job) -> Result<Timing> {
    let printed = output(
        Command::new(std::env::current_exe()?).arg("draw").arg(serde_json::to_string(job)?),
    )?;
    Ok(serde_json::from_slice(&printed)?)
}

fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("{command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", output.status);
    Ok(output.stdout)
}

/// The share of pixels that differ by more than a tenth in some channel.
fn changed(first: &RgbImage, second: &RgbImage) -> f32 {
    let differing = first
        .pixels()
        .zip(second.pixels())
        .filter(|(a, b)| (0..3).any(|at| a[at].abs_diff(b[at]) > 25));
    differing.count() as f32 / first.pixels().len() as f32
}

fn side_by_side(left: &RgbImage, right: &RgbImage) -> RgbImage {
    let width = left.width();
    RgbImage::from_fn(width * 2, left.height(), |x, y| {
        *[left, right][usize::from(x >= width)].get_pixel(x % width, y)
    })
}
