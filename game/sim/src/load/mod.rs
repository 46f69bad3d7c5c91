//! Reading data files into [`Rules`].

mod check;
mod check_places;
mod document;
mod error;
mod mentions;
mod released;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use ferrite_strict_toml::from_document;
use serde::Deserialize;
use toml::Spanned;

pub use self::error::LoadError;
use self::error::Source;
pub(crate) use self::error::unknown;
use crate::hash::Digest;
use crate::id::Id;
use crate::rules::creatures::*;
use crate::rules::gear::*;
use crate::rules::room::RoomFields;
use crate::rules::sector::in_route_order;
use crate::rules::tuning::*;
use crate::rules::{Feat, Perk, Room, Rules, Sector, SectorHazard, Status, Surface, Tier};

/// Part of every rule set's hash, so it never changes: a new mechanic comes in through data.
/// See `released.rs`.
const SIMULATION_VERSION: u32 = 1;

/// The keys of a [`DataFile`].
const TUNINGS: [&str; 5] = ["player", "combat", "run", "loot", "trade"];
const LISTS: [&str; 14] = [
    "affix", "chip", "chassis", "room", "enemy", "elite", "minion", "sector", "perk", "status",
    "surface", "hazard", "tier", "feat",
];

/// Any data file but a weapon's.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct DataFile {
    player: Option<Spanned<PlayerTuning>>,
    combat: Option<Spanned<CombatTuning>>,
    run: Option<Spanned<RunTuning>>,
    loot: Option<Spanned<LootTuning>>,
    trade: Option<Spanned<TradeTuning>>,
    surface: Vec<Spanned<Surface>>,
    hazard: Vec<Spanned<SectorHazard>>,
    tier: Vec<Spanned<Tier>>,
    feat: Vec<Spanned<Feat>>,
    status: Vec<Spanned<StatusTuning>>,
    sector: Vec<Spanned<Sector>>,
    chassis: Vec<Spanned<Chassis>>,
    chip: Vec<Spanned<Chip>>,
    affix: Vec<Spanned<Affix>>,
    perk: Vec<Spanned<Perk>>,
    enemy: Vec<Spanned<EnemyKind>>,
    elite: Vec<Spanned<EliteAffix>>,
    minion: Vec<Spanned<MinionKind>>,
    room: Vec<Spanned<RoomFields>>,
}

/// Where each entry was written, by its table's name and its id.
#[derive(Default)]
struct Places<'a>(BTreeMap<(&'static str, Id), (Source<'a>, Range<usize>)>);

impl<'a> Places<'a> {
    pub fn of(&self, table: &'static str, id: &str) -> (Source<'a>, Range<usize>) {
        self.0[&(table, Id::from(id))].clone()
    }
}

/// The entries read so far.
#[derive(Default)]
struct Loader<'a> {
    places: Places<'a>,
    mentions: Vec<mentions::Mention<'a>>,
    /// Of each entry's data, by table and id.
    digests: BTreeMap<String, Digest>,
    player: Option<PlayerTuning>,
    combat: Option<CombatTuning>,
    run: Option<RunTuning>,
    loot: Option<LootTuning>,
    trade: Option<TradeTuning>,
    surfaces: BTreeMap<Id, Surface>,
    hazards: BTreeMap<Id, SectorHazard>,
    tiers: BTreeMap<Id, Tier>,
    feats: BTreeMap<Id, Feat>,
    statuses: BTreeMap<Id, StatusTuning>,
    sectors: BTreeMap<Id, Sector>,
    weapons: BTreeMap<Id, Weapon>,
    chassis: BTreeMap<Id, Chassis>,
    chips: BTreeMap<Id, Chip>,
    affixes: BTreeMap<Id, Affix>,
    perks: BTreeMap<Id, Perk>,
    enemies: BTreeMap<Id, EnemyKind>,
    elites: BTreeMap<Id, EliteAffix>,
    minions: BTreeMap<Id, MinionKind>,
    rooms: BTreeMap<Id, Room>,
    /// The rooms that came before the first `[player]`, and so were drawn for it.
    stock_rooms: BTreeSet<Id>,
    player_replaced: bool,
}

