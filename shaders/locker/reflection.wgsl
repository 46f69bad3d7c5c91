// Fades what the mirrored camera sees, the more the higher it is above the ground.
#import common/finishing

struct Parameters {
    // The height of a point is its dot product with this, as (x, y, z, 1).
    ground: vec4f,
    strength: f32,
    // The height at which nothing is left.
    reach: f32,
}

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    let color = source(pixel.uv);
    if color.a == 0.0 {
        return color;
    }
    let height = dot(parameters.ground, vec4f(point_behind(pixel.uv, model_distance(pixel)), 1.0));
    let left = saturate(1.0 - height / parameters.reach);
    return color * parameters.strength * left * left;
}
