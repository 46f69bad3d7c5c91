// Follows light backward from the camera or a probe, sampling the lights at each surface and
// weighing those samples against the scattered ray (Veach, "Robust Monte Carlo Methods for Light
// Transport Simulation", 1997).
//
// The importer gives `detailed(hit, contact, surface) -> Dressed`, `scene_time()` and
// `FROM_CAMERA`.
#import rays/lights
#import rays/scatter

// With surfaces that are passed by, which are no bounce.
const MOST_STEPS = 48;
// Rare bright paths would take thousands of samples to average out, so they are dimmed to this.
const BRIGHTEST_BOUNCE = 10.0;
// Smoother than this, glass and metal show another surface and not their own.
const MIRROR_ROUGHNESS = 0.15;

struct Dressed {
    surface: Surface,
    layers: Layers,
}

struct Path {
    light: vec3f,
    // The share that meets nothing but glass, and so shows what is behind the scene.
    escaped: vec3f,
    direction: vec3f,
    // To the first surface, or FAR.
    distance: f32,
    // Of the first surface that is no mirror, to guide the denoiser.
    albedo: vec3f,
    normal: vec3f,
}

// What a path carries from surface to surface.
struct Walk {
    ray: Ray,
    // Nearer hits have been passed by.
    start: f32,
    weight: vec3f,
    // Of the last scattering. 0 if no light was sampled there.
    density: f32,
    bounces: u32,
    // It has not been reflected, or by an opaque backdrop's rule bent.
    is_straight: bool,
    is_guided: bool,
    // Of the glass that it is in.
    absorption: vec3f,
    // Once glass has parted the colours: -1 for red, 0 for green, 1 for blue.
    channel: f32,
    is_parted: bool,
}

fn power_heuristic(density: f32, other: f32) -> f32 {
    let ratio = other / max(density, 1e-30);
    return select(1.0 / (1.0 + ratio * ratio), 1.0, density == 0.0);
}

fn tamed(light: vec3f, is_bounced: bool) -> vec3f {
    return light / select(1.0, max(greatest(light) / BRIGHTEST_BOUNCE, 1.0), is_bounced);
}

fn sampled_lights(response: Response, chances: Chances, contact: Contact, distance: f32) -> vec3f {
    var light = vec3f(0.0);
    for (var kind = SUN; kind <= EMITTER; kind++) {
        let random = random_pair();
        var sample: LightSample;
        switch kind {
            case SUN: { sample = sample_sun(random); }
            case LAMP: { sample = sample_lamp(contact.position, response.normal, random); }
            case SKY: { sample = sample_sky(random); }
            default: { sample = sample_emitter(contact.position, scene_time(), random); }
        }
        if greatest(sample.light) <= 0.0 {
            continue;
        }
        let through = select(vec3f(0.0), transmit_direct(response, sample.toward), kind <= LAMP);
        let reflected = (reflect_direct(response, sample.toward) + through) * sample.light;
        if greatest(reflected) > 0.0 {
            let scattering = scatter_density(response, chances, sample.toward);
            let ray = leaving(contact.position, contact.facet_normal, distance, sample.toward);
            light += reflected
                * power_heuristic(sample.density, scattering)
                * transmittance(ray, sample.distance, kind <= LAMP, !FROM_CAMERA);
        }
    }
    return light;
}

// Glass that parts the colours lets a path carry only one of them.
fn index_of(walk: ptr<function, Walk>, glass: Glass) -> f32 {
    if glass.ior_spread > 0.0 && !walk.is_parted {
        walk.is_parted = true;
        walk.channel = floor(random_pair().x * 3.0) - 1.0;
        walk.weight *= 3.0 * vec3f(vec3f(-1.0, 0.0, 1.0) == vec3f(walk.channel));
    }
    return max(glass.ior + walk.channel * glass.ior_spread, 1.0);
}

// A smoothed or mapped normal may face away from the ray, and would then reflect nothing.
fn facing_normal(normal: vec3f, toward_camera: vec3f) -> vec3f {
    return normalize(normal + toward_camera * max(0.02 - dot(normal, toward_camera), 0.0));
}

