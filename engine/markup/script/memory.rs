//! Counts a script's memory. QuickJS's own limit only throws, which a script or a promise can
//! swallow.

use std::ptr::null_mut;
use std::rc::Rc;

use rquickjs::allocator::{Allocator, RustAllocator};

use super::Shared;
use crate::markup::limits::SCRIPT_BYTES;

pub struct Counted {
    shared: Rc<Shared>,
    bytes: usize,
}

impl Counted {
    pub fn new(shared: Rc<Shared>) -> Self {
        Self { shared, bytes: 0 }
    }

    /// Past the limit the script is stopped at its next step, and has as much again to get there.
    fn has_room(&self, more: usize) -> bool {
        let wanted = self.bytes.saturating_add(more);
        if wanted > SCRIPT_BYTES {
            let mebibytes = SCRIPT_BYTES >> 20;
            self.shared.guard.trip(format!("it wanted more than {mebibytes} MiB of memory"));
        }
        wanted <= 2 * SCRIPT_BYTES
    }
}

// SAFETY: every block is `RustAllocator`'s, and goes back to it.
#[expect(unsafe_code, reason = "an allocator has no safe form")]
unsafe impl Allocator for Counted {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        let block = if self.has_room(size) { RustAllocator.alloc(size) } else { null_mut() };
        self.bytes += unsafe { Self::usable_size(block) };
        block
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        let has_room = self.has_room(count.saturating_mul(size));
        let block = if has_room { RustAllocator.calloc(count, size) } else { null_mut() };
        self.bytes += unsafe { Self::usable_size(block) };
        block
    }

    unsafe fn dealloc(&mut self, block: *mut u8) {
        self.bytes -= unsafe { Self::usable_size(block) };
        unsafe { RustAllocator.dealloc(block) }
    }

    unsafe fn realloc(&mut self, block: *mut u8, size: usize) -> *mut u8 {
        let before = unsafe { Self::usable_size(block) };
        if !self.has_room(size.saturating_sub(before)) {
            return null_mut();
        }
        let moved = unsafe { RustAllocator.realloc(block, size) };
        if !moved.is_null() {
            self.bytes = self.bytes - before + unsafe { Self::usable_size(moved) };
        }
        moved
    }

    unsafe fn usable_size(block: *mut u8) -> usize {
        if block.is_null() { 0 } else { unsafe { RustAllocator::usable_size(block) } }
    }
}
