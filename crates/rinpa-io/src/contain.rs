//! Runs another crate's decoder on bytes that may be anything.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::error::{Result, damaged};

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Turns a panic in `decode` into an error, and keeps its report off the terminal. Any other panic
/// still reaches the hook that was there before.
pub fn contained<T>(format: &str, decode: impl FnOnce() -> Result<T>) -> Result<T> {
    static HOOK: Once = Once::new();
    if !cfg!(panic = "unwind") {
        return decode();
    }
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_DECODING.get() {
                report(panic);
            }
        }));
    });
    let was_decoding = IS_DECODING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(was_decoding);
    result.unwrap_or_else(|_| Err(damaged!("its {format} data stopped the decoder")))
}
