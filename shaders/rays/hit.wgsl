// From a ray's hit to a surface.
#import common/pattern
#import common/sky
#import common/tangent_frame
#import common/textured
#import common/transform
#import rays/trace

const MAPS_IN_A_MATERIAL = 21u;
// A bit of `RayInstance::flags`: its triangles have been moved by joints or morphs.
const POSED = 32u;

struct RayInstance {
    // The rows of world-from-mesh.
    rows: mat3x4f,
    tint: vec4f,
    flash: vec4f,
    material: u32,
    flags: u32,
    // Where its mesh's tree and its triangles start in the heap.
    tree: u32,
    triangles: u32,
    triangle_count: u32,
    // The chance that it is the emitter that is sampled, and that it or an earlier one is.
    chance: f32,
    chance_so_far: f32,
    // The rest are for paint, and the rows are those of model-from-mesh at rest.
    body_length: f32,
    rest_rows: mat3x4f,
    ridges: vec2u,
}

// Where a map lies in the atlas.
struct RayMap {
    // Each as two halves. The size is 0 for a map that the material lacks.
    corner: u32,
    size: u32,
    page: u32,
    is_srgb: u32,
}

var<storage> ray_instances: array<RayInstance>;
var<storage> ray_maps: array<RayMap>;
var ray_atlas: texture_2d_array<f32>;

fn has_map(material: u32, slot: u32) -> bool {
    return ray_maps[material * MAPS_IN_A_MATERIAL + slot].size != 0u;
}

fn halves(packed: u32) -> vec2f {
    return vec2f(vec2u(packed & 0xffffu, packed >> 16u));
}

// With no mips: the samples of a pixel do the averaging. Each map has a border that wraps it.
fn map_texel(material: u32, slot: u32, uvs: vec4f) -> vec4f {
    let place = ray_maps[material * MAPS_IN_A_MATERIAL + slot];
    if place.size == 0u {
        return vec4f(1.0);
    }
    let map = materials[material].maps[slot];
    let size = halves(place.size);
    let uv = fract(as_if_repeating(map_uv(map, uvs, 1.0), map.flags, size));
    let in_atlas = (halves(place.corner) + uv * size) / vec2f(textureDimensions(ray_atlas));
    var texel = textureSampleLevel(ray_atlas, linear_sampler, in_atlas, place.page, 0.0);
    if place.is_srgb != 0u {
        texel = vec4f(linear_from_srgb(texel.rgb), texel.a);
    }
    return select(texel, straightened(texel), (map.flags & PREMULTIPLIED) != 0u);
}

// A point of a triangle, in the world.
struct Contact {
    position: vec3f,
    // Both are on the triangle's front.
    facet_normal: vec3f,
    normal: vec3f,
    tangent: vec4f,
    uvs: vec4f,
    color: vec4f,
    area: f32,
    instance: u32,
    material: u32,
    // Where its triangle lies in the heap, and how much each corner counts.
    triangle: u32,
    weights: vec3f,
}

fn contact_at(hit: Hit) -> Contact {
    let instance = &ray_instances[hit.instance];
    let axes = linear_part(instance.rows);
    let weights = vec3f(1.0 - hit.weights.x - hit.weights.y, hit.weights);
    var out: Contact;
    for (var corner = 0u; corner < 3u; corner++) {
        let vertex = instance.tree + ray_heap[hit.triangle + corner].w;
        let first = ray_heap[vertex];
        let second = ray_heap[vertex + 1u];
        let third = ray_heap[vertex + 2u];
        let weight = weights[corner];
        out.position += point_in_heap(hit.triangle + corner) * weight;
        out.normal += vec3f(unpack2x16snorm(first.x), unpack2x16snorm(first.y).x) * weight;
        out.tangent += vec4f(unpack2x16snorm(first.z), unpack2x16snorm(first.w)) * weight;
        out.uvs += bitcast<vec4f>(second) * weight;
        out.color += vec4f(unpack2x16unorm(third.x), unpack2x16unorm(third.y)) * weight;
    }
    let mirroring = select(1.0, -1.0, determinant(axes) < 0.0);
    let corner = point_in_heap(hit.triangle);
    let outward = cross(
        axes * (point_in_heap(hit.triangle + 1u) - corner),
        axes * (point_in_heap(hit.triangle + 2u) - corner),
    );
    out.area = length(outward) / 2.0;
    out.facet_normal = normalize_or(outward * mirroring, vec3f(0.0, 1.0, 0.0));
    out.position = vec4f(out.position, 1.0) * instance.rows;
    out.normal = normalize_or(transform_normal(axes, out.normal), out.facet_normal);
    out.tangent = vec4f(axes * out.tangent.xyz, out.tangent.w * mirroring);
    out.color *= instance.tint;
    out.instance = hit.instance;
    out.material = instance.material;
    out.triangle = hit.triangle;
    out.weights = weights;
    return out;
}

// A map's right, its up, and the mesh's normal.
fn contact_frame(hit: Hit, contact: Contact) -> mat3x3f {
    if abs(contact.tangent.w) > 0.5 {
        let right = normalize_or(contact.tangent.xyz, vec3f(0.0));
        let up = cross(contact.normal, right) * sign(contact.tangent.w);
        return mat3x3f(right, up, contact.normal);
    }
    // The triangle's two edges stand in for the steps between pixels.
    let instance = &ray_instances[hit.instance];
    var edges: array<vec3f, 3>;
    var uvs: array<vec2f, 3>;
    for (var corner = 0u; corner < 3u; corner++) {
        edges[corner] = linear_part(instance.rows) * point_in_heap(hit.triangle + corner);
        let vertex = instance.tree + ray_heap[hit.triangle + corner].w;
        uvs[corner] = bitcast<vec2f>(ray_heap[vertex + 1u].xy);
    }
    return tangent_frame(
        contact.normal,
        edges[1] - edges[0],
        edges[2] - edges[0],
        Footprint(uvs[0], uvs[1] - uvs[0], uvs[2] - uvs[0]),
        any_frame(contact.normal)[0],
    );
}

