// A decal as the GPU holds it, in the world or as a material's sticker.

const WRITES_ALBEDO = 1u;
const WRITES_NORMAL = 2u;
const WRITES_EMISSION = 4u;
const WRITES_ROUGHNESS = 8u;
const WRITES_METALNESS = 16u;
const DITHERED = 32u;
// Only a sticker has it.
const BOTH_SIDES = 64u;

struct DecalRecord {
    rotation: vec4f,
    position: vec3f,
    opacity: f32,
    size: vec3f,
    flags: u32,
    albedo: vec3f,
    roughness: f32,
    emission: vec3f,
    metalness: f32,
    // The albedo, shape and normal maps.
    layers: vec3u,
    depth_fade: f32,
    // The cosines at which the decal is gone and is whole.
    angle_fade: vec2f,
    death: f32,
    fade_seconds: f32,
}
