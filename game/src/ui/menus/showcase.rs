//! The locker's and the shop's pictures: one ware live, through the engine's locker camera, and
//! thumbnails of others.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use circuitmind_sim::Id;
use egui::{Pos2, Rect, TextureId, Vec2, vec2};
use ferrite::Color;
use ferrite::app::Frame;
use ferrite::asset::Image;
use ferrite::locker::{Framing, Locker, Recipe, Subject};
use ferrite::render::Renderer;
use ferrite::scene::Object;
use glam::{Mat4, Vec3};

use super::turntable::Turntable;
use crate::content::Content;
use crate::progress::Ware;
use crate::quality::Quality;
use crate::ui::Canvas;

const THUMBNAIL: [u32; 2] = [320, 200];
const LONGEST_SIDE: f32 = 4096.0;

/// What a screen wants drawn.
pub struct Exhibit<'a> {
    pub ware: &'a Ware,
    pub turntable: &'a Turntable,
    /// The part of the page that the picture covers.
    pub window: Rect,
    /// The part that the ware fills, before it is turned or zoomed.
    pub stage: Rect,
    /// The wares whose thumbnails are in sight.
    pub others: Vec<&'a Ware>,
}

/// What was drawn for an [`Exhibit`].
#[derive(Default)]
pub struct Pictures {
    live: Option<(TextureId, Rect)>,
    thumbnails: HashMap<Id, (TextureId, Vec2)>,
    tints: HashMap<Id, Color>,
}

impl Pictures {
    pub(super) fn live(&self, canvas: &mut Canvas) {
        if let Some((texture, window)) = self.live {
            canvas.picture(texture, window, 1.0);
        }
    }

    /// As large as fits in `place`.
    pub(super) fn thumbnail(&self, canvas: &mut Canvas, ware: &Ware, place: Rect) {
        if let Some(&(texture, size)) = self.thumbnails.get(&ware.key) {
            let size = size * (place.size() / size).min_elem();
            canvas.picture(texture, Rect::from_center_size(place.center(), size), 1.0);
        }
    }

    /// The colour of a ware's own lights.
    pub(super) fn tint(&self, canvas: &Canvas, ware: &Ware) -> Color {
        self.tints.get(&ware.key).copied().unwrap_or(canvas.colors.accent)
    }

    /// The same for the ware on show, fading from the last one's.
    pub(super) fn stage_light(&self, canvas: &Canvas, ware: &Ware) -> Color {
        let goal = self.tint(canvas, ware).0;
        let [red, green, blue] =
            [0, 1, 2].map(|channel| canvas.animate(("stage light", channel), goal[channel], 0.25));
        Color::linear(red, green, blue)
    }
}

#[derive(Default)]
pub struct Showcase {
    /// Some thumbnail in sight is still to be drawn.
    pub is_behind: bool,
    live: Locker,
    /// The ware and the recipe of the live picture, which is drawn again only when they change.
    shown: Option<(Id, Recipe)>,
    /// The size of each model that has been shown. Measuring one visits every vertex.
    metres: HashMap<Id, Vec3>,
    stills: Locker,
    thumbnails: HashMap<Id, Arc<Image>>,
}

impl Showcase {
    /// Makes at most one missing thumbnail, so that a screenful of them never holds up a frame.
    pub fn draw(
        &mut self,
        exhibit: &Exhibit,
        content: &Content,
        quality: Quality,
        pixels_per_point: f32,
        frame: &mut Frame,
    ) -> Result<Pictures> {
        let subject_of = |ware: &Ware| content.subject(&ware.base, ware.skin());
        let subject = subject_of(exhibit.ware);
        let measure = || Object::new(subject.model.clone(), Mat4::IDENTITY).bounds().size();
        let metres = *self.metres.entry(exhibit.ware.base.clone()).or_insert_with(measure);
        let shown = (exhibit.ware.key.clone(), exhibit.recipe(metres, quality, pixels_per_point));
        if self.shown.as_ref() != Some(&shown) {
            self.live.draw(frame.renderer, &subject, &shown.1, Framing::Turning)?;
            self.shown = Some(shown);
        }
        let missing = exhibit.others.iter().find(|ware| !self.thumbnails.contains_key(&ware.key));
        self.is_behind = missing.is_some();
        if let Some(ware) = missing {
            self.make_thumbnail(ware, content, frame.renderer)?;
        }
        let live = frame.view_texture(self.live.view()).map(|texture| (texture, exhibit.window));
        let ready =
            exhibit.others.iter().filter_map(|ware| self.thumbnails.get_key_value(&ware.key));
        let sized = |image: &Image| Vec2::from(image.size().map(|side| side as f32));
        let thumbnails = ready
            .map(|(key, image)| (key.clone(), (frame.image_texture(image), sized(image))))
            .collect();
        let in_sight = exhibit.others.iter().chain([&exhibit.ware]);
        let tints = in_sight
            .filter_map(|ware| Some((ware.key.clone(), tint(&subject_of(ware))?)))
            .collect();
        Ok(Pictures { live, thumbnails, tints })
    }

