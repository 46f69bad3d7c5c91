//! Editing a value in passing, which stands in for `..Default::default()` on structs that may grow.

/// Gives `with` to any type. Ferrite's own types have the method without it:
///
/// ```
/// use ferrite::asset::Material;
///
/// thread_local!(static METALNESS: f32 = const { 1.0 });
/// let metalness = METALNESS.with(|metalness| *metalness);
/// let chrome = Material::default().with(|material| material.metalness = metalness);
/// assert_eq!(chrome.metalness, 1.0);
/// ```
///
/// Importing it hides other methods named `with` that take `&self`, such as the one above.
pub trait With: Sized {
    /// Returns the value as `edit` leaves it.
    #[must_use]
    fn with(mut self, edit: impl FnOnce(&mut Self)) -> Self {
        edit(&mut self);
        self
    }
}

impl<T> With for T {}

/// Gives each type [`With::with`] as a method of its own.
macro_rules! editable {
    ($($name:ty),+ $(,)?) => {$(
        impl $name {
            /// Returns the value as `edit` leaves it.
            #[must_use]
            pub fn with(self, edit: impl FnOnce(&mut Self)) -> Self {
                $crate::With::with(self, edit)
            }
        }
    )+};
}

pub(crate) use editable;
