//! The sky on the CPU: as one equirectangular picture, its smaller copies, and what is summed from
//! them.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, Vec4};

use crate::scene::Sky;

/// Wider panoramas are halved until they fit.
const WIDEST: u32 = 4096;
/// Light over this many times the sky's mean counts as a bright part.
const BRIGHT: f32 = 2.0;

pub(super) struct Level {
    pub size: [u32; 2],
    /// Light, then the luminance of its bright part.
    pub pixels: Vec<Vec4>,
}

/// A small part of the sky.
pub(super) struct Patch {
    pub toward: Vec3,
    /// Both are times its solid angle, and the second is part of the first.
    pub light: Vec3,
    pub bright: Vec3,
}

pub(super) fn luminance(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

/// From the largest that is uploaded down to one pixel.
pub(super) fn levels(sky: &Sky) -> Vec<Level> {
    let first = match &sky.panorama {
        Some(panorama) => with_bright_parts(panorama.size, &panorama.pixels),
        None => gradient(sky),
    };
    let levels =
        std::iter::successors(Some(first), |level| (level.size != [1, 1]).then(|| halved(level)));
    levels.filter(|level| level.size.iter().all(|&side| side <= WIDEST)).collect()
}

/// The sine and the cosine of a row's angle from straight up.
fn latitude(row: u32, rows: u32) -> (f32, f32) {
    (PI * (row as f32 + 0.5) / rows as f32).sin_cos()
}

fn with_bright_parts(size: [u32; 2], pixels: &[Vec3]) -> Level {
    let rows = (0..).zip(pixels.chunks(size[0] as usize));
    let by_area =
        rows.map(|(row, pixels)| luminance(pixels.iter().sum()) * latitude(row, size[1]).0);
    let mean = by_area.sum::<f32>() * PI / 2.0 / pixels.len() as f32;
    let marked = |&light: &Vec3| light.extend((luminance(light) - BRIGHT * mean).max(0.0));
    Level { size, pixels: pixels.iter().map(marked).collect() }
}

fn gradient(sky: &Sky) -> Level {
    const ROWS: u32 = 512;
    let row = |row: u32| {
        let (_, height) = latitude(row, ROWS);
        let (far_color, sharpness) =
            if height > 0.0 { (sky.zenith, 3.5) } else { (sky.ground, 9.0) };
        let share = 1.0 - (1.0 - height.abs()).powf(sharpness);
        sky.horizon.rgb().lerp(far_color.rgb(), share).extend(0.0)
    };
    Level { size: [1, ROWS], pixels: (0..ROWS).map(row).collect() }
}

fn halved(image: &Level) -> Level {
    let [width, height] = image.size;
    let size = image.size.map(|side| (side / 2).max(1));
    let pixel = |index: u32| {
        let x = index % size[0] * width / size[0];
        let y = index / size[0] * height / size[1];
        let at = |(right, down): (u32, u32)| {
            image.pixels[((y + down).min(height - 1) * width + (x + right) % width) as usize]
        };
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(at).iter().sum::<Vec4>() / 4.0
    };
    Level { size, pixels: (0..size[0] * size[1]).map(pixel).collect() }
}

fn largest_within(levels: &[Level], [width, height]: [u32; 2]) -> &Level {
    let fitting = levels.iter().find(|level| level.size[0] <= width && level.size[1] <= height);
    fitting.expect("the last level is one pixel")
}

pub(super) fn patches(levels: &[Level]) -> Vec<Patch> {
    const ROWS: u32 = 64;
    const COLUMNS: u32 = 128;
    let Level { size: [width, height], pixels } = largest_within(levels, [COLUMNS, ROWS]);
    let area: f32 = (0..ROWS).map(|row| latitude(row, ROWS).0 * COLUMNS as f32).sum();
    let patch = |index: u32| {
        let [column, row] = [index % COLUMNS, index / COLUMNS];
        let (radius, y) = latitude(row, ROWS);
        let (sine, cosine) = (TAU * ((column as f32 + 0.5) / COLUMNS as f32 - 0.5)).sin_cos();
        let pixel = pixels[(row * height / ROWS * width + column * width / COLUMNS) as usize];
        let light = pixel.truncate() * radius / area * 4.0 * PI;
        let share = pixel.w / luminance(pixel.truncate()).max(f32::MIN_POSITIVE);
        Patch {
            toward: Vec3::new(radius * sine, y, -radius * cosine),
            light,
            bright: light * share,
        }
    };
    (0..ROWS * COLUMNS).map(patch).collect()
}

/// The coefficients of the nine polynomials that `sky_diffuse` sums.
pub(super) fn harmonics(patches: &[Patch], light: impl Fn(&Patch) -> Vec3) -> [Vec4; 9] {
    // Each polynomial's normalisation, squared, times its band's share of the cosine lobe; all
    // times 4π.
    const WEIGHTS: [f32; 9] = [1.0, 2.0, 2.0, 2.0, 3.75, 3.75, 3.75, 0.3125, 0.9375];

    let mut sums = [Vec3::ZERO; 9];
    for patch in patches {
        let Vec3 { x, y, z } = patch.toward;
        let light = light(patch);
        let polynomials = [1.0, x, y, z, x * y, y * z, z * x, 3.0 * y * y - 1.0, x * x - z * z];
        sums.iter_mut().zip(polynomials).for_each(|(sum, polynomial)| *sum += light * polynomial);
    }
    std::array::from_fn(|index| (sums[index] * WEIGHTS[index] / (4.0 * PI)).extend(0.0))
}

/// For each texel of a small copy, the chance that a path samples it or an earlier one.
pub(super) fn chances(levels: &[Level]) -> ([u32; 2], Vec<f32>) {
    let Level { size, pixels } = largest_within(levels, [512, 256]);
    // Scattered rays find the dim parts well enough, so most samples go to the bright ones.
    let own = |pixel: Vec4| pixel.w + 0.25 * luminance(pixel.truncate()) + 1e-9;
    let [width, height] = size.map(i64::from);
    let at =
        |x: i64, y: i64| pixels[(y.clamp(0, height - 1) * width + x.rem_euclid(width)) as usize];
    // Filtering spreads a sun into the texels beside it, where a stray ray would show as a speck.
    const SPREAD: [(i64, f32); 3] = [(-1, 0.125), (0, 0.75), (1, 0.125)];
    let weight = |index: i64| {
        let [x, y] = [index % width, index / width];
        let row = |y| SPREAD.map(|(right, share)| at(x + right, y) * share).iter().sum::<Vec4>();
        let spread = SPREAD.map(|(down, share)| row(y + down) * share).iter().sum();
        f64::from(own(spread) * latitude(y as u32, size[1]).0)
    };
    let weights = (0..width * height).map(weight);
    let total: f64 = weights.clone().sum();
    let so_far = weights.scan(0.0, |sum, weight| {
        *sum += weight;
        Some((*sum / total) as f32)
    });
    (*size, so_far.collect())
}
