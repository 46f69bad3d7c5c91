//! Reads the written files back, and holds them to what `docs/art.md` promises.

use serde_json::Value;

use crate::{characters, town, weapons};

struct Glb {
    document: Value,
    binary: Vec<u8>,
}

impl Glb {
    fn of(make: fn() -> crate::Model) -> Self {
        Self::read(&make().to_glb())
    }

    fn read(bytes: &[u8]) -> Self {
        let end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
        Self {
            document: serde_json::from_slice(&bytes[20..end]).unwrap(),
            binary: bytes[end + 8..].to_vec(),
        }
    }

    fn named(&self, array: &str, name: &str) -> Option<&Value> {
        self.document[array].as_array()?.iter().find(|value| value["name"] == name)
    }

    fn accessor(&self, index: &Value) -> &Value {
        &self.document["accessors"][number(index)]
    }

    fn floats(&self, accessor: &Value) -> Vec<f32> {
        let view = &self.document["bufferViews"][number(&self.accessor(accessor)["bufferView"])];
        let bytes = &self.binary[number(&view["byteOffset"])..][..number(&view["byteLength"])];
        bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
    }

    fn primitives(&self) -> &[Value] {
        self.document["meshes"][0]["primitives"].as_array().unwrap()
    }

    fn triangles(&self) -> usize {
        self.triangles_of(0)
    }

    fn triangles_of(&self, mesh: usize) -> usize {
        let primitives = self.document["meshes"][mesh]["primitives"].as_array().unwrap();
        primitives
            .iter()
            .map(|primitive| number(&self.accessor(&primitive["indices"])["count"]) / 3)
            .sum()
    }
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

#[test]
fn characters_keep_to_their_budgets() {
    let over = characters::ALL.iter().filter_map(|&(id, make)| {
        let budget = match id {
            "mite" => 1200,
            "player" => 6500,
            "foreman" | "crucible" | "dredger" | "icebreaker" | "lineman" => 8000,
            "overseer" | "smelter" | "archivist" | "impeller" | "regulator" => 16_000,
            _ => 5200,
        };
        let glb = Glb::of(make);
        assert!(glb.primitives().len() <= 5 && glb.named("materials", "eye").is_some(), "{id}");
        (glb.triangles() > budget).then(|| (id, glb.triangles()))
    });
    assert_eq!(over.collect::<Vec<_>>(), []);
}

#[test]
fn whatever_walks_stands_on_the_floor() {
    for &(id, make) in characters::ALL.iter().filter(|(_, make)| !make().legs().is_empty()) {
        let glb = Glb::of(make);
        let lowest = |primitive: &Value| {
            glb.accessor(&primitive["attributes"]["POSITION"])["min"][1].as_f64().unwrap()
        };
        let sole = glb.primitives().iter().map(lowest).fold(f64::MAX, f64::min);
        assert!(sole.abs() < 0.02, "{id} stands at {sole}");
    }
}

#[test]
fn every_character_has_every_clip_at_its_length() {
    let clips = [
        ("idle", 2.4),
        ("run", 0.5),
        ("jump", 0.35),
        ("fall", 0.6),
        ("dash", 0.25),
        ("windup", 0.5),
        ("attack", 0.45),
        ("hurt", 0.3),
        ("death", 0.9),
    ];
    for &(id, make) in characters::ALL {
        let glb = Glb::of(make);
        for (name, seconds) in clips {
            let samplers = glb.named("animations", name).unwrap()["samplers"].as_array().unwrap();
            assert_eq!(glb.floats(&samplers[0]["input"]).last(), Some(&seconds), "{id} {name}");
            let mut values = samplers.iter().flat_map(|sampler| glb.floats(&sampler["output"]));
            assert!(values.all(f32::is_finite), "{id} {name}");
        }
    }
}

#[test]
fn the_players_own_clips_have_their_lengths() {
    let glb = Glb::of(characters::ALL[0].1);
    let clips =
        [("charge", 0.4), ("hammer-1", 0.6), ("hammer-2", 0.6), ("plunge", 0.2), ("parry", 0.45)];
    for (name, seconds) in clips {
        let times = &glb.named("animations", name).unwrap()["samplers"][0]["input"];
        assert_eq!(glb.floats(times).last(), Some(&seconds), "{name}");
    }
}

#[test]
fn the_players_loops_end_as_they_begin_and_shooting_moves_only_the_gun_arm() {
    let glb = Glb::of(characters::ALL[0].1);
    for name in ["idle", "run", "fall", "charge"] {
        for sampler in glb.named("animations", name).unwrap()["samplers"].as_array().unwrap() {
            let values = glb.floats(&sampler["output"]);
            let last = &values[values.len() - values.len() / glb.floats(&sampler["input"]).len()..];
            assert!(
                values.iter().zip(last).all(|(first, last)| (first - last).abs() < 1e-3),
                "{name}"
            );
        }
    }
    let channels = |name| glb.named("animations", name).unwrap()["channels"].as_array().unwrap();
    for channel in ["shoot", "charge"].into_iter().flat_map(channels) {
        let joint =
            glb.document["nodes"][number(&channel["target"]["node"])]["name"].as_str().unwrap();
        assert!(["arm-far", "forearm-far", "gun-hand"].contains(&joint), "{joint}");
    }
}

#[test]
fn weapons_have_their_markers_and_every_material_that_a_skin_replaces() {
    for &(id, make) in weapons::ALL {
        let glb = Glb::of(make);
        assert!(glb.triangles() <= 5000, "{id} has {} triangles", glb.triangles());
        assert!(glb.named("nodes", "grip").is_some(), "{id}");
        assert!(
            glb.named("nodes", "muzzle").unwrap()["translation"][0].as_f64() > Some(0.3),
            "{id}"
        );
        for material in ["shell", "accent", "frame", "grip", "metal", "glow"] {
            assert!(glb.named("materials", material).is_some(), "{id} lacks {material}");
        }
    }
}

#[test]
fn the_same_source_makes_the_same_bytes() {
    for (path, make) in crate::catalogue()
        .into_iter()
        .filter(|(path, _)| ["board", "scout", "town"].iter().any(|part| path.contains(part)))
    {
        assert!(make() == make(), "{path}");
    }
}

#[test]
fn the_town_is_a_heavy_load_in_small_files() {
    let files = town::products().into_iter().map(|(path, make)| (path, make()));
    let files: Vec<_> = files.collect();
    assert!(files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() < 3_900_000);

    let (_, district) = files.iter().find(|(path, _)| path.ends_with("district.glb")).unwrap();
    let glb = Glb::read(district);
    let nodes = glb.document["nodes"].as_array().unwrap();
    let triangles = |child: &Value| glb.triangles_of(number(&nodes[number(child)]["mesh"]));
    let buildings = nodes.iter().filter(|node| node["name"] == "building");
    let buildings: Vec<usize> = buildings
        .map(|node| node["children"].as_array().unwrap().iter().map(triangles).sum())
        .collect();
    assert!(buildings.iter().all(|count| (20_000..=80_000).contains(count)), "{buildings:?}");
    assert!(buildings.iter().sum::<usize>() * 9 > 20_000_000);
}

#[test]
fn both_scenes_show_the_same_town() {
    let contents = |name: &str| {
        let file = format!("{}/../../assets/scenes/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(file).unwrap();
        text.split_once("[sky]").unwrap().1.to_owned()
    };
    assert_eq!(contents("town"), contents("town-above"));
}
