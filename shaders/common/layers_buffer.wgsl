// The one place that knows how a surface's layers are packed, beside the G-buffer.
#import common/material
#import common/response

struct PackedLayers {
    @location(0) amounts: vec4u,
    @location(1) directions: vec4u,
}

// A layer for each of those. Only the pixels of layered materials are written.
var layers_buffer: texture_2d_array<u32>;

// The root spends the eight bits as the eye would.
fn pack_color(color: vec3f, amount: f32) -> u32 {
    return pack4x8unorm(vec4f(sqrt(color), amount));
}

fn unpack_color(packed: u32) -> vec4f {
    let values = unpack4x8unorm(packed);
    return vec4f(values.rgb * values.rgb, values.a);
}

fn pack_layers(layers: Layers) -> PackedLayers {
    let shares = vec4f(layers.coat, layers.coat_roughness, layers.anisotropy, layers.iridescence);
    return PackedLayers(
        vec4u(
            pack_color(layers.reflectance, layers.grazing),
            pack_color(layers.sheen, layers.sheen_roughness),
            pack_color(layers.translucency_color, layers.translucency),
            pack4x8unorm(shares),
        ),
        vec4u(
            pack2x16snorm(octahedral(layers.coat_normal)),
            pack2x16snorm(octahedral(layers.brush)),
            bitcast<u32>(layers.film_nm),
            bitcast<u32>(layers.film_ior),
        ),
    );
}

fn unpack_layers(pixel: vec2i, surface: Surface) -> Layers {
    var out = plain_layers(surface);
    if !LAYERED || materials[surface.material].finish.layered == 0u {
        return out;
    }
    let amounts = textureLoad(layers_buffer, pixel, 0, 0);
    let directions = textureLoad(layers_buffer, pixel, 1, 0);
    let specular = unpack_color(amounts.x);
    out.reflectance = specular.rgb;
    out.grazing = specular.a;
    let sheen = unpack_color(amounts.y);
    out.sheen = sheen.rgb;
    out.sheen_roughness = sheen.a;
    let translucency = unpack_color(amounts.z);
    out.translucency_color = translucency.rgb;
    out.translucency = translucency.a;
    let shares = unpack4x8unorm(amounts.w);
    out.coat = shares.x;
    out.coat_roughness = shares.y;
    out.anisotropy = shares.z;
    out.iridescence = shares.w;
    out.coat_normal = from_octahedral(unpack2x16snorm(directions.x));
    out.brush = from_octahedral(unpack2x16snorm(directions.y));
    out.film_nm = bitcast<f32>(directions.z);
    out.film_ior = bitcast<f32>(directions.w);
    return out;
}
