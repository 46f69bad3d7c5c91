//! Remembers what was loaded and which files each load looked at, so that a change drops exactly
//! what it affects.

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::{Assets, Whereabouts, lock};
use crate::asset::error::{Context, Error};
use crate::asset::stamp::Stamp;
use crate::asset::{AssetId, limits, path};

#[derive(Default)]
pub struct Cache(HashMap<Key, Arc<Entry>>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    kind: TypeId,
    path: String,
    /// Tells apart different things made from one file.
    options: String,
}

struct Entry {
    value: Result<Arc<dyn Any + Send + Sync>, Error>,
    trace: Trace,
}

/// What a load met on its way, through everything that it loaded in turn.
#[derive(Default)]
struct Trace {
    /// By pack and path. `None` is a file that was looked for and was not there.
    files: BTreeMap<(usize, String), Option<Stamp>>,
    /// Some reference led nowhere, and any new file might be what it meant.
    dangling: bool,
    warnings: BTreeSet<Error>,
}

/// One asset being loaded.
pub struct Load<'a> {
    pub(super) assets: &'a Assets,
    /// The loads that are waiting for this one.
    waiting: Vec<Key>,
    trace: RefCell<Trace>,
}

/// The path that a reference leads to.
struct Resolved(String);

impl<'a> Load<'a> {
    pub fn new(assets: &'a Assets) -> Self {
        Self { assets, waiting: Vec::new(), trace: RefCell::default() }
    }

    /// What `build` makes from the asset's path, made only the first time.
    pub fn cached<T: Any + Send + Sync>(
        &self,
        reference: &str,
        build: impl FnOnce(&Self, &str) -> Result<T, Error>,
    ) -> Result<Arc<T>, Error> {
        let path = self.resolve(reference)?;
        self.cached_with(&path, String::new(), |load| build(load, &path))
    }

    pub fn cached_with<T: Any + Send + Sync>(
        &self,
        path: &str,
        options: String,
        build: impl FnOnce(&Self) -> Result<T, Error>,
    ) -> Result<Arc<T>, Error> {
        let key = Key { kind: TypeId::of::<T>(), path: path.to_owned(), options };
        let known = lock(&self.assets.cache).0.get(&key).cloned();
        let entry = match known {
            Some(entry) => entry,
            None => {
                let inner = self.nested(&key)?;
                let value = build(&inner).map(|value| Arc::new(value) as _);
                let entry = Arc::new(Entry { value, trace: inner.trace.into_inner() });
                // Another thread may have been quicker, and everyone should share one copy.
                lock(&self.assets.cache).0.entry(key).or_insert(entry).clone()
            }
        };
        let mut trace = self.trace.borrow_mut();
        trace.warnings.extend(entry.trace.warnings.iter().cloned());
        if !self.waiting.is_empty() {
            trace.files.extend(entry.trace.files.clone());
            trace.dangling |= entry.trace.dangling;
        }
        Ok(entry.value.clone()?.downcast().expect("an entry holds the type in its key"))
    }

    fn nested(&self, key: &Key) -> Result<Self, Error> {
        if let Some(start) = self.waiting.iter().position(|waiting| waiting == key) {
            let mut cycle: Vec<_> =
                self.waiting[start..].iter().map(|key| key.path.as_str()).collect();
            cycle.dedup();
            let cause = format!("its parents form a cycle: {} -> {}", cycle.join(" -> "), key.path);
            return Err(Error::new(self.locate(&key.path), cause));
        }
        limits::at_most(self.waiting.len(), limits::PARENTS, "parents").in_file(&key.path)?;
        let waiting = self.waiting.iter().chain([key]).cloned().collect();
        Ok(Self { waiting, ..Self::new(self.assets) })
    }

    pub fn resolve(&self, reference: &str) -> Result<String, Error> {
        let find = |load: &Self| {
            let id = AssetId::parse(reference);
            let path = path::clean(reference);
            let is_there = id.is_none() && !path.is_empty() && load.pack_of(&path).is_some();
            let found = if is_there {
                Some(path)
            } else {
                load.assets.whereabouts().find(reference).map(String::from)
            };
            found.filter(|path| load.pack_of(path).is_some()).map(Resolved).ok_or_else(|| {
                load.trace.borrow_mut().dangling = true;
                let cause = if id.is_some() { "no asset has this id" } else { "no such asset" };
                Error::new(reference, cause)
            })
        };
        Ok(self.cached_with(reference, String::new(), find)?.0.clone())
    }

    /// The last pack that has the file.
    pub fn pack_of(&self, path: &str) -> Option<usize> {
        (0..self.assets.packs.len()).rfind(|&pack| self.exists(pack, path))
    }

    pub fn exists(&self, pack: usize, path: &str) -> bool {
        let mut trace = self.trace.borrow_mut();
        let file = trace.files.entry((pack, path.to_owned()));
        file.or_insert_with(|| self.assets.packs[pack].stamp(path)).is_some()
    }

    pub fn read(&self, path: &str) -> Result<Cow<'static, [u8]>, Error> {
        let pack = &self.assets.packs[self.pack_of(path).ok_or("no such file").in_file(path)?];
        pack.read(path).in_file(pack.locate(path))
    }

    /// What to call the file in a message.
    pub fn locate(&self, path: &str) -> PathBuf {
        self.pack_of(path).map_or_else(|| path.into(), |pack| self.assets.packs[pack].locate(path))
    }

    pub fn warn(&self, path: &str, remark: impl std::fmt::Display) {
        let warning = Error::new(self.locate(path), remark);
        self.trace.borrow_mut().warnings.insert(warning);
    }

    pub fn into_warnings(self) -> BTreeSet<Error> {
        self.trace.into_inner().warnings
    }
}

impl Assets {
    /// Looks at the disk now, and forgets what is out of date.
    /// Returns the references to ask for again.
    pub fn refresh(&self) -> Vec<String> {
        self.refresh_knowing(None)
    }

    /// A project that has just scanned knows where everything is, and saves this a second look.
    pub(crate) fn refresh_knowing(&self, whereabouts: Option<Arc<Whereabouts>>) -> Vec<String> {
        *lock(&self.whereabouts) = whereabouts;
        let mut stamps = HashMap::new();
        self.forget(|trace| {
            let changed = |(file, then): (&(usize, String), &Option<Stamp>)| {
                let (pack, path) = file;
                let now =
                    stamps.entry(file.clone()).or_insert_with(|| self.packs[*pack].stamp(path));
                then != now
            };
            trace.dangling || trace.files.iter().any(changed)
        })
    }

    fn forget(&self, mut stale: impl FnMut(&Trace) -> bool) -> Vec<String> {
        let mut cache = lock(&self.cache);
        let paths: BTreeSet<_> =
            cache.0.extract_if(|_, entry| stale(&entry.trace)).map(|(key, _)| key.path).collect();
        paths.into_iter().collect()
    }

    /// Frees the assets that nothing else holds.
    pub fn trim(&self) {
        let mut cache = lock(&self.cache);
        let held =
            |entry: &Entry| entry.value.as_ref().is_ok_and(|value| Arc::strong_count(value) > 1);
        let in_use =
            cache.0.values().filter(|entry| held(entry)).flat_map(|entry| entry.trace.files.keys());
        let in_use: HashSet<String> = in_use.map(|(_, path)| path.clone()).collect();
        cache.0.retain(|key, _| in_use.contains(&key.path));
    }
}
