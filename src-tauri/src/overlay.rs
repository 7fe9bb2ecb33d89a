//! The window of the progress overlay. It never takes the focus.

use loopbell_model::Corner;
use tauri::{LogicalSize, PhysicalPosition, PhysicalRect, PhysicalSize, WebviewWindow};

pub const SIZE: LogicalSize<f64> = LogicalSize::new(340., 132.);
const MARGIN: f64 = 12.;

/// Wayland compositors place a new window themselves, and give it the focus.
pub fn is_possible() -> bool {
    !loopbell_desktop::is_wayland() || std::env::var("GDK_BACKEND").is_ok_and(|backends| backends.starts_with("x11"))
}

pub fn show(window: &WebviewWindow, corner: Corner) -> tauri::Result<()> {
    // X11 need not have a primary monitor.
    if let Some(monitor) = window.primary_monitor()?.or(window.available_monitors()?.into_iter().next()) {
        window.set_position(position(corner, monitor.work_area(), monitor.scale_factor()))?;
    }
    // Tiling window managers would tile an ordinary window.
    #[cfg(target_os = "linux")]
    crate::linux::with_native(window, |native| {
        gtk::prelude::GtkWindowExt::set_type_hint(native, gtk::gdk::WindowTypeHint::Notification);
    })?;
    crate::windows::focus::show_passively(window)
}

fn position(corner: Corner, area: &PhysicalRect<i32, u32>, scale: f64) -> PhysicalPosition<i32> {
    let (size, margin): (PhysicalSize<i32>, _) = (SIZE.to_physical(scale), (MARGIN * scale) as i32);
    let along = |at_end, room: u32, own| if at_end { room as i32 - own - margin } else { margin };
    let x = along(matches!(corner, Corner::TopRight | Corner::BottomRight), area.size.width, size.width);
    let y = along(matches!(corner, Corner::BottomLeft | Corner::BottomRight), area.size.height, size.height);
    PhysicalPosition::new(area.position.x + x, area.position.y + y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_sits_in_its_corner_of_the_work_area_at_any_scale() {
        let area = PhysicalRect { position: (-2000, 60).into(), size: (2000, 1000).into() };
        assert_eq!(position(Corner::TopLeft, &area, 1.), (-1988, 72).into());
        assert_eq!(position(Corner::TopRight, &area, 1.), (-352, 72).into());
        assert_eq!(position(Corner::BottomRight, &area, 2.), (-704, 772).into());
    }
}
