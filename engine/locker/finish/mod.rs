//! The passes that make a shot of the bare model. Their shaders are in `shaders/locker`.
//!
//! First the model itself is changed. Then each layer is laid beneath all that there is so far.

mod background;

use std::collections::HashMap;

use glam::{UVec2, Vec2, Vec4};

use super::blurred::Blurred;
use super::ground::Floor;
use super::{Background, Recipe};
use crate::Color;
use crate::asset::Texture;
use crate::render::{Error, Pass, PassBuffer, PassTarget, Renderer, Stage};
use crate::render::{TargetFormat, TargetSize};

/// The share of the picture over which the ground fades out toward each edge.
const BORDER: f32 = 0.06;

/// What those passes keep from picture to picture.
#[derive(Debug)]
pub(super) struct Finish {
    compiled: HashMap<&'static str, Pass>,
    /// Of the picture's size. Each effect is done with it before the next begins.
    scratch: PassTarget,
    mean: PassTarget,
    gain: PassBuffer,
    shadow: PassBuffer,
    is_seen: PassBuffer,
    panorama: PassBuffer,
    blurred: Blurred,
}

impl Default for Finish {
    fn default() -> Self {
        Self {
            compiled: HashMap::new(),
            scratch: target("scratch", [1, 1]),
            mean: target("mean of frames", [1, 1]),
            gain: PassBuffer::new("gain", &[1.0_f32]),
            shadow: PassBuffer::new("ground shadow", &[0.0_f32]),
            is_seen: PassBuffer::new("coverage", &[0_u32]),
            panorama: PassBuffer::new("blurred panorama", &[Vec4::ZERO]),
            blurred: Blurred::default(),
        }
    }
}

impl Finish {
    pub fn resize(&mut self, size: [u32; 2]) {
        if self.scratch.size != TargetSize::Pixels(size) {
            self.scratch = target("scratch", size);
            self.mean = target("mean of frames", size);
        }
    }

    /// What is done to the model, and to its reflection too. `focus` is a distance along the view.
    pub fn model(&mut self, recipe: &Recipe, focus: f32) -> Result<Vec<Pass>, Error> {
        let mut passes = Vec::new();
        if recipe.lift {
            passes.extend(self.lift()?);
        }
        if recipe.aperture > 0.0 {
            passes.extend(self.depth_of_field(recipe, focus)?);
        }
        Ok(passes)
    }

    /// Replaces the picture with the mean of this frame and the `earlier` ones.
    pub fn average(&mut self, earlier: u32) -> Result<Pass, Error> {
        let mut pass = self.pass("average", &[("share", &[1.0 / (earlier + 1) as f32])])?;
        pass.bind("earlier", &self.mean)?;
        pass.bind("mean", &self.mean)?;
        Ok(pass)
    }

    /// Fades the mirrored camera's picture.
    pub fn reflection(&mut self, recipe: &Recipe, floor: &Floor) -> Result<Pass, Error> {
        self.pass(
            "reflection",
            &[
                ("ground", &floor.plane(recipe).to_array()),
                ("strength", &[recipe.ground_reflection]),
                ("reach", &[floor.reflection_reach()]),
            ],
        )
    }

    /// Everything that lies beneath the model, from the top down.
    pub fn layers(
        &mut self,
        recipe: &Recipe,
        floor: Option<&Floor>,
        reflection: Texture,
    ) -> Result<Vec<Pass>, Error> {
        let mut passes = Vec::new();
        if recipe.hides_coverage() {
            passes.push(self.coverage()?);
        }
        if recipe.outline.width > 0.0 {
            passes.extend(self.outline(recipe)?);
        }
        if recipe.drop_shadow.opacity > 0.0 {
            passes.extend(self.drop_shadow(recipe)?);
        }
        if let Some(floor) = floor {
            passes.push(self.ground(recipe, floor, reflection)?);
        }
        passes.extend(self.background(recipe)?);
        Ok(passes)
    }

    /// Whether any of the model was in the last picture whose recipe hides that.
    pub fn was_seen(&self, renderer: &Renderer) -> Result<bool, Error> {
        Ok(renderer.read_buffer::<u32>(&self.is_seen)?.contains(&1))
    }

    /// Smooths a path-traced outline.
    pub fn edges(&mut self, recipe: &Recipe) -> Result<Pass, Error> {
        let mut pass = self.pass("edges", &[("exposure", &[recipe.light.exposure])])?;
        pass.stage = Stage::BeforeToneMap;
        Ok(pass)
    }

    fn coverage(&mut self) -> Result<Pass, Error> {
        let mut pass = self.pass("coverage", &[])?;
        self.is_seen.write(&[0_u32]);
        pass.bind("is_seen", &self.is_seen)?;
        Ok(pass)
    }

