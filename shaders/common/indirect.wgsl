// The light that reaches each pixel from all around, as passes/indirect leaves it.
#import common/ambient
#import common/occlusion

// Off, it comes from the sky alone.
override INDIRECT: bool = false;
override LIGHT_SHAFTS: bool = false;

// A layer for each of `Ambient`'s three lobes, and one for the air.
var indirect: texture_2d_array<f32>;

fn ambient_of_pixel(response: Response, pixel: vec2i, distance: f32, occlusion: f32) -> Ambient {
    if !INDIRECT {
        return ambient_from_sky(response, min(occlusion, openness_at(pixel, distance)));
    }
    let matte = textureLoad(indirect, pixel, 0, 0);
    let gloss = textureLoad(indirect, pixel, 1, 0);
    return Ambient(matte.rgb, matte.a, gloss.rgb, gloss.a, textureLoad(indirect, pixel, 2, 0).rgb);
}

fn shafts_of_pixel(pixel: vec2i) -> vec3f {
    if !LIGHT_SHAFTS {
        return vec3f(0.0);
    }
    return textureLoad(indirect, pixel, 3, 0).rgb;
}
