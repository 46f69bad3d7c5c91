//! Everything that comes from the asset packs: the rules, models, icons, the theme, effects, sounds
//! and 2D shaders.

#[cfg(test)]
mod career_tests;
mod darkroom;
pub mod effects;
mod looks;
#[cfg(test)]
mod looks_tests;
mod published;
mod stickers;
mod theme;
mod wares;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::Result;
use circuitmind_career::protocol::Catalogue;
use circuitmind_career::{Shop, Tree};
use circuitmind_sim::{Id, Item, Rules, Slot, Uid};
use ferrite::asset::{Assets, Image, Material, Model};
use ferrite::locker::{Locker, Recipe, Subject, stored};
use ferrite::render::{Effect, Renderer, Shader};
use ferrite::scene::Object;
use glam::{EulerRot, Mat4, Quat, Vec3};
use serde::Deserialize;

pub use darkroom::Darkroom;
pub use looks::{Figure, Form, HazardLook, Pool};
pub use published::PublishedPack;
pub use stickers::{Side, Stuck};
pub use theme::{Colors, Theme};

use self::effects::Library;
use self::wares::Wares;
pub use self::wares::{load_prices, load_tree};
use crate::rule_files::{read_look, rules};
use crate::save::Comfort;
use crate::sound;
use crate::typed_file::Positive;

/// A pack's `effects/NAME.wgsl` takes the place of the engine's shader of that name.
const SHADERS: [&str; 8] =
    ["band", "flood", "glitch", "hologram", "pause", "shockwave", "slash", "vignette"];
/// Icons are kept near the size that they are shown at, since the interface has no mipmaps.
const ICON_SIDE: u32 = 192;

pub struct Content {
    pub assets: Arc<Assets>,
    pub rules: Arc<Rules>,
    pub theme: Theme,
    pub library: Library,
    pub figures: looks::Looks,
    pub sounds: Arc<sound::Table>,
    /// The packs' own, or a server's.
    pub shop: Shop,
    pub tree: Tree,
    /// The effects that the player allows.
    pub comfort: Comfort,
    /// The skin that the player has put on each weapon, by its path.
    worn: BTreeMap<Id, Id>,
    stickers: stickers::Stickers,
    wares: Wares,
    /// As the packs have them. A server has its own.
    own_node_costs: Vec<u32>,
    /// Where each of a server's published skins comes from, by its path.
    published: HashMap<Id, Arc<Assets>>,
    looks: HashMap<Id, LookTable>,
    shaders: HashMap<&'static str, Arc<Shader>>,
    icons: RefCell<HashMap<Id, Arc<Image>>>,
    darkroom: RefCell<Darkroom>,
}

/// An item's `[look]` table.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LookTable {
    model: String,
    skin: Option<String>,
    /// Armour: each of its nodes is drawn on the robot's node of the same name.
    worn: Option<String>,
    grip: Option<Vec3>,
    muzzle: Option<Vec3>,
    rotation_degrees: Vec3,
    scale: Option<Positive>,
}

impl LookTable {
    fn read(assets: &Assets, id: &Id, table: &toml::Table) -> Result<Self> {
        let look: Self = read_look(assets, &["chassis", "chip"], id, table)?;
        for path in std::iter::once(&look.model).chain(&look.skin).chain(&look.worn) {
            looks::keep_inside(assets, id, path)?;
        }
        Ok(look)
    }

    fn rotation(&self) -> Quat {
        let [x, y, z] = self.rotation_degrees.to_array().map(f32::to_radians);
        Quat::from_euler(EulerRot::XYZ, x, y, z)
    }
}

/// An item's model, dressed and ready to be held.
pub struct ItemLook {
    pub model: Arc<Model>,
    pub materials: Vec<Arc<Material>>,
    pub hand_from_model: Mat4,
    /// In the model's space.
    pub muzzle: Vec3,
    /// What its skin adds to its outline, in the model's space.
    pub ornament: Option<Arc<Model>>,
    pub armour: Option<Arc<Model>>,
}

