// A material's values at one point, with its maps applied: the same for triangles and for rays.
//
// The importer gives `has_map(material, slot)` and `map_texel(material, slot, uvs)`.
#import common/material

fn albedo_at(material: u32, uvs: vec4f) -> vec4f {
    return materials[material].albedo * map_texel(material, ALBEDO_MAP, uvs);
}

fn emission_at(material: u32, uvs: vec4f) -> vec3f {
    return materials[material].emission * map_texel(material, EMISSION_MAP, uvs).rgb;
}

fn roughness_metalness_at(material: u32, uvs: vec4f) -> vec2f {
    return vec2f(materials[material].roughness, materials[material].metalness)
        * map_texel(material, ROUGHNESS_METALNESS_MAP, uvs).gb;
}

fn transmission_at(material: u32, uvs: vec4f) -> f32 {
    return materials[material].glass.transmission * map_texel(material, TRANSMISSION_MAP, uvs).r;
}

fn thickness_at(material: u32, uvs: vec4f) -> f32 {
    return materials[material].glass.thickness * map_texel(material, THICKNESS_MAP, uvs).g;
}

// `frame` is the map's right, its up, and the mesh's normal.
fn bent_normal(frame: mat3x3f, texel: vec3f, scale: f32) -> vec3f {
    return normalize_or(frame * vec3f(texel.xy * scale, texel.z), frame[2]);
}

// Layers' maps share one array, so colours among them are stored as they are displayed.
fn layer_color(material: u32, slot: u32, uvs: vec4f) -> vec3f {
    if !has_map(material, slot) {
        return vec3f(1.0);
    }
    return linear_from_srgb(map_texel(material, slot, uvs).rgb);
}

// The KHR_materials extensions. `frame` faces the viewer.
fn layers_at(id: u32, uvs: vec4f, frame: mat3x3f) -> Layers {
    let finish = materials[id].finish;
    let record = materials[id].layers;
    var out: Layers;
    out.grazing = finish.specular * map_texel(id, SPECULAR_MAP, uvs).a;
    let tint = layer_color(id, SPECULAR_COLOR_MAP, uvs);
    out.reflectance = min(finish.reflectance * tint, vec3f(1.0)) * out.grazing;

    out.coat = finish.coat * map_texel(id, COAT_MAP, uvs).r;
    out.coat_roughness = finish.coat_roughness * map_texel(id, COAT_ROUGHNESS_MAP, uvs).g;
    out.coat_normal = frame[2];
    if has_map(id, COAT_NORMAL_MAP) {
        let texel = map_texel(id, COAT_NORMAL_MAP, uvs).xyz * 2.0 - 1.0;
        out.coat_normal = bent_normal(frame, texel, record.coat_normal_scale);
    }

    out.sheen = record.sheen * layer_color(id, SHEEN_COLOR_MAP, uvs);
    out.sheen_roughness = record.sheen_roughness * map_texel(id, SHEEN_ROUGHNESS_MAP, uvs).a;

    var brushed = vec3f(1.0, 0.0, 1.0);
    if has_map(id, ANISOTROPY_MAP) {
        let texel = map_texel(id, ANISOTROPY_MAP, uvs);
        brushed = vec3f(texel.rg * 2.0 - 1.0, texel.b);
    }
    let turned = record.brush * brushed.x + vec2f(-record.brush.y, record.brush.x) * brushed.y;
    out.brush = normalize_or(frame * vec3f(turned, 0.0), frame[0]);
    out.anisotropy = record.anisotropy * brushed.z;

    out.iridescence = record.iridescence * map_texel(id, IRIDESCENCE_MAP, uvs).r;
    out.film_nm = mix(record.film_nm.x, record.film_nm.y, map_texel(id, FILM_THICKNESS_MAP, uvs).g);
    out.film_ior = record.film_ior;

    out.translucency = record.translucency * map_texel(id, TRANSLUCENCY_MAP, uvs).a;
    out.translucency_color =
        record.translucency_color * layer_color(id, TRANSLUCENCY_COLOR_MAP, uvs);
    out.transmission = transmission_at(id, uvs);
    out.thickness = thickness_at(id, uvs);
    return out;
}
