//! Both selections, through Wayland's data control where the desktop has it, and X11 otherwise.
//!
//! arboard cannot list formats, so it would read marked passwords, and it drops a large text whose owner pauses.

use super::{Content, Error, wayland, x11};

const PASSWORD_MARK: &str = "x-kde-passwordManagerHint";
/// The best first.
const TEXT: [&str; 4] = ["UTF8_STRING", "text/plain;charset=utf-8", "text/plain", "STRING"];
const PNG: &str = "image/png";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Which {
    Primary,
    Clipboard,
}

/// What the owner of a selection offers.
pub trait Offer {
    /// Empty if it has no owner.
    fn formats(&self) -> Result<Vec<String>, Error>;
    /// Stops reading once it has more than `max_bytes`.
    fn bytes(&self, format: &str, max_bytes: usize) -> Result<Vec<u8>, Error>;
}

pub fn offer(which: Which) -> Result<Box<dyn Offer>, Error> {
    if !crate::is_wayland() {
        return Ok(Box::new(x11::Offer::of(which)?));
    }
    match wayland::Offer::of(which) {
        Err(Error::Unsupported) => Ok(Box::new(x11::Offer::of(which).map_err(|_| Error::Unsupported)?)),
        offer => Ok(Box::new(offer?)),
    }
}

pub fn read(which: Which, max_bytes: usize) -> Result<Content, Error> {
    take(&*offer(which)?, which, max_bytes)
}

fn take(offer: &dyn Offer, which: Which, max_bytes: usize) -> Result<Content, Error> {
    let formats = offer.formats()?;
    let has = |wanted: &str| formats.iter().any(|format| format == wanted);
    Ok(match TEXT.into_iter().find(|format| has(format)) {
        _ if has(PASSWORD_MARK) => Content::Secret,
        Some(format) => Content::Text(String::from_utf8_lossy(&offer.bytes(format, max_bytes)?).into_owned()),
        None if which == Which::Clipboard && has(PNG) => Content::Png(offer.bytes(PNG, max_bytes)?),
        None => Content::Empty,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each format holds its own name.
    struct Named(&'static [&'static str]);

    impl Offer for Named {
        fn formats(&self) -> Result<Vec<String>, Error> {
            Ok(self.0.iter().map(ToString::to_string).collect())
        }

        fn bytes(&self, format: &str, _: usize) -> Result<Vec<u8>, Error> {
            assert!(!self.0.contains(&PASSWORD_MARK), "a password was read");
            Ok(format.into())
        }
    }

    #[test]
    fn a_marked_password_is_never_read() {
        for which in [Which::Primary, Which::Clipboard] {
            assert_eq!(take(&Named(&["UTF8_STRING", PASSWORD_MARK]), which, 99), Ok(Content::Secret));
        }
    }

    #[test]
    fn unicode_text_comes_first_and_only_the_clipboard_gives_an_image() {
        let all = Named(&[PNG, "STRING", "UTF8_STRING"]);
        assert_eq!(take(&all, Which::Clipboard, 99), Ok(Content::Text("UTF8_STRING".into())));
        let image = Named(&["text/html", PNG]);
        assert_eq!(take(&image, Which::Clipboard, 99), Ok(Content::Png(PNG.into())));
        assert_eq!(take(&image, Which::Primary, 99), Ok(Content::Empty));
    }
}
