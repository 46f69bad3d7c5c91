//! Gives Vello a texture for each picture on a canvas, after running the 2D shaders of those that
//! have one.

use std::collections::HashMap;
use std::sync::Arc;

use anyrender::Paint;
use anyrender::recording::{FillCommand, RenderCommand};
use glam::{UVec2, Vec2};
use vello_gpu::kurbo::{Affine, Rect, Shape, Size};
use vello_gpu::peniko::{ImageData, ImageSampler, WeakBlob};
use vello_gpu::{ImageSource, RectU16, TextureBindings, TextureId};

use super::list::picture_of;
use super::{Canvas, Fit, Part, Shading};
use crate::asset::{Image, Texture};
use crate::error::Error;
use crate::gpu::{Attachments, Program, Raster, Recorder, Sampling, Target};
use crate::render::passes::quads::FerriteQuad;
use crate::render::resident::{TextureSource, Textures, Usage};

/// Shaded elements are packed into rows of at least this width.
const SHEET_WIDTH: u32 = 2048;
/// The sheet grows in steps of this, so that it is seldom made anew.
const SHEET_STEP: u32 = 256;
/// A shaded element that is larger than this is drawn at this size, and stretched.
const LONGEST_SIDE: f64 = 4096.0;

pub(super) type Images = HashMap<u64, (WeakBlob<u8>, Arc<Image>)>;

/// A part's, and a command's within it.
type Index = (usize, usize);

/// What a command paints with.
pub(super) struct Brush {
    pub image: vello_gpu::Image,
    /// From texels to the command's space.
    pub transform: Affine,
    /// What to fill in place of the command's shape.
    pub area: Option<Rect>,
}

#[derive(Default)]
pub(super) struct Bound {
    pub bindings: TextureBindings,
    /// A picture that has nothing to show yet has none.
    pub brushes: HashMap<Index, Brush>,
}

/// An element's place on the sheet of shaders' results.
struct Cell<'a> {
    index: Index,
    area: Rect,
    shading: &'a Shading,
    texture: Option<&'a Texture>,
    corner: UVec2,
    size: UVec2,
}

impl Bound {
    pub fn new<'a>(
        recorder: &mut Recorder,
        textures: &mut Textures,
        images: &mut Images,
        canvas: &'a Canvas,
        parts: &'a [Part],
    ) -> Result<Self, Error> {
        let gpu = recorder.gpu();
        let mut bound = Self::default();
        let mut cells = Vec::new();
        let commands = parts.iter().enumerate().flat_map(|(number, part)| {
            part.list.within(part.region).map(move |(index, command)| ((number, index), command))
        });
        for (index, command) in commands {
            let RenderCommand::Fill(fill) = command else { continue };
            if let Paint::Image(brush) = &fill.brush {
                let texture = Texture::Image(image_of(images, &brush.image));
                let placed = fill.brush_transform.unwrap_or_default();
                let shrinking = 1.0 / magnification(fill.transform * placed).max_element();
                let view = textures.level(gpu, &texture, shrinking)?;
                let size = Size::new(brush.image.width.into(), brush.image.height.into());
                bound.add(index, view, brush.sampler, placed, size.to_rect(), None);
            }
            let Some(picture) = picture_of(command) else { continue };
            let texture = picture.texture.as_ref().and_then(|name| canvas.textures.get(name));
            // A page cannot be read while it is being painted.
            let texture = texture.filter(|texture| {
                !matches!(texture, Texture::View(view) if Arc::ptr_eq(&view.0, &canvas.target.0))
            });
            let area = fill.shape.bounding_box();
            match (&picture.shading, texture) {
                (_, None) if picture.texture.is_some() => {}
                (Some(shading), _) => {
                    let size = pixels_covered(fill, area);
                    cells.push(Cell { index, area, shading, texture, corner: UVec2::ZERO, size });
                }
                (None, Some(texture)) => {
                    let Some(size) = textures.size_of(texture) else { continue };
                    let placed = fitted(size, area, picture.fit);
                    let scale = magnification(fill.transform).max_element() as f64;
                    let shrinking = f64::from(size[0]) / (placed.width() * scale);
                    let view = textures.level(gpu, texture, shrinking as f32)?;
                    let shown = Some(placed.intersect(area));
                    bound.add(index, view, Default::default(), Affine::IDENTITY, placed, shown);
                }
                (None, None) => {}
            }
        }
        if !cells.is_empty() {
            bound.shade(recorder, textures, canvas, cells)?;
        }
        Ok(bound)
    }

    /// The whole texture lands on `place`, in the space that `transform` leads from.
    fn add(
        &mut self,
        index: Index,
        (view, size): (wgpu::TextureView, [u32; 2]),
        sampler: ImageSampler,
        transform: Affine,
        place: Rect,
        area: Option<Rect>,
    ) {
        let id = TextureId(self.brushes.len() as u64);
        self.bindings.insert(id, view);
        let image = part_of(id, UVec2::ZERO, size.into(), sampler);
        let transform = transform * stretched(size.into(), place);
        self.brushes.insert(index, Brush { image, transform, area });
    }

    /// One pass draws them all, side by side.
    fn shade(
        &mut self,
        recorder: &mut Recorder,
        textures: &mut Textures,
        canvas: &Canvas,
        mut cells: Vec<Cell>,
    ) -> Result<(), Error> {
        const SHEET: TextureId = TextureId(u64::MAX);
        let gpu = recorder.gpu();
        let needed = pack(&mut cells).map(|side| side.next_multiple_of(SHEET_STEP));
        if needed.max_element() > gpu.limits.max_texture_dimension_2d.min(1 << 14) {
            return Err(Error::Limit("the page's shaders cover too many pixels".to_owned()));
        }
        let kept = recorder.find_target("element shaders").map(|sheet| UVec2::from(sheet.size()));
        let size = needed.max(kept.unwrap_or_default());
        let sheet = recorder.target("element shaders", size.into(), Target::COLOR);
        self.bindings.insert(SHEET, sheet.view.clone());

        let mut records = Vec::new();
        let mut sources: Vec<TextureSource> = Vec::new();
        for cell in &cells {
            let texture = cell.texture.cloned().unwrap_or_else(|| textures.white());
            let layer = textures.get(gpu, &texture, Usage::Sprite)?;
            let share = |pixels: UVec2| pixels.as_vec2() / size.as_vec2();
            sources.push(layer.source);
            records.push(FerriteQuad {
                values: cell.shading.values,
                rectangle: (share(cell.corner), share(cell.size)).into(),
                size_px: cell.size.as_vec2(),
                time: canvas.seconds,
                layer: layer.index,
            });
            let image = part_of(SHEET, cell.corner, cell.size, ImageSampler::default());
            let transform = stretched(cell.size, cell.area);
            self.brushes.insert(cell.index, Brush { image, transform, area: Some(cell.area) });
        }

        let records = ("ferrite_quads", &recorder.list("quads", &records, 256));
        let sampler = ("ferrite_sampler", gpu.sampler(Sampling::LINEAR));
        let program = || Program::raster("ferrite_vertex", Raster::quads("ferrite_fragment", None));
        let mut pass = recorder.render("element shaders", Attachments::onto(&sheet));
        let draws: Vec<_> = cells.iter().map(|cell| &cell.shading.shader).zip(sources).collect();
        let mut run = 0..0;
        for alike in draws.chunk_by(|a, b| Arc::ptr_eq(a.0, b.0) && a.1 == b.1) {
            let (shader, source) = alike[0];
            let source = ("ferrite_source", textures.resource(Some(source)));
            pass.set_module(&shader.compiled().module, program(), &[&source, &records, &sampler]);
            run = run.end..run.end + alike.len() as u32;
            pass.draw_strips(4, run.clone());
        }
        Ok(())
    }
}

