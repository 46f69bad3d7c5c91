// Grids of probes that hold bounced light and how much of the sky is seen, and know what walls lie
// around them (Majercik et al., "Dynamic Diffuse Global Illumination with Ray-Traced Irradiance
// Fields", 2019).
#import common/ambient
#import common/view

override BOUNCED_LIGHT: bool = false;

// The sides of a probe's two octahedral maps. Texels' centres lie on the maps' edges, so that no
// border is needed, and the axes fall on texels of the first.
const LIGHT_TEXELS = 7u;
const DISTANCE_TEXELS = 16u;
const PROBES_IN_A_ROW = 256u;
// How far a probe looks for walls, in spacings: past the far corner of its cell.
const WALL_REACH = 2.4;
// What a point with nothing around it would get.
const OPEN_SKY = vec4f(0.0, 0.0, 0.0, 1.0);

struct ProbeGrid {
    // Where cell (0, 0, 0) is, in the world.
    origin: vec3f,
    spacing: f32,
    first_cell: vec3i,
    first_probe: u32,
    counts: vec3i,
    // The box, in cells, at whose sides the grid has faded out. It glides while the cells jump.
    low: vec3f,
    high: vec3f,
}

struct ProbesUniform {
    // Finest first.
    grids: array<ProbeGrid, 3>,
    grid_count: u32,
}

struct Probe {
    // A grid scrolls, so this may be a cell that it has left.
    cell: vec3i,
    // From 0 before it is baked, to 1.
    trust: f32,
    // From its cell's corner, in spacings.
    offset: vec3f,
    // 1 if it could not get out of a wall.
    buried: u32,
}

var<uniform> probe_grids: ProbesUniform;
var<storage> probes: array<Probe>;
// What a white matte surface shows, less the sky's light times alpha, which is the sky's share.
var probe_light: texture_2d<f32>;
// The mean distance to a wall, and its deviation, in spacings.
var probe_distances: texture_2d<f32>;

fn wrapped(cell: vec3i, counts: vec3i) -> vec3i {
    return cell - counts * vec3i(floor((vec3f(cell) + 0.5) / vec3f(counts)));
}

fn probe_index(grid: ProbeGrid, cell: vec3i) -> u32 {
    let slot = wrapped(cell, grid.counts);
    return grid.first_probe + u32((slot.z * grid.counts.y + slot.y) * grid.counts.x + slot.x);
}

fn probe_corner(index: u32, side: u32) -> vec2u {
    return vec2u(index % PROBES_IN_A_ROW, index / PROBES_IN_A_ROW) * side;
}

fn probe_texel(maps: texture_2d<f32>, side: u32, index: u32, place: vec2f) -> vec4f {
    let texel = vec2f(probe_corner(index, side)) + 0.5 + (place * 0.5 + 0.5) * f32(side - 1u);
    return textureSampleLevel(maps, linear_sampler, texel / vec2f(textureDimensions(maps)), 0.0);
}

// Chebyshev's bound on the chance that nothing stands between a probe and a point.
fn probe_sees(index: u32, toward_point: vec3f) -> f32 {
    let wall = probe_texel(probe_distances, DISTANCE_TEXELS, index, octahedral(toward_point)).xy;
    let beyond = max(length(toward_point) - wall.x, 0.0) / (0.5 * wall.y + 0.02);
    let chance = 1.0 / (1.0 + beyond * beyond);
    return chance * chance * chance;
}

// What the probes say of two directions.
struct Bounced {
    first: vec4f,
    second: vec4f,
}

