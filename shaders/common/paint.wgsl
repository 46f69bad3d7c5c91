// What a skin lays over a material, from the bottom: brush marks, a pattern, wear and stickers.
// All are found from where a point lies on the model at rest, so they move and bend with it.
#import common/decal
#import common/pattern
#import common/wear

struct Painted {
    surface: Surface,
    // The share of the material's own layers that wear and stickers leave.
    showing: f32,
    // The way that highlights stretch, or zero to follow the UVs.
    brush: vec3f,
}

fn unpainted(surface: Surface) -> Painted {
    return Painted(surface, 1.0, vec3f(0.0));
}

// Highlights stretch across the grooves that a brush leaves.
fn brushed(bare: Painted, rest: RestPoint) -> Painted {
    let weights = axis_weights(rest.normal);
    let axis = select(select(1u, 0u, weights.x >= weights.y), 2u, weights.z == greatest(weights));
    let turn = materials[bare.surface.material].layers.brush;
    let map = MapRecord(vec3f(turn.x, -turn.y, 0.0), 0u, vec3f(turn.y, turn.x, 0.0), 0u);
    let uv = map_uv(map, flattened(rest.position, axis).xyxy / rest.body.length, 0.0);
    let grooves = blobs(vec3f(uv * vec2f(300.0, 4.0), 0.5), pixel_width(rest) * 300.0)
        + blobs(vec3f(uv * vec2f(1100.0, 14.0), 2.5), pixel_width(rest) * 1100.0);
    var out = bare;
    out.brush = projected_frame(rest, map, axis, bare.surface.normal)[0];
    out.surface.albedo *= 0.94 + 0.12 * grooves;
    out.surface.roughness = saturate(bare.surface.roughness * (1.0 + 0.25 * grooves));
    return out;
}

fn worn(fresh: Painted, rest: RestPoint, tint: vec3f) -> Painted {
    let paint = &materials[fresh.surface.material].paint;
    let shares = worn_shares(rest, paint.wear);
    let under = fresh.surface;
    var out = fresh;
    let undercoat = under.albedo * (1.0 - 0.6 * shares.y);
    out.surface.albedo = mix(undercoat, paint.wear_color * tint, shares.x);
    out.surface.emission *= 1.0 - shares.y;
    out.surface.roughness = mix(under.roughness, paint.wear_finish.x, shares.x);
    out.surface.metalness = mix(under.metalness, paint.wear_finish.y, shares.x);
    out.showing *= 1.0 - shares.x;
    return out;
}

// `normal` is the material's own: a sticker hides the pattern's relief.
fn with_sticker(under: Painted, sticker: DecalRecord, rest: RestPoint, normal: vec3f) -> Painted {
    let to_box = vec4f(-sticker.rotation.xyz, sticker.rotation.w);
    var size = sticker.size;
    var facing = rotate(to_box, rest.normal).y;
    if (sticker.flags & BOTH_SIDES) != 0u {
        size = vec3f(select(size.x, -size.x, facing < 0.0), 1e30, size.z);
        facing = abs(facing);
    }
    let inside = rotate(to_box, rest.position - sticker.position) / size;
    if any(abs(inside) > vec3f(0.5)) {
        return under;
    }
    let across = (rotate(to_box, rest.steps[0]) / size).xz;
    let down = (rotate(to_box, rest.steps[1]) / size).xz;
    let footprint = Footprint(inside.xz + 0.5, across, down);
    let steps = rest.world_steps;
    let frame = tangent_frame(normal, steps[0], steps[1], footprint, any_frame(normal)[0]);
    let filtered = Footprint(footprint.uv, across * rest.filtering, down * rest.filtering);
    let fades = vec4f(sticker.angle_fade, sticker.depth_fade, sticker.opacity);
    var decal = sticker;
    decal.flags |= WRITES_NORMAL;
    let marked = with_decal(under.surface, decal, filtered, frame, faded(fades, facing, inside.y));
    return Painted(marked.surface, under.showing * (1.0 - marked.opacity), under.brush);
}

// `tint` is the object's.
fn painted(bare: Surface, rest: RestPoint, tint: vec3f) -> Painted {
    let paint = &materials[bare.material].paint;
    var out = unpainted(bare);
    if paint.is_brush_projected != 0u {
        out = brushed(out, rest);
    }
    out.surface = with_pattern(out.surface, rest, tint);
    if paint.wear > 0.0 {
        out = worn(out, rest, tint);
    }
    for (var index = 0u; index < paint.sticker_count; index++) {
        var sticker = paint.stickers[index];
        sticker.albedo *= tint;
        out = with_sticker(out, sticker, rest, bare.normal);
    }
    out.surface.normal = normalize_or(out.surface.normal, bare.normal);
    return out;
}

// The coat lies over all paint.
fn layers_under(paint: Painted, bare: Layers) -> Layers {
    var out = bare;
    out.brush = normalize_or(paint.brush, bare.brush);
    out.sheen *= paint.showing;
    out.anisotropy *= paint.showing;
    out.iridescence *= paint.showing;
    out.translucency *= paint.showing;
    out.transmission *= paint.showing;
    return out;
}
