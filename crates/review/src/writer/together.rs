//! Work on many files at once. Each flush, and on some disks each freed block, is a wait, and waits can overlap.

use std::thread;

use crate::error::Result;

const THREADS: usize = 8;
const MIN_ITEMS_PER_THREAD: usize = 4;

/// The results are in order. After a failure, it still returns only once no work is under way.
pub fn together<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> Result<R> + Sync) -> Result<Vec<R>> {
    let work_on = |share: &[T]| share.iter().map(&work).collect::<Result<Vec<_>>>();
    let mut shares = items.chunks(items.len().div_ceil(THREADS).max(MIN_ITEMS_PER_THREAD));
    let own = shares.next().unwrap_or_default();
    thread::scope(|scope| {
        let threads: Vec<_> = shares.map(|share| scope.spawn(move || work_on(share))).collect();
        let mut results = work_on(own)?;
        for thread in threads {
            results.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(results)
    })
}
