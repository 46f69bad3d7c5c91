//! A seeded search for a path or a link that leads out of a project.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ferrite::asset::{Assets, Pack, Project};

use crate::dice::Dice;
use crate::support::*;

const SEEDS: u64 = 400;
const SECRET: &str = "secret";
const NAMES: [&str; 14] = [
    "a",
    "a",
    "b",
    "..",
    "..",
    ".",
    "outside",
    "project",
    "project-2",
    "x.toml",
    "x.toml",
    "y.toml",
    "x.toml.asset",
    "new",
];
const OWN_NAMES: [&str; 6] = [
    ".ferrite",
    ".ferrite/lock",
    ".ferrite/trash",
    ".ferrite/scan-1.json",
    ".ferrite/scan-2.json",
    "y.toml.asset",
];

impl Dice {
    /// Mostly toward something that exists, since a wholly random path seldom gets anywhere.
    fn path(&mut self, world: &Folder) -> String {
        let start = match self.below(8) {
            0 => {
                format!("{}/", world.at(self.pick(&["outside", "project", "project-2"])).display())
            }
            1 => self
                .pick(&["../outside/", "../project-2/", "../../outside/", "..\\outside\\"])
                .to_owned(),
            2..5 => self.pick(&["a/", "b/", "new/"]).to_owned(),
            _ => String::new(),
        };
        let middle: String =
            (0..self.below(3) / 2).map(|_| format!("{}/", self.pick(&NAMES))).collect();
        format!("{start}{middle}{}", self.pick(&NAMES))
    }
}

/// A project full of links, between two folders whose files all hold the secret.
/// One's name starts as the project's.
fn world(dice: &mut Dice) -> Folder {
    let world = Folder::new();
    for folder in ["outside", "outside/a", "project-2"] {
        world.write(&format!("{folder}/x.toml"), format!("{SECRET} = 'y.toml'"));
        world.write(&format!("{folder}/x.toml.asset"), format!("tags = ['{SECRET}']"));
    }
    world.write("project/y.toml", "own = 'a/x.toml'");
    world.write("project/a/x.toml", "own = 'y.toml'");
    for _ in 0..8 {
        let place = match dice.below(3) {
            0 => dice.pick(&OWN_NAMES).to_owned(),
            _ => format!(
                "{}{}",
                dice.pick(&["", "", "a/"]),
                dice.pick(&["b", "new", "x.toml", "x.toml.asset"])
            ),
        };
        let link = world.at("project").join(place);
        let folder = link.parent().unwrap();
        if !folder.is_symlink() {
            std::fs::create_dir_all(folder).unwrap();
            std::os::unix::fs::symlink(dice.path(&world), link).ok();
        }
    }
    world
}

fn outside(world: &Folder) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let entries = walkdir::WalkDir::new(world.root())
        .into_iter()
        .filter_entry(|it| it.path() != world.at("project"));
    entries
        .map(|entry| entry.unwrap().into_path())
        .map(|path| (path.clone(), std::fs::read(path).ok()))
        .collect()
}

/// Whether it was allowed.
fn edit(project: &mut Project, dice: &mut Dice, world: &Folder, import: &Path) -> bool {
    let path = dice.path(world);
    let known = dice.pick(&["y.toml", "a/x.toml", "a", &path]).to_owned();
    let edited = match dice.below(8) {
        0 => project.rename(&known, &path),
        1 => project.rename(&path, "taken.toml"),
        2 => project.delete(&known),
        3 => project.create(&path, "made = true"),
        4 => project.create_folder(&path),
        5 => project.set_value(&known, &["edited"], Some(true.into())),
        6 => project.set_tags(&known, &["tagged".into()]),
        _ => project.import(import, &path).map(|(_, undo)| undo),
    };
    edited.map(|undo| (dice.below(2) == 0).then(|| project.undo(undo))).is_ok()
}

#[test]
fn no_path_or_link_leads_out_of_a_project() {
    let elsewhere = Folder::new();
    let import = elsewhere.write("x.toml", "imported = true");
    let mut edits = 0;
    let mut reads = 0;
    let mut temptations = 0;
    for seed in 0..SEEDS {
        let mut dice = Dice(seed);
        let world = world(&mut dice);
        let before = outside(&world);
        let mut project = Project::open(world.at("project"), Vec::new()).unwrap();
        for _ in 0..8 {
            edits += usize::from(edit(&mut project, &mut dice, &world, &import));
            assert!(outside(&world) == before, "seed {seed} changed something outside");

            let assets = Assets::new([Pack::folder(world.at("project")).unwrap()]);
            for path in assets
                .list(&dice.path(&world))
                .into_iter()
                .chain(assets.list(""))
                .chain([dice.path(&world)])
            {
                let unguarded =
                    std::fs::read_to_string(world.at("project").join(&path)).unwrap_or_default();
                temptations += usize::from(unguarded.contains(SECRET));
                reads += usize::from(assets.text(&path).is_ok());
                let learned =
                    format!("{:?} {:?}", assets.text(&path).ok(), assets.settings(&path).ok());
                assert!(!learned.contains(SECRET), "seed {seed} read {path}");
            }
            assert!(
                project.entries().iter().all(|entry| entry.tags != [SECRET]),
                "seed {seed} read an .asset file"
            );
        }
    }
    assert!(
        edits > 500 && reads > 2000 && temptations > 200,
        "too tame: {edits}, {reads}, {temptations}"
    );
}
