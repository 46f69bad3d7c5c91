//! How different two pictures look to someone who flips between them.
//!
//! This is LDR FLIP, from Andersson et al., "FLIP: A Difference Evaluator for Alternating Images"
//! (2020). A difference in colour, once blurred as the eye blurs it, is raised where edges or
//! points differ too.

use std::f32::consts::{PI, SQRT_2};
use std::ops::{Add, Mul};

use glam::{Mat3, Vec2, Vec3, Vec4};

use super::report::mean;
use crate::asset::Image;
use crate::color::linear_from_srgb;

/// The paper's viewer: 0.7 m from a screen that is 0.7 m and 3840 pixels wide.
const PIXELS_PER_DEGREE: f32 = 3840.0 * PI / 180.0;
/// The eye's blur, as the paper's `a` and `b` of each Gaussian. Blue against yellow takes two.
const BRIGHTNESS: (f32, f32) = (1.0, 0.0047);
const RED_GREEN: (f32, f32) = (1.0, 0.0053);
const BLUE_YELLOW: [(f32, f32); 2] = [(34.1, 0.04), (13.5, 0.025)];
/// The width of what the eye takes for an edge.
const EDGE_DEGREES: f32 = 0.082;
const COLOR_POWER: f32 = 0.7;
/// This share of the largest difference in colour is given this much of the error's range.
const KNEE: Vec2 = Vec2::new(0.4, 0.95);
/// For sRGB's primaries, with each row scaled so that white is 1.
const XYZ_FROM_RGB: Mat3 = Mat3::from_cols(
    Vec3::new(0.433_95, 0.212_67, 0.017_76),
    Vec3::new(0.376_21, 0.715_15, 0.109_47),
    Vec3::new(0.189_84, 0.072_18, 0.872_77),
);

/// A picture as the eye takes it in. One can be compared with many.
pub struct Seen {
    size: [u32; 2],
    colors: Vec<Vec3>,
    /// How much each pixel is an edge, and how much a point.
    features: Vec<Vec2>,
}

/// For each pixel, from 0 where nobody would see a difference to 1.
pub struct ErrorMap {
    size: [u32; 2],
    errors: Vec<f32>,
}

impl Seen {
    /// What is transparent is seen over black.
    pub fn new(picture: &Image) -> Self {
        let width = picture.size()[0] as usize;
        let xyz = |&pixel: &[u8; 4]| {
            let [red, green, blue, alpha] = pixel.map(|byte| f32::from(byte) / 255.0);
            XYZ_FROM_RGB * (Vec3::new(red, green, blue) * alpha).map(linear_from_srgb)
        };
        let xyz: Vec<_> = picture.pixels().iter().map(xyz).collect();
        Self { size: picture.size(), colors: colors(&xyz, width), features: features(&xyz, width) }
    }

    /// The two must be of one size.
    pub fn errors(&self, other: &Self) -> ErrorMap {
        let largest = distance(hunt_lab(Vec3::Y), hunt_lab(Vec3::Z));
        let error = |at: usize| {
            let share = distance(self.colors[at], other.colors[at]) / largest;
            let color = match share < KNEE.x {
                true => share / KNEE.x * KNEE.y,
                false => KNEE.y + (share - KNEE.x) / (1.0 - KNEE.x) * (1.0 - KNEE.y),
            };
            let feature = (self.features[at] - other.features[at]).abs().max_element() / SQRT_2;
            color.powf(1.0 - feature.sqrt())
        };
        ErrorMap { size: self.size, errors: (0..self.colors.len()).map(error).collect() }
    }
}

impl ErrorMap {
    pub fn mean(&self) -> f32 {
        mean(&self.errors)
    }

    pub fn picture(&self) -> Image {
        Image::new(self.size, self.errors.iter().map(|&error| Self::color(error)).collect())
    }