// `outward` points to whoever sees it, and so into open space.
fn bounced_at(
    relative: vec3f,
    facet_normal: vec3f,
    outward: vec3f,
    first: vec3f,
    second: vec3f,
) -> Bounced {
    let places = vec4f(octahedral(first), octahedral(second));
    var out: Bounced;
    var remaining = 1.0;
    for (var level = 0u; level < probe_grids.grid_count && remaining > 0.0; level++) {
        let grid = probe_grids.grids[level];
        let on_surface = (relative + (view.position - grid.origin)) / grid.spacing;
        // Off the surface and out of corners, where the distances are too coarse to say which side
        // of a wall it is on.
        let lifted = on_surface + facet_normal * 0.2 + outward * 0.15;
        let share = saturate(least(min(lifted - grid.low, grid.high - lifted)) / 2.0);
        let last_cell = vec3f(grid.first_cell + grid.counts - 1) - 1e-3;
        let place = clamp(lifted, vec3f(grid.first_cell), last_cell);

        var sum: Bounced;
        var weights = 1e-20;
        var trust = 0.0;
        for (var corner = 0u; corner < 8u && share > 0.0; corner++) {
            let beyond = (vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
            let cell = vec3i(floor(place)) + vec3i(beyond);
            let index = probe_index(grid, cell);
            let probe = probes[index];
            let nearness = 1.0 - abs(place - vec3f(cell));
            var weight = nearness.x * nearness.y * nearness.z * f32(all(probe.cell == cell));
            trust += weight * probe.trust;
            let position = vec3f(cell) + probe.offset;
            let in_front = dot(normalize_or(position - on_surface, facet_normal), facet_normal);
            weight = (weight + 1e-4) * smoothstep(-0.25, 0.15, in_front) + weight * 1e-3;
            weight *= (probe_sees(index, place - position) + 1e-5) * probe.trust;
            weight *= select(1.0, 1e-6, probe.buried != 0u);
            sum.first += probe_texel(probe_light, LIGHT_TEXELS, index, places.xy) * weight;
            sum.second += probe_texel(probe_light, LIGHT_TEXELS, index, places.zw) * weight;
            weights += weight;
        }
        let taken = remaining * share * saturate(trust * 1.001);
        out.first += sum.first * (taken / weights);
        out.second += sum.second * (taken / weights);
        remaining -= taken;
    }
    return Bounced(out.first + OPEN_SKY * remaining, out.second + OPEN_SKY * remaining);
}

fn with_sky(bounced: vec4f, sky_light: vec3f) -> vec3f {
    return max(bounced.rgb + sky_light * bounced.a, vec3f(0.0));
}

// `nearby` is the openness at scales too small for the probes. `painted` is the material's own,
// which may count again what they have seen.
fn ambient_at(
    response: Response,
    position: vec3f,
    facet_normal: vec3f,
    nearby: f32,
    painted: f32,
) -> Ambient {
    if !BOUNCED_LIGHT {
        return ambient_from_sky(response, min(nearby, painted));
    }
    let mirrored = gloss_direction(response);
    // In the very pixel of a corner, depth gives a plane that belongs to neither wall.
    let side = select(response.normal, facet_normal, dot(facet_normal, response.normal) > 0.8);
    let bounced = bounced_at(position, side, response.toward_camera, response.normal, mirrored);
    let openness = min(nearby, painted / max(bounced.first.a, 0.25));
    // What blocks the light is about as pale as this surface, and sends some of it on.
    let returned = openness / (1.0 - 0.8 * response.diffuse * (1.0 - openness));
    let open = gloss_openness(response, openness);
    // Under a mirror's lobe, the probes' wide one sees the surface itself, and hides too much sky.
    let sharp = mix(bounced.first, bounced.second, 0.5 + 0.5 * response.facing);
    var out = Ambient(
        with_sky(bounced.first, sky_diffuse(response.normal)) * returned,
        bounced.first.a * openness,
        with_sky(sharp, sky_reflection(mirrored, response.roughness)) * open,
        open,
        vec3f(0.0),
    );
    if response.coat > 0.0 {
        let in_coat = sky_reflection(coat_direction(response), response.coat_roughness);
        out.coat = with_sky(sharp, in_coat) * open;
    }
    return out;
}
