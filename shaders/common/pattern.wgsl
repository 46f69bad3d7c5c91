// A material's pattern, which is projected onto the model from three sides and needs no UVs.
#import common/tangent_frame
#import common/textured

// What paint knows of a whole model.
struct Body {
    length: f32,
    // Its first word in `ridges`, and the one after its last.
    ridges: vec2u,
}

// A point of a model at rest, in the model's space.
struct RestPoint {
    position: vec3f,
    normal: vec3f,
    body: Body,
    // Two steps along the surface, and the same two in the world.
    steps: mat2x3f,
    world_steps: mat2x3f,
    // How many of those steps to filter over: about 1 if they are a pixel's, and 0 for a ray.
    filtering: f32,
}

// Where a point lies in the picture that is projected along an axis. It is upright on the sides.
fn flattened(point: vec3f, axis: u32) -> vec2f {
    return select(select(point.xz, vec2f(point.x, -point.y), axis == 2u), -point.zy, axis == 0u);
}

// How much each axis's picture counts. They mix only within a few degrees of a diagonal.
fn axis_weights(normal: vec3f) -> vec3f {
    let facing = abs(normal);
    let weights = max(facing - greatest(facing) + 0.08, vec3f(0.0));
    return weights / (weights.x + weights.y + weights.z);
}

// The right, the up and the normal of a picture that `map` lays along an axis.
fn projected_frame(rest: RestPoint, map: MapRecord, axis: u32, normal: vec3f) -> mat3x3f {
    let across = map_uv(map, flattened(rest.steps[0], axis).xyxy, 0.0);
    let down = map_uv(map, flattened(rest.steps[1], axis).xyxy, 0.0);
    let footprint = Footprint(vec2f(0.0), across, down);
    let steps = rest.world_steps;
    return tangent_frame(normal, steps[0], steps[1], footprint, any_frame(normal)[0]);
}

fn pattern_texel(material: u32, slot: u32, rest: RestPoint, axis: u32) -> vec4f {
    return map_texel(material, slot, flattened(rest.position, axis).xyxy / rest.body.length);
}

// Premultiplied.
fn pattern_color(material: u32, rest: RestPoint, axis: u32) -> vec4f {
    let texel = pattern_texel(material, PATTERN_MAP, rest, axis);
    return vec4f(linear_from_srgb(texel.rgb) * texel.a, texel.a);
}

fn pattern_normal(material: u32, rest: RestPoint, axis: u32, normal: vec3f) -> vec3f {
    let texel = pattern_texel(material, PATTERN_NORMAL_MAP, rest, axis).xyz * 2.0 - 1.0;
    let map = materials[material].maps[PATTERN_NORMAL_MAP];
    return projected_frame(rest, map, axis, normal) * texel;
}

// `tint` is the object's.
fn with_pattern(bare: Surface, rest: RestPoint, tint: vec3f) -> Surface {
    let id = bare.material;
    let paint = &materials[id].paint;
    let weights = axis_weights(rest.normal);
    var surface = bare;
    if has_map(id, PATTERN_MAP) {
        let colors = mat3x4f(
            pattern_color(id, rest, 0u),
            pattern_color(id, rest, 1u),
            pattern_color(id, rest, 2u),
        );
        let color = straightened(colors * weights) * paint.pattern_color;
        let own = vec2f(bare.roughness, bare.metalness);
        let finish = select(paint.pattern_finish, own, paint.pattern_finish < vec2f(0.0));
        surface.albedo = mix(bare.albedo, color.rgb * tint, color.a);
        surface.emission = mix(bare.emission, color.rgb * paint.pattern_glow, color.a);
        surface.roughness = mix(own.x, finish.x, color.a);
        surface.metalness = mix(own.y, finish.y, color.a);
    }
    if has_map(id, PATTERN_NORMAL_MAP) {
        let normals = mat3x3f(
            pattern_normal(id, rest, 0u, bare.normal),
            pattern_normal(id, rest, 1u, bare.normal),
            pattern_normal(id, rest, 2u, bare.normal),
        );
        surface.normal = normalize_or(normals * weights, bare.normal);
    }
    return surface;
}
