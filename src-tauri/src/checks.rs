//! Words what was found about this desktop, for the set-up view and `loopbell doctor`.

use loopbell_api::{Check, Verdict};
use loopbell_desktop::{hotkey, notifications};
use loopbell_model::{Code, Problem, one_line};
use loopbell_settings::{problem, text};

pub fn tray(has_host: bool) -> Check {
    let found = if has_host { Ok(text!("tray-host-ok")) } else { Err(problem!(Code::Failed, "tray-host-absent")) };
    check("tray", found)
}

pub fn notifications(health: Result<(), notifications::Error>) -> Check {
    use notifications::Error;
    let found = health.map(|()| text!("tray-notifications-ok")).map_err(|error| {
        let key = match error {
            Error::NoServer => "tray-notifications-absent",
            Error::Unresponsive => "tray-notifications-unresponsive",
            Error::NotPermitted => "tray-notifications-off",
            Error::NotBundled => "tray-notifications-not-bundled",
            Error::Failed(_) => "tray-notifications-failed",
        };
        problem!(Code::Failed, key, cause = error.to_string())
    });
    check("notifications", found)
}

pub fn hotkey(spelling: Option<&str>, taken: Result<(), hotkey::Error>) -> Check {
    use hotkey::Error;
    let Some(spelling) = spelling else { return check("hotkey", Ok(text!("tray-hotkey-off"))) };
    let spelling = one_line(spelling, 60);
    let found = taken.map(|()| text!("tray-hotkey-ok", hotkey = spelling.as_str())).map_err(|error| {
        let key = match error {
            Error::Unreadable => "tray-hotkey-unreadable",
            Error::Taken => "tray-hotkey-taken",
            Error::Wayland => "tray-hotkey-wayland",
            Error::Failed(_) => "tray-hotkey-failed",
        };
        problem!(Code::Failed, key, hotkey = spelling.as_str(), cause = error.to_string())
    });
    check("hotkey", found)
}

pub fn overlay_impossible() -> Check {
    check("overlay", Err(problem!(Code::Failed, "tray-overlay-wayland")))
}

/// loopbell works without any one of these, so a lack is a warning.
fn check(id: &str, found: Result<String, Problem>) -> Check {
    match found {
        Ok(message) => Check { id: id.into(), verdict: Verdict::Ok, message, hint: None },
        Err(Problem { message, hint, .. }) => Check { id: id.into(), verdict: Verdict::Warning, message, hint },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lack_is_worded_with_a_next_step() {
        use {hotkey::Error as Key, notifications::Error as Note};
        let keys = [Key::Unreadable, Key::Taken, Key::Wayland, Key::Failed("x".into())];
        let notes =
            [Note::NoServer, Note::Unresponsive, Note::NotPermitted, Note::NotBundled, Note::Failed("x".into())];
        let keys = keys.map(|error| hotkey(Some("F9"), Err(error)));
        for lack in keys
            .into_iter()
            .chain(notes.map(|error| notifications(Err(error))))
            .chain([tray(false), overlay_impossible()])
        {
            assert!(lack.verdict == Verdict::Warning && lack.hint.is_some(), "{lack:?}");
        }
    }

    #[test]
    fn wayland_users_are_told_what_to_bind() {
        let hint = hotkey(Some("F9"), Err(hotkey::Error::Wayland)).hint;
        assert!(hint.is_some_and(|hint| hint.contains("loopbell show prompt")));
    }
}
