// The sun, the sky's light, the backdrop and the fog.
#import common/panorama
#import common/view

// Whether the panorama's bright parts are lights of their own, and so no part of the sky's light.
override SKY_LIGHTS: bool = false;

// Far enough for any fog to have had its say.
const SKY_DISTANCE = 20000.0;

struct SkyLight {
    toward: vec3f,
    // The tangent of its radius.
    spread: f32,
    light: vec3f,
}

struct SkyUniform {
    // Nine spherical harmonics of the sky, already convolved with the cosine lobe and divided by
    // pi.
    harmonics: array<vec4f, 9>,
    lights: array<SkyLight, 4>,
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
    light_count: u32,
    // The tangent of the sun's radius.
    sun_spread: f32,
    // How far from the camera the fog is lit.
    shaft_reach: f32,
    // What is taken to lie behind tinted glass, where one alpha must stand for three.
    backlight: vec3f,
    // The share of that light which even clear glass shows, or it could hardly be seen.
    glass_body: f32,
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

fn out_of_panorama(direction: vec3f) -> vec3f {
    return in_panorama(direction.zyx).zyx;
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

fn filtered_sky(direction: vec3f, roughness: f32) -> vec4f {
    let level = roughness * ROUGHEST_LEVEL;
    return textureSampleLevel(reflections, linear_sampler, in_panorama(direction), level)
        * sky.lighting_intensity;
}

fn bright_part(texel: vec4f) -> vec3f {
    return texel.rgb * select(0.0, saturate(texel.a / max(luminance(texel.rgb), 1e-9)), SKY_LIGHTS);
}

fn sky_reflection(direction: vec3f, roughness: f32) -> vec3f {
    let texel = filtered_sky(direction, roughness);
    return texel.rgb - bright_part(texel);
}

fn sky_lights_reflection(direction: vec3f, roughness: f32) -> vec3f {
    return bright_part(filtered_sky(direction, roughness));
}

fn backdrop(direction: vec3f) -> vec3f {
    let from_sun = distance(direction, sky.toward_sun);
    let sun = 4.0 * (1.0 - smoothstep(0.016, 0.02, from_sun)) + 0.1 * exp(-6.0 * from_sun);
    return sample_panorama(in_panorama(direction), 0.0).rgb * sky.backdrop_intensity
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

// Of the light that crosses a metre of air at a point, the share that is scattered to the camera,
// for each unit that arrives from `toward`. The phase function is Henyey and Greenstein's.
fn air_scattering(position: vec3f, toward: vec3f) -> vec3f {
    const FORWARD = 0.5;
    let ray = -toward_camera(position);
    let spread = 1.0 + FORWARD * FORWARD - 2.0 * FORWARD * dot(ray, toward);
    let phase = (1.0 - FORWARD * FORWARD) / (4.0 * PI * spread * sqrt(spread));
    let density = sky.fog_density * exp(min(-sky.fog_falloff * position.y, 20.0));
    return sky.fog_color * density * phase;
}

struct Air {
    start: vec3f,
    end: vec3f,
}

// The lit part of the fog between the camera and a point.
fn air_before(position: vec3f) -> Air {
    let ray = -toward_camera(position);
    let length = dot(position, ray);
    let lengths = min(vec2f(sky.fog_start, max(sky.shaft_reach, sky.fog_start)), vec2f(length));
    return Air(position + ray * (lengths.x - length), position + ray * (lengths.y - length));
}

// Premultiplied light, for a surface that lets `through` pass from an unknown background.
// Alpha passes the grey part of that, and the rest is lit from behind.
fn over_nothing(light: vec3f, through: vec3f, is_glass: bool) -> vec4f {
    let grey = least(through) * select(1.0, 1.0 - sky.glass_body, is_glass);
    return vec4f(light + (through - grey) * sky.backlight, 1.0 - grey);
}

fn fogged(light: vec3f, position: vec3f) -> vec3f {
    return storable(mix(sky.fog_color, light, fog_transmittance(position)));
}
