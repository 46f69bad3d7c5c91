//! Why a picture could not be drawn.

/// Why a renderer could not be made, or a picture drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No graphics adapter fits, or the one that does cannot be used.
    #[error("{0}")]
    NoAdapter(String),
    /// Reads `file:line: cause`.
    #[error("{0}")]
    Shader(String),
    /// A value in a view, a scene or a pass is unknown or out of range.
    #[error("{0}")]
    Setting(String),
    /// Something is larger than the renderer or the adapter allows.
    #[error("{0}")]
    Limit(String),
    /// There is nothing to read back.
    #[error("the view has not been drawn yet")]
    NotDrawn,
    /// This renderer will draw no more. A new one can draw the same scenes and views.
    #[error(
        "the graphics device was lost ({0}), as happens when its driver restarts; start the \
         program again"
    )]
    DeviceLost(String),
    /// The driver or wgpu refused the work, as when memory runs out.
    #[error("the GPU failed: {0}")]
    Gpu(String),
}
