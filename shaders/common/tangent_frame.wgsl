// A tangent frame for a surface that has no tangents, from how position and texture coordinate
// change per pixel.
#import common/math

// A pixel in a texture: where it is, and the steps to the next pixel on the right and the next one
// down.
struct Footprint {
    uv: vec2f,
    across: vec2f,
    down: vec2f,
}

// Columns: the image's right, the image's up, and `normal`.
// `fallback` is the right to use where the image is squashed to a line.
fn tangent_frame(
    normal: vec3f,
    across: vec3f,
    down: vec3f,
    footprint: Footprint,
    fallback: vec3f,
) -> mat3x3f {
    let uv_across = footprint.across;
    let uv_down = footprint.down;
    // Solve dP = T du + B dv. Lengths do not matter, so only the determinant's sign divides: that
    // sign is what carries a mirroring through.
    let determinant = uv_across.x * uv_down.y - uv_across.y * uv_down.x;
    let scale = length(uv_across) * length(uv_down);
    let solvable = abs(determinant) > 1e-4 * scale;
    let signed_inverse = sign(determinant) * inverseSqrt(max(scale, 1e-30));
    let along_u =
        select(fallback, (across * uv_down.y - down * uv_across.y) * signed_inverse, solvable);
    let along_v = (down * uv_across.x - across * uv_down.x) * signed_inverse;

    // The normal is kept as it is.
    // Taking it from T x B would turn it into the surface under a mirrored image.
    let right = normalize_or(along_u - normal * dot(normal, along_u), vec3f(0.0));
    let unmirrored_up = cross(normal, right);
    // v runs down the image.
    let mirrored = solvable && dot(unmirrored_up, along_v) > 0.0;
    return mat3x3f(right, select(unmirrored_up, -unmirrored_up, mirrored), normal);
}
