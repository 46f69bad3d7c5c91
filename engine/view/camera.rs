//! Where a view stands and how it projects.

use glam::camera::rh::{proj::directx, view};
use glam::{Mat4, Quat, Vec2, Vec3};

/// Looks along its own -Z, with +Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// In the world.
    pub position: Vec3,
    /// From its own axes to the world's. It must be a unit quaternion.
    pub rotation: Quat,
    /// By default, a perspective of 45°.
    pub projection: Projection,
    /// Nothing nearer is drawn. Shadow cascades start here, so a larger value sharpens them.
    pub near: f32,
}

/// How a camera flattens the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Projection {
    /// Things shrink with distance. There is no far plane.
    Perspective {
        /// From bottom to top, 0.01 to 179.
        fov_degrees: f32,
    },
    /// Things keep their size.
    Orthographic {
        /// The metres seen from bottom to top.
        height: f32,
        /// Nothing farther is drawn.
        far: f32,
    },
}

impl Default for Camera {
    fn default() -> Self {
        let projection = Projection::Perspective { fov_degrees: 45.0 };
        Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, projection, near: 0.1 }
    }
}

impl Camera {
    /// The default camera at `position`, upright and turned toward `target`.
    pub fn looking_at(position: Vec3, target: Vec3) -> Self {
        let mut camera = Self { position, ..Self::default() };
        camera.look_at(target, Vec3::Y);
        camera
    }

    /// Turns toward `target`. Looking straight along `up` puts -Z at the top of the picture.
    pub fn look_at(&mut self, target: Vec3, up: Vec3) {
        let forward = (target - self.position).normalize_or(Vec3::NEG_Z);
        let usable = |up: &Vec3| forward.cross(*up).length_squared() > 1e-10;
        let up = [up.normalize_or_zero(), Vec3::NEG_Z].into_iter().find(usable).unwrap_or(Vec3::Y);
        self.rotation = view::look_to_quat(forward, up).inverse();
    }

    /// The way that it looks, in the world.
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// Where a point lands in a picture of `size`, in pixels from the top left; `None` behind the
    /// camera.
    pub fn project(&self, point: Vec3, size: [u32; 2]) -> Option<Vec2> {
        let size = Vec2::new(size[0] as f32, size[1] as f32);
        let clip = self.clip_from_relative(size.x / size.y) * (point - self.position).extend(1.0);
        (clip.w > 0.0).then(|| (Vec2::new(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * size)
    }

    /// The origin and direction of the ray through a position in pixels.
    pub fn ray(&self, pixel: Vec2, size: [u32; 2]) -> (Vec3, Vec3) {
        let size = Vec2::new(size[0] as f32, size[1] as f32);
        let across = (pixel / size * 2.0 - 1.0)
            * Vec2::new(size.x / size.y, -1.0)
            * self.half_height_at(1.0);
        match self.projection {
            Projection::Perspective { .. } => {
                (self.position, self.rotation * across.extend(-1.0).normalize())
            }
            Projection::Orthographic { .. } => {
                (self.position + self.rotation * across.extend(0.0), self.forward())
            }
        }
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let fault = match self.projection {
            _ if !self.position.is_finite() || !self.rotation.is_normalized() => {
                "a finite position and a unit rotation"
            }
            Projection::Perspective { fov_degrees } if !(0.01..=179.0).contains(&fov_degrees) => {
                "a field of view from 0.01 to 179 degrees"
            }
            Projection::Perspective { .. } if !(1e-9..1e9).contains(&self.near) => {
                "a near plane in front of it"
            }
            Projection::Orthographic { height, .. } if !(1e-9..1e9).contains(&height) => {
                "a height above zero"
            }
            Projection::Orthographic { far, .. }
                if !(0.0..far).contains(&self.near) || !far.is_finite() =>
            {
                "a near plane from zero to its far one"
            }
            _ => return Ok(()),
        };
        Err(format!("the camera needs {fault}"))
    }

    /// Half of what the picture spans from bottom to top, in metres, at `depth` in front of the
    /// camera.
    pub(crate) fn half_height_at(&self, depth: f32) -> f32 {
        match self.projection {
            Projection::Perspective { fov_degrees } => {
                depth * (fov_degrees.to_radians() / 2.0).tan()
            }
            Projection::Orthographic { height, .. } => height / 2.0,
        }
    }

    /// Reversed Z: the near plane is at depth 1 and the distance at 0, where floats are finest.
    pub(crate) fn clip_from_view(&self, aspect: f32) -> Mat4 {
        match self.projection {
            Projection::Perspective { fov_degrees } => {
                directx::perspective_infinite_reverse(fov_degrees.to_radians(), aspect, self.near)
            }
            Projection::Orthographic { height, far } => {
                let right = aspect * height / 2.0;
                let top = height / 2.0;
                directx::orthographic(-right, right, -top, top, far, self.near)
            }
        }
    }

    /// From world axes centred on the camera, which keep their precision far from the origin.
    pub(crate) fn clip_from_relative(&self, aspect: f32) -> Mat4 {
        self.clip_from_view(aspect) * Mat4::from_quat(self.rotation.inverse())
    }
}
