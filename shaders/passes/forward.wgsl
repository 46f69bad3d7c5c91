// Lights transparent meshes as they are drawn.
#import common/mesh
#import common/shading
#import common/transparent

@fragment
fn main(fragment: Fragment, @builtin(front_facing) front: bool) -> Transparent {
    let albedo = albedo_at(fragment.ids.x, fragment.uvs) * fragment.color;
    let material = &materials[fragment.ids.x];
    // Glass whose alpha mode is not "blend" covers a pixel wholly or not at all.
    let coverage =
        select(step(material.alpha_cutoff, albedo.a), albedo.a, material.alpha_cutoff < 0.0);
    var surface = surface_of(fragment, albedo.rgb, front);
    let position = fragment_position(fragment);

    // One alpha cannot tint what is behind.
    // So the colourless part of the albedo passes through, and the rest is lit as a film over it.
    let facing = saturate(dot(surface.normal, toward_camera(position)));
    let clear = material.finish.transmission
        * (1.0 - surface.metalness)
        * mix(0.92, 0.5, surface.roughness);
    let through = clear * mix(least(surface.albedo), luminance(surface.albedo), 0.5);
    surface.albedo = max(surface.albedo - through, vec3f(0.0));

    let facet_normal = normalize_or(fragment.normal, surface.normal) * select(-1.0, 1.0, front);
    let light = shade(surface, position, facet_normal, fragment.pixel.xy);
    let alpha = 1.0 - through * (1.0 - fresnel(facing));
    let in_fog = mix(sky.fog_color * alpha, light, fog_transmittance(position));
    // A mesh's edges still need several frames, so it asks for less than a particle does.
    let covered = saturate(coverage);
    return Transparent(vec4f(storable(in_fog), alpha) * covered, vec4f(0.2 * alpha * covered));
}
