//! The window of the progress overlay. It never takes the focus.

use loopbell_api::State;
use loopbell_model::{Corner, Preferences};
use tauri::{LogicalSize, PhysicalPosition, PhysicalRect, PhysicalSize, WebviewWindow};

/// At the default text size.
pub const SIZE: LogicalSize<f64> = LogicalSize::new(340., 132.);
const MARGIN: f64 = 12.;

#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    corner: Corner,
    size: LogicalSize<f64>,
}

impl Place {
    /// `None` while the overlay is not to be on screen.
    pub fn wanted(state: &State) -> Option<Self> {
        let corner = state.overlay.as_ref().filter(|_| is_possible())?.corner;
        Some(Self::new(corner, state.preferences.text_size))
    }

    fn new(corner: Corner, text_size: u8) -> Self {
        let zoom = f64::from(text_size) / f64::from(Preferences::default().text_size);
        Self { corner, size: LogicalSize::new((SIZE.width * zoom).round(), (SIZE.height * zoom).round()) }
    }
}

/// Wayland compositors place a new window themselves, and give it the focus.
pub fn is_possible() -> bool {
    !loopbell_desktop::is_wayland() || std::env::var("GDK_BACKEND").is_ok_and(|backends| backends.starts_with("x11"))
}

pub fn show(window: &WebviewWindow, place: Place) -> tauri::Result<()> {
    crate::windows::resize_floating(window, place.size)?;
    // X11 need not have a primary monitor.
    if let Some(monitor) = window.primary_monitor()?.or(window.available_monitors()?.into_iter().next()) {
        window.set_position(position(place, monitor.work_area(), monitor.scale_factor()))?;
    }
    // Tiling window managers would tile an ordinary window.
    #[cfg(target_os = "linux")]
    crate::linux::with_native(window, |native| {
        gtk::prelude::GtkWindowExt::set_type_hint(native, gtk::gdk::WindowTypeHint::Notification);
    })?;
    crate::windows::focus::show_passively(window)
}

fn position(Place { corner, size }: Place, area: &PhysicalRect<i32, u32>, scale: f64) -> PhysicalPosition<i32> {
    let (size, margin): (PhysicalSize<i32>, _) = (size.to_physical(scale), (MARGIN * scale) as i32);
    let along = |at_end, room: u32, own| if at_end { room as i32 - own - margin } else { margin };
    let x = along(matches!(corner, Corner::TopRight | Corner::BottomRight), area.size.width, size.width);
    let y = along(matches!(corner, Corner::BottomLeft | Corner::BottomRight), area.size.height, size.height);
    PhysicalPosition::new(area.position.x + x, area.position.y + y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_sits_in_its_corner_of_the_work_area_at_any_scale_and_text_size() {
        let area = PhysicalRect { position: (-2000, 60).into(), size: (2000, 1000).into() };
        assert_eq!(position(Place::new(Corner::TopLeft, 13), &area, 1.), (-1988, 72).into());
        assert_eq!(position(Place::new(Corner::TopRight, 13), &area, 1.), (-352, 72).into());
        assert_eq!(position(Place::new(Corner::BottomRight, 13), &area, 2.), (-704, 772).into());
        assert_eq!(position(Place::new(Corner::BottomRight, 20), &area, 1.), (-535, 845).into());
    }
}
