// What the locker's passes share. Its model lies within one metre of the origin.

// The picture so far, laid over `layer`. As in a paint program, both are sRGB.
fn picture_over(layer: vec4f, uv: vec2f) -> vec4f {
    let picture = source(uv);
    return picture + layer * (1.0 - picture.a);
}

// A pixel on the outline may have its centre off the model, so its neighbours are asked too.
fn solid_distance(pixel: Pixel) -> f32 {
    var nearest = ferrite_distance(pixel.uv);
    if nearest == ferrite_sky {
        for (var index = 0; index < 9; index++) {
            let offset = vec2f(vec2i(index % 3, index / 3) - 1) * 0.8;
            nearest = min(nearest, ferrite_distance(pixel.uv + offset / pixel.resolution));
        }
    }
    return nearest;
}

// Glass has no depth, and counts as being at the model's middle.
fn model_distance(pixel: Pixel) -> f32 {
    let solid = solid_distance(pixel);
    return select(solid, ferrite_project(vec3f(0.0)).z, solid == ferrite_sky);
}

// From -1 to 1, rightward and upward.
fn centred(uv: vec2f) -> vec2f {
    return (uv * 2.0 - 1.0) * vec2f(1.0, -1.0);
}

// In the world: what lies behind a point of the picture, at a distance along the view.
fn point_behind(uv: vec2f, distance: f32) -> vec3f {
    let across = centred(uv) * select(1.0, distance, ferrite_camera.far == 0.0);
    let aside = ferrite_camera.right * across.x + ferrite_camera.up * across.y;
    return ferrite_camera.position + aside + ferrite_camera.forward * distance;
}
