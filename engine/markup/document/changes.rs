//! Where a page may look different from when it was last painted.

use vello_gpu::kurbo::Rect;

use crate::render::canvas::Slide;

/// Past this many, all of the page counts as changed.
const MOST_PLACES: usize = 4096;

#[derive(Default)]
pub struct Changes {
    pub anywhere: bool,
    /// As they are after the slide.
    pub places: Vec<Rect>,
    pub slide: Option<Slide>,
}

impl Changes {
    pub fn add(&mut self, places: impl IntoIterator<Item = Rect>) {
        self.anywhere |= self.places.len() > MOST_PLACES;
        if !self.anywhere {
            self.places.extend(places);
        }
    }

    /// What had changed is carried along. A second slide is painted instead.
    pub fn add_slide(&mut self, slide: Slide) {
        if self.slide.is_some() {
            return self.add([slide.to]);
        }
        let carried: Vec<_> = self.places.iter().filter_map(|&place| slide.carry(place)).collect();
        self.add(carried);
        self.slide = Some(slide);
    }
}
