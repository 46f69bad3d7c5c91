//! The locker's and the shop's pictures: one ware live, through the engine's locker camera, and thumbnails of others.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use circuitmind_sim::Id;
use egui::{Pos2, Rect, TextureId, Vec2, vec2};
use ferrite::With;
use ferrite::asset::Image;
use ferrite::locker::{Framing, Locker, Orbit, Recipe};
use ferrite::ui::Frame;

use super::Steering;
use crate::content::Content;
use crate::progress::Ware;
use crate::quality::Quality;
use crate::ui::{Canvas, Gesture};

const THUMBNAIL: [u32; 2] = [320, 200];
/// A held key or stick turns the model as a drag of this many picture heights a second would.
const STEERING_SPEED: f32 = 0.55;
const ZOOM: [f32; 2] = [0.6, 3.0];
/// The model sways by this many degrees while it is left alone, so that light moves on its coat.
const SWAY_DEGREES: f32 = 5.0;

/// The pose of the ware on show, and the hand that turns it.
pub struct Turntable {
    recipe: Recipe,
    orbit: Orbit,
    /// Where the pointer that holds it is, and how far it has moved in this frame.
    hand: Option<Pos2>,
    moved: Vec2,
    seconds: f32,
}

impl Default for Turntable {
    fn default() -> Self {
        let recipe = Recipe { yaw: 16.0, pitch: 9.0, ..Recipe::default() };
        Self { recipe, orbit: Orbit::default(), hand: None, moved: Vec2::ZERO, seconds: 0.0 }
    }
}

impl Turntable {
    /// Drags that begin in `stage` turn it, and the wheel zooms.
    pub fn follow(&mut self, gesture: Gesture, stage: Rect) {
        match (gesture, self.hand) {
            (Gesture::Grab(at), _) if stage.contains(at) => self.hand = Some(at),
            (Gesture::Point(at), Some(last)) => (self.hand, self.moved) = (Some(at), self.moved + (at - last)),
            (Gesture::Release(_), _) => self.hand = None,
            (Gesture::Scroll(notches), _) => self.orbit.zoom(0.85_f32.powi(notches as i32)),
            _ => {}
        }
    }

    pub fn update(&mut self, steering: Steering, seconds: f32) {
        let moved = std::mem::take(&mut self.moved) / 600.0 + steering.look * STEERING_SPEED * seconds;
        self.orbit.zoom((1.5 * steering.zoom * seconds).exp());
        if self.hand.is_some() || moved != Vec2::ZERO {
            self.orbit.drag(&mut self.recipe, glam::Vec2::new(moved.x, moved.y), seconds);
        } else {
            self.orbit.coast(&mut self.recipe, seconds);
            self.seconds += seconds;
        }
        self.recipe.zoom = self.recipe.zoom.clamp(ZOOM[0], ZOOM[1]);
    }
}

/// What a screen wants drawn.
pub struct Exhibit<'a> {
    pub ware: &'a Ware,
    pub turntable: &'a Turntable,
    /// The part of the page that the picture covers.
    pub window: Rect,
    /// Where the ware's middle goes, and how many points its bounding sphere spans before any zoom.
    pub centre: Pos2,
    pub span: f32,
    /// The wares whose thumbnails are in sight.
    pub others: Vec<&'a Ware>,
}

/// What was drawn for an [`Exhibit`].
#[derive(Default)]
pub struct Pictures {
    live: Option<(TextureId, Rect)>,
    thumbnails: HashMap<Id, (TextureId, Vec2)>,
}

impl Pictures {
    pub(super) fn live(&self, canvas: &mut Canvas) {
        self.live.into_iter().for_each(|(texture, window)| canvas.picture(texture, window, 1.0));
    }

    /// As large as fits in `place`.
    pub(super) fn thumbnail(&self, canvas: &mut Canvas, ware: &Ware, place: Rect) {
        if let Some(&(texture, size)) = self.thumbnails.get(&ware.key) {
            canvas.picture(
                texture,
                Rect::from_center_size(place.center(), size * (place.size() / size).min_elem()),
                1.0,
            );
        }
    }
}

#[derive(Default)]
pub struct Showcase {
    /// Some thumbnail in sight is still to be drawn.
    pub is_behind: bool,
    live: Locker,
    /// The ware and the recipe of the live picture, which is drawn again only when they change.
    shown: Option<(Id, Recipe)>,
    stills: Locker,
    thumbnails: HashMap<Id, Arc<Image>>,
}

