//! Renaming and moving files and folders.

use anyhow::{Context, ensure};
use ferrite::asset::{Entry, Kind};

use super::actions::describe;
use super::dialogs::Purpose;
use super::history::Change;
use super::session::{Place, Session};
use super::{game, names};

const PRICE_LISTS: &str = "shop";

impl Session {
    /// What players see a skin or an item called. Other assets go by their file's name.
    pub fn inner_name(&self, entry: &Entry) -> Option<String> {
        let is_typed = matches!(entry.kind, Kind::Skin | Kind::Material | Kind::Data);
        let table = is_typed.then(|| self.table(&Place::inside(entry.id)))?;
        let written = table.get("name").and_then(toml::Value::as_str);
        let implied = (entry.kind == Kind::Skin).then(|| names::stem(&entry.path));
        written.or(implied).map(str::to_owned)
    }

    pub fn ask_to_rename(&mut self, path: &str) {
        let name = match self.project.entry(path) {
            Some(entry) => self.inner_name(entry).unwrap_or(names::stem(path).to_owned()),
            None => names::file_name(path).to_owned(),
        };
        self.ask(Purpose::Rename(path.to_owned()), &name);
    }

    /// A file keeps its extension. One with a name inside gets `typed` there, and its slug outside.
    pub fn rename(&mut self, path: &str, typed: &str) -> bool {
        let entry = self.project.entry(path).filter(|entry| entry.path == path);
        let inner_name = entry.and_then(|entry| self.inner_name(entry));
        let ending = entry.map_or("", |_| names::ending(path));
        let typed = typed.strip_suffix(ending).unwrap_or(typed);
        let stem = match &inner_name {
            // Under another path, it would no longer take the original's place.
            Some(_) if self.overrides(path) => names::stem(path).to_owned(),
            Some(_) => names::slug(typed, names::stem(path)),
            None => typed.to_owned(),
        };
        let to = names::join(names::folder(path), &format!("{stem}{ending}"));
        self.edit(&format!("Rename {} to {typed}", names::file_name(path)), |session, changes| {
            if to != path {
                let only_case_differs = to.to_lowercase() == path.to_lowercase();
                let is_free = only_case_differs || !session.project.files().has(&to);
                ensure!(is_free, "{to} already exists");
                session.move_file(path, &to, changes)?;
            }
            if let Some(old) = inner_name.filter(|old| old != typed || to != path) {
                let undo = session.project.set_value(&to, &["name"], Some(typed.into()))?;
                changes.push(Change::Project(undo));
                let moved = session.project.entry(&to).context("the asset is gone")?;
                if moved.kind == Kind::Skin {
                    let is_shared = session.has_skin_called(&old);
                    session.carry_price("skins", [&old, typed], is_shared, changes)?;
                } else if game::is_item(moved) {
                    session.carry_price("gear", [names::stem(path), &stem], false, changes)?;
                }
            }
            Ok(())
        })
    }

    /// The game's price lists know a skin by its name, and a weapon by its file's.
    /// One that they do not know is free.
    fn carry_price(
        &mut self,
        table: &str,
        [old, new]: [&str; 2],
        keeps_old: bool,
        changes: &mut Vec<Change>,
    ) -> anyhow::Result<()> {
        let own = self.project.entries().iter().filter(|entry| !entry.read_only);
        let lists = own.filter(|entry| names::folder(&entry.path) == PRICE_LISTS);
        for place in Vec::from_iter(lists.map(|list| Place::inside(list.id).key(table))) {
            let prices = self.table(&place);
            let Some(price) = prices.get(old).filter(|_| old != new) else { continue };
            if !prices.contains_key(new) {
                self.write(&place.key(new), Some(price.clone()), changes)?;
            }
            if !keeps_old {
                self.write(&place.key(old), None, changes)?;
            }
        }
        Ok(())
    }

    fn has_skin_called(&self, name: &str) -> bool {
        let mut skins = self.project.entries().iter().filter(|entry| entry.kind == Kind::Skin);
        skins.any(|skin| self.inner_name(skin).is_some_and(|own| own == name))
    }

    pub fn ask_to_move(&mut self, paths: Vec<String>) {
        let folder = paths.first().map_or("", |path| names::folder(path)).to_owned();
        self.ask(Purpose::Move(paths), &folder);
    }

    pub fn move_into(&mut self, paths: &[String], folder: &str) -> bool {
        let shown = if folder.is_empty() { "the top" } else { folder };
        self.edit(&format!("Move {} to {shown}", describe(paths)), |session, changes| {
            let into = format!("{}/", if folder.is_empty() { "." } else { folder });
            paths.iter().try_for_each(|from| session.move_file(from, &into, changes))
        })
    }

    /// `to` is a new path, or a folder if it ends in a slash.
    fn move_file(&mut self, from: &str, to: &str, changes: &mut Vec<Change>) -> anyhow::Result<()> {
        changes.push(Change::Project(self.project.rename(from, to)?));
        let browsed = self.query.folder.as_mut().map(|(_, folder)| folder);
        if let Some(browsed) = browsed.filter(|folder| names::is_within(folder, from)) {
            let into = to.strip_suffix('/').map(|into| into.trim_start_matches('.'));
            let moved = into.map(|into| names::join(into, names::file_name(from)));
            browsed.replace_range(..from.len(), moved.as_deref().unwrap_or(to));
        }
        Ok(())
    }

    /// Whether a read-only pack has a file of this path too.
    fn overrides(&self, path: &str) -> bool {
        let mut beneath = self.assets().packs().iter().rev().skip(1);
        beneath.any(|pack| pack.files().is_some_and(|files| files.has(path)))
    }
}
