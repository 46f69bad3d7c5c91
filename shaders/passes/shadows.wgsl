// Draws casters into one cascade.
#import common/instance
#import common/maps

struct CasterUniform {
    // From positions relative to `origin`, the cascade's centre, so that the map does not depend on
    // the camera.
    clip_from_origin: mat4x4f,
    origin: vec3f,
}

var<uniform> caster: CasterUniform;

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
    @location(1) alpha: f32,
    @location(2) @interpolate(flat) material: u32,
}

@vertex
fn masked_vertex(
    placement: Placement,
    @location(4) uvs: vec4f,
    @location(5) color: vec4f,
) -> Masked {
    let instance = &instances[placement.instance];
    return Masked(clip_position(placement), uvs, color.a * instance.tint.a, instance.material);
}

@fragment
fn masked_fragment(masked: Masked) {
    let alpha = albedo_at(masked.material, masked.uvs).a * masked.alpha;
    if alpha < materials[masked.material].alpha_cutoff {
        discard;
    }
}
