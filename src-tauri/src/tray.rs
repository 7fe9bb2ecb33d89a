//! Puts the icon and the menu on the desktop. What they are is decided in `icon` and `menu`.

mod icon;
mod menu;
mod projects;

use std::time::{Duration, Instant};

use loopbell_api::View;
use tauri::image::Image;
use tauri::menu::{Menu, MenuItem, MenuItemKind, PredefinedMenuItem, Submenu};
use tauri::tray::{MouseButton, MouseButtonState, TrayIcon, TrayIconBuilder, TrayIconEvent};
use tauri::{AppHandle, Manager, Wry};

use crate::click::Click;
use crate::inbox::{Inbox, Input};
use crate::windows::Status;
use crate::wording::PRODUCT;
use icon::Icon;
use menu::{Change, Row};

/// macOS users expect the menu on any click. Elsewhere the left button opens the app.
const LEFT_CLICK_IS_MENU: bool = cfg!(target_os = "macos");

/// Steps change many times a second, and a menu that followed them all would be hard to read and to hit.
const STEP_INTERVAL: Duration = Duration::from_secs(2);
/// A new layout means building the whole menu again.
const LAYOUT_INTERVAL: Duration = Duration::from_millis(250);

pub struct Tray {
    native: TrayIcon,
    icon: Icon,
    tooltip: String,
    rows: Vec<Row>,
    /// The native item of each row, in the order of [`menu::flattened`].
    items: Vec<MenuItemKind<Wry>>,
    menu_drawn: Instant,
}

impl Tray {
    pub fn new(app: &AppHandle) -> tauri::Result<Self> {
        let starting = Status::default();
        let (icon, tooltip, rows) = (icon::icon(&starting), icon::tooltip(&starting), menu::rows(&starting));
        let (menu, items) = native_menu(app, &rows)?;
        let builder = TrayIconBuilder::with_id(PRODUCT)
            .icon_templated(Image::from_bytes(icon.png())?)
            .tooltip(&tooltip)
            .menu(&menu)
            .show_menu_on_left_click(LEFT_CLICK_IS_MENU)
            .on_menu_event(|app, event| {
                if let Some(click) = Click::decode(event.id().as_ref()) {
                    app.state::<Inbox>().send(Input::Clicked(click, None));
                }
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
        Ok(Self { native: builder.build(app)?, icon, tooltip, rows, items, menu_drawn: Instant::now() })
    }

    /// Changes only what differs, since replacing a menu closes it under the user's pointer.
    /// If it holds a change back, it says when to draw again.
    pub fn draw(&mut self, status: &Status, now: Instant) -> tauri::Result<Option<Instant>> {
        let (icon, tooltip, rows) = (icon::icon(status), icon::tooltip(status), menu::rows(status));
        let steps_due = self.menu_drawn + STEP_INTERVAL;
        let change = menu::change(&self.rows, &rows);
        if change == Change::Layout && now < self.menu_drawn + LAYOUT_INTERVAL {
            return Ok(Some(self.menu_drawn + LAYOUT_INTERVAL));
        }
        let holds_back = change == Change::Steps && now < steps_due;
        if change != Change::None && !holds_back {
            if change == Change::Layout { self.replace_menu(&rows) } else { self.relabel(&rows) }?;
            (self.rows, self.menu_drawn) = (rows, now);
        }
        if icon != self.icon {
            self.native.set_icon_templated(Some(Image::from_bytes(icon.png())?))?;
            self.icon = icon;
        }
        if tooltip != self.tooltip {
            self.native.set_tooltip(Some(&tooltip))?;
            self.tooltip = tooltip;
        }
        Ok(holds_back.then_some(steps_due))
    }

    fn replace_menu(&mut self, rows: &[Row]) -> tauri::Result<()> {
        let (menu, items) = native_menu(self.native.app_handle(), rows)?;
        self.native.set_menu(Some(menu))?;
        self.items = items;
        Ok(())
    }

    fn relabel(&self, rows: &[Row]) -> tauri::Result<()> {
        let pairs = menu::flattened(&self.rows).into_iter().zip(menu::flattened(rows)).zip(&self.items);
        pairs.filter(|((old, new), _)| old.label() != new.label()).try_for_each(|((_, new), item)| match item {
            MenuItemKind::MenuItem(item) => item.set_text(literal(new.label())),
            MenuItemKind::Submenu(group) => group.set_text(literal(new.label())),
            _ => Ok(()),
        })
    }
}

fn native_menu(app: &AppHandle, rows: &[Row]) -> tauri::Result<(Menu<Wry>, Vec<MenuItemKind<Wry>>)> {
    let (menu, mut items) = (Menu::new(app)?, Vec::new());
    rows.iter().try_for_each(|row| menu.append(&native_item(app, row, &mut items)?))?;
    Ok((menu, items))
}

/// Also adds the item, and those inside it, to `items`.
fn native_item(app: &AppHandle, row: &Row, items: &mut Vec<MenuItemKind<Wry>>) -> tauri::Result<MenuItemKind<Wry>> {
    let label = literal(row.label());
    let item = match row {
        Row::Divider => MenuItemKind::Predefined(PredefinedMenuItem::separator(app)?),
        Row::Note(_) | Row::Step(_) => MenuItemKind::MenuItem(MenuItem::new(app, label, false, None::<&str>)?),
        // The id is the click itself, so a menu that was replaced while open still does what it said.
        Row::Action(_, click) => {
            MenuItemKind::MenuItem(MenuItem::with_id(app, click.encode(), label, true, None::<&str>)?)
        }
        Row::Group(..) => MenuItemKind::Submenu(Submenu::new(app, label, true)?),
    };
    items.push(item.clone());
    if let (Row::Group(_, rows), MenuItemKind::Submenu(group)) = (row, &item) {
        rows.iter().try_for_each(|row| group.append(&native_item(app, row, items)?))?;
    }
    Ok(item)
}

/// A lone `&` would mark a mnemonic. The menu library looks after `_`.
fn literal(label: &str) -> String {
    label.replace('&', "&&")
}
