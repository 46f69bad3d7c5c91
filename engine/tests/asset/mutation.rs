//! Seeded damage to valid files.
//! Whatever comes of it, nothing panics, and what loads can be posed and measured.
//!
//! `FERRITE_MUTATIONS=100000` runs more than the usual number.

use ferrite::asset::Model;
use ferrite::scene::{Pose, SceneFile};
use serde_json::{Value, json};

use crate::dice::Dice;
use crate::support::*;

impl Dice {
    fn damage_bytes(&mut self, bytes: &mut [u8]) {
        for _ in 0..=self.below(3) {
            let place = self.below(bytes.len());
            let any = self.below(256) as u8;
            bytes[place] = self.pick(&[any, any, 0, 1, 0x7f, 0xff]);
        }
    }

    fn damage_json(&mut self, value: &mut Value) {
        let children: Vec<_> = match value {
            Value::Array(items) => items.iter_mut().collect(),
            Value::Object(fields) => fields.values_mut().collect(),
            _ => Vec::new(),
        };
        if !children.is_empty() && self.below(12) > 0 {
            let chosen = self.below(children.len());
            return self.damage_json(children.into_iter().nth(chosen).unwrap());
        }
        let small = self.below(12);
        let odd = json!([
            small,
            small,
            small,
            -1,
            0.5,
            3e38,
            1e300,
            5121,
            5125,
            65536,
            u32::MAX,
            u64::MAX,
            null,
            "",
            "VEC4",
            [],
            {}
        ]);
        *value = self.pick(odd.as_array().unwrap());
    }

    /// Replaces a value, loses or repeats a line, or garbles some bytes.
    fn damage_toml(&mut self, text: &str) -> Vec<u8> {
        const ODD: &str = "0|-1|2|nan|inf|-inf|1e38|1e-40|9223372036854775807|''|'é#'|'..'|\
            'gun.gltf#body'|'gold.material.toml'|[]|{}|[0, 0, 0]|[nan, 1, 1]|\
            [1e38, -1e38, 1e38]|[0, 0]|[inf, 1]|true";
        let mut lines: Vec<String> = text.lines().map(String::from).collect();
        let line = self.below(lines.len());
        let odd = self.pick(&ODD.split('|').collect::<Vec<_>>());
        match (self.below(8), lines[line].split_once(" = ")) {
            (0..5, Some((key, _))) => lines[line] = format!("{key} = {odd}"),
            (0..6, _) => lines[line] = self.pick(&lines),
            _ => lines[line].clear(),
        }
        let mut bytes = lines.join("\n").into_bytes();
        if self.below(6) == 0 {
            self.damage_bytes(&mut bytes);
        }
        bytes
    }
}

/// `attempt` says whether the damaged file loaded.
/// Both outcomes must be common, or the test is not reaching far.
fn mutate(usual: u64, mut attempt: impl FnMut(&mut Dice) -> bool) {
    let count = std::env::var("FERRITE_MUTATIONS").map_or(usual, |count| count.parse().unwrap());
    let survives = |seed: &u64| {
        let outcome =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| attempt(&mut Dice(*seed))));
        outcome.unwrap_or_else(|_| panic!("seed {seed} panicked"))
    };
    let loaded = (0..count).filter(survives).count() as u64;
    assert!((count / 20..count * 19 / 20).contains(&loaded), "{loaded} of {count} loaded");
}

fn exercise(model: Model) {
    let variants: Vec<_> = model.variants().filter_map(|name| model.with_variant(name)).collect();
    for model in variants.into_iter().chain([model]) {
        let mut pose = Pose::rest(&model);
        model
            .animations()
            .for_each(|(name, seconds)| assert!(pose.blend(&model, name, seconds / 2.0, 1.0)));
        let mut posed = object(model);
        posed.pose = Some(pose);
        assert!(!posed.vertices().is_empty());
    }
}

