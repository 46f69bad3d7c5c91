// The sky as one equirectangular picture.
#import common/math

// The last mip level of the reflection cube that is filtered from it.
const ROUGHEST_LEVEL = 5.0;

var panorama: texture_2d<f32>;
var panorama_sampler: sampler;

fn sample_panorama(direction: vec3f, level: f32) -> vec3f {
    // Straight up or down has no longitude, and atan2(0, 0) is undefined.
    let longitude = atan2(direction.x, 1e-9 - direction.z);
    let uv = vec2f(longitude / (2.0 * PI) + 0.5, acos(clamp(direction.y, -1.0, 1.0)) / PI);
    return textureSampleLevel(panorama, panorama_sampler, uv, level).rgb;
}
