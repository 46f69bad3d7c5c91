// Reads the half-size ambient occlusion at a full-size pixel.
#import common/view

override AMBIENT_OCCLUSION: bool = false;

// Openness in red, distance along the view in green.
var ambient_occlusion: texture_2d<f32>;

// A texel counts for less the further its distance is from ours, so occlusion does not leak across
// edges.
fn same_surface(distance: f32, other: f32) -> f32 {
    let gap = (distance - other) / (0.03 * extent_at(distance).y);
    return 1.0 / (1.0 + gap * gap * gap * gap) + 1e-6;
}

fn openness_at(pixel: vec2i, distance: f32) -> f32 {
    if !AMBIENT_OCCLUSION {
        return 1.0;
    }
    let last = vec2i(textureDimensions(ambient_occlusion)) - 1;
    var total = vec2f(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let tap = min((pixel + vec2i(corner & 1, corner >> 1u)) / 2, last);
        let texel = textureLoad(ambient_occlusion, tap, 0);
        total += vec2f(texel.r, 1.0) * same_surface(distance, texel.g);
    }
    return total.x / total.y;
}
