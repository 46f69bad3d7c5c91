//! A picture that a recipe names.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::asset::{self, Assets};
use crate::render::Error;

/// A picture that a [`Recipe`](super::Recipe) names. A stored recipe holds only the name.
#[derive(Serialize, Deserialize)]
#[serde(from = "String", into = "String", bound = "")]
pub struct Linked<T> {
    name: String,
    content: Content<T>,
}

enum Content<T> {
    Unread,
    Given(Arc<T>),
    FromPack(Result<Arc<T>, asset::Error>),
}

impl<T> Linked<T> {
    /// A picture that is in memory already. Messages call it `name`.
    pub fn new(name: impl Into<String>, picture: impl Into<Arc<T>>) -> Self {
        Self { name: name.into(), content: Content::Given(picture.into()) }
    }

    /// One of the built-in panoramas: `soft-boxes`, `strips`, `daylight`, `sunset` or `neon`.
    /// Or an asset, which [`Recipe::link`](super::Recipe::link) then reads.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), content: Content::Unread }
    }

    /// What a stored recipe calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Takes up the asset's present path and content. A failure is kept until it is drawn.
    pub(super) fn link(
        &mut self,
        assets: &Assets,
        read: impl FnOnce(&Assets, &str) -> Result<Arc<T>, asset::Error>,
    ) {
        if matches!(self.content, Content::Given(_)) {
            return;
        }
        if let Ok(path) = assets.path(&self.name) {
            self.name = path;
        }
        self.content = Content::FromPack(read(assets, &self.name));
    }

    pub(super) fn picture(&self, key: &str) -> Result<&Arc<T>, Error> {
        let cause = match &self.content {
            Content::Given(picture) | Content::FromPack(Ok(picture)) => return Ok(picture),
            Content::FromPack(Err(error)) => error.to_string(),
            Content::Unread => format!("{} has not been read; call `Recipe::link`", self.name),
        };
        Err(Error::Setting(format!("{key}: {cause}")))
    }

    fn address(&self) -> Option<*const T> {
        match &self.content {
            Content::Given(picture) | Content::FromPack(Ok(picture)) => Some(Arc::as_ptr(picture)),
            Content::FromPack(Err(_)) | Content::Unread => None,
        }
    }
}

impl<T> Clone for Linked<T> {
    fn clone(&self) -> Self {
        let content = match &self.content {
            Content::Unread => Content::Unread,
            Content::Given(picture) => Content::Given(picture.clone()),
            Content::FromPack(outcome) => Content::FromPack(outcome.clone()),
        };
        Self { name: self.name.clone(), content }
    }
}

/// A file that has been saved again is another picture.
impl<T> PartialEq for Linked<T> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.address() == other.address()
    }
}

impl<T> std::fmt::Debug for Linked<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.name.fmt(formatter)
    }
}

impl<T> From<String> for Linked<T> {
    fn from(name: String) -> Self {
        Self::named(name)
    }
}

impl<T> From<Linked<T>> for String {
    fn from(linked: Linked<T>) -> Self {
        linked.name
    }
}
