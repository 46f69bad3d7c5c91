//! Reading and writing the values that forms edit, in one asset or in several at once.

use ferrite::asset::{AssetId, Project};
use toml::{Table, Value};

use super::history::Change;
use super::names;
use super::session::Session;

/// Where a value is stored. One that covers several assets reads the first, and writes them all.
#[derive(Clone, PartialEq)]
pub struct Place(Vec<Spot>);

#[derive(Clone, PartialEq)]
struct Spot {
    asset: AssetId,
    /// In the `.asset` file, and not in the asset itself.
    beside: bool,
    keys: Vec<String>,
}

/// A value that is being dragged, and is yet to be written. `None` removes it.
pub struct Draft {
    place: Place,
    value: Option<Value>,
}

/// One of several tables that are edited together.
pub struct Peer {
    pub written: Table,
    /// What holds for a key that is not written, where that varies from asset to asset.
    pub inherited: Table,
}

impl Place {
    pub fn inside(asset: AssetId) -> Self {
        Self(vec![Spot { asset, beside: false, keys: Vec::new() }])
    }

    pub fn beside(asset: AssetId) -> Self {
        Self(vec![Spot { asset, beside: true, keys: Vec::new() }])
    }

    pub fn key(&self, key: &str) -> Self {
        let mut inner = self.clone();
        inner.0.iter_mut().for_each(|spot| spot.keys.push(key.to_owned()));
        inner
    }

    /// The keys that end every spot's, such as `import.scale`, and how many spots there are.
    fn describe(&self) -> String {
        let Some((first, others)) = self.0.split_first() else { return String::new() };
        let is_shared = |keys: &&[String]| others.iter().all(|spot| spot.keys.ends_with(keys));
        let mut endings = (0..first.keys.len()).map(|start| &first.keys[start..]);
        let keys = endings.find(is_shared).unwrap_or_default().join(".");
        match self.0.len() {
            1 => keys,
            count => format!("{keys} in {}", names::count(count, "place")),
        }
    }
}

impl FromIterator<Place> for Place {
    fn from_iter<Places: IntoIterator<Item = Place>>(places: Places) -> Self {
        Self(places.into_iter().flat_map(|place| place.0).collect())
    }
}

impl Session {
    /// The table at `place`, with the value that is being dragged.
    /// It is empty if there is none, or it cannot be read.
    pub fn table(&self, place: &Place) -> Table {
        let Some(spot) = place.0.first() else { return Table::new() };
        let mut whole = self.whole_file(spot);
        if let Some(Draft { place: drafted, value: Some(value) }) = &self.draft {
            let in_this_file =
                |other: &&Spot| other.asset == spot.asset && other.beside == spot.beside;
            for other in drafted.0.iter().filter(in_this_file) {
                insert(&mut whole, &other.keys, value);
            }
        }
        descend(whole, &spot.keys)
    }

    /// Each table at a place that covers several, for a form to show where they differ.
    pub fn peers(&self, place: &Place) -> Vec<Peer> {
        let peer = |spot: &Spot| Peer {
            written: descend(self.whole_file(spot), &spot.keys),
            inherited: Table::new(),
        };
        if place.0.len() > 1 { place.0.iter().map(peer).collect() } else { Vec::new() }
    }

    /// Sets or removes a value, a table or an array of tables.
    /// It is written when the mouse button comes up, so a whole drag is one step.
    pub fn set(&mut self, place: Place, value: Option<Value>) {
        if self.draft.as_ref().is_some_and(|draft| draft.place != place) {
            self.commit();
        }
        self.draft = Some(Draft { place, value });
    }

    pub fn commit(&mut self) {
        self.trial_materials.clear();
        let Some(Draft { place, value }) = self.draft.take() else { return };
        let verb = if value.is_some() { "Set" } else { "Reset" };
        self.edit(&format!("{verb} {}", place.describe()), |session, changes| {
            session.write(&place, value, changes)
        });
    }

    /// As [`set`](Self::set), but at once and as part of a larger edit.
    pub fn write(
        &mut self,
        place: &Place,
        value: Option<Value>,
        changes: &mut Vec<Change>,
    ) -> anyhow::Result<()> {
        for spot in &place.0 {
            let keys: Vec<_> = spot.keys.iter().map(String::as_str).collect();
            let write = if spot.beside { Project::set_setting } else { Project::set_value };
            let undo = write(&mut self.project, &spot.asset.to_string(), &keys, value.clone())?;
            changes.push(Change::Project(undo));
        }
        Ok(())
    }

    fn whole_file(&self, spot: &Spot) -> Table {
        let reference = spot.asset.to_string();
        let whole = match spot.beside {
            true => self.assets().settings(&reference).ok(),
            false => self.assets().text(&reference).ok().and_then(|text| text.parse().ok()),
        };
        whole.unwrap_or_default()
    }
}

fn descend(whole: Table, keys: &[String]) -> Table {
    let inner = |mut table: Table, key: &String| table.remove(key)?.try_into().ok();
    keys.iter().try_fold(whole, inner).unwrap_or_default()
}

fn insert(table: &mut Table, keys: &[String], value: &Value) {
    match keys {
        [] => {}
        [key] => _ = table.insert(key.clone(), value.clone()),
        [key, rest @ ..] => {
            if let Value::Table(inner) = table.entry(key).or_insert(Table::new().into()) {
                insert(inner, rest, value);
            }
        }
    }
}
