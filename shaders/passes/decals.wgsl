// Projects boxes onto the G-buffer.
//
// The blend unit does the mixing: each target's alpha is the decal's opacity, or 0 for a channel
// that the decal does not name.
// So the pass never reads what it writes, and any mix of decals is one draw, in order.
#import common/decal
#import common/depth
#import common/gbuffer
#import common/tangent_frame

// Whether any decal has a normal map.
override BENDS_NORMALS: bool = false;

// The G-buffer's normals as they were before this pass, from passes/neighbours.
var bare_normals: texture_2d<f32>;

struct Box {
    @builtin(position) pixel: vec4f,
    // From relative positions to the box, where it spans -0.5 to 0.5.
    @location(0) @interpolate(flat) row_x: vec4f,
    @location(1) @interpolate(flat) row_y: vec4f,
    @location(2) @interpolate(flat) row_z: vec4f,
    @location(3) @interpolate(flat) albedo_roughness: vec4f,
    @location(4) @interpolate(flat) emission_metalness: vec4f,
    // The two cosines, the depth fade and the opacity.
    @location(5) @interpolate(flat) fades: vec4f,
    @location(6) @interpolate(flat) layers_flags: vec4u,
}

// A cube as one strip of 14 vertices; each mask holds one coordinate of all of them.
fn cube_corner(vertex: u32) -> vec3f {
    return vec3f((vec3u(0x287au, 0x02afu, 0x31e3u) >> vec3u(vertex)) & vec3u(1u)) - 0.5;
}

fn box_row(decal: DecalRecord, axis: vec3f) -> vec4f {
    let gradient = rotate(decal.rotation, axis) / dot(decal.size, axis);
    return vec4f(gradient, dot(gradient, view.position - decal.position));
}

fn reaches_near_plane(decal: DecalRecord) -> bool {
    let forward_in_box = rotate(vec4f(-decal.rotation.xyz, decal.rotation.w), view.forward);
    let reach = dot(abs(forward_in_box), abs(decal.size)) / 2.0;
    return dot(decal.position - view.position, view.forward) - reach < view.near * 1.01;
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, @location(0) index: u32) -> Box {
    let decal = decals[index];
    // The pipeline draws back faces.
    // Turned inside out, a box shows its front, and the depth test skips what is hidden.
    var clip = clip_from_box(decal, -cube_corner(vertex));
    if reaches_near_plane(decal) {
        // Its front may be behind the camera, so it shows its back, at a depth that always passes.
        clip = clip_from_box(decal, cube_corner(vertex)).xyww;
    }
    return Box(
        clip,
        box_row(decal, vec3f(1.0, 0.0, 0.0)),
        box_row(decal, vec3f(0.0, 1.0, 0.0)),
        box_row(decal, vec3f(0.0, 0.0, 1.0)),
        vec4f(decal.albedo, decal.roughness),
        vec4f(decal.emission, decal.metalness),
        vec4f(decal.angle_fade, decal.depth_fade, decal_opacity(decal)),
        vec4u(decal.layers, decal.flags),
    );
}

@fragment
fn fragment(box: Box) -> SurfaceBlend {
    let pixel = vec2i(box.pixel.xy);
    let stored = textureLoad(depth, pixel, 0);
    let box_from_relative = mat3x4f(box.row_x, box.row_y, box.row_z);
    let inside = vec4f(position_from_depth(pixel, stored), 1.0) * box_from_relative;
    if stored == 0.0 || any(abs(inside) > vec3f(0.5)) || !receives_decals(pixel) {
        discard;
    }

    let facet = facet_at(pixel, stored);
    let fade = faded(box.fades, dot(facet.normal, normalize(box.row_y.xyz)), inside.y);
    if fade == 0.0 {
        discard;
    }
    // Gradients come from the receiver's plane.
    // The hardware's would straddle a depth edge and pick the smallest mip.
    let footprint = Footprint(
        inside.xz + 0.5,
        (vec4f(facet.across, 0.0) * box_from_relative).xz,
        (vec4f(facet.down, 0.0) * box_from_relative).xz,
    );
    let color = straightened(sample_decal(decal_colors, box.layers_flags.x, footprint, vec4f(1.0)));
    let shape = sample_decal(decal_colors, box.layers_flags.y, footprint, color).a;

    let flags = box.layers_flags.w;
    var opacity = shape * fade;
    if (flags & DITHERED) != 0u {
        opacity = step(bayer(vec2u(pixel)), opacity);
    }
    // The pass is bound by fragments, so leave before the normal map is read.
    if opacity == 0.0 {
        discard;
    }

    var normal = facet.normal;
    if BENDS_NORMALS && (flags & WRITES_NORMAL) != 0u {
        // The map bends the smooth normal, and depth says only which way is its right and its up.
        let packed = pack4x8unorm(textureLoad(bare_normals, pixel, 0));
        let bare = from_octahedral(unpack2x16snorm(packed));
        let frame = tangent_frame(bare, facet.across, facet.down, footprint, box.row_x.xyz);
        let bent = sample_decal(decal_normals, box.layers_flags.z, footprint, FLAT).xyz * 2.0 - 1.0;
        normal = normalize_or(frame * bent, bare);
    }
    return SurfaceBlend(
        vec4f(box.albedo_roughness.rgb * color.rgb, named(flags, WRITES_ALBEDO, opacity)),
        vec4f(pack_normal(normal), named(flags, WRITES_NORMAL, opacity)),
        vec4f(box.emission_metalness.rgb * color.rgb, named(flags, WRITES_EMISSION, opacity)),
        vec4f(box.albedo_roughness.www, named(flags, WRITES_ROUGHNESS, opacity)),
        vec4f(box.emission_metalness.www, named(flags, WRITES_METALNESS, opacity)),
    );
}
