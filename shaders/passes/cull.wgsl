// Sorts instances into lists of indirect draws, each at the level of detail that its list needs.
//
// A batch's levels share its room in a list. So each instance first chooses its draws and counts
// itself, then each batch divides its room, and then each instance enters.
//
// With occlusion culling, the camera's first list holds only what was visible a frame ago.
// Once that is drawn, everything is tested against its depth, and whatever has come into sight goes
// in the second. So nothing is ever a frame late.
#import common/depth_pyramid

const CAMERA = 0u;
const OCCLUDERS = 1u;
const REVEALED = 2u;
const FIRST_SHADOW = 3u;
const LISTS = 11u;
const NO_BATCH = 0xffffffffu;
const UNLISTED = 0u;
// Drawing a mesh twice pays if its box covers this many pixels for each of its triangles.
const OCCLUDER_PIXELS = 30.0;

// Whether this is for the camera's second list, or for all the others.
override REVEALING: bool = false;

struct Cullable {
    center: vec3f,
    batch: u32,
    reach: vec3f,
    layers: u32,
    // One bit: a static caster, a dynamic caster, or no caster.
    kind: u32,
    // The most metres in one of its mesh's units.
    scale: f32,
    is_blended: u32,
}

struct BatchRecord {
    first_draw: u32,
    draw_count: u32,
    first_instance: u32,
    is_solid: u32,
}

struct LevelRecord {
    first_index: u32,
    index_count: u32,
    // In the mesh's units.
    error: f32,
}

// How many metres a level may stray.
struct Tolerance {
    eye: vec3f,
    at_eye: f32,
    per_metre: f32,
}

struct CullList {
    // Facing inward, relative to the camera.
    planes: array<vec4f, 6>,
    tolerance: Tolerance,
    // The kinds of instance that this list draws this frame.
    kinds: u32,
    takes_blended: u32,
}

struct CullUniform {
    lists: array<CullList, LISTS>,
    list_count: u32,
    layers: u32,
    occluding: u32,
    depth_first: u32,
    instance_count: u32,
    // The room in each list.
    listed_count: u32,
    batch_count: u32,
    draw_count: u32,
}

struct IndirectDraw {
    index_count: u32,
    instance_count: atomic<u32>,
    first_index: u32,
    base_vertex: i32,
    first_instance: u32,
}

var<uniform> cull: CullUniform;
var<storage> cullables: array<Cullable>;
var<storage> batches: array<BatchRecord>;
// By draw.
var<storage> levels: array<LevelRecord>;
var<storage, read_write> draws: array<IndirectDraw>;
// For each instance, four bits for each list: one more than its level, or UNLISTED.
var<storage, read_write> choices: array<vec2u>;
var<storage, read_write> visible: array<u32>;
var<storage, read_write> was_visible: array<u32>;

fn belongs_in(list: u32, item: Cullable) -> bool {
    var inside = item.batch != NO_BATCH
        && (item.layers & cull.layers) != 0u
        && (item.kind & cull.lists[list].kinds) != 0u
        && item.is_blended <= cull.lists[list].takes_blended;
    for (var side = 0; side < 6 && inside; side++) {
        let plane = cull.lists[list].planes[side];
        inside = dot(plane.xyz, item.center - view.position)
            + dot(abs(plane.xyz), item.reach)
            + plane.w >= 0.0;
    }
    return inside;
}

// As `Tolerance::draw_of` does on the CPU.
fn choice_for(list: u32, item: Cullable) -> u32 {
    if !belongs_in(list, item) {
        return UNLISTED;
    }
    let tolerance = cull.lists[list].tolerance;
    let gap = max(abs(item.center - tolerance.eye) - item.reach, vec3f(0.0));
    let allowed = (tolerance.at_eye + tolerance.per_metre * length(gap)) / item.scale;
    let batch = batches[item.batch];
    var choice = 1u;
    while choice < batch.draw_count && levels[batch.first_draw + choice].error < allowed {
        choice++;
    }
    return select(UNLISTED, choice, levels[draw_of(item, choice)].index_count > 0u);
}

fn draw_of(item: Cullable, choice: u32) -> u32 {
    return batches[item.batch].first_draw + choice - 1u;
}

// Gives the choice in its place among the instance's others.
fn counted(list: u32, item: Cullable, choice: u32) -> vec2u {
    if choice != UNLISTED {
        atomicAdd(&draws[list * cull.draw_count + draw_of(item, choice)].instance_count, 1u);
    }
    return vec2u(vec2u(list / 8u) == vec2u(0u, 1u)) * (choice << (list % 8u * 4u));
}

fn is_occluder(item: Cullable, choice: u32) -> bool {
    if choice == UNLISTED || cull.depth_first == 0u || batches[item.batch].is_solid == 0u {
        return false;
    }
    let pixel = 2.0 * extent_at(distance(item.center, view.position)).y / view.size_px.y;
    // A box shows a quarter of its surface, on average.
    let shown = 2.0 * dot(item.reach, item.reach.yzx);
    let triangles = f32(levels[draw_of(item, choice)].index_count) / 3.0;
    return shown > OCCLUDER_PIXELS * triangles * pixel * pixel;
}

@compute @workgroup_size(64)
fn choose(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= cull.instance_count {
        return;
    }
    let item = cullables[id.x];
    var chosen = vec2u(0u);
    if cull.occluding == 0u || was_visible[id.x] == 1u {
        let choice = choice_for(CAMERA, item);
        chosen = counted(CAMERA, item, choice)
            | counted(OCCLUDERS, item, select(UNLISTED, choice, is_occluder(item, choice)));
    }
    for (var list = FIRST_SHADOW; list < cull.list_count; list++) {
        chosen |= counted(list, item, choice_for(list, item));
    }
    choices[id.x] = chosen;
}

@compute @workgroup_size(64)
fn choose_revealed(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= cull.instance_count {
        return;
    }
    let item = cullables[id.x];
    let choice = choice_for(CAMERA, item);
    let is_visible = choice != UNLISTED && !is_hidden(item.center - view.position, item.reach);
    let is_new = is_visible && was_visible[id.x] == 0u;
    choices[id.x] = counted(REVEALED, item, select(UNLISTED, choice, is_new));
    was_visible[id.x] = u32(is_visible);
}

// Leaves each draw empty again, for `enter` to fill.
@compute @workgroup_size(64)
fn share_room(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= cull.batch_count {
        return;
    }
    let batch = batches[id.x];
    for (var list = 0u; list < cull.list_count; list++) {
        if (list == REVEALED) != REVEALING {
            continue;
        }
        var first = list * cull.listed_count + batch.first_instance;
        for (var at = batch.first_draw; at < batch.first_draw + batch.draw_count; at++) {
            let draw = &draws[list * cull.draw_count + at];
            let count = atomicExchange(&draw.instance_count, 0u);
            if count > 0u {
                draw.first_instance = first;
                draw.first_index = levels[at].first_index;
                draw.index_count = levels[at].index_count;
                first += count;
            }
        }
    }
}

@compute @workgroup_size(64)
fn enter(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= cull.instance_count || all(choices[id.x] == vec2u(0u)) {
        return;
    }
    let item = cullables[id.x];
    let chosen = choices[id.x];
    for (var list = 0u; list < cull.list_count; list++) {
        let choice = (select(chosen.x, chosen.y, list >= 8u) >> (list % 8u * 4u)) & 15u;
        if choice != UNLISTED {
            let draw = &draws[list * cull.draw_count + draw_of(item, choice)];
            visible[draw.first_instance + atomicAdd(&draw.instance_count, 1u)] = id.x;
        }
    }
}
