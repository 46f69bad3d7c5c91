//! Everything that decides a thumbnail, apart from the model.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{EulerRot, Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Background, DropShadow, Ground, Lamp, Linked, Outline, Rig, panoramas};
use crate::asset::{AssetId, Assets, HdrImage, Kind};
use crate::render::{Error, Quality};

/// Everything that decides a picture, apart from the model.
/// It is stored as the `[thumbnail]` table of an `.asset` file. Angles are degrees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Recipe {
    /// Width and height in pixels. 512 by 512 by default.
    pub size: [u32; 2],
    /// 0 looks from +Z; more moves the camera toward +X. 30 by default.
    pub yaw: f32,
    /// More raises the camera. 18 by default.
    pub pitch: f32,
    /// More turns the model anticlockwise in the picture.
    pub roll: f32,
    /// Magnifies the fitted picture, by 0.05 to 50.
    /// It narrows the lens, so the camera never enters the model.
    pub zoom: f32,
    /// Moves the model right and up, in widths and heights of the picture, by 10 at most.
    pub offset: Vec2,
    /// Metres across the picture's shorter side, in place of a fit.
    /// Icons that share it are to scale.
    pub scale: Option<f32>,
    /// The field of view from bottom to top: 1 to 140, and 28 by default.
    pub fov: f32,
    /// No perspective, so that `fov` is not used.
    pub orthographic: bool,
    /// The name of a clip. `None` is the rest pose.
    pub animation: Option<String>,
    /// Seconds into the animation.
    pub time: f32,
    /// Samples along each side of a pixel, from 1 to 4. `None` gives small pictures more.
    pub supersample: Option<u32>,
    /// How much is spent on light. `None` is [`Quality::Medium`] without the shadows of the soft
    /// boxes, the fill and the rim, which is quick even with no GPU.
    pub quality: Option<Quality>,
    /// Paths for each pixel at [`Quality::Reference`], from 1 to 65,536. `None` is 128.
    pub samples: Option<u32>,
    /// The lights, and the exposure.
    pub light: Rig,
    /// The light from all around, which a file calls `light.panorama`. `soft-boxes` by default.
    /// Any other stays level as the camera is raised. See also [`Self::set_panorama`].
    pub panorama: Linked<HdrImage>,
    /// Up to 16 more lights, which a file calls `light.lamps`.
    pub lamps: Vec<Lamp>,
    /// First turns the model to point along +X with its flat side to +Z, going by nodes named
    /// `grip` and `muzzle`, or else by its shape.
    pub side_on: bool,
    /// Brightens a dark model until it reads against a dark slot.
    pub lift: bool,
    /// Clear by default.
    pub background: Background,
    /// A gradient runs from the middle to the corners.
    pub radial_gradient: bool,
    /// Of the panorama as a background: 0 to 1, and 0.6 by default.
    pub background_blur: f32,
    /// Of the panorama or an image as a background: 0 to 16, and 1 by default.
    pub background_brightness: f32,
    /// None by default.
    pub ground: Ground,
    /// How opaque the ground's shadow is at its darkest: 0 to 1, and 0.8 by default.
    pub ground_shadow: f32,
    /// How opaque the reflection is where it starts: 0 to 1, and 0.5 by default.
    pub ground_reflection: f32,
    /// Depth of field: the radius of the blur at the model's own radius from the focus, in
    /// hundredths of the picture's shorter side, up to 5. 0 by default, which is none.
    pub aperture: f32,
    /// The point that is sharp, in the model's own space. `None` is its middle.
    pub focus: Option<Vec3>,
    /// None by default.
    pub outline: Outline,
    /// None by default.
    pub drop_shadow: DropShadow,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            size: [512, 512],
            yaw: 30.0,
            pitch: 18.0,
            roll: 0.0,
            zoom: 1.0,
            offset: Vec2::ZERO,
            scale: None,
            fov: 28.0,
            orthographic: false,
            animation: None,
            time: 0.0,
            supersample: None,
            quality: None,
            samples: None,
            light: Rig::default(),
            panorama: Linked::named(panoramas::SOFT_BOXES),
            lamps: Vec::new(),
            side_on: false,
            lift: false,
            background: Background::Clear,
            radial_gradient: false,
            background_blur: 0.6,
            background_brightness: 1.0,
            ground: Ground::None,
            ground_shadow: 0.8,
            ground_reflection: 0.5,
            aperture: 0.0,
            focus: None,
            outline: Outline::default(),
            drop_shadow: DropShadow::default(),
        }
    }
}

