// From a mesh's vertices to a Surface: shared by the G-buffer and forward passes.
#import common/instance
#import common/maps
#import common/paint
#import common/tangent_frame
#import common/view

// Whether anything will read where the surface was a frame ago.
override MOTION: bool = false;
override SPECULAR_ANTI_ALIASING: bool = true;
// Whether it may have vertex colours or a tint, and whether a flash.
override TINTED: bool = true;
override FLASHING: bool = true;
override PAINTED: bool = false;

struct Attributes {
    @location(2) normal: vec4f,
    @location(3) tangent: vec4f,
    @location(4) uvs: vec4f,
    @location(5) color: vec4f,
}

struct Fragment {
    @builtin(position) @invariant pixel: vec4f,
    @location(0) previous_clip: vec4f,
    // Zero on points and lines that have none.
    @location(1) normal: vec3f,
    // w is 0 where the mesh has no tangents.
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
    @location(5) @interpolate(flat) flash: vec4f,
    // The material, and the instance's flags.
    @location(6) @interpolate(flat) ids: vec2u,
    // Metres in one of the mesh's units.
    @location(7) @interpolate(flat) scale: f32,
    @location(8) @interpolate(flat) instance: u32,
    // The rest are for paint, and the first two are in the model's space.
    @location(9) rest_position: vec3f,
    @location(10) rest_normal: vec3f,
    // The model's length, and where its ridges start and end.
    @location(11) @interpolate(flat) body: vec3f,
    @location(12) @interpolate(flat) object_tint: vec3f,
}

struct AtRest {
    position: vec3f,
    normal: vec3f,
    body: vec3f,
}

fn footprint_scale() -> f32 {
    return view.footprint_scale;
}

// `position` is posed, and in the mesh's space.
fn clip_of(instance: u32, position: vec3f) -> vec4f {
    let relative = place(instances[instance].rows, position, view.position);
    return view.clip_from_relative * vec4f(relative, 1.0);
}

// A painted instance's pose comes after three rows of model-from-mesh, its body, and its rest pose.
fn rest_of(placement: Placement, normal: vec3f) -> AtRest {
    if !PAINTED {
        return AtRest();
    }
    let instance = &instances[placement.instance];
    let pose = instance.pose - 3u * instance.joint_count - instance.morph_count;
    let rest = deform(placement, pose, normal, vec3f(0.0));
    let rows = joint_rows(pose - 4u, 0.0);
    return AtRest(
        vec4f(rest.position, 1.0) * rows,
        transform_normal(linear_part(rows), rest.normal),
        poses[pose - 1u].xyz,
    );
}

@vertex
fn mesh_vertex(placement: Placement, attributes: Attributes) -> Fragment {
    let instance = &instances[placement.instance];
    let now = deform(placement, instance.pose, attributes.normal.xyz, attributes.tangent.xyz);
    var previous_clip = vec4f(0.0);
    if MOTION {
        let before = deform(placement, instance.previous_pose, vec3f(0.0), vec3f(0.0)).position;
        let previous_position = place(previous_rows[placement.instance], before, view.position);
        previous_clip = view.previous_clip_from_relative * vec4f(previous_position, 1.0);
    }
    let axes = linear_part(instance.rows);
    let rest = rest_of(placement, attributes.normal.xyz);
    return Fragment(
        clip_of(placement.instance, now.position),
        previous_clip,
        transform_normal(axes, now.normal),
        vec4f(
            normalize_or(axes * now.tangent, vec3f(0.0)),
            attributes.tangent.w * now.handedness * sign(determinant(axes)),
        ),
        attributes.uvs,
        attributes.color * instance.tint,
        instance.flash,
        vec2u(instance.material, instance.flags),
        mean_scale(axes),
        placement.instance,
        rest.position,
        rest.normal,
        rest.body,
        instance.tint.rgb,
    );
}

// A value that no fragment reads is not passed on, which makes each triangle much cheaper.
fn tint_of(fragment: Fragment) -> vec4f {
    return select(vec4f(1.0), fragment.color, TINTED);
}

fn flash_of(fragment: Fragment) -> vec4f {
    return select(vec4f(0.0), fragment.flash, FLASHING);
}

fn fragment_position(fragment: Fragment) -> vec3f {
    return position_at(fragment.pixel.xy, distance_from_depth(fragment.pixel.z));
}

