// Sorts instances into indirect draws: one list for the camera, and one for each cascade.

const LISTS = 5u;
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
    lists: array<CullList, LISTS>,
    camera: vec3f,
    layers: u32,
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

fn is_inside(list: u32, center: vec3f, reach: vec3f) -> bool {
    var inside = true;
    for (var side = 0; side < 6; side++) {
        let plane = cull.lists[list].planes[side];
        inside &= dot(plane.xyz, center) + dot(abs(plane.xyz), reach) + plane.w >= 0.0;
    }
    return inside;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= cull.instance_count {
        return;
    }
    let item = cullables[id.x];
    if item.batch == NO_BATCH || (item.layers & cull.layers) == 0u {
        return;
    }
    for (var list = 0u; list < LISTS; list++) {
        if (item.kind & cull.lists[list].kinds) != 0u && is_inside(list, item.center - cull.camera, item.reach) {
            let draw = list * cull.draw_count + draw_of_batch[item.batch];
            visible[draws[draw].first_instance + atomicAdd(&draws[draw].instance_count, 1u)] = id.x;
        }
    }
}
