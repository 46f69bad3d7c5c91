//! The docked panels, and the file that remembers where they are.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use egui_dock::{DockState, NodeIndex};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
pub const TILE: std::ops::RangeInclusive<f32> = 56.0..=220.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Panel {
    Folders,
    Assets,
    Filters,
    Inspector,
    Locker,
    Viewport,
    Profiler,
    Hand,
}

impl Panel {
    pub const ALL: [Self; 8] = [
        Self::Folders,
        Self::Assets,
        Self::Filters,
        Self::Inspector,
        Self::Locker,
        Self::Viewport,
        Self::Profiler,
        Self::Hand,
    ];

    pub fn title(self) -> String {
        format!("{self:?}")
    }

    /// The panel that a closed one reopens beside.
    fn neighbour(self) -> Self {
        match self {
            Self::Folders => Self::Filters,
            Self::Filters => Self::Folders,
            Self::Assets | Self::Inspector => Self::Profiler,
            Self::Profiler => Self::Assets,
            Self::Locker => Self::Viewport,
            Self::Viewport | Self::Hand => Self::Locker,
        }
    }
}

pub struct Layout {
    pub dock: DockState<Panel>,
    /// The side of a tile in the Assets panel, in points.
    pub tile: f32,
    /// `None` when the file must be left as it is.
    file: Option<PathBuf>,
}

/// Our own record of the dock, which outlasts changes to the docking library's.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Pane {
    Tabs { panels: Vec<Panel>, active: usize },
    Split { stacked: bool, fraction: f32, halves: Box<[Pane; 2]> },
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    tile: f32,
    panes: Option<Pane>,
}

impl Default for Layout {
    fn default() -> Self {
        let tabs = |panels: &[Panel]| Pane::Tabs { panels: panels.to_vec(), active: 0 };
        let split =
            |stacked, fraction, halves| Pane::Split { stacked, fraction, halves: Box::new(halves) };
        let browser = split(true, 0.6, [tabs(&[Panel::Folders]), tabs(&[Panel::Filters])]);
        let stage = [
            tabs(&[Panel::Locker, Panel::Hand, Panel::Viewport]),
            tabs(&[Panel::Assets, Panel::Profiler]),
        ];
        let work = split(false, 0.735, [split(true, 0.66, stage), tabs(&[Panel::Inspector])]);
        Self { dock: dock_from(Some(split(false, 0.165, [browser, work]))), tile: 84.0, file: None }
    }
}

impl Layout {
    /// A file that cannot be used gives the default layout, and is never written over.
    pub fn open(file: &Path) -> Self {
        match read(file).with_context(|| file.display().to_string()) {
            Ok(Some(stored)) => Self {
                dock: dock_from(stored.panes),
                tile: stored.tile.clamp(*TILE.start(), *TILE.end()),
                file: Some(file.into()),
            },
            Ok(None) => Self { file: Some(file.into()), ..Self::default() },
            Err(error) => {
                tracing::warn!(
                    "{error:#}; the layout will not be remembered until that file is removed"
                );
                Self::default()
            }
        }
    }

    pub fn save(&self) -> anyhow::Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        let stored = Stored {
            version: VERSION,
            tile: self.tile,
            panes: pane_at(&self.dock, NodeIndex::root()),
        };
        Ok(ferrite::asset::write_atomically(file, serde_json::to_vec_pretty(&stored)?)?)
    }

    pub fn reset(&mut self) {
        *self = Self { file: self.file.take(), ..Self::default() };
    }

    pub fn is_open(&self, panel: Panel) -> bool {
        self.dock.find_tab(&panel).is_some()
    }

    /// Brings a panel to the front, opening it if need be.
    pub fn reveal(&mut self, panel: Panel) {
        if !self.is_open(panel) {
            match self.dock.find_main_surface_tab(&panel.neighbour()) {
                Some((node, _)) => self.dock.main_surface_mut()[node].append_tab(panel),
                None => self.dock.push_to_first_leaf(panel),
            }
        }
        if let Some(path) = self.dock.find_tab(&panel) {
            self.dock.set_active_tab(path).expect("the tab was just found");
        }
    }

    pub fn close(&mut self, panel: Panel) {
        if let Some(path) = self.dock.find_tab(&panel) {
            self.dock.remove_tab(path);
        }
    }
}

