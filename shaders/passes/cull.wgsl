// Sorts instances into indirect draws: a list for the camera, one for each cascade, and a second
// for the camera.
//
// With occlusion culling, the first list holds only what was visible a frame ago.
// Once that is drawn, everything is tested against its depth, and whatever has come into sight goes
// in the second. So nothing is ever a frame late.
#import common/depth

const CAMERA = 0u;
const REVEALED = 5u;
const TILE_PX = 4;
// Anything larger than this many tiles is taken to be visible: there are few such things, and they
// are slow to test.
const MOST_TILES = 400;
const NO_BATCH = 0xffffffffu;

struct Cullable {
    center: vec3f,
    batch: u32,
    reach: vec3f,
    layers: u32,
    // One bit: a static caster, a dynamic caster, or no caster.
    kind: u32,
}

struct CullList {
    // Facing inward, relative to the camera.
    planes: array<vec4f, 6>,
    // The kinds of instance that this list draws this frame.
    kinds: u32,
}

struct CullUniform {
    lists: array<CullList, REVEALED>,
    layers: u32,
    occluding: u32,
    instance_count: u32,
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
var<storage> draw_of_batch: array<u32>;
var<storage, read_write> draws: array<IndirectDraw>;
var<storage, read_write> visible: array<u32>;
var<storage, read_write> was_visible: array<u32>;
// The farthest depth in each tile.
var tiles: texture_2d<f32>;
var destination: texture_storage_2d<r32float, write>;

fn belongs_in(list: u32, item: Cullable) -> bool {
    var inside = item.batch != NO_BATCH
        && (item.layers & cull.layers) != 0u
        && (item.kind & cull.lists[list].kinds) != 0u;
    for (var side = 0; side < 6 && inside; side++) {
        let plane = cull.lists[list].planes[side];
        inside = dot(plane.xyz, item.center - view.position)
            + dot(abs(plane.xyz), item.reach)
            + plane.w >= 0.0;
    }
    return inside;
}

fn append(list: u32, instance: u32) {
    let draw = list * cull.draw_count + draw_of_batch[cullables[instance].batch];
    visible[draws[draw].first_instance + atomicAdd(&draws[draw].instance_count, 1u)] = instance;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= cull.instance_count {
        return;
    }
    let item = cullables[id.x];
    let postponed = cull.occluding == 1u && was_visible[id.x] == 0u;
    for (var list = CAMERA; list < REVEALED; list++) {
        if belongs_in(list, item) && !(list == CAMERA && postponed) {
            append(list, id.x);
        }
    }
}

@compute @workgroup_size(8, 8)
fn find_farthest(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(destination)) {
        return;
    }
    var farthest = 1.0;
    for (var index = 0; index < TILE_PX * TILE_PX; index++) {
        let pixel = vec2i(id.xy) * TILE_PX + vec2i(index % TILE_PX, index / TILE_PX);
        farthest = min(farthest, textureLoad(depth, min(pixel, vec2i(view.size_px) - 1), 0));
    }
    textureStore(destination, id.xy, vec4f(farthest));
}

fn is_hidden(item: Cullable) -> bool {
    var low = vec3f(1e9);
    var high = vec3f(-1e9);
    for (var corner = 0u; corner < 8u; corner++) {
        let signs = vec3f((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) * 2.0 - 1.0;
        let clip =
            view.clip_from_relative * vec4f(item.center - view.position + item.reach * signs, 1.0);
        // A corner behind the camera comes out with a huge depth, which nothing hides.
        let ndc = clip.xyz / max(clip.w, 1e-9);
        let place = vec3f(saturate(ndc.xy * vec2f(0.5, -0.5) + 0.5) * (view.size_px - 0.01), ndc.z);
        low = min(low, place);
        high = max(high, place);
    }
    let first = vec2i(low.xy) / TILE_PX;
    let span = vec2i(high.xy) / TILE_PX - first + 1;
    // The margin keeps a flat thing that faces the camera from hiding itself through rounding.
    let nearest = high.z * 1.0001;
    var hidden = span.x * span.y <= MOST_TILES;
    for (var y = 0; y < span.y && hidden; y++) {
        for (var x = 0; x < span.x && hidden; x++) {
            hidden = nearest < textureLoad(tiles, first + vec2i(x, y), 0).x;
        }
    }
    return hidden;
}

@compute @workgroup_size(64)
fn find_revealed(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= cull.instance_count {
        return;
    }
    let item = cullables[id.x];
    let is_visible = belongs_in(CAMERA, item) && !is_hidden(item);
    if is_visible && was_visible[id.x] == 0u {
        append(REVEALED, id.x);
    }
    was_visible[id.x] = u32(is_visible);
}
