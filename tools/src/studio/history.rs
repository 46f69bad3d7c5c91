//! One undo stack for everything: files, settings, poses and scenes.

use std::path::PathBuf;

use anyhow::Context;
use ferrite::asset::{AssetId, Folder, Undo};
use ferrite::locker::Recipe;

use super::session::Session;

const DEPTH: usize = 500;

/// What puts one thing back as it was.
#[derive(Clone)]
pub enum Change {
    Project(Undo),
    /// What a file held, or `None` if there was no such file.
    File(Folder, PathBuf, Option<Vec<u8>>),
    /// A model's pose in the locker, not yet captured.
    Pose(AssetId, Option<Box<Recipe>>),
    /// The text of the open scene.
    Scene(String),
    /// What was selected before an edit selected the assets that it made.
    Selection(Vec<AssetId>),
}

impl Change {
    /// Replaces or removes a file.
    pub fn write(folder: &Folder, file: PathBuf, content: Option<&[u8]>) -> anyhow::Result<Self> {
        let name = || folder.root().join(&file).display().to_string();
        let before =
            folder.has(&file).then(|| folder.read(&file)).transpose().with_context(name)?;
        match content {
            Some(content) => folder.write(&file, content)?,
            None if before.is_some() => folder.remove_file(&file).with_context(name)?,
            None => {}
        }
        Ok(Self::File(folder.clone(), file, before))
    }

    pub fn is_file(&self) -> bool {
        matches!(self, Self::File(..))
    }

    /// Returns the opposite change.
    fn apply(self, session: &mut Session) -> anyhow::Result<Self> {
        Ok(match self {
            Self::Project(undo) => Self::Project(session.project.undo(undo)?),
            Self::File(folder, file, content) => Self::write(&folder, file, content.as_deref())?,
            Self::Pose(model, Some(recipe)) => {
                Self::Pose(model, session.poses.insert(model, *recipe).map(Box::new))
            }
            Self::Pose(model, None) => {
                Self::Pose(model, session.poses.remove(&model).map(Box::new))
            }
            Self::Selection(ids) => Self::Selection(std::mem::replace(&mut session.selection, ids)),
            Self::Scene(text) => Self::Scene(
                session.scene.as_mut().map(|scene| scene.restore(text)).unwrap_or_default(),
            ),
        })
    }
}

pub struct Step {
    pub label: String,
    /// In the order they were made.
    changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug)]
pub enum Direction {
    Undo,
    Redo,
}

#[derive(Default)]
pub struct History {
    /// By [`Direction`].
    stacks: [Vec<Step>; 2],
    /// The next edit finishes the action that the last one began.
    pub extends_last_step: bool,
}

impl History {
    pub fn record(&mut self, label: &str, changes: Vec<Change>) {
        if changes.is_empty() {
            return;
        }
        let [done, undone] = &mut self.stacks;
        match done.last_mut().filter(|_| std::mem::take(&mut self.extends_last_step)) {
            Some(step) => step.changes.extend(changes),
            None => done.push(Step { label: label.to_owned(), changes }),
        }
        done.drain(..done.len().saturating_sub(DEPTH));
        undone.clear();
    }

    pub fn next(&self, direction: Direction) -> Option<&Step> {
        self.stacks[direction as usize].last()
    }

    /// A scene's text means nothing once another is open.
    pub fn forget_scene(&mut self) {
        for stack in &mut self.stacks {
            stack.retain(|step| {
                !step.changes.iter().any(|change| matches!(change, Change::Scene(_)))
            });
        }
    }
}

impl Session {
    /// What cannot be taken back now, such as a rename whose old name is in use, stays on the stack
    /// for later.
    pub fn step(&mut self, direction: Direction) {
        let Some(Step { label, mut changes }) = self.history.stacks[direction as usize].pop()
        else {
            return;
        };
        self.inform(format!("{direction:?}: {label}"));
        let mut opposites = Vec::new();
        while let Some(change) = changes.last().cloned() {
            let applied = change.apply(self);
            let Some(opposite) = self.report(applied) else { break };
            opposites.push(opposite);
            changes.pop();
        }
        self.after_edit(opposites.iter().any(Change::is_file));
        for (stack, changes) in [(direction as usize, changes), (1 - direction as usize, opposites)]
        {
            self.history.stacks[stack]
                .extend((!changes.is_empty()).then(|| Step { label: label.clone(), changes }));
        }
    }
}
