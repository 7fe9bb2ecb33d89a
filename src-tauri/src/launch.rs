//! What a start of the program means: its arguments, a second launch, a first run.

use std::ffi::OsString;
use std::fs::File;
use std::time::Duration;

use loopbell_api::{Client, ClientError, Request, Role, View};
use loopbell_model::{Code, Problem};
use loopbell_settings::{Folders, problem, replace_file};

/// The running tray app may itself be starting, or on its way out.
const HANDOVER_LIMIT: Duration = Duration::from_secs(15);

/// The view that `--show` asks for.
pub fn parse_arguments(arguments: &[OsString]) -> Result<Option<View>, Problem> {
    let view = match arguments {
        [] => return Ok(None),
        [flag, view] if flag == "--show" => serde_json::from_slice(view.as_encoded_bytes()).ok(),
        _ => None,
    };
    view.map(Some).ok_or_else(|| problem!(Code::Usage, "tray-usage"))
}

/// Makes this the user's one tray app, or has the running one show `view` and gives `None`.
pub async fn lock_or_hand_over(folders: &Folders, view: View) -> Result<Option<File>, Problem> {
    let attempts = async {
        loop {
            let lock = folders.lock_instance("tray")?;
            if lock.is_some() || ask_to_show(folders, view.clone()).await.is_ok() {
                return Ok(lock);
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    };
    let outcome = tokio::time::timeout(HANDOVER_LIMIT, attempts).await;
    outcome.unwrap_or_else(|_| Err(problem!(Code::Failed, "daemon-unresponsive")))
}

async fn ask_to_show(folders: &Folders, view: View) -> Result<(), ClientError> {
    let (client, _) = Client::connect(&folders.api_socket(), Role::Command).await?;
    client.request(Request::Show { view }).await.map(drop)
}

/// True once per user.
pub fn take_first_run(folders: &Folders) -> bool {
    let marker = folders.state.join("seen-welcome");
    let first = !marker.exists();
    if first && let Err(problem) = replace_file(&marker, b"") {
        eprintln!("{problem}");
    }
    first
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(arguments: &[&str]) -> Result<Option<View>, Code> {
        parse_arguments(&arguments.iter().map(OsString::from).collect::<Vec<_>>()).map_err(|problem| problem.code)
    }

    #[test]
    fn the_arguments_are_none_or_one_view() {
        assert_eq!(parse(&[]), Ok(None));
        let review = View::Review { ask: Some("a".into()) };
        assert_eq!(parse(&["--show", r#"{"type":"review","ask":"a"}"#]), Ok(Some(review)));
        for wrong in [&["--show"][..], &["--show", "main"], &["--open", r#"{"type":"main"}"#]] {
            assert_eq!(parse(wrong), Err(Code::Usage));
        }
    }
}
