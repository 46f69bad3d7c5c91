//! The typefaces of the game and Studio: Inter (SIL Open Font License 1.1) and Hack (MIT and
//! Bitstream Vera).

use std::sync::Arc;

use egui::epaint::text::VariationCoords;
use egui::{FontData, FontDefinitions, FontFamily, FontTweak};

/// egui's two families, and `bold` and `display` by name. Every app is given these.
pub fn fonts() -> FontDefinitions {
    let inter = |weight: f32, slant: f32| {
        let coords = VariationCoords::new([("wght", weight), ("slnt", slant)]);
        FontData::from_static(ttf_inter::REGULAR)
            .tweak(FontTweak { coords, ..FontTweak::default() })
    };
    let faces = [
        ("text", FontFamily::Proportional, inter(450.0, 0.0)),
        ("bold", FontFamily::Name("bold".into()), inter(700.0, 0.0)),
        ("display", FontFamily::Name("display".into()), inter(900.0, -10.0)),
        ("code", FontFamily::Monospace, FontData::from_static(epaint_default_fonts::HACK_REGULAR)),
    ];
    let mut fonts = FontDefinitions::empty();
    for (name, family, data) in faces {
        fonts.font_data.insert(name.to_owned(), Arc::new(data));
        // Hack has the boxes, arrows and triangles that Inter lacks.
        fonts.families.insert(family, vec![name.to_owned(), "code".to_owned()]);
    }
    fonts
}
