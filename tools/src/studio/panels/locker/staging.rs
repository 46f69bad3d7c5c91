//! The controls of what is behind, beneath and around the model.

use egui::Ui;
use ferrite::Color;
use ferrite::asset::Kind;
use ferrite::locker::{Background, Ground, Linked, Recipe};

use super::controls::{asset_field, options, strength};
use crate::studio::session::Session;
use crate::studio::widgets::{self, Dial, field, number, switch};

const PAPER: u32 = 0xe9e7e2;
const DUSK: [u32; 2] = [0x3d434f, 0x0c0d11];

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Clear,
    Color,
    Gradient,
    Image,
    Panorama,
}

const SORTS: [(&str, Sort); 5] = [
    ("clear", Sort::Clear),
    ("colour", Sort::Color),
    ("gradient", Sort::Gradient),
    ("image", Sort::Image),
    ("panorama", Sort::Panorama),
];

#[derive(Default)]
pub struct Backdrop {
    /// An image has been asked for, and the recipe keeps its background until one is picked.
    awaits_image: bool,
}

impl Backdrop {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, recipe: &mut Recipe) {
        let usual = Recipe::default();
        let before = self.sort_of(&recipe.background);
        let mut sort = before;
        options(ui, "Behind", &mut sort, &SORTS);
        if sort != before {
            self.change(sort, &mut recipe.background);
            ui.request_repaint();
        }
        match &mut recipe.background {
            _ if sort == Sort::Image => self.image(ui, session, &mut recipe.background),
            Background::Color(color) => color_row(ui, "Colour", color),
            Background::Gradient([first, last]) => {
                let names =
                    if recipe.radial_gradient { ["Middle", "Corners"] } else { ["Top", "Bottom"] };
                color_row(ui, names[0], first);
                color_row(ui, names[1], last);
                switch(ui, "Radial", &mut recipe.radial_gradient, usual.radial_gradient);
            }
            Background::Panorama => {
                number(ui, "Blur", &mut recipe.background_blur, usual.background_blur, Dial::SHARE)
            }
            _ => {}
        }
        if matches!(sort, Sort::Image | Sort::Panorama) {
            let brightness = &mut recipe.background_brightness;
            number(ui, "Brightness", brightness, usual.background_brightness, strength());
        }
        ground(ui, recipe);
    }

    fn sort_of(&self, background: &Background) -> Sort {
        match background {
            _ if self.awaits_image => Sort::Image,
            Background::Color(_) => Sort::Color,
            Background::Gradient(_) => Sort::Gradient,
            Background::Image(_) => Sort::Image,
            Background::Panorama => Sort::Panorama,
            _ => Sort::Clear,
        }
    }

    fn change(&mut self, sort: Sort, background: &mut Background) {
        self.awaits_image = sort == Sort::Image;
        *background = match sort {
            Sort::Clear => Background::Clear,
            Sort::Color => Background::Color(Color::hex(PAPER)),
            Sort::Gradient => Background::Gradient(DUSK.map(Color::hex)),
            Sort::Image => return,
            Sort::Panorama => Background::Panorama,
        };
    }

    fn image(&mut self, ui: &mut Ui, session: &Session, background: &mut Background) {
        let current = match &*background {
            Background::Image(image) => Some(image.name()),
            _ => None,
        };
        if let Some(path) = asset_field(ui, session, "Image", Kind::Image, current) {
            *background = Background::Image(Linked::named(path));
            self.awaits_image = false;
        }
    }
}

fn color_row(ui: &mut Ui, name: &str, color: &mut Color) {
    widgets::row(ui, name, false, |ui| widgets::color(ui, color));
}

fn ground(ui: &mut Ui, recipe: &mut Recipe) {
    let usual = Recipe::default();
    let grounds =
        [("none", Ground::None), ("shadow", Ground::Shadow), ("reflection", Ground::Reflection)];
    options(ui, "Ground", &mut recipe.ground, &grounds);
    if recipe.ground != Ground::None {
        number(ui, "Shadow", &mut recipe.ground_shadow, usual.ground_shadow, Dial::SHARE);
    }
    if recipe.ground == Ground::Reflection {
        let reflection = &mut recipe.ground_reflection;
        number(ui, "Reflection", reflection, usual.ground_reflection, Dial::SHARE);
    }
}

pub fn effects(ui: &mut Ui, recipe: &mut Recipe) {
    let usual = Recipe::default();
    let spread = || Dial::new(Recipe::SPREAD, 0.02, "%");
    number(ui, "Bloom", &mut recipe.light.bloom, usual.light.bloom, strength());
    let aperture = Dial::new(Recipe::APERTURE, 0.02, "");
    number(ui, "Lens blur", &mut recipe.aperture, usual.aperture, aperture);
    if recipe.aperture > 0.0 {
        field(ui, "Focus", &mut recipe.focus, None, |ui, focus| {
            ui.weak(if focus.is_some() { "where set" } else { "the middle" });
        });
    }
    let outline = &mut recipe.outline;
    number(ui, "Outline", &mut outline.width, usual.outline.width, spread());
    if outline.width > 0.0 {
        field(ui, "Line colour", &mut outline.color, usual.outline.color, widgets::color);
    }
    let shadow = &mut recipe.drop_shadow;
    let usual = usual.drop_shadow;
    number(ui, "Drop shadow", &mut shadow.opacity, usual.opacity, Dial::SHARE);
    if shadow.opacity > 0.0 {
        field(ui, "Drop offset", &mut shadow.offset, usual.offset, |ui, offset| {
            Dial::new(Recipe::OFFSET, 0.02, "").show::<f32>(ui, AsMut::<[f32; 2]>::as_mut(offset));
        });
        number(ui, "Drop blur", &mut shadow.blur, usual.blur, spread());
        field(ui, "Drop colour", &mut shadow.color, usual.color, widgets::color);
    }
}
