//! Serves [`SetupRequest`]s, in the daemon or without one.

use std::sync::Arc;
use std::time::Duration;

use loopbell_api::SetupRequest::{self, *};
use loopbell_api::{BridgeState, Reply, SetupReply};
use loopbell_core::Core;
use loopbell_model::{Code, Problem};
use loopbell_settings::{Folders, problem};

use super::Setup;
use crate::engine::Engine;
use crate::{doctor, refuse_agent};

/// How long idle projects may take to come back from their reload.
const RELOAD_LIMIT: Duration = Duration::from_secs(15);

impl Engine {
    pub async fn serve_setup(self: &Arc<Self>, request: SetupRequest) -> Result<Reply, Problem> {
        match request {
            SetupStatus | InstallBridge | RemoveBridge => {
                let reply = self.setup.serve(&request, self.publish().bridge == BridgeState::Connected).await;
                self.bridge_files_changed();
                reply
            }
            Settings => Ok(self.setup.settings()),
            Doctor => {
                let live = doctor::Live { state: self.publish_all(), desktop: self.lock().desktop.clone() };
                Ok(Reply::Setup(SetupReply::Checks { checks: doctor::examine(&self.setup, Some(live)).await }))
            }
            RetryHost { name } => self.retry_host(&name).map(|()| Reply::Done),
            AskFirst { .. } | Mute { .. } | Store { .. } | AddHost { .. } | RemoveHost { .. } => {
                tokio::task::block_in_place(|| self.setup.store(&request))?;
                self.load_settings();
                if let AddHost { name, .. } = &request {
                    self.retry_host(name)?;
                }
                let is_ask_first = |key: &[String]| key.first().is_some_and(|table| table == "ask_first");
                if matches!(request, AskFirst { .. }) || matches!(&request, Store { key, .. } if is_ask_first(key)) {
                    self.until_reloaded(Core::is_reloading).await;
                }
                Ok(Reply::Done)
            }
        }
    }

    /// Waits until the idle projects that `is_reloading` looks at have taken up "Ask before edits" as it is now.
    pub async fn until_reloaded(&self, is_reloading: impl Fn(&Core) -> bool) {
        let _ = tokio::time::timeout(RELOAD_LIMIT, self.until(|core| !is_reloading(core))).await;
    }
}

pub async fn serve_alone(folders: Folders, request: &SetupRequest) -> Result<Reply, Problem> {
    if !request.only_reads() {
        refuse_agent()?;
    }
    let setup = Setup::new(folders)?;
    match request {
        RetryHost { .. } => Err(problem!(Code::NotRunning, "daemon-not-running")),
        AskFirst { .. } | Mute { .. } | Store { .. } | AddHost { .. } | RemoveHost { .. } => {
            setup.store(request).map(|()| Reply::Done)
        }
        Settings => Ok(setup.settings()),
        Doctor => Ok(Reply::Setup(SetupReply::Checks { checks: doctor::examine(&setup, None).await })),
        SetupStatus | InstallBridge | RemoveBridge => setup.serve(request, false).await,
    }
}
