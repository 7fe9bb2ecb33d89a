//! Puts the icon and the menu on the desktop. What they are is decided in `icon` and `menu`.

mod icon;
mod menu;

use loopbell_api::View;
use tauri::image::Image;
use tauri::menu::{IsMenuItem, Menu, MenuItem, PredefinedMenuItem, Submenu};
use tauri::tray::{MouseButton, MouseButtonState, TrayIcon, TrayIconBuilder, TrayIconEvent};
use tauri::{AppHandle, Manager, Wry};

use crate::controller::{Inbox, Input};
use crate::windows::Status;
use crate::wording::PRODUCT;
use icon::Icon;
use menu::{Click, Row};

/// macOS users expect the menu on any click. Elsewhere the left button opens the app.
const LEFT_CLICK_IS_MENU: bool = cfg!(target_os = "macos");

pub struct Tray {
    native: TrayIcon,
    icon: Icon,
    tooltip: String,
    rows: Vec<Row>,
}

impl Tray {
    pub fn new(app: &AppHandle) -> tauri::Result<Self> {
        let starting = Status::default();
        let (icon, tooltip, rows) = (icon::icon(&starting), icon::tooltip(&starting), menu::rows(&starting));
        let builder = TrayIconBuilder::with_id(PRODUCT)
            .icon_templated(Image::from_bytes(icon.png())?)
            .tooltip(&tooltip)
            .menu(&native_menu(app, &rows)?)
            .show_menu_on_left_click(LEFT_CLICK_IS_MENU)
            .on_menu_event(|app, event| match serde_json::from_str(event.id().as_ref()) {
                Ok(Click::Show(view)) => app.state::<Inbox>().send(Input::Show(view)),
                Ok(Click::Quit) => app.state::<Inbox>().send(Input::Quit),
                Err(_) => {}
            })
            .on_tray_icon_event(|tray, event| {
                if let TrayIconEvent::Click { button: MouseButton::Left, button_state: MouseButtonState::Up, .. } =
                    event
                    && !LEFT_CLICK_IS_MENU
                {
                    tray.app_handle().state::<Inbox>().send(Input::Show(View::Main));
                }
            });
        // On Linux the title heads the tooltip. macOS would write it in the menu bar.
        let builder = if cfg!(target_os = "linux") { builder.title(PRODUCT) } else { builder };
        Ok(Self { native: builder.build(app)?, icon, tooltip, rows })
    }

    /// Changes only what differs, since replacing a menu closes it under the user's pointer.
    pub fn draw(&mut self, status: &Status) -> tauri::Result<()> {
        let (icon, tooltip, rows) = (icon::icon(status), icon::tooltip(status), menu::rows(status));
        if rows != self.rows {
            self.native.set_menu(Some(native_menu(self.native.app_handle(), &rows)?))?;
            self.rows = rows;
        }
        if icon != self.icon {
            self.native.set_icon_templated(Some(Image::from_bytes(icon.png())?))?;
            self.icon = icon;
        }
        if tooltip != self.tooltip {
            self.native.set_tooltip(Some(&tooltip))?;
            self.tooltip = tooltip;
        }
        Ok(())
    }
}

fn native_menu(app: &AppHandle, rows: &[Row]) -> tauri::Result<Menu<Wry>> {
    let menu = Menu::new(app)?;
    rows.iter().try_for_each(|row| menu.append(&*native_item(app, row)?))?;
    Ok(menu)
}

fn native_item(app: &AppHandle, row: &Row) -> tauri::Result<Box<dyn IsMenuItem<Wry>>> {
    Ok(match row {
        Row::Divider => Box::new(PredefinedMenuItem::separator(app)?),
        Row::Note(label) => Box::new(MenuItem::new(app, literal(label), false, None::<&str>)?),
        // The id is the click itself, so a menu that was replaced while open still does what it said.
        Row::Action(label, click) => {
            Box::new(MenuItem::with_id(app, serde_json::to_string(click)?, literal(label), true, None::<&str>)?)
        }
        Row::Group(label, rows) => {
            let group = Submenu::new(app, literal(label), true)?;
            rows.iter().try_for_each(|row| group.append(&*native_item(app, row)?))?;
            Box::new(group)
        }
    })
}

/// A lone `&` would mark a mnemonic. The menu library looks after `_`.
fn literal(label: &str) -> String {
    label.replace('&', "&&")
}
