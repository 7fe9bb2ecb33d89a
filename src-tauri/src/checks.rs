//! What was found about this desktop, for the settings and `loopbell doctor`. It is worded late, in the language of the day.

use loopbell_api::{Check, Verdict};
use loopbell_desktop::{hotkey, notifications, transfer};
use loopbell_model::{Code, Problem, one_line};
use loopbell_settings::{problem, text};

use crate::content::selection_problem;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    Tray { has_host: bool },
    Notifications(Result<(), notifications::Error>),
    HotkeyOff,
    Hotkey { wanted: String, bound: Result<String, hotkey::Error> },
    Selection(Result<(), transfer::Error>),
    Overlay { is_withheld: bool },
    Login(Result<(), String>),
}

impl Finding {
    /// Its place in the list, and its name. It replaces the finding that had them.
    pub fn slot(&self) -> (u8, &'static str) {
        match self {
            Self::Tray { .. } => (0, "tray"),
            Self::Notifications(_) => (1, "notifications"),
            Self::HotkeyOff | Self::Hotkey { .. } => (2, "hotkey"),
            Self::Selection(_) => (3, "selection"),
            Self::Overlay { .. } => (4, "overlay"),
            Self::Login(_) => (5, "autostart"),
        }
    }

    /// loopbell works without any one of these, so a lack is a warning. `None` if there is nothing to tell.
    pub fn check(&self) -> Option<Check> {
        let id = self.slot().1.into();
        Some(match self.worded()? {
            Ok(message) => Check { id, verdict: Verdict::Ok, message, hint: None },
            Err(Problem { message, hint, .. }) => Check { id, verdict: Verdict::Warning, message, hint },
        })
    }

    /// A hotkey that the user expects to work, and that does not. With no portal, they may have bound a key themselves.
    pub fn clash(&self) -> Option<Problem> {
        use hotkey::Error::{Declined, NoPortal};
        let is_news = matches!(self, Self::Hotkey { bound: Err(error), .. } if !matches!(error, NoPortal | Declined));
        self.worded()?.err().filter(|_| is_news)
    }

    fn worded(&self) -> Option<Result<String, Problem>> {
        Some(match self {
            Self::Tray { has_host: true } => Ok(text!("tray-host-ok")),
            Self::Tray { has_host: false } => Err(problem!(Code::Failed, "tray-host-absent")),
            Self::Notifications(Ok(())) => Ok(text!("tray-notifications-ok")),
            Self::Notifications(Err(error)) => Err(notifications_problem(error)),
            Self::HotkeyOff => Ok(text!("tray-hotkey-off")),
            Self::Hotkey { bound: Ok(key), .. } => Ok(text!("tray-hotkey-ok", hotkey = one_line(key, 60))),
            Self::Hotkey { wanted, bound: Err(error) } => Err(hotkey_problem(wanted, error)),
            Self::Selection(Ok(())) => Ok(text!("tray-selection-ok")),
            Self::Selection(Err(error)) => Err(selection_problem(error)),
            Self::Overlay { is_withheld: true } => Err(problem!(Code::Failed, "tray-overlay-wayland")),
            Self::Login(Err(cause)) => Err(problem!(Code::Failed, "tray-login-failed", cause = cause.as_str())),
            Self::Overlay { is_withheld: false } | Self::Login(Ok(())) => return None,
        })
    }
}

fn notifications_problem(error: &notifications::Error) -> Problem {
    use notifications::Error;
    let key = match error {
        Error::NoServer => "tray-notifications-absent",
        Error::Unresponsive => "tray-notifications-unresponsive",
        Error::NotPermitted => "tray-notifications-off",
        Error::NotBundled => "tray-notifications-not-bundled",
        Error::Failed(_) => "tray-notifications-failed",
    };
    problem!(Code::Failed, key, cause = error.to_string())
}

fn hotkey_problem(wanted: &str, error: &hotkey::Error) -> Problem {
    use hotkey::Error;
    let key = match error {
        Error::Unreadable => "tray-hotkey-unreadable",
        Error::Taken => "tray-hotkey-taken",
        Error::NoPortal => "tray-hotkey-wayland",
        Error::Declined => "tray-hotkey-declined",
        Error::Failed(_) => "tray-hotkey-failed",
    };
    problem!(Code::Failed, key, hotkey = one_line(wanted, 60), cause = error.to_string())
}

#[cfg(test)]
mod tests {
    use hotkey::Error as Key;

    use super::*;

    fn unbound(error: Key) -> Finding {
        Finding::Hotkey { wanted: "F9".into(), bound: Err(error) }
    }

    #[test]
    fn every_lack_is_worded_with_a_next_step() {
        use {notifications::Error as Note, transfer::Error as Read};
        let keys = [Key::Unreadable, Key::Taken, Key::NoPortal, Key::Declined, Key::Failed("x".into())].map(unbound);
        let notes =
            [Note::NoServer, Note::Unresponsive, Note::NotPermitted, Note::NotBundled, Note::Failed("x".into())];
        let notes = notes.map(|error| Finding::Notifications(Err(error)));
        let reads = [Read::NotPermitted, Read::Unsupported, Read::Failed("x".into())]
            .map(|error| Finding::Selection(Err(error)));
        let rest = [
            Finding::Tray { has_host: false },
            Finding::Overlay { is_withheld: true },
            Finding::Login(Err("x".into())),
        ];
        for lack in [&keys[..], &notes, &reads, &rest].concat() {
            assert!(
                lack.check().is_some_and(|check| check.verdict == Verdict::Warning && check.hint.is_some()),
                "{lack:?}"
            );
        }
    }

    #[test]
    fn a_taken_key_is_news_but_wayland_users_are_only_told_what_to_bind() {
        assert!(unbound(Key::Taken).clash().is_some_and(|clash| clash.message.contains("F9")));
        assert_eq!(unbound(Key::NoPortal).clash(), None);
        assert!(unbound(Key::NoPortal).check().unwrap().hint.unwrap().contains("loopbell show prompt"));
    }
}
