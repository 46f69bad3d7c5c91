//! The sky on the CPU: as one equirectangular picture, its smaller copies, and its spherical
//! harmonics.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, Vec4};

use crate::asset::HdrImage;
use crate::scene::Sky;

/// Wider panoramas are halved until they fit.
const WIDEST: u32 = 4096;

/// From the largest that is uploaded down to one pixel.
pub(super) fn levels(sky: &Sky) -> Vec<HdrImage> {
    let first = match &sky.panorama {
        Some(panorama) => HdrImage { size: panorama.size, pixels: panorama.pixels.clone() },
        None => gradient(sky),
    };
    let levels =
        std::iter::successors(Some(first), |level| (level.size != [1, 1]).then(|| halved(level)));
    levels.filter(|level| level.size.iter().all(|&side| side <= WIDEST)).collect()
}

fn gradient(sky: &Sky) -> HdrImage {
    const ROWS: u32 = 512;
    let row = |row: u32| {
        let height = (PI * (row as f32 + 0.5) / ROWS as f32).cos();
        let (far_color, sharpness) =
            if height > 0.0 { (sky.zenith, 3.5) } else { (sky.ground, 9.0) };
        sky.horizon.rgb().lerp(far_color.rgb(), 1.0 - (1.0 - height.abs()).powf(sharpness))
    };
    HdrImage { size: [1, ROWS], pixels: (0..ROWS).map(row).collect() }
}

fn halved(image: &HdrImage) -> HdrImage {
    let [width, height] = image.size;
    let size = image.size.map(|side| (side / 2).max(1));
    let pixel = |index: u32| {
        let x = index % size[0] * width / size[0];
        let y = index / size[0] * height / size[1];
        let at = |(right, down): (u32, u32)| {
            image.pixels[((y + down).min(height - 1) * width + (x + right) % width) as usize]
        };
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(at).iter().sum::<Vec3>() / 4.0
    };
    HdrImage { size, pixels: (0..size[0] * size[1]).map(pixel).collect() }
}

/// The coefficients of the nine polynomials that `sky_diffuse` sums.
pub(super) fn harmonics(levels: &[HdrImage]) -> [Vec4; 9] {
    const ROWS: u32 = 64;
    const COLUMNS: u32 = 128;
    // Each polynomial's normalisation, squared, times its band's share of the cosine lobe; all
    // times 4π.
    const WEIGHTS: [f32; 9] = [1.0, 2.0, 2.0, 2.0, 3.75, 3.75, 3.75, 0.3125, 0.9375];

    let fitting = levels.iter().find(|level| level.size[0] <= COLUMNS && level.size[1] <= ROWS);
    let HdrImage { size: [width, height], pixels } = fitting.expect("the last level is one pixel");
    let mut sums = [Vec3::ZERO; 9];
    let mut area = 0.0;
    for (column, row) in (0..ROWS * COLUMNS).map(|index| (index % COLUMNS, index / COLUMNS)) {
        let (radius, y) = (PI * (row as f32 + 0.5) / ROWS as f32).sin_cos();
        let (sine, cosine) = (TAU * ((column as f32 + 0.5) / COLUMNS as f32 - 0.5)).sin_cos();
        let x = radius * sine;
        let z = -radius * cosine;
        let light =
            pixels[(row * height / ROWS * width + column * width / COLUMNS) as usize] * radius;
        let polynomials = [1.0, x, y, z, x * y, y * z, z * x, 3.0 * y * y - 1.0, x * x - z * z];
        sums.iter_mut().zip(polynomials).for_each(|(sum, polynomial)| *sum += light * polynomial);
        area += radius;
    }
    std::array::from_fn(|index| (sums[index] * WEIGHTS[index] / area).extend(0.0))
}
