//! Hero shots, made in the Locker.
