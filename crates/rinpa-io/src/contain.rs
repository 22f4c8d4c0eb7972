//! Runs another crate's decoder on bytes that may be anything.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use crate::error::{Result, damaged};

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread is about to become an error. A program's panic hook may then keep quiet.
pub fn is_decoding() -> bool {
    IS_DECODING.get()
}

/// Turns a panic in `decode` into an error.
pub fn contained<T>(format: &str, decode: impl FnOnce() -> Result<T>) -> Result<T> {
    let was_decoding = IS_DECODING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(was_decoding);
    result.unwrap_or_else(|_| Err(damaged!("its {format} data stopped the decoder")))
}
