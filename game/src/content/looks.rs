//! The `look` tables of enemies, surfaces, hazards and statuses.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use circuitmind_sim::{EnemyKind, Id, Rules, SectorHazard, Status, Surface, Word};
use ferrite::Color;
use ferrite::asset::{Assets, Image, Material, Model};
use glam::{EulerRot, Mat4, Quat, Vec3};
use serde::Deserialize;

use super::effects::Name;
use crate::glyph::Glyph;
use crate::rule_files::read_look;
use crate::stage::Kit;
use crate::typed_file::Positive;

const PROPS: [&str; 2] = ["models/kit/fixtures.glb", "models/kit/debris.glb"];
const OUTLINE_SIDE: u32 = 256;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct EnemyLook {
    model: Option<String>,
    skin: Option<String>,
    scale: Option<Positive>,
    rotation_degrees: Vec3,
    /// Metres that the model is moved, once it has been turned and scaled.
    offset: Vec3,
    tint: Option<Color>,
    #[serde(rename = "story")]
    _story: Vec<String>,
    #[serde(rename = "codex")]
    _codex: String,
}

/// A character's model, dressed and ready to stand.
#[derive(Clone)]
pub struct Figure {
    pub model: Arc<Model>,
    pub materials: Vec<Arc<Material>>,
    pub feet_from_model: Mat4,
    pub tint: Color,
}

