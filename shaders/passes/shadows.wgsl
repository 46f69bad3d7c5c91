// Draws casters into one cascade, or one tile of the shadow atlas.
#import common/instance
#import common/maps

// Whether the material is blended or glass, and so stops only some of the light.
override TRANSPARENT: bool = false;

// Thick glass gathers light elsewhere, and leaves only about this much in its shadow.
const UNBENT_SHARE = 0.3;

struct CasterUniform {
    // From positions relative to `origin`, the lamp or the map's centre, so that the map does not
    // depend on the camera.
    clip_from_origin: mat4x4f,
    origin: vec3f,
}

var<uniform> caster: CasterUniform;

fn footprint_scale() -> f32 {
    return 1.0;
}

@vertex
fn solid_vertex(placement: Placement) -> @builtin(position) vec4f {
    return clip_position(placement);
}

fn clip_position(placement: Placement) -> vec4f {
    return caster.clip_from_origin * vec4f(posed_position(placement, caster.origin), 1.0);
}

struct Masked {
    @builtin(position) clip: vec4f,
    @location(0) uvs: vec4f,
    @location(1) tint: vec4f,
    @location(2) @interpolate(flat) material: u32,
    @location(3) @interpolate(flat) scale: f32,
}

@vertex
fn masked_vertex(
    placement: Placement,
    @location(4) uvs: vec4f,
    @location(5) color: vec4f,
) -> Masked {
    let instance = &instances[placement.instance];
    let scale = mean_scale(linear_part(instance.rows));
    return Masked(clip_position(placement), uvs, color * instance.tint, instance.material, scale);
}

fn opacity_of(masked: Masked, albedo: vec4f) -> f32 {
    let id = masked.material;
    let clear = transmission_at(id, masked.uvs) * (1.0 - roughness_metalness_at(id, masked.uvs).y);
    let glass = materials[id].glass;
    let left = exp(-glass.absorption * thickness_at(id, masked.uvs) * masked.scale);
    let unbent = select(1.0, UNBENT_SHARE, glass.thickness > 0.0);
    let coverage = select(1.0, albedo.a, materials[id].alpha_cutoff < 0.0);
    return coverage * (1.0 - clear * unbent * luminance(albedo.rgb * left));
}

@fragment
fn masked_fragment(masked: Masked) {
    let albedo = albedo_at(masked.material, masked.uvs);
    // A pattern of 2 x 2 texels, which every filter smooths to an even grey.
    let dither = bayer(vec2u(masked.clip.xy) % 2u) + 3.0 / 32.0;
    var casts = passes_cutoff(masked.material, masked.uvs, albedo.a, masked.tint.a, dither);
    if TRANSPARENT {
        casts &= opacity_of(masked, albedo * masked.tint) > dither;
    }
    if !casts {
        discard;
    }
}

// Covers the viewport with the far plane, since a pass can clear only a whole texture.
@vertex
fn clearing_vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    // A pipeline must bind something.
    _ = caster.origin;
    return vec4f(strip_corner(vertex) * 2.0 - 1.0, 0.0, 1.0);
}
