//! What loopbell needs from the desktop. Each ability has one interface, and a module per OS where they differ.

#[cfg(target_os = "linux")]
mod bus;
pub mod clipboard;
pub mod focus;
pub mod hotkey;
pub mod login;
pub mod notifications;
pub mod programs;
pub mod raise;
pub mod selection;
pub mod transfer;
pub mod tray_host;
#[cfg(target_os = "linux")]
mod x11;

/// Whether the user's session is a Wayland one, even if this program draws through XWayland.
pub fn is_wayland() -> bool {
    cfg!(target_os = "linux") && std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty())
}
