// Traces one reflected ray from each glossy pixel: through the tree for what stands still, and
// across the depth buffer for what moves. What it meets is lit on the spot, from the shadow maps
// and the probes, so nothing is a frame late.
#import common/depth
#import common/gbuffer
#import common/layers_buffer
#import common/probes
#import common/shadow
#import common/shadow_atlas
#import common/traced_lobe
#import rays/hit
#import rays/scatter

override MOVING_THINGS: bool = false;

const MOST_VEILS = 4;
const MARCH_STEPS = 24;
// How far moving things are looked for, and how deep they are taken to be, in metres.
const MARCH_REACH = 8.0;
const MOVING_DEPTH = 0.4;
// Out of view there are no clusters, and only so many lamps are tried.
const MOST_UNSORTED_LAMPS = 32u;
// One ray in a thousand would find a sharp highlight, and show it as a speck.
const SMOOTHEST_SEEN = 0.3;
const BRIGHTEST_SEEN = 12.0;

// The light that was met, and in alpha the share of the ray that reached the sky.
// Alpha is negative where nothing was traced.
var destination: texture_storage_2d<rgba16float, write>;

struct Seen {
    surface: Surface,
    position: vec3f,
    facet_normal: vec3f,
}

fn is_in_view(position: vec3f) -> bool {
    let pixel = pixel_of(position);
    let is_in_picture = all(pixel >= vec2f(0.0)) && all(pixel < view.size_px);
    return dot(position, view.forward) > view.near && is_in_picture;
}

fn lamps_on(response: Response, seen: Seen) -> vec3f {
    let in_view = is_in_view(seen.position);
    let cluster = cluster_at(pixel_of(seen.position), seen.position);
    let unsorted = 0xffffffffu >> (32u - clamp(clusters.lamp_count, 1u, MOST_UNSORTED_LAMPS));
    var light = vec3f(0.0);
    for (var word = 0u; word < select(min(clusters.words, 1u), clusters.words, in_view); word++) {
        let candidates = select(unsorted, cluster_masks[cluster + word], in_view);
        for (var mask = candidates; mask != 0u; mask &= mask - 1u) {
            let lamp = lamps[word * 32u + firstTrailingBit(mask)];
            let arrival = arrival_from(lamp, seen.position);
            light += reflect_direct(response, arrival.toward)
                * arrival.light
                * coarse_lamp_visibility(lamp, seen.position, seen.facet_normal);
        }
    }
    return light;
}

fn light_from(seen: Seen, direction: vec3f) -> vec3f {
    var surface = seen.surface;
    if !surface.lit {
        return surface.albedo + surface.emission;
    }
    surface.normal_variance = pow(SMOOTHEST_SEEN, 4.0);
    let response = response_of(surface, plain_layers(surface), -direction);
    let ambient = ambient_at(response, seen.position, seen.facet_normal, 1.0, 1.0);
    var light = surface.emission
        + reflect_ambient(response, ambient)
        + lamps_on(response, seen)
        + reflect_direct(response, sky.toward_sun)
            * sky.sun_light
            * coarse_sun_visibility(seen.position, seen.facet_normal);
    for (var index = 0u; SKY_LIGHTS && index < sky.light_count; index++) {
        light += reflect_direct(response, sky.lights[index].toward)
            * sky.lights[index].light
            * coarse_sky_light_visibility(index, seen.position, seen.facet_normal);
    }
    return light;
}

// The pixel of a moving thing that the ray passes just behind, or -1.
fn march(start: vec3f, direction: vec3f, reach: f32, noise: f32) -> vec2i {
    var last_distance = dot(start, view.forward);
    for (var step = 0; step < MARCH_STEPS; step++) {
        let along = (f32(step) + noise) / f32(MARCH_STEPS);
        let length = MARCH_REACH * along * (0.1 + 0.9 * along);
        let position = start + direction * length;
        if length > reach || !is_in_view(position) {
            break;
        }
        let pixel = vec2i(pixel_of(position));
        let surface = distance_from_depth(textureLoad(depth, pixel, 0));
        let distance = dot(position, view.forward);
        let crosses = max(distance, last_distance) > surface * 1.002
            && min(distance, last_distance) < surface + MOVING_DEPTH;
        if crosses && step > 0 && is_dynamic(pixel) {
            return pixel;
        }
        last_distance = distance;
    }
    return vec2i(-1);
}

