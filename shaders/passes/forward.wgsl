// Lights transparent meshes as they are drawn.
#import common/depth
#import common/mesh
#import common/probes
#import common/shading
#import common/transparent

override MASKED: bool = false;

// A rough pane blurs what lies this share of the way farther on, for the true distance would make
// the blur jump at every outline.
const BLURRED_DEPTH = 0.1;

// Glass that bends nothing needs some body to be seen at all.
const FILM_CLEARNESS = 0.9;

const LEAST_COVERAGE = 1.0 / 512.0;
// Any blur at all says that it is glass, and not a blend.
const LEAST_BLUR = 1e-4;

// One transparent surface at one pixel.
struct Veil {
    // Premultiplied.
    light: vec3f,
    through: vec3f,
    // How far it moves what is behind, in texture coordinates; then the radius of its blur, in
    // heights of the picture; then how much farther it moves blue than green.
    bend: vec4f,
}

fn bend_of(response: Response, roughness: f32, glass: Glass, spot: Spot, thickness: f32) -> vec4f {
    let inside = refract(-response.toward_camera, response.normal, 1.0 / glass.ior);
    let offset = (pixel_of(spot.position + inside * thickness) - spot.pixel) / view.size_px;
    let distance = dot(spot.position, view.forward);
    let angle = roughness * roughness * saturate(2.0 * glass.ior - 2.0);
    let blur = angle * BLURRED_DEPTH * distance / extent_at(distance).y;
    let parting = glass.ior_spread / (glass.ior * max(glass.ior - 1.0, 1e-3));
    return vec4f(clamp(offset, vec2f(-1.0), vec2f(1.0)), max(blur, LEAST_BLUR), parting);
}

// `alpha` is `albedo_at`'s. Glass that is not blended covers a pixel wholly or not at all.
fn coverage_at(fragment: Fragment, alpha: f32) -> f32 {
    if MASKED {
        return f32(!is_cut_out(fragment, alpha));
    }
    let is_blended = materials[fragment.ids.x].alpha_cutoff < 0.0;
    return select(1.0, saturate(alpha * tint_of(fragment).a), is_blended);
}

// Where one alpha must stand for three colours, only the grey part passes, and the rest is lit as a
// film over it.
fn without_tint(tinted: Response) -> Response {
    var out = tinted;
    let grey = mix(least(tinted.transmitted), luminance(tinted.transmitted), 0.5);
    out.transmitted = vec3f(grey * FILM_CLEARNESS);
    out.diffuse = max(tinted.diffuse + tinted.transmitted - out.transmitted, vec3f(0.0));
    return out;
}

fn veil_of(fragment: Fragment, front: bool, can_tint: bool) -> Veil {
    let id = fragment.ids.x;
    let albedo = albedo_at(id, fragment.uvs);
    let paint = surface_of(fragment, albedo.rgb * tint_of(fragment).rgb, front);
    let surface = paint.surface;
    let coverage = coverage_at(fragment, albedo.a);
    var layers = plain_layers(surface);
    if LAYERED {
        layers = layers_of(fragment, front);
    }
    layers.transmission = transmission_at(id, fragment.uvs);
    layers.thickness = thickness_at(id, fragment.uvs);
    layers = layers_under(paint, layers);
    let thickness = layers.thickness * fragment.scale;
    let facet_normal = normalize_or(fragment.normal, surface.normal) * select(-1.0, 1.0, front);
    let spot = Spot(fragment_position(fragment), facet_normal, fragment.pixel.xy);

    if coverage < LEAST_COVERAGE {
        discard;
    }

    var out = Veil(surface.albedo + surface.emission, vec3f(0.0), vec4f(0.0));
    if surface.lit {
        let glass = materials[id].glass;
        var response = response_of(surface, layers, toward_camera(spot.position));
        response.transmitted *= exp(-glass.absorption * thickness);
        if !can_tint {
            response = without_tint(response);
        }
        let ambient = ambient_at(response, spot.position, facet_normal, 1.0, surface.occlusion);
        out.light = surface.emission + shade(response, spot, ambient);
        out.through = response.transmitted * (1.0 - response.coat_reflected);
        // Near its outline, thick glass mirrors its surroundings from within.
        let trapped = mix(0.04, 0.5, smoothstep(0.4, 1.0, 1.0 - response.facing))
            * saturate(2.0 * glass.ior - 2.0)
            * f32(thickness > 0.0);
        out.light += out.through * trapped * ambient.matte;
        out.through *= 1.0 - trapped;
        let is_glass = f32(layers.transmission > 0.0);
        out.bend = bend_of(response, surface.roughness, glass, spot, thickness) * is_glass;
    }
    let clearness = fog_transmittance(spot.position);
    let in_fog = mix(sky.fog_color * (1.0 - out.through), out.light, clearness);
    let through = mix(vec3f(1.0), out.through, coverage);
    return Veil(storable(in_fog) * coverage, through, out.bend * coverage);
}

// Drawn from back to front.
@fragment
fn sorted(fragment: Fragment, @builtin(front_facing) front: bool) -> Transparent {
    let veil = veil_of(fragment, front, false);
    let light = vec4f(veil.light, 1.0 - veil.through.x);
    return Transparent(light, vec4f(MESH_UNSTEADINESS * light.a));
}

struct VeilTargets {
    @location(0) light: vec4f,
    @location(1) opacity: vec4f,
    @location(2) bend: vec4f,
}

// As much of it as a half float holds.
fn instance_mark(fragment: Fragment) -> f32 {
    return f32(fragment.instance % 2048u);
}

// Depth goes first, so that only one surface at each pixel is lit as the nearest.
@fragment
fn depth_only(fragment: Fragment) {
    let coverage = coverage_at(fragment, albedo_at(fragment.ids.x, fragment.uvs).a);
    let is_hidden = fragment.pixel.z < textureLoad(depth, vec2i(fragment.pixel.xy), 0);
    if is_hidden || coverage < LEAST_COVERAGE {
        discard;
    }
}

@fragment
fn nearest(fragment: Fragment, @builtin(front_facing) front: bool) -> VeilTargets {
    let veil = veil_of(fragment, front, true);
    let marked_opacity = vec4f(1.0 - veil.through, instance_mark(fragment));
    return VeilTargets(vec4f(veil.light, 0.0), marked_opacity, veil.bend);
}

// The rest are summed, and the nearer count for more (McGuire and Bavoil, "Weighted Blended
// Order-Independent Transparency", 2013).
@fragment
fn farther(fragment: Fragment, @builtin(front_facing) front: bool) -> VeilTargets {
    let pixel = vec2i(fragment.pixel.xy);
    let first = textureLoad(nearest_depth, pixel, 0);
    let mark = textureLoad(nearest_opacity, pixel, 0).a;
    if fragment.pixel.z == first && mark == instance_mark(fragment) {
        discard;
    }
    let veil = veil_of(fragment, front, true);
    let gap = distance_from_depth(fragment.pixel.z) / distance_from_depth(first) - 1.0;
    let opacity = max(1.0 - luminance(veil.through), 1e-3);
    let nearness = 0.01 + 1.0 / (1.0 + 200.0 * gap + 2000.0 * gap * gap);
    let weight = nearness * (0.25 + opacity * opacity);
    let weighted = vec4f(veil.light, opacity) * weight;
    return VeilTargets(weighted, vec4f(1.0 - veil.through, 0.0), veil.bend);
}
