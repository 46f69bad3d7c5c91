// Tone curves, from linear light to linear colour within 0 and 1.
#import common/math

// The Khronos PBR Neutral specification.
fn neutral(light: vec3f) -> vec3f {
    const START = 0.76;
    const DESATURATION = 0.15;
    let darkest = least(light);
    let color = light - select(0.04, darkest - 6.25 * darkest * darkest, darkest < 0.08);
    let peak = max(greatest(color), START);
    let compressed = 1.0 - (1.0 - START) * (1.0 - START) / (peak + 1.0 - 2.0 * START);
    return mix(
        vec3f(compressed),
        color * compressed / peak,
        1.0 / (DESATURATION * (peak - compressed) + 1.0),
    );
}

// Narkowicz's fit of the ACES curve, 2016.
fn filmic(light: vec3f) -> vec3f {
    let x = light * 0.7;
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}
