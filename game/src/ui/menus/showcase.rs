//! The pictures that pages show: `ware`, which is live through the engine's locker camera,
//! `thumbnail:WARE`, `icon:ITEM` and the portraits of enemies.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use circuitmind_career::Ware;
use circuitmind_sim::Id;
use egui::{Pos2, Rect, Vec2};
use ferrite::asset::{Image, Model, Texture};
use ferrite::locker::{Framing, Locker, Recipe, Subject, WeaponShape};
use ferrite::render::{self, Renderer};
use ferrite::scene::Object;
use glam::{Mat4, Quat, UVec2, Vec3};

use super::Menu;
use super::portraits::Portrait;
use crate::content::{Content, Darkroom};
use crate::quality::Quality;

const THUMBNAIL: [u32; 2] = [320, 200];
/// Past this many, the one that has been longest out of sight is dropped.
const MOST_THUMBNAILS: usize = 200;
const LONGEST_SIDE: f32 = 4096.0;
/// The share of its element that a ware fills, before it is turned or zoomed.
const FILLED: glam::Vec2 = glam::vec2(0.8, 0.74);

#[derive(Default)]
pub struct Showcase {
    /// Some thumbnail in sight is still to be drawn.
    pub is_behind: bool,
    live: Locker,
    /// The ware and the recipe of the live picture, which is drawn again only when they change.
    shown: Option<(Id, Recipe)>,
    /// Of each model that has been shown. Measuring one visits every vertex.
    stances: Vec<(Arc<Model>, Stance)>,
    stills: Locker,
    darkroom: Darkroom,
    /// By the picture's name, with the frame in which it was last in sight.
    thumbnails: HashMap<String, (Arc<Image>, u64)>,
    frame: u64,
    /// Captured thumbnails that are being read on other threads, by the picture's name.
    reading: HashMap<String, Arc<OnceLock<Option<Image>>>>,
    /// One has been drawn or uploaded in this frame.
    is_spent: bool,
}

/// How a model stands in the live picture.
#[derive(Clone, Copy)]
struct Stance {
    /// Its size, once it is turned.
    metres: Vec3,
    side_on: bool,
    lift: bool,
}

impl Showcase {
    /// Makes at most one missing thumbnail, so that a screenful of them never holds up a frame.
    /// `scale` is the page's pixels to a CSS pixel.
    pub fn draw(
        &mut self,
        menu: &mut Menu,
        content: &Content,
        quality: Quality,
        scale: f32,
        renderer: &mut Renderer,
    ) -> Result<()> {
        self.frame += 1;
        self.is_behind = false;
        self.is_spent = false;
        let mut is_live = false;
        for (name, size) in menu.page.pictures_in_sight() {
            let texture = match name.split_once(':') {
                None if name == "ware" && !std::mem::replace(&mut is_live, true) => {
                    let Some(ware) = menu.shown.as_ref().and_then(|key| content.shop.ware(key))
                    else {
                        continue;
                    };
                    let Stance { metres, side_on, lift } = self.stance(ware, content);
                    let pose = menu.turntable.pose(quality > Quality::Low);
                    let mut recipe = framed(pose, metres, size, quality, scale);
                    recipe.side_on = side_on;
                    recipe.lift = lift;
                    self.draw_live(ware, recipe, content, renderer)?
                }
                Some(("thumbnail", key)) => match self.thumbnail(&name, key, content, renderer)? {
                    Some(image) => image.into(),
                    None => continue,
                },
                Some(("icon", base)) if content.has_look(base) => {
                    match content.prepare_icon(&base.into(), renderer)? {
                        Some(image) => image.into(),
                        None => continue,
                    }
                }
                Some((_, enemy)) if content.rules.enemy(enemy).is_some() => {
                    match self.portrait(&name, content, renderer)? {
                        Some(image) => image.into(),
                        None => continue,
                    }
                }
                _ => continue,
            };
            menu.page.set_picture(&name, Some(texture));
        }
        if self.thumbnails.len() > MOST_THUMBNAILS {
            let oldest = self.thumbnails.iter().min_by_key(|(_, (_, seen))| *seen);
            if let Some((name, _)) = oldest.filter(|(_, (_, seen))| *seen < self.frame) {
                let name = name.clone();
                self.thumbnails.remove(&name);
                menu.page.set_picture(&name, None);
            }
        }
        Ok(())
    }

