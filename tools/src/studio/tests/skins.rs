//! Patterns, wear and stickers, made in Studio.
