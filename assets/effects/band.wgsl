// A box that hurts, filled to its edges: a laser, a flame, lightning, a spout or a moving wall.
// It also draws the blaze over a burning floor, and the warning of a box that is about to hurt.

struct Parameters {
    color: vec3f, // 1 0.64 0.3
    rim: vec3f, // 1 0.5 0.39
    metres: vec2f, // 6 1
    // The way that it streams. For a wall: the way that it moves, and the metres of its wake.
    // For a blaze: where its left edge is.
    flow: vec2f, // 1 0
    // Laser, flame, lightning, liquid, wall, blaze, warning.
    form: f32, // 0 in 0..6
    life: f32, // 0.3
}

fn band_hash(cell: vec2f) -> f32 {
    let mixed = fract(cell * vec2f(0.3183, 0.3679) + 0.71) * 17.0;
    return fract(mixed.x * mixed.y * (mixed.x + mixed.y));
}

fn band_noise(at: vec2f) -> f32 {
    let cell = floor(at);
    let blend = smoothstep(vec2f(0.0), vec2f(1.0), at - cell);
    let low = mix(band_hash(cell), band_hash(cell + vec2f(1.0, 0.0)), blend.x);
    let high = mix(band_hash(cell + vec2f(0.0, 1.0)), band_hash(cell + 1.0), blend.x);
    return mix(low, high, blend.y);
}

fn above(edge: f32, value: f32) -> f32 {
    return smoothstep(edge - 0.03, edge + 0.03, value);
}

// Flat bands of colour, from a deep rim to a white heart, as `heat` goes from 0 to 1.
fn banded(heat: f32, parameters: Parameters) -> vec4f {
    var color = mix(pow(parameters.rim, vec3f(2.2)), parameters.color, above(0.22, heat));
    color = mix(color, mix(parameters.color, vec3f(1.0, 1.0, 0.8), 0.6), above(0.52, heat));
    color = mix(color, vec3f(1.0), above(0.78, heat));
    return vec4f(color, 0.88) * above(0.03, heat);
}

fn wall(at: vec2f, time: f32, parameters: Parameters) -> vec4f {
    let forward = select(parameters.metres.x - at.x, at.x, parameters.flow.x > 0.0);
    let wake = parameters.flow.y;
    let left = saturate((1.0 - parameters.life) * 20.0);
    let top = saturate((parameters.metres.y - at.y) / 0.5) * left;
    if forward < wake {
        let streaks = band_noise(vec2f(forward * 0.6 + time * 5.0, at.y * 7.0));
        return vec4f(parameters.rim, 0.6) * pow(forward / wake, 3.0) * streaks * top;
    }
    // Bars that are seen through, with chevrons that point the way to dash.
    let across = (forward - wake) / (parameters.metres.x - wake) * 2.0 - 1.0;
    let rung = abs(fract(at.y * 1.1) - 0.5) * 2.0;
    let chevron = above(0.0, 0.3 - abs(across * 0.9 - rung * 1.5 + 0.55)) * above(rung, 0.75);
    var light = mix(vec4f(parameters.color * 0.8, 0.6), vec4f(1.0), chevron);
    light = mix(light, vec4f(pow(parameters.rim, vec3f(2.2)), 1.0), above(0.68, abs(across)));
    return light * top;
}

// Ragged tongues with gaps between them, so that whoever stands in it shows.
fn blaze(at: vec2f, time: f32, parameters: Parameters) -> vec4f {
    let up = at.y / parameters.metres.y;
    let along = at.x + parameters.flow.x;
    let x = along + 0.7 * up * (band_noise(vec2f(along * 1.3, at.y * 1.6 - time * 4.0)) - 0.5);
    let swell = band_noise(vec2f(x * 0.9, time * 1.3));
    let tongues = band_noise(vec2f(x * 3.7, at.y * 1.1 - time * 4.5));
    let licks = band_noise(vec2f(x * 8.3, at.y * 3.4 - time * 9.0));
    let ends = saturate(min(at.x, parameters.metres.x - at.x) / 0.4);
    let fuel = (tongues * (0.4 + 0.55 * swell) + 0.3 * licks) * ends;
    let heat = (fuel - up * 0.95) * saturate((1.0 - up) * 6.0);
    var color = mix(pow(parameters.rim, vec3f(3.0)), parameters.color, smoothstep(0.0, 0.3, heat));
    color = mix(color, vec3f(1.0, 0.95, 0.6), smoothstep(0.25, 0.7, heat));
    return vec4f(color, 0.75) * smoothstep(0.0, 0.14, heat) * saturate(up * 10.0);
}

