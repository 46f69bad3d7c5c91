// A background of two colours, which may be the same.
#import common/finishing
#import common/math

struct Parameters {
    // Both are premultiplied.
    first: vec4f,
    last: vec4f,
    // 1 to run from the middle to the corners, and 0 from top to bottom.
    radial: f32,
}

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    let outward = smoothstep(0.0, sqrt(2.0), length(centred(pixel.uv)));
    let color = mix(parameters.first, parameters.last, mix(pixel.uv.y, outward, parameters.radial));
    // Against bands. It is too little to change a colour that 8 bits hold exactly.
    let dither = (bayer(vec2u(pixel.uv * pixel.resolution)) - 0.5) * 0.8 / 255.0;
    return picture_over(vec4f(max(color.rgb + dither * color.a, vec3f(0.0)), color.a), pixel.uv);
}
