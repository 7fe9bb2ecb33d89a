//! X11's window manager, or the IPC of sway or Hyprland. Other Wayland compositors let no program raise another.

use loopbell_model::TerminalWindow;
use serde::Deserialize;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConnectionExt, EventMask};

use super::choice::{Candidate, choose};
use super::output_of;

x11rb::atom_manager! {
    Atoms: AtomsCookie { _NET_ACTIVE_WINDOW, _NET_CLIENT_LIST, _NET_WM_NAME, _NET_WM_PID, }
}

/// Says that the user asked for it, which window managers do not treat as stealing the focus.
const FROM_PAGER: u32 = 2;
/// The most that is read of a property, in 32-bit words.
const PROPERTY_LIMIT: u32 = 4096;

pub fn raise(terminal: &TerminalWindow, title: &str) -> Option<()> {
    let is_set = |name| crate::is_wayland() && std::env::var_os(name).is_some();
    if is_set("SWAYSOCK") {
        let tree: SwayNode = serde_json::from_slice(&output_of("swaymsg", &["--raw", "--type", "get_tree"])?).ok()?;
        let id = *choose(&tree.windows(), &terminal.processes, title)?;
        output_of("swaymsg", &[&format!("[con_id={id}]"), "focus"]).map(drop)
    } else if is_set("HYPRLAND_INSTANCE_SIGNATURE") {
        let clients: Vec<HyprlandClient> = serde_json::from_slice(&output_of("hyprctl", &["-j", "clients"])?).ok()?;
        let windows: Vec<_> = clients.into_iter().filter_map(HyprlandClient::window).collect();
        let address = format!("address:{}", choose(&windows, &terminal.processes, title)?);
        (output_of("hyprctl", &["dispatch", "focuswindow", &address])?.trim_ascii() == b"ok").then_some(())
    } else {
        raise_on_x11(terminal, title)
    }
}

fn raise_on_x11(terminal: &TerminalWindow, title: &str) -> Option<()> {
    let (x11, screen) = x11rb::connect(None).ok()?;
    let (root, atoms) = (x11.setup().roots[screen].root, Atoms::new(&x11).ok()?.reply().ok()?);
    let property = |window, name: u32| {
        let reply = x11.get_property(false, window, name, AtomEnum::ANY, 0, PROPERTY_LIMIT).ok()?.reply().ok();
        reply.filter(|reply| !reply.value.is_empty())
    };
    let candidate = |id| {
        let name = property(id, atoms._NET_WM_NAME).or_else(|| property(id, AtomEnum::WM_NAME.into()));
        let title = name.map(|name| String::from_utf8_lossy(&name.value).into_owned()).unwrap_or_default();
        Some(Candidate { id, process: property(id, atoms._NET_WM_PID)?.value32()?.next()?, title })
    };
    let windows: Vec<_> = property(root, atoms._NET_CLIENT_LIST)?.value32()?.filter_map(candidate).collect();
    // `WINDOWID` is inherited and ids are used again, so it counts only with the right process behind it.
    let stated = windows
        .iter()
        .find(|window| Some(window.id) == terminal.window_id && terminal.processes.contains(&window.process));
    let window = match stated {
        Some(window) => window.id,
        // XWayland lists only some windows, so the nearest one there may belong to whatever started the terminal.
        None if crate::is_wayland() => return None,
        None => *choose(&windows, &terminal.processes, title)?,
    };
    let message =
        ClientMessageEvent::new(32, window, atoms._NET_ACTIVE_WINDOW, [FROM_PAGER, x11rb::CURRENT_TIME, 0, 0, 0]);
    x11.send_event(false, root, EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY, message)
        .ok()?
        .check()
        .ok()
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SwayNode {
    id: u64,
    pid: Option<u32>,
    name: Option<String>,
    nodes: Vec<SwayNode>,
    floating_nodes: Vec<SwayNode>,
}

impl SwayNode {
    fn windows(self) -> Vec<Candidate<u64>> {
        let own = self.pid.map(|process| Candidate { id: self.id, process, title: self.name.unwrap_or_default() });
        own.into_iter().chain(self.nodes.into_iter().chain(self.floating_nodes).flat_map(Self::windows)).collect()
    }
}

#[derive(Deserialize)]
struct HyprlandClient {
    address: String,
    /// -1 for a window that is going away.
    pid: i64,
    title: String,
}

impl HyprlandClient {
    fn window(self) -> Option<Candidate<String>> {
        Some(Candidate { id: self.address, process: self.pid.try_into().ok()?, title: self.title })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sways_windows_are_found_at_any_depth_tiled_or_floating() {
        let tree = r#"{"id":1,"name":null,"nodes":[{"id":2,"nodes":[{"id":3,"pid":30,"name":"a"}],
            "floating_nodes":[{"id":4,"pid":40,"name":null}]}]}"#;
        let windows = serde_json::from_str::<SwayNode>(tree).unwrap().windows();
        assert_eq!(windows.iter().map(|window| (window.id, window.process)).collect::<Vec<_>>(), [(3, 30), (4, 40)]);
    }
}
