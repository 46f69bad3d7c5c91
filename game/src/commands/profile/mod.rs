//! `circuitmind profile`: what real play costs, with every view, particle and panel.

mod gesture;
mod pilot;

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use circuitmind_sim::{TICK_SECONDS, TICKS_PER_SECOND};
use ferrite::asset::check_outputs;
use ferrite::profile::{Comparison, Pipeline, Recording, Report};
use ferrite::render::{self, Renderer};
use ferrite::terminal;
use web_time::Instant;

use self::gesture::Gesture;
use self::pilot::{Pilot, Script};
use super::shot::{self, ScreenName};
use super::{Global, Photographer, StartArgs, within};
use crate::app::{Game, log_event};
use crate::quality::Quality;
use crate::ui::screens::Screen;

type Drawn = Result<(), render::Error>;

/// Play is followed on screen for this many steps before the first frame, so that it has its decals
/// and debris.
const LEAD_IN: u32 = 20 * TICKS_PER_SECOND;
/// By then a bot has loot for the screens to show.
const SECONDS_BEFORE_A_SCREEN: f64 = 90.0;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  circuitmind profile --busiest --pipelined --trace fight.json
  circuitmind profile --screen inventory --save inventory.json
  circuitmind profile --frames 1800 --fps 1                      Memory over 30 minutes of play
  circuitmind profile --compare before.json after.json")]
pub struct Args {
    /// Play these recorded inputs, in place of a bot
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "StartArgs"])]
    replay: Option<PathBuf>,
    /// The bot's run. It is kept alive, and after a win goes on to the next seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    start: StartArgs,
    /// Open this screen, and measure that
    #[arg(long, default_value = "combat")]
    screen: ScreenName,
    /// What the player does on that screen
    #[arg(long, requires = "screen")]
    gesture: Option<Gesture>,
    /// Begin this many seconds into the run [default: 0; for a bot on another screen than combat,
    /// 90]
    #[arg(long, value_name = "S", value_parser = within(0.0, 43_200.0))]
    from: Option<f64>,
    /// Begin where the run has the most enemies, projectiles and events
    #[arg(long, conflicts_with = "from")]
    busiest: bool,
    /// How many frames to measure [default: 600, or 60 on a software adapter]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=200_000))]
    frames: Option<u32>,
    /// Frames for each second of play. Each frame's CPU time includes the steps since the last
    #[arg(long, value_name = "F", default_value_t = 60.0, value_parser = within(0.1, 240.0))]
    fps: f64,
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = super::size)]
    size: [u32; 2],
    /// Let Automatic quality choose, as for a display of this many frames a second
    #[arg(long, value_name = "HZ", value_parser = within(1.0, 1000.0))]
    automatic: Option<f64>,
    /// Then play the frames again, overlapping as in a window, and report their rate
    #[arg(long)]
    pipelined: bool,
    /// Print JSON in place of a table
    #[arg(long)]
    json: bool,
    /// Also write the JSON to a file, for --compare
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Also write every frame as a trace for Perfetto or chrome://tracing
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Compare two saved runs pass by pass, and draw nothing
    #[arg(long, num_args = 2, value_names = ["BEFORE", "AFTER"], action = clap::ArgAction::Set)]
    #[arg(conflicts_with_all = [
        "replay", "seed", "screen", "busiest", "frames", "pipelined", "save", "trace",
    ])]
    compare: Vec<PathBuf>,
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    let text = if let [before, after] = &args.compare[..] {
        let comparison = Comparison::new(&Report::open(before)?, &Report::open(after)?);
        if args.json { comparison.to_json() } else { comparison.to_string() }
    } else {
        let report = measure(&args, global)?;
        args.save.iter().try_for_each(|path| report.save(path))?;
        if args.json { report.to_json() } else { report.to_string() }
    };
    Ok(terminal::print(&format!("{}\n", text.trim_matches('\n')))?)
}

