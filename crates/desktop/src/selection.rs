//! The text that is selected in whichever program has the focus.
//!
//! No key is ever faked, since Ctrl+C would interrupt an agent in a terminal, and the clipboard is never read.

use std::sync::mpsc;
use std::time::Duration;

#[cfg_attr(target_os = "linux", path = "selection/linux.rs")]
#[cfg_attr(target_os = "macos", path = "selection/macos.rs")]
#[cfg_attr(windows, path = "selection/windows.rs")]
mod os;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("the selection is too large")]
    TooLarge,
    #[error("the program that has the selection does not answer")]
    TimedOut,
    #[error("accessibility access was not granted")]
    NotPermitted,
    #[error("{0}")]
    Failed(String),
}

/// `None` if nothing but white space is selected. Blocks for `patience` at most.
pub fn read(patience: Duration, max_bytes: usize) -> Result<Option<String>, Error> {
    within_limits(os::read, patience, max_bytes)
}

fn within_limits(
    read: fn() -> Result<String, Error>,
    patience: Duration,
    max_bytes: usize,
) -> Result<Option<String>, Error> {
    // The answer comes from another program, which may be frozen.
    let (answer, answered) = mpsc::channel();
    std::thread::spawn(move || answer.send(read()));
    let text = answered.recv_timeout(patience).map_err(|_| Error::TimedOut)??;
    if text.len() > max_bytes {
        return Err(Error::TooLarge);
    }
    Ok(Some(text).filter(|text| !text.trim().is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LONG: Duration = Duration::from_secs(60);

    #[test]
    fn text_is_kept_whole_up_to_the_cap_and_refused_past_it() {
        let read = || Ok(" 目\r\n".to_owned());
        assert_eq!(within_limits(read, LONG, 6), Ok(Some(" 目\r\n".into())));
        assert_eq!(within_limits(read, LONG, 5), Err(Error::TooLarge));
    }

    #[test]
    fn white_space_is_no_selection() {
        assert_eq!(within_limits(|| Ok(" \n".into()), LONG, 9), Ok(None));
    }

    #[test]
    fn a_frozen_program_is_given_up_on() {
        let frozen = || loop {
            std::thread::park();
        };
        assert_eq!(within_limits(frozen, Duration::from_millis(10), 9), Err(Error::TimedOut));
    }
}
