// Adds one path to each pixel of a band of the picture.
#import common/paint
#import rays/decals
#import rays/path

const FROM_CAMERA = true;

override BACKDROP: bool = true;
override DECALS: bool = false;
override LIGHT_SHAFTS: bool = false;

struct ReferenceUniform {
    sample: u32,
    first_row: u32,
    end_row: u32,
    bounces: u32,
    // 1 if the view's clear colour is opaque.
    bends_backdrop: u32,
    shaft_strength: f32,
}

var<uniform> reference: ReferenceUniform;
// Means so far, in three layers: light and alpha; albedo and squared luminance; normal and
// distance.
var earlier_means: texture_2d_array<f32>;
var means: texture_storage_2d_array<rgba32float, write>;

fn scene_time() -> f32 {
    return view.time;
}

fn detailed(hit: Hit, contact: Contact, bare: Surface) -> Dressed {
    let id = contact.material;
    var out = Dressed(bare, plain_layers(bare));
    let side = sign(dot(bare.normal, contact.normal));
    let is_layered = LAYERED && materials[id].finish.layered != 0u;
    let is_painted = materials[id].paint.is_painted != 0u;
    if is_painted {
        // The pattern goes on again below, over the normal map.
        let albedo = albedo_at(id, contact.uvs).rgb * contact.color.rgb;
        out.surface = bare_surface_at(contact, albedo, -contact.facet_normal * side);
    }
    if has_map(id, NORMAL_MAP) || is_layered {
        let frame = contact_frame(hit, contact) * side;
        if has_map(id, NORMAL_MAP) {
            let texel = map_texel(id, NORMAL_MAP, contact.uvs).xyz * 2.0 - 1.0;
            out.surface.normal = bent_normal(frame, texel, materials[id].normal_scale);
        }
        if is_layered {
            out.layers = layers_at(id, contact.uvs, frame);
        }
    }
    out.layers.transmission = transmission_at(id, contact.uvs);
    if is_painted {
        let rest = rest_point_at(contact, contact.normal * side);
        let paint = painted(out.surface, rest, ray_instances[hit.instance].tint.rgb);
        out.surface = pulsed_and_flashed(paint.surface, contact, scene_time());
        out.layers = layers_under(paint, out.layers);
    }
    if DECALS && (ray_instances[hit.instance].flags & TAKES_DECALS) != 0u {
        out.surface = with_decals(out.surface, contact.position, contact.facet_normal * side);
    }
    out.layers.coat_normal = select(out.surface.normal, out.layers.coat_normal, is_layered);
    out.layers.thickness = materials[id].glass.thickness;
    return out;
}

// The sun and the lamps, scattered once by the fog at one point along the way to `end`.
fn lit_air(end: vec3f) -> vec3f {
    let air = air_before(end);
    let position = mix(air.start, air.end, random_pair().x);
    let in_world = position + view.position;
    var light = vec3f(0.0);
    for (var kind = SUN; kind <= LAMP; kind++) {
        var sample = sample_sun(random_pair());
        if kind == LAMP {
            sample = sample_lamp(in_world, vec3f(0.0), random_pair());
        }
        if greatest(sample.light) > 0.0 {
            light += sample.light
                * air_scattering(position, sample.toward)
                * transmittance(Ray(in_world, sample.toward), sample.distance, true, false);
        }
    }
    let length = distance(air.start, air.end);
    return tamed(light * fog_transmittance(position) * length * reference.shaft_strength, true);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = id.xy + vec2u(0u, reference.first_row);
    if is_outside(pixel) || pixel.y >= reference.end_row {
        return;
    }
    start_sample(reference.sample, pixel.x + (pixel.y << 16u));
    let near = position_at(vec2f(pixel) + random_pair(), view.near);
    let direction = -toward_camera(near);
    let ray = Ray(view.position + near, direction);
    let path = follow(ray, 0.0, reference.bounces, reference.bends_backdrop != 0u);

    let distance = min(path.distance, SKY_DISTANCE);
    let end = near + direction * distance;
    let fog = sky.fog_color * (1.0 - path.escaped);
    var light = vec4f(mix(fog, path.light, fog_transmittance(end)), 1.0);
    if BACKDROP {
        let far = near + direction * SKY_DISTANCE;
        light += vec4f(path.escaped * fogged(backdrop(path.direction), far), 0.0);
    } else {
        light = over_nothing(light.rgb, path.escaped, path.distance < FAR);
    }
    if LIGHT_SHAFTS {
        light += vec4f(lit_air(end) * light.a, 0.0);
    }
    light = vec4f(storable(light.rgb), light.a);

    let brightness = min(luminance(light.rgb), 4.0);
    let albedo_and_square = vec4f(path.albedo, brightness * brightness);
    var samples = array(light, albedo_and_square, vec4f(path.normal, distance));
    for (var layer = 0; layer < 3; layer++) {
        var mean = samples[layer];
        if reference.sample > 0u {
            let earlier = textureLoad(earlier_means, pixel, layer, 0);
            mean = mix(earlier, mean, 1.0 / f32(reference.sample + 1u));
        }
        textureStore(means, pixel, layer, mean);
    }
}
