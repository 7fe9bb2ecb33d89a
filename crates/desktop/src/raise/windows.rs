//! A top-level window. Windows Terminal offers no way to pick a tab.

use loopbell_model::TerminalWindow;
use windows::Win32::Foundation::{HWND, LPARAM};
use windows::Win32::UI::WindowsAndMessaging::{
    EnumWindows, GA_ROOTOWNER, GetAncestor, GetShellWindow, GetWindowTextW, GetWindowThreadProcessId, IsIconic,
    IsWindowVisible, SW_RESTORE, SetForegroundWindow, ShowWindowAsync,
};
use windows::core::BOOL;

use super::choice::{Candidate, choose};

pub fn raise(terminal: &TerminalWindow, title: &str) -> Option<()> {
    let mut windows: Vec<Candidate<HWND>> = Vec::new();
    // SAFETY: the list outlives the call, and only `collect` uses it meanwhile.
    unsafe { EnumWindows(Some(collect), LPARAM(&raw mut windows as isize)) }.ok()?;
    // Explorer is an ancestor of nearly everything, and holds no terminal.
    // SAFETY: it takes no arguments.
    let explorer = process_of(unsafe { GetShellWindow() });
    let processes: Vec<_> = terminal.processes.iter().copied().take_while(|process| *process != explorer).collect();
    let window = *choose(&windows, &processes, title)?;
    // SAFETY: these calls fail harmlessly if the window has gone.
    unsafe {
        if IsIconic(window).as_bool() {
            let _ = ShowWindowAsync(window, SW_RESTORE);
        }
        SetForegroundWindow(window).as_bool().then_some(())
    }
}

/// A console's stand-in window is owned by the terminal that draws it, so each window counts as its owner.
unsafe extern "system" fn collect(window: HWND, list: LPARAM) -> BOOL {
    // SAFETY: `list` is the one that `raise` passed. The other calls fail harmlessly if the window has gone.
    unsafe {
        let windows = &mut *(list.0 as *mut Vec<Candidate<HWND>>);
        let (id, process) = (GetAncestor(window, GA_ROOTOWNER), process_of(window));
        let mut title = [0; 512];
        let length = usize::try_from(GetWindowTextW(id, &mut title)).unwrap_or(0);
        let is_listed = windows.iter().any(|listed| (listed.id, listed.process) == (id, process));
        if IsWindowVisible(id).as_bool() && length > 0 && !is_listed {
            windows.push(Candidate { id, process, title: String::from_utf16_lossy(&title[..length]) });
        }
    }
    true.into()
}

fn process_of(window: HWND) -> u32 {
    let mut process = 0;
    // SAFETY: it writes only to the local, and fails harmlessly if the window has gone.
    unsafe { GetWindowThreadProcessId(window, Some(&raw mut process)) };
    process
}