    /// From black through purple and orange to cream, always growing lighter.
    pub fn color(error: f32) -> [u8; 4] {
        const STOPS: [[f32; 3]; 5] = [
            [0., 0., 0.],
            [75., 20., 125.],
            [190., 50., 115.],
            [250., 140., 80.],
            [255., 250., 200.],
        ];
        let along = error.clamp(0.0, 1.0) * (STOPS.len() - 1) as f32;
        let stop = (along as usize).min(STOPS.len() - 2);
        let color = Vec3::from(STOPS[stop]).lerp(STOPS[stop + 1].into(), along - stop as f32);
        color.round().extend(255.0).to_array().map(|value| value as u8)
    }
}

/// Blurs in the opponent space YCxCz, less its scales and offsets, which a blur does not feel.
fn colors(xyz: &[Vec3], width: usize) -> Vec<Vec3> {
    let widest = (BLUE_YELLOW[0].1 / 2.0).sqrt() / PI * PIXELS_PER_DEGREE;
    // Each Gaussian is blurred by itself, since their sum does not separate into rows and columns.
    let gaussians = [BRIGHTNESS, RED_GREEN, BLUE_YELLOW[0], BLUE_YELLOW[1]];
    let [a, b] = [gaussians.map(|it| it.0), gaussians.map(|it| it.1)].map(Vec4::from);
    let taps = kernel(widest, |x| (-(PI * x / PIXELS_PER_DEGREE).powi(2) / b).exp());
    let height = a * (PI / b).map(f32::sqrt);
    let weight = height * taps.iter().sum::<Vec4>().powf(2.0);

    let opponent = |it: &Vec3| Vec4::new(it.y, it.x - it.y, it.y - it.z, it.y - it.z);
    let opponents: Vec<_> = xyz.iter().map(opponent).collect();
    let rgb_from_xyz = XYZ_FROM_RGB.inverse();
    let color = |blurred: Vec4| {
        let sum = blurred * height;
        let y = sum.x / weight.x;
        let xyz = Vec3::new(y + sum.y / weight.y, y, y - (sum.z + sum.w) / (weight.z + weight.w));
        hunt_lab((rgb_from_xyz * xyz).clamp(Vec3::ZERO, Vec3::ONE))
    };
    convolve(&opponents, width, &taps, &taps).into_iter().map(color).collect()
}

/// By a Gaussian's first and second derivatives.
fn features(xyz: &[Vec3], width: usize) -> Vec<Vec2> {
    let deviation = 0.5 * EDGE_DEGREES * PIXELS_PER_DEGREE;
    let bell = |x: f32| (-0.5 * (x / deviation).powi(2)).exp();
    let smooth = balanced(kernel(deviation, |x| Vec2::splat(bell(x))));
    let sharp = kernel(deviation, |x| Vec2::new(-x, (x / deviation).powi(2) - 1.0) * bell(x));
    let sharp = balanced(sharp);
    let brightness: Vec<_> = xyz.iter().map(|it| Vec2::splat(it.y)).collect();
    let across = convolve(&brightness, width, &sharp, &smooth);
    let down = convolve(&brightness, width, &smooth, &sharp);
    across.into_iter().zip(down).map(|(x, y)| (x * x + y * y).map(f32::sqrt)).collect()
}

/// Out to three deviations on each side.
fn kernel<T>(deviation: f32, tap: impl Fn(f32) -> T) -> Vec<T> {
    let radius = (3.0 * deviation).ceil() as i32;
    (-radius..=radius).map(|x| tap(x as f32)).collect()
}

/// Scales the positive taps to add up to 1, and the negative ones to -1.
fn balanced(taps: Vec<Vec2>) -> Vec<Vec2> {
    let total = |sign: f32| taps.iter().map(|&tap| (tap * sign).max(Vec2::ZERO)).sum::<Vec2>();
    let [above, below] = [1.0, -1.0].map(total);
    taps.iter().map(|&tap| tap / Vec2::select(tap.cmpge(Vec2::ZERO), above, below)).collect()
}

