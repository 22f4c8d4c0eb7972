//! Runs a few jobs side by side, where there are threads.

/// Each job must depend only on its input, so that threads change nothing but the time.
pub(crate) fn map<I: Send, O: Send, const N: usize>(inputs: [I; N], job: impl Fn(I) -> O + Sync) -> [O; N] {
    if cfg!(target_family = "wasm") {
        return inputs.map(job);
    }
    std::thread::scope(|scope| {
        let threads = inputs.map(|input| scope.spawn(|| job(input)));
        threads.map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Runs two jobs of different kinds, the second on this thread.
pub fn join<A: Send, B>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B) -> (A, B) {
    if cfg!(target_family = "wasm") {
        return (first(), second());
    }
    std::thread::scope(|scope| {
        let (thread, second) = (scope.spawn(first), second());
        (thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), second)
    })
}
