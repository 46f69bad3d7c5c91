// Bakes a run of probes, each with one group of threads: moves it out of walls, maps the walls
// around it, adds a round of paths to its light, and smooths that with its neighbours'.
#import common/probes
#import rays/path

const FROM_CAMERA = false;
const THREADS = 64u;
const BOUNCES = 6u;
// How far a probe may leave its cell's corner, and how near a wall it may stay, in spacings.
const FARTHEST_OFFSET = 0.48;
const CLEARANCE = 0.2;
const LIGHT_TEXEL_COUNT = LIGHT_TEXELS * LIGHT_TEXELS;

struct BakeUniform {
    first: u32,
    // Of paths, for a probe near a surface.
    rounds: u32,
    // These change when the walls do, and when anything does.
    walls_edition: u32,
    light_edition: u32,
}

struct ProbeProgress {
    walls_edition: u32,
    light_edition: u32,
    rounds: u32,
    // 1 if no surface is near, so that only moving things will use it.
    is_lonely: u32,
    // As half floats: the mean of this bake's rounds, and what is shown as the last bake fades.
    means: array<vec2u, LIGHT_TEXEL_COUNT>,
    shown: array<vec2u, LIGHT_TEXEL_COUNT>,
}

var<uniform> bake: BakeUniform;
var<storage, read_write> baked_probes: array<Probe>;
var<storage, read_write> progress: array<ProbeProgress>;
var baked_light: texture_storage_2d<rgba16float, write>;
var baked_distances: texture_storage_2d<rgba16float, write>;

var<workgroup> is_needed: u32;
var<workgroup> offset: vec3f;
var<workgroup> directions: array<vec3f, THREADS>;
var<workgroup> results: array<vec4f, THREADS>;
var<workgroup> distances: array<f32, DISTANCE_TEXELS * DISTANCE_TEXELS>;

// Pulses are caught at one moment, so that a bake does not depend on when it ran.
fn scene_time() -> f32 {
    return 0.0;
}

fn detailed(hit: Hit, contact: Contact, bare: Surface) -> Dressed {
    var out = Dressed(bare, plain_layers(bare));
    // A few hundred paths would show a sharp caustic as blotches.
    out.surface.roughness = max(bare.roughness, 0.3);
    out.layers.transmission = transmission_at(contact.material, contact.uvs);
    return out;
}

fn grid_of(index: u32) -> ProbeGrid {
    var level = 0u;
    for (var coarser = 1u; coarser < probe_grids.grid_count; coarser++) {
        level += u32(index >= probe_grids.grids[coarser].first_probe);
    }
    return probe_grids.grids[level];
}

fn cell_of(grid: ProbeGrid, index: u32) -> vec3i {
    let counts = grid.counts;
    let number = i32(index - grid.first_probe);
    let slot = vec3i(number, number / counts.x, number / (counts.x * counts.y)) % counts;
    return grid.first_cell + wrapped(slot - grid.first_cell, counts);
}

fn on_sphere(place: vec2f) -> vec3f {
    let height = 1.0 - 2.0 * place.y;
    return vec3f(around(place.x) * sqrt(saturate(1.0 - height * height)), height).xzy;
}

fn texel_direction(texel: vec2u, side: u32) -> vec3f {
    return from_octahedral(vec2f(texel) / f32(side - 1u) * 2.0 - 1.0);
}

// To the nearest solid surface, in spacings. It is negative for one that is seen from within.
fn wall_distance(grid: ProbeGrid, place: vec3f, direction: vec3f) -> f32 {
    let ray = Ray(grid.origin + place * grid.spacing, direction);
    let hit = trace(ray, vec2f(0.0, WALL_REACH * grid.spacing), SOLID | MEETS_LIGHT, false);
    if hit.instance == NOTHING {
        return WALL_REACH;
    }
    let is_within = is_unseen_back(contact_at(hit), direction, true);
    return hit.distance / grid.spacing * select(1.0, -1.0, is_within);
}

// From what the threads have seen: a step to take, and 1 if the probe is inside something.
fn way_out() -> vec4f {
    var backs = 0u;
    var nearest_back = vec4f(0.0, 0.0, 0.0, FAR);
    var nearest_front = vec4f(0.0, 0.0, 0.0, FAR);
    for (var thread = 0u; thread < THREADS; thread++) {
        let found = vec4f(directions[thread], abs(distances[thread]));
        if distances[thread] < 0.0 {
            backs++;
            nearest_back = select(nearest_back, found, found.w < nearest_back.w);
        } else {
            nearest_front = select(nearest_front, found, found.w < nearest_front.w);
        }
    }
    if backs > THREADS / 5u {
        return vec4f(nearest_back.xyz * (nearest_back.w + CLEARANCE / 2.0), 1.0);
    }
    return vec4f(-nearest_front.xyz * max(CLEARANCE - nearest_front.w, 0.0), 0.0);
}

