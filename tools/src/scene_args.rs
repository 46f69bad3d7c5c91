//! What `render` and `profile` both take: a scene file, and changes to how it is drawn.

use std::path::PathBuf;

use anyhow::Context;
use ferrite::render::{Effect, Quality, Shader, Show, View};
use ferrite::scene::SceneFile;

use crate::quality;

#[derive(clap::Args)]
pub struct SceneArgs {
    /// A scene file, or a glTF model; docs/scenes.md has the format
    pub scene: PathBuf,
    /// The picture's size: WxH, or N for a square
    #[arg(long, default_value = "1920x1080", value_parser = crate::size::parse)]
    size: [u32; 2],
    /// How much is spent on light. high is every real-time technique, and reference path-traces
    #[arg(long, value_parser = quality::named())]
    pub quality: Option<Quality>,
    /// How many paths each pixel gets with --quality reference [default: 128]
    #[arg(long, value_name = "N", value_parser = quality::samples())]
    pub samples: Option<u32>,
    /// Show final, albedo, normal, roughness, metalness, emission, shadow, cascades, depth,
    /// occlusion, motion, lights, overdraw, decal-boxes, lamp-shadow, sky-shadow, bounced-light,
    /// reflections, light-shafts, transparency or layers
    #[arg(long, value_name = "VIEW", value_parser = show)]
    show: Option<String>,
    /// Run a 2D shader over the picture: a WGSL file, or builtin:NAME.
    /// Repeat it for several, in order
    #[arg(long, value_name = "FILE.wgsl")]
    post: Vec<PathBuf>,
    /// Change a render setting, such as bloom=false or shadows.cascades=2, or with post.NAME a 2D
    /// shader's parameter
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    set: Vec<(String, String)>,
    /// The scene's clock, in seconds
    #[arg(long, default_value_t = 0.0, value_name = "T", value_parser = seconds)]
    #[arg(allow_negative_numbers = true)]
    pub time: f32,
}

impl SceneArgs {
    pub fn open(&self) -> anyhow::Result<(SceneFile, View)> {
        let (file, view) = self.open_to_trace()?;
        if self.samples.is_some() && !view.settings.reference.enabled {
            tracing::warn!("--samples has no effect without --quality reference");
        }
        Ok((file, view))
    }

    /// For a command that path-traces at any quality, and so always has a use for `--samples`.
    pub fn open_to_trace(&self) -> anyhow::Result<(SceneFile, View)> {
        let mut file = SceneFile::open(&self.scene)?;
        file.set_time(self.time);
        let mut view = file.view(self.size);
        if let Some(quality) = self.quality {
            view.settings.set_quality(quality);
        }
        if let Some(samples) = self.samples {
            view.settings.reference.samples = samples;
        }
        for path in &self.post {
            let builtin = path.to_str().and_then(|path| path.strip_prefix("builtin:"));
            view.effects
                .push(Effect::new(builtin.map_or_else(|| Shader::open(path), Shader::builtin)?));
        }
        for (key, value) in &self.set {
            match key.strip_prefix("post.") {
                Some(name) => set_parameter(&mut view.effects, name, value)
                    .with_context(|| format!("{key}={value}"))?,
                None => view.settings.set(key, value)?,
            }
        }
        if let Some(show) = &self.show {
            view.settings.set("show", show)?;
        }
        if view.settings.show != Show::Final && !self.post.is_empty() {
            tracing::warn!(
                "--post has no effect with --show, since 2D shaders run only over the final picture"
            );
        }
        Ok((file, view))
    }
}

/// Sets it in every effect that has it.
fn set_parameter(effects: &mut [Effect], name: &str, value: &str) -> anyhow::Result<()> {
    let numbers = value.trim_matches(['[', ']']).split(',').map(|number| number.trim().parse());
    let numbers: Vec<f32> =
        numbers.collect::<Result<_, _>>().context("write numbers with commas between")?;
    let outcomes = effects.iter_mut().map(|effect| effect.set(name, &numbers));
    Ok(outcomes.reduce(Result::or).context("there is no --post shader")??)
}

fn show(name: &str) -> Result<String, ferrite::render::Error> {
    ferrite::render::Settings::default().set("show", name).map(|()| name.to_owned())
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, such as bloom.strength=0.5")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

fn seconds(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds: &f32| seconds.abs() <= 1e6)
        .ok_or("write a number of seconds, up to a million")
}
