//! The wall clock. It is not among the names at the crate's top, which code that is handed its time imports too.

use crate::Millis;

pub fn now() -> Millis {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as Millis)
}
