//! Giving the focus back to where it was before a window of ours took it.

/// The app on macOS, and the window on Windows. Linux's window managers keep this history themselves.
#[derive(Clone, Copy, Debug)]
pub struct Previous(isize);

impl Previous {
    /// What has the focus now, if the desktop would not return to it by itself.
    pub fn remember() -> Option<Self> {
        cfg_select! {
            target_os = "macos" => {
                let app = objc2_app_kit::NSWorkspace::sharedWorkspace().frontmostApplication()?;
                Some(Self(app.processIdentifier() as isize))
            }
            windows => {
                // SAFETY: it takes no arguments.
                let window = unsafe { windows::Win32::UI::WindowsAndMessaging::GetForegroundWindow() };
                (!window.is_invalid()).then_some(Self(window.0 as isize))
            }
            _ => { None }
        }
    }

    /// To be called while our window still has the focus, since only then may it be given away.
    pub fn restore(self) {
        let Self(id) = self;
        cfg_select! {
            target_os = "macos" => {
                use objc2_app_kit::{NSApplicationActivationOptions, NSRunningApplication};
                if let Some(app) = NSRunningApplication::runningApplicationWithProcessIdentifier(id as i32) {
                    app.activateWithOptions(NSApplicationActivationOptions::empty());
                }
            }
            windows => {
                use windows::Win32::{Foundation::HWND, UI::WindowsAndMessaging::SetForegroundWindow};
                // SAFETY: it fails harmlessly if the window has gone.
                let _ = unsafe { SetForegroundWindow(HWND(id as _)) };
            }
            _ => { let _ = id; }
        }
    }
}