@compute @workgroup_size(THREADS)
fn place(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    const TRIES = 3;
    let index = bake.first + group.x;
    let grid = grid_of(index);
    let cell = cell_of(grid, index);
    let is_new = any(baked_probes[index].cell != cell) || progress[index].walls_edition == 0u;
    if thread == 0u {
        is_needed = u32(is_new || progress[index].walls_edition != bake.walls_edition);
        offset = vec3f(0.0);
    }
    if workgroupUniformLoad(&is_needed) == 0u {
        return;
    }
    let on_spiral = vec2f(f32(thread) * 0.618034, (f32(thread) + 0.5) / f32(THREADS));
    directions[thread] = on_sphere(on_spiral);
    var buried = 0u;
    for (var attempt = 1; attempt <= TRIES; attempt++) {
        distances[thread] = wall_distance(grid, vec3f(cell) + offset, directions[thread]);
        workgroupBarrier();
        if thread == 0u {
            let step = way_out();
            let moved = clamp(offset + step.xyz, vec3f(-FARTHEST_OFFSET), vec3f(FARTHEST_OFFSET));
            buried = u32(step.w);
            is_needed = u32(attempt < TRIES && distance(moved, offset) > 0.02);
            offset = select(offset, moved, is_needed != 0u);
        }
        if workgroupUniformLoad(&is_needed) == 0u {
            break;
        }
    }
    // Most probes are in the open, and are spared the finer look.
    var is_lonely = true;
    for (var other = 0u; other < THREADS; other++) {
        is_lonely &= distances[other] == WALL_REACH;
    }
    workgroupBarrier();
    map_walls(grid, vec3f(cell) + offset, index, thread, is_lonely);
    if thread == 0u {
        let trust = select(baked_probes[index].trust, 0.0, is_new);
        baked_probes[index] = Probe(cell, trust, offset, buried);
        progress[index].walls_edition = bake.walls_edition;
        progress[index].light_edition = 0u;
        progress[index].is_lonely = u32(is_lonely);
    }
}

fn distance_texel(number: u32) -> vec2u {
    return vec2u(number % DISTANCE_TEXELS, number / DISTANCE_TEXELS);
}

fn map_walls(grid: ProbeGrid, place: vec3f, index: u32, thread: u32, is_lonely: bool) {
    const COUNT = DISTANCE_TEXELS * DISTANCE_TEXELS;
    for (var number = thread; number < COUNT; number += THREADS) {
        let direction = texel_direction(distance_texel(number), DISTANCE_TEXELS);
        distances[number] = WALL_REACH;
        if !is_lonely {
            distances[number] = abs(wall_distance(grid, place, direction));
        }
    }
    workgroupBarrier();
    for (var number = thread; number < COUNT; number += THREADS) {
        let texel = distance_texel(number);
        var sums = vec3f(0.0);
        for (var tap = 0; tap < 9; tap++) {
            let step = vec2i(tap % 3, tap / 3) - 1;
            let last = vec2i(i32(DISTANCE_TEXELS) - 1);
            let other = vec2u(clamp(vec2i(texel) + step, vec2i(0), last));
            let wall = distances[other.y * DISTANCE_TEXELS + other.x];
            // Near walls count for more, or the gap beside a corner would open the wall itself.
            let weight = exp2(-f32(dot(step, step))) / (wall * wall + 0.01);
            sums += vec3f(wall, wall * wall, 1.0) * weight;
        }
        let moments = sums.xy / sums.z;
        let deviation = sqrt(max(moments.y - moments.x * moments.x, 0.0));
        let at = probe_corner(index, DISTANCE_TEXELS) + texel;
        textureStore(baked_distances, at, vec4f(moments.x, deviation, 0.0, 0.0));
    }
}

fn pack_halves(values: vec4f) -> vec2u {
    return vec2u(pack2x16float(values.xy), pack2x16float(values.zw));
}

fn unpack_halves(packed: vec2u) -> vec4f {
    return vec4f(unpack2x16float(packed.x), unpack2x16float(packed.y));
}

// Light, and the share of it that comes straight from the sky.
fn light_along(ray: Ray) -> vec4f {
    let path = follow(ray, 0.0, BOUNCES, false);
    let sky_light = sky_reflection(path.direction, 0.3);
    return vec4f(path.light + path.escaped * sky_light, luminance(path.escaped));
}

