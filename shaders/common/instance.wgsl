// Places a vertex: morphs, skinning, then the instance's transform.
//
// Skinning is done here rather than ahead in compute, so that a crowd of one character shares its
// vertices and is one instanced draw.
#import common/transform

// Whether this pipeline draws meshes with skins or morphs.
override DEFORMED: bool = false;

// The bits of `Instance::flags`.
const RECEIVES_DECALS = 1u;
const DYNAMIC = 2u;

struct Instance {
    // The rows of world-from-mesh.
    rows: mat3x4f,
    tint: vec4f,
    flash: vec4f,
    material: u32,
    flags: u32,
    // In `poses`: three rows for each joint, then each morph's weight.
    pose: u32,
    previous_pose: u32,
    joint_count: u32,
    morph_count: u32,
    // In `deformations`, for each vertex from the mesh's first: joints, weights, then each morph's
    // two offsets.
    deformation: u32,
    first_vertex: u32,
}

var<storage> instances: array<Instance>;
// Each instance's `rows` a frame ago.
var<storage> previous_rows: array<mat3x4f>;
var<storage> poses: array<vec4f>;
var<storage> deformations: array<vec4f>;

struct Placement {
    @builtin(vertex_index) vertex: u32,
    @location(0) instance: u32,
    @location(1) position: vec3f,
}

struct Deformed {
    position: vec3f,
    normal: vec3f,
    tangent: vec3f,
    // -1 where the joints mirror it.
    handedness: f32,
}

fn joint_rows(pose: u32, joint: f32) -> mat3x4f {
    let first = pose + 3u * u32(joint);
    return mat3x4f(poses[first], poses[first + 1u], poses[first + 2u]);
}

fn deform(placement: Placement, pose: u32, normal: vec3f, tangent: vec3f) -> Deformed {
    var out = Deformed(placement.position, normal, tangent, 1.0);
    if !DEFORMED {
        return out;
    }
    let joint_count = instances[placement.instance].joint_count;
    let morph_count = instances[placement.instance].morph_count;
    let vertex = placement.vertex - instances[placement.instance].first_vertex;
    let first = instances[placement.instance].deformation + vertex * 2u * (1u + morph_count);
    for (var morph = 0u; morph < morph_count; morph++) {
        let weight = poses[pose + 3u * joint_count + morph].x;
        out.position += deformations[first + 2u * morph + 2u].xyz * weight;
        out.normal += deformations[first + 2u * morph + 3u].xyz * weight;
    }
    if joint_count > 0u {
        let joints = deformations[first];
        let weights = deformations[first + 1u];
        var rows = mat3x4f();
        // Weights are sorted, heaviest first, so a rigidly bound vertex reads one joint.
        for (var slot = 0; slot < 4 && weights[slot] > 0.0; slot++) {
            rows += joint_rows(pose, joints[slot]) * weights[slot];
        }
        let axes = linear_part(rows);
        out = Deformed(
            vec4f(out.position, 1.0) * rows,
            transform_normal(axes, out.normal),
            axes * out.tangent,
            sign(determinant(axes)),
        );
    }
    return out;
}

// The two large numbers, the instance's place and the origin, cancel before the small one is added.
fn place(rows: mat3x4f, position: vec3f, origin: vec3f) -> vec3f {
    return linear_part(rows) * position + (vec3f(rows[0].w, rows[1].w, rows[2].w) - origin);
}

// Where the vertex is now, relative to `origin`.
fn posed_position(placement: Placement, origin: vec3f) -> vec3f {
    let position =
        deform(placement, instances[placement.instance].pose, vec3f(0.0), vec3f(0.0)).position;
    return place(instances[placement.instance].rows, position, origin);
}
