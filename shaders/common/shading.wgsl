// A surface under the sun, the sky and the lamps: shared by deferred and forward lighting.
#import common/ambient
#import common/lamps
#import common/response
#import common/shadow
#import common/shadow_atlas
#import common/sky

// Where a surface is, as shadows and clusters ask for it.
struct Spot {
    position: vec3f,
    // The true surface's: normal maps and decals must not move shadows.
    facet_normal: vec3f,
    pixel: vec2f,
}

// A leaf or a sheet is lit from behind, so there its shadow is looked up on that side.
fn lit_side(response: Response, spot: Spot, toward: vec3f) -> vec3f {
    let is_thin = greatest(response.translucent) > 0.0 || response.sheet_roughness > 0.0;
    let from_behind = is_thin && dot(spot.facet_normal, toward) < 0.0;
    return select(spot.facet_normal, -spot.facet_normal, from_behind);
}

fn reflect_sun(response: Response, spot: Spot) -> vec3f {
    let share =
        reflect_direct(response, sky.toward_sun) + transmit_direct(response, sky.toward_sun);
    if greatest(share * sky.sun_light) <= 0.0 {
        return vec3f(0.0);
    }
    let normal = lit_side(response, spot, sky.toward_sun);
    return share * sky.sun_light * sun_visibility(spot.position, normal, noise_at(spot.pixel));
}

fn reflect_lamps(response: Response, spot: Spot) -> vec3f {
    let cluster = cluster_at(spot.pixel, spot.position);
    var light = vec3f(0.0);
    for (var word = 0u; word < clusters.words; word++) {
        for (var mask = cluster_masks[cluster + word]; mask != 0u; mask &= mask - 1u) {
            let lamp = lamps[word * 32u + firstTrailingBit(mask)];
            let arrival = arrival_from(lamp, spot.position);
            // A cluster lists many lamps that fall just short of this point.
            if greatest(arrival.light) == 0.0 {
                continue;
            }
            var reflected = reflect_direct(response, arrival.toward);
            reflected = (reflected + transmit_direct(response, arrival.toward)) * arrival.light;
            if LAMP_SHADOWS && greatest(reflected) > 0.0 {
                let normal = lit_side(response, spot, arrival.toward);
                reflected *= lamp_visibility(lamp, spot.position, normal, noise_at(spot.pixel));
            }
            light += reflected;
        }
    }
    return light;
}

// The panorama's bright parts, each with a shadow. A rough surface takes them as lamps far away.
// A smooth one would show them as discs, so it reads their true shapes from the sky.
fn reflect_sky_lights(response: Response, spot: Spot, ambient: Ambient) -> vec3f {
    let mirrored = gloss_direction(response);
    let rough = smoothstep(0.25, 0.5, response.roughness);
    var light = vec3f(0.0);
    // The lights' visibility, weighted toward the one that is mirrored, and the weights.
    var seen = vec2f(0.0);
    for (var index = 0u; index < sky.light_count; index++) {
        let sky_light = sky.lights[index];
        let normal = lit_side(response, spot, sky_light.toward);
        let visibility = sky_light_visibility(index, spot.position, normal, noise_at(spot.pixel));
        var blurred = response;
        blurred.roughness = widened(response.roughness, sky_light.spread * sky_light.spread / 4.0);
        let reflected = reflect_matte(response, sky_light.toward)
            + reflect_gloss(blurred, sky_light.toward) * rough;
        light += reflected * sky_light.light * visibility;
        let closeness = exp(12.0 * (dot(mirrored, sky_light.toward) - 1.0));
        seen += vec2f(visibility, 1.0) * closeness * luminance(sky_light.light);
    }
    var shapes = response.reflected
        * sky_lights_reflection(mirrored, response.roughness)
        * ((1.0 - rough) * (1.0 - response.coat_reflected));
    if response.coat > 0.0 {
        shapes += response.coat_reflected
            * sky_lights_reflection(coat_direction(response), response.coat_roughness);
    }
    return light + shapes * min(seen.x / max(seen.y, 1e-30), ambient.mirrored_sky);
}

// The light that a lit surface reflects to the camera, before fog.
fn shade(response: Response, spot: Spot, ambient: Ambient) -> vec3f {
    var light = reflect_sun(response, spot)
        + reflect_ambient(response, ambient)
        + reflect_lamps(response, spot);
    if SKY_LIGHTS {
        light += reflect_sky_lights(response, spot, ambient);
    }
    return light;
}