fn seen_on_screen(pixel: vec2i) -> Seen {
    let facet = facet_at(pixel, textureLoad(depth, pixel, 0));
    return Seen(unpack_surface(pixel, facet.normal), facet.position, facet.normal);
}

// Rays meet whole meshes, and a level of detail may lie just inside its own. So a ray passes any
// back that it meets within `way_out`.
fn reflected_along(start: vec3f, direction: vec3f, way_out: f32, noise: vec2f) -> vec4f {
    let ray = Ray(start + view.position, direction);
    var through = vec3f(1.0);
    var seen: Seen;
    var hit = Hit(0.0, NOTHING, 0u, vec2f(0.0));
    var is_found = false;
    for (var veil = 0; veil < MOST_VEILS && !is_found; veil++) {
        hit = trace(ray, vec2f(hit.distance * 1.00001, FAR), MEETS_LIGHT, false);
        if hit.instance == NOTHING {
            break;
        }
        let contact = contact_at(hit);
        let albedo = albedo_at(contact.material, contact.uvs) * contact.color;
        let passes = unbent_transmittance(contact, albedo.rgb);
        let is_leaving = hit.distance < way_out && dot(contact.facet_normal, direction) > 0.0;
        let is_covered = !is_leaving
            && !is_unseen_back(contact, direction, false)
            && coverage_of(contact.material, albedo.a) > fract(noise.x + noise.y);
        is_found = is_covered && greatest(passes) < 0.01;
        through *= select(vec3f(1.0), passes, is_covered && !is_found);
        let facet_normal = faceForward(contact.facet_normal, direction, contact.facet_normal);
        let surface = surface_at(contact, albedo.rgb, direction, view.time);
        seen = Seen(surface, contact.position - view.position, facet_normal);
    }

    var pixel = vec2i(-1);
    if MOVING_THINGS {
        pixel = march(start, direction, hit.distance, noise.x);
    }
    if pixel.x >= 0 {
        seen = seen_on_screen(pixel);
        through = vec3f(1.0);
    } else if !is_found {
        return vec4f(0.0, 0.0, 0.0, luminance(through));
    } else if is_in_view(seen.position) {
        // The G-buffer has the decals and the full textures.
        let shown = seen_on_screen(vec2i(pixel_of(seen.position)));
        let is_same = distance(shown.position, seen.position) < 0.01 * length(seen.position)
            && dot(shown.facet_normal, seen.facet_normal) > 0.9;
        if is_same {
            seen.surface = shown.surface;
        }
    }
    let light = storable(light_from(seen, direction) * through);
    return vec4f(light / max(greatest(light) / BRIGHTEST_SEEN, 1.0), 0.0);
}

fn reflection_at(pixel: vec2i) -> vec4f {
    const UNTRACED = vec4f(0.0, 0.0, 0.0, -1.0);
    if textureLoad(depth, pixel, 0) == 0.0 {
        return UNTRACED;
    }
    let own = seen_on_screen(pixel);
    let toward = toward_camera(own.position);
    let response = response_of(own.surface, unpack_layers(pixel, own.surface), toward);
    let lobe = traced_lobe(response);
    if lobe.share == 0.0 || !own.surface.lit {
        return UNTRACED;
    }
    var frame = gloss_frame(response);
    var alphas = alphas_of(response);
    if lobe.is_coat {
        frame = any_frame(response.coat_normal);
        alphas = coat_alphas(response);
    }
    // The lobe's far tail is left out: it is faint, and all noise.
    let noise = noise_at(vec2f(pixel));
    let facet = rough_normal(response, frame, alphas, noise * vec2f(1.0, 0.94));
    let mirrored = reflect(-toward, facet);
    let sinking = min(dot(mirrored, own.facet_normal) - 0.01, 0.0);
    let direction = normalize(mirrored - 2.0 * sinking * own.facet_normal);
    let pixel_width = 2.0 * extent_at(dot(own.position, view.forward)).y / view.size_px.y;
    let margin = 0.25 * pixel_width + 1e-5 * greatest(abs(own.position + view.position));
    let way_out = view.stray_px * pixel_width / max(dot(direction, own.facet_normal), 0.1);
    return reflected_along(own.position + own.facet_normal * margin, direction, way_out, noise);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if !is_outside(id.xy) {
        textureStore(destination, id.xy, reflection_at(vec2i(id.xy)));
    }
}
