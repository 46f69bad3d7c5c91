//! Finds what scripts import: files in the packs, and for the runtime its own parts.

use std::sync::Arc;

use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::module::Declared;
use rquickjs::{Ctx, Exception, Module, Result};

use crate::markup::files::{Files, resolve};

const PREFIX: &str = "ferrite:";
pub const MAIN: &str = "ferrite:./main.js";

macro_rules! runtime {
    ($($name:literal)+) => {
        &[$((concat!("./", $name), include_str!(concat!("../runtime/", $name)))),+]
    };
}

const RUNTIME: &[(&str, &str)] = runtime!(
    "actions.js" "attributes.js" "bindings.js" "document.js" "element.js" "engine.js" "events.js"
    "expression.js" "focus.js" "host.js" "list.js" "main.js" "mirror.js" "node.js" "parsing.js"
    "pointer.js" "reload.js" "timers.js"
);

pub fn is_built_in(name: &str) -> bool {
    name.starts_with(PREFIX)
}

pub struct Modules(pub Arc<Files>);

impl Resolver for Modules {
    fn resolve<'js>(
        &mut self,
        js: &Ctx<'js>,
        importer: &str,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<String> {
        match name {
            MAIN => Ok(name.to_owned()),
            _ if is_built_in(importer) => Ok(format!("{PREFIX}{name}")),
            _ => resolve(importer, name).map_err(|cause| Exception::throw_type(js, &cause)),
        }
    }
}

impl Loader for Modules {
    fn load<'js>(
        &mut self,
        js: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<Module<'js, Declared>> {
        let text = match RUNTIME.iter().find(|(part, _)| name.strip_prefix(PREFIX) == Some(part)) {
            Some((_, text)) => (*text).to_owned(),
            None => self.0.text(name, None).map_err(|error| {
                Exception::throw_reference(js, &format!("cannot import {error}"))
            })?,
        };
        Module::declare(js.clone(), name, text)
    }
}
