// The one place that knows how a surface is packed into the G-buffer.
#import common/material

// Set beside the material id on surfaces that decals skip.
const REFUSES_DECALS = 0x8000u;

struct PackedSurface {
    @location(0) albedo: vec4f,
    @location(1) normal: vec4f,
    @location(2) emission: vec4f,
    @location(3) roughness: f32,
    @location(4) metalness: f32,
    @location(5) material: u32,
    @location(6) motion: vec2f,
}

// The first five targets again.
// Each alpha is the opacity with which the blend unit mixes that channel in.
struct SurfaceBlend {
    @location(0) albedo: vec4f,
    @location(1) normal: vec4f,
    @location(2) emission: vec4f,
    @location(3) roughness: vec4f,
    @location(4) metalness: vec4f,
}

var gbuffer_albedo: texture_2d<f32>;
var gbuffer_normal: texture_2d<f32>;
var gbuffer_emission: texture_2d<f32>;
var gbuffer_roughness: texture_2d<f32>;
var gbuffer_metalness: texture_2d<f32>;
var gbuffer_motion: texture_2d<f32>;
var gbuffer_material: texture_2d<u32>;

// Plain xyz, because decals blend it: an octahedral encoding folds when blended.
fn pack_normal(normal: vec3f) -> vec3f {
    return normal * 0.5 + 0.5;
}

fn pack_surface(
    surface: Surface,
    motion: vec2f,
    receives_decals: bool,
    is_dynamic: bool,
) -> PackedSurface {
    return PackedSurface(
        vec4f(surface.albedo, surface.occlusion),
        vec4f(pack_normal(surface.normal), (2.0 * f32(surface.lit) + f32(is_dynamic)) / 3.0),
        vec4f(min(surface.emission, vec3f(BRIGHTEST)), surface.normal_variance),
        surface.roughness,
        surface.metalness,
        surface.material | select(REFUSES_DECALS, 0u, receives_decals),
        motion,
    );
}

fn receives_decals(pixel: vec2i) -> bool {
    return (textureLoad(gbuffer_material, pixel, 0).x & REFUSES_DECALS) == 0u;
}

fn is_dynamic(pixel: vec2i) -> bool {
    return (u32(textureLoad(gbuffer_normal, pixel, 0).w * 3.0 + 0.5) & 1u) != 0u;
}

// Opposed normals blend to nearly nothing, whose direction is rounding noise; `facet_normal` stands
// in for those.
fn unpack_surface(pixel: vec2i, facet_normal: vec3f) -> Surface {
    let albedo = textureLoad(gbuffer_albedo, pixel, 0);
    let packed_normal = textureLoad(gbuffer_normal, pixel, 0);
    let emission = textureLoad(gbuffer_emission, pixel, 0);
    let normal = packed_normal.xyz * 2.0 - 1.0;
    return Surface(
        albedo.rgb,
        albedo.a,
        normalize(select(facet_normal, normal, dot(normal, normal) > 4e-4)),
        emission.a,
        emission.rgb,
        textureLoad(gbuffer_roughness, pixel, 0).x,
        textureLoad(gbuffer_metalness, pixel, 0).x,
        packed_normal.w > 0.5,
        textureLoad(gbuffer_material, pixel, 0).x & ~REFUSES_DECALS,
    );
}
