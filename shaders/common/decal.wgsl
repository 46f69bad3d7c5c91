// A decal as the GPU holds it.
#import common/tangent_frame
#import common/view

const WRITES_ALBEDO = 1u;
const WRITES_NORMAL = 2u;
const WRITES_EMISSION = 4u;
const WRITES_ROUGHNESS = 8u;
const WRITES_METALNESS = 16u;
const DITHERED = 32u;
const NO_MAP = 0xffffffffu;
const FLAT = vec4f(0.5, 0.5, 1.0, 1.0);

// Premultiplied.
var decal_colors: texture_2d_array<f32>;
var decal_normals: texture_2d_array<f32>;
var decal_sampler: sampler;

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

var<storage> decals: array<DecalRecord>;

fn rotate(rotation: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

// `corner` runs from -0.5 to 0.5.
// Mirroring stays out of the geometry, where it would turn back faces to the front.
fn clip_from_box(decal: DecalRecord, corner: vec3f) -> vec4f {
    let relative =
        rotate(decal.rotation, corner * abs(decal.size)) + (decal.position - view.position);
    return view.clip_from_relative * vec4f(relative, 1.0);
}

fn sample_decal(
    maps: texture_2d_array<f32>,
    layer: u32,
    footprint: Footprint,
    missing: vec4f,
) -> vec4f {
    if layer == NO_MAP {
        return missing;
    }
    return textureSampleGrad(
        maps,
        decal_sampler,
        footprint.uv,
        layer,
        footprint.across,
        footprint.down,
    );
}

fn named(flags: u32, channel: u32, opacity: f32) -> f32 {
    return select(0.0, opacity, (flags & channel) != 0u);
}

fn decal_opacity(decal: DecalRecord) -> f32 {
    return decal.opacity * saturate((decal.death - view.time) / decal.fade_seconds);
}

// `fades` has the two cosines, the depth fade and the opacity. `height` runs from -0.5 to 0.5.
fn faded(fades: vec4f, facing: f32, height: f32) -> f32 {
    let by_angle = smoothstep(fades.x, fades.y, facing);
    let by_depth = saturate((1.0 - 2.0 * abs(height)) / fades.z);
    return fades.w * by_angle * by_depth;
}
