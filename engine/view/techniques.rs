//! The settings of the techniques that are off until a [`Quality`](super::Quality) or a program
//! turns them on.

use serde::{Deserialize, Serialize};

use super::settings::{Dial, settings};

settings! {
    /// Shadows from point and spot lights, cached in an atlas.
    LampShadows, "lamp_shadows." {
        /// Off, lamps shine through walls.
        enabled: bool = false,
        /// How many lamps cast them: those that light most of the picture.
        lamps: u32 = 16 => 1 to 128,
        /// The side of the atlas in texels, rounded up to a power of two.
        /// Sky shadows lie in it too.
        atlas: u32 = 4096 => 512 to 8192,
        /// How many tiles of still casters a frame may draw. A point light has six.
        redraws: u32 = 24 => 6 to 768,
    }
}

settings! {
    /// Takes up to four bright parts out of a panorama, as lights with soft shadows.
    SkyShadows, "sky_shadows." {
        /// Off, only ambient occlusion and bounced light hide the sky.
        enabled: bool = false,
        /// How far around the camera they reach in a scene that is larger, in metres.
        distance: f32 = 30.0 => 1e-3 to 1e5,
    }
}

settings! {
    /// Probes that are placed and baked by themselves, around all that is not `dynamic`.
    BouncedLight, "bounced_light." {
        /// Off, the sky lights the inside of a closed room.
        enabled: bool = false,
        /// How many the finest grid has. Up to two coarser ones have a quarter as many each.
        probes: u32 = 8192 => 256 to 65536,
        /// In metres. Where the finest grid would need more, it follows the camera.
        widest_spacing: f32 = 1.5 => 1e-3 to 1e4,
        /// Each probe follows 64 paths this many times.
        rounds: u32 = 8 => 1 to 256,
        /// How many probes a frame gives a round to, while any needs one.
        probes_per_frame: u32 = 2048 => 64 to 32768,
    }
}

settings! {
    /// A ray from each glossy pixel.
    Reflections, "reflections." {
        /// Off, only the sky and the probes are reflected.
        enabled: bool = false,
        /// Rougher surfaces are not traced, or for a metal half as rough again.
        roughest: f32 = 0.4 => 0.05 to 1,
    }
}

settings! {
    /// Lights the scene's fog, with shadows. Clear air has none.
    LightShafts, "light_shafts." {
        /// Off, the fog has only its own colour.
        enabled: bool = false,
        /// Multiplies the light. At 1, the fog's colour is the share that it scatters.
        strength: f32 = 1.0 => 0 to 64,
        /// How many points along each ray are lit.
        steps: u32 = 24 => 4 to 256,
    }
}

settings! {
    /// How glass and blended meshes are drawn.
    Transparency, "transparency." {
        /// Each pixel sorts its own surfaces, and glass tints what is behind it.
        /// Off, whole meshes are sorted by their centres.
        order_independent: bool = false,
        /// Glass bends and blurs what is behind it. This needs `order_independent`, and implies it.
        refraction: bool = false,
        /// They cast shadows, as dark as they are opaque.
        shadows: bool = false,
    }
}

settings! {
    /// A path tracer. Its picture refines from frame to frame while nothing changes.
    Reference, "reference." {
        /// On, it takes the place of shadow maps, probes, transparency and anti-aliasing.
        enabled: bool = false,
        /// How many paths each pixel gets in the end.
        samples: u32 = 128 => 1 to 65536,
        /// How often a path may be scattered. 0 is direct light alone.
        bounces: u32 = 8 => 0 to 32,
        /// Smooths what noise is left.
        denoise: bool = true,
    }
}
