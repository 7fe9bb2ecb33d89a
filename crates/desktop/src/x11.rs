//! What the users of X11 share.

use x11rb::connection::Connection;
use x11rb::errors::{ConnectionError, ReplyError, ReplyOrIdError};
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, EventMask, Window, WindowClass};

/// The ways in which a request fails.
pub trait Failure: std::error::Error {}

impl Failure for ConnectionError {}
impl Failure for ReplyError {}
impl Failure for ReplyOrIdError {}

/// A window that only receives events. It goes with its connection.
pub fn unseen_window(x11: &impl Connection, screen: usize, events: EventMask) -> Result<Window, ReplyOrIdError> {
    let (window, root) = (x11.generate_id()?, x11.setup().roots[screen].root);
    let listens = CreateWindowAux::new().event_mask(events);
    x11.create_window(0, window, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, x11rb::COPY_FROM_PARENT, &listens)?;
    Ok(window)
}
