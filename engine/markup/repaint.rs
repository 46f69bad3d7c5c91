//! Works out which parts of a page have to be painted again, and lists what is in them.

use std::collections::HashMap;
use std::rc::Rc;

use blitz_dom::NodeId;
use vello_gpu::kurbo::{Rect, Size};

use super::document::{Changes, Document};
use crate::asset::Texture;
use crate::gpu::{Target, key_of};
use crate::render::Renderer;
use crate::render::canvas::{Canvas, List, Part, Repaint, overlap};

/// Each region is listed by itself, so past this many they become one.
const MOST_REGIONS: usize = 12;

/// What is in a page's target.
#[derive(Default)]
pub struct Painted {
    target: Option<Target>,
    is_clear: bool,
    /// The last frame's. A live picture's place is mostly painted from the same list again.
    parts: Vec<Part>,
    stamps: HashMap<NodeId, Stamp>,
}

/// What an element's picture showed.
struct Stamp {
    /// Held so that its address is not used again.
    texture: Option<Texture>,
    view_frames: u64,
    seconds: Option<f32>,
}

impl Stamp {
    fn key(&self) -> (usize, u64, Option<f32>) {
        let address = match &self.texture {
            Some(Texture::Image(image)) => key_of(image),
            Some(Texture::View(target)) => key_of(&target.0),
            None => 0,
        };
        (address, self.view_frames, self.seconds)
    }
}

impl Painted {
    /// It takes the parts for painted. With no `document`, the target is cleared.
    pub fn plan(
        &mut self,
        document: Option<&mut Document>,
        canvas: &Canvas,
        target: Target,
        renderer: &Renderer,
    ) -> Repaint {
        let whole = Size::new(canvas.size[0].into(), canvas.size[1].into()).to_rect();
        let is_blank = self.target.replace(target.clone()) != Some(target);
        let was_clear = std::mem::replace(&mut self.is_clear, document.is_none());
        let Some(document) = document else {
            let cleared = Part { region: whole, list: Rc::default() };
            let parts = (is_blank || !was_clear).then_some(cleared).into_iter().collect();
            return Repaint { slide: None, parts };
        };

        let Changes { anywhere, places, mut slide } = document.take_changes();
        let changed = || places.iter().copied().chain(slide.map(|slide| slide.to));
        self.parts.retain(|part| !changed().any(|place| overlap(place, part.region)));
        let mut regions = Regions::default();
        regions.add_all(places, whole);
        regions.add_all(self.changed_pictures(document, canvas, renderer), whole);
        if anywhere || is_blank || (document.has_a_filter() && !regions.0.is_empty()) {
            regions.add(whole);
            slide = None;
            self.parts.clear();
        }
        let part = |region| match self.parts.iter().find(|kept| kept.region == region) {
            Some(kept) => kept.clone(),
            None => Part { region, list: List::new(document.list(region), whole).into() },
        };
        self.parts = regions.0.into_iter().map(part).collect();
        Repaint { slide, parts: self.parts.clone() }
    }

    fn changed_pictures(
        &mut self,
        document: &mut Document,
        canvas: &Canvas,
        renderer: &Renderer,
    ) -> Vec<Rect> {
        let last = std::mem::take(&mut self.stamps);
        let mut changed = Vec::new();
        for live in document.live_elements() {
            let texture = live.picture.and_then(|name| canvas.textures.get(&name)).cloned();
            let view_frames = match &texture {
                Some(Texture::View(view)) => renderer.frames_of(view),
                _ => 0,
            };
            let seconds = live.reads_the_clock.then_some(canvas.seconds);
            let stamp = Stamp { texture, view_frames, seconds };
            if last.get(&live.element).map(Stamp::key) != Some(stamp.key()) {
                changed.push(live.place);
            }
            self.stamps.insert(live.element, stamp);
        }
        changed
    }
}

/// Rectangles of whole pixels, none of which overlaps another.
#[derive(Default)]
struct Regions(Vec<Rect>);

impl Regions {
    fn add_all(&mut self, places: impl IntoIterator<Item = Rect>, whole: Rect) {
        let inside = places.into_iter().filter(|&place| overlap(place, whole));
        inside.for_each(|place| self.add(place.expand().intersect(whole)));
    }

    /// Joins whatever then overlaps.
    fn add(&mut self, mut rect: Rect) {
        if self.0.iter().any(|other| other.contains_rect(rect)) {
            return;
        }
        while let Some(index) = self.0.iter().position(|&other| overlap(other, rect)) {
            rect = rect.union(self.0.swap_remove(index));
        }
        if self.0.len() == MOST_REGIONS {
            rect = self.0.drain(..).fold(rect, |all, other| all.union(other));
        }
        self.0.push(rect);
    }
}
