// Lights the G-buffer, and fills in the sky where it is empty.
#import common/depth
#import common/gbuffer
#import common/indirect
#import common/layers_buffer
#import common/shading

// Off, empty pixels stay transparent.
override BACKDROP: bool = true;

var destination: texture_storage_2d<rgba16float, write>;

fn light_at(pixel: vec2i) -> vec4f {
    let center = vec2f(pixel) + 0.5;
    let stored = textureLoad(depth, pixel, 0);
    if stored == 0.0 {
        let position = position_at(center, SKY_DISTANCE);
        return select(
            vec4f(0.0),
            vec4f(fogged(backdrop(-toward_camera(position)), position), 1.0),
            BACKDROP,
        );
    }
    let facet = facet_at(pixel, stored);
    let surface = unpack_surface(pixel, facet.normal);
    var light = surface.albedo;
    if surface.lit {
        let layers = unpack_layers(pixel, surface);
        let response = response_of(surface, layers, toward_camera(facet.position));
        let distance = distance_from_depth(stored);
        let ambient = ambient_of_pixel(response, pixel, distance, surface.occlusion);
        light = shade(response, Spot(facet.position, facet.normal, center), ambient);
    }
    return vec4f(fogged(light + surface.emission, facet.position), 1.0);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if !is_outside(id.xy) {
        let light = light_at(vec2i(id.xy));
        let in_air = shafts_of_pixel(vec2i(id.xy)) * light.a;
        textureStore(destination, id.xy, vec4f(min(light.rgb + in_air, vec3f(BRIGHTEST)), light.a));
    }
}