// Light that streams from where the blow will come. `place` is metres along it and across it.
fn warning(place: vec2f, size: vec2f, time: f32, parameters: Parameters) -> vec4f {
    let near = parameters.life;
    let inset = min(place.y, size.y - place.y);
    let across = 1.0 - 2.0 * inset / size.y;
    let fade = mix(1.0, 0.55, place.x / size.x) * saturate((size.x - place.x) / 0.45);
    let streaks = band_noise(vec2f(place.x * 0.5 - time * 5.0, place.y * 9.0));
    let pulse = pow(0.5 + 0.5 * sin((place.x + 0.45 * across * size.y) * 4.0 - time * 16.0), 4.0);
    // The edges carry it, so that whoever stands inside still shows.
    let sides = exp(-inset * 13.0);
    let body = (0.06 + 0.12 * near) * (0.5 + streaks) + 0.16 * pulse + 0.9 * sides;
    let root = exp(-place.x * 5.0);
    let core = exp(-pow(across / (0.04 + 0.1 * near), 2.0)) * near * near;
    let red = vec4f(pow(parameters.rim, vec3f(2.6)), 0.75) * saturate(body + 0.3 * root);
    let heat = vec4f(1.0, 0.65, 0.4, 0.2) * (0.35 * core + 0.15 * root);
    return (red + heat) * fade * saturate(inset / 0.06) * saturate(0.5 + near * 5.0);
}

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    let at = vec2f(pixel.uv.x, 1.0 - pixel.uv.y) * parameters.metres;
    let time = pixel.time % 100.0;
    let is_upright = parameters.flow.y > 0.5;
    let size = select(parameters.metres, parameters.metres.yx, is_upright);
    var place = select(at, at.yx, is_upright);
    place.x = select(place.x, size.x - place.x, parameters.flow.x < 0.0);
    if parameters.form > 5.5 {
        return warning(place, size, time, parameters);
    }
    if parameters.form > 4.5 {
        return blaze(at, time, parameters);
    }
    if parameters.form > 3.5 {
        return wall(at, time, parameters);
    }
    let across = place.y / size.y * 2.0 - 1.0;
    let inward = 1.0 - abs(across);
    let ends = saturate(min(place.x, size.x - place.x) / 0.3);
    let strength = 1.0 - 0.4 * pow(parameters.life, 4.0);
    // The whole box is tinted, so that its true edges show round a ragged flame.
    let box = vec4f(parameters.rim, 0.7) * 0.25 * saturate(ends * 4.0);

    var heat = 0.0;
    if parameters.form < 0.5 {
        // A thick laser is a sheaf of thin ones.
        let strands = max(floor(size.y / 0.9), 1.0);
        let strand = 1.0 - abs(fract(place.y / size.y * strands) * 2.0 - 1.0);
        let pulses = band_noise(vec2f(place.x * 0.8 - time * 30.0, place.y * 5.0));
        heat = strand * (0.8 + 0.4 * pulses) * sqrt(ends);
    } else if parameters.form < 1.5 || parameters.form > 2.5 {
        let stream = vec2f(place.x - time * 11.0, place.y);
        let grain = select(vec2f(1.3, 2.6), vec2f(0.6, 6.0), parameters.form > 2.5);
        let tongues = 0.65 * band_noise(stream * grain) + 0.35 * band_noise(stream * grain * 2.3);
        let along = place.x / size.x;
        let girth = mix(0.55, 1.1, saturate(along * 3.0));
        let body = 1.0 - pow(abs(across) / girth, 2.0) - pow(along, 8.0) * 0.7;
        heat = (body * (1.0 - 0.3 * along) + (tongues - 0.6) * (0.4 + 0.7 * along));
        heat *= sqrt(ends) * saturate(inward * 8.0);
    } else {
        let flash = floor(time * 18.0);
        for (var bolt = 0.0; bolt < 3.0; bolt += 1.0) {
            let along = place.x * (1.1 + 0.35 * bolt);
            let seed = flash + 13.0 * bolt;
            let joint = vec2f(floor(along), seed);
            let kinks = vec2f(band_hash(joint), band_hash(joint + vec2f(1.0, 0.0)));
            let path = mix(0.12, 0.88, mix(kinks.x, kinks.y, fract(along))) * size.y;
            heat = max(heat, 1.0 - abs(place.y - path) / (0.16 + 0.04 * size.y - 0.03 * bolt));
        }
        heat *= sqrt(ends);
    }
    let light = banded(heat * strength, parameters);
    return light + box * (1.0 - light.a);
}
