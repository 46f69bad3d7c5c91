// Lays the decals over the point that a ray has met.
#import common/decal
#import common/material
#import common/tangent_frame
#import rays/trace

const DECAL_CELLS = 16u;

// Where each cell's list starts, then the lists: indices into `decals`, bottom first.
var<storage> ray_decals: array<u32>;

fn with_decals(bare: Surface, position: vec3f, facet_normal: vec3f) -> Surface {
    var surface = bare;
    let place = (position - rays.decal_corner) * rays.decal_scale;
    let cell = vec3u(clamp(place, vec3f(0.0), vec3f(f32(DECAL_CELLS) - 1.0)));
    let list = (cell.z * DECAL_CELLS + cell.y) * DECAL_CELLS + cell.x;
    for (var entry = ray_decals[list]; entry < ray_decals[list + 1u]; entry++) {
        let decal = decals[ray_decals[entry]];
        let to_box = vec4f(-decal.rotation.xyz, decal.rotation.w);
        let inside = rotate(to_box, position - decal.position) / decal.size;
        if any(abs(inside) > vec3f(0.5)) {
            continue;
        }
        let uv = inside.xz + 0.5;
        let fades = vec4f(decal.angle_fade, decal.depth_fade, decal_opacity(decal));
        let fade = faded(fades, rotate(to_box, facet_normal).y, inside.y);

        // Any two steps along the surface give the frame.
        let steps = any_frame(facet_normal);
        let across = rotate(to_box, steps[0]) / decal.size;
        let down = rotate(to_box, steps[1]) / decal.size;
        let footprint = Footprint(uv, across.xz, down.xz);
        let frame = tangent_frame(bare.normal, steps[0], steps[1], footprint, steps[0]);
        let unfiltered = Footprint(uv, vec2f(0.0), vec2f(0.0));
        surface = with_decal(surface, decal, unfiltered, frame, fade).surface;
    }
    surface.normal = normalize_or(surface.normal, facet_normal);
    return surface;
}
