//! The notification for one alert: its words and its buttons.

use loopbell_api::{Request, State, View};
use loopbell_desktop::notifications::{Button, CLICK, Notification};
use loopbell_model::{Alert, AlertKind, Answer, Ask, one_line, visible};
use loopbell_settings::text;

use super::{button, lasts};
use crate::click::Click;
use crate::wording;

const TITLE_LIMIT: usize = 80;
const DETAIL_LIMIT: usize = 200;
/// GNOME draws no more.
const MOST_BUTTONS: usize = 3;

pub fn notification(state: &State, alert: &Alert) -> Notification {
    let title = match alert.kind {
        _ if alert.ask.as_ref().is_some_and(|ask| ask.unconfirmed) => "tray-alert-unconfirmed",
        AlertKind::Ask if alert.reminders == 0 => "tray-alert-ask",
        AlertKind::Ask | AlertKind::Reminder => "tray-alert-reminder",
        AlertKind::Done => "tray-alert-done",
        AlertKind::Failed => "tray-alert-failed",
        AlertKind::Overwritten => "tray-alert-overwritten",
        AlertKind::Stalled => "tray-alert-stalled",
        AlertKind::Looping => "tray-alert-looping",
    };
    let lines: Vec<_> = lines(alert).into_iter().flatten().filter(|line| !line.is_empty()).collect();
    Notification {
        id: alert.id.to_string(),
        title: text!(title, project = wording::project_name(state, alert.directory.as_deref())),
        body: lines.join("\n"),
        buttons: buttons(alert),
        lasting: lasts(alert),
        ring: alert.reminders.into(),
        sound: state.sound,
    }
}

fn lines(alert: &Alert) -> [Option<String>; 3] {
    let title = one_line(&alert.title, TITLE_LIMIT);
    let lasted = |key| alert.lasted.map(|lasted| text!(key, time = wording::duration(lasted)));
    let reason = alert.reason.as_deref().map(|reason| one_line(reason, DETAIL_LIMIT));
    let call =
        |key| alert.activity.as_ref().map(|activity| text!(key, call = wording::activity(activity, DETAIL_LIMIT)));
    if let Some(ask) = &alert.ask {
        let asker =
            ask.subagent.as_deref().map(|name| text!("tray-alert-subagent", name = one_line(name, TITLE_LIMIT)));
        let (who, waited) =
            (side_by_side([Some(title), asker]), lasted("tray-alert-waited").filter(|_| alert.reminders > 0));
        return match answerable(alert) {
            // It comes first, since desktops cut the end of a long body.
            Some(ask) => [Some(text!("tray-ask-command", summary = ask.summary.as_str())), who, waited],
            None => [who, Some(wording::request(ask, DETAIL_LIMIT)), waited],
        };
    }
    let (first, second) = match alert.kind {
        AlertKind::Done => {
            let files = (alert.files > 0).then(|| text!("tray-alert-files", count = alert.files));
            let figures = side_by_side([lasted("tray-alert-took"), files]);
            if alert.awaited {
                return [reason, Some(title), figures];
            }
            (figures, reason)
        }
        AlertKind::Stalled if reason.is_some() => {
            (lasted("tray-alert-retrying-for").or_else(|| Some(text!("tray-alert-retrying"))), reason)
        }
        AlertKind::Stalled => {
            (lasted("tray-alert-no-progress"), call("tray-alert-last").or_else(|| Some(text!("tray-alert-last-model"))))
        }
        AlertKind::Looping => (call("tray-alert-repeats"), None),
        AlertKind::Overwritten => (reason.map(|files| text!("tray-alert-overwritten-files", files = files)), None),
        AlertKind::Ask | AlertKind::Reminder | AlertKind::Failed => (reason, None),
    };
    [Some(title), first, second]
}

fn side_by_side(parts: [Option<String>; 2]) -> Option<String> {
    parts.into_iter().flatten().filter(|part| !part.is_empty()).reduce(|left, right| format!("{left} · {right}"))
}

/// The ask, if its whole command can be shown just as it would run.
fn answerable(alert: &Alert) -> Option<&Ask> {
    let is_plain = |command: &str| !command.contains('\n') && visible(command) == command;
    alert.ask.as_ref().filter(|ask| ask.quick && !ask.unconfirmed && is_plain(&ask.summary))
}