impl Content {
    pub fn load(assets: Arc<Assets>) -> Result<Self> {
        let rules = rules(&assets)?;
        rules.sectors().iter().try_for_each(|sector| crate::stage::check(&assets, &sector.id))?;
        let look = |(id, table): (&Id, &toml::Table)| {
            Ok((id.clone(), LookTable::read(&assets, id, table)?))
        };
        let looks: HashMap<Id, LookTable> = rules.looks().map(look).collect::<Result<_>>()?;
        let wares = Wares::load(&assets, &rules, |base| &looks[base].model)?;
        let tree = load_tree(&assets, &rules)?;
        Ok(Self {
            theme: Theme::load(&assets)?.with_statuses(looks::status_looks(&assets, &rules)?),
            library: Library::load(&assets)?,
            figures: looks::Looks::load(&assets, &rules)?,
            sounds: Arc::new(sound::Table::load(&assets)?),
            shop: wares.own_shop(&rules),
            own_node_costs: tree.nodes.iter().map(|node| node.cost).collect(),
            tree,
            wares,
            published: HashMap::new(),
            comfort: Comfort::default(),
            worn: BTreeMap::new(),
            stickers: Default::default(),
            looks,
            shaders: SHADERS
                .into_iter()
                .map(|name| Ok((name, shader(&assets, name)?)))
                .collect::<Result<_>>()?,
            icons: RefCell::default(),
            darkroom: RefCell::default(),
            rules: Arc::new(rules),
            assets,
        })
    }

    /// Stocks the shop and prices the tree by a server's catalogue, or with `None` by the packs.
    /// A published skin waits until its pack is among `packs`.
    pub fn restock(&mut self, catalogue: Option<&Catalogue>, packs: &[PublishedPack]) {
        let listings = catalogue.iter().flat_map(|catalogue| &catalogue.packs);
        let mut skins = Vec::new();
        self.published.clear();
        for listing in listings {
            let Some(pack) = packs.iter().find(|pack| pack.hash == listing.hash) else { continue };
            for skin in listing.skins.iter().filter(|skin| pack.has_skin(&skin.path)) {
                self.published.insert(skin.path.clone(), pack.assets.clone());
                skins.push(skin.clone());
            }
        }
        self.shop = match catalogue {
            Some(catalogue) => self.wares.servers_shop(&self.rules, catalogue, skins),
            None => self.wares.own_shop(&self.rules),
        };
        for (node, own_cost) in self.tree.nodes.iter_mut().zip(&self.own_node_costs) {
            let offer = catalogue.and_then(|it| it.nodes.iter().find(|offer| offer.id == node.id));
            node.cost = offer.map_or(*own_cost, |offer| offer.price);
        }
        // One that is worn may have a new look.
        self.worn.retain(|_, path| !self.published.contains_key(path));
        self.forget_stickered();
    }

    /// Where to load a skin or a model from.
    pub fn assets_with(&self, file: &str) -> &Arc<Assets> {
        self.published.get(file).unwrap_or(&self.assets)
    }

    pub fn character(&self, kind: &str) -> Arc<Model> {
        self.assets.model(&format!("models/characters/{kind}.glb"))
    }

    /// Dresses weapons in these skins from now on. True if that changes anything.
    pub fn wear(&mut self, skins: BTreeMap<Id, Id>) -> bool {
        self.icons.get_mut().retain(|base, _| self.worn.get(base) == skins.get(base));
        std::mem::replace(&mut self.worn, skins) != self.worn
    }

    /// An item's model in `skin`, or else as its own look has it.
    pub fn subject(&self, base: &Id, skin: Option<&Id>) -> Subject {
        let table = self.looks.get(base);
        let path = skin.map(Id::as_str).or_else(|| table?.skin.as_deref());
        let Some(path) = path else {
            return self.assets.model(table.map_or("", |table| &table.model)).into();
        };
        let assets = self.assets_with(path);
        let skin = assets.skin(path);
        let mut subject = Subject::new(skin.model.clone(), skin.materials.clone());
        subject.ornament = Subject::ornament_file(assets, path).map(|file| assets.model(&file));
        subject
    }

    /// The skin's or the model's file that the same comes from, whose thumbnail it has.
    pub fn subject_file<'a>(&'a self, base: &Id, skin: Option<&'a Id>) -> Option<&'a str> {
        let look = self.looks.get(base)?;
        Some(skin.map(Id::as_str).or(look.skin.as_deref()).unwrap_or(&look.model))
    }

    /// `recipe` as it suits an item. A weapon is side on however it was modelled, and is lifted
    /// out of the dark unless its model's own recipe leaves it there.
    pub fn presented(&self, base: &Id, recipe: Recipe) -> Recipe {
        let slot = Item::plain(&self.rules, Uid(u32::MAX), base, 1).and_then(|item| item.slot);
        let Some(look) = self.looks.get(base).filter(|_| slot.is_some_and(Slot::is_weapon)) else {
            return recipe;
        };
        let own = stored::own_table(&self.assets, &look.model).ok().flatten();
        recipe.with(|recipe| {
            recipe.side_on = true;
            recipe.lift = own.is_none_or(|own| own.get("lift") == Some(&true.into()));
        })
    }