// The share of rays that meet the surface and do not pass it by.
fn coverage_of(material: u32, alpha: f32) -> f32 {
    let cutoff = materials[material].alpha_cutoff;
    return select(step(cutoff, alpha), saturate(alpha), cutoff < 0.0);
}

fn is_thick(material: u32) -> bool {
    return materials[material].glass.thickness > 0.0;
}

// A surface that can be seen through is one layer, and not two, where its back is not drawn.
fn is_unseen_back(contact: Contact, direction: vec3f, from_camera: bool) -> bool {
    let flags = ray_instances[contact.instance].flags;
    let is_layer = materials[contact.material].alpha_cutoff < 0.0
        || materials[contact.material].glass.transmission > 0.0;
    return dot(contact.facet_normal, direction) > 0.0
        && (flags & DOUBLE_SIDED) == 0u
        && (from_camera || (is_layer && !is_thick(contact.material)));
}

// What glass lets through, if it is taken not to bend light.
fn unbent_transmittance(contact: Contact, albedo: vec3f) -> vec3f {
    let id = contact.material;
    if materials[id].glass.transmission == 0.0 {
        return vec3f(0.0);
    }
    let metalness = roughness_metalness_at(id, contact.uvs).y;
    let clear = transmission_at(id, contact.uvs) * (1.0 - metalness);
    let entering = clear * (1.0 - least(materials[id].finish.reflectance));
    if !is_thick(id) {
        return albedo * entering;
    }
    // Half on the way in, and half on the way out.
    let scale = mean_scale(linear_part(ray_instances[contact.instance].rows));
    let absorbed = materials[id].glass.absorption * thickness_at(id, contact.uvs) * scale;
    return sqrt(albedo * exp(-absorbed)) * entering;
}

fn glow_of(contact: Contact, time: f32) -> vec3f {
    let flash = ray_instances[contact.instance].flash;
    let pulse = pulse_at(contact.position.x, time, materials[contact.material].pulse);
    return mix(emission_at(contact.material, contact.uvs) * pulse, flash.rgb, flash.a);
}

// For a painted material. `normal` is in the world.
fn rest_point_at(contact: Contact, normal: vec3f) -> RestPoint {
    let instance = &ray_instances[contact.instance];
    let at = contact.triangle;
    // Each is made whole, since FXC cannot write to a column that a loop chooses.
    let points = mat3x3f(point_in_heap(at), point_in_heap(at + 1u), point_in_heap(at + 2u));
    let corners = linear_part(instance.rows) * points;
    var rest = mat3x3f(
        vec4f(points[0], 1.0) * instance.rest_rows,
        vec4f(points[1], 1.0) * instance.rest_rows,
        vec4f(points[2], 1.0) * instance.rest_rows,
    );
    if (instance.flags & POSED) != 0u {
        let vertices = vec3u(ray_heap[at].w, ray_heap[at + 1u].w, ray_heap[at + 2u].w);
        let rests = instance.tree + vertices + 3u;
        rest = mat3x3f(point_in_heap(rests.x), point_in_heap(rests.y), point_in_heap(rests.z));
    }
    let steps = mat2x3f(rest[1] - rest[0], rest[2] - rest[0]);
    let world_steps = mat2x3f(corners[1] - corners[0], corners[2] - corners[0]);
    // The normal leans on the triangle at rest as it does on the one in the world.
    let is_mirrored = (instance.flags & POSED) == 0u
        && determinant(linear_part(instance.rest_rows)) < 0.0;
    let outward = normalize(cross(steps[0], steps[1])) * select(1.0, -1.0, is_mirrored);
    let leaning = normal * unit_axes(world_steps, contact.facet_normal);
    return RestPoint(
        rest * contact.weights,
        transform_normal(unit_axes(steps, outward), leaning),
        Body(instance.body_length, instance.ridges),
        steps,
        world_steps,
        0.0,
    );
}

fn unit_axes(steps: mat2x3f, outward: vec3f) -> mat3x3f {
    return mat3x3f(normalize(steps[0]), normalize(steps[1]), outward);
}

// With the mesh's own normal, on the side that the ray came from. It has no paint, pulse or flash.
fn bare_surface_at(contact: Contact, albedo: vec3f, direction: vec3f) -> Surface {
    let factors = roughness_metalness_at(contact.material, contact.uvs);
    return Surface(
        albedo,
        1.0,
        contact.normal * select(1.0, -1.0, dot(contact.facet_normal, direction) > 0.0),
        0.0,
        emission_at(contact.material, contact.uvs),
        factors.x,
        factors.y,
        materials[contact.material].finish.shading != SHADING_UNLIT,
        contact.material,
    );
}

fn pulsed_and_flashed(steady: Surface, contact: Contact, time: f32) -> Surface {
    var surface = steady;
    surface.emission *= pulse_at(contact.position.x, time, materials[contact.material].pulse);
    return flashed(surface, ray_instances[contact.instance].flash);
}

// Of its paint it has only the pattern, which is enough for a bounce or a reflection.
fn surface_at(contact: Contact, albedo: vec3f, direction: vec3f, time: f32) -> Surface {
    var surface = bare_surface_at(contact, albedo, direction);
    if has_map(contact.material, PATTERN_MAP) {
        let rest = rest_point_at(contact, surface.normal);
        surface = with_pattern(surface, rest, ray_instances[contact.instance].tint.rgb);
    }
    return pulsed_and_flashed(surface, contact, time);
}
