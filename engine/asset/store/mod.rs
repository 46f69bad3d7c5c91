//! [`Assets`]: a stack of packs, and a cache of what has been loaded from them.

mod around;
mod cache;
mod fingerprint;
mod loaders;
mod materials;
mod watch;
mod whereabouts;

use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use super::error::Error;
use super::sidecar;
use super::{AssetId, HdrImage, Image, Kind, Material, Model, Pack, Shading, path, text};
use crate::Color;
use cache::Load;
pub(super) use loaders::LinkedFile;
pub use materials::Skin;
pub(super) use whereabouts::Whereabouts;

/// Loads assets from a stack of packs, once each.
/// A later pack overrides an earlier one's file of the same path.
///
/// A *reference* is a path inside a pack, such as `"models/door.glb"`, or an [`AssetId`] as text.
/// Methods that cannot fail give a magenta stand-in for what is missing or broken, and log why
/// once; their `try_` twins return the error.
pub struct Assets {
    packs: Vec<Pack>,
    cache: Mutex<cache::Cache>,
    /// Read only when something is asked for by id or is not where it was.
    whereabouts: Mutex<Option<Arc<Whereabouts>>>,
    /// What has been logged, by the reference that it concerns.
    logged: Mutex<HashSet<(String, Error)>>,
    watcher: Mutex<Option<watch::Watcher>>,
}

impl Assets {
    /// From the lowest pack to the highest. Nothing is read until it is asked for.
    pub fn new(packs: impl IntoIterator<Item = Pack>) -> Self {
        Self {
            packs: packs.into_iter().collect(),
            cache: Mutex::default(),
            whereabouts: Mutex::default(),
            logged: Mutex::default(),
            watcher: Mutex::default(),
        }
    }

    /// From the lowest to the highest.
    pub fn packs(&self) -> &[Pack] {
        &self.packs
    }

    /// As [`try_model`](Self::try_model), or a magenta cube.
    pub fn model(&self, reference: &str) -> Arc<Model> {
        self.or_stand_in(reference, self.try_model(reference), &STAND_IN.model)
    }

    /// With the import settings and material overrides of its `.asset` file.
    pub fn try_model(&self, reference: &str) -> Result<Arc<Model>, Error> {
        self.load(reference, Load::model)
    }

    /// For a caller that has already told of its error and its warnings.
    #[doc(hidden)]
    pub fn model_unlogged(&self, reference: &str) -> Option<Arc<Model>> {
        Load::new(self).model(reference).ok()
    }

    /// As [`try_image`](Self::try_image), or one magenta pixel.
    pub fn image(&self, reference: &str) -> Arc<Image> {
        static MAGENTA: LazyLock<Arc<Image>> =
            LazyLock::new(|| Arc::new(Image::new([1, 1], vec![[255, 0, 255, 255]])));
        self.or_stand_in(reference, self.try_image(reference), &MAGENTA)
    }

    /// Scaled down to the `import.texture_size` of its `.asset` file, or to 4096 a side.
    pub fn try_image(&self, reference: &str) -> Result<Arc<Image>, Error> {
        self.load(reference, Load::image)
    }

    /// An environment: a Radiance `.hdr` file, or another picture taken to be sRGB.
    pub fn try_hdr_image(&self, reference: &str) -> Result<Arc<HdrImage>, Error> {
        self.load(reference, Load::hdr_image)
    }

    /// As [`try_material`](Self::try_material), or unlit magenta.
    pub fn material(&self, reference: &str) -> Arc<Material> {
        self.or_stand_in(reference, self.try_material(reference), &STAND_IN.materials[0])
    }

    /// A `.material.toml` file.
    pub fn try_material(&self, reference: &str) -> Result<Arc<Material>, Error> {
        self.load(reference, Load::material)
    }

    /// As [`try_skin`](Self::try_skin), or a magenta cube called `missing`.
    pub fn skin(&self, reference: &str) -> Arc<Skin> {
        self.or_stand_in(reference, self.try_skin(reference), &STAND_IN)
    }

    /// A `.skin.toml` file.
    pub fn try_skin(&self, reference: &str) -> Result<Arc<Skin>, Error> {
        self.load(reference, Load::skin)
    }

    /// Data or a shader's source, with no byte-order mark and with `\n` ending each line.
    pub fn text(&self, reference: &str) -> Result<Arc<String>, Error> {
        self.load(reference, Load::text)
    }

    /// Any file as it is, such as a sound or a font.
    pub fn bytes(&self, reference: &str) -> Result<Arc<Vec<u8>>, Error> {
        self.load(reference, |load, reference| {
            load.cached(reference, |load, path| Ok(load.read(path)?.into_owned()))
        })
    }

    /// The picture last captured of a model or a skin.
    pub fn thumbnail(&self, reference: &str) -> Option<Arc<Image>> {
        let picture = self.load(reference, Load::thumbnail_path).ok()?;
        let picture = Option::as_ref(&picture).filter(|picture| !self.is_awaited(picture));
        picture.map(|picture| self.image(picture))
    }

    /// Whether it is still being downloaded. Ask before loading it, since a failure is remembered.
    #[doc(hidden)]
    pub fn is_awaited(&self, path: &str) -> bool {
        self.packs.iter().any(|pack| pack.awaited(path).is_some())
    }

    /// The paths of the skins made for a model.
    pub fn skins(&self, model: &str) -> Vec<String> {
        let Ok(model) = self.path(model) else { return Vec::new() };
        let fits = |skin: &String| {
            self.load(skin, Load::skin_model).is_ok_and(|made_for| made_for == model)
        };
        let skins = self.list("").into_iter().filter(|path| Kind::of(path) == Some(Kind::Skin));
        skins.filter(fits).collect()
    }

