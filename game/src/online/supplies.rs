//! The server's catalogue, and its packs: fetched by hash, and kept in a folder for good.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use circuitmind_career::pack::{self, LARGEST_BLOB};
use circuitmind_career::protocol::{Catalogue, PackListing};
use ferrite::asset::{Pack, write_atomically};

use super::account::Account;
use super::client::{Client, Failure, Request};
use super::lane::{Lane, json};
use crate::content::PublishedPack;
use crate::save::Store;

pub struct Supplies {
    pub packs: Vec<PublishedPack>,
    pub wants_catalogue: bool,
    /// The shop has yet to hear of a new catalogue or pack.
    pub has_changed: bool,
    cache: PathBuf,
    games_own: Pack,
    /// The hashes that have been settled, one way or the other.
    tried: BTreeSet<String>,
    fetching: String,
    catalogue_lane: Lane<Catalogue>,
    pack_lane: Lane<PublishedPack>,
}

impl Supplies {
    /// With whichever of the catalogue's packs are in the cache, and whole.
    pub fn new(cache: PathBuf, games_own: Pack, catalogue: Option<&Catalogue>) -> Self {
        let cached = |hash: &String| {
            let blob = std::fs::read(file_of(&cache, hash)).ok()?;
            PublishedPack::load(&blob, hash, games_own.clone()).ok()
        };
        let packs: Vec<_> = listings(catalogue).filter_map(|it| cached(&it.hash)).collect();
        Self {
            tried: packs.iter().map(|pack| pack.hash.clone()).collect(),
            packs,
            wants_catalogue: true,
            has_changed: true,
            cache,
            games_own,
            fetching: String::new(),
            catalogue_lane: Lane::default(),
            pack_lane: Lane::default(),
        }
    }

    /// Gives what the player should be told, if anything.
    pub fn update(
        &mut self,
        seconds: f32,
        client: &Client,
        store: &mut Store<Account>,
    ) -> Option<String> {
        if let Some(outcome) = self.catalogue_lane.poll(seconds) {
            self.wants_catalogue = false;
            if let Ok(catalogue) = outcome
                && store.get().catalogue.as_deref() != Some(&catalogue)
            {
                store.edit(|account| account.catalogue = Some(Arc::new(catalogue)));
                self.has_changed = true;
            }
        }
        if self.wants_catalogue && self.catalogue_lane.is_free() {
            self.catalogue_lane.send(client, Request::get("/v1/catalogue"), json);
        }

        let complaint = self.pack_lane.poll(seconds).and_then(|outcome| self.take_pack(outcome));
        if self.pack_lane.is_free()
            && let Some(listing) = self.missing(store.get())
        {
            self.fetch(client, &listing.hash);
        }
        complaint
    }

    pub fn ask_again(&mut self) {
        self.wants_catalogue = true;
        self.catalogue_lane.hurry();
    }

    pub fn outage(&self) -> Option<&str> {
        self.catalogue_lane.outage()
    }

    /// The next pack to fetch.
    pub fn missing<'a>(&self, account: &'a Account) -> Option<&'a PackListing> {
        listings(account.catalogue.as_deref()).find(|listing| !self.tried.contains(&listing.hash))
    }

    fn fetch(&mut self, client: &Client, hash: &str) {
        let mut request = Request::get(format!("/v1/packs/{hash}"));
        request.largest_answer = LARGEST_BLOB;
        self.fetching = hash.to_owned();
        let hash = hash.to_owned();
        let file = file_of(&self.cache, &hash);
        let games_own = self.games_own.clone();
        self.pack_lane.send(client, request, move |blob| {
            if pack::hash(blob) != hash {
                return Err(Failure::Unanswered("a pack arrived damaged".into()));
            }
            let pack = PublishedPack::load(blob, &hash, games_own).map_err(Failure::Refused)?;
            // A browser keeps it in its own cache.
            if !cfg!(target_family = "wasm")
                && let Err(error) = write_atomically(file, blob)
            {
                tracing::warn!("a published pack will have to be fetched again: {error}");
            }
            Ok(pack)
        });
    }

    fn take_pack(&mut self, outcome: Result<PublishedPack, Failure>) -> Option<String> {
        self.tried.insert(std::mem::take(&mut self.fetching));
        match outcome {
            Ok(pack) => {
                self.packs.push(pack);
                self.has_changed = true;
                None
            }
            Err(Failure::Refused(cause)) => Some(format!("A published pack is left out: {cause}")),
            Err(_) => None,
        }
    }
}

/// A hash names a file here, so the server's word for it is checked.
fn listings(catalogue: Option<&Catalogue>) -> impl Iterator<Item = &PackListing> {
    catalogue.into_iter().flat_map(|it| &it.packs).filter(|listing| pack::is_hash(&listing.hash))
}

fn file_of(cache: &Path, hash: &str) -> PathBuf {
    cache.join(format!("{hash}.json"))
}
