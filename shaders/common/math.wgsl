// Small helpers that every pass may use.

const PI = 3.14159265;
// Just under the largest half float: one infinite pixel would spread through bloom to the whole
// picture.
const BRIGHTEST = 60000.0;

// Light that half floats can hold, and black for NaN, which bloom would spread to every pixel.
// The test is on the bits, because compilers may assume that no float is NaN.
fn storable(light: vec3f) -> vec3f {
    let is_nan = (bitcast<vec3u>(light) & vec3u(0x7fffffffu)) > vec3u(0x7f800000u);
    return select(clamp(light, vec3f(0.0), vec3f(BRIGHTEST)), vec3f(0.0), is_nan);
}

fn normalize_or(vector: vec3f, fallback: vec3f) -> vec3f {
    let length_squared = dot(vector, vector);
    return select(
        fallback,
        vector * inverseSqrt(max(length_squared, 1e-36)),
        length_squared > 1e-36,
    );
}

fn greatest(values: vec3f) -> f32 {
    return max(values.x, max(values.y, values.z));
}

fn least(values: vec3f) -> f32 {
    return min(values.x, min(values.y, values.z));
}

fn luminance(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

fn srgb_from_linear(color: vec3f) -> vec3f {
    return select(
        1.055 * pow(max(color, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055,
        color * 12.92,
        color <= vec3f(0.0031308),
    );
}

fn linear_from_srgb(color: vec3f) -> vec3f {
    return select(
        pow((max(color, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4)),
        color / 12.92,
        color <= vec3f(0.04045),
    );
}

// The 4 x 4 ordered-dither threshold of a pixel, strictly between 0 and 1.
fn bayer(pixel: vec2u) -> f32 {
    let crossed = pixel.x ^ pixel.y;
    let coarse = ((crossed & 1u) << 3u) | ((pixel.y & 1u) << 2u);
    let rank = coarse | (crossed & 2u) | ((pixel.y & 2u) >> 1u);
    return (f32(rank) + 0.5) / 16.0;
}

// The corner of a unit square, for a four-vertex strip.
fn strip_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u));
}

// A point on the unit circle, `share` of the way round.
fn around(share: f32) -> vec2f {
    return vec2f(cos(2.0 * PI * share), sin(2.0 * PI * share));
}

// Two tangents, and `normal` (Duff et al., "Building an Orthonormal Basis, Revisited", 2017).
fn any_frame(normal: vec3f) -> mat3x3f {
    let side = select(-1.0, 1.0, normal.z >= 0.0);
    let lean = normal.xy / -(side + normal.z);
    return mat3x3f(
        vec3f(1.0 + side * normal.x * lean.x, side * normal.x * lean.y, -side * normal.x),
        vec3f(normal.x * lean.y, side + normal.y * lean.y, -normal.y),
        normal,
    );
}

// A direction as a point of the square from -1 to 1, with +Y in the middle (Cigolle et al., "A
// Survey of Efficient Representations for Independent Unit Vectors", 2014).
fn octahedral(direction: vec3f) -> vec2f {
    let flat = direction.xz / max(dot(abs(direction), vec3f(1.0)), 1e-20);
    return select(flat, folded_over(flat), direction.y < 0.0);
}

fn from_octahedral(place: vec2f) -> vec3f {
    let height = 1.0 - abs(place.x) - abs(place.y);
    let flat = select(place, folded_over(place), height < 0.0);
    return normalize(vec3f(flat.x, height, flat.y));
}

fn folded_over(place: vec2f) -> vec2f {
    return (1.0 - abs(place.yx)) * select(vec2f(-1.0), vec2f(1.0), place >= vec2f(0.0));
}
