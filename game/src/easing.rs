//! The curve that the world and the interface both move by.

/// Starts fast and settles, from 0 to 1.
pub fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}
