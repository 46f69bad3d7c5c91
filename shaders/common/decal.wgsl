// Reading a decal, and laying it over a surface.
#import common/decal_record
#import common/material
#import common/tangent_frame
#import common/view

const NO_MAP = 0xffffffffu;
const FLAT = vec4f(0.5, 0.5, 1.0, 1.0);

// Premultiplied.
var decal_colors: texture_2d_array<f32>;
var decal_normals: texture_2d_array<f32>;
var decal_sampler: sampler;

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

struct Marked {
    surface: Surface,
    opacity: f32,
}

// What the blend unit does in the decals' pass. `frame` is the image's right, its up, and the
// normal that it bends. The normal that comes out is not of unit length.
fn with_decal(
    under: Surface,
    decal: DecalRecord,
    footprint: Footprint,
    frame: mat3x3f,
    fade: f32,
) -> Marked {
    let color = straightened(sample_decal(decal_colors, decal.layers.x, footprint, vec4f(1.0)));
    let opacity = sample_decal(decal_colors, decal.layers.y, footprint, color).a * fade;
    let bent = sample_decal(decal_normals, decal.layers.z, footprint, FLAT).xyz * 2.0 - 1.0;
    let albedo = decal.albedo * color.rgb;
    let normal = normalize_or(frame * bent, frame[2]);
    let emission = decal.emission * color.rgb;
    let flags = decal.flags;
    var out = under;
    out.albedo = mix(under.albedo, albedo, named(flags, WRITES_ALBEDO, opacity));
    out.normal = mix(under.normal, normal, named(flags, WRITES_NORMAL, opacity));
    out.emission = mix(under.emission, emission, named(flags, WRITES_EMISSION, opacity));
    out.roughness = mix(under.roughness, decal.roughness, named(flags, WRITES_ROUGHNESS, opacity));
    out.metalness = mix(under.metalness, decal.metalness, named(flags, WRITES_METALNESS, opacity));
    return Marked(out, opacity);
}
