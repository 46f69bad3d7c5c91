//! GPU copies that live as long as their originals.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

/// Tells shared values apart. It stays unique while a `Weak` to the value is held.
pub(crate) fn key_of<T>(owner: &Arc<T>) -> usize {
    Arc::as_ptr(owner).addr()
}

/// A value for each `Arc` that has been asked about and is still alive.
pub(crate) struct Residents<Owner, Value> {
    entries: FxHashMap<usize, (Weak<Owner>, Value)>,
}

impl<Owner, Value> Default for Residents<Owner, Value> {
    fn default() -> Self {
        Self { entries: FxHashMap::default() }
    }
}

impl<Owner, Value> Residents<Owner, Value> {
    pub fn get(&self, key: usize) -> Option<&Value> {
        self.entries.get(&key).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, key: usize) -> Option<&mut Value> {
        self.entries.get_mut(&key).map(|(_, value)| value)
    }

    pub fn get_or_insert(
        &mut self,
        owner: &Arc<Owner>,
        make: impl FnOnce() -> Value,
    ) -> &mut Value {
        &mut self.entries.entry(key_of(owner)).or_insert_with(|| (Arc::downgrade(owner), make())).1
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.entries.values().map(|(_, value)| value)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.entries.values_mut().map(|(_, value)| value)
    }

    /// Takes out the values whose owners are gone.
    pub fn sweep(&mut self) -> Vec<Value> {
        self.entries
            .extract_if(|_, (owner, _)| owner.strong_count() == 0)
            .map(|(_, (_, value))| value)
            .collect()
    }
}
