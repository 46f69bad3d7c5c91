// Materials as the GPU holds them, and what they come to at one point.
#import common/math

const SHADING_CHARACTER = 1u;
const SHADING_UNLIT = 2u;

// What lighting needs beyond the G-buffer, and looks up by material id.
struct Finish {
    // What a non-metal reflects head-on, and at a grazing angle.
    reflectance: vec3f,
    grazing: f32,
    coat: f32,
    coat_roughness: f32,
    shading: u32,
    transmission: f32,
}

struct MapRecord {
    // The rows of the texture transform.
    u: vec3f,
    layer: u32,
    v: vec3f,
    flags: u32,
}

struct MaterialRecord {
    albedo: vec4f,
    emission: vec3f,
    alpha_cutoff: f32,
    roughness: f32,
    metalness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    // Pulses a second, and pulses a metre.
    pulse: vec2f,
    finish: Finish,
    maps: array<MapRecord, 5>,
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
