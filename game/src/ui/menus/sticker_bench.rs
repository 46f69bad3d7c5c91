//! Where stickers are put on: the page's calls about them, and its pictures `side` and
//! `sticker:ID`.

use circuitmind_career::{Command, Kind, Spot};
use circuitmind_sim::Id;
use ferrite::asset::Error;
use ferrite::locker::{Framing, Locker, Recipe, Subject};
use ferrite::markup::{Call, Page};
use ferrite::render::Renderer;
use ferrite::scene::{Object, Ray, Scene};
use glam::{EulerRot, Mat4, UVec2, Vec3};
use serde_json::json;

use super::MenuContext;
use crate::content::{Content, Side, Stuck};
use crate::sound::Cue;

/// Places that are tried for a new sticker, along the weapon and down it.
const GRID: [u16; 2] = [32, 12];
const LONGEST_SIDE: u32 = 2048;

#[derive(Default)]
pub struct StickerBench {
    weapon: Option<Weapon>,
    /// The sticker that is being moved, which the career does not have yet.
    trial: Option<(Id, Spot)>,
    /// The career's, with the trial.
    stuck: Stuck,
    locker: Locker,
    drawn: Option<(Stuck, [u32; 2])>,
}

struct Weapon {
    id: Id,
    subject: Subject,
    side: Side,
}

impl StickerBench {
    pub fn carry_out(
        &mut self,
        call: &Call,
        page: &mut Page,
        context: &mut MenuContext,
    ) -> Result<(), Error> {
        if call.name() == "showSide" {
            return self.show(call, page, context);
        }
        let weapon = self.weapon.as_ref().map(|weapon| weapon.id.clone());
        let weapon =
            weapon.ok_or_else(|| call.refuse("no weapon is shown; call showSide first"))?;
        self.trial = None;
        let command = match call.name() {
            "peel" => Command::Peel { weapon, sticker: call.arguments::<(Id,)>()?.0 },
            name => {
                let (sticker, spot): (Id, Option<Spot>) = call.arguments()?;
                if spot.is_some_and(|spot| !spot.is_in_range()) {
                    return Err(call.refuse("that spot is off the weapon, or of the wrong width"));
                }
                match spot {
                    Some(spot) if name == "stick" => Command::Stick { weapon, sticker, spot },
                    _ => {
                        self.trial = spot.map(|spot| (sticker, spot));
                        return Ok(());
                    }
                }
            }
        };
        let cue = if context.give(command) { Cue::Skin } else { Cue::Deny };
        context.sounds.play(cue);
        Ok(())
    }

    fn show(&mut self, call: &Call, page: &mut Page, context: &MenuContext) -> Result<(), Error> {
        let (id,): (Id,) = call.arguments()?;
        let content = context.content;
        let ware = content.shop.ware(&id).filter(|ware| matches!(ware.kind, Kind::Weapon(_)));
        ware.ok_or_else(|| call.refuse(format!("there is no weapon {:?}", id.as_str())))?;
        let skin = content.shop.worn_skins(context.career()).remove(&id);
        let mut subject = content.subject(&id, skin.as_ref());
        // Spots are measured on the weapon alone, which has to fill the picture.
        subject.ornament = None;
        let weapon = Weapon { subject, side: content.side(&id, skin.as_ref()), id };
        let size = weapon.side.bounds.size();
        let aspect = (size.x / size.y).clamp(0.1, 40.0);
        page.set("side", json!({ "aspect": aspect, "places": weapon.roomy_places() }));
        self.weapon = Some(weapon);
        self.trial = None;
        self.drawn = None;
        Ok(())
    }

    pub fn follow(&mut self, context: &MenuContext) {
        let Some(weapon) = &self.weapon else { return };
        self.stuck = context.content.stuck_on(&weapon.id, context.career());
        if let Some(trial) = &self.trial {
            self.stuck.retain(|(id, _)| *id != trial.0);
            self.stuck.push(trial.clone());
            self.stuck.sort_by(|a, b| a.0.cmp(&b.0));
        }
    }

    pub fn draw(
        &mut self,
        page: &mut Page,
        content: &Content,
        renderer: &mut Renderer,
    ) -> anyhow::Result<()> {
        for (name, size) in page.pictures_in_sight() {
            let design = name.strip_prefix("sticker:").and_then(|id| content.shop.stickers.get(id));
            if let Some(design) = design {
                page.set_picture(&name, Some(content.assets.image(&design.image).into()));
            }
            let Some(weapon) = self.weapon.as_ref().filter(|_| name == "side") else { continue };
            let wanted = Some((self.stuck.clone(), size));
            if self.drawn != wanted {
                let subject =
                    content.with_stickers(weapon.subject.clone(), &weapon.side, &self.stuck);
                let recipe = content.presented(&weapon.id, Recipe::default());
                let recipe = weapon.filling(recipe, size, renderer.adapter().software);
                self.locker.draw(renderer, &subject, &recipe, Framing::Still)?;
                self.drawn = wanted;
            }
            page.set_picture(&name, Some(self.locker.view().texture()));
        }
        Ok(())
    }
}

impl Weapon {
    /// Square on and from edge to edge, so that a share of the picture is that of the weapon.
    fn filling(&self, recipe: Recipe, size: [u32; 2], is_software: bool) -> Recipe {
        let size = UVec2::from(size).max(UVec2::ONE);
        let size = (size / size.max_element().div_ceil(LONGEST_SIDE)).max(UVec2::ONE);
        let (roll, pitch, against_yaw) = self.side.side_from_model.to_euler(EulerRot::ZXY);
        let metres_per_pixel = self.side.bounds.size().x / size.x as f32;
        recipe.with(|recipe| {
            recipe.size = size.into();
            recipe.side_on = false;
            recipe.roll = roll.to_degrees();
            recipe.pitch = pitch.to_degrees();
            recipe.yaw = -against_yaw.to_degrees();
            recipe.orthographic = true;
            let scale = metres_per_pixel * size.min_element() as f32;
            recipe.scale = Some(scale).filter(|scale| Recipe::SCALE.contains(scale));
            recipe.supersample = Some(if is_software { 1 } else { 2 });
        })
    }

    /// Points on the weapon, as in a [`Spot`]. Those with the most of it around them are first.
    fn roomy_places(&self) -> Vec<[u16; 2]> {
        let mut scene = Scene::default();
        let turn = Mat4::from_quat(self.side.side_from_model);
        scene.objects.add(Object::new(self.subject.model.clone(), turn));
        let middles = GRID.map(|count| (0..count).map(move |cell| (cell * 1000 + 500) / count));
        let [along, down] = middles;
        let before = Vec3::Z * self.side.bounds.size().length();
        let is_covered = |&[x, y]: &[u16; 2]| {
            scene.cast_ray(Ray::new(self.side.point(x, y) + before, -Vec3::Z)).is_some()
        };
        let grid = along.flat_map(|x| down.clone().map(move |y| [x, y]));
        let covered: Vec<_> = grid.filter(is_covered).collect();
        let reach = self.side.bounds.size().x * 0.08;
        let room = |&[x, y]: &[u16; 2]| {
            let is_near = |other: &&[u16; 2]| {
                self.side.point(other[0], other[1]).distance(self.side.point(x, y)) < reach
            };
            std::cmp::Reverse(covered.iter().filter(is_near).count())
        };
        let mut places = covered.clone();
        places.sort_by_cached_key(room);
        places
    }
}
