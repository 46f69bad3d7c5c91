// Picks points on the lights, and finds how much of them gets through.
#import common/lamps
#import common/sky
#import rays/hit
#import rays/random

const SUN = 0u;
const LAMP = 1u;
const SKY = 2u;
const EMITTER = 3u;
// Of more lamps than this, so many are weighed against each other.
const LAMP_CANDIDATES = 32u;
const MOST_VEILS = 24;

// In the world's coordinates, and not only those in view.
var<storage> ray_lamps: array<Lamp>;
// The chance that this texel of the panorama, or an earlier one, is sampled.
var sky_chances: texture_2d<f32>;

struct LightSample {
    toward: vec3f,
    distance: f32,
    // Already divided by how likely it was.
    light: vec3f,
    // By solid angle. 0 for a light that no scattered ray can find.
    density: f32,
}

fn within_cone(axis: vec3f, spread: f32, random: vec2f) -> vec3f {
    return any_frame(axis) * vec3f(around(random.x) * sqrt(random.y) * spread, 1.0);
}

fn sample_sun(random: vec2f) -> LightSample {
    let toward = normalize(within_cone(sky.toward_sun, sky.sun_spread, random));
    return LightSample(toward, FAR, sky.sun_light, 0.0);
}

// One lamp, as likely as it is bright here. `normal` is zero in the air.
fn sample_lamp(position: vec3f, normal: vec3f, random: vec2f) -> LightSample {
    let candidates = min(rays.lamp_count, LAMP_CANDIDATES);
    let stride = f32(rays.lamp_count) / f32(max(candidates, 1u));
    var choice = random_pair();
    var chosen = 0u;
    var chosen_weight = 0.0;
    var total = 0.0;
    for (var candidate = 0u; candidate < candidates; candidate++) {
        let index = min(u32((f32(candidate) + choice.y) * stride), rays.lamp_count - 1u);
        let arrival = arrival_from(ray_lamps[index], position);
        let weight = greatest(arrival.light) * (0.05 + saturate(dot(normal, arrival.toward)));
        total += weight;
        // One number serves every choice, stretched to its full range after each.
        let share = weight / max(total, 1e-30);
        if choice.x < share {
            chosen = index;
            chosen_weight = weight;
            choice.x /= share;
        } else {
            choice.x = (choice.x - share) / max(1.0 - share, 1e-9);
        }
    }
    if chosen_weight == 0.0 {
        return LightSample();
    }
    let lamp = ray_lamps[chosen];
    let arrival = arrival_from(lamp, position);
    let away = distance(lamp.position, position);
    let toward = normalize(within_cone(arrival.toward, lamp.radius / max(away, 1e-9), random));
    let reach = max(away - lamp.radius, 0.0) * lamp.shadow_strength;
    return LightSample(toward, reach, arrival.light * (total * stride / chosen_weight), 0.0);
}

// A sky of three colours has no bright part, and scattered rays find it well enough.
fn is_sky_sampled() -> bool {
    return textureDimensions(sky_chances).x > 1u;
}

fn sky_chance_until(index: i32) -> f32 {
    let width = i32(textureDimensions(sky_chances).x);
    let clamped = max(index, 0);
    return textureLoad(sky_chances, vec2i(clamped % width, clamped / width), 0).x * f32(index >= 0);
}

fn sky_density(direction: vec3f) -> f32 {
    let size = vec2i(textureDimensions(sky_chances));
    let texel = min(vec2i(panorama_uv(in_panorama(direction)) * vec2f(size)), size - 1);
    let index = texel.y * size.x + texel.x;
    let chance = sky_chance_until(index) - sky_chance_until(index - 1);
    let solid_angle = 2.0 * PI * PI * max(length(direction.xz), 1e-4) / f32(size.x * size.y);
    return chance / solid_angle * f32(is_sky_sampled());
}

fn sky_radiance(direction: vec3f) -> vec3f {
    return sample_panorama(in_panorama(direction), 0.0).rgb * sky.lighting_intensity;
}

