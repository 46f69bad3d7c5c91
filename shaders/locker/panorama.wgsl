// A background of the panorama that lights the model.
#import common/curves
#import common/finishing

struct Parameters {
    // The camera's axes in the panorama. The first two reach the picture's edges.
    right: vec3f,
    up: vec3f,
    forward: vec3f,
    cells: vec2f,
    brightness: f32,
}

var<storage> panorama: array<vec4f>;

// A cubic B-spline, which shows no trace of the cells however few they are.
fn spline(offset: f32) -> f32 {
    let outer = max(2.0 - abs(offset), 0.0);
    let inner = max(1.0 - abs(offset), 0.0);
    return (outer * outer * outer - 4.0 * inner * inner * inner) / 6.0;
}

fn light_from(direction: vec3f, cells: vec2f) -> vec3f {
    let longitude = atan2(direction.x, 1e-9 - direction.z);
    let uv = vec2f(longitude / (2.0 * PI) + 0.5, acos(clamp(direction.y, -1.0, 1.0)) / PI);
    let place = uv * cells - 0.5;
    var light = vec3f(0.0);
    for (var index = 0; index < 16; index++) {
        let cell = floor(place) + vec2f(vec2i(index % 4, index / 4) - 1);
        let column = u32(cell.x + 2.0 * cells.x) % u32(cells.x);
        let row = u32(clamp(cell.y, 0.0, cells.y - 1.0));
        let weight = spline(place.x - cell.x) * spline(place.y - cell.y);
        light += panorama[row * u32(cells.x) + column].rgb * weight;
    }
    return light;
}

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    let across = centred(pixel.uv);
    let ray = parameters.forward + parameters.right * across.x + parameters.up * across.y;
    let light = light_from(normalize(ray), parameters.cells) * parameters.brightness;
    let dither = (bayer(vec2u(pixel.uv * pixel.resolution)) - 0.5) / 255.0;
    let color = saturate(srgb_from_linear(saturate(neutral(light))) + dither);
    return picture_over(vec4f(color, 1.0), pixel.uv);
}
