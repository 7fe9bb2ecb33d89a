//! Ties a process and all that it starts to this one, which may be killed without warning.

use std::io;

use tokio::process::{Child, Command};
use win32job::{ExtendedLimitInfo, Job};

/// Dropping it ends the processes.
pub struct Tether {
    _job: Job,
}

impl Tether {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        let limits = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
        let job = limits.map_err(io::Error::other)?;
        let child = crate::discover::detach(command).spawn()?;
        let handle = child.raw_handle().ok_or(io::ErrorKind::NotFound)?;
        job.assign_process(handle as isize).map_err(io::Error::other)?;
        Ok((Self { _job: job }, child))
    }
}
