// Finds the triangle that a ray meets. `engine/render/rays/tree.rs` describes the heap.
#import common/math

const LEAF = 0x80000000u;
const COUNT_SHIFT = 28u;
const OFFSET_MASK = 0x0fffffffu;
const EMPTY_LEAF = LEAF;
const STACK_SIZE = 48u;
const NOTHING = 0xffffffffu;
const FAR = 1e30;

// The bits of `RayInstance::flags`.
const TAKES_DECALS = 1u;
const CASTS_SHADOWS = 2u;
const SOLID = 4u;
const DOUBLE_SIDED = 8u;
// All but ink outlines, which only the camera sees.
const MEETS_LIGHT = 16u;

struct RaysUniform {
    // The corner of the grid that decals are sorted into, and its cells to the metre.
    decal_corner: vec3f,
    // Where the scene's tree starts in the heap.
    root: u32,
    decal_scale: vec3f,
    lamp_count: u32,
    // The instances that give light come first.
    emitter_count: u32,
}

struct Ray {
    origin: vec3f,
    direction: vec3f,
}

struct Hit {
    distance: f32,
    // NOTHING for a miss.
    instance: u32,
    // Where the triangle is in the heap.
    triangle: u32,
    // Of its second and third corners.
    weights: vec2f,
}

var<uniform> rays: RaysUniform;
var<storage> ray_heap: array<vec4u>;

fn point_in_heap(at: u32) -> vec3f {
    return bitcast<vec3f>(ray_heap[at].xyz);
}

// Infinity would give NaN for a ray that lies in a face.
fn reciprocal(direction: vec3f) -> vec3f {
    return 1.0 / select(direction, vec3f(1e-20), abs(direction) < vec3f(1e-20));
}

// How far along the ray enters a box within `span`, or FAR.
fn box_entry(low: vec3u, high: vec3u, origin: vec3f, inverse: vec3f, span: vec2f) -> f32 {
    let to_low = (bitcast<vec3f>(low) - origin) * inverse;
    let to_high = (bitcast<vec3f>(high) - origin) * inverse;
    let enters = max(greatest(min(to_low, to_high)), span.x);
    let leaves = min(least(max(to_low, to_high)) * 1.000001, span.y);
    return select(FAR, enters, enters <= leaves);
}

// The two weights and the distance, which is FAR for a miss (Möller and Trumbore, "Fast, Minimum
// Storage Ray/Triangle Intersection", 1997). The slack closes the cracks between neighbours.
fn triangle_entry(ray: Ray, at: u32) -> vec3f {
    const SLACK = 1e-5;
    let corner = point_in_heap(at);
    let first = point_in_heap(at + 1u) - corner;
    let second = point_in_heap(at + 2u) - corner;
    let offset = ray.origin - corner;
    let across = cross(ray.direction, second);
    let along = cross(offset, first);
    let volume = dot(first, across);
    let found = vec3f(dot(offset, across), dot(ray.direction, along), dot(second, along)) / volume;
    let is_between = min(found.x, found.y) >= -SLACK && found.x + found.y <= 1.0 + SLACK;
    let inside = volume != 0.0 && is_between;
    return vec3f(found.xy, select(FAR, found.z, inside));
}

fn rows_in_heap(at: u32) -> mat3x4f {
    return mat3x4f(
        bitcast<vec4f>(ray_heap[at]),
        bitcast<vec4f>(ray_heap[at + 1u]),
        bitcast<vec4f>(ray_heap[at + 2u]),
    );
}

// The nearest hit within `span`, among instances that have all of `flags`.
// With `any_solid`, the first solid one that is found will do.
//
// Branches are crossed in a loop of their own, so that threads which run in step do the same kind
// of work (Aila and Laine, "Understanding the Efficiency of Ray Traversal on GPUs", 2009).
fn trace(world_ray: Ray, span: vec2f, flags: u32, any_solid: bool) -> Hit {
    var hit = Hit(span.y, NOTHING, 0u, vec2f(0.0));
    var stack: array<u32, STACK_SIZE>;
    var pending = 0u;
    // Those below this are links of the scene's tree.
    var floor = 0u;
    var ray = world_ray;
    var tree = rays.root;
    // The instance whose mesh the ray is in, and its flags.
    var within = vec2u(NOTHING, 0u);
    var next = ray_heap[tree].w;
    loop {
        let inverse = reciprocal(ray.direction);
        let reach = vec2f(span.x, hit.distance);
        while next < LEAF {
            let at = tree + next;
            let left = ray_heap[at];
            let right = ray_heap[at + 2u];
            let entries = vec2f(
                box_entry(left.xyz, ray_heap[at + 1u].xyz, ray.origin, inverse, reach),
                box_entry(right.xyz, ray_heap[at + 3u].xyz, ray.origin, inverse, reach),
            );
            let is_left_nearer = entries.x <= entries.y;
            let near_far = select(vec2u(right.w, left.w), vec2u(left.w, right.w), is_left_nearer);
            let is_missed = min(entries.x, entries.y) == FAR;
            let goes_back = is_missed && pending > floor;
            let earlier = select(EMPTY_LEAF, stack[max(pending, 1u) - 1u], goes_back);
            next = select(near_far.x, earlier, is_missed);
            stack[pending] = near_far.y;
            let is_kept = max(entries.x, entries.y) < FAR && pending < STACK_SIZE - 1u;
            pending = pending + u32(is_kept) - u32(goes_back);
        }

        let at = tree + (next & OFFSET_MASK);
        let count = (next & ~LEAF) >> COUNT_SHIFT;
        if within.x == NOTHING && count > 0u && (ray_heap[at].y & flags) == flags {
            let entry = ray_heap[at];
            let mesh_from_world = rows_in_heap(at + 1u);
            ray.origin = vec4f(world_ray.origin, 1.0) * mesh_from_world;
            ray.direction = vec4f(world_ray.direction, 0.0) * mesh_from_world;
            within = entry.xy;
            tree = entry.z;
            next = entry.w;
            floor = pending;
            continue;
        }
        for (var index = 0u; index < count && within.x != NOTHING; index++) {
            let found = triangle_entry(ray, at + 3u * index);
            if found.z > span.x && found.z < hit.distance {
                hit = Hit(found.z, within.x, at + 3u * index, found.xy);
            }
        }
        if pending == 0u || (any_solid && hit.instance == within.x && (within.y & SOLID) != 0u) {
            break;
        }
        if pending == floor {
            ray = world_ray;
            within = vec2u(NOTHING, 0u);
            tree = rays.root;
            floor = 0u;
        }
        pending--;
        next = stack[pending];
    }
    return hit;
}

// Clear of the rounding in `position`, on the side of the surface that `toward` leaves by.
fn leaving(position: vec3f, facet_normal: vec3f, distance: f32, toward: vec3f) -> Ray {
    let margin = 4e-6 * greatest(abs(position)) + 2e-5 * distance;
    let side = select(-margin, margin, dot(facet_normal, toward) > 0.0);
    return Ray(position + facet_normal * side, toward);
}
