use std::fs::Metadata;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

const SECOND: u64 = 1_000_000_000;
/// File times follow the kernel's tick, which is 16 ms at most.
const FINE_STEP: u64 = 20_000_000;
/// FAT counts in steps of two seconds.
const COARSE_STEP: u64 = 2 * SECOND + FINE_STEP;

/// What differs once a file has been written or replaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub size: u64,
    modified: u64,
    /// Unlike `modified`, no program can set it back.
    changed: u64,
    inode: u64,
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Stamp {
        let (changed, inode) = identity(metadata);
        Stamp { size: metadata.len(), modified: metadata.modified().map_or(0, nanoseconds), changed, inode }
    }

    /// Whether any write after this moment must give another stamp. Two writes in one step of the clock do not.
    pub fn is_settled(&self, at: SystemTime) -> bool {
        [self.modified, self.changed].into_iter().all(|time| {
            let step = if time.is_multiple_of(SECOND) { COARSE_STEP } else { FINE_STEP };
            nanoseconds(at).abs_diff(time) > step
        })
    }
}

pub(crate) fn nanoseconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_nanos() as u64)
}

#[cfg(unix)]
fn identity(metadata: &Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;
    let changed = (metadata.ctime() as u64).wrapping_mul(SECOND).wrapping_add(metadata.ctime_nsec() as u64);
    (changed, metadata.ino())
}

#[cfg(not(unix))]
fn identity(metadata: &Metadata) -> (u64, u64) {
    (metadata.created().map_or(0, nanoseconds), 0)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_stamp_settles_one_step_of_its_clock_after_the_write() {
        let settled = |modified, milliseconds| {
            Stamp { modified, ..Stamp::default() }.is_settled(UNIX_EPOCH + Duration::from_millis(milliseconds))
        };
        assert_eq!([settled(100 * SECOND + 1, 100_010), settled(100 * SECOND + 1, 100_030)], [false, true]);
        assert_eq!([settled(100 * SECOND, 101_900), settled(100 * SECOND, 102_100)], [false, true]);
        assert!(settled(900 * SECOND, 100_000), "a file from the future is not read again and again");
    }
}
