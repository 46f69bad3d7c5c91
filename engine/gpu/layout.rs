//! Rust structs that WGSL also declares.

/// Declares a struct that is uploaded as it lies in memory. A test compares it with the WGSL struct
/// of the same name. Fields whose names start with `_` are padding.
macro_rules! gpu_struct {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $kind:ty),* $(,)? }) => {
        $(#[$doc])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        pub(crate) struct $name { $($(#[$field_doc])* pub $field: $kind,)* }

        #[cfg(test)]
        impl $crate::gpu::GpuStruct for $name {
            const LAYOUT: $crate::gpu::Layout = $crate::gpu::Layout {
                name: stringify!($name),
                size: size_of::<$name>(),
                fields: &[$($crate::gpu::Field {
                    name: stringify!($field),
                    offset: std::mem::offset_of!($name, $field),
                    size: size_of::<$kind>(),
                },)*],
            };
        }
    };
}

pub(crate) use gpu_struct;

/// A point and a number, for a buffer of `vec4u`.
pub(crate) fn word(point: glam::Vec3, last: u32) -> glam::UVec4 {
    glam::UVec4::new(point.x.to_bits(), point.y.to_bits(), point.z.to_bits(), last)
}

#[cfg(test)]
pub(crate) trait GpuStruct {
    const LAYOUT: Layout;
}

#[cfg(test)]
pub(crate) struct Layout {
    pub name: &'static str,
    pub size: usize,
    pub fields: &'static [Field],
}

#[cfg(test)]
pub(crate) struct Field {
    pub name: &'static str,
    pub offset: usize,
    pub size: usize,
}