fn sample_sky(random: vec2f) -> LightSample {
    if !is_sky_sampled() {
        return LightSample();
    }
    let size = vec2i(textureDimensions(sky_chances));
    var range = vec2i(0, size.x * size.y - 1);
    while range.x < range.y {
        let middle = (range.x + range.y) / 2;
        let is_earlier = random.x < sky_chance_until(middle);
        range = select(vec2i(middle + 1, range.y), vec2i(range.x, middle), is_earlier);
    }
    let uv = (vec2f(vec2i(range.x % size.x, range.x / size.x)) + random_pair()) / vec2f(size);
    let level = around(uv.x - 0.5) * sin(uv.y * PI);
    let toward = out_of_panorama(vec3f(level.y, cos(uv.y * PI), -level.x));
    let density = max(sky_density(toward), 1e-12);
    return LightSample(toward, FAR, sky_radiance(toward) / density, density);
}

// An emitter is chosen by its power, and then any of its triangles.
fn emitter_density(contact: Contact, direction: vec3f, distance: f32) -> f32 {
    let instance = &ray_instances[contact.instance];
    let seen_area = contact.area * abs(dot(contact.facet_normal, direction));
    let chance = instance.chance / f32(instance.triangle_count);
    return chance * distance * distance / max(seen_area, 1e-20);
}

fn sample_emitter(position: vec3f, time: f32, random: vec2f) -> LightSample {
    if rays.emitter_count == 0u {
        return LightSample();
    }
    let choice = random_pair();
    var range = vec2u(0u, rays.emitter_count - 1u);
    while range.x < range.y {
        let middle = (range.x + range.y) / 2u;
        let is_earlier = choice.x < ray_instances[middle].chance_so_far;
        range = select(vec2u(middle + 1u, range.y), vec2u(range.x, middle), is_earlier);
    }
    let instance = &ray_instances[range.x];
    let triangle = instance.triangles + 3u * u32(choice.y * f32(instance.triangle_count));
    let weights = select(random, 1.0 - random, random.x + random.y > 1.0);
    let contact = contact_at(Hit(0.0, range.x, triangle, weights));
    let away = distance(contact.position, position);
    let toward = (contact.position - position) / max(away, 1e-20);
    let density = max(emitter_density(contact, toward, away), 1e-12);
    let alpha = albedo_at(contact.material, contact.uvs).a * contact.color.a;
    let seen = coverage_of(contact.material, alpha) * f32(!is_unseen_back(contact, toward, true));
    return LightSample(toward, away * 0.999, glow_of(contact, time) * (seen / density), density);
}

// The share of a light that gets along a ray. Scattered rays find other lights through thick glass,
// unless they are `unbent`, but never the sun or a lamp. So those pass straight through it.
fn transmittance(ray: Ray, reach: f32, is_sun_or_lamp: bool, unbent: bool) -> vec3f {
    var through = vec3f(1.0);
    var start = 0.0;
    let blockers = MEETS_LIGHT | select(0u, CASTS_SHADOWS, is_sun_or_lamp);
    for (var veil = 0; veil < MOST_VEILS && greatest(through) > 0.0; veil++) {
        let hit = trace(ray, vec2f(start, reach), blockers, true);
        if hit.instance == NOTHING {
            return through;
        }
        if (ray_instances[hit.instance].flags & SOLID) != 0u {
            break;
        }
        let contact = contact_at(hit);
        if !is_unseen_back(contact, ray.direction, false) {
            let albedo = albedo_at(contact.material, contact.uvs) * contact.color;
            let passes = unbent_transmittance(contact, albedo.rgb)
                * f32(is_sun_or_lamp || unbent || !is_thick(contact.material));
            through *= mix(vec3f(1.0), passes, coverage_of(contact.material, albedo.a));
        }
        start = hit.distance * 1.00001;
    }
    return vec3f(0.0);
}