    fn make_thumbnail(
        &mut self,
        ware: &Ware,
        content: &Content,
        renderer: &mut Renderer,
    ) -> Result<()> {
        let picture = match content.captured(&ware.base, ware.skin()) {
            Some(picture) => picture,
            None => {
                let mut recipe = Recipe::default();
                recipe.size = THUMBNAIL;
                recipe.yaw = 16.0;
                recipe.pitch = 12.0;
                recipe.supersample = Some(2);
                let subject = content.subject(&ware.base, ware.skin());
                Arc::new(self.stills.capture(renderer, &subject, &recipe)?)
            }
        };
        self.thumbnails.insert(ware.key.clone(), Arc::new(trimmed(&picture)));
        Ok(())
    }
}

impl Exhibit<'_> {
    /// `metres` is the size of the ware's model.
    pub fn recipe(&self, metres: Vec3, quality: Quality, pixels_per_point: f32) -> Recipe {
        let Self { turntable, window, stage, .. } = self;
        let low = quality <= Quality::Low;
        let densest = if low { 1.0 } else { LONGEST_SIDE / window.size().max_elem() };
        let pixels = window.size() * pixels_per_point.min(densest);
        let offset = (stage.center() - window.center()) / window.size() * vec2(1.0, -1.0);
        let metres_per_point =
            (metres.x.max(metres.z) / stage.width()).max(metres.y / stage.height());
        turntable.pose(!low).with(|recipe| {
            recipe.size =
                <[f32; 2]>::from(pixels).map(|side| side.round().clamp(1.0, LONGEST_SIDE) as u32);
            recipe.scale = Some(metres_per_point * window.size().min_elem())
                .filter(|scale| Recipe::SCALE.contains(scale));
            recipe.offset = glam::Vec2::new(offset.x, offset.y);
            recipe.supersample =
                Some(if quality == Quality::High && recipe.size[1] <= 1080 { 2 } else { 1 });
            recipe.light.shadows = !low;
            recipe.light.occlusion = !low;
        })
    }
}

/// The hue of its brightest light, if it has any.
fn tint(subject: &Subject) -> Option<Color> {
    let lights = subject.drawn_materials().iter().map(|material| material.emission.rgb());
    let brightest = lights.max_by(|a, b| a.max_element().total_cmp(&b.max_element()))?;
    (brightest.max_element() > 0.0)
        .then(|| Color((brightest / brightest.max_element()).extend(1.0)))
}

/// Without its clear margins, and no larger than a thumbnail, since the interface has no mipmaps.
fn trimmed(picture: &Image) -> Image {
    let [width, height] = picture.size();
    let covered = (0..height)
        .flat_map(|y| (0..width).map(move |x| (x, y)))
        .filter(|&(x, y)| picture.pixel(x, y)[3] > 0);
    let bounds = covered.fold(Rect::NOTHING, |bounds, (x, y)| {
        bounds.union(Rect::from_pos(Pos2::new(x as f32, y as f32)))
    });
    if bounds.is_negative() {
        return picture.clone();
    }
    let size = bounds.size() + Vec2::splat(1.0);
    let corner = [bounds.left() as u32, bounds.top() as u32];
    let cut = image::RgbaImage::from_fn(size.x as u32, size.y as u32, |x, y| {
        picture.pixel(corner[0] + x, corner[1] + y).into()
    });
    let fitted =
        (size * (Vec2::from(THUMBNAIL.map(|side| side as f32)) / size).min_elem().min(1.0)).ceil();
    let small = image::imageops::thumbnail(&cut, fitted.x as u32, fitted.y as u32);
    Image::new([small.width(), small.height()], small.pixels().map(|pixel| pixel.0).collect())
}
