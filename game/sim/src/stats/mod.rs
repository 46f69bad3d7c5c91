//! From what is worn to a number, and the lines that explain it.

mod blow;
mod build;
mod receipt;
mod situation;

pub(crate) use self::blow::*;
pub(crate) use self::build::*;
pub use self::receipt::*;
pub(crate) use self::situation::*;
