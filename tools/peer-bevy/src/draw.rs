//! One timed run of Bevy. Each has a process to itself, so that no mode inherits another's state.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use bevy::log::{Level, LogPlugin};
use bevy::pbr::experimental::meshlet::MeshletPlugin;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::PollType;
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice, RenderQueue};
use bevy::render::view::screenshot::{Screenshot, save_to_disk};
use bevy::render::{Render, RenderApp, RenderPlugin, RenderSystems};
use bevy::window::ExitCondition;
use serde::{Deserialize, Serialize};

use crate::mode::{Mode, Switch};
use crate::motion::{self, Clock};
use crate::world;

const FRAME_SECONDS: f32 = 1.0 / 60.0;
/// As a swap chain would allow, and as `ferrite profile --pipelined` does.
const FRAMES_IN_FLIGHT: usize = 2;
/// With too few, meshlets go missing.
const CLUSTER_SLOTS: u32 = 1 << 21;

#[derive(Serialize, Deserialize)]
pub struct Job {
    /// From `ferrite resolve`.
    pub scene: PathBuf,
    pub mode: Mode,
    /// Bevy's render thread is on and frames overlap. Otherwise each frame is awaited.
    pub pipelined: bool,
    pub frames: u32,
    /// Where to save the picture at time zero.
    pub picture: Option<PathBuf>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Timing {
    pub adapter: String,
    pub draws_decals: bool,
    /// The mean if pipelined, since only the rate counts then; otherwise the median.
    pub frame_ms: f32,
    /// The median time until the frame was submitted.
    /// If pipelined, that includes waiting for earlier frames.
    pub cpu_ms: f32,
}

pub fn run(job: &Job) -> Result<Timing> {
    let scene = serde_json::from_slice(
        &std::fs::read(&job.scene).context(job.scene.display().to_string())?,
    )?;
    let mut app = app(job.pipelined, &job.mode);
    let device = app.world().resource::<RenderDevice>().clone();
    let adapter = app.world().resource::<RenderAdapterInfo>().name.clone();
    let is_software = adapter.contains("llvmpipe");
    let target = world::populate(app.world_mut(), &scene, &job.mode, is_software)?;

    // Shaders load and compile, and cluster lists grow to fit, over the first few frames.
    let warm_up = if is_software { 8 } else { 30 };
    let mut frames = Vec::new();
    let mut submissions = Vec::new();
    for frame in -warm_up..job.frames as i32 {
        let started = Instant::now();
        app.world_mut().resource_mut::<Clock>().0 = frame as f32 * FRAME_SECONDS;
        app.update();
        let submitted = started.elapsed();
        if !job.pipelined {
            device.poll(PollType::wait_indefinitely())?;
        }
        if frame >= 0 {
            frames.push(started.elapsed().as_secs_f32() * 1e3);
            submissions.push(submitted.as_secs_f32() * 1e3);
        }
    }
    if let Some(path) = &job.picture {
        save_picture(&mut app, target, path)?;
    }
    ensure!(app.should_exit().is_none(), "Bevy stopped with a rendering error");
    let frame_ms = if job.pipelined {
        frames.iter().sum::<f32>() / frames.len() as f32
    } else {
        median(frames)
    };
    Ok(Timing {
        adapter,
        draws_decals: world::can_draw_decals(app.world()),
        frame_ms,
        cpu_ms: median(submissions),
    })
}

fn app(pipelined: bool, mode: &Mode) -> App {
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    app.add_plugins(if pipelined {
        plugins
    } else {
        plugins.disable::<PipelinedRenderingPlugin>()
    });
    app.add_plugins(motion::plugin);
    if mode.contains(&Switch::Meshlets) {
        app.add_plugins(MeshletPlugin { cluster_buffer_slots: CLUSTER_SLOTS });
    }
    if pipelined {
        // With no window, nothing else keeps the CPU from running ever further ahead of the GPU.
        let mut in_flight = VecDeque::new();
        let throttle = move |device: Res<RenderDevice>, queue: Res<RenderQueue>| {
            in_flight.push_back(queue.submit([]));
            if in_flight.len() > FRAMES_IN_FLIGHT {
                _ = device.poll(PollType::Wait {
                    submission_index: in_flight.pop_front(),
                    timeout: None,
                });
            }
        };
        app.sub_app_mut(RenderApp).add_systems(Render, throttle.in_set(RenderSystems::Cleanup));
    }
    while app.plugins_state() == bevy::app::PluginsState::Adding {
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    app.finish();
    app.cleanup();
    app
}

fn save_picture(app: &mut App, target: Handle<Image>, path: &PathBuf) -> Result<()> {
    _ = std::fs::remove_file(path);
    app.world_mut().resource_mut::<Clock>().0 = 0.0;
    // Clusters reach as far as the frame before needed.
    (0..3).for_each(|_| app.update());
    app.world_mut().spawn(Screenshot::image(target)).observe(save_to_disk(path.clone()));
    let saved = (0..100).any(|_| {
        app.update();
        path.exists()
    });
    ensure!(saved, "Bevy did not save {}", path.display());
    Ok(())
}

fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values[(values.len() - 1) / 2]
}
