// Transforms that are stored as three rows.
#import common/math

fn linear_part(rows: mat3x4f) -> mat3x3f {
    return transpose(mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz));
}

// The cofactor matrix keeps normals perpendicular under any scale; the determinant's sign keeps
// them outward.
fn transform_normal(axes: mat3x3f, normal: vec3f) -> vec3f {
    let cofactors =
        mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    return normalize_or(cofactors * normal, vec3f(0.0))
        * select(1.0, -1.0, dot(axes[0], cofactors[0]) < 0.0);
}

fn mean_scale(axes: mat3x3f) -> f32 {
    return (length(axes[0]) + length(axes[1]) + length(axes[2])) / 3.0;
}
