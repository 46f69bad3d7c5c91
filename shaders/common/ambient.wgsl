// The light that comes from all around, as each of a surface's lobes gathers it.
#import common/response
#import common/sky

struct Ambient {
    matte: vec3f,
    // The share of the sky that is seen.
    openness: f32,
    gloss: vec3f,
    // The share of the sharpest lobe that reaches the sky.
    mirrored_sky: f32,
    coat: vec3f,
}

// A rough lobe is as occluded as diffuse light; a sharp one mostly escapes (Lagarde and de
// Rousiers, "Moving Frostbite to Physically Based Rendering", 2014).
fn gloss_openness(response: Response, openness: f32) -> f32 {
    let alpha = response.roughness * response.roughness;
    return saturate(pow(response.facing + openness, exp2(-16.0 * alpha - 1.0)) - 1.0 + openness);
}

fn ambient_from_sky(response: Response, openness: f32) -> Ambient {
    let open = gloss_openness(response, openness);
    var out = Ambient(
        sky_diffuse(response.normal) * openness,
        openness,
        sky_reflection(gloss_direction(response), response.roughness) * open,
        open,
        vec3f(0.0),
    );
    if response.coat > 0.0 {
        out.coat = sky_reflection(coat_direction(response), response.coat_roughness) * open;
    }
    return out;
}

fn reflect_ambient(response: Response, ambient: Ambient) -> vec3f {
    var base = response.diffuse * ambient.matte + response.reflected * ambient.gloss;
    if LAYERED {
        base += response.sheen_reflected * ambient.matte
            + response.translucent * sky_diffuse(-response.normal) * ambient.openness;
    }
    // The rim lifts a character off whatever is behind it.
    let rim = response.character
        * smoothstep(0.35, 0.8, 1.0 - response.facing)
        * (0.6 + 0.4 * response.normal.y);
    let rim_light = ambient.matte + 0.15 * sky.sun_light * ambient.openness;
    return base * (1.0 - response.coat_reflected)
        + response.coat_reflected * ambient.coat
        + rim * (0.5 + response.diffuse) * rim_light;
}
