//! `circuitmind demo`: a bot plays, and each frame is written out.
//! The steps do not depend on the frame rate.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, sync_channel};

use anyhow::{Context, Result, anyhow, ensure};
use circuitmind_sim::{Bot, State, TICKS_PER_SECOND};
use ferrite::asset::{Image, check_outputs, keep_outputs_inside, write_atomically};
use ferrite::terminal;
use image::codecs::gif::{GifEncoder, Repeat};
use indicatif::ProgressIterator;

use super::{Global, Photographer, StartArgs, within};
use crate::app::Game;
use crate::quality::Quality;
use crate::run::Run;
use crate::sound::Recorder;
use crate::ui::screens::Screen;

const GIF_WIDTH: u32 = 480;
const GIF_FPS: f64 = 25.0;
/// The quantiser's scale, from 1, the finest, to 30, the fastest.
const GIF_SPEED: i32 = 25;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long the bot plays
    #[arg(long, value_name = "S", default_value_t = 30.0, value_parser = within(0.02, 3600.0))]
    seconds: f64,
    /// Take no pictures of this many seconds at the start
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = within(0.0, 3600.0))]
    from: f64,
    /// Pictures for each second of play
    #[arg(long, value_name = "F", default_value_t = 10.0, value_parser = within(0.01, 240.0))]
    fps: f64,
    #[arg(long, value_name = "WxH", default_value = "640x360", value_parser = super::size)]
    size: [u32; 2],
    /// Also write what is heard, as demo.wav
    #[arg(long)]
    sound: bool,
    #[command(flatten)]
    start: StartArgs,
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    let Args { from, seconds, .. } = args;
    ensure!(from < seconds, "--from {from} leaves nothing of --seconds {seconds}");
    let content = global.content()?;
    let run = Run::new(content.rules.clone(), args.seed, &args.start.start())?;
    let renderer = global.renderer()?;
    // Nobody waits on these frames as they play.
    let quality =
        global.quality.unwrap_or(Quality::suited_to(renderer.adapter()).max(Quality::Low));
    let mut game = Game::new(content, run, Screen::Playing, quality)?;
    let mut photographer = Photographer::new(renderer, &mut game, args.size);

    let frames = ((args.seconds - args.from) * args.fps - 1e-6).ceil() as u32;
    // An earlier, longer demo's last frames would read as this one's.
    let leftovers: Vec<_> = (frames..)
        .map(|frame| frame_path(&args.out, frame))
        .take_while(|file| file.exists())
        .collect();
    let others = ["demo.gif", "summary.json"].into_iter().chain(args.sound.then_some("demo.wav"));
    let outputs = (0..frames)
        .map(|frame| frame_path(&args.out, frame))
        .chain(others.map(|name| args.out.join(name)));
    keep_outputs_inside(&args.out);
    check_outputs(outputs.chain(leftovers.clone()))?;
    std::fs::create_dir_all(&args.out).with_context(|| args.out.display().to_string())?;

    let mut player =
        Player { bot: Bot::new(args.seed), steps: 0, recorder: args.sound.then(Recorder::default) };
    std::thread::scope(|scope| {
        let (pictures, queue) = sync_channel(2);
        let writer = scope.spawn(|| write_pictures(queue, &args.out, args.fps));
        for frame in (0..frames).progress() {
            // A picture shows the end of its interval, so the last one is the state that is hashed.
            let end = (from + f64::from(frame + 1) / args.fps).min(seconds);
            player.play_until(&mut game, end)?;
            photographer.draw(&mut game, args.fps.recip() as f32)?;
            if pictures.send(photographer.read()?).is_err() {
                break;
            }
        }
        drop(pictures);
        writer.join().map_err(|_| anyhow!("the pictures could not be written"))?
    })?;
    player.play_until(&mut game, args.seconds)?;
    if let Some(recorder) = &player.recorder {
        write_atomically(args.out.join("demo.wav"), recorder.wav_from(args.from)?)?;
    }
    check_outputs(&leftovers)?;
    for file in leftovers.iter() {
        _ = std::fs::remove_file(file);
    }

    let summary = serde_json::to_string_pretty(&summary(&game.run.state, frames))? + "\n";
    write_atomically(args.out.join("summary.json"), &summary)?;
    tracing::info!("wrote {frames} frames, demo.gif and summary.json to {}", args.out.display());
    Ok(terminal::print(&summary)?)
}

fn summary(state: &State, frames: u32) -> serde_json::Value {
    let totals = &state.summary;
    serde_json::json!({
        "seed": state.seed,
        "frames": frames,
        "ticks": state.tick,
        "hits_dealt": totals.hits_dealt,
        "hits_taken": totals.hits_taken,
        "kills": totals.kills,
        "drops": totals.drops,
        "equips": totals.equips,
        "state_hash": state.hash(),
    })
}

struct Player {
    bot: Bot,
    steps: u32,
    recorder: Option<Recorder>,
}

impl Player {
    fn play_until(&mut self, game: &mut Game, seconds: f64) -> Result<()> {
        // The nudge keeps a time that falls on a step from being rounded to the one before.
        let steps = seconds * f64::from(TICKS_PER_SECOND) + 1e-6;
        while self.steps < steps as u32 {
            game.spectate(&self.bot.input(&game.run.rules, &game.run.state))?;
            if let Some(recorder) = &mut self.recorder {
                game.record_step(recorder);
            }
            self.steps += 1;
        }
        game.blend = steps.fract() as f32;
        Ok(())
    }
}

fn frame_path(folder: &Path, frame: u32) -> PathBuf {
    folder.join(format!("frame-{frame:04}.png"))
}

/// Saves each picture, and gathers small copies of some into the GIF.
fn write_pictures(pictures: Receiver<Image>, folder: &Path, fps: f64) -> Result<()> {
    let stride = (fps / GIF_FPS).ceil();
    let path = folder.join("demo.gif");
    let delay =
        image::Delay::from_saturating_duration(std::time::Duration::from_secs_f64(stride / fps));
    let mut bytes = Vec::new();
    let mut gif = GifEncoder::new_with_speed(&mut bytes, GIF_SPEED);
    gif.set_repeat(Repeat::Infinite)?;
    for (frame, picture) in (0..).zip(pictures) {
        picture.save(frame_path(folder, frame))?;
        if frame % stride as u32 == 0 {
            let [width, height] = picture.size();
            let whole =
                image::RgbaImage::from_raw(width, height, picture.pixels().as_flattened().to_vec());
            let small = image::DynamicImage::from(whole.unwrap_or_default())
                .thumbnail(width.min(GIF_WIDTH), height);
            gif.encode_frame(image::Frame::from_parts(small.into_rgba8(), 0, 0, delay))?;
        }
    }
    drop(gif);
    Ok(write_atomically(path, bytes)?)
}
