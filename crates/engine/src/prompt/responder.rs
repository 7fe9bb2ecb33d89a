//! A session's agent and model: what there is to choose from, and changing them.

use std::path::Path;
use std::sync::Arc;

use loopbell_api::Catalogue;
use loopbell_model::*;
use loopbell_opencode::Remote;
use loopbell_opencode::prompting::{Responder, SessionRecord};
use loopbell_settings::problem;
use serde::{Deserialize, Serialize};

use super::store::{KNOWN, SWITCHES};
use crate::engine::Engine;
use crate::wording;

/// opencode 1 changes a session only with a prompt, so this waits for the next one.
#[derive(Serialize, Deserialize)]
pub struct PendingSwitch {
    /// It lapses once the user has chosen something else in opencode.
    from: Responder,
    to: Responder,
}

impl Engine {
    pub(super) async fn catalogue(self: &Arc<Self>, directory: &Path) -> Result<Catalogue, Problem> {
        let directory = self.folder(directory)?;
        let remote = self.host(&directory, None).await?.remote;
        let offers = tokio::try_join!(
            remote.agents(&directory),
            remote.commands(&directory),
            remote.models(&directory),
            remote.usual_models(&directory)
        );
        let (agents, commands, models, usual_models) = offers.map_err(wording::call)?;
        Ok(Catalogue { agents, commands, models, usual_models })
    }

    pub(super) fn default_responder(&self) -> Responder {
        let settings = &self.lock().settings.prompt;
        Responder {
            agent: Some(settings.agent.clone()).filter(|agent| !agent.is_empty()),
            model: settings.model.parse().ok(),
        }
    }

    /// Who would answer loopbell's next prompt.
    pub fn responder_of(&self, session: &SessionRecord) -> Responder {
        let pending = self.prompt_store().get(SWITCHES, session.id.as_ref()).ok().flatten();
        let pending = pending.filter(|pending| pending.from == session.responder).map(|pending| pending.to);
        pending.unwrap_or_default().or(session.responder.clone())
    }

    pub async fn switch_responder(self: &Arc<Self>, id: &SessionId, wanted: Responder) -> Result<(), Problem> {
        let (host, mut session) = self.session_host(id).await?;
        let change = checked(&host.remote, &session.directory, wanted).await?;
        if host.remote.has_inbox() {
            host.remote.switch(id, &change).await.map_err(wording::call)?;
            session.responder = change.or(session.responder);
        } else {
            let to = change.or(self.responder_of(&session));
            self.prompt_store().put(SWITCHES, id.as_ref(), &PendingSwitch { from: session.responder.clone(), to })?;
        }
        self.stir_chats();
        self.prompt_store().put(KNOWN, id.as_ref(), &session)
    }
}

/// As opencode spells them. It would take unknown ones, and fail the turn afterwards.
pub async fn checked(remote: &Remote, directory: &Path, mut wanted: Responder) -> Result<Responder, Problem> {
    if let Some(agent) = &mut wanted.agent {
        *agent = fit_agent(agent, &remote.agents(directory).await.map_err(wording::call)?)?;
    }
    if let Some(model) = &mut wanted.model {
        *model = fit_model(model, &remote.models(directory).await.map_err(wording::call)?)?;
    }
    Ok(wanted)
}

fn fit_agent(wanted: &str, agents: &[Named]) -> Result<String, Problem> {
    let names = || agents.iter().map(|agent| agent.name.as_str());
    let found = names().find(|name| *name == wanted).or_else(|| names().find(|name| name.eq_ignore_ascii_case(wanted)));
    found.map(str::to_owned).ok_or_else(|| {
        problem!(
            Code::Usage,
            "prompt-no-agent",
            name = one_line(wanted, 80),
            known = names().collect::<Vec<_>>().join(", ")
        )
    })
}

fn fit_model(wanted: &ModelChoice, models: &[ModelEntry]) -> Result<ModelChoice, Problem> {
    let named = |name: &str| models.iter().find(|entry| entry.provider == wanted.provider && entry.model == name);
    let with_colon = wanted.variant.as_ref().and_then(|variant| named(&format!("{}:{variant}", wanted.model)));
    match (named(&wanted.model), with_colon) {
        (Some(entry), _) if wanted.variant.iter().all(|variant| entry.variants.contains(variant)) => Ok(wanted.clone()),
        (_, Some(entry)) => Ok(ModelChoice { model: entry.model.clone(), variant: None, ..wanted.clone() }),
        _ => Err(problem!(Code::Usage, "prompt-no-model", name = one_line(&wanted.to_string(), 120))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_of_models_tells_a_variant_from_a_colon_in_a_name() {
        let entry = |model: &str| ModelEntry {
            provider: "local".into(),
            model: model.into(),
            name: String::new(),
            variants: vec!["high".into()],
        };
        let fit = |written: &str| {
            let fitted = fit_model(&written.parse().unwrap(), &[entry("qwen"), entry("qwen:8b")]);
            fitted.ok().map(|choice| (choice.model, choice.variant))
        };
        assert_eq!(fit("local/qwen:high"), Some(("qwen".into(), Some("high".into()))));
        assert_eq!(fit("local/qwen:8b"), Some(("qwen:8b".into(), None)));
        assert_eq!(fit("local/qwen:8b:high"), Some(("qwen:8b".into(), Some("high".into()))));
        assert_eq!([fit("local/qwen:low"), fit("other/qwen")], [None, None]);
    }
}
