//! Which way a weapon points. The locker needs that too, so the engine works it out.

#[allow(unused_imports)]
pub use ferrite::locker::WeaponShape;
