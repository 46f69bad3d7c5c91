// Reads the half-size light shafts.
#import common/occlusion

// The air changes little along a slope, so a difference in distance counts for only this much.
const LENIENCE = 0.15;

// Light, and in alpha the distance along the view that it was gathered over.
var marched: texture_2d<f32>;

// The mean of a square of texels, of those that lie about `distance` away.
fn shafts_around(first: vec2i, side: i32, distance: f32) -> vec3f {
    let last = vec2i(textureDimensions(marched)) - 1;
    var total = vec4f(0.0);
    for (var index = 0; index < side * side; index++) {
        let tap = clamp(first + vec2i(index % side, index / side), vec2i(0), last);
        let texel = textureLoad(marched, tap, 0);
        total += vec4f(texel.rgb, 1.0) * same_surface(distance, mix(distance, texel.a, LENIENCE));
    }
    return total.rgb / total.a;
}
