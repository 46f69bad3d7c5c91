//! What the robot wears, checked with no GPU.

use std::path::PathBuf;

use circuitmind_sim::{Facing, Item, State, Uid};
use ferrite::Color;
use ferrite::locker::{Locker, Recipe, Subject};
use ferrite::render::Renderer;

use super::*;
use crate::packs::packs;
use crate::world::actor::{Clip, Place};

struct Fitting {
    content: Content,
    scene: Scene,
    robot: Robot,
    inventory: Inventory,
}

impl Fitting {
    fn new(mods: &[PathBuf]) -> Self {
        let content = Content::load(packs(mods).unwrap().into()).unwrap();
        let mut scene = Scene::default();
        let robot = Robot::new(&content, &mut scene);
        let inventory = State::new(&content.rules, 1).inventory;
        Self { content, scene, robot, inventory }
    }

    /// Equips `base`, and gives what is then drawn for it, part way through a clip.
    fn wear(&mut self, base: &str, clip: &'static str) -> Vec<Object> {
        let item = Item::plain(&self.content.rules, Uid(900), base, 1).unwrap();
        let slot = item.slot.unwrap();
        let mut saved = serde_json::to_value(&self.inventory).unwrap();
        saved["worn"][serde_json::to_value(slot).unwrap().as_str().unwrap()] =
            serde_json::to_value(item).unwrap();
        self.inventory = serde_json::from_value(saved).unwrap();

        let place = Place::new(Vec3::X * 5.0, Facing::Left);
        let now = self.scene.time() + 1.0;
        self.scene.set_time(now);
        self.robot.actor.perform(&mut self.scene, Clip::At(clip, 0.3), place, now).flash =
            Color::WHITE;
        self.robot.arm(&self.content, &mut self.scene, &self.inventory);
        let attachments = self.robot.worn[&slot].attachments.iter();
        attachments.map(|it| self.scene.objects[it.object].clone()).collect()
    }

    fn node(&self, name: &str) -> Mat4 {
        self.scene.objects[self.robot.actor.object].node_transform(name).unwrap()
    }
}

#[test]
fn armour_follows_its_joint_and_comes_off_again() {
    let mut fitting = Fitting::new(&[]);
    assert!(fitting.wear("stock-head", "idle").is_empty());
    let bare = fitting.scene.objects.iter().count();
    for clip in ["run", "death"] {
        let [helm] = &fitting.wear("blast-helm", clip)[..] else { panic!("a helm is one piece") };
        assert_eq!((helm.transform, helm.flash), (fitting.node("head"), Color::WHITE));
    }
    fitting.wear("sensor-dome", "idle");
    assert_eq!(fitting.scene.objects.iter().count(), bare + 1);
    fitting.robot.leave(&mut fitting.scene);
    assert_eq!(fitting.scene.objects.iter().count(), 0);
}

#[test]
fn every_chassis_that_drops_has_armour_of_its_own_that_fits_the_robot() {
    let mut fitting = Fitting::new(&[]);
    let chassis: toml::Table =
        fitting.content.assets.text("data/chassis.toml").unwrap().parse().unwrap();
    let ids = chassis["chassis"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap());
    let mut sizes: Vec<Vec3> = Vec::new();
    for id in ids.filter(|id| !id.starts_with("stock-")) {
        let pieces = fitting.wear(id, "idle");
        assert!(pieces.iter().all(|piece| piece.transform != Mat4::ZERO), "{id}");
        let bounds: ferrite::scene::Bounds = pieces.iter().flat_map(Object::vertices).collect();
        assert!(bounds.center().distance(Vec3::new(5.0, 0.8, 0.0)) < 1.0, "{id}");
        assert!(sizes.iter().all(|size| size.distance(bounds.size()) > 0.02), "{id}");
        sizes.push(bounds.size());
    }
    assert!(sizes.len() >= 12);
}

#[test]
fn a_mods_robot_wears_only_what_it_has_nodes_for() {
    let folder = tempfile::tempdir().unwrap();
    let characters = folder.path().join("models/characters");
    std::fs::create_dir_all(&characters).unwrap();
    let mut robot = include_bytes!("../../../../assets/models/characters/player.glb").to_vec();
    let name = robot.windows(13).position(|text| text == br#""name":"head""#).unwrap();
    robot[name + 8] = b'b';
    std::fs::write(characters.join("player.glb"), robot).unwrap();

    let mut fitting = Fitting::new(&[folder.path().to_owned()]);
    assert_eq!(fitting.wear("blast-helm", "run")[0].transform, Mat4::ZERO);
    assert_eq!(fitting.wear("siege-shell", "run")[0].transform, fitting.node("torso"));
}

#[test]
fn a_skins_ornament_is_held_with_its_weapon() {
    let mut fitting = Fitting::new(&[]);
    assert_eq!(fitting.wear("slug-pistol", "run").len(), 1);
    let skin = "skins/pulse-pistol/glacier.skin.toml";
    fitting.content.wear([("pulse-pistol".into(), skin.into())].into());
    let [gun, ornament] = &fitting.wear("pulse-pistol", "run")[..] else { panic!("no ornament") };
    assert_eq!(ornament.transform, gun.transform);
    let top = |held: &Object| Object::new(held.model.clone(), Mat4::IDENTITY).bounds().max.y;
    assert!(top(ornament) > top(gun) + 0.02);
}

#[test]
fn the_locker_shows_a_skins_ornament_and_then_lets_it_go() {
    let content = Fitting::new(&[]).content;
    let skin = "skins/pulse-pistol/glacier.skin.toml".into();
    let adorned = content.subject(&"pulse-pistol".into(), Some(&skin));
    let plain = Subject::new(adorned.model.clone(), adorned.materials.clone());
    let recipe = Recipe::default().with(|recipe| {
        recipe.size = [48, 48];
        recipe.scale = Some(1.5);
    });
    let renderer = &mut Renderer::new().unwrap();
    let mut locker = Locker::default();
    let [before, with, after] = [&plain, &adorned, &plain].map(|subject| {
        let picture = locker.capture(renderer, subject, &recipe).unwrap();
        (0..48 * 48).map(|at| u32::from(picture.pixel(at % 48, at / 48)[3])).sum::<u32>()
    });
    assert!(with > before + before / 20 && after == before, "{before}, {with}, {after}");
}