fn rounds_done(index: u32) -> u32 {
    return select(0u, progress[index].rounds, progress[index].light_edition == bake.light_edition);
}

fn rounds_wanted(index: u32) -> u32 {
    let in_the_open = select(bake.rounds, (bake.rounds + 3u) / 4u, progress[index].is_lonely != 0u);
    return select(in_the_open, 1u, baked_probes[index].buried != 0u);
}

fn light_texel(thread: u32) -> vec2u {
    return vec2u(thread % LIGHT_TEXELS, thread / LIGHT_TEXELS);
}

@compute @workgroup_size(THREADS)
fn light(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = bake.first + group.x;
    let round = rounds_done(index);
    if thread == 0u {
        is_needed = u32(round < rounds_wanted(index));
    }
    if workgroupUniformLoad(&is_needed) == 0u {
        return;
    }
    let grid = grid_of(index);
    let probe = baked_probes[index];
    let cell = bitcast<vec3u>(probe.cell);
    start_sample(round * THREADS + thread, hash(hash(cell.x) ^ cell.y) ^ cell.z);
    directions[thread] = on_sphere(random_pair());
    let origin = grid.origin + (vec3f(probe.cell) + probe.offset) * grid.spacing;
    results[thread] = light_along(Ray(origin, directions[thread]));
    workgroupBarrier();

    if thread < LIGHT_TEXEL_COUNT {
        let normal = texel_direction(light_texel(thread), LIGHT_TEXELS);
        var total = vec4f(0.0);
        var weights = 0.0;
        for (var other = 0u; other < THREADS; other++) {
            let weight = saturate(dot(normal, directions[other]));
            total += results[other] * weight;
            weights += weight;
        }
        let found = vec4f(total.rgb - total.a * sky_diffuse(normal), total.a) / weights;
        let earlier = select(unpack_halves(progress[index].means[thread]), found, round == 0u);
        progress[index].means[thread] = pack_halves(mix(earlier, found, 1.0 / f32(round + 1u)));
    }
    if thread == 0u {
        progress[index].rounds = round + 1u;
        progress[index].light_edition = bake.light_edition;
    }
}

// The probe itself is the middle one of 27, and opposite ones are equally far from each end.
fn neighbour_step(number: u32) -> vec3i {
    return vec3i(vec3u(number, number / 3u, number / 9u) % 3u) - 1;
}

// How far a neighbour's light may stand in for this probe's.
fn kinship(grid: ProbeGrid, index: u32, step: vec3i) -> f32 {
    let own = baked_probes[index];
    let other_index = probe_index(grid, own.cell + step);
    let other = baked_probes[other_index];
    let toward = vec3f(step) + other.offset - own.offset;
    let is_lit = rounds_done(other_index) > 0u;
    let is_fit = all(other.cell == own.cell + step) && other.buried == 0u && is_lit;
    return min(probe_sees(index, toward), probe_sees(other_index, -toward))
        * exp2(-f32(dot(step, step)))
        * f32(is_fit);
}

@compute @workgroup_size(THREADS)
fn show(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    const AROUND = 27u;
    let index = bake.first + group.x;
    let grid = grid_of(index);
    let probe = baked_probes[index];
    if thread < AROUND {
        distances[thread] = kinship(grid, index, neighbour_step(thread));
    }
    workgroupBarrier();
    let done = rounds_done(index);
    let wanted = rounds_wanted(index);
    if thread < LIGHT_TEXEL_COUNT {
        var total = unpack_halves(progress[index].means[thread]);
        var weights = 1.0;
        for (var number = 0u; number < AROUND; number++) {
            // Only opposite pairs, so that an even slope of light stays as it is.
            let weight = min(distances[number], distances[AROUND - 1u - number]);
            if weight > 0.01 && number != AROUND / 2u {
                let other = probe_index(grid, probe.cell + neighbour_step(number));
                total += unpack_halves(progress[other].means[thread]) * weight;
                weights += weight;
            }
        }
        // A new bake takes over in even steps, and is all that is left after its last round.
        let earlier = unpack_halves(progress[index].shown[thread]);
        let faded = mix(earlier, total / weights, 1.0 / f32(wanted - done + 1u));
        let shown = select(faded, total / weights, probe.trust < 1.0 || done == wanted);
        progress[index].shown[thread] = pack_halves(shown);
        textureStore(baked_light, probe_corner(index, LIGHT_TEXELS) + light_texel(thread), shown);
    }
    if thread == 0u {
        baked_probes[index].trust = max(probe.trust, f32(done) / f32(wanted));
    }
}
