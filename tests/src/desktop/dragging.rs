//! Drops files on a window as a file manager does, by the XDND protocol.

use std::error::Error;
use std::path::{Path, PathBuf};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::*;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use crate::wait::wait_some;

const VERSION: u32 = 5;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndEnter, XdndPosition, XdndStatus, XdndDrop, XdndFinished, XdndSelection, XdndActionCopy,
        UriList: b"text/uri-list",
    }
}

pub fn drop_on(display: &str, target: Window, files: &[PathBuf]) -> Result<(), Box<dyn Error>> {
    let (x, screen) = x11rb::connect(Some(display))?;
    let (atoms, root, source) = (Atoms::new(&x)?.reply()?, x.setup().roots[screen].root, x.generate_id()?);
    x.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &CreateWindowAux::new())?;
    x.set_selection_owner(source, atoms.XdndSelection, CURRENT_TIME)?;
    let point = x.translate_coordinates(target, root, 200, 200)?.reply()?;
    let point = (u32::try_from(point.dst_x)? << 16) | u32::try_from(point.dst_y)?;
    let uris: String = files.iter().map(|file| uri(file)).collect();
    let tell = |kind, [a, b, c, d]: [u32; 4]| {
        let message = ClientMessageEvent::new(32, target, kind, [source, a, b, c, d]);
        x.send_event(false, target, EventMask::NO_EVENT, message)?;
        x.flush()
    };
    let hover = || tell(atoms.XdndPosition, [0, point, CURRENT_TIME, atoms.XdndActionCopy]);

    tell(atoms.XdndEnter, [VERSION << 24, atoms.UriList, NONE, NONE])?;
    hover()?;
    let mut has_read = false;
    loop {
        match wait_some("the window to take the drop", || x.poll_for_event().transpose())? {
            Event::SelectionRequest(SelectionRequestEvent { requestor, selection, target, property, time, .. }) => {
                x.change_property8(PropMode::REPLACE, requestor, property, target, uris.as_bytes())?;
                let response_type = SELECTION_NOTIFY_EVENT;
                let given =
                    SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target, property };
                x.send_event(false, requestor, EventMask::NO_EVENT, given)?;
                has_read = true;
                hover()?;
            }
            Event::ClientMessage(message) if message.type_ == atoms.XdndStatus && has_read => {
                if message.data.as_data32()[1] & 1 == 1 {
                    has_read = false;
                    tell(atoms.XdndDrop, [0, CURRENT_TIME, 0, 0])?;
                } else {
                    hover()?;
                }
            }
            Event::ClientMessage(message) if message.type_ == atoms.XdndFinished => return Ok(()),
            _ => {}
        }
    }
}

fn uri(file: &Path) -> String {
    let escaped = |byte: &u8| if *byte == b'/' { "/".to_owned() } else { format!("%{byte:02X}") };
    format!("file://{}\r\n", file.as_os_str().as_encoded_bytes().iter().map(escaped).collect::<String>())
}
