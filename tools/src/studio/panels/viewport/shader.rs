//! A 2D shader over the viewport, with a slider for each number that it declares.

use std::collections::HashMap;
use std::sync::Arc;

use egui::Ui;
use ferrite::asset::{Entry, Kind};
use ferrite::render::{Effect, Shader};

use crate::studio::session::Session;
use crate::studio::{names, theme, widgets};

const BUILT_IN: [&str; 6] = ["glitch", "vignette", "pause", "shockwave", "hologram", "sprite"];

#[derive(Default)]
pub struct ShaderBench {
    /// A built-in shader's name, or a path in the project.
    name: Option<String>,
    shader: Option<Arc<Shader>>,
    /// By parameter, so that they outlast a reload.
    values: HashMap<String, Vec<f32>>,
    /// Why it could not be opened. Once it is open, the renderer reports on it.
    pub failure: Option<String>,
    /// Rises with each change.
    pub version: u64,
}

impl ShaderBench {
    pub fn choose(&mut self, session: &Session, name: Option<&str>) {
        let opened = name.map(|name| match session.project.entry(name) {
            Some(entry) => Shader::open(session.file(entry)),
            None => Shader::builtin(name),
        });
        *self =
            Self { name: name.map(str::to_owned), version: self.version + 1, ..Self::default() };
        match opened.transpose() {
            Ok(shader) => self.shader = shader,
            Err(error) => self.failure = Some(error.to_string()),
        }
    }

    /// After a change on disk, a shader that would not open gets another try.
    pub fn retry(&mut self, session: &Session) {
        if self.failure.is_some() {
            self.choose(session, self.name.clone().as_deref());
        }
    }

    pub fn effect(&self) -> Option<Effect> {
        let mut effect = Effect::new(self.shader.clone()?);
        // A value whose parameter has left the file is kept, in case it returns.
        self.values.iter().for_each(|(name, value)| _ = effect.set(name, value));
        Some(effect)
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        let shown = self.name.as_deref().map_or("none", names::stem).to_owned();
        widgets::choice(ui, "Shader", &shown, f32::INFINITY, |ui| {
            let own = session.project.entries().iter().filter(|entry| entry.kind == Kind::Shader);
            let names = own.map(|Entry { path, .. }| path.as_str()).chain(BUILT_IN).map(Some);
            for name in [None].into_iter().chain(names) {
                if ui
                    .selectable_label(self.name.as_deref() == name, name.unwrap_or("none"))
                    .clicked()
                {
                    self.choose(session, name);
                }
            }
        });
        self.failure.iter().for_each(|failure| widgets::note(ui, failure, theme::ERROR));
        for parameter in self.shader.iter().flat_map(|shader| shader.parameters()) {
            let known = self
                .values
                .get(&parameter.name)
                .filter(|value| value.len() == parameter.default.len());
            let before = known.unwrap_or(&parameter.default).clone();
            let mut value = before.clone();
            for (index, (number, default)) in value.iter_mut().zip(&parameter.default).enumerate() {
                let name = if before.len() > 1 {
                    format!("{} {}", parameter.name, index + 1)
                } else {
                    parameter.name.clone()
                };
                widgets::field(ui, &name, number, *default, |ui, number| {
                    widgets::slider(ui, number, parameter.range)
                });
            }
            if value != before {
                self.values.insert(parameter.name, value);
                self.version += 1;
            }
        }
    }
}
