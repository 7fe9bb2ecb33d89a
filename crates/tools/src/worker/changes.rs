//! Which files may have changed since the last look. The question is asked when a request arrives, so nothing is
//! ever late. Where the system cannot say for sure, the answer is "any", and the files' sizes and times are compared.

#[cfg_attr(target_os = "linux", path = "changes/linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "changes/unwatched.rs")]
mod os;

pub use os::Changes;
