// Draws opaque and alpha-tested meshes into the G-buffer.
#import common/gbuffer
#import common/mesh

// Only alpha-tested pipelines may discard, because a discard costs early depth rejection.
override MASKED: bool = false;

// Exactly where `mesh_vertex` puts it.
@vertex
fn depth_vertex(placement: Placement) -> @builtin(position) @invariant vec4f {
    let pose = instances[placement.instance].pose;
    return clip_of(placement.instance, deform(placement, pose, vec3f(0.0), vec3f(0.0)).position);
}

@fragment
fn main(fragment: Fragment, @builtin(front_facing) front: bool) -> PackedSurface {
    let albedo = albedo_at(fragment.ids.x, fragment.uvs);
    let surface = surface_of(fragment, albedo.rgb * tint_of(fragment).rgb, front).surface;
    if MASKED && is_cut_out(fragment, albedo.a) {
        discard;
    }
    return pack_surface(
        surface,
        motion_at(fragment.pixel.xy, fragment.previous_clip),
        (fragment.ids.y & RECEIVES_DECALS) != 0u,
        (fragment.ids.y & DYNAMIC) != 0u,
    );
}
