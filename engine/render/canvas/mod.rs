//! Paints a page's list of shapes, text and pictures with Vello.

mod list;
mod pictures;
mod replay;

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use vello_gpu::color::AlphaColor;
use vello_gpu::kurbo::{Rect, Vec2};
use vello_gpu::{ClearSettings, RectU16, RenderSettings, RenderSize, SizeU16, TargetInit};

pub(crate) use self::list::{List, overlap};
use self::pictures::Bound;
use super::resident::Textures;
use crate::asset::{Texture, ViewTarget};
use crate::error::Error;
use crate::gpu::{Gpu, Recorder, Target};
use crate::view::Shader;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// What a page is painted on, and with.
pub(crate) struct Canvas {
    /// Names it in profiles.
    pub name: String,
    pub size: [u32; 2],
    /// What the [`Picture`]s name.
    pub textures: HashMap<String, Texture>,
    /// The shaders' clock.
    pub seconds: f32,
    pub target: ViewTarget,
}

/// What to do to a canvas in one frame.
pub(crate) struct Repaint {
    /// This comes first.
    pub slide: Option<Slide>,
    pub parts: Vec<Part>,
}

/// Whole pixels to copy from above or below.
#[derive(Clone, Copy)]
pub(crate) struct Slide {
    pub to: Rect,
    pub down: f64,
}

impl Slide {
    pub fn from(self) -> Rect {
        self.to - Vec2::new(0.0, self.down)
    }

    /// Where it takes whatever of `place` it moves.
    pub fn carry(self, place: Rect) -> Option<Rect> {
        let moved = place + Vec2::new(0.0, self.down);
        overlap(moved, self.to).then(|| moved.intersect(self.to))
    }

    /// A copy cannot overlap itself, so it goes by way of a spare target.
    fn record(self, recorder: &mut Recorder, target: &Target) {
        let spare = recorder.target("slid pixels", target.size(), FORMAT);
        let size = wgpu::Extent3d {
            width: self.to.width() as u32,
            height: self.to.height() as u32,
            depth_or_array_layers: 1,
        };
        let at = |rect: Rect| wgpu::Origin3d { x: rect.x0 as u32, y: rect.y0 as u32, z: 0 };
        let [from, to] = [self.from(), self.to].map(|rect| wgpu::TexelCopyTextureInfo {
            origin: at(rect),
            ..target.texture().as_image_copy()
        });
        recorder.copy("scroll", |encoder| {
            encoder.copy_texture_to_texture(from, spare.texture().as_image_copy(), size);
            encoder.copy_texture_to_texture(spare.texture().as_image_copy(), to, size);
        });
    }
}

/// Whole pixels to clear and paint again. The parts of a frame do not overlap.
#[derive(Clone)]
pub(crate) struct Part {
    pub region: Rect,
    pub list: Rc<List>,
}

/// A custom paint that fills a rectangle with a texture, a 2D shader, or one through the other.
#[derive(Clone)]
pub(crate) struct Picture {
    pub texture: Option<String>,
    pub fit: Fit,
    pub shading: Option<Shading>,
}

/// How a texture meets a rectangle of another shape.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fit {
    Stretch,
    Contain,
    Cover,
}

#[derive(Clone)]
pub(crate) struct Shading {
    pub shader: Arc<Shader>,
    pub values: [f32; 16],
}

/// The work that a page did before its canvas is painted, for the profile.
#[derive(Clone, Copy, Default)]
pub(crate) struct PageTimes {
    pub script: Duration,
    pub layout: Duration,
    pub paint: Duration,
}

impl Canvas {
    pub fn new(name: String) -> Self {
        Self {
            name,
            size: [1, 1],
            textures: HashMap::new(),
            seconds: 0.0,
            target: ViewTarget(Arc::default()),
        }
    }
}

/// What all canvases share.
pub(super) struct Painter {
    vello: vello_gpu::Renderer,
    glyphs: vello_gpu::Resources,
    scene: vello_gpu::Scene,
    /// The pictures that style sheets and `<img>` name, by their data's id.
    images: pictures::Images,
}

pub(super) fn target(gpu: &Gpu, textures: &mut Textures, canvas: &Canvas) -> Result<Target, Error> {
    let [width, height] = canvas.size;
    let most = gpu.limits.max_texture_dimension_2d.min(1 << 15);
    if width.min(height) == 0 || width.max(height) > most {
        let limit = format!("sides run from 1 to {most} pixels");
        return Err(Error::Limit(format!("cannot draw a page of {width}x{height}: {limit}")));
    }
    Ok(textures.output(gpu, &canvas.target, &canvas.name, canvas.size, FORMAT))
}

impl Painter {
    pub fn new(gpu: &Gpu) -> Self {
        let mut settings = RenderSettings::default();
        settings.memory_settings.image_atlas_config.atlas_size = (2048, 2048);
        settings.memory_settings.layers_config.max_texture_size = SizeU16::new(8192);
        settings.memory_settings.layers_config.max_textures = Some(16);
        let target = vello_gpu::RenderTargetConfig { format: FORMAT, width: 1, height: 1 };
        let (vello, glyphs) = vello_gpu::Renderer::new_with(&gpu.device, &target, settings);
        Self { vello, glyphs, scene: vello_gpu::Scene::new(1, 1), images: HashMap::new() }
    }

    /// `listing` is the time that the page took to make its list.
    pub fn paint(
        &mut self,
        recorder: &mut Recorder,
        textures: &mut Textures,
        canvas: &Canvas,
        target: &Target,
        repaint: &Repaint,
        listing: Duration,
    ) -> Result<(), Error> {
        let gpu = recorder.gpu();
        let Repaint { slide, parts } = repaint;
        if let Some(slide) = slide {
            slide.record(recorder, target);
        }
        let [width, height] = canvas.size.map(|side| side as u16);
        self.images.retain(|_, (data, _)| data.upgrade().is_some());
        let bound = Bound::new(recorder, textures, &mut self.images, canvas, parts)?;
        let pixels = |&Part { region: Rect { x0, y0, x1, y1 }, .. }| {
            RectU16::new(x0 as u16, y0 as u16, x1 as u16, y1 as u16)
        };
        let regions = &parts.iter().map(pixels).collect::<Vec<_>>();

        let mut outcome = Ok(());
        recorder.copy("paint", |encoder| {
            self.scene.reset_and_resize(width, height);
            for (number, part) in parts.iter().enumerate() {
                let brush = |index| bound.brushes.get(&(number, index));
                replay::part(&mut self.scene, &mut self.glyphs, part, brush);
            }
            let clear = ClearSettings::Rects { color: AlphaColor::TRANSPARENT, rects: regions };
            outcome = self.vello.render(
                &self.scene,
                &mut self.glyphs,
                &gpu.device,
                &gpu.queue,
                encoder,
                &RenderSize { width, height },
                &target.view,
                None,
                &bound.bindings,
                TargetInit::Clear(clear),
            );
        });
        recorder.add_cpu_time(listing);
        outcome.map_err(|error| Error::Limit(format!("the page is too much to paint: {error}")))
    }
}
