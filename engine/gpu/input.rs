//! What a dispatch or a draw is given to read and write.

use super::Resource;

/// Offers resources under the names that WGSL gives them.
pub(crate) trait Input {
    fn find(&self, name: &str) -> Option<Resource>;
}

/// The first that has a name gives its resource.
pub(crate) type Inputs<'a> = &'a [&'a dyn Input];

impl<T: Clone + Into<Resource>> Input for (&str, T) {
    fn find(&self, name: &str) -> Option<Resource> {
        (self.0 == name).then(|| self.1.clone().into())
    }
}

impl<T: Input> Input for Vec<T> {
    fn find(&self, name: &str) -> Option<Resource> {
        self.iter().find_map(|input| input.find(name))
    }
}

impl<T: Input> Input for Option<T> {
    fn find(&self, name: &str) -> Option<Resource> {
        self.as_ref()?.find(name)
    }
}

impl Input for Inputs<'_> {
    fn find(&self, name: &str) -> Option<Resource> {
        self.iter().find_map(|input| input.find(name))
    }
}

/// Declares a set of resources, each of which binds under its field's name.
macro_rules! gpu_inputs {
    ($(#[$doc:meta])* $name:ident { $($field:ident),* $(,)? }) => {
        $(#[$doc])*
        pub(crate) struct $name { $($field: $crate::gpu::Resource,)* }

        impl $crate::gpu::Input for $name {
            fn find(&self, name: &str) -> Option<$crate::gpu::Resource> {
                match name {
                    $(stringify!($field) => Some(self.$field.clone()),)*
                    _ => None,
                }
            }
        }
    };
}

pub(crate) use gpu_inputs;
