// A material's textures, in a fragment shader. Each of the first five slots binds the array that
// holds textures of that size, and the rest share one, to stay within sixteen bindings.
//
// The importer gives `footprint_scale()`.
#import common/tangent_frame
#import common/textured

// One bit for each slot that this pipeline's materials fill.
override MAPS: u32 = 0u;
// A graphics card samples much faster by its own gradients. Lavapipe gets those wrong: see
// `map_footprint`.
override GIVES_GRADIENTS: bool = false;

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
var layer_maps: texture_2d_array<f32>;
var layer_sampler: sampler;

fn has_map(material: u32, slot: u32) -> bool {
    return ((MAPS >> slot) & 1u) != 0u;
}

// Derivatives are taken before the transform. Lavapipe does not load storage for the pixels just
// outside a triangle, so a derivative of anything loaded jumps along every edge.
fn map_footprint(map: MapRecord, uvs: vec4f) -> Footprint {
    return Footprint(
        map_uv(map, uvs, 1.0),
        map_uv(map, dpdx(uvs), 0.0) * footprint_scale(),
        map_uv(map, dpdy(uvs), 0.0) * footprint_scale(),
    );
}

// `is_folded` says that `at.uv` may jump from one pixel to the next.
fn sample_map(
    map: MapRecord,
    at: Footprint,
    maps: texture_2d_array<f32>,
    maps_sampler: sampler,
    is_folded: bool,
) -> vec4f {
    var texel: vec4f;
    if GIVES_GRADIENTS || is_folded {
        texel = textureSampleGrad(maps, maps_sampler, at.uv, map.layer, at.across, at.down);
    } else {
        texel = textureSampleBias(maps, maps_sampler, at.uv, map.layer, log2(footprint_scale()));
    }
    if (map.flags & FROM_VIEW) != 0u {
        return vec4f(linear_from_srgb(texel.rgb / max(texel.a, 1e-4)), texel.a);
    }
    return texel;
}

fn with_third_axis(stored: vec2f) -> vec4f {
    let lean = stored * 2.0 - 1.0;
    return vec4f(stored, sqrt(saturate(1.0 - dot(lean, lean))) * 0.5 + 0.5, 1.0);
}

// White where the material has no such map.
fn map_texel(material: u32, slot: u32, uvs: vec4f) -> vec4f {
    if !has_map(material, slot) {
        return vec4f(1.0);
    }
    let map = materials[material].maps[slot];
    var at = map_footprint(map, uvs);
    switch slot {
        case ALBEDO_MAP: {
            let texel = sample_map(map, at, albedo_maps, albedo_sampler, false);
            return select(texel, straightened(texel), (map.flags & PREMULTIPLIED) != 0u);
        }
        case NORMAL_MAP: {
            let texel = sample_map(map, at, normal_maps, normal_sampler, false);
            return select(texel, with_third_axis(texel.xy), (map.flags & TWO_AXES) != 0u);
        }
        case ROUGHNESS_METALNESS_MAP: {
            return sample_map(
                map,
                at,
                roughness_metalness_maps,
                roughness_metalness_sampler,
                false,
            );
        }
        case OCCLUSION_MAP: {
            return sample_map(map, at, occlusion_maps, occlusion_sampler, false);
        }
        case EMISSION_MAP: { return sample_map(map, at, emission_maps, emission_sampler, false); }
        default: {
            at.uv = as_if_repeating(at.uv, map.flags, vec2f(textureDimensions(layer_maps)));
            let texel = sample_map(map, at, layer_maps, layer_sampler, true);
            return select(texel, straightened(texel), slot == PATTERN_MAP);
        }
    }
}

// Whether a masked material is drawn. `alpha` is `albedo_at`'s, and `tint` multiplies it.
//
// A cut-out's mips hold the share of their texels that pass. Against a fixed threshold a thin fence
// would vanish with distance, so there the threshold is `dither` (Wyman and McGuire, "Hashed Alpha
// Testing", 2017).
fn passes_cutoff(material: u32, uvs: vec4f, alpha: f32, tint: f32, dither: f32) -> bool {
    let cutoff = materials[material].alpha_cutoff;
    if !has_map(material, ALBEDO_MAP) {
        return alpha * tint >= cutoff;
    }
    let map = materials[material].maps[ALBEDO_MAP];
    let at = map_footprint(map, uvs);
    let size = vec2f(textureDimensions(albedo_maps));
    let texels = max(length(at.across * size), length(at.down * size));
    let minified = saturate(log2(max(texels, 1.0))) * f32((map.flags & PREMULTIPLIED) != 0u);
    let whole = materials[material].albedo.a * tint;
    return whole >= cutoff && alpha * tint >= mix(cutoff, dither * whole, minified);
}
