// One link of the tree, and the energy in it. Lengths are the tree's own, with the core at zero.

struct Parameters {
    // The element's corner and size.
    area: vec4f,
    start: vec2f,
    end: vec2f,
    accent: vec3f, // 0.25 0.89 1
    // It follows a ring.
    bent: f32,
    // Energy has come as far as its start.
    fed: f32,
    // The share of it that energy has filled.
    charge: f32,
}

// Of the idle pulses, as `energy.rs` has it for the charge.
const SPEED = 110.0;
const PULSE_GAP = 330.0;
// Half the length of a swell.
const SWELL = 9.0;
const PI = 3.1415927;

fn bell(distance: f32) -> f32 {
    return exp(-distance * distance / (SWELL * SWELL));
}

// The short way round.
fn angle_between(first: vec2f, second: vec2f) -> f32 {
    return atan2(first.x * second.y - first.y * second.x, dot(first, second));
}

// How far along the link a point is, how far aside, and the link's length.
fn measure(point: vec2f, link: Parameters) -> vec3f {
    if link.bent > 0.5 {
        let radius = length(link.start);
        let middle = link.start + link.end;
        let half_span = angle_between(link.start, middle);
        let along = (angle_between(middle, point) * sign(half_span) + abs(half_span)) * radius;
        return vec3f(along, abs(length(point) - radius), 2.0 * abs(half_span) * radius);
    }
    let span = distance(link.start, link.end);
    let way = (link.end - link.start) / max(span, 1e-3);
    let offset = point - link.start;
    return vec3f(dot(offset, way), abs(way.x * offset.y - way.y * offset.x), span);
}

fn effect(pixel: Pixel, link: Parameters) -> vec4f {
    let place = measure(link.area.xy + pixel.uv * link.area.zw, link);
    let along = place.x;
    let aside = place.y;
    if along < 0.0 || along > place.z {
        return vec4f(0.0);
    }
    let front = link.charge * place.z;
    let live = select(0.0, saturate((front - along) / 4.0 + 1.0), link.charge > 0.0);
    let travelled = length(link.start) + along - pixel.time * SPEED;
    let pulse = bell((fract(travelled / PULSE_GAP) - 0.5) * PULSE_GAP);
    let swell = sqrt(max(sin(link.charge * PI), 0.0)) * bell(along - front);
    let bulge = max(swell, 0.5 * live * pulse);

    let half_width = 0.75 + 0.75 * live + 2.2 * bulge;
    let texel = link.area.z / pixel.resolution.x;
    let core = saturate((half_width - aside) / texel + 0.5);
    let dormant = vec4f(0.64, 0.71, 0.78, 1.0) * mix(0.26, 0.75, link.fed);
    let bright = vec4f(mix(link.accent, vec3f(1.0), bulge), 1.0);
    let spread = aside / (3.5 + 3.0 * bulge);
    let glow = max(live, bulge) * 0.5 * exp(-spread * spread);
    return mix(vec4f(link.accent, 1.0) * glow, mix(dormant, bright, max(live, bulge)), core);
}