// `bends_backdrop`: what is seen through thick glass is the sky, and not what is behind the scene.
fn follow(first: Ray, start: f32, most_bounces: u32, bends_backdrop: bool) -> Path {
    var path = Path(vec3f(0.0), vec3f(0.0), first.direction, FAR, vec3f(1.0), vec3f(0.0));
    var walk = Walk(first, start, vec3f(1.0), 0.0, 0u, true, false, vec3f(0.0), 0.0, false);
    for (var step = 0; step < MOST_STEPS; step++) {
        let incoming = walk.ray.direction;
        let wanted = select(MEETS_LIGHT, 0u, FROM_CAMERA && walk.is_straight);
        let hit = trace(walk.ray, vec2f(walk.start, FAR), wanted, false);
        if hit.instance == NOTHING {
            if walk.is_straight {
                path.escaped = walk.weight;
                path.direction = incoming;
            } else {
                let share = power_heuristic(walk.density, sky_density(incoming));
                let is_bounced = walk.bounces > u32(FROM_CAMERA);
                path.light += tamed(walk.weight * sky_radiance(incoming) * share, is_bounced);
            }
            break;
        }
        let contact = contact_at(hit);
        let id = contact.material;
        let albedo = albedo_at(id, contact.uvs) * contact.color;
        let is_thick_glass = FROM_CAMERA && is_thick(id);
        let from_camera = FROM_CAMERA && walk.is_straight && !is_thick_glass;
        let is_passed = is_unseen_back(contact, incoming, from_camera)
            || random_pair().x >= coverage_of(id, albedo.a);
        walk.weight *= exp(-walk.absorption * (hit.distance - walk.start));
        walk.start = hit.distance * 1.00001;
        if is_passed {
            continue;
        }

        let bare = surface_at(contact, albedo.rgb, incoming, scene_time());
        var dressed = detailed(hit, contact, bare);
        dressed.surface.normal = facing_normal(dressed.surface.normal, -incoming);
        let surface = dressed.surface;
        path.distance = select(path.distance, hit.distance, path.distance == FAR);
        let is_mirror = surface.roughness < MIRROR_ROUGHNESS
            && max(surface.metalness, dressed.layers.transmission) > 0.5;
        if !walk.is_guided {
            path.albedo *= surface.albedo;
            path.normal = surface.normal;
            walk.is_guided = !is_mirror;
        }
        if !is_unseen_back(contact, incoming, true) {
            // Only a material's own glow is sampled, and a decal's or an unlit colour is not.
            let sampled = emitter_density(contact, incoming, hit.distance);
            let own = min(glow_of(contact, scene_time()), surface.emission);
            let glow = surface.emission
                - own * (1.0 - power_heuristic(walk.density, sampled))
                + select(surface.albedo, vec3f(0.0), surface.lit);
            path.light += tamed(walk.weight * glow, walk.bounces > u32(FROM_CAMERA));
        }
        if !surface.lit {
            break;
        }

        let response = response_of(surface, dressed.layers, -incoming);
        let is_inside = is_thick_glass && dot(contact.facet_normal, incoming) > 0.0;
        var ior = materials[id].glass.ior;
        if is_thick_glass {
            ior = index_of(&walk, materials[id].glass);
        }
        var next = Scattered(vec3f(0.0), vec3f(1.0), 0.0);
        if is_inside {
            next.direction = scatter_within(response, ior);
        } else {
            let chances = chances_of(response);
            let direct = sampled_lights(response, chances, contact, hit.distance);
            path.light += tamed(walk.weight * direct, walk.bounces > 0u || !FROM_CAMERA);
            next = scatter(response, chances, ior, !is_thick_glass);
        }

        let crosses =
            dot(next.direction, contact.facet_normal) * dot(incoming, contact.facet_normal) > 0.0;
        if next.density > 0.0 {
            walk.bounces++;
            walk.is_straight = false;
            // The last bounce only looks for the lights that its samples were weighed against.
            let sinks = crosses && greatest(response.translucent) == 0.0;
            if sinks || walk.bounces > most_bounces + 1u {
                break;
            }
        } else if is_thick_glass {
            walk.is_straight &= !bends_backdrop;
            if crosses {
                walk.absorption = materials[id].glass.absorption * f32(!is_inside);
            }
        }
        // Sampled light passes a thin sheet as if it were not there, so the weighing must too.
        walk.density = select(next.density, walk.density, next.density == 0.0 && !is_thick_glass);
        walk.weight *= next.weight;
        walk.ray = leaving(contact.position, contact.facet_normal, hit.distance, next.direction);
        walk.start = 0.0;

        let survival = min(sqrt(greatest(walk.weight)), 1.0);
        if walk.bounces > u32(FROM_CAMERA) || survival == 0.0 {
            if random_pair().x >= survival {
                break;
            }
            walk.weight /= survival;
        }
    }
    path.light = storable(path.light);
    return path;
}
