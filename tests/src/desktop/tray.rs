//! The tray icon, read and clicked over the same StatusNotifier and menu interfaces that the panel uses.

use serde_json::Value;

use super::Bus;
use crate::Sandbox;
use crate::sandbox::write_file;
use crate::wait::{wait_on, wait_some};

const WATCHER: &str = "org.kde.StatusNotifierWatcher";
const LONGER_THAN_A_REDRAW: std::time::Duration = std::time::Duration::from_millis(600);
const MENU: &str = "com.canonical.dbusmenu";

#[derive(Clone, Debug)]
pub struct MenuItem {
    pub id: i64,
    /// As the panel draws it.
    pub label: String,
    pub enabled: bool,
}

pub struct Tray {
    bus: Bus,
}

impl Tray {
    pub(super) fn on(bus: &Bus) -> Self {
        Self { bus: bus.clone() }
    }

    pub(super) fn start_host(&self, sandbox: &Sandbox) {
        write_file(&sandbox.config("xfce4/xfconf/xfce-perchannel-xml/xfce4-panel.xml"), include_str!("panel.xml"));
        sandbox.start("desktop", sandbox.command("xfce4-panel").args(["--disable-wm-check", "--sm-client-disable"]));
        self.bus.wait_for_owner(WATCHER);
    }

    /// The icons in the tray, each as its bus name and object path.
    pub fn icons(&self) -> Vec<(String, String)> {
        let icons = self.bus.ask(&[
            "get-property",
            WATCHER,
            "/StatusNotifierWatcher",
            WATCHER,
            "RegisteredStatusNotifierItems",
        ]);
        let icons: Vec<String> = icons.and_then(|icons| serde_json::from_value(icons).ok()).unwrap_or_default();
        icons
            .iter()
            .filter_map(|icon| icon.split_once('/'))
            .map(|(name, path)| (name.into(), format!("/{path}")))
            .collect()
    }

    fn property(&self, property: &str) -> Option<Value> {
        let (name, path) = self.icons().pop()?;
        self.bus.ask(&["get-property", &name, &path, "org.kde.StatusNotifierItem", property])
    }

    fn call_menu(&self, arguments: &[&str]) -> Option<Value> {
        let (name, _) = self.icons().pop()?;
        let path = self.property("Menu")?;
        self.bus.ask(&[&["call", &name, path.as_str()?, MENU], arguments].concat())
    }

    /// The icon's pixels, as ARGB.
    #[track_caller]
    pub fn pixels(&self) -> Vec<[u8; 4]> {
        let bytes: Vec<u8> =
            wait_some("the tray icon", || serde_json::from_value(self.property("IconPixmap")?[0][2].clone()).ok());
        bytes.as_chunks().0.to_vec()
    }

    /// Which pixels are inked: the icon as someone who cannot tell its colours apart sees it.
    #[track_caller]
    pub fn shape(&self) -> String {
        self.pixels().iter().map(|[alpha, ..]| if *alpha > 127 { '#' } else { '.' }).collect()
    }

    pub fn tooltip(&self) -> String {
        let tooltip = self.property("ToolTip").unwrap_or_default();
        [2, 3].map(|field| tooltip[field].as_str().unwrap_or_default()).join("\n").trim().to_owned()
    }

    /// The menu from top to bottom, with submenus opened out.
    pub fn menu(&self) -> Vec<MenuItem> {
        let mut items = Vec::new();
        flatten(&self.call_menu(&["GetLayout", "iias", "0", "-1", "0"]).unwrap_or_default()[1], &mut items);
        items
    }

    pub fn labels(&self) -> Vec<String> {
        self.menu().into_iter().map(|item| item.label).collect()
    }

    /// Waits for an item whose label holds all of `words`.
    #[track_caller]
    pub fn item(&self, words: &[&str]) -> MenuItem {
        let wanted = |item: &MenuItem| words.iter().all(|word| item.label.contains(word));
        let menu = wait_on(&format!("{words:?} in the tray menu"), || self.menu(), |menu| menu.iter().any(wanted));
        menu.into_iter().find(wanted).expect("it was just seen")
    }

    #[track_caller]
    pub fn click(&self, words: &[&str]) {
        // A redraw gives every item a new id, so the click waits for the menu to hold still.
        let mut before = None;
        let look = || {
            std::thread::sleep(LONGER_THAN_A_REDRAW);
            self.item(words)
        };
        let item = wait_on("the menu to hold still", look, |item| before.replace(item.id) == Some(item.id));
        assert!(item.enabled, "{item:?} cannot be clicked");
        // No answer is no failure: Quit may end the program first.
        self.call_menu(&["Event", "isvu", &item.id.to_string(), "clicked", "s", "", "0"]);
    }
}

fn flatten(node: &Value, items: &mut Vec<MenuItem>) {
    let property = |name| &node[1][name]["data"];
    if let (Some(id), Some(label)) = (node[0].as_i64(), property("label").as_str()) {
        // A single underscore marks the access key and is not drawn.
        let label = label.split("__").map(|part| part.replace('_', "")).collect::<Vec<_>>().join("_");
        items.push(MenuItem { id, label, enabled: property("enabled") != false });
    }
    node[2].as_array().into_iter().flatten().for_each(|child| flatten(&child["data"], items));
}
