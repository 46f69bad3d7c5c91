// What a user's pass is given, beyond what a 2D shader is.
#import common/effect

struct FerritePass {
    size_px: vec2f,
    time: f32,
}

var<uniform> ferrite_pass: FerritePass;
var ferrite_output: texture_storage_2d<rgba16float, write>;
var ferrite_scene_light: texture_2d<f32>;
var ferrite_gbuffer_albedo: texture_2d<f32>;
var ferrite_gbuffer_emission: texture_2d<f32>;
var ferrite_gbuffer_roughness: texture_2d<f32>;
var ferrite_gbuffer_metalness: texture_2d<f32>;
var ferrite_gbuffer_motion: texture_2d<f32>;
var ferrite_repeat_sampler: sampler;

// A compute thread's pixel of the output.
fn ferrite_pixel(id: vec2u) -> Pixel {
    return Pixel((vec2f(id) + 0.5) / ferrite_pass.size_px, ferrite_pass.size_px, ferrite_pass.time);
}

// Does nothing past the output's edge.
fn ferrite_store(id: vec2u, color: vec4f) {
    if all(id < textureDimensions(ferrite_output)) {
        textureStore(ferrite_output, id, color);
    }
}

// Linear, before exposure, with premultiplied alpha.
fn ferrite_light(uv: vec2f) -> vec4f {
    return textureSampleLevel(ferrite_scene_light, ferrite_sampler, uv, 0.0);
}

fn ferrite_albedo(uv: vec2f) -> vec3f {
    return textureLoad(ferrite_gbuffer_albedo, ferrite_texel(uv), 0).rgb;
}

fn ferrite_emission(uv: vec2f) -> vec3f {
    return textureLoad(ferrite_gbuffer_emission, ferrite_texel(uv), 0).rgb;
}

fn ferrite_roughness(uv: vec2f) -> f32 {
    return textureLoad(ferrite_gbuffer_roughness, ferrite_texel(uv), 0).x;
}

fn ferrite_metalness(uv: vec2f) -> f32 {
    return textureLoad(ferrite_gbuffer_metalness, ferrite_texel(uv), 0).x;
}

// A frame ago, this surface was at `uv` less this.
fn ferrite_motion(uv: vec2f) -> vec2f {
    return textureLoad(ferrite_gbuffer_motion, ferrite_texel(uv), 0).xy;
}
