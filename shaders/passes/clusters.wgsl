// Marks the lamps that touch each cluster. One thread fills one word: 32 lamps of one cluster.
#import common/lamps

var<storage, read_write> masks: array<u32>;

fn slice_distance(slice: u32) -> f32 {
    return exp2((f32(slice) - clusters.slice_offset) / clusters.slice_scale);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let cluster = id.x;
    let word = id.y;
    let cell = vec3u(cluster, cluster / CLUSTERS.x, cluster / (CLUSTERS.x * CLUSTERS.y)) % CLUSTERS;

    // The cluster's box, in the camera's axes.
    let near = slice_distance(cell.z);
    let far = slice_distance(cell.z + 1u);
    let flip = vec2f(1.0, -1.0);
    let first = vec2f(cell.xy) / vec2f(CLUSTERS.xy) * 2.0 - 1.0 - view.jitter_ndc * flip;
    let last = first + 2.0 / vec2f(CLUSTERS.xy);
    let low = vec3f(min(first * extent_at(near), first * extent_at(far)), near);
    let high = vec3f(max(last * extent_at(near), last * extent_at(far)), far);

    var mask = 0u;
    for (var index = word * 32u; index < min(word * 32u + 32u, clusters.lamp_count); index++) {
        let center = lamps[index].position * mat3x3f(view.right, -view.up, view.forward);
        let touches = distance(center, clamp(center, low, high)) <= lamps[index].range;
        mask |= u32(touches || clusters.culling == 0u) << (index & 31u);
    }
    masks[cluster * clusters.words + word] = mask;
}
