// The formulas that a surface's response is made of.
#import common/math

// Schlick's weight.
fn fresnel(cosine: f32) -> f32 {
    let grazing = 1.0 - cosine;
    let squared = grazing * grazing;
    return squared * squared * grazing;
}

// The GGX distribution times height-correlated Smith visibility (Heitz, "Understanding the
// Masking-Shadowing Function in Microfacet-Based BRDFs", 2014).
fn ggx(roughness: f32, to_half: f32, to_light: f32, to_camera: f32) -> f32 {
    let alpha = roughness * roughness;
    let alpha_squared = alpha * alpha;
    let spread = (1.0 - to_half * to_half) + to_half * to_half * alpha_squared;
    let masking = to_light * sqrt(mix(to_camera * to_camera, 1.0, alpha_squared))
        + to_camera * sqrt(mix(to_light * to_light, 1.0, alpha_squared));
    return alpha_squared / (2.0 * PI * spread * spread * masking);
}

// The distribution alone, with an alpha for each axis. Here and below, the normal is +Z.
fn facet_density(alphas: vec2f, halfway: vec3f) -> f32 {
    let stretched = halfway / vec3f(alphas, 1.0);
    let spread = dot(stretched, stretched);
    return 1.0 / (PI * alphas.x * alphas.y * spread * spread);
}

fn stretched_ggx(alphas: vec2f, halfway: vec3f, light: vec3f, camera: vec3f) -> f32 {
    let stretch = vec3f(alphas, 1.0);
    let masking = saturate(light.z) * length(camera * stretch) + camera.z * length(light * stretch);
    return facet_density(alphas, halfway) / (2.0 * masking);
}

// A facet's normal, as likely as the camera is to see it (Dupuy and Benyoub, "Sampling Visible GGX
// Normals with Spherical Caps", 2023).
fn visible_facet(alphas: vec2f, camera: vec3f, random: vec2f) -> vec3f {
    let stretch = vec3f(alphas, 1.0);
    let stretched = normalize(camera * stretch);
    let height = mix(1.0, -stretched.z, random.y);
    let on_cap = vec3f(around(random.x) * sqrt(saturate(1.0 - height * height)), height);
    return normalize_or((on_cap + stretched) * stretch, vec3f(0.0, 0.0, 1.0));
}

// How likely such a facet is to mirror the camera toward `light`.
fn mirrored_density(alphas: vec2f, camera: vec3f, light: vec3f) -> f32 {
    let halfway = normalize_or(camera + light, vec3f(0.0, 0.0, 1.0));
    let masking = camera.z + length(camera * vec3f(alphas, 1.0));
    return facet_density(alphas, halfway) / (2.0 * masking) * f32(halfway.z > 0.0);
}

// Estevez and Kulla, "Production Friendly Microfacet Sheen BRDF", 2017, with the visibility of
// Neubelt and Pettineo, "Crafting a Next-Gen Material Pipeline for The Order: 1886", 2013.
fn charlie(roughness: f32, to_half: f32, to_light: f32, to_camera: f32) -> f32 {
    let sharpness = 1.0 / (roughness * roughness);
    let sine_squared = max(1.0 - to_half * to_half, 1e-6);
    let density = (2.0 + sharpness) * pow(sine_squared, sharpness / 2.0) / (2.0 * PI);
    return density / (4.0 * (to_light + to_camera - to_light * to_camera));
}

// The colour of two waves whose paths differ by `nanometres` and whose phases by `shift`: the
// Fourier transform of Gaussians that are fitted to the eye's three responses.
fn interference(nanometres: f32, shift: vec3f) -> vec3f {
    const WEIGHTS = vec4f(0.8466, 1.0002, 1.0011, 0.1539);
    const WAVENUMBERS = vec4f(1.6810e-3, 1.7953e-3, 2.2084e-3, 2.2399e-3);
    const SPREADS = vec4f(4.3278e-9, 9.3046e-9, 6.6121e-9, 4.5282e-9);
    const RGB_FROM_XYZ = mat3x3f(
        vec3f(3.2405, -0.9693, 0.0556),
        vec3f(-1.5371, 1.8760, -0.2040),
        vec3f(-0.4985, 0.0416, 1.0572),
    );
    let phase = 2.0 * PI * nanometres;
    let lobes = WEIGHTS * cos(WAVENUMBERS * phase + shift.xyzx) * exp(-SPREADS * phase * phase);
    return RGB_FROM_XYZ * vec3f(lobes.x + lobes.w, lobes.yz);
}

// What a film reflects, over a base that reflects `head_on` (Belcour and Barla, "A Practical
// Extension to Microfacet Theory for the Modeling of Varying Iridescence", 2017).
fn thin_film(facing: f32, nanometres: f32, ior: f32, head_on: vec3f) -> vec3f {
    let inside = sqrt(saturate(1.0 - (1.0 - facing * facing) / (ior * ior)));
    let amplitude = sqrt(clamp(head_on, vec3f(0.0), vec3f(0.9999)));
    let base_ior = (1.0 + amplitude) / (1.0 - amplitude);
    let contrasts = vec4f(base_ior - ior, ior - 1.0) / vec4f(base_ior + ior, ior + 1.0);
    let top = mix(contrasts.w * contrasts.w, 1.0, fresnel(facing));
    let bottom = mix(contrasts.xyz * contrasts.xyz, vec3f(1.0), fresnel(inside));

    let round_trip = clamp(top * bottom, vec3f(1e-5), vec3f(0.9999));
    let from_below = (1.0 - top) * (1.0 - top) * bottom / (1.0 - round_trip);
    let path = 2.0 * ior * nanometres * inside;
    let shift = select(vec3f(PI), vec3f(2.0 * PI), base_ior < vec3f(ior));
    let swing = 2.0 * (from_below - (1.0 - top));
    let waves = sqrt(round_trip) * interference(path, shift)
        + round_trip * interference(2.0 * path, 2.0 * shift);
    return saturate(top + from_below + swing * waves);
}
