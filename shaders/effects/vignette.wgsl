// Low health: the picture's edges drain of colour and throb.

struct Parameters {
    strength: f32, // 0.7
    color: vec3f, // 0.85 0.1 0.05
}

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    let picture = source(pixel.uv);
    let throb = 0.85 + 0.15 * sin(pixel.time * 6.0);
    let edge = smoothstep(0.3, 0.75, distance(pixel.uv, vec2f(0.5))) * parameters.strength * throb;
    let grey = dot(picture.rgb, vec3f(0.299, 0.587, 0.114));
    return vec4f(
        mix(picture.rgb, parameters.color * (0.45 * picture.a + 0.55 * grey), edge),
        picture.a,
    );
}
