//! Scene files: TOML that people type. `docs/scenes.md` is the format's manual.

mod builder;
mod builtin;
mod checks;
mod content;
mod dress;
mod emitter;
mod format;
mod loader;
mod model_lights;
mod model_scene;
mod motion;
mod overlay;
mod project;
mod resolved;
mod save;
mod scatter;

use std::path::Path;
use std::sync::Arc;

use glam::Mat4;

use self::content::Content;
use self::format::{CameraTable, EmitterTable, ParticleTable};
use self::model_lights::Carried;
use self::motion::Mover;
use super::{Camera, Decal, Id, Object, Scene};
use crate::Color;
use crate::asset::{Assets, Error, Kind, Model, Pack, typed};
use crate::view::{Effect, Quad, Settings, View};

/// A scene as a file describes it, with its camera, settings and motion.
#[derive(Debug)]
#[non_exhaustive]
pub struct SceneFile {
    /// What the file's tables made.
    pub scene: Scene,
    /// From `[camera]`.
    pub camera: Camera,
    /// From `[settings]`.
    pub settings: Settings,
    /// For [`View::clear`].
    pub clear: Option<Color>,
    /// What each `[[object]]` table made, in the file's order.
    #[doc(hidden)]
    pub objects: Vec<Vec<Id<Object>>>,
    camera_table: CameraTable,
    movers: Vec<Mover>,
    /// The lamps of the objects that move.
    carried: Vec<Carried>,
    emitters: Vec<EmitterTable>,
    particles: Vec<ParticleTable>,
    quads: Vec<Quad>,
    effects: Vec<Effect>,
    /// The scene's clock stands at this, and only the camera moves.
    frozen_at: Option<f32>,
    /// Kept if any can expire, to bring them back when time runs backward.
    mortal_decals: Vec<Decal>,
    content: Content,
}

impl SceneFile {
    /// At time zero.
    ///
    /// A `.glb` or `.gltf` file stands for a scene of that model alone, with its own first camera
    /// and its lights. Where it has none, it is framed, or lit by the default sun.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Assets::check_named_by(path, &path.file_name().unwrap_or_default().to_string_lossy())?;
        let content = Content::new(path, None);
        let loaded = match Kind::of(&path.to_string_lossy()) {
            Some(Kind::Model) => model_scene::load(content, Model::open(path)?.into()),
            _ => loader::load(content, &read_text(path)?),
        };
        loaded.map_err(|cause| Error::new(path, cause))
    }

    /// On behalf of a project: the scene, and all that it names, must lie in one of the packs.
    #[doc(hidden)]
    pub fn open_in(packs: &[Pack], path: &Path) -> Result<Self, Error> {
        let text = Content::new(path, Some(packs.to_vec())).load(path, Assets::text)?;
        Self::from_text_in(packs, path, &text)
    }

    /// The same, if the file held this text. Only its folder has to exist.
    #[doc(hidden)]
    pub fn from_text_in(packs: &[Pack], path: &Path, text: &str) -> Result<Self, Error> {
        let content = Content::new(path, Some(packs.to_vec()));
        loader::load(content, text).map_err(|cause| Error::new(path, cause))
    }

    /// The scene that a model stands for. An error names `path`.
    #[doc(hidden)]
    pub fn of_model(path: &Path, model: Arc<Model>) -> Result<Self, Error> {
        model_scene::load(Content::new(path, None), model).map_err(|cause| Error::new(path, cause))
    }

    /// The scene that the file would give with this text.
    /// Models and images already loaded are reused.
    #[doc(hidden)]
    pub fn with_text(&self, text: &str) -> Result<Self, Error> {
        loader::load(self.content.clone(), text)
            .map_err(|cause| Error::new(&self.content.path, cause))
    }

    /// A view with the file's camera, settings, clear colour and 2D shaders.
    pub fn view(&self, size: [u32; 2]) -> View {
        let mut view = View::new(self.camera, size);
        view.settings = self.settings;
        view.clear = self.clear;
        view.quads = self.quads.clone();
        view.effects = self.effects.clone();
        view
    }

    /// Puts the camera and everything that moves where it is at that time, whatever time it was
    /// before.
    pub fn set_time(&mut self, seconds: f32) {
        self.camera = self.camera_table.at(seconds);
        let seconds = self.frozen_at.unwrap_or(seconds);
        if seconds < self.scene.time() && !self.mortal_decals.is_empty() {
            self.scene.set_time(0.0);
            self.scene.decals.clear();
            self.mortal_decals.iter().for_each(|decal| _ = self.scene.decals.add(decal.clone()));
        }
        self.scene.set_time(seconds);
        self.movers.iter().for_each(|mover| mover.apply(&mut self.scene));
        self.carried.iter().for_each(|lamps| lamps.follow(&mut self.scene));
        if self.emitters.len() + self.particles.len() > 0 {
            self.scene.particles.clear();
            self.particles
                .iter()
                .for_each(|particle| particle.hold(seconds, &mut self.scene.particles));
            (0..)
                .zip(&self.emitters)
                .for_each(|(seed, emitter)| emitter.emit(seed, seconds, &mut self.scene.particles));
        }
    }
}

/// An image or an FBX file is not to be told that it should be saved as UTF-8.
fn read_text(path: &Path) -> Result<String, Error> {
    let is_other_file = path.is_file()
        && path.extension().is_some_and(|ending| !ending.eq_ignore_ascii_case("toml"));
    typed::read(path).map_err(|error| match is_other_file {
        true => Error::new(path, "neither a scene file (.toml) nor a glTF model (.glb or .gltf)"),
        false => error,
    })
}

/// Degrees about X, then Y, then Z, in world axes.
fn rotation(degrees: glam::Vec3) -> glam::Quat {
    glam::Quat::from_euler(
        glam::EulerRot::ZYX,
        degrees.z.to_radians(),
        degrees.y.to_radians(),
        degrees.x.to_radians(),
    )
}

fn turned_about_y(transform: Mat4, radians: f32) -> Mat4 {
    let mut turned = Mat4::from_rotation_y(radians) * transform;
    turned.w_axis = transform.w_axis;
    turned
}