fn read(file: &Path) -> anyhow::Result<Option<Stored>> {
    if !file.exists() {
        return Ok(None);
    }
    let value: serde_json::Value = serde_json::from_slice(&std::fs::read(file)?)?;
    ensure!(
        value["version"] == VERSION,
        "it is version {}, and this Studio reads {VERSION}",
        value["version"]
    );
    Ok(Some(serde_json::from_value(value)?))
}

fn pane_at(dock: &DockState<Panel>, index: NodeIndex) -> Option<Pane> {
    let (stacked, split) = match dock.main_surface().iter().nth(index.0)? {
        egui_dock::Node::Empty => return None,
        egui_dock::Node::Leaf(leaf) => {
            return Some(Pane::Tabs { panels: leaf.tabs.clone(), active: leaf.active.0 });
        }
        egui_dock::Node::Vertical(split) => (true, split),
        egui_dock::Node::Horizontal(split) => (false, split),
    };
    match [index.left(), index.right()].map(|half| pane_at(dock, half)) {
        [Some(first), Some(second)] => Some(Pane::Split {
            stacked,
            fraction: split.fraction,
            halves: Box::new([first, second]),
        }),
        [first, second] => first.or(second),
    }
}

fn dock_from(panes: Option<Pane>) -> DockState<Panel> {
    let mut dock = DockState::new(vec![Panel::Assets]);
    if let Some(panes) = panes {
        place(dock.main_surface_mut(), NodeIndex::root(), panes, Panel::ALL.len());
    }
    dock
}

/// `index` is a leaf. The tree is an array that doubles at each level, so a damaged file's depth is
/// cut short.
fn place(tree: &mut egui_dock::Tree<Panel>, index: NodeIndex, pane: Pane, levels_left: usize) {
    match pane {
        Pane::Tabs { panels, active } if !panels.is_empty() => {
            let leaf = tree.leaf_mut(index).expect("only leaves are filled");
            leaf.active = active.min(panels.len() - 1).into();
            leaf.tabs = panels;
        }
        Pane::Split { stacked, fraction, halves } if levels_left > 0 => {
            let side = if stacked { egui_dock::Split::Below } else { egui_dock::Split::Right };
            let leaves =
                tree.split_tabs(index, side, fraction.clamp(0.05, 0.95), vec![Panel::Assets]);
            leaves
                .into_iter()
                .zip(*halves)
                .for_each(|(leaf, half)| place(tree, leaf, half, levels_left - 1));
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_released_layout_opens_whole() {
        let released = include_str!("../../tests/released/0.1.0/studio.json");
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("studio.json");
        std::fs::write(&file, released).unwrap();
        let layout = Layout::open(&file);
        let today = serde_json::to_string(&pane_at(&layout.dock, NodeIndex::root())).unwrap();
        let [today, released] =
            [&today, released].map(|text| text.parse::<serde_json::Value>().unwrap());
        assert_eq!((today, layout.tile), (released["panes"].clone(), 186.94543));
    }

    #[test]
    fn a_changed_layout_comes_back_and_a_newer_file_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("studio.json");
        let mut layout = Layout::open(&file);
        layout.close(Panel::Filters);
        layout.reveal(Panel::Viewport);
        layout.tile = 140.0;
        layout.save().unwrap();
        let reopened = Layout::open(&file);
        assert_eq!(
            pane_at(&reopened.dock, NodeIndex::root()),
            pane_at(&layout.dock, NodeIndex::root())
        );
        assert_eq!((reopened.is_open(Panel::Filters), reopened.tile), (false, 140.0));

        std::fs::write(&file, r#"{"version": 2}"#).unwrap();
        let fresh = Layout::open(&file);
        fresh.save().unwrap();
        assert!(Panel::ALL.iter().all(|&panel| fresh.is_open(panel)));
        assert_eq!(std::fs::read_to_string(&file).unwrap(), r#"{"version": 2}"#);
    }
}