#[test]
fn damaged_gltf() {
    let folder = Folder::new();
    let originals = [Gltf::busy(), Gltf::busy(), Gltf::draco(), Gltf::meshopt()];
    mutate(3000, |dice| {
        let mut gltf = dice.pick(&originals);
        let way = dice.below(8);
        let data = gltf.buffer.len().min(800);
        match way {
            0..5 => {
                let mut parts: Vec<_> = gltf.json.as_object_mut().unwrap().values_mut().collect();
                let part = dice.below(parts.len());
                dice.damage_json(parts[part]);
            }
            5..7 => dice.damage_bytes(&mut gltf.buffer[..data]),
            _ => {}
        }
        let mut bytes = gltf.glb();
        if way == 7 {
            let reach = dice.pick(&[24, 200]);
            dice.damage_bytes(&mut bytes[..reach]);
        }
        Model::open(folder.write("model.glb", bytes)).map(exercise).is_ok()
    });
}

#[test]
fn damaged_ktx2() {
    let samples = crate::ktx::samples();
    mutate(3000, |dice| {
        let (mut bytes, _) = dice.pick(&samples);
        dice.damage_bytes(&mut bytes);
        ferrite::asset::Image::from_bytes("paint.ktx2", &bytes).is_ok()
    });
}

#[test]
fn damaged_asset_files_materials_and_skins() {
    const MATERIAL: &str = "version = 1\nalbedo = '#ffcc00'\nalbedo_map = 'paint.png'\n\
        roughness = 0.2\npulse = [1, 2]\nalpha = 'mask'";
    const SKIN: &str = "version = 1\nname = 'Gold'\nmodel = 'gun.gltf'\n\
        [materials.body]\nparent = 'gold.material.toml'\ncoat = 1";
    const SETTINGS: &str = "former_paths = ['old.gltf']\ntags = ['gun']\n[import]\n\
        scale = 2\nrotation_degrees = [0, 90, 0]\ntexture_size = 64\n[materials.body]\n\
        parent = 'gold.material.toml'\nemission_strength = 2\n[links.'gun.bin']\n\
        path = 'gun.bin'\npinned = true";
    let settings = format!(
        "version = 1\nid = '5f0c6f1e-8d0b-4c53-9a4e-0d6f5a1b2c3d'\npath = 'gun.gltf'\nhash = \
         '0'\n{SETTINGS}"
    );
    let files = [
        ("gun.gltf.asset", settings.as_str()),
        ("gold.material.toml", MATERIAL),
        ("gold.skin.toml", SKIN),
    ];
    let folder = Folder::new();
    folder.write_gun(".", 1.0, RED);
    mutate(600, |dice| {
        let damaged = dice.below(files.len() + 1) % files.len();
        for (index, (path, text)) in files.into_iter().enumerate() {
            folder.write(path, if index == damaged { dice.damage_toml(text) } else { text.into() });
        }
        let (project, _) = ferrite::asset::Project::preview(folder.root(), Vec::new()).unwrap();
        let assets = project.assets();
        let _ = project.check();
        let is_hashed = assets.fingerprint("gold.skin.toml").is_ok();
        assets.try_skin("gold.skin.toml").map(|skin| exercise(Model::clone(&skin.model))).is_ok()
            && is_hashed
    });
}

#[test]
fn damaged_scenes() {
    const SCENE: &str = "version = 1\n[camera]\nposition = [0, 6, 9]\n\
        look_at = [0, 0, 0]\nup = [0, 1, 0]\nfov_degrees = 45\norbit_degrees_per_second = 5\n\
        [sun]\ndirection = [-0.5, -0.8, -0.3]\nshadow_distance = 200\n[[object]]\n\
        model = 'gun.gltf'\nscale = [4, 1, 4]\nrotation_degrees = [0, 30, 0]\n\
        material.roughness = 0.8\nmotion.circle = 2\nmotion.period = 3\nscatter.count = 5\n\
        scatter.area = [9, 9]\nscatter.scale = [1, 2]\n[[object]]\nmodel = 'builtin:sphere'\n\
        scatter.variants = 2\n[[light]]\nposition = [-2, 2, 1]\nrange = 8\n[[decal]]\n\
        size = [3, 1, 3]\nalbedo_map = 'paint.png'\nlifetime = 2\n[[emitter]]\nrate = 20\n\
        lifetime = 1\ndrag = 1";
    let folder = Folder::new();
    folder.write_gun(".", 1.0, RED);
    SceneFile::open(folder.write("scene.toml", SCENE)).unwrap();
    mutate(1000, |dice| {
        let opened = SceneFile::open(folder.write("scene.toml", dice.damage_toml(SCENE)));
        opened.map(|mut file| [3.0, 0.5].map(|seconds| file.set_time(seconds))).is_ok()
    });
}
