//! Lets the user's other programs go first. It is no failure if the system declines.

/// On Linux it holds for this thread and those that it starts from now on.
#[cfg(unix)]
pub fn lower() {
    // SAFETY: it takes no pointer.
    unsafe { libc::setpriority(libc::PRIO_PROCESS, 0, 10) };
    #[cfg(target_os = "linux")]
    {
        // The last of the ordinary class. In the idle class, a busy disk would starve an agent's search.
        let (this_process, best_effort_last) = (1, (2 << 13) | 7);
        // SAFETY: it takes no pointer.
        unsafe { libc::syscall(libc::SYS_ioprio_set, this_process, 0, best_effort_last) };
    }
    #[cfg(target_os = "macos")]
    {
        unsafe extern "C" {
            safe fn setiopolicy_np(kind: libc::c_int, scope: libc::c_int, policy: libc::c_int) -> libc::c_int;
        }
        let (disk, this_process, utility) = (0, 0, 4);
        setiopolicy_np(disk, this_process, utility);
    }
}

/// The background mode, which also lowers the disk's priority, would page out all but 32 MiB.
#[cfg(windows)]
pub fn lower() {
    use windows_sys::Win32::System::Threading::{BELOW_NORMAL_PRIORITY_CLASS, GetCurrentProcess, SetPriorityClass};

    // SAFETY: the handle of the current process is always valid.
    unsafe { SetPriorityClass(GetCurrentProcess(), BELOW_NORMAL_PRIORITY_CLASS) };
}
