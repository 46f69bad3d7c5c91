//! A hash that is the same on every platform and in every release.

use std::{fmt, io};

use serde::Serialize;

/// 64-bit FNV-1a over a value's JSON. It detects change; it is no defence against forgery.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Digest(pub u64);

impl Digest {
    pub fn of(value: &impl Serialize) -> Self {
        let mut digest = Self(0xcbf2_9ce4_8422_2325);
        serde_json::to_writer(&mut digest, value)
            .expect("hashed values have only string or integer keys");
        digest
    }
}

impl io::Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

/// For `skip_serializing_if`: a field that released rules never use must not change their hashes.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
