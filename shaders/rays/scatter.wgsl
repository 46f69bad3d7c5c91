// Chooses where a path goes from a surface, about as often as light comes from there.
#import common/response
#import rays/random

// The chance of each way to go on.
struct Chances {
    matte: f32,
    translucent: f32,
    gloss: f32,
    coat: f32,
    through: f32,
}

struct Scattered {
    direction: vec3f,
    // What multiplies the light that comes from there.
    weight: vec3f,
    // How likely it was, by solid angle. 0 for light that passes through glass.
    density: f32,
}

fn chances_of(response: Response) -> Chances {
    let below = 1.0 - response.coat_reflected;
    let matte = greatest(response.diffuse + response.sheen_reflected) * below;
    let translucent = greatest(response.translucent) * below;
    // Reflections are often of what is bright, so they get more than their share.
    let gloss = sqrt(greatest(response.reflected)) * below * 0.6;
    let coat = sqrt(response.coat_reflected) * 0.6;
    let through = greatest(response.transmitted) * below;
    let total = max(matte + translucent + gloss + coat + through, 1e-12);
    let others = vec4f(matte, translucent, gloss, coat) / total;
    return Chances(others.x, others.y, others.z, others.w, through / total);
}

fn gloss_frame(response: Response) -> mat3x3f {
    if LAYERED && response.anisotropy > 0.0 {
        return brushed_frame(response);
    }
    return any_frame(response.normal);
}

fn coat_alphas(response: Response) -> vec2f {
    return vec2f(response.coat_roughness * response.coat_roughness);
}

// Just above the surface, if a normal map has turned that away from the camera.
fn camera_in(response: Response, frame: mat3x3f) -> vec3f {
    let camera = response.toward_camera * frame;
    return normalize(vec3f(camera.xy, max(camera.z, 1e-3)));
}

fn scatter_density(response: Response, chances: Chances, toward: vec3f) -> f32 {
    let frame = gloss_frame(response);
    let light = toward * frame;
    let by_cosine = chances.matte * saturate(light.z) + chances.translucent * saturate(-light.z);
    var density = by_cosine / PI
        + chances.gloss * mirrored_density(alphas_of(response), camera_in(response, frame), light);
    if chances.coat > 0.0 {
        let coat = any_frame(response.coat_normal);
        let camera = camera_in(response, coat);
        density += chances.coat * mirrored_density(coat_alphas(response), camera, toward * coat);
    }
    return density;
}

fn cosine_direction(normal: vec3f, random: vec2f) -> vec3f {
    return any_frame(normal) * vec3f(around(random.x) * sqrt(random.y), sqrt(1.0 - random.y));
}

fn rough_normal(response: Response, frame: mat3x3f, alphas: vec2f, random: vec2f) -> vec3f {
    return frame * visible_facet(alphas, camera_in(response, frame), random);
}

// `ior` is the index beyond the surface over that before it. A thin sheet only blurs.
fn scatter(response: Response, chances: Chances, ior: f32, is_thin: bool) -> Scattered {
    let random = random_pair();
    let choice = random_pair().x;
    let incoming = -response.toward_camera;
    let frame = gloss_frame(response);
    if choice < chances.through {
        let weight = response.transmitted * (1.0 - response.coat_reflected) / chances.through;
        let blur = select(1.0, saturate(2.0 * ior - 2.0), is_thin);
        let alphas = max(alphas_of(response) * blur, vec2f(1e-5));
        let facet = rough_normal(response, frame, alphas, random);
        let flipped = reflect(reflect(incoming, facet), response.normal);
        let bent = refract(incoming, facet, 1.0 / ior);
        return Scattered(select(bent, flipped, is_thin), weight, 0.0);
    }
    var direction: vec3f;
    if choice < chances.through + chances.gloss {
        direction = reflect(incoming, rough_normal(response, frame, alphas_of(response), random));
    } else if choice < chances.through + chances.gloss + chances.coat {
        let coat = any_frame(response.coat_normal);
        direction = reflect(incoming, rough_normal(response, coat, coat_alphas(response), random));
    } else {
        let is_behind = choice >= 1.0 - chances.translucent;
        direction = cosine_direction(response.normal * select(1.0, -1.0, is_behind), random);
    }
    let density = max(scatter_density(response, chances, direction), 1e-12);
    return Scattered(direction, reflect_direct(response, direction) / density, density);
}

// From inside glass of index `ior`: out, or back in, by Fresnel's own equations.
fn scatter_within(response: Response, ior: f32) -> vec3f {
    let incoming = -response.toward_camera;
    let facet = rough_normal(response, gloss_frame(response), alphas_of(response), random_pair());
    let leaving = refract(incoming, facet, ior);
    let cosines = vec2f(saturate(dot(response.toward_camera, facet)), -dot(leaving, facet));
    let amplitudes = (ior * cosines - cosines.yx) / max(ior * cosines + cosines.yx, vec2f(1e-9));
    let reflects = cosines.y <= 0.0 || random_pair().x < dot(amplitudes, amplitudes) / 2.0;
    return select(leaving, reflect(incoming, facet), reflects);
}
