// glTF's metallic-roughness model under the sun, the sky and the lamps: shared by deferred and
// forward lighting.
#import common/lamps
#import common/material
#import common/shadow
#import common/sky

// By the cosine of the view angle and roughness: the scale and the bias that turn head-on
// reflectance into the share of light that one bounce reflects (Karis, "Real Shading in Unreal
// Engine 4", 2013).
var split_sum: texture_2d<f32>;

// Smoother than this, a highlight is smaller than half floats and pixels can hold.
const LEAST_ROUGHNESS = 0.06;
// How far light wraps past the terminator of a character.
const CHARACTER_WRAP = 0.4;

// Everything about a point that does not depend on the light.
struct Response {
    normal: vec3f,
    toward_camera: vec3f,
    facing: f32,
    diffuse: vec3f,
    head_on: vec3f,
    grazing: f32,
    roughness: f32,
    // All that the specular layer reflects of an even light, and how much of that takes more than
    // one bounce.
    reflected: vec3f,
    compensation: vec3f,
    coat: f32,
    coat_roughness: f32,
    // What the coat reflects, and so keeps from the layers below.
    coat_reflected: f32,
    character: f32,
}

fn widened(roughness: f32, variance: f32) -> f32 {
    let alpha = roughness * roughness;
    return clamp(sqrt(sqrt(alpha * alpha + variance)), LEAST_ROUGHNESS, 1.0);
}

// Schlick's weight.
fn fresnel(cosine: f32) -> f32 {
    let grazing = 1.0 - cosine;
    let squared = grazing * grazing;
    return squared * squared * grazing;
}

fn response_of(surface: Surface, finish: Finish, position: vec3f) -> Response {
    var out: Response;
    out.normal = surface.normal;
    out.toward_camera = toward_camera(position);
    out.facing = clamp(dot(out.normal, out.toward_camera), 1e-3, 1.0);
    out.head_on = mix(finish.reflectance, surface.albedo, surface.metalness);
    out.grazing = mix(finish.grazing, 1.0, surface.metalness);
    out.roughness = widened(surface.roughness, surface.normal_variance);

    // A rough metal loses light that one bounce cannot account for.
    // Put it back, and give the diffuse layer only what is left (Fdez-Agüera, "A
    // Multiple-Scattering Microfacet Model for Real-Time Image-based Lighting", 2019).
    let terms =
        textureSampleLevel(split_sum, linear_sampler, vec2f(out.facing, out.roughness), 0.0).xy;
    let dielectric = finish.reflectance * terms.x + finish.grazing * terms.y;
    let metal = surface.albedo * terms.x + terms.y;
    let bounces =
        1.0 / (1.0 - mix(surface.albedo, vec3f(1.0), 1.0 / 21.0) * (1.0 - terms.x - terms.y));
    out.reflected = mix(dielectric, metal * bounces, surface.metalness);
    out.compensation = out.reflected / max(mix(dielectric, metal, surface.metalness), vec3f(1e-6));
    out.diffuse = surface.albedo * (1.0 - surface.metalness) * (1.0 - greatest(dielectric));

    out.coat = finish.coat;
    out.coat_roughness = widened(finish.coat_roughness, surface.normal_variance);
    out.coat_reflected =
        finish.coat * mix(0.04, 1.0 - finish.coat_roughness * 0.96, fresnel(out.facing));
    out.character = f32(finish.shading == SHADING_CHARACTER);
    return out;
}

// The GGX distribution times height-correlated Smith visibility (Heitz, "Understanding the
// Masking-Shadowing Function in Microfacet-Based BRDFs", 2014).
fn ggx(roughness: f32, to_half: f32, to_light: f32, to_camera: f32) -> f32 {
    let alpha = roughness * roughness;
    let alpha_squared = alpha * alpha;
    let spread = (1.0 - to_half * to_half) + to_half * to_half * alpha_squared;
    let masking = to_light * sqrt(mix(to_camera * to_camera, 1.0, alpha_squared))
        + to_camera * sqrt(mix(to_light * to_light, 1.0, alpha_squared));
    return alpha_squared / (2.0 * PI * spread * spread * masking);
}

// The light sent to the camera for each unit that arrives from `toward`.
fn reflect_direct(response: Response, toward: vec3f) -> vec3f {
    let halfway = normalize_or(toward + response.toward_camera, response.normal);
    let cosine = dot(response.normal, toward);
    let to_light = saturate(cosine);
    let to_half = saturate(dot(response.normal, halfway));
    let weight = fresnel(saturate(dot(toward, halfway)));

    // Wrapped light is spread wider, not made: dividing twice keeps its total.
    let wrap = CHARACTER_WRAP * response.character;
    let diffuse = response.diffuse / PI * saturate(cosine + wrap) / ((1.0 + wrap) * (1.0 + wrap));
    let lobe = ggx(response.roughness, to_half, to_light, response.facing) * to_light;
    let specular =
        mix(response.head_on, vec3f(response.grazing), weight) * response.compensation * lobe;
    let coat = response.coat
        * mix(0.04, 1.0, weight)
        * ggx(response.coat_roughness, to_half, to_light, response.facing);
    return (diffuse + specular) * (1.0 - response.coat_reflected) + coat * to_light;
}

fn reflect_sky(response: Response, occlusion: f32) -> vec3f {
    let mirrored = reflect(-response.toward_camera, response.normal);
    // A rough lobe leans toward the normal, and is as occluded as diffuse light; a sharp one mostly
    // escapes (Lagarde and de Rousiers, "Moving Frostbite to Physically Based Rendering", 2014).
    let alpha = response.roughness * response.roughness;
    let leaning = mix(mirrored, response.normal, alpha * alpha);
    let open =
        saturate(pow(response.facing + occlusion, exp2(-16.0 * alpha - 1.0)) - 1.0 + occlusion);

    let ambient = sky_diffuse(response.normal);
    let base = response.diffuse * ambient * occlusion
        + response.reflected * sky_reflection(leaning, response.roughness) * open;
    var light = base * (1.0 - response.coat_reflected);
    if response.coat > 0.0 {
        light += response.coat_reflected * sky_reflection(mirrored, response.coat_roughness) * open;
    }
    // The rim lifts a character off whatever is behind it.
    let rim = response.character
        * smoothstep(0.35, 0.8, 1.0 - response.facing)
        * (0.6 + 0.4 * response.normal.y);
    return light + rim * occlusion * (0.5 + response.diffuse) * (ambient + 0.15 * sky.sun_light);
}

fn reflect_lamps(response: Response, position: vec3f, pixel: vec2f) -> vec3f {
    let cluster = cluster_at(pixel, position);
    var light = vec3f(0.0);
    for (var word = 0u; word < clusters.words; word++) {
        for (var mask = cluster_masks[cluster + word]; mask != 0u; mask &= mask - 1u) {
            let arrival = arrival_from(lamps[word * 32u + firstTrailingBit(mask)], position);
            light += reflect_direct(response, arrival.toward) * arrival.light;
        }
    }
    return light;
}

// The light that leaves a surface for the camera, before fog.
fn shade(surface: Surface, position: vec3f, facet_normal: vec3f, pixel: vec2f) -> vec3f {
    if !surface.lit {
        return surface.albedo + surface.emission;
    }
    let response = response_of(surface, materials[surface.material].finish, position);
    let sun = reflect_direct(response, sky.toward_sun)
        * sky.sun_light
        * sun_visibility(position, facet_normal);
    return surface.emission
        + sun
        + reflect_sky(response, surface.occlusion)
        + reflect_lamps(response, position, pixel);
}
