// Lays the transparent surfaces over the lit scene, which glass moves and blurs.
#import common/depth
#import common/sky
#import common/transparent

override REFRACTION: bool = false;

var nearest_light: texture_2d<f32>;
var nearest_bend: texture_2d<f32>;
var farther_light: texture_2d<f32>;
var farther_opacity: texture_2d<f32>;
var farther_bend: texture_2d<f32>;
// The lit scene, with mips.
var behind: texture_2d<f32>;
var destination: texture_storage_2d<rgba16float, write>;
var cleared_light: texture_storage_2d<rgba16float, write>;
var cleared_opacity: texture_storage_2d<rgba16float, write>;
var cleared_bend: texture_storage_2d<rgba16float, write>;

// Only where something is transparent, which is seldom much of the picture.
@compute @workgroup_size(8, 8)
fn clear_farther(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(nearest_depth)) && textureLoad(nearest_depth, id.xy, 0) > 0.0 {
        textureStore(cleared_light, id.xy, vec4f(0.0));
        textureStore(cleared_opacity, id.xy, vec4f(0.0));
        textureStore(cleared_bend, id.xy, vec4f(0.0));
    }
}

// Four taps, each between four texels.
fn blurred(uv: vec2f, level: f32, reach: f32) -> vec4f {
    let step = reach * exp2(level) / vec2f(textureDimensions(behind));
    var total = vec4f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let tap = uv + (strip_corner(corner) * 2.0 - 1.0) * step;
        total += textureSampleLevel(behind, linear_sampler, tap, level);
    }
    return total / 4.0;
}

@compute @workgroup_size(8, 8)
fn halve(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(destination);
    if all(id.xy < size) {
        textureStore(destination, id.xy, blurred((vec2f(id.xy) + 0.5) / vec2f(size), 0.0, 0.9));
    }
}

// What stands before the glass cannot be seen through it.
fn bent_uv(pixel: vec2f, offset: vec2f) -> vec2f {
    let uv = pixel / view.size_px;
    let landing = vec2i(clamp((uv + offset) * view.size_px, vec2f(0.0), view.size_px - 1.0));
    let is_behind = textureLoad(depth, landing, 0) < textureLoad(nearest_depth, vec2i(pixel), 0);
    return select(uv, uv + offset, is_behind);
}

fn seen_through(pixel: vec2f, bend: vec4f) -> vec4f {
    if !REFRACTION || all(bend == vec4f(0.0)) {
        return textureLoad(behind, vec2i(pixel), 0);
    }
    let radius_px = bend.z * view.size_px.y;
    let level = log2(max(radius_px, 1.0));
    let reach = 0.5 * saturate(radius_px - 1.0);
    var light = blurred(bent_uv(pixel, bend.xy), level, reach);
    if bend.w > 0.0 {
        light.r = blurred(bent_uv(pixel, bend.xy * (1.0 - bend.w)), level, reach).r;
        light.b = blurred(bent_uv(pixel, bend.xy * (1.0 + bend.w)), level, reach).b;
    }
    return light;
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(strip_corner(vertex) * 2.0 - 1.0, 1.0, 1.0);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> Transparent {
    let pixel = vec2i(position.xy);
    if textureLoad(nearest_depth, pixel, 0) == 0.0 {
        discard;
    }
    let first = 1.0 - textureLoad(nearest_opacity, pixel, 0).rgb;
    let rest = 1.0 - textureLoad(farther_opacity, pixel, 0).rgb;
    let summed = textureLoad(farther_light, pixel, 0);
    let farther = summed.rgb / max(summed.a, 1e-9) * max(1.0 - luminance(rest), 1e-3);
    let light = textureLoad(nearest_light, pixel, 0).rgb + first * farther;

    let bends = array(textureLoad(nearest_bend, pixel, 0), textureLoad(farther_bend, pixel, 0));
    let bend = vec4f(bends[0].xy + bends[1].xy, max(bends[0].zw, bends[1].zw));
    let scene = seen_through(position.xy, bend);
    let through = first * rest;
    let whole = over_nothing(light + through * scene.rgb, through * (1.0 - scene.a), bend.z > 0.0);
    let unsteady = MESH_UNSTEADINESS * (1.0 - least(through));
    return Transparent(vec4f(storable(whole.rgb), whole.a), vec4f(unsteady));
}