impl Recipe {
    /// Makes `panorama` the light: the key, the fill and the rim go off unless they have been
    /// changed. They come back on with `soft-boxes`.
    pub fn set_panorama(&mut self, panorama: Linked<HdrImage>) {
        let had_one = self.has_panorama();
        self.panorama = panorama;
        let has_one = self.has_panorama();
        for strength in [&mut self.light.key, &mut self.light.fill, &mut self.light.rim] {
            if had_one != has_one && *strength == f32::from(has_one) {
                *strength = f32::from(had_one);
            }
        }
    }

    /// Reads the panorama and the background's image from `assets`, as [`Self::load`] does.
    /// One that cannot be read is an error when the recipe is drawn.
    pub fn link(&mut self, assets: &Assets) {
        if panoramas::find(self.panorama.name()).is_none() {
            self.panorama.link(assets, Assets::try_hdr_image);
        }
        if let Background::Image(image) = &mut self.background {
            image.link(assets, Assets::try_image);
        }
    }
}

#[doc(hidden)]
impl Recipe {
    pub const SIDE: RangeInclusive<u32> = 1..=16_384;
    pub const ZOOM: RangeInclusive<f32> = 0.05..=50.0;
    pub const OFFSET: RangeInclusive<f32> = -10.0..=10.0;
    pub const SCALE: RangeInclusive<f32> = 1e-6..=1e6;
    pub const FOV: RangeInclusive<f32> = 1.0..=140.0;
    pub const SAMPLES: RangeInclusive<u32> = 1..=65_536;
    pub const APERTURE: RangeInclusive<f32> = 0.0..=5.0;
    /// Of an outline's width and a drop shadow's blur.
    pub const SPREAD: RangeInclusive<f32> = 0.0..=10.0;

    /// Whether it is lit by any but the standard soft boxes.
    pub fn has_panorama(&self) -> bool {
        self.panorama.name() != panoramas::SOFT_BOXES
    }

    /// The files that it names.
    pub fn pictures(&self) -> impl Iterator<Item = &str> {
        let panorama = Some(self.panorama.name()).filter(|name| !panoramas::names().contains(name));
        let image = match &self.background {
            Background::Image(image) => Some(image.name()),
            _ => None,
        };
        panorama.into_iter().chain(image)
    }

