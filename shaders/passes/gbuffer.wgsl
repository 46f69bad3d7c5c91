// Draws opaque and alpha-tested meshes into the G-buffer.
#import common/gbuffer
#import common/mesh

// Only alpha-tested pipelines may discard, because a discard costs early depth rejection.
override MASKED: bool = false;

@fragment
fn main(fragment: Fragment, @builtin(front_facing) front: bool) -> PackedSurface {
    let albedo = albedo_at(fragment.ids.x, fragment.uvs);
    let surface = surface_of(fragment, albedo.rgb * fragment.color.rgb, front);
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
