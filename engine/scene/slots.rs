//! A collection that remembers which entries changed, so that a frame's cost follows the edits and
//! not the size.

use std::marker::PhantomData;
use std::sync::Arc;

/// Entries share a revision stamp in runs of this many, so that unchanged runs are skipped whole.
const RUN: usize = 64;

/// Names one entry of a [`Slots`]. It never names another, even after its entry is removed.
#[derive(Debug)]
pub struct Id<T> {
    index: u32,
    born: u64,
    kind: PhantomData<fn() -> T>,
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.born == other.born
    }
}

impl<T> Eq for Id<T> {}

impl<T> std::hash::Hash for Id<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.born.hash(state);
    }
}

impl<T> Id<T> {
    pub(crate) fn index(self) -> usize {
        self.index as usize
    }
}

/// Objects or lights, each under an [`Id`]. Borrowing an entry mutably marks it as changed.
#[derive(Debug)]
pub struct Slots<T> {
    slots: Vec<Slot<T>>,
    run_revisions: Vec<u64>,
    free: Vec<u32>,
    revision: u64,
    /// Renderers key their copy on this, and free the copy when it is gone.
    pub(crate) identity: Arc<()>,
}

#[derive(Debug)]
struct Slot<T> {
    value: Option<T>,
    born: u64,
    revision: u64,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            run_revisions: Vec::new(),
            free: Vec::new(),
            revision: 0,
            identity: Arc::default(),
        }
    }
}

impl<T> Slots<T> {
    /// The id stays good until the value is removed.
    pub fn add(&mut self, value: T) -> Id<T> {
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { value: None, born: 0, revision: 0 });
            self.run_revisions.resize(self.slots.len().div_ceil(RUN), 0);
            self.slots.len() as u32 - 1
        });
        let slot = self.touch(index as usize);
        slot.value = Some(value);
        slot.born = slot.revision;
        Id { index, born: slot.born, kind: PhantomData }
    }

    /// `None` if it has gone already.
    pub fn remove(&mut self, id: Id<T>) -> Option<T> {
        self.get(id)?;
        self.free.push(id.index);
        self.touch(id.index()).value.take()
    }

    /// Removes every value.
    pub fn clear(&mut self) {
        for id in self.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            self.remove(id);
        }
    }

    /// `None` once it has been removed, even if its slot is in use again.
    pub fn get(&self, id: Id<T>) -> Option<&T> {
        self.slots.get(id.index()).filter(|slot| slot.born == id.born)?.value.as_ref()
    }

    /// Counts as an edit, so a renderer uploads the value again.
    pub fn get_mut(&mut self, id: Id<T>) -> Option<&mut T> {
        self.get(id)?;
        self.touch(id.index()).value.as_mut()
    }

    /// In the order of their slots.
    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> {
        (0..self.slots.len()).filter_map(|index| self.at(index))
    }

    /// How many values it holds.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn at(&self, index: usize) -> Option<(Id<T>, &T)> {
        let slot = self.slots.get(index)?;
        Some((Id { index: index as u32, born: slot.born, kind: PhantomData }, slot.value.as_ref()?))
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// The indices that were filled, edited or emptied after `revision`.
    pub(crate) fn changed_since(&self, revision: u64) -> impl Iterator<Item = usize> {
        let runs =
            self.run_revisions.iter().enumerate().filter(move |&(_, &stamp)| stamp > revision);
        runs.flat_map(|(run, _)| run * RUN..self.slots.len().min((run + 1) * RUN))
            .filter(move |&index| self.slots[index].revision > revision)
    }

    pub(crate) fn has_changed_since(&self, id: Id<T>, revision: u64) -> bool {
        self.slots[id.index()].revision > revision
    }

    fn touch(&mut self, index: usize) -> &mut Slot<T> {
        self.revision += 1;
        self.run_revisions[index / RUN] = self.revision;
        self.slots[index].revision = self.revision;
        &mut self.slots[index]
    }
}

impl<T> std::ops::Index<Id<T>> for Slots<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        self.get(id).expect("the entry was removed")
    }
}

impl<T> std::ops::IndexMut<Id<T>> for Slots<T> {
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        self.get_mut(id).expect("the entry was removed")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_touched_entries_count_as_changed() {
        let mut slots = Slots::default();
        let ids: Vec<_> = (0..200).map(|number| slots.add(number)).collect();
        let revision = slots.revision();
        slots[ids[3]] += 1;
        slots.remove(ids[130]);
        assert_eq!(slots.changed_since(revision).collect::<Vec<_>>(), [3, 130]);
    }

    #[test]
    fn a_removed_id_does_not_name_its_successor() {
        let mut slots = Slots::default();
        let old = slots.add("old");
        slots.remove(old);
        let new = slots.add("new");
        assert_eq!((slots.get(old), slots.get(new), slots.len()), (None, Some(&"new"), 1));
    }
}
