use circuitmind_sim::{Rect, vec2};

use super::terrain::Floor;
use super::*;
use crate::packs::packs;
use crate::rule_files::rules;

const SECTORS: [&str; 5] = ["board", "furnace", "cold-storage", "pump-house", "dynamo"];

fn sector(id: &str) -> (Look, Kit) {
    let assets = packs(&[]).unwrap();
    let (_, look) = read_look(&assets, id).unwrap();
    let kit = Kit::load(&assets, &[&look.kit, FIXTURES]).unwrap();
    (look, kit)
}

fn rect(left: f32, right: f32, bottom: f32, top: f32) -> Rect {
    Rect { min: vec2(left, bottom), max: vec2(right, top) }
}

fn room(width: f32, height: f32, solids: &[Rect]) -> Room {
    let mut room = Room::default();
    room.size = vec2(width, height);
    room.solids = solids.to_vec();
    room
}

fn places(plan: &Plan, piece: &str) -> Vec<Vec3> {
    let named = plan.placements.iter().filter(|placement| placement.piece.starts_with(piece));
    named.map(|placement| placement.transform.w_axis.truncate()).collect()
}

/// The transforms of what the scene draws of one piece.
fn drawn(scene: &Scene, kit: &Kit, piece: &str) -> Vec<Mat4> {
    let model = kit.piece(piece).unwrap();
    let objects = scene.objects.iter().map(|(_, object)| object);
    let shown = objects.filter(|it| it.layers != 0 && std::sync::Arc::ptr_eq(&it.model, &model));
    shown.map(|object| object.transform).collect()
}

#[test]
fn floors_follow_the_steps_and_go_on_past_the_walls() {
    let solids = [rect(0.0, 8.0, 0.0, 2.0), rect(12.0, 20.0, 0.0, 4.0)];
    let floors = [(-12..-4, 2), (0..8, 2), (12..20, 4), (24..32, 4)]
        .map(|(span, height)| Floor { span, height });
    assert_eq!(Terrain::new(vec2(20.0, 10.0), &solids).floors(), floors);
}

#[test]
fn a_floor_under_a_low_ceiling_has_no_parapet() {
    let solids = [rect(0.0, 20.0, 0.0, 2.0), rect(4.0, 8.0, 6.0, 7.0), rect(12.0, 16.0, 7.0, 8.0)];
    let floors = Terrain::new(vec2(20.0, 10.0), &solids).open_floors();
    let lowest = floors.into_iter().filter(|floor| floor.height == 2).map(|floor| floor.span);
    assert_eq!(lowest.collect::<Vec<_>>(), [-12..-4, 0..4, 8..20, 24..32]);
}

#[test]
fn every_solid_cell_of_every_room_has_one_panel() {
    let (_, kit) = sector("board");
    for room in rules(&packs(&[]).unwrap()).unwrap().rooms() {
        let terrain = Terrain::new(room.size, &room.solids);
        let mut plan = Plan::new(&room.id, &kit);
        cladding::clad(&mut plan, &terrain);
        let cores = plan.placements.iter().filter(|placement| placement.piece == "core");
        let clad: f32 = cores.map(|core| core.transform.determinant()).sum();
        let column = |x| terrain.rows.clone().filter(|&y| terrain.is_solid(x, y)).count();
        let solid: usize = terrain.columns.clone().map(column).sum();
        assert_eq!(clad as usize, solid, "{}", room.id);
    }
}

#[test]
fn each_sector_has_the_optional_pieces_and_dresses_a_tall_room_to_its_top() {
    let room = room(24.0, 36.0, &[rect(0.0, 24.0, 0.0, 2.0)]);
    for id in SECTORS {
        let (look, kit) = sector(id);
        let extras = look.rows().flat_map(|row| &row.extras).map(String::as_str);
        for piece in extras.chain(["eave", "lifter", "crack", "mist", "gallery", "panel-4dx2"]) {
            assert!(kit.has(piece), "{id} lacks {piece}");
        }
        let mut plan = Plan::new(id, &kit);
        scenery::dress(&mut plan, &room, &[], &look, false);
        // A bay reaches 14 m above its origin, and the camera sees 9 m above the highest floor.
        assert!(places(&plan, "bay-").iter().any(|bay| bay.z == -9.0 && bay.y > 31.0), "{id}");
        assert!(places(&plan, "gallery").iter().any(|shelf| shelf.y > 25.0), "{id}");
    }
}

