//! Added to the copy of the simulation: chooses the mutant that is on, and notes those reached.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

pub static CHOSEN: AtomicUsize = AtomicUsize::new(usize::MAX);
pub static REACHED: [AtomicBool; 1024] = [const { AtomicBool::new(false) }; 1024];

pub fn on(mutant: usize) -> bool {
    REACHED[mutant].store(true, Relaxed);
    CHOSEN.load(Relaxed) == mutant
}

/// Loses a share of whatever modifiers did to a stat.
pub fn weaken(mutant: usize, base: f32, kept: f32, value: f32) -> f32 {
    if value != base && on(mutant) { base + (value - base) * kept } else { value }
}