impl Rules {
    /// Reads every data file, given as its path and its text. An entry in a later file replaces an
    /// earlier one with the same id, so give the game's files first and then each mod's.
    /// A file in a `weapons` folder is one weapon, whose id is the file's name.
    pub fn load(
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self, LoadError> {
        let files: Vec<_> = files.into_iter().collect();
        let mut loader = Loader::default();
        for (path, text) in &files {
            loader.read(Source { path: path.as_ref(), text: text.as_ref() })?;
        }
        loader.finish()
    }

    /// Whether a text has a `[player]` table, or another that tunes the game.
    pub fn has_tunings(text: &str) -> bool {
        text.parse::<toml::Table>().is_ok_and(|file| {
            TUNINGS.iter().any(|name| file.get(*name).is_some_and(toml::Value::is_table))
        })
    }

    /// Whether a text looks like a data file: it has an `[[affix]]`, a `[[room]]` or the like.
    pub fn has_entries(text: &str) -> bool {
        text.parse::<toml::Table>().is_ok_and(|file| {
            LISTS.iter().any(|list| file.get(*list).is_some_and(toml::Value::is_array))
        })
    }
}

impl<'a> Loader<'a> {
    fn read(&mut self, source: Source<'a>) -> Result<(), LoadError> {
        let document = document::parse(source)?;
        let blame = |error| source.toml_error(&error);
        mentions::collect(source, document.get_ref(), &mut self.mentions);
        let mut raw: toml::Table = from_document(document.clone()).map_err(blame)?;
        let mut folders = source.path.rsplit(['/', '\\']);
        let file_name = folders.next().unwrap_or_default();
        if folders.next().is_some_and(|folder| folder.eq_ignore_ascii_case("weapons")) {
            let id = Id::from(
                file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem).to_lowercase(),
            );
            let weapon: Weapon = from_document(document).map_err(blame)?;
            raw.remove("look");
            self.digests.insert(format!("weapon {id}"), Digest::of(&raw));
            self.places.0.insert(("weapon", id.clone()), (source, 0..0));
            self.weapons.insert(id, weapon);
            return Ok(());
        }
        // Names first: under a misspelt `[[afix]]`, a rightly spelt `[[affix.triggers]]` would take
        // the blame.
        let known = || TUNINGS.into_iter().chain(LISTS);
        if let Some(key) =
            document.get_ref().keys().find(|key| known().all(|name| name != key.get_ref()))
        {
            return Err(source.error(key.span(), unknown("key", key.get_ref(), known())));
        }
        let file: DataFile = from_document(document).map_err(blame)?;
        self.digest_entries(raw);
        self.merge(source, file)
    }

    fn digest_entries(&mut self, raw: toml::Table) {
        for (table, value) in raw {
            let entries =
                if let toml::Value::Array(entries) = value { entries } else { vec![value] };
            for mut entry in entries {
                let Some(entry) = entry.as_table_mut() else { continue };
                entry.remove("look");
                if let Some(toml::Value::String(map)) = entry.get_mut("map") {
                    *map = map.split_whitespace().collect::<Vec<_>>().join("\n");
                }
                let id = entry.get("id").and_then(toml::Value::as_str).unwrap_or_default();
                self.digests.insert(format!("{table} {id}"), Digest::of(&entry));
            }
        }
    }

    fn merge(&mut self, source: Source<'a>, file: DataFile) -> Result<(), LoadError> {
        let ids = file.room.iter().map(|room| room.get_ref().id.clone());
        match self.player {
            None => self.stock_rooms.extend(ids),
            Some(_) => ids.for_each(|id| _ = self.stock_rooms.remove(&id)),
        }
        self.player_replaced |= self.player.is_some() && file.player.is_some();
        let mut reader = Reader { source, places: &mut self.places };
        reader.single("player", file.player, &mut self.player);
        reader.single("combat", file.combat, &mut self.combat);
        reader.single("run", file.run, &mut self.run);
        reader.single("loot", file.loot, &mut self.loot);
        reader.single("trade", file.trade, &mut self.trade);
        reader.list("status", file.status, &mut self.statuses, |it| it.id.0.as_str().into())?;
        reader.list("surface", file.surface, &mut self.surfaces, |it| it.id.as_str().into())?;
        reader.list("hazard", file.hazard, &mut self.hazards, |it| it.id.clone())?;
        reader.list("tier", file.tier, &mut self.tiers, |it| it.id.clone())?;
        reader.list("feat", file.feat, &mut self.feats, |it| it.id.clone())?;
        reader.list("sector", file.sector, &mut self.sectors, |it| it.id.clone())?;
        reader.list("chassis", file.chassis, &mut self.chassis, |it| it.id.clone())?;
        reader.list("chip", file.chip, &mut self.chips, |it| it.id.clone())?;
        reader.list("affix", file.affix, &mut self.affixes, |it| it.id.clone())?;
        reader.list("perk", file.perk, &mut self.perks, |it| it.id.clone())?;
        reader.list("enemy", file.enemy, &mut self.enemies, |it| it.id.clone())?;
        reader.list("elite", file.elite, &mut self.elites, |it| it.id.clone())?;
        reader.list("minion", file.minion, &mut self.minions, |it| it.id.clone())?;
        let rooms = file
            .room
            .into_iter()
            .map(|fields| parse_room(source, fields))
            .collect::<Result<_, _>>()?;
        reader.list("room", rooms, &mut self.rooms, |it| it.id.clone())
    }

