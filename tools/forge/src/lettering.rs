//! A stroke alphabet with a circuit trace's corners, for painted signs and for neon tubes.

use glam::{Vec2, vec2};

use crate::modelling::{Shape, tube};

/// Strokes on a grid 4 wide and 6 tall. Each pair of digits is a point.
fn glyph(letter: char) -> &'static str {
    match letter {
        'A' => "000516364540 0242",
        'B' => "03334241300006364544 4433",
        'C' => "4130100105163645",
        'D' => "00063645413000",
        'E' => "40000646 0333",
        'F' => "000646 0333",
        'H' => "0006 4046 0343",
        'I' => "2026 1030 1636",
        'L' => "060040",
        'M' => "0006234640",
        'N' => "00064046",
        'O' => "100105163645413010",
        'P' => "00063645443303",
        'R' => "00063645443303 2340",
        'S' => "011030414233130405163645",
        'T' => "0646 2620",
        'U' => "060110304146",
        'V' => "062046",
        'X' => "0046 0640",
        'Y' => "062346 2320",
        ' ' => "",
        _ => panic!("the alphabet has no {letter:?}"),
    }
}

/// The strokes of a line of text, centred on the origin, with y up.
pub fn strokes(text: &str, height: f32) -> Vec<Vec<Vec2>> {
    const ADVANCE: f32 = 5.8;
    let middle = vec2((text.len() - 1) as f32 * ADVANCE / 2.0 + 2.0, 3.0);
    let mut strokes = Vec::new();
    for (index, letter) in text.chars().enumerate() {
        let corner = vec2(index as f32 * ADVANCE, 0.0) - middle;
        let point = |digits: &[u8]| {
            let on_grid = vec2(f32::from(digits[0] - b'0'), f32::from(digits[1] - b'0'));
            (corner + on_grid) * height / 6.0
        };
        for stroke in glyph(letter).split_whitespace() {
            strokes.push(stroke.as_bytes().chunks(2).map(point).collect());
        }
    }
    strokes
}

/// A line of text in glass tube, facing +Z.
pub fn neon(text: &str, height: f32) -> Shape {
    let strokes = strokes(text, height);
    let straight = |ends: &[Vec2]| {
        tube(&[0, 1].map(|end| ends[end].extend(0.0).into()), height / 13.0, 0.0, 4)
    };
    strokes.iter().flat_map(|stroke| stroke.windows(2)).map(straight).collect()
}
