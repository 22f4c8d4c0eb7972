//! What `web/src/worker/unpack.ts` calls. That starts it afresh for each file, so nothing is ever freed.

#![no_std]
#![expect(unsafe_code, reason = "it takes addresses from a script")]

extern crate alloc;

use alloc::boxed::Box;
use alloc::vec;
use core::slice;

#[global_allocator]
static ALLOCATOR: lol_alloc::LeakingPageAllocator = lol_alloc::LeakingPageAllocator;

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

#[unsafe(no_mangle)]
extern "C" fn allocate(length: usize) -> *mut u8 {
    vec![0; length].leak().as_mut_ptr()
}

/// Gives the address and the length of the module, and then of its streams. It traps if the file is damaged.
///
/// # Safety
///
/// `bytes` is from [`allocate`], and holds the dictionary and then the file.
#[unsafe(no_mangle)]
unsafe extern "C" fn unpack(
    bytes: *const u8,
    of_dictionary: usize,
    of_file: usize,
) -> *const [[usize; 2]; 2] {
    // SAFETY: the caller's promise.
    let (dictionary, file) =
        unsafe { slice::from_raw_parts(bytes, of_dictionary + of_file) }.split_at(of_dictionary);
    let unpacked = rinpa_pack::unpack(file, dictionary).expect("the file is sound");
    let places =
        [unpacked.module, unpacked.streams].map(|own| own.leak()).map(|own| [own.as_ptr().addr(), own.len()]);
    Box::leak(Box::new(places))
}
