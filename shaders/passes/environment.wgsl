// Blurs the sky into a cube map with one level for each roughness. Runs once for each sky.
#import common/panorama

const SAMPLES = 96u;
const SHARPEST_SIDE = 128.0;

var destination: texture_storage_2d_array<rgba16float, write>;

fn cube_direction(face: u32, at: vec2f) -> vec3f {
    let outward = select(1.0, -1.0, (face & 1u) == 1u);
    switch face / 2u {
        case 0u: { return vec3f(outward, -at.y, -at.x * outward); }
        case 1u: { return vec3f(at.x, outward, at.y * outward); }
        default: { return vec3f(at.x * outward, -at.y, outward); }
    }
}

// Each sample reads a level as wide as the angle that it stands for, so a few are enough (Colbert
// and Křivánek, "GPU-Based Importance Sampling", GPU Gems 3).
@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let side = f32(textureDimensions(destination).x);
    if any(vec2f(id.xy) >= vec2f(side)) {
        return;
    }
    let normal = normalize(cube_direction(id.z, (vec2f(id.xy) + 0.5) / side * 2.0 - 1.0));
    let right = normalize(
        cross(select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(normal.y) > 0.99), normal),
    );
    let frame = mat3x3f(right, cross(normal, right), normal);
    let roughness = log2(SHARPEST_SIDE / side) / ROUGHEST_LEVEL;
    let alpha_squared = roughness * roughness * roughness * roughness;

    let samples = select(SAMPLES, 1u, side == SHARPEST_SIDE);
    var total = vec4f(0.0);
    var weights = 0.0;
    for (var index = 0u; index < samples; index++) {
        let share = f32(index) / f32(samples);
        let angle = f32(index) * 2.39996;
        let cosine_squared = (1.0 - share) / (1.0 - share + alpha_squared * share);
        let halfway = vec3f(
            vec2f(cos(angle), sin(angle)) * sqrt(saturate(1.0 - cosine_squared)),
            sqrt(cosine_squared),
        );
        let toward = reflect(vec3f(0.0, 0.0, -1.0), halfway);

        let spread = 1.0 - cosine_squared + cosine_squared * alpha_squared;
        let solid_angle = 4.0 * PI * spread * spread / (max(alpha_squared, 1e-8) * f32(samples));
        let level = level_for(max(sqrt(solid_angle), PI / 2.0 / side));
        total += sample_panorama(frame * toward, level) * saturate(toward.z);
        weights += saturate(toward.z);
    }
    textureStore(destination, id.xy, id.z, total / weights);
}
