//! Asks the owner of an X11 selection to put it in a property of a window of ours, as the ICCCM lays down.

use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt, EventMask, GetPropertyReply, Property, Window};
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

use super::Error;
use super::linux::{self, Which};

x11rb::atom_manager! {
    Atoms: AtomsCookie { CLIPBOARD, INCR, TARGETS, LOOPBELL_TRANSFER, }
}

/// Ends the thread that waits for a frozen owner, whose caller has given up long before.
const SILENCE_LIMIT: Duration = Duration::from_secs(10);

pub struct Offer {
    x11: RustConnection,
    window: Window,
    atoms: Atoms,
    selection: Atom,
}

impl Offer {
    pub fn of(which: Which) -> Result<Self, Error> {
        let (x11, screen) = x11rb::connect(None).map_err(Error::failed)?;
        let window = crate::x11::unseen_window(&x11, screen, EventMask::PROPERTY_CHANGE)?;
        let atoms = Atoms::new(&x11)?.reply()?;
        let selection = if which == Which::Primary { AtomEnum::PRIMARY.into() } else { atoms.CLIPBOARD };
        Ok(Self { x11, window, atoms, selection })
    }

    /// `None` if there is no owner, or it refuses.
    fn convert(&self, target: Atom) -> Result<Option<GetPropertyReply>, Error> {
        self.x11.convert_selection(self.window, self.selection, target, self.atoms.LOOPBELL_TRANSFER, CURRENT_TIME)?;
        match self.wait_for(|event| matches!(event, Event::SelectionNotify(_)))? {
            Event::SelectionNotify(answer) if answer.property != NONE => self.take_property().map(Some),
            _ => Ok(None),
        }
    }

    /// Deleting it also asks the owner for the next part.
    fn take_property(&self) -> Result<GetPropertyReply, Error> {
        let (property, all) = (self.atoms.LOOPBELL_TRANSFER, u32::MAX / 4);
        Ok(self.x11.get_property(true, self.window, property, AtomEnum::ANY, 0, all)?.reply()?)
    }

    fn wait_for(&self, wanted: fn(&Event) -> bool) -> Result<Event, Error> {
        self.x11.flush()?;
        let since = Instant::now();
        while since.elapsed() < SILENCE_LIMIT {
            match self.x11.poll_for_event()? {
                Some(event) if wanted(&event) => return Ok(event),
                Some(_) => {}
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        }
        Err(Error::TimedOut)
    }
}

impl linux::Offer for Offer {
    fn formats(&self) -> Result<Vec<String>, Error> {
        let targets = self.convert(self.atoms.TARGETS)?;
        let targets = targets.iter().filter_map(GetPropertyReply::value32).flatten();
        let asked: Vec<_> = targets.map(|target| self.x11.get_atom_name(target)).collect::<Result<_, _>>()?;
        Ok(asked.into_iter().filter_map(|name| String::from_utf8(name.reply().ok()?.name).ok()).collect())
    }

    fn bytes(&self, format: &str, max_bytes: usize) -> Result<Vec<u8>, Error> {
        let target = self.x11.intern_atom(false, format.as_bytes())?.reply()?.atom;
        let Some(answer) = self.convert(target)? else { return Ok(Vec::new()) };
        if answer.type_ != self.atoms.INCR {
            return Ok(answer.value);
        }
        // An owner that is left in mid-transfer may serve nobody else, so parts past the limit are still taken.
        let (mut bytes, since) = (Vec::new(), Instant::now());
        while since.elapsed() < SILENCE_LIMIT {
            self.wait_for(|event| matches!(event, Event::PropertyNotify(to) if to.state == Property::NEW_VALUE))?;
            let part = self.take_property()?.value;
            if part.is_empty() {
                return Ok(bytes);
            } else if bytes.len() <= max_bytes {
                bytes.extend(part);
            }
        }
        Err(Error::TimedOut)
    }
}

impl<Cause: crate::x11::Failure> From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self::failed(cause)
    }
}