    fn lift(&mut self) -> Result<[Pass; 2], Error> {
        let mut lift = self.pass("lift", &[])?;
        lift.stage = Stage::BeforeToneMap;
        lift.bind("found_gain", &self.gain)?;
        lift.bind("gain", &self.gain)?;
        let mut measure = kernel(&lift, "measure");
        measure.threads = Some([1; 3]);
        Ok([measure, lift])
    }

    fn depth_of_field(&mut self, recipe: &Recipe, focus: f32) -> Result<[Pass; 3], Error> {
        let mut gather = self.pass(
            "focus",
            &[
                ("focus", &[focus]),
                ("radius_px", &[recipe.pixels(recipe.aperture)]),
                ("widest_px", &[recipe.pixels(recipe.widest_blur())]),
            ],
        )?;
        gather.bind("circles", &self.scratch)?;
        Ok([self.prelude(&gather, "find_circles"), self.prelude(&gather, "widen_rows"), gather])
    }

    fn outline(&mut self, recipe: &Recipe) -> Result<[Pass; 2], Error> {
        let mut line = self.pass(
            "outline",
            &[
                ("color", &premultiplied(recipe.outline.color, 1.0)),
                ("width_px", &[recipe.pixels(recipe.outline.width)]),
            ],
        )?;
        line.bind("rows", &self.scratch)?;
        Ok([self.prelude(&line, "search_rows"), line])
    }

    fn drop_shadow(&mut self, recipe: &Recipe) -> Result<[Pass; 2], Error> {
        let shadow = recipe.drop_shadow;
        let offset_px = shadow.offset * Vec2::new(1.0, -1.0) * recipe.pixels(1.0);
        let mut columns = self.pass(
            "drop_shadow",
            &[
                ("color", &premultiplied(shadow.color, shadow.opacity)),
                ("offset_px", &offset_px.to_array()),
                ("radius_px", &[recipe.pixels(shadow.blur)]),
            ],
        )?;
        columns.bind("rows", &self.scratch)?;
        Ok([self.prelude(&columns, "blur_rows"), columns])
    }

    fn ground(
        &mut self,
        recipe: &Recipe,
        floor: &Floor,
        reflection: Texture,
    ) -> Result<Pass, Error> {
        let [column, row] = floor.grid(recipe);
        // A close-up on a background is a photograph, in which things do run out of the frame.
        let is_cropped = recipe.zoom > 1.0 && recipe.background != Background::Clear;
        let mut pass = self.pass(
            "ground",
            &[
                ("ground", &floor.plane(recipe).to_array()),
                ("column", &column.to_array()),
                ("row", &row.to_array()),
                ("cells", &floor.shadow.cells.as_vec2().to_array()),
                ("border", &[if is_cropped { 0.0 } else { BORDER }]),
            ],
        )?;
        let alpha = floor.shadow.darkness.iter().map(|darkness| darkness * recipe.ground_shadow);
        self.shadow.write(&alpha.collect::<Vec<_>>());
        pass.bind("shadow", &self.shadow)?;
        pass.bind("reflection", reflection)?;
        Ok(pass)
    }

    fn pass(&mut self, name: &'static str, values: &[(&str, &[f32])]) -> Result<Pass, Error> {
        if !self.compiled.contains_key(name) {
            let pass = Pass::built_in(Stage::AfterToneMap, &format!("locker/{name}"))?;
            self.compiled.insert(name, pass);
        }
        let mut pass = self.compiled[name].clone();
        values.iter().try_for_each(|(name, value)| pass.set(name, value))?;
        Ok(pass)
    }

    /// A compute function of `pass`'s file, which fills the scratch target for it.
    fn prelude(&self, pass: &Pass, entry_point: &str) -> Pass {
        let mut prelude = kernel(pass, entry_point);
        prelude.output = Some(self.scratch.clone());
        prelude
    }
}

fn kernel(pass: &Pass, entry_point: &str) -> Pass {
    let mut kernel = pass.clone();
    kernel.name = format!("{}, {entry_point}", pass.name);
    kernel.entry_point = Some(entry_point.to_owned());
    kernel
}

fn target(name: &str, size: [u32; 2]) -> PassTarget {
    PassTarget::new(name, TargetFormat::Rgba16Float, TargetSize::Pixels(size))
}

/// In sRGB, as the picture is by then.
fn premultiplied(color: Color, opacity: f32) -> [f32; 4] {
    let straight = color.to_srgb().min(Vec4::ONE);
    (straight.with_w(1.0) * straight.w * opacity).to_array()
}

fn aspect(size: [u32; 2]) -> f32 {
    let size = UVec2::from(size).as_vec2();
    size.x / size.y
}