fn buttons(alert: &Alert) -> Vec<Button> {
    let mut buttons = vec![opening(alert)];
    if let Some(ask) = answerable(alert) {
        let answer = |answer| Click::Request {
            request: Request::Answer { ask: ask.id.clone(), answer },
            if_refused: View::Review { ask: Some(ask.id.clone()) },
        };
        buttons.push(button("allow", "tray-alert-allow", &answer(Answer::Allow)));
        buttons.push(button("reject", "tray-alert-reject", &answer(Answer::Reject { feedback: Default::default() })));
    }
    if alert.kind == AlertKind::Overwritten {
        let restore = |change| Click::Restore { change, alert: alert.id.clone(), if_refused: changes(alert) };
        buttons.extend(alert.change.clone().map(|change| button("restore", "tray-alert-restore", &restore(change))));
        let dismiss = Click::Request { request: Request::Dismiss { alert: alert.id.clone() }, if_refused: View::Main };
        buttons.push(button("dismiss", "tray-alert-dismiss", &dismiss));
    } else if let Some(id) = &alert.session {
        if matches!(alert.kind, AlertKind::Stalled | AlertKind::Looping) {
            buttons.push(button("stop", "tray-stop", &Click::stop(id)));
        }
        if matches!(alert.kind, AlertKind::Done | AlertKind::Failed) {
            let chat = Click::ShowAndDismiss(View::Chat { session: Some(id.clone()) }, alert.id.clone());
            buttons.push(button("chat", "chat-open", &chat));
        }
        if buttons.len() < MOST_BUTTONS {
            buttons.push(button("go-to", "tray-go-to", &Click::go_to(id)));
        }
    }
    buttons
}

/// The first button, and a click on the notification itself. It never answers anything.
fn opening(alert: &Alert) -> Button {
    let (label, view) = match (&alert.ask, alert.kind) {
        (Some(ask), _) => (
            if ask.unconfirmed { "tray-alert-open" } else { "tray-alert-review" },
            View::Review { ask: Some(ask.id.clone()) },
        ),
        (None, AlertKind::Done) if let Some(session) = alert.session.clone().filter(|_| alert.awaited) => {
            ("tray-alert-answer", View::Answer { session })
        }
        (None, AlertKind::Done | AlertKind::Overwritten) => ("tray-alert-changes", changes(alert)),
        (None, _) => ("tray-alert-open", alert.session.clone().map_or(View::Main, |id| View::Session { id })),
    };
    let click = if lasts(alert) { Click::Show(view) } else { Click::ShowAndDismiss(view, alert.id.clone()) };
    button(CLICK, label, &click)
}

fn changes(alert: &Alert) -> View {
    View::Changes { session: alert.session.clone(), turn: alert.turn }
}

#[cfg(test)]
mod tests {
    use loopbell_model::{Activity, ActivityKind, SessionState};

    use super::*;
    use crate::examples::{alert, ask, project};

    fn asking(ask: Ask) -> Alert {
        Alert { ask: Some(ask), ..alert(AlertKind::Ask) }
    }

    fn words(alert: &Alert) -> String {
        let Notification { title, body, buttons, .. } = notification(&State::default(), alert);
        format!("{title}\n{body}\n{:?}", buttons.iter().map(|button| &button.label).collect::<Vec<_>>())
            .replace('"', "")
    }

    fn clicks(alert: &Alert) -> Vec<Click> {
        buttons(alert).iter().filter_map(|button| Click::decode(&button.action)).collect()
    }

    #[test]
    fn an_ask_names_the_project_the_session_and_the_request_and_lasts() {
        let mut shop = project("shop", SessionState::Waiting);
        shop.name = "code/shop".into();
        let alert = asking(Ask { quick: true, ..ask("a", "rm\n-rf \u{202e}x") });
        assert_eq!(words(&alert), "shop needs you\nFix the cart\nRun: rm -rf <U+202E>x\n[Review, Go to session]");
        let shown = notification(&State { projects: vec![shop], ..State::default() }, &alert);
        assert!(shown.lasting && shown.title == "code/shop needs you");
    }

    #[test]
    fn a_quick_command_is_shown_exactly_and_the_first_button_only_opens() {
        let alert = asking(Ask { quick: true, subagent: Some("Explore".into()), ..ask("a", "echo 'a  b'") });
        let expected = "shop needs you\nRun: echo 'a  b'\nFix the cart · Subagent: Explore\n[Review, Allow, Reject]";
        assert_eq!(words(&alert), expected);
        let review = View::Review { ask: Some("a".into()) };
        let request = Request::Answer { ask: "a".into(), answer: Answer::Allow };
        assert_eq!(clicks(&alert)[..2], [Click::Show(review.clone()), Click::Request { request, if_refused: review }]);
    }