impl From<Arc<Model>> for Figure {
    fn from(model: Arc<Model>) -> Self {
        Self { model, materials: Vec::new(), feet_from_model: Mat4::IDENTITY, tint: Color::WHITE }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SurfaceLook {
    /// In `textures/decals`. Without one it is a plain pool of `color`.
    texture: Option<String>,
    /// Of its splashes and its light. Its element's by default.
    pub color: Option<Color>,
    pub roughness: Option<f32>,
    pub metalness: f32,
    /// One that hurts the player glows unless this says otherwise.
    pub glow: Option<f32>,
    /// Played on every step, for each metre.
    pub effect: Option<Name>,
    /// Played for each metre as another surface turns into this one.
    pub begins: Option<Name>,
    /// Played for each metre as a reaction does away with it.
    pub ends: Option<Name>,
    /// Bolts a second, for each metre.
    pub arcs: f32,
    /// The height of the tongues of flame over it.
    pub flames: Option<Positive>,
    #[serde(rename = "codex")]
    _codex: String,
}

/// A surface's look, with its pictures.
pub struct Pool {
    pub look: SurfaceLook,
    pub picture: Option<Arc<Image>>,
    pub normals: Option<Arc<Image>>,
}

/// How a hazard fills its box.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    Laser,
    Flame,
    Lightning,
    Liquid,
    Spike,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HazardLook {
    /// Its element's by default.
    pub form: Option<Form>,
    pub color: Option<Color>,
    /// Played at the emitter on every step of the warning.
    pub warning: Option<Name>,
    /// Played at the emitter as it goes off.
    pub effect: Option<Name>,
    /// A node of the fixtures. The one named as the hazard by default.
    pub emitter: Option<String>,
    #[serde(rename = "codex")]
    _codex: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StatusLook {
    pub color: Option<Color>,
    pub glyph: Option<Glyph>,
    /// Played on every step, on whoever has it.
    pub effect: Option<Name>,
    #[serde(rename = "codex")]
    _codex: String,
}

pub struct Looks {
    /// The shape of every pool.
    pub outline: Arc<Image>,
    enemies: HashMap<Id, EnemyLook>,
    pools: HashMap<Word, Pool>,
    hazards: HashMap<Id, HazardLook>,
    /// The packs' pieces, and then the game's own, for those that a mod's kit lacks.
    kits: Vec<Kit>,
}

impl Looks {
    pub fn load(assets: &Assets, rules: &Rules) -> Result<Self> {
        let mut kits = vec![Kit::load(assets, &PROPS)?];
        if let [own, _, ..] = assets.packs() {
            kits.push(Kit::load(&Assets::new([own.clone()]), &PROPS)?);
        }
        let enemy = |kind: &EnemyKind| Ok((kind.id.clone(), enemy_look(assets, kind)?));
        let pool = |surface: &Surface| Ok((surface.id, pool(assets, surface)?));
        let hazard = |it: &SectorHazard| Ok((it.id.clone(), hazard_look(assets, &kits, it)?));
        Ok(Self {
            outline: Arc::new(outline()),
            enemies: rules.enemies().map(enemy).collect::<Result<_>>()?,
            pools: rules.surfaces().map(pool).collect::<Result<_>>()?,
            hazards: rules.hazards().map(hazard).collect::<Result<_>>()?,
            kits,
        })
    }

    /// An enemy as its look has it, or a minion.
    pub fn figure(&self, assets: &Assets, kind: &str) -> Figure {
        let plain = EnemyLook::default();
        let look = self.enemies.get(&Id::from(kind)).unwrap_or(&plain);
        let (model, materials) = match (&look.skin, &look.model) {
            (Some(path), _) => {
                let skin = assets.skin(path);
                (skin.model.clone(), skin.materials.clone())
            }
            (None, Some(path)) => (assets.model(path), Vec::new()),
            (None, None) => (assets.model(&format!("models/characters/{kind}.glb")), Vec::new()),
        };
        let [x, y, z] = look.rotation_degrees.to_array().map(f32::to_radians);
        let feet_from_model = Mat4::from_scale_rotation_translation(
            Vec3::splat(look.scale.map_or(1.0, |scale| scale.0)),
            Quat::from_euler(EulerRot::XYZ, x, y, z),
            look.offset,
        );
        Figure { model, materials, feet_from_model, tint: look.tint.unwrap_or(Color::WHITE) }
    }

    pub fn pool(&self, surface: Word) -> Option<&Pool> {
        self.pools.get(&surface)
    }

    pub fn hazard(&self, id: &Id) -> Option<&HazardLook> {
        self.hazards.get(id)
    }

    /// A named node of the fixtures or the debris.
    pub fn prop(&self, name: &str) -> Option<Arc<Model>> {
        self.kits.iter().find(|kit| kit.has(name))?.piece(name).ok()
    }

    pub fn props(&self) -> impl Iterator<Item = &Arc<Model>> {
        self.kits.iter().flat_map(Kit::pieces)
    }
}

pub fn status_looks(assets: &Assets, rules: &Rules) -> Result<BTreeMap<Status, StatusLook>> {
    let looks = rules.statuses().map(|status| {
        Ok((status.id, read_look(assets, &["status"], status.id.0.as_str(), &status.look)?))
    });
    looks.collect()
}

pub fn keep_inside(assets: &Assets, id: &str, path: &str) -> Result<()> {
    ensure!(
        !assets.leads_out(path),
        "the `look` of `{id}` names {path}, which is outside the mod; copy it in"
    );
    Ok(())
}

fn enemy_look(assets: &Assets, kind: &EnemyKind) -> Result<EnemyLook> {
    let look: EnemyLook = read_look(assets, &["enemy"], &kind.id, &kind.look)?;
    let owner = || format!("the `look` of `{}`", kind.id);
    if let Some(path) = &look.model {
        keep_inside(assets, &kind.id, path)?;
        assets.try_model(path).with_context(owner)?;
    }
    if let Some(path) = &look.skin {
        keep_inside(assets, &kind.id, path)?;
        assets.try_skin(path).with_context(owner)?;
    }
    Ok(look)
}

fn pool(assets: &Assets, surface: &Surface) -> Result<Pool> {
    let id = surface.id.as_str();
    let look: SurfaceLook = read_look(assets, &["surface"], id, &surface.look)?;
    let Some(name) = &look.texture else { return Ok(Pool { look, picture: None, normals: None }) };
    let image = |ending: &str| {
        let path = format!("textures/decals/{name}{ending}.png");
        keep_inside(assets, id, &path)?;
        assets.try_image(&path).with_context(|| format!("the `look` of `{id}`"))
    };
    let has_normals = assets.path(&format!("textures/decals/{name}-normal.png")).is_ok();
    Ok(Pool {
        picture: Some(image("")?),
        normals: has_normals.then(|| image("-normal")).transpose()?,
        look,
    })
}

/// A lobed blot that touches the left and right edges half way up, where the lane is.
fn outline() -> Image {
    Image::from_fn([OUTLINE_SIDE; 2], |x, y| {
        let [x, y] = [x, y].map(|it| (it as f32 + 0.5) / OUTLINE_SIDE as f32 * 2.0 - 1.0);
        let lobes = (5.0 * y.atan2(x) + 1.0).sin() + 0.6 * (9.0 * y.atan2(x)).sin();
        let off_the_lane = ((y.abs() - 0.1) * 4.0).clamp(0.0, 1.0);
        let reach = 1.0 - 0.05 * (lobes + 1.2).max(0.0) * off_the_lane;
        let distance = (x.abs().powi(3) + (y / 0.92).abs().powi(3)).cbrt();
        [255, 255, 255, ((reach - distance) * 100.0 * 255.0) as u8]
    })
}

fn hazard_look(assets: &Assets, kits: &[Kit], hazard: &SectorHazard) -> Result<HazardLook> {
    let look: HazardLook = read_look(assets, &["hazard"], &hazard.id, &hazard.look)?;
    if let Some(name) = &look.emitter {
        ensure!(
            kits.iter().any(|kit| kit.has(name)),
            "the `look` of `{}` has the emitter `{name}`, and {} has no such node",
            hazard.id,
            PROPS[0]
        );
    }
    Ok(look)
}