    /// The shop has other wares now, or other looks for them.
    pub fn forget_wares(&mut self) {
        self.shown = None;
        self.stances.clear();
        self.thumbnails.clear();
        self.reading.clear();
        self.darkroom = Darkroom::default();
    }

    fn stance(&mut self, ware: &Ware, content: &Content) -> Stance {
        let Subject { model, ornament, .. } = content.subject(&ware.base, ware.skin());
        // An ornament is of one skin alone, so it tells that skin from the others.
        let key = ornament.unwrap_or_else(|| model.clone());
        if let Some((_, stance)) = self.stances.iter().find(|(it, _)| Arc::ptr_eq(it, &key)) {
            return *stance;
        }
        let Recipe { side_on, lift, .. } = content.presented(&ware.base, Recipe::default());
        let turn = if side_on { WeaponShape::of(&model).rotation } else { Quat::IDENTITY };
        let [weapon, ornament] =
            [&model, &key].map(|it| Object::new(it.clone(), Mat4::from_quat(turn)).bounds());
        let metres = weapon.union(ornament).size();
        let stance = Stance { metres, side_on, lift };
        self.stances.push((key, stance));
        stance
    }

    fn draw_live(
        &mut self,
        ware: &Ware,
        recipe: Recipe,
        content: &Content,
        renderer: &mut Renderer,
    ) -> Result<Texture> {
        let shown = (ware.key.clone(), recipe);
        if self.shown.as_ref() != Some(&shown) {
            let subject = content.stickered(&ware.base, ware.skin());
            self.live.draw(renderer, &subject, &shown.1, Framing::Turning)?;
            self.shown = Some(shown);
        }
        Ok(self.live.view().texture())
    }

    /// It takes its turn with the thumbnails, and is kept among them.
    fn portrait(
        &mut self,
        name: &str,
        content: &Content,
        renderer: &mut Renderer,
    ) -> Result<Option<Arc<Image>>> {
        if let Some(image) = self.kept(name) {
            return Ok(Some(image));
        }
        let (prefix, enemy) = name.split_once(':').unwrap_or_default();
        let Some(portrait) = Portrait::named(prefix) else { return Ok(None) };
        self.is_behind = true;
        if std::mem::replace(&mut self.is_spent, true) {
            return Ok(None);
        }
        let draw = || portrait.draw(enemy, content, &mut self.stills, renderer);
        let Some(picture) = self.darkroom.develop(name, draw)? else { return Ok(None) };
        let picture = portrait.finish(picture);
        let image = Arc::new(trimmed(&picture, picture.size()));
        self.thumbnails.insert(name.to_owned(), (image.clone(), self.frame));
        Ok(Some(image))
    }

    fn kept(&mut self, name: &str) -> Option<Arc<Image>> {
        let (image, seen) = self.thumbnails.get_mut(name)?;
        *seen = self.frame;
        Some(image.clone())
    }