    pub fn has_look(&self, base: &str) -> bool {
        self.looks.contains_key(&Id::from(base))
    }

    pub fn every_look(&self) -> impl Iterator<Item = ItemLook> {
        self.looks.keys().map(|base| self.look(base))
    }

    pub fn look(&self, base: &Id) -> ItemLook {
        let missing = LookTable::default();
        let table = self.looks.get(base).unwrap_or(&missing);
        let Subject { model, materials, ornament, .. } = self.stickered(base, self.worn.get(base));
        let at_rest = Object::new(model.clone(), Mat4::IDENTITY);
        let node = |name: &str| {
            at_rest.node_transform(name).map_or(Vec3::ZERO, |node| node.w_axis.truncate())
        };
        let scale = Mat4::from_scale(Vec3::splat(table.scale.map_or(1.0, |scale| scale.0)));
        let to_grip = Mat4::from_translation(-table.grip.unwrap_or_else(|| node("grip")));
        let hand_from_model = Mat4::from_quat(table.rotation()) * scale * to_grip;
        ItemLook {
            muzzle: table.muzzle.unwrap_or_else(|| node("muzzle")),
            model,
            materials,
            hand_from_model,
            ornament,
            armour: table.worn.as_ref().map(|path| self.assets.model(path)),
        }
    }

    /// The icon of an item base, once [`Self::prepare_icon`] has been called for it.
    pub fn icon(&self, base: &Id) -> Option<Arc<Image>> {
        self.icons.borrow().get(base).cloned()
    }

    /// Takes the thumbnail that was captured for the item's skin or model, or else draws one.
    /// With the player's stickers on it, it is drawn again in the captured pose.
    /// `None` while that is on its way from the GPU.
    pub fn prepare_icon(&self, base: &Id, renderer: &mut Renderer) -> Result<Option<Arc<Image>>> {
        if let Some(icon) = self.icon(base) {
            return Ok(Some(icon));
        }
        let file = self.subject_file(base, self.worn.get(base)).unwrap_or_default();
        let assets = self.assets_with(file);
        let mut draw = |recipe: Recipe| -> Result<_> {
            let picture = self.darkroom.borrow_mut().develop(&format!("{base} {file}"), || {
                let subject = self.stickered(base, self.worn.get(base));
                Ok(Locker::default().start_capture(renderer, &subject, &as_icon(recipe))?)
            });
            Ok(picture?.map(Arc::new))
        };
        let picture = match assets.thumbnail(file) {
            Some(_) if self.has_stickers(base) => draw(Recipe::load(assets, file)?)?,
            Some(picture) => Some(picture),
            None => draw(self.presented(base, Recipe::default()))?,
        };
        let Some(picture) = picture else { return Ok(None) };
        let icon = Arc::new(squared(&picture));
        self.icons.borrow_mut().insert(base.clone(), icon.clone());
        Ok(Some(icon))
    }

    /// One of [`SHADERS`]. A mod's shader need not have every parameter.
    pub fn effect(&self, shader: &str, values: &[(&str, &[f32])]) -> Effect {
        let mut effect = Effect::new(self.shaders[shader].clone());
        for (name, value) in values.iter() {
            _ = effect.set(name, value);
        }
        effect
    }
}

/// Small, and quick enough to draw in play.
fn as_icon(mut recipe: Recipe) -> Recipe {
    let longest = recipe.size[0].max(recipe.size[1]);
    recipe.size = recipe.size.map(|side| (side * ICON_SIDE / longest).max(1));
    recipe.quality = None;
    recipe
}

/// `picture`, centred in a square icon.
fn squared(picture: &Image) -> Image {
    use image::imageops::{FilterType, replace, resize};
    let [width, height] = picture.size();
    let mut icon = image::RgbaImage::new(ICON_SIDE, ICON_SIDE);
    let source = image::RgbaImage::from_fn(width, height, |x, y| picture.pixel(x, y).into());
    let [across, down] = [width, height].map(|side| (side * ICON_SIDE / width.max(height)).max(1));
    let left = (ICON_SIDE - across) / 2;
    let top = (ICON_SIDE - down) / 2;
    let fitted = resize(&source, across, down, FilterType::Triangle);
    replace(&mut icon, &fitted, left.into(), top.into());
    Image::new([ICON_SIDE; 2], icon.pixels().map(|pixel| pixel.0).collect())
}

fn shader(assets: &Assets, name: &str) -> Result<Arc<Shader>> {
    let path = format!("effects/{name}.wgsl");
    let own = assets.list("effects").contains(&path);
    Ok(if own { Shader::new(&path, assets.text(&path)?.as_str())? } else { Shader::builtin(name)? })
}