/// The picture's border goes on for ever.
fn convolve<T>(values: &[T], width: usize, across: &[T], down: &[T]) -> Vec<T>
where
    T: Copy + Default + Add<Output = T> + Mul<Output = T>,
{
    let along = |values: &[T], taps: &[T], stride: usize, length: usize| -> Vec<T> {
        let filtered = |at: usize| {
            let place = at / stride % length;
            let line = &values[at - place * stride..];
            taps.iter().enumerate().fold(T::default(), |sum, (index, &tap)| {
                let source = (place + index).saturating_sub(taps.len() / 2).min(length - 1);
                sum + line[source * stride] * tap
            })
        };
        (0..values.len()).map(filtered).collect()
    };
    along(&along(values, across, 1, width), down, width, values.len() / width)
}

/// L*a*b*, with Hunt's effect: the darker a colour, the less colourful it looks.
fn hunt_lab(rgb: Vec3) -> Vec3 {
    const TOE: f32 = 6.0 / 29.0;
    let curve = |value: f32| match value > TOE.powi(3) {
        true => value.cbrt(),
        false => value / (3.0 * TOE * TOE) + 4.0 / 29.0,
    };
    let [x, y, z] = (XYZ_FROM_RGB * rgb).map(curve).to_array();
    let lightness = 116.0 * y - 16.0;
    Vec3::new(1.0, 5.0 * (x - y), 2.0 * (y - z)) * lightness
}

/// HyAB, which suits large differences, then compressed.
fn distance(one: Vec3, other: Vec3) -> f32 {
    let apart = one - other;
    (apart.x.abs() + apart.y.hypot(apart.z)).powf(COLOR_POWER)
}

#[cfg(test)]
mod tests {
    use super::*;

    type Paint = fn(u32, u32) -> [u32; 3];

    fn mean_error(one: Paint, other: Paint) -> f32 {
        let seen = |paint: Paint| {
            Seen::new(&Image::from_fn([32, 24], |x, y| {
                let [red, green, blue] = paint(x, y);
                [red, green, blue, 255].map(|value| value as u8)
            }))
        };
        seen(one).errors(&seen(other)).mean()
    }

    /// The figures are from the authors' Python package, `flip_evaluator`.
    #[test]
    fn flat_colours_edges_points_and_patterns_have_the_published_metrics_error() {
        let pairs: [(Paint, Paint, f32); 7] = [
            (|_, _| [0; 3], |_, _| [255; 3], 0.96739),
            (|_, _| [128; 3], |_, _| [140; 3], 0.16914),
            (|_, _| [0, 255, 0], |_, _| [0, 0, 255], 1.0),
            (
                |x, _| [if x < 16 { 200 } else { 30 }; 3],
                |x, _| [if x < 17 { 200 } else { 30 }; 3],
                0.07676,
            ),
            (|_, _| [20; 3], |x, y| [if (x, y) == (9, 12) { 255 } else { 20 }; 3], 0.01706),
            (|x, y| [[255, 0, 0], [0, 0, 255]][(x + y) as usize % 2], |_, _| [188, 0, 188], 0.0384),
            (
                |x, y| [x * 8, y * 10, x * y % 256],
                |x, y| [x * 8, y * 9, (x * y + 40) % 256],
                0.37911,
            ),
        ];
        for (one, other, expected) in pairs {
            let error = mean_error(one, other);
            assert!((error - expected).abs() < 3e-4, "{error} is not {expected}");
            assert_eq!(mean_error(other, one), error);
            assert_eq!(mean_error(one, one), 0.0);
        }
    }

    #[test]
    fn a_lone_transparent_pixel_is_black() {
        let seen = |pixel| Seen::new(&Image::new([1, 1], vec![pixel]));
        assert_eq!(seen([255, 0, 0, 0]).errors(&seen([0, 0, 0, 255])).mean(), 0.0);
    }
}