/// In rows, from the top left. Gives the size that they take.
fn pack(cells: &mut [Cell]) -> UVec2 {
    let width = cells.iter().map(|cell| cell.size.x).fold(SHEET_WIDTH, u32::max);
    let mut at = UVec2::ZERO;
    let mut taken = UVec2::ZERO;
    for cell in cells {
        if at.x + cell.size.x > width {
            at = UVec2::new(0, taken.y);
        }
        cell.corner = at;
        taken = taken.max(at + cell.size);
        at.x += cell.size.x;
    }
    taken
}

fn image_of(images: &mut Images, data: &ImageData) -> Arc<Image> {
    let convert = || {
        let pixels = data.data.data().as_chunks().0.to_vec();
        (data.data.downgrade(), Arc::new(Image::new([data.width, data.height], pixels)))
    };
    images.entry(data.data.id()).or_insert_with(convert).1.clone()
}

/// How much longer each axis becomes.
fn magnification(transform: Affine) -> Vec2 {
    let [a, b, c, d, ..] = transform.as_coeffs();
    Vec2::new(a.hypot(b) as f32, c.hypot(d) as f32)
}

fn pixels_covered(fill: &FillCommand, area: Rect) -> UVec2 {
    let size = Vec2::new(area.width() as f32, area.height() as f32) * magnification(fill.transform);
    size.round().min(Vec2::splat(LONGEST_SIDE as f32)).as_uvec2().max(UVec2::ONE)
}

fn fitted([width, height]: [u32; 2], area: Rect, fit: Fit) -> Rect {
    let size = Size::new(width.into(), height.into());
    let across = area.width() / size.width;
    let down = area.height() / size.height;
    match fit {
        Fit::Stretch => area,
        Fit::Contain => Rect::from_center_size(area.center(), size * across.min(down)),
        Fit::Cover => Rect::from_center_size(area.center(), size * across.max(down)),
    }
}

fn stretched(texels: UVec2, place: Rect) -> Affine {
    let texels = texels.as_dvec2();
    Affine::scale_non_uniform(place.width() / texels.x, place.height() / texels.y)
        .then_translate(place.origin().to_vec2())
}

fn part_of(id: TextureId, corner: UVec2, size: UVec2, sampler: ImageSampler) -> vello_gpu::Image {
    let [left, top] = corner.as_u16vec2().to_array();
    let [right, bottom] = (corner + size).as_u16vec2().to_array();
    let image = ImageSource::external_texture(id, RectU16::new(left, top, right, bottom), true);
    vello_gpu::Image { image, sampler }
}
