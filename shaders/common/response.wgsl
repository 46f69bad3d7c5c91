// How a point answers light: glTF's metallic-roughness model and its layers.
// The G-buffer, transparent meshes and the path tracer all share it.
#import common/lobes
#import common/material
#import common/sky

// Whether any material here has sheen, anisotropy, iridescence or translucency.
override LAYERED: bool = false;

// By the cosine of the view angle and roughness: the scale and the bias that turn head-on
// reflectance into the share of light that one bounce reflects (Karis, "Real Shading in Unreal
// Engine 4", 2013). Blue is the share that sheen reflects.
var split_sum: texture_2d<f32>;

// Smoother than this, a highlight is smaller than half floats and pixels can hold.
const LEAST_ROUGHNESS = 0.06;
// Under this, sheen is a line too thin for the table.
const LEAST_SHEEN_ROUGHNESS = 0.1;
// How far light wraps past the terminator of a character.
const CHARACTER_WRAP = 0.4;

// Everything about a point that does not depend on the light.
struct Response {
    normal: vec3f,
    toward_camera: vec3f,
    facing: f32,
    diffuse: vec3f,
    head_on: vec3f,
    grazing: vec3f,
    roughness: f32,
    // All that the specular layer reflects of an even light, and how much of that takes more than
    // one bounce.
    reflected: vec3f,
    compensation: vec3f,
    anisotropy: f32,
    brush: vec3f,
    // What leaves by the far side: as through glass, and as through a leaf.
    transmitted: vec3f,
    translucent: vec3f,
    // The roughness with which a thin sheet spreads the first. 0 for anything else.
    sheet_roughness: f32,
    sheen: vec3f,
    sheen_roughness: f32,
    sheen_reflected: vec3f,
    coat: f32,
    coat_roughness: f32,
    coat_normal: vec3f,
    coat_facing: f32,
    // What the coat reflects, and so keeps from the layers below.
    coat_reflected: f32,
    character: f32,
}

fn widened(roughness: f32, variance: f32) -> f32 {
    let alpha = roughness * roughness;
    return clamp(sqrt(sqrt(alpha * alpha + variance)), LEAST_ROUGHNESS, 1.0);
}

fn table_terms(facing: f32, roughness: f32) -> vec3f {
    return textureSampleLevel(split_sum, linear_sampler, vec2f(facing, roughness), 0.0).xyz;
}

fn response_of(surface: Surface, layers: Layers, toward_camera: vec3f) -> Response {
    var out: Response;
    out.normal = surface.normal;
    out.toward_camera = toward_camera;
    out.facing = clamp(dot(out.normal, toward_camera), 1e-3, 1.0);
    out.head_on = mix(layers.reflectance, surface.albedo, surface.metalness);
    out.grazing = vec3f(mix(layers.grazing, 1.0, surface.metalness));
    out.roughness = widened(surface.roughness, surface.normal_variance);

    // A rough metal loses light that one bounce cannot account for.
    // Put it back, and give the diffuse layer only what is left (Fdez-Agüera, "A
    // Multiple-Scattering Microfacet Model for Real-Time Image-based Lighting", 2019).
    let terms = table_terms(out.facing, out.roughness);
    var dielectric = layers.reflectance * terms.x + layers.grazing * terms.y;
    var metal = surface.albedo * terms.x + terms.y;
    if LAYERED && layers.iridescence > 0.0 && layers.film_nm > 0.0 {
        let film = thin_film(out.facing, layers.film_nm, layers.film_ior, out.head_on);
        out.head_on = mix(out.head_on, film, layers.iridescence);
        out.grazing = mix(out.grazing, film, layers.iridescence);
        dielectric = mix(dielectric, film * (terms.x + terms.y), layers.iridescence);
        metal = mix(metal, film * (terms.x + terms.y), layers.iridescence);
    }
    let bounces =
        1.0 / (1.0 - mix(surface.albedo, vec3f(1.0), 1.0 / 21.0) * (1.0 - terms.x - terms.y));
    out.reflected = mix(dielectric, metal * bounces, surface.metalness);
    out.compensation = out.reflected / max(mix(dielectric, metal, surface.metalness), vec3f(1e-6));
    let entering = (1.0 - surface.metalness) * (1.0 - greatest(dielectric));
    out.transmitted = surface.albedo * entering * layers.transmission;
    out.diffuse = surface.albedo * entering * (1.0 - layers.transmission);

    if layers.transmission > 0.0 && layers.thickness == 0.0 {
        let bending = saturate(2.0 * materials[surface.material].glass.ior - 2.0);
        out.sheet_roughness = out.roughness * sqrt(bending);
    }

    if LAYERED {
        out.translucent = layers.translucency_color
            * (entering * (1.0 - layers.transmission) * layers.translucency);
        out.diffuse *= 1.0 - layers.translucency;
        out.anisotropy = layers.anisotropy;
        let across = normalize_or(cross(out.normal, layers.brush), any_frame(out.normal)[1]);
        out.brush = cross(across, out.normal);
        add_sheen(&out, layers);
    }

    out.coat = layers.coat;
    out.coat_roughness = widened(layers.coat_roughness, surface.normal_variance);
    out.coat_normal = layers.coat_normal;
    out.coat_facing = clamp(dot(out.coat_normal, toward_camera), 1e-3, 1.0);
    out.coat_reflected =
        layers.coat * mix(0.04, 1.0 - layers.coat_roughness * 0.96, fresnel(out.coat_facing));
    out.character = f32(materials[surface.material].finish.shading == SHADING_CHARACTER);
    return out;
}

