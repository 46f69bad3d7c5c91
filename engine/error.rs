//! Why a picture could not be drawn.

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{0}")]
    NoAdapter(String),
    /// Reads `file:line: cause`.
    #[error("{0}")]
    Shader(String),
    #[error("{0}")]
    Setting(String),
    /// Something is larger than the renderer or the adapter allows.
    #[error("{0}")]
    Limit(String),
    #[error("the view has not been drawn yet")]
    NotDrawn,
    /// This renderer will draw no more. A new one can draw the same scenes and views.
    #[error(
        "the graphics device was lost ({0}), as happens when its driver restarts; start the \
         program again"
    )]
    DeviceLost(String),
    #[error("the GPU failed: {0}")]
    Gpu(String),
}