    /// Names the first field that is out of range.
    pub fn check(&self) -> Result<(), String> {
        let side = *Self::SIDE.start() as f32..=*Self::SIDE.end() as f32;
        let angle = -36_000.0..=36_000.0;
        let share = 0.0..=1.0;
        let place = -1e9..=1e9;
        let light = &self.light;
        let focus = self.focus.unwrap_or_default();
        let limits = [
            ("size", self.size[0] as f32, &side),
            ("size", self.size[1] as f32, &side),
            ("yaw", self.yaw, &angle),
            ("pitch", self.pitch, &angle),
            ("roll", self.roll, &angle),
            ("zoom", self.zoom, &Self::ZOOM),
            ("offset", self.offset.x, &Self::OFFSET),
            ("offset", self.offset.y, &Self::OFFSET),
            ("scale", self.scale.unwrap_or(1.0), &Self::SCALE),
            ("fov", self.fov, &Self::FOV),
            ("time", self.time, &(0.0..=1e6)),
            ("supersample", self.supersample.unwrap_or(1) as f32, &(1.0..=4.0)),
            ("samples", self.samples.unwrap_or(1) as f32, &(1.0..=*Self::SAMPLES.end() as f32)),
            ("light.key", light.key, &Rig::STRENGTH),
            ("light.key_yaw", light.key_yaw, &angle),
            ("light.key_pitch", light.key_pitch, &angle),
            ("light.fill", light.fill, &Rig::STRENGTH),
            ("light.rim", light.rim, &Rig::STRENGTH),
            ("light.environment", light.environment, &Rig::STRENGTH),
            ("light.exposure", light.exposure, &Rig::STRENGTH),
            ("light.bloom", light.bloom, &Rig::STRENGTH),
            ("light.panorama_yaw", light.panorama_yaw, &angle),
            ("the number of light.lamps", self.lamps.len() as f32, &(0.0..=Lamp::MOST as f32)),
            ("background_blur", self.background_blur, &share),
            ("background_brightness", self.background_brightness, &Rig::STRENGTH),
            ("ground_shadow", self.ground_shadow, &share),
            ("ground_reflection", self.ground_reflection, &share),
            ("aperture", self.aperture, &Self::APERTURE),
            ("focus", focus.x, &place),
            ("focus", focus.y, &place),
            ("focus", focus.z, &place),
            ("outline.width", self.outline.width, &Self::SPREAD),
            ("drop_shadow.opacity", self.drop_shadow.opacity, &share),
            ("drop_shadow.offset", self.drop_shadow.offset.x, &Self::OFFSET),
            ("drop_shadow.offset", self.drop_shadow.offset.y, &Self::OFFSET),
            ("drop_shadow.blur", self.drop_shadow.blur, &Self::SPREAD),
        ];
        let of_lamps = self.lamps.iter().flat_map(|lamp| {
            [
                ("a lamp's yaw", lamp.yaw, &angle),
                ("a lamp's pitch", lamp.pitch, &angle),
                ("a lamp's strength", lamp.strength, &Rig::STRENGTH),
                ("a lamp's size", lamp.size, &Lamp::SIZE),
            ]
        });
        match limits.into_iter().chain(of_lamps).find(|(_, value, range)| !range.contains(value)) {
            Some((name, value, range)) => {
                let (least, most) = range.clone().into_inner();
                Err(format!("{name} is {value}, and must be from {least} to {most}"))
            }
            None => self.check_panorama(),
        }
    }

    fn check_panorama(&self) -> Result<(), String> {
        let name = self.panorama.name();
        let built_in = panoramas::names();
        let is_file = matches!(Kind::of(name), Some(Kind::Environment | Kind::Image));
        let is_read = self.panorama.picture("").is_ok();
        if is_file || is_read || built_in.contains(&name) || AssetId::parse(name).is_some() {
            return Ok(());
        }
        let built_in = built_in.join(", ");
        Err(format!("light.panorama is {name:?}, and must be an .hdr or .exr file, or {built_in}"))
    }

    pub(super) fn panorama_image(&self) -> Result<&Arc<HdrImage>, Error> {
        let built_in = panoramas::find(self.panorama.name());
        self.panorama.picture("light.panorama").or_else(|error| built_in.ok_or(error))
    }

    /// The model turns and the camera stays, so that the lights keep their place in the picture.
    pub(super) fn view_from_model(&self) -> Quat {
        Quat::from_euler(
            EulerRot::ZXY,
            self.roll.to_radians(),
            self.pitch.to_radians(),
            -self.yaw.to_radians(),
        )
    }

    /// From the axes in which the ground is level.
    pub(super) fn view_from_level(&self) -> Quat {
        Quat::from_rotation_x(self.pitch.to_radians())
    }

    /// The soft boxes move with the camera, and any other panorama keeps its horizon.
    pub(super) fn world_from_view(&self) -> Quat {
        if self.has_panorama() { self.view_from_level().inverse() } else { Quat::IDENTITY }
    }

    pub(super) fn world_from_level(&self) -> Quat {
        self.world_from_view() * self.view_from_level()
    }

    /// A length in hundredths of the shorter side.
    pub(super) fn pixels(&self, hundredths: f32) -> f32 {
        hundredths / 100.0 * self.size[0].min(self.size[1]) as f32
    }

    /// In hundredths of the shorter side, as is [`Self::spill`].
    pub(super) fn widest_blur(&self) -> f32 {
        1.5 * self.aperture
    }

    /// How far the effects reach past the model. The usual margin has room for half of the blur.
    pub(super) fn spill(&self) -> f32 {
        self.outline.width + self.drop_shadow.reach() + self.widest_blur() / 2.0
    }

    /// Whether the picture's alpha may be more than the model's.
    pub(super) fn hides_coverage(&self) -> bool {
        self.background != Background::Clear || self.ground != Ground::None
    }
}