impl Showcase {
    /// Draws at most one missing thumbnail, so that a screenful of them never holds up a frame.
    pub fn draw(
        &mut self,
        exhibit: &Exhibit,
        content: &Content,
        quality: Quality,
        pixels_per_point: f32,
        frame: &mut Frame,
    ) -> Result<Pictures> {
        let shown = (exhibit.ware.key.clone(), recipe(exhibit, quality, pixels_per_point));
        if self.shown.as_ref() != Some(&shown) {
            let subject = content.subject(&exhibit.ware.base, exhibit.ware.skin());
            self.live.draw(frame.renderer, &subject, &shown.1, Framing::Turning)?;
            self.shown = Some(shown);
        }
        let missing = exhibit.others.iter().find(|ware| !self.thumbnails.contains_key(&ware.key));
        self.is_behind = missing.is_some();
        if let Some(ware) = missing {
            let picture = match content.captured(&ware.base, ware.skin()) {
                Some(picture) => picture,
                None => {
                    let recipe =
                        Recipe { size: THUMBNAIL, yaw: 16.0, pitch: 12.0, supersample: Some(2), ..Recipe::default() };
                    Arc::new(self.stills.capture(frame.renderer, &content.subject(&ware.base, ware.skin()), &recipe)?)
                }
            };
            self.thumbnails.insert(ware.key.clone(), Arc::new(trimmed(&picture)));
        }
        let live = frame.view_texture(self.live.view()).map(|texture| (texture, exhibit.window));
        let ready = exhibit.others.iter().filter_map(|ware| self.thumbnails.get_key_value(&ware.key));
        let sized = |image: &Image| Vec2::from(image.size().map(|side| side as f32));
        let thumbnails = ready.map(|(key, image)| (key.clone(), (frame.image_texture(image), sized(image)))).collect();
        Ok(Pictures { live, thumbnails })
    }
}

fn recipe(exhibit: &Exhibit, quality: Quality, pixels_per_point: f32) -> Recipe {
    let Exhibit { turntable, window, centre, span, .. } = exhibit;
    let low = quality == Quality::Low;
    let density = if low { pixels_per_point.min(1.0) } else { pixels_per_point };
    let offset = (*centre - window.center()) / window.size() * vec2(1.0, -1.0);
    turntable.recipe.clone().with(|recipe| {
        recipe.size = <[f32; 2]>::from(window.size() * density).map(|side| (side.round() as u32).clamp(1, 4096));
        recipe.zoom = (recipe.zoom * span / window.size().min_elem()).max(*Recipe::ZOOM.start());
        recipe.offset = glam::Vec2::new(offset.x, offset.y);
        recipe.supersample = Some(if quality == Quality::High && recipe.size[1] <= 1080 { 2 } else { 1 });
        (recipe.light.shadows, recipe.light.occlusion) = (!low, !low);
        recipe.yaw += if low { 0.0 } else { SWAY_DEGREES * (0.6 * turntable.seconds).sin() };
    })
}

/// Without its clear margins, and no larger than a thumbnail, since the interface has no mipmaps.
fn trimmed(picture: &Image) -> Image {
    let [width, height] = picture.size();
    let covered =
        (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).filter(|&(x, y)| picture.pixel(x, y)[3] > 0);
    let bounds =
        covered.fold(Rect::NOTHING, |bounds, (x, y)| bounds.union(Rect::from_pos(Pos2::new(x as f32, y as f32))));
    if bounds.is_negative() {
        return picture.clone();
    }
    let (size, corner) = (bounds.size() + Vec2::splat(1.0), [bounds.left() as u32, bounds.top() as u32]);
    let cut = image::RgbaImage::from_fn(size.x as u32, size.y as u32, |x, y| {
        picture.pixel(corner[0] + x, corner[1] + y).into()
    });
    let fitted = (size * (Vec2::from(THUMBNAIL.map(|side| side as f32)) / size).min_elem().min(1.0)).ceil();
    let small = image::imageops::thumbnail(&cut, fitted.x as u32, fitted.y as u32);
    Image::new([small.width(), small.height()], small.pixels().map(|pixel| pixel.0).collect())
}
