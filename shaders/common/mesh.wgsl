// From a mesh's vertices to a Surface: shared by the G-buffer and forward passes.
#import common/instance
#import common/maps
#import common/tangent_frame
#import common/view

// Whether anything will read where the surface was a frame ago.
override MOTION: bool = false;
override SPECULAR_ANTI_ALIASING: bool = true;

struct Attributes {
    @location(2) normal: vec4f,
    @location(3) tangent: vec4f,
    @location(4) uvs: vec4f,
    @location(5) color: vec4f,
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) previous_clip: vec4f,
    // Zero on points and lines that have none.
    @location(1) normal: vec3f,
    // w is 0 where the mesh has no tangents.
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
    @location(5) @interpolate(flat) flash: vec4f,
    // The material, and whether decals land here.
    @location(6) @interpolate(flat) ids: vec2u,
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
    return Fragment(
        view.clip_from_relative * vec4f(place(instance.rows, now.position, view.position), 1.0),
        previous_clip,
        transform_normal(axes, now.normal),
        vec4f(
            normalize_or(axes * now.tangent, vec3f(0.0)),
            attributes.tangent.w * sign(determinant(axes)),
        ),
        attributes.uvs,
        attributes.color * instance.tint,
        instance.flash,
        vec2u(instance.material, instance.receives_decals),
    );
}

fn fragment_position(fragment: Fragment) -> vec3f {
    return position_at(fragment.pixel.xy, distance_from_depth(fragment.pixel.z));
}

// The normal, and how much it varies within the pixel.
fn mapped_normal(fragment: Fragment) -> vec4f {
    let normal = normalize_or(fragment.normal, -view.forward);
    if !has_map(NORMAL_MAP) {
        return vec4f(normal, variance_of(normal));
    }
    let material = fragment.ids.x;
    let texel =
        sample_map(material, NORMAL_MAP, normal_maps, normal_sampler, fragment.uvs).xyz * 2.0 - 1.0;
    let bent = vec3f(texel.xy * materials[material].normal_scale, texel.z);

    let position = fragment_position(fragment);
    let footprint = map_footprint(materials[material].maps[NORMAL_MAP], fragment.uvs);
    let derived = tangent_frame(normal, dpdx(position), dpdy(position), footprint, view.right);
    let right = normalize_or(fragment.tangent.xyz, vec3f(0.0));
    let authored = mat3x3f(right, cross(normal, right) * sign(fragment.tangent.w), normal);
    // A mip is as much shorter than a unit as its normals disagree (Toksvig, "Mipmapping Normal
    // Maps", 2005).
    // The first hundredth may be only the rounding to eight bits.
    let spread = saturate(0.99 - length(texel)) * abs(materials[material].normal_scale);
    return vec4f(
        normalize_or(select(authored * bent, derived * bent, fragment.tangent.w == 0.0), normal),
        variance_of(normal) + spread,
    );
}

// Tokuyoshi and Kaplanyan, "Improved Geometric Specular Antialiasing", 2019.
fn variance_of(normal: vec3f) -> f32 {
    let across = dpdx(normal);
    let down = dpdy(normal);
    return 0.3 * (dot(across, across) + dot(down, down));
}

// A bright head with a fading tail, over a dim steady glow.
fn pulse_at(position: vec3f, pulse: vec2f) -> f32 {
    let phase = fract((position.x + view.position.x) * pulse.y - view.time * pulse.x);
    let along = select(phase, 1.0 - phase, pulse.x < 0.0);
    return select(
        0.12 + 0.88 * pow(along, 8.0) * smoothstep(0.0, 0.02, 1.0 - along),
        1.0,
        pulse.y == 0.0,
    );
}

fn surface_of(fragment: Fragment, albedo: vec3f, front: bool) -> Surface {
    let id = fragment.ids.x;
    let material = &materials[id];
    let uvs = fragment.uvs;
    let factors = sample_map(
        id,
        ROUGHNESS_METALNESS_MAP,
        roughness_metalness_maps,
        roughness_metalness_sampler,
        uvs,
    );
    let occlusion = sample_map(id, OCCLUSION_MAP, occlusion_maps, occlusion_sampler, uvs).r;
    let emission =
        material.emission * sample_map(id, EMISSION_MAP, emission_maps, emission_sampler, uvs).rgb;
    let normal = mapped_normal(fragment);
    return Surface(
        albedo * (1.0 - fragment.flash.a),
        mix(1.0, occlusion, material.occlusion_strength),
        normal.xyz * select(-1.0, 1.0, front),
        select(0.0, min(normal.w, 0.18), SPECULAR_ANTI_ALIASING),
        mix(
            emission * pulse_at(fragment_position(fragment), material.pulse),
            fragment.flash.rgb,
            fragment.flash.a,
        ),
        material.roughness * factors.g,
        material.metalness * factors.b,
        material.finish.shading != SHADING_UNLIT && any(fragment.normal != vec3f(0.0)),
        id,
    );
}
