// A decal as the GPU holds it.
#import common/view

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
