//! Where the camera stands.
//! The model is centred on the origin with a radius of one, and the camera looks along -Z.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Ground, Recipe};
use crate::scene::{Camera, Projection};

/// The share of the picture's width or height that is left clear on each side.
const MARGIN: f32 = 0.04;
/// A blade pointing at the camera would fit with its tip on the lens, so the camera keeps this far
/// back.
const CLEARANCE: f32 = 0.5;
/// Holds the darker part of the shadow of a model that turns.
const RADIUS_WITH_GROUND: f32 = 1.25;

/// How the camera fits the model to the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Framing {
    /// Tight around what can be seen of the posed model, and centred on that.
    Still,
    /// Around the bounding sphere, so that the model keeps its size and stays in the picture as it
    /// turns.
    Turning,
}

/// A camera's position, and half of the height that it sees in the plane z = 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    position: Vec3,
    half_height: f32,
}

impl Fit {
    /// `vertices` are as the camera sees them, and `metres` is the model's true radius.
    pub fn new(vertices: &[Vec3], metres: f32, recipe: &Recipe, framing: Framing) -> Self {
        let lens = Lens::new(recipe);
        match (recipe.scale, framing) {
            (None, Framing::Still) => lens.around_vertices(vertices),
            (None, Framing::Turning) if recipe.ground == Ground::None => lens.around_sphere(1.0),
            (None, Framing::Turning) => lens.around_sphere(RADIUS_WITH_GROUND),
            (Some(scale), _) => {
                let half_height = scale / metres / 2.0 / lens.shape.min_element();
                let distance = (half_height / lens.half_fov_tangent).max(1.0 + CLEARANCE);
                let center = if framing == Framing::Still {
                    lens.outline(vertices, distance).center
                } else {
                    Vec2::ZERO
                };
                Self { position: center.extend(distance), half_height }
            }
        }
    }

    /// The `scale`, in radii, at which the model is just as large as in this fit, or a little
    /// smaller.
    pub fn scale(&self, recipe: &Recipe) -> f32 {
        let lens = Lens::new(recipe);
        let from_distance =
            if lens.orthographic { 0.0 } else { self.position.z * lens.half_fov_tangent };
        2.0 * self.half_height.max(from_distance) * lens.shape.min_element()
    }

    pub fn camera(&self, recipe: &Recipe) -> Camera {
        let half_height = self.half_height / recipe.zoom;
        let distance = self.position.z;
        let shift = recipe.offset * Lens::new(recipe).shape * 2.0 * half_height;
        let projection = match recipe.orthographic {
            true => Projection::Orthographic { height: 2.0 * half_height, far: distance + 1.1 },
            false => Projection::Perspective {
                fov_degrees: 2.0 * (half_height / distance).atan().to_degrees(),
            },
        };
        // As far out as the model allows, since the shadow map starts there.
        let near = (distance - 1.05).max(CLEARANCE / 10.0);
        let rotation = recipe.world_from_view();
        Camera {
            position: rotation * (self.position - shift.extend(0.0)),
            rotation,
            projection,
            near,
        }
    }
}

#[derive(Default)]
struct Outline {
    /// Where to stand so that it is centred.
    center: Vec2,
    /// How far it then reaches in the plane z = 0.
    reach: Vec2,
}

struct Lens {
    half_fov_tangent: f32,
    orthographic: bool,
    /// The picture's width and height, over its height.
    shape: Vec2,
    /// The same, inside the margins.
    usable: Vec2,
}

impl Lens {
    fn new(recipe: &Recipe) -> Self {
        let size = Vec2::from(recipe.size.map(|side| side as f32));
        let bare = (1.02 / size).clamp(Vec2::splat(MARGIN), Vec2::splat(0.25));
        let margin = (bare + recipe.pixels(recipe.spill()) / size).min(Vec2::splat(0.45));
        Self {
            half_fov_tangent: (recipe.fov.to_radians() / 2.0).tan(),
            orthographic: recipe.orthographic,
            shape: size / size.y,
            usable: size / size.y * (1.0 - 2.0 * margin),
        }
    }

    /// The sphere touches the narrower pair of frustum planes at r / sin.
    /// At r / tan they would cut through it.
    fn around_sphere(&self, radius: f32) -> Fit {
        if self.orthographic {
            return Fit {
                position: Vec3::Z * 3.0,
                half_height: radius / self.usable.min_element(),
            };
        }
        let distance = radius / (self.half_fov_tangent * self.usable.min_element()).atan().sin();
        Fit { position: Vec3::Z * distance, half_height: distance * self.half_fov_tangent }
    }

    fn around_vertices(&self, vertices: &[Vec3]) -> Fit {
        let distance = if self.orthographic { 3.0 } else { self.nearest_distance(vertices) };
        let Outline { center, reach } = self.outline(vertices, distance);
        Fit {
            position: center.extend(distance),
            half_height: (reach / self.usable).max_element().max(1e-4),
        }
    }

    /// Slides each side of the frustum in until it touches a vertex.
    /// Opposite sides meet where the camera must be.
    fn nearest_distance(&self, vertices: &[Vec3]) -> f32 {
        let slope = self.half_fov_tangent * self.usable;
        let furthest = |sign: f32| {
            vertices.iter().fold(Vec2::NEG_INFINITY, |most, vertex| {
                most.max(sign * vertex.xy() + slope * vertex.z)
            })
        };
        let front = vertices.iter().fold(-1.0, |front: f32, vertex| front.max(vertex.z));
        ((furthest(1.0) + furthest(-1.0)) / (2.0 * slope)).max_element().max(front + CLEARANCE)
    }

    fn outline(&self, vertices: &[Vec3], distance: f32) -> Outline {
        let magnification =
            |vertex: &Vec3| if self.orthographic { 1.0 } else { distance / (distance - vertex.z) };
        let mut outline = Outline::default();
        for axis in 0..2 {
            let points: Vec<_> =
                vertices.iter().map(|vertex| (vertex[axis], magnification(vertex))).collect();
            (outline.center[axis], outline.reach[axis]) = balance(&points);
        }
        outline
    }
}

/// The centre from which the magnified positions reach equally far both ways, and that reach.
///
/// Moving the camera changes which vertices are outermost, so this balances the outermost two until
/// they stay.
fn balance(points: &[(f32, f32)]) -> (f32, f32) {
    let mut center = 0.0;
    let mut reach = 0.0;
    for _ in 0..16 {
        let projected =
            |&(position, magnification): &(f32, f32)| (position - center) * magnification;
        let order = |a: &&(f32, f32), b: &&(f32, f32)| projected(a).total_cmp(&projected(b));
        let Some((low, high)) = points.iter().min_by(order).zip(points.iter().max_by(order)) else {
            break;
        };
        reach = projected(high).max(-projected(low));
        if (projected(high) + projected(low)).abs() <= 1e-4 * reach {
            break;
        }
        center = (low.0 * low.1 + high.0 * high.1) / (low.1 + high.1);
    }
    (center, reach)
}
