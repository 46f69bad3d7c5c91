// The sky as one equirectangular picture.
#import common/math

// The last mip level of the reflection cube that is filtered from it.
const ROUGHEST_LEVEL = 5.0;

// Alpha is the luminance of the bright parts that are taken out as lights.
var panorama: texture_2d<f32>;
var panorama_sampler: sampler;

fn panorama_uv(direction: vec3f) -> vec2f {
    // Straight up or down has no longitude, and atan2(0, 0) is undefined.
    let longitude = atan2(direction.x, 1e-9 - direction.z);
    return vec2f(longitude / (2.0 * PI) + 0.5, acos(clamp(direction.y, -1.0, 1.0)) / PI);
}

fn sample_panorama(direction: vec3f, level: f32) -> vec4f {
    return textureSampleLevel(panorama, panorama_sampler, panorama_uv(direction), level);
}

// The panorama's level whose texels are `angle` radians tall.
fn level_for(angle: f32) -> f32 {
    return log2(angle * f32(textureDimensions(panorama).y) / PI);
}