    /// The paths of the files in a folder at any depth, without `.asset` files: the first pack's,
    /// sorted, then those that each later pack adds.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let folder = path::clean(folder);
        let mut seen = HashSet::new();
        let paths =
            self.packs.iter().flat_map(|pack| pack.list(&folder).files).map(|(path, _)| path);
        paths.filter(|path| !path.ends_with(sidecar::SUFFIX) && seen.insert(path.clone())).collect()
    }

    /// Where the asset is now.
    pub fn path(&self, reference: &str) -> Result<String, Error> {
        Load::new(self).resolve(reference)
    }

    /// Whether a link or `..` would take a reference out of the packs.
    #[doc(hidden)]
    pub fn leads_out(&self, reference: &str) -> bool {
        let path = path::clean(reference);
        let holder = Load::new(self).pack_of(&path).map(|pack| &self.packs[pack]);
        holder.map_or(path::inside(&path, "..").is_some(), |pack| pack.leads_out(&path))
    }

    /// `None` until the asset has an `.asset` file.
    pub fn id(&self, reference: &str) -> Option<AssetId> {
        Load::new(self).sidecar(reference).ok()?.id
    }

    /// All of its `.asset` file; empty if it has none.
    #[doc(hidden)]
    pub fn settings(&self, reference: &str) -> Result<toml::Table, Error> {
        Load::new(self).settings(&self.path(reference)?)
    }

    /// Why what `keys` lead to in a typed file is not a `T`, with the line.
    #[doc(hidden)]
    pub fn fault_as_typed<T: serde::de::DeserializeOwned>(
        &self,
        path: &str,
        keys: &[&str],
    ) -> Option<String> {
        Load::new(self).fault_as_typed::<T>(path, keys)
    }

    /// Loads the asset in full, and returns its error and its warnings without logging them.
    #[doc(hidden)]
    pub fn examine(&self, path: &str, kind: Kind) -> (Option<Error>, BTreeSet<Error>) {
        let load = Load::new(self);
        let error = match kind {
            Kind::Model => load.model(path).err(),
            Kind::Image => load.image(path).err(),
            Kind::Environment => load.hdr_image(path).err(),
            Kind::Material => load.material(path).err(),
            Kind::Skin => load.skin(path).err(),
            Kind::Scene | Kind::Data => load.decode(path, text::table).err(),
            Kind::Shader => load.text(path).err(),
            Kind::Sound | Kind::Font => None,
        };
        (error, load.into_warnings())
    }

    /// The buffers and textures that a model keeps in other files.
    pub(super) fn source_links(&self, model: &str) -> Result<Vec<LinkedFile>, Error> {
        Load::new(self).links(model)
    }

    fn load<'a, T>(
        &'a self,
        reference: &str,
        load: impl FnOnce(&Load<'a>, &str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let context = Load::new(self);
        let loaded = load(&context, reference);
        for warning in context.into_warnings() {
            self.log_once("", warning);
        }
        loaded
    }

    fn or_stand_in<T>(
        &self,
        reference: &str,
        loaded: Result<Arc<T>, Error>,
        stand_in: &Arc<T>,
    ) -> Arc<T> {
        match loaded {
            Ok(asset) => {
                // If it breaks again, that is news.
                lock(&self.logged).retain(|(about, _)| about != reference);
                asset
            }
            Err(error) => {
                self.log_once(reference, error);
                stand_in.clone()
            }
        }
    }

    fn log_once(&self, reference: &str, message: Error) {
        if lock(&self.logged).insert((reference.to_owned(), message.clone())) {
            tracing::warn!("{message}");
        }
    }

    fn whereabouts(&self) -> Arc<Whereabouts> {
        lock(&self.whereabouts)
            .get_or_insert_with(|| Arc::new(Whereabouts::read(&self.packs)))
            .clone()
    }
}

static STAND_IN: LazyLock<Arc<Skin>> = LazyLock::new(|| {
    let magenta = Material {
        shading: Shading::Unlit,
        albedo: Color::linear(1.0, 0.0, 1.0),
        ..Material::default()
    };
    let materials = vec![Arc::new(magenta)];
    let model = Arc::new(Model { materials: materials.clone(), ..Model::cube().as_ref().clone() });
    Arc::new(Skin { name: "missing".into(), model, materials })
});

/// What these locks guard is whole between any two statements, so a panic elsewhere need not
/// spread.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_being_downloaded_is_listed_at_once_and_read_when_it_comes() {
        let pack = Pack::arriving("site", ["audio/a.ogg", "audio/b.ogg"].map(String::from));
        let assets = Assets::new([pack.clone()]);
        assert_eq!(assets.list("audio"), ["audio/a.ogg", "audio/b.ogg"]);
        pack.deliver("audio/a.ogg", vec![7]);
        assert_eq!(["audio/a.ogg", "audio/b.ogg"].map(|it| assets.is_awaited(it)), [false, true]);
        assert_eq!(*assets.bytes("audio/a.ogg").unwrap(), [7]);
        let early = assets.bytes("audio/b.ogg").unwrap_err();
        assert_eq!(early.to_string(), "audio/b.ogg: it has not been downloaded yet");
    }

    #[test]
    fn a_broken_asset_is_logged_once_however_often_it_is_asked_for() {
        let assets = Assets::new([Pack::embedded("test", &[("empty.glb", b"")])]);
        for _ in 0..3 {
            assets.model("empty.glb");
            assets.refresh();
        }
        let logged: Vec<_> =
            lock(&assets.logged).iter().map(|(_, error)| error.to_string()).collect();
        assert_eq!(logged, ["empty.glb: the file is empty"]);
    }
}
