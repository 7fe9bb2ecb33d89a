//! Where the prompt appears, and how high it is.

use tauri::{LogicalPosition, LogicalSize, Monitor, PhysicalPosition, PhysicalRect, WebviewWindow};

/// The height is about that of an empty prompt, and lasts until the page has measured itself.
pub const SIZE: LogicalSize<f64> = LogicalSize::new(680., 180.);
const LEAST_HEIGHT: f64 = 80.;
/// As shares of the screen's height.
const TOP: f64 = 0.2;
const MOST_HEIGHT: f64 = 0.7;

/// The current screen is the one with the pointer. Wayland's compositors choose it themselves.
pub fn on_current_screen(window: &WebviewWindow) -> tauri::Result<()> {
    let target = window.clone();
    // From any other thread, each of these questions would wait its turn on this one.
    window.run_on_main_thread(move || {
        let Some(screen) = under_pointer(&target) else { return };
        let place = position(screen.work_area(), screen.scale_factor());
        // Screens of different scales share one plane: of physical pixels on Windows, and of logical ones elsewhere.
        let logical: LogicalPosition<f64> = place.to_logical(screen.scale_factor());
        let _ = if cfg!(windows) { target.set_position(place) } else { target.set_position(logical) };
    })
}

fn under_pointer(window: &WebviewWindow) -> Option<Monitor> {
    let primary = window.primary_monitor().ok()?.or_else(|| window.available_monitors().ok()?.into_iter().next())?;
    let pointer = window.cursor_position().ok()?;
    let scale = if cfg!(windows) { 1. } else { primary.scale_factor() };
    window.monitor_from_point(pointer.x / scale, pointer.y / scale).ok()?.or(Some(primary))
}

fn position(area: &PhysicalRect<i32, u32>, scale: f64) -> PhysicalPosition<i32> {
    let left = (f64::from(area.size.width) - SIZE.width * scale).max(0.) / 2.;
    PhysicalPosition::new(area.position.x + left as i32, area.position.y + (f64::from(area.size.height) * TOP) as i32)
}

pub fn fit(window: &WebviewWindow, height: f64) -> tauri::Result<()> {
    let room =
        window.current_monitor()?.map(|screen| f64::from(screen.work_area().size.height) / screen.scale_factor());
    let most = room.map_or(f64::INFINITY, |room| room * MOST_HEIGHT);
    let size = LogicalSize::new(SIZE.width, height.min(most).max(LEAST_HEIGHT).ceil());
    crate::windows::resize_floating(window, size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_centred_in_the_upper_part_of_its_screen_and_never_starts_left_of_it() {
        let area = PhysicalRect { position: (-2000, 60).into(), size: (2000, 1000).into() };
        assert_eq!(
            [1., 2., 4.].map(|scale| position(&area, scale)),
            [(-1340, 260), (-1680, 260), (-2000, 260)].map(Into::into)
        );
    }
}
