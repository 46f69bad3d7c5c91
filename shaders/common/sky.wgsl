// The sun, the sky's light, the backdrop and the fog.
#import common/panorama
#import common/view

struct SkyUniform {
    // Nine spherical harmonics of the sky, already convolved with the cosine lobe and divided by
    // pi.
    harmonics: array<vec4f, 9>,
    toward_sun: vec3f,
    backdrop_intensity: f32,
    sun_light: vec3f,
    lighting_intensity: f32,
    fog_color: vec3f,
    // At the camera's height.
    fog_density: f32,
    // The cosine and sine of the panorama's turn.
    turn: vec2f,
    fog_falloff: f32,
    fog_start: f32,
    // 0 where the panorama has a sun of its own.
    sun_disc: f32,
}

var<uniform> sky: SkyUniform;
var reflections: texture_cube<f32>;
var linear_sampler: sampler;

fn in_panorama(direction: vec3f) -> vec3f {
    return vec3f(
        dot(direction.xz, sky.turn * vec2f(1.0, -1.0)),
        direction.y,
        dot(direction.xz, sky.turn.yx),
    );
}

// What a white matte surface shows (Ramamoorthi and Hanrahan, "An Efficient Representation for
// Irradiance Environment Maps", 2001).
fn sky_diffuse(normal: vec3f) -> vec3f {
    let n = in_panorama(normal);
    let linear =
        sky.harmonics[0] + sky.harmonics[1] * n.x + sky.harmonics[2] * n.y + sky.harmonics[3] * n.z;
    let mixed =
        sky.harmonics[4] * n.x * n.y + sky.harmonics[5] * n.y * n.z + sky.harmonics[6] * n.z * n.x;
    let squared =
        sky.harmonics[7] * (3.0 * n.y * n.y - 1.0) + sky.harmonics[8] * (n.x * n.x - n.z * n.z);
    return max((linear + mixed + squared).rgb, vec3f(0.0)) * sky.lighting_intensity;
}

fn sky_reflection(direction: vec3f, roughness: f32) -> vec3f {
    let level = roughness * ROUGHEST_LEVEL;
    return textureSampleLevel(reflections, linear_sampler, in_panorama(direction), level).rgb
        * sky.lighting_intensity;
}

fn backdrop(direction: vec3f) -> vec3f {
    let from_sun = distance(direction, sky.toward_sun);
    let sun = 4.0 * (1.0 - smoothstep(0.016, 0.02, from_sun)) + 0.1 * exp(-6.0 * from_sun);
    return sample_panorama(in_panorama(direction), 0.0) * sky.backdrop_intensity
        + sky.sun_light * sun * sky.sun_disc;
}

// The share of a point's light that reaches the camera: density falls exponentially with height,
// integrated along the ray in closed form.
fn fog_transmittance(position: vec3f) -> f32 {
    let ray = -toward_camera(position);
    let length = max(dot(position, ray) - sky.fog_start, 0.0);
    let start_height = position.y - ray.y * length;
    let rise = clamp(sky.fog_falloff * ray.y * length, -40.0, 1e6);
    let mean = select((1.0 - exp(-rise)) / rise, 1.0 - rise / 2.0, abs(rise) < 0.01);
    return exp(-sky.fog_density * exp(min(-sky.fog_falloff * start_height, 20.0)) * length * mean);
}

fn fogged(light: vec3f, position: vec3f) -> vec3f {
    return storable(mix(sky.fog_color, light, fog_transmittance(position)));
}
