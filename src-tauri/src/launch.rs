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
/// With no view that is its main window, unless it is only starting: two starts at once count as one.
pub async fn lock_or_hand_over(folders: &Folders, view: Option<View>) -> Result<Option<File>, Problem> {
    let attempts = async {
        let mut request = Request::Show { view: view.clone().unwrap_or(View::Main) };
        loop {
            let lock = folders.lock_instance("tray")?;
            if lock.is_some() || ask(folders, request.clone()).await.is_ok() {
                return Ok(lock);
            }
            if view.is_none() {
                request = Request::PingTray;
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    };
    let outcome = tokio::time::timeout(HANDOVER_LIMIT, attempts).await;
    outcome.unwrap_or_else(|_| Err(problem!(Code::Failed, "daemon-unresponsive")))
}

async fn ask(folders: &Folders, request: Request) -> Result<(), ClientError> {
    let (client, _) = Client::connect(&folders.api_socket(), Role::Command).await?;
    client.request(request).await.map(drop)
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
    use loopbell_api::socket::{Listener, json_lines};
    use loopbell_api::{FromDaemon, Hello, Reply, ToDaemon};

    use super::*;

    /// What a second start gets done, when the first has no connection to the daemon for this many requests.
    fn handed_over(view: Option<View>, refusals: usize) -> Request {
        let home = tempfile::tempdir().unwrap();
        let [config, data, state, cache, runtime] = [(); 5].map(|()| home.path().to_owned());
        let folders = Folders { config, data, state, cache, runtime };
        let _first = folders.lock_instance("tray").unwrap().unwrap();
        tauri::async_runtime::block_on(async {
            let mut daemon = Listener::bind(&folders.api_socket()).unwrap();
            let mut serve = async |result: Result<Reply, Problem>| {
                let (mut reader, mut writer) = json_lines(daemon.accept().await.unwrap().0);
                reader.next::<Hello>().await.unwrap().unwrap();
                writer.send(&Hello::new(Role::Daemon)).await.unwrap();
                let ToDaemon { id, request } = reader.next().await.unwrap().unwrap();
                writer.send(&FromDaemon::Reply { id, result, left_out: Vec::new() }).await.unwrap();
                request
            };
            let served = async {
                for _ in 0..refusals {
                    serve(Err(problem!(Code::NotRunning, "tray-not-running"))).await;
                }
                serve(Ok(Reply::Done)).await
            };
            let (lock, request) = tokio::join!(lock_or_hand_over(&folders, view), served);
            assert!(lock.unwrap().is_none());
            request
        })
    }

    #[test]
    fn a_start_beside_another_opens_only_the_window_that_was_asked_for() {
        assert_eq!(handed_over(None, 0), Request::Show { view: View::Main });
        assert_eq!(handed_over(None, 2), Request::PingTray);
        assert_eq!(handed_over(Some(View::Settings), 2), Request::Show { view: View::Settings });
    }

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
