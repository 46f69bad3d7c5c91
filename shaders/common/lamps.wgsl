// Point and spot lights, and the grid of clusters that says which of them can reach a point.
#import common/view

const CLUSTERS = vec3u(24u, 14u, 24u);

struct Lamp {
    position: vec3f,
    range: f32,
    color: vec3f,
    // The cone's falloff is the cosine from its axis, times this, plus `cone_offset`.
    cone_scale: f32,
    direction: vec3f,
    cone_offset: f32,
    radius: f32,
    // 0 for a lamp with no shadow, and between 0 and 1 while one fades.
    shadow_strength: f32,
    // In the shadow atlas: one for a narrow cone, or a cube's six.
    first_tile: u32,
    tile_count: u32,
}

struct ClusterUniform {
    lamp_count: u32,
    // Each cluster has one bit for each lamp, so no cluster can overflow, and lamps always add up
    // in the same order.
    words: u32,
    // A distance's slice is its logarithm times the scale, plus the offset.
    slice_scale: f32,
    slice_offset: f32,
    // 0 puts every lamp in every cluster.
    culling: u32,
}

var<uniform> clusters: ClusterUniform;
var<storage> lamps: array<Lamp>;
var<storage> cluster_masks: array<u32>;

// The first word of the cluster's mask.
fn cluster_at(pixel: vec2f, position: vec3f) -> u32 {
    let slice =
        log2(max(dot(position, view.forward), 1e-9)) * clusters.slice_scale + clusters.slice_offset;
    let place = vec3f(pixel / view.size_px * vec2f(CLUSTERS.xy), slice);
    let cell = vec3u(clamp(place, vec3f(0.0), vec3f(CLUSTERS - 1u)));
    return ((cell.z * CLUSTERS.y + cell.y) * CLUSTERS.x + cell.x) * clusters.words;
}

struct Arrival {
    toward: vec3f,
    light: vec3f,
}

// Inverse-square falloff, windowed to reach zero at the range (Karis, "Real Shading in Unreal
// Engine 4", 2013).
fn arrival_from(lamp: Lamp, position: vec3f) -> Arrival {
    let offset = lamp.position - position;
    let distance_squared = dot(offset, offset);
    let reach = distance_squared / (lamp.range * lamp.range);
    let window = saturate(1.0 - reach * reach);
    let toward = normalize_or(offset, vec3f(0.0, 1.0, 0.0));
    let cone = saturate(dot(-toward, lamp.direction) * lamp.cone_scale + lamp.cone_offset);
    // The floor gives the lamp a little size, so that touching it is not infinitely bright.
    let falloff = window * window / max(distance_squared, 1e-4 * lamp.range * lamp.range);
    return Arrival(toward, lamp.color * falloff * cone * cone);
}
