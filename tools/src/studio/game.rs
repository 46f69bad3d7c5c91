//! What Studio knows of the game: where its weapons are, how one is given a model, and how to start
//! it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;

use anyhow::{Context, anyhow};
use ferrite::asset::{Entry, Kind, Model};
use ferrite::scene::Object;
use glam::{Mat4, Vec3};
use toml::{Table, Value};

use super::history::Change;
use super::names;
use super::session::Session;
use crate::thumb::stored;

const WEAPONS: &str = "data/weapons";
/// A model outside these lengths was not made in metres, and is scaled to the usual one.
const PLAUSIBLE_METRES: std::ops::Range<f32> = 0.15..2.5;
const USUAL_METRES: f32 = 0.8;

/// The way that a model may point, and the rotation that turns it to +X.
pub const FACINGS: [(&str, Vec3, Vec3); 6] = [
    ("+X", Vec3::X, Vec3::ZERO),
    ("-X", Vec3::NEG_X, Vec3::new(0.0, 180.0, 0.0)),
    ("+Z", Vec3::Z, Vec3::new(0.0, 90.0, 0.0)),
    ("-Z", Vec3::NEG_Z, Vec3::new(0.0, -90.0, 0.0)),
    ("+Y", Vec3::Y, Vec3::new(0.0, 0.0, -90.0)),
    ("-Y", Vec3::NEG_Y, Vec3::new(0.0, 0.0, 90.0)),
];

pub fn is_item(entry: &Entry) -> bool {
    entry.kind == Kind::Data && names::folder(&entry.path) == WEAPONS
}

/// What a model says of how it is held.
#[derive(Clone, Copy)]
pub struct Anchors {
    pub grip: Option<Vec3>,
    pub muzzle: Option<Vec3>,
    pub size: Vec3,
    center: Vec3,
}

impl Anchors {
    pub fn of(model: &std::sync::Arc<Model>) -> Self {
        let object = Object::new(model.clone(), Mat4::IDENTITY);
        let node = |name| object.node_transform(name).map(|node| node.w_axis.truncate());
        let bounds = Some(object.bounds()).filter(|bounds| !bounds.is_empty());
        let (size, center) =
            bounds.map_or((Vec3::ZERO, Vec3::ZERO), |bounds| (bounds.size(), bounds.center()));
        Self { grip: node("grip"), muzzle: node("muzzle"), size, center }
    }

    /// The keys of a `[look]` table that make the model point forward at a sensible size.
    fn look(&self) -> Table {
        let grip = self.grip.unwrap_or_default();
        let longest = Vec3::AXES[self.size.max_position()];
        let along = self
            .muzzle
            .map_or(longest * (self.center - grip).dot(longest).signum(), |muzzle| muzzle - grip);
        let closest =
            FACINGS.into_iter().rev().max_by(|a, b| along.dot(a.1).total_cmp(&along.dot(b.1)));
        let (_, forward, rotation) = closest.unwrap_or(FACINGS[0]);
        let tip = self.center + forward * self.size / 2.0;
        let length = self.size.max_element();
        let keys = [
            ("muzzle", self.muzzle.is_none().then(|| vector(tip))),
            ("rotation_degrees", (rotation != Vec3::ZERO).then(|| vector(rotation))),
            (
                "scale",
                (length > 0.0 && !PLAUSIBLE_METRES.contains(&length))
                    .then(|| (USUAL_METRES / length).into()),
            ),
        ];
        keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
    }
}

fn vector(value: Vec3) -> Value {
    value.to_array().to_vec().into()
}

impl Session {
    /// Gives a model or a skin to a weapon or, with a name, to a new weapon that starts as a copy
    /// of it.
    pub fn give(&mut self, look: &str, item: &str, new_name: Option<&str>) -> bool {
        let label =
            format!("Give {} to {}", names::stem(look), new_name.unwrap_or(names::stem(item)));
        self.edit(&label, |session, changes| {
            let table = session.look_for(look, item)?;
            let mut path = item.to_owned();
            if let Some(name) = new_name {
                let mut copy: toml_edit::DocumentMut =
                    session.assets().text(item)?.parse().context(path)?;
                copy["name"] = toml_edit::value(name);
                path = session
                    .project
                    .free_path(&format!("{WEAPONS}/{}.toml", names::slug(name, "weapon")));
                changes.push(Change::Project(session.project.create(&path, copy.to_string())?));
            }
            session.make_own(&path, changes)?;
            changes.push(Change::Project(session.project.set_value(
                &path,
                &["look"],
                Some(table.into()),
            )?));
            Ok(())
        })
    }

    /// An item that has this model already keeps its grip and facing.
    fn look_for(&self, look: &str, item: &str) -> anyhow::Result<Table> {
        let assets = self.assets();
        let id = |path: &str| {
            self.project.entry(path).map(|entry| entry.id.to_string()).context("the asset is gone")
        };
        let dressed = stored::model_of(assets, look);
        let model = dressed.as_deref().unwrap_or(look);
        let old = assets.text(item)?.parse::<Table>().context(item.to_owned())?.remove("look");
        let same_model =
            |old: &Value| Some(assets.path(old.get("model")?.as_str()?).ok()? == model);
        let mut table = match old.filter(|old| same_model(old) == Some(true)) {
            Some(old) => old.try_into()?,
            None => Anchors::of(&assets.try_model(model)?).look(),
        };
        if !table.contains_key("model") {
            table.insert("model".to_owned(), id(model)?.into());
        }
        table.remove("skin");
        if dressed.is_some() {
            table.insert("skin".to_owned(), id(look)?.into());
        }
        Ok(table)
    }
}

/// Starts the game, and hears if it fails.
pub struct Game {
    program: PathBuf,
    failures: (mpsc::Sender<anyhow::Error>, mpsc::Receiver<anyhow::Error>),
}

impl Game {
    /// With no program named, the `circuitmind` beside this one, or else on the PATH.
    pub fn new(program: Option<PathBuf>) -> Self {
        let name = format!("circuitmind{}", std::env::consts::EXE_SUFFIX);
        let beside = std::env::current_exe()
            .ok()
            .map(|own| own.with_file_name(&name))
            .filter(|file| file.exists());
        Self { program: program.or(beside).unwrap_or(name.into()), failures: mpsc::channel() }
    }

    pub fn start(
        &self,
        project: &Path,
        weapon: &str,
        context: &egui::Context,
    ) -> anyhow::Result<()> {
        let mut command = Command::new(&self.program);
        command.arg("--mods").arg(project).arg(format!("--weapon={weapon}"));
        let started = command.stdin(Stdio::null()).stderr(Stdio::piped()).spawn();
        let child = started.with_context(|| {
            format!("cannot start {}; --game says where it is", self.program.display())
        })?;
        let failures = self.failures.0.clone();
        let context = context.clone();
        std::thread::spawn(move || {
            if let Some(output) =
                child.wait_with_output().ok().filter(|output| !output.status.success())
            {
                let said = String::from_utf8_lossy(&output.stderr);
                let cause = said.rsplit_once("error: ").map_or(&*said, |(_, cause)| cause);
                failures
                    .send(anyhow!("the game stopped ({}): {}", output.status, cause.trim()))
                    .ok();
                context.request_repaint();
            }
        });
        Ok(())
    }

    pub fn poll(&self) -> anyhow::Result<()> {
        self.failures.1.try_recv().map_or(Ok(()), Err)
    }
}
