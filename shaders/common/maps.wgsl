// A material's textures. Each slot binds the array that holds textures of that size.
#import common/material
#import common/tangent_frame

// One bit for each slot that this pipeline's materials fill.
override MAPS: u32 = 0u;

const ALBEDO_MAP = 0u;
const NORMAL_MAP = 1u;
const ROUGHNESS_METALNESS_MAP = 2u;
const OCCLUSION_MAP = 3u;
const EMISSION_MAP = 4u;

const SECOND_UV_SET = 1u;
// A view's target holds premultiplied sRGB, which no texture format decodes.
const FROM_VIEW = 2u;

var albedo_maps: texture_2d_array<f32>;
var albedo_sampler: sampler;
var normal_maps: texture_2d_array<f32>;
var normal_sampler: sampler;
var roughness_metalness_maps: texture_2d_array<f32>;
var roughness_metalness_sampler: sampler;
var occlusion_maps: texture_2d_array<f32>;
var occlusion_sampler: sampler;
var emission_maps: texture_2d_array<f32>;
var emission_sampler: sampler;

fn has_map(slot: u32) -> bool {
    return (MAPS >> slot & 1u) != 0u;
}

// `w` is 1 for a point and 0 for a step.
fn map_uv(map: MapRecord, uvs: vec4f, w: f32) -> vec2f {
    let uv = vec3f(select(uvs.xy, uvs.zw, (map.flags & SECOND_UV_SET) != 0u), w);
    return vec2f(dot(map.u, uv), dot(map.v, uv));
}

// Derivatives are taken before the transform. Lavapipe does not load storage for the pixels just
// outside a triangle, so a derivative of anything loaded jumps along every edge.
fn map_footprint(map: MapRecord, uvs: vec4f) -> Footprint {
    return Footprint(
        map_uv(map, uvs, 1.0),
        map_uv(map, dpdx(uvs), 0.0),
        map_uv(map, dpdy(uvs), 0.0),
    );
}

// White where the material has no such map.
fn sample_map(
    material: u32,
    slot: u32,
    maps: texture_2d_array<f32>,
    maps_sampler: sampler,
    uvs: vec4f,
) -> vec4f {
    if !has_map(slot) {
        return vec4f(1.0);
    }
    let map = materials[material].maps[slot];
    let footprint = map_footprint(map, uvs);
    let texel = textureSampleGrad(
        maps,
        maps_sampler,
        footprint.uv,
        map.layer,
        footprint.across,
        footprint.down,
    );
    if (map.flags & FROM_VIEW) != 0u {
        return vec4f(linear_from_srgb(texel.rgb / max(texel.a, 1e-4)), texel.a);
    }
    return texel;
}

fn albedo_at(material: u32, uvs: vec4f) -> vec4f {
    return materials[material].albedo
        * sample_map(material, ALBEDO_MAP, albedo_maps, albedo_sampler, uvs);
}
