//! Material instances and skins.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml::Table;

use super::cache::Load;
use crate::asset::error::{Context, Error};
use crate::asset::gltf::stand_in;
use crate::asset::instance::{Values, check_stickers, unknown_keys};
use crate::asset::parts::{self, PartTable};
use crate::asset::{Image, Kind, Material, Model, StickerTable, path, reference, text};

/// Other materials for a model.
#[derive(Debug)]
#[non_exhaustive]
pub struct Skin {
    /// To show to a player. It defaults to the file's, without `.skin.toml`.
    pub name: String,
    /// The model that it was made for, with its own materials. If the skin has parts, they are cut
    /// out of it, and have more.
    pub model: Arc<Model>,
    /// One for each of the model's, as [`Object::materials`](crate::scene::Object::materials) takes
    /// them.
    pub materials: Vec<Arc<Material>>,
}

#[derive(serde::Deserialize)]
struct SkinFile {
    name: Option<String>,
    model: String,
    #[serde(default)]
    materials: BTreeMap<String, Table>,
    #[serde(default)]
    parts: BTreeMap<String, PartTable>,
    #[serde(default)]
    sticker: Vec<StickerTable>,
}

/// An instance's values, with those that it inherits.
#[derive(Clone, Default)]
struct Lineage {
    values: Values,
    /// The model's material that the line of parents ends in, if it names one.
    origin: Option<Arc<Material>>,
}

