//! Locks that outlast a panic, since one failed request must not end the worker.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Nothing that these locks guard is left half changed by a panic.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