    fn finish(self) -> Result<Rules, LoadError> {
        let missing = |what: &str| LoadError {
            file: "data".into(),
            line: None,
            cause: format!("no file has {what}"),
        };
        let mut sectors = in_route_order(self.sectors.into_values().collect());
        enlist(&self.enemies, &mut sectors);
        let mut statuses: Vec<_> = self.statuses.into_values().collect();
        let standard = |id| Status::STANDARD.iter().position(|it| *it == id);
        statuses.sort_by_key(|status| standard(status.id).unwrap_or(usize::MAX));
        let has_standard = statuses.iter().filter_map(|status| standard(status.id)).count()
            == Status::STANDARD.len();
        let mut tiers: Vec<_> = self.tiers.into_values().collect();
        tiers.sort_by_key(|tier| tier.order);
        let mut difficulties = vec![Tier::default()];
        for (below, tier) in tiers.iter().enumerate() {
            difficulties.push(tier.over(&difficulties[below]));
        }
        let mut rules = Rules {
            player: self.player.ok_or_else(|| missing("a [player] table"))?,
            combat: self.combat.ok_or_else(|| missing("a [combat] table"))?,
            run: self.run.ok_or_else(|| missing("a [run] table"))?,
            loot: self.loot.ok_or_else(|| missing("a [loot] table"))?,
            trade: self.trade,
            surfaces: self.surfaces.into_values().collect(),
            hazards: self.hazards,
            feats: self.feats,
            tiers,
            difficulties,
            statuses: has_standard
                .then_some(statuses)
                .ok_or_else(|| missing("every [[status]]"))?,
            sectors: (!sectors.is_empty())
                .then_some(sectors)
                .ok_or_else(|| missing("a [[sector]]"))?,
            weapons: self.weapons,
            chassis: self.chassis,
            chips: self.chips,
            affixes: self.affixes,
            perks: self.perks,
            enemies: self.enemies,
            elites: self.elites,
            minions: self.minions,
            rooms: self.rooms,
            digest: Digest::of(&(SIMULATION_VERSION, self.digests)),
        };
        if self.player_replaced {
            leave_out_impassable(&mut rules, &self.stock_rooms);
        }
        mentions::check(&rules, &self.mentions)?;
        check::check(&rules, &self.places)?;
        Ok(rules)
    }
}

/// A mod's player cannot have been made for rooms that the game has gained since.
fn leave_out_impassable(rules: &mut Rules, stock_rooms: &BTreeSet<Id>) {
    let first = rules.run.first_room.get_ref().clone();
    for id in stock_rooms.iter().filter(|id| **id != first) {
        let Some(mut room) = rules.rooms.remove(id) else { continue };
        if room.later_phases.iter().any(|layout| layout.cut_off(rules).is_some()) {
            room.later_phases.clear();
        }
        if room.cut_off(rules).is_none() {
            rules.rooms.insert(id.clone(), room);
        }
    }
}

/// An enemy that names a sector joins its waves, unless the sector has its own weight for it.
fn enlist(enemies: &BTreeMap<Id, EnemyKind>, sectors: &mut [Sector]) {
    for (enemy, named) in enemies.values().flat_map(|it| it.sectors.iter().map(move |id| (it, id)))
    {
        for sector in sectors.iter_mut().filter(|sector| sector.id == *named.get_ref()) {
            sector.enemies.entry(Spanned::new(0..0, enemy.id.clone())).or_insert(enemy.weight);
        }
    }
}

/// Moves one file's entries into the loader.
struct Reader<'a, 'b> {
    source: Source<'a>,
    places: &'b mut Places<'a>,
}

impl Reader<'_, '_> {
    fn single<T>(&mut self, table: &'static str, entry: Option<Spanned<T>>, into: &mut Option<T>) {
        if let Some(entry) = entry {
            self.places.0.insert((table, Id::default()), (self.source, entry.span()));
            *into = Some(entry.into_inner());
        }
    }

    fn list<T>(
        &mut self,
        table: &'static str,
        entries: Vec<Spanned<T>>,
        into: &mut BTreeMap<Id, T>,
        id_of: impl Fn(&T) -> Id,
    ) -> Result<(), LoadError> {
        for entry in entries {
            let id = id_of(entry.get_ref());
            let span = entry.span();
            if id.is_empty()
                || !id.chars().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit() || it == '-')
            {
                return Err(self
                    .source
                    .error(span, format!("the id `{id}` must be lower case with hyphens")));
            }
            let earlier = self.places.0.insert((table, id.clone()), (self.source, span.clone()));
            if earlier.is_some_and(|(file, _)| std::ptr::eq(file.path, self.source.path)) {
                return Err(self.source.error(
                    span,
                    format!("this file already has a [[{table}]] with the id `{id}`"),
                ));
            }
            into.insert(id, entry.into_inner());
        }
        Ok(())
    }
}

fn parse_room(source: Source, fields: Spanned<RoomFields>) -> Result<Spanned<Room>, LoadError> {
    let map = fields.get_ref().map.span();
    // TOML drops the line break that follows the opening quotes.
    let opening_line = source.text[map.clone()].lines().next().unwrap_or_default();
    let skipped = usize::from(opening_line.trim_start_matches(['"', '\'']).is_empty());
    let span = fields.span();
    Room::parse(fields.into_inner()).map(|room| Spanned::new(span, room)).map_err(|error| {
        let located = source.error(map, error.cause);
        LoadError { line: located.line.map(|line| line + skipped + error.line), ..located }
    })
}
