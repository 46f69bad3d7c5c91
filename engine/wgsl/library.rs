//! The shaders of the engine's own passes, built on first use.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Module, Reloading, ShaderRoot, Source};
use crate::error::Error;

struct Entry {
    shader: Reloading<Module>,
    /// By the frame being drawn.
    used: bool,
}

pub(crate) struct Library {
    pub root: ShaderRoot,
    entries: BTreeMap<&'static str, Entry>,
    /// Changes whenever a shader does, so that cached results can be redrawn.
    pub generation: u32,
}

impl Library {
    pub fn new(root: ShaderRoot) -> Self {
        Self { root, entries: BTreeMap::new(), generation: 0 }
    }

    /// `name` is a file in `passes/`, without its extension.
    pub fn module(&mut self, name: &'static str) -> Result<Arc<Module>, Error> {
        if let Some(entry) = self.entries.get_mut(name) {
            entry.used = true;
            return Ok(entry.shader.current.clone());
        }
        let source = self.root.source(&format!("passes/{name}"))?;
        let shader = Reloading::new(build(&self.root, source)?);
        let module = shader.current.clone();
        self.entries.insert(name, Entry { shader, used: true });
        Ok(module)
    }

    /// Begins a frame.
    pub fn reload(&mut self) {
        for entry in self.entries.values_mut() {
            entry.used = false;
            self.generation += u32::from(entry.shader.reload(&self.root, build));
        }
    }

    /// The frame was drawn, so the shaders that it used are good.
    pub fn confirm(&mut self) {
        self.used().for_each(Reloading::confirm);
    }

    /// The frame failed. Goes back on the edits that it was first to use, and counts them.
    pub fn roll_back(&mut self, error: &Error) -> u32 {
        let undone = self.used().map(|shader| u32::from(shader.roll_back(error))).sum();
        self.generation += undone;
        undone
    }

    pub fn errors(&self) -> impl Iterator<Item = String> {
        self.entries.values().filter_map(|entry| entry.shader.error.clone())
    }

    fn used(&mut self) -> impl Iterator<Item = &mut Reloading<Module>> {
        self.entries.values_mut().filter(|entry| entry.used).map(|entry| &mut entry.shader)
    }
}

fn build(root: &ShaderRoot, source: Source) -> Result<Module, Error> {
    Module::build(root, vec![source])
}
