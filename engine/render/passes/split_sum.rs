//! The table that says how much of an even light GGX reflects (Karis, "Real Shading in Unreal
//! Engine 4", 2013), and how much sheen does.

use glam::{Vec2, Vec3};

pub(super) const SIDE: u32 = 32;
const SAMPLES: u32 = 256;

/// The scale and bias for head-on reflectance, then sheen's share: by the view's cosine across, and
/// roughness down.
pub(super) fn table() -> impl Iterator<Item = Vec3> {
    (0..SIDE).flat_map(|row| {
        let roughness = (row as f32 + 0.5) / SIDE as f32;
        let alpha_squared = roughness.powi(4);
        let fibres: Vec<_> = (0..SAMPLES).map(|sample| fibre(sample, roughness)).collect();
        let halfways: Vec<_> = (0..SAMPLES).map(|sample| halfway(sample, alpha_squared)).collect();
        (0..SIDE).map(move |column| {
            let facing = (column as f32 + 0.5) / SIDE as f32;
            integrate(facing, alpha_squared, &halfways).extend(integrate_sheen(facing, &fibres))
        })
    })
}

/// Microfacet normals on a golden-angle spiral, as dense as GGX has them.
fn halfway(sample: u32, alpha_squared: f32) -> Vec3 {
    let share = (sample as f32 + 0.5) / SAMPLES as f32;
    let cosine_squared = (1.0 - share) / (1.0 - share + alpha_squared * share);
    (Vec2::from_angle(sample as f32 * 2.399_963) * (1.0 - cosine_squared).sqrt())
        .extend(cosine_squared.sqrt())
}

/// The same for sheen's distribution.
fn fibre(sample: u32, roughness: f32) -> Vec3 {
    let share = (sample as f32 + 0.5) / SAMPLES as f32;
    let sine = share.powf(1.0 / (2.0 + roughness.powi(-2)));
    (Vec2::from_angle(sample as f32 * 2.399_963) * sine).extend((1.0 - sine * sine).sqrt())
}

fn integrate_sheen(facing: f32, fibres: &[Vec3]) -> f32 {
    let view = Vec3::new((1.0 - facing * facing).sqrt(), 0.0, facing);
    let reflected = fibres.iter().filter_map(|&halfway| {
        let incidence = view.dot(halfway);
        let to_light = Some(2.0 * incidence * halfway.z - facing).filter(|&cosine| cosine > 0.0)?;
        Some(to_light * incidence / halfway.z / (to_light + facing - to_light * facing))
    });
    (reflected.sum::<f32>() / SAMPLES as f32).min(1.0)
}

fn integrate(facing: f32, alpha_squared: f32, halfways: &[Vec3]) -> Vec2 {
    let view = Vec3::new((1.0 - facing * facing).sqrt(), 0.0, facing);
    let stretched = |cosine: f32| (cosine * cosine * (1.0 - alpha_squared) + alpha_squared).sqrt();
    let reflected = halfways.iter().filter_map(|&halfway| {
        let incidence = view.dot(halfway);
        let to_light = Some(2.0 * incidence * halfway.z - facing).filter(|&cosine| cosine > 0.0)?;
        let visibility = 0.5 / (to_light * stretched(facing) + facing * stretched(to_light));
        let fresnel = (1.0 - incidence).powi(5);
        Some(
            Vec2::new(1.0 - fresnel, fresnel) * 4.0 * visibility * to_light * incidence / halfway.z,
        )
    });
    reflected.sum::<Vec2>() / SAMPLES as f32
}