    #[test]
    fn a_reminder_gives_the_time_waited() {
        let alert = Alert { reminders: 2, lasted: Some(360_000), ..asking(ask("a", "ls")) };
        let expected = "shop still needs you\nFix the cart\nRun: ls\nWaiting for 6 min\n[Review, Go to session]";
        assert_eq!(words(&alert), expected);
        assert_eq!(notification(&State::default(), &alert).ring, 2);
    }

    #[test]
    fn an_ask_from_the_log_claims_no_more_than_is_known() {
        let mut alert = asking(Ask { unconfirmed: true, quick: true, ..ask("a", "ls") });
        (alert.directory, alert.session, alert.title) = (None, None, String::new());
        assert_eq!(words(&alert), "opencode may be waiting for permission\nRun: ls\n[Open]");
    }

    #[test]
    fn an_end_says_how_it_went_and_a_click_dismisses_it() {
        let failed = Alert { reason: Some("Invalid API key".into()), ..alert(AlertKind::Failed) };
        assert_eq!(words(&failed), "shop failed\nFix the cart\nInvalid API key\n[Open, Open chat, Go to session]");
        assert_eq!(clicks(&failed)[0], Click::ShowAndDismiss(View::Session { id: "s".into() }, "x".into()));
        let done = Alert { reason: Some("Fixed.".into()), lasted: Some(65_000), files: 2, ..alert(AlertKind::Done) };
        let expected =
            "Fix the cart\nTook 1 min 5 s · 2 files changed\nFixed.\n[Show changes, Open chat, Go to session]";
        assert_eq!(words(&done), format!("shop finished\n{expected}"));
    }

    #[test]
    fn a_finish_opens_its_turn_and_an_awaited_one_its_answer_which_comes_first() {
        let done =
            Alert { reason: Some("It is 42.".into()), lasted: Some(2000), turn: Some(7), ..alert(AlertKind::Done) };
        let turn = View::Changes { session: Some("s".into()), turn: Some(7) };
        assert_eq!(clicks(&done)[0], Click::ShowAndDismiss(turn, "x".into()));
        assert_eq!(clicks(&done)[1], Click::ShowAndDismiss(View::Chat { session: Some("s".into()) }, "x".into()));
        let awaited = Alert { awaited: true, ..done };
        assert_eq!(
            words(&awaited),
            "shop finished\nIt is 42.\nFix the cart\nTook 2 s\n[Show answer, Open chat, Go to session]"
        );
        assert_eq!(clicks(&awaited)[0], Click::ShowAndDismiss(View::Answer { session: "s".into() }, "x".into()));
    }

    #[test]
    fn an_overwritten_save_lasts_names_its_files_and_can_be_restored() {
        let alert = Alert { reason: Some("a.txt".into()), change: Some("c".into()), ..alert(AlertKind::Overwritten) };
        let expected = "Your save in shop was overwritten\nFix the cart\n\
            An edit approved in opencode replaced what you had saved in a.txt\n[Show changes, Restore my version, Dismiss]";
        assert_eq!(words(&alert), expected);
        assert!(notification(&State::default(), &alert).lasting);
        let restore = Click::Restore { change: "c".into(), alert: "x".into(), if_refused: changes(&alert) };
        assert_eq!(clicks(&alert)[..2], [Click::Show(changes(&alert)), restore]);
    }

    #[test]
    fn trouble_names_the_call_and_offers_stop() {
        let activity = Some(Activity { kind: ActivityKind::Command, target: "make".into() });
        let stalled = Alert { activity, lasted: Some(300_000), ..alert(AlertKind::Stalled) };
        let shown = |title, lines| format!("shop {title}\nFix the cart\n{lines}\n[Open, Stop, Go to session]");
        assert_eq!(words(&stalled), shown("has stalled", "No progress for 5 min\nLast activity: Running make"));
        let retrying = Alert { reason: Some("Overloaded".into()), ..stalled.clone() };
        assert_eq!(words(&retrying), shown("has stalled", "The provider keeps failing, for 5 min now\nOverloaded"));
        let looping = Alert { kind: AlertKind::Looping, ..stalled };
        assert_eq!(words(&looping), shown("is looping", "Keeps repeating: Running make"));
        assert_eq!(clicks(&looping)[..2], [Click::Show(View::Session { id: "s".into() }), Click::stop(&"s".into())]);
    }
}