fn measure(args: &Args, global: &Global) -> Result<Report> {
    let launched = Instant::now();
    let content = global.content()?;
    let script = Script::new(&content, args.replay.as_deref(), args.seed, args.start.start())?;
    check_outputs(args.save.iter().chain(&args.trace))?;
    let mut renderer = global.renderer()?;
    let quality = global.quality.unwrap_or(Quality::suited_to(renderer.adapter()));
    let software = renderer.adapter().software;
    let warm_up = if software { 2 } else { 30 };
    let usual_frames = if software { 60 } else { 600 };
    let mut game = Game::new(content, script.begin()?.0, Screen::TITLE, quality)?;
    game.forced_quality = args.automatic.is_none().then_some(quality);
    game.rehearse(&mut renderer)?;
    let mut bench =
        Bench { photographer: Photographer::new(renderer, &mut game, args.size), game, args };
    bench.draw(0.0)?;
    bench.photographer.0.renderer.wait()?;
    let launch_ms = launched.elapsed().as_secs_f32() * 1e3;

    let frames = args.frames.unwrap_or(usual_frames);
    let usual_from = if args.screen == ScreenName::Combat || args.replay.is_some() {
        0.0
    } else {
        SECONDS_BEFORE_A_SCREEN
    };
    let from = match args.busiest {
        true => script.busiest(bench.steps_before(frames) as usize)?,
        false => (args.from.unwrap_or(usual_from) * f64::from(TICKS_PER_SECOND)) as u32,
    };

    let mut recording = Recording::default();
    bench.photographer.0.renderer.set_profiling(true);
    bench.play(&script, from, warm_up, frames, |renderer, started, note| match note {
        Some(note) => recording.await_frame(renderer, started, note),
        None => recording.await_frame(renderer, started, String::new()).map(|()| recording.clear()),
    })?;
    ensure!(!recording.samples.is_empty(), "the replay has no steps left to measure");
    let seconds = from as f32 * TICK_SECONDS;
    let screen = bench.game.screen.name();
    let quality = bench.game.quality();
    let mut about =
        format!("{script}, {screen} from {seconds:.1} s at {} fps, {quality:?} quality", args.fps);
    if args.automatic.is_some() {
        about += &format!(" at a scale of {} in the end", bench.game.render_scale());
    }
    let mut report =
        recording.report(&bench.photographer.0.renderer, bench.game.world_view(), &about);
    report.size = args.size;
    report.launch_ms = Some(launch_ms);

    if args.pipelined {
        let mut pipeline = Pipeline::default();
        bench.photographer.0.renderer.set_profiling(false);
        bench.play(&script, from, warm_up.max(3), frames, |renderer, started, _| {
            pipeline.end_frame(renderer, started)
        })?;
        bench.photographer.0.renderer.wait()?;
        report.pipelined = pipeline.rate(report.frames);
    }
    // Drawing has read more files.
    check_outputs(args.save.iter().chain(&args.trace))?;
    args.trace.iter().try_for_each(|path| recording.save_trace(&report, path))?;
    Ok(report)
}

struct Bench<'a> {
    game: Game,
    photographer: Photographer,
    args: &'a Args,
}

impl Bench<'_> {
    fn steps_before(&self, frame: u32) -> f64 {
        // The nudge keeps a frame that falls on a step from being rounded to the one before.
        f64::from(frame) * f64::from(TICKS_PER_SECOND) / self.args.fps + 1e-6
    }

    fn draw(&mut self, seconds: f32) -> Result<()> {
        if let Some(hertz) = self.args.automatic {
            self.game.keep_pace(&self.photographer.0.renderer, seconds, hertz.recip() as f32);
        }
        self.photographer.draw(&mut self.game, seconds)?;
        self.photographer.0.paint().map(drop).map_err(|failure| anyhow!(failure))
    }

    /// `submitted` hears of each frame: when it began, and what happened in it.
    /// Time stands still during the warm-up, whose frames have no note, so that an effect's first
    /// use is among those measured.
    fn play(
        &mut self,
        script: &Script,
        from: u32,
        warm_up: u32,
        frames: u32,
        mut submitted: impl FnMut(&mut Renderer, Instant, Option<String>) -> Drawn,
    ) -> Result<()> {
        let mut pilot = self.reach(script, from)?;
        let seconds = self.args.fps.recip() as f32;
        for _ in 0..warm_up {
            let started = Instant::now();
            self.draw(0.0)?;
            submitted(&mut self.photographer.0.renderer, started, None)?;
        }
        for frame in 0..frames {
            let started = Instant::now();
            let before = self.steps_before(frame);
            let after = self.steps_before(frame + 1);
            if self.args.screen != ScreenName::Combat {
                self.act(frame, seconds)?;
            } else if pilot.play(&mut self.game, after as u32 - before as u32)? {
                self.game.blend = after.fract() as f32;
            } else {
                break;
            }
            self.draw(seconds)?;
            let note = pilot.note(&self.game.run.state);
            submitted(&mut self.photographer.0.renderer, started, Some(note))?;
        }
        Ok(())
    }

    fn reach<'a>(&mut self, script: &'a Script, from: u32) -> Result<Pilot<'a>> {
        let (mut run, mut pilot) = script.begin()?;
        let mut step = || pilot.step(&mut run).map(|events| events.iter().for_each(log_event));
        let unseen = (0..from.saturating_sub(LEAD_IN)).all(|_| step().is_some());
        self.game.replace_run(run)?;
        let reached = unseen && pilot.play(&mut self.game, from.min(LEAD_IN))?;
        ensure!(reached, "{script} ends before {:.1} s", from as f32 * TICK_SECONDS);
        pilot.forget_events();
        if self.args.screen != ScreenName::Combat {
            let is_opened_later = self.args.gesture == Some(Gesture::Open);
            let screen = if is_opened_later { ScreenName::Title } else { self.args.screen };
            shot::open(&mut self.game, screen)?;
        }
        if self.args.gesture == Some(Gesture::Rest) {
            (0..Gesture::SECONDS_TO_SETTLE * 10).try_for_each(|_| self.game.idle(0.1))?;
        }
        Ok(pilot)
    }

    fn act(&mut self, frame: u32, seconds: f32) -> Result<()> {
        let Some(gesture) = self.args.gesture else { return self.game.idle(seconds) };
        if gesture == Gesture::Open {
            shot::switch_to(&mut self.game, self.args.screen)?;
        }
        self.game.feed(&gesture.input(frame, self.args.size), seconds)
    }
}
