//! From what is worn to a number, and the lines that explain it.

mod blow;
mod build;
mod receipt;
mod sheet;
mod situation;

pub(crate) use self::blow::*;
pub(crate) use self::build::*;
pub use self::receipt::*;
pub use self::sheet::*;
pub(crate) use self::situation::*;