// A map's right, its up, and the mesh's normal. Without tangents, those of `map` are derived.
fn mesh_frame(fragment: Fragment, map: MapRecord) -> mat3x3f {
    let normal = normalize_or(fragment.normal, -view.forward);
    let position = fragment_position(fragment);
    let footprint = map_footprint(map, fragment.uvs);
    let across = dpdx(position);
    let down = dpdy(position);
    if fragment.tangent.w == 0.0 {
        return tangent_frame(normal, across, down, footprint, view.right);
    }
    let right = normalize_or(fragment.tangent.xyz, vec3f(0.0));
    return mat3x3f(right, cross(normal, right) * sign(fragment.tangent.w), normal);
}

// The normal, and how much it varies within the pixel.
fn mapped_normal(fragment: Fragment) -> vec4f {
    let normal = normalize_or(fragment.normal, -view.forward);
    let material = fragment.ids.x;
    if !has_map(material, NORMAL_MAP) {
        return vec4f(normal, variance_of(normal));
    }
    let texel = map_texel(material, NORMAL_MAP, fragment.uvs).xyz * 2.0 - 1.0;
    let frame = mesh_frame(fragment, materials[material].maps[NORMAL_MAP]);
    let scale = materials[material].normal_scale;
    // A mip is as much shorter than a unit as its normals disagree (Toksvig, "Mipmapping Normal
    // Maps", 2005).
    // The first hundredth may be only the rounding to eight bits.
    let spread = saturate(0.99 - length(texel)) * abs(scale);
    return vec4f(bent_normal(frame, texel, scale), variance_of(normal) + spread);
}

fn layers_of(fragment: Fragment, front: bool) -> Layers {
    let first_uv_set = MapRecord(vec3f(1.0, 0.0, 0.0), 0u, vec3f(0.0, 1.0, 0.0), 0u);
    let frame = mesh_frame(fragment, first_uv_set) * select(-1.0, 1.0, front);
    return layers_at(fragment.ids.x, fragment.uvs, frame);
}

// `alpha` is `albedo_at`'s.
fn is_cut_out(fragment: Fragment, alpha: f32) -> bool {
    let dither = fract(bayer(vec2u(fragment.pixel.xy)) + view.phase * 0.618034);
    return !passes_cutoff(fragment.ids.x, fragment.uvs, alpha, tint_of(fragment).a, dither);
}

// Tokuyoshi and Kaplanyan, "Improved Geometric Specular Antialiasing", 2019.
fn variance_of(normal: vec3f) -> f32 {
    let across = dpdx(normal);
    let down = dpdy(normal);
    return 0.3 * (dot(across, across) + dot(down, down));
}

fn rest_point(fragment: Fragment, front: bool) -> RestPoint {
    let position = fragment_position(fragment);
    return RestPoint(
        fragment.rest_position,
        normalize_or(fragment.rest_normal, vec3f(0.0, 0.0, 1.0)) * select(-1.0, 1.0, front),
        Body(fragment.body.x, vec2u(fragment.body.yz)),
        mat2x3f(dpdx(fragment.rest_position), dpdy(fragment.rest_position)),
        mat2x3f(dpdx(position), dpdy(position)),
        footprint_scale(),
    );
}

fn surface_of(fragment: Fragment, albedo: vec3f, front: bool) -> Painted {
    let id = fragment.ids.x;
    let material = &materials[id];
    let factors = roughness_metalness_at(id, fragment.uvs);
    let occlusion = map_texel(id, OCCLUSION_MAP, fragment.uvs).r;
    let normal = mapped_normal(fragment);
    var out = unpainted(Surface(
        albedo,
        mix(1.0, occlusion, material.occlusion_strength),
        normal.xyz * select(-1.0, 1.0, front),
        select(0.0, min(normal.w, 0.18), SPECULAR_ANTI_ALIASING),
        emission_at(id, fragment.uvs),
        factors.x,
        factors.y,
        material.finish.shading != SHADING_UNLIT && any(fragment.normal != vec3f(0.0)),
        id,
    ));
    if PAINTED {
        out = painted(out.surface, rest_point(fragment, front), fragment.object_tint);
    }
    if material.pulse.y != 0.0 {
        let world_x = fragment_position(fragment).x + view.position.x;
        out.surface.emission *= pulse_at(world_x, view.time, material.pulse);
    }
    out.surface = flashed(out.surface, flash_of(fragment));
    return out;
}
