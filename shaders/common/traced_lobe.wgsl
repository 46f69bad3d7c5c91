// Which of a surface's lobes has its reflection traced, and how far that is trusted.
#import common/response

struct ReflectionsUniform {
    roughest: f32,
}

var<uniform> traced_reflections: ReflectionsUniform;

struct TracedLobe {
    is_coat: bool,
    roughness: f32,
    // Falls to 0 where the probes' blur is as good.
    share: f32,
}

// A coat is the sharper, and goes first unless it is too faint to be seen over its base.
fn traced_lobe(response: Response) -> TracedLobe {
    let base = greatest(response.reflected);
    let is_coat = response.coat > 0.2
        && response.coat_roughness < response.roughness
        && (response.roughness > 0.25 || base < 0.3);
    let roughness = select(sqrt(alphas_of(response).x), response.coat_roughness, is_coat);
    let strength = select(base, response.coat_reflected, is_coat);
    // A metal shows nothing else, so it is traced for longer.
    let roughest = traced_reflections.roughest * (1.0 + 0.5 * saturate(2.0 * strength));
    let share = (1.0 - smoothstep(0.75 * roughest, roughest, roughness)) * f32(strength > 0.0);
    return TracedLobe(is_coat, roughness, share);
}