#[test]
fn the_first_three_kits_keep_the_props_that_released_stage_files_may_name() {
    let shared = "capacitor choke heat-sink jumpers vent fan fan-rotor landmark landmark-rotor \
                  bay-cables bay-pipes bay-louvres";
    for (id, own) in [
        ("board", "coil memory resistor"),
        ("furnace", "chimney boiler heat-pipes"),
        ("cold-storage", "rack platters ice"),
    ] {
        let (_, kit) = sector(id);
        for piece in shared.split(' ').chain(own.split(' ')) {
            assert!(kit.has(piece), "{id} lacks {piece}");
        }
    }
}

#[test]
fn a_low_platform_has_legs_and_a_high_one_hovers() {
    let (_, kit) = sector("board");
    let mut room = room(24.0, 36.0, &[rect(0.0, 24.0, 0.0, 2.0)]);
    room.platforms = vec![rect(2.0, 8.0, 4.6, 5.0), rect(12.0, 18.0, 29.6, 30.0)];
    let mut plan = Plan::new("", &kit);
    platforms::place_fixed(&mut plan, &room, &Terrain::new(room.size, &room.solids));
    let across = |piece| places(&plan, piece).iter().map(|it| [it.x, it.y]).collect::<Vec<_>>();
    assert_eq!(across("post-foot"), [[2.5, 2.0], [7.5, 2.0]]);
    assert_eq!(across("lifter"), [[13.5, 29.75], [16.5, 29.75]]);
}

#[test]
fn a_veil_is_solid_wall_with_one_crack_until_it_opens() {
    let (_, kit) = sector("furnace");
    let solids =
        [rect(0.0, 20.0, 0.0, 2.0), rect(10.0, 20.0, 5.0, 8.0), rect(15.0, 20.0, 2.0, 5.0)];
    let mut room = room(20.0, 10.0, &solids);
    room.veils = vec![rect(10.0, 15.0, 2.0, 5.0)];
    let shut = Terrain::new(room.size, room.solids.iter().chain(&room.veils));
    let mut plan = Plan::new("", &kit);
    let mut veil = Veil::clad(&mut plan, &kit, &room, &shut).unwrap();
    let mut scene = Scene::default();
    let mut after = |is_open| {
        veil.update(&mut scene, is_open);
        let area: f32 = drawn(&scene, &kit, "core").iter().map(Mat4::determinant).sum();
        (area, drawn(&scene, &kit, "crack").len())
    };
    let (area, cracks) = after(false);
    assert_eq!(cracks, 1);
    assert_eq!(after(false), (area, 1));
    assert_eq!(after(true), (area - 15.0, 0));
    assert_eq!(after(false), (area - 15.0, 0));
}

#[test]
fn a_shifting_platform_rises_and_sinks_with_the_layout() {
    let (_, kit) = sector("dynamo");
    let mut room = room(20.0, 10.0, &[]);
    room.shifting = vec![rect(6.0, 9.0, 4.6, 5.0)];
    let mut scene = Scene::default();
    let mut shifting = Shifting::new(&kit, &room, 0.0).unwrap();
    let mut heights = |room: &Room, time| {
        scene.set_time(time);
        shifting.update(&mut scene, room);
        drawn(&scene, &kit, "platform").iter().map(|it| it.w_axis.y).collect::<Vec<_>>()
    };
    assert!(heights(&room, 0.0).is_empty());
    // It joins one that is always there.
    room.platforms = vec![rect(2.0, 9.0, 4.6, 5.0)];
    assert!((3.4..4.9).contains(&heights(&room, 0.1)[0]));
    assert_eq!(heights(&room, 0.4), [5.0; 3]);

    let mut plan = Plan::new("", &kit);
    platforms::place_fixed(&mut plan, &room, &Terrain::new(room.size, &[]));
    assert_eq!(plan.placements.iter().filter(|it| it.piece == "platform").count(), 4);

    room.platforms.clear();
    assert!((3.4..4.9).contains(&heights(&room, 0.5)[0]));
    assert!(heights(&room, 0.8).is_empty());
}