impl Load<'_> {
    pub fn material(&self, reference: &str) -> Result<Arc<Material>, Error> {
        self.cached(reference, |load, path| {
            let lineage = load.lineage_of_file(path)?;
            load.apply(&lineage, &Material { name: stem(path), ..Material::default() }, path)
        })
    }

    pub fn skin(&self, reference: &str) -> Result<Arc<Skin>, Error> {
        self.cached(reference, |load, path| {
            let file = load.skin_file(path)?;
            let model = load.model(&file.model).within("model").in_file(load.locate(path))?;
            let model = load.with_parts(model, &file.parts, path)?;
            let mut materials = load.override_materials(&model, &file.materials, path)?;
            for sticker in &file.sticker {
                let sticker = sticker.load(|map| load.map(map, path));
                let sticker = sticker.within("sticker").in_file(load.locate(path))?;
                for material in &mut materials {
                    Arc::make_mut(material).stickers.push(sticker.clone());
                }
            }
            Ok(Skin { name: file.name.clone().unwrap_or_else(|| stem(path)), model, materials })
        })
    }

    /// The path of the model that a skin is for.
    pub fn skin_model(&self, reference: &str) -> Result<String, Error> {
        self.resolve(&self.skin_file(reference)?.model)
    }

    /// The model's materials under `overrides`, which are written in the file `path`.
    pub fn override_materials(
        &self,
        model: &Model,
        overrides: &BTreeMap<String, Table>,
        path: &str,
    ) -> Result<Vec<Arc<Material>>, Error> {
        let mut materials = model.materials.clone();
        for (name, table) in overrides {
            let mut slots =
                materials.iter_mut().filter(|material| material.name == *name).peekable();
            if slots.peek().is_none() {
                let names = model.materials.iter().map(|material| material.name.as_str());
                let hint = text::suggestion(name, names);
                let remark =
                    format!("the model has no material {name:?}, so its override is unused");
                self.warn(path, remark + &hint);
                continue;
            }
            let lineage = self.lineage(table, path, &["materials", name])?;
            for material in slots {
                *material = Arc::new(self.apply(&lineage, material, path)?);
            }
        }
        Ok(materials)
    }

    fn skin_file(&self, reference: &str) -> Result<Arc<SkinFile>, Error> {
        self.cached(reference, |load, path| {
            let table = load.versioned(path, Kind::Skin)?;
            let remarks = unknown_keys(&table, &["name", "model", "materials", "parts", "sticker"]);
            remarks.iter().for_each(|remark| load.warn(path, remark));
            let file: SkinFile = text::parse(&load.text(path)?, &[]).in_file(load.locate(path))?;
            let remarks = check_stickers(&file.sticker, &table).in_file(load.locate(path))?;
            remarks.iter().for_each(|remark| load.warn(path, remark));
            Ok(file)
        })
    }

    /// `parts` are written in the file `path`.
    fn with_parts(
        &self,
        model: Arc<Model>,
        parts: &BTreeMap<String, PartTable>,
        path: &str,
    ) -> Result<Arc<Model>, Error> {
        if parts.is_empty() {
            return Ok(model);
        }
        let (cut, remarks) = parts::cut(&model, parts).in_file(self.locate(path))?;
        remarks.iter().for_each(|remark| self.warn(path, remark));
        Ok(Arc::new(cut))
    }

    fn lineage_of_file(&self, reference: &str) -> Result<Arc<Lineage>, Error> {
        self.cached(reference, |load, path| {
            load.lineage(&load.versioned(path, Kind::Material)?, path, &[])
        })
    }

    /// `table` is what `keys` lead to in the file `path`.
    fn lineage(&self, table: &Table, path: &str, keys: &[&str]) -> Result<Lineage, Error> {
        let with_line = |cause| self.fault_as_typed::<Values>(path, keys).unwrap_or(cause);
        let (mut values, remarks) =
            Values::parse(table).map_err(with_line).in_file(self.locate(path))?;
        remarks.iter().for_each(|remark| self.warn(path, remark));
        let Some(parent) = values.take_parent() else {
            return Ok(Lineage { values, origin: None });
        };
        let inherited =
            self.lineage_of_parent(&parent).within("parent").in_file(self.locate(path))?;
        Ok(Lineage { values: values.or(inherited.values), origin: inherited.origin })
    }

    /// `parent` names an instance's file, or `MODEL#MATERIAL`.
    fn lineage_of_parent(&self, parent: &str) -> Result<Lineage, Error> {
        let (file, material) = reference::split(parent);
        let path = self.confined_path(file)?;
        let Some(name) = material else {
            return self.lineage_of_file(&path).map(Arc::unwrap_or_clone);
        };
        let model = self.model(&path)?;
        match model.materials.iter().find(|material| material.name == name) {
            Some(origin) => Ok(Lineage { origin: Some(origin.clone()), ..Lineage::default() }),
            None => Err(Error::new(file, format_args!("it has no material {name:?}"))),
        }
    }

    /// What no parent sets comes from `slot`, so that one finish suits many models and keeps their
    /// maps.
    fn apply(&self, lineage: &Lineage, slot: &Material, path: &str) -> Result<Material, Error> {
        let base = lineage.origin.as_deref().unwrap_or(slot);
        let material = lineage.values.over(base, |map| self.map(map, path));
        let mut material = material.within("map").in_file(self.locate(path))?;
        stand_in::adapt(&mut material);
        Ok(Material { name: slot.name.clone(), ..material })
    }

    /// A texture that the file `named_in` names, or a stand-in if there is none.
    fn map(&self, reference: &str, named_in: &str) -> Result<Arc<Image>, Error> {
        if let Err(missing) = self.resolve(reference) {
            self.warn(named_in, format_args!("map: {missing}{}", stand_in::REMARK));
            return Ok(stand_in::image());
        }
        self.image(&self.confined_path(reference)?)
    }

    /// The path of what a material names.
    /// A loose model may name files outside its folder, but its overrides may not.
    fn confined_path(&self, reference: &str) -> Result<String, Error> {
        let path = self.resolve(reference)?;
        match self.pack_of(&path).and_then(|pack| self.assets.packs[pack].files()) {
            Some(files) => files.check_inside(&path).map(|()| path),
            None => Ok(path),
        }
    }

    fn versioned(&self, path: &str, kind: Kind) -> Result<Table, Error> {
        if Kind::of(path) != Some(kind) {
            let cause = format!("a {0}'s name ends in .{0}.toml", kind.name());
            return Err(Error::new(self.locate(path), cause));
        }
        self.decode(path, |bytes| {
            text::table(bytes).and_then(|table| text::check_version(&table).map(|()| table))
        })
    }
}

/// `gold` for `skins/gold.skin.toml`.
fn stem(path: &str) -> String {
    path::name(path).rsplitn(3, '.').last().unwrap_or_default().to_owned()
}
