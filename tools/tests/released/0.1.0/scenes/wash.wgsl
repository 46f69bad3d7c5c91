// Uses every input of a 2D shader, and a parameter of each type.
struct Parameters {
    amount: f32, // 0.5 in 0..1
    shift: vec2f, // 0 0 in -8..8
    ink: vec3f, // 1 0.6 0.2
    border: vec4f,
}

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    let color = source(pixel.uv + parameters.shift / pixel.resolution);
    let washed = mix(color.rgb, color.rgb * parameters.ink, parameters.amount);
    let edge = step(pixel.uv.x, 0.03 + 0.02 * pixel.time);
    return mix(vec4f(washed, color.a), parameters.border, edge * parameters.border.a);
}