    fn thumbnail(
        &mut self,
        name: &str,
        key: &str,
        content: &Content,
        renderer: &mut Renderer,
    ) -> Result<Option<Arc<Image>>> {
        if let Some(image) = self.kept(name) {
            return Ok(Some(image));
        }
        let Some(ware) = content.shop.ware(&key.into()) else { return Ok(None) };
        self.is_behind = true;
        if self.is_spent && cfg!(target_family = "wasm") {
            return Ok(None);
        }
        let read =
            self.reading.entry(name.to_owned()).or_insert_with(|| start_reading(ware, content));
        let Some(captured) = read.get().filter(|_| !self.is_spent) else { return Ok(None) };
        self.is_spent = true;
        let image = Arc::new(match captured {
            Some(picture) => picture.clone(),
            None => {
                let mut recipe = content.presented(&ware.base, Recipe::default());
                recipe.size = THUMBNAIL;
                recipe.yaw = 16.0;
                recipe.pitch = 12.0;
                recipe.supersample = Some(2);
                let subject = content.subject(&ware.base, ware.skin());
                let draw = || Ok(self.stills.start_capture(renderer, &subject, &recipe)?);
                let Some(picture) = self.darkroom.develop(name, draw)? else { return Ok(None) };
                trimmed(&picture, THUMBNAIL)
            }
        });
        self.reading.remove(name);
        self.thumbnails.insert(name.to_owned(), (image.clone(), self.frame));
        Ok(Some(image))
    }
}

/// It comes to hold `None` if no thumbnail was captured.
fn start_reading(ware: &Ware, content: &Content) -> Arc<OnceLock<Option<Image>>> {
    let outcome = Arc::new(OnceLock::new());
    let written = outcome.clone();
    let subject = content.subject_file(&ware.base, ware.skin()).unwrap_or_default().to_owned();
    let assets = content.assets_with(&subject).clone();
    let read =
        move || _ = written.set(assets.thumbnail(&subject).map(|it| trimmed(&it, THUMBNAIL)));
    // With no other thread, what is spawned would never run.
    if cfg!(target_family = "wasm") {
        read()
    } else {
        rayon::spawn(read)
    }
    outcome
}

/// `pose`, for a model of `metres` in an element of `size` pixels.
fn framed(pose: Recipe, metres: Vec3, size: [u32; 2], quality: Quality, scale: f32) -> Recipe {
    let low = quality <= Quality::Low;
    let size = UVec2::from(size).as_vec2();
    let density = (if low { scale.recip() } else { 1.0 }).min(LONGEST_SIDE / size.max_element());
    let pixels = (size * density.min(1.0)).round().max(glam::Vec2::ONE);
    let room = size * FILLED;
    let metres_per_pixel = (metres.x.max(metres.z) / room.x).max(metres.y / room.y);
    pose.with(|recipe| {
        recipe.size = pixels.as_uvec2().into();
        recipe.scale =
            Some(metres_per_pixel * size.min_element()).filter(|it| Recipe::SCALE.contains(it));
        let can_afford_more = quality == Quality::High && recipe.size[1] <= 1080;
        recipe.supersample = Some(if can_afford_more { 2 } else { 1 });
        recipe.quality = match quality {
            Quality::Lowest | Quality::Low => Some(render::Quality::Low),
            Quality::Medium => None,
            Quality::High => Some(render::Quality::Medium),
        };
        recipe.light.shadows = !low;
        recipe.light.occlusion = !low;
    })
}

/// Without its clear margins, and no larger than `most`.
fn trimmed(picture: &Image, most: [u32; 2]) -> Image {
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
        (size * (Vec2::from(most.map(|side| side as f32)) / size).min_elem().min(1.0)).ceil();
    let small = image::imageops::thumbnail(&cut, fitted.x as u32, fitted.y as u32);
    Image::new([small.width(), small.height()], small.pixels().map(|pixel| pixel.0).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_element_of_any_shape_gives_a_recipe_that_can_be_drawn() {
        for size in [[1, 1], [40_000, 5], [3, 30_000], [u32::MAX; 2]] {
            for (quality, scale) in [(Quality::High, 0.2), (Quality::Lowest, 6.0)] {
                let recipe = framed(Recipe::default(), Vec3::ONE, size, quality, scale);
                assert_eq!(recipe.check(), Ok(()), "{size:?}");
            }
        }
    }
}