// What the fibres reflect never reaches the layers below.
fn add_sheen(response: ptr<function, Response>, layers: Layers) {
    response.sheen = layers.sheen;
    response.sheen_roughness = max(layers.sheen_roughness, LEAST_SHEEN_ROUGHNESS);
    let share = table_terms(response.facing, response.sheen_roughness).z;
    response.sheen_reflected = layers.sheen * share;
    let left = saturate(1.0 - greatest(response.sheen_reflected));
    response.diffuse *= left;
    response.translucent *= left;
    response.transmitted *= left;
    response.reflected *= left;
    response.compensation *= left;
}

// GGX's alpha along the brush, and across it.
fn alphas_of(response: Response) -> vec2f {
    let alpha = response.roughness * response.roughness;
    return vec2f(mix(alpha, 1.0, response.anisotropy * response.anisotropy), alpha);
}

fn brushed_frame(response: Response) -> mat3x3f {
    return mat3x3f(response.brush, cross(response.normal, response.brush), response.normal);
}

// The light sent to the camera for each unit that arrives from `toward`.
fn reflect_direct(response: Response, toward: vec3f) -> vec3f {
    return reflect_matte(response, toward)
        + reflect_gloss(response, toward)
        + reflect_coat(response, toward);
}

fn reflect_matte(response: Response, toward: vec3f) -> vec3f {
    let cosine = dot(response.normal, toward);
    // Wrapped light is spread wider, not made: dividing twice keeps its total.
    let wrap = CHARACTER_WRAP * response.character;
    var light = response.diffuse / PI * saturate(cosine + wrap) / ((1.0 + wrap) * (1.0 + wrap));
    if LAYERED {
        light += response.translucent / PI * saturate(-cosine);
        if greatest(response.sheen) > 0.0 && cosine > 0.0 {
            let halfway = normalize_or(toward + response.toward_camera, response.normal);
            let to_half = saturate(dot(response.normal, halfway));
            let lobe = charlie(response.sheen_roughness, to_half, cosine, response.facing);
            light += response.sheen * lobe * cosine;
        }
    }
    return light * (1.0 - response.coat_reflected);
}

fn reflect_gloss(response: Response, toward: vec3f) -> vec3f {
    let halfway = normalize_or(toward + response.toward_camera, response.normal);
    let to_light = saturate(dot(response.normal, toward));
    let to_half = saturate(dot(response.normal, halfway));
    var lobe = ggx(response.roughness, to_half, to_light, response.facing);
    if LAYERED && response.anisotropy > 0.0 {
        let frame = brushed_frame(response);
        let camera = vec3f((response.toward_camera * frame).xy, response.facing);
        lobe = stretched_ggx(alphas_of(response), halfway * frame, toward * frame, camera);
    }
    let color = mix(response.head_on, response.grazing, fresnel(saturate(dot(toward, halfway))));
    return color * response.compensation * (lobe * to_light * (1.0 - response.coat_reflected));
}

fn reflect_coat(response: Response, toward: vec3f) -> vec3f {
    let halfway = normalize_or(toward + response.toward_camera, response.normal);
    let to_light = saturate(dot(response.coat_normal, toward));
    let to_half = saturate(dot(response.coat_normal, halfway));
    let lobe = ggx(response.coat_roughness, to_half, to_light, response.coat_facing);
    let color = mix(0.04, 1.0, fresnel(saturate(dot(toward, halfway))));
    return vec3f(response.coat * color * lobe * to_light);
}

// The glow of the sun or a lamp behind a frosted sheet. No ray meets those, so no blur shows them.
fn transmit_direct(response: Response, toward: vec3f) -> vec3f {
    let to_light = -dot(response.normal, toward);
    if response.sheet_roughness <= LEAST_ROUGHNESS || to_light <= 0.0 {
        return vec3f(0.0);
    }
    let mirrored = reflect(toward, response.normal);
    let to_half = dot(response.normal, normalize(mirrored + response.toward_camera));
    let lobe = ggx(response.sheet_roughness, saturate(to_half), to_light, response.facing);
    return response.transmitted * (lobe * to_light * (1.0 - response.coat_reflected));
}

// The one direction that best stands for the specular lobe.
fn gloss_direction(response: Response) -> vec3f {
    var normal = response.normal;
    if LAYERED && response.anisotropy > 0.0 {
        // Grooves turn the normal toward the camera, about their own axis.
        let across = cross(response.normal, response.brush);
        let turned = response.toward_camera - across * dot(across, response.toward_camera);
        let kept = 1.0 - response.anisotropy * (1.0 - response.roughness);
        normal = normalize(mix(normalize_or(turned, normal), normal, kept * kept * kept * kept));
    }
    // A rough lobe leans toward the normal.
    let alpha = response.roughness * response.roughness;
    return mix(reflect(-response.toward_camera, normal), normal, alpha * alpha);
}

fn coat_direction(response: Response) -> vec3f {
    return reflect(-response.toward_camera, response.coat_normal);
}
