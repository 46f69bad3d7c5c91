// Camera-facing quads with procedural shapes, which fade where they meet a surface.
#import common/depth
#import common/lamps
#import common/shadow
#import common/sky
#import common/transparent

const GLOW = 0u;
const SPARK = 1u;
const SMOKE = 2u;
const RING = 3u;

struct ParticleRecord {
    color: vec4f,
    position: vec3f,
    radius: f32,
    // The path that it is stretched along.
    streak: vec3f,
    shape: u32,
}

var<storage> particles: array<ParticleRecord>;

struct Sprite {
    @builtin(position) pixel: vec4f,
    // -1 to 1.
    @location(0) at: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) radius: f32,
    @location(3) @interpolate(flat) shape: u32,
}

// A puff is lit once, at its centre, as an even scatterer.
fn light_on_smoke(position: vec3f) -> vec3f {
    let cluster = cluster_at(pixel_of(position), position);
    var direct = sky.sun_light * sun_visibility(position, sky.toward_sun, vec2f(0.5));
    for (var word = 0u; word < clusters.words; word++) {
        for (var mask = cluster_masks[cluster + word]; mask != 0u; mask &= mask - 1u) {
            direct += arrival_from(lamps[word * 32u + firstTrailingBit(mask)], position).light;
        }
    }
    return sky_diffuse(vec3f(0.0, 1.0, 0.0)) + direct / (2.0 * PI);
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Sprite {
    let particle = particles[index];
    let at = strip_corner(vertex) * 2.0 - 1.0;
    let streak = vec2f(dot(particle.streak, view.right), dot(particle.streak, view.up));
    let along = normalize_or(vec3f(streak, 0.0), vec3f(1.0, 0.0, 0.0)).xy;
    let offset = along * at.x * (particle.radius + length(streak) / 2.0)
        + vec2f(-along.y, along.x) * at.y * particle.radius;
    let corner = particle.position + view.right * offset.x + view.up * offset.y;

    var color = particle.color;
    if particle.shape == SMOKE {
        color = vec4f(
            fogged(color.rgb * light_on_smoke(particle.position), particle.position),
            color.a,
        );
    } else {
        color.a *= fog_transmittance(particle.position);
    }
    return Sprite(
        view.clip_from_relative * vec4f(corner, 1.0),
        at,
        color,
        particle.radius,
        particle.shape,
    );
}

// How much light the shape gives at a point, and how much of what is behind it hides.
fn shape_at(shape: u32, at: vec2f, pixel_width: f32) -> vec2f {
    let inward = saturate(1.0 - length(at));
    switch shape {
        case GLOW: { return vec2f(inward * inward, 0.0); }
        case SPARK: { return vec2f(saturate(inward / pixel_width)); }
        case SMOKE: { return vec2f(smoothstep(0.0, 0.7, inward)); }
        case RING: {
            return vec2f(
                smoothstep(0.0, 0.06, inward) * (1.0 - smoothstep(0.06, 0.22, inward)),
                0.0,
            );
        }
        default: {
            let rays = saturate(1.0 - sqrt(abs(at.x)) - sqrt(abs(at.y)));
            return vec2f(saturate(3.0 * rays) + 0.3 * inward * inward * inward, 0.0);
        }
    }
}

@fragment
fn fragment(sprite: Sprite) -> Transparent {
    let shape = shape_at(sprite.shape, sprite.at, max(length(fwidth(sprite.at)), 1e-4));
    let pixel = vec2i(sprite.pixel.xy);
    let behind = distance_from_depth(textureLoad(depth, pixel, 0));
    let softness = saturate((behind - distance_from_depth(sprite.pixel.z)) / (0.5 * sprite.radius));
    var light = vec4f(sprite.color.rgb * shape.x, shape.y) * sprite.color.a * softness;
    if AMONG_GLASS && sprite.pixel.z < textureLoad(nearest_depth, pixel, 0) {
        let through = 1.0 - textureLoad(nearest_opacity, pixel, 0).rgb;
        light *= vec4f(through, luminance(through));
    }
    return Transparent(light, vec4f(saturate(2.0 * max(greatest(light.rgb), light.a))));
}
