// Materials as the GPU holds them, and what they come to at one point.
#import common/decal_record
#import common/math

const SHADING_CHARACTER = 1u;
const SHADING_UNLIT = 2u;

// The slots of `MaterialRecord::maps`.
const ALBEDO_MAP = 0u;
const NORMAL_MAP = 1u;
const ROUGHNESS_METALNESS_MAP = 2u;
const OCCLUSION_MAP = 3u;
const EMISSION_MAP = 4u;
const SPECULAR_MAP = 5u;
const SPECULAR_COLOR_MAP = 6u;
const COAT_MAP = 7u;
const COAT_ROUGHNESS_MAP = 8u;
const COAT_NORMAL_MAP = 9u;
const SHEEN_COLOR_MAP = 10u;
const SHEEN_ROUGHNESS_MAP = 11u;
const ANISOTROPY_MAP = 12u;
const IRIDESCENCE_MAP = 13u;
const FILM_THICKNESS_MAP = 14u;
const TRANSMISSION_MAP = 15u;
const THICKNESS_MAP = 16u;
const TRANSLUCENCY_MAP = 17u;
const TRANSLUCENCY_COLOR_MAP = 18u;
const PATTERN_MAP = 19u;
const PATTERN_NORMAL_MAP = 20u;

// The bits of `MapRecord::flags`.
const SECOND_UV_SET = 1u;
// A view's target holds premultiplied sRGB, which no texture format decodes.
const FROM_VIEW = 2u;
// So that the colour of a clear texel is never filtered into its neighbours.
const PREMULTIPLIED = 4u;
const NEAREST = 8u;
const MIRRORED_UV = vec2u(16u, 32u);
const CLAMPED_UV = vec2u(64u, 128u);
// A normal map in BC5.
const TWO_AXES = 256u;

// What lighting needs beyond the G-buffer, and looks up by material id.
struct Finish {
    // What a non-metal reflects head-on, before `specular` scales it.
    reflectance: vec3f,
    specular: f32,
    coat: f32,
    coat_roughness: f32,
    shading: u32,
    // Whether it needs more than this, and so is in the layers buffer.
    layered: u32,
}

struct LayersRecord {
    sheen: vec3f,
    sheen_roughness: f32,
    translucency_color: vec3f,
    translucency: f32,
    // The cosine and sine of the anisotropy's turn.
    brush: vec2f,
    film_nm: vec2f,
    anisotropy: f32,
    iridescence: f32,
    film_ior: f32,
    coat_normal_scale: f32,
}

struct Glass {
    // By the metre.
    absorption: vec3f,
    transmission: f32,
    thickness: f32,
    ior: f32,
    // Blue's index less green's, and green's less red's.
    ior_spread: f32,
}

struct MapRecord {
    // The rows of the texture transform.
    u: vec3f,
    layer: u32,
    v: vec3f,
    flags: u32,
}

struct PaintRecord {
    pattern_color: vec4f,
    wear_color: vec3f,
    wear: f32,
    // Roughness and metalness. The pattern leaves one that is below zero as it is.
    pattern_finish: vec2f,
    wear_finish: vec2f,
    pattern_glow: f32,
    is_brush_projected: u32,
    sticker_count: u32,
    is_painted: u32,
    // In the model's space.
    stickers: array<DecalRecord, 16>,
}

struct MaterialRecord {
    albedo: vec4f,
    emission: vec3f,
    // Below zero for a blended material.
    alpha_cutoff: f32,
    roughness: f32,
    metalness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    // Pulses a second, and pulses a metre.
    pulse: vec2f,
    finish: Finish,
    layers: LayersRecord,
    glass: Glass,
    maps: array<MapRecord, 21>,
    paint: PaintRecord,
}

var<storage> materials: array<MaterialRecord>;

struct Surface {
    albedo: vec3f,
    occlusion: f32,
    normal: vec3f,
    // How much the normal varies within the pixel, to add to the square of GGX's alpha.
    normal_variance: f32,
    emission: vec3f,
    roughness: f32,
    metalness: f32,
    lit: bool,
    material: u32,
}

// All that a material has at one point, beyond a `Surface`.
struct Layers {
    // What a non-metal reflects head-on, and at a grazing angle.
    reflectance: vec3f,
    grazing: f32,
    coat: f32,
    coat_roughness: f32,
    coat_normal: vec3f,
    sheen: vec3f,
    sheen_roughness: f32,
    anisotropy: f32,
    // The way that highlights stretch.
    brush: vec3f,
    iridescence: f32,
    film_nm: f32,
    film_ior: f32,
    translucency: f32,
    translucency_color: vec3f,
    transmission: f32,
    // In the mesh's units.
    thickness: f32,
}

fn plain_layers(surface: Surface) -> Layers {
    let finish = materials[surface.material].finish;
    var out: Layers;
    out.reflectance = min(finish.reflectance, vec3f(1.0)) * finish.specular;
    out.grazing = finish.specular;
    out.coat = finish.coat;
    out.coat_roughness = finish.coat_roughness;
    out.coat_normal = surface.normal;
    return out;
}

// `w` is 1 for a point and 0 for a step.
fn map_uv(map: MapRecord, uvs: vec4f, w: f32) -> vec2f {
    let uv = vec3f(select(uvs.xy, uvs.zw, (map.flags & SECOND_UV_SET) != 0u), w);
    return vec2f(dot(map.u, uv), dot(map.v, uv));
}

// Where to sample with a smooth and repeating filter, to get what the map's own would give.
fn as_if_repeating(uv: vec2f, flags: u32, size: vec2f) -> vec2f {
    let mirrored = (vec2u(flags) & MIRRORED_UV) != vec2u(0u);
    let clamped = (vec2u(flags) & CLAMPED_UV) != vec2u(0u);
    let folded = select(uv, 1.0 - abs(1.0 - 2.0 * fract(uv / 2.0)), mirrored);
    let inside = select(folded, clamp(folded, 0.5 / size, 1.0 - 0.5 / size), mirrored | clamped);
    return select(inside, (floor(inside * size) + 0.5) / size, (flags & NEAREST) != 0u);
}

fn straightened(premultiplied: vec4f) -> vec4f {
    return vec4f(min(premultiplied.rgb / max(premultiplied.a, 1e-4), vec3f(1.0)), premultiplied.a);
}

// A bright head with a fading tail, over a dim steady glow.
fn pulse_at(world_x: f32, time: f32, pulse: vec2f) -> f32 {
    let phase = fract(world_x * pulse.y - time * pulse.x);
    let along = select(phase, 1.0 - phase, pulse.x < 0.0);
    return select(
        0.12 + 0.88 * pow(along, 8.0) * smoothstep(0.0, 0.02, 1.0 - along),
        1.0,
        pulse.y == 0.0,
    );
}

fn flashed(surface: Surface, flash: vec4f) -> Surface {
    var out = surface;
    out.albedo *= 1.0 - flash.a;
    out.emission = mix(surface.emission, flash.rgb, flash.a);
    return out;
}
