//! The models and images that a scene file can name with no file behind them.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::asset::{Image, Model};

const SIDE: u32 = 128;

pub(super) fn model(name: &str) -> Result<Arc<Model>, String> {
    let (shape, numbers) = name.split_once('-').unwrap_or((name, ""));
    let numbers: Option<Vec<f32>> =
        numbers.split_terminator('x').map(|number| number.parse().ok()).collect();
    let within =
        |numbers: &[f32], least, most| numbers.iter().all(|number| (least..=most).contains(number));
    match (shape, numbers.as_deref()) {
        ("plane", Some([])) => Ok(Model::plane()),
        ("cube", Some([])) => Ok(Model::cube()),
        ("sphere", Some([])) => Ok(Model::sphere()),
        ("box", Some(size @ &[x, y, z])) if within(size, 1e-6, 1e6) => {
            Ok(Model::new_box(Vec3::new(x, y, z), Vec3::Y * y / 2.0))
        }
        ("sphere", Some(grid @ &[segments, rings])) if within(grid, 3.0, 512.0) => {
            Ok(Model::new_sphere(segments as u32, rings as u32))
        }
        _ => Err(format!(
            "there is no model builtin:{name}; there are plane, cube, sphere, box-WxHxD and \
             sphere-SEGMENTSxRINGS (3 to 512)"
        )),
    }
}

pub(super) fn image(name: &str) -> Result<Arc<Image>, String> {
    let texel: fn(Vec2) -> glam::Vec4 = match name {
        "spot" => |at| {
            Vec3::splat(1.0 - 0.5 * at.length_squared().min(1.0)).extend((1.0 - at.length()) * 6.0)
        },
        // A bowl with a raised lip.
        "dent" => |at| {
            let slope = (at.length().min(1.0) * 1.5 * std::f32::consts::PI).sin()
                * (1.0 - at.length()).max(0.0)
                * 2.0;
            ((-at.normalize_or_zero() * slope).extend(1.0).normalize() * 0.5 + 0.5).extend(1.0)
        },
        "checker" => |at| Vec3::splat(if at.x * at.y > 0.0 { 1.0 } else { 0.8 }).extend(1.0),
        _ => {
            return Err(format!(
                "there is no image builtin:{name}; there are spot, dent and checker"
            ));
        }
    };
    Ok(Arc::new(Image::from_fn([SIDE; 2], |x, y| {
        let at = (Vec2::new(x as f32, y as f32) + 0.5) / SIDE as f32 * 2.0 - 1.0;
        (texel(at * Vec2::new(1.0, -1.0)) * 255.0 + 0.5).to_array().map(|value| value as u8)
    })))
}
